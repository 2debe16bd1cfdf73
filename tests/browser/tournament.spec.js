// A tournament, as a teacher and three students meet it. The games are few and short.

import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectAccessible } from './axe.js';
import { COMMAND } from './command.js';
import { expect, test } from './lab.js';

const SMALL_PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

const names = (page) => page.locator('.ranking tbody th bdi');
const roster = (page) => page.getByRole('list', { name: 'Class' }).getByRole('listitem');
const textbox = (page, name) => page.getByRole('textbox', { name, exact: true });
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

function open(lab, game, rules, entries = []) {
  return lab.openWith({
    [`plyground.scene.${game}`]: JSON.stringify({ version: 1, game, seed: 1, view: { show: 'board tournament' } }),
    'plyground.settings': JSON.stringify({ game }),
    [`plyground.tournament.${game}`]: JSON.stringify({ version: 1, rules, entries }),
  });
}

async function run(page) {
  await press(page, 'Run');
  await expect(page.locator('.tournament-head .subtitle')).toHaveText(/^\d+ rounds? in/, { timeout: 30_000 });
}

async function paste(page, text) {
  await press(page, 'Entries');
  await textbox(page, 'Links, or names and formulas').fill(text);
  await press(page, 'Add');
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: download.suggestedFilename(), mimeType: 'text/plain', buffer: readFileSync(await download.path()) };
}

test('entries that are typed and not yet added outlast a reload', async ({ lab, page }) => {
  const [box, typed] = [textbox(page, 'Links, or names and formulas'), 'Ann: centre\nBen: threes'];
  await open(lab, 'connect4', '');
  await press(page, 'Entries');
  await box.fill(typed);
  await page.reload();
  await press(page, 'Entries');
  await expect(box).toHaveValue(typed);
  await press(page, 'Add');
  await expect(roster(page)).toHaveCount(2);
  await page.reload();
  await press(page, 'Entries');
  await expect(box).toHaveValue('');
});

test('from the teacher’s link to three entries, the standings and the final', async ({ lab, page, browser }) => {
  test.slow();
  await lab.open({ game: 'connect4', moves: '4 4' });
  await lab.openTool('Tournament');
  await expect(names(page)).toHaveCount(8);
  await press(page, 'Entries');
  for (const [rule, value] of [
    ['Games a pair', '4'],
    ['Positions a move', '300'],
  ]) {
    await textbox(page, rule).fill(value);
    await lab.press('Enter');
  }
  await page.getByRole('combobox', { name: 'Ban a feature' }).selectOption('seven_traps');
  await expect(lab.button('Remove seven_traps')).toBeVisible();
  await press(page, 'Class link');
  await expect(page.getByRole('img', { name: 'The link as a QR code' })).toBeVisible();
  await expectAccessible(page, 'the link');
  const link = await textbox(page, 'Link for the class').inputValue();

  const context = await browser.newContext(SMALL_PHONE);
  const phone = await context.newPage();
  await phone.goto(link);
  await expect(
    phone.getByText(/4 games a pair.* 300 positions.* Banned: playouts, copies of presets, seven_traps\./),
  ).toBeVisible();
  const formula = textbox(phone, 'Formula');
  await formula.fill('2*playouts');
  await expect(phone.getByRole('alert')).toContainText('playouts');
  await expect(phone.getByRole('button', { name: 'Save as a file' })).toBeDisabled();
  const write = async (name, text) => {
    await formula.fill(text);
    await textbox(phone, 'Your name').fill(name);
  };
  await write('Ada', '10*threes + centre');
  await expect(phone.getByText(/You beat \d+ of \d+/)).toBeVisible({ timeout: 30_000 });
  await expectAccessible(phone, 'the student’s view');
  expect(await phone.locator('.student').evaluate((view) => view.scrollWidth - view.clientWidth)).toBe(0);
  const scanAgain = async () => {
    await phone.goto('about:blank');
    await phone.goto(link);
    await textbox(phone, 'Your name').fill('Ada');
    await phone.getByRole('button', { name: /^Continue my entry/ }).click();
  };
  for (const again of [() => phone.reload(), scanAgain]) {
    await again();
    await expect(formula).toHaveValue('10*threes + centre');
    await expect(textbox(phone, 'Your name')).toHaveValue('Ada');
  }
  const files = [await downloaded(phone, 'Save as a file')];
  await write('Bo', '-centre');
  files.push(await downloaded(phone, 'Save as a file'));
  await write('<b>Cy</b>', 'threes');
  await press(phone, 'Copy as a link');
  const handed = await textbox(phone, 'Your entry’s link').inputValue();
  expect(await phone.evaluate(() => localStorage.getItem('plyground.scene.connect4'))).toBeNull();
  await context.close();

  await press(page, 'Entries');
  await page.getByLabel('Pick files').setInputFiles(files);
  await expect(roster(page)).toHaveCount(2);
  await paste(page, handed);
  await expect(roster(page)).toHaveText([/Ada.*10\*threes \+ centre/, /Bo.*-centre/, /<b>Cy<\/b>.*threes/]);
  await page.reload();
  await lab.choose('Tic-tac-toe');
  await lab.pickGame('Connect Four');
  await expect(roster(page)).toHaveCount(3);
  await expect(textbox(page, 'Games a pair')).toHaveValue('4');

  await run(page);
  expect((await names(page).allTextContents()).sort()).toEqual(['<b>Cy</b>', 'Ada', 'Bo']);
  await expectAccessible(page, 'the standings');
  expect(String((await downloaded(page, 'Save as CSV')).buffer)).toContain('<b>Cy</b>');

  await press(page, 'Cross-table');
  await expectAccessible(page, 'the cross-table');
  await page.getByRole('button', { name: /^Ada against Bo/ }).click();
  await expect(page.getByText('Ada against Bo, game 1.')).toBeVisible();
  expect((await page.locator('.seats option:checked').allTextContents()).sort()).toEqual(['Ada', 'Bo']);
  await press(page, 'Back to my game');
  await lab.expectAt(2);

  await press(page, 'Full window');
  await press(page, 'Final');
  await page.getByRole('combobox', { name: 'First' }).selectOption('Ada');
  await page.getByRole('combobox', { name: 'Second' }).selectOption('Bo');
  await expect(page.getByRole('group', { name: 'Ada' })).toContainText('threes');
  await expect(page.getByRole('group', { name: 'Bo', exact: true })).toContainText('centre');
  await expect(page.getByText(/(Ada|Bo) wins the final\.|Draw/)).toBeVisible({ timeout: 45_000 });
  await expectAccessible(page, 'the final');
  await lab.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await lab.expectMoves('connect4', '4 4');
});

test('Run takes in what was pasted and not yet added', async ({ lab, page }) => {
  await lab.open({ game: 'tictactoe' });
  await lab.openTool('Tournament');
  await paste(page, 'Ann\ttwos');
  await press(page, 'Run');
  await expect(page.getByText('It takes two entries to play.')).toBeVisible();
  await press(page, 'Entries');
  await textbox(page, 'Links, or names and formulas').fill('Ben\tcorners');
  await press(page, 'Run');
  await expect(page.getByRole('table').first()).toContainText('Ben');
});

test('a bad entry in a pasted sheet is set aside by name, and the others play on', async ({ lab, page }) => {
  await open(lab, 'connect4', 'games=2 work=200');
  await paste(page, 'Ada\ta@x.org\tthrees\nAda\tal@x.org\tcentre\nBo\t\tthrees +\n=Cy\t\t2*threes + centre\n');
  await expect(page.getByText('3 in, 1 set aside')).toBeVisible();
  await expect(roster(page).first()).toHaveText(/Bo\s*Set aside: .+/);
  await expectAccessible(page, 'the entries');
  await textbox(page, 'Games a pair').fill('many');
  await lab.press('Enter');
  await expect(page.getByRole('alert')).toContainText('games');
  await run(page);
  expect(new Set(await names(page).allTextContents()).size).toBe(3);
  await expect(page.getByRole('list', { name: 'Set aside' })).toContainText('Bo');
  expect(String((await downloaded(page, 'Save as CSV')).buffer)).not.toMatch(/(^|,)"?=Cy/m);

  await press(page, 'Entries');
  await press(page, 'Remove Bo');
  await expect(roster(page)).toHaveCount(3);
  await press(page, 'Undo: Removed Bo.');
  await expect(roster(page)).toHaveCount(4);
});

for (const [game, formulas] of Object.entries({
  connect4: { Ada: '10*threes + centre', Bo: 'centre', Cy: 'threes', Di: '-centre' },
  2048: { Ada: '20*empty - smoothness', Bo: 'empty', Cy: '-smoothness' },
})) {
  test(`dropped files give the command’s table in ${game}`, async ({ lab, page }, info) => {
    const folder = info.outputPath('entries');
    mkdirSync(folder, { recursive: true });
    const files = Object.keys(formulas).map((name) => join(folder, `${name}.txt`));
    Object.values(formulas).forEach((formula, i) => writeFileSync(files[i], formula));
    const flags = ['--entries', folder, '--games', '4', '--work', '100', '--seed', '7', '--json'];
    const { standings } = JSON.parse(execFileSync(COMMAND, ['tournament', game, ...flags], { encoding: 'utf8' }));

    await open(lab, game, 'games=4 work=100 seed=7');
    await expect(lab.button('Entries')).toBeVisible();
    const browser = await page.context().newCDPSession(page);
    const data = { items: [], files: files.toReversed(), dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await browser.send('Input.dispatchDragEvent', { type, x: 200, y: 300, data });
    await expect(roster(page)).toHaveCount(files.length);
    await run(page);
    await expect(names(page)).toHaveText(standings.map(({ name }) => name));
    const sheet = execFileSync(COMMAND, ['tournament', game, ...flags.slice(0, -1), '--csv'], { encoding: 'utf8' });
    expect(String((await downloaded(page, 'Save as CSV')).buffer).trim()).toBe(sheet.trim());

    await press(page, 'Final');
    await expect(page.locator('.finalist .who b')).toHaveText(standings.slice(0, 2).map(({ name }) => name));
  });
}

test('six hundred entries can be stopped, and the projector holds the first sixty', async ({ lab, page }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  const entries = Array.from({ length: 600 }, (_, i) => ({ name: `Student ${i + 1}`, text: `${i}*threes + centre` }));
  await open(lab, 'connect4', 'games=20 work=200', entries);
  await expect(page.getByText('600 in')).toBeVisible();
  await press(page, 'Run');
  await press(page, 'Full window');
  await expect(names(page)).toHaveCount(60);
  await expect(names(page).last()).toBeInViewport({ ratio: 1 });
  await press(page, 'Stop');
  await expect(page.getByText(/^Stopped after/)).toBeVisible();
});
