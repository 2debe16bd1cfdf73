// The player's own search as a tree.

import { counted, number, percent, tellingApart } from '../../draw/format';
import type { Role, TreeNode } from '../../engine/types';
import { along, expectedLine } from './nodes';
import type { NodeStyle, Tree } from './tree';
import { BOUNDS, valueText } from './values';

/** A row of more than this many is sorted by value or probability, unless its order explains a cut. */
const MAX_UNSORTED = 9;
/** What is special about where a node's value came from. */
const ORIGINS: Partial<Record<Role, string>> = {
  cached: 'seen before',
  unlikely: 'too unlikely to follow',
  pruned: 'never searched',
};

const isPruned = ({ role }: TreeNode): boolean => role === 'pruned';

/** The search was opened along `path`, and the position after `ahead` is on the board. */
export function liveTree(nodes: TreeNode[], path: string[], ahead?: string[]): Tree {
  const nodeAt = (id: number): TreeNode => nodes[id] as TreeNode;
  const line = expectedLine(nodes, 0, path);
  const expected = expectedLine(nodes, 0);

  function childrenOf(id: number): number[] {
    const { children, role } = nodeAt(id);
    if (children.length <= MAX_UNSORTED || children.map(nodeAt).some(isPruned)) return children;
    const merit = ({ probability, visits, value = 0 }: TreeNode): number =>
      visits ?? probability ?? (role === 'min' ? -value : value);
    // At the root, the moves that have only a bound were found to be worse, by however much.
    const isBound = (child: number): number => Number(id === 0 && nodeAt(child).bound !== 'exact');
    return children.toSorted((a, b) => isBound(a) - isBound(b) || merit(nodeAt(b)) - merit(nodeAt(a)));
  }

  function styleOf(id: number): NodeStyle {
    const node = nodeAt(id);
    const parent = nodes[node.parent ?? -1];
    const values = (parent?.children ?? []).map(nodeAt).flatMap(({ words, value }) => (words ? [] : (value ?? [])));
    const bold = line.includes(id) || expected.includes(id) || (parent?.principal === id && parent.role !== 'chance');
    return {
      state: isPruned(node) ? 'cut' : 'done',
      value: isPruned(node) ? 'cut' : valueText(node, tellingApart(values)),
      faint: !bold,
      note: node.visits === undefined ? undefined : `${number(node.visits, 0)}×`,
      bold,
      edge: bold && !expected.includes(id) ? 1.2 : undefined,
    };
  }

  function describe(id: number): string {
    const node = nodeAt(id);
    const { label, words, bound, visits, probability, role } = node;
    const value = words ? BOUNDS[bound] + words : valueText(node);
    const weight = visits === undefined ? probability !== undefined && percent(probability) : counted(visits, 'visit');
    return [id ? label : 'Now', weight, !isPruned(node) && value, ORIGINS[role]].filter(Boolean).join(', ');
  }

  const previewed = ahead && along(nodes, 0, ahead)[ahead.length];
  return { kind: 'live', nodes, line, previewed, childrenOf, styleOf, describe };
}

/** Why nodes in the open rows were cut, if any were. */
export function cutReason(nodes: TreeNode[], path: string[]): string | undefined {
  const rows = expectedLine(nodes, 0, path).flatMap((id) => nodes[id]?.children ?? []);
  const cut = rows.flatMap((id) => nodes[id] ?? []).find(isPruned);
  if (!cut) return undefined;
  const elsewhere = cut.words ? `“${cut.words}”` : number(cut.value ?? 0);
  return `Cut: ${nodes[cut.parent ?? 0]?.role === 'min' ? 'max' : 'min'} already has ${elsewhere} elsewhere`;
}
