// The pieces of a game that has no painter of its own.

import * as draw from '../../draw/shapes';
import type { Look, Token } from '../../engine/types';

/** A face, and the ink that shows on it. A side that is named for a colour has that one. */
type Colours = [face: string, ink: string];
const NAMED: Record<string, Colours> = {
  black: ['#1d1f23', '#f3efe6'],
  white: ['#fbfaf7', '#1d1f23'],
  red: ['#cf3a2b', '#ffffff'],
  blue: ['#2a62b8', '#ffffff'],
  green: ['#2b7a4b', '#ffffff'],
  yellow: ['#f3c230', '#1d1f23'],
};
const BLOCK = '#59606b';

export function coloursOf({ sides }: Look, side: number): Colours {
  const [own, other] = [side, 1 - side].map((index) => NAMED[sides[index]?.toLowerCase() ?? '']);
  const isDark = other ? other[1] === '#1d1f23' : side === 0;
  return own ?? (NAMED[isDark ? 'black' : 'white'] as Colours);
}

/** A picture's code has the side in its lowest bit, and above that the kind or the count, from 1. */
export const sideOf = (code: number): number => 1 - (code % 2);
export const kindOf = (code: number): number => Math.ceil(code / 2);

const polygon = (at: draw.Point, r: number, corners: [number, number][], paint: draw.Paint): draw.Shape =>
  draw.path(
    `M${corners.map(([x, y]) => `${(at.x + x * r).toFixed(2)} ${(at.y + y * r).toFixed(2)}`).join('L')}Z`,
    paint,
  );

const STAR = Array.from({ length: 10 }, (_, corner): [number, number] => {
  const [angle, reach] = [(corner * Math.PI) / 5, corner % 2 ? 0.26 : 0.62];
  return [Math.sin(angle) * reach, -Math.cos(angle) * reach];
});
// prettier-ignore
const CROWN: [number, number][] = [[-0.44, 0.36], [-0.56, -0.3], [-0.24, 0], [0, -0.48], [0.24, 0], [0.56, -0.3], [0.44, 0.36]];
// prettier-ignore
const TRIANGLE: [number, number][] = [[0, -0.95], [1, 0.8], [-1, 0.8]];

export function token(kind: Token, at: draw.Point, r: number, [fill, ink]: Colours): draw.Shape[] {
  const paint = { fill, stroke: '#1d1f2388', width: Math.min(1.2, r / 7) };
  const disc = draw.circle(at, r, paint);
  const shapes: Record<Token, () => draw.Shape[]> = {
    disc: () => [disc],
    crown: () => [disc, polygon(at, r, CROWN, { fill: fill === '#1d1f23' ? '#f3c230' : ink })],
    star: () => [disc, polygon(at, r, STAR, { fill: ink })],
    ring: () => [disc, draw.circle(at, r * 0.5, { stroke: ink, width: r * 0.16 })],
    square: () => [draw.rect(draw.around(at, r * 1.8, r * 1.8), r * 0.2, paint)],
    triangle: () => [polygon(at, r, TRIANGLE, paint)],
    block: () => [draw.rect(draw.around(at, r * 2.2, r * 2.2), r * 0.16, { fill: BLOCK, alpha: 0.75 })],
  };
  return shapes[kind]();
}

/** So many seeds show in a pit, as in the head of a sunflower. */
const MOST_SEEDS = 24;
const GOLDEN_ANGLE = 2.39996;

/** A heap of seeds with its number, or on a small board the number alone. */
export function seeds(count: number, pit: draw.Box, ink: string, isQuiet: boolean): draw.Shape[] {
  const [at, r] = [draw.centre(pit), Math.min(pit.w, pit.h) / 2];
  const label = draw.text(at, String(count), { size: r * (r < 14 ? 1.1 : 0.72), fill: ink, weight: 700 });
  const seed = (_: unknown, index: number): draw.Shape => {
    const [angle, reach] = [count > 10 ? index * GOLDEN_ANGLE : (2 * Math.PI * index) / count + 0.6, 0.7];
    const [across, down] = [Math.sin(angle) * r * reach, (-Math.cos(angle) * (pit.h - 2 * r * (1 - reach))) / 2];
    return draw.circle(draw.shifted(at, across, down), r * 0.15, {
      fill: '#f1dfae',
      stroke: '#3a2410',
      width: r * 0.02,
    });
  };
  return [...(r < 14 || isQuiet ? [] : Array.from({ length: Math.min(count, MOST_SEEDS) }, seed)), label];
}
