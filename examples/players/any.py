def evaluate(board):
    # A cell is positive if it is mine, negative if it is theirs, and 0 if it is empty.
    material = sum(map(sum, board.rows))
    # The turn is 1 if I am to move, and -1 if they are.
    return {"material": material, "choices": 0.1 * board.turn * len(board.moves())}
