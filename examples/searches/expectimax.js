export function search(board, depth) {
  // Expectimax. The depth counts moves, and chance acts where board.turn is 0.
  if (board.isOver) return [-1e6, null];
  if (depth === 0) return [evaluate(board), null];
  if (board.turn === 0)
    return [
      board
        .chances()
        .reduce((sum, [step, p]) => sum + p * search(board.play(step), depth)[0], 0),
      null,
    ];
  const results = board
    .moves()
    .map((move) => [search(board.play(move), depth - 1)[0], move]);
  return results.reduce((best, next) => (next[0] > best[0] ? next : best));
}
