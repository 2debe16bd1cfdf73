// Each panel draws one part of the workbench from the store, and passes on what the user does.
// What differs between games comes from the game's kit. This folder may import `controls/` and all below it.

import type { Controls, ControlsHost } from '../controls/controls';
import type { Drawing } from '../draw/svg';
import type { Options } from '../engine/types';
import type { Panel, ToolName } from '../scene/show';
import type { ToolState } from '../state/active-tool';
import type { Store } from '../state/store';
import type { GameLook, Snapshot } from '../views/snapshot';

/** What every panel is drawn from, once a game is open. */
export interface Context extends Snapshot {
  store: Store<Tool>;
  kit: GameKit;
  controls: Controls;
  /** The main pointer is a finger. */
  touch: boolean;
  /** It is the whole page, and not a guest on someone else's. */
  ownsPage: boolean;
  /** Keys and swipes are the game's: it owns the page, or the reader has turned to it. */
  active: boolean;
}

/** A panel that loads on first use. It asks the engine for what it needs in `update`, and never in `render`. */
export interface Tool extends ToolState {
  /** It leaves room for the player's card. */
  keepsPlayer?: boolean;
  /** While it has this, the pointer paints cells of the board. */
  paint?: (cell: number) => void;
  render(context: Context): unknown;
  /** Its drawing, for a file and for paper. */
  drawing?(context: Context): Drawing | undefined;
  /** What goes on paper in place of the panels. */
  printout?(context: Context): unknown;
  /** Is offered what is dropped or pasted on the page, and says whether it took it. */
  takeDrop?(dropped: DataTransfer): boolean;
  takePaste?(text: string): boolean;
}

export type ToolClass = new (store: Store) => Tool;

/** How one game is drawn and played. */
export interface GameKit extends GameLook {
  controls(host: ControlsHost): Controls;
  /** A limit of the AI's that a person should know when taking its advice. */
  hintNote?(options?: Options): string | undefined;
  /** Its own rows under "Game options". */
  options?(options: Options, restartWith: (changes: Options) => unknown): unknown;
  /** Stands beside the position editor's brushes. */
  editorButtons?(store: Store): unknown;
  /** The settings of a player that never looks at the board. */
  blindPlayer?(context: Context): unknown;
  /** The tools that have nothing to say about it. */
  lacks?: ToolName[];
  /** Its own panels, in place of the usual ones or beside them. */
  standIns?: Partial<Record<Panel, ToolClass>>;
}

/** The games that have been loaded, by name. Each game adds itself when a registry imports it. */
export const KITS = new Map<string, GameKit>();

export const offers = ({ lacks, standIns }: GameKit, panel: Panel): boolean =>
  panel === 'tables' || panel === 'rules' ? Boolean(standIns?.[panel]) : !lacks?.includes(panel as ToolName);
