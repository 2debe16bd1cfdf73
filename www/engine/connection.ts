import { scriptFolder } from '../site';
import {
  asEngineError,
  type Boot,
  type Connection,
  type Engine,
  type GuestRequest,
  type Port,
  type Reply,
} from './protocol';
import { watch } from './watch';

/** Starts the engine in the best way that the page allows. */
export function connect(engine: Engine): Promise<Connection> {
  if (engine.connect) return engine.connect();
  return inBlobWorker(engine)
    .catch(() => inFileWorker(engine))
    .catch(() => onPageThread(engine))
    .catch((thrown) => Promise.reject(new Error(excuse(asEngineError(thrown).message))));
}

async function inBlobWorker(engine: Engine): Promise<Connection> {
  const address = URL.createObjectURL(
    new Blob([`(${engine.serveSource ?? engine.serve})(self)`], { type: 'text/javascript' }),
  );
  return inWorker(address, engine).finally(() => URL.revokeObjectURL(address));
}

/** A worker's file must be of the page's own origin, and Firefox logs a security error for any other. */
function inFileWorker(engine: Engine): Promise<Connection> {
  return scriptFolder?.startsWith(`${origin}/`) ? inWorker(scriptFolder + engine.workerFile, engine) : Promise.reject();
}

async function inWorker(address: string, engine: Engine): Promise<Connection> {
  const worker = new Worker(address);
  const { died, end } = watch(worker, engine);
  const close = (): void => {
    end();
    worker.terminate();
  };
  const failure = new Promise<never>((_, reject) => worker.addEventListener('error', reject));
  try {
    await Promise.race([boot(worker, engine), failure]);
    return { port: worker, died, close };
  } catch (thrown) {
    close();
    throw thrown;
  }
}

/** One thread gains nothing from a second instance of an engine, so all games share the first. */
const sharedPorts = new Map<Engine, Promise<Port>>();

async function onPageThread(engine: Engine): Promise<Connection> {
  const port = sharedPorts.get(engine) ?? serveHere(engine);
  sharedPorts.set(engine, port);
  return { port: await port, close() {} };
}

async function serveHere(engine: Engine): Promise<Port> {
  const { port1, port2 } = new MessageChannel();
  engine.serve(port1);
  port1.start();
  port2.start();
  await boot(port2, engine);
  return port2;
}

const boot = (port: Port, { packedModule }: Engine): Promise<unknown> => exchange(port, { packedModule });

/** Sends one of the messages that start a worker, and gives its answer. */
export function exchange(port: Port, message: Boot | { guest: GuestRequest }): Promise<unknown> {
  return new Promise((resolve, reject) => {
    port.addEventListener('message', ({ data }: MessageEvent<Reply>) => {
      if (data.id !== 0) return;
      if ('error' in data) reject(data.error);
      else resolve(data.value);
    });
    port.postMessage(message);
  });
}

function excuse(cause: string): string {
  if (typeof WebAssembly !== 'object') return 'Plyground needs WebAssembly, which is switched off in this browser.';
  return /Content.Security|CSP|unsafe-eval/i.test(cause)
    ? "This page's content security policy forbids WebAssembly, which Plyground needs. Its owner can add 'wasm-unsafe-eval' to script-src, or embed Plyground in a frame."
    : `Plyground's engine could not start: ${cause}`;
}
