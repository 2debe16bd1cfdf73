//! What a formula can ask about a board. A tile's rank is its log2, and 0 for an empty cell.

use super::G2048;
use super::board::{Line, face};
use crate::game::{Cell, Feature, Kind, Share, Side, Sink, Theme, Total, feature};

pub const FEATURES: &[Feature<G2048>] = &[
    feature!(empty, Board, "free cells", "The number of empty cells.").of(Theme::Space)
        .compares(Share::All, "leave~ {n} cell{s} free, more than {rival}"),
    feature!(
        smoothness,
        Board,
        "gaps between neighbours",
        "The differences of all 24 neighbouring pairs, added up by face value with empty as 0. Lower is better.",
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
        "Each tile's face value times its cell's weight. By rows, the weights are 16 15 14 13, 9 10 11 12, 8 7 6 5 and 1 2 3 4.",
    ).of(Theme::Space)
        .compares(Share::All, "keep~ {your} large tiles nearer the top left than {rival}"),
    feature!(
        rank_smoothness,
        Board,
        "doublings between neighbours",
        "The differences of all 24 neighbouring pairs, added up by rank (a tile's log2) with empty as 0. Lower is better.",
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
];

/// What one row or column adds to a feature.
pub type LineShare = fn(Line, &mut Total);

/// The features that are sums over the eight lines, by name.
pub const LINE_SHARES: &[(&str, LineShare)] = &[
    ("empty", |line, total| half_of_each_cell(line, total, |rank| f64::from(rank == 0))),
    ("smoothness", line_smoothness),
    ("monotonicity", line_monotonicity),
    ("turns", line_turns),
    ("tile_total", |line, total| half_of_each_cell(line, total, face_value)),
    ("merges", line_merges),
    ("disorder", line_disorder),
    ("bulk", |line, total| half_of_each_cell(line, total, tile_bulk)),
    ("rank_smoothness", line_rank_smoothness),
    ("big_merges", line_big_merges),
    ("full_lines", line_full),
    ("trapped", line_trapped),
];

/// A cell lies in two lines, so each answers for half of it.
fn half_of_each_cell(line: Line, total: &mut Total, amount: fn(u8) -> f64) {
    total.0 += line.ranks.into_iter().map(amount).sum::<f64>() / 2.0;
}

fn each_cell(game: &G2048, sink: &mut impl Sink, amount: impl Fn(Cell, u8) -> f64) {
    for cell in 0..16 {
        sink.mark(Kind::Cell, [cell], amount(cell, game.board.rank(cell)));
    }
}

fn face_value(rank: u8) -> f64 {
    face(rank).into()
}

fn empty(game: &G2048, _: Side, sink: &mut impl Sink) {
    sink.mark_bits(Kind::Cell, game.board.empty_cells(), |bit| (bit / 4) as Cell, 1.0);
}

fn playouts(game: &G2048, me: Side, sink: &mut impl Sink) {
    crate::game::playouts(game, me, 20, sink);
}

fn gain(game: &G2048, _: Side, sink: &mut impl Sink) {
    sink.mark_all(
        || game.points().into(),
        |sink| game.retrace(|tile| sink.mark(Kind::Cell, [tile.to], tile.points().into())),
    );
}

fn max_tile(game: &G2048, _: Side, sink: &mut impl Sink) {
    if let Some(cell) = largest_among(game, 0..16) {
        sink.mark(Kind::Cell, [cell], face_value(game.board.rank(cell)));
    }
}

fn corner(game: &G2048, _: Side, sink: &mut impl Sink) {
    if let Some(cell) = largest_among(game, [0, 3, 12, 15]) {
        sink.mark(Kind::Cell, [cell], 1.0);
    }
}

/// The first of `cells` with a tile that no other on the board exceeds.
fn largest_among(game: &G2048, cells: impl IntoIterator<Item = Cell>) -> Option<Cell> {
    // Starting from 1 keeps an empty cell from being the largest tile.
    let largest = game.board.ranks().into_iter().fold(1, u8::max);
    cells.into_iter().find(|&cell| game.board.rank(cell) == largest)
}

fn tile_total(game: &G2048, _: Side, sink: &mut impl Sink) {
    each_cell(game, sink, |_, rank| face_value(rank));
}

fn snake(game: &G2048, _: Side, sink: &mut impl Sink) {
    // The usual powers of 4 would outweigh a lost game, which a search values at -10⁹.
    const WEIGHTS: [u8; 16] = [16, 15, 14, 13, 9, 10, 11, 12, 8, 7, 6, 5, 1, 2, 3, 4];
    each_cell(game, sink, |cell, rank| f64::from(WEIGHTS[usize::from(cell)]) * face_value(rank));
}

fn bulk(game: &G2048, _: Side, sink: &mut impl Sink) {
    each_cell(game, sink, |_, rank| tile_bulk(rank));
}

/// rank^3.5, once for the tile's row and once for its column.
fn tile_bulk(rank: u8) -> f64 {
    let rank = f64::from(rank);
    2.0 * rank * rank * rank * rank.sqrt()
}

fn smoothness(game: &G2048, _: Side, sink: &mut impl Sink) {
    game.board.lines().for_each(|line| line_smoothness(line, sink));
}

fn line_smoothness(line: Line, sink: &mut impl Sink) {
    differences(line.ranks.map(face), line.cells, sink);
}

fn rank_smoothness(game: &G2048, _: Side, sink: &mut impl Sink) {
    game.board.lines().for_each(|line| line_rank_smoothness(line, sink));
}

fn line_rank_smoothness(line: Line, sink: &mut impl Sink) {
    differences(line.ranks.map(u32::from), line.cells, sink);
}

fn differences(values: [u32; 4], cells: [Cell; 4], sink: &mut impl Sink) {
    for i in 0..3 {
        sink.mark(Kind::Pair, [cells[i], cells[i + 1]], values[i].abs_diff(values[i + 1]).into());
    }
}

fn monotonicity(game: &G2048, _: Side, sink: &mut impl Sink) {
    game.board.lines().for_each(|line| line_monotonicity(line, sink));
}

fn line_monotonicity(Line { ranks, cells }: Line, sink: &mut impl Sink) {
    for i in 1..3 {
        if (ranks[i - 1] > ranks[i]) != (ranks[i] > ranks[i + 1]) {
            sink.mark(Kind::Turn, [cells[i - 1], cells[i], cells[i + 1]], 1.0);
        }
    }
}

fn turns(game: &G2048, _: Side, sink: &mut impl Sink) {
    game.board.lines().for_each(|line| line_turns(line, sink));
}

fn line_turns(Line { ranks, cells }: Line, sink: &mut impl Sink) {
    let mut was_falling = None;
    for i in (0..3).filter(|&i| ranks[i] != ranks[i + 1]) {
        let falling = ranks[i] > ranks[i + 1];
        if was_falling.replace(falling) == Some(!falling) {
            sink.mark(Kind::Turn, [cells[i - 1], cells[i], cells[i + 1]], 1.0);
        }
    }
}

fn merges(game: &G2048, _: Side, sink: &mut impl Sink) {
    game.board.lines().for_each(|line| line_merges(line, sink));
}

fn line_merges(line: Line, sink: &mut impl Sink) {
    runs(line, sink, |_| 1);
}

fn big_merges(game: &G2048, _: Side, sink: &mut impl Sink) {
    game.board.lines().for_each(|line| line_big_merges(line, sink));
}

fn line_big_merges(line: Line, sink: &mut impl Sink) {
    runs(line, sink, |rank| rank * rank);
}

/// Marks each run of equal tiles, ignoring gaps, with the worth of its tiles.
fn runs(Line { ranks, cells }: Line, sink: &mut impl Sink, worth: fn(u32) -> u32) {
    let mut tiles = (0..4).filter(|&i| ranks[i] != 0).peekable();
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

fn disorder(game: &G2048, _: Side, sink: &mut impl Sink) {
    game.board.lines().for_each(|line| line_disorder(line, sink));
}

fn line_disorder(Line { ranks, cells }: Line, sink: &mut impl Sink) {
    let heights = ranks.map(|rank| i32::from(rank).pow(4));
    // Rise less fall is the last height less the first, so the ends tell which total is smaller.
    let against = if heights[3] > heights[0] { -1 } else { 1 };
    for i in 0..3 {
        let step = against * (heights[i + 1] - heights[i]);
        sink.mark(Kind::Pair, [cells[i], cells[i + 1]], step.max(0).into());
    }
}

fn full_lines(game: &G2048, _: Side, sink: &mut impl Sink) {
    game.board.lines().for_each(|line| line_full(line, sink));
}

fn line_full(Line { ranks, cells }: Line, sink: &mut impl Sink) {
    if ranks.iter().all(|&rank| rank != 0) {
        sink.mark(Kind::Line, cells, 1.0);
    }
}

fn trapped(game: &G2048, _: Side, sink: &mut impl Sink) {
    game.board.lines().for_each(|line| line_trapped(line, sink));
}

fn line_trapped(Line { ranks, cells }: Line, sink: &mut impl Sink) {
    for i in 1..3 {
        let (rank, wall) = (ranks[i], ranks[i - 1].min(ranks[i + 1]));
        if rank != 0 && rank < wall {
            sink.mark(Kind::Turn, [cells[i - 1], cells[i], cells[i + 1]], (wall * wall - rank * rank).into());
        }
    }
}
