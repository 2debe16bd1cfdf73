// For every game and preset, each composed figure has the lab's numbers. The composer's attributes are read back
// by the engine, and asked what a figure of that kind asks.

import { expect, test } from 'vitest';
import { Registry, Scenes } from '../../../www/generated/engine.js';
import { figureFields, figureScene } from '../../../www/hosts/share/figure-plan';
import '../engine.js';

function finish(job) {
  while (!job.step());
  const report = job.report();
  job.free();
  return report;
}

const terms = (session) => session.look([]).evaluation?.terms.map(({ text, value }) => [text, value]);
const moves = (session) => finish(session.best());
const search = (settings) => ({ ...settings, preset: undefined });

for (const game of ['2048', 'tetris', 'tictactoe', 'connect4', 'othello', 'chess', 'nim']) {
  test(`every figure of ${game} has the lab’s numbers, with every preset`, () => {
    const registry = new Registry();
    const lab = registry.open({ version: 1, game, seed: 5, player: { preset: 'random' } });
    for (let move = 0; move < 3; move++) lab.play(moves(lab).move, true);
    const { presets, features } = lab.catalogue();
    const typed = { preset: presets[0].name, formula: `21*${features[0].name}` };

    for (const player of [...presets.map(({ name }) => ({ preset: name })), typed]) {
      const status = lab.setPlayer(player);
      const scene = lab.scene();
      const material = { scene, status, kit: { painter: {} }, excerpt: lab.excerpt(scene, 'random') };
      const compose = (starter) => {
        const fields = figureFields(starter, Scenes.write(figureScene(starter, material)).fields, material);
        return registry.open(Scenes.read({ fields }).scene);
      };
      const holds = (starter, read, wanted = read(lab)) => {
        const figure = compose(starter);
        expect(read(figure), JSON.stringify([player, starter])).toEqual(wanted);
        figure.free();
      };
      for (const starter of ['board', 'terms', 'replay']) holds(starter, terms);
      holds('plot', (session) => session.plot());
      // These ask for the same search, which is made once.
      const searched = (session) => [terms(session), session.scene().moves, session.status().settings];
      holds('moves', moves);
      const first = searched(compose('moves'));
      for (const starter of ['board', 'tree', 'steps']) holds(starter, searched, first);

      const leader = (session) => {
        const { player: own, seed, options } = session.scene();
        const leading = material.excerpt.own ? session.rivals()[0].player : own;
        return [seed, options, search(registry.open({ version: 1, game, player: leading }).status().settings)];
      };
      for (const kind of ['race', 'results']) holds(kind, leader, [scene.seed, scene.options, search(status.settings)]);
    }
  }, 180_000);
}
