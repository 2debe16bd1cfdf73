// What the lab and the tools know of 2048.

import javascript from '../../../examples/players/2048.js?raw';
import python from '../../../examples/players/2048.py?raw';
import { addGame } from '../../tools/kit';
import { kit } from './kit';
import { OwnTiles } from './own-tiles';
import { playNote, playOptions, remark } from './play';
import { tupleList } from './tuples';
import playStyles from './play.css?inline';
import tupleStyles from './tuples.css?inline';

const FIRST_MOVES =
  'uldldrddrudddrddddldrdrdlddldddlldddlduullddddludldlddlludllllldudlldldrrlddrdddddldllldlllllddllldr';

addGame({
  ...kit,
  title: '2048',
  code: { python, javascript },
  firstScene: { seed: 1, moves: FIRST_MOVES.split('').join(' ') },
  controls: (host) => new OwnTiles(host),
  playOptions,
  playNote,
  remark,
  styles: tupleStyles + playStyles,
  defaults: { rivals: 'smoothness; empty; cyclic', arena: 'goal=1024', calibrate: 'goal=512' },
  examples: [
    ['twins', 'count(pairs, a.filled and a == b)', 10],
    ['on_edge', 'sum(cells, rank*(x == 0 or x == 3 or y == 0 or y == 3))', 5],
  ],
  goal: {
    verb: 'Reach',
    words: (tile) => `reaching ${tile}`,
    arena: [128, 256, 512, 1024, 2048, 4096, 8192],
    learn: [256, 512, 1024, 2048, 4096],
  },
  metrics: {
    max_tile: {
      amount: 'a largest tile of #',
      doubles: true,
      reached: ['Tiles reached', 'Share of the games that reach each tile'],
    },
  },

  learn: { network: tupleList },
});
