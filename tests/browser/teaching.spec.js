import { expectAccessible } from './axe.js';
import { expect, test } from './lab.js';

const OPENING = { game: 'tictactoe', moves: '7 8' };
const TILES = { game: '2048', position: '4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0', formula: '20*empty - smoothness' };

const open = (page, fields) => page.goto(`/#${new URLSearchParams({ seed: 1, ...fields })}`);
const verdict = (page) => page.locator('.search [part="verdict"]');
const scrubber = (page) => page.getByRole('slider', { name: 'Step', exact: true });
const codeLine = (page) => page.getByRole('list', { name: 'Pseudocode' }).locator('[aria-current]');
const numberIn = (text) => Number(/[−-]?[\d,.]+/.exec(text)[0].replace('−', '-').replaceAll(',', ''));

// The fixture fails a test on any error in the page.
test.beforeEach(({ lab }) => void lab);

test('a search is stepped, scrubbed, played, copied as a table and presented', async ({ lab, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await open(page, { ...OPENING, show: 'steps' });
  await expect(verdict(page)).toHaveText('At the root, X looks for the highest value.');
  await lab.button('Next step').click();
  await expect(verdict(page)).toHaveText('After Top right, O looks for the lowest value.');
  await expect(lab.board).toContainText('Row 1: XOX.');
  await lab.button('Step back').click();
  await expect(scrubber(page)).toHaveValue('1');

  await lab.button('Copy as a table').click();
  await expect(lab.button('Copied')).toBeVisible();
  const table = await page.evaluate(() => navigator.clipboard.readText());
  const [head, ...rows] = table
    .trim()
    .split('\n')
    .map((row) => row.split('\t'));
  expect(head).toEqual(['Step', 'Node', 'α', 'β', 'v', 'What happens']);
  await expect(scrubber(page)).toHaveAttribute('max', String(rows.length));
  const [step, , alpha, beta, value, sentence] = rows.find((row) => row[5].endsWith('cannot matter.'));
  await scrubber(page).fill(step);
  await expect(verdict(page)).toHaveText(sentence);
  await expect(page.locator('.readings dd')).toHaveText([alpha, beta, value]);
  await expect(codeLine(page)).toHaveText('if α ≥ β: skip the rest');
  await expectAccessible(page, 'Steps');

  await lab.button('Play the steps').click();
  await expect.poll(async () => Number(await scrubber(page).inputValue())).toBeGreaterThan(Number(step) + 1);
  await lab.button('Last step').click();
  await expect(verdict(page)).toContainText('The search is done: X picks');
  await lab.button('Copy as a table').click();
  await expect(lab.button('Copied')).toBeVisible();

  await page.getByLabel(/^Switches/).click();
  await page.getByRole('switch', { name: 'Transposition table' }).click();
  await expect(lab.button('Copy as a table')).toBeVisible();
  await expect(scrubber(page)).toHaveValue('1');
  await lab.button('Present').click();
  await lab.press('PageDown', 'PageDown', 'PageDown', 'PageUp');
  await expect(scrubber(page)).toHaveValue('3');
  await expect(page.getByText('return v', { exact: true })).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByText('search(node, depth, α, β):')).toBeVisible();
});

test('two searches stand side by side, and a switch changes the count of one', async ({ page }) => {
  await open(page, { ...OPENING, player: 'starter', depth: 5, show: 'compare' });
  const [first, second] = ['First search', 'Second search'].map((name) => page.getByRole('group', { name }).first());
  await expect(second).toContainText(/([\d,]+) of \1 positions \(100%\)/);
  await expectAccessible(page, 'Compare');
  await first.locator('summary').click();
  await first.getByRole('combobox', { name: 'Move order' }).selectOption('Best first');
  await expect(first).toContainText(/Alpha-beta, best first.*\([\d.]{1,3}%\)/s);
  await first.getByRole('switch', { name: 'Pruning' }).click();
  await expect(first.locator('.tally')).toContainText('(100%)');
  await open(page, { ...TILES, depth: 3, show: 'compare', switches: 'table=off cutoff=0.05' });
  await expect(first).toContainText(/Expectimax, cut-off.*positions \([\d.]{1,2}%\).*Picks/s);
  await expect(second).toContainText(/Minimax, hostile chance.*Picks/s);
});

test('why not: the expected values per term add up to the difference', async ({ lab, page }) => {
  await open(page, { ...TILES, depth: 2, show: 'why-not' });
  await page.getByRole('combobox', { name: 'Why not' }).selectOption('up');
  await expect(verdict(page)).toContainText(/^Up would .* Up is [\d.]+ behind Down/);
  await expect(page.getByRole('columnheader')).toHaveText(['Expected value', 'Down', 'Up', 'Difference']);
  const differences = page.locator('.search td:last-child');
  const [empty, smoothness, total] = (await differences.allTextContents()).map(numberIn);
  // Each is rounded for the screen.
  expect(Math.abs(empty + smoothness - total)).toBeLessThan(1.1);
  await page.getByRole('list', { name: 'The line after Up' }).getByRole('button').first().click();
  await expect(lab.status('After Up')).toBeVisible();
  await expectAccessible(page, 'Why not?');
  await open(page, { game: '2048', show: 'why-not' });
  await expect(verdict(page)).toContainText('ties with');
  await expect(differences.last()).toHaveText('0');
});

test('practice works on a real position, and lowers a depth that is too large to fill in', async ({ lab, page }) => {
  await open(page, { ...OPENING, show: 'practice' });
  await expect(page.getByText('The deepest that fits')).toBeVisible();
  await open(page, { game: 'tictactoe', position: 'XOX/OOX/.X.', show: 'practice' });
  await lab.button('Check').click();
  await expect(verdict(page)).toHaveText('The value of Bottom left is still to be filled in.');
  const answers = { 'Bottom left': 'loss', 'Bottom right': 'draw', 'the root': '0' };
  for (const [name, text] of Object.entries(answers)) {
    await page.getByRole('textbox', { name: `Value of ${name}`, exact: true }).fill(text);
  }
  await lab.press('Enter');
  await expect(verdict(page)).toHaveText('All correct.');
  await expectAccessible(page, 'Practice');
});

test('the check against the solver lists the mistakes, and the line that beats the player', async ({ lab, page }) => {
  await open(page, { game: 'tictactoe', player: 'rules', show: 'mistakes' });
  await expect(verdict(page)).toContainText('250 of 4,520 positions');
  await expect(page.getByText('As X it cannot be beaten.')).toBeVisible();
  await expectAccessible(page, 'Mistakes');
  const first = page
    .getByRole('list', { name: /^Mistakes/ })
    .getByRole('button')
    .first();
  await first.click();
  await expect(first).toHaveAttribute('aria-pressed', 'true');
  await lab.button('Show how to beat it as O').click();
  await expect(page.getByText('X wins').first()).toBeVisible();
  const preset = page.getByRole('combobox', { name: 'Preset' });
  await preset.selectOption('rating');
  await expect(verdict(page)).toContainText('206 of 4,520 positions');
});

test('UCT is stepped through, with visits on the tree', async ({ page }) => {
  await open(page, { ...OPENING, show: 'steps' });
  await page.getByLabel(/^Switches/).click();
  await page.getByRole('combobox', { name: 'Method' }).selectOption('mcts');
  await expect(verdict(page)).toContainText('Select:');
  await scrubber(page).fill('80');
  await expect(page.getByRole('treeitem', { level: 1 })).toHaveAccessibleName(/\/20\b/);
  await expectAccessible(page, 'Monte Carlo');
});

test('a big tree folds its siblings, works from the keyboard, and turns into dots', async ({ lab, page }) => {
  await open(page, { ...TILES, depth: 2, show: 'steps' });
  const [tree, cursor] = [page.getByRole('tree'), page.getByRole('treeitem', { selected: true })];
  await tree.focus();
  await lab.press('ArrowDown', 'ArrowDown', 'ArrowDown', 'End');
  await expect(cursor).toHaveAccessibleName(/^\d+ more$/);
  await lab.press('Enter');
  await expect(cursor).toHaveAccessibleName(/^New [24]/);
  await expect(page.getByRole('treeitem', { name: /more$/ })).toHaveCount(0);
  await lab.press('ArrowUp');
  await expect(cursor).toHaveAttribute('aria-level', '2');
  await lab.expectAt(0);
  await expect(page.locator('.tree')).toHaveAttribute('data-dots', 'false');
  await lab.button('Show all').click();
  await expect(page.locator('.tree')).toHaveAttribute('data-dots', 'true');
});

test('a node whose children were not kept opens when it is pressed', async ({ lab, page }) => {
  await open(page, { game: 'tictactoe', player: 'perfect', show: 'steps', switches: 'pruning=off' });
  await lab.button('Next step').click();
  const level = (number) => page.getByRole('treeitem', { level: number });
  for (const [number, moves] of [2, 3, 4, 5].map((one) => [one, 10 - one])) {
    await level(number).nth(1).press('Enter');
    await expect(level(number + 1).nth(1)).toBeAttached();
    const fold = page.getByRole('treeitem', { name: /more$/, level: number + 1 });
    if (await fold.count()) await fold.press('Enter');
    await expect(level(number + 1)).toHaveCount(moves);
  }
  await expect(scrubber(page)).toHaveValue('2');
});
