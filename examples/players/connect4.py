def evaluate(board):
    # A cell is 1 for my disc, -1 for theirs, and 0 if it is empty.
    centre = sum(row[len(row) // 2] for row in board.rows)
    twos = sum(sum(line) // 2 for line in board.lines if line.count(0) == 2)
    return {"centre": 3 * centre, "twos": 2 * twos}
