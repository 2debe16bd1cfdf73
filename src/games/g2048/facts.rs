//! The board as typed features see it.

use super::board::face;
use super::tiles::Tiles;
use super::{G2048, Plain};
use crate::game::{BoardLayout, CellFacts, Fact, Side, Size};

const FACTS: &[Fact] = &[
    Fact::of_cell("value", "The number on the tile, or 0."),
    Fact::of_cell("rank", "The log2 of the number on the tile, or 0."),
    Fact::FILLED,
];

/// So many of the definitions, from the first on, hold on any board.
const FOR_ANY_BOARD: usize = 8;
const DEFINITIONS: &[(&str, &str)] = &[
    ("empty", "count(cells, empty)"),
    ("smoothness", "sum(pairs, abs(a - b))"),
    ("monotonicity", "count(triples, (a > b) != (b > c))"),
    ("max_tile", "max(cells, value)"),
    ("tile_total", "sum(cells, value)"),
    ("bulk", "sum(cells, 2*rank^3.5)"),
    ("rank_smoothness", "sum(pairs, abs(a.rank - b.rank))"),
    ("trapped", "sum(triples, b.filled*max(0, min(a.rank, c.rank)^2 - b.rank^2))"),
    (
        "turns",
        "sum(lines, ((a - b)*(b - c) < 0) + ((b - c)*(c - d) < 0) +\n  (b == c and (a - b)*(c - d) < 0))",
    ),
    (
        "merges",
        "sum(lines,\n  (a and a == if(b, b, if(c, c, d))) + (b and (b == a or b == if(c, c, d))) +\n  \
         (c and (c == d or c == if(b, b, a))) + (d and d == if(c, c, if(b, b, a))))",
    ),
    (
        "disorder",
        "sum(lines, (abs(a.rank^4 - b.rank^4) + abs(b.rank^4 - c.rank^4) +\n  \
         abs(c.rank^4 - d.rank^4) - abs(a.rank^4 - d.rank^4))/2)",
    ),
    ("corner", "max(cells, filled and value == max_tile and (x == 0 or x == 3) and (y == 0 or y == 3))"),
    ("snake", "table(16 15 14 13 / 9 10 11 12 / 8 7 6 5 / 1 2 3 4)"),
    (
        "big_merges",
        "sum(lines,\n  a.rank^2*(a == if(b, b, if(c, c, d))) + b.rank^2*(b == a or b == if(c, c, d)) +\n  \
         c.rank^2*(c == d or c == if(b, b, a)) + d.rank^2*(d == if(c, c, if(b, b, a))))",
    ),
    ("full_lines", "count(lines, filled == 4)"),
];

fn layout(game: &impl Tiles) -> BoardLayout {
    let (Size { width, height }, mut lines) = (game.grid(), Vec::new());
    // A typed feature needs lines of one length.
    game.each_line(|_, cells| lines.extend((width == height).then(|| cells.to_vec())));
    let definitions = &DEFINITIONS[..if game.size().is_none() { DEFINITIONS.len() } else { FOR_ANY_BOARD }];
    BoardLayout { width, height, facts: FACTS, lines, definitions }
}

fn write_fact(game: &impl Tiles, fact: usize, out: &mut [f64]) {
    for (value, rank) in out.iter_mut().zip(game.all_cells().map(|cell| game.rank(cell))) {
        *value = [face(rank) as i64, rank.into(), (rank != 0).into()][fact] as f64;
    }
}

macro_rules! cell_facts {
    ($($board:ty),*) => {$(
        impl CellFacts for $board {
            fn layout(&self) -> BoardLayout {
                layout(self)
            }

            fn fact(&self, fact: usize, _: Side, out: &mut [f64]) {
                write_fact(self, fact, out);
            }
        }
    )*};
}
cell_facts!(G2048, Plain);
