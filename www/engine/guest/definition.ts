// A script's `game`, in either language, and what the engine is told of it before any board.

import type { EngineError, ScriptDescription } from '../types';
import { codeFault } from './limits';

/** A board as the rules have it. Its other fields are the game's extras. */
export type RuleBoard = { cells: number[]; turn: number } & Record<string, unknown>;
export type MarkCells = (cells: unknown, amount?: unknown) => void;
export type Count = (board: RuleBoard, me: number, mark: MarkCells) => unknown;

export interface Game {
  moves(board: RuleBoard): unknown;
  play(board: RuleBoard, step: unknown): unknown;
  outcome(board: RuleBoard): unknown;
  chances?(board: RuleBoard): unknown;
  note?(board: RuleBoard): unknown;
  score?(board: RuleBoard): unknown;
  [field: string]: unknown;
}

/** What a language makes of a script. */
export interface Definition {
  game: Game;
  /** Where this function begins. */
  lineOf(rule: unknown): number | undefined;
  /** For what one of its functions has thrown. */
  faultOf(thrown: unknown): EngineError;
}

const NEEDED = ['moves', 'play', 'outcome'];
const OPTIONAL = ['chances', 'note', 'score'];
const DATA = ['title', 'sides', 'start', 'board', 'pieces', 'extras', 'features', 'formula', 'odds'];

export const isWhole = (value: unknown): value is number => value === ((value as number) | 0);

function refuse(cause: string): never {
  throw codeFault(cause);
}

function entriesOf(game: Game, field: string, example: string): [string, unknown][] {
  const given = game[field] ?? {};
  if (typeof given !== 'object' || Array.isArray(given)) refuse(`game.${field} must give names, as in ${example}.`);
  return Object.entries(given);
}

function textOf(game: Game, field: string): string | undefined {
  const given = game[field] ?? undefined;
  return given === undefined || typeof given === 'string' ? given : refuse(`game.${field} must be text.`);
}

/** A feature is its function, or its function with its definition. */
export function featuresOf(game: Game): { name: string; about: string; count: Count }[] {
  return entriesOf(game, 'features', '{ material(board, me, mark) {…} }').map(([name, feature]) => {
    const { count = feature, about = '' } = Object(feature) as { count?: unknown; about?: unknown };
    if (typeof count !== 'function') refuse(`The feature ${name} must be a function, or have one named count.`);
    return { name, about: String(about || 'A feature of this game’s own.'), count: count as Count };
  });
}

export function describe(game: Game): ScriptDescription {
  for (const name of [...NEEDED, ...OPTIONAL.filter((own) => game[own])])
    if (typeof game[name] !== 'function') refuse(`The game needs a function named ${name}.`);
  // A misspelt field would be passed over, where a function may be the rules' own helper.
  const known = [...DATA, ...NEEDED, ...OPTIONAL];
  const stray = Object.keys(game).find((name) => !known.includes(name) && typeof game[name] !== 'function');
  if (stray) refuse(`A game has no field “${stray}”. Choose from: ${known.join(', ')}.`);
  const { sides = ['Black', 'White'], start, odds } = game;
  if (!Array.isArray(sides)) refuse('game.sides must list one name or two, as in ["White", "Black"].');
  const isRows = Array.isArray(start) && start.every((row) => typeof row === 'string');
  if (!isRows && typeof start !== 'string') refuse('game.start must be a diagram, as in ["O.O", "...", "X.X"].');
  const extra = ([name, value]: [string, unknown]): [string, number] =>
    isWhole(value) ? [name, value] : refuse(`game.extras.${name} must be a whole number.`);
  return {
    title: textOf(game, 'title') || 'Your own game',
    sides: sides.map(String),
    start: isRows ? start.join('\n') : String(start),
    board: textOf(game, 'board'),
    pieces: entriesOf(game, 'pieces', '{ pawn: "disc" }').map(([name, shape]) => [name, String(shape)]),
    extras: entriesOf(game, 'extras', '{ passes: 0 }').map(extra),
    features: featuresOf(game).map(({ name, about }) => [name, about]),
    formula: textOf(game, 'formula'),
    odds: odds === undefined ? undefined : Number(odds),
    has_chance: Boolean(game.chances),
    has_score: Boolean(game.score),
  };
}
