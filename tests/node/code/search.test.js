// The check of a student's search: right ones in each convention, and typical wrong ones.

import { describe, expect, test } from 'vitest';
import { mistakeWords, ownWalkthrough } from '../../../www/views/steps/own.ts';
import { openCode, sum } from '../code.js';
import { open } from '../engine.js';

const evaluate = (board) => sum(board.rows.flat());

function namingOf(game) {
  const session = open({ game });
  return { catalogue: session.catalogue(), status: session.status(), kit: { textbook: game === 'tree' } };
}

function check(makeSearch, scene = { game: 'connect4' }) {
  const watched = openCode(scene, { evaluate, makeSearch }).watchCases();
  const result = open(scene).checkSearch(watched);
  const [first] = result.failures;
  return {
    ...result,
    slip: first?.mistake.slip,
    words: first && mistakeWords(first, first.mistake, namingOf(first.game)),
  };
}

/** The textbook's alpha-beta, with a place for each slip. */
const alphaBeta =
  (changes = {}) =>
  (rate) => {
    const {
      isLeaf = (depth) => depth === 0,
      cuts = (alpha, beta) => alpha >= beta,
      down = (alpha, beta) => [alpha, beta],
      order = (moves) => moves,
      isMax = (board) => board.turn === 1,
      first = (max) => (max ? -Infinity : Infinity),
      isBetter = (value, best, max) => (max ? value > best : value < best),
      narrow = (alpha, beta, best, max) => (max ? [Math.max(alpha, best), beta] : [alpha, Math.min(beta, best)]),
      result = (best) => best,
      ending = (board) => 1000 * board.outcome,
    } = changes;
    return function search(board, depth, low = -Infinity, high = Infinity) {
      if (board.isOver) return [ending(board, rate), null];
      if (isLeaf(depth)) return [rate(board), null];
      const max = isMax(board);
      let [best, chosen, alpha, beta] = [first(max), null, low, high];
      for (const move of order(board.moves())) {
        const [value] = search(board.play(move), depth - 1, ...down(alpha, beta));
        if (isBetter(value, best, max)) [best, chosen] = [value, move];
        [alpha, beta] = narrow(alpha, beta, best, max);
        if (cuts(alpha, beta, max)) break;
      }
      return [result(best, low, high), chosen];
    };
  };

const negamax = (rate) =>
  function search(board, depth, alpha = -1e9, beta = 1e9) {
    if (board.isOver || depth === 0) return { value: board.turn * rate(board) };
    let best = { value: -Infinity };
    // All the children are made at once, as a list of successors is.
    for (const [move, child] of board.moves().map((text) => [text, board.play(text)])) {
      const value = -search(child, depth - 1, -beta, -Math.max(alpha, best.value)).value;
      if (value > best.value) best = { value, move };
      if (value >= beta) break;
    }
    return best;
  };

const expectimax =
  ({ rests = (depth) => depth === 0, chanceTakes = 0, weigh = (p) => p } = {}) =>
  (rate) =>
    function search(board, depth) {
      if (board.isOver || rests(depth, board)) return [rate(board), null];
      if (board.turn === 0) {
        const steps = board.chances();
        return [
          sum(steps.map(([step, p]) => weigh(p, steps) * search(board.play(step), depth - chanceTakes)[0])),
          null,
        ];
      }
      return board
        .moves()
        .map((move) => [search(board.play(move), depth - 1)[0], move])
        .reduce((a, b) => (b[0] > a[0] ? b : a));
    };

const strictly = (alpha, beta) => alpha > beta;
const clamped = (best, low, high) => Math.min(Math.max(best, low), high);

describe('a right search passes', () => {
  test.each([
    ['cutting when α = β', alphaBeta(), { cuts_when_equal: true }],
    ['cutting only when α > β', alphaBeta({ cuts: strictly }), { cuts_when_equal: false, returns_bound: false }],
    ['returning its bound', alphaBeta({ result: clamped }), {}],
    [
      'returning its bound, and cutting when α > β',
      alphaBeta({ cuts: strictly, result: clamped }),
      { cuts_when_equal: false },
    ],
    ['with its moves in another order', alphaBeta({ order: (moves) => moves.toReversed() }), {}],
    ['with an endless win', alphaBeta({ ending: (board) => board.outcome && board.outcome * Infinity }), {}],
    ['rating finished games', alphaBeta({ ending: (board, rate) => rate(board) }), {}],
    ['as negamax', negamax, {}],
  ])('%s', (_, search, convention) => {
    expect(check(search)).toMatchObject({
      cases: 20,
      right_values: 20,
      right_visits: 20,
      words: undefined,
      convention,
    });
  });

  test.each(['tictactoe', 'othello', 'chess', 'nim'])('in %s', (game) => {
    expect(check(negamax, { game })).toMatchObject({ cases: 20, right_values: 20, right_visits: 20, words: undefined });
  });

  test('as minimax, where that is the player’s search', () => {
    const scene = { game: 'connect4', player: { search: 'minimax' } };
    expect(check(alphaBeta({ cuts: () => false }), scene).failures).toEqual([]);
    expect(check(alphaBeta(), scene).words).toMatch(/passes over .* Without pruning/);
  });

  test.each([
    ['moves', expectimax()],
    ['moves_and_their_chance', expectimax({ rests: (depth, board) => depth === 0 && board.turn !== 0 })],
    ['all', expectimax({ chanceTakes: 1 })],
  ])('as expectimax whose depth counts %s', (levels, search) => {
    for (const game of ['2048', 'tetris'])
      expect(check(search, { game })).toMatchObject({ cases: 20, words: undefined, convention: { levels } });
  });
});

describe('the first wrong step is named', () => {
  test.each([
    [
      'no cuts',
      { cuts: () => false },
      'missing_cut',
      /looks at the leaf .* should be cut\. MAX already has .* cannot matter/,
    ],
    [
      'swapped bounds',
      { down: (alpha, beta) => [beta, alpha] },
      'wrong_cut',
      /passes over .* could still change the result/,
    ],
    [
      'each side moving the other’s bound',
      { narrow: (a, b, best, max) => (max ? [a, Math.min(b, best)] : [Math.max(a, best), b]) },
      'wrong_cut',
      /passes over/,
    ],
    ['a cut at the wrong side', { cuts: (alpha, beta) => alpha <= beta }, 'wrong_cut', /passes over/],
    [
      'cuts at MIN alone',
      { cuts: (alpha, beta, max) => !max && alpha >= beta },
      'missing_cut',
      /MIN already has .* MAX can get/,
    ],
    ['bounds that are not handed down', { down: () => [-Infinity, Infinity] }, 'missing_cut', /should be cut/],
    [
      'ties cut at MAX alone',
      { cuts: (alpha, beta, max) => (max ? alpha >= beta : alpha > beta) },
      undefined,
      /should be cut|is not cut/,
    ],
    ['a level too few', { isLeaf: (depth) => depth <= 1 }, 'shallow', /stops too soon/],
    ['a level too many', { isLeaf: (depth) => depth < 0 }, 'deep', /goes too deep/],
    [
      'MAX on every level',
      { isMax: () => true, cuts: () => false },
      'value',
      /returns .* which is worth .* MIN takes the lowest/,
    ],
    ['a start from 0', { first: () => 0, cuts: () => false }, 'value', /which is worth/],
    [
      'a move that only ties with a bound',
      { isBetter: (value, best, max) => (max ? value >= best : value <= best) },
      'move',
      /wrong move: .* is worth only/,
    ],
    ['an error', { order: (moves) => moves.sorted() }, 'fault', /TypeError/],
  ])('%s', (_, changes, slip, words) => {
    const result = check(alphaBeta(changes));
    expect(result.words).toMatch(words);
    if (slip) expect(result.slip).toBe(slip);
  });

  test('an average without its probabilities', () => {
    const { words } = check(expectimax({ weigh: (_, steps) => 1 / steps.length }), { game: '2048' });
    expect(words).toMatch(/which is worth .* Chance weighs each by its probability/);
  });

  test('a value without its move, and leaves that are not rated by evaluate', () => {
    expect(check(() => () => 3).words).toContain('must return [value, move]');
    expect(check(() => (board) => [0, board.moves()[0]]).slip).toBe('unrated');
  });

  test('in the smallest case that fails', () => {
    const { failures } = check(alphaBeta({ cuts: () => false }));
    const sizes = failures.map(({ trace }) => trace.nodes.length);
    expect(sizes).toEqual(sizes.toSorted((a, b) => a - b));
    expect(sizes[0]).toBe(7);
  });
});

test('a made-up record of calls is refused or fails, and harms nothing', () => {
  const session = open({ game: 'connect4' });
  const forged = {
    calls: {
      nodes: [
        [99, 4e9],
        [0, 77],
      ],
      visits: [
        [5, true],
        [1, false],
      ],
    },
    value: 0,
    chosen: 'x',
  };
  expect(session.checkSearch(Array.from({ length: 20 }, () => forged)).right_visits).toBe(0);
  expect(() => session.checkSearch([forged])).toThrow();
});

test('a search of the board is drawn with the positions that our own alpha-beta enters', () => {
  const scene = { game: 'connect4', moves: '4 4 3', player: { depth: 3 } };
  const session = openCode(scene, { evaluate: (board) => board.feature('centre'), makeSearch: alphaBeta() });
  const watched = session.watchHere();
  const job = session.trace('', []);
  while (!job.step());
  const { trace, visited } = job.report();
  expect(watched.mistake).toBeUndefined();
  expect([watched.trace.nodes[0].size, watched.value]).toEqual([visited, trace.nodes[0].value]);
  const walkthrough = ownWalkthrough(watched, namingOf('connect4'));
  expect(walkthrough.at(walkthrough.length - 1).sentence).toMatch(/^Your search returns .* with the move Column/);
});
