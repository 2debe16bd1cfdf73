// Tic-tac-toe, as far as an embed's first download needs it.

import { cellMoves, digitMoves, type Controls, type ControlsHost } from '../../controls/controls';
import { KITS, type GameKit } from '../../panels/panel';
import { painter } from './painter';

/** The usual board's cells are the keys of a keypad, and any other's have names. */
function controls(host: ControlsHost): Controls {
  const touch = 'Tap a cell to play it.';
  const keypad = digitMoves(host, () => 9, { keys: 'Click a cell, or press 1 to 9 as on a keypad.', touch });
  const named = cellMoves(host, { keys: 'Click a cell, or type it, as in b2.', touch });
  const own = (): Controls => (/^[a-z]/.test(host.config().status?.legal[0]?.text ?? '') ? named : keypad);
  return {
    get help() {
      return own().help;
    },
    get prompt() {
      return own().prompt;
    },
    keyDown: (event) => own().keyDown(event),
    onStatus: named.onStatus,
  };
}

export const kit: GameKit = { name: 'tictactoe', painter, controls, remark: ({ note }) => note };

KITS.set(kit.name, kit);
