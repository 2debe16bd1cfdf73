import type { EngineError } from '../types';

/** For one call of `evaluate` or `search`, and for loading the code. */
export const CALL_SECONDS = 5;
/** For one call of a game's rules in JavaScript. */
export const RULE_SECONDS = 2;
export const PYTHON_MEGABYTES = 512;
/** As many as a formula has room for. */
export const MAX_NAMES = 100;
/** In characters, of one call. */
export const MAX_PRINTED = 4000;

interface Whereabouts {
  line?: number;
  printed?: string;
  isTooSlow?: boolean;
}

/** A fault of the code itself. */
export function codeFault(cause: string, { line, printed = '', isTooSlow = false }: Whereabouts = {}): EngineError {
  const sentence = cause.slice(0, 500).replace(/(?<![.?!])$/, '.');
  return {
    message: line ? `Line ${line}: ${sentence}` : sentence,
    span: undefined,
    in_code: { line, printed, position: undefined, cells: [], is_too_slow: isTooSlow, in_rules: false },
  };
}

/** Any value of the code's, as text. */
export function shown(value: unknown): string {
  try {
    return value instanceof Object && !(value instanceof Error)
      ? (JSON.stringify(value) ?? 'a function')
      : String(value);
  } catch {
    return 'an object';
  }
}
