// What Play's coach says, and the settings of its search.

import { html } from 'lit-html';
import { expect, test } from 'vitest';
import { review } from '../../../www/views/review';
import { searchSettings, withSearch } from '../../../www/views/search-settings';
import { whyPicked } from '../../../www/views/why';
import { finish } from '../engine.js';
import { htmlOf, snapshotOf } from './snapshots.js';
import { wordsOf } from './words.js';

function hint(scene) {
  const snapshot = snapshotOf({ ...scene, player: { preset: 'strong' } });
  return wordsOf(html`${whyPicked(snapshot.analysis, snapshot, { toPlayer: true })}`);
}

test('a hint makes up no reason where most moves tie', () => {
  expect(hint({ game: 'tictactoe' })).toMatch(/It ties with \d other moves/);
});

test('nor where the lead is only noise, as between Othello’s first moves, which mirror each other', () => {
  expect(hint({ game: 'othello' })).toMatch(/^\w\d and \w\d are about as good\.$/);
});

test('a hint says when it comes from the solver', () => {
  expect(hint({ game: 'connect4', position: '2252576253462244' })).toContain(
    'The solver has seen every line to its end.',
  );
});

test('a review names the move that lost, and has nothing to say of an AI’s game', () => {
  const reviewOf = (own) => {
    const snapshot = snapshotOf({ game: 'tictactoe', moves: '7 8 5 3 1 4 9', ...own });
    return wordsOf(review(finish(snapshot.session.debrief()), snapshot, {}));
  };
  const lost = reviewOf({ by_person: [1, 3, 5], seats: ['perfect', 'person'] });
  expect(lost).toMatch(/^You agreed with the coach in \d of 3 moves\./);
  expect(lost).toContain('The solver says that move 1, Top, lost the game. Centre would have drawn.');
  expect(reviewOf({ seats: ['ai', 'ai'] })).toBe('There is no move of yours to review.');
});

test('each game is offered only the settings that bear on its search', () => {
  const offered = (game, player) => {
    const settings = html`${searchSettings(snapshotOf({ game, player }), {})}`;
    return [...htmlOf(settings).matchAll(/class="field"><span>(.*?)</g)].map(([, label]) => label);
  };
  expect(offered('2048')).toEqual([
    'Search',
    'Deepen',
    'Ties',
    'Rate leaves',
    'Rate a finished game',
    'Stop unlikely lines',
  ]);
  expect(offered('connect4')).toEqual(['Search', 'Opponent', 'Deepen', 'Ties', 'Rate a finished game']);
  expect(offered('connect4', { search: 'mcts' })).toEqual(['Search', 'Playouts', 'Ties']);
});

test('another search keeps a formula, and drops a player that has none', () => {
  const after = (player) => withSearch(snapshotOf({ game: 'tictactoe', player }), 'minimax');
  expect(after({ formula: 'twos', depth: 2 })).toEqual({ formula: 'twos', depth: 2, search: 'minimax' });
  expect(after({ preset: 'rules' })).toEqual({ search: 'minimax' });
});
