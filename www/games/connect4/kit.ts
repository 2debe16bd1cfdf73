// Connect Four: discs that drop down a column.

import javascript from '../../../examples/players/connect4.js?raw';
import python from '../../../examples/players/connect4.py?raw';
import { digitMoves } from '../../controls/controls';
import { addGame } from '../../tools/kit';
import { painter } from './painter';

addGame({
  name: 'connect4',
  title: 'Connect Four',
  code: { python, javascript },
  levels: [
    ['beginner', 'Beginner: for a child'],
    ['casual', 'Casual'],
    ['starter', 'Skilled'],
    ['master', 'Master'],
    ['strong', 'Strongest: our best'],
  ],
  firstScene: { seed: 1, moves: '4 3 4 4 5 6 5 3 6 5', seats: ['person', 'ai'] },
  painter,
  remark: ({ note }) => note,
  defaults: { rivals: 'threats; tempo; random', arena: 'games=200', practice: 'depth=2' },
  controls: (host) =>
    digitMoves(host, ({ width }) => width, {
      keys: 'Click a column, or press its number.',
      touch: 'Tap a column to drop a disc.',
    }),
});
