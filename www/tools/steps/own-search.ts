// What Steps shows of a search that the player's code defines: its check, and one case at a time.

import { html, nothing, type TemplateResult } from 'lit-html';
import type { WatchedSearch } from '../../engine/types';
import type { Context } from '../../panels/panel';
import type { Store } from '../../state/store';
import { checkTally, conventionWords, searchNameOf } from '../../views/steps/own';
import { field, type Choice } from '../../views/widgets';
import { Answer } from '../answer';
import { ownCheck, type Checked } from '../code/check';
import { searchKey } from '../query';

const HERE = 'here';

export class OwnSearch {
  private checked: { value?: Checked; error?: string } = {};
  private readonly here = new Answer<WatchedSearch>(this.store.changed);
  /** It holds for this check alone, so that a change of the code leads to its smallest failure. */
  private picked?: { check?: Checked; value: string };

  constructor(private readonly store: Store) {}

  private get choice(): string {
    const { value } = this.checked;
    return this.picked && this.picked.check === value ? this.picked.value : value?.check.failures[0] ? '0' : HERE;
  }

  get isHere(): boolean {
    return this.choice === HERE;
  }

  get error(): string | undefined {
    return this.checked.error ?? (this.isHere ? this.here.to(searchKey(this.store)).error : undefined);
  }

  get search(): WatchedSearch | undefined {
    const { value } = this.checked;
    return this.isHere ? this.here.to(searchKey(this.store)).value : value?.check.failures[Number(this.choice)];
  }

  /** What names and draws the case's nodes, where that is not the game on the board. */
  get naming(): Partial<Context> {
    return (!this.isHere && this.checked.value?.namings[this.search?.game ?? '']) || {};
  }

  update(): void {
    const { store } = this;
    this.checked = ownCheck(store);
    if (this.checked.value && this.isHere) this.here.ask(searchKey(store), () => store.game?.session.call('watchHere'));
  }

  /** The check's result, and the choice of a case. */
  render({ catalogue }: Context): TemplateResult | typeof nothing {
    const { value } = this.checked;
    if (!value) return this.error ? nothing : html`<p class="own-check note" role="status">Checking your search…</p>`;
    const { check, namings } = value;
    const isSolitaire = catalogue.sides.length === 1;
    const failures = check.failures.map(({ game }, index): Choice => [
      String(index),
      `Failure ${index + 1}: ${namings[game]?.kit.textbook ? 'a tree' : 'a position'}`,
    ]);
    const pick = (choice: string): void => {
      this.picked = { check: value, value: choice };
      this.store.preview.clear();
    };
    return html`<div class="own-check setup">
      <span class="note">As ${searchNameOf(check, isSolitaire)}: ${checkTally(check)}. ${failures.length > 0 ? '' : conventionWords(check, isSolitaire)}</span>
      ${failures.length > 0 ? field('Case', [...failures, [HERE, 'The board']], this.choice, pick) : nothing}
    </div>`;
  }
}
