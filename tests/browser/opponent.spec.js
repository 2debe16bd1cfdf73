// The search against a random opponent, and what the tools say when two searches differ.

import { expect, test } from './lab.js';

/** X wins at once in the top right. If it blocks the middle row instead, O wins or loses by its next move. */
const LATE = { game: 'tictactoe', position: 'XX./OO./OX.', formula: '0', depth: 3 };

const open = (page, fields) => page.goto(`/#${new URLSearchParams({ seed: 1, ...fields })}`);
const verdict = (page) => page.locator('.search [part="verdict"]');
const panel = (page) => page.locator('.search');
const side = (page, name) => page.getByRole('group', { name, exact: true });

// The fixture fails a test on any error in the page.
test.beforeEach(({ lab }) => void lab);

test('the opponent is chosen in the search’s settings, and kept', async ({ lab, page }) => {
  const { game, position, ...player } = LATE;
  await lab.open({ game, position, player });
  const block = lab.board.locator('.value[data-move="6"]');
  await expect(block).toHaveAccessibleName(/loses in 2/);
  await page.getByLabel('Search settings: Alpha-beta').click();
  await lab.search.getByRole('combobox', { name: 'Opponent' }).selectOption('Plays at random');
  await expect(block).toHaveAccessibleName(/W50 L50/);
  await expect(lab.search).toContainText('alpha-beta cuts none');
  await expect.poll(async () => (await lab.saved(game)).player.opponent).toBe('random');
  await lab.search.getByRole('combobox', { name: 'Opponent' }).selectOption('Plays its best');
  await expect.poll(async () => (await lab.saved(game)).player).toEqual(player);
});

test('Steps averages the opponent’s moves, and says why nothing is cut', async ({ lab, page }) => {
  await open(page, { game: 'tree', position: 'max(min(3, 6, 9), min(2, 20))', opponent: 'random', show: 'steps' });
  await expect(verdict(page)).toHaveText('At A, MAX looks for the highest value.');
  await lab.button('Next step').click();
  await expect(verdict(page)).toHaveText('At B, MIN plays at random, so the value is the average of 3 moves.');
  for (let step = 0; step < 6; step++) await lab.button('Next step').click();
  await expect(verdict(page)).toHaveText('The average is 1/3 × 3 + 1/3 × 6 + 1/3 × 9 = 6.');
  await lab.button('Last step').click();
  await expect(verdict(page)).toHaveText('The search is done: MAX picks C, for 11.');
  await expect(panel(page)).toContainText('An average needs every reply, so none is cut.');
  await expect(page.getByRole('list', { name: 'Pseudocode' })).not.toContainText('α');
});

test('Compare sets minimax beside expectimax with one choice', async ({ page }) => {
  await open(page, { game: 'tictactoe', moves: '5 7', player: 'perfect', show: 'compare' });
  const second = side(page, 'Second search');
  await expect(second).toContainText(/Picks .*: 0/);
  await second.getByLabel('Second search: Minimax').click();
  await second.getByRole('combobox', { name: 'Opponent' }).selectOption('Plays at random');
  await expect(second).toContainText(/Picks .*: a \d+% chance of a win/);
  await expect(side(page, 'First search')).toContainText(/Picks .*: 0/);
  await expect(panel(page)).toContainText('Expectimax, random opponent');
});

test('a wrong opponent is refused by name', async ({ page }) => {
  await open(page, { ...LATE, opponent: 'randon' });
  await expect(page.getByText(/opponent "randon".*random/).first()).toBeVisible();
});

test('Overview and Steps count the same positions', async ({ lab, page }) => {
  await lab.open({ game: 'connect4', moves: '4 4 3', player: { depth: 3 } });
  const [count] = /[\d,]+(?= positions)/.exec(await lab.search.getByText(/^[\d,]+ positions$/).innerText());
  await lab.openTool('Steps');
  await expect(page.getByText(`${count} of 400 positions`)).toBeVisible();
});

test('in Tetris, Compare opens on two depths', async ({ lab, page }) => {
  await lab.open({ game: 'tetris' });
  await lab.openTool('Compare');
  await expect(side(page, 'First search')).toContainText(/Depth 2[^]*Picks/);
  await expect(side(page, 'Second search')).toContainText(/Depth 1[^]*Picks/);
});
