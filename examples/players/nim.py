def evaluate(board):
    # Each row is a heap. Whoever is to move wins unless the heaps' sizes cancel out in binary.
    nim_sum = 0
    for heap in board.rows:
        nim_sum ^= len(heap) - heap.count(0)
    return {"winning": board.turn if nim_sum else -board.turn}
