const sum = (list) => list.reduce((total, item) => total + item, 0);

export function evaluate(board) {
  // A cell is 1 for my disc, -1 for theirs, and 0 if it is empty.
  const centre = sum(board.rows.map((row) => row[row.length >> 1]));
  const halfFull = board.lines.filter((line) => sum(line.map(Math.abs)) === 2);
  return { centre: 3 * centre, twos: sum(halfFull.map(sum)) };
}
