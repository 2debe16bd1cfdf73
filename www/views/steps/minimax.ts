import type { Switches, Trace, TraceStep, TreeNode } from '../../engine/types';
import { ancestry, expectedLine, isInner, wayTo } from '../tree/nodes';
import type { NodeStyle } from '../tree/tree';
import { capital, nodeName, result, writerAt, type Naming } from '../tree/values';
import { codeKey, pseudocode, sentence } from './sentences';
import type { Step, Walkthrough } from './steps';
import { carelessNote, conventions, prunes } from './switches';

export function minimaxWalkthrough(trace: Trace, switches: Switches, game: Naming): Walkthrough {
  const notes = [prunes(switches) ? conventions(switches) : '', carelessNote(switches)];
  return { ...walkthroughOf(trace, prunes(switches), game), code: pseudocode(switches, trace), notes };
}

/** Any trace's steps. With `hasWindow` they speak of α and β. */
export function walkthroughOf(trace: Trace, hasWindow: boolean, game: Naming): Omit<Walkthrough, 'code' | 'notes'> {
  const { nodes, steps } = trace;
  /** For each node, the steps that are about it, and the one that passed it over. */
  const stepsOf = nodes.map((): number[] => []);
  const skippedAt = nodes.map(() => Infinity);
  for (const [index, { event, node, child = 0 }] of steps.entries()) {
    stepsOf[node]?.push(index);
    const { children = [] } = nodes[node] ?? {};
    const skipped = event === 'cut' ? children.slice(children.indexOf(child)) : event === 'mirror' ? [child] : [];
    for (const id of skipped) skippedAt[id] = index;
  }
  for (const [id, { parent }] of nodes.entries())
    skippedAt[id] = Math.min(skippedAt[id] ?? Infinity, skippedAt[parent ?? id] ?? Infinity);

  function styleOf(id: number, index: number, line: number[]): NodeStyle {
    const [node, last] = [nodes[id], steps[stepsOf[id]?.findLast((step) => step <= index) ?? -1]];
    const bold = line.includes(id);
    if (!node || !last) return { state: (skippedAt[id] ?? Infinity) <= index ? 'cut' : 'ahead' };
    const shows = hasWindow && bold && (node.role === 'max' || node.role === 'min') && index < steps.length - 1;
    const [write, asChild] = [writerAt(nodes, id), writerAt(nodes, node.parent ?? id)];
    const note = shows ? `α ${write(last.alpha)}, β ${write(last.beta)}` : undefined;
    if (last.event === 'leave' || last.event === 'settle')
      return { state: 'done', value: result(node, asChild), bold, note };
    const sign = node.role === 'max' ? '≥ ' : node.role === 'min' ? '≤ ' : '';
    const value =
      last.event === 'enter' || !Number.isFinite(last.value) ? '' : `${sign}${write(last.value)}${sign ? '' : '…'}`;
    return { state: 'open', value, bold, note };
  }

  function at(index: number): Step {
    const step = steps[index] as TraceStep;
    const { event, node: current, child } = step;
    const node = nodes[current] as TreeNode;
    const isRoot = node.parent === undefined;
    const bold = event === 'leave' && isRoot ? expectedLine(nodes, current) : ancestry(nodes, current);
    // The child whose value has just come back must not be folded away.
    const line = event === 'back' && child !== undefined ? [...bold, child] : bold;
    const write = writerAt(nodes, current);
    const readings = {
      ...(hasWindow && { α: write(step.alpha), β: write(step.beta) }),
      [isInner(node.role) ? 'v' : 'value']: write(step.value),
    };
    return {
      tree: { kind: 'stepped', nodes, line, current, styleOf: (id) => styleOf(id, index, bold) },
      name: game.kit.textbook || isRoot ? capital(nodeName(node, game)) : wayTo(nodes, current).labels.join(' → '),
      sentence: sentence(trace, step, hasWindow, game),
      line: codeKey(step, node),
      readings: Object.entries(readings),
    };
  }

  function mark(index: number): string {
    const { event, node = 0, child } = steps[index] ?? {};
    const round = trace.rounds.findLastIndex(([root]) => root <= node);
    return [round, event === 'settle' ? 'enter' : event, ...wayTo(nodes, child ?? node).path].join(' ');
  }

  return { length: steps.length, at, mark };
}
