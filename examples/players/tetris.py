def evaluate(board):
    # A cell is 1 if it is filled. Each column is cut off above its top cell.
    stacks = [column[column.index(1) :] if 1 in column else () for column in zip(*board.rows)]
    heights = [len(stack) for stack in stacks]
    holes = sum(stack.count(0) for stack in stacks)
    steps = sum(abs(a - b) for a, b in zip(heights, heights[1:]))
    return {"height": -sum(heights), "holes": -4 * holes, "steps": -steps}
