# 1 to 6 are my pawn, knight, bishop, rook, queen and king. Theirs are negative.
WORTH = {1: 1, 2: 3, 3: 3, 4: 5, 5: 9, -1: -1, -2: -3, -3: -3, -4: -5, -5: -9}


def evaluate(board):
    material = sum(WORTH.get(cell, 0) for row in board.rows for cell in row)
    centre = sum((cell > 0) - (cell < 0) for row in board.rows[2:6] for cell in row[2:6])
    return {"material": material, "centre": centre / 8}
