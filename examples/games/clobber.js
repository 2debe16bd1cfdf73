// Clobber: a stone moves onto an opposing stone beside it, which leaves the board.
// Whoever cannot move loses. Change anything here to make it your own game.
const WIDTH = 5;

// Cells are numbered in reading order from 0. One holds 1 for a piece of the first
// side's, -1 for the second's, or 0. The turn is 1 or -1 likewise.
function movesOf(cells, side) {
  const moves = [];
  cells.forEach((piece, from) => {
    if (piece !== side) return;
    const near = [from - WIDTH, from + WIDTH];
    if (from % WIDTH > 0) near.push(from - 1);
    if (from % WIDTH < WIDTH - 1) near.push(from + 1);
    for (const to of near) if (cells[to] === -side) moves.push([from, to]);
  });
  return moves;
}

export const game = {
  title: 'Clobber',
  sides: ['White', 'Black'],
  pieces: { stone: 'disc' },
  start: ['OXOXO', 'XOXOX', 'OXOXO', 'XOXOX'],

  // A move is a cell, a list of cells, or a word such as 'pass'.
  moves: (board) => movesOf(board.cells, board.turn),

  // It gives a new board, and leaves the old one as it was.
  play(board, [from, to]) {
    const cells = [...board.cells];
    cells[to] = cells[from];
    cells[from] = 0;
    return { cells, turn: -board.turn };
  },

  // The side that has won, 0 for a draw, or nothing while the game goes on.
  outcome(board) {
    if (movesOf(board.cells, board.turn).length === 0) return -board.turn;
  },

  features: {
    // Each mark is drawn on its cell, and the feature is their sum.
    active(board, me, mark) {
      for (const side of [1, -1])
        for (const cell of new Set(movesOf(board.cells, side).map(([from]) => from)))
          mark(cell, side * me);
    },
  },
};
