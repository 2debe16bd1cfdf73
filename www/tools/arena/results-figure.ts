// The arena as a figure: it plays the games for a table of results, or for one of the arena's plots.

import { counted, number } from '../../draw/format';
import type { Palette } from '../../draw/palette';
import type { Contest, Player, Rival, Scene } from '../../engine/types';
import { rowOf, wrong } from '../../scene/fields';
import { fixedDepth } from '../../views/search-settings';
import { clipped } from '../../views/legend';
import { meanText, metricOf } from '../../views/metrics';
import type { Plot } from '../../views/plot/plot';
import { resultsTable } from '../../views/table/results';
import type { Table } from '../../views/table/table';
import { GAMES } from '../kit';
import { Rounds } from '../rounds';
import { withSetting } from '../settings';
import { WorkerGroup, type LastingSession } from '../worker-group';
import { plotOf, shownOf } from './findings';
import { arenaFixtures, type Tallied } from './fixtures';

export type Results = Awaited<ReturnType<typeof startResults>>;

export interface ResultsAsked {
  show: 'results' | 'reached' | 'spread' | 'chances' | 'budgets';
  metrics: string[];
  published?: boolean;
  patienceMs: number;
  changed(): void;
  game: string;
  scene: Scene;
  players: Rival[];
  /** How many play one game. */
  seats: number;
  network?: Uint8Array;
}

/** A faulty player fails in the run. */
async function depthOf(player: Player, session: LastingSession): Promise<number | undefined> {
  const status = await session.call('setPlayer', player).catch(() => undefined);
  return status && fixedDepth(status);
}

async function prepare({ show, game, scene, players, seats }: ResultsAsked, workers: WorkerGroup) {
  const kit = GAMES.find(({ name }) => name === game);
  const experiment = show === 'chances' || show === 'budgets' ? show : 'compare';
  const compares = experiment === 'compare';
  if (!kit || kit.lacks?.includes('arena')) throw new Error('This game has no results.');
  if (show === (seats > 1 ? 'reached' : 'budgets'))
    throw new Error(`show="${show}" is for a game for ${seats > 1 ? 'one' : 'two'}.`);
  if (compares && players.length < seats) throw new Error('Name an opponent, as in rivals="random".');
  const { arena = '' } = scene.view ?? {};
  const view = compares
    ? { ...scene.view, rivals: 'none' }
    : { ...scene.view, arena: /experiment/i.test(arena) ? arena : withSetting(arena, 'experiment', experiment) };
  const [session] = (await workers.open(scene)) ?? [];
  const setup = await session?.call('arenaSetup', { ...scene, view }, kit.defaults ?? {});
  if (!session || !setup || setup.fault || setup.warning) throw setup?.fault ?? new Error(setup?.warning);
  if (setup.experiment !== experiment)
    throw new Error('A figure’s “show” names its experiment. For any other, use <ply-ground show="arena">.');
  const contest: Contest = compares
    ? { ...setup.contest, players: players.map(({ player }) => player), rivals: [] }
    : setup.contest;
  const row = async ({ name, text, player }: Rival) => ({
    name: name ?? text,
    depth: setup.depth ?? (await depthOf(player, session)),
  });
  return { contest, rows: compares ? await Promise.all(players.map(row)) : [], setup, kit };
}

export async function startResults(request: ResultsAsked) {
  const workers = new WorkerGroup(request);
  const { contest, rows, setup, kit } = await prepare(request, workers).catch((thrown: unknown) => {
    workers.close();
    throw thrown;
  });
  const ownMetrics = kit.metrics;
  const plotted = (): number => run.summary?.standings.metrics.indexOf(metrics()[0] ?? '') ?? 0;
  const fixtures = arenaFixtures(contest, request.show === 'results' ? undefined : plotted);
  const run: Rounds<Tallied> = new Rounds(fixtures, workers, request.changed);
  const limit = setTimeout(() => run.stop(), request.patienceMs);
  const known = (metric: string): string => {
    const { metrics } = run.summary?.standings ?? {};
    if (metrics && !metrics.includes(metric)) throw wrong('metrics', metric, `among ${metrics.join(', ')}`);
    return metric;
  };
  const usualMetric = (): string => {
    const { standings } = run.summary ?? {};
    const suits = (name: string): unknown =>
      request.show === 'reached' && metricOf(name, ownMetrics, standings).reached;
    return setup.metric?.toLowerCase() ?? standings?.metrics.find(suits) ?? standings?.metrics[0] ?? '';
  };
  const metrics = (): string[] => (request.metrics.length > 0 ? request.metrics : [usualMetric()]);

  const results = {
    running: true,
    get error() {
      return run.error;
    },
    table(): Table {
      const view = { players: rows, metrics: metrics().map(known), ownMetrics, asked: contest.games };
      return resultsTable({
        ...view,
        standings: run.summary?.standings,
        running: results.running,
        showsPublished: request.published,
      });
    },
    /** Nothing before the first games. */
    plot(palette: Palette): { plot: Plot; words: string } | undefined {
      const { summary } = run;
      if (!summary?.standings.games) return undefined;
      const players = summary.standings.players.map((player, index) => ({
        ...player,
        name: rows[index]?.name ?? player.name,
        published: request.published ? player.published : [],
      }));
      const standings = { ...summary.standings, players };
      const about = { contest, experiment: setup.experiment, varied: [], isQuick: false };
      const asked = { ...setup, metric: known(metrics()[0] ?? ''), plot: request.show };
      const plot = plotOf(shownOf(about, { ...summary, standings }, asked, kit), palette);
      const games = counted(standings.games, 'game');
      const [own = '', other] = players.map(({ name }) => clipped(name));
      const who = other === undefined ? `played by ${own}` : `of ${own} against ${other === own ? 'itself' : other}`;
      const played = request.show === 'chances' ? `One position from each of ${games} ${who}.` : `${games} each.`;
      const isShort = !results.running && standings.games < contest.games;
      return (
        plot && { plot, words: isShort ? `${played} There was no time for all ${number(contest.games, 0)}.` : played }
      );
    },
    /** A player's mean, by the row's name or number and the metric's name. */
    value(row: string, metric = metrics()[0] ?? ''): string | undefined {
      const names = rows.map(({ name }) => name);
      const index = rowOf(row, names);
      if (results.running) return '…';
      const { standings } = run.summary ?? {};
      return standings?.games
        ? meanText(standings.players[index], metricOf(known(metric), ownMetrics, standings))
        : undefined;
    },
    close() {
      results.running = false;
      clearTimeout(limit);
      workers.close();
    },
  };
  void run.finished.then(results.close).then(request.changed);
  return results;
}
