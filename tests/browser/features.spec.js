// Features of one's own: typed, opened, painted, pasted and written in JavaScript. And fumen.

import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expectAccessible } from './axe.js';
import { test as hosted, script } from './hosts.js';
import { centre, expect, PHONE, test } from './post.js';

const position = '4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0';
const TYPED = 'rough = sum(pairs, abs(a - b))  # as smoothness\n-rough';
const FUMEN = 'v115@HhilGeglRpDeR4AeA8RpAeB8R4B8JeAgWXAFLDmClcJSAVDVSAVG88AYe88AZ3fBA';

const total = (page) => page.getByRole('status', { name: 'Total' });
const weight = (page, row, column) => page.getByRole('textbox', { name: `Row ${row}, column ${column}`, exact: true });
const open = (lab, formula, view) => lab.open({ game: '2048', position, player: { formula, depth: 2 }, view });

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

async function paste(field, text) {
  await field.evaluate((_, own) => navigator.clipboard.writeText(own), text);
  await field.press('ControlOrMeta+a');
  await field.press('ControlOrMeta+v');
}

/** Presses the 64, which is in row 3 and column 3. */
async function paint(lab, press) {
  await lab.button('New weight table').click();
  await lab.page.getByRole('combobox', { name: 'Symmetry' }).selectOption('Left and right');
  await lab.board.scrollIntoViewIfNeeded();
  const { x, y } = await centre(lab.board);
  await press({ x: x + 25, y: y + 25 });
  await expect(weight(lab.page, 3, 2)).toHaveValue('1');
}

test('a plain embed takes a typed feature, and keeps the draft and the focus', async ({ post, lab, page }) => {
  await post.open(`<ply-ground game="2048" position="${position}" depth="2" show="board formula tree"></ply-ground>`);
  await lab.formula.press('ControlOrMeta+a');
  await page.keyboard.type(TYPED, { delay: 20 });
  await expect(total(page)).toHaveText('= −662');
  await expect(lab.formula).toHaveValue(TYPED);
  await expect(lab.formula).toBeFocused();
  const typed = await post.call('best');
  await post.set({ formula: '-smoothness' });
  expect(typed.moves).toEqual((await post.call('best')).moves);
});

test('a typed feature travels in a link and in a saved page', async ({ lab, page, context }) => {
  await open(lab, TYPED);
  await lab.button('Share').click();
  await lab.button('File').click();
  const [download] = await Promise.all([page.waitForEvent('download'), lab.button('Save as a page').click()]);
  const path = test.info().outputPath('page.html');
  await download.saveAs(path);
  await context.setOffline(true);
  await page.goto(pathToFileURL(path).href);
  await expect(page.getByLabel('Total')).toHaveText(/−662$/);
  const link = await page.getByRole('link', { name: 'Open in the lab' }).getAttribute('href');
  await context.setOffline(false);
  await page.goto(`/${new URL(link).hash}`);
  await expect(lab.formula).toHaveValue(TYPED);
  await expect(page.getByRole('treeitem').first()).toBeVisible();
});

test('a built-in feature opens as its definition, and an example adds a term', async ({ lab, page }) => {
  await open(lab, '-smoothness');
  await lab.openTool('Features');
  await lab.button('Open smoothness').click();
  await expect(lab.formula).toHaveValue('smoothness = sum(pairs, abs(a - b))\n-smoothness');
  await lab.button('Try twins').click();
  await expect(total(page)).toHaveText('= −642');
  await expectAccessible(page, 'the guide');
});

test('a table is painted with its mirror image, and pasted from a spreadsheet', async ({ lab, page }) => {
  await open(lab, '0');
  await lab.openTool('Features');
  await paint(lab, ({ x, y }) => page.mouse.click(x, y));
  await expect(total(page)).toHaveText('= 80');
  await paste(weight(page, 1, 1), '1\t2\r\n3\t4\r\n');
  await expect(lab.status('The board is 4 cells wide')).toBeVisible();
  await paste(weight(page, 1, 1), '−1,5\t\t\t\r\n\t\t\t\r\n\t\t\t2\r\n\t\t\t\r\n');
  await expect(total(page)).toHaveText('= 250');
  await expectAccessible(page, 'a table');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a finger paints a table, and plays no move', async ({ lab }) => {
    await open(lab, '0', { show: 'board features' });
    await paint(lab, (from) => lab.swipe(from, 100, 0));
    await expect(weight(lab.page, 3, 1)).toHaveValue('1');
    await lab.expectBoard(position);
  });
});

test('the arena takes a rival with a definition, and plots chances by any typed feature', async ({ lab, page }) => {
  const table = 'table(1 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0)';
  const formula = `free = count(cells, empty)\nfree + count(cells, filled and x == 0) + ${table}`;
  await open(lab, formula, { show: 'arena', rivals: 'f = sum(cells; empty); 2*f; random', arena: 'games=20 goal=128' });
  await lab.button('Run').click();
  await expect(page.getByRole('rowheader')).toHaveText([/free/, /2\*f/, /random/]);
  await page.getByRole('combobox', { name: 'Experiment' }).selectOption('chances');
  for (const name of ['free', 'count(cells, filled and x == 0)', 'table']) {
    await page.getByRole('combobox', { name: 'By', exact: true }).selectOption(name);
    await lab.button('Run').click();
    await expect(page.getByRole('img', { name: `Chance of reaching 128 against ${name}:` })).toBeVisible();
  }
  await page.getByRole('combobox', { name: 'And', exact: true }).selectOption('free');
  await lab.button('Run').click();
  await expect(page.getByRole('img', { name: 'Chance of reaching 128 against table and free' })).toBeVisible();
});

test('an embed’s editor takes a fumen, and gives it back', async ({ post, lab, page }) => {
  await post.open('<ply-ground game="tetris" preview="0" show="board score controls"></ply-ground>');
  await lab.button('Edit').click();
  const text = page.getByRole('textbox', { name: 'Position as text' });
  await paste(text, `https://example.org/?${FUMEN}`);
  await lab.expectBoard('LLL......./LOO....SS./#OO.##SS## TZJ hold=I');
  await lab.button('As fumen').click();
  await expect(text).toHaveValue(FUMEN);
  await lab.button('Done').click();
  await expect.poll(() => post.position()).toBe('LLL......./LOO....SS./#OO.##SS## TZJ hold=I');
});

hosted.describe('in JavaScript', () => {
  const manual = readFileSync('docs/features.md', 'utf8');
  const [element, module] = ['html', 'js'].map((language) => manual.split(`\`\`\`${language}\n`)[1].split('```')[0]);
  const embed = (site, address = 'features.js') =>
    script(`${site.release}plyground.js`) + element.replace('features.js"', `${address}" position="${position}"`);

  hosted('the manual’s feature is rated, drawn and searched, and stays out of links', async ({ page, site, blog }) => {
    blog.files['/features.js'] = module;
    await blog.open(embed(site));
    await expect(page.getByRole('treeitem').first()).toBeVisible();
    const [{ value, terms }, scene] = await page
      .locator('ply-ground')
      .evaluate(async (own) => [await own.evaluate(), await own.getScene()]);
    expect([value, terms[0].marks.flatMap(({ cells }) => cells)]).toEqual([60, [0, 1, 2, 4, 8, 12]]);
    const link = await page.getByRole('link', { name: 'Open in the lab' }).getAttribute('href');
    expect(link + JSON.stringify(scene)).not.toContain('features.js');
  });

  hosted('a scene cannot name a script', async ({ page, site, blog }) => {
    blog.files['/features.js'] = module;
    const link = '#game=2048&formula=small_tiles&features=features.js';
    await blog.open(`${script(`${site.release}plyground.js`)}<ply-ground scene="${link}"></ply-ground>`);
    await expect(page.getByText('There is no feature "small_tiles"')).toBeVisible();
    expect(blog.served.map(({ path }) => path)).not.toContain('/features.js');
  });

  hosted('a missing file and a feature that throws are named', async ({ page, site, blog }) => {
    await blog.open(embed(site));
    await expect(page.getByRole('alert')).toContainText('features.js could not be loaded');
    blog.files['/features.js'] = 'export function small_tiles() { throw new Error("Oops"); }';
    await blog.open(embed(site));
    await expect(page.getByRole('alert')).toContainText('“small_tiles” has failed: Oops. The position is 4 2 4 0/');
  });

  hosted('a module from another origin needs CORS', async ({ page, site, blog }) => {
    site.files['/features.js'] = module;
    await blog.open(embed(site, `${site.origin}/features.js`));
    await expect(page.getByRole('alert')).toContainText('could not be loaded');
    site.headers = () => ({ 'access-control-allow-origin': '*' });
    await page.reload();
    await expect(page.getByLabel('Total')).toHaveText('60');
  });
});
