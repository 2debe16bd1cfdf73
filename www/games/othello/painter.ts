import * as draw from '../../draw/shapes';
import { namesOf } from '../../views/board/coordinates';
import { discPainter } from '../../views/board/discs';
import { easeOut } from '../../views/board/painter';

const FELT = { light: ['#3d8b5f', '#dfe5dd'], dark: ['#2c6b49', '#46524b'] };
export const NAMES: [string, string] = ['Black', 'White'];
const FACES = ['#1d1f23', '#fbfaf7'];

export const painter = discPainter({
  names: NAMES,
  motionMs: 370,
  dots: 0.4,
  labels: (picture) => namesOf(picture, true),
  countsRowsDown: true,

  ground({ cells }, grid, palette, quiet) {
    const fill = FELT[palette.dark ? 'dark' : 'light'][Number(quiet)];
    return [
      draw.rect(grid.frame, grid.size * 0.2, { fill }),
      draw.rect(grid.frame, grid.size * 0.2, { fill: '#000', alpha: quiet ? 0.12 : 0.25 }),
      ...cells.map((_, cell) => draw.rect(grid.box(cell), grid.size * 0.08, { fill })),
    ];
  },

  disc(cell, { cells, placed, accents }, grid, _palette, _quiet, progress) {
    const [at, side, [played = cell]] = [grid.middle(cell), (cells[cell] ?? 1) - 1, placed];
    const r = grid.size * 0.43 * (placed.includes(cell) ? 0.6 + 0.4 * easeOut(progress * 3) : 1);
    // The flips spread outwards from the new disc.
    const steps = Math.max(
      Math.abs(grid.row(cell) - grid.row(played)),
      Math.abs(grid.column(cell) - grid.column(played)),
    );
    const flipped = draw.clamp((progress - 0.07 * steps) / 0.55, 0, 1);
    // A disc that flips narrows to its edge, and widens in its new colour.
    const turn = accents.includes(cell) ? -Math.cos(Math.PI * flipped) : 1;
    const paint = { fill: FACES[turn < 0 ? 1 - side : side], stroke: '#1d1f2355', width: Math.min(1, r / 6) };
    const face = draw.rect(draw.around(at, 2 * r * Math.abs(turn), 2 * r), r * Math.abs(turn), paint);
    return placed.includes(cell) ? [face, draw.circle(at, r * 0.25, { fill: '#d9452f' })] : [face];
  },

  target: (cell, grid) => grid.box(cell),
});
