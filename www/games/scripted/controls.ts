import { cellMoves, type Controls, type ControlsHost } from '../../controls/controls';
import { Dragging } from '../../controls/dragging';
import type { Cause } from '../../state/core';

const PRESSING = { keys: 'Click a cell, or type it, as in b1.', touch: 'Tap a cell to play it.' };
const MOVING = {
  keys: 'Click or drag a piece, or type its cells, as in c3d4.',
  touch: 'Drag a piece, or tap it and then where it goes.',
};

/** Typing, and dragging where the moves go from cell to cell. */
export class ScriptControls implements Controls {
  private readonly typing = cellMoves(this.host, PRESSING);
  readonly keyDown = this.typing.keyDown;
  private readonly dragging = new Dragging(this.host, (moves, target) => {
    const [only, other] = moves.filter(({ cells }) => cells.at(-1) === target || cells[1] === target);
    return other ? undefined : only;
  });

  constructor(private readonly host: ControlsHost) {}

  private get movesPieces(): boolean {
    return this.host.config().status?.legal.some(({ cells }) => cells.length > 1) === true;
  }

  get help(): Controls['help'] {
    return this.movesPieces ? MOVING : PRESSING;
  }

  /** A board without one lets a finger scroll the page. */
  get gesture(): Controls['gesture'] {
    return this.movesPieces ? this.dragging.gesture : undefined;
  }

  get shown(): Controls['shown'] {
    return this.dragging.shown;
  }

  get prompt(): string | undefined {
    return this.typing.prompt;
  }

  onStatus(cause: Cause): void {
    this.typing.onStatus?.(cause);
    this.dragging.onStatus(cause);
  }
}
