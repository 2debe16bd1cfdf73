// What a person does in the lab, for the test that does it all in a random order. An action that makes something
// gives back a check that this can still be reached, from any tab.

import { readFileSync } from 'node:fs';
import { expect } from './lab.js';

const TITLES = {
  2048: '2048',
  tetris: 'Tetris',
  tictactoe: 'Tic-tac-toe',
  connect4: 'Connect Four',
  nim: 'Nim',
  chess: 'Chess',
  tree: 'Textbook',
};
const CLASS_LINK = '/#game=connect4&tournament=games%3D2+work%3D50+benchmarks%3Drandom';

const scene = (game, more) => [`plyground.scene.${game}`, JSON.stringify({ version: 1, game, seed: 7, ...more })];

/** Settings under which every long job is short. */
export const STORAGE = Object.fromEntries([
  scene('2048', { moves: 'left down right up', player: { depth: 1 }, view: { learn: 'tuples=4 games=1000000' } }),
  scene('tetris', {
    player: { formula: 'holes + bumpiness' },
    view: { learn: 'size=4x4 generations=3 population=8 games=4' },
  }),
  scene('tictactoe', { view: { learn: 'expert=quiz' } }),
  scene('nim', { view: { rivals: 'random', arena: 'games=20' } }),
  scene('tree', { position: 'max(min(3,5), min(2,9))' }),
  [
    'plyground.tournament.connect4',
    JSON.stringify({
      version: 1,
      rules: 'games=2 work=50',
      entries: [
        { name: 'First', text: 'centre' },
        { name: 'Second', text: 'twos' },
      ],
    }),
  ],
]);

const textbox = ({ page }, name) => page.getByRole('textbox', { name, exact: true });
const recent = ({ page }) => page.getByRole('combobox', { name: 'Recent games and formulas' });
const go = ({ page }, name) => page.locator('button.go', { hasText: name });
const verdict = ({ page }) => page.locator('[part="verdict"]').first();
const saved = (tab, check) => expect.poll(async () => check(await tab.saved('2048')), { intervals: [20] }).toBe(true);

/** Waits until the tab shows this game as it is stored, as a person would who turned to it. */
export function caughtUp({ page }, game) {
  return page.waitForFunction((name) => {
    const { store, autosave, frameRequest } = document.querySelector('ply-lab').lab;
    return (
      store.game && (!name || store.game.catalogue.game === name) && !store.changing && !autosave.newer && !frameRequest
    );
  }, game);
}

async function turnTo(tab, game, tool) {
  await tab.pickGame(TITLES[game]);
  await caughtUp(tab, game);
  if (tool) await tab.openTool(tool);
}

async function step(tab) {
  const at = await tab.at();
  await tab.button('Step').click();
  await tab.expectAt(at + 1);
  return at + 1;
}

async function downloaded(tab, name) {
  const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.button(name).click()]);
  return readFileSync(await download.path());
}

/** It is on the board, or can be picked from Recent. */
const reachesGame =
  ({ seed, moves }) =>
  async (tab) => {
    await turnTo(tab, '2048');
    const { entries } = await tab.page.evaluate(() => JSON.parse(localStorage.getItem('plyground.recent.2048')));
    await expect(recent(tab).locator('option:enabled')).toHaveCount(entries.length);
    const games = [await tab.saved('2048'), ...entries.map((entry) => entry.scene)];
    expect(games.some((game) => game?.seed === seed && game.moves.startsWith(moves))).toBe(true);
  };

const reachesFormula = (formula) => async (tab) => {
  await turnTo(tab, '2048');
  await expect(recent(tab)).toContainText(formula);
};

async function play(tab) {
  const at = await step(tab);
  await saved(tab, ({ moves, undone }) => moves.split(' ').length === at && !undone);
  return reachesGame(await tab.saved('2048'));
}

async function openEntries(tab) {
  await turnTo(tab, 'connect4', 'Tournament');
  await tab.button('Entries').click();
}

async function openRace(tab) {
  await turnTo(tab, '2048');
  for (const name of ['Share', 'Figure', 'Race']) await tab.button(name).click();
  return tab.page.getByRole('dialog').getByRole('textbox', { name: 'Fence', exact: true });
}

/** Each takes the tab, a number that no other action has had, and the other tab. */
export const ACTIONS = {
  async 'a move'(tab) {
    await turnTo(tab, '2048');
    return play(tab);
  },
  async 'a move from the start'(tab) {
    await turnTo(tab, '2048');
    await tab.plot.press('Home');
    await tab.expectAt(0);
    return play(tab);
  },
  async 'a new game'(tab) {
    await turnTo(tab, '2048');
    const { seed } = await tab.saved('2048');
    await tab.button('New game').click();
    await saved(tab, (now) => now.seed !== seed);
    return play(tab);
  },
  async 'a formula, and a preset over it'(tab, number) {
    const formula = `${number}*empty + merges`;
    await turnTo(tab, '2048', 'Terms');
    await tab.formula.fill(formula);
    await saved(tab, ({ player }) => player.formula === formula);
    await tab.page.getByRole('combobox', { name: 'Preset' }).selectOption('greedy');
    await saved(tab, ({ player }) => player.preset === 'greedy' && !player.formula);
    return reachesFormula(formula);
  },
  async 'a typo, while the other tab plays on'(tab, number, other) {
    const typo = `${number}*empty - (`;
    await turnTo(tab, '2048', 'Terms');
    await tab.formula.fill(typo);
    await turnTo(other, '2048');
    const reachesMove = await play(other);
    await tab.expectAt(await other.at());
    await turnTo(tab, 'nim');
    return (last) => reachesMove(last).then(() => reachesFormula(`Unfinished: ${typo}`)(last));
  },
  async 'a move on a link'(tab, number) {
    await tab.page.goto(`/#game=2048&seed=${number}&depth=1`);
    await expect(tab.button('Back to mine')).toBeVisible();
    await step(tab);
    await expect(tab.page).toHaveURL(/moves=/);
    await tab.button('Back to mine').click();
    await expect(tab.button('Back to mine')).toBeHidden();
    return reachesGame({ seed: number, moves: '' });
  },
  async 'a reload'(tab) {
    const games = tab.page.getByRole('combobox', { name: 'Choose a game' });
    const game = await games.inputValue();
    await tab.page.reload();
    await expect(games).toHaveValue(game);
  },
  async 'a look at the tools that make nothing'(tab) {
    await turnTo(tab, 'tictactoe');
    for (const tool of ['Steps', 'Compare', 'Why not?', 'Mistakes']) await tab.openTool(tool);
    await turnTo(tab, 'chess', 'Tables');
  },
  async 'a weight table'(tab, number) {
    await turnTo(tab, 'connect4', 'Features');
    await tab.button('New weight table').click();
    await textbox(tab, 'Row 6, column 4').fill(`${number}01`);
    await tab.press('Enter');
    await expect.poll(async () => (await tab.saved('connect4')).player.formula).toContain(`${number}01`);
    await tab.button('Done').click();
    return async (last) => {
      await turnTo(last, 'connect4', 'Terms');
      await expect(last.formula).toHaveValue(new RegExp(` ${number}01 `));
    };
  },
  async 'an answer in the quiz, cleared and brought back'(tab) {
    await turnTo(tab, 'tictactoe', 'Learn');
    const count = tab.page.locator('.quiz .setup b');
    const before = await count.textContent();
    await tab.page
      .getByRole('button', { name: /^Key \d$/ })
      .first()
      .click();
    await expect(count).not.toHaveText(before);
    const answers = String(await downloaded(tab, 'Save the answers'));
    await tab.button('Clear').click();
    await tab.button('Undo').click();
    return async (last) => {
      await turnTo(last, 'tictactoe', 'Learn');
      expect(String(await downloaded(last, 'Save the answers'))).toContain(answers);
    };
  },
  async 'an answer in an exercise'(tab, number) {
    await turnTo(tab, 'tree', 'Practice');
    await textbox(tab, 'Value of B').fill(String(number));
    return async (last) => {
      await turnTo(last, 'tree', 'Practice');
      await expect(textbox(last, 'Value of B')).toHaveValue(String(number));
    };
  },
  async 'an entry, removed and brought back'(tab, number) {
    const hasEntry = ({ page }) => expect(page.getByRole('list', { name: 'Class' })).toContainText(`${number}*threes`);
    await openEntries(tab);
    await tab.page.locator('.hand-in textarea').fill(`Team ${number}: ${number}*threes`);
    await tab.button('Add').click();
    await hasEntry(tab);
    await tab.button('Remove all').click();
    await tab.button('Undo').click();
    await hasEntry(tab);
    return (last) => openEntries(last).then(() => hasEntry(last));
  },
  async 'a rule'(tab, number) {
    await openEntries(tab);
    await textbox(tab, 'Seed').fill(String(number));
    await tab.press('Enter');
    await expect(tab.page.locator('.way-back')).toContainText(/rule|seed/i);
    return (last) => openEntries(last).then(() => expect(textbox(last, 'Seed')).toHaveValue(String(number)));
  },
  async 'a tournament'(tab) {
    const rows = ({ page }) => page.locator('.ranking tbody tr');
    await openEntries(tab);
    await go(tab, 'Run').click();
    await expect(tab.page.locator('.tournament-head .subtitle')).toHaveText(/^\d+ rounds? in/);
    const table = await rows(tab).allTextContents();
    return async (last) => {
      await turnTo(last, 'connect4', 'Tournament');
      await last.button('Standings').click();
      await expect(rows(last)).toHaveText(table);
    };
  },
  async 'a student’s entry'(tab, number) {
    await tab.page.goto(CLASS_LINK);
    await textbox(tab, 'Your name').fill(`Student ${number}`);
    await textbox(tab, 'Formula').fill(`${number}*twos`);
    await expect(tab.button('Save as a file')).toBeEnabled();
    await tab.button('Leave').click();
    return async (last) => {
      await last.page.goto(CLASS_LINK);
      await textbox(last, 'Your name').fill(`Student ${number}`);
      await last.page.getByRole('button', { name: /^Continue my entry/ }).click();
      await expect(textbox(last, 'Formula')).toHaveValue(`${number}*twos`);
      await last.button('Leave').click();
    };
  },
  async 'a run of the arena'(tab) {
    await turnTo(tab, 'nim', 'Arena');
    await go(tab, 'Run').click();
    await expect(tab.page.locator('.arena-head .subtitle')).toHaveText(/games in/);
    const said = await verdict(tab).textContent();
    return (last) => turnTo(last, 'nim', 'Arena').then(() => expect(verdict(last)).toHaveText(said));
  },
  async 'an evolution'(tab) {
    await turnTo(tab, 'tetris', 'Learn');
    await go(tab, 'Learn').click();
    await expect(verdict(tab)).toContainText('In 2,000 fresh games');
    await expect(go(tab, 'Learn')).toBeVisible();
    const said = await verdict(tab).textContent();
    return (last) => turnTo(last, 'tetris', 'Learn').then(() => expect(verdict(last)).toHaveText(said));
  },
  async 'a network, paused in its training'(tab) {
    await turnTo(tab, '2048', 'Learn');
    await go(tab, 'Learn').click();
    await expect(verdict(tab)).toHaveText(/played [1-9]/);
    await go(tab, 'Pause').click();
    await expect(tab.page.locator('.learn-head')).toContainText('paused');
    const file = await downloaded(tab, 'Save the network');
    return async (last) => {
      await turnTo(last, '2048', 'Learn');
      await expect(go(last, 'Resume')).toBeVisible();
      expect(file.equals(await downloaded(last, 'Save the network'))).toBe(true);
    };
  },
  async 'a fence in the composer'(tab, number) {
    const fence = `show: race\ngame: 2048\nrivals: A: random; B: ${number}*empty`;
    const field = await openRace(tab);
    await field.fill(fence);
    await field.blur();
    await tab.button('Close').click();
    return async (last) => {
      await expect(await openRace(last)).toHaveValue(fence);
      await last.button('Close').click();
    };
  },
};

/** These can come again without taking the place of what they made before. */
export const REPEATED = [
  'a move',
  'a reload',
  'a reload',
  'a formula, and a preset over it',
  'an entry, removed and brought back',
];
