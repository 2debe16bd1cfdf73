def evaluate(board):
    # A cell is 1 for my mark, -1 for theirs, and 0 if it is empty.
    mine = sum(-1 not in line for line in board.lines)
    theirs = sum(1 not in line for line in board.lines)
    return {"open_to_me": mine, "open_to_them": -theirs}
