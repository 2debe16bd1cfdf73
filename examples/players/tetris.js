const sum = (list) => list.reduce((total, item) => total + item, 0);

export function evaluate(board) {
  // A cell is 1 if it is filled. A column's height reaches its top cell.
  const columns = board.rows[0].map((_, x) => board.rows.map((row) => row[x]));
  const heights = columns.map((column) =>
    column.includes(1) ? column.length - column.indexOf(1) : 0,
  );
  const holes = sum(heights) - sum(columns.map(sum));
  const steps = sum(heights.slice(1).map((height, x) => Math.abs(height - heights[x])));
  return { height: -sum(heights), holes: -4 * holes, steps: -steps };
}
