// The review in Play: its graph takes the score's place, and its buttons the usual ones'.

import { html, nothing, type TemplateResult } from 'lit-html';
import { Stage } from '../../draw/stage';
import type { Review } from '../../engine/types';
import type { Context } from '../../panels/panel';
import { scrubber } from '../../panels/scrubber';
import type { ToolName } from '../../scene/show';
import { ReviewState, type Attempt } from '../../state/review';
import type { Store } from '../../state/store';
import { withSetting } from '../../tools/settings';
import { drawPlot, frameOf } from '../../views/plot/plot';
import { ringsOf } from '../../views/reason';
import {
  accuracies,
  chanceName,
  coursePlot,
  gradeOf,
  gradeOfTried,
  headline,
  isFault,
  type Viewer,
} from '../../views/review';
import type { Advice, PointedMove } from '../../views/snapshot';
import { iconButton } from '../../views/widgets';
import { card, link, type ReasonCard } from './card';

const NOT_YET: Review = {
  progress: 0,
  chances: [],
  lasting: undefined,
  is_calibrated: true,
  moves: [],
  worst: [],
  decisive: undefined,
  accuracy: [],
};

export class ReviewPanel {
  state?: ReviewState;
  /** It has been asked for, and waits to be told whose game it is. */
  asksSide = false;
  private readonly stage = new Stage();
  private wantsFocus = false;

  constructor(
    private readonly store: Store,
    private readonly reasons: ReasonCard,
    private readonly explainWith: (tool: ToolName, instead?: string) => void,
  ) {}

  open({ controls, status: { seats } }: Context): void {
    controls.clock?.pause();
    const isPlain = seats.length === 1 || seats.filter((seat) => seat === 'person').length === 1;
    if (isPlain) this.start(seats.length === 1 ? undefined : seats.indexOf('person'));
    else this.asksSide = true;
  }

  private start(side?: number): void {
    const { store } = this;
    void store.takeOver(async () => {
      const at = store.restsAt ?? store.status?.at;
      this.forget();
      store.restsAt = at;
      store.closeHint();
      this.state = new ReviewState(store, side);
      this.wantsFocus = true;
    });
  }

  /** The game has become another. */
  forget(): void {
    this.state?.stop();
    this.state = undefined;
    this.store.restsAt = undefined;
    this.asksSide = false;
  }

  close(): void {
    const { store } = this;
    void store.seek(store.restsAt ?? 0);
    this.forget();
  }

  /** A key or Undo has gone to another position, whose move is then the one at hand. */
  follow(): void {
    const { state, store } = this;
    const { at = 0, length = 0 } = store.status ?? {};
    if (state && !state.isSeeking && at !== (state.ply ?? 0) - 1) state.choose(Math.min(at + 1, length));
  }

  sideQuestion({ catalogue: { sides } }: Context): TemplateResult {
    const choices = sides.map((name, side) => link(name, () => this.start(side)));
    return card(
      'To review this game, say which side was yours.',
      ...choices,
      link('Both', () => this.start()),
    );
  }

  private viewer({ review = NOT_YET, side }: ReviewState): Viewer {
    return { review, side };
  }

  graph(state: ReviewState, context: Context): TemplateResult {
    const { stage } = this;
    const viewer = this.viewer(state);
    const { moves, progress } = viewer.review;
    const plot = coursePlot(viewer, state.ply, context);
    const focus = (element: HTMLElement): void => {
      if (this.wantsFocus) queueMicrotask(() => element.focus());
      this.wantsFocus = false;
    };
    const slider = scrubber({
      stage,
      frame: frameOf(plot, stage, context.palette),
      at: state.ply ?? 0,
      first: 1,
      last: moves.length,
      go: (ply) => moves.length > 0 && ply !== state.ply && state.choose(ply),
      marked: state.mistakes,
      onElement: focus,
    });
    return html`<section class="review card" aria-label="Review">
      <header class="spread" role="none">
        <h2 class="clipped" aria-live="polite">${headline(viewer, context)}</h2>
        ${iconButton('close', 'Close the review', () => this.close(), false, 'quiet')}
      </header>
      <div class="stage">
        ${stage.render(drawPlot(plot, stage, context.palette), context.palette.font)}
        ${slider}
      </div>
      <p class="note row spread">
        <span class="standing">${progress < 1 ? 'Still looking…' : accuracies(viewer, context)}</span>
        <span>${chanceName(viewer, context)}</span>
      </p>
    </section>`;
  }

  advice({ ply, move, reason, puzzle }: ReviewState, { status }: Context): Advice {
    const cellsOf = (text?: string): number[] => status.legal.find((legal) => legal.text === text)?.cells ?? [];
    if (ply && status.at !== ply - 1) return { rings: [], moves: [] };
    if (puzzle?.attempt) {
      const { text, move: tried, reason: answer } = puzzle.attempt;
      return {
        rings: ringsOf(answer),
        moves: [{ cells: cellsOf(text), kind: tried && !isFault(tried) ? 'better' : 'tried' }],
      };
    }
    if (!move) return { rings: [], moves: [] };
    const played: PointedMove = { cells: move.cells, kind: isFault(move) ? 'played' : 'sound' };
    if (puzzle) return { rings: [], moves: [played] };
    return {
      rings: ringsOf(reason),
      moves: [played, { cells: isFault(move) ? cellsOf(move.better) : [], kind: 'better' }],
    };
  }

  card(state: ReviewState, context: Context): TemplateResult {
    const { move, reason, puzzle, error, review } = state;
    const { store } = this;
    if (error) return card(error);
    if (puzzle?.attempt) return this.answer(state, puzzle.attempt, context);
    const learn = link('Learn my style', () => {
      // The learner takes the game as far as it stands.
      this.close();
      store.setView({ learn: withSetting(withSetting(store.view.learn ?? '', 'method', 'rank'), 'expert', 'game') });
      this.explainWith('learn');
    });
    if (!move) {
      if (review?.progress !== 1) return card('The coach is looking for the moves that mattered.');
      return card('None of your own moves gave much away. Pick any on the graph to hear about it.', learn);
    }
    const reveal = link('Show the answer', () => state.choose(move.ply));
    if (puzzle) return card(html`Find a better move than <b>${move.label}</b>, and make it on the board.`, reveal);
    const lead = html`${gradeOf(move, this.viewer(state), context)} `;
    const numbers = link('The numbers', () => this.explainWith('why-not', move.move), 'muted');
    return reason ? this.reasons.render(context, reason, { lead, links: [learn, numbers] }) : card(lead);
  }

  private answer(state: ReviewState, { text, move, reason }: Attempt, context: Context): TemplateResult {
    const { store } = this;
    const { mistakes, solved, ply = 0 } = state;
    if (!move || !reason) return card('Thinking…');
    const playOn = link('Play on from here', () => {
      this.forget();
      void store.play(text);
    });
    // Where no move was played there is no puzzle to solve.
    if (!state.move)
      return this.reasons.render(context, reason, { lead: html`${gradeOfTried(move)} `, links: [playOn] });
    if (isFault(move)) {
      const lead = html`<b class="grade" data-grade=${move.grade}>Not yet.</b> `;
      return this.reasons.render(context, reason, { lead, links: [link('Show the answer', () => state.choose(ply))] });
    }
    const count = mistakes.includes(ply)
      ? `: ${mistakes.filter((own) => solved.has(own)).length} of ${mistakes.length}`
      : '';
    const lead = html`<b class="grade" data-grade="best">Solved${count}.</b> `;
    return this.reasons.render(context, reason, { lead, links: [playOn] });
  }

  actions(state: ReviewState, { controls }: Context): TemplateResult {
    const { move, puzzle } = state;
    const [before, next] = [state.neighbour(-1), state.neighbour(1)];
    const isSolved = Boolean(puzzle?.attempt?.move && !isFault(puzzle.attempt.move));
    const go = (ply: number | undefined, asPuzzle: boolean) => (): void => {
      controls.clock?.pause();
      if (ply) state.choose(ply, asPuzzle);
    };
    const canRetry = move && isFault(move) && (!puzzle || puzzle.attempt);
    return html`<div class="actions reviewing">
      ${iconButton('left', 'Previous mistake', go(before, false), !before)}
      <button class=${isSolved ? nothing : 'primary'} ?disabled=${!canRetry} @click=${go(move?.ply, true)}>Try it again</button>
      <button class=${isSolved ? 'primary' : nothing} ?disabled=${!next} @click=${go(next, Boolean(puzzle))}>
        Next ${puzzle ? 'puzzle' : 'mistake'} ›
      </button>
    </div>`;
  }
}
