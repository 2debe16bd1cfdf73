import type { RemoteSession } from '../engine/client';
import type { Status } from '../engine/types';
import { Clock } from './clock';
import type { Cause, StoreCore } from './core';
import type { Editor } from './editor';
import type { Edits } from './edits';
import type { LiveSearch } from './live-search';
import type { Preview } from './preview';

/** Moves a second, for each notch of the speed control. */
export const SPEEDS = [1, 2, 4, 8, 15, 30, 60, Infinity];

/** A pause before the AI answers a person, so that the two moves are seen as two. */
const REPLY_MS = 380;
const FOR_EVER = 2 ** 32 - 1;

/** Decides when the AI moves. */
export class Autoplay {
  running = false;
  /** An index into `SPEEDS`. */
  speed = 2;
  /** The engine is making moves by itself, and may be ahead of the screen. */
  fastForward = false;
  private stepWanted = false;
  /** A person has gone back through the game, so the AI does not answer over the moves ahead. */
  private browsing = false;
  /** The opponent waits for the coach. */
  private isHeld = false;
  private readonly clock = new Clock();

  constructor(
    private readonly store: StoreCore & {
      preview: Preview;
      liveSearch: LiveSearch;
      editor: Editor;
      edits: Edits;
      presenter: { holdsReply: boolean };
      restsAt?: number;
    },
  ) {}

  /** It is the turn of an AI that plays against a person. */
  get owesReply(): boolean {
    const { seats = [], side = 0, outcome } = this.store.status ?? {};
    return !outcome && seats[side] !== 'person' && seats.includes('person');
  }

  /** An earlier position is on the board, and the opponent is to move in it. */
  get waitsForOpponent(): boolean {
    return this.owesReply && this.browsing;
  }

  /** Only Explain lets a person try a move for the opponent. */
  get personMayMove(): boolean {
    return !this.owesReply || (this.browsing && !this.store.playing) || this.store.presenter.holdsReply;
  }

  toggle(): void {
    if (this.running || this.store.status?.outcome) return this.stop();
    this.running = true;
    this.store.preview.clear();
    this.moveIfDue();
  }

  step(): void {
    this.stop();
    this.stepWanted = true;
    this.moveIfDue();
  }

  setSpeed(speed: number): void {
    const { running } = this;
    this.stop();
    this.speed = speed;
    this.running = running;
    // The speed is kept along with the view.
    this.store.setView({});
    this.moveIfDue();
  }

  hold(isHeld: boolean): void {
    this.isHeld = isHeld;
    if (!isHeld) this.moveIfDue();
  }

  /** Hands the game back, wherever the AI has got to. */
  stop(): void {
    const { store, fastForward } = this;
    this.halt();
    if (fastForward) this.acceptInTurn((session) => session.call('status'), 'seek');
    this.moveIfDue();
    store.changed();
  }

  /** Stops without asking where the game now stands. */
  halt(): void {
    this.clock.cancel();
    this.store.game?.session.stop('autoplay');
    this.running = false;
    this.stepWanted = false;
    this.fastForward = false;
  }

  onStatus(cause: Cause): void {
    const { at = 0, length = 0, outcome } = this.store.status ?? {};
    this.browsing = at < length;
    if (cause !== 'player') this.clock.mark();
    if (outcome) this.halt();
    this.moveIfDue();
  }

  /** Makes a move if one is due, and otherwise arranges to be asked again. */
  moveIfDue(): void {
    this.clock.cancel();
    const { store } = this;
    const { status, liveSearch } = store;
    const replying =
      this.owesReply && !this.browsing && !this.isHeld && store.restsAt === undefined && !store.presenter.holdsReply;
    if (!status || status.outcome || this.fastForward || store.changing || store.editor.active) return;
    if (!(this.running || this.stepWanted || replying)) return;
    const interval = this.stepWanted ? 0 : this.running ? 1000 / (SPEEDS[this.speed] ?? 1) : REPLY_MS;
    if (this.running && interval === 0) return this.playInEngine(FOR_EVER);
    if (this.clock.remaining(interval) > 0) {
      this.clock.after(interval, () => this.moveIfDue());
    } else if (!['person', 'ai'].includes(status.seats[status.side] ?? '')) {
      this.playInEngine(1);
    } else if (liveSearch.choice !== undefined) {
      const move = liveSearch.choice;
      this.stepWanted = false;
      this.acceptInTurn((session) => store.edits.beforeMove().then(() => session.call('play', move, false)), 'move');
    } else if (liveSearch.failed) {
      this.halt();
      store.changed();
    }
  }

  private acceptInTurn(ask: (session: RemoteSession) => Promise<Status>, cause: Cause): void {
    const { store } = this;
    const { game } = store;
    void store.enqueue(async () => {
      if (!game || game !== store.game) return;
      const status = await store.attempt(ask);
      if (status) return store.accept(status, cause);
      if (game !== store.game) return;
      // Drops the search's choice, or the AI would try the same move for ever.
      store.liveSearch.suspend();
      this.halt();
    });
  }

  /** Leaves the moves to the engine, with no search on show. */
  private playInEngine(moves: number): void {
    const { store } = this;
    this.fastForward = true;
    this.stepWanted = false;
    store.liveSearch.suspend();
    // Its question reaches the engine before the first move does.
    void store.edits.beforeMove();
    store.game?.session.start(
      'autoplay',
      [moves],
      (status, done) => {
        this.fastForward = !done;
        store.accept(status, done ? 'move' : 'fastForward');
      },
      (error) => {
        this.stop();
        // Queued, or the status that `stop` asks for would clear the notice.
        void store.enqueue(async () => store.report(error));
      },
    );
  }
}
