// What a writer adds to a board: rings round cells, labels on them and arrows between them.

import type { Palette } from '../../draw/palette';
import * as draw from '../../draw/shapes';
import type { Grid } from './grid';

/** Cells that fill a rectangle share one ring. */
export function ring(cells: number[], grid: Grid, paint: draw.Paint): draw.Shape[] {
  const shown = [...new Set(cells)].filter(grid.shows);
  const span = (of: (cell: number) => number): number => Math.max(...shown.map(of)) - Math.min(...shown.map(of)) + 1;
  const boxes = shown.map(grid.box);
  const margin = draw.clamp(grid.gap / 2, 0, 4);
  return (span(grid.column) * span(grid.row) === shown.length ? [draw.union(boxes)] : boxes).map((box) =>
    draw.rect(draw.inset(box, -margin), grid.size * 0.12 + margin, {
      width: draw.clamp(grid.size * 0.06, 1.2, 2.5),
      ...paint,
    }),
  );
}

/** The ring of a phrase that is being pointed at. Its halo lets it show on any board. */
export const pointedRing = (cells: number[], grid: Grid, { ink, surface }: Palette): draw.Shape[] => [
  ...ring(cells, grid, { stroke: surface, width: 4, alpha: 0.8 }),
  ...ring(cells, grid, { stroke: ink, width: 1.8, dash: [4, 4] }),
];

/** It starts clear of its piece, and ends `short` of the other cell's middle by this share of a cell. */
export function arrow([from, to]: [number, number], grid: Grid, fill: string, alpha = 0.88, short = 0.26): draw.Shape {
  const [start, end] = [grid.middle(from), grid.middle(to)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const [dx, dy] = [(end.x - start.x) / length, (end.y - start.y) / length];
  const half = draw.clamp(grid.size * 0.07, 1, 4.5);
  const [tail, tip] = [grid.size * 0.3, length - grid.size * short];
  const neck = tip - half * 4.5;
  const at = (along: number, across: number): draw.Point =>
    draw.shifted(start, dx * along - dy * across, dy * along + dx * across);
  const side = (sign: number): draw.Point[] => [
    at(tail, sign * half),
    at(neck, sign * half),
    at(neck, sign * half * 3),
  ];
  return draw.line([...side(1), at(tip, 0), ...side(-1).toReversed()], { fill, alpha });
}

/** Each stands in its cell if that is free and wide enough, and otherwise beside it, clear of the others. */
export function labels(
  given: [cell: number, words: string][],
  isTaken: (cell: number) => boolean,
  grid: Grid,
  palette: Palette,
  frame = grid.frame,
): draw.Shape[] {
  const size = draw.clamp(grid.size * 0.3, 9, 14);
  const style = { size, ink: palette.surface, fill: palette.ink };
  const boxOf = ([cell, words]: (typeof given)[number]): draw.Box => draw.pillBox(grid.middle(cell), words, size);
  const inside = given.filter((own) => !isTaken(own[0]) && boxOf(own).w <= grid.pitch);
  const placed = inside.map(boxOf);
  const [lines, pills]: [draw.Shape[], draw.Shape[]] = [
    [],
    inside.flatMap(([cell, words]) => draw.pill(grid.middle(cell), words, style)),
  ];
  for (const [cell, words] of given.filter((own) => !inside.includes(own))) {
    const middle = grid.middle(cell);
    const places = [0, 1, 2, 3].flatMap((row) =>
      [-1, 1].map((side) => draw.shifted(middle, 0, side * (grid.size * 0.5 + size * 0.85 + 3 + row * size * 2))),
    );
    const boxes = places
      .filter(({ y }) => y - size * 0.85 >= frame.y && y + size * 0.85 <= frame.y + frame.h)
      .concat(middle)
      .map((place) => draw.nudged(draw.pillBox(place, words, size), frame));
    const box = boxes.find((own) => !placed.some((other) => draw.overlap(own, other))) ?? (boxes[0] as draw.Box);
    const at = draw.centre(box);
    const end = draw.shifted(middle, 0, Math.sign(at.y - middle.y) * grid.size * 0.3);
    placed.push(box);
    lines.push(draw.line([{ ...middle, y: at.y }, end], { stroke: palette.ink, width: 2 }));
    pills.push(...draw.pill(at, words, style));
  }
  return [...lines, ...pills];
}
