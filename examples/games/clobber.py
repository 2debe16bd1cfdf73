# Clobber: a stone moves onto an opposing stone beside it, which leaves the board.
# Whoever cannot move loses. Change anything here to make it your own game.
WIDTH = 5


# Cells are numbered in reading order from 0. One holds 1 for a piece of the first
# side's, -1 for the second's, or 0. The turn is 1 or -1 likewise.
def moves_of(cells, side):
    return [
        (start, end)
        for start, piece in enumerate(cells)
        if piece == side
        for end in (start - WIDTH, start + WIDTH, start - 1, start + 1)
        if 0 <= end < len(cells) and abs(end % WIDTH - start % WIDTH) < 2
        if cells[end] == -side
    ]


# Each mark is drawn on its cell, and the feature is their sum.
def active(board, me, mark):
    """Stones that can still move."""
    for side in (1, -1):
        for cell in {start for start, _ in moves_of(board.cells, side)}:
            mark(cell, side * me)


class game:
    title = "Clobber"
    sides = ("White", "Black")
    pieces = {"stone": "disc"}
    start = ("OXOXO", "XOXOX", "OXOXO", "XOXOX")
    features = {"active": active}

    # A move is a cell, a list of cells, or a word such as "pass".
    def moves(board):
        return moves_of(board.cells, board.turn)

    # It gives a new board, and leaves the old one as it was.
    def play(board, move):
        start, end = move
        cells = list(board.cells)
        cells[end], cells[start] = cells[start], 0
        return {"cells": cells, "turn": -board.turn}

    # The side that has won, 0 for a draw, or None while the game goes on.
    def outcome(board):
        return None if moves_of(board.cells, board.turn) else -board.turn
