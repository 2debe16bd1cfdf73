// A search's switches, in words.

import type { Switches } from '../../engine/types';

export type SwitchName = Exclude<keyof Switches, 'offered' | 'aids'>;

export const averages = ({ offered }: Switches): boolean => offered.includes('cutoff');
export const prunes = ({ pruning, offered }: Switches): boolean => pruning && offered.includes('pruning');

/** The search by its name, with whatever is switched on. */
export function searchName(switches: Switches): string {
  const on = (name: SwitchName): boolean => switches.offered.includes(name) && Boolean(switches[name]);
  const aids = switches.aids.filter(({ is_on }) => is_on).length;
  const isCareless = switches.opponent === 'random';
  return [
    averages(switches) || isCareless ? 'Expectimax' : switches.pruning ? 'Alpha-beta' : 'Minimax',
    isCareless && 'random opponent',
    switches.chance === 'worst' && 'hostile chance',
    on('order') && { natural: '', best: 'best first', worst: 'worst first', random: 'random order' }[switches.order],
    on('table') && 'table',
    on('symmetry') && 'symmetry',
    on('deepening') && 'deepening',
    on('cutoff') && 'cut-off',
    on('quiescence') && 'quiescence',
    aids > 0 && `${aids} more ${aids > 1 ? 'aids' : 'aid'}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The two points on which books differ. */
export const conventions = ({ equal, returns }: Switches): string =>
  `Cuts when α ${equal ? '≥' : '>'} β. A node returns its ${returns === 'bound' ? 'bound' : 'best value'}.`;

/** What steps aside for a random opponent. */
export function carelessNote(switches: Switches): string {
  if (switches.opponent !== 'random') return '';
  const mirrors = switches.symmetry && switches.offered.includes('symmetry') ? ' or skipped as a mirror image' : '';
  const captures = switches.offered.includes('pruning')
    ? ' Beyond the depth, both sides still choose their captures, and those can be cut.'
    : '';
  return `An average needs every reply, so none is cut${mirrors}.${captures}`;
}
