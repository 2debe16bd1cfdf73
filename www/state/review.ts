import type { EngineError, Reason, Review, ReviewedMove } from '../engine/types';
import { isFault, isOwn } from '../views/review';
import type { Store } from './store';

/** A move tried in place of one that was played, or where the game has come to. */
export interface Attempt {
  text: string;
  move?: ReviewedMove;
  reason?: Reason;
}

/** A game in review: the engine's findings, the move that is being looked at, and the mistakes as puzzles. */
export class ReviewState {
  review?: Review;
  error?: string;
  /** The move at hand, whose position is on the board, and its reason. */
  ply?: number;
  reason?: Reason;
  /** The move at hand is a puzzle, whose answer is held back. */
  puzzle?: { attempt?: Attempt };
  readonly solved = new Set<number>();
  /** Until the person chooses a move, the one at hand is whichever leads the findings. */
  private followsLead = true;
  private asked?: string;
  private seeks = 0;

  /** With no `side`, all moves count. */
  constructor(
    private readonly store: Store,
    readonly side?: number,
  ) {
    const { game } = store;
    const hear = (review: Review): void => {
      this.review = review;
      const lead = this.followsLead ? this.mistakes[0] : undefined;
      if (lead && lead !== this.ply) this.show(lead);
      this.askWhy();
      store.changed();
    };
    game?.session.start('review', [game.catalogue.sides[side ?? -1]], hear, this.fail);
  }

  private readonly fail = ({ message }: EngineError): void => {
    this.error = message;
    this.store.changed();
  };

  get move(): ReviewedMove | undefined {
    return this.review?.moves[(this.ply ?? 0) - 1];
  }

  /** The move that decided the game, and then the others from the worst down. */
  get mistakes(): number[] {
    const { decisive, worst = [] } = this.review ?? {};
    return decisive ? [decisive, ...worst.filter((ply) => ply !== decisive)] : worst;
  }

  /** The mistake so many places on from the one at hand. Among puzzles it passes over those that are solved. */
  neighbour(step: 1 | -1): number | undefined {
    const { mistakes, ply = 0, puzzle, solved } = this;
    const place = mistakes.indexOf(ply);
    if (step < 0) return mistakes[place - 1];
    const later = mistakes.slice(place + 1);
    return puzzle ? [...later, ...mistakes].find((other) => other !== ply && !solved.has(other)) : later[0];
  }

  choose(ply: number, asPuzzle = false): void {
    this.followsLead = false;
    this.show(ply);
    this.puzzle = asPuzzle ? {} : undefined;
  }

  private show(ply: number): void {
    const { store } = this;
    store.game?.session.stop('attempt');
    this.ply = ply;
    this.askWhy();
    // The answer to a needless seek would wipe out a move that is being typed or dragged by then.
    if (!this.isSeeking && store.status?.at === ply - 1) {
      store.ring(undefined);
      return store.preview.clear();
    }
    this.seeks++;
    void store.seek(ply - 1).then(() => this.seeks--);
  }

  /** The board is on its way to the move at hand. */
  get isSeeking(): boolean {
    return this.seeks > 0;
  }

  /** A deeper search that names the same moves leaves the words as they are, so that they can be read. */
  private askWhy(): void {
    const { move, store } = this;
    const { question, best, rival, is_close: isClose } = move?.case ?? {};
    const asked = JSON.stringify([
      this.ply,
      question,
      isClose,
      [best, rival].map((own) => [own?.step, own?.outlook.fate]),
    ]);
    if (!move || !store.game || asked === this.asked) return;
    this.asked = asked;
    this.reason = undefined;
    const hear = (reason?: Reason): void => {
      this.reason = reason;
      store.changed();
    };
    const { session, catalogue } = store.game;
    session.start('why', [move.ply - 1, move.case, isOwn(move, this.side, catalogue)], hear, this.fail, 'reviewWhy');
  }

  /** Grades a move in the position on the board. The game stays as it was. */
  tryMove(text: string): void {
    const { store } = this;
    const session = store.game?.session;
    // While the board is on its way, the move was meant for the position that it is leaving.
    if (!session || !store.status || this.isSeeking) return;
    const { at, length } = store.status;
    this.ply = at < length ? at + 1 : undefined;
    this.askWhy();
    const { move: played } = this;
    const attempt: Attempt = { text };
    const explain = (move: ReviewedMove | undefined): void => {
      if (!move) return;
      // The review has seen more of its own two moves than a fresh look would.
      const isBetter = played && text === played.better;
      attempt.move = isBetter ? { ...move, grade: 'best', case: { ...played.case, question: 'why' } } : move;
      const isSound = !isFault(attempt.move);
      if (isSound && played) this.solved.add(played.ply);
      const hear = (reason?: Reason): void => {
        attempt.reason = reason;
        store.changed();
      };
      const { case: found } = attempt.move;
      session.start('why', [at, isSound ? found : { ...found, question: 'tried' }, true], hear, this.fail, 'attempt');
    };
    this.followsLead = false;
    this.puzzle = { attempt };
    if (text === played?.move || text === played?.better) explain(played);
    else session.start('reviewMove', [at, text, true], explain, this.fail, 'attempt');
    store.changed();
  }

  stop(): void {
    for (const slot of ['review', 'reviewWhy', 'attempt']) this.store.game?.session.stop(slot);
  }
}
