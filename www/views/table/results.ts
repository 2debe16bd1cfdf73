// A figure's results: each player's means, with the first metric's intervals on one scale.

import { brief, counted, number, percent } from '../../draw/format';
import type { Entrant, Standings } from '../../engine/types';
import { between, estimateOf, isDuel, meanText, metricOf, publishedOf, titleOf, type OwnMetrics } from '../metrics';
import { ticksOf } from '../plot/plot';
import type { Cell, Row, ScaleMark, Table } from './table';

/** It shows on a light page and on a dark one, so a table that was rendered beforehand suits both. */
export const ACCENT = 'var(--ply-accent,#2683d4)';

export interface ResultsView {
  /** Nothing until the run has reported. */
  standings?: Standings;
  /** With the depth that each searches, if it searches to a depth. */
  players: { name: string; depth?: number }[];
  /** The first is the one on the scale. */
  metrics: string[];
  ownMetrics?: OwnMetrics;
  /** The games that each is to play. */
  asked: number;
  running: boolean;
  showsPublished?: boolean;
}

/** An estimate on a scale, where `place` gives a value's share of the length. */
function estimateMarks(mean: number, ci95: number[] | undefined, place: (value: number) => number): ScaleMark[] {
  const [low = mean, high = mean] = ci95 ?? [];
  return [
    { kind: 'rule', from: 0, to: 1 },
    { kind: 'interval', from: place(low), to: place(high), colour: ACCENT },
    { kind: 'dot', from: place(mean), colour: ACCENT },
  ];
}

function extent({ standings, asked, running }: ResultsView): string {
  const games = standings?.games ?? 0;
  const all = counted(asked, 'game');
  if (games >= asked) return `${all} each.`;
  return running
    ? `${number(games, 0)} of ${all} so far.`
    : `Stopped for time after ${number(games, 0)} of ${all} each.`;
}

function note(view: ResultsView, sources: string[]): string {
  const { standings, players } = view;
  const size = standings?.options.size;
  const sentences = [
    extent(view),
    size && `The board is ${size.replace('x', '×')}.`,
    isDuel(standings) &&
      players.length > 2 &&
      `The others each play ${players[0]?.name}, whose row sums up all those games.`,
    standings?.players.some(({ cut_off }) => cut_off > 0) && 'Games that were cut off count as far as they got.',
    sources.length > 0 && `Published: ${sources.join('; ')}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

const tickText = (value: number): string =>
  value >= 1e3 && value < 1e4 ? `${number(value / 1e3)}k` : brief(value, '');

export function resultsTable(view: ResultsView): Table {
  const { standings, players } = view;
  const metrics = view.metrics.map((name) => metricOf(name, view.ownMetrics, standings));
  const [plotted = metricOf('')] = metrics;
  const entrants = standings?.games ? standings.players : [];
  const known = (entrant: Entrant) => (view.showsPublished ? publishedOf(entrant, plotted) : undefined);
  const ends = entrants.flatMap((entrant) => {
    const { mean = 0, ci95 = [] } = estimateOf(entrant, plotted) ?? {};
    return [mean, ...ci95, known(entrant)?.value ?? 0];
  });
  const high = Math.max(0, ...ends) || 1;
  const place = (value: number): number => Math.max(0, value) / high;

  const scale = (entrant: Entrant | undefined): Cell => {
    const estimate = estimateOf(entrant, plotted);
    if (!entrant || !estimate) return { marks: [{ kind: 'rule', from: 0, to: 1 }] };
    const published = known(entrant);
    const marks = estimateMarks(estimate.mean, estimate.ci95, place);
    if (published) marks.push({ kind: 'ring', from: place(published.value) });
    const words = [
      estimate.ci95 && `95% interval ${between(estimate.ci95, plotted.write)}`,
      published && `published ${published.statistic} ${number(published.value)}`,
    ];
    return { marks, title: words.filter(Boolean).join('; ') || undefined };
  };
  const depthsDiffer = new Set(players.flatMap(({ depth }) => depth ?? [])).size > 1;
  const rows = players.map(({ name, depth }, index): Row => {
    const entrant = entrants[index];
    const means = metrics.map((metric) => ({ text: meanText(entrant, metric) ?? '…', strong: metric === plotted }));
    const detail =
      depthsDiffer && depth !== undefined && name.toLowerCase() !== `depth ${depth}` ? `depth ${depth}` : undefined;
    return { cells: [{ text: name, detail }, ...means, scale(entrant)] };
  });

  const published = entrants.flatMap((entrant) => known(entrant) ?? []);
  const sources = [...new Set(published.map(({ source, statistic }) => `${source}, as ${statistic}s`))];
  const ticks = entrants.length > 0 ? ticksOf({ low: 0, high, format: plotted.isShare ? percent : tickText }, 3) : [];
  return {
    columns: [
      { title: 'Player', type: 'name' },
      ...metrics.map((metric) => ({ title: titleOf(metric) })),
      { title: `● mean, 95% interval${sources.length > 0 ? '  ○\u00a0published' : ''}`, type: 'scale' },
    ],
    rows,
    ticks: ticks.map(([value, text]) => ({ kind: 'tick', from: place(value), text })),
    notes: [note(view, sources)],
  };
}
