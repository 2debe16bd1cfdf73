// The games and formulas that have left the screen, for going back to one.

import { counted, timeOf } from '../../draw/format';
import type { Player, Scene } from '../../engine/types';
import type { Store } from '../../state/store';
import { isListOf, newestThatFit, WorkRecord, type RecordSpec } from '../../state/work';
import { isInvited } from './student-page';

const MAX_OF_A_KIND = 12;

type Entry = { time: number } & ({ scene: Scene } | { player: Player; unfinished?: boolean });

const recentOf = (game: string): RecordSpec<{ entries: Entry[] }> => ({
  key: `recent.${game}`,
  empty: { entries: [] },
  isSound: ({ entries }) => isListOf<Entry>(entries, (entry) => ('scene' in entry ? entry.scene : entry.player)),
});

const startOf = ({ seed = 0, position, options }: Scene): string => JSON.stringify([seed, position, options ?? {}]);

/** Whether `longer` is the same game as `shorter`, as far as that goes. */
export const continues = (longer: Scene, shorter: Scene): boolean =>
  startOf(longer) === startOf(shorter) && (!shorter.moves || `${longer.moves} `.startsWith(`${shorter.moves} `));

/** It is of the game on screen, unless it names its own. An `unfinished` formula has an error. */
export function remember(store: Store, made: Partial<Scene>, unfinished?: boolean): void {
  // A student's entry has a record of its own, which the next person on this computer is not shown.
  if (isInvited(store)) return;
  const record = new WorkRecord(recentOf(made.game ?? store.game?.catalogue.game ?? ''), store);
  record.change(({ entries }) => ({ entries: including(entries, made, unfinished) }));
}

function including(old: Entry[], made: Partial<Scene>, unfinished?: boolean): Entry[] {
  const time = Date.now();
  const { player } = made;
  let entries = old;
  if (player?.formula || player?.code) {
    const isSame = ({ formula, code }: Player): boolean => formula === player.formula && code === player.code;
    entries = entries.filter((entry) => !('player' in entry && isSame(entry.player)));
    entries.push({ time, player, unfinished });
  }
  if (made.moves || made.position) {
    const scene = { ...made, view: undefined } as Scene;
    entries = entries.filter((entry) => !('scene' in entry && continues(scene, entry.scene)));
    if (!entries.some((entry) => 'scene' in entry && continues(entry.scene, scene))) entries.push({ time, scene });
  }
  const newest = (kind: string): Entry[] => entries.filter((entry) => kind in entry).slice(-MAX_OF_A_KIND);
  return [...newestThatFit(newest('player')), ...newestThatFit(newest('scene'))];
}

const shortened = (text: string): string => text.replace(/\s+/g, ' ').replace(/(?<=^.{44}).+/u, '…');

function labelOf(entry: Entry): string {
  if ('player' in entry && entry.player.code)
    return `Code of ${counted(entry.player.code.trim().split('\n').length, 'line')}, ${timeOf(entry.time)}`;
  if ('player' in entry)
    return `${entry.unfinished ? 'Unfinished' : 'Formula'}: ${shortened(entry.player.formula ?? '')}`;
  const { moves, position = '', before } = entry.scene;
  if (!moves) return `Position: ${shortened(position)}`;
  return `Game of ${counted(moves.split(' ').length + (before?.moves ?? 0), 'move')}, ${timeOf(entry.time)}`;
}

/** The latest first. Picking one is an edit like any other, so what it replaces is kept too. */
export function recentChoices(store: Store): { label: string; pick(): unknown }[] {
  const { entries } = new WorkRecord(recentOf(store.game?.catalogue.game ?? ''), store).value;
  const pick = (entry: Entry): unknown => {
    if ('scene' in entry) return store.takeOver(() => store.replace({ ...entry.scene, view: store.view }));
    return entry.unfinished ? store.player.type(entry.player.formula ?? '') : store.player.set(entry.player);
  };
  return entries.toReversed().map((entry) => ({ label: labelOf(entry), pick: () => pick(entry) }));
}
