// Every way of hosting.

import { copyFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import {
  ELEMENT,
  expect,
  expectPlays,
  FOLDER,
  frameOf,
  LINK,
  LISTENER,
  nextRelease,
  onSite,
  script,
  snippets,
  test,
  visitAgain,
} from './hosts.js';

test.use({ serviceWorkers: 'allow' });

test.describe('under a sub-path', () => {
  test.afterEach(({ site }) => expect(site.served.filter(({ status }) => status !== 200)).toEqual([]));

  test('the lab plays each game by keys', async ({ page, site }) => {
    await page.goto(site.lab);
    const plot = page.getByRole('slider', { name: 'Move', exact: true });
    for (const [game, key] of [
      ['2048', 'ArrowUp'],
      ['Tetris', 'Space'],
      ['Tic-tac-toe', '5'],
    ]) {
      await page.getByRole('combobox', { name: 'Choose a game' }).selectOption({ label: game });
      await expect(page.getByRole('application', { name: `${game} board` })).toBeVisible();
      await expect(page.getByRole('treeitem').first()).toBeVisible();
      const at = async () => Number(await plot.getAttribute('aria-valuenow'));
      const before = await at();
      await page.keyboard.press(key);
      await expect.poll(at).toBeGreaterThan(before);
    }
  });

  test('a link opens in the lab', async ({ page, site }) => {
    await page.goto(site.lab + LINK);
    await expectPlays(page);
  });

  test('embed.html plays, and leads to the lab beside it', async ({ page, site }) => {
    for (const folder of [site.lab, site.release]) {
      await page.goto(`${folder}embed.html${LINK}`);
      await expectPlays(page);
      const address = await page.getByRole('link', { name: 'Open in the lab' }).getAttribute('href');
      expect(address.split('#')[0]).toBe(site.lab);
    }
  });
});

test('the versioned script plays on another origin without CORS, and fires its events', async ({
  page,
  site,
  blog,
}) => {
  await blog.open(LISTENER + script(`${site.release}plyground.js`) + ELEMENT);
  await expectPlays(page);
  await page.locator('ply-ground').evaluate((element) => element.setAttribute('game', 'shogi'));
  await expect
    .poll(() => page.evaluate('heard'))
    .toMatchObject({
      'ply-ready': { position: 'X../.O./...' },
      'ply-move': { move: '3', position: 'X../.O./..X', by: 'person' },
      'ply-error': { message: expect.stringContaining('shogi') },
    });
  expect(site.served).toHaveLength(1);
});

for (const type of ['text/plain', 'application/octet-stream']) {
  test(`everything works when all but the pages are served as ${type}`, async ({ page, site, blog }) => {
    site.headers = (path) => (path.endsWith('.html') ? {} : { 'content-type': type });
    await blog.open(script(`${site.release}plyground.js`) + ELEMENT);
    await expectPlays(page);
    for (const address of [site.lab, `${site.release}embed.html`]) {
      await page.goto(address + LINK);
      await expectPlays(page);
      await expect(page.getByRole('application')).toBeInViewport({ ratio: 1 });
    }
  });
}

for (const file of ['embed.html', 'index.html']) {
  test(`${file} plays in a frame that allows only scripts`, async ({ page, site, blog }) => {
    await blog.open(frameOf(site.lab + file + LINK, 'sandbox="allow-scripts"'));
    await expectPlays(page.frameLocator('iframe'));
  });
}

test.describe('plyground-frame.js', () => {
  const height = (locator) => locator.evaluate((element) => element.clientHeight);

  test('makes a marked frame as tall as the element would be, at any width', async ({ page, site, blog }) => {
    const frame = (mark) =>
      `<iframe src="${site.release}embed.html${LINK}" ${mark} sandbox="allow-scripts" height="100" style="width:100%;border:0"></iframe>`;
    await blog.open(`${frame('data-plyground="fit"')}${frame('')}<ply-ground scene="${LINK}"></ply-ground>
      ${script(`${site.release}plyground-frame.js`)}${script(`${site.release}plyground.js`)}`);
    const [marked, other] = await page.locator('iframe').all();
    const heights = new Set();
    for (const width of [1200, 700, 400]) {
      await page.setViewportSize({ width, height: 768 });
      const natural = await height(page.locator('ply-ground'));
      await expect.poll(() => height(marked)).toBe(natural);
      heights.add(natural);
    }
    expect(heights.size).toBe(3);
    expect(await height(other)).toBe(100);
  });

  test('fits a frame that loaded before it', async ({ page, site, blog }) => {
    await blog.open(frameOf(`${site.release}embed.html${LINK}`, 'data-plyground="fit"'));
    await expectPlays(page.frameLocator('iframe'));
    await page.addScriptTag({ url: `${site.release}plyground-frame.js` });
    await expect.poll(() => height(page.locator('iframe'))).toBeLessThan(700);
  });
});

test.describe('a content security policy', () => {
  const POLICY = 'content-security-policy';
  /** The manual's policies, in its order. */
  const policies = (site) => {
    const [least, withWorkers, ownSite] = snippets('csp').map((text) => onSite(text, site).trim());
    return { least, withWorkers, ownSite };
  };

  /** Gives a function that lists the directives which have refused something. */
  async function watch(page) {
    await page.addInitScript(() => {
      window.refused = new Set();
      addEventListener('securitypolicyviolation', (event) => window.refused.add(event.effectiveDirective));
    });
    return () => page.evaluate(() => [...window.refused]);
  }

  test('with workers refuses nothing', async ({ page, site, blog }) => {
    const refused = await watch(page);
    await blog.open(script(`${site.release}plyground.js`) + ELEMENT, { [POLICY]: policies(site).withWorkers });
    await expectPlays(page);
    expect(await refused()).toEqual([]);
  });

  test('at its least leaves the engine on the page’s thread', async ({ page, site, blog }) => {
    const refused = await watch(page);
    await blog.open(script(`${site.release}plyground.js`) + ELEMENT, { [POLICY]: policies(site).least });
    await expectPlays(page);
    expect(await refused()).toEqual(['worker-src']);
    expect(page.workers()).toEqual([]);
  });

  test('without workers gives all embeds one instance of the engine', async ({ page, site, blog }) => {
    await page.addInitScript(() => {
      Object.defineProperty(navigator, 'hardwareConcurrency', { value: 8 });

      window.instances = 0;
      WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
        construct: (Instance, args) => (window.instances++, new Instance(...args)),
      });
    });
    await blog.open(script(`${site.release}plyground.js`), { [POLICY]: policies(site).least });
    const chosen = await page.evaluate((html) => {
      document.body.innerHTML = html;
      return Promise.all([...document.body.children].map(async (element) => (await element.best()).move));
    }, '<ply-ground game="tictactoe" position="XX./OO./..."></ply-ground>'.repeat(4));
    expect(chosen).toEqual(['9', '9', '9', '9']);
    expect(await page.evaluate(() => window.instances)).toBe(1);
  });

  test('without blob: uses the worker file on the page’s own origin', async ({ page, site, blog }) => {
    Object.assign(blog.files, site.files);
    await blog.open(script(`${FOLDER}plyground.js`) + ELEMENT, { [POLICY]: policies(site).ownSite });
    await expectPlays(page);
    expect(page.workers().map((worker) => worker.url())).toEqual([`${blog.origin}${FOLDER}plyground-worker.js`]);
  });

  test('for the site lets the lab, its sharing and embed.html work', async ({ page, site }) => {
    const refused = await watch(page);
    site.headers = () => ({ [POLICY]: policies(site).ownSite });
    await page.goto(`${site.release}embed.html${LINK}`);
    await expectPlays(page);
    await page.goto(site.lab + LINK);
    await expectPlays(page);
    await page.evaluate(() => navigator.serviceWorker.ready);
    await page.getByRole('button', { name: 'Share' }).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    // The blob worker is tried before the file.
    expect(await refused()).toEqual(['worker-src']);
  });

  test('that demands Trusted Types needs only lit-html’s', async ({ page, site, blog }) => {
    const policy = `${policies(site).withWorkers}; require-trusted-types-for 'script'; trusted-types lit-html`;
    await blog.open(script(`${site.release}plyground.js`) + ELEMENT, { [POLICY]: policy });
    await expectPlays(page);
  });

  for (const name of ['least', 'withWorkers']) {
    test(`that forbids wasm gives advice and the fallback (${name})`, async ({ page, site, blog }) => {
      const policy = policies(site)[name].replace("'wasm-unsafe-eval'", '');
      const element = '<ply-ground game="2048"><p>A game of 2048.</p></ply-ground>';
      await blog.open(script(`${site.release}plyground.js`) + element, { [POLICY]: policy });
      await expect(page.getByRole('alert')).toContainText("add 'wasm-unsafe-eval' to script-src");
      await expect(page.getByText('A game of 2048.')).toBeVisible();
    });
  }

  test('that forbids wasm needs only frame-src for a frame', async ({ page, site, blog }) => {
    const policy = `default-src 'none'; frame-src ${site.origin}`;
    await blog.open(frameOf(`${site.release}embed.html${LINK}`), { [POLICY]: policy });
    await expectPlays(page.frameLocator('iframe'));
  });
});

test('plyground-offline.html plays from disk, alone, and asks for nothing', async ({ page }, info) => {
  const path = info.outputPath('copy.html');
  copyFileSync('dist/plyground-offline.html', path);
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await page.goto(pathToFileURL(path).href + LINK);
  await expectPlays(page);
  expect(asked.filter((address) => !/^(blob|data):|copy\.html/.test(address))).toEqual([]);
});

test.describe('the hosted lab', () => {
  async function visit(page, site) {
    await page.goto(site.lab);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  }

  const deploy = (site) => Object.assign(site.files, nextRelease(site));

  for (const state of ['down', 'hanging']) {
    test(`works after one visit when the network is ${state}`, async ({ page, site }) => {
      await visit(page, site);
      site.state = state;
      await page.goto(`${site.lab}index.html?class=7${LINK}`);
      await expectPlays(page);
    });
  }

  test('picks up a new release at the next visit, and keeps only that', async ({ page, site }) => {
    // As on GitHub Pages.
    site.headers = () => ({ 'cache-control': 'max-age=600' });
    await visit(page, site);
    deploy(site);
    // On a busy machine it may take longer to arrive than one visit waits.
    await expect(async () => {
      await visitAgain(page, site.lab);
      expect(await page.evaluate(() => window.isNew)).toBe(true);
    }).toPass();
    site.state = 'down';
    await visitAgain(page, `${site.lab}index.html${LINK}`);
    await expectPlays(page);
    expect(await page.evaluate(() => window.isNew)).toBe(true);
    // The old worker makes way once it is idle, or has no page left.
    await expect(async () => {
      await visitAgain(page, site.lab);
      expect(await page.evaluate(() => caches.keys())).toEqual([expect.stringMatching(/ next$/)]);
    }).toPass({ intervals: [1000] });
  });

  test('goes on when a new release is deployed under it, and a reload loses nothing', async ({ page, site }) => {
    await visit(page, site);
    deploy(site);
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringMatching(/ next$/)]);

    const board = page.getByRole('application', { name: 'Tic-tac-toe board' });
    await page.getByRole('combobox', { name: 'Choose a game' }).selectOption({ label: 'Tic-tac-toe' });
    await board.press('3');
    await expect(board).toContainText(/Row 3: ..X/);
    await page.getByRole('button', { name: 'Share' }).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    expect(await page.evaluate(() => window.isNew)).toBeUndefined();

    await page.reload();
    await expect(board).toContainText(/Row 3: ..X/);
    expect(await page.evaluate(() => window.isNew)).toBe(true);
  });
});

test.describe('what a frame downloads', () => {
  for (const game of ['2048', 'connect4', 'chess', 'chess&player=strong']) {
    test(`${game} fetches the tools only if it needs them`, async ({ page, site }) => {
      const asked = [];
      page.on('request', (request) => asked.push(request.url()));
      await page.goto(`${site.release}embed.html#game=${game}&show=board+terms+tree`);
      await expect(page.getByRole('treeitem').first()).toBeVisible();
      expect(asked.some((url) => url.includes('plyground-tools'))).toBe(game.includes('strong'));
    });
  }
});
