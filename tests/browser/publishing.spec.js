// One post through each real generator; a deck of real reveal.js; and the gallery.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readFolder } from '../../scripts/release/files.js';
import { expectAccessible } from './axe.js';
import { expect, FOLDER, LISTENER, script, test } from './hosts.js';
import { folderOf, removeFolders, render } from './render.js';

test.afterAll(removeFolders);

const POST = `---\ntitle: A post\ndate: 2020-01-01\nlayout: post\n---\n${readFileSync('tests/browser/blog-post.md', 'utf8')}`;
const FIGURES = 8;

const layout = (content) => `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>A post</title>
<style>body { max-width: 680px; margin: auto; font: 18px/1.5 serif }</style>
${script(`${FOLDER}plyground.js`)}</head><body><main><h1>A post</h1>${content}</main></body></html>`;

const PAGE = POST.replace('layout: post\n', '');
const [MKDOCS, ASTRO] = [resolve('target/mkdocs'), resolve('target/astro/node_modules')];
const isOnPath = (name) => spawnSync('which', [name]).status === 0;

/** The settings that the manual gives in this language, under this heading. */
function documented(heading, language) {
  const [section] = readFileSync('docs/generators.md', 'utf8').split(`## ${heading}\n`)[1].split('\n## ');
  return section.split(`\`\`\`${language}\n`)[1].split('```')[0];
}

/** Each one's sources, and its command. Hugo escapes a feed's posts, and Jekyll's feed has them in CDATA. */
const GENERATORS = {
  Hugo: {
    isInstalled: isOnPath('hugo'),
    command: ['hugo', '--quiet', '--destination', 'built'],
    files: {
      'config.toml': `disableKinds = ["taxonomy", "term"]\n${documented('Hugo', 'toml')}[markup.highlight]\nguessSyntax = true\n`,
      'content/post.md': POST,
      'layouts/_default/_markup/render-codeblock-plyground.html': documented('Hugo', 'text'),
      'layouts/_default/single.html': layout('{{ .Content }}'),
      'layouts/index.xml': `<rss version="2.0"><channel>{{ range .Site.RegularPages }}
        <item><description>{{ .Content | html }}</description></item>{{ end }}</channel></rss>`,
    },
  },
  Jekyll: {
    isInstalled: isOnPath('jekyll'),
    command: ['jekyll', 'build', '--quiet', '--destination', 'built'],
    files: {
      '_config.yml': 'permalink: /:title/\n',
      '_posts/2020-01-01-post.md': POST,
      '_layouts/post.html': layout('{{ content }}'),
      'index.xml': `---\n---\n<feed xmlns="http://www.w3.org/2005/Atom">{% for post in site.posts %}
        <entry><content type="html"><![CDATA[{{ post.content }}]]></content></entry>{% endfor %}</feed>`,
    },
  },
  'MkDocs Material': {
    isInstalled: existsSync(`${MKDOCS}/material`),
    command: ['python3', '-m', 'mkdocs', 'build', '--quiet', '--site-dir', 'built'],
    env: { PYTHONPATH: MKDOCS, NO_MKDOCS_2_WARNING: '1' },
    files: {
      'mkdocs.yml': `site_name: A site\ntheme: { name: material, font: false }\nplugins: []\n${documented('MkDocs Material', 'yaml').replace('plyground/', FOLDER.slice(1))}`,
      'docs/post.md': PAGE,
    },
  },
  Astro: {
    isInstalled: existsSync(`${ASTRO}/astro`),
    command: [`${ASTRO}/.bin/astro`, 'build', '--silent', '--outDir', 'built'],
    env: { ASTRO_TELEMETRY_DISABLED: '1' },
    modules: ASTRO,
    files: {
      'package.json': '{ "type": "module" }',
      'astro.config.mjs': documented('Astro', 'js'),
      'src/pages/post.md': POST.replace('layout: post', 'layout: ../layouts/Post.astro'),
      'src/layouts/Post.astro': layout('<slot />').replace(/<(script|style)/g, '<$1 is:inline'),
    },
  },
};

const publish = (site, files) =>
  Object.assign(site.files, ...Object.entries(files).map(([path, text]) => ({ [`/${path}`]: text })));

/** Scrolls to each figure, and waits until the script has drawn it. */
async function expectLive(page) {
  for (const figure of await page.locator('ply-figure').all()) {
    await figure.scrollIntoViewIfNeeded();
    // Results that were rendered beforehand stay in their slot.
    if (!(await figure.evaluate((one) => one.matches('[data-rendered][arena]'))))
      await expect(figure.locator('.figure > span[dir]')).toBeVisible();
  }
  await expect(page.getByRole('alert')).toHaveCount(0);
}

async function expectWeightWorks(page) {
  await expect(page.locator('#worth')).toHaveText('100');
  await page.getByRole('slider', { name: 'Weight of empty' }).press('ArrowRight');
  await expect(page.locator('#worth')).toHaveText('105');
}

/** The place on the page, and the size, of each figure and paragraph. */
const boxes = (page) =>
  page.locator('ply-figure, p').evaluateAll((all) =>
    all.map((one) => {
      const { x, y, width, height } = one.getBoundingClientRect();
      return `${one.id || one.localName} ${[x, y + scrollY, width, height].map(Math.round)}`;
    }),
  );

for (const [name, { isInstalled, command, env, modules, files }] of Object.entries(GENERATORS)) {
  test.describe(`a post built by ${name}`, () => {
    test.describe.configure({ mode: 'default' });
    test.skip(!isInstalled && !process.env.CI, `${name} is not installed.`);
    let [built, plain, rendered] = [];

    test.beforeAll(() => {
      const cwd = folderOf(files);
      if (modules) symlinkSync(modules, join(cwd, 'node_modules'));
      execFileSync(command[0], command.slice(1), { cwd, env: { ...process.env, ...env } });
      built = join(cwd, 'built');
      plain = readFolder(built);
      expect(render(built, '.')).toMatchObject({ status: 0, stderr: '' });
      rendered = readFolder(built);
    });

    test('works with the script alone', async ({ page, site }) => {
      publish(site, plain);
      await page.goto(`${site.origin}/post/`);
      await expect(page.locator('ply-figure')).toHaveCount(FIGURES);
      await expectWeightWorks(page);
      await expectLive(page);
      const [, mean] = /row="Random">(.*?)</.exec(rendered['post/index.html']);
      await expect(page.locator('#mean')).toHaveText(mean);
    });

    test('reads whole with JavaScript off', async ({ browser, site }) => {
      publish(site, rendered);
      const page = await browser.newPage({ javaScriptEnabled: false });
      await page.goto(`${site.origin}/post/`);
      await expect(page.locator('ply-figure:has(svg, [role=table])').filter({ visible: true })).toHaveCount(FIGURES);
      await expect(page.locator('main')).toContainText(
        'is worth 20, the empty cells add 100 and the best move is down.',
      );
      await expect(page.locator('#f text', { hasText: '<b>&' })).toBeVisible();
      await expect(page.locator('#moves').getByRole('img')).toHaveCount(7);
      await expect(page.locator('#plot').getByRole('img')).toHaveAccessibleName(/over 352 moves, from −\d/);
      const mean = await page.locator('#mean').textContent();
      expect(mean).toMatch(/^\d/);
      await expect(page.locator('#r').getByRole('row', { name: 'Random' })).toContainText(mean);
      await page.close();
    });

    // What follows is the same for every generator.
    if (name !== 'Hugo' && name !== 'Jekyll') return;

    for (const width of [390, 680]) {
      test(`does not shift when the script comes, at ${width} px`, async ({ page, site }) => {
        publish(site, rendered);
        delete site.files[`${FOLDER}plyground.js`];
        await page.setViewportSize({ width, height: 800 });
        await page.goto(`${site.origin}/post/`);
        const before = await boxes(page);
        await page.addScriptTag({ url: `${site.release}plyground.js` });
        await expectLive(page);
        expect(await boxes(page)).toEqual(before);
        await expectWeightWorks(page);
      });
    }

    test('has its figures in its feed, and is not changed by a second run', async ({ page }) => {
      const read = (xml) =>
        new DOMParser().parseFromString(xml, 'text/xml').querySelector('parsererror, description, content').textContent;
      await page.setContent(await page.evaluate(read, String(rendered['index.xml'])));
      await expect(page.locator('ply-figure:has(svg, [role=table])')).toHaveCount(FIGURES);
      await expect(page.locator('#worth')).toHaveText('100');
      expect((await page.locator('#small svg').boundingBox()).width).toBe(36);
      expect(render(built, '.').status).toBe(0);
      expect(readFolder(built)).toEqual(rendered);
    });
  });
}

test('a fence whose lines end in <br> works, and one that has lost its language is reported', async ({
  page,
  site,
}) => {
  const lines = ['game: tictactoe', 'position: x.o/.../...'];
  const broken = `<div class="language-plyground"><div><pre class="language-plyground"><code>${lines.map((line) => `<span>${line}<br></span>`).join('')}</code></pre><button></button></div></div>`;
  const unmarked = `<pre><code>${lines.join('\n')}</code></pre>`;
  publish(site, { 'post.html': layout(broken + unmarked) });
  await page.goto(`${site.origin}/post.html`);
  await expect(page.getByRole('img', { name: /Row 1: X\.O/ })).toBeVisible();
  await expect(page.getByRole('button')).toHaveCount(0);
  await expect(page.getByRole('alert')).toContainText('stayed code');
  const told = { stderr: expect.stringMatching(/post\.html:\d+: warning: .* stayed code/) };
  expect(render(folderOf({ 'post.html': layout(unmarked) }), '.')).toMatchObject({ ...told, status: 2 });
  expect(render(folderOf({ 'post.html': layout(broken + unmarked) }), '.')).toMatchObject({ ...told, status: 0 });
});

test('a rendered page has steps to scrub, type for a phone, and a value that was added later', async ({
  page,
  site,
}) => {
  const figures = `<ply-figure show="steps" game="tree" position="[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"></ply-figure>
    <ply-figure id="r" show="reached" game="2048" arena="games=20" rivals="Luck: random"></ply-figure>`;
  const folder = folderOf({ 'post.html': layout(figures) });
  expect(render(folder, '.').status).toBe(0);
  const added = '<ply-value figure="r" row="Luck"></ply-value></main>';
  publish(site, { 'post.html': String(readFolder(folder)['post.html']).replace('</main>', added) });
  await page.setViewportSize({ width: 390, height: 900 });
  const [still, live] = [
    await (
      await page.context().browser().newContext({ javaScriptEnabled: false, viewport: page.viewportSize() })
    ).newPage(),
    page,
  ];
  for (const own of [still, live]) await own.goto(`${site.origin}/post.html`);
  await expect(still.getByText('The search is done: MAX picks B, for 3.')).toBeVisible();
  await expect(still.locator('#r').getByRole('img')).toHaveAttribute('viewBox', /^0 0 358 /);
  await still.close();
  await expect(live.locator('ply-value')).toHaveText(/^\d/);
  await live.getByRole('button', { name: 'Next step' }).click();
  await expect(live.locator('[aria-live]')).toHaveText('At A, MAX looks for the highest value.');
  await live.getByRole('slider', { name: 'Step' }).press('ArrowRight');
  await expect(live.locator('[aria-live]')).toHaveText('At B, MIN looks for the lowest value.');
});

test('the built command writes an SVG file that a browser opens, and exits with 2 at a fault', async ({ page }) => {
  const folder = folderOf({ 'scene.md': 'game: tictactoe\nposition: X../.O./...' });
  expect(render(folder, '--svg', 'a.svg', 'scene.md')).toMatchObject({ status: 0, stderr: '' });
  expect(render(folder, 'nowhere')).toMatchObject({ status: 2, stderr: expect.stringContaining('no folder') });
  await page.goto(`data:image/svg+xml,${encodeURIComponent(readFolder(folder)['a.svg'])}`);
  await expect(page.getByRole('img')).toHaveAccessibleName(/Row 1: X\.\./);
});

test('a deck of reveal.js has figures on its later slides, and their keys turn no page', async ({ page, site }) => {
  const own = (path) => readFileSync(`node_modules/reveal.js/dist/${path}`);
  publish(site, {
    'reveal.css': own('reveal.css'),
    'reveal.js': own('reveal.js'),
    'markdown.js': own('plugin/markdown.js'),
    'deck.html': `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="reveal.css">${LISTENER}
      ${script(`${FOLDER}plyground.js`)}<div class="reveal"><div class="slides">
      ${'<section>Words</section>'.repeat(4)}
      <section><ply-figure id="f" game="2048" position="4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0" formula="20*empty"></ply-figure>
        <ply-weight figure="f" term="empty"></ply-weight> <ply-value id="worth" figure="f"></ply-value></section>
      <section data-markdown><textarea data-template>\n\`\`\`plyground\nid: moves\nshow: moves\ngame: tictactoe\nposition: x.o/.../...\n\`\`\`\n</textarea></section>
      </div></div><script src="reveal.js"></script><script src="markdown.js"></script>
      <script>Reveal.initialize({ plugins: [RevealMarkdown], transition: 'none' })</script>`,
  });
  await page.goto(`${site.origin}/deck.html`);
  await expect(page.locator('.reveal.ready')).toBeVisible();
  for (let slide = 0; slide < 4; slide++) await page.keyboard.press('ArrowRight');
  await expect(page.locator('#f').getByRole('img')).toBeInViewport({ ratio: 1 });
  await expectWeightWorks(page);
  await expect(page.locator('.present #f')).toBeVisible();
  await page.getByRole('button', { name: 'next slide' }).click();
  await expect(page.locator('.present #moves').getByRole('img')).toHaveCount(7);
  await expect(page.locator('#moves').getByRole('img', { name: 'the best move' })).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => heard['ply-error'])).toBeUndefined();
});

test('the gallery is rendered beforehand, shows each source, and fits a phone', async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`${site.lab}lessons/`);
  await page.getByRole('link', { name: 'Figures' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Figures for a post');
  await expect(page.locator('ply-figure:not([data-rendered]), section:not(:has(ply-figure):has(.source))')).toHaveCount(
    0,
  );
  await expectLive(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page, 'gallery');
});
