// How tiles move, and what Play makes of that: the hint's arrow, floating points and the goal's gold.

import * as draw from '../../draw/shapes';
import type { Grid } from '../../views/board/grid';
import { easeOut, type BoardView } from '../../views/board/painter';

/** Each move's way out from the middle of the board. */
export const HEADINGS: Record<string, [number, number]> = { left: [-1, 0], down: [0, 1], right: [1, 0], up: [0, -1] };
/** The share of the animation that tiles spend sliding. */
export const SLIDE = 0.28;
/** The rank of the tile that the game is named for. */
export const GOAL = 11;
const GOLD = '#f2b705';

export function arrow(at: draw.Point, [dx, dy]: [number, number], r: number, stroke: string): draw.Shape[] {
  const point = (ahead: number, aside: number): draw.Point =>
    draw.shifted(at, (dx * ahead + dy * aside) * r, (dy * ahead + dx * aside) * r);
  const paint = { stroke, width: r * 0.3 };
  return [
    draw.line([point(-1, 0), point(1, 0)], paint),
    draw.line([point(0.25, -0.75), point(1, 0), point(0.25, 0.75)], paint),
  ];
}

function hintArrow({ moves, palette, ahead }: BoardView, grid: Grid): draw.Shape[] {
  const heading = HEADINGS[moves.find(({ chosen }) => chosen)?.text ?? ''];
  if (!heading || ahead) return [];
  // Where four tiles meet, it covers no digit.
  const [at, r] = [grid.point(Math.floor(grid.columns / 2) - 0.5, Math.floor(grid.rows / 2) - 0.5), grid.pitch * 0.36];
  return [
    draw.circle(at, r, { fill: palette.ink, stroke: palette.page, width: 3 }),
    ...arrow(at, heading, r * 0.48, palette.page),
  ];
}

/** Points rise from each merge, and rings spread from one that reaches the goal or passes it. */
function merges({ picture, progress, palette }: BoardView, grid: Grid): draw.Shape[] {
  const age = (progress - SLIDE) / (1 - SLIDE);
  if (age < 0 || age >= 1) return [];
  return picture.accents.map((cell) => {
    const [rank, middle] = [picture.cells[cell] ?? 0, grid.middle(cell)];
    const [words, size] = [`+${2 ** rank}`, grid.size * 0.18];
    const at = draw.shifted(middle, 0, -grid.size * (0.26 + 0.22 * easeOut(age)));
    const rings = (rank >= GOAL ? [1.2, 2.2] : []).map((reach) =>
      draw.circle(middle, grid.size * (0.6 + reach * easeOut(age)), { stroke: GOLD, width: grid.size * 0.08 }),
    );
    const tag = draw.rect(draw.around(at, draw.textWidth(words, size) + size, size * 1.4), size * 0.7, {
      fill: palette.surface,
    });
    return draw.faded([...rings, tag, draw.text(at, words, { size, fill: palette.ink, weight: 700 })], 1 - age ** 3);
  });
}

function goldRims({ picture, progress }: BoardView, grid: Grid): draw.Shape[] {
  const paint = { stroke: GOLD, width: grid.gap * 0.45 };
  return picture.cells.flatMap((rank, cell) =>
    rank >= GOAL && progress >= SLIDE ? draw.rect(grid.box(cell), grid.size * 0.09, paint) : [],
  );
}

export const flourishes = (view: BoardView, grid: Grid): draw.Shape[] => [
  ...goldRims(view, grid),
  ...merges(view, grid),
  ...hintArrow(view, grid),
];
