// Programs written against the npm package's release 0.1.0, run on this one's tarball.
// A failure here is a break. See `tests/released/0.1.0/README.md`.

import assert from 'node:assert/strict';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { run, runModule } from './project.js';
import { projectWithTarball } from './tarball.js';

const project = projectWithTarball();
const find = createRequire(join(project, 'package.json')).resolve;
const { EngineError, open } = await import(pathToFileURL(find('plyground/engine')));

const recorded = (name) => readFileSync(`tests/released/0.1.0/${name}`, 'utf8');

/** With null for undefined, and 0 for −0, as in the recordings. */
const plain = (value) => JSON.parse(JSON.stringify(value, (_, field) => field ?? null));
const records = (name) =>
  recorded(name)
    .trim()
    .split('\n')
    .map((line) => plain(JSON.parse(line)));

/** What the command printed for these arguments, or for the first that begin so. */
const printed = (file, ...start) =>
  records(`command/${file}.jsonl`).find(({ args }) => start.every((arg, i) => args[i] === arg)).json;

const pick = (object, names) => Object.fromEntries(names.split(' ').map((name) => [name, object[name]]));

test('it has its paths and file names', () => {
  const scripts = ['', '-worker', '-tools', '-tools-worker', '-frame'].map((name) => `plyground${name}.js`);
  for (const name of [...scripts, 'package.json']) find(`plyground/${name}`);
  const modules = ['element.js', 'element.d.ts', 'engine.js', 'engine.d.ts', 'tools.js', 'types.d.ts'];
  for (const name of [...scripts, ...modules, 'THIRD-PARTY-NOTICES.txt']) {
    assert.ok(existsSync(join(project, 'node_modules/plyground/lib', name)), name);
  }
  const code = "import 'plyground'; import { EngineError, open } from 'plyground/engine'; console.log(typeof open)";
  assert.equal(runModule(project, code), 'function\n');
});

test('a program that names every type passes a strict tsc', () => {
  copyFileSync('tests/released/program.ts', join(project, 'program.ts'));
  for (const [module, resolution] of Object.entries({ esnext: 'bundler', nodenext: 'nodenext' })) {
    const flags = `--noEmit --strict --lib es2022,dom --module ${module} --moduleResolution ${resolution}`;
    run(project, resolve('node_modules/.bin/tsc'), [...flags.split(' '), 'program.ts']);
  }
});

test("its links' scenes open whole", async () => {
  for (const { element } of records('links.jsonl')) {
    const game = await open(element.scene);
    expect(game.scene()).toMatchObject(element.scene);
    assert.equal(game.position, element.position);
    if (element.move) assert.equal(game.best().move, element.move);
    game.close();
  }
});

/** The release did not prune at the root, so these counts were above the textbook's. */
const TEXTBOOK_NODES = { connect4: 99, othello: 490, chess: 4709, tree: 9 };

for (const name of ['2048', 'tetris', 'tictactoe', 'connect4', 'othello', 'chess', 'tree']) {
  test(`a saved scene of ${name} gives the answers that it did`, async () => {
    const file = `scenes/${name}.json`;
    const game = await open(JSON.parse(recorded(file)));
    expect(plain(game.evaluate())).toMatchObject(pick(printed('files', 'eval', '--scene', `@${file}`), 'value terms'));
    const answer = printed('files', 'best', '--scene', `@${file}`);
    const best = { ...pick(answer, 'move value depth rule'), nodes: TEXTBOOK_NODES[name] ?? answer.nodes };
    expect(plain(game.best({ maxSeconds: 600 }))).toMatchObject(best);
    assert.ok(game.legalMoves.includes(best.move));

    const catalogue = plain(game.catalogue());
    for (const [key, value] of Object.entries(printed('features', 'features', name))) {
      const entries = Array.isArray(value) && value.map((own) => (own.name ? expect.objectContaining(own) : own));
      expect(catalogue[key]).toEqual(entries ? expect.arrayContaining(entries) : value);
    }
    game.close();
  });
}

test('a game is rated, solved, played and closed', async () => {
  const game = await open({ game: 'tictactoe', position: 'X../.O./..X', player: { formula: '3*centre' } });
  expect(plain(game.solve())).toMatchObject(pick(printed('solve', 'solve', 'tictactoe'), 'outcome best moves score'));
  const mark = { feature: 'centre', kind: 'cell', cells: [4], amount: -3, scope: 'board' };
  expect(game.evaluate({ move: '8', for: 'X' })).toMatchObject({ value: -3, terms: [{ span: [0, 8], marks: [mark] }] });
  const { rule, moves } = game.best();
  assert.equal(rule, undefined);
  expect(moves[0]).toMatchObject({ move: '8', label: 'Top', cells: [1], value: 3, words: undefined, tied: true });
  assert.deepEqual([game.isOver, game.legalMoves], [false, ['8', '9', '4', '6', '1', '2']]);
  for (const move of ['8', '9', '2']) game.play(move);
  assert.deepEqual([game.isOver, game.position, game.scene().moves], [true, 'XOX/.O./.OX', '8 9 2']);
  expect(game.board).toMatchObject({ width: 3, height: 3, cells: [1, 2, 1, 0, 2, 0, 0, 2, 1] });
  game[Symbol.dispose]();
  assert.throws(() => game.position, EngineError);
});

test("a board's cells keep their codes", async () => {
  const filled = async (game, position) => (await open({ game, position })).board.cells.filter(Boolean);
  assert.deepEqual(await filled('2048', '2 4 0 0/0 0 0 0/0 0 0 0/0 0 0 2048'), [1, 2, 11]);
  assert.deepEqual(await filled('tetris', 'IOTSZJL#.. T'), [1, 2, 3, 4, 5, 6, 7, 8]);
  assert.deepEqual(
    await filled('chess', '3rk3/pnbq4/8/8/8/8/PNB5/2RQK3 w - - 0 1'),
    [10, 12, 7, 8, 9, 11, 1, 2, 3, 4, 5, 6],
  );
});

test('bad input throws an EngineError with its span', async () => {
  const opening = open({ game: '2048', player: { formula: '2*emtpy' } });
  await assert.rejects(opening, (error) => error instanceof EngineError && error instanceof Error);
  await assert.rejects(opening, { name: 'EngineError', message: /emtpy/, span: [2, 7] });
});
