// Steps and a piece-square table, as figures.

import type { RemoteSession } from '../engine/client';
import type { Trace } from '../engine/types';
import type { Drawing } from '../draw/svg';
import { wrong } from '../scene/fields';
import { drawPlot } from '../views/plot/plot';
import { tablePlot } from '../views/plot/tables';
import type { Snapshot } from '../views/snapshot';
import { minimaxWalkthrough } from '../views/steps/minimax';
import type { Walkthrough } from '../views/steps/steps';
import { uctWalkthrough } from '../views/steps/uct';
import { drawTree } from '../views/tree/drawing';
import type { Naming } from '../views/tree/values';

/** A drawing for each of its steps, with what is to be said of it. */
export interface Study {
  length: number;
  widest?: number;
  draw(snapshot: Snapshot, width: number, step: number): Drawing & { words?: string };
}

const WIDEST_TABLE = 420;

async function walkthroughOf(session: RemoteSession, naming: Naming, switches: string): Promise<Walkthrough> {
  if (naming.status.settings.playouts !== undefined) return uctWalkthrough(await session.call('playouts'), naming);
  // Only some of the job's reports hold the trace.
  let trace: Trace | undefined;
  const report = await session.follow('trace', [switches, []], (own) => (trace = own.trace ?? trace));
  trace = report.trace ?? trace;
  if (!trace) throw new Error('This search has no steps.');
  return minimaxWalkthrough(trace, report.switches, naming);
}

export async function stepsStudy(session: RemoteSession, naming: Naming, switches = ''): Promise<Study> {
  const walkthrough = await walkthroughOf(session, naming, switches);
  const { length } = walkthrough;
  const rows = Array.from({ length }, (_, step) => walkthrough.at(step).tree.line.length);
  const tallest = walkthrough.at(rows.indexOf(Math.max(...rows))).tree;
  return {
    length,
    draw(snapshot, width, step) {
      const { tree, sentence } = walkthrough.at(step);
      // The page must not move under the scrubber.
      const { height } = drawTree(tallest, snapshot, { width });
      const { title, width: across, shapes } = drawTree(tree, snapshot, { width });
      return { title, width: across, height, shapes, words: sentence };
    },
  };
}

export async function tableStudy(session: RemoteSession, piece?: string): Promise<Study> {
  const found = await session.call('pieceTables');
  const names = found.tables[0]?.map(([name]) => name) ?? [];
  const index = piece ? names.indexOf(piece.toLowerCase()) : 0;
  if (index < 0) throw wrong('piece', piece ?? '', `one of ${names.join(', ')}`);
  return {
    length: 1,
    widest: WIDEST_TABLE,
    draw(snapshot, width) {
      const [plot, side] = [tablePlot(found, index, snapshot), Math.min(width, WIDEST_TABLE)];
      const size = { width: side, height: side };
      return { ...size, title: plot.title, shapes: drawPlot(plot, size, snapshot.palette) };
    },
  };
}
