// A tournament that is played match by match. The engine's referee holds each game, and this file carries its questions
// to the entries' sandboxes.

import { CLOSED, type RemoteSession } from '../../engine/client';
import { asEngineError } from '../../engine/protocol';
import type { Call, Match, Tournament } from '../../engine/types';
import type { LastingSession } from '../worker-group';
import { causeOf, Contestant, wasTooSlow } from './contestant';

type Referee = Pick<RemoteSession, 'start'>;
type Answer = [best?: Uint32Array, fault?: string];

const playOn = (referee: Referee, [best, fault]: Answer): Promise<Call> =>
  new Promise((resolve, reject) =>
    referee.start('referee', [best, fault], (call, done) => done && resolve(call), reject),
  );

/**
 * Plays what the referee has begun to its end. Unless it `isLastTry`, it gives nothing if an entry was too slow.
 * A sandbox that cannot start is nobody's fault, and ends the run.
 */
export async function refereed(
  referee: Referee,
  { scene, rules }: Tournament,
  isLastTry = true,
  signal?: AbortSignal,
): Promise<Call | undefined> {
  const seated = new Map<number, Contestant>();
  const faults = new Map<number, string>();
  const closeAll = (): void => seated.forEach((contestant) => contestant.close());
  signal?.addEventListener('abort', closeAll);
  try {
    for (let answer: Answer = []; ;) {
      const call = await playOn(referee, answer);
      if (signal?.aborted) throw CLOSED;
      if (!('player' in call)) return call;
      const { player, code, entry, is_new_game, steps } = call;
      let isUp = seated.has(player);
      const contestant = seated.get(player) ?? new Contestant(scene, code);
      seated.set(player, contestant);
      try {
        if (!isUp) await contestant.ask(async () => (isUp = true)).then(() => contestant.seat(rules, entry));
        answer = faults.has(player)
          ? [undefined, faults.get(player)]
          : [await contestant.bestMoves(is_new_game, steps)];
      } catch (thrown) {
        if (signal?.aborted || !(isUp || asEngineError(thrown).in_code)) throw thrown;
        if (wasTooSlow(thrown) && !isLastTry) return undefined;
        faults.set(player, causeOf(thrown));
        answer = [undefined, causeOf(thrown)];
      }
    }
  } finally {
    signal?.removeEventListener('abort', closeAll);
    closeAll();
  }
}

/** Plays round after round on all the `sessions`, of which the first keeps the table. */
export async function playMatches(
  tournament: Tournament,
  sessions: LastingSession[],
  add: (records: Uint8Array) => void,
  signal: AbortSignal,
): Promise<void> {
  const [lead, ...others] = sessions;
  if (!lead) return;
  await Promise.all(others.map((session) => session.call('beginTournament', tournament)));
  /** Gives the matches that must be played again. */
  async function playAll(queue: Match[], session: LastingSession, isLastTry: boolean): Promise<Match[]> {
    const again: Match[] = [];
    for (let match = queue.shift(); match && !signal.aborted; match = queue.shift()) {
      await session.call('beginMatch', match);
      const call = await refereed(session, tournament, isLastTry, signal);
      if (call && 'records' in call) add(call.records);
      else again.push(match);
    }
    return again;
  }
  for (let due = await lead.call('dueMatches'); due?.length && !signal.aborted; due = await lead.call('dueMatches')) {
    const queue = due;
    const again = await Promise.all(sessions.map((session) => playAll(queue, session, false)));
    // With nothing else running, an entry that is too slow has only itself to blame.
    await playAll(again.flat(), lead, true);
  }
}
