// The element's public interface.

import type { Decision, Evaluation, Scene } from '../../engine/types';

/** `<ply-ground>`. Its properties set the attributes of the same names; `null` removes one. */
export interface PlyGroundElement extends HTMLElement {
  game: string | null;
  /** Reads as the position on the board. Setting it starts again from there. */
  position: string | null;
  moves: string | null;
  seed: number | null;
  player: string | null;
  /** Reads as the reader has left it. */
  formula: string | null;
  depth: number | null;
  show: string | null;
  overlay: string | null;
  present: boolean;
  /** A link or JSON, under the other attributes. */
  get scene(): string | null;
  set scene(scene: string | Scene | null);

  /** Plays a move as a person would. It rejects one that is not legal. */
  play(move: string): Promise<void>;
  undo(): Promise<void>;
  redo(): Promise<void>;
  /** Goes back to what the attributes say. */
  reset(): Promise<void>;
  /** The formula's value on the board, term by term, as the panels show it. */
  evaluate(): Promise<Evaluation>;
  /** The player's choice, and the value of every move. */
  best(): Promise<Decision>;
  /** The scene as it now stands. */
  getScene(): Promise<Scene>;
}

/** `<ply-figure>`. It follows its attributes. */
export interface PlyFigureElement extends HTMLElement {
  /** With `show="steps"`, the step on show, from 1. One beyond either end gives that end. */
  step: number;
  /** Reads with the weights as the reader has set them. */
  formula: string | null;
  getScene(): Promise<Scene>;
}

export interface PlyChangeDetail {
  scene: Scene;
}

export interface PlyReadyDetail {
  position: string;
}

export interface PlyMoveDetail {
  move: string;
  /** After the move, and whatever chance then dealt. */
  position: string;
  by: 'person' | 'ai';
  /** "X wins", "Draw" or "Game over", if the move ended the game. */
  outcome?: string;
}

export interface PlyErrorDetail {
  message: string;
}

export interface PlyEventMap {
  'ply-ready': CustomEvent<PlyReadyDetail>;
  'ply-move': CustomEvent<PlyMoveDetail>;
  'ply-change': CustomEvent<PlyChangeDetail>;
  'ply-error': CustomEvent<PlyErrorDetail>;
}

declare global {
  interface HTMLElementTagNameMap {
    'ply-ground': PlyGroundElement;
    'ply-figure': PlyFigureElement;
  }

  interface GlobalEventHandlersEventMap extends PlyEventMap {}
}
