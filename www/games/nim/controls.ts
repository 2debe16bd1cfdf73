// A move is typed as a heap's letter and a number. What a press or a key is about to take is shown.

import { digitOf, letterOf, playTyped, type Controls, type ControlsHost } from '../../controls/controls';
import type { BoardView } from '../../views/board/painter';

export class NimControls implements Controls {
  private typed = '';

  constructor(private readonly host: ControlsHost) {}

  get help(): Controls['help'] {
    const aim = this.host.config().status?.note ?? 'Whoever takes the last wins.';
    return {
      keys: `Click a counter to take it and all to its right, or type a heap and a number, as in b2. ${aim}`,
      touch: `Tap a counter to take it and all to its right. ${aim}`,
    };
  }

  get shown(): Partial<BoardView> {
    const { status, hovered } = this.host.config();
    return { turn: this.typed ? status?.legal.find(({ text }) => text.startsWith(this.typed))?.cells[0] : hovered };
  }

  onStatus(): void {
    this.typed = '';
  }

  keyDown(event: KeyboardEvent): boolean {
    const [key, digit] = [letterOf(event), digitOf(event)];
    if (/^[a-f]$/.test(key)) this.typed = key;
    else if (!this.typed) return false;
    else if (digit) this.type(this.typed + digit);
    else if (key === 'enter') this.play(this.typed.padEnd(2, '1'));
    else if (key === 'escape' || key === 'backspace') this.typed = '';
    else return false;
    this.host.changed();
    return true;
  }

  /** In a heap of ten or more, a 1 waits for a second digit or for Enter. */
  private type(move: string): void {
    const goesOn = this.host.config().status?.legal.some(({ text }) => text !== move && text.startsWith(move));
    if (goesOn) this.typed = move;
    else this.play(move);
  }

  private play(move: string): void {
    this.typed = '';
    playTyped(this.host, move);
  }
}
