// Kalah, with six pits a side and four seeds in each. A move sows one pit's seeds
// anticlockwise, one by one, and past the other side's store.
// A cell is its count of seeds, which for North's pits and store is negative.
const PITS = { 1: [9, 10, 11, 12, 13, 14], '-1': [6, 5, 4, 3, 2, 1] };
const STORE = { 1: 15, '-1': 0 };
const RING = [...PITS[1], STORE[1], ...PITS[-1], STORE[-1]];

const ownerOf = (cell) => (cell < 8 ? -1 : 1);
const across = (pit) => (pit + 8) % 16;
const seedsOf = (cells, side) =>
  PITS[side].reduce((sum, pit) => sum + cells[pit] * side, 0);

// The cell that gets the last seed from this pit. `visit` hears of each on the way.
function sow(cells, pit, visit) {
  const side = ownerOf(pit);
  let place = RING.indexOf(pit);
  for (let left = cells[pit] * side; left > 0;) {
    place = (place + 1) % RING.length;
    if (RING[place] === STORE[-side]) continue;
    visit?.(RING[place]);
    left--;
  }
  return RING[place];
}

export const game = {
  title: 'Mancala',
  sides: ['South', 'North'],
  board: 'pits',
  start: `
    0 -4 -4 -4 -4 -4 -4 _
    _  4  4  4  4  4  4 0`,

  moves: ({ cells, turn }) => PITS[turn].filter((pit) => cells[pit] !== 0),

  play({ cells: before, turn }, pit) {
    const cells = before.with(pit, 0);
    const bank = (cell, side) => {
      cells[STORE[side]] += Math.abs(cells[cell]) * side;
      cells[cell] = 0;
    };
    const last = sow(before, pit, (cell) => (cells[cell] += ownerOf(cell)));
    // A last seed in an empty pit of one's own takes the seeds across from it.
    if (PITS[turn].includes(last) && cells[last] === turn && cells[across(last)] !== 0)
      for (const cell of [last, across(last)]) bank(cell, turn);
    // Once one side has no seeds, the other keeps its own.
    if (seedsOf(cells, 1) === 0 || seedsOf(cells, -1) === 0)
      for (const side of [1, -1]) for (const cell of PITS[side]) bank(cell, side);
    return { cells, turn: last === STORE[turn] ? turn : -turn };
  },

  outcome({ cells }) {
    if (seedsOf(cells, 1) === 0 || seedsOf(cells, -1) === 0)
      return Math.sign(cells.reduce((sum, seeds) => sum + seeds));
  },

  note({ cells }) {
    const [south, north] = [cells[STORE[1]], Math.abs(cells[STORE[-1]])];
    if (south + north > 0) return `South has stored ${south}, and North ${north}.`;
    return 'Press one of your pits to sow it. A last seed in your store, on your right, earns another move.';
  },

  features: {
    stored: {
      about: 'My lead in stored seeds.',
      count({ cells }, me, mark) {
        for (const side of [1, -1]) mark(STORE[side], cells[STORE[side]] * me);
      },
    },
    seeds: {
      about: 'My lead in seeds that are still in the pits.',
      count({ cells }, me, mark) {
        for (const side of [1, -1])
          for (const pit of PITS[side]) mark(pit, cells[pit] * me);
      },
    },
    extra_moves: {
      about: 'Free turns: pits whose last seed would fall in their store.',
      count({ cells }, me, mark) {
        for (const side of [1, -1])
          PITS[side].forEach((pit, place) => {
            if ((cells[pit] * side) % 13 === 6 - place) mark(pit, side * me);
          });
      },
    },
  },
  formula: '4*stored + seeds + 2*extra_moves',
  odds: 0.037,
};
