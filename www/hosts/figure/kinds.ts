// What each kind of figure holds at a given width.

import { gamePlot } from '../../views/plot/game';
import { drawPlot, type Plot } from '../../views/plot/plot';
import type { Snapshot } from '../../views/snapshot';
import type { Table } from '../../views/table/table';
import { termTable } from '../../views/terms';
import { drawSearch, drawTrace } from '../../views/tree/drawing';
import { board, moves, race } from './boards';
import type { Content, Tile, Tiles } from './content';
import type { FigureModel } from './model';
import { isContest } from './uses';

const PLOT_HEIGHT = 240;

/** One drawing, whose type stays its size however wide the page is. */
const alone = (tile: Tile | undefined): Tiles | undefined => tile && { tiles: [tile], least: 0, fixedHeight: true };

function terms(_: FigureModel, snapshot: Snapshot): Table {
  const table = termTable(snapshot);
  if (!table) throw new Error('This player has no formula, so it has no terms.');
  return table;
}

function tree(model: FigureModel, snapshot: Snapshot, width: number): Tiles | undefined {
  const { search, details, wasComplete } = model;
  if (snapshot.kit.textbook) return alone(details?.trace && drawTrace(details.trace, snapshot, width));
  if (snapshot.status.outcome) return board(model, snapshot, Math.min(width, 160));
  // It would grow a row with each depth.
  if (!search?.settled && !wasComplete) return undefined;
  return alone(drawSearch({ ...snapshot, analysis: search?.latest }, width, search?.path));
}

function plot({ details, wasComplete }: FigureModel, snapshot: Snapshot, width: number): Tiles | undefined {
  if (!snapshot.status.look.evaluation) throw new Error('This player has no formula, so there is nothing to plot.');
  if (!wasComplete) return undefined;
  return plotted(gamePlot(snapshot, { plot: details?.plot }), snapshot, width);
}

function plotted(course: Plot, { palette }: Snapshot, width: number, height = PLOT_HEIGHT): Tiles {
  const size = { width, height };
  const tile = { ...size, title: course.title, shapes: drawPlot(course, size, palette) };
  return { tiles: [tile], least: 0, fixedHeight: true, keys: course.keys };
}

function contest({ results, options }: FigureModel, snapshot: Snapshot, width: number): Content | undefined {
  if (options.show === 'results') return results?.table();
  const found = results?.plot(snapshot.palette);
  return found && { ...plotted(found.plot, snapshot, width, PLOT_HEIGHT + 40), words: found.words };
}

function study({ details, step }: FigureModel, snapshot: Snapshot, width: number): Tiles | undefined {
  if (!details?.study) return undefined;
  const { words, ...tile } = details.study.draw(snapshot, width, step);
  const { widest } = details.study;
  return { tiles: [tile], least: 0, fixedHeight: !widest, widest, words };
}

/** Nothing while there is too little to show. It throws if the figure's attributes do not suit its game. */
export function contentOf(model: FigureModel, snapshot: Snapshot, width: number): Content | undefined {
  const { show } = model.options;
  const { textbook } = snapshot.kit;
  if (show === 'steps' || show === 'tables') return study(model, snapshot, width);
  if (textbook && show !== 'board' && show !== 'tree')
    throw new Error('A textbook tree can only be shown as a tree, or in steps.');
  if (isContest(show)) return contest(model, snapshot, width);
  return { board, moves, terms, tree, plot, race }[textbook ? 'tree' : show](model, snapshot, width);
}
