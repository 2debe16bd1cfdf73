// What the games' boards share: painters, grids and overlays. A painter turns the engine's picture of a position into
// shapes, and knows no rules.

import type { Palette } from '../../draw/palette';
import type { Box, PillStyle, Point, Shape } from '../../draw/shapes';
import type { Falling, LegalMove, Mark, Picture } from '../../engine/types';
import type { Grid } from './grid';

/** One term's marks. */
export interface Layer {
  /** There is none where it adds up several. */
  term?: number;
  colour: string;
  marks: Mark[];
  /** Its amounts are parts of the term's value, not inputs to it. */
  weighted: boolean;
  /** Another term is being pointed at. */
  dimmed: boolean;
}

export interface MoveView extends LegalMove {
  /** Its value in a few characters, if values are on show. */
  value?: string;
  /** Its place among the moves, from 0 for the best. */
  rank: number;
  chosen: boolean;
  tied: boolean;
  previewed: boolean;
}

export interface BoardView {
  width: number;
  height: number;
  palette: Palette;
  picture: Picture;
  /** Pieces keep quiet colours while this is on, even if no layer has a mark. */
  overlay: boolean;
  layers: Layer[];
  moves: MoveView[];
  /** The picture lies ahead of the game. */
  ahead: boolean;
  /** How much of the last move's animation has run, from 0 to 1. */
  progress: number;
  falling?: Falling;
  /** Selects the moves on show: a piece's rotation, or its square. */
  turn?: number;
  /** The only person plays the second side, and so sits across the board. */
  turned: boolean;
  /** In Play the board takes all the room, and a move has a value only as a hint. */
  playing?: boolean;
  /** The game's clock waits for the person, who can be shown this help. */
  paused?: string;
  /** A piece that the pointer holds. */
  dragged?: { cell: number; at: Point };
  /** In a figure the board fills its box, with no trays, prompts or buttons. */
  framing?: Framing;
}

export interface Framing {
  /** Clockwise, from 0 to 3. Text and pieces stay upright. */
  quarterTurns: number;
  /** Only this many of the lowest rows are drawn. */
  rows?: number;
  /** The moves' values are drawn, or soon will be. */
  values: boolean;
  /** Another board of its size stands beside it, so one without a border needs a margin. */
  hasNeighbour?: boolean;
}

/** A place on the board that can be pointed at, focused and pressed. */
export type Spot = { box: Box } & (
  | { role: 'value' | 'play'; move: MoveView }
  | { role: 'turn'; turn: number; label: string; selected: boolean }
  | { role: 'action'; label: string; press(): void }
);

/** Where a term has drawn something. */
export interface HitArea {
  box: Box;
  term?: number;
}

export interface Painting {
  shapes: Shape[];
  spots: Spot[];
  hitAreas: HitArea[];
  grid: Grid;
}

export interface Painter {
  /** How long a move takes to animate. */
  motionMs: number;
  /** The names of the pieces that the editor offers, by their cell codes. */
  brushes(picture: Picture): Record<number, string>;
  /** In a cell's name, as in `f5`, the rows count from the top and not from the bottom. */
  countsRowsDown?: boolean;
  paint(view: BoardView): Painting;
  /** Width over height of a framed board, whatever its size. Without this, its cells are square and fill it. */
  aspect?(picture: Picture, framing: Framing, overlay: boolean): number;
  /** For a board that is mostly sky, the rows that are worth drawing. */
  usedRows?(picture: Picture): number;
  /** A painter of small boards for the tree, all of one shape, which suits these pictures. */
  miniatures(pictures: Picture[], palette: Palette): Miniatures;
}

export interface Miniatures {
  /** Width over height. */
  aspect: number;
  paint(picture: Picture, box: Box): Shape[];
}

export function movePillStyle({ chosen, tied, previewed }: MoveView, palette: Palette, size: number): PillStyle {
  if (chosen) return { size, ink: palette.page, fill: palette.ink };
  const stands = tied || previewed;
  return {
    size,
    ink: stands ? palette.ink : palette.muted,
    fill: palette.surface,
    stroke: stands ? palette.ink : palette.line,
  };
}

export const easeOut = (t: number): number => 1 - (1 - Math.max(0, Math.min(1, t))) ** 3;
