// Links and files, as the lab opens them.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fragmentOf } from '../../../www/state/external-scene.ts';
import { withEmptyStorage } from './store.js';
import { number } from '../../../www/draw/format.ts';
import { isOn } from '../../../www/scene/fields.ts';
import { TOOLS } from '../../../www/scene/show.ts';
import { newTab, openLab } from './lab.js';

withEmptyStorage();

const POSITION = '4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0';
const OWN = { game: '2048', position: '2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2' };

const linkOf = async ({ store }) => fragmentOf(await store.scene(), store);

/** Links that release 0.1.0 wrote. They must open alike in every later one. */
const RELEASED = {
  '#v=1&sum=fy1h&game=2048&seed=1&player=starter&packed=up.left.down.right.100.GbrKuqbuaalqYFqkmaUlViWb2uqmVlVpWw':
    '2 0 0 2/0 0 0 4/0 32 4 4/128 32 16 2',
  '#v=1&sum=upzw&game=tetris&seed=1&player=starter&moves=Z0x0+L0x7+T2x2+J3x5+T2x7+J2x3+J0x0+T2x6+O0x4+I0x6+T0x1+T2x2+S1x0+T0x5+L0x7+I0x1+I0x5+O0x0+L2x2+L0x7+Z0x4+J2x1+J0x6+J0x7+S0x4+T1x0+S0x2+O0x8+Z0x0+J2x2+Z1x5+Z1x7+S0x4+S0x2':
    '...SSSS.Z./..SSSSZZZ./SSTTTTTT../.STTOOIIII/JTTTOOTTT./.ZZT.JJLLL JS',
};

test('links of format 1 open the positions that they always have', async () => {
  const tab = await newTab();
  for (const [link, position] of Object.entries(RELEASED)) {
    await tab.follow(link);
    expect(tab.games.sceneError).toBeUndefined();
    expect(tab.store.status.look.position).toContain(position);
  }
});

test('the links that release 0.1.0 recorded open with their tool, their total and their scene', async () => {
  const lines = readFileSync('tests/released/0.1.0/links.jsonl', 'utf8').trim().split('\n');
  const tab = await newTab();
  const { store, games } = tab;
  for (const { name, link, lab } of lines.map((line) => JSON.parse(line))) {
    const former = store.visit;
    await tab.follow(link);
    expect(games.sceneError, name).toBeUndefined();
    expect(store.visit, name).not.toBe(former);
    expect(TOOLS[store.activeTool.name], name).toBe(['Overview', 'Tree'].includes(lab.tool) ? undefined : lab.tool);
    if (lab.total) expect(`= ${number(store.status.look.evaluation.value)}`, name).toBe(lab.total);
    expect(await store.scene(), name).toMatchObject(lab.scene);
  }
});

test('a short link carries each first game to another visitor', async () => {
  const [tab, visitor] = [await newTab(), await newTab()];
  for (const game of ['2048', 'tetris', 'tictactoe']) {
    await tab.games.leaveVisit(game);
    const link = await linkOf(tab);
    expect(link.length).toBeLessThan(275);
    await visitor.follow(link);
    expect(visitor.store.status.look).toEqual(tab.store.status.look);
  }
});

const WRONG = {
  '#v=9&game=tictactoe&moves=5': /newer Plyground.*the game and 1 move/,
  '#v=1&game=shogi': /There is no game "shogi"/,
  '#v=1&game=2048&formula=%3Cimg+src%3Dx+onerror%3Dalert(1)%3E': /What can be saved: the game/,
  '#v=1&game=2048&player=%3Cimg+src%3Dx%3E': /"<img src=x>"/,
  '#v=1&game=2048&packed=left.99999999999.AAAA&depth=1e9': /depth|Move \d+/,
  '#v=1&game=%E0%A4%A': /There is no game/,
};

test('a wrong link names its fault, over the visitor’s own game', async () => {
  const tab = await openLab(OWN);
  for (const [link, words] of Object.entries(WRONG)) {
    await tab.follow(link);
    const { message, saved } = tab.games.sceneError;
    expect(`${message} What can be saved: ${saved?.words}`).toMatch(words);
    expect(tab.store.status.look.position).toBe(OWN.position);
    tab.games.dismissError();
    expect(tab.location.hash).toBe('');
  }
});

test('a link survives mail programs and HTML sources', async () => {
  const tab = await openLab({ game: '2048', position: POSITION, player: { formula: '2*empty - smoothness' } });
  const fields = (await linkOf(tab)).slice(1);
  for (const respelt of [fields.replaceAll('&', '&amp;'), fields.replaceAll('+', '%20'), encodeURIComponent(fields)]) {
    await tab.follow(`#${respelt}`);
    expect(tab.store.visit).toBeDefined();
    expect(tab.store.status.look.position).toBe(POSITION);
    await tab.games.leaveVisit();
  }
});

test('a link’s field in a scene’s file is read as meant, and an unknown one is named', async () => {
  const { games, store } = await newTab();
  await games.visit(new Blob(['{"version":1,"game":"2048","formula":"empty","depth":1,"fromula":"gain"}']));
  expect(store.player.formula).toBe('empty');
  expect(store.notice).toContain('A scene has no field "fromula"');
});

test('an element reads its own switches as the engine reads a scene’s', async () => {
  const { engine } = (await newTab()).store;
  for (const word of ['on', 'true', 'Yes', '1', 'y', 'T', 'OFF', 'false', 'no', '0', 'n', 'f', 'maybe', '2']) {
    const read = engine.scenes('read', { text: `#game=2048&values=${word}` }).then(({ scene }) => scene.view.values);
    const own = Promise.resolve().then(() => isOn(word, 'present'));
    const [engines, elements] = await Promise.all([read, own].map((answer) => answer.catch(() => 'refused')));
    expect(elements, word).toBe(engines);
  }
});
