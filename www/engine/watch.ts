// A browser fires no event when a worker dies, but it frees the worker's locks. A page that holds a lock is kept out
// of the back-forward cache, so the small engine, which lives in other people's posts, takes none. A worker without
// a lock is asked now and then whether it is still there.

import type { Engine, Port } from './protocol';

const PING_MS = 1000;
/** Pings are counted, and not seconds, so that a computer that has slept loses no worker. */
const USUAL_PATIENCE = 6;

/** Called in the worker. Plain http has no locks. */
export function holdLock(port: Port): void {
  // A sandboxed worker is given a port of its own, and is watched by other means.
  if (!('WorkerGlobalScope' in globalThis) || port !== (globalThis as unknown)) return;
  const lock = `plyground ${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  navigator.locks?.request(lock, () => new Promise(() => port.postMessage({ lock }))).catch(() => undefined);
}

/** Called in the worker. */
export function answerPings(port: Port): void {
  port.addEventListener('message', ({ data }) => data.ping && port.postMessage({ pong: true }));
}

export interface Watch {
  died: Promise<void>;
  end(): void;
}

export function watch(worker: Worker, { patience = USUAL_PATIENCE }: Engine): Watch {
  let timer: ReturnType<typeof setInterval> | undefined;
  /** Nothing until its first word, since it may take long to start. */
  let unanswered: number | undefined;
  const end = (): void => clearInterval(timer);
  const died = new Promise<void>((resolve) => {
    timer = setInterval(() => {
      if (unanswered === undefined || document.hidden) return;
      if (unanswered++ < patience) worker.postMessage({ ping: true });
      else resolve();
    }, PING_MS);
    worker.addEventListener('message', ({ data }: MessageEvent<{ lock?: string }>) => {
      unanswered = 0;
      if (!data.lock) return;
      end();
      navigator.locks.request(data.lock, async () => resolve()).catch(() => undefined);
    });
  });
  return { died, end };
}
