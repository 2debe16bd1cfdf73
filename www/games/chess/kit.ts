// Chess, as far as an embed's first download needs it.

import type { Status } from '../../engine/types';
import { KITS, type GameKit } from '../../panels/panel';
import { ChessControls } from './controls';
import { painter } from './painter';
import { describe, moveNumber } from './words';

function remark({ outcome, winner, caveat, look }: Status): string | undefined {
  if (!outcome) return look.picture.accents.length > 0 ? 'Check.' : undefined;
  return caveat ?? (winner === undefined ? 'Stalemate: no legal move, and no check.' : 'Checkmate.');
}

export const kit: GameKit = {
  name: 'chess',
  painter,
  remark,
  describe,
  moveNumber,
  movesPieces: true,
  controls: (host) => new ChessControls(host),
  lacks: ['mistakes'],
};

KITS.set(kit.name, kit);
