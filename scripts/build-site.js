// Bundles the front end and the compiled engine into the static site in dist/.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { bundle, bundleElement, bundleEngines, hash, quotable, RELEASE, version } from './bundle.js';
import { homeScreenFiles, installable } from './home-screen.js';
import { renderPages, sitePages, templateOf } from './pages/site-pages.js';
import { pythonFiles } from './python.js';
import { renderCommand } from './render-command.js';
import { siteFiles } from './site-files.js';

const read = (path) => readFileSync(path, 'utf8');

function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}`, text);
  }
}

/** A style sheet, lowered for the same browsers as those inside the scripts. */
async function styleSheet(path) {
  const module = await bundle(`${path}?inline`, {}, 'es');
  return (await import(`data:text/javascript,${encodeURIComponent(module)}`)).default;
}

const engines = await bundleEngines();
const { element, tools } = await bundleElement(engines);

/** What other people's pages load. Each release keeps its own copy. */
const first = {
  'plyground.js': `(${element})()`,
  'plyground-worker.js': engines.files['plyground-worker.js'],
  'plyground-frame.js': await bundle('www/hosts/element/frame-host.ts'),
  'embed.html': read('www/hosts/element/embed.html'),
  'embed.js': await bundle('www/hosts/element/framed.ts'),
  'page.css': read('www/hosts/page.css'),
};
/** These load only when a tool, a custom feature or one of the larger games is used. */
const later = {
  'plyground-tools.js': `document.currentScript.plyground=${tools}`,
  'plyground-tools-worker.js': engines.files['plyground-tools-worker.js'],
  'plyground-editor.js': await bundle('www/hosts/editor/main.ts'),
};
const embed = { ...first, ...later };

const lab = `(${quotable('plygroundBundle', `${engines.full}${await bundle('www/hosts/lab/main.ts', RELEASE)}`)})()`;
const page = read('www/hosts/lab/index.html');
const browserCheck = await bundle('www/hosts/lab/browser-check.ts');

/** The gallery and the manual use the lessons' script and style. */
const pageFiles = {
  'lessons/lesson.js': await bundle('www/hosts/pages/main.ts'),
  'lessons/lesson.css': await styleSheet('www/hosts/pages/index.css'),
};
const [icon] = /<link\s+rel="icon".*?\/>/s.exec(page);
const pages = sitePages(icon);
const labFiles = { 'lab.js': lab, 'page.css': embed['page.css'], 'browser-check.js': browserCheck };
/** The service worker keeps all of these or none. */
const kept = { 'index.html': installable(page), ...labFiles, ...pageFiles, ...pages };

const build = hash(JSON.stringify(kept) + read('www/hosts/lab/service-worker.ts'));
const withBuild = (files) => Object.keys(files).map((file) => `${file}?${build}`);

/** A file that ends in its build's name, and whose scripts and styles are those of that build. */
function stamped([name, text]) {
  const stamp = `Plyground build ${build}`;
  // Minifiers keep a comment that starts with `!`, but may drop any comment in HTML.
  if (!name.endsWith('.html')) return [name, `${text}\n/*! ${stamp} */\n`];
  const [head, body] = text.split(/<\/head>(.*)/s);
  const linked = head.replace(/(lab\.js|page\.css|browser-check\.js|lesson\.(js|css))(?=")/g, `$&?${build}`);
  return [
    name,
    `${linked}</head>${body.replace(/<\/body>\s*<\/html>\s*$/, `<data hidden value="${stamp}"></data>$&`)}`,
  ];
}

const offline = {
  build,
  files: withBuild(labFiles),
  pages: Object.keys(pages).map((file) => file.replace('index.html', '')),
  pageFiles: withBuild(pageFiles),
};
const renderer = { 'plyground-render.mjs': await renderCommand(engines) };
const site = siteFiles({ ...embed, ...renderer });
const offlineScripts = `${site.inline}
<script>${browserCheck}</script>
<script>${lab}</script>
<script>(${quotable('', pageFiles['lessons/lesson.js'])})()</script>`;

rmSync('dist', { recursive: true, force: true });
write(`dist/v/${version}`, embed);
write('dist', {
  ...embed,
  ...Object.fromEntries(Object.entries(kept).map(stamped)),
  'site-files.js': site.script,
  ...pythonFiles(),
  ...homeScreenFiles(),
  'sw.js': await bundle('www/hosts/lab/service-worker.ts', { 'virtual:offline': offline }),
  ...renderer,
});
await renderPages(hash(build + read('dist/plyground-render.mjs')));

const templates = Object.keys(pages).map((path) => templateOf(path, read(`dist/${path}`)));
write('dist', {
  'plyground-offline.html': page
    .replace(/<link rel="stylesheet".*/, () => `<style>${embed['page.css']}${pageFiles['lessons/lesson.css']}</style>`)
    .replace(/\s*<script.*/g, '')
    .replace('</body>', () => `${templates.join('\n')}${offlineScripts}</body>`),
});
