// A painter for a grid of discs, each move a cell.

import type { Palette } from '../../draw/palette';
import * as draw from '../../draw/shapes';
import type { Picture } from '../../engine/types';
import { coordinates, roomBeside, type Names } from './coordinates';
import { Grid } from './grid';
import { labelledMarks, ROOMY } from './labelled-marks';
import { LabelPlacer } from './labels';
import { type BoardView, type Painter, type Painting, type Spot } from './painter';

interface DiscStyle {
  names: [string, string];
  motionMs: number;
  labels(picture: Picture): Names;
  countsRowsDown?: boolean;
  /** How strongly Play dots the cells that can be played. */
  dots: number;
  /** `quiet` while an overlay is on. */
  ground(picture: Picture, grid: Grid, palette: Palette, quiet: boolean): draw.Shape[];
  /** With this share of the last move made. */
  disc(cell: number, picture: Picture, grid: Grid, palette: Palette, quiet: boolean, progress: number): draw.Shape[];
  /** What lies over the discs. */
  cover?(view: BoardView, grid: Grid): draw.Shape[];
  /** Where a press plays the move to this cell. */
  target(cell: number, grid: Grid): draw.Box;
}

function moveSpots(view: BoardView, grid: Grid, placer: LabelPlacer, style: DiscStyle): [draw.Shape[], Spot[]] {
  const { moves, palette, framing, layers } = view;
  const size = draw.clamp(grid.size * 0.3, 10.5, 13 * palette.unit);
  const shapes: draw.Shape[] = [];
  const spots = moves.flatMap((move): Spot[] => {
    const [cell] = move.cells;
    if (cell === undefined) {
      if (framing) return [];
      const [at, large] = [draw.centre(grid.frame), size * 1.6];
      const box = draw.pillBox(at, 'No move: pass', large);
      shapes.push(...draw.pill(at, 'No move: pass', { size: large, ink: palette.page, fill: palette.ink }));
      placer.taken.push(box);
      return [{ role: 'play', move, box }];
    }
    const isMarked = layers.some(({ marks }) => marks.some(({ cells }) => cells.length === 1 && cells[0] === cell));
    // A hint in Play points at its cell, and leaves the numbers to the coach.
    const value = view.playing
      ? undefined
      : placer.value(move, grid.box(cell), size, palette, isMarked && grid.size >= ROOMY);
    const at = grid.middle(cell);
    if (value) shapes.push(...value.shapes);
    else if (move.chosen) shapes.push(draw.circle(at, grid.size * 0.18, { fill: palette.ink, stroke: palette.page }));
    else if (move.value) shapes.push(draw.circle(at, grid.size * 0.1, { fill: palette.ink, alpha: 0.45 }));
    else if (view.playing) shapes.push(draw.circle(at, grid.size * 0.13, { fill: palette.ink, alpha: style.dots }));
    else if (!framing) shapes.push(draw.circle(at, grid.size * 0.38, { stroke: palette.ink, width: 1.5, alpha: 0.3 }));
    return [{ role: 'play', move, box: style.target(cell, grid) }];
  });
  return [shapes, spots];
}

/** A ring round the newest disc, edged so that it shows on any ground. */
function lastMove({ picture, palette, ahead }: BoardView, grid: Grid): draw.Shape[] {
  const width = Math.max(1.2, grid.size * 0.1);
  return (ahead ? picture.placed : []).flatMap((cell) => [
    draw.circle(grid.middle(cell), grid.size * 0.6 - width, { stroke: palette.page, width: width * 2 }),
    draw.circle(grid.middle(cell), grid.size * 0.6 - width, { stroke: palette.ink, width }),
  ]);
}

export const discPainter = (style: DiscStyle): Painter => ({
  motionMs: style.motionMs,
  brushes: () => ({ 1: style.names[0], 2: style.names[1] }),
  countsRowsDown: style.countsRowsDown,

  paint(view): Painting {
    const { palette, picture, overlay, progress, framing } = view;
    const grid = new Grid(roomBeside(view, style.labels(picture)), picture.width, picture.height, 0.05, 0.12, framing);
    const placer = new LabelPlacer(view);
    const [values, spots] = moveSpots(view, grid, placer, style);
    const { strokes, labels, hitAreas } = labelledMarks(view, grid, placer, 'discs');
    const shapes = [
      ...style.ground(picture, grid, palette, overlay),
      ...coordinates(view, grid, style.labels(picture)),
      ...picture.cells.flatMap((code, cell) =>
        code ? style.disc(cell, picture, grid, palette, overlay, progress) : [],
      ),
      ...(style.cover?.(view, grid) ?? []),
      ...lastMove(view, grid),
      draw.faded([...strokes, ...labels], progress),
      ...values,
    ];
    return { shapes, spots, hitAreas, grid };
  },

  miniatures: ([first], palette) => ({
    aspect: first ? first.width / first.height : 1,
    paint(picture, box) {
      const grid = new Grid(box, picture.width, picture.height, 0.05, 0.2);
      const discs = picture.cells.flatMap((code, cell) =>
        code ? style.disc(cell, picture, grid, palette, false, 1) : [],
      );
      return [draw.rect(box, box.w * 0.07, { fill: palette.dark ? '#566059' : '#cfd5cd' }), ...discs];
    },
  }),
});
