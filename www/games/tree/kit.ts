// The textbook tree. An embed takes its size before anything more loads, so it must know that there is no board.

import { Grid } from '../../views/board/grid';
import { KITS, type GameKit } from '../../panels/panel';

export const kit: GameKit = {
  name: 'tree',
  textbook: true,
  painter: {
    motionMs: 0,
    brushes: () => ({}),
    paint: () => ({ shapes: [], spots: [], hitAreas: [], grid: new Grid({ x: 0, y: 0, w: 0, h: 0 }, 1, 1, 0) }),
    miniatures: () => ({ aspect: 1, paint: () => [] }),
  },
  controls: () => ({ help: { keys: '', touch: '' }, keyDown: () => false }),
  lacks: ['features', 'why-not', 'mistakes', 'arena', 'tournament', 'learn'],
};

KITS.set(kit.name, kit);
