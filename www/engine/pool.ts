// The workers that all games on a page share. One starts when it is needed and ends with its last game.

import { connect } from './connection';
import type { Connection, Engine, Port, Reply } from './protocol';
import type { EngineError } from './types';

const MAX_WORKERS = 4;

interface PooledWorker {
  engine: Engine;
  connection: Promise<Connection>;
  users: Set<Lease>;
  isDead: boolean;
}

/** A place in one worker. */
export interface Lease {
  engine: Engine;
  port: Promise<Port>;
  /** Its worker has died, and answers nothing. */
  readonly isDead: boolean;
  onDeath?(): void;
  release(): void;
}

interface Audience {
  /** Who waits for the reply to each request. A worker that runs someone's code can answer only its own. */
  listeners: Map<number, (reply: Reply) => void>;
  /** What its open sessions do if it dies. */
  mourners: Set<(cause?: EngineError) => void>;
}

const audiences = new WeakMap<Port, Audience>();

export function audienceOf(port: Port): Audience {
  const known = audiences.get(port);
  if (known) return known;
  const audience: Audience = { listeners: new Map(), mourners: new Set() };
  audiences.set(port, audience);
  port.addEventListener(
    'message',
    ({ data }: MessageEvent<Reply | null>) => data && audience.listeners.get(data.id)?.(data),
  );
  return audience;
}

const members = new Set<PooledWorker>();

function startWorker(engine: Engine): PooledWorker {
  const connection = connect(engine).then((made) => {
    void made.died?.then((cause) => {
      if (!members.delete(member)) return;
      member.isDead = true;
      made.close();
      for (const mourn of audienceOf(made.port).mourners) mourn(cause ?? undefined);
      for (const user of member.users) user.onDeath?.();
    });
    return made;
  });
  const member: PooledWorker = { engine, connection, users: new Set(), isDead: false };
  members.add(member);
  return member;
}

export function lease(engine: Engine, onDeath?: () => void): Lease {
  // One core is left to the page.
  const full = members.size >= Math.min(MAX_WORKERS, (globalThis.navigator?.hardwareConcurrency || 2) - 1);
  const [idlest] = [...members]
    .filter((member) => member.engine === engine)
    .sort((a, b) => a.users.size - b.users.size);
  // Code takes long to start, so its games share one worker.
  return join((full || engine.connect) && idlest ? idlest : startWorker(engine), onDeath);
}

/** A place in a worker that none of `held` is in, for work that wants every core. */
export function leaseAnother(engine: Engine, held: Lease[]): Lease {
  const isFree = (member: PooledWorker): boolean =>
    member.engine === engine && held.every((other) => !member.users.has(other));
  return join([...members].find(isFree) ?? startWorker(engine));
}

function join(member: PooledWorker, onDeath?: () => void): Lease {
  const place: Lease = {
    engine: member.engine,
    port: member.connection.then(({ port }) => port),
    get isDead() {
      return member.isDead;
    },
    onDeath,
    release() {
      member.users.delete(place);
      if (member.users.size > 0) return;
      members.delete(member);
      member.connection.then((connection) => connection.close()).catch(() => undefined);
    },
  };
  member.users.add(place);
  return place;
}
