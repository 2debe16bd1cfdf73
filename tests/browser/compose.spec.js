import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { expectAccessible } from './axe.js';
import { said } from './figure-words.js';
import { expect, PHONE, test } from './post.js';

const position = '4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0';
const SCENE = { game: '2048', position, moves: 'right down', player: { formula: '20*empty - smoothness', depth: 1 } };
const NOUGHTS = { game: 'tictactoe', moves: '7 5 3 8' };

const preview = (page) => page.getByRole('group', { name: 'Preview' }).locator('ply-figure');
const snippetBox = (page) => page.getByRole('textbox', { name: 'Figure snippet' });

/** The dialog shows a change in the next frame. */
async function ready(lab) {
  await lab.page.evaluate(() => new Promise(requestAnimationFrame));
  await expect(lab.button('Save as SVG')).toBeEnabled({ timeout: 20_000 });
}

async function compose(lab, kind, scene = SCENE) {
  await lab.open(scene);
  await lab.fromMasthead('Share');
  await lab.button('Figure').click();
  await lab.page.getByRole('group', { name: 'Kind of figure' }).getByRole('button', { name: kind }).click();
}

const fence = (page) => page.getByRole('textbox', { name: 'Fence' });

/** Gives the fence these attributes, in place of any that it has. An empty one is taken out. */
async function edit(page, changes) {
  await expect(fence(page)).toBeEditable();
  let text = await fence(page).inputValue();
  for (const [name, value] of Object.entries(changes)) {
    text = text.replace(new RegExp(`^${name}\\b.*(\\n  .*)*\\n?`, 'm'), '').trimEnd();
    if (value) text += `\n${name}: ${value}`;
  }
  await fence(page).fill(text);
}

async function saved(lab, button) {
  const [download] = await Promise.all([
    lab.page.waitForEvent('download', { timeout: 60_000 }),
    lab.button(button).click(),
  ]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** The browser's own decoder reads the file. */
const decoded = (page, path, mimeType) =>
  page.evaluate(
    async ([base64, kind]) => {
      const decoder = new ImageDecoder({ data: Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)), type: kind });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const { frameCount } = decoder.tracks.selectedTrack;
      const { image } = await decoder.decode({ frameIndex: frameCount - 1 });
      const size = { width: image.displayWidth, height: image.displayHeight };
      image.close();
      return { frames: frameCount, ...size };
    },
    [readFileSync(path).toString('base64'), mimeType],
  );

test('each kind’s snippet shows what its preview did, and its files open', async ({ lab, page, post }) => {
  test.slow();
  await compose(lab, 'Board');
  const figures = [];
  for (const kind of ['Board', 'Moves', 'Terms', 'Tree', 'Steps', 'Plot', 'Race', 'Results', 'Reached']) {
    await page.getByRole('group', { name: 'Kind of figure' }).getByRole('button', { name: kind }).click();
    if (kind !== 'Board') await expect(fence(page)).toHaveValue(new RegExp(`^show: ${kind}`, 'i'));
    if (kind === 'Race') await edit(page, { autoplay: '' });
    if (kind === 'Results' || kind === 'Reached') await edit(page, { arena: 'games=4' });
    await ready(lab);
    const [shown, snippet] = [await said(preview(page)), await snippetBox(page).inputValue()];
    expect(shown.length, kind).toBeGreaterThan(0);
    expect(snippet.length, kind).toBeLessThan(33_000);
    expect(snippet, kind).not.toMatch(/\n\s*\n|[{}]|var\(|currentColor/);
    figures.push({ shown, snippet });

    const svg = readFileSync(await saved(lab, 'Save as SVG'), 'utf8');
    const [width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg).slice(1).map(Number);
    expect(svg, kind).not.toMatch(/var\(|currentColor|NaN/);
    const png = await decoded(page, await saved(lab, 'Save as PNG'), 'image/png');
    expect(png, kind).toEqual({ frames: 1, width: 3 * width, height: 3 * height });
  }

  await page.setViewportSize({ width: 800, height: 4000 });
  await post.open(`<main style="width:680px">${figures.map(({ snippet }) => snippet).join('')}</main>`, '');
  for (const [index, { shown }] of figures.entries())
    await expect.poll(() => said(page.locator('ply-figure').nth(index)), { timeout: 20_000 }).toEqual(shown);
});

test('an edited fence gives the element, and its picture shows with no script', async ({ lab, page, post }) => {
  await compose(lab, 'Board');
  await edit(page, { formula: '', depth: '', seed: '', moves: '', before: '', position, width: '200' });
  await expect(snippetBox(page)).toHaveValue(/<ply-figure game="2048" position="[\d /]+" width="200">\n<svg /);
  const [, ...element] = (await snippetBox(page).inputValue()).split('\n');
  await post.visit(element.join('\n'), '');
  await expect(page.getByRole('img', { name: /^2048\. Row 1/ })).toContainText('128');
});

test('an edited fence outlasts a reload, and never passes for another position’s', async ({ lab, page }) => {
  const reopen = async () => {
    for (const name of ['Share', 'Figure']) await lab.button(name).click();
  };
  await compose(lab, 'Board');
  await edit(page, { caption: 'My own words' });
  await expect(preview(page)).toContainText('My own words');
  await page.reload();
  await reopen();
  await expect(fence(page)).toHaveValue(/My own words/);
  await lab.button('Close').click();
  await lab.button('Step').click();
  await lab.expectAt(3);
  await reopen();
  await ready(lab);
  await expect(fence(page)).not.toHaveValue(/My own words/);
  await lab.button('Back to my own fence').click();
  await expect(preview(page)).toContainText('My own words');
  await lab.button('Start again from the lab').click();
  await expect(fence(page)).not.toHaveValue(/My own words/);
});

test('a textbook tree’s snippet holds its picture', async ({ lab, page }) => {
  await lab.openWith();
  await lab.pickGame('Textbook');
  for (const name of ['Share', 'Figure']) await lab.button(name).click();
  await expect(snippetBox(page)).toHaveValue(/<ply-figure show="tree" game="tree" .*>\n<svg /);
});

test('a fence carries named players, games and metrics, and names stay text', async ({ lab, page, post }) => {
  await compose(lab, 'Results');
  await expect(fence(page)).toHaveValue(/^show: results/);
  await edit(page, { rivals: '<b>Luck</b>: random\n  Roomy: empty', arena: 'games=20', metrics: 'score max_tile' });
  await lab.button('Markdown').click();
  await expect(preview(page).getByRole('columnheader', { name: 'Max tile' })).toBeVisible();
  await ready(lab);
  const shown = await said(preview(page));
  const [, script, lines] = /^(.*)\n\n```plyground\n([^]*)\n```$/.exec(await snippetBox(page).inputValue());
  await post.open(`<pre><code class="language-plyground">${lines.replaceAll('<', '&lt;')}</code></pre>`, script);
  expect(await said(page.locator('ply-figure'))).toEqual(shown);
  await expect(page.getByRole('rowheader')).toHaveText(['<b>Luck</b>', 'Roomy']);
  await expect(page.getByText('20 games each.')).toBeVisible();
});

test('an error shows in place of the figure and its snippet, until it is mended', async ({ lab, page }) => {
  await compose(lab, 'Race');
  await expect(fence(page)).toHaveValue(/^show: race/);
  await edit(page, { rivals: 'A: random; B: emptiness_' });
  await expect(preview(page).getByRole('alert')).toContainText('emptiness_');
  await expect(snippetBox(page)).toHaveCount(0);
  await edit(page, { colour: 'red' });
  await expect(lab.status('A figure has no attribute “colour”')).toBeVisible();
  await edit(page, { colour: '', rivals: 'A: random\n  B: empty', top: '3' });
  await expect(preview(page).getByRole('alert')).toContainText('does not use “top”');
  await expect(snippetBox(page)).toHaveValue(/rivals="A: random; B: empty"/);
  await ready(lab);
  await lab.button('Link').click();
  await lab.button('Figure').click();
  await ready(lab);
});

test('a game’s GIF has a frame for each position', async ({ lab, page }) => {
  await compose(lab, 'Replay', NOUGHTS);
  expect(await decoded(page, await saved(lab, 'Save as GIF'), 'image/gif')).toMatchObject({ frames: 5 });
  await expect(lab.status('Saved 5 frames')).toBeVisible();
});

test('a race’s GIF can be stopped, and is bounded', async ({ lab, page }) => {
  test.slow();
  await compose(lab, 'Race');
  await lab.button('Save as GIF').click();
  await expect(page.getByRole('progressbar', { name: 'GIF' })).toBeVisible();
  await page.getByRole('dialog').getByRole('button', { name: 'Stop' }).click();
  await expect(lab.status('Stopped. Nothing was saved.')).toBeVisible();
  const { frames, width, height } = await decoded(page, await saved(lab, 'Save as GIF'), 'image/gif');
  await expect(lab.status(`Saved ${frames} frames, one for every`)).toBeVisible();
  expect(frames).toBeLessThanOrEqual(150);
  expect(width * height).toBeLessThanOrEqual(500_000);
});

const LABS = {
  'the hosted lab': (lab) => lab.open({ game: 'connect4' }),
  'the lab on disk': (lab) => lab.page.goto(`${pathToFileURL(resolve('dist/index.html'))}#game=connect4`),
  'the offline file': (lab) => lab.page.goto(`${pathToFileURL(resolve('dist/plyground-offline.html'))}#game=connect4`),
  'a saved page': async (lab) => {
    await lab.openWith();
    for (const name of ['Share', 'File']) await lab.button(name).click();
    await lab.page.goto(`${pathToFileURL(await saved(lab, 'Save as a page'))}#game=connect4`);
  },
};

for (const [name, open] of Object.entries(LABS)) {
  test(`${name} gives the files for a site, whose example works from disk`, async ({ lab, page, context }) => {
    await open(lab);
    await expect(lab.board).toHaveAccessibleName('Connect Four board');
    for (const button of ['Share', 'Figure']) await lab.button(button).click();
    await ready(lab);
    const files = unzipSync(readFileSync(await saved(lab, 'Files for your site')));
    for (const file of [
      'plyground.js',
      'plyground-tools.js',
      'plyground-tools-worker.js',
      'plyground-render.mjs',
      'embed.html',
    ])
      expect(readFileSync(`dist/${file}`).equals(files[`plyground/${file}`]), file).toBe(true);
    expect(Object.keys(files)).toEqual(expect.arrayContaining(['plyground/README.txt', 'plyground/LICENSE']));
    for (const [file, bytes] of Object.entries(files).filter(([path]) => !path.endsWith('/'))) {
      mkdirSync(dirname(test.info().outputPath(file)), { recursive: true });
      writeFileSync(test.info().outputPath(file), bytes);
    }
    await context.setOffline(true);
    await page.goto(pathToFileURL(test.info().outputPath('plyground/example.html')).href);
    await expect(page.locator('ply-figure').getByRole('img', { name: /^Connect Four/ })).toBeVisible();
    await expect(lab.board).toHaveAccessibleName('Connect Four board');
    await page.goto(await page.getByRole('link', { name: 'Open in the lab' }).getAttribute('href'));
    await lab.button('JavaScript').click();
    await expect(page.locator('.cm-content')).toContainText('function evaluate');
  });
}

test.describe('on a small phone', () => {
  test.use({ ...PHONE, viewport: { width: 390, height: 664 } });

  test('each kind fits the width, with its preview in sight, and axe finds nothing', async ({ lab, page }) => {
    test.slow();
    await compose(lab, 'Board');
    const dialog = page.getByRole('dialog');
    for (const kind of await dialog.getByRole('group', { name: 'Kind of figure' }).getByRole('button').all()) {
      await kind.tap();
      await ready(lab);
      await expect(preview(page)).toBeInViewport();
      expect(await dialog.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
      await expectAccessible(page, await kind.textContent());
    }
  });
});
