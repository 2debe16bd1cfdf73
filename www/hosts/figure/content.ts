// What a figure holds, before it is laid out on a page or in a file: drawings side by side, or a table.

import type { Box, Point } from '../../draw/shapes';
import type { Drawing } from '../../draw/svg';
import type { Painting } from '../../views/board/painter';
import type { Key } from '../../views/legend';
import type { Table } from '../../views/table/table';

export interface Tile extends Drawing {
  /** Two lines under it. */
  caption?: string;
  note?: string;
  chosen?: boolean;
  /** It is being pointed at. */
  lit?: boolean;
  faded?: boolean;
  /** The move that it shows. */
  move?: string;
  painting?: Painting;
  /** Where a fragment's corner lies in that painting. */
  origin?: Point;
  /** Where a tree's nodes can be pressed, and the steps that lead to each. */
  spots?: { box: Box; path: string[] }[];
}

export interface Tiles {
  tiles: Tile[];
  /** They wrap rather than get narrower than this. */
  least: number;
  /** The widest that all of them together should be. */
  widest?: number;
  /** Their height is in pixels, and does not follow their width. */
  fixedHeight?: boolean;
  /** Names the colours. */
  keys?: Key[];
  /** A sentence under them. */
  words?: string;
}

export type Content = Tiles | Table;

export const TILE_GAP = 14;
/** Room for the outline of the chosen move. */
export const TILE_PADDING = 7;

/** How many of `count` tiles stand side by side, and how wide each then is. */
export function columnsFor(count: number, least: number, width: number): [columns: number, width: number] {
  const columns = Math.max(1, Math.min(count, Math.floor((width + TILE_GAP) / (least + TILE_GAP))));
  return [columns, (width + TILE_GAP) / columns - TILE_GAP];
}

/** In pixels, as `page.css` has them in a usual column of prose. */
export const WIDTHS = { column: 680, phone: 358, board: 420, inline: 36 };
