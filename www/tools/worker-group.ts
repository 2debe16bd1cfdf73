import { RemoteSession } from '../engine/client';
import { leaseAnother, type Lease } from '../engine/pool';
import { asEngineError, type Engine, type JobName } from '../engine/protocol';
import type { EngineError, Scene } from '../engine/types';
import { currentEngine, engineOf, loadedTools } from '../state/tool-loader';

/** Each worker holds tables of its own, so more would cost more memory than they save time. */
const MAX_WORKERS = 12;
/** Work that kills every worker that takes it up is given up after so many. */
const MAX_DEATHS = 5;
const KEEPS_DYING = 'The browser keeps ending the engine’s workers, perhaps for want of memory.';

/** A session that outlives its worker. The calls that a dead one left unanswered are refused as at a close. */
export class LastingSession {
  /**
   * For a session in which earlier calls have built something up, which a new worker lacks: it is called to begin
   * again. Without it, the jobs start over by themselves, so their reports may come twice.
   */
  onLost?: () => void;
  isClosed = false;
  /** Requests wait on it in their order while a new worker starts. */
  private session: Promise<RemoteSession>;
  /** How to start each job that has not ended. */
  private readonly jobs = new Map<JobName, () => void>();
  private deaths = 0;

  constructor(
    session: RemoteSession,
    private readonly reopen: () => Promise<RemoteSession>,
  ) {
    this.session = Promise.resolve(this.watched(session));
  }

  private readonly watched = (session: RemoteSession): RemoteSession =>
    Object.assign(session, { onDeath: (cause?: EngineError) => this.replace(cause) });

  /** Code that had to be stopped would only be stopped again, and its jobs have been told. */
  private replace(cause?: EngineError): void {
    this.isClosed ||= cause !== undefined;
    if (this.isClosed) return;
    this.session =
      ++this.deaths > MAX_DEATHS ? Promise.reject(new Error(KEEPS_DYING)) : this.reopen().then(this.watched);
    this.session.catch(() => (this.isClosed = true));
    if (!this.onLost) return this.jobs.forEach((start) => start());
    this.jobs.clear();
    this.onLost();
  }

  readonly call: RemoteSession['call'] = (name, ...args) => this.session.then((session) => session.call(name, ...args));

  /** In place of any other job of that name. */
  readonly start: RemoteSession['start'] = (name, args, onReport, onError) => {
    const fail = (thrown: unknown): void => {
      this.jobs.delete(name);
      onError(asEngineError(thrown));
    };
    const report: typeof onReport = (value, done) => {
      if (done) this.jobs.delete(name);
      onReport(value, done);
    };
    const start = (): void => void this.session.then((session) => session.start(name, args, report, fail), fail);
    this.jobs.set(name, start);
    start();
  };

  stop(name: JobName): void {
    this.jobs.delete(name);
    this.session.then((session) => session.stop(name)).catch(() => undefined);
  }

  stopJobs(): void {
    for (const name of this.jobs.keys()) this.stop(name);
  }

  close(): void {
    this.isClosed = true;
    this.session.then((session) => session.close()).catch(() => undefined);
  }
}

/** One worker for each core, for a tool's long work. A worker that dies is replaced. */
export class WorkerGroup {
  static readonly size = Math.min(MAX_WORKERS, globalThis.navigator?.hardwareConcurrency || 2);
  private leases: Lease[] = [];
  private sessions: LastingSession[] = [];
  private ticket = 0;

  /** The `owner`'s network, if it has one, is played by in place of the page's. */
  constructor(private readonly owner: { network?: Uint8Array }) {}

  /** Starts the workers, which takes a moment, ahead of their first work. */
  warmUp(): void {
    // A sandbox is only ever started for work.
    if (this.leases[0]?.engine.connect) return;
    for (let index = 0; index < WorkerGroup.size; index++) this.lease(index, currentEngine());
  }

  private lease(index: number, engine: Engine): Lease {
    const held = this.leases[index];
    if (held?.engine === engine && !held.isDead) return held;
    held?.release();
    return (this.leases[index] = leaseAnother(engine, this.leases));
  }

  /** Opens the scene in every worker, in place of whatever they had. Nothing, if a later call has overtaken it. */
  async open(scene: Scene): Promise<LastingSession[] | undefined> {
    const ticket = ++this.ticket;
    const features = await loadedTools?.featuresFor(scene, this.owner.network);
    if (ticket !== this.ticket) return undefined;
    const openIn = async (index: number, deaths = 0): Promise<RemoteSession> => {
      if (deaths > MAX_DEATHS) throw new Error(KEEPS_DYING);
      const place = this.lease(index, engineOf(scene));
      return RemoteSession.open(scene, place, features).catch((thrown: unknown) =>
        place.isDead && !place.engine.connect && ticket === this.ticket
          ? openIn(index, deaths + 1)
          : Promise.reject(thrown),
      );
    };
    const lasting = async (_: unknown, index: number): Promise<LastingSession> =>
      new LastingSession(await openIn(index), () => openIn(index));
    const sessions = await Promise.all(Array.from({ length: WorkerGroup.size }, lasting));
    const isLatest = ticket === this.ticket;
    for (const session of isLatest ? this.sessions : sessions) session.close();
    return isLatest ? (this.sessions = sessions) : undefined;
  }

  close(): void {
    this.ticket++;
    for (const session of this.sessions) session.close();
    this.sessions = [];
    for (const lease of this.leases.splice(0)) lease.release();
  }
}
