export function evaluate(board) {
  // A cell is its tile's number, or 0. The lines are the rows and the columns.
  const empty = board.rows.flat().filter((cell) => cell === 0).length;
  let gaps = 0;
  for (const line of board.lines)
    for (let i = 0; i < line.length - 1; i++) gaps += Math.abs(line[i] - line[i + 1]);
  return { empty: 20 * empty, gaps: -gaps };
}
