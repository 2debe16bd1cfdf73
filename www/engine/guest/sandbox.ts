// An engine that runs others' code, in a worker of its own with no network, no storage and no way into the page.
// All that such a worker says once the code is loaded may be the code's own words.

import { loadFromSite } from '../../site';
import { exchange } from '../connection';
import { asEngineError, type Connection, type Engine, type Guests, type Port } from '../protocol';
import type { EngineError, Language } from '../types';
import { CALL_SECONDS, codeFault } from './limits';
import { PythonSource } from './python-source';

/** How workers are started, and where Python's files come from. */
export interface Platform {
  /** `serve` is the text of a function that takes the worker's port. */
  start(serve: string): Promise<{ port: Port; close(): void }>;
  python: PythonSource;
}

const PING_MS = 1000;
/** Python stops itself at the limit, and must have time to say where. */
const MISSED_PINGS = CALL_SECONDS + 1;
/** A frame that its page's policy forbids says nothing at all. */
const START_MS = 20_000;

const STOPPED = codeFault(`The code ran for more than ${CALL_SECONDS} seconds or out of memory, so it was stopped.`, {
  isTooSlow: true,
});
const REFUSED =
  'Code could not be started. This page’s content security policy may forbid its sandbox: embed Plyground in a frame.';

/** A worker from a `data:` address inherits this policy. Pyodide needs it to be a module. */
const FRAME = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:">
<script>onmessage = ({ source, data, ports: [port, failure] }) => {
  if (source !== parent) return;
  onmessage = null;
  const worker = new Worker('data:text/javascript;charset=utf-8,' + encodeURIComponent(data), { type: 'module' });
  worker.onerror = () => failure.postMessage(0);
  worker.postMessage(0, [port]);
  onpagehide = () => worker.terminate();
}</script>`;

function inFrame(serve: string): ReturnType<Platform['start']> {
  const frame = document.createElement('iframe');
  const [channel, failure] = [new MessageChannel(), new MessageChannel()];
  const source = `onmessage = ({ ports: [port] }) => { onmessage = null; (${serve})(port); port.start(); port.postMessage({ pong: true }) }`;
  const close = (): void => {
    channel.port1.close();
    frame.remove();
  };
  return new Promise<{ port: Port; close(): void }>((resolve, reject) => {
    frame.setAttribute('sandbox', 'allow-scripts');
    frame.srcdoc = FRAME;
    frame.style.setProperty('display', 'none', 'important');
    const ports = [channel.port2, failure.port2];
    frame.addEventListener('load', () => frame.contentWindow?.postMessage(source, '*', ports), { once: true });
    channel.port1.addEventListener('message', () => resolve({ port: channel.port1, close }), { once: true });
    failure.port1.addEventListener('message', reject);
    for (const { port1 } of [channel, failure]) port1.start();
    setTimeout(reject, START_MS);
    // Frameworks replace what the body holds.
    document.documentElement.append(frame);
  })
    .catch(() => {
      close();
      throw new Error(REFUSED);
    })
    .finally(() => failure.port1.close());
}

export const BROWSER: Platform = {
  start: inFrame,
  python: new PythonSource(loadFromSite<string>),
};

/** Pings are counted, and not seconds, so that a computer that has slept loses no worker. */
function watch(port: Port): { died: Promise<EngineError>; end(): void } {
  let timer: ReturnType<typeof setInterval> | undefined;
  let missed = 0;
  const died = new Promise<EngineError>((resolve) => {
    timer = setInterval(() => (missed++ < MISSED_PINGS ? port.postMessage({ ping: true }) : resolve(STOPPED)), PING_MS);
    port.addEventListener('message', ({ data }: MessageEvent<{ stopped?: unknown } | null>) => {
      missed = 0;
      if (data?.stopped) resolve(asEngineError(data.stopped));
    });
  });
  return { died, end: () => clearInterval(timer) };
}

async function connect(engine: Engine, { rules, code }: Guests, platform: Platform): Promise<Connection> {
  const worker = await platform.start(engine.serveSource ?? String(engine.serve));
  const { port } = worker;
  let watching: ReturnType<typeof watch> | undefined;
  const close = (): void => {
    watching?.end();
    worker.close();
  };
  try {
    await exchange(port, { packedModule: engine.packedModule });
    const texts = [rules?.script, code].filter((text) => text !== undefined);
    const languages: unknown[] = [];
    for (const language of texts) languages.push(await exchange(port, { guest: { language } }));
    if (languages.includes('python' satisfies Language))
      await platform.python.start((python, snapshot) => exchange(port, { guest: { python, snapshot } }));
    watching = watch(port);
    for (const guest of [rules, code === undefined ? code : { code }])
      if (guest) await Promise.race([exchange(port, { guest }), watching.died.then((cause) => Promise.reject(cause))]);
    return { port, died: watching.died, close };
  } catch (thrown) {
    close();
    throw thrown;
  }
}

/** So many of the latest texts keep their engine, and so share its workers while those run. */
const KEPT_ENGINES = 32;

export class Sandboxes {
  private readonly shared = new Map<string, Engine>();

  constructor(
    private readonly engine: Engine,
    readonly platform: Platform,
  ) {}

  /** Nothing else runs in its workers, not even the same code. */
  alone(guests: Guests): Engine {
    return { ...this.engine, connect: () => connect(this.engine, guests, this.platform) };
  }

  engineFor(guests: Guests): Engine {
    const key = JSON.stringify(guests);
    const engine = this.shared.get(key) ?? this.alone(guests);
    this.shared.delete(key);
    this.shared.set(key, engine);
    for (const old of [...this.shared.keys()].slice(0, -KEPT_ENGINES)) this.shared.delete(old);
    return engine;
  }
}
