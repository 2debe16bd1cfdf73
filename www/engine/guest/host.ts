// A sandboxed worker's part: it loads a game's script and a player's code, once, and keeps them for all of its sessions.

import { Scenes } from '../../generated/engine.js';
import { asEngineError, type GuestRequest, type Port, type Reply } from '../protocol';
import type { EngineError, Program, Rulebook } from '../types';
import { javaScriptRules, loadJavaScript } from './javascript';
import { codeFault } from './limits';
import { loadPython, preparePython, pythonRules, startPython, type Python } from './python';
import { rulebookOf } from './rulebook';

/** The page ends a worker that falls silent, so between two calls it says this often that it is still there. */
const SIGN_OF_LIFE_MS = 200;

/** A look at the clock takes as long as a quick call, so after one it is left out for so many. */
const QUICK_CALLS = 16;

const withoutMark = (text: string): string => text.replace(/^\ufeff/, '');

export interface Loaded {
  code?: { text: string; program: Program };
  rules?: { game: string; text: string; rulebook: Rulebook };
}

/** Gives what has been loaded so far. */
export function hostGuests(port: Port): Loaded {
  const loaded: Loaded = {};
  let python: Python | undefined;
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

  const inPython = (text: string): Python | undefined =>
    Scenes.languageOfCode(text) === 'python' ? python : undefined;
  const stop = (stopped: EngineError): void => port.postMessage({ stopped });

  async function loadRules(game: string, text: string): Promise<void> {
    const [own, source] = [inPython(text), withoutMark(text)];
    const definition = own ? pythonRules(own, source) : await javaScriptRules(source);
    if (!definition)
      throw codeFault('This defines no game. Begin with “export const game = {”, or with “class game:”.');
    loaded.rules = { game, text, rulebook: rulebookOf(definition, onCall, stop) };
  }

  async function loadCode(text: string): Promise<void> {
    const own = inPython(text);
    const program = own ? loadPython(own, withoutMark(text)) : await loadJavaScript(text, onCall);
    if (!program.defines('evaluate') && !program.defines('search'))
      throw codeFault('This defines neither evaluate(board) nor search(board, depth).', { printed: program.printed() });
    loaded.code = { text, program };
  }

  async function handle(request: GuestRequest): Promise<unknown> {
    if ('language' in request) return Scenes.languageOfCode(request.language);
    if ('script' in request) return loadRules(request.game, request.script);
    if ('code' in request) return loadCode(request.code);
    const pyodide = await startPython(request.python, request.snapshot);
    const snapshot = request.snapshot ? undefined : pyodide.makeMemorySnapshot();
    python = preparePython(pyodide, onCall);
    return snapshot;
  }

  port.addEventListener('message', ({ data }: MessageEvent<{ guest?: GuestRequest }>) => {
    if (!data.guest) return;
    const reply = (message: Reply): void => port.postMessage(message);
    handle(data.guest).then(
      (value) => reply({ id: 0, value, done: true }),
      (thrown) => reply({ id: 0, error: asEngineError(thrown) }),
    );
  });
  return loaded;
}
