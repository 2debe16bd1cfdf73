import * as draw from '../../draw/shapes';
import type { Look } from '../../engine/types';
import { genericPainter } from '../../views/board/generic';
import { easeOut } from '../../views/board/painter';

const LOOK: Look = {
  surface: 'lines',
  pieces: [{ name: 'stone', token: 'disc' }],
  sides: ['Black', 'White'],
  gaps: [],
};

export const painter = genericPainter(
  () => LOOK,
  ({ picture: { accents }, progress }, grid) => {
    const [first, last] = [accents[0], accents.at(-1)];
    if (first === undefined || last === undefined) return [];
    const end = draw.between(grid.middle(first), grid.middle(last), easeOut(progress));
    return [draw.line([grid.middle(first), end], { stroke: '#d9452f', width: grid.size * 0.14 })];
  },
);
