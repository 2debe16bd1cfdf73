// A hint's two looks, and the tree that Play does without.

import { expect, test } from 'vitest';
import { whyPicked } from '../../../www/views/why';
import { snapshotOf } from '../views/snapshots.js';
import { wordsOf } from '../views/words.js';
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
  const snapshot = snapshotOf({ ...scene, player });
  expect(wordsOf(whyPicked(snapshot.analysis, snapshot, { toPlayer: true }))).toMatch(
    /^Every move loses against best play\./,
  );
});
