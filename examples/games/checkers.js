// English draughts. Men step forwards along the diagonals, and kings either way.
// A jump must be made, and goes on for as long as it can.
const MAN = 1;
const KING = 2;
// Forty moves each, with no jump and no step by a man, is a draw.
const MOST_QUIET = 80;

const rowOf = (cell) => cell >> 3;
// How far a side's man is from being kinged. Black goes up the board.
const stepsLeft = (cell, side) => (side > 0 ? rowOf(cell) : 7 - rowOf(cell));

// For each cell, the next one along each diagonal, or -1 beyond the edge.
const NEXT = [-9, -7, 7, 9].map((step) =>
  Array.from({ length: 64 }, (_, cell) => {
    const to = cell + step;
    return to >= 0 && to < 64 && Math.abs((to & 7) - (cell & 7)) === 1 ? to : -1;
  }),
);
const [UP, DOWN] = [NEXT.slice(0, 2), NEXT.slice(2)];
const waysOf = (piece) => (piece === MAN ? UP : piece === -MAN ? DOWN : NEXT);

// Adds each way to finish the jumps of this path. `taken` has the pieces jumped so far.
function addJumps(cells, path, taken, found) {
  const piece = cells[path[0]];
  let goesOn = false;
  for (const next of waysOf(piece)) {
    const over = next[path.at(-1)];
    const to = over < 0 ? -1 : next[over];
    if (to < 0 || cells[over] * piece >= 0 || taken.includes(over)) continue;
    if (cells[to] !== 0 && to !== path[0]) continue;
    goesOn = true;
    addJumps(cells, [...path, to], [...taken, over], found);
  }
  if (!goesOn && taken.length > 0) found.push(path);
}

function movesOf({ cells, turn }, stopsAtFirst = false) {
  const steps = [];
  const jumps = [];
  for (let from = 0; from < 64; from++) {
    if (cells[from] * turn <= 0) continue;
    let hasNeighbour = false;
    for (const next of waysOf(cells[from])) {
      const to = next[from];
      if (to >= 0 && cells[to] === 0) steps.push([from, to]);
      else if (to >= 0 && cells[to] * turn < 0) hasNeighbour = true;
    }
    if (hasNeighbour) addJumps(cells, [from], [], jumps);
    if (stopsAtFirst && steps.length > 0) break;
  }
  return jumps.length > 0 ? jumps : steps;
}

// A feature that gives each piece its worth: mine count for me, and theirs against.
const byPiece = (worth) => (board, me, mark) => {
  for (let cell = 0; cell < 64; cell++) {
    const piece = board.cells[cell];
    const side = piece > 0 ? 1 : -1;
    if (piece !== 0) mark(cell, side * me * worth(piece * side, cell, side));
  }
};

export const game = {
  title: 'Checkers',
  sides: ['Black', 'White'],
  board: 'checkered',
  pieces: { man: 'disc', king: 'crown' },
  start: `
    .O.O.O.O
    O.O.O.O.
    .O.O.O.O
    ........
    ........
    X.X.X.X.
    .X.X.X.X
    X.X.X.X.`,
  extras: { quiet: 0 },

  moves: (board) => movesOf(board),

  play({ cells: before, turn, quiet }, path) {
    const cells = before.slice();
    const [from, to] = [path[0], path.at(-1)];
    const isJump = Math.abs(path[1] - from) > 9;
    const isMan = before[from] === MAN * turn;
    if (isJump)
      for (let hop = 1; hop < path.length; hop++)
        cells[(path[hop - 1] + path[hop]) / 2] = 0;
    cells[from] = 0;
    cells[to] = stepsLeft(to, turn) === 0 ? KING * turn : before[from];
    return { cells, turn: -turn, quiet: isJump || isMan ? 0 : quiet + 1 };
  },

  outcome(board) {
    if (movesOf(board, true).length === 0) return -board.turn;
    if (board.quiet >= MOST_QUIET) return 0;
  },

  note(board) {
    if (board.quiet >= MOST_QUIET) return 'Forty moves each went by with no progress.';
    const [path] = movesOf(board);
    if (path && Math.abs(path[1] - path[0]) > 9) return 'A jump must be made.';
  },

  features: {
    material: {
      about: 'Lead in pieces: a man counts 1, and a king one and a half.',
      count: byPiece((kind) => (kind === KING ? 1.5 : 1)),
    },
    almost_kings: {
      about: 'Men far on: one or two steps from being kinged.',
      count: byPiece((kind, cell, side) => kind === MAN && stepsLeft(cell, side) <= 2),
    },
    back_row: {
      about: 'Men at home, on the row where the other side is kinged.',
      count: byPiece((kind, cell, side) => kind === MAN && stepsLeft(cell, side) === 7),
    },
    centre: {
      about: 'Pieces in the middle, on its sixteen cells.',
      count: byPiece(
        (_, cell) => Math.abs(rowOf(cell) - 3.5) < 2 && Math.abs((cell & 7) - 3.5) < 2,
      ),
    },
  },
  formula: '100*material + 15*almost_kings + 8*back_row + 4*centre',
  odds: 0.01,
};
