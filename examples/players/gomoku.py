def evaluate(board):
    # A feature of the game's own is far quicker than a look at all 572 lines.
    return {
        "threes": 10 * board.feature("open_threes") + 3 * board.feature("closed_threes"),
        "fours": 100 * board.feature("open_fours") + 10 * board.feature("closed_fours"),
        "centre": board.rows[7][7],
    }
