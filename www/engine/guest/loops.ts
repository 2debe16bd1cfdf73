// JavaScript cannot be interrupted, so each loop of a game's rules is made to look at the clock, and a loop that never
// ends is then stopped with its line.

import jsTokens from 'js-tokens';
import { RULE_SECONDS } from './limits';

const GUARD = '$plygroundLoop';
/** The clock is slow to read, so that waits for this many rounds. */
const ROUNDS = 200_000;

let rounds = 0;
let deadline = 0;

/** Called before each call of the rules. */
export function restartGuard(): void {
  rounds = 0;
  deadline = 0;
}

function look(): void {
  rounds = 0;
  deadline ||= Date.now() + RULE_SECONDS * 1000;
  if (Date.now() > deadline) throw new Error(`This loop was still running after ${RULE_SECONDS} seconds.`);
}

const guard = (): true => (++rounds > ROUNDS && look(), true);

/** The same text on the same lines, with the guard before the test of each `while` and `for`. */
export function withGuardedLoops(text: string): string {
  Object.defineProperty(globalThis, GUARD, { value: guard });
  /** For each open bracket, whether the guard is due after its next semicolon. */
  const open: boolean[] = [];
  const last = ['', ''];
  let [guarded, isDue] = ['', false];
  for (const { type, value } of jsTokens(text)) {
    if (/Space|Line|Comment/.test(type)) {
      guarded += value;
      continue;
    }
    if (isDue) guarded += `${GUARD}()${value === ';' ? '' : ','}`;
    const keyword = value === '(' && last[0] !== '.' ? last[1] : '';
    isDue = keyword === 'while' || (value === ';' && open.at(-1) === true);
    if (/^[([{]$/.test(value)) open.push(keyword === 'for');
    else if (/^[)\]}]$/.test(value)) open.pop();
    else if (isDue) open[open.length - 1] = false;
    last.splice(0, 2, last[1] ?? '', value);
    guarded += value;
  }
  return guarded;
}
