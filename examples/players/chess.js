// 1 to 6 are my pawn, knight, bishop, rook, queen and king. Theirs are negative.
const WORTH = [0, 1, 3, 3, 5, 9, 0];

export function evaluate(board) {
  const material = board.rows
    .flat()
    .reduce((sum, cell) => sum + Math.sign(cell) * WORTH[Math.abs(cell)], 0);
  const middle = board.rows.slice(2, 6).flatMap((row) => row.slice(2, 6));
  return { material, centre: middle.reduce((sum, cell) => sum + Math.sign(cell), 0) / 8 };
}
