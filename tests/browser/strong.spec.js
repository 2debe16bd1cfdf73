import { expect, GAMES, test } from './lab.js';
import { searchShown } from '../../scripts/browser.js';

const MIDDLE_GAME = 'r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8';

const decision = (page) => page.evaluate(() => document.querySelector('ply-lab').lab.store.liveSearch.latest.decision);

test('the coach of a new game is strong in every game, and gives a hint', async ({ lab, page }) => {
  await lab.openWith();
  await lab.button('Play a game').click();
  for (const title of GAMES) {
    await lab.pickGame(title);
    await expect(lab.board).toHaveAccessibleName(`${title} board`);
    await lab.button('Hint').click();
    await expect(lab.button('Play it out')).toBeVisible();
    await page.getByLabel('Game options').click();
    await expect(page.getByRole('combobox', { name: 'Coach' })).toHaveValue('strong');
    await page.getByLabel('Game options').click();
  }
});

test('a Tetris player that may hold does so, once the switch is on', async ({ lab, page }) => {
  const position = '#########./#########./#########./#########. SZ hold=I';
  await lab.open({ game: 'tetris', position, player: { preset: 'strong' } });
  await searchShown(page);
  expect((await decision(page)).move).toMatch(/^S/);
  await page.getByLabel(/^Search settings/).click();
  await page.getByLabel('It may hold').check();
  await expect.poll(async () => (await decision(page)).move).toBe('hold');
  await lab.button('Play a game').click();
  await lab.button('Hint').click();
  await expect(lab.status('Hold. It swaps in the I, to go here, which clears four lines.')).toBeVisible();
});

test('an exact aid saves positions, changes no value, and is kept', async ({ lab, page }) => {
  await lab.open({ game: 'connect4', moves: '4 4', player: { formula: 'centre + threes', depth: 7 } });
  await searchShown(page);
  const plain = await decision(page);
  await page.getByLabel(/^Search settings/).click();
  const table = page.getByRole('group', { name: 'Aids that change no value' }).getByLabel('Transposition table');
  await table.check();
  await expect.poll(async () => (await lab.saved('connect4')).player.aids).toBe('table');
  await page.reload();
  await expect(lab.board).toBeVisible();
  await searchShown(page);
  const aided = await decision(page);
  expect(aided.moves).toEqual(plain.moves);
  expect(aided.nodes).toBeLessThan(plain.nodes);
});

test('Explain gives the best few moves their values, and any other once it is asked about', async ({ lab, page }) => {
  await lab.open(
    { game: 'chess', position: MIDDLE_GAME, player: { preset: 'strong', nodes: 20_000 } },
    { mode: 'play' },
  );
  await lab.button('Explain').click();
  await expect(lab.choice).toBeVisible();
  await lab.openTool('Why not?');
  const other = page.getByRole('combobox', { name: 'Why not' });
  await expect(other.getByRole('option').first()).toHaveText(/\(−?[\d.]+\)$/);
  await expect(other.getByRole('option', { name: /^Ba6 \(at most/ })).toHaveCount(1);
  await other.selectOption('d3a6');
  await expect(page.locator('.verdict')).toHaveText(
    /^Ba6 would lose White’s bishop to bxa6\..* Ba6 is [2-6][\d.]* behind/,
  );
});
