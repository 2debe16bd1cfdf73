// The arena's plots, one for each experiment and three for a comparison.

import { brief, number, percent } from '../../draw/format';
import type { Palette } from '../../draw/palette';
import type { Charts, Entrant, Standings } from '../../engine/types';
import { clipped, type Key } from '../legend';
import { between, estimateOf, isDuel, type Metric } from '../metrics';
import { bandScale, colourOf, dots, estimates, heatMap, keyOf, series, shareScale, stackedBar } from './marks';
import { line, scaleOver, type Datum, type Mark, type Plot, type Tick } from './plot';

/** A cell of the map of chances says nothing with fewer. */
const LEAST_GAMES = 5;

/** What a run found for one metric. */
export interface Findings {
  standings: Standings;
  charts: Charts;
  metric: Metric;
  palette: Palette;
}

const playerKeys = ({ standings, palette }: Findings): Key[] =>
  standings.players.map(({ name }, index) => keyOf(name, index, palette));

export function distribution(findings: Findings): Plot {
  const { edges, bins } = findings.charts;
  const { doubles, words } = findings.metric;
  // Values that double each get an equal width.
  const places = doubles ? edges.map((_, bin) => bin - 0.5) : edges;
  const ticks = doubles ? edges.slice(0, -1).map((tile, bin): Tick => [bin, number(tile, 0)]) : undefined;
  const outline = (player: number): Datum[] => {
    const heights = bins[player] ?? [];
    const first = heights.findIndex(Boolean);
    const last = heights.findLastIndex(Boolean);
    const corner = (edge: number, share: number): Datum => [places[edge] ?? 0, share];
    const tops = heights.flatMap((share, bin) =>
      bin < first || bin > last ? [] : [corner(bin, share), corner(bin + 1, share)],
    );
    return [corner(first, 0), ...tops, corner(last + 1, 0)];
  };
  const keys = playerKeys(findings);
  return {
    title: `The distribution of each player’s ${words}`,
    x: { ...scaleOver(words, places, 0), ticks },
    y: shareScale('Share of the games', Math.max(0.01, ...bins.flat()) * 1.05),
    marks: [
      ...keys.map(({ colour }, player) => line(outline(player), { fill: colour, alpha: 0.1 })),
      ...keys.map((key, player) => series(outline(player), key, 1.7)),
    ],
    keys,
  };
}

/** For tiles, the share that reaches each; for pieces, a survival curve. Rings are published figures. */
export function reached(findings: Findings): Plot {
  const { charts, standings } = findings;
  const { isCapped, doubles, words, reached: names } = findings.metric;
  const title = names?.[1] ?? 'Share of the games that get this far';
  // Nothing is known beyond the cap, where a curve would fall as if every game had ended.
  const levels = charts.levels.filter((level) => level <= standings.max_moves || !isCapped);
  const place = (level: number): number => (doubles ? Math.log2(level) : level);
  const ticks = doubles ? levels.map((tile): Tick => [place(tile), number(tile, 0)]) : undefined;
  const rings = standings.players.map(({ published }) =>
    published.flatMap(({ level = 0, value }): Datum[] =>
      doubles && levels.includes(level) ? [[place(level), value]] : [],
    ),
  );
  const keys = playerKeys(findings);
  const marks = keys.flatMap((key, player): Mark[] => {
    const points = levels.map((level, index): Datum => [place(level), charts.reached[player]?.[index] ?? NaN]);
    return [
      series(points, key),
      dots(doubles ? points : [], 2.8, { fill: key.colour }),
      dots(rings[player] ?? [], 5, { stroke: key.colour, width: 1.4 }),
    ];
  });
  const x = { ...scaleOver(words, levels.map(place), 0), ticks };
  return { title, x, y: shareScale(title + (rings.flat().length > 0 ? ' (○ published)' : '')), marks, keys };
}

/** A bar for each rival, of its games against the first player. */
export function outcomes({ standings, palette }: Findings): Plot {
  const [first, ...rivals] = standings.players;
  const title = `Games won, drawn and lost against ${clipped(first?.name ?? '', 20)}`;
  const upwards = rivals.toReversed();
  const bar = ({ duel }: Entrant, row: number): Mark => {
    const { wins = 0, draws = 0, losses = 0 } = duel ?? {};
    const part = (count: number, word: string, fill: string, ink = palette.surface) => {
      const length = count / (wins + draws + losses);
      return { length, fill, ink, labels: [`${percent(length)} ${word}`, percent(length)] };
    };
    return stackedBar(row, [
      part(wins, 'won', colourOf(0, palette)),
      part(draws, 'drawn', palette.line, palette.ink),
      part(losses, 'lost', colourOf(1, palette)),
    ]);
  };
  const names = upwards.map(({ name }) => clipped(name, 14));
  return {
    title,
    x: shareScale('Share of the games'),
    y: bandScale(title, names),
    marks: upwards.map(bar),
    axes: 'plain',
  };
}

/** The players of a sweep. In a game for two they follow the one that they all meet. */
export const swept = (standings: Standings): Entrant[] => standings.players.slice(isDuel(standings) ? 1 : 0);

/** `varied` names the one or two weights. The last changes fastest among the players. */
export function sweep({ charts, standings, metric, palette }: Findings, varied: string[]): Plot {
  const [xs = [], ys] = charts.axes;
  const results = swept(standings).flatMap((player) => estimateOf(player, metric) ?? []);
  const what = `Mean ${metric.words.replace(/^mean /, '')}`;
  const [across = '', up = ''] = varied.map((name) => `weight of ${name}`);
  const title = `${what} against the ${across}`;
  if (ys) {
    const cells = results.map(({ mean }, index) => ({
      column: Math.floor(index / ys.length),
      row: index % ys.length,
      value: mean,
      label: mean < 1000 ? number(mean) : brief(mean, ''),
    }));
    return heatMap(`${title} and the ${up}`, bandScale(across, xs), bandScale(`${what}, by the ${up}`, ys), cells);
  }
  const means = results.map(({ mean }, index): Datum => [xs[index] ?? 0, mean]);
  const side = (end: 0 | 1): Datum[] => means.map(([x, mean], index) => [x, results[index]?.ci95?.[end] ?? mean]);
  const band = [...side(0), ...side(1).toReversed()];
  const ends = band.map(([, end]) => end);
  const key = keyOf(what, 0, palette);
  return {
    title,
    x: scaleOver(across, xs, 0.02),
    y: scaleOver(`${what}, with its 95% interval`, ends),
    marks: [line(band, { fill: key.colour, alpha: 0.16 }), series(means, key), dots(means, 3, { fill: key.colour })],
  };
}

/** `goal` is to follow "the chance of". */
export function chances({ charts, palette }: Findings, goal: string, features: string[]): Plot {
  const [first = '', second] = features;
  const [across = [], up] = charts.groups.map((groups) => groups.map((ends) => between([...new Set(ends)])));
  const what = `Chance of ${goal}`;
  const title = `${what} against ${features.join(' and ')}`;
  const x = bandScale(first, across);
  if (up) {
    const cells = charts.chances
      .filter(({ games }) => games >= LEAST_GAMES)
      .map(({ group: [column, row], share }) => ({ column, row, value: share, label: percent(share) }));
    return heatMap(title, x, bandScale(`${what}, by ${second} (blank: under ${LEAST_GAMES} games)`, up), cells);
  }
  // Single values keep their distances. Ranges hold about as many games each, and stand side by side.
  const groups = charts.groups[0] ?? [];
  const areSingle = groups.every(([low, high]) => low === high);
  const places = groups.map(([low], index) => (areSingle ? low : index));
  const ticks = places.map((place, index): Tick => [place, across[index] ?? '']);
  const room = ((places.at(-1) ?? 0) - (places[0] ?? 0)) / 20 || 0.5;
  const measured = charts.chances.map(({ group, share, ci95 }) => ({ x: places[group[0]] ?? 0, y: share, ci95 }));
  return {
    title: `${title}: ${charts.chances.map(({ group, share }) => `${percent(share)} at ${across[group[0]]}`).join(', ')}`,
    x: { title: first, low: (places[0] ?? 0) - room, high: (places.at(-1) ?? 0) + room, ticks },
    y: shareScale(`${what}, with its 95% interval`),
    marks: estimates(measured, keyOf(what, 0, palette)),
  };
}

/** Knowledge × speed: each formula's score against the first player, by its budget. */
export function strength({ standings, palette }: Findings, budgets: string[]): Plot {
  const [first, ...others] = standings.players;
  const title = `Score against ${clipped(first?.name ?? '')}, with its 95% interval`;
  const count = others.length / budgets.length;
  const lines = Array.from({ length: count }, (_, formula) => {
    const entrants = others.slice(formula * budgets.length, (formula + 1) * budgets.length);
    const name = entrants[0]?.name.replace(/( \([^()]*(nodes|ms|depth \d+)\))+$/, '') ?? '';
    // Side by side, so that the intervals do not cover each other.
    const aside = 0.03 * (formula - (count - 1) / 2);
    const measured = entrants.map(({ figures: [score] }, index) => ({
      x: index + aside,
      y: score?.mean ?? 0,
      ci95: score?.ci95,
    }));
    return { key: keyOf(clipped(name), formula, palette), measured };
  });
  const labels = budgets.map((budget) => budget.replace('ms', ' ms'));
  return {
    title,
    x: bandScale(`${budgets.some((budget) => budget.includes('ms')) ? 'Budget' : 'Positions'} for each move`, labels),
    y: shareScale(title),
    marks: lines.flatMap(({ key, measured }) => estimates(measured, key)),
    keys: lines.map(({ key }) => key),
  };
}
