// Others' code. In the worker, `javascript.ts` and `python.ts` each make a program of a text, and `host.ts` loads one.
// On the page, `sandbox.ts` starts such a worker. This file has the board that JavaScript is given.

import { Boards } from '../../generated/engine.js';
import { asEngineError } from '../protocol';

/** The engine throws plain objects, which have no line. */
function asked<Args extends unknown[], T>(ask: (...args: Args) => T): (...args: Args) => T {
  return (...args) => {
    try {
      return ask(...args);
    } catch (thrown) {
      throw thrown instanceof Error ? thrown : new Error(asEngineError(thrown).message);
    }
  };
}

/** What a board of either language asks, by its id. */
export const engine = {
  shape: asked(Boards.shape),
  cells: asked(Boards.cells),
  picture: asked(Boards.picture),
  side: asked(Boards.side),
  turn: asked(Boards.turn),
  outcome: asked(Boards.outcome),
  moves: asked(Boards.moves),
  probabilities: asked(Boards.probabilities),
  play: asked(Boards.play),
  feature: asked(Boards.feature),
  rate: asked(Boards.rate),
};

let doubles = new Float64Array();

/** The engine's memory. A view of it ends when that grows, as it may in any call of the engine. */
export const engineMemory = (): Float64Array =>
  doubles.length > 0 ? doubles : (doubles = new Float64Array(Boards.memory().buffer as ArrayBuffer));

export interface Shape {
  width: number;
  /** Each as the numbers of its cells. */
  lines: number[][];
}

export function shapeOf(id: number): Shape {
  const [width = 0, ...rest] = engine.shape(id);
  const lines: number[][] = [];
  while (rest.length > 0) lines.push(rest.splice(0, rest.shift()));
  return { width, lines };
}

/** Plain loops over arrays of a known length, since a search does this for every leaf. */
export function rowsOf(width: number, cells: Float64Array, first = 0, count = cells.length): number[][] {
  const rows: number[][] = Array(width && count / width);
  for (let y = 0, at = first; y < rows.length; y++) {
    const row: number[] = (rows[y] = Array(width));
    for (let x = 0; x < width; x++) row[x] = (cells[at++] as number) | 0;
  }
  return rows;
}

export class Board {
  private readonly id: number;
  private readonly shape: Shape;
  private madeRows?: number[][];
  private madeLines?: number[][];

  constructor(id: number, shape: Shape, rows?: number[][]) {
    this.id = id;
    this.shape = shape;
    this.madeRows = rows;
    this.madeLines = undefined;
  }

  /** What `evaluate` gives inside a search. */
  static rate(board: unknown): number {
    if (!(board instanceof Board)) throw new TypeError('evaluate takes a board, such as board.play(move) gives.');
    return engine.rate(board.id);
  }

  get rows(): number[][] {
    return (this.madeRows ??= rowsOf(this.shape.width, engine.cells(this.id)));
  }

  get lines(): number[][] {
    const [{ width, lines }, rows] = [this.shape, this.rows];
    return (this.madeLines ??= lines.map((line) =>
      line.map((cell) => rows[(cell / width) | 0]?.[cell % width] as number),
    ));
  }

  get turn(): number {
    return engine.turn(this.id);
  }

  get outcome(): number | null {
    return engine.outcome(this.id) ?? null;
  }

  get isOver(): boolean {
    return this.outcome !== null;
  }

  /** It would otherwise read as false for ever. */
  get is_over(): never {
    throw new TypeError('JavaScript spells it board.isOver.');
  }

  moves(): string[] {
    return engine.moves(this.id);
  }

  chances(): [move: string, probability: number][] {
    const probabilities = engine.probabilities(this.id);
    return this.moves().map((move, index) => [move, probabilities[index] as number]);
  }

  play(move: unknown): Board {
    return new Board(engine.play(this.id, String(move)), this.shape);
  }

  feature(name: unknown): number {
    return engine.feature(this.id, String(name));
  }

  /** The cells as a painter gets them, which is what a `features` module reads. */
  get cells(): Uint8Array {
    return engine.picture(this.id);
  }

  get width(): number {
    return this.shape.width;
  }

  get height(): number {
    return this.rows.length;
  }

  get side(): number {
    return engine.side(this.id);
  }

  toJSON(): number[][] {
    return this.rows;
  }
}
