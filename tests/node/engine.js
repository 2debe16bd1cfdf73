// The real engine, on the test's own thread.

import { readFileSync } from 'node:fs';
import { game as checkers } from '../../examples/games/checkers.js';
import { game as clobber } from '../../examples/games/clobber.js';
import { game as go } from '../../examples/games/go.js';
import { game as isolation } from '../../examples/games/isolation.js';
import { game as mancala } from '../../examples/games/mancala.js';
import { rulebookOf } from '../../www/engine/guest/rulebook.ts';
import { initSync, Registry } from '../../www/generated/engine.js';

initSync({ module: readFileSync('www/generated/engine.wasm') });

export const SCRIPTS = { mancala, isolation, checkers, go, own: clobber };

/** `game` is a script's, which runs here with no sandbox. */
export function open(scene, game = SCRIPTS[scene.game]) {
  const registry = new Registry();
  if (game) {
    const definition = { game, lineOf() {}, faultOf: ({ message }) => ({ message }) };
    const rulebook = rulebookOf(
      definition,
      () => {},
      () => {},
    );
    registry.registerRules(scene.game, 'export const game = {}', rulebook);
  }
  return registry.open({ version: 1, seed: 1, ...scene });
}

/** A job's last report. */
export function finish(job) {
  while (!job.step());
  return job.report();
}
