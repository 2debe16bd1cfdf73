// The teaching tools, the arena and learning, each in a folder, and what they share. All of it loads on first use.
// This folder may import `panels/` and all below it. This file says what the tools need to know of a game.

import type { Guests } from '../engine/protocol';
import type { Language, Player, Scene } from '../engine/types';
import { KITS, type Context, type GameKit } from '../panels/panel';
import { SCENE_VERSION } from '../scene/fields';
import { labAddress } from '../site';
import type { Store } from '../state/store';
import type { OwnMetrics } from '../views/metrics';

/** A game's kit, with what only the lab and the tools use. */
export interface FullKit extends GameKit {
  /** Its tab in the lab. */
  title: string;
  /** What a first visit shows: a game under way, so that the overlay has something to say. */
  firstScene: Partial<Scene>;
  styles?: string;

  /** What a new game in Play starts from. */
  newGame?: Partial<Scene>;
  /** What the coach changes of the preset `strong`. */
  coach?: Player;
  /** In a game for two, the opponents from the weakest up. */
  levels?: [preset: string, words: string][];
  /** Its own rows in Play's menu. */
  playOptions?(context: Context): unknown;
  /** A line under the board in Play, in place of the usual one, when it has something to say. */
  playNote?(context: Context): unknown;
  /** Takes text that is pasted on the lab, outside any field. */
  paste?(store: Store, text: string): unknown;

  /** Settings in place of a tool's own, by the tool or by its experiment or method; and the arena's `rivals`. */
  defaults?: Record<string, string>;
  /** Features to try first: a name, a definition and a weight. */
  examples?: [name: string, definition: string, weight: number][];
  /** A first player in each language, and its depth if that is not the usual one. */
  code?: Record<Language, string> & { depth?: number };
  /** Its rules, if they are a script, and the scripts that a person can start from in their place. */
  script?: string;
  starters?: [title: string, script: string][];
  /** The boards to choose from. */
  sizes?: string[];
  /** What counts as success in a game for one, and the amounts that two tools offer. */
  goal?: { verb: string; words(amount: string): string } & Record<'arena' | 'learn', number[]>;
  /** Its own figures in the arena. */
  metrics?: OwnMetrics;

  learn?: {
    /** What evolution raises, if not the score. */
    metric?: string;
    /** Whom calibration plays, if not itself. */
    against?: string;
    /** A fuller set of features to learn with, and a feature that tells whether a formula has them. */
    fuller?: [label: string, sign: RegExp, Player];
    /** For a game so small that the solver or the user can be the expert. */
    quiz?(store: Store): Quiz;
    /** Lists the marks of the game's network. */
    network?(context: Context): unknown;
  };
}

export interface Quiz {
  /** The answers so far, as text. */
  readonly database: string;
  merge(database: string): Promise<void>;
  update(): void;
  render(context: Context): unknown;
}

export const GAMES: FullKit[] = [];

export function addGame(kit: FullKit): void {
  GAMES.push(kit);
  KITS.set(kit.name, kit);
}

export const kitOf = ({ game }: Store): Partial<FullKit> =>
  GAMES.find(({ name }) => name === game?.catalogue.game) ?? {};

/** The name of any game that only its scene's script defines. */
export const OWN_GAME = 'own';

export function guestsOf({ game, options, player }: Scene): Guests | undefined {
  const shipped = GAMES.find(({ name }) => name === game)?.script;
  const rules = shipped === undefined ? undefined : { game, script: options?.script ?? shipped };
  const code = player?.code || undefined;
  return rules || code ? { rules, code } : undefined;
}

/** Where a class can reach the lab. In the lab itself, its user can set that. */
export const classAddress = ({ activeTool }: Store): { lab: string; warning?: string } =>
  activeTool.address?.() ?? { lab: labAddress() ?? location.href.replace(/#.*/, '') };

/** The game and its board, with no position or player. */
export const bareScene = ({ game }: Store): Scene => ({
  version: SCENE_VERSION,
  game: game?.catalogue.game ?? '',
  options: game?.options,
});
