def evaluate(board):
    # A cell is its tile's number, or 0. The lines are the rows and the columns.
    empty = sum(row.count(0) for row in board.rows)
    gaps = sum(abs(a - b) for line in board.lines for a, b in zip(line, line[1:]))
    return {"empty": 20 * empty, "gaps": -gaps}
