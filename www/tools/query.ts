import { html, nothing } from 'lit-html';
import type { RemoteSession } from '../engine/client';
import type { JobName, Report } from '../engine/protocol';
import type { Session } from '../engine/types';
import { goOn } from '../views/widgets';
import { UNASKED_MS } from '../state/live-search';
import type { Store } from '../state/store';

/** A quicker job gets no Stop, which would only flash by. */
const SLOW_MS = 400;

/** Names the position and the player, which is all that a search depends on. */
export const searchKey = ({ status, game }: Store): string =>
  JSON.stringify([status?.look.position, status?.settings, status?.totals.moves, game?.seed, game?.options]);

/** A job that a tool keeps up to date, by asking in its `update`. Each report is laid over the one before. */
export class Query<Kind extends JobName> {
  report?: Report<Kind>;
  error?: string;
  done = false;
  /** It has been running for long enough to offer a Stop. */
  slow = false;
  /** It stays so until it is resumed, or asked something else. */
  stopped = false;
  private timers: ReturnType<typeof setTimeout>[] = [];
  private key?: string;
  private running?: RemoteSession;
  /** The report is of an earlier question. */
  private outdated = false;

  constructor(
    private readonly store: Store,
    private readonly kind: Kind,
    private readonly slot: string = kind,
  ) {
    store.activeTool.queries.push(this);
  }

  /** The report, unless it is of an earlier question. */
  get current(): Report<Kind> | undefined {
    return this.outdated ? undefined : this.report;
  }

  ask(key: string, ...args: Parameters<Session[Kind]>): void {
    const { game, liveSearch, autoplay, changed } = this.store;
    const whole = key + JSON.stringify(args);
    const isAsked = whole === this.key && (this.done || this.stopped || this.running === game?.session);
    if (!game || liveSearch.asleep || autoplay.fastForward || isAsked) return;
    this.key = whole;
    this.running = game.session;
    this.outdated = true;
    this.done = this.stopped = false;
    this.clearTimers();
    const turnSlow = (): void => {
      this.slow = true;
      changed();
    };
    this.timers.push(setTimeout(turnSlow, SLOW_MS));
    if (liveSearch.unasked) this.timers.push(setTimeout(() => this.stop(), UNASKED_MS));
    const hear = (report: Report<Kind> | undefined, done: boolean, error?: string): void => {
      this.report = report && { ...(this.current as object), ...report };
      this.done = done;
      this.error = error;
      this.outdated = false;
      if (done) this.clearTimers();
      changed();
    };
    game.session.start(this.kind, args, hear, ({ message }) => hear(undefined, true, message), this.slot);
  }

  suspend(): void {
    this.running?.stop(this.slot);
    this.running = undefined;
    this.clearTimers();
  }

  stop(): void {
    if (!this.running || this.done) return;
    this.suspend();
    this.stopped = true;
    this.store.changed();
  }

  private clearTimers(): void {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    this.slow = false;
  }
}

/** A tool's Stop or Go on, for its queries and for the board's search, which runs beside them. */
export function stopControl({ liveSearch }: Store, ...queries: Query<JobName>[]): unknown {
  const stop = (): void => {
    for (const work of [liveSearch, ...queries]) work.stop();
  };
  const resume = (): void => {
    liveSearch.unasked = false;
    if (liveSearch.stopped) liveSearch.resume();
    for (const query of queries) query.stopped = false;
  };
  if (liveSearch.work !== undefined || queries.some(({ slow }) => slow))
    return html`<button class="small" @click=${stop}>Stop</button>`;
  return [liveSearch, ...queries].some(({ stopped }) => stopped) ? goOn(resume) : nothing;
}
