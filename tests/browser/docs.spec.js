// Runs every snippet of the README and the manual, by the language that its fence names, and follows every link.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { COMMAND } from './command.js';
import { expect, LISTENER, onSite, script, test } from './hosts.js';

const PAGES = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];
/** tests/command.rs, manual.spec.js, figures.spec.js, publishing.spec.js, tests/node/figures/ and tests/packages/ run these. */
const TESTED_ELSEWHERE = [
  'docs/command.md',
  'docs/embedding.md',
  'docs/figures.md',
  'docs/generators.md',
  'docs/packages.md',
  'docs/rendering.md',
];
const GAMES = ['2048', 'tetris', 'tictactoe', 'connect4', 'othello', 'chess'];
const FENCE = /^```(\w*)\n(.*?)^```/gms;

const read = (page) => readFileSync(page, 'utf8');
const blocks = (page) => [...read(page).matchAll(FENCE)].map(([, language, code]) => ({ language, code }));
const plyground = (cwd, ...args) => execFileSync(COMMAND, args, { cwd, encoding: 'utf8' });

async function expectEmbeds({ page, site, blog }, element) {
  await blog.open(LISTENER + script(`${site.release}plyground.js`) + element);
  await page.waitForFunction('Object.keys(heard).length > 0', undefined, { timeout: 90_000 });
  await expect(page.locator('.panels, ply-figure :is(svg, table)').first()).toBeVisible();
  expect(await page.evaluate('Object.keys(heard)')).toEqual(['ply-ready']);
}

const asScene = (code, hosts) => expectEmbeds(hosts, `<ply-ground scene='${code.trim()}'></ply-ground>`);

const RUNNERS = {
  html: (code, hosts) => expectEmbeds(hosts, onSite(code, hosts.site)),
  plyground: (code, hosts) => expectEmbeds(hosts, `<pre><code class="language-plyground">${code}</code></pre>`),
  json: asScene,
  python: (code, hosts) =>
    expectEmbeds(hosts, `<ply-figure game="2048"><script type="text/python">${code}</script></ply-figure>`),
  link: asScene,
  database(code, { folder }) {
    writeFileSync(join(folder, 'answers.txt'), code);
    const printed = plyground(folder, 'learn', 'tictactoe', '--method', 'inductive', '--database', 'answers.txt');
    expect(printed).toContain(`of ${code.trim().split('\n').length} positions`);
  },
  sh(code, { folder }) {
    // tests/packages/site.test.js runs the build script.
    const lines = code.replaceAll('\\\n', '').match(/^(?!\.\/build\.sh).+/gm) ?? [];
    for (const line of lines) {
      const [program, ...args] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
      expect(program).toBe('plyground');
      // Some of them take minutes to the end.
      const limit = ['arena', 'learn'].includes(args[0]) ? ['--max-seconds', '0.5'] : [];
      expect(plyground(folder, ...args, ...limit), line).not.toBe('');
    }
  },
  ...Object.fromEntries(
    GAMES.map((game) => [
      game,
      (code, { folder }) => expect(plyground(folder, 'eval', game, '--formula', code)).toContain('Value'),
    ]),
  ),
};

for (const path of PAGES.filter((own) => !TESTED_ELSEWHERE.includes(own) && blocks(own).length > 0)) {
  test(`the snippets of ${path} run`, async ({ page, site, blog }, { outputDir: folder }) => {
    test.slow();
    mkdirSync(folder, { recursive: true });
    // A page's one module is the file that its embed names.
    blog.files['/features.js'] = blocks(path).find(({ language }) => language === 'js')?.code;
    for (const { language, code } of blocks(path).filter((block) => block.language !== 'js')) {
      expect(Object.keys(RUNNERS), code).toContain(language);
      await RUNNERS[language](code, { page, site, blog, folder });
    }
  });
}

/** As GitHub makes them from the headings. */
const anchors = (page) =>
  [
    ...read(page)
      .replace(FENCE, '')
      .matchAll(/^#+ (.*)/gm),
  ].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link in the manual leads somewhere', () => {
  const broken = PAGES.flatMap((page) =>
    [
      ...read(page)
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g),
    ].flatMap(([link, file, anchor]) => {
      const target = file ? resolve(dirname(page), file) : page;
      return existsSync(target) && (!anchor || anchors(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
