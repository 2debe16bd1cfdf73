// The main paths in a stock Firefox. Here `page` is Puppeteer's.

import { copyFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import { firefoxOptions } from '../../scripts/browser.js';
import { comparison, guardedPost } from './code.js';
import { ELEMENT, expect, frameOf, LINK, LISTENER, onSite, script, snippets, test as base } from './hosts.js';

const test = base.extend({
  firefox: [
    async ({ headless }, use) => {
      const browser = await launch({ ...firefoxOptions, headless, timeout: 60_000 });
      await use(browser);
      await browser.close();
    },
    { scope: 'worker', timeout: 90_000 },
  ],

  page: async ({ firefox }, use) => {
    const context = await firefox.createBrowserContext();
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await use(page);
    await context.close();
    // Firefox counts a policy's refusal as an error of the page, and so too a socket that was refused.
    expect(errors.filter((message) => !/^Content-Security-Policy|server at \S+\/leak\.$/.test(message))).toEqual([]);
  },
});

// One worker runs them all, so that Firefox starts once.
test.describe.configure({ mode: 'default' });

const BOARD = '[role=application]';

/** The text, or an attribute, of something in the lab or the embed of a page or frame. */
function read(scope, selector, attribute) {
  const inPage = (css, name) => {
    const element = document.querySelector('ply-lab, ply-ground')?.shadowRoot?.querySelector(css);
    return (name ? element?.getAttribute(name) : element?.textContent) ?? '';
  };
  return scope.evaluate(inPage, selector, attribute);
}

const expectRead = (...where) => expect.poll(() => read(...where), { intervals: [50] });

/** Checks that a page or frame shows the game of `LINK` or `ELEMENT`, has searched it, and takes a key. */
async function expectPlays(page, scope = page) {
  await expectRead(scope, BOARD).toContain('Row 1: X... Row 2: .O.. Row 3: ....');
  await expectRead(scope, '[role=treeitem]', 'aria-level').toBe('1');
  await scope.evaluate(
    (css) => document.querySelector('ply-lab, ply-ground').shadowRoot.querySelector(css).focus(),
    BOARD,
  );
  await page.keyboard.press('3');
  await expectRead(scope, BOARD).toContain('Row 3: ..X.');
}

test('the lab plays each game by keys', async ({ page, site }) => {
  await page.goto(site.lab);
  const at = async () => Number(await read(page, '[role=slider][aria-label=Move]', 'aria-valuenow'));
  const keys = { 2048: 'ArrowUp', Tetris: ' ', 'Tic-tac-toe': '5' };
  for (const [game, key] of Object.entries(keys)) {
    await page.select('ply-lab >>> nav select', game.toLowerCase().replaceAll('-', ''));
    await expectRead(page, BOARD, 'aria-label').toBe(`${game} board`);
    await expectRead(page, '[role=treeitem]', 'aria-level').toBe('1');
    const before = await at();
    await page.keyboard.press(key);
    await expect.poll(at).toBeGreaterThan(before);
  }
});

test('a link opens in the lab', async ({ page, site }) => {
  await page.goto(site.lab + LINK);
  await expectPlays(page);
});

test('an embed on another origin plays, and fires its events', async ({ page, site, blog }) => {
  await blog.open(LISTENER + script(`${site.release}plyground.js`) + ELEMENT);
  await expectPlays(page);
  await page.$eval('ply-ground', (element) => element.setAttribute('game', 'shogi'));
  await expect
    .poll(() => page.evaluate(() => window.heard))
    .toMatchObject({
      'ply-ready': { position: 'X../.O./...' },
      'ply-move': { move: '3', by: 'person' },
      'ply-error': { message: expect.stringContaining('shogi') },
    });
});

for (const file of ['embed.html', 'index.html']) {
  test(`${file} plays in a frame that allows only scripts`, async ({ page, site, blog }) => {
    await blog.open(frameOf(site.lab + file + LINK, 'sandbox="allow-scripts"'));
    const [frame] = page.mainFrame().childFrames();
    await expectRead(frame, BOARD).toContain('Row 1');
    // A corner of the frame, where a click only gives it the focus.
    await page.mouse.click(14, 14);
    await expectPlays(page, frame);
  });
}

test('the least policy is enough, and one without wasm gets advice', async ({ page, site, blog }) => {
  const least = onSite(snippets('csp')[0], site).trim();
  const open = (policy) =>
    blog.open(script(`${site.release}plyground.js`) + ELEMENT, { 'content-security-policy': policy });
  await open(least);
  await expectPlays(page);
  await open(least.replace("'wasm-unsafe-eval'", ''));
  await expectRead(page, '[role=alert]').toContain("add 'wasm-unsafe-eval' to script-src");
});

test('plyground-offline.html plays from disk', async ({ page }, info) => {
  const path = info.outputPath('copy.html');
  copyFileSync('dist/plyground-offline.html', path);
  await page.goto(pathToFileURL(path).href + LINK);
  await expectPlays(page);
});

for (const language of ['javascript', 'python']) {
  test(`${language} that equals a formula gives its values, moves and results`, async ({ page, site, blog }) => {
    test.slow();
    await blog.open(script(`${site.release}plyground.js`) + comparison(language));
    await expect.poll(() => page.evaluate('window.compared'), { timeout: 150_000 }).toBeDefined();
    const [formula, code] = await page.evaluate('window.compared');
    expect(code).toEqual(formula);
  });
}

test('code has no network, no storage and no way into the page', async ({ page, site, blog }) => {
  await blog.open(script(`${site.release}plyground.js`) + guardedPost(blog.origin));
  await expect.poll(() => page.evaluate('window.ways')).toBe('closed');
  expect(blog.served.filter(({ path }) => path.includes('leak'))).toEqual([]);
});
