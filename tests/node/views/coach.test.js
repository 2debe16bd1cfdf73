// What Play's coach says, and the settings of its search.

import { html } from 'lit-html';
import { expect, test } from 'vitest';
import { boardView, drawBoard } from '../../../www/views/board/board';
import { drawPlot } from '../../../www/views/plot/plot';
import { reasonText, ringsOf } from '../../../www/views/reason';
import { accuracies, coursePlot, gradeOf, headline } from '../../../www/views/review';
import { searchSettings, withSearch } from '../../../www/views/search-settings';
import { whyPicked } from '../../../www/views/why';
import { finish } from '../engine.js';
import { htmlOf, reasonOf, SIZES, snapshotOf } from './snapshots.js';
import { wordsOf } from './words.js';

const coached = (scene) => snapshotOf({ ...scene, player: { preset: 'strong' } });
const hint = (scene) => wordsOf(html`${reasonText(reasonOf(coached(scene)))}`);

test('a hint makes up no reason where all moves tie', () => {
  expect(hint({ game: 'tictactoe' })).toMatch(/Every other move is as good: with best play it is a draw\.$/);
});

test('nor where the lead is only noise, as between Othello’s first moves, which mirror each other', () => {
  expect(hint({ game: 'othello' })).toMatch(/ about as good\.$/);
});

test('Explain says when a move comes from the solver', () => {
  const snapshot = coached({ game: 'connect4', position: '2252576253462244' });
  expect(wordsOf(whyPicked(snapshot.analysis, undefined, snapshot))).toContain(
    'The solver has seen every line to its end.',
  );
});

test('a phrase is marked in the sentence, and its cells are ringed on the board', () => {
  const snapshot = coached({ game: 'connect4', moves: '4 4 3 3' });
  const reason = reasonOf(snapshot);
  expect(htmlOf(html`${reasonText(reason)}`)).toMatch(
    /^<b>Column \d<\/b>\. It makes <span class="phrase"\s*>two threats</,
  );
  const { shapes, grid } = drawBoard({ ...snapshot, advice: { rings: ringsOf(reason), moves: [] } }, SIZES.phone);
  const rings = shapes.slice(snapshot.kit.painter.paint(boardView(snapshot, SIZES.phone)).shapes.length);
  const ringed = new Set(rings.map(({ x, y, w, h }) => grid.cellAt({ x: x + w / 2, y: y + h / 2 })));
  expect([...ringed].toSorted()).toEqual(reason.cells);
  expect(reason.cells).toHaveLength(2);
});

test('a review leads with the move that lost, and speaks to whoever made it', () => {
  const snapshot = snapshotOf({ game: 'tictactoe', moves: '7 8 5 3 1 4 9' });
  const viewer = (side) => ({ review: finish(snapshot.session.review(snapshot.catalogue.sides[side])), side });
  const [winner, loser, both] = [0, 1, undefined].map(viewer);
  expect([winner, loser, both].map((own) => headline(own, snapshot))).toEqual([
    'No mistakes found',
    'You lost it at move 1',
    'O lost it at move 1',
  ]);
  expect(wordsOf(gradeOf(loser.review.moves[1], loser, snapshot))).toBe('Move 1 was a blunder (−50%).');
  expect(accuracies(loser, snapshot)).toBe('Accuracy: you 0%, X 100%');
  const dots = drawPlot(coursePlot(loser, 2, snapshot), SIZES.phone, snapshot.palette).filter(
    ({ kind }) => kind === 'circle',
  );
  expect(dots).toMatchObject([{ fill: snapshot.palette.danger }]);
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
