// The aids of a search, as switches. The player's settings, Steps and Compare all show the same ones.

import { html, nothing } from 'lit-html';
import type { Catalogue } from '../engine/types';
import type { Context } from '../panels/panel';
import { toggle } from '../views/widgets';

const TITLES: Record<string, string> = {
  deepening: 'Last depth’s best first',
  forcing: 'Forcing moves first',
  killers: 'Killer moves',
  history: 'History',
  table: 'Transposition table',
  null_windows: 'Null windows',
  bounds: 'Bounds for weaker moves',
  reductions: 'Reductions',
  extensions: 'Extensions',
  null_move: 'Null move',
  futility: 'Futility pruning',
  solver: 'Hand over to the solver',
  pace: 'Pace the budget',
};

/** The exact ones, and then the others, each under a heading. */
export function aidSwitches(
  { aids }: Catalogue,
  offered: [name: string, on: boolean][],
  set: (name: string, on: boolean) => unknown,
): unknown[] {
  return [true, false].map((exact) => {
    const heading = exact ? 'Aids that change no value' : 'Aids that can change a value';
    const switches = offered.flatMap(([name, on]) => {
      const aid = aids.find((entry) => entry.name === name && entry.exact === exact);
      return aid
        ? html`<span title=${aid.description}>${toggle(TITLES[name] ?? name, on, (to) => set(name, to))}</span>`
        : [];
    });
    return switches.length > 0
      ? html`<div class="aids stack tight" role="group" aria-label=${heading}><p class="note" aria-hidden="true">${heading}</p>${switches}</div>`
      : nothing;
  });
}

export function aidToggles({ store, status: { settings }, catalogue }: Context): unknown {
  const chosen = settings.aids?.split(' ').filter((name) => name !== 'none') ?? [];
  const isAlphaBeta = settings.search === 'alphabeta' && !settings.opponent;
  const names = catalogue.aids
    .map(({ name }) => name)
    .filter((name) => (name === 'pace' ? settings.nodes : isAlphaBeta));
  const set = (name: string, on: boolean): unknown =>
    store.player.adjust({
      aids: [...chosen.filter((other) => other !== name), ...(on ? [name] : [])].join(' ') || 'none',
    });
  const switches = aidSwitches(
    catalogue,
    names.map((name) => [name, chosen.includes(name)]),
    set,
  );
  const caution = html`<p class="note">Under a budget any aid changes how deep the search gets. Set a depth to compare values.</p>`;
  return [switches, isAlphaBeta && (settings.nodes || settings.seconds) ? caution : nothing];
}
