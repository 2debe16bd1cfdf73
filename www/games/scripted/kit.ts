// The games whose rules are scripts. All that differs between them is in their files in `examples/games/`.

import checkers from '../../../examples/games/checkers.js?raw';
import clobber from '../../../examples/games/clobber.js?raw';
import clobberInPython from '../../../examples/games/clobber.py?raw';
import go from '../../../examples/games/go.js?raw';
import isolation from '../../../examples/games/isolation.js?raw';
import mancala from '../../../examples/games/mancala.js?raw';
import javascript from '../../../examples/players/any.js?raw';
import python from '../../../examples/players/any.py?raw';
import type { Look } from '../../engine/types';
import { addGame, OWN_GAME, type FullKit } from '../../tools/kit';
import { RulesEditor } from '../../tools/rules/editor';
import { genericPainter } from '../../views/board/generic';
import { ScriptControls } from './controls';

const painter = genericPainter(({ look }) => look as Look);

function addScript(name: string, title: string, script: string, moves = '', more: Partial<FullKit> = {}): void {
  addGame({
    name,
    title,
    script,
    painter,
    code: { python, javascript },
    levels: [
      ['beginner', 'Beginner: for a child'],
      ['casual', 'Casual'],
      ['starter', 'Skilled'],
      ['strong', 'Strongest: our best'],
    ],
    firstScene: { seed: 1, moves, seats: ['person', 'ai'] },
    movesPieces: true,
    remark: ({ note }) => note,
    controls: (host) => new ScriptControls(host),
    lacks: ['mistakes'],
    standIns: { rules: RulesEditor },
    defaults: { rivals: 'casual; random', arena: 'games=100 max-moves=1000', practice: 'depth=2' },
    ...more,
  });
}

addScript('mancala', 'Mancala', mancala, 'd1 g1 f2 g2');
addScript('isolation', 'Isolation', isolation, 'd4 c5 e6 d3 f4 b2');
addScript('checkers', 'Checkers', checkers, 'c3-d4 f6-g5 b2-c3 g7-f6');
addScript('go', 'Go 7×7', go, 'd4 d3 e3 c3 c4 b4 e2 b5');
addScript(OWN_GAME, 'Your own game…', clobber, '', {
  starters: [
    ['Clobber in JavaScript', clobber],
    ['Clobber in Python', clobberInPython],
    ['Mancala', mancala],
    ['Isolation', isolation],
    ['Checkers', checkers],
    ['Go', go],
  ],
});
