// Ways through the engine's nodes.

import type { Role, Trace, TreeNode } from '../../engine/types';

export const isInner = (role: Role): boolean => role === 'max' || role === 'min' || role === 'chance';

/** With iterative deepening a trace has a root for each depth, and the last one counts. */
export const rootOf = ({ rounds }: Trace): number => rounds.at(-1)?.[0] ?? 0;

/** The nodes from the root down to this one. */
export function ancestry(nodes: TreeNode[], id: number | undefined): number[] {
  return id === undefined ? [] : [...ancestry(nodes, nodes[id]?.parent), id];
}

/** The way to a node from the root, in notation and in words. */
export function wayTo(nodes: TreeNode[], id: number): { path: string[]; labels: string[] } {
  const line = ancestry(nodes, id)
    .slice(1)
    .flatMap((ancestor) => nodes[ancestor] ?? []);
  return { path: line.map(({ step }) => step), labels: line.map(({ label }) => label) };
}

/** The nodes from `root` along these steps, as far as they were kept. */
export function along(nodes: TreeNode[], root: number, [step, ...rest]: string[]): number[] {
  const next = nodes[root]?.children.find((child) => nodes[child]?.step === step);
  return [root, ...(next === undefined ? [] : along(nodes, next, rest))];
}

/** Along `path`, and on from its end by each side's best move; under chance, by the likeliest step. */
export function expectedLine(nodes: TreeNode[], root: number, path: string[] = []): number[] {
  const line = along(nodes, root, path);
  const { principal, children, role } = nodes[line.at(-1) ?? root] as TreeNode;
  const odds = (id: number): number => nodes[id]?.probability ?? 0;
  const next = principal ?? (role === 'chance' ? children.toSorted((a, b) => odds(b) - odds(a))[0] : undefined);
  return next === undefined ? line : [...line, ...expectedLine(nodes, next)];
}

/** Somebody would act here, but the search has stopped. */
export const isCutOff = ({ role, prompt }: TreeNode): boolean => role === 'leaf' && prompt !== '';
