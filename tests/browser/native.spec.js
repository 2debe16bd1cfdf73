// Both wasm modules that the site ships play, here in Node, against the native command.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import * as full from '../../www/generated/engine.js';
import * as small from '../../www/generated/small/engine.js';
import { COMMAND } from './command.js';

const MAX_MOVES = 40;

/** The plain formulas tie often; the others use functions whose last digit depends on the maths library. */
const MATCHES = [
  ['2048', { formula: 'empty', depth: 1 }],
  ['2048', { formula: 'exp(empty/7) - ln(1 + smoothness)^1.3 + log2(1 + gain)', depth: 2 }],
  ['2048', { preset: 'biased' }],
  ['tetris', { formula: '-max_height - holes', depth: 1 }],
  ['tetris', { formula: '-exp(holes/3) - ln(1 + bumpiness) - aggregate_height^1.1', depth: 2 }],
  ['tictactoe', { preset: 'perfect' }],
  ['tictactoe', { formula: 'exp(twos/3) + ln(10 + ones)^1.7 + sigmoid(corners)', depth: 3 }],
  ['tictactoe', { formula: '(twos or ones) and not threes # logic', nodes: 200 }],
  ['connect4', { preset: 'threats' }],
  ['othello', { formula: 'exp(mobility/5) + stable', nodes: 500 }],
  ['chess', { formula: 'material + 0.1*mobility', depth: 1, quiescence: true }],
];

function finish(job) {
  while (!job.step());
  return job.report();
}

const summary = ({ move, nodes, moves }) => ({
  move,
  nodes,
  moves: moves.map((own) => [own.move, own.value ?? null, own.tied]),
});

test.beforeAll(() => {
  full.initSync({ module: readFileSync('www/generated/engine.wasm') });
  small.initSync({ module: readFileSync('www/generated/small/engine.wasm') });
});

const ENGINES = { full, small };
const isSmall = ([game]) => ['2048', 'tetris', 'tictactoe'].includes(game);
const RUNS = [
  ...MATCHES.map((match) => ['full', ...match]),
  ...MATCHES.filter(isSmall).map((match) => ['small', ...match]),
];

for (const [engine, game, player] of RUNS) {
  test(`the ${engine} engine and the native one play the same ${game} with ${player.formula ?? player.preset}`, () => {
    // Above 2³², to catch a seed that is cut short on the way.
    const seed = 2 ** 40 + 7;
    const options = game === 'tetris' ? { preview: 1 } : {};
    const session = new ENGINES[engine].Registry().open({
      version: 1,
      game,
      seed,
      options,
      player: { ...player, ties: player.formula && 'random' },
    });
    const { preset, ...settings } = player;
    const flags = Object.entries({ seed, ...options, ...settings, ...(preset && { player: preset }) });
    const args = ['best', game, '--json', ...flags.map(([name, value]) => `--${name}=${value}`)];

    while (!session.status().outcome && session.status().at < MAX_MOVES) {
      const { moves } = session.scene();
      const native = JSON.parse(execFileSync(COMMAND, [...args, `--moves=${moves}`], { encoding: 'utf8' }));
      const { decision } = finish(session.search([], 1, 64)).analysis;
      const nodes = finish(session.count(decision.depth)) ?? decision.nodes;
      expect(summary({ ...decision, nodes }), `after "${moves}"`).toEqual(summary(native));
      const { last } = finish(session.autoplay(1));
      expect(last.text, `after "${moves}"`).toBe(native.move);
    }
    expect(session.status().at).toBeGreaterThan(4);
  });
}
