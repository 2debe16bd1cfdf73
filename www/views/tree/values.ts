// The search's numbers and nodes, in a few characters and in words.

import { number, percent } from '../../draw/format';
import type { Role, TreeNode } from '../../engine/types';
import type { Snapshot } from '../snapshot';
import { isInner } from './nodes';

export const WIN = 1e9;
const MAX_PLIES = 64;
export const BOUNDS = { exact: '', at_most: '≤ ', at_least: '≥ ' };
export const SPOKEN_BOUNDS = { exact: '', at_most: 'at most ', at_least: 'at least ' };

/** The plies to the end of the game, for a value that is a win or a loss. Against a random opponent they are an average. */
export function pliesToEnd(value: number): number | undefined {
  const plies = WIN - Math.abs(value);
  return plies >= -0.5 && plies <= MAX_PLIES ? Math.round(plies * 100) / 100 : undefined;
}

/** Doubles hold no more than this. */
export const MAX_DECIMALS = 14;
/** In a tree of up to this many nodes, all different values read differently. */
const SMALL_TREE = 130;

/** What names the nodes and the sides. */
export type Naming = Pick<Snapshot, 'catalogue' | 'status'> & { kit: { textbook?: boolean } };

export type Writer = (value: number) => string;

/** By more than the rounding of a sum. */
export const differ = (a: number, b: number): boolean =>
  a !== b && !(Math.abs(a - b) <= 1e-13 * Math.max(1, Math.min(Math.abs(a), Math.abs(b))));

function written(value: number, decimals: number): string {
  const plies = pliesToEnd(value);
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '−∞';
  return plies === undefined ? number(value, decimals) : `${value > 0 ? 'win' : 'loss'} ${plies}`;
}

/** All of a short number's decimals, as in 100.75. Any other gets three or four figures. */
function decimalsOf(value: number): number {
  const power = Math.floor(Math.log10(Math.abs(value) || 1));
  const usual = power === 0 || power === 1 ? 2 : Math.max(0, Math.min(7, 2 - power));
  const most = Math.max(usual, Math.min(4, 5 - power));
  return differ(value, Number(value.toFixed(most))) ? usual : most;
}

export const short: Writer = (value) => written(value, decimalsOf(value));

/** Gives a value at least `least` decimals, and as many more as tell it from each of `others`. */
export function writerAmong(others: number[], least = 0): Writer {
  return (value) => {
    if (!Number.isFinite(value)) return short(value);
    const rivals = others.filter((other) => differ(other, value));
    for (let decimals = Math.max(least, decimalsOf(value)); decimals <= MAX_DECIMALS; decimals++) {
      const text = written(value, decimals);
      if (rivals.every((other) => written(other, decimals) !== text)) return text;
    }
    return String(value).replaceAll('-', '−');
  };
}

/** A typed value, with all its decimals. */
const exact: Writer = (value) =>
  differ(value, Number(value.toFixed(decimalsOf(value)))) ? String(value).replace('-', '−') : short(value);

export const valuesOf = (nodes: (TreeNode | undefined)[]): number[] => [
  ...new Set(nodes.flatMap((node) => node?.value ?? [])),
];

/** For the values that meet at a node: its own, its children's and its window's, and any that are shown `beside` its tree. */
export function writerAt(nodes: TreeNode[], id: number, beside: number[] = []): Writer {
  const node = nodes[id];
  if (!node || nodes.length <= SMALL_TREE) return writerAmong([...valuesOf(nodes), ...beside]);
  return writerAmong([...valuesOf([node, ...node.children.map((child) => nodes[child])]), ...node.window, ...beside]);
}

export const spoken = (value: number, write = short): string => write(value).replace(/^(win|loss) /, 'a $1 in ');

/** A node's value with its bound, in the engine's words if it has any. */
export function valueText({ value, words, odds, bound }: TreeNode, write: Writer = number): string {
  return value === undefined ? '' : BOUNDS[bound] + (odds ?? words ?? write(value));
}

/** What a node's value comes to, with its bound. An average with a lost game in it reads as its risk. */
export const result = (node: TreeNode, write = short): string =>
  valueText(node.odds ? node : { ...node, words: undefined }, write);

/** The same within a sentence. */
export function spokenResult(node: TreeNode, write = short): string {
  const { value = 0, bound, words } = node;
  return node.odds ? `a ${words}` : SPOKEN_BOUNDS[bound] + spoken(value, write);
}

/** A textbook's probability, exact enough to calculate with: 1/3 is not 33%. */
export function exactOdds(probability: number): string {
  const isWhole = (times: number): boolean => Math.abs(probability * times - Math.round(probability * times)) < 1e-9;
  const below = isWhole(1000) ? undefined : Array.from({ length: 99 }, (_, index) => index + 2).find(isWhole);
  return below ? `${Math.round(probability * below)}/${below}` : `${number(100 * probability, 2)}%`;
}

export function nodeName({ label, parent, probability, role, value }: TreeNode, { kit }: Naming): string {
  if (kit.textbook)
    return isInner(role) || value === undefined || Number(label) !== value ? label : `leaf ${exact(value)}`;
  return parent === undefined ? 'the root' : probability === undefined ? label : `${label} (${percent(probability)})`;
}

/** Who chooses at a node of this role. */
export function chooser(role: Role, { catalogue: { sides }, status, kit }: Naming): string {
  if (sides.length < 2) return role === 'max' ? 'the player' : 'chance';
  const root = kit.textbook ? 0 : status.side;
  return sides[role === 'max' ? root : 1 - root] ?? '';
}

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
