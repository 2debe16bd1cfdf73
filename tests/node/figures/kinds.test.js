// What each kind of figure shows, and what it refuses.

import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { attributesOf, contentOf, withFigure } from './still.js';
import { svgDocument } from '../../../www/draw/svg';
import { readFence } from '../../../www/hosts/figure/fence';
import { figureMarkup } from '../../../www/hosts/figure/markup';
import { readReference, valueText } from '../../../www/hosts/figure/prose';
import { drawingOf, stillContent } from '../../../www/hosts/figure/still';
import { textOf } from '../../../www/hosts/render/text';
import { COMMAND } from '../../browser/command.js';
import { htmlOf } from '../views/snapshots.js';
import { rowsOf } from '../views/words.js';

const position = '4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0';
const formula = '20*empty - smoothness';
const SCENE = { game: '2048', position, formula, depth: 1 };
const RACE = { show: 'race', game: '2048', seed: 3, depth: 1, rivals: 'Mine: 5*empty - smoothness; Luck: random' };

const command = (...args) => JSON.parse(execFileSync(COMMAND, [...args, '--json'], { encoding: 'utf8' }));
const shown = (value) => Math.round(value).toLocaleString('en').replace('-', '−');
const lines = (text) => `${text.replace(/>\s*<(?!\/)/g, '>\n<')}\n`;

const KINDS = ['board', 'moves', 'terms', 'tree', 'steps', 'plot', 'race', 'results', 'spread', 'chances'];

test.each(KINDS)('%s, on a page and as a file', (show) =>
  withFigure(
    {
      show,
      game: 'tictactoe',
      moves: '5 1 9 3 2',
      player: 'starter',
      depth: 2,
      rivals: 'random',
      arena: 'games=4',
      width: 358,
    },
    async ({ model, topic }) => {
      const markup = figureMarkup(model, stillContent(model, topic), false);
      await expect(lines(htmlOf(markup))).toMatchFileSnapshot(`drawn/${show}.html`);
      await expect(lines(htmlOf(svgDocument(drawingOf(model, topic.palette))))).toMatchFileSnapshot(
        `drawn/${show}.svg`,
      );
    },
  ),
);

describe.each(['2048', 'tetris', 'tictactoe', 'connect4', 'othello', 'chess', 'nim'])('in %s', (game) => {
  test.each(['board', 'moves', 'terms', 'tree'])('%s is one line of ASCII, with no number missing', (show) =>
    withFigure({ show, game, depth: 1 }, ({ model, topic }) => {
      const file = textOf(svgDocument(drawingOf(model, topic.palette)));
      for (const text of [file, textOf(figureMarkup(model, stillContent(model, topic), false))]) {
        expect(text).toMatch(/^<[ -~]+>$/);
        expect(text).not.toMatch(/NaN|undefined|<!--/);
      }
      expect(file).not.toMatch(/var\(|currentColor/);
    }),
  );
});

test('every move is rated as the command rates it', async () => {
  const { tiles } = await contentOf({ ...SCENE, show: 'moves' });
  const { moves, move } = command('best', '2048', '--position', position, '--formula', formula, '--depth', '1');
  expect(tiles.map(({ caption, note }) => [caption, note])).toEqual(
    moves.map(({ value, label }) => [shown(value), label]),
  );
  const best = tiles.filter(({ title }) => title.includes('the best move'));
  expect(best).toMatchObject([{ title: expect.stringMatching(new RegExp(`^After ${move}`, 'i')) }]);
});

test('results are those of the command', async () => {
  const { players } = command(...'arena 2048 --player smoothness --player random --games 100 --seed 5'.split(' '));
  const table = { show: 'results', game: '2048', seed: 5, arena: 'games=100', metrics: 'tile_total moves' };
  await withFigure({ ...table, rivals: 'A <b>: smoothness; B: random' }, ({ model, topic }) => {
    const content = stillContent(model, topic);
    const means = players.map(({ metrics }) => ({
      'Tile total': shown(metrics.tile_total.mean),
      Moves: shown(metrics.moves.mean),
    }));
    expect(rowsOf(content)).toMatchObject([
      { Player: expect.stringMatching(/^A <b>/), ...means[0] },
      { Player: 'B', ...means[1] },
    ]);
    expect(textOf(figureMarkup(model, content, false))).toContain('A &lt;b&gt;');
    expect(valueText(attributesOf({ row: 'b' }), topic)).toBe(means[1]['Tile total']);
  });
});

test('a tree opens where it is pressed', () =>
  withFigure(
    { show: 'tree', game: 'tictactoe', position: 'x.o/.../...', depth: 2 },
    async ({ model, topic, settled }) => {
      const [before] = stillContent(model, topic).tiles;
      const opened = new Set(before.spots.filter(({ path }) => path.length > 1).map(({ path }) => path[0]));
      const { path } = before.spots.find((spot) => spot.path.length === 1 && !opened.has(spot.path[0]));
      model.search.open(path);
      const [after] = stillContent(model, await settled()).tiles;
      expect(after.spots.some((spot) => spot.path.length > 1 && spot.path[0] === path[0])).toBe(true);
    },
  ));

test('a search that is too deep stops at the depth that it has reached', () =>
  withFigure(
    { show: 'moves', game: 'chess', depth: 20 },
    ({ topic }) => expect(topic.analysis.decision.depth).toBeLessThan(20),
    { searchMs: 300 },
  ));

test('a weight changes the value, the scene and a race', () =>
  withFigure({ ...RACE, formula, rivals: 'random' }, async ({ model, topic }) => {
    const points = () => model.playback.lanes[0].status.stats[0].value;
    const before = points();
    model.setWeight(1, 1);
    await expect.poll(() => model.playback.atEnd && points() < before).toBe(true);
    expect((await model.scene()).player.formula).toBe('20*empty + 1*smoothness');
    expect(model.status.look.evaluation.value).toBeGreaterThan(topic.status.look.evaluation.value);
  }));

test('a chess diagram may lack kings', async () => {
  const { tiles } = await contentOf({ game: 'chess', position: '8/8/8/8/8/8/P7/8' });
  expect(tiles[0].title).toMatch(/pawn.*a2/i);
});

test.each([
  [{ postion: '2 2' }, 'no attribute “postion”'],
  [{ show: 'bored' }, 'one of board, moves'],
  [{ rings: 'e1' }, 'from a1 to d4, not “e1”'],
  [{ arrows: 'a1' }, 'pairs of cells'],
  [{ rotate: 45 }, 'steps of 90'],
  [{ formula: 'emty' }, 'emty'],
  [{ show: 'race', rivals: 'A: random' }, '2 to 6 players'],
  [{ show: 'race', rivals: 'A: random; B: emty' }, 'B: '],
  [{ show: 'terms', player: 'random' }, 'no formula'],
  [{ game: 'chess', position: '8/8/8/8/8/8/P7/8', formula: 'material' }, 'king'],
])('%j is refused', (attributes, message) =>
  expect(contentOf({ game: '2048', ...attributes })).rejects.toThrow(message),
);

test('a fence reads alike however it is typed', async () => {
  const spellings = [
    'game: tictactoe\nposition: x.o/.../...\nrotate: 90',
    '\ufeffGame : "tictactoe"\r\n\r\nPOSITION:\r\nx.o\r\n...\r\n...\r\nrotate=90\r\n',
    '    game: tictactoe\n    position: |\n      x.o\n      ...\n      ...\n    rotate: 90°',
  ];
  const boards = await Promise.all(spellings.map((text) => contentOf(Object.fromEntries(readFence(text)))));
  const pictures = new Set(boards.map(({ tiles }) => textOf(svgDocument(tiles[0]))));
  expect([...pictures]).toEqual([expect.stringMatching(/Row 1: x\.o\. Row 2: \.\.\./i)]);
});

test('the prose speaks of a named racer, and never of a player that is not shown', async () => {
  await withFigure(RACE, ({ model, topic }) => {
    const points = valueText(attributesOf({ row: 'Luck', of: 'points' }), topic);
    expect(points).toMatch(/^[1-9][\d,]+$/);
    expect(stillContent(model, topic).tiles[1].title).toContain(`Luck, over · ${points} points`);
    expect(() => valueText(attributesOf({ of: 'points' }), topic)).toThrow('Say whose points');
  });
  await withFigure({ ...RACE, show: 'results', arena: 'games=2' }, ({ topic }) =>
    expect(() => readReference(attributesOf({ term: 'empty' }), topic)).toThrow('This figure has only rivals'),
  );
});

test('a phrase gives the reason for the move, with the sides by their names', () =>
  withFigure({ game: 'connect4', moves: '1 4 1 4 1', show: 'moves' }, async ({ model, settled }) => {
    model.keepSearching();
    expect(valueText(attributesOf({ of: 'Reason' }), await settled())).toBe(
      'Column 1. It stops Red from making four in a row. Every other move loses.',
    );
  }));

test('the share that reaches each tile is the arena’s, under the writer’s names', async () => {
  const asked = { game: '2048', seed: 1, arena: 'games=50', rivals: 'Luck: random' };
  const { tiles, keys, words } = await contentOf({ ...asked, show: 'reached' });
  expect([keys.map(({ label }) => label), words]).toEqual([['Luck'], '50 games each.']);
  expect(tiles[0].title).toMatch(/reach/i);
  await expect(contentOf({ show: 'reached', game: 'nim', rivals: 'random' })).rejects.toThrow('for a game for one');
  await expect(contentOf({ ...asked, show: 'budgets' })).rejects.toThrow('for a game for two');
});

test('knowledge against speed has a line for the player and for each rival', async () => {
  const asked = { game: 'connect4', formula: 'centre', depth: 1, arena: 'games=4 budgets=10,100' };
  const { keys } = await contentOf({ ...asked, show: 'budgets', rivals: 'Lines: threes; twos' });
  expect(keys.map(({ label }) => label)).toEqual(['centre', 'Lines', 'twos']);
});

test('a piece-square table is of the piece that is named', async () => {
  const { tiles } = await contentOf({ show: 'tables', game: 'chess', piece: 'Knight' });
  expect(tiles[0].title).toContain('White’s knight');
  await expect(contentOf({ show: 'tables', game: 'chess', piece: 'duke' })).rejects.toThrow('one of pawn');
});

test('steps end in the search’s choice, and stop at estimates', () =>
  withFigure({ show: 'steps', game: 'tree', position: '[[3, 5]~4, [2, 9]~6]', depth: 1 }, ({ model, topic }) => {
    expect(stillContent(model, topic).words).toBe('The search is done: MAX picks C, for 6.');
    model.setStep(1);
    expect(stillContent(model, topic).words).toBe('B is as deep as the search goes, so its estimate stands for it: 4.');
  }));

test('a rule player’s figure names its rule', async () => {
  const asked = { game: 'tictactoe', position: 'XX./.O./...', player: 'rules' };
  const { tiles, words } = await contentOf({ ...asked, show: 'moves' });
  expect(words).toMatch(/^Rule 2 decides: Block/);
  expect(tiles.map(({ caption }) => caption).filter((caption) => caption !== '–')).toEqual(['Rule 2']);
  expect((await contentOf(asked)).words).toBe(words);
});

test('a fragment has its cells’ shape, and a caption goes into the file', () =>
  withFigure({ game: 'chess', crop: 'a1:h2', caption: 'Home <rows>' }, ({ model, topic }) => {
    const [{ width, height }] = stillContent(model, topic).tiles;
    expect(width / height).toBeCloseTo(4);
    expect(textOf(svgDocument(drawingOf(model, topic.palette)))).toMatch(/Home &(lt|#60);rows/);
  }));

test.each([
  [{ top: 3 }, 'does not use “top”, which is for moves'],
  [{ show: 'terms', rings: 'a1' }, 'does not use “rings”'],
  [{ show: 'results', arena: 'games=2 plot=reached' }, 'Write show="reached"'],
  [{ learn: 'method=td' }, 'is for <ply-ground>'],
  [{ crop: '2' }, '“crop” takes cells'],
  [{ 'max-moves': '5', 'data-own': '1' }, 'no attribute “max-moves”'],
])('an attribute with no effect is reported: %o', (attributes, words) =>
  withFigure({ game: '2048', ...attributes }, ({ model }) =>
    expect(model.unused).toEqual([expect.stringContaining(words)]),
  ),
);
