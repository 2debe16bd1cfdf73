// Writes the npm package's files to lib/, from the built site and the compiled engine.

import { chmodSync, readFileSync } from 'node:fs';
import { bundle, bundleElement, bundleEngines, packed } from '../bundle.js';
import { PYTHON } from '../python.js';
import { declarations } from './declarations.js';
import { writeFolder } from './files.js';
import { notices } from './notices.js';

const SCRIPTS = [
  'plyground.js',
  'plyground-worker.js',
  'plyground-frame.js',
  'plyground-tools.js',
  'plyground-tools-worker.js',
  'plyground-editor.js',
  'plyground-render.mjs',
  ...PYTHON.parts,
];
const scripts = Object.fromEntries(SCRIPTS.map((name) => [name, readFileSync(`dist/${name}`, 'utf8')]));

const parts = await bundleElement(await bundleEngines({ withSource: true }));

// A test at run time holds on every server, whereas each bundler picks export conditions in its own way.
const element = `if (typeof document !== 'undefined' && typeof customElements !== 'undefined') {
(${parts.element})(() => import('./tools.js'));
}
export {};
`;

writeFolder('lib', {
  ...scripts,
  ...declarations(),
  'element.js': element,
  'tools.js': `export default ${parts.tools};\n`,
  'engine.js': `const fullEngine={packedModule:"${packed('www/generated')}"};${await bundle('www/hosts/package/engine.ts', {}, 'es')}`,
  'THIRD-PARTY-NOTICES.txt': notices(),
});
chmodSync('lib/plyground-render.mjs', 0o755);
