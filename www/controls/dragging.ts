// Dragging a piece from its cell to where a move takes it.

import type { Point } from '../draw/shapes';
import type { LegalMove } from '../engine/types';
import type { Cause } from '../state/core';
import type { Grid } from '../views/board/grid';
import type { BoardView } from '../views/board/painter';
import type { ControlsHost, Gesture } from './controls';

/** Of a piece's moves, the one that is meant by a drop on this cell. */
type Dropped = (moves: LegalMove[], target: number) => LegalMove | undefined;

export class Dragging {
  shown: Partial<BoardView> = {};
  private dropped?: string;

  constructor(
    private readonly host: ControlsHost,
    private readonly meant: Dropped,
  ) {}

  onStatus(cause: Cause): void {
    // A piece that was dropped on its cell does not slide there again.
    const hasLanded = cause === 'move' && this.host.config().status?.last?.text === this.dropped;
    this.dropped = undefined;
    this.show(hasLanded ? { progress: 1 } : {});
  }

  readonly gesture = (start: Point, grid: Grid): Gesture => {
    const { host } = this;
    const cell = grid.cellAt(start);
    const moves = () => host.config().status?.legal.filter(({ cells }) => cells[0] === cell && cells.length > 1) ?? [];
    const hold = (at: Point): void => {
      if (cell !== undefined && moves().length > 0 && host.config().mayMove) this.show({ dragged: { cell, at } });
    };
    const letGo = (): void => {
      if (this.shown.dragged) this.show({});
    };
    const end = (at: Point): void => {
      const target = grid.cellAt(at);
      const move = target === undefined ? undefined : this.meant(moves(), target);
      if (!move) return letGo();
      hold(grid.middle(move.cells.at(-1) ?? 0));
      this.dropped = move.text;
      void host.play(move.text).then(letGo);
    };
    return { move: hold, end, cancel: letGo };
  };

  private show(changes: Partial<BoardView>): void {
    this.shown = changes;
    this.host.changed();
  }
}
