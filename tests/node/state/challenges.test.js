// Each lesson's challenge, as its page writes it: the start fails, and the solution passes.

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Scenes } from '../../../www/generated/engine.js';
import { sceneSource } from '../../../www/scene/attributes.ts';
import { finish, open } from '../engine.js';

const FOLDER = 'www/hosts/lessons/pages';
const CHALLENGE = /<section class="challenge" data-check="(\w+)"\s+data-solution='(.*?)'>.*?<ply-ground (.*?)>/s;

function challengeOf(file) {
  const [, check, solution, tag] = CHALLENGE.exec(readFileSync(`${FOLDER}/${file}`, 'utf8'));
  const start = Object.fromEntries([...tag.matchAll(/([\w-]+)="(.*?)"/gs)].map(([, name, text]) => [name, text]));
  const judge = (changes) => {
    const attributes = { ...start, ...changes };
    const { scene } = Scenes.read(sceneSource({ getAttribute: (name) => attributes[name] ?? null }));
    return finish(open({ seed: 0, ...scene }).judge(check));
  };
  return { judge, solution: JSON.parse(solution) };
}

// Python needs the browser's sandbox.
test.each(readdirSync(FOLDER).filter((file) => !file.includes('python')))(
  'the challenge of %s starts unsolved, and its solution passes',

  (file) => {
    const { judge, solution } = challengeOf(file);
    expect(judge({}).passed).toBe(false);
    expect(judge(solution).passed).toBe(true);
  },
);

test('Othello’s challenge fails terms that are not weighed, and passes a sensible formula', () => {
  const { judge } = challengeOf('8-fast-or-wise.html');
  const words = expect.stringMatching(/^Your player took/);
  expect(judge({ formula: 'mobility + corners' })).toMatchObject({ passed: false, words });
  expect(judge({ formula: '2*mobility + 10*corners + stable' })).toMatchObject({ passed: true, words });
});
