// What the lab and the tools know of Tetris.

import javascript from '../../../examples/players/tetris.js?raw';
import python from '../../../examples/players/tetris.py?raw';
import { field, type Choice } from '../../views/widgets';
import { addGame } from '../../tools/kit';
import { autoRepeat, autoRepeatFields } from './auto-repeat';
import { TetrisControls, USUAL_REPEAT } from './controls';
import { kit } from './kit';

const FIRST_MOVES =
  'Z0x0 L0x7 T2x2 J3x5 T2x7 J2x3 J0x0 T2x6 O0x4 I0x6 T0x1 T2x2 S1x0 T0x5 L0x7 I0x1 I0x5 O0x0 L2x2 L0x7 Z0x4 ' +
  'J2x1 J0x6 J0x7 S0x4 T1x0 S0x2 O0x8 Z0x0 J2x2 Z1x5 Z1x7 S0x4 S0x2';

const RULES: Choice[] = [
  ['', 'As in research'],
  ['guideline', 'As players know them'],
];

addGame({
  ...kit,
  title: 'Tetris',
  code: { python, javascript, depth: 1 },
  firstScene: { seed: 1, moves: FIRST_MOVES },
  // Only the lab has Play, so an embed never reads its host's storage.
  controls: (host) => new TetrisControls(host, () => (host.config().playing ? autoRepeat(host) : USUAL_REPEAT)),
  options: (options, restartWith) => [
    kit.options?.(options, restartWith),
    field('Rules', RULES, options.guideline ? 'guideline' : '', (rules) =>
      restartWith({ guideline: Boolean(rules), bonuses: Boolean(rules) }),
    ),
  ],
  newGame: { options: { bag: true, preview: 5, guideline: true, bonuses: true } },
  coach: { depth: 2, hold: true },
  playOptions: autoRepeatFields,

  examples: [
    ['soft_steps', 'sum(column_pairs, sqrt(abs(a - b)))', -1],
    ['right_column', 'sum(columns, height*(x == width - 1))', -1],
  ],
  sizes: ['10x6', '10x8', '10x10', '10x20'],
  // On a full board a good player hardly ever dies.
  defaults: {
    rivals: 'dellacherie; lee; holiness',
    arena: 'size=10x6 goal=20',
    evolve: 'size=10x10',
    calibrate: 'size=10x8 goal=20',
  },
  goal: {
    verb: 'Survive',
    words: (pieces) => `surviving ${pieces} more pieces`,
    arena: [5, 10, 20, 50, 100, 1000],
    learn: [5, 10, 20, 50, 100],
  },
  metrics: {
    pieces: { amount: '# pieces', isCapped: true, reached: ['Survival', 'Share of the games still alive'] },
    lines: { amount: '# lines' },
    mean_height: { amount: 'a height of #', lowerIsBetter: true, isAverage: true },
    tetris_share: { words: 'share of lines cleared four at once', isAverage: true },
  },

  learn: { metric: 'pieces', fuller: ['Use nine strong features', /wells/, { preset: 'dt10' }] },
});
