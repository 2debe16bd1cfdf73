// The arena as a figure: it plays the games for a table of results.

import type { Contest, Player, Rival, Scene } from '../../engine/types';
import { rowOf, wrong } from '../../scene/fields';
import { fixedDepth } from '../../views/search-settings';
import { meanText, metricOf } from '../../views/metrics';
import { resultsTable } from '../../views/table/results';
import type { Table } from '../../views/table/table';
import { GAMES } from '../kit';
import { Rounds } from '../rounds';
import { WorkerGroup, type LastingSession } from '../worker-group';
import { arenaFixtures } from './fixtures';

export type Results = Awaited<ReturnType<typeof startResults>>;

export interface ResultsAsked {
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

async function prepare({ game, scene, players, seats }: ResultsAsked, workers: WorkerGroup) {
  const kit = GAMES.find(({ name }) => name === game);
  if (kit?.lacks?.includes('arena')) throw new Error('This game has no results.');
  if (players.length < seats) throw new Error('Name an opponent, as in rivals="random".');
  const [session] = (await workers.open(scene)) ?? [];
  const setup = await session?.call(
    'arenaSetup',
    { ...scene, view: { ...scene.view, rivals: 'none' } },
    kit?.defaults ?? {},
  );
  if (!session || !setup || setup.fault || setup.warning) throw setup?.fault ?? new Error(setup?.warning);
  if (setup.experiment !== 'compare')
    throw new Error('A figure compares players. For other experiments, use <ply-ground show="arena">.');
  const contest: Contest = { ...setup.contest, players: players.map(({ player }) => player), rivals: [] };
  const row = async ({ name, text, player }: Rival) => ({
    name: name ?? text,
    depth: setup.depth ?? (await depthOf(player, session)),
  });
  return {
    contest,
    rows: await Promise.all(players.map(row)),
    usualMetric: setup.metric?.toLowerCase(),
    ownMetrics: kit?.metrics,
  };
}

export async function startResults(request: ResultsAsked) {
  const workers = new WorkerGroup(request);
  const { contest, rows, usualMetric, ownMetrics } = await prepare(request, workers).catch((thrown: unknown) => {
    workers.close();
    throw thrown;
  });
  const run = new Rounds(arenaFixtures(contest), workers, request.changed);
  const limit = setTimeout(() => run.stop(), request.patienceMs);
  const known = (metric: string): string => {
    const { metrics } = run.summary?.standings ?? {};
    if (metrics && !metrics.includes(metric)) throw wrong('metrics', metric, `among ${metrics.join(', ')}`);
    return metric;
  };
  const metrics = (): string[] =>
    request.metrics.length > 0 ? request.metrics : [usualMetric ?? run.summary?.standings.metrics[0] ?? ''];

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
