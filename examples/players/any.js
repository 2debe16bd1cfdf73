export function evaluate(board) {
  // A cell is positive if it is mine, negative if it is theirs, and 0 if it is empty.
  const material = board.rows.flat().reduce((sum, cell) => sum + cell);
  // The turn is 1 if I am to move, and -1 if they are.
  return { material, choices: 0.1 * board.turn * board.moves().length };
}
