//! What a formula can ask about a board. A tile's rank is its log2, and 0 for an empty cell.

use super::board::{Line, face};
use super::tiles::Tiles;
use crate::game::{Cell, Feature, Kind, Share, Side, Sink, Size, Theme, Total, feature};

pub const fn all<G: Tiles>() -> [Feature<G>; 17] {
    [
    feature!(empty, Board, "free cells", "The number of empty cells.").of(Theme::Space)
        .compares(Share::All, "leave~ {n} cell{s} free, more than {rival}"),
    feature!(
        smoothness,
        Board,
        "gaps between neighbours",
        "The differences of all neighbouring pairs, added up by face value with empty as 0. Lower is better.",
    ).lower_is_better().of(Theme::Shape)
        .warns("leave~ [the {0} next to the {1}], a poor match"),
    feature!(
        monotonicity,
        Board,
        "changes of direction",
        "How often the answer to \"is it greater than the next?\" changes along each row and column. Lower is better.",
    ).lower_is_better().of(Theme::Shape)
        .warns("leave~ [the {1} between the {0} and the {2}], out of order"),
    feature!(
        turns,
        Board,
        "peaks and dips",
        "How often a row or column changes between rising and falling, skipping equal neighbours. Lower is better.",
    ).lower_is_better().of(Theme::Shape)
        .warns("leave~ [the {1} between the {0} and the {2}], out of order"),
    feature!(gain, Move, "points scored", "The points scored by the moves that led here.").of(Theme::Material)
        .compares(Share::All, "score~ more points than {rival}"),
    feature!(max_tile, Board, "largest tile", "The face value of the largest tile.").of(Theme::Material)
        .says("make~ [a new largest tile]", ""),
    feature!(tile_total, Board, "sum of tiles", "The face values of all tiles, added up.").of(Theme::Material),
    feature!(
        merges,
        Board,
        "tiles ready to merge",
        "In each row and column, ignoring gaps, the tiles that lie in a run of two or more equal ones.",
    ).of(Theme::Threats)
        .compares(Share::All, "line~ up [the {0}s], ready to join"),
    feature!(
        disorder,
        Board,
        "steps against the trend",
        "For each row and column, the smaller of its total rise and total fall in rank^4, where rank is a tile's log2. Lower is better.",
    ).lower_is_better().of(Theme::Shape)
        .warns("leave~ [the {0} and the {1}] in the wrong order for their line"),
    feature!(
        bulk,
        Board,
        "weight of the tiles",
        "For each row and column, the sum of rank^3.5, where rank is a tile's log2. Each tile counts twice. Lower is better.",
    ).lower_is_better().of(Theme::Material),
    feature!(corner, Board, "largest in a corner", "1 if a largest tile is in a corner, otherwise 0.").of(Theme::Space)
        .compares(Share::All, "leave~ [{your} largest tile] in a corner"),
    feature!(
        snake,
        Board,
        "tiles along a snake",
        "Each tile's face value times its cell's weight. By rows, the weights are 16 15 14 13, 9 10 11 12, 8 7 6 5 and 1 2 3 4, and likewise on other boards.",
    ).of(Theme::Space)
        .compares(Share::All, "keep~ {your} large tiles nearer the top left than {rival}"),
    feature!(
        rank_smoothness,
        Board,
        "doublings between neighbours",
        "The differences of all neighbouring pairs, added up by rank (a tile's log2) with empty as 0. Lower is better.",
    ).lower_is_better().of(Theme::Shape)
        .warns("leave~ [the {0} next to the {1}], a poor match"),
    feature!(
        playouts,
        Board,
        "length of random games",
        "The mean number of moves in about 20 games played at random from here.",
    )
    .costing(5_000)
        .compares(Share::All, "last~ longer in random games than {rival}"),
    feature!(
        big_merges,
        Board,
        "large tiles ready to merge",
        "As merges, but each tile counts rank^2, where rank is a tile's log2.",
    ).of(Theme::Threats)
        .compares(Share::All, "line~ up [the {0}s], ready to join"),
    feature!(full_lines, Board, "full rows and columns", "The rows and columns with no empty cell. Lower is better.")
        .lower_is_better()
        .of(Theme::Space)
        .compares(Share::All, "leave~ fewer full rows and columns than {rival}"),
    feature!(
        trapped,
        Board,
        "tiles between larger ones",
        "For each tile between two larger ones, its rise in rank^2 to the smaller, where rank is a tile's log2.",
    ).of(Theme::Shape)
        .lower_is_better()
        .warns("trap~ [the {1} between the {0} and the {2}]"),
]
}

/// What one row or column adds to a feature.
pub type LineShare = fn(Line, &mut Total);

/// The features that are sums over the eight lines, by name.
pub const LINE_SHARES: &[(&str, LineShare)] = &[
    ("empty", |line, total| half_of_each_cell(line, total, |rank| f64::from(rank == 0))),
    ("smoothness", |line, total| line_smoothness(&line.ranks, &line.cells, total)),
    ("monotonicity", |line, total| line_monotonicity(&line.ranks, &line.cells, total)),
    ("turns", |line, total| line_turns(&line.ranks, &line.cells, total)),
    ("tile_total", |line, total| half_of_each_cell(line, total, face_value)),
    ("merges", |line, total| line_merges(&line.ranks, &line.cells, total)),
    ("disorder", |line, total| line_disorder(&line.ranks, &line.cells, total)),
    ("bulk", |line, total| half_of_each_cell(line, total, tile_bulk)),
    ("rank_smoothness", |line, total| line_rank_smoothness(&line.ranks, &line.cells, total)),
    ("big_merges", |line, total| line_big_merges(&line.ranks, &line.cells, total)),
    ("full_lines", |line, total| line_full(&line.ranks, &line.cells, total)),
    ("trapped", |line, total| line_trapped(&line.ranks, &line.cells, total)),
];

/// A cell lies in two lines, so each answers for half of it.
fn half_of_each_cell(line: Line, total: &mut Total, amount: fn(u8) -> f64) {
    total.0 += line.ranks.into_iter().map(amount).sum::<f64>() / 2.0;
}

fn each_cell(game: &impl Tiles, sink: &mut impl Sink, amount: impl Fn(Cell, u8) -> f64) {
    for cell in game.all_cells() {
        sink.mark(Kind::Cell, [cell], amount(cell, game.rank(cell)));
    }
}

fn face_value(rank: u8) -> f64 {
    face(rank) as f64
}

fn empty(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    sink.mark_all(|| game.empty_count().into(), |sink| each_cell(game, sink, |_, rank| (rank == 0).into()));
}

fn playouts(game: &impl Tiles, me: Side, sink: &mut impl Sink) {
    crate::game::playouts(game, me, 20, sink);
}

fn gain(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    sink.mark_all(
        || game.points() as f64,
        |sink| game.retrace(|tile| sink.mark(Kind::Cell, [tile.to], tile.points() as f64)),
    );
}

fn max_tile(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    if let Some(cell) = largest_among(game, game.all_cells()) {
        sink.mark(Kind::Cell, [cell], face_value(game.rank(cell)));
    }
}

fn corner(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    if let Some(cell) = largest_among(game, game.corners()) {
        sink.mark(Kind::Cell, [cell], 1.0);
    }
}

/// The first of `cells` with a tile that no other on the board exceeds.
fn largest_among(game: &impl Tiles, cells: impl IntoIterator<Item = Cell>) -> Option<Cell> {
    // Starting from 1 keeps an empty cell from being the largest tile.
    let largest = game.largest().max(1);
    cells.into_iter().find(|&cell| game.rank(cell) == largest)
}

fn tile_total(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    each_cell(game, sink, |_, rank| face_value(rank));
}

fn snake(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    // The usual powers of 4 would outweigh a lost game, which a search values at -10⁹.
    let size @ Size { width, .. } = game.grid();
    each_cell(game, sink, |cell, rank| {
        let (row, column) = (usize::from(cell) / width, usize::from(cell) % width);
        let along = row * width + if row % 2 == 0 { column } else { width - 1 - column };
        (size.cells() - along) as f64 * face_value(rank)
    });
}

fn bulk(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    each_cell(game, sink, |_, rank| tile_bulk(rank));
}

/// rank^3.5, once for the tile's row and once for its column.
fn tile_bulk(rank: u8) -> f64 {
    let rank = f64::from(rank);
    2.0 * rank * rank * rank * rank.sqrt()
}

fn smoothness(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    game.each_line(|ranks, cells| line_smoothness(ranks, cells, sink));
}

#[inline]
fn line_smoothness(ranks: &[u8], cells: &[Cell], sink: &mut impl Sink) {
    differences(ranks, cells, sink, face_value);
}

fn rank_smoothness(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    game.each_line(|ranks, cells| line_rank_smoothness(ranks, cells, sink));
}

#[inline]
fn line_rank_smoothness(ranks: &[u8], cells: &[Cell], sink: &mut impl Sink) {
    differences(ranks, cells, sink, f64::from);
}

#[inline]
fn differences(ranks: &[u8], cells: &[Cell], sink: &mut impl Sink, value: impl Fn(u8) -> f64) {
    for i in 0..ranks.len() - 1 {
        sink.mark(Kind::Pair, [cells[i], cells[i + 1]], (value(ranks[i]) - value(ranks[i + 1])).abs());
    }
}

fn monotonicity(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    game.each_line(|ranks, cells| line_monotonicity(ranks, cells, sink));
}

#[inline]
fn line_monotonicity(ranks: &[u8], cells: &[Cell], sink: &mut impl Sink) {
    for i in 1..ranks.len() - 1 {
        if (ranks[i - 1] > ranks[i]) != (ranks[i] > ranks[i + 1]) {
            sink.mark(Kind::Turn, [cells[i - 1], cells[i], cells[i + 1]], 1.0);
        }
    }
}

fn turns(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    game.each_line(|ranks, cells| line_turns(ranks, cells, sink));
}

#[inline]
fn line_turns(ranks: &[u8], cells: &[Cell], sink: &mut impl Sink) {
    let mut was_falling = None;
    for i in (0..ranks.len() - 1).filter(|&i| ranks[i] != ranks[i + 1]) {
        let falling = ranks[i] > ranks[i + 1];
        if was_falling.replace(falling) == Some(!falling) {
            sink.mark(Kind::Turn, [cells[i - 1], cells[i], cells[i + 1]], 1.0);
        }
    }
}

fn merges(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    game.each_line(|ranks, cells| line_merges(ranks, cells, sink));
}

#[inline]
fn line_merges(ranks: &[u8], cells: &[Cell], sink: &mut impl Sink) {
    runs(ranks, cells, sink, |_| 1);
}

fn big_merges(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    game.each_line(|ranks, cells| line_big_merges(ranks, cells, sink));
}

#[inline]
fn line_big_merges(ranks: &[u8], cells: &[Cell], sink: &mut impl Sink) {
    runs(ranks, cells, sink, |rank| rank * rank);
}

/// Marks each run of equal tiles, ignoring gaps, with the worth of its tiles.
#[inline]
fn runs(ranks: &[u8], cells: &[Cell], sink: &mut impl Sink, worth: fn(u32) -> u32) {
    let mut tiles = (0..ranks.len()).filter(|&i| ranks[i] != 0).peekable();
    while let Some(first) = tiles.next() {
        let (mut last, mut length) = (first, 1);
        while let Some(next) = tiles.next_if(|&i| ranks[i] == ranks[first]) {
            (last, length) = (next, length + 1);
        }
        if length >= 2 {
            sink.mark(
                Kind::Line,
                (first..=last).map(|i| cells[i]),
                (length * worth(ranks[first].into())).into(),
            );
        }
    }
}

fn disorder(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    game.each_line(|ranks, cells| line_disorder(ranks, cells, sink));
}

#[inline]
fn line_disorder(ranks: &[u8], cells: &[Cell], sink: &mut impl Sink) {
    let height = |i: usize| i32::from(ranks[i]).pow(4);
    // Rise less fall is the last height less the first, so the ends tell which total is smaller.
    let against = if height(ranks.len() - 1) > height(0) { -1 } else { 1 };
    for i in 0..ranks.len() - 1 {
        let step = against * (height(i + 1) - height(i));
        sink.mark(Kind::Pair, [cells[i], cells[i + 1]], step.max(0).into());
    }
}

fn full_lines(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    game.each_line(|ranks, cells| line_full(ranks, cells, sink));
}

#[inline]
fn line_full(ranks: &[u8], cells: &[Cell], sink: &mut impl Sink) {
    if ranks.iter().all(|&rank| rank != 0) {
        sink.mark(Kind::Line, cells.iter().copied(), 1.0);
    }
}

fn trapped(game: &impl Tiles, _: Side, sink: &mut impl Sink) {
    game.each_line(|ranks, cells| line_trapped(ranks, cells, sink));
}

#[inline]
fn line_trapped(ranks: &[u8], cells: &[Cell], sink: &mut impl Sink) {
    for i in 1..ranks.len() - 1 {
        let (rank, wall) = (ranks[i], ranks[i - 1].min(ranks[i + 1]));
        if rank != 0 && rank < wall {
            sink.mark(
                Kind::Turn,
                [cells[i - 1], cells[i], cells[i + 1]],
                f64::from(wall - rank) * f64::from(wall + rank),
            );
        }
    }
}
