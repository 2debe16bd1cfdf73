// A tree that stands alone, at its full size: for a figure, a file or paper.

import { counted } from '../../draw/format';
import type { Box } from '../../draw/shapes';
import type { Drawing } from '../../draw/svg';
import type { Trace } from '../../engine/types';
import type { Snapshot } from '../snapshot';
import { extentOf, layOut, type Layout, type Placed, type Room } from './layout';
import { liveTree } from './live';
import { wayTo } from './nodes';
import { describeNode, paintTree } from './painter';
import { finishedTree, type Tree } from './tree';

/** A wider tree is scaled down, and at last drawn as dots. */
const MAX_WIDTH = 4000;
const MAX_DESCRIBED = 130;

export interface TreeDrawing extends Drawing {
  /** Where each node can be pressed, and the steps that lead to it. */
  spots: { box: Box; path: string[] }[];
}

function titleOf({ tree, items, isWhole }: Layout, snapshot: Snapshot): string {
  const describe = (some: Placed[]): string => some.map((item) => describeNode(item, tree, snapshot)).join('; ');
  if (isWhole) return `A tree of ${counted(items.length, 'node')}. ${describe(items.slice(0, MAX_DESCRIBED))}`;
  const rows = [items.slice(0, 1), ...items.map(({ children }) => children).filter(({ length }) => length > 0)];
  return `Search tree. ${rows.map(describe).join('. Then: ')}`;
}

/** A whole tree may come out narrower or wider than its room. */
export function drawTree(tree: Tree, snapshot: Snapshot, room: Room): TreeDrawing {
  const layout = layOut(tree, snapshot, room);
  const scale = Math.min(1, MAX_WIDTH / layout.width);
  const size = { width: layout.width * scale, height: layout.height };
  const shapes = paintTree(layout, { x: 0, y: 0, scale, ...size }, snapshot.palette);
  const spots = layout.items.map((item) => ({
    box: extentOf(item, snapshot.palette.unit),
    path: wayTo(tree.nodes, item.id).path,
  }));
  return { title: titleOf(layout, snapshot), ...size, shapes, spots };
}

/** The snapshot's search, which was opened along `path`. Nothing, if there is no search yet. */
export function drawSearch(snapshot: Snapshot, width: number, path: string[] = []): TreeDrawing | undefined {
  const { analysis, ahead } = snapshot;
  return analysis?.tree.length ? drawTree(liveTree(analysis.tree, path, ahead), snapshot, { width }) : undefined;
}

/** A traced search once it is done. If it is too wide to be whole, it is opened along `path`. */
export function drawTrace(trace: Trace, snapshot: Snapshot, width: number, path: string[] = []): TreeDrawing {
  return drawTree(finishedTree(trace, path), snapshot, { width });
}
