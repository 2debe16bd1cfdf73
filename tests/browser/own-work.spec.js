// Each way in which a person's work was once lost, or went stale unseen.

import { readFileSync } from 'node:fs';
import { expectAccessible } from './axe.js';
import { centre } from './lab.js';
import { expect, test } from './post.js';

const GAME = { game: '2048', seed: 7, moves: 'left down right up left down right up', player: { depth: 1 } };
const PLAY = { mode: 'play' };
const EVOLUTION = 'size=6x6 generations=3 population=8 games=4';

const recent = (page) => page.getByRole('combobox', { name: 'Recent games and formulas' });
const mode = (page, name) => page.getByRole('group', { name: 'Mode' }).getByRole('button', { name }).click();
const verdict = (page) => page.locator('.learn [part="verdict"]');
const head = (page) => page.locator('.learn-head');
const press = (page, name) => head(page).getByRole('button', { name, exact: true }).click();
const total = (page) => page.getByLabel('Total', { exact: true });
const loadNetwork = (page, name) => page.getByLabel('Load a network').setInputFiles(`tests/released/0.1.0/${name}`);

async function secondTab(lab) {
  const other = new lab.constructor(await lab.page.context().newPage());
  await other.page.goto('/');
  await expect(other.board).toBeVisible();
  return other;
}

async function step(lab) {
  const at = await lab.at();
  await lab.button('Step').click();
  // In a game for two, the AI's answer may already be there.
  await lab.expectPast(at);
}

async function choose(page, label, value) {
  await page.getByLabel('Game options').first().click();
  await page.getByRole('combobox', { name: label }).selectOption(value);
  await page.getByLabel('Game options').first().click();
}

test('a typo in one tab does not hold the game back, and each tab reloads its own game', async ({ lab, page }) => {
  await lab.open(GAME);
  const other = await secondTab(lab);
  await lab.formula.fill('3*empty +');
  for (let moves = 0; moves < 3; moves++) await step(other);
  await lab.expectAt(11);
  await expect(lab.formula).toHaveValue('3*empty +');
  await lab.button('Undo').click();
  await expect(lab.formula).toHaveAttribute('aria-invalid', 'false');
  await lab.formula.fill('3*empty + merges');
  await expect(other.formula).toHaveValue('3*empty + merges');
  await other.expectAt(11);

  await other.button('New game').click();
  await expect(lab.status('Another tab changed this game')).toBeVisible();
  await other.choose('Othello');
  await step(other);
  await mode(other.page, 'Play');
  await page.reload();
  await expect(lab.board).toHaveAccessibleName('2048 board');
  await expect(lab.formula).toBeVisible();
});

test('Undo and Ctrl+Z alike bring back a deleted or mistyped formula, and a weight', async ({ lab, page }) => {
  await lab.open({ ...GAME, player: { formula: '4*empty + merges', depth: 1 } });
  for (const undo of [() => lab.button('Undo').click(), () => lab.press('Control+z')]) {
    for (const text of ['', '4*empty + merges + zz']) {
      await lab.formula.fill(text);
      await expect(lab.formula).toHaveAttribute('aria-invalid', 'true');
      await undo();
      await expect(lab.formula).toHaveValue('4*empty + merges');
      await lab.button('Redo').click();
      await expect(lab.formula).toHaveValue(text);
      await undo();
      await expect(lab.formula).toHaveValue('4*empty + merges');
      await expect(lab.formula).toHaveAttribute('aria-invalid', 'false');
    }
    await page.getByRole('slider', { name: 'Weight of empty' }).press('ArrowRight');
    await expect(lab.formula).not.toHaveValue('4*empty + merges');
    await undo();
    await expect(lab.formula).toHaveValue('4*empty + merges');
    await lab.expectAt(8);
  }
});

test('a stroke on a weight table is one edit, and painting leaves Recent alone', async ({ lab, page }) => {
  await lab.open({ ...GAME, player: { formula: '4*empty', depth: 1 } });
  await lab.openTool('Features');
  await lab.button('New weight table').click();
  const cells = page.getByRole('group', { name: 'Weights' }).getByRole('textbox');
  const painted = () => cells.evaluateAll((all) => all.filter(({ value }) => value === '1').length);
  await expect(cells).toHaveCount(16);
  const frame = await page.evaluate(() => document.querySelector('ply-lab').lab.parts.board.drawn.painting.grid.frame);
  const { x, y } = await lab.board.boundingBox();
  for (const row of [0, 1, 2]) {
    const from = { x: x + frame.x + frame.w / 8, y: y + frame.y + (frame.h * (2 * row + 1)) / 8 };
    await lab.drag(from, frame.w * 0.75, 0);
    await expect.poll(async () => (await lab.saved('2048')).player.formula.match(/1 1 1 1/g)?.length).toBe(row + 1);
  }
  await expect(recent(page).locator('option:enabled')).toHaveText([/weights = table\(0 0 0 0/, 'Formula: 4*empty']);
  for (const left of [8, 4, 0]) {
    await lab.button('Undo').click();
    await expect.poll(painted).toBe(left);
  }
  await expect(recent(page).locator('option:enabled')).toHaveCount(3);
});

test('in Play, Undo stops at the person’s first turn and keeps the opponent and the coach', async ({ lab, page }) => {
  await lab.open({ game: 'tictactoe', seats: ['perfect', 'person'], moves: '5 1 9' }, PLAY);
  const state = page.locator('.score b');
  await choose(page, 'Opponent', 'ai');
  await choose(page, 'Coach', 'starter');
  await lab.board.press('Control+z');
  await lab.expectBoard('.../.X./...');
  await lab.press('Control+z');
  await expect(lab.button('Undo')).toBeDisabled();
  await expect(state).toHaveText('Your move');
  expect(await lab.saved('tictactoe')).toMatchObject({ seats: ['ai', 'person'] });

  await lab.button('Previous move').click();
  await expect(state).toHaveText('Looking back');
  await lab.swipe(await centre(lab.board));
  await lab.board.press('1');
  await lab.button('Play on from here →').click();
  await expect(state).toHaveText('Your move');
  await expect.poll(() => lab.saved('tictactoe')).toMatchObject({ undone: 0, by_person: [] });

  await lab.button('New game').click();
  await expect.poll(async () => (await lab.saved('tictactoe')).seed).not.toBe(1);
  expect((await lab.saved('tictactoe')).player).toEqual({ preset: 'starter' });
});

test('Play has gravity, whatever Explain has', async ({ lab, page }) => {
  await page.clock.install();
  await lab.open({ game: 'tetris', position: '.......... TIOL', view: { gravity: false } });
  await mode(page, 'Play');
  await lab.button('Start').click();
  const aSecondOn = () => page.clock.fastForward(1000).then(() => lab.saved('tetris'));
  await expect.poll(aSecondOn, { intervals: [20] }).toMatchObject({ moves: expect.stringMatching(/^T/) });
});

test('an evolution outlasts a reload and a change of game, and says when it is stale', async ({ lab, page }) => {
  await lab.open({
    game: 'tetris',
    player: { formula: 'holes + bumpiness' },
    view: { show: 'learn', learn: EVOLUTION },
  });
  await press(page, 'Learn');
  await expect(verdict(page)).toContainText('fresh games');
  await expect(head(page).getByRole('button', { name: 'Learn' })).toBeVisible();
  const [found, formula] = [await verdict(page).textContent(), await page.locator('.result code').textContent()];
  await page.reload();
  await expect(verdict(page)).toHaveText(found);
  await lab.choose('Nim');
  await lab.pickGame('Tetris');
  await lab.button('Use it').click();
  await expect.poll(async () => (await lab.saved('tetris')).player.formula).toBe(formula);
  await expect(lab.status('Out of date')).toHaveCount(0);

  await lab.openTool('Terms');
  await lab.formula.fill('holes + aggregate_height');
  await lab.openTool('Learn');
  await expect(lab.status('Out of date: the formula changed')).toBeVisible();
  await press(page, 'Learn');
  await expect(page.locator('.result code')).toContainText('aggregate_height');
  await page.getByRole('combobox', { name: 'Your results' }).selectOption({ index: 1 });
  await expect(verdict(page)).toHaveText(found);
  await expectAccessible(page, 'an earlier result');
});

test('a paused training is taken up again after a reload', async ({ lab, page }) => {
  await lab.open({ game: '2048', view: { show: 'learn', learn: 'tuples=4 games=1000000' } });
  const games = async () => Number(/played ([\d,]+)/.exec(await verdict(page).textContent())?.[1].replace(/,/g, ''));
  await press(page, 'Learn');
  await expect.poll(games).toBeGreaterThan(300);
  await press(page, 'Pause');
  await expect(head(page)).toContainText('paused');
  const played = await games();
  const saved = async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), lab.button('Save the network').click()]);
    return readFileSync(await download.path());
  };
  const file = await saved();
  await page.reload();
  await expect.poll(games).toBe(played);
  expect((await saved()).equals(file)).toBe(true);
  await press(page, 'Finish');
  await expect(verdict(page)).toContainText('In 1,000 fresh games');
  // A network that knows nothing scores about 3,000.
  expect(Number(/score of ([\d,]+)/.exec(await verdict(page).textContent())[1].replace(/,/g, ''))).toBeGreaterThan(
    5000,
  );
});

test('a link that needs a network gets the file, and no network is lost to another', async ({ lab, page }) => {
  await lab.open(GAME);
  const own = await lab.formula.inputValue();
  await page.goto('/#game=2048&position=2+4+0+0/2+0+0+0/0+0+0+0/0+0+0+0&formula=2*network&depth=1');
  await expect(page.getByRole('alert')).toContainText('No network is loaded');
  await lab.openTool('Learn');
  await loadNetwork(page, 'fours.network');
  await expect(lab.button('Back to mine')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await lab.openTool('Terms');
  await expect(lab.formula).toHaveValue('2*network');
  await lab.button('Back to mine').click();
  await lab.expectAt(8);
  await lab.openTool('Terms');
  await expect(lab.formula).toHaveValue(own);

  await lab.openTool('Learn');
  const networks = page.getByRole('combobox', { name: 'Your networks' });
  const cells = page.locator('.tuples li').first().locator('[data-in]');
  await networks.selectOption({ index: 1 });
  await expect(cells).toHaveCount(4);
  await loadNetwork(page, 'fives.network');
  await expect(cells).toHaveCount(5);
  await lab.button('Undo').click();
  await expect(cells).toHaveCount(4);
  await page.reload();
  await expect(cells).toHaveCount(4);
  await expect(networks.locator('option:enabled')).toHaveText([/^fives/, /^fours/]);
  await lab.openTool('Terms');
  await expect(total(page)).toHaveText(/\d/);
});

test('the quiz refuses a picture, and one tab’s Undo keeps another’s answers', async ({ lab, page }) => {
  await lab.open({ game: 'tictactoe', view: { show: 'learn', learn: 'expert=quiz' } });
  const count = (tab) => tab.page.locator('.quiz .setup b');
  const answer = async (tab, words) => {
    await tab.page
      .getByRole('button', { name: /^Key \d$/ })
      .first()
      .click();
    await expect(count(tab)).toHaveText(words);
  };
  const files = {
    'cat.gif': Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64'),
    'note.txt': Buffer.from('Hello'),
  };
  for (const [name, buffer] of Object.entries(files)) {
    await page.getByLabel('Load files').setInputFiles({ name, mimeType: 'text/plain', buffer });
    await expect(page.getByRole('alert')).toContainText(`${name}: `);
  }
  const other = await secondTab(lab);
  await answer(lab, '1 answer');
  await lab.button('Clear').click();
  await expect(count(other)).toHaveText('0 answers');
  await answer(other, '1 answer');
  await lab.button('Undo').click();
  await expect(count(other)).toHaveText('2 answers');
  await lab.button('Clear').click();
  await page.reload();
  await lab.button('Undo: Cleared 2 answers.').click();
  await expect(count(lab)).toHaveText('2 answers');
});

test('a record that is damaged or newer is set aside, and never overwritten', async ({ lab, page }) => {
  const aside = {
    'plyground.recent.2048': '{"version":2,"entries":{}}',
    'plyground.edits.2048': '{"version":1,"past":[{"ki',
    'plyground.edits.2048.unread': 'an earlier one',
  };
  await lab.openWith(aside);
  await expect(lab.status('set aside untouched')).toContainText('plyground.edits.2048');
  await lab.button('New game').click();
  await expect(recent(page)).toContainText('Game of 100 moves');
  await expect
    .poll(() => page.evaluate(() => ({ ...localStorage })))
    .toMatchObject({
      'plyground.recent.2048.unread': aside['plyground.recent.2048'],
      'plyground.edits.2048.unread': 'an earlier one',
      'plyground.edits.2048.unread.2': aside['plyground.edits.2048'],
    });
});

test('the lab asks for persistent storage once something is made, and an embed never does', async ({
  lab,
  page,
  post,
}) => {
  let asked = 0;
  await page.exposeFunction('noteAsked', () => asked++);
  await page.addInitScript(() => {
    const { persist } = StorageManager.prototype;
    StorageManager.prototype.persist = function () {
      window.noteAsked();
      return persist.call(this);
    };
  });
  await post.open(
    `<ply-ground game="tetris" formula="holes + bumpiness" show="board learn" learn="${EVOLUTION}"></ply-ground>`,
  );
  await press(page, 'Learn');
  await expect(verdict(page)).toContainText('fresh games');
  await lab.button('Use it').click();
  await expect(lab.status('It is the player on the board now')).toBeVisible();
  expect(
    await page.evaluate(async () => [localStorage.length, sessionStorage.length, await indexedDB.databases()]),
  ).toEqual([0, 0, []]);

  await lab.open(GAME);
  await lab.choose('Othello');
  expect(asked).toBe(0);
  await step(lab);
  await expect.poll(() => asked).toBe(1);
  await page.reload();
  await expect(lab.choice).toBeVisible();
  await step(lab);
  await lab.choose('2048');
  expect(asked).toBe(1);
});

test('a link that arrives just as a visit is left is opened', async ({ lab, page }) => {
  await lab.open(GAME);
  await page.goto('/#game=connect4&moves=4');
  for (const moves of ['4 4', '4 4 4', '4 4 4']) {
    // In one task, as no hand could do.
    await lab.button('Back to mine').evaluate(
      (button, next) => {
        const same = location.hash;
        button.click();
        location.hash = same.endsWith(next) ? same : `#game=connect4&moves=${next}`;
        window.visit = document.querySelector('ply-lab').lab.store.visit;
      },
      moves.replaceAll(' ', '+'),
    );
    await page.waitForFunction(
      () => ![undefined, window.visit].includes(document.querySelector('ply-lab').lab.store.visit),
    );
    await lab.expectAt(moves.split(' ').length);
    await expect(page).toHaveURL(/sum=.*connect4/);
  }
  await page.reload();
  await lab.expectAt(3);
});
