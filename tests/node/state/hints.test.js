// A hint's two looks, and the tree that Play does without.

import { expect, test } from 'vitest';
import { ReviewState } from '../../../www/state/review';
import { reasonOf, snapshotOf } from '../views/snapshots.js';
import { newStore, until } from './store.js';

const player = { preset: 'strong' };

async function playing(scene) {
  const store = newStore();
  store.playing = true;
  await store.open({ version: 1, seed: 1, player, ...scene });
  return store;
}

/** The solver refutes the first look's move here, but only with the nodes of the second. */
const MISJUDGED = { game: 'connect4', moves: '4 4 4 4 4 6 6 6 6' };

test('a closer look replaces a hint that was wrong, once, and Explain then shows the same move', async () => {
  const store = await playing(MISJUDGED);
  const { liveSearch } = store;
  store.hint();
  await until(() => liveSearch.overturned).toBeDefined();
  const better = liveSearch.choice;
  expect(better).not.toBe(liveSearch.overturned);
  expect(liveSearch.latest.tree).toEqual([]);
  expect(liveSearch.latest.may_improve).toBe(false);
  await until(() => liveSearch.reason?.line[0]).toBe(better);

  store.playing = false;
  liveSearch.showTree();
  await until(() => liveSearch.latest.tree.length).toBeGreaterThan(7);
  expect(liveSearch.choice).toBe(better);
  await store.activeTool.choose('why-not');
  const { tool } = store.activeTool;
  tool.update();
  await until(() => tool.query.done).toBe(true);
  expect(tool.query.report.decision.move).toBe(better);
  await store.play(better);
  expect(liveSearch.overturned).toBeUndefined();
});

test('a hint that holds keeps its words', async () => {
  const store = await playing({ game: '2048', position: '2 2 0 0/4 0 0 0/8 0 0 0/16 0 0 0' });
  const { liveSearch } = store;
  await until(() => liveSearch.choice).toBeDefined();
  const first = liveSearch.latest;
  store.hint();
  await until(() => liveSearch.latest.may_improve).toBe(false);
  expect(first.may_improve).toBe(true);
  expect(liveSearch.latest).toEqual({ ...first, may_improve: false });
});

test.each([
  { game: 'nim', position: '4 4' },
  { game: 'connect4', moves: '4 4 3 3 5' },
])('a lost game of $game is called lost', (scene) => {
  expect(reasonOf(snapshotOf({ ...scene, player })).text).toMatch(/is the best try, but .+ can win/);
});

test('no reason is worked out in Play until a hint asks for it, and it goes with its position', async () => {
  const store = await playing({ game: 'connect4', moves: '1 4 1 4 1' });
  const { liveSearch } = store;
  await until(() => liveSearch.choice).toBe('1');
  expect(liveSearch.owesReason || liveSearch.reason).toBeFalsy();
  store.hint();
  await until(() => liveSearch.reason?.text).toMatch(/^Column 1\. It stops Red/);
  await store.play('1');
  expect(liveSearch.reason).toBeUndefined();
});

test('a mistake is a puzzle until a sound move is found, and the game stays as it was', async () => {
  const moves = '7 8 5 3 1 4 9';
  const store = await playing({ game: 'tictactoe', moves });
  const state = new ReviewState(store, 1);
  await until(() => state.reason?.text).toContain('Centre');
  await until(() => store.status.at).toBe(1);
  state.tryMove('3');
  await until(() => state.puzzle.attempt.reason?.text).toMatch(/^Bottom right lets X win/);
  expect(state.puzzle.attempt.reason.text).not.toContain('Centre');
  expect([...state.solved]).toEqual([]);
  state.tryMove('5');
  expect([...state.solved]).toEqual([2]);
  expect((await store.scene()).moves).toBe(moves);
});

test('making a puzzle of the move at hand leaves the board alone, but for a line that is played out', async () => {
  const store = await playing({ game: 'tictactoe', moves: '7 8 5 3 1 4 9' });
  const state = new ReviewState(store, 1);
  await until(() => state.review?.progress === 1 && !state.isSeeking).toBe(true);
  const { status } = store;
  store.preview.pin({ path: ['5'], labels: ['Centre'] });
  state.choose(state.ply, true);
  await store.changing;
  expect(store.status).toBe(status);
  expect(store.preview.pinned).toBeUndefined();
});
