// Code in the renderer. A thread can be ended when its code loops, but it is no sandbox.

import { existsSync, readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { PythonSource } from '../../engine/guest/python-source';
import type { Platform } from '../../engine/guest/sandbox';

const MAX_MEGABYTES = 1024;

/** Pyodide is to take the thread for a browser's worker, and so use the files that it is given. */
const AS_IN_A_BROWSER = `Object.assign(process, { browser: true, type: 'renderer' });
Object.assign(globalThis, { self: globalThis, WorkerGlobalScope: Object, location: 'python://files/' });`;

/** Python's scripts are looked for in each of these folders. */
export function inThreads(folders: () => (string | URL)[]): Platform {
  async function part(path: string): Promise<string | undefined> {
    const paths = folders().map((folder) => (folder instanceof URL ? new URL(path, folder) : `${folder}/${path}`));
    const found = paths.find(existsSync);
    return found && new TextDecoder().decode(readFileSync(found)).split('"')[1];
  }
  return {
    python: new PythonSource(part),
    async start(serve) {
      const { port1, port2 } = new MessageChannel();
      const source = `${AS_IN_A_BROWSER}(${serve})(require('node:worker_threads').workerData)`;
      const resourceLimits = { maxOldGenerationSizeMb: MAX_MEGABYTES };
      const worker = new Worker(source, { eval: true, workerData: port2, transferList: [port2], resourceLimits });
      // Its silence is noticed, as in a browser.
      worker.on('error', () => undefined);
      port1.start();
      return { port: port1, close: () => void worker.terminate() };
    },
  };
}
