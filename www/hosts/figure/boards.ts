// The kinds of figure that are boards: one, one for each move, or one for each player in a race.

import { number } from '../../draw/format';
import { termColours } from '../../draw/palette';
import * as draw from '../../draw/shapes';
import type { Picture, PositionView } from '../../engine/types';
import { arrow, labels, ring } from '../../views/board/annotations';
import { describeBoard, drawBoard, layersOf } from '../../views/board/board';
import type { Grid } from '../../views/board/grid';
import type { BoardView } from '../../views/board/painter';
import type { Key } from '../../views/legend';
import { meritOf, moveValues, moveViews } from '../../views/moves';
import type { Snapshot } from '../../views/snapshot';
import { fixedDepth } from '../../views/search-settings';
import { soloTerm, termName } from '../../views/terms';
import { readAnnotations, readCells } from './cells';
import { columnsFor, TILE_GAP, TILE_PADDING, type Tile, type Tiles } from './content';
import type { FigureModel } from './model';

/** A board whose writer gave no width is no taller than this. */
const TALLEST = 460;
/** A fragment is measured on a board this wide. */
const TRIAL_WIDTH = 1000;
/** More moves than this are put best first. */
const MAX_UNSORTED = 9;

/** How much of the last step's animation has run. */
export function progressOf({ playback, surroundings }: FigureModel, { kit }: Snapshot): number {
  const length = Math.min(kit.painter.motionMs, 800 / (playback?.settings.speed ?? 1));
  return playback && length > 60 && !surroundings.still
    ? Math.min(1, (performance.now() - playback.steppedAt) / length)
    : 1;
}

/** The rule by which a rule-based player has chosen. */
function ruleOf({ analysis, status, catalogue }: Snapshot): { name: string; words: string } | undefined {
  const rule = catalogue.rules.find(({ name }) => name === analysis?.decision.rule);
  const name = `Rule ${(status.settings.rules ?? []).indexOf(rule?.name ?? '') + 1}`;
  return rule && { name, words: `${name} decides: ${rule.description}.` };
}

/** A blank keeps the sentence's room until there is one. */
const ruleWords = ({ tellsRule }: FigureModel, snapshot: Snapshot): string | undefined =>
  tellsRule ? (ruleOf(snapshot)?.words ?? '\u00a0') : undefined;

type Paint = (look: PositionView, width: number, changes?: Partial<BoardView>) => Tile;

/** A painter of boards that all have one shape, which suits these pictures, and that shape's width over its height. */
function boardPainter(model: FigureModel, snapshot: Snapshot, pictures: Picture[]): [Paint, number] {
  const { view: asked, kit, palette, catalogue, status } = snapshot;
  const { painter } = kit;
  const { crop, quarterTurns, show } = model.options;
  const values = show === 'board' && (Boolean(asked.values) || (model.tellsRule && !model.playback));
  // The moves' values need some sky.
  const used = painter.usedRows && Math.max(...pictures.map(painter.usedRows)) + (values ? 3 : 0);
  // A board that plays keeps its height.
  const fitted = typeof crop !== 'string' && (crop || show === 'moves') && !model.playback ? used : undefined;
  if (crop === true && used && model.playback)
    throw new Error('A board that plays needs a number of rows, as in crop="8".');
  const rows = used && typeof crop === 'number' ? crop : fitted;
  const framing = { quarterTurns, rows, values, hasNeighbour: show === 'race' };
  const overlay = asked.overlay !== 'none' && (show === 'race' || status.look.evaluation !== undefined);
  const { width: columns, height: lines } = status.look.picture;
  const whole =
    painter.aspect?.(status.look.picture, framing, overlay) ?? (quarterTurns % 2 ? lines / columns : columns / lines);
  const annotations = readAnnotations(model.options, snapshot);
  const accent = (overlay ? undefined : palette.terms[1]) ?? palette.ink;

  const cropped = typeof crop === 'string' ? readCells(crop, 'crop', snapshot) : undefined;
  const fragmentOf = ({ box, gap }: Grid): draw.Box | undefined =>
    cropped && draw.inset(draw.union(cropped.map(box)), -gap);
  const trial = { width: TRIAL_WIDTH, height: TRIAL_WIDTH / whole };
  const part = cropped && fragmentOf(drawBoard(snapshot, trial, { overlay, framing, turned: false }).grid);
  const aspect = part ? part.w / part.h : whole;
  // A rule allows a move or does not, and gives it no value.
  const allowed =
    ruleOf(snapshot) &&
    moveViews({ ...snapshot, view: { ...asked, values } }).flatMap((move) =>
      move.tied ? { ...move, value: '✓' } : [],
    );

  const paint: Paint = (look, width, changes) => {
    const [height, across] = [width / aspect, part ? (width * TRIAL_WIDTH) / part.w : width];
    const shown = { ...snapshot, look, colours: termColours(look.evaluation, palette) };
    const layers = layersOf(shown);
    const rated = values ? allowed && { moves: allowed } : { moves: [] };
    const view = { overlay, layers, framing, turned: false, ...rated, ...changes };
    const painting = drawBoard(shown, { width: across, height: across / whole }, view);
    const { grid } = painting;
    const clip = fragmentOf(grid);
    const named = annotations.labels.filter(([cell]) => grid.shows(cell));
    const drawn = [
      ...painting.shapes,
      ...annotations.rings.flatMap((cells) => ring(cells, grid, { stroke: accent })),
      ...annotations.arrows.filter((cells) => cells.every(grid.shows)).map((cells) => arrow(cells, grid, accent)),
      ...labels(named, (cell) => overlay || Boolean(look.picture.cells[cell]), grid, palette, clip),
    ];
    const shapes: draw.Shape[] = clip ? [{ kind: 'group', shapes: drawn, clip, x: -clip.x, y: -clip.y }] : drawn;
    const terms = look.evaluation?.terms.filter(
      (own, index) => overlay && layers.some(({ term }) => (term === undefined ? own.by_change : term === index)),
    );
    const title = [
      `${catalogue.title}.`,
      describeBoard(shown),
      ...(terms ?? []).map((term) => `${termName(term)}: ${number(term.factor)}.`),
      ...annotations.labels.map(([, words]) => `Label: ${words}.`),
    ].join(' ');
    return { width, height, shapes, title, painting, origin: clip };
  };
  return [paint, aspect];
}

/** A fragment's cells grow only a little beyond those of the whole board. */
function tallestOf({ options: { crop } }: FigureModel, snapshot: Snapshot): number {
  if (typeof crop !== 'string') return TALLEST;
  const { width, height } = snapshot.status.look.picture;
  const rows = new Set(readCells(crop, 'crop', snapshot).map((cell) => Math.floor(cell / width))).size;
  return TALLEST * Math.min(1, Math.max(0.4, (1.25 * rows) / height));
}

export function board(model: FigureModel, snapshot: Snapshot, width: number): Tiles {
  const { diagram, options, written } = model;
  const { look: now } = snapshot.status;
  const look = diagram
    ? { ...now, position: written?.position ?? '', picture: { ...now.picture, cells: diagram } }
    : snapshot.look;
  // Pointing at a move must not change the figure's height.
  const [paint, aspect] = boardPainter(model, snapshot, [now.picture]);
  const widest = options.sized ? undefined : tallestOf(model, snapshot) * aspect;
  const tile = paint(look, Math.min(width, widest ?? width), { progress: progressOf(model, snapshot) });
  const keys = options.inline ? undefined : keysOf(snapshot);
  return { tiles: [tile], least: 0, widest, keys, words: ruleWords(model, snapshot) };
}

/** An overlay that was found by changing cells needs saying so, where no caption does. */
function keysOf({ view, status, palette, colours }: Snapshot): Key[] | undefined {
  const { look } = status;
  const only = soloTerm(look, view.overlay);
  const shown = look.evaluation?.terms.flatMap((term, index) =>
    term.by_change && (only < 0 || only === index) ? index : [],
  );
  if (view.overlay === 'none' || !shown?.length) return undefined;
  const colour = (shown.length === 1 && colours[shown[0] ?? 0]) || palette.ink;
  return [
    {
      label: 'What each cell adds; these need not add up',
      colour,
      filled: true,
    },
  ];
}

export function moves(model: FigureModel, snapshot: Snapshot, width: number): Tiles | undefined {
  const { status, boards = [] } = model.details ?? {};
  if (!status) return undefined;
  if (boards.length === 0) return board(model, snapshot, Math.min(width, 160));
  // The first values come within moments, and the boards are then drawn only once.
  if (!snapshot.analysis && !model.wasComplete && !model.search?.settled) return undefined;
  const decision = status === snapshot.status ? snapshot.analysis?.decision : undefined;
  const rule = ruleOf(snapshot);
  const values = rule
    ? (decision?.moves ?? []).map(({ tied }) => (tied ? rule.name : '–'))
    : moveValues(decision?.moves ?? []);
  const [paint] = boardPainter(
    model,
    snapshot,
    boards.map(({ picture }) => picture),
  );
  const least = draw.clamp(status.look.picture.width * 18, 72, status.look.picture.width > 8 ? 104 : 150);
  const { top } = model.options;
  const count = Math.min(boards.length, top ?? Infinity);
  const widest = count * (least * 2.2 + TILE_GAP);
  const [, each] = columnsFor(count, least, Math.min(width, widest));
  const rated = boards.map((look, index) => {
    const { text, label: name } = status.legal[index] ?? {};
    const tile = paint(look, each - 2 * TILE_PADDING, { ahead: true });
    const rating = decision?.moves[index];
    const chosen = decision?.move === text;
    const title = `After ${name}${chosen ? ', the best move' : ''}. ${tile.title}`;
    return {
      ...tile,
      title,
      move: text,
      caption: values[index] ?? '…',
      note: name,
      chosen,
      lit: model.pointed.move?.text === text,
      index,
      merit: rating ? meritOf(rating) : 0,
    };
  });
  const columns = status.legal.map(({ cells: [cell = 0] }) => cell % status.look.picture.width);
  if (top || rated.length > MAX_UNSORTED)
    rated.sort((a, b) => Number(b.chosen) - Number(a.chosen) || b.merit - a.merit);
  // Moves that each have a column of their own stand as they do on the board.
  else if (new Set(columns).size === columns.length)
    rated.sort((a, b) => (columns[a.index] ?? 0) - (columns[b.index] ?? 0));
  return { tiles: rated.slice(0, top), least, widest, words: ruleWords(model, snapshot) };
}

export function race(model: FigureModel, snapshot: Snapshot, width: number): Tiles | undefined {
  const { playback } = model;
  if (!playback) return undefined;
  const { lanes } = playback;
  const [paint, aspect] = boardPainter(
    model,
    snapshot,
    lanes.map(({ status }) => status.look.picture),
  );
  // Four on a phone make two rows of two.
  const least = lanes.length === 4 && aspect > 0.8 ? 130 : lanes.length === 4 ? 70 : 96;
  const widest = lanes.length * (TALLEST * aspect * 0.7 + TILE_GAP);
  const [, each] = columnsFor(lanes.length, least, Math.min(width, widest));
  const forTwo = snapshot.catalogue.sides.length > 1;
  const depthsDiffer = new Set(lanes.flatMap(({ status }) => fixedDepth(status) ?? [])).size > 1;
  const tiles = lanes.map(({ name: given, status }) => {
    const { look, outcome, at, stats } = status;
    const depth = depthsDiffer && !/depth|\d/i.test(given) && fixedDepth(status);
    const name = depth ? `${given}, depth ${depth}` : given;
    const tile = paint(look, each, { progress: at === playback.at ? progressOf(model, snapshot) : 1 });
    const [stat] = stats;
    const playing = stat && !forTwo ? `${number(stat.value, 0)} ${stat.name.toLowerCase()}` : 'playing';
    const note = outcome ? (forTwo ? outcome : `over · ${playing}`) : playing;
    return {
      ...tile,
      title: `${name}, ${note}. ${tile.title}`,
      caption: name,
      note,
      faded: !forTwo && at < playback.at,
    };
  });
  return { tiles, least, widest };
}
