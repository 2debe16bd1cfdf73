// The coach's card under the board, and the reason on it, which can be played out.

import { html, nothing, type TemplateResult } from 'lit-html';
import type { Reason } from '../../engine/types';
import type { BoardPanel } from '../../panels/board';
import type { Context } from '../../panels/panel';
import type { PreviewPath } from '../../state/preview';
import type { Store } from '../../state/store';
import { icon } from '../../views/icons';
import { lineSteps, reasonText } from '../../views/reason';

const STEP_MS = 1100;
/** The line's end stays for this long before the game comes back. */
const END_MS = 2200;

export const link = (words: unknown, press: () => unknown, kind = ''): TemplateResult =>
  html`<button class="link ${kind}" @click=${press}>${words}</button>`;

export const card = (words: unknown, ...links: unknown[]): TemplateResult =>
  html`<div class="advice"><p role="status">${words}</p>
    ${links.some(Boolean) ? html`<div class="links wrap">${links.map((own) => own || nothing)}</div>` : nothing}</div>`;

type Line = Pick<Reason, 'line' | 'steps'>;

export class ReasonCard {
  private playing?: { line: Line; pinned: PreviewPath };
  private timer?: number;

  constructor(
    private readonly store: Store,
    private readonly board: BoardPanel,
  ) {}

  /** Whatever else takes the preview off the board ends the line too. */
  get isPlayingOut(): boolean {
    return this.playing !== undefined && this.playing.pinned === this.store.preview.pinned;
  }

  /** `made` of the line's moves are on the board already. */
  render(
    context: Context,
    reason: Reason,
    { lead, links = [], made = 0 }: { lead?: unknown; links?: unknown[]; made?: number } = {},
  ): TemplateResult {
    const { store, playing } = this;
    if (playing && this.isPlayingOut) {
      const steps = lineSteps(playing.line.steps, playing.pinned.path.length, context, (count) =>
        this.show(playing.line, count, false),
      );
      return html`<div class="advice">${steps}<div class="links">${link('← Back to the game', () => store.preview.clear())}</div></div>`;
    }
    const line = { line: reason.line.slice(made), steps: reason.steps.slice(made) };
    const playOut = line.line.length > 0 && link(html`${icon('play')}Play it out`, () => this.show(line, 1, true));
    return card([lead, reasonText(reason, (cells) => store.ring(cells))], playOut, ...links);
  }

  private show(line: Line, count: number, goesOn: boolean): void {
    const { store } = this;
    const pinned = { path: line.line.slice(0, count), labels: line.steps.slice(0, count).map(({ label }) => label) };
    this.playing = { line, pinned };
    store.ring(undefined);
    store.preview.pin(pinned, () => this.board.animateMove());
    clearTimeout(this.timer);
    const isLast = count === line.line.length;
    const next = (): void => {
      if (!this.isPlayingOut) return;
      if (isLast) store.preview.clear();
      else this.show(line, count + 1, true);
    };
    if (goesOn) this.timer = window.setTimeout(next, isLast ? END_MS : STEP_MS);
  }
}
