// Checks the layout of the sources in the current folder: no import circle in www/, no import against its layers,
// no view that reaches beyond drawing, and no game's name in generic code, there or in src/.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** The parts of www/. Each may import itself and those before it. */
const LAYERS = 'generated site.ts engine scene draw views state controls panels tools games hosts'.split(' ');
const REGISTRIES = ['www/games/first.ts', 'www/games/all.ts'];
/** The views, with each game's painter, and all else that they may reach. */
const VIEW = /^www\/(views\/|games\/\w+\/painter\.ts)/;
const PURE = /^www\/(views\/|draw\/|games\/|engine\/types\.ts)/;
const RUST_TESTS = /\/(tests\.rs|conformance\/|tests\/|properties\/)/;

/** Where a game's name is at home. The lessons and the gallery are about particular games. */
const MAY_NAME_GAMES = [
  'www/games/',
  'www/hosts/lessons/',
  'www/hosts/gallery/',
  'src/games/',
  'src/teach/challenges.rs',
];
/** Text for the reader that names a game as an example. */
const PROSE = ['as in game=\\"2048', "such as { game: '2048' }", '<meta name="description"'];

const IMPORT = /\b(?:from|import)\s*\(?'(\.[^'?]*)/g;
const COMMENT = /(?<=^|[\s(])(?:\/\/.*|\/\*[^]*?\*\/)/gm;
const RUST_TEST_MODULE = /^#\[cfg\(test\)\]\nmod \w+ \{$[^]*?^\}/gm;

const blanked = (text) => text.replace(/.+/g, '');
const codeOf = (file) => readFileSync(file, 'utf8').replace(COMMENT, blanked).replace(RUST_TEST_MODULE, blanked);

const files = ['www', 'src']
  .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name.replaceAll('\\', '/')}`))
  .filter((file) => /\.(ts|css|html|rs)$/.test(file) && !file.startsWith('www/generated/'))
  .sort();

function importsOf(file) {
  return [...codeOf(file).matchAll(IMPORT)].map(([, specifier]) => {
    const path = posix.join(posix.dirname(file), specifier);
    return [`${path}.ts`, posix.join(path, 'index.ts')].find(existsSync) ?? path;
  });
}

const imports = new Map(files.filter((file) => /\.(ts|css)$/.test(file)).map((file) => [file, importsOf(file)]));
const gameOf = (file) => /^\w+\/games\/(\w+)\//.exec(file)?.[1];
const layerOf = (file) => LAYERS.indexOf(file.split('/')[1]);

function* circles() {
  const done = new Set();
  function* walk(file, path) {
    if (path.includes(file)) yield `Import circle: ${[...path.slice(path.indexOf(file)), file].join(' → ')}`;
    if (path.includes(file) || done.has(file)) return;
    for (const target of imports.get(file) ?? []) yield* walk(target, [...path, file]);
    done.add(file);
  }
  for (const file of imports.keys()) yield* walk(file, []);
}

function* layerFaults() {
  for (const [file, targets] of imports) {
    if (layerOf(file) < 0) yield `${file} lies in none of the layers.`;
    for (const target of targets) {
      const game = gameOf(target);
      if (layerOf(target) > layerOf(file)) yield `${file} imports ${target}, against the layers.`;
      else if (game && game !== gameOf(file) && !REGISTRIES.includes(file))
        yield `${file} imports ${target}, but only a registry may import a game.`;
    }
  }
}

function* impureViews() {
  for (const view of files.filter((file) => VIEW.test(file))) {
    const reached = new Set([view]);
    for (const file of reached) {
      if (!PURE.test(file)) yield `${view} is a view, and must not reach ${file}.`;
      else if (file !== 'www/engine/types.ts') for (const target of imports.get(file) ?? []) reached.add(target);
    }
  }
}

/** A pattern for a folder's game, however it is spelt: `g2048` is 2048, and `connect4` also Connect Four. */
function spellings(folder) {
  // The search has trees too, so this word counts only where it stands for a game.
  if (folder === 'tree') return String.raw`games::tree\b|(?:\bgame|\(\)\.name|Scene::new|::open)\W{1,8}['"]tree['"]`;
  const name = folder.replace(/^g(?=\d)/, '');
  if (/^\d+$/.test(name)) return String.raw`(?<![\d.])${name}(?!\d)`;
  return `(?<![a-z])${[...name].join('[-_ ]?').replace('4', '(?:4|four)')}(?![a-z])`;
}

function* namedGames() {
  const games = new Set(files.flatMap((file) => gameOf(file) ?? []));
  // This folder holds every game that is a script, and is the name of none.
  games.delete('scripted');
  const pattern = new RegExp([...games].map(spellings).join('|'), 'i');
  for (const file of files) {
    if (MAY_NAME_GAMES.some((start) => file.startsWith(start)) || RUST_TESTS.test(file)) continue;
    for (const [index, line] of codeOf(file).split('\n').entries()) {
      const words = line.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
      if (pattern.test(words) && !PROSE.some((text) => line.includes(text)))
        yield `${file}:${index + 1} names a game: ${line.trim()}`;
    }
  }
}

for (const fault of [...circles(), ...layerFaults(), ...impureViews(), ...namedGames()]) {
  console.error(fault);
  process.exitCode = 1;
}
