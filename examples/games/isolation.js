// Isolation for two knights. Each side first puts its knight on any cell. A cell that
// a knight has left is gone for good, and whoever cannot move loses.
const SIDE = 7;
const KNIGHT = 1;
const GONE = 2;

const ALL = Array.from({ length: SIDE * SIDE }, (_, cell) => cell);
const distances = (a, b) => [
  Math.abs((a % SIDE) - (b % SIDE)),
  Math.abs(Math.floor(a / SIDE) - Math.floor(b / SIDE)),
];
// For each cell, those that are a knight's move away.
const LEAPS = ALL.map((from) =>
  ALL.filter((to) => distances(from, to).reduce((x, y) => x * y) === 2),
);
const MIDDLE = (ALL.length - 1) / 2;
const NEARNESS = ALL.map((cell) => (SIDE - 1) / 2 - Math.max(...distances(cell, MIDDLE)));

const knightOf = (cells, side) => cells.indexOf(KNIGHT * side);
// A knight that is not yet on the board has no leaps.
const leapsFrom = (cells, from) => LEAPS[from]?.filter((to) => cells[to] === 0) ?? [];

export const game = {
  title: 'Isolation',
  sides: ['Blue', 'Red'],
  pieces: { knight: 'star', gone: 'block' },
  start: Array(SIDE).fill('.'.repeat(SIDE)),

  moves({ cells, turn }) {
    const from = knightOf(cells, turn);
    return from < 0 ? ALL.filter((cell) => cells[cell] === 0) : leapsFrom(cells, from);
  },

  play({ cells: before, turn }, to) {
    const cells = before.with(to, KNIGHT * turn);
    const from = knightOf(before, turn);
    if (from >= 0) cells[from] = GONE;
    return { cells, turn: -turn };
  },

  outcome({ cells, turn }) {
    if (LEAPS[knightOf(cells, turn)]?.every((to) => cells[to] !== 0)) return -turn;
  },

  note: ({ cells, turn }) =>
    knightOf(cells, turn) < 0 &&
    'Put your knight on any cell. It leaps as in chess, and whoever cannot move loses.',

  features: {
    my_moves: {
      about: 'My leaps: the cells that my knight can reach.',
      count({ cells }, me, mark) {
        for (const to of leapsFrom(cells, knightOf(cells, me))) mark(to);
      },
    },
    their_moves: {
      about: 'Their leaps: the cells that the other knight can reach. Lower is better.',
      count({ cells }, me, mark) {
        for (const to of leapsFrom(cells, knightOf(cells, -me))) mark(to);
      },
    },
    centre: {
      about: 'My knight’s distance from the edge, less the other’s.',
      count({ cells }, me, mark) {
        for (const side of [1, -1]) {
          const cell = knightOf(cells, side);
          if (cell >= 0) mark(cell, NEARNESS[cell] * side * me);
        }
      },
    },
  },
  formula: 'my_moves - their_moves + 0.2*centre',
  odds: 0.094,
};
