def evaluate(board):
    # A cell is its tile's number, or 0. The lines are the rows and the columns.
    empty = sum(row.count(0) for row in board.rows)
    gaps = sum(abs(line[i] - line[i + 1]) for line in board.lines for i in range(3))
    return {"empty": 20 * empty, "gaps": -gaps}
