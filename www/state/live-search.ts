import type { RemoteSession } from '../engine/client';
import { ANY_DEPTH, type Report } from '../engine/protocol';
import type { Analysis, EngineError, Reason, Status } from '../engine/types';

/** How long a search that nobody asked for may run. */
export const UNASKED_MS = 5000;
/** A search that has run for this long gives a reason at each depth, so that Stop leaves none to work out. */
const LONG_MS = 1000;

/** The store, or a figure, which has no AI that waits for the search and no tool. */
interface Searcher {
  game?: { session: RemoteSession };
  status?: Status;
  /** In Play no tree is on show. */
  playing?: boolean;
  changed(): void;
  autoplay?: { running: boolean; fastForward: boolean; moveIfDue(): void };
  activeTool?: { suspend(): void };
}

interface Options {
  /** It is stopped after this long. */
  limitMs?: number;
  /** It is not redrawn for its count of positions. */
  quiet?: boolean;
  /** Somebody is going to read the reason for its move. */
  wantsReason?(): boolean;
  onOverturn?(): void;
  onDone?(): void;
}

/** The search for the move at hand. */
export class LiveSearch {
  /** The deepest result so far. It stays on screen until the next one comes. */
  latest?: Analysis;
  /** The tree is opened along these steps. */
  path: string[] = [];
  /** How many positions a search that is taking a while has entered. */
  work?: number;
  /** The positions of the textbook's search. It comes after the move, and stays until the next one has. */
  count?: number;
  stopped = false;
  error?: EngineError;
  /** The search at hand ended in `error`, which otherwise may be an earlier one's. */
  failed = false;
  /** `latest` is about the position on the board, and by the player as it now is. */
  private isHere = false;
  private isCurrent = false;
  private isDone = false;
  /** Nobody is looking, so no search runs. */
  asleep = false;
  /** A link opened the scene, and nothing has been pressed since. */
  unasked = false;
  /** A hint has been asked for here, and its closer look has yet to begin. */
  private owesCloserLook = false;
  /** The first look's move, once a closer one has found better. */
  overturned?: string;
  /** The last reason that came, with its move, and the question that it answers. */
  private told?: { reason?: Reason; move: string; question: string };
  private asked?: string;
  private startedAt = 0;
  private offScreen = false;
  private limit?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly store: Searcher,
    private readonly options: Options = {},
  ) {}

  /** The result for the position on the board. */
  get analysis(): Analysis | undefined {
    return this.isHere ? this.latest : undefined;
  }

  /** The move to play, once there is nothing more to wait for. A search that paused by itself is not cut short. */
  get choice(): string | undefined {
    return this.isCurrent && (this.isDone || (this.stopped && !this.unasked)) ? this.latest?.decision.move : undefined;
  }

  /** There is nothing more to wait for. */
  get settled(): boolean {
    return Boolean(this.store.status?.outcome) || this.failed || this.stopped || (this.isCurrent && this.isDone);
  }

  /** While a weight is dragged the words for the same move stay until new ones come, so that they do not flicker. */
  get reason(): Reason | undefined {
    return this.told?.move === this.analysis?.decision.move ? this.told?.reason : undefined;
  }

  /** A reason is wanted, and has yet to come. */
  get owesReason(): boolean {
    return this.asked !== undefined && this.asked !== this.told?.question;
  }

  /** Asks for the reason, if that is wanted and the search has no more to give or is a long one. */
  explain(): void {
    const { store, analysis } = this;
    const isDue = this.settled || (this.isLong && !store.autoplay?.running);
    if (!analysis || !store.status || !this.isCurrent || !isDue || !this.options.wantsReason?.()) return;
    const args: [number, Analysis['case'], boolean] = [store.status.at, analysis.case, Boolean(store.playing)];
    const question = JSON.stringify(args);
    if (question === this.asked) return;
    this.asked = question;
    const hear = (reason?: Reason): void => {
      this.told = { reason, move: analysis.decision.move, question };
      store.changed();
    };
    // The move stands without its reason.
    store.game?.session.start('why', args, hear, () => hear());
  }

  private recount(): void {
    const { store, latest } = this;
    if (!latest || store.playing || this.options.quiet) return;
    const hear = (nodes?: number, done = true): void => {
      if (!done) return;
      this.count = nodes ?? latest.decision.nodes;
      store.changed();
    };
    store.game?.session.start('count', [latest.decision.depth], hear, () => hear());
  }

  private get isLong(): boolean {
    return this.work !== undefined && performance.now() - this.startedAt > LONG_MS;
  }

  private dropQuestion(): void {
    this.store.game?.session.stop('why');
    this.store.game?.session.stop('count');
    this.asked = undefined;
  }

  forget(): void {
    this.latest = this.count = this.error = undefined;
  }

  /** Stops searching, since the position is changing faster than anyone could follow. */
  suspend(): void {
    this.store.game?.session.stop('search');
    this.forgetCloserLook();
    this.dropQuestion();
    clearTimeout(this.limit);
    this.told = undefined;
    this.isHere = false;
    this.isCurrent = false;
    this.work = undefined;
  }

  restart(moved: boolean): void {
    if (moved) {
      this.path = [];
      this.isHere = false;
      this.told = undefined;
    }
    this.dropQuestion();
    this.isCurrent = false;
    this.stopped = false;
    this.forgetCloserLook();
    if (!this.store.status?.outcome) return this.search(1, ANY_DEPTH);
    this.suspend();
    this.forget();
  }

  /** Replays the search on screen, to see inside another of its nodes. */
  open(path: string[]): void {
    if (!this.isHere) return;
    this.path = path;
    const depth = this.finishedDepth;
    this.search(depth, this.stopped ? depth : ANY_DEPTH);
  }

  /** Records the tree, if Play's search has kept none, and words the reason for whoever now reads it. */
  showTree(): void {
    this.explain();
    if (this.store.playing || this.latest?.tree.length || this.store.status?.outcome) return;
    if (!this.store.autoplay?.fastForward) this.search(1, ANY_DEPTH);
  }

  /** Goes on for about a second after the player's own search. `latest` changes only for a clearly better move. */
  lookCloser(): void {
    const { latest, store } = this;
    this.owesCloserLook = !(this.isCurrent && this.isDone);
    if (this.owesCloserLook || !latest?.may_improve || store.game?.session.runs('lookCloser')) return;
    const first = latest.decision.move;
    const hear = ({ analysis }: Report<'lookCloser'>, done: boolean): void => {
      if (!done || !this.latest) return;
      this.latest = analysis ?? { ...this.latest, may_improve: false };
      if (!analysis) return;
      this.overturned = first;
      this.options.onOverturn?.();
      this.explain();
      store.changed();
      // Another part of the tree may have been opened meanwhile.
      if (JSON.stringify(this.wantedPath) !== JSON.stringify(path)) this.search(1, ANY_DEPTH);
    };
    const path = this.wantedPath;
    // The first look stands if this one fails.
    store.game?.session.start('lookCloser', [path, first], hear, () => undefined);
  }

  /** A person's Stop, which leaves nothing of the search running. */
  stop(): void {
    if (this.halt()) this.dropQuestion();
  }

  /** Its time is up, and its move so far gets a reason. A limit waits for a first report, unless nobody asked. */
  private timeOut(): void {
    if (this.store.autoplay?.running || this.asleep || (this.work === undefined && !this.unasked)) return;
    if (this.halt()) this.explain();
  }

  /** Says whether there was a search to end. */
  private halt(): boolean {
    const { store } = this;
    if (this.work === undefined && !store.game?.session.runs('search')) return false;
    store.game?.session.stop('search');
    this.stopped = true;
    this.work = undefined;
    store.autoplay?.moveIfDue();
    store.changed();
    return true;
  }

  resume(): void {
    this.stopped = false;
    this.unasked = false;
    this.search(this.finishedDepth, ANY_DEPTH);
    this.store.changed();
  }

  /** It sleeps while it is off screen or its page is hidden. */
  setAsleep(offScreen = this.offScreen): void {
    this.offScreen = offScreen;
    // This class marks a reveal.js deck that is laid out for export, where every slide needs its result.
    const exporting = globalThis.document?.documentElement.matches('.print-pdf');
    const asleep = (offScreen && !exporting) || Boolean(globalThis.document?.hidden);
    if (asleep === this.asleep) return;
    this.asleep = asleep;
    const { game, status, autoplay } = this.store;
    const unfinished = !(this.isDone || this.stopped || this.failed || status?.outcome || autoplay?.fastForward);
    if (asleep) this.store.activeTool?.suspend();
    else this.store.changed();
    if (asleep) game?.session.stop('search');
    else if (unfinished) this.search(this.finishedDepth, ANY_DEPTH);
  }

  private forgetCloserLook(): void {
    this.store.game?.session.stop('lookCloser');
    this.owesCloserLook = false;
    this.overturned = undefined;
  }

  private get wantedPath(): string[] | null {
    return this.store.playing ? null : this.path;
  }

  private get finishedDepth(): number {
    return this.isCurrent ? (this.latest?.decision.depth ?? 1) : 1;
  }

  private search(from: number, to: number): void {
    const { store } = this;
    this.isDone = false;
    this.failed = false;
    clearTimeout(this.limit);
    if (this.asleep) return;
    const limitMs = this.unasked ? UNASKED_MS : this.options.limitMs;
    if (limitMs) this.limit = setTimeout(() => this.timeOut(), limitMs);
    this.startedAt = performance.now();
    const hear = ({ analysis, work }: Report<'search'>, done: boolean): void => {
      if (analysis) {
        this.latest = analysis;
        this.isHere = true;
        this.isCurrent = true;
      }
      this.isDone = done;
      this.work = done ? undefined : work;
      this.error = undefined;
      if (done || this.isLong) this.explain();
      if (done && this.owesCloserLook) this.lookCloser();
      if (done) this.recount();
      if (done) this.options.onDone?.();
      if (done) store.autoplay?.moveIfDue();
      if (done || analysis || !this.options.quiet) store.changed();
    };
    const fail = (error: EngineError): void => {
      this.error = error;
      this.failed = true;
      this.suspend();
      store.autoplay?.moveIfDue();
      store.changed();
    };
    const session = store.game?.session;
    if (this.overturned) session?.start('lookCloser', [this.wantedPath, this.overturned], hear, fail, 'search');
    else session?.start('search', [this.wantedPath, from, to], hear, fail);
  }
}
