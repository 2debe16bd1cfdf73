import type { Controls, ControlsHost } from '../../controls/controls';
import { Dragging } from '../../controls/dragging';
import type { BoardView } from '../../views/board/painter';
import type { LegalMove } from '../../engine/types';
import type { Cause } from '../../state/core';
import { WorkRecord, type RecordSpec } from '../../state/work';
import { MoveTyping } from './typing';

const BOARD: RecordSpec<{ flipped: boolean }> = { key: 'board.chess', empty: { flipped: false } };

/** The cell of the rook that a move castles with. */
function rookOf({ label, cells: [from = 0] }: LegalMove): number | undefined {
  if (!label.startsWith('O-O')) return undefined;
  return label.startsWith('O-O-O') ? from - 4 : from + 3;
}

/** Typing, dragging, and which way up the board is. */
export class ChessControls implements Controls {
  readonly help = {
    keys: 'Click or drag a piece, or type a move, as in Nf3.',
    touch: 'Drag a piece, or tap it and then where it goes.',
  };
  private readonly board = new WorkRecord(BOARD, this.host);
  private readonly typing = new MoveTyping(this.host);
  readonly keyDown = this.typing.keyDown;
  // A pawn that is dragged to the last rank becomes a queen.
  private readonly dragging = new Dragging(this.host, (moves, target) =>
    moves.find((each) => [each.cells[1], rookOf(each)].includes(target) && !/[rbn]$/.test(each.text)),
  );
  readonly gesture = this.dragging.gesture;

  constructor(private readonly host: ControlsHost) {}

  /** The board is the other way up than the seats would have it. */
  get flipped(): boolean {
    return this.board.value.flipped;
  }

  get shown(): Partial<BoardView> {
    const [moving, { flipped }] = [this.dragging.shown, this];
    const turned = this.host.config().status?.seats.indexOf('person') !== 1;
    return flipped ? { ...moving, turned } : moving;
  }

  get prompt(): string | undefined {
    return this.typing.prompt;
  }

  onStatus(cause: Cause): void {
    this.typing.onStatus(cause);
    this.dragging.onStatus(cause);
  }

  flip(flipped: boolean): void {
    this.board.change(() => ({ flipped }));
  }
}
