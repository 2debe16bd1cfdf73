import { html, nothing, type TemplateResult } from 'lit-html';
import { number } from '../draw/format';
import type { Player, Status } from '../engine/types';
import type { Snapshot } from './snapshot';
import { field, iconButton, including, menu, toggle, withArrow, type Choice } from './widgets';

const MAX_DEPTH = 64;
const SEARCHES: Choice[] = [
  ['minimax', 'Minimax'],
  ['alphabeta', 'Alpha-beta'],
];
/** In a game of chance, each is a search and a way to treat chance. */
const SEARCHES_WITH_CHANCE: Choice[] = [
  ['expectimax average', 'Expectimax'],
  ['minimax worst', 'Minimax, hostile chance'],
  ['alphabeta worst', 'Alpha-beta, hostile chance'],
];
const MONTE_CARLO: Choice = ['mcts', 'Monte Carlo (UCT)'];
const PLAYOUTS = [10, 100, 500, 2000, 10_000, 100_000].map((count): Choice => [String(count), number(count, 0)]);
const TIES: Choice[] = [
  ['random', 'At random'],
  ['first', 'First move wins'],
];
export const OPPONENTS: Choice[] = [
  ['best', 'Plays its best'],
  ['random', 'Plays at random'],
];
const LEAVES: Choice[] = [
  ['move', 'Just after the move'],
  ['expected', 'After chance, on average'],
];
const ENDS: Choice[] = [
  ['outcome', 'As a win or loss'],
  ['formula', 'By the formula'],
  ['0', 'A loss is worth 0'],
];
const BUDGETS: Choice[] = [
  ['', 'To a fixed depth'],
  ...[1000, 10_000, 100_000].map((nodes): Choice => [`${nodes} nodes`, `For ${number(nodes)} nodes`]),
  ...[0.1, 1, 5].map((seconds): Choice => [`${seconds} s`, `For ${seconds} s`]),
];
export const CUTOFFS: Choice[] = [
  ['0', 'Never'],
  ...[0.0001, 0.001, 0.01].map((p): Choice => [String(p), `Below ${number(p * 100)}%`]),
];

export interface PlayerActions {
  set(player: Player): unknown;
  adjust(changes: Player): unknown;
}

/** The depth, and a sheet with the search's other settings. Under a budget the depth is the one `reached`. */
export function searchSettings(snapshot: Snapshot, player: PlayerActions, reached = 1, aids?: unknown): unknown {
  const { status, catalogue } = snapshot;
  const { settings, depth } = status;
  const set = (changes: Player): unknown => player.adjust(changes);
  const ties = field('Ties', TIES, settings.ties, (value) => set({ ties: value }));
  if (settings.formula === undefined && !settings.playouts) {
    return settings.ties ? menu('Search settings', withArrow('Ties'), ties) : nothing;
  }
  const { search = '', chance, opponent, end = '', cutoff = 0 } = settings;
  const current = catalogue.chance && chance ? `${search} ${chance}` : search;
  const searches = including([...(catalogue.chance ? SEARCHES_WITH_CHANCE : SEARCHES), MONTE_CARLO], current);
  const pickSearch = (value: string): unknown => player.set(withSearch(snapshot, ...value.split(' ')));
  if (settings.playouts) {
    const sheet = html`${field('Search', searches, current, pickSearch)} ${playoutsField(snapshot, player)} ${ties}`;
    return menu('Search settings: Monte Carlo', withArrow('Monte Carlo'), sheet);
  }
  const budget = settings.nodes ? `${settings.nodes} nodes` : settings.seconds ? `${settings.seconds} s` : '';
  const pickBudget = (text: string): unknown => {
    const amount = (unit: string): number | undefined => (text.endsWith(unit) ? parseFloat(text) : undefined);
    // A preset that has a budget would keep it.
    return set({ depth: text || !settings.aids ? undefined : reached, nodes: amount('nodes'), seconds: amount(' s') });
  };
  const pickOpponent = (value: string): unknown => set({ opponent: value === 'best' ? undefined : value });
  const flag = (label: string, name: 'quiescence' | 'accumulate' | 'hold'): unknown =>
    toggle(label, settings[name] ?? false, (on) => set({ [name]: on }));
  const cutoffs = including(CUTOFFS, String(cutoff));
  const rows = [
    field('Search', searches, current, pickSearch),
    catalogue.sides.length > 1 && field('Opponent', OPPONENTS, opponent ?? 'best', pickOpponent),
    opponent && html`<p class="note">An average needs every reply, so alpha-beta cuts none.</p>`,
    field('Deepen', including(BUDGETS, budget), budget, pickBudget),
    ties,
    catalogue.capabilities.includes('quiescence') && flag('Play captures out (quiescence)', 'quiescence'),
    catalogue.chance && field('Rate leaves', LEAVES, settings.leaf, (leaf) => set({ leaf })),
    field('Rate a finished game', including(ENDS, end), end, (value) => set({ end: value })),
    search === 'expectimax' &&
      field('Stop unlikely lines', cutoffs, String(cutoff), (value) => set({ cutoff: Number(value) })),
    catalogue.features.some(({ scope }) => scope === 'move') && flag('Add up features about moves', 'accumulate'),
    catalogue.capabilities.includes('steering') && flag('It may hold', 'hold'),
    aids,
  ].map((row) => row || nothing);
  const name = opponent ? 'Expectimax' : searches.find(([value]) => value === current)?.[1].split(',')[0];
  const note =
    settings.depth === undefined ? `The ${budget ? 'budget' : 'preset'} sets the depth by the position` : undefined;
  return html`${depthStepper(budget ? reached : depth, (plies) => set({ depth: plies, nodes: undefined, seconds: undefined }), note)}
    ${menu(`Search settings: ${name}`, withArrow(name), rows)}`;
}

/** A player that has no formula takes the first preset's, if its new search needs one. */
export function withSearch({ status, catalogue }: Snapshot, search?: string, chance?: string): Player {
  const presetFormula = catalogue.presets.find(({ name }) => name === status.player.preset)?.formula;
  const keeps = (presetFormula ?? status.player.formula ?? status.player.code) !== undefined;
  return { ...(keeps && status.player), search, chance };
}

export function playoutsField({ status }: Snapshot, player: PlayerActions): TemplateResult {
  const count = String(status.settings.playouts);
  return field('Playouts', including(PLAYOUTS, count), count, (value) => player.adjust({ playouts: Number(value) }));
}

export function depthStepper(depth: number, set: (depth: number) => unknown, note?: string): TemplateResult {
  return html`<span class="stepper row muted" role="group" aria-label="Depth">
    ${iconButton('minus', 'Search less deep', () => set(depth - 1), depth <= 1, 'quiet')}
    <span title=${note ?? nothing}>Depth <b>${depth}</b></span>
    ${iconButton('plus', 'Search deeper', () => set(depth + 1), depth >= MAX_DEPTH, 'quiet')}
  </span>`;
}

/** Nothing for a player that does not search, or whose budget decides how deep. */
export const fixedDepth = ({ settings, depth }: Status): number | undefined =>
  settings?.formula && !settings.nodes && !settings.seconds && settings.search !== 'mcts' ? depth : undefined;
