// Othello: discs that flip.

import javascript from '../../../examples/players/othello.js?raw';
import python from '../../../examples/players/othello.py?raw';
import { html } from 'lit-html';
import { cellMoves } from '../../controls/controls';
import type { Status } from '../../engine/types';
import { addGame } from '../../tools/kit';
import styles from './counts.css?inline';
import { NAMES, painter } from './painter';

const counts = ({ look }: Status): number[] =>
  [1, 2].map((code) => look.picture.cells.filter((cell) => cell === code).length);

function passing({ legal, last }: Status): string | undefined {
  if (legal[0]?.text === 'pass') return 'There is no move to play. Press “pass” on the board.';
  return last?.text === 'pass' ? `${NAMES[last.side]} had no move, and passed.` : undefined;
}

addGame({
  name: 'othello',
  title: 'Othello',
  code: { python, javascript },
  levels: [
    ['beginner', 'Beginner: for a child'],
    ['casual', 'Casual'],
    ['starter', 'Skilled'],
    ['master', 'Master'],
    ['strong', 'Strongest: our best'],
  ],
  firstScene: { seed: 1, moves: 'f5 d6 c3 d3 c4 f4 f6 f3 e6 e7', seats: ['person', 'ai'] },
  painter,
  defaults: { rivals: 'discs; mobility; expert', arena: 'games=100', practice: 'depth=2' },
  remark(status) {
    const [black, white] = counts(status);
    return status.outcome ? `Black has ${black} discs, and White ${white}.` : passing(status);
  },
  playNote({ status }) {
    const [black, white] = counts(status);
    return html`<span class="discs"><span>Black <b>${black}</b></span> <span>White <b>${white}</b></span></span> ${passing(status)}`;
  },
  styles,
  controls: (host) => cellMoves(host, { keys: 'Click a cell, or type it, as in f5.', touch: 'Tap a cell to play it.' }),
});
