export function evaluate(board) {
  // A cell is 1 for my disc, -1 for theirs, and 0 if it is empty.
  const [top, bottom] = [board.rows[0], board.rows.at(-1)];
  const corners = top[0] + top.at(-1) + bottom[0] + bottom.at(-1);
  const edges = board.lines
    .flatMap((edge) => edge.slice(2, -2))
    .reduce((sum, cell) => sum + cell);
  return { corners: 25 * corners, edges, mobility: board.feature('mobility') };
}
