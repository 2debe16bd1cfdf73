// The lab's records in the store of work: its settings, and each game with its edits.

import type { Scene } from '../../engine/types';
import type { Edit } from '../../state/edits';
import { isListOf, type RecordSpec } from '../../state/work';

export interface Settings {
  /** What a new tab opens. */
  game?: string;
  /** Missing until one has been chosen. */
  mode?: 'play' | 'explain';
  speed?: number;
  /** For each game for two, who had the seats in Play's last game. */
  seats?: Record<string, string[]>;
  /** The coach warns of a blunder before the opponent replies. */
  warns?: boolean;
  /** The site's public address, for links and snippets. */
  address?: string;
  /** For each game, the best score by a person alone (`2048`) and with the AI (`2048 ai`). */
  best?: Record<string, number>;
  /** The games whose example has been shown, and which have not been opened in Play since. */
  samples?: string[];
}

export const SETTINGS: RecordSpec<Settings> = { key: 'settings', empty: {} };

/** What this tab shows, which a reload brings back whatever other tabs have opened. */
export type Place = Pick<Settings, 'game' | 'mode'>;

export const PLACE: RecordSpec<Place> = { ...SETTINGS, key: 'place', area: 'tab' };

/** Only the engine can tell whether its fields are sound. */
export const savedGame = (game: string): RecordSpec<Scene | undefined> => ({
  key: `scene.${game}`,
  empty: undefined,
  isWhole: true,
  read: (stored) => stored as unknown as Scene,
});

export const savedEdits = (game: string): RecordSpec<{ past: Edit[]; future: Edit[] }> => ({
  key: `edits.${game}`,
  empty: { past: [], future: [] },
  isWhole: true,
  isSound: ({ past = [], future = [] }) => [past, future].every((edits) => isListOf<Edit>(edits, (edit) => edit.scene)),
});
