import { expect, test } from 'vitest';
import { whyNot, whyPicked } from '../../../www/views/why';
import { finish } from '../engine.js';
import { reasonOf, snapshotOf } from './snapshots.js';
import { wordsOf } from './words.js';

const TILES = {
  game: '2048',
  position: '4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0',
  player: { formula: '20*empty - smoothness', depth: 2 },
};
const picked = (snapshot) => wordsOf(whyPicked(snapshot.analysis, reasonOf(snapshot, false), snapshot));

test('the reason comes first, and then the lead is split among the terms, the largest first', () => {
  expect(picked(snapshotOf(TILES))).toMatch(
    /^Down\. It joins two 16s.*\. Down beats Up by 98.8: \+67.1 from smoothness, \+31.7 from empty\.$/,
  );
});

test('random playouts find a move with no knowledge of the game', () => {
  const snapshot = snapshotOf({ game: 'tictactoe', position: 'XX./OO./...', player: { preset: 'montecarlo' } });
  expect(snapshot.status.settings.formula).toBe('playouts');
  expect(picked(snapshot)).toMatch(/^Top right/);
});

test('a move that ties is said to', () => {
  const { session } = snapshotOf({ game: '2048', position: '0 0 0 0/0 2 0 0/0 0 2 0/0 0 0 0' });
  const { decision } = finish(session.lines());
  const chosen = decision.moves.find(({ move }) => move === decision.move);
  const other = decision.moves.find((move) => move.tied && move !== chosen);
  expect(wordsOf(whyNot(finish(session.whyNot(other.move, false, false)), [other, chosen]))).toBe(
    `${other.label} is about as good as ${chosen.label}. ${other.label} ties with ${chosen.label}.`,
  );
});

test('the split sums up all but the largest terms', () => {
  const snapshot = snapshotOf({
    game: 'tetris',
    player: { formula: '-max_height - holes - bumpiness - aggregate_height' },
  });
  const decision = { move: 'a', moves: ['a', 'b'].map((move) => ({ move, label: move.toUpperCase(), value: 0 })) };
  const margin = { runner_up: 1, lead: 9, terms: [7, -1, 2.5, 0.5] };
  expect(wordsOf(whyPicked({ decision, margin }, undefined, snapshot))).toBe(
    'A. A beats B by 9: +7 from max_height, +2.5 from bumpiness, −0.5 from the rest.',
  );
});
