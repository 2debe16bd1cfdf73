import { Grid } from '../../views/board/grid';
import { LabelPlacer } from '../../views/board/labels';
import { easeOut, type BoardView, type Layer, type Painter } from '../../views/board/painter';
import * as draw from '../../draw/shapes';
import type { Picture } from '../../engine/types';
import { block, livelyColour, quietColour } from './cells';
import { stackMarks } from './marks';
import { placements } from './placements';
import { pauseCard, trays, well } from './well';

/** The share of a clearing animation in which the full rows vanish. In the rest, those above them fall. */
const VANISH = 0.6;
/** In rows: the gap between cells, the well's edge, and the room under it for the columns' heights. */
const [GAP, EDGE, FOOT] = [0.08, 0.2, 0.9];

/** In rows: how tall a row above the board is drawn, and the room that three of them need over the well's edge. */
const OVERHANG_ROW = 0.22;
const HEADROOM = 3 * OVERHANG_ROW - EDGE;
/** The share of the width that each tray is sure of. */
const TRAY_SHARE = 0.16;

/** The stack, and one row of sky. */
function usedRows({ before, cells, width, height }: Picture): number {
  const first = (before ?? cells).findIndex(Boolean);
  return first < 0 ? 1 : Math.min(height, height + 1 - Math.floor(first / width));
}

/** Moves the marks of the cleared board back to where their cells lay before the rows went. */
function beforeClearing(layers: Layer[], { width, height, removed }: Picture): Layer[] {
  const kept = Array.from({ length: height }, (_, row) => row).filter((row) => !removed.includes(row * width));
  const moved = (cell: number): number[] => {
    const row = kept[Math.floor(cell / width) - (height - kept.length)];
    return row === undefined ? [] : [row * width + (cell % width)];
  };
  return layers.map((layer) => ({
    ...layer,
    marks: layer.marks.map((mark) => (mark.scope === 'move' ? mark : { ...mark, cells: mark.cells.flatMap(moved) })),
  }));
}

const withoutMoveMarks = (layer: Layer): Layer => ({ ...layer, marks: layer.marks.filter((m) => m.scope !== 'move') });

/** A cell while rows clear, and how white it is. A full row lights up and shrinks away from its middle outwards. */
function clearing(cell: number, { removed, width }: Picture, grid: Grid, progress: number): [draw.Box, number] {
  const column = grid.column(cell);
  if (removed.includes(cell)) {
    const gone = draw.clamp((2 * progress) / VANISH - Math.abs((2 * column + 1) / width - 1) * 0.7 - 0.3, 0, 1);
    return [draw.inset(grid.box(cell), (gone * grid.size) / 2), Math.min(0.6, progress * 6)];
  }
  const fallen = (Math.max(0, progress - VANISH) / (1 - VANISH)) ** 2;
  return [grid.at(column, grid.row(cell) + (fallen * removed.filter((other) => other > cell).length) / width), 0];
}

/** The settled cells and the marks on them. Marks about a move need the board before it cleared rows. */
function stack(view: BoardView, grid: Grid): [draw.Shape[], Layer[]] {
  const { picture, palette, progress, ahead, overlay, layers, framing } = view;
  const lit = layers.filter((layer) => !layer.dimmed);
  const aboutMove = lit.length === 1 && lit.some((layer) => layer.marks.some((mark) => mark.scope === 'move'));
  const before = ahead || aboutMove || progress < 1 ? picture.before : undefined;
  const fresh = before || !picture.before ? picture.placed : [];
  const shapes = (before ?? picture.cells).flatMap((code, cell) => {
    if (!code || !grid.shows(cell)) return [];
    const going = before !== undefined && picture.removed.includes(cell);
    const [box, white] = before && progress < 1 ? clearing(cell, picture, grid, progress) : [grid.box(cell), 0];
    if (box.w < 1) return [];
    const isFresh = fresh.includes(cell);
    const isQuiet = ahead ? !isFresh && (overlay || framing) : overlay;
    const fill = isQuiet ? quietColour(palette) : livelyColour(code);
    const flash = white || (isFresh ? 0.5 * (1 - easeOut(progress)) : 0);
    return [
      block(box, { fill, alpha: going && progress === 1 ? 0.5 : 1 }),
      ...(flash > 0.01 ? [block(box, { fill: '#fff', alpha: flash })] : []),
    ];
  });
  return [shapes, before ? beforeClearing(layers, picture) : picture.before ? layers.map(withoutMoveMarks) : layers];
}

/** The cells above the board, each row as a flat strip in the room over the well. */
function overhang({ picture, palette, overlay }: BoardView, grid: Grid): draw.Shape[] {
  const pitch = grid.pitch * OVERHANG_ROW;
  return picture.above.flatMap((code, cell) => {
    if (!code || grid.top > 0) return [];
    const { x, y, w } = grid.at(grid.column(cell), 0);
    const box = { x, y: y - pitch * (grid.row(cell) + 1), w, h: pitch - grid.gap * 0.75 };
    return draw.rect(box, 1, { fill: overlay ? quietColour(palette) : livelyColour(code) });
  });
}

function fallingPiece({ falling, ahead, overlay, palette }: BoardView, grid: Grid): draw.Shape[] {
  if (!falling || ahead) return [];
  const fill = livelyColour(falling.code);
  const onBoard = (cells: [number, number][]): draw.Box[] =>
    cells.filter(([, row]) => row >= grid.top).map((cell) => grid.at(...cell));
  return [
    ...onBoard(falling.ghost).map((box) => block(box, { fill, alpha: overlay || palette.dark ? 0.22 : 0.28 })),
    ...onBoard(falling.cells).map((box) => block(box, { fill })),
  ];
}

function gridOf({ width, height, picture, framing, overlay, playing, palette }: BoardView, side: number): Grid {
  // In Play the room is always kept, so that the well does not move when a piece sticks out.
  const top =
    playing || picture.above.length > 0 ? (HEADROOM * height) / (picture.height + (playing ? HEADROOM : 0)) : 0;
  const [above, below] = framing || playing ? [top, 0] : [top + 2, 20 * palette.unit - 2];
  const room = { x: side, y: above, w: width - 2 * side, h: height - above - below };
  return new Grid(room, picture.width, picture.height, GAP, EDGE, framing && { ...framing, foot: overlay ? FOOT : 0 });
}

export const painter: Painter = {
  motionMs: 300,
  brushes: () => ({ 8: 'Filled' }),
  usedRows,

  aspect({ width, height }, { rows = height, quarterTurns }, overlay) {
    const extra = 2 * EDGE - GAP;
    const upright = (width + extra) / (Math.min(rows, height) + extra + (overlay ? FOOT : 0));
    return quarterTurns % 2 ? 1 / upright : upright;
  },

  paint(view) {
    const { width, palette, framing, playing } = view;
    const side = framing ? 0 : playing ? width * TRAY_SHARE : 1.2 * Math.min(72 * palette.unit, width * TRAY_SHARE);
    const grid = gridOf(view, side);
    const { frame, pitch } = grid;
    const gap = playing ? Math.min(pitch * 0.35, frame.x * 0.1) : side / 6;
    const w = playing ? Math.min(frame.x - gap, pitch * 4) : side - gap;
    const left = { ...frame, x: frame.x - gap - w, w };
    const right = { ...left, x: frame.x + frame.w + gap };
    const [settled, layers] = stack(view, grid);
    const placer = new LabelPlacer(view);
    const moves = placements(view, grid, placer, left);
    const { strokes, labels, hitAreas } = stackMarks(layers, grid, placer, palette);
    const shapes = [
      ...well(view, grid),
      ...settled,
      ...(framing?.quarterTurns ? [] : overhang(view, grid)),
      ...strokes,
      ...(framing ? [] : trays(view, left, right)),
      ...labels,
      ...fallingPiece(view, grid),
      ...moves.shapes,
      ...pauseCard(view, grid),
    ];
    return { shapes, spots: moves.spots, hitAreas, grid };
  },

  miniatures(pictures, palette) {
    const { width = 1, height = 1 } = pictures[0] ?? {};
    // Most of a board is sky, which is left out.
    const rows = Math.min(height, Math.max(width, ...pictures.map(usedRows)));
    return {
      aspect: width / rows,
      paint({ before, cells, placed, removed }, box) {
        const grid = new Grid(box, width, rows, 0.12, 0.45);
        const blocks = (before ?? cells).flatMap((code, cell) => {
          const fill = placed.includes(cell) ? palette.ink : quietColour(palette);
          const paint = { fill, alpha: removed.includes(cell) ? 0.45 : 1 };
          return code ? [draw.rect(grid.box(cell - (height - rows) * width), 0, paint)] : [];
        });
        return [draw.rect(box, box.w * 0.09, { fill: palette.well }), ...blocks];
      },
    };
  },
};
