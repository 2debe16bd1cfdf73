export function evaluate(board) {
  // Each row is a heap. Whoever is to move wins unless the heaps' sizes cancel out in binary.
  const nimSum = board.rows.reduce(
    (sum, heap) => sum ^ heap.filter((cell) => cell !== 0).length,
    0,
  );
  return { winning: nimSum ? board.turn : -board.turn };
}
