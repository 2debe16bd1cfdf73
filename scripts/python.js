// Pyodide, as the classic scripts that `www/engine/guest/python-source.ts` loads.

import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const PARTS = 8;

const read = (name) => readFileSync(new URL(`../node_modules/pyodide/${name}`, import.meta.url));
export const pyodideVersion = JSON.parse(read('package.json')).version;

const files = {
  loader: read('pyodide.mjs'),
  glue: read('pyodide.asm.mjs'),
  module: read('pyodide.asm.wasm'),
  library: read('python_stdlib.zip'),
  // No package beyond the standard library is served.
  lock: Buffer.from(JSON.stringify({ ...JSON.parse(read('pyodide-lock.json')), packages: {} })),
};

/** Their names change only with Pyodide, so a browser keeps them from one release to the next. */
const parts = Array.from({ length: PARTS }, (_, index) => `python/pyodide-${pyodideVersion}-${index + 1}.js`);

export const PYTHON = {
  parts,
  sizes: Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, bytes.length])),
};

export function pythonFiles() {
  const text = gzipSync(Buffer.concat(Object.values(files)), { level: 9 }).toString('base64');
  const length = Math.ceil(text.length / PARTS);
  const script = (index) => `document.currentScript.plyground="${text.slice(index * length, (index + 1) * length)}"`;
  return Object.fromEntries(parts.map((name, index) => [name, script(index)]));
}
