// Turns one entry of the front end into one script, with the engine inside it.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { initSync, Scenes } from '../www/generated/engine.js';
import { PYTHON } from './python.js';

export const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

export const RELEASE = {
  'virtual:release': { version, publicAddress: process.env.PLYGROUND_URL?.replace(/([^/])$/, '$1/') ?? '' },
};

/** lit-html counts its copies in a global, and an embed leaves nothing behind on its host's page. */
const noLitGlobal = {
  name: 'no-lit-global',
  transform: (code, id) => (id.includes('lit-html') ? code.replace(/\w+\.litHtmlVersions\s*\?\?=/, '') : null),
};

/** While a script's `print()` runs, Chromium calls no policy of Trusted Types, so lit could prepare no template for paper. */
const litPrints = {
  name: 'lit-prints',
  transform(code, id) {
    if (!id.endsWith('lit-html/lit-html.js')) return null;
    const mended = code.replace(/return void 0!==\w+\?\w+\.createHTML\((\w+)\):\1/, 'try{$&}catch{return $1}');
    if (mended === code) throw new Error('lit-html calls its policy in a new way.');
    return mended;
  },
};

/** The minifier leaves the indentation inside templates. */
const noIndentation = {
  name: 'no-indentation',
  enforce: 'pre',
  transform: (code, id) => (id.endsWith('.ts') && /(html|svg)`/.test(code) ? code.replace(/^ +/gm, '') : null),
};

/** A script that is served without a charset is read in its page's, which may not be UTF-8. */
const inAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** The elements must name their attributes before any engine has started, so the build asks one. */
function sceneFields() {
  initSync({ module: readFileSync(new URL('../www/generated/engine.wasm', import.meta.url)) });
  return Object.fromEntries(Scenes.attributeNames().map(([name, group]) => [name, group ?? null]));
}

/** A plugin for the modules that `www/engine/virtual.d.ts` declares. `given` has their default exports. */
export function virtualModules(given) {
  const modules = { ...given, 'virtual:scene-fields': sceneFields(), 'virtual:python': PYTHON };
  return {
    name: 'virtual',
    resolveId: (id) => (id in modules ? `\0${id}` : null),
    load: (id) =>
      id.startsWith('\0') && id.slice(1) in modules ? `export default ${JSON.stringify(modules[id.slice(1)])}` : null,
  };
}

async function chunks(input, given, format, plugins = []) {
  const forNode = format === 'node';
  const { output } = await build({
    configFile: false,
    logLevel: 'warn',
    plugins: [virtualModules(given), noLitGlobal, litPrints, noIndentation, ...plugins],
    ssr: { noExternal: true },
    build: {
      ssr: forNode,
      minify: true,
      write: false,
      target: ['es2022', 'safari16'],
      cssTarget: ['safari16', 'firefox115', 'chrome111'],
      chunkSizeWarningLimit: Infinity,
      modulePreload: false,
      rolldownOptions: {
        input,
        preserveEntrySignatures: (forNode || format === 'es') && 'strict',
        output: {
          format: forNode ? 'es' : format,
          strict: true,
          entryFileNames: '[name].js',
          chunkFileNames: 'shared-[hash].js',
        },
      },
    },
  });
  return output;
}

/** If the tools import all of the element, it stays in one chunk, which minifies better than two. */
const oneElementChunk = ({ element, tools }) => ({
  name: 'one-element-chunk',
  transform: (code, id) => (id.endsWith(tools) ? `import ${JSON.stringify(resolve(element))};${code}` : null),
});

/**
 * The code of `entry` and all that it imports. `modules` gives the default exports of the virtual ones.
 * It is a classic script unless `format` is `es`, since module scripts load neither from disk nor from
 * another origin without CORS. The format `node` is a module that takes its packages' builds for Node.
 */
export async function bundle(entry, modules = {}, format = 'iife') {
  const [{ code }] = await chunks(entry, modules, format);
  return inAscii(code);
}

/**
 * The element and its tools, each with its engine, as expressions: a function that starts the element, given a way to get
 * the tools or none, and the tools as `www/state/tool-loader.ts` expects them. They are bundled as
 * CommonJS chunks, which need no module script to share their code.
 */
export async function bundleElement(engines) {
  const entries = { element: 'www/hosts/element/main.ts', tools: 'www/hosts/tools.ts' };
  const output = await chunks(entries, RELEASE, 'cjs', [oneElementChunk(entries)]);
  const id = hash(output.map((chunk) => chunk.code).join('') + engines.full + engines.small);
  const factories = (parts, wrap = (code) => code) =>
    `{${parts.map((part) => `"./${part.fileName}":function(exports,require){${wrap(inAscii(part.code))}\n}`).join()}}`;
  const withEngine = (code) => `function run(){${code}\n}${engines.full}run()`;
  const isTools = ({ fileName }) => fileName === 'tools.js';
  // The packed engine goes last. Amid the code it would keep gzip from matching what lies on its two sides.

  const element = `function(importTools){
const chunks=${factories(output.filter((chunk) => !isTools(chunk)))},made={};
const require=name=>(made[name]||chunks[name](made[name]={},require),made[name]);
const linker={build:"${id}",importTools,run(part){Object.assign(chunks,part.chunks);require("./tools.js")}};
${engines.small}
require("./element.js")}`;
  return { element, tools: `{build:"${id}",chunks:${factories(output.filter(isTools), withEngine)}}` };
}

export const hash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 12);

/** Base64 of compressed bytes gzips back to their size; base64 of the module itself would cost a third more. */
export const packed = (folder) => gzipSync(readFileSync(`${folder}/engine.wasm`), { level: 9 }).toString('base64');

/** A script that can read its own text, and whose text can stand inside an HTML file. */
export const quotable = (name, code) => `function ${name}(){${code.replace(/<(?=\/?script|!--)/gi, '\\x3c')}}`;

const WORKER_FILES = { small: 'plyground-worker.js', full: 'plyground-tools-worker.js' };

/**
 * For each engine, the statement that declares it as `www/engine/virtual.d.ts` says; and their workers' files.
 * Code that goes through someone else's bundler needs `withSource`.
 */
export async function bundleEngines({ withSource = false } = {}) {
  const engines = { files: {} };
  for (const [name, folder] of [
    ['small', 'www/generated/small'],
    ['full', 'www/generated'],
  ]) {
    const serve = `function(workerPort){${await bundle(`www/engine/${name}-worker.ts`)}}`;
    const [workerFile, source] = [WORKER_FILES[name], `(${serve})(self)`];
    const data = JSON.stringify({
      workerFile,
      serveSource: withSource ? serve : undefined,
      packedModule: packed(folder),
    });
    engines[name] = `const ${name}Engine={serve:${serve},${data.slice(1)};`;
    engines.files[workerFile] = source;
  }
  return engines;
}
