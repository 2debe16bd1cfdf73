import { coordinates, namesOf, roomBeside } from '../../views/board/coordinates';
import { Grid } from '../../views/board/grid';
import { labelledMarks } from '../../views/board/labelled-marks';
import { LabelPlacer } from '../../views/board/labels';
import { easeOut, type Painter, type Spot } from '../../views/board/painter';
import type { Palette } from '../../draw/palette';
import * as draw from '../../draw/shapes';

const X = 1;
/** On a large board only so many of the best moves show their values. */
const VALUED = 16;
const GOLD = '#efc030';
const LIVELY = { light: ['#d9452f', '#0f6fb8'], dark: ['#ff8a70', '#6cb8f5'] };

/** An X or an O, with this share of it written. */
function piece(code: number, at: draw.Point, r: number, paint: draw.Paint, written = 1): draw.Shape[] {
  if (code !== X) {
    const dash = written < 1 ? [2 * Math.PI * r * 1.08 * written, 99 * r] : undefined;
    return [draw.circle(at, r * 1.08, { ...paint, dash })];
  }
  const bar = (side: number, share: number): draw.Shape[] => {
    const start = draw.shifted(at, -side * r, -r);
    return share > 0 ? [draw.line([start, draw.between(start, at, 2 * Math.min(1, share))], paint)] : [];
  };
  return [...bar(1, written * 2), ...bar(-1, written * 2 - 1)];
}

function strike(cells: number[], grid: Grid, ink: string, written = 1, width = 0.06): draw.Shape[] {
  const [first, last] = [cells[0], cells.at(-1)];
  if (first === undefined || last === undefined) return [];
  const along = (t: number): draw.Point => draw.between(grid.middle(first), grid.middle(last), t);
  const beyond = 0.32 / (cells.length - 1);
  return [
    draw.line([along(-beyond), along(-beyond + (1 + 2 * beyond) * written)], { stroke: ink, width: grid.size * width }),
  ];
}

function tiledGround(grid: Grid, palette: Palette): draw.Shape[] {
  const face = palette.dark ? { fill: palette.ink, alpha: 0.06 } : { fill: palette.surface };
  const cells = Array.from({ length: grid.columns * grid.rows }, (_, cell) =>
    draw.rect(grid.box(cell), grid.size * 0.08, face),
  );
  return [draw.rect(grid.frame, grid.size * 0.13, { fill: palette.well }), ...cells];
}

function ruledGround(grid: Grid, stroke: string): draw.Shape[] {
  const between = (count: number): number[] => Array.from({ length: count - 1 }, (_, index) => index + 0.5);
  const [right, bottom] = [grid.columns - 0.54, grid.rows - 0.54];
  const down = between(grid.columns).map((at) =>
    draw.line([grid.point(at, -0.46), grid.point(at, bottom)], { stroke }),
  );
  const across = between(grid.rows).map((at) => draw.line([grid.point(-0.46, at), grid.point(right, at)], { stroke }));
  const rules = [...down, ...across];
  return [draw.faded(rules, 0.3)];
}

export const painter: Painter = {
  motionMs: 220,
  brushes: () => ({ 1: 'X', 2: 'O' }),

  paint(view) {
    const { width, height, palette, picture, moves, overlay, progress, ahead, framing } = view;
    // The usual board's moves are named in words.
    const names = picture.cells.length > 9 && !framing ? namesOf(picture) : undefined;
    const room = names ? roomBeside(view, names) : { x: 0, y: 0, w: width, h: height };
    const grid = framing
      ? new Grid(room, picture.width, picture.height, 0.06, framing.hasNeighbour ? 0.3 : 0.03, framing)
      : new Grid(room, picture.width, picture.height, view.playing ? 0.05 : 0.08);
    const placer = new LabelPlacer(view);
    const ink = palette.text ?? palette.ink;
    const r = grid.size * ((framing ? !overlay || width < 100 : view.playing && !overlay) ? 0.25 : 0.19);
    const pieces = picture.cells.flatMap((code, cell) => {
      if (!code) return [];
      const isNew = picture.placed.includes(cell);
      const usual = overlay || framing ? ink : LIVELY[palette.dark ? 'dark' : 'light'][code - 1];
      const stroke = ahead && isNew ? (framing ? palette.terms[0] : palette.muted) : usual;
      const paint = { stroke, width: Math.max(1.3, grid.size * 0.075) };
      placer.taken.push(draw.around(grid.middle(cell), r * 2.4, r * 2.4));
      return piece(code, grid.middle(cell), r, paint, isNew ? easeOut(progress) : 1);
    });

    const size = draw.clamp(grid.size * 0.2, 10, 16 * palette.unit);
    const values: draw.Shape[] = [];
    const spots = moves.flatMap((move): Spot[] => {
      const box = grid.box(move.cells[0] ?? 0);
      const play: Spot = { role: 'play', move, box };
      // In the lab the value is a button of its own, so it leaves the middle to the one that plays.
      const value =
        move.rank < VALUED
          ? placer.value(move, box, size, palette, grid.size > 40 && (overlay || !framing))
          : undefined;
      if (!value) return [play];
      values.push(...value.shapes);
      return [play, { role: 'value', move, box: draw.nudged(draw.pressable(value.box), box) }];
    });

    const { strokes, labels, hitAreas } = labelledMarks(view, grid, placer, 'pieces');
    const shapes = [
      ...(framing ? ruledGround(grid, ink) : tiledGround(grid, palette)),
      ...(names ? coordinates(view, grid, names) : []),
      ...(view.playing && !overlay ? picture.placed : []).map((cell) =>
        draw.rect(grid.box(cell), grid.size * 0.08, { fill: GOLD, alpha: 0.16 }),
      ),
      draw.faded(strokes, progress),
      // In Play the winning line is a band under the marks, which a stroke over them would hide.
      draw.faded(view.playing ? strike(picture.accents, grid, GOLD, easeOut(progress), 0.3) : [], 0.45),
      ...pieces,
      ...(view.playing ? [] : strike(picture.accents, grid, ink, easeOut(progress))),
      draw.faded(labels, progress),
      ...values,
    ];
    return { shapes, spots, hitAreas, grid };
  },

  miniatures: ([first], palette) => ({
    aspect: first ? draw.clamp(first.width / first.height, 0.5, 2) : 1,
    paint({ width, height, cells, placed, accents }, box) {
      const grid = new Grid(box, width, height, 0.08, 0.14);
      const square = (code: number, cell: number): draw.Shape[] => {
        const isNew = placed.includes(cell);
        const ground = draw.rect(grid.box(cell), grid.size * 0.16, {
          fill: isNew ? palette.ink : palette.dark ? palette.line : palette.surface,
        });
        const paint = { stroke: isNew ? palette.surface : palette.ink, width: grid.size * 0.12 };
        return [ground, ...(code ? piece(code, grid.middle(cell), grid.size * 0.23, paint) : [])];
      };
      return [
        draw.rect(box, box.w * 0.09, { fill: palette.well }),
        ...cells.flatMap(square),
        ...strike(accents, grid, palette.ink),
      ];
    },
  }),
};
