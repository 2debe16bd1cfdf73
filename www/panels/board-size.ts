// The choice of a board, from the range that its game declares.

import { nothing } from 'lit-html';
import type { Options } from '../engine/types';
import { field, type Choice } from '../views/widgets';
import type { Context } from './panel';

const LONGEST_LINE = 10;

function from(least: number, most: number, step = 1, label: (side: number) => string = String): Choice[] {
  const sides = Array.from({ length: (most - least) / step + 1 }, (_, index) => least + index * step);
  return sides.map((side) => [String(side), label(side)]);
}

/** A change starts a new game. */
export function boardSize({ catalogue, status, store }: Context, restart: (options: Options) => unknown): unknown {
  if (!catalogue.sizes) return nothing;
  const { least, most, is_even_square, in_a_row } = catalogue.sizes;
  const { width, height } = status.look.picture;
  const options = store.game?.options;
  const resize = (across: number, down: number): unknown => {
    // A line that no longer fits is as long as the board allows.
    const fits = (in_a_row ?? 0) <= Math.max(across, down);
    return restart({
      ...options,
      size: `${across}x${down}`,
      in_a_row: fits ? options?.in_a_row : Math.max(across, down),
    });
  };
  if (is_even_square)
    return field(
      'Board',
      from(least, most, 2, (side) => `${side}×${side}`),
      String(width),
      (side) => resize(Number(side), Number(side)),
    );
  const lengths = from(2, Math.min(Math.max(width, height), LONGEST_LINE));
  return [
    field('Columns', from(least, most), String(width), (across) => resize(Number(across), height)),
    field('Rows', from(least, most), String(height), (down) => resize(width, Number(down))),
    in_a_row
      ? field('In a row', lengths, String(in_a_row), (k) => restart({ ...options, in_a_row: Number(k) }))
      : nothing,
  ];
}
