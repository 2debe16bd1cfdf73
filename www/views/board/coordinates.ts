import * as draw from '../../draw/shapes';
import type { Picture } from '../../engine/types';
import type { Grid } from './grid';
import type { BoardView } from './painter';

/** The room that they take beside a board, with the tail of a g. */
const MARGIN = 17;

/** Those of the columns, and of the rows from the top. */
export type Names = [columns: string[], rows: string[]];

const upTo = (count: number): string[] => Array.from({ length: count }, (_, index) => String(index + 1));

/** Letters, and numbers that count from the bottom unless told otherwise. */
export const namesOf = ({ width, height }: Pick<Picture, 'width' | 'height'>, countsRowsDown = false): Names => [
  'abcdefghijklmnopqrs'.split('', width),
  countsRowsDown ? upTo(height) : upTo(height).toReversed(),
];

export const numberedColumns = ({ width }: Picture): Names => [upTo(width), []];

/** They are left out where they would cost the board too much. */
const hasCoordinates = ({ framing, width, height, palette }: BoardView): boolean =>
  framing ? width > 200 : Math.min(width, height) > 280 * palette.unit;

/** What the coordinates leave for the board. */
export function roomBeside(view: BoardView, [, rows]: Names): draw.Box {
  const { width, height, palette, framing } = view;
  const margin = hasCoordinates(view) ? MARGIN * palette.unit : 0;
  const isSideways = (framing?.quarterTurns ?? 0) % 2 === 1;
  const [left, below] = [rows.length > 0 || isSideways ? margin : 0, rows.length > 0 || !isSideways ? margin : 0];
  return { x: left, y: 0, w: width - left, h: height - below };
}

/** The names stand under the board and left of it, however it is turned. */
export function coordinates(view: BoardView, grid: Grid, [columns, rows]: Names): draw.Shape[] {
  const [{ unit, muted, text }, { frame }] = [view.palette, grid];
  const type = { size: 11 * unit, fill: text ?? muted, alpha: text ? 0.7 : 1 };
  const write = (name: string, { x, y }: draw.Point, isUnder: boolean): draw.Shape =>
    draw.text(isUnder ? { x, y: frame.y + frame.h + 9 * unit } : { x: frame.x - 9 * unit, y }, name, type);
  const isUpright = grid.turn(1, 0)[0] !== 0;
  if (!hasCoordinates(view)) return [];
  return [
    ...columns.map((name, x) => write(name, grid.point(x, 0), isUpright)),
    ...rows.map((name, y) => write(name, grid.point(0, y), !isUpright)),
  ];
}
