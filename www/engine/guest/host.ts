// A sandboxed worker's part: it loads one text of code, once, and keeps it for all of its sessions.

import { Scenes } from '../../generated/engine.js';
import { asEngineError, type GuestRequest, type Port, type Reply } from '../protocol';
import type { Program } from '../types';
import { loadJavaScript } from './javascript';
import { codeFault } from './limits';
import { loadPython, startPython, type Pyodide } from './python';

/** The page ends a worker that falls silent, so between two calls it says this often that it is still there. */
const SIGN_OF_LIFE_MS = 200;

/** A look at the clock takes as long as a quick call, so after one it is left out for so many. */
const QUICK_CALLS = 16;

export interface Guest {
  text: string;
  program: Program;
}

/** Gives the code, once it is loaded. */
export function hostGuest(port: Port): () => Guest | undefined {
  let guest: Guest | undefined;
  let pyodide: Pyodide | undefined;
  let signDue = 0;
  let lastLook = 0;
  let callsToLook = 0;

  function onCall(): void {
    if (callsToLook-- > 0) return;
    const now = Date.now();
    callsToLook = now === lastLook ? QUICK_CALLS : 0;
    lastLook = now;
    if (now < signDue) return;
    signDue = now + SIGN_OF_LIFE_MS;
    port.postMessage({ pong: true });
  }

  async function handle(request: GuestRequest): Promise<unknown> {
    if ('language' in request) return Scenes.languageOfCode(request.language);
    if ('python' in request) {
      pyodide = await startPython(request.python, request.snapshot);
      return request.snapshot ? undefined : pyodide.makeMemorySnapshot();
    }
    const { code: text } = request;
    const program = pyodide ? loadPython(pyodide, text, onCall) : await loadJavaScript(text, onCall);
    if (!program.defines('evaluate') && !program.defines('search'))
      throw codeFault('This defines neither evaluate(board) nor search(board, depth).', { printed: program.printed() });
    guest = { text, program };
    return undefined;
  }

  port.addEventListener('message', ({ data }: MessageEvent<{ guest?: GuestRequest }>) => {
    if (!data.guest) return;
    const reply = (message: Reply): void => port.postMessage(message);
    handle(data.guest).then(
      (value) => reply({ id: 0, value, done: true }),
      (thrown) => reply({ id: 0, error: asEngineError(thrown) }),
    );
  });
  return () => guest;
}
