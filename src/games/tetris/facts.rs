//! The board as typed features see it, after lines clear.

use super::Tetris;
use super::board::bits;
use crate::game::{BoardLayout, CellFacts, Fact, Side};

const FACTS: &[Fact] = &[
    Fact::FILLED,
    Fact::flag("covered", "1 if a filled cell lies anywhere above."),
    Fact::flag("hole", "1 if the cell is empty and covered."),
    Fact::flag("stacked", "1 if the cell is filled or covered."),
    Fact::flag("covering", "1 if the cell is filled and an empty one lies anywhere below."),
    Fact::of_cell("depth", "How many rows the cell lies below the top cell of its column, or 0."),
    Fact::HEIGHT,
];

const DEFINITIONS: &[(&str, &str)] = &[
    ("max_height", "max(columns, height)"),
    ("aggregate_height", "sum(columns, height)"),
    ("bumpiness", "sum(column_pairs, abs(a - b))"),
    ("holes", "count(cells, empty and covered)"),
    ("holiness", "sum(cells, hole*(y + 1)^3 + empty*(left.stacked + right.stacked)*(y + 1)^2)"),
    ("row_transitions", "sum(cells, (empty != left.empty) + empty*(x == width - 1))"),
    ("column_transitions", "sum(cells, (filled != above.filled) + empty*(y == 0))"),
    ("hole_depth", "count(cells, covering)"),
    ("rows_with_holes", "count(rows, hole > 0)"),
    (
        "diversity",
        "max(column_pairs, b - a == -2) + max(column_pairs, b - a == -1) +\n  max(column_pairs, b == a) + \
         max(column_pairs, b - a == 1) + max(column_pairs, b - a == 2)",
    ),
    ("level_spot", "max(column_pairs, a == b)"),
    ("small_steps", "max(column_pairs, b - a == -1) + max(column_pairs, b - a == 1)"),
    ("cliffs", "count(column_pairs, abs(a - b) >= 3)"),
    (
        "deep_wells",
        "count(columns, min(if(x > 0, left, area/width), if(x < width - 1, right, area/width)) >= height + 3)",
    ),
    ("covering_rows", "count(rows, covering > 0)"),
];

impl CellFacts for Tetris {
    fn layout(&self) -> BoardLayout {
        let (width, height) = (self.board.width(), self.board.height());
        BoardLayout { width, height, facts: FACTS, lines: Vec::new(), definitions: DEFINITIONS }
    }

    fn fact(&self, fact: usize, _: Side, out: &mut [f64]) {
        let (board, name) = (&self.board, FACTS[fact].name);
        out.fill(0.0);
        for (x, (&filled, &height)) in board.columns().iter().zip(board.heights()).enumerate() {
            let stacked = ((1u64 << height) - 1) as u32;
            let cells = match name {
                "filled" => filled,
                "hole" => stacked & !filled,
                "stacked" => stacked,
                "covering" => filled & filled.wrapping_add(1),
                "height" => {
                    out[x] = height.into();
                    continue;
                }
                _ => stacked >> 1,
            };
            let is_depth = name == "depth";
            for y in bits(cells) {
                out[usize::from(board.cell(x, y))] =
                    if is_depth { f64::from(height - 1 - y as u8) } else { 1.0 };
            }
        }
    }

    fn is_filled_up(&self) -> bool {
        true
    }

    fn blank_cells(&self) -> usize {
        self.board.width() * (self.board.height() - self.board.stack().len())
    }
}
