// The one view of a search tree. A `Tree` says which nodes there are and how each looks now, `layout` places them,
// `painter` draws them as a `camera` sees them, and `drawing` does all of that for a figure, a file or paper.
// `live` makes a tree of the player's search, and this file one of a trace. Steps and exercises make their own.

import type { Trace, TreeNode } from '../../engine/types';
import { expectedLine, rootOf } from './nodes';
import { result, writerAt } from './values';

/** How one node is shown at the moment. */
export interface NodeStyle {
  /** `ahead` has not been reached yet, and `open` has been entered but not left. */
  state: 'ahead' | 'open' | 'done' | 'cut';
  value?: string;
  /** The value is of little interest. */
  faint?: boolean;
  /** An empty box stands for its value, to be filled in. */
  blank?: boolean;
  /** More lines under its value. */
  under?: string[];
  /** Over the node, in place of its move or probability. An empty one leaves the place free. */
  note?: string;
  /** The colour of a note that should be noticed. */
  accent?: string;
  /** A search has gone wrong here. */
  isWrong?: boolean;
  /** It lies on the line that matters. */
  bold?: boolean;
  /** The width of its edge, in pixels. */
  edge?: number;
}

/** The measures of a tree that is shown whole, in pixels at the usual size of type. */
export interface Sizes {
  /** Of a node's picture. */
  height: number;
  /** The room over the first level, and under the last. */
  above: number;
  below: number;
  /** From one level to the next. Without this, the levels spread to fill the room. */
  pitch?: number;
  /** The least width that a node has to itself. */
  slotOf?(id: number): number | undefined;
  /** The tree fills this share of the room's width, if it can by spreading this many times. */
  fill: number;
  mostSpread: number;
  /** It is not made smaller than this to fit. */
  leastScale?: number;
}

export interface Tree {
  /** Of a live search the engine keeps one open line, so it is always in rows. An exercise is always whole. */
  kind: 'live' | 'finished' | 'stepped' | 'exercise';
  nodes: TreeNode[];
  /** In rows, these nodes are open. The first is the root. */
  line: number[];
  /** It has a ring round it. */
  current?: number;
  /** It is kept in view, in place of the current node. */
  focus?: number;
  /** Its position is on the board. */
  previewed?: number;
  sizes?: Partial<Sizes>;
  styleOf(id: number): NodeStyle;
  /** The children that are shown, if not all of them in the order of the search. */
  childrenOf?(id: number): number[];
  /** A node for someone who cannot see it, if its name and style do not say enough. */
  describe?(id: number): string;
}

/** A traced search once it is done, opened along `path`. Its values can be told from those shown `beside` it. */
export function finishedTree(trace: Trace, path: string[] = [], beside: number[] = []): Tree {
  const { nodes } = trace;
  const expected = expectedLine(nodes, rootOf(trace));
  const styleOf = (id: number): NodeStyle => {
    const node = nodes[id] as TreeNode;
    const value = result(node, writerAt(nodes, node.parent ?? id, beside));
    return { state: node.size ? 'done' : 'cut', value, bold: expected.includes(id) };
  };
  const line = expectedLine(nodes, rootOf(trace), path);
  return { kind: 'finished', nodes, line, focus: path.length > 0 ? line[path.length] : undefined, styleOf };
}
