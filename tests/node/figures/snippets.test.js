// What Share gives a writer to paste.

import { execFileSync } from 'node:child_process';
import { parseFragment } from 'parse5';
import { expect, test } from 'vitest';
import { contentOf, withFigure } from './still.js';
import { Scenes } from '../../../www/generated/engine.js';
import { readFence } from '../../../www/hosts/figure/fence';
import { drawingOf } from '../../../www/hosts/figure/still';
import { textOf } from '../../../www/hosts/render/text';
import { readAddress } from '../../../www/hosts/share/address';
import { figureFields, figureScene } from '../../../www/hosts/share/figure-plan';
import {
  fenced,
  fenceLines,
  figureElement,
  inlinePicture,
  MAX_PICTURE,
} from '../../../www/hosts/share/figure-snippets';
import { COMMAND } from '../../browser/command.js';
import { snapshotOf } from '../views/snapshots.js';
import { rowsOf } from '../views/words.js';

const position = '4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0';
const SCENE = { game: '2048', position, moves: 'right down', player: { formula: '20*empty - smoothness', depth: 1 } };

/** The attributes that the composer gives for a lab that shows this scene. */
function composed(asked, starter) {
  const { session, status, catalogue, kit } = snapshotOf(asked);
  const scene = { ...session.scene(), view: { arena: 'games=2', ...asked.view } };
  const material = { scene, status, catalogue, kit, excerpt: session.excerpt(scene, 'random') };
  return Object.fromEntries(figureFields(starter, Scenes.write(figureScene(starter, material)).fields, material));
}

const STARTERS = [
  'board',
  'replay',
  'moves',
  'terms',
  'tree',
  'steps',
  'plot',
  'race',
  'results',
  'reached',
  'spread',
  'chances',
];

test.each(STARTERS)('the picture of %s can be pasted into Markdown and a template', (kind) =>
  withFigure(composed(SCENE, kind), ({ model, topic }) => {
    expect(model.unused).toEqual([]);
    const picture = inlinePicture(drawingOf(model, topic.palette), textOf);
    expect(picture.length).toBeLessThan(MAX_PICTURE);
    expect(picture).toMatch(/^<svg [^>]*aria-label="[^"]+".*<\/svg>$/);
    expect(picture).not.toMatch(/[{}]|var\(|currentColor|NaN|>[^<]*[*_`]/);
  }),
);

test('a figure of terms keeps the features about the last move', async () => {
  const scene = { game: 'tetris', moves: 'Z0x0 L0x7 T2x2', player: { preset: 'dellacherie' } };
  const rows = rowsOf(await contentOf(composed(scene, 'terms')));
  expect(rows.at(-1)).toMatchObject({ Term: 'Total', Value: '−65.5' });
  expect(snapshotOf(scene).look.evaluation.value).toBe(-65.5);
});

test('a table plays the formula on screen at its depth, and has the arena’s mean', async () => {
  const scene = { game: '2048', seed: 1, player: { preset: 'starter', formula: '21*empty - smoothness' } };
  const attributes = composed({ ...scene, view: { rivals: 'random' } }, 'results');
  expect(attributes.arena).toBe('games=2');
  const table = await contentOf(attributes);
  const answer = execFileSync(COMMAND, ['arena', '--scene', JSON.stringify(scene), '--games=2', '--json']);
  const mine = rowsOf(table).find(({ Player }) => Player.startsWith('Mine'));
  expect(table.notes[0]).toContain('2 games each.');
  expect(Number(mine.Score.replace(/\D/g, ''))).toBe(JSON.parse(answer).players[0].metrics.score.mean);
});

test('an element and a fence give back any text that they were given', () => {
  const fields = Object.entries({
    game: '2048',
    alt: 'a "b" <i> & {{c}} ```',
    formula: 'big = 1\nempty + big',
    rules: '',
  });
  const html = figureElement(fields, '');
  expect(html).not.toMatch(/[{}]|<i>/);
  expect(parseFragment(html).childNodes[0].attrs.map(({ name, value }) => [name, value])).toEqual(fields);
  const [, lines] = /^````plyground\n([^]*)\n````$/.exec(fenced(fenceLines(fields)));
  expect([...readFence(lines)]).toEqual(fields);
});

test('a public address is a web page’s', () => {
  expect(readAddress(' Example.org/play/index.html?a#b ')).toBe('https://example.org/play/');
  for (const text of ['javascript:alert(1)', 'two words']) expect(() => readAddress(text)).toThrow('not a web address');
});
