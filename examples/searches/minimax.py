def search(board, depth):
    # Plain minimax. Can you make it cut, as alpha-beta does?
    if board.is_over:
        return 1000 * board.outcome, None
    if depth == 0:
        return evaluate(board), None
    results = [(search(board.play(move), depth - 1)[0], move) for move in board.moves()]
    return max(results) if board.turn == 1 else min(results)
