// A script's rules as the engine calls them. All that they return is checked here, on its way into the engine's memory.

import type { EngineError, Rulebook, ScriptStep } from '../types';
import { engineMemory } from './board';
import { describe, featuresOf, isWhole, type Definition, type MarkCells, type RuleBoard } from './definition';
import { codeFault, shown } from './limits';
import { restartGuard } from './loops';

/** The engine has room for so many. */
const MAX_STEPS = 4096;
const MAX_COUNT = 127;
const MAX_NOTE = 200;
const [PLAYER, CHANCE] = [2, 3];
/** So many boards stay at hand. A search soon comes back to those near its own. */
const KEPT = 1024;
const WORD = /^[\p{L}\d]\w{0,29}$/u;

interface Kept {
  id: number;
  board: RuleBoard;
  /** The moves, or chance's pairs of a step and its share. */
  steps?: unknown[];
  byChance?: boolean;
}

/** A mistake in what a rule returned. */
class Broken extends Error {}

const brief = (value: unknown): string =>
  typeof value === 'string' ? `“${value.slice(0, 40)}”` : shown(value).slice(0, 60);

/** `stop` ends the worker. */
export function rulebookOf(
  { game, lineOf, faultOf }: Definition,
  onCall: () => void,
  stop: Rulebook['stop'],
): Rulebook {
  const description = describe(game);
  const { pieces, sides } = description;
  const [features, extras] = [featuresOf(game), description.extras.map(([name]) => name)];
  const most = pieces.length || MAX_COUNT;
  const least = sides.length > 1 || pieces.length === 0 ? -most : 0;
  const block = pieces.findIndex(([, shape]) => shape.toLowerCase() === 'block') + 1;
  const kept = Array.from<Kept | undefined>({ length: KEPT });
  let count = 0;

  function boardAt(at: number): RuleBoard {
    const memory = engineMemory();
    const cells: number[] = [];
    for (let cell = 0; cell < count; cell++) cells.push((memory[at + cell] as number) | 0);
    const board: RuleBoard = { cells, turn: (memory[at + count] as number) | 0 };
    for (let extra = 0; extra < extras.length; extra++)
      board[extras[extra] as string] = (memory[at + count + 1 + extra] as number) | 0;
    return board;
  }

  function find(id: number, at: number): Kept {
    const known = kept[id % KEPT];
    return known?.id === id
      ? known
      : (kept[id % KEPT] = { id, board: boardAt(at), steps: undefined, byChance: undefined });
  }

  function isUnchanged(board: RuleBoard, at: number): boolean {
    const [memory, { cells }] = [engineMemory(), board];
    if (cells?.length !== count || board.turn !== memory[at + count]) return false;
    for (let cell = 0; cell < count; cell++) if (cells[cell] !== memory[at + cell]) return false;
    for (let extra = 0; extra < extras.length; extra++)
      if (board[extras[extra] as string] !== memory[at + count + 1 + extra]) return false;
    return true;
  }

  type Rule = (this: unknown, board: RuleBoard, a: never, b: never) => unknown;

  /** A frozen board is slow, so it is given only to find the line of a change that has been seen. */
  function changeBy(name: string, rule: Rule, at: number, a: unknown, b: unknown): EngineError {
    const board = boardAt(at);
    let line = lineOf(rule);
    try {
      Object.freeze(board.cells);
      rule.call(game, Object.freeze(board), a as never, b as never);
    } catch (thrown) {
      line = faultOf(thrown).in_code?.line ?? line;
    }
    return codeFault(`${name} changes the board that it was given. Change a copy, such as [...board.cells].`, { line });
  }

  /** Calls a rule, and gives what `take` makes of its answer. */
  function ask<T>(
    name: string,
    rule: Rule,
    own: Kept,
    at: number,
    take: (given: unknown) => T,
    a?: unknown,
    b?: unknown,
  ): T {
    onCall();
    restartGuard();
    try {
      const given = rule.call(game, own.board, a as never, b as never);
      if (isUnchanged(own.board, at)) return take(given);
    } catch (thrown) {
      throw thrown instanceof Broken ? codeFault(`${name} ${thrown.message}`, { line: lineOf(rule) }) : faultOf(thrown);
    }
    throw changeBy(name, rule, at, a, b);
  }

  function asCell(cell: unknown): number {
    if (isWhole(cell) && cell >= 0 && cell < count) return cell;
    throw new Broken(`names the cell ${brief(cell)}, and the cells are numbered 0 to ${count - 1}.`);
  }

  function asNumber(given: unknown): number {
    if (typeof given === 'boolean' || Number.isFinite(given)) return Number(given);
    throw new Broken(`gives ${brief(given)}, where a finite number is needed.`);
  }

  function asList(given: unknown): unknown[] {
    if (!(given instanceof Object && Symbol.iterator in given))
      throw new Broken(`returned ${brief(given)}, and not a list.`);
    const list = Array.isArray(given) ? given : [...(given as Iterable<unknown>)];
    if (list.length > MAX_STEPS) throw new Broken(`lists ${list.length} steps, and the limit is ${MAX_STEPS}.`);
    return list;
  }

  function asStep(move: unknown): ScriptStep {
    const parts: unknown[] = Array.isArray(move) ? move : [move];
    const last = parts.at(-1);
    const word = typeof last === 'string' ? last : '';
    if (parts.length === 0 || (typeof last === 'string' && !WORD.test(word)) || typeof last === 'object')
      throw new Broken(`lists ${brief(move)}. A move is a cell, a list of cells, or one word.`);
    return { cells: parts.slice(0, word ? -1 : undefined).map(asCell), word };
  }

  function asMoves(given: unknown): unknown[] {
    const moves = asList(given);
    if (moves.length === 0)
      throw new Broken(
        'lists no move, but outcome says that the game goes on. End it there, or offer a move such as “pass”.',
      );
    for (const move of moves)
      try {
        slotOf(move);
      } catch (thrown) {
        throw Array.isArray(move) ? new Broken(`${(thrown as Error).message} The move is ${brief(move)}.`) : thrown;
      }
    // The rules may go on to use their list again.
    return moves.slice();
  }

  /** The same for a move and its like in other positions. */
  function slotOf(move: unknown): number {
    if (typeof move === 'number') return asCell(move);
    const isPair = Array.isArray(move) && move.length === 2 && typeof move[1] === 'number';
    if (isPair) return asCell(move[0]) * 61 + asCell(move[1]);
    const { cells, word } = asStep(move);
    return (cells[0] ?? count) * 61 + (cells[1] ?? 0) + word.length;
  }

  function asChances(given: unknown): unknown[] | undefined {
    const pairs = given ? asList(given) : [];
    const isPair = (pair: unknown): boolean => Array.isArray(pair) && pair.length === 2 && pair[1] > 0;
    if (!pairs.every(isPair)) throw new Broken('must list pairs of a step and its probability, which is above 0.');
    const sum = pairs.reduce<number>((total, pair) => total + asNumber((pair as unknown[])[1]), 0);
    if (pairs.length > 0 && Math.abs(sum - 1) > 1e-9)
      throw new Broken(`gives probabilities that add up to ${sum}, and not to 1.`);
    return pairs.length > 0 ? pairs : undefined;
  }

  function asOutcome(given: unknown): number {
    if (given === 1 || given === -1 || given === 0) return given;
    if (given === undefined || given === null) return PLAYER;
    throw new Broken(
      `returned ${brief(given)}. It must give 1 or -1 for the side that has won, 0 for a draw, or nothing.`,
    );
  }

  function isByChance(own: Kept, at: number): boolean {
    if (game.chances && own.byChance === undefined) {
      own.steps = ask('chances', game.chances, own, at, asChances);
      own.byChance = own.steps !== undefined;
    }
    return own.byChance === true;
  }

  function stepsOf(own: Kept, at: number): unknown[] {
    if (!isByChance(own, at)) own.steps ??= ask('moves', game.moves, own, at, asMoves);
    return own.steps as unknown[];
  }

  function standing(id: number, at: number): number {
    const own = find(id, at);
    const outcome = ask('outcome', game.outcome, own, at, asOutcome);
    return outcome === PLAYER && isByChance(own, at) ? CHANCE : outcome;
  }

  /** Where `asBoard` finds the board before, for the extras that are left as they were, and where it writes. */
  const places = { before: 0, next: 0 };

  function asBoard(given: unknown): void {
    const { cells, turn } = Object(given) as Partial<RuleBoard>;
    const [memory, { before, next }] = [engineMemory(), places];
    if (cells?.length !== count)
      throw new Broken(
        `must return a board with turn and ${count} cells, and returned ${cells ? `${cells.length} cells` : brief(given)}.`,
      );
    for (let cell = 0; cell < count; cell++) {
      const value = cells[cell];
      if (!isWhole(value) || value < least || value > most)
        throw new Broken(
          `puts ${brief(value)} in cell ${cell}, where this game has whole numbers from ${least} to ${most}.`,
        );
      memory[next + cell] = value === -block ? block : value;
    }
    if (turn !== 1 && (turn !== -1 || sides.length < 2))
      throw new Broken(`gives the turn ${brief(turn)}, and it must be ${sides.length < 2 ? '1' : '1 or -1'}.`);
    memory[next + count] = turn;
    for (let extra = 0; extra < extras.length; extra++)
      memory[next + count + 1 + extra] = memory[before + count + 1 + extra] as number;
    for (const name in given as RuleBoard) {
      if (name === 'cells' || name === 'turn') continue;
      const [extra, value] = [extras.indexOf(name), (given as RuleBoard)[name]];
      if (extra < 0) throw new Broken(`returns a board with “${name}”, which game.extras does not list.`);
      if (!isWhole(value)) throw new Broken(`gives ${name} the value ${brief(value)}, and it must be a whole number.`);
      memory[next + count + 1 + extra] = value;
    }
  }

  /** The sum of a feature's marks so far, and the marks themselves if they are wanted. */
  const tally: { sum: number; marks?: number[] } = { sum: 0, marks: undefined };
  const mark: MarkCells = (cells, amount = 1) => {
    tally.sum += asNumber(amount);
    if (!tally.marks || !amount) return;
    const own = (typeof cells === 'object' ? asList(cells) : [cells]).map(asCell);
    tally.marks.push(Number(amount), own.length, ...own);
  };
  const asTotal = (given: unknown): number => (given === undefined || given === null || mark([], given), tally.sum);

  function measure(id: number, at: number, feature: number, me: number, marks?: number[]): number {
    const { name, count: rule } = features[feature] as (typeof features)[number];
    tally.sum = 0;
    tally.marks = marks;
    return ask(name, rule, find(id, at), at, asTotal, me, mark);
  }

  return {
    describe: () => description,
    begin: (cells) => (count = cells),
    standing,
    weighSteps(id, at, out) {
      const own = find(id, at);
      const [steps, memory] = [stepsOf(own, at), engineMemory()];
      for (let index = 0; index < steps.length; index++)
        memory[out + index] = own.byChance ? Number((steps[index] as unknown[])[1]) : slotOf(steps[index]);
      return steps.length;
    },
    steps(id, at) {
      const own = find(id, at);
      const named = (pair: unknown): ScriptStep => ({
        cells: [],
        word: String((pair as unknown[])[0]).replace(/[\s,]+/g, '-'),
      });
      return stepsOf(own, at).map((step) => (own.byChance ? named(step) : asStep(step)));
    },
    play(id, at, index, nextId, out) {
      const own = find(id, at);
      const step = stepsOf(own, at)[index];
      if (step === undefined)
        throw codeFault('The moves on one board were not the same twice.', { line: lineOf(game.moves) });
      places.before = at;
      places.next = out;
      ask('play', game.play, own, at, asBoard, own.byChance ? (step as unknown[])[0] : step);
      return standing(nextId, out);
    },
    measure: (id, at, feature, me) => measure(id, at, feature, me),
    marks(id, at, feature, me) {
      const marks: number[] = [];
      measure(id, at, feature, me, marks);
      return Float64Array.from(marks);
    },
    note: (id, at) =>
      game.note &&
      ask('note', game.note, find(id, at), at, (given) => (given ? String(given).slice(0, MAX_NOTE) : undefined)),
    score: (id, at) => (game.score ? ask('score', game.score, find(id, at), at, asNumber) : 0),
    stop,
  };
}
