// Moves typed on the board, in short or long algebraic notation. The engine's list of legal moves decides.

import { digitOf, letterOf, type Controls, type ControlsHost } from '../../controls/controls';
import type { LegalMove } from '../../engine/types';
import type { Cause } from '../../state/core';

/** Keys that follow each other within this time belong to one move. */
const PAUSE_MS = 1000;

const bare = (typed: string): string => typed.replace(/[-x=]/g, '');

/** A small b is a pawn's file if that makes sense, and otherwise a bishop. */
function matching(legal: LegalMove[], typed: string, fits: (spelling: string, text: string) => boolean): LegalMove[] {
  const find = (text: string): LegalMove[] => legal.filter((move) => move.spellings?.some((own) => fits(own, text)));
  const found = find(bare(typed));
  return found.length > 0 ? found : find(bare(typed).replace(/^b(?=[a-h])/, 'B'));
}

/** What a key adds to the text, or nothing if the key is not for typing. */
function symbolOf(event: KeyboardEvent, typed: string): string | undefined {
  const { key, shiftKey } = event;
  const letter = letterOf(event);
  if (letter === 'o' || /^(Digit|Numpad)0$/.test(event.code)) return 'O';
  if (key === '+' || key === '#') return '';
  // On AZERTY the hyphen shares its key with the 6.
  if (key === '-' && !/[a-h]$/.test(typed)) return key;
  if (letter === 'x' || letter === '=') return letter;
  if (/^[nrqk]$/.test(letter)) return letter.toUpperCase();
  const isCapital = event.getModifierState('CapsLock') ? shiftKey : key !== key.toLowerCase();
  if (letter === 'b' && (isCapital || /[a-h][18]=$/.test(typed))) return 'B';
  // Shift+H is left for a hint.
  if (letter === 'h' && shiftKey && !typed) return undefined;
  return /^[a-h]$/.test(letter) ? letter : digitOf(event)?.match(/[1-8]/)?.[0];
}

export class MoveTyping implements Pick<Controls, 'keyDown' | 'onStatus'> {
  private typed = '';
  /** It has been refused, and is kept for a moment: the rest of Ng2f3 must not move the pawn. */
  private refused = false;
  private sent?: string;
  private timer?: number;
  /** The last key played a move, so an Enter after it only ends that move. */
  private hasJustPlayed = false;

  constructor(private readonly host: ControlsHost) {}

  private get legal(): LegalMove[] {
    return this.host.config().status?.legal ?? [];
  }

  private get meant(): LegalMove[] {
    return matching(this.legal, this.typed, (spelling, text) => spelling === text);
  }

  /** The promotions that the text lacks only a piece for. */
  private get promotions(): LegalMove[] {
    return matching(
      this.legal,
      this.typed,
      (spelling, text) => /^[QRBN]$/.test(spelling.replace(text, '')) && spelling.startsWith(text),
    );
  }

  /** Typing goes on through the AI's reply, which would otherwise cut Nf3 down to f3. */
  readonly onStatus = (cause: Cause): void => {
    const { by_person: byPerson, text } = this.host.config().status?.last ?? {};
    const goesOn = cause === 'player' || (cause === 'move' && (!byPerson || text === this.sent));
    this.show(goesOn && !this.refused ? this.typed : '');
  };

  readonly keyDown = (event: KeyboardEvent): boolean => {
    const { key } = event;
    const isTyping = this.typed !== '' && !this.refused;
    const endsMove = this.hasJustPlayed && key === 'Enter';
    this.hasJustPlayed = false;
    if (endsMove) return true;
    if (isTyping && key === 'Backspace') this.show(this.typed.slice(0, -1));
    else if (isTyping && (key === 'Enter' || key === ' ')) this.finish();
    else {
      const symbol = symbolOf(event, this.typed);
      if (symbol && !event.repeat) this.add(symbol);
      return symbol !== undefined;
    }
    return true;
  };

  private add(symbol: string): void {
    const promotes = /^[QRBNb]$/.test(symbol) && this.promotions.length > 0;
    const begins = !promotes && (/[NBRQK]/.test(symbol) || (symbol === 'O' && !this.typed.startsWith('O')));
    const typed = begins ? symbol : this.typed + (promotes ? symbol.toUpperCase() : symbol);
    if (!/^[a-hNBRQKO]/.test(typed)) return;
    this.host.dismiss();
    this.show(typed);
    if (bare(typed) === 'OO') {
      // It may yet become O-O-O.
      const waits = this.legal.some(({ spellings }) => spellings?.includes('OOO'));
      if (!waits) this.timer = setTimeout(() => this.finish(), PAUSE_MS);
    } else if (this.meant.length > 0 || bare(typed) === 'OOO' || (/[a-h][1-8]$/.test(typed) && !this.leadsOn)) {
      this.finish();
      this.hasJustPlayed = true;
    }
  }

  /** A promotion needs its piece, and a square with one of the mover's pieces is where a move starts. */
  private get leadsOn(): boolean {
    const [, file = '', rank] = /^[NBRQKb]?([a-h])([1-8])$/.exec(this.typed) ?? [];
    const { look, side } = this.host.config().status ?? {};
    const code = look?.picture.cells[(8 - Number(rank)) * 8 + 'abcdefgh'.indexOf(file)];
    return this.promotions.length > 0 || (code ? Number(code > 6) === side : false);
  }

  private finish(): void {
    const { host, typed, meant } = this;
    const moves = meant.length > 0 ? meant : this.promotions.filter(({ text }) => text.endsWith('q'));
    const [move] = moves;
    this.show('');
    if (move && moves.length === 1) return void host.play((this.sent = move.text));
    const choices = moves.map(({ label }) => label).join(' or ');
    host.refuse(move ? `${typed} could be ${choices}.` : `${typed} is no legal move here.`);
    if (move || !/^[NBRQKb]?[a-h][1-8]$/.test(typed)) return;
    this.typed = typed;
    this.refused = true;
    this.timer = setTimeout(() => this.show(''), PAUSE_MS);
  }

  /** For the caption. */
  get prompt(): string | undefined {
    if (!this.typed || this.refused) return undefined;
    const ifOpen = this.promotions.length > 0 ? 'Add Q, R, B or N. Enter takes a queen.' : 'Backspace takes it back.';
    return `Typing ${this.typed}… ${this.meant.length > 0 ? 'Enter plays it.' : ifOpen}`;
  }

  private show(typed: string): void {
    clearTimeout(this.timer);
    this.typed = typed;
    this.refused = false;
    this.host.changed();
  }
}
