// The licences of the other people's code that the built files hold.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pyodideVersion } from '../python.js';

/** The npm packages that end up in the bundles. The rest only build or test them. */
const BUNDLED = [
  'entities',
  'fflate',
  'gifenc',
  'idb-keyval',
  'js-tokens',
  'lit-html',
  'parse5',
  'uqr',
  ...['@codemirror', '@lezer', '@marijn'].flatMap((scope) =>
    readdirSync(`node_modules/${scope}`).map((name) => `${scope}/${name}`),
  ),
  'crelt',
  'style-mod',
  'w3c-keyname',
];
const PYODIDE = `pyodide ${pyodideVersion}

The folder python/ holds Pyodide's own files, unchanged but for an emptied list of packages. Pyodide is under the
Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/, and its source is at https://github.com/pyodide/pyodide.
It holds CPython, copyright 2001 Python Software Foundation, under https://docs.python.org/3/license.html.`;
const WASM = 'wasm32-unknown-unknown';
/** Of a choice of MIT or Apache, the first is taken. */
const LICENCE_FILE = /^(licen[cs]e(?!.apache)|copying)/i;

const cargo = (...args) =>
  execFileSync('cargo', [...args, '--locked', '--quiet', '--no-default-features'], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });

function notice(title, own) {
  // These crates are published without the licence that their repository has.
  const folder = title.startsWith('cozy-chess') ? 'scripts/release/cozy-chess' : own;
  const files = readdirSync(folder).filter((name) => LICENCE_FILE.test(name));
  if (files.length === 0) throw new Error(`${title} has no licence file in ${folder}.`);
  return [title, ...files.sort().map((name) => readFileSync(join(folder, name), 'utf8').trim())].join('\n\n');
}

function crateNotices() {
  const linked = cargo('tree', '--target', WASM, '--edges', 'normal,no-proc-macro', '--prefix', 'none').split('\n');
  const { packages } = JSON.parse(cargo('metadata', '--format-version', '1', '--filter-platform', WASM));
  return packages
    .filter(({ name, version, source }) => source && linked.includes(`${name} v${version}`))
    .map(({ name, version, manifest_path }) => notice(`${name} ${version}`, dirname(manifest_path)));
}

/** The text of THIRD-PARTY-NOTICES.txt. */
export function notices() {
  const sections = [
    "Plyground's scripts hold the software below. Its WebAssembly module also holds parts of Rust's\n" +
      'standard library, copyright The Rust Project Contributors, under the MIT licence.',
    ...BUNDLED.map((name) => notice(name, join('node_modules', name))),
    // idb-keyval's file only refers to this licence, which asks that its text go along.
    readFileSync('scripts/release/Apache-2.0.txt', 'utf8').trim(),
    PYODIDE,
    ...crateNotices(),
  ];
  return `${sections.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
