import { html, type TemplateResult } from 'lit-html';
import { withElement } from '../../draw/css';
import type { Context } from '../../panels/panel';
import { iconButton } from '../../views/widgets';
import { playedMoves, type PlayedMove } from '../../views/moves';
import { GRADE_SIGNS } from '../../views/review';
import { coalesced } from '../../state/coalesced';
import type { ReviewState } from '../../state/review';
import type { Store } from '../../state/store';

/** The moves of a game for two, to step through. */
export class MoveList {
  private moves: PlayedMove[] = [];
  private revealed = '';

  constructor(private readonly store: Store) {}

  readonly fetch = coalesced(() =>
    this.store.attempt(async (session) => {
      this.moves = await session.call('moveList');
      this.store.changed();
    }),
  );

  /** Scrolls only the list, and only when the move on the board has changed. */
  private reveal(list: HTMLElement, key: string): void {
    if (key === this.revealed) return;
    this.revealed = key;
    const current = list.querySelector<HTMLElement>('[aria-current=true]');
    list.scrollTo((current?.offsetLeft ?? 0) - list.clientWidth / 2, (current?.offsetTop ?? 0) - list.clientHeight / 2);
  }

  /** In a review it goes to the position before a move, which is where the coach speaks of it. */
  render(context: Context, review?: ReviewState): TemplateResult {
    const { length } = context.status;
    const [first, at] = review ? [1, review.ply ?? 0] : [0, context.status.at];
    const seek = (to: number): unknown => (review ? review.choose(to) : this.store.seek(to));
    const graded = review?.review?.moves ?? [];
    const moves = this.moves.map((move, index) => ({ ...move, sign: GRADE_SIGNS[graded[index]?.grade ?? 'good'] }));
    const reveal = (list: HTMLElement): void => queueMicrotask(() => this.reveal(list, `${at} ${this.moves.length}`));
    return html`<div class="move-list" role="group" aria-label="Moves">
      ${iconButton('left', 'Previous move', () => seek(at - 1), at <= first, 'quiet')}
      <ol ${withElement(reveal)}>${playedMoves(moves, context, seek, at)}</ol>
      ${iconButton('right', 'Next move', () => seek(at + 1), at === length, 'quiet')}
    </div>`;
  }
}
