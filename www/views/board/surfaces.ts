// The empty board of a game that has no painter of its own.

import type { Palette } from '../../draw/palette';
import * as draw from '../../draw/shapes';
import type { Look, Picture, Surface } from '../../engine/types';
import type { Grid } from './grid';

/** A surface and what lies on it or is cut into it. Both sides' pieces must show on the first, and on a checkered second. */
type Shades = [ground: string, detail: string];
const QUIET: Record<'light' | 'dark', Shades> = { light: ['#f0eee8', '#d3cfc4'], dark: ['#a2a5aa', '#85888e'] };
const LIVELY: Record<Surface, Record<'light' | 'dark', Shades>> = {
  squares: { light: ['#e9dcc0', '#b9a27a'], dark: ['#b3a688', '#75674b'] },
  checkered: { light: ['#f0dfc0', '#b98f66'], dark: ['#c4b191', '#8a6a4b'] },
  lines: { light: ['#e6bf78', '#5c4420'], dark: ['#bd9a58', '#3d2c12'] },
  pits: { light: ['#c99a5e', '#7a5028'], dark: ['#96703f', '#4f3217'] },
};

export const shadesOf = ({ surface }: Look, { dark }: Palette, isQuiet: boolean): Shades =>
  (isQuiet ? QUIET : LIVELY[surface])[dark ? 'dark' : 'light'];

/** A pit takes in the gap above it or below, as a store does. */
export function placeOf(cell: number, { surface, gaps }: Look, grid: Grid): draw.Box {
  const beside = surface === 'pits' ? [cell - grid.columns, cell + grid.columns] : [];
  return draw.union([cell, ...beside.filter((other) => gaps.includes(other))].map(grid.box));
}

function lines(grid: Grid, stroke: string): draw.Shape[] {
  const [right, bottom] = [grid.columns - 1, grid.rows - 1];
  const rule = (...ends: [number, number][]): string =>
    ends.map((end, index) => `${index ? 'L' : 'M'}${grid.point(...end).x} ${grid.point(...end).y}`).join('');
  const across = Array.from({ length: grid.rows - grid.top }, (_, row) =>
    rule([0, grid.top + row], [right, grid.top + row]),
  );
  const down = Array.from({ length: grid.columns }, (_, column) => rule([column, grid.top], [column, bottom]));
  const edge = right < 12 ? [] : [3, right - 3].flatMap((x) => [3, bottom - 3].map((y): [number, number] => [x, y]));
  const stars: [number, number][] = right % 2 || bottom % 2 ? edge : [...edge, [right / 2, bottom / 2]];
  return [
    draw.path([...across, ...down].join(''), { stroke, width: draw.clamp(grid.size * 0.03, 0.4, 1.2) }),
    ...stars
      .filter(([, row]) => row >= grid.top)
      .map((star) => draw.circle(grid.point(...star), grid.size * 0.09, { fill: stroke })),
  ];
}

export function surfaceShapes(
  { cells }: Picture,
  look: Look,
  grid: Grid,
  palette: Palette,
  isQuiet: boolean,
): draw.Shape[] {
  const [ground, detail] = shadesOf(look, palette, isQuiet);
  const own = cells.flatMap((_, cell) => (look.gaps.includes(cell) || !grid.shows(cell) ? [] : cell));
  const frame = (fill: string, round: number): draw.Shape => draw.rect(grid.frame, grid.size * round, { fill });
  const squares = (list: number[], fill: string): draw.Shape =>
    draw.path(
      list
        .map(grid.box)
        .map(({ x, y, w, h }) => `M${x} ${y}h${w}v${h}h${-w}Z`)
        .join(''),
      { fill },
    );
  const isDark = (cell: number): boolean => (grid.column(cell) + grid.rows - grid.row(cell)) % 2 === 1;
  const pit = (cell: number): draw.Shape => draw.rect(placeOf(cell, look, grid), grid.size / 2, { fill: detail });
  const surfaces: Record<Surface, () => draw.Shape[]> = {
    squares: () => [frame(detail, 0.1), squares(own, ground)],
    checkered: () => [squares(own, ground), squares(own.filter(isDark), detail)],
    lines: () => [frame(ground, 0.2), ...lines(grid, isQuiet ? '#5d5f64' : detail)],
    pits: () => [frame(ground, 0.6), ...own.map(pit)],
  };
  return surfaces[look.surface]();
}
