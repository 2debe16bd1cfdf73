// Python as a program. Pyodide starts from the bytes that the page posts in, since a sandbox can fetch nothing.

import { asEngineError, type PythonFiles } from '../protocol';
import type { Program } from '../types';
import { engine, engineMemory, shapeOf } from './board';
import prelude from './board.py?raw';
import type { Definition, Game, MarkCells } from './definition';
import { CALL_SECONDS, codeFault, MAX_NAMES, MAX_PRINTED, PYTHON_MEGABYTES } from './limits';
import rulesPrelude from './rules.py?raw';

/** The little of Pyodide that is used. Its own types would bring Node's along. */
export interface Pyodide {
  runPython(code: string): unknown;
  globals: { get<T>(name: string): T };
  makeMemorySnapshot(): Uint8Array;
  setInterruptBuffer(buffer: { 0: number }): void;
}

/** Pyodide asks for its files under this address, which names no host. */
const FOLDER = 'python://files/';
const PAGE_BYTES = 65_536;
const SIGINT = 2;
const FAILED = -1;

function importBytes(bytes: Uint8Array) {
  const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(new TextDecoder().decode(bytes))}`;
  return import(/* @vite-ignore */ address);
}

/** Python raises a `MemoryError` when its memory will not grow. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > PYTHON_MEGABYTES * 1e6) throw new RangeError('Out of memory.');
    return grow.call(this, pages);
  };
}

/** With no `snapshot` it starts slowly, and can then make one from which others start several times sooner. */
export async function startPython(files: PythonFiles, snapshot?: Uint8Array): Promise<Pyodide> {
  const { fetch } = globalThis;
  const answer = async (address: unknown): Promise<Response> =>
    new Response(files[String(address).endsWith('.wasm') ? 'module' : 'library'] as BodyInit, {
      headers: { 'content-type': 'application/wasm' },
    });
  globalThis.fetch = answer;
  limitMemory();
  try {
    const [{ loadPyodide }, glue] = await Promise.all([importBytes(files.loader), importBytes(files.glue)]);
    const pyodide: Pyodide = await loadPyodide({
      indexURL: FOLDER,
      createPyodideModule: glue.default,
      lockFileContents: JSON.parse(new TextDecoder().decode(files.lock)),
      packageBaseUrl: FOLDER,
      // The order of a set is then the same on every run.
      env: { PYTHONHASHSEED: '0' },
      _makeSnapshot: !snapshot,
      _loadSnapshot: snapshot,
    });
    for (const source of snapshot ? [] : [prelude, rulesPrelude]) pyodide.runPython(source);
    return pyodide;
  } catch (thrown) {
    throw new Error(`Python could not start in this browser: ${asEngineError(thrown).message}`, { cause: thrown });
  } finally {
    globalThis.fetch = fetch;
  }
}

/** A running Python, which a game's rules and a player's code share. */
export interface Python {
  pyodide: Pyodide;
  named<T>(name: string): (...args: unknown[]) => T;
  /** Makes a call within the limit of time, and throws its fault. */
  timed<T>(call: () => T | typeof FAILED): T;
}

export function preparePython(pyodide: Pyodide, onCall: () => void): Python {
  const named = <T>(name: string): ((...args: unknown[]) => T) => pyodide.globals.get(name);
  // Python looks at this buffer as it runs. Only a second thread could write to a real one in time.
  let deadline = Infinity;
  pyodide.setInterruptBuffer({
    get 0() {
      if (Date.now() < deadline) return 0;
      deadline = Infinity;
      return SIGINT;
    },
    set 0(_) {},
  });

  let isBusy = false;
  /** A search calls `evaluate` within its own time. */
  function timed<T>(call: () => T | typeof FAILED): T {
    const isOutermost = !isBusy;
    let result: T | typeof FAILED;
    if (isOutermost) {
      deadline = Date.now() + CALL_SECONDS * 1000;
      onCall();
    }
    try {
      isBusy = true;
      result = call();
    } catch (thrown) {
      throw codeFault(`Python has failed: ${asEngineError(thrown).message}`);
    } finally {
      isBusy = !isOutermost;
      if (isOutermost) deadline = Infinity;
    }
    if (result !== FAILED) return result;
    const { cause, line, isTooSlow } = JSON.parse(named<string>('describe_fault')());
    throw codeFault(cause, { line: line ?? undefined, isTooSlow, printed: named<string>('describe_printed')() });
  }

  const limits = { seconds: CALL_SECONDS, megabytes: PYTHON_MEGABYTES, names: MAX_NAMES, printed: MAX_PRINTED };
  const asked = { ...engine, shapeAsJson: (id: number) => JSON.stringify(shapeOf(id)) };
  named('prepare')(asked, JSON.stringify(limits));
  return { pyodide, named, timed };
}

export function pythonRules({ named, timed }: Python, text: string): Definition | undefined {
  const [callRule, note] = [named<string | typeof FAILED>('call_rule'), named('note')];
  const revive = (_: string, value: { $rule?: number; line?: number; about?: string } | null): unknown => {
    if (value?.$rule === undefined) return value;
    const rule = (board: unknown, given: unknown, mark?: MarkCells): unknown => {
      const call = JSON.stringify([board, given === undefined ? [] : [given], mark !== undefined]);
      const [answer, marks]: [unknown, Parameters<MarkCells>[]] = JSON.parse(
        timed(() => callRule(value.$rule, call, note)),
      );
      for (const own of marks) mark?.(...own);
      return answer;
    };
    return Object.assign(rule, { line: value.line, about: value.about });
  };
  const game: Game | null = JSON.parse(
    timed(() => named<string | typeof FAILED>('load_rules')(text, note)),
    revive,
  );
  return game
    ? { game, lineOf: (rule) => (rule as { line?: number }).line ?? undefined, faultOf: asEngineError }
    : undefined;
}

export function loadPython({ pyodide, named, timed }: Python, text: string): Program {
  const [evaluate, printed] = [named<number>('evaluate'), named<string>('describe_printed')];
  const [describeNames, describeMarks] = [named<string>('describe_names'), named<string>('describe_marks')];
  const [defines, search] = [named<boolean>('defines'), named<number | string>('search')];

  /** A view ends when Python's memory grows. */
  function view<List extends Int32Array | Float64Array>(name: string): () => List {
    const made = (): List => pyodide.globals.get<{ getBuffer(): { data: List } }>(name).getBuffer().data;
    let list = made();
    return () => (list.length > 0 ? list : (list = made()));
  }
  const [cellsIn, valuesOut] = [view<Int32Array>('cells_in'), view<Float64Array>('values_out')];

  timed(() => named<number>('load')(text));
  const printedAtFirst = printed();
  let hasBeenCalled = false;

  return {
    defines: (name) => defines(name),
    evaluate(id, shape, at, count) {
      hasBeenCalled = true;
      cellsIn().set(engineMemory().subarray(at, at + count));
      return timed(() => evaluate(id, shape, count));
    },
    names: () => JSON.parse(describeNames()),
    value: (name) => valuesOut()[name] ?? 0,
    marks(name) {
      const flat: number[] | null = JSON.parse(describeMarks(name));
      return flat ? Float64Array.from(flat) : undefined;
    },
    search(id, depth) {
      hasBeenCalled = true;
      const move = timed(() => search(id, depth));
      return [valuesOut()[0] ?? 0, JSON.parse(String(move)) ?? undefined];
    },
    printed: () => printedAtFirst + (hasBeenCalled ? printed() : ''),
  };
}
