// What the lab and the tools know of chess.

import javascript from '../../../examples/players/chess.js?raw';
import python from '../../../examples/players/chess.py?raw';
import { addGame } from '../../tools/kit';
import { kit } from './kit';
import { openPgn, playOptions } from './pgn';
import { Tables } from './tables';
import pgnStyles from './pgn.css?inline';
import tableStyles from './tables.css?inline';

addGame({
  ...kit,
  title: 'Chess',
  code: { python, javascript },
  levels: [
    ['beginner', 'Beginner: for a child'],
    ['casual', 'Casual'],
    ['skilled', 'Skilled'],
    ['master', 'Master'],
    ['strong', 'Strongest: our best'],
  ],
  firstScene: {
    seed: 1,
    moves: 'e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6',
    seats: ['person', 'ai'],
    view: { overlay: '2' },
  },
  styles: tableStyles + pgnStyles,
  defaults: {
    rivals: 'lolli; shannon',
    arena: 'games=20 depth=2 max-moves=200',
    budgets: 'depth=1 budgets=200,800,3200',
    learn: 'depth=1',
    evolve: 'population=12 generations=20 max-moves=100',
    calibrate: 'games=400',
    phases: 'games=200',
    regress: 'games=200',
    practice: 'depth=1',
  },
  playOptions,
  paste: openPgn,
  standIns: { tables: Tables },
});
