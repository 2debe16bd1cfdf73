// JavaScript as a program: a player's code, a game's rules, or one function of a page's `features`.

import type { EngineError, Program } from '../types';
import { Board, engineMemory, rowsOf, shapeOf, type Shape } from './board';
import type { Definition } from './definition';
import { codeFault, MAX_NAMES, MAX_PRINTED, shown } from './limits';
import { withGuardedLoops } from './loops';

type Evaluate = (board: Board) => unknown;

interface Defined {
  evaluate?: Evaluate;
  /** Of a page's feature, for its faults. */
  name?: string;
  search?(board: Board, depth: number): unknown;
  /** Puts another function in the place of the code's own `evaluate`. */
  setEvaluate?(evaluate: Evaluate | undefined): void;
}

/** By this name the code's own frames are found in a stack. */
const SOURCE = 'your-code';
const OWN_LINE = new RegExp(`${SOURCE}:(\\d+)`);

let printed = '';

function print(...values: unknown[]): void {
  if (printed.length < MAX_PRINTED) printed = `${printed}${values.map(shown).join(' ')}\n`.slice(0, MAX_PRINTED);
}

/** A mistake in what the code returned, which has no line. */
class Nonsense extends Error {}

function faultOf(thrown: unknown, line?: number): EngineError {
  if (thrown instanceof Nonsense) return codeFault(thrown.message, { printed });
  const { stack = '', lineNumber } = Object(thrown) as { stack?: string; lineNumber?: number };
  const place = OWN_LINE.exec(String(stack))?.[1] ?? (thrown instanceof SyntaxError ? (lineNumber ?? line) : undefined);
  const cause = thrown instanceof Error && thrown.name === 'Error' ? thrown.message : shown(thrown);
  return codeFault(cause, { line: Number(place) || undefined, printed });
}

function amountOf(value: unknown, name: string): number {
  if (typeof value === 'boolean' || Number.isFinite(value)) return Number(value);
  const what = typeof value === 'string' ? `the text “${value.slice(0, 40)}”` : shown(value).slice(0, 40);
  throw new Nonsense(`evaluate returned ${what}${name && ` for “${name}”`}, where a finite number is needed.`);
}

const isList = (value: unknown): value is Iterable<unknown> =>
  value instanceof Object && Symbol.iterator in value && !(value instanceof Map);

export function programOf(defined: Defined, onCall?: () => void): Program {
  const { evaluate, search, setEvaluate } = defined;
  const printedAtFirst = printed;
  const names = new Map<string, number>();
  const values = new Float64Array(MAX_NAMES);
  let marks: (Float64Array | undefined)[] | undefined;
  let last = { key: -1, shape: { width: 0, lines: [] } as Shape };
  let isSearching = false;

  function keep(name: string, value: unknown): void {
    let index = names.get(name);
    if (index === undefined) {
      if (names.size === MAX_NAMES) throw new Nonsense(`evaluate may return ${MAX_NAMES} names, and no more.`);
      names.set(name, (index = names.size));
    }
    if (typeof value === 'number' || !isList(value)) {
      values[index] = amountOf(value, name);
      return;
    }
    const flat = [...value].map((mark): number[] => {
      const { cells = [], amount } = Object(mark) as { cells?: Iterable<number>; amount?: unknown };
      if (amount === undefined) throw new Nonsense('evaluate returned a list, and not of marks: {cells, amount}.');
      const own = [...cells].map(Number);
      return [amountOf(amount, name), own.length, ...own];
    });
    values[index] = flat.reduce((sum, [amount = 0]) => sum + amount, 0);
    (marks ??= [])[index] = Float64Array.from(flat.flat());
  }

  function keepAll(result: unknown): void {
    for (let index = 0; index < names.size; index++) values[index] = 0;
    marks = undefined;
    if (typeof result !== 'object' || result === null || isList(result)) return keep('', result);
    if (result instanceof Promise) throw new Nonsense('evaluate must return at once, so it cannot be async.');
    const named = (result instanceof Map ? Object.fromEntries(result) : result) as Record<string, unknown>;
    for (const name in named) keep(name, named[name]);
    if (names.size === 0) throw new Nonsense('evaluate returned no names.');
  }

  return {
    defines: (name) => typeof defined[name as keyof Defined] === 'function',
    evaluate(id, key, at, count) {
      try {
        if (!isSearching) {
          printed = '';
          onCall?.();
        }
        if (key !== last.key) last = { key, shape: shapeOf(id) };
        keepAll(evaluate?.(new Board(id, last.shape, rowsOf(last.shape.width, engineMemory(), at, count))));
        return names.size;
      } catch (thrown) {
        const fault = faultOf(thrown);
        throw defined.name ? { message: `The feature “${defined.name}” has failed: ${fault.message}` } : fault;
      }
    },
    names: () => [...names.keys()],
    value: (name) => values[name] ?? 0,
    marks: (name) => marks?.[name],
    search(id, depth) {
      printed = '';
      isSearching = true;
      try {
        onCall?.();
        setEvaluate?.(Board.rate);
        return answerOf(search?.(new Board(id, shapeOf(id)), depth));
      } catch (thrown) {
        throw faultOf(thrown);
      } finally {
        isSearching = false;
        setEvaluate?.(evaluate);
      }
    },
    printed: () => printedAtFirst + printed,
  };
}

/** A move is text, so the two may come in either order. */
function answerOf(result: unknown): [number, string | undefined] {
  const named = Object(result) as { value?: unknown; move?: unknown };
  const [first, second] = Array.isArray(result) && result.length === 2 ? result : [named.value, named.move];
  const [value, move] = typeof first === 'number' ? [first, second] : [second, first];
  if (typeof value !== 'number' || Number.isNaN(value))
    throw new Nonsense(`search must return [value, move], and returned ${shown(result).slice(0, 60)}.`);
  return [value, move === null || move === undefined ? undefined : String(move)];
}

/** Chromium and WebKit give a syntax error's line only to a listener. */
function reportedLine(thrown: unknown): number | undefined {
  let line: number | undefined;
  const hear = (event: ErrorEvent): void => {
    event.preventDefault();
    if (event.filename.includes(SOURCE)) line = event.lineno;
  };
  globalThis.addEventListener?.('error', hear, { once: true });
  globalThis.reportError?.(thrown);
  return line;
}

/** Runs `source`, which is the text line for line, as a module. `ours` is added to its end. */
async function load<T>(text: string, source: string, ours: string): Promise<{ plyground: T; default?: unknown }> {
  const printing = { log: print, info: print, warn: print, error: print, debug: print };
  Object.assign(globalThis, { print, evaluate: undefined, console: { ...console, ...printing } });
  const module = `${source}\n;export const plyground = ${ours};\n//# sourceURL=${SOURCE}`;
  const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(module)}#${SOURCE}`;
  return import(/* @vite-ignore */ address).catch((thrown: unknown) => {
    const fault = faultOf(thrown, thrown instanceof SyntaxError ? reportedLine(thrown) : undefined);
    const lines = text.trimEnd().split('\n').length;
    // What lies beyond the code's last line is ours.
    if ((fault.in_code?.line ?? 0) > lines) throw codeFault('A bracket is not closed by the end.', { line: lines });
    throw /fetch|import|resolve/i.test(fault.message) && /^\s*import\b/m.test(text)
      ? codeFault('Code can import nothing, since it has no network. Put all of it in one file.')
      : fault;
  });
}

/** The text need not export its functions. */
export async function loadJavaScript(text: string, onCall: () => void): Promise<Program> {
  const ours = `{ evaluate, search: typeof search === 'function' ? search : undefined, setEvaluate(other) { evaluate = other } }`;
  const loaded = await load<Defined>(text, text.replace(/\bconst(?=\s+evaluate\b)/, 'let  '), ours);
  const main = typeof loaded.default === 'function' ? (loaded.default as Evaluate) : undefined;
  return programOf({ ...loaded.plyground, evaluate: loaded.plyground.evaluate ?? main }, onCall);
}

export async function javaScriptRules(text: string): Promise<Definition | undefined> {
  const source = withGuardedLoops(text);
  const loaded = await load<Definition['game'] | undefined>(
    text,
    source,
    `typeof game === 'object' ? game : undefined`,
  );
  const lineOf = (rule: unknown): number | undefined => {
    const at = source.indexOf(String(rule));
    return at < 0 ? undefined : source.slice(0, at).split('\n').length;
  };
  return loaded.plyground && { game: loaded.plyground, lineOf, faultOf };
}
