// Tournaments that are played match by match, with the referee in one engine and each entry in another.

import { expect, test } from 'vitest';
import { forecastMs, swissFor } from '../../../www/tools/tournament/forecast.ts';
import { programOf } from '../../../www/engine/guest/javascript.ts';
import { Registry } from '../../../www/generated/engine.js';
import { sum } from '../code.js';
import { finish, open } from '../engine.js';
import { tournament } from '../runs.js';

const textOf = (name) => `function evaluate(board) { ${name} }`;

/** An entry is a formula, `{ evaluate }`, or `{ answer }` for one that does not keep to the protocol. */
function byMatch(game, rules, given) {
  const scene = { version: 1, game };
  const entries = Object.entries(given).map(([name, own]) => ({
    name,
    text: typeof own === 'string' ? own : textOf(name),
  }));
  const referee = open(scene);
  const met = [];
  referee.beginTournament({ scene, rules, entries });
  for (let due; (due = referee.dueMatches()).length > 0;) {
    for (const match of due.toReversed()) {
      met.push(match);
      referee.beginMatch(match);
      const seated = new Map();
      let call = finish(referee.referee());
      while (!call.records) {
        const own = given[entries.find(({ text }) => text === call.code).name];
        if (!seated.has(call.player))
          seated.set(call.player, own.answer ?? seat(scene, rules, call.code, own.evaluate));
        call = finish(referee.referee(...seated.get(call.player)(call)));
      }
      referee.addMatch(call.records);
    }
  }
  return { results: referee.tournamentResults(), met };
}

function seat(scene, rules, code, evaluate) {
  const registry = new Registry();
  registry.registerCode(code, programOf({ evaluate }));
  const session = registry.open(scene);
  let isSeated = false;
  return ({ is_new_game, steps }) => {
    try {
      if (!isSeated) session.seatEntry(scene, rules, code);
      isSeated = true;
      return [session.bestMoves(is_new_game, Uint32Array.from(steps))];
    } catch ({ message }) {
      return [undefined, message];
    }
  };
}

const scores = ({ standings }) =>
  standings.map(({ name, score, games, wins, ci95 }) => ({ name, score, games, wins, ci95 }));
const centre = { evaluate: (board) => sum(board.rows.map((row) => row[3])) };
const RULES = 'games=4 work=120 seed=7';

test('code ranks just as the formulas that it equals, whatever else has failed', () => {
  const { results } = byMatch('connect4', `${RULES} ban=odd_threats`, {
    Ada: centre,
    Bo: 'threes',
    Cy: { evaluate: (board) => ({ a: board.feature('twos'), b: -board.feature('centre') }) },
    Di: '-centre',
    Illegal: { answer: () => [Uint32Array.of(99)] },
    Late: { evaluate: (board) => (board.rows[2].some(Boolean) ? board.missing() : 0) },
    Peeks: { evaluate: (board) => board.play(board.moves()[0]).turn },
    Banned: { evaluate: (board) => board.feature('odd_threats') },
  });
  const plain = tournament('connect4', RULES, { Ada: 'centre', Bo: 'threes', Cy: 'twos - centre', Di: '-centre' });
  expect(scores(results)).toEqual(scores(plain.results));
  expect(Object.fromEntries(results.rejected.map(({ name, message }) => [name, message]))).toEqual({
    Illegal: expect.stringContaining('no legal move'),
    Late: expect.stringContaining('board.missing is not a function'),
    Peeks: expect.stringContaining('may not call board.play'),
    Banned: expect.stringContaining('ban the feature "odd_threats"'),
  });
});

test('the same holds in a game for one', () => {
  const rules = 'games=3 work=30 seed=7 max-moves=80';
  const empty = { evaluate: (board) => board.rows.flat().filter((cell) => cell === 0).length };
  const { results } = byMatch('2048', rules, { Ada: empty, Bo: '-smoothness', Throws: { evaluate: () => null } });
  expect(scores(results)).toEqual(scores(tournament('2048', rules, { Ada: 'empty', Bo: '-smoothness' }).results));
});

test.each([8, 9, 13])('in Swiss rounds of %i entries nobody meets anyone twice, or rests twice', (count) => {
  const entries = Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`E${index}`, `${index - 4}*centre + twos`]),
  );
  const { results, met } = byMatch('connect4', 'games=2 work=60 seed=1 swiss=4', entries);
  expect(new Set(met.map(({ players }) => players.join())).size).toBe(4 * Math.floor(count / 2));
  expect(Math.min(...results.standings.map(({ games }) => games))).toBe(count % 2 ? 6 : 8);
  expect(results.rounds).toBe(4);
});

test('a forecast counts each entry’s starts and moves, and Swiss rounds are made to fit', () => {
  const times = Array.from({ length: 60 }, () => ({ startMs: 500, moveMs: 10 }));
  const field = { times, sample: { moves: 30, moveMs: 1 }, sides: 2, workers: 2 };
  expect(forecastMs(field, { games: 20 })).toBe((((60 * 59) / 2) * (2 * 500 + 20 * 30 * 10)) / 2);
  expect(swissFor(field, { games: 20 })).toEqual({ swiss: 6, games: 4 });
});
