// A view is a pure function from a snapshot and a size to a drawing: shapes, or a template. It reads no store, starts
// no job and changes nothing, and what a person does leaves through the callbacks that its host gave it.
// This folder may import `draw/` and the engine's types, and nothing else.

import type { Palette } from '../draw/palette';
import type { Analysis, Catalogue, PositionView, Status, View } from '../engine/types';
import type { Painter } from './board/painter';

/** How one game is drawn and spoken of. */
export interface GameLook {
  /** The engine's name for the game. */
  name: string;
  painter: Painter;
  /** What the board alone does not tell. */
  remark?(status: Status): string | undefined;
  /** A position in words, if its notation cannot be read aloud row by row. */
  describe?(position: string): string;
  /** The number that players give the move which leads to the position `at`, if it is not `at`. */
  moveNumber?(status: Status, at: number): number;
  /** A move's cells, if it has several, are where a piece starts and where it lands. */
  movesPieces?: boolean;
  /** It is a bare tree, with no board, terms or score. */
  textbook?: boolean;
}

/** A move that the coach points out: its own, one that is tried, one that was played, or a better one than that. */
export interface PointedMove {
  cells: number[];
  kind: 'hint' | 'tried' | 'sound' | 'played' | 'better';
}

/** What the coach draws on the board. */
export interface Advice {
  rings: number[][];
  moves: PointedMove[];
}

/** One moment of a game, as plain data. */
export interface Snapshot {
  catalogue: Catalogue;
  status: Status;
  kit: GameLook;
  view: View;
  /** The position on the board: the game's, or one being looked ahead to. */
  look: PositionView;
  /** The moves that lead from the game's position to `look`. */
  ahead?: string[];
  /** The search of the game's position, as far as it has got. */
  analysis?: Analysis;
  /** The term being pointed at. */
  highlighted?: number;
  /** The cells that the prose points at. */
  ringed?: number[];
  /** What the coach points out, in Play. */
  advice?: Advice;
  /** The side that sits at the foot of the board, if not the only person's. */
  facing?: number;
  /** What is held back: from a class until it is revealed, and from a person who plays. */
  hidden?: { terms: boolean; search: boolean };
  /** The best move is shown, whatever else is held back. */
  hinted?: boolean;
  palette: Palette;
  /** Each term's colour. */
  colours: string[];
}
