// For a beginner: the opponent waits while the coach looks at each move, and a blunder can be taken back.

import { html, type TemplateResult } from 'lit-html';
import type { Reason } from '../../engine/types';
import type { Context } from '../../panels/panel';
import type { Store } from '../../state/store';
import { ringsOf } from '../../views/reason';
import type { Advice } from '../../views/snapshot';
import { link, type ReasonCard } from './card';

export class BlunderWarning {
  reason?: Reason;

  constructor(
    private readonly store: Store,
    private readonly reasons: ReasonCard,
  ) {}

  /** Looks at the move that has just been made, if it is a person's against the AI. */
  check(): void {
    const { store } = this;
    const { status, game, autoplay } = store;
    if (!game || !status?.last?.by_person || !autoplay.owesReply) return;
    const at = status.at - 1;
    const warn = (reason?: Reason): void => {
      // A warning that cannot say what is wrong teaches nothing.
      if (reason?.ground === 'search') return this.clear();
      this.reason = reason;
      store.changed();
    };
    const clear = (): void => this.clear();
    autoplay.hold(true);
    game.session.start(
      'reviewMove',
      [at, status.last.text, false],
      (move) =>
        move?.grade === 'blunder'
          ? game.session.start('why', [at, { ...move.case, question: 'tried' }, true], warn, clear, 'warning')
          : clear(),
      clear,
      'warning',
    );
  }

  clear(): void {
    const { store } = this;
    store.game?.session.stop('warning');
    this.reason = undefined;
    store.autoplay.hold(false);
  }

  /** The reason speaks of the board before the move, so the rings follow the pieces that have moved. */
  advice({ status }: Context): Advice {
    const moved = (cell: number): number => status.look.picture.slides.find(([from]) => from === cell)?.[1] ?? cell;
    return { rings: ringsOf(this.reason).map((cells) => cells.map(moved)), moves: [] };
  }

  render(context: Context, reason: Reason): TemplateResult {
    const links = [link('Take it back', () => this.store.undo()), link('Play on', () => this.clear())];
    const lead = html`<b class="grade" data-grade="blunder">Careful!</b> `;
    return this.reasons.render(context, reason, { lead, links, made: 1 });
  }
}
