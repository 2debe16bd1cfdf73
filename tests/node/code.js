// Functions of a test as a player's code, on the test's own thread.

import { programOf } from '../../www/engine/guest/javascript.ts';
import { Registry } from '../../www/generated/engine.js';
import './engine.js';

const TEXT = 'function evaluate(board) {}';

/** `makeSearch` is given the `evaluate` that a search calls. */
export function openCode(scene, { evaluate, makeSearch }) {
  let current = evaluate;
  const search = makeSearch?.((board) => current(board));
  const registry = new Registry();
  registry.registerCode(TEXT, programOf({ evaluate, search, setEvaluate: (other) => (current = other) }));
  return registry.open({ version: 1, seed: 1, ...scene, player: { ...scene.player, code: TEXT } });
}

export const sum = (list) => list.reduce((total, item) => total + item, 0);
