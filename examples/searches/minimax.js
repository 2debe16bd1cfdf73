export function search(board, depth) {
  // Plain minimax. Can you make it cut, as alpha-beta does?
  if (board.isOver) return [1000 * board.outcome, null];
  if (depth === 0) return [evaluate(board), null];
  const results = board
    .moves()
    .map((move) => [search(board.play(move), depth - 1)[0], move]);
  return results.reduce((best, next) =>
    board.turn * next[0] > board.turn * best[0] ? next : best,
  );
}
