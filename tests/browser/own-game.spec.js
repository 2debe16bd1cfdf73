// Boards of other sizes, and games that are scripts: played, changed, broken, shared and put in a post.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { post } from '../../scripts/static-host.js';
import { expectAccessible } from './axe.js';
import { script, test as hosted } from './hosts.js';
import { centre, expect, PHONE, test } from './lab.js';
import { folderOf, removeFolders, render } from './render.js';

test.describe.configure({ timeout: 180_000 });
const SLOW = { timeout: 90_000 };

const [JAVASCRIPT, PYTHON] = ['js', 'py'].map((kind) => readFileSync(`examples/games/clobber.${kind}`, 'utf8'));
const SMALLER = JAVASCRIPT.replace(/start: .*/, "start: ['OXOXO', 'XOXOX'],").replace("'Clobber'", "'Two rows'");
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;
const spot = (lab, name) => lab.board.getByRole('button', { name });
const editor = (page) => page.locator('.cm-content');
const fault = (page) => page.locator('#code-error');

async function write(page, text) {
  await editor(page).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

test('a size is chosen in the options, and lasts for the next game', async ({ lab, page }) => {
  await lab.open({ game: 'tictactoe' });
  await page.getByLabel('Game options').click();
  await page.getByRole('combobox', { name: 'Columns' }).selectOption('5');
  await lab.expectBoard('...../...../.....');
  await page.getByLabel('Game options').click();
  await spot(lab, 'Play e3').click();
  await lab.expectMoves('tictactoe', 'e3');
  await page.reload();
  await lab.expectBoard('....X/...../.....');
  await lab.button('New game').click();
  await lab.expectBoard('...../...../.....');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a piece is tapped or dragged, and a pass is a button', async ({ lab }) => {
    await lab.open({ game: 'checkers', seats: ['person', 'person'] }, { mode: 'play' });
    await lab.tap(spot(lab, 'Choose c3'));
    await lab.tap(spot(lab, 'Play c3-d4'));
    await lab.expectMoves('checkers', 'c3-d4');
    const [from, beside] = [await centre(spot(lab, 'Choose f6')), await centre(spot(lab, 'Choose h6'))];
    const cell = (beside.x - from.x) / 2;
    await lab.swipe(from, -cell, cell);
    await lab.expectMoves('checkers', 'c3-d4 f6-e5');
    await lab.pickGame('Go 7×7');
    await lab.tap(spot(lab, 'Play Pass'));
    await lab.expectMoves('go', expect.stringMatching(/^pass \w+$/));
  });
});

test('changed rules go on the board, and broken ones are named by their line and kept', async ({ lab, page }) => {
  await lab.open({ game: 'nim' });
  await lab.pickGame('Your own game…');
  await expect(page.getByText('No rule is broken')).toBeVisible();
  await expectAccessible(page, 'the rules');
  await write(page, SMALLER);
  await expect(lab.board).toHaveAccessibleName('Two rows board');

  const taking = 'cells[from] = 0;';
  for (const [slip, words] of [
    ['cells[from] = nothing;', 'ReferenceError'],
    ['while (to >= 0);', 'This loop was still running'],
    ['board.cells[from] = 0;', 'play changes the board that it was given'],
  ]) {
    await write(page, SMALLER.replace(taking, slip));
    await expect(fault(page)).toContainText(`Line ${lineOf(SMALLER, taking)}: ${words}`, SLOW);
  }
  await page.reload();
  await expect(fault(page)).toContainText('play changes the board');
  await expect(lab.board).toHaveAccessibleName('Two rows board');

  await write(page, PYTHON.replace('list(board.cells)', 'board.cells'));
  await expect(fault(page)).toContainText(`Line ${lineOf(PYTHON, 'cells[end], cells[start]')}:`, SLOW);
  await write(page, PYTHON);
  await expect(lab.board).toHaveAccessibleName('Clobber board', SLOW);
  await expect(fault(page)).toBeEmpty();
  await lab.button('Step').click();
  await lab.expectAt(1);
});

test('a link’s rules wait for a press, and a formula and code then meet in a tournament', async ({ lab, page }) => {
  await page.goto(`/#${new URLSearchParams({ game: 'own', script: SMALLER, show: 'board tournament' })}`);
  await expect(page.getByLabel('Code that has not run')).toContainText('Two rows');
  await lab.button('Run the code').click();
  await expect(lab.board).toHaveAccessibleName('Two rows board');
  await lab.button('Entries').click();
  const files = { 'Ada.txt': 'active + material', 'Bo.js': 'function evaluate(board) { return board.rows[0][0]; }' };
  await page
    .getByLabel('Pick files')
    .setInputFiles(
      Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
    );
  await expect(lab.status('2 entered')).toBeVisible(SLOW);
  await lab.button('Run').click();
  await expect(page.locator('.ranking tbody tr').filter({ hasText: /Ada|Bo/ })).toHaveCount(2, SLOW);
  await lab.button('Final').click();
  await expect(page.getByText(/Move [2-9]: /)).toBeVisible(SLOW);
});

hosted(
  'a post has a shipped script, its own rules and another size, live and rendered',
  async ({ page, site, blog }) => {
    const fence = `script: |\n${SMALLER.replace(/^(?=.)/gm, '  ')
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')}`;
    const body = `${script(`${site.release}plyground.js`)}
    <ply-figure id="seeds" game="mancala" moves="d1" formula="stored"></ply-figure>
    <ply-figure id="wide" game="connect4" size="9x4" moves="5 5 5" formula="centre"></ply-figure>
    <pre><code class="language-plyground">id: own\nformula: material\nmoves: a1-a2\n${fence}</code></pre>
    <p id="told">${['seeds', 'wide', 'own'].map((id) => `<ply-value figure="${id}"></ply-value>`).join(' ')}</p>`;
    await blog.open(body);
    await expect(page.locator('#told')).toHaveText('1 −1 −1', SLOW);
    const folder = folderOf({ 'post.html': post(body) });
    expect(render(folder, '.').stdout).toContain('Rendered 3 figures');
    expect(readFileSync(join(folder, 'post.html'), 'utf8')).toContain('Two rows');
    removeFolders();
  },
);
