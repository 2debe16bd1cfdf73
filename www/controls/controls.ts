// Keys and gestures, turned into moves. Timing lives here; what a move does is the engine's affair.
// Controls know no store: their host gives them a configuration, and they call it back.

import type { Point } from '../draw/shapes';
import type { Falling, Picture, Status, Steer } from '../engine/types';
import type { Cause } from '../state/core';
import type { Owner } from '../state/work';
import type { Grid } from '../views/board/grid';
import type { BoardView, Spot } from '../views/board/painter';

/** How things stand, as far as controls care. */
export interface ControlsConfig {
  status?: Status;
  /** It is Play, and not Explain or an embed. */
  playing: boolean;
  /** A position is being set up. */
  editing: boolean;
  autoplaying: boolean;
  /** The board shows a position ahead of the game. */
  previewing: boolean;
  /** It is not the turn of an opponent that is about to move. */
  mayMove: boolean;
  gravity: boolean;
  /** The cell under the pointer. */
  hovered?: number;
}

/** As an `Owner` it keeps their settings, and redraws when they have `changed`. */
export interface ControlsHost extends Owner {
  config(): ControlsConfig;
  play(move: string): Promise<void>;
  /** Says why there was no move. */
  refuse(message: string): void;
  /** Stops the AI, and brings the game's own position back to the board. */
  takeOver(): void;
  /** Takes away a hint, a preview and a notice, since a move has been begun. */
  dismiss(): void;
  /** Resolves once the changes that are under way have been made. */
  settled(): Promise<unknown> | undefined;
  /** Shows the move of the picture on the board being made. */
  animate(): void;
  /** The engine's answers: the board after a move, a piece after an input, and the game's moves. */
  pictureAfter(move: string): Promise<Picture | undefined>;
  steer(piece: Falling['piece'] | undefined, input: Steer): Promise<Falling | undefined>;
  moves(): Promise<string | undefined>;
}

/** A button for a screen without keys. */
export interface PadButton {
  /** An icon's name, or its path. */
  icon: 'left' | 'right' | 'turn' | 'down' | 'drop' | 'hold' | `M${number} ${string}`;
  label: string;
  press(): void;
  release?(): void;
}

/** One touch or drag on the board. */
export interface Gesture {
  move(to: Point): void;
  end(at: Point): void;
  cancel?(): void;
}

/** How a person plays one game. */
export interface Controls {
  help: { keys: string; touch: string };
  /** Returns whether the key belongs to the game. */
  keyDown(event: KeyboardEvent): boolean;
  keyUp?(event: KeyboardEvent): void;
  gesture?(from: Point, grid: Grid): Gesture;
  onStatus?(cause: Cause): void;
  /** For a game that runs by the clock. */
  clock?: { readonly running: boolean; pause(): void; resume(): void };
  readonly falling?: Falling;
  /** Whose moves belong to the falling piece as it is turned. */
  readonly turn?: number;
  pad?: PadButton[];
  /** What has been typed of a move, and how to go on. */
  readonly prompt?: string;
  /** What the board shows differently while a move is being made. */
  readonly shown?: Partial<BoardView>;
  /** Places to press besides the painter's. */
  spots?(grid: Grid): Spot[];
}

/** The letter on the key or, on a keyboard without Latin letters, the one in its place on QWERTY. */
export function letterOf({ key, code }: KeyboardEvent): string {
  const foreign = key.length === 1 && key > '\u024f' && code.startsWith('Key');
  return (foreign ? code.slice(3) : key).toLowerCase();
}

/** The code gives the digit without Num Lock, and without Shift on AZERTY. */
export const digitOf = ({ key, code }: KeyboardEvent): string | undefined =>
  /^\d$/.exec(key)?.[0] ?? /^(?:Numpad|Digit)(\d)$/.exec(code)?.[1];

/** Plays a move that has been typed, or says that it cannot be. */
export function playTyped(host: ControlsHost, text: string): void {
  if (host.config().status?.legal.some((move) => move.text === text)) void host.play(text);
  else host.refuse(`${text} is no legal move here.`);
}

/** For a game whose moves are the digits from 1 to its `highest`. The key 0 follows 9. */
export const digitMoves = (
  host: ControlsHost,
  highest: (picture: Picture) => number,
  help: Controls['help'],
): Controls => ({
  help,
  keyDown(event) {
    const [digit, picture] = [Number(digitOf(event)), host.config().status?.look.picture];
    const move = digit === 0 ? 10 : digit;
    const isMove = picture !== undefined && move <= highest(picture);
    if (isMove) void host.play(String(move));
    return isMove;
  },
});

const withoutDashes = (text: string): string => text.replaceAll('-', '');

/** Plays a move as soon as its cells have been typed, as in f5 or c3d4. P passes, and a capital is left for a command. */
export function cellMoves(host: ControlsHost, help: Controls['help']): Controls {
  let typed = '';
  let hasJustPlayed = false;
  const startingWith = (start: string): string[] =>
    host
      .config()
      .status?.legal.map(({ text }) => text)
      .filter((text) => withoutDashes(text).startsWith(start)) ?? [];
  const play = (text: string): void => {
    playTyped(host, startingWith(text).find((move) => withoutDashes(move) === text) ?? text);
    typed = '';
    hasJustPlayed = true;
  };
  return {
    help,
    get prompt() {
      // In `a1` of a board with `a10`, only Enter can say that the move is whole.
      return /\d/.test(typed) ? `${typed}… Type the rest, or press Enter.` : undefined;
    },
    onStatus: () => void (typed = ''),
    keyDown(event) {
      const key = digitOf(event) ?? letterOf(event);
      const columns = 'abcdefghijklmnopqrs'.slice(0, host.config().status?.look.picture.width);
      // An Enter that ends a typed move must not hand the game to the AI.
      const endsMove = key === 'enter' && (hasJustPlayed || typed !== '');
      const isLetter = key.length === 1 && columns.includes(key) && !(event.shiftKey && 'hn'.includes(key));
      hasJustPlayed = false;
      if (endsMove && typed) play(typed);
      else if (isLetter) typed = (startingWith(typed + key).length > 0 ? typed : '') + key;
      else if (key === 'p') play('pass');
      else if (key === 'backspace' && typed) typed = '';
      else if (!/^\d$/.test(key)) return endsMove;
      else if (startingWith((typed += key)).every((move) => withoutDashes(move) === typed)) play(typed);
      return true;
    },
  };
}
