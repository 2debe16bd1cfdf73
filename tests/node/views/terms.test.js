import { expect, test } from 'vitest';
import { GAMES } from '../../../www/tools/kit';
import { ruleList } from '../../../www/views/rules';
import { table } from '../../../www/views/table/table';
import { rankTerms, termKeys, termList, termName, termTable } from '../../../www/views/terms';
import { htmlOf, inEveryGame, snapshotOf } from './snapshots.js';

const BOARDS = GAMES.filter(({ textbook }) => !textbook);
const ARTICLE = { game: '2048', position: '4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0' };

const list = (snapshot, state) =>
  termList(snapshot, { ranking: rankTerms(snapshot), unfolded: false, reaches: [], ...state }, {});
const sliders = (template) => [...htmlOf(template).matchAll(/aria-label="Weight of (.*?)"/g)].map(([, name]) => name);
const withFormula = (formula) => snapshotOf({ ...ARTICLE, player: { formula } });

inEveryGame('terms', (snapshot) => list(snapshot), BOARDS);

test('a term is named without its weight', () => {
  const { terms } = withFormula('-2*empty + 0.5*(smoothness/2) + 3').look.evaluation;
  expect(terms.map(termName)).toEqual(['empty', 'smoothness/2', 'constant']);
});

test('the table, the legend and the list give the same numbers, which add up to the total', () => {
  const snapshot = withFormula('2*empty - 0.5*smoothness + 3');
  const rows = termTable(snapshot).rows.map(({ cells }) => cells.slice(0, 3).map(({ text }) => text));
  expect(rows).toEqual([
    ['empty', '2 × 5', '10'],
    ['smoothness', '−0.5 × 662', '−331'],
    ['constant', '', '3'],
    ['Total', '', '−318'],
  ]);
  expect(termKeys(snapshot).map(({ label, value }) => [label, value])).toEqual(
    rows.slice(0, 3).map(([name, , value]) => [name, value]),
  );
  expect([...htmlOf(list(snapshot)).matchAll(/class="worth">(.*?)</g)].map(([, value]) => value)).toEqual([
    '10',
    '−331',
    '3',
  ]);
});

test('a formula from an article works as it is printed', () => {
  expect(termTable(withFormula('2 × Empty² − 0.5·SMOOTHNESS')).rows.at(-1).cells[2].text).toBe('−281');
});

test('until they are revealed, no view of the terms gives a value away', () => {
  const snapshot = { ...withFormula('2*empty - 0.5*smoothness'), hidden: { terms: true, search: true } };
  const shown = [htmlOf(list(snapshot)), htmlOf(table(termTable(snapshot))), JSON.stringify(termKeys(snapshot))];
  for (const text of shown) expect(text).not.toMatch(/662|331|321/);
  expect(shown[0].match(/width:[\d.]+%/g)).toEqual(['width:0%', 'width:0%']);
});

test('a player without a formula has no table', () => {
  expect(termTable(snapshotOf({ game: 'tictactoe', player: { preset: 'rules' } }))).toBeUndefined();
});

test('a long formula lists first the terms that count, and folds those that are 0', () => {
  const snapshot = snapshotOf({
    game: 'chess',
    moves: 'e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6',
    player: { preset: 'strong', depth: 1 },
  });
  const folded = sliders(list(snapshot));
  expect(folded[0]).toBe('bishop_pair');
  expect(folded).not.toContain('material');
  expect(htmlOf(list(snapshot))).toContain(`${37 - folded.length} terms are 0 here`);
  expect(sliders(list(snapshot, { unfolded: true }))).toHaveLength(37);
  expect(sliders(list({ ...snapshot, view: { overlay: 'material' } }))).toEqual([...folded, 'material']);
});

test('a slider has room to double its weight, and keeps its reach once it is dragged', () => {
  const reach = (reaches) => /max="(.*?)"/.exec(htmlOf(list(withFormula('20*empty'), { reaches })))[1];
  expect([reach([]), reach([25])]).toEqual(['50', '25']);
});

test('the rule that decides is marked, and those that are switched off come last', () => {
  const scene = { game: 'tictactoe', position: 'XX./OO./...' };
  const items = (player) =>
    htmlOf(ruleList(snapshotOf({ ...scene, player }), () => {}))
      .split('<li ')
      .slice(1);
  const [win, block, ...rest] = snapshotOf({ ...scene, player: { preset: 'rules' } }).status.settings.rules;
  expect(items({ preset: 'rules' }).filter((item) => item.includes('decides'))).toEqual([
    expect.stringContaining('Win now'),
  ]);
  const without = items({ rules: [block, ...rest] });
  expect(without[0]).toMatch(/Block[^]*decides/);
  expect(without.findIndex((item) => item.includes('Win now'))).toBeGreaterThan(rest.length);
  expect(items({ rules: [block, win] })[1]).not.toContain('decides');
});
