// The check of a search that the code defines, for the player's card, Steps and a class's marks.

import type { RemoteSession } from '../../engine/client';
import type { Scene, SearchCheck } from '../../engine/types';
import { KITS, type GameKit } from '../../panels/panel';
import type { Store } from '../../state/store';
import type { Naming } from '../../views/tree/values';
import { Answer } from '../answer';
import { bareScene } from '../kit';

/** How each game's nodes are named, by the game. Most cases are textbook trees. */
export type Namings = Record<string, Naming & { kit: GameKit }>;

export interface Checked {
  check: SearchCheck;
  namings: Namings;
}

/** The `guest` only runs the search. Another engine judges what it did. */
export async function checkSearch(store: Store, guest: RemoteSession, scene: Scene): Promise<Checked> {
  const watched = await guest.call('watchCases');
  const check = await store.engine.ask(scene, (session) => session.call('checkSearch', watched));
  const namings: Namings = {};
  for (const game of new Set(check.failures.map((failure) => failure.game))) {
    const [catalogue, status] = await store.engine.ask(
      game === scene.game ? scene : { version: scene.version, game },
      (session) => Promise.all([session.call('catalogue'), session.call('status')]),
    );
    namings[game] = { catalogue, status, kit: KITS.get(game) as GameKit };
  }
  return { check, namings };
}

const checks = new WeakMap<Store, Answer<Checked>>();

/** The check of the player's own code. It is made once for each text, whoever asks. */
export function ownCheck(store: Store): { value?: Checked; error?: string } {
  const answer = checks.get(store) ?? new Answer<Checked>(store.changed);
  checks.set(store, answer);
  const { status, game } = store;
  if (!game || !status?.code?.has_search) return {};
  const scene = { ...bareScene(store), player: { formula: '0', search: status.settings.search } };
  const question = [scene, status.player.code];
  answer.ask(question, () => checkSearch(store, game.session, scene));
  return answer.to(question);
}
