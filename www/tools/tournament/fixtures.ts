import type { Tournament } from '../../engine/types';
import { PAGE, type Corner, type Tabled } from '../../views/table/tournament';
import type { Fixtures } from '../rounds';
import { playMatches } from './referee';

export function tournamentFixtures(tournament: Tournament, corner: () => Corner): Fixtures<Tabled> {
  let isByMatch = false;
  return {
    scene: tournament.scene,
    // Slow enough to follow the standings by eye.
    paceMs: 300,
    begin: (lead) => lead.call('beginTournament', tournament),
    play: (session, first, stride, take, fail) => session.start('matches', [tournament, first, stride], take, fail),
    async playAll(sessions, add, signal) {
      isByMatch = (await sessions[0]?.call('dueMatches')) !== undefined;
      if (isByMatch) await playMatches(tournament, sessions, add, signal);
      return isByMatch;
    },
    add: (lead, records) => lead.call(isByMatch ? 'addMatch' : 'addMatches', records),
    async read(lead, isLast) {
      const results = await lead.call('tournamentResults');
      const isShown = (_: unknown, place: number): boolean =>
        isLast || corner().some((first) => place >= first && place < first + PAGE);
      const names = results.standings.filter(isShown).map(({ name }) => name);
      return { results, names, scores: await lead.call('crossTable', names) };
    },
  };
}
