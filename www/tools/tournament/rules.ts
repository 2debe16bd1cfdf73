// The rules: as the teacher sets them, and as the class reads them.

import { html, nothing, type TemplateResult } from 'lit-html';
import { counted, number } from '../../draw/format';
import type { Catalogue, Rules } from '../../engine/types';
import { field, including, namedChoices, picker, toggle, withArrow, type Choice } from '../../views/widgets';
import { chip } from '../frame';

const BUILT_IN = 'built-in';
/** What can be banned beside single features. */
const KINDS: Record<string, string> = {
  typed: 'typed features',
  [BUILT_IN]: 'all built-in features',
  presets: 'copies of presets',
};

const boardOf = (size: string): string => size.replace('x', '×');

export function rulesInWords({ games, work, banned, size, swiss }: Rules, { sides }: Catalogue): string {
  const board = size?.includes('x') ? ` The board is ${boardOf(size)}.` : '';
  const format =
    sides.length > 1
      ? `Every formula plays ${swiss ? counted(swiss, 'Swiss round') : 'every other'}, ${counted(games, 'game')} a pair.`
      : `Every formula plays the same ${counted(games, 'game')}.`;
  const bans = banned.length > 0 ? ` Banned: ${banned.map((name) => KINDS[name] ?? name).join(', ')}.` : '';
  return `${format}${board} Each may search ${number(work, 0)} positions for a move.${bans}`;
}

const allowedBy = ({ usually_banned, banned }: Rules): string[] =>
  usually_banned.filter((name) => !banned.includes(name));

/** With every rule that the class reads spelled out, so that a link outlives a change of defaults. The seed stays secret. */
export function rulesLine(rules: Rules): string {
  const { games, work, banned, benchmarks, max_moves, swiss = '' } = rules;
  return Object.entries({
    games,
    work,
    ban: banned.join(),
    allow: allowedBy(rules).join(),
    benchmarks: benchmarks.join(),
    'max-moves': max_moves,
    swiss,
  })
    .flatMap(([name, value]) => (value === '' ? [] : `${name}=${value}`))
    .join(' ');
}

/** It shows the rule that holds: what is typed stays only by being accepted. */
function amount(label: string, value: string, set: (text: string) => unknown, placeholder = ''): TemplateResult {
  const change = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    set(input.value.replaceAll(',', ''));
    input.value = value;
  };
  return html`<label class="field"><span>${label}</span>
    <input type="text" inputmode="numeric" autocomplete="off" placeholder=${placeholder} .value=${value} @change=${change} /></label>`;
}

function list(label: string, chosen: string[], offered: Choice[], set: (items: string[]) => unknown): TemplateResult {
  const choices = offered.filter(([choice]) => !chosen.includes(choice));
  const nameOf = (item: string): string => offered.find(([choice]) => choice === item)?.[1] ?? item;
  const chips = chosen.map((item) => chip(nameOf(item), () => set(chosen.filter((other) => other !== item))));
  const add = (item: string): unknown => set([...chosen, item]);
  return html`<span class="cluster wrap">${choices.length > 0 ? picker(label, withArrow(label), choices, '', add) : nothing}${chips}</span>`;
}

/** `sizes` are the boards to choose from, if the game has several. */
export function ruleControls(
  rules: Rules,
  catalogue: Catalogue,
  sizes: Choice[],
  set: (name: string, value: string) => Promise<unknown>,
): TemplateResult {
  const { banned, usually_banned: usual, size } = rules;
  const setBans = async (bans: string[]): Promise<void> => {
    const allowed = usual.filter((name) => !bans.includes(name)).join();
    if (allowed !== allowedBy(rules).join()) await set('allow', allowed);
    await set('ban', bans.filter((name) => !usual.includes(name)).join());
  };
  const others = banned.filter((name) => name !== BUILT_IN);
  const builtIn = banned.filter((name) => name === BUILT_IN);
  const kinds = Object.entries(KINDS).filter(([name]) => name !== BUILT_IN);
  const setter = (name: string) => (value: string) => set(name, value);
  return html`<div class="setup" role="group" aria-label="Rules">
    ${amount(catalogue.sides.length > 1 ? 'Games a pair' : 'Games', String(rules.games), setter('games'))}
    ${amount('Positions a move', String(rules.work), setter('work'))}
    ${catalogue.sides.length > 1 ? amount('Swiss rounds', String(rules.swiss ?? ''), setter('swiss'), 'none') : nothing}
    ${amount('Seed', rules.is_seed_drawn ? '' : String(rules.seed), setter('seed'), 'secret')}
    ${size && sizes.length > 0 ? field('Board', including(sizes, size), size, setter('size')) : nothing}
    ${list('Ban a feature', others, [...namedChoices(catalogue.features), ...kinds], (bans) => setBans([...bans, ...builtIn]))}
    ${toggle('Ban all built-in features', builtIn.length > 0, (on) => setBans(on ? [...others, BUILT_IN] : others))}
    ${list('Add a benchmark', rules.benchmarks, namedChoices(catalogue.presets), (names) => set('benchmarks', names.join()))}
  </div>`;
}
