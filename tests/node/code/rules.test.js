// Games that are scripts: those that ship, and small ones with chance, with one side, or with a broken rule.

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withGuardedLoops } from '../../../www/engine/guest/loops.ts';
import { finish, open, SCRIPTS } from '../engine.js';
import { arena, tournament } from '../runs.js';

const own = (game, scene) => open({ game: 'own', ...scene }, game);
const positionOf = (session) => session.status().look.position;

function messageOf(act) {
  try {
    act();
  } catch (thrown) {
    return thrown.message;
  }
  return 'Nothing was thrown.';
}

test.each(Object.keys(SCRIPTS))('%s conforms, and its strong player beats a random one', (game) => {
  expect(open({ game }).conformance(600).games).toBeGreaterThan(2);
  const session = open({ game, player: { preset: 'strong', nodes: 1000 } });
  for (let ply = 0; !session.status().outcome; ply++) {
    const { side, legal } = session.status();
    session.play(side === 0 ? finish(session.best()).move : legal[(7 * ply) % legal.length].text, false);
  }
  expect(session.status().winner).toBe(0);
});

test('checkers has the published perft counts', () => {
  const nodes = (depth) =>
    finish(open({ game: 'checkers', player: { search: 'minimax', formula: '0', depth } }).best()).nodes;
  const totals = [1, 2, 3, 4, 5, 6].map(nodes);
  expect(totals.map((total, ply) => total - (totals[ply - 1] ?? 1))).toEqual([7, 49, 302, 1469, 7361, 36768]);
});

test('a last seed in the store earns another move, and one in an empty pit captures', () => {
  expect(open({ game: 'mancala', moves: 'd1' }).status().side).toBe(0);
  const position = '0 -1 -5 -1 -1 -1 -1 _/_ 1 0 0 0 0 2 0';
  expect(positionOf(open({ game: 'mancala', position, moves: 'b1' }))).toBe('0 -1 0 -1 -1 -1 -1 _/_ 0 0 0 0 0 2 6 O');
});

test('a ko in go cannot be taken back at once', () => {
  const position = '......./......./..XO.../.XO.O../..XO.../......./.......';
  const { legal, look } = open({ game: 'go', position, moves: 'd4' }).status();
  expect(look.position).toContain('.X.XO..');
  expect(legal.map(({ text }) => text)).not.toContain('c4');
});

test('a script has an arena and a tournament', () => {
  const { results } = tournament('mancala', 'games=4', { Ada: 'stored', Bo: '-stored' });
  const names = results.standings.map(({ name }) => name);
  expect(names.indexOf('Ada')).toBeLessThan(names.indexOf('Bo'));
  expect(arena('isolation', {}, 'random', 'games=10')).toBeTruthy();
});

/** Stop and keep the sum, or throw a die whose 1 loses it. */
const DICE = {
  sides: ['Me'],
  start: '0',
  extras: { rolling: 0, over: 0 },
  moves: () => ['roll', 'stop'],
  chances: ({ rolling }) => rolling && [1, 2, 3, 4, 5, 6].map((face) => [face, 1 / 6]),
  play({ cells, turn }, step) {
    if (typeof step === 'string')
      return { cells, turn, rolling: Number(step === 'roll'), over: Number(step === 'stop') };
    return { cells: [step === 1 ? 0 : cells[0] + step], turn, rolling: 0, over: Number(step === 1) };
  },
  outcome: ({ cells, over }) => (over || cells[0] > 100 ? 0 : undefined),
  score: ({ cells }) => cells[0],
};

test('a game of chance for one is searched by expectimax, and its throws are stored', () => {
  expect(own(DICE).conformance(200).games).toBe(30);
  const best = (position) => finish(own(DICE, { position, player: { depth: 2 } }).best());
  // A throw gains 20/6 on average and risks a sixth of the sum, so 20 is where to stop.
  expect([best('19').move, best('21').move]).toEqual(['roll', 'stop']);
  expect(best('19').value).toBeCloseTo((5 * 19 + 20) / 6);
  const played = own(DICE, { moves: 'roll' });
  expect(positionOf(own(DICE, played.scene()))).toBe(positionOf(played));
});

describe('a broken rule is named', () => {
  const { own: sound } = SCRIPTS;
  const playing = (change) => ({ play: (board, move) => ({ ...sound.play(board, move), ...change }) });
  test.each([
    [{ moves: undefined }, 'The game needs a function named moves.'],
    [{ peices: {} }, 'A game has no field “peices”.'],
    [{ start: ['OX', 'X'] }, 'In game.start: Row 2 has 1 cells'],
    [{ start: Array(20).fill('XO') }, 'a board is 1 to 19 cells wide and high'],
    [{ moves: () => [] }, 'moves lists no move, but outcome says that the game goes on.'],
    [{ moves: () => [[0, 20]] }, 'moves names the cell 20'],
    [{ moves: (board) => [...sound.moves(board), ...sound.moves(board)] }, 'The position is OXOXO/'],
    [{ outcome: () => 'White' }, 'outcome returned “White”.'],
    [playing({ cells: Array(20).fill(2) }), 'play puts 2 in cell 0'],
    [playing({ turn: 0 }), 'play gives the turn 0'],
    [playing({ ko: 1 }), 'which game.extras does not list'],
    [{ play: (board) => ((board.cells[0] = 0), board) }, 'play changes the board that it was given.'],
    [{ play: (board) => ({ ...board }) }, 'has not ended'],
    [{ chances: () => [['a', 0.5]] }, 'add up to 0.5'],
    [{ formula: 'actve' }, 'actve'],
  ])('%#', (changes, words) => {
    expect(messageOf(() => own({ ...sound, ...changes }).conformance(100))).toContain(words);
  });
});

test('the manual’s game, with its feature, is lost by whoever starts', async () => {
  const [rules, more] = [...readFileSync('docs/own-game.md', 'utf8').matchAll(/```js\n(.*?)```/gs)].map(
    ([, text]) => text,
  );
  const text = withGuardedLoops(rules.replace(/};\n$/, `${more}};`));
  const { game } = await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(text)}`);
  expect(own(game).conformance(300).games).toBe(30);
  const session = own(game, { player: { depth: 9 } });
  while (!session.status().outcome) session.play(finish(session.best()).move, false);
  expect(session.status().outcome).toBe('Black wins');
});
