// Code in figures and embeds, in a rendered site, and without a network.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { post } from '../../scripts/static-host.js';
import { comparison, EQUALS, guardedPost } from './code.js';
import { expect, script, test, visitAgain } from './hosts.js';
import { folderOf, removeFolders, render } from './render.js';

test.describe.configure({ timeout: 180_000 });
test.afterEach(removeFolders);
const SLOW = { timeout: 90_000 };

const pythonOf = (site) => site.served.filter(({ path }) => path.includes('/python/'));

for (const language of ['javascript', 'python']) {
  test(`${language} that equals a formula gives its values, moves and results`, async ({ page, site, blog }) => {
    await blog.open(script(`${site.release}plyground.js`) + comparison(language));
    const [formula, code] = await (await page.waitForFunction('window.compared', null, SLOW)).jsonValue();
    expect(code).toEqual(formula);
    expect(formula.results.length).toBeGreaterThan(1);
    expect(pythonOf(site).length > 0).toBe(language === 'python');
  });
}

test('code has no network, no storage and no way into the page', async ({ page, site, blog }) => {
  await blog.open(script(`${site.release}plyground.js`) + guardedPost(blog.origin));
  await expect.poll(() => page.evaluate('window.ways'), SLOW).toBe('closed');
  expect(blog.served.filter(({ path }) => path.includes('leak'))).toEqual([]);
});

test('a figure says why its code fails, and the others go on', async ({ page, site, blog }) => {
  blog.files['/bot.js'] = EQUALS.javascript;
  blog.files['/empty.py'] = '\n';
  await blog.open(`${script(`${site.release}plyground.js`)}
    <ply-figure id="empty" game="nim" code="empty.py"></ply-figure>
    <ply-figure id="loops" game="nim" width="99"><script type="text/plain" lang="js">function evaluate() { for (;;); }</script></ply-figure>
    <ply-figure id="lost" game="nim" code="lost.py"></ply-figure>
    <ply-ground game="connect4" code="bot.js" show="board terms"></ply-ground>`);
  await expect(page.locator('#lost').getByRole('alert')).toHaveText('The code at lost.py could not be loaded.');
  await expect(page.locator('#empty').getByRole('alert')).toContainText('The code is empty.');
  await expect(page.locator('#loops').getByRole('alert')).toContainText('more than 5 seconds', SLOW);
  const link = page.getByRole('link', { name: 'Open in the lab' });
  await expect(link).toHaveAttribute('href', /code=export/);
  await page.goto(await link.getAttribute('href'));
  await expect(page.getByLabel('Code that has not run')).toHaveText(EQUALS.javascript);
});

test('a rendered post has its overlay, race and results, and fetches Python only for a change', async ({
  page,
  site,
  blog,
}) => {
  const bot =
    'def evaluate(board):\n\n    empty = sum(row.count(0) for row in board.rows)\n    return {"room": 20 * empty}  # <b>&\n';
  const fence = `show: results\ngame: 2048\narena: games=4\nrivals: random\ncode: |\n${bot.replace(/^(?=.)/gm, '  ')}`;
  const folder = folderOf({
    'bots/bot.py': bot,
    'post.html': post(`${script(`${site.release}plyground.js`)}
      <ply-figure id="f" game="2048" position="2 4 0 0/0 0 0 0/0 0 0 0/0 0 0 8"><script type="text/python">\n${bot}</script></ply-figure>
      <p>At <ply-weight figure="f" term="room"></ply-weight> it is <ply-value figure="f"></ply-value>.</p>
      <ply-figure show="race" autoplay game="2048" code="/blog/bots/bot.py" rivals="random"></ply-figure>
      <ply-figure game="2048" code="${site.lab}theirs.js"></ply-figure>
      <pre><code class="language-plyground">${fence.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</code></pre>`),
  });
  const { status, stdout, stderr } = render(folder, '.');
  expect([status, stderr]).toEqual([0, expect.stringContaining('not a file of this site')]);
  expect(stdout).toMatch(/outside any sandbox\.\nRendered 3 figures/);
  const html = readFileSync(join(folder, 'post.html'), 'utf8');
  render(folder, '.');
  expect(readFileSync(join(folder, 'post.html'), 'utf8')).toBe(html);

  blog.files['/post.html'] = html;
  await page.goto(`${blog.origin}/post.html`);
  await expect(page.locator('ply-value')).toHaveText('260');
  await expect(page.getByRole('table')).toContainText('The code');
  await expect(page.getByRole('button', { name: 'Run the code' })).toBeVisible();
  expect(pythonOf(site)).toEqual([]);
  await expect(page.locator('#f')).toContainText('these need not add up');
  // The key that starts Python counts too.
  await page.locator('ply-weight').press('End');
  await expect(page.locator('ply-value')).toHaveText('1,300', SLOW);
});

test('the renderer stops code that loops, and refuses the code of a link', () => {
  const figure =
    '<ply-figure game="nim"><script type="text/plain" lang="js">function evaluate() { for (;;); }</script></ply-figure>';
  const folder = folderOf({ 'post.html': post(figure) });
  expect(render(folder, '.')).toMatchObject({ status: 2, stderr: expect.stringMatching(/post\.html:1: .*5 seconds/) });
  const link = `#${new URLSearchParams({ game: 'connect4', code: EQUALS.javascript })}`;
  expect(render(folder, '--svg', 'out.svg', link)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no sandbox'),
  });
});

test.describe('once it has been used', () => {
  test.use({ serviceWorkers: 'allow' });

  test('Python and its editor work without a network', async ({ page, site }) => {
    await page.goto(site.lab);
    await page.waitForFunction('navigator.serviceWorker.controller');
    await page.getByRole('button', { name: 'Python', exact: true }).click();
    await expect(page.locator('.terms .name b')).toHaveText(['empty', 'gaps'], SLOW);
    await expect(page.locator('.cm-content')).toBeVisible();
    await page.waitForFunction(`localStorage.getItem('plyground.scene.2048')?.includes('def evaluate')`);
    site.state = 'down';
    await visitAgain(page, site.lab);
    await expect(page.locator('.terms .name b')).toHaveText(['empty', 'gaps'], SLOW);
    await expect(page.locator('.cm-content')).toContainText('def evaluate');
  });
});
