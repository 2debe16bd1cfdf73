import { audienceOf, type Lease } from './pool';
import type { CallName, HostFeatures, JobName, Port, Reply, Report, Request, ScenesCalls } from './protocol';
import type { EngineError, Scene, Session } from './types';

type Listener = (reply: Reply) => void;
type Body<R = Request> = R extends unknown ? Omit<R, 'id' | 'session'> : never;

/** The rejection of a call that was still waiting when its session closed. */
export const CLOSED: EngineError = { message: 'This game has been closed.', span: undefined };

let lastId = 0;
/** A network is large, so a worker is sent it again only after it has had another. */
const lastFeatures = new WeakMap<Port, HostFeatures>();

/** One game in the engine. Requests are answered in order. */
export class RemoteSession {
  private readonly session = ++lastId;
  private readonly waiting = new Set<number>();
  private readonly jobs = new Map<string, number>();
  private readonly audience = audienceOf(this.port);
  /** What every request is refused with, once it is closed. */
  private refusal?: EngineError;
  /** Called if its worker dies, which closes it. If code was the cause, each request and job fails with that. */
  onDeath?: (cause?: EngineError) => void;
  onClose?: () => void;
  private readonly mourn = (cause?: EngineError): void => {
    this.close(cause);
    this.onDeath?.(cause);
  };

  private constructor(private readonly port: Port) {
    this.audience.mourners.add(this.mourn);
  }

  static async open(scene: Scene, lease: Lease, features: HostFeatures = { scripts: [] }): Promise<RemoteSession> {
    const port = await lease.port;
    const [session, last] = [new RemoteSession(port), lastFeatures.get(port)];
    const isSame = last?.network === features.network && last?.scripts.join() === features.scripts.join();
    lastFeatures.set(port, features);
    await session.ask({ open: scene, features: isSame ? undefined : features }).catch((thrown: unknown) => {
      session.close();
      throw thrown;
    });
    return session;
  }

  /** The session holds the lease, and gives it up as it closes. */
  static async openOwning(scene: Scene, lease: Lease, features?: HostFeatures): Promise<RemoteSession> {
    const session = await RemoteSession.open(scene, lease, features).catch((thrown: unknown) => {
      lease.release();
      throw thrown;
    });
    return Object.assign(session, { onClose: lease.release });
  }

  static async scenes<Name extends keyof ScenesCalls>(
    lease: Lease,
    name: Name,
    ...args: Parameters<ScenesCalls[Name]>
  ): Promise<ReturnType<ScenesCalls[Name]>> {
    const asker = new RemoteSession(await lease.port);
    return asker.ask({ scenes: name, args }).finally(() => asker.close()) as Promise<ReturnType<ScenesCalls[Name]>>;
  }

  call<Name extends CallName>(name: Name, ...args: Parameters<Session[Name]>): Promise<ReturnType<Session[Name]>> {
    return this.ask({ call: name, args }) as Promise<ReturnType<Session[Name]>>;
  }

  /** Starts a job in place of any other in its slot, whose reports then cease. */
  start<Name extends JobName>(
    name: Name,
    args: Parameters<Session[Name]>,
    onReport: (report: Report<Name>, done: boolean) => void,
    onError: (error: EngineError) => void,
    slot: string = name,
  ): void {
    this.stop(slot);
    const id = this.send({ start: name, args }, (reply) => {
      if ('error' in reply) onError(reply.error);
      else onReport(reply.value as Report<Name>, reply.done);
    });
    this.jobs.set(slot, id);
  }

  /** A job's last report. */
  finish<Name extends JobName>(name: Name, ...args: Parameters<Session[Name]>): Promise<Report<Name>> {
    return this.follow(name, args);
  }

  /** The same, for a caller that wants the earlier reports too. */
  follow<Name extends JobName>(
    name: Name,
    args: Parameters<Session[Name]>,
    onProgress?: (report: Report<Name>) => void,
  ): Promise<Report<Name>> {
    return this.ask({ start: name, args }, onProgress as (report: unknown) => void) as Promise<Report<Name>>;
  }

  runs(slot: string): boolean {
    return this.waiting.has(this.jobs.get(slot) ?? 0);
  }

  stop(slot: string): void {
    const id = this.jobs.get(slot);
    if (id && this.forget(id)) this.send({ stop: id });
  }

  close(cause?: EngineError): void {
    if (this.refusal) return;
    this.send({ close: true });
    this.refusal = cause ?? CLOSED;
    if (!cause) for (const id of this.jobs.values()) this.forget(id);
    for (const id of this.waiting) this.audience.listeners.get(id)?.({ id, error: this.refusal });
    this.audience.mourners.delete(this.mourn);
    this.onClose?.();
  }

  private ask(body: Body, onProgress?: (report: unknown) => void): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.refusal) reject(this.refusal);
      this.send(body, (reply) => {
        if ('error' in reply) reject(reply.error);
        else (reply.done ? resolve : onProgress)?.(reply.value);
      });
    });
  }

  private send(body: Body, listener?: Listener): number {
    const id = ++lastId;
    if (this.refusal) return id;
    this.port.postMessage({ id, session: this.session, ...body });
    if (listener) {
      this.waiting.add(id);
      this.audience.listeners.set(id, (reply) => {
        if ('error' in reply || reply.done) this.forget(id);
        listener(reply);
      });
    }
    return id;
  }

  private forget(id: number): boolean {
    this.waiting.delete(id);
    return this.audience.listeners.delete(id);
  }
}
