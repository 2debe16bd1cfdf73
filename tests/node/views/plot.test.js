import { expect, test } from 'vitest';
import { themePalette } from '../../../www/hosts/render/palette';
import { GAMES } from '../../../www/tools/kit';
import { legend, legendShapes } from '../../../www/views/legend';
import { gamePlot } from '../../../www/views/plot/game';
import { drawPlot, drawPlotAndKeys, frameOf, line, scaleOver, ticksOf } from '../../../www/views/plot/plot';
import { finish } from '../engine.js';
import { htmlOf, inEveryGame, SIZES, snapshotOf } from './snapshots.js';

const palette = themePalette('light');
const WITH_TERMS = GAMES.filter(({ textbook }) => !textbook);

const plotOf = (snapshot, more) => gamePlot(snapshot, { plot: snapshot.session.plot(), ...more });

inEveryGame(
  'plot',
  (snapshot, { width }) => drawPlotAndKeys(plotOf(snapshot), { width, height: 200 }, palette),
  WITH_TERMS,
);
inEveryGame('legend', (snapshot) => legend(plotOf(snapshot).keys), WITH_TERMS);

test('a datum lies as far along the area as along its scales', () => {
  const plot = { title: '', x: { title: 'x', low: 10, high: 20 }, y: { title: 'y', low: -1, high: 3 }, marks: [] };
  const { area, at } = frameOf(plot, SIZES.laptop, palette);
  expect(at([10, -1])).toEqual({ x: area.x, y: area.y + area.h });
  expect(at([15, 2])).toEqual({ x: area.x + area.w / 2, y: area.y + area.h / 4 });
});

test('ticks are round, within the scale, and no more than asked for', () => {
  expect(ticksOf({ low: -3, high: 47 }, 5).map(([, label]) => label)).toEqual(['0', '10', '20', '30', '40']);
  expect(ticksOf({ low: 0, high: 0.3 }, 3).map(([, label]) => label)).toEqual(['0', '0.1', '0.2', '0.3']);
  expect(ticksOf({ low: 0, high: 50_000 }, 3).map(([, label]) => label)).toEqual(['0', '20k', '40k']);
});

test.each([[[]], [[0]], [[7, 7]], [[NaN, Infinity, -2]]])('the values %j still make a plot', (values) => {
  const y = scaleOver('y', values);
  const marks = [line([...values.entries()], { stroke: 'red' })];
  expect(y.high).toBeGreaterThan(y.low);
  expect(JSON.stringify(drawPlot({ title: '', x: y, y, marks }, SIZES.phone, palette))).not.toMatch(
    /NaN|null|Infinity/,
  );
});

test('the game’s total is the sum of its terms, without a constant, and a pointed term stands out', () => {
  const scene = {
    game: '2048',
    moves: 'left down right up',
    player: { formula: '20*empty - smoothness + 1000', depth: 1 },
  };
  const snapshot = snapshotOf(scene);
  const { keys, y, title } = plotOf(snapshot);
  const [total, empty, smoothness] = keys;
  expect(keys.map(({ label }) => label)).toEqual(['total, without constants', 'empty', 'smoothness']);
  expect(total.values).toEqual(empty.values.map((value, move) => value + smoothness.values[move]));
  expect(y.high).toBeLessThan(1000);
  expect(title).toMatch(/^empty, smoothness over 4 moves, from −\d+ to \d+\.$/);

  const shapes = drawPlot(plotOf({ ...snapshot, highlighted: 1 }), SIZES.phone, palette);
  const strength = ({ colour }) => shapes.find(({ stroke }) => stroke === colour).alpha;
  expect([empty, smoothness].map(strength)).toEqual([0.18, 1]);
});

test('each of a person’s worst moves has a flag', () => {
  const snapshot = snapshotOf({ game: 'tictactoe' });
  for (const move of '5 4 1 7'.split(' ')) snapshot.status = snapshot.session.play(move, true);
  const mistakes = finish(snapshot.session.mistakes());
  const shapes = drawPlot(plotOf(snapshot, { mistakes }), SIZES.phone, palette);
  expect(mistakes.length).toBeGreaterThan(0);
  expect(shapes.filter(({ fill }) => fill === palette.danger)).toHaveLength(mistakes.length);
});

test('a legend wraps within its width, and its labels stay text', () => {
  const keys = ['<b>one</b>', 'column_transitions', 'row_transitions', 'holes'].map((label) => ({
    label,
    colour: 'red',
  }));
  const texts = (width) => legendShapes(keys, width, 'black').shapes.filter(({ kind }) => kind === 'text');
  expect(new Set(texts(900).map(({ y }) => y)).size).toBe(1);
  expect(new Set(texts(180).map(({ y }) => y)).size).toBe(4);
  expect(legendShapes([], 180, 'black', 50)).toEqual({ shapes: [], height: 50 });
  expect(htmlOf(legend(keys))).toContain('&lt;b&gt;one');
});
