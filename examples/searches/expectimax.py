def search(board, depth):
    # Expectimax. The depth counts moves, and chance acts where board.turn is 0.
    if board.is_over:
        return -1e6, None
    if depth == 0:
        return evaluate(board), None
    if board.turn == 0:
        return sum(p * search(board.play(step), depth)[0] for step, p in board.chances()), None
    return max((search(board.play(move), depth - 1)[0], move) for move in board.moves())
