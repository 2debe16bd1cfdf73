import * as draw from '../../draw/shapes';
import { numberedColumns } from '../../views/board/coordinates';
import { discPainter } from '../../views/board/discs';
import type { Grid } from '../../views/board/grid';

/** Red is also the darker of the two. */
const COLOURS = {
  light: { lively: ['#cf3a2b', '#f3c230'], quiet: ['#b8736b', '#ecd9a0'] },
  dark: { lively: ['#e5513f', '#f6d04d'], quiet: ['#96564f', '#c9b980'] },
};

const BLUE = '#2a62b8';
/** The share of a drop's time before the disc lands, and the rows that it then bounces. */
const [FALL, BOUNCE] = [0.62, 0.22];

/** The row, with its fraction, of a disc on its way to this one. */
function dropping(row: number, progress: number): number {
  if (progress < FALL) return row * (progress / FALL) ** 2;
  const share = (progress - FALL) / (1 - FALL);
  return row - Math.min(row, BOUNCE) * 4 * share * (1 - share);
}

/** The front of one column, for a disc to fall behind. The holes wind the other way, and so stay open. */
function front(column: number, grid: Grid): draw.Shape {
  const { x, y, w, h } = draw.union([grid.at(column, grid.top), grid.at(column, grid.rows - 1)]);
  const r = grid.size * 0.45;
  const holes = Array.from({ length: grid.rows - grid.top }, (_, row) => {
    const at = grid.point(column, grid.top + row);
    return `M${at.x - r} ${at.y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
  });
  return draw.path(`M${x} ${y}h${w}v${h}h${-w}z${holes.join('')}`, { fill: BLUE });
}

export const painter = discPainter({
  names: ['Red', 'Yellow'],
  motionMs: 370,
  dots: 0.14,
  labels: numberedColumns,

  ground: ({ cells }, grid, palette, quiet) => [
    draw.rect(grid.frame, grid.size * 0.25, { fill: quiet ? (palette.dark ? palette.line : palette.well) : BLUE }),
    ...cells.map((_, cell) => draw.circle(grid.middle(cell), grid.size * 0.45, { fill: palette.surface })),
  ],

  disc(cell, { cells, placed, accents }, grid, palette, quiet, progress) {
    const isNew = placed.includes(cell);
    const at = isNew
      ? grid.point(grid.column(cell), grid.top + dropping(grid.row(cell) - grid.top, progress))
      : grid.middle(cell);
    const fill = COLOURS[palette.dark ? 'dark' : 'light'][quiet ? 'quiet' : 'lively'][(cells[cell] ?? 1) - 1];
    const ring = accents.includes(cell) ? 0.12 : isNew ? 0.05 : 0;
    return [
      draw.circle(at, grid.size * 0.45, { fill }),
      ...(ring
        ? [draw.circle(at, grid.size * 0.26, { stroke: '#1d1f23', width: Math.max(1, grid.size * ring), alpha: 0.7 })]
        : []),
    ];
  },

  cover({ picture: { placed, accents }, overlay, progress }, grid) {
    const fronts = progress < 1 && !overlay ? placed.map((cell) => front(grid.column(cell), grid)) : [];
    if (accents.length === 0 || progress < FALL) return fronts;
    const [from, to] = [grid.middle(Math.min(...accents)), grid.middle(Math.max(...accents))];
    const ends = [from, draw.between(from, to, (progress - FALL) / (1 - FALL))];
    return [
      ...fronts,
      draw.line(ends, { stroke: '#1d1f23', width: grid.size * 0.17 }),
      draw.line(ends, { stroke: '#fff', width: grid.size * 0.1 }),
    ];
  },

  target: (cell, grid) => draw.union([grid.at(grid.column(cell), grid.top), grid.at(grid.column(cell), grid.rows - 1)]),
});
