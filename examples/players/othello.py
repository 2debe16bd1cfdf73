def evaluate(board):
    # A cell is 1 for my disc, -1 for theirs, and 0 if it is empty.
    corners = sum(board.rows[y][x] for y in (0, -1) for x in (0, -1))
    edges = sum(sum(edge[2:-2]) for edge in board.lines)
    return {"corners": 25 * corners, "edges": edges, "mobility": board.feature("mobility")}
