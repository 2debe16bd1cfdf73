// Gomoku: stones on the crossings of a ruled board.

import javascript from '../../../examples/players/gomoku.js?raw';
import python from '../../../examples/players/gomoku.py?raw';
import { cellMoves } from '../../controls/controls';
import { addGame } from '../../tools/kit';
import { painter } from './painter';

addGame({
  name: 'gomoku',
  title: 'Gomoku',
  code: { python, javascript, depth: 1 },
  levels: [
    ['beginner', 'Beginner: for a child'],
    ['casual', 'Casual'],
    ['starter', 'Skilled'],
    ['master', 'Master'],
    ['strong', 'Strongest: our best'],
  ],
  firstScene: { seed: 1, moves: 'h8 i9 i7 g9 h9 h10 g7 j8', seats: ['person', 'ai'] },
  painter,
  remark: ({ note }) => note,
  lacks: ['mistakes'],
  defaults: { rivals: 'casual; beginner', arena: 'games=40', practice: 'depth=1' },
  controls: (host) =>
    cellMoves(host, { keys: 'Click a crossing, or type it, as in h8.', touch: 'Tap a crossing to play it.' }),
});
