import { describe, expect, test } from 'vitest';
import { layersOf } from '../../../www/views/board/board';
import { openCode, sum } from '../code.js';
import { finish, open } from '../engine.js';

const C4 = { game: 'connect4', moves: '4 3 4 4 5 6 5 3 6 5' };
const centre = (board) => sum(board.rows.map((row) => row[3]));
const termsOf = (session) => session.status().look.evaluation.terms;

function thrownBy(act) {
  try {
    act();
  } catch (thrown) {
    return thrown;
  }
  return undefined;
}

describe('code that equals a formula', () => {
  const WORTH = [0, 1, 3, 3, 5, 9, 0];
  const cases = [
    ['connect4', '4 4 3', 'centre', centre],
    ['tictactoe', '5', 'sum(lines, mine^2)', (b) => sum(b.lines.map((line) => line.filter((c) => c > 0).length ** 2))],
    ['othello', 'd3 c5', 'sum(cells, owner)', (b) => sum(b.rows.flat())],
    ['2048', 'left down', 'max(cells, value) + empty', (b) => Math.max(...b.rows.flat()) + b.feature('empty')],
    ['tetris', '', 'lines - count(cells, filled)', (b) => b.feature('lines') - sum(b.rows.flat())],
    [
      'chess',
      'e4 d5',
      'sum(cells, owner*value)',
      (b) => sum(b.rows.flat().map((c) => Math.sign(c) * WORTH[Math.abs(c)])),
    ],
    ['nim', '', 'count(cells, filled)', (b) => b.rows.flat().filter(Boolean).length],
  ];
  test.each(cases)('plays as that does in %s', (game, moves, formula, evaluate) => {
    const player = { depth: game === 'tetris' ? 1 : 2 };
    const [coded, plain] = [
      openCode({ game, moves, player }, { evaluate }),
      open({ game, moves, player: { ...player, formula } }),
    ];
    for (let ply = 0; ply < 8 && !plain.status().outcome; ply++) {
      const decision = finish(plain.best());
      expect(finish(coded.best())).toEqual(decision);
      for (const session of [coded, plain]) session.play(decision.move, false);
    }
  });
});

test('each name is a term, whose weight a formula sets, and all come from one call', () => {
  let calls = 0;
  const evaluate = (board) => ({ centre: ++calls && centre(board), 'Open lines': 2, max: true });
  const session = openCode({ ...C4, player: { depth: 1 } }, { evaluate });
  expect(session.status().settings.formula).toBe('centre + Open_lines + my_max');
  expect(session.setWeight(1, 5).look.evaluation.value).toBe(1 + 10 + 1);
  calls = 0;
  finish(session.best());
  expect(calls).toBe(7);
});

test('its names hide built-in ones from its own formula, and not from a preset', () => {
  const session = openCode(C4, { evaluate: () => ({ centre: 100 }) });
  expect(termsOf(session)[0].value).toBe(100);
  expect(session.setPlayer({ preset: 'starter' }).look.evaluation).toEqual(open(C4).status().look.evaluation);
});

test('the overlay gives each taken cell what the value loses without it', () => {
  const evaluate = (board) => sum(board.rows[5]) ** 2 + centre(board);
  const [term] = termsOf(openCode(C4, { evaluate }));
  const rows = open(C4)
    .status()
    .look.picture.cells.map((code) => [0, 1, -1][code]);
  const plain = (cells) => evaluate({ rows: [0, 1, 2, 3, 4, 5].map((row) => cells.slice(7 * row, 7 * row + 7)) });
  const losses = rows.map((_, cell) => [cell, plain(rows) - plain(rows.with(cell, 0))]).filter(([, loss]) => loss);
  expect(term.marks.map(({ cells, amount }) => [cells[0], amount])).toEqual(losses);
  expect(term).toMatchObject({ by_change: true, value: plain(rows) });
});

test('several names are drawn as their sum, and the one that is pointed at alone', () => {
  const { look } = openCode(C4, { evaluate: (board) => ({ a: centre(board), b: 2 * centre(board) }) }).status();
  const amounts = (highlighted) =>
    layersOf({ view: {}, look, highlighted, colours: [], palette: {} }).map(({ marks }) =>
      marks.map(({ amount }) => amount),
    );
  expect(amounts(undefined)).toEqual([[-3, 3, 3]]);
  expect(amounts(1)).toEqual([[-2, 2, 2]]);
});

test('in Tetris the overlay fills the holes and the cells that a piece could rest in', () => {
  const evaluate = (board) => sum(board.rows.flat());
  const [{ marks }] = termsOf(openCode({ game: 'tetris', position: '##......../#.........' }, { evaluate }));
  const cells = [170, 171, 191, 192, 193, 194, 195, 196, 197, 198, 199];
  expect(marks.map((mark) => [mark.cells[0], mark.amount])).toEqual(cells.map((cell) => [cell, -1]));
});

test('marks that the code gives are kept, beside a number of another name', () => {
  const evaluate = (board) => ({ pair: [{ cells: [37, 38, 999], amount: 2 }, { amount: 1 }], centre: centre(board) });
  const [pair, plain] = termsOf(openCode(C4, { evaluate }));
  expect(pair).toMatchObject({ value: 3, marks: [{ kind: 'pair', cells: [37, 38] }, { kind: 'constant' }] });
  expect([pair.by_change, plain.by_change]).toEqual([undefined, true]);
});

test.each([
  [undefined, 'returned undefined'],
  ['3', 'the text “3”'],
  [NaN, 'returned NaN'],
  [{ a: Infinity }, 'Infinity for “a”'],
  [[1, 2], 'not of marks'],
  [{}, 'no names'],
  [Promise.resolve(1), 'cannot be async'],
  [Object.fromEntries(Array.from({ length: 101 }, (_, index) => [`n${index}`, 1])), '100 names'],
])('nonsense is named: %#', (result, words) => {
  expect(thrownBy(() => openCode(C4, { evaluate: () => result })).message).toContain(words);
});

test('a fault deep in the search comes with its position', () => {
  const isFatal = (board) => board.rows[4][6] !== 0 && board.rows[5][0] === 0 && board.rows[5][3] === 1;
  const evaluate = (board) => (isFatal(board) ? board.play('9') : 0);
  const session = openCode({ game: 'connect4', moves: '4 4', player: { depth: 2 } }, { evaluate });
  const { message, in_code } = thrownBy(() => finish(session.best()));
  expect(message).toContain('"9" is not among board.moves()');
  expect(in_code.position).toBe(open({ game: 'connect4', moves: '4 4 7 7' }).status().look.position);
});

test('a board is of no use after its call, and says so', () => {
  let kept;
  const session = openCode(C4, { evaluate: (board) => (kept = board).turn });
  expect(session.status().look.evaluation.value).toBe(1);
  expect(() => kept.moves()).toThrow('kept from an earlier call');
});

test('an engine without a sandbox says where code runs', () => {
  const code = 'def evaluate(board):\n  return 1';
  for (const player of [{ code }, { formula: code }])
    expect(thrownBy(() => open({ game: 'nim', player })).message).toMatch(/^This is Python code.*browser's sandbox/);
});
