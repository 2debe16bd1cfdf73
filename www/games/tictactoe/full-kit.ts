// What the lab and the tools know of tic-tac-toe.

import javascript from '../../../examples/players/tictactoe.js?raw';
import python from '../../../examples/players/tictactoe.py?raw';
import { addGame } from '../../tools/kit';
import { kit } from './kit';
import { KeypadQuiz } from './quiz';
import styles from './quiz.css?inline';

addGame({
  ...kit,
  title: 'Tic-tac-toe',
  code: { python, javascript },
  levels: [
    ['beginner', 'Beginner: for a child'],
    ['casual', 'Casual'],
    ['strong', 'Perfect: never loses'],
  ],
  firstScene: { seed: 1, moves: '7 8', seats: ['person', 'ai'] },
  styles,
  defaults: { rivals: 'rules; perfect; random' },
  learn: {
    against: 'random',
    fuller: ['Use all five features', /threes/, { formula: 'twos + threes + centre + corners + ones' }],
    quiz: (store) => new KeypadQuiz(store),
  },
});
