// The main paths in WebKitGTK, which has Safari's engine, by plain WebDriver under a virtual display.

import { spawn, spawnSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { post, startHost } from '../../scripts/static-host.js';
import { comparison, guardedPost } from './code.js';
import { ELEMENT, expect, LINK, script, test as base } from './hosts.js';

/** The driver can hang without failing. */
const CALL_MS = 30_000;

const missing = ['WebKitWebDriver', 'xvfb-run'].filter((name) => spawnSync('which', [name]).status !== 0);

async function freeAddress() {
  const host = await startHost();
  await host.close();
  return new URL(host.origin);
}

async function call(method, address, body) {
  const response = await fetch(address, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(CALL_MS) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${address}: ${value.error}. ${value.message}`);
  return value;
}

const test = base.extend({
  /** Sends one command to the browser's session. */
  webkit: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
    async ({}, use) => {
      expect(missing, 'Programs that these tests need').toEqual([]);
      const { origin, port } = await freeAddress();
      // In a group of its own, so that the display and the browser end with it.
      const driver = spawn('xvfb-run', ['-a', '-s', '-screen 0 1440x900x24', 'WebKitWebDriver', `--port=${port}`], {
        detached: true,
        stdio: 'ignore',
      });
      try {
        await expect(() => call('GET', `${origin}/status`)).toPass({ timeout: CALL_MS });
        const { sessionId } = await call('POST', `${origin}/session`, { capabilities: {} });
        const session = `${origin}/session/${sessionId}`;
        await use((command, body = {}) => call('POST', `${session}/${command}`, body));
        await call('DELETE', session);
      } finally {
        process.kill(-driver.pid);
      }
    },
    { scope: 'worker', timeout: 90_000 },
  ],
});

test.skip(missing.length > 0 && !process.env.CI, `WebKit is not tested: ${missing.join(' and ')} not found.`);

// One worker runs them all, so that WebKit starts once.
test.describe.configure({ mode: 'default' });

const BOARD = '[role=application]';

/** Runs `then` on something in the page's lab or first embed. */
const inside = (webkit, selector, then) =>
  webkit('execute/sync', {
    script: `return document.querySelector('ply-lab, ply-ground')?.shadowRoot?.querySelector(arguments[0])${then}`,
    args: [selector],
  });

const expectInside = (...where) => expect.poll(async () => (await inside(...where)) ?? '', { intervals: [100] });

/** Checks that the page shows the game of `LINK` or `ELEMENT`, has searched it, and takes a key. */
async function expectPlays(webkit) {
  await expectInside(webkit, BOARD, '?.textContent').toContain('Row 1: X... Row 2: .O.. Row 3: ....');
  await expectInside(webkit, '[role=treeitem]', '?.getAttribute("aria-level")').toBe('1');
  await inside(webkit, BOARD, '.focus()');
  const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value: '3' }));
  await webkit('actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  await expectInside(webkit, BOARD, '.textContent').toContain('Row 3: ..X.');
}

test('the lab plays in WebKit, and does not call it too old', async ({ webkit, site }) => {
  await webkit('url', { url: site.lab + LINK });
  await expectPlays(webkit);
  expect(await webkit('elements', { using: 'css selector', value: '[role=alert]' })).toEqual([]);
});

test('an embed from another origin plays in WebKit', async ({ webkit, site }) => {
  const blog = await startHost({ '/post.html': post(script(`${site.release}plyground.js`) + ELEMENT) });
  try {
    await webkit('url', { url: `${blog.origin}/post.html` });
    await expectPlays(webkit);
  } finally {
    await blog.close();
  }
});

test('a lesson plays its first figure and presents in WebKit', async ({ webkit, site }) => {
  await webkit('url', { url: `${site.lab}lessons/1-rules.html` });
  const moved = {
    script: 'return document.querySelector("ply-figure").shadowRoot?.querySelector("input")?.value',
    args: [],
  };
  await expect.poll(() => webkit('execute/sync', moved)).toMatch(/^[1-9]/);
  const present = await webkit('element', { using: 'css selector', value: '[data-action=present]' });
  await webkit(`element/${Object.values(present)[0]}/click`);
  const isPresenting = { script: 'return document.querySelector("[data-action=leave]").offsetWidth > 0', args: [] };
  await expect.poll(() => webkit('execute/sync', isPresenting)).toBe(true);
});

test('the offline file plays from disk in WebKit', async ({ webkit }, info) => {
  const path = info.outputPath('copy.html');
  copyFileSync('dist/plyground-offline.html', path);
  await webkit('url', { url: pathToFileURL(path) + LINK });
  await expectPlays(webkit);
});

/** Opens a post, and gives what its script comes to leave under this name. */
async function leftBy(webkit, site, bodyOf, name) {
  const blog = await startHost();
  const read = () => webkit('execute/sync', { script: `return window.${name} ?? null`, args: [] });
  try {
    blog.files['/post.html'] = post(script(`${site.release}plyground.js`) + bodyOf(blog.origin));
    await webkit('url', { url: `${blog.origin}/post.html` });
    await expect.poll(read, { timeout: 150_000 }).not.toBeNull();
    expect(blog.served.filter(({ path }) => path.includes('leak'))).toEqual([]);
    return await read();
  } finally {
    await blog.close();
  }
}

for (const language of ['javascript', 'python']) {
  test(`${language} that equals a formula gives its values, moves and results in WebKit`, async ({ webkit, site }) => {
    test.slow();
    const [formula, code] = await leftBy(webkit, site, () => comparison(language), 'compared');
    expect(code).toEqual(formula);
  });
}

test('code has no network, no storage and no way into the page in WebKit', async ({ webkit, site }) => {
  expect(await leftBy(webkit, site, guardedPost, 'ways')).toBe('closed');
});
