export function evaluate(board) {
  // A cell is 1 for my mark, -1 for theirs, and 0 if it is empty.
  const without = (cell) => board.lines.filter((line) => !line.includes(cell)).length;
  return { open_to_me: without(-1), open_to_them: -without(1) };
}
