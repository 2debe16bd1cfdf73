//! The features. Those of the board see it after lines clear, and those of the move before.

use super::Tetris;
use super::board::{Board, bits};
use crate::game::{Cell, Feature, Kind, Share, Side, Sink, Theme, feature};

pub const FEATURES: &[Feature<Tetris>] = &[
    feature!(max_height, Board, "tallest column", "The height of the tallest column.")
        .of(Theme::Space)
        .lower_is_better()
        .compares(Share::All, "keep~ the stack lower than {rival}"),
    feature!(aggregate_height, Board, "all column heights", "The sum of the heights of the columns.")
        .of(Theme::Space)
        .lower_is_better()
        .compares(Share::All, "keep~ the stack lower than {rival}"),
    feature!(
        bumpiness,
        Board,
        "uneven skyline",
        "The sum of the differences in height between neighbouring columns."
    )
    .of(Theme::Shape)
    .lower_is_better()
    .compares(Share::All, "leave~ the top flatter than {rival}"),
    feature!(lines, Move, "lines cleared", "The number of lines that the last piece cleared.")
        .of(Theme::Material)
        .compares(Share::All, "clear~ more than {rival}"),
    feature!(completeness, Move, "lines cleared, squared", "The square of the number of lines just cleared.")
        .of(Theme::Material)
        .compares(Share::All, "clear~ more than {rival}"),
    feature!(holes, Board, "covered empty cells", "Empty cells with a filled cell anywhere above them.")
        .of(Theme::Shape)
        .lower_is_better()
        .says("get~ rid of [a hole]", "make~ [a hole]"),
    feature!(
        holiness,
        Board,
        "holes and caves",
        "For each empty cell, (y+1)³ if it is a hole, plus (y+1)² for each neighbouring column that reaches \
         its row; y is 0 at the floor. After Max Bergmark."
    )
    .of(Theme::Shape)
    .lower_is_better()
    .compares(Share::All, "leave~ fewer deep gaps than {rival}"),
    feature!(
        position,
        Move,
        "piece height, squared",
        "The square of the y of the last piece's lowest cell; y is 0 at the floor."
    )
    .of(Theme::Space)
    .lower_is_better()
    .compares(Share::All, "sit~ lower than {rival}"),
    feature!(
        edges,
        Move,
        "piece's open sides",
        "Sides of the last piece that face an empty cell of the board, before lines clear."
    )
    .of(Theme::Shape)
    .lower_is_better()
    .compares(Share::All, "fit~ more snugly than {rival}"),
    feature!(
        landing_height,
        Move,
        "where it landed",
        "The y halfway between the last piece's lowest and highest cells; y is 0 at the floor."
    )
    .of(Theme::Space)
    .lower_is_better()
    .compares(Share::All, "sit~ lower than {rival}"),
    feature!(
        eroded_cells,
        Move,
        "piece cells cleared",
        "The lines just cleared, times the last piece's own cells in those lines."
    )
    .of(Theme::Material)
    .compares(Share::All, "clear~ more than {rival}"),
    feature!(
        row_transitions,
        Board,
        "changes along rows",
        "Changes between filled and empty along every row. The walls count as filled."
    )
    .of(Theme::Shape)
    .lower_is_better()
    .compares(Share::All, "fit~ more snugly than {rival}"),
    feature!(
        column_transitions,
        Board,
        "changes up columns",
        "Changes between filled and empty up every column. The floor counts as filled and the sky as empty."
    )
    .of(Theme::Shape)
    .lower_is_better()
    .compares(Share::All, "leave~ fewer gaps under the blocks than {rival}"),
    feature!(
        wells,
        Board,
        "narrow shafts",
        "For each empty cell between two filled cells or walls, 1 plus the unbroken empty cells below it."
    )
    .of(Theme::Motifs)
    .lower_is_better()
    .says("fill~ in [a narrow gap]", "leave~ [a narrow gap]"),
    feature!(hole_depth, Board, "cells over holes", "Filled cells with an empty cell anywhere below them.")
        .of(Theme::Shape)
        .lower_is_better()
        .says("clear~ [blocks] from above a hole", "pile~ [more blocks] above a hole")
        .compares(Share::All, "leave~ less on top of the holes than {rival}"),
    feature!(rows_with_holes, Board, "rows with holes", "Rows that have at least one hole.")
        .of(Theme::Shape)
        .lower_is_better()
        .says("", "put~ a hole in [another row]"),
    feature!(
        diversity,
        Board,
        "kinds of step",
        "How many of −2, −1, 0, 1 and 2 occur as the difference in height between neighbouring columns."
    )
    .of(Theme::Mobility)
    .compares(Share::All, "leave~ more kinds of step for the next piece than {rival}"),
    feature!(level_spot, Board, "room for an O", "1 if two neighbouring columns are equally high.")
        .of(Theme::Mobility)
        .compares(Share::All, "leave~ [a flat spot] for an O"),
    feature!(
        small_steps,
        Board,
        "room for S and Z",
        "How many of −1 and 1 occur as the difference in height between neighbouring columns."
    )
    .of(Theme::Mobility)
    .compares(Share::All, "leave~ [a step] for an S or a Z"),
    feature!(cliffs, Board, "steep steps", "Neighbouring columns that differ in height by 3 or more.")
        .of(Theme::Shape)
        .lower_is_better()
        .says("smooth~ out [a steep step]", "make~ [a steep step]"),
    feature!(
        deep_wells,
        Board,
        "waiting for an I",
        "Columns that are 3 or more lower than both neighbours or walls."
    )
    .of(Theme::Motifs)
    .lower_is_better()
    .says("fill~ in [a deep shaft]", "leave~ [a deep shaft] that needs an I"),
    feature!(
        covering_rows,
        Board,
        "rows over holes",
        "Rows with a filled cell that has an empty cell anywhere below it."
    )
    .of(Theme::Shape)
    .lower_is_better()
    .compares(Share::All, "leave~ fewer rows on top of the holes than {rival}"),
    feature!(
        lid_gaps,
        Board,
        "gaps over the top hole",
        "The empty cells in the row just above the highest hole."
    )
    .of(Theme::Shape)
    .lower_is_better()
    .says("help~ to clear [the row over a hole]", ""),
    feature!(
        digging,
        Board,
        "gaps to fill to dig",
        "The empty cells in all the rows with a filled cell above one of the highest holes."
    )
    .of(Theme::Shape)
    .lower_is_better()
    .says("help~ to clear [the rows over a hole]", ""),
    feature!(
        blocked_wells,
        Board,
        "shafts in rows with holes",
        "Empty cells between two filled cells or walls, in the rows that have a hole."
    )
    .of(Theme::Motifs)
    .lower_is_better(),
];

/// What brings a feature to a range of about 0 to 1 on any board. After emilioneme.com/ai-ml/tetrisai.
pub fn normaliser(feature: &str) -> Option<&'static str> {
    Some(match feature {
        "max_height" => "height",
        "aggregate_height" => "area",
        "bumpiness" => "(area/2)",
        "completeness" => "16",
        "position" => "height^2",
        "edges" => "10",
        _ => return None,
    })
}

fn max_height(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    let top = board.stack().len();
    let tallest = || board.heights().iter().position(|&height| usize::from(height) == top).unwrap_or(0);
    sink.mark(Kind::Column, (0..top).rev().map(|y| board.cell(tallest(), y)), top as f64);
}

fn aggregate_height(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    for (x, &height) in board.heights().iter().enumerate() {
        sink.mark(Kind::Column, column(board, x, 0, height), height.into());
    }
}

fn bumpiness(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    for (x, left, right) in neighbours(board) {
        let (kind, taller) = if left > right { (Kind::RightEdge, x) } else { (Kind::LeftEdge, x + 1) };
        sink.mark(kind, column(board, taller, left.min(right), left.max(right)), left.abs_diff(right).into());
    }
}

fn lines(tetris: &Tetris, _: Side, sink: &mut impl Sink) {
    for y in bits(tetris.cleared) {
        sink.mark(Kind::Row, tetris.board.row_cells(y), 1.0);
    }
}

fn completeness(tetris: &Tetris, _: Side, sink: &mut impl Sink) {
    for y in bits(tetris.cleared) {
        sink.mark(Kind::Row, tetris.board.row_cells(y), tetris.lines().into());
    }
}

fn holes(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    for (y, row, covered) in downwards(board) {
        mark_each(sink, Kind::Hole, board, y, covered & !row, 1.0);
    }
}

fn holiness(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    for (y, row, covered) in downwards(board) {
        let (empty, reached) = (board.full_row() & !row, covered | row);
        let level = (y + 1) as f64;
        mark_each(sink, Kind::Hole, board, y, empty & covered, level * level * level);
        mark_each(sink, Kind::LeftCave, board, y, empty & reached << 1, level * level);
        mark_each(sink, Kind::RightCave, board, y, empty & reached >> 1, level * level);
    }
}

fn position(tetris: &Tetris, _: Side, sink: &mut impl Sink) {
    let Some(piece) = tetris.placed else { return };
    let y = f64::from(piece.y);
    sink.mark(Kind::Piece, tetris.board.piece_cells(piece), y * y);
}

fn edges(tetris: &Tetris, _: Side, sink: &mut impl Sink) {
    let Some(piece) = tetris.placed else { return };
    let board = &tetris.board;
    let empty =
        |y| if y < board.height() { board.full_row() & !board.row_before(tetris.cleared, y) } else { 0 };
    for (y, cells) in piece.rows() {
        let open_below = cells & y.checked_sub(1).map_or(0, empty);
        if y < board.height() {
            mark_each(sink, Kind::LeftEdge, board, y, cells & empty(y) << 1, 1.0);
            mark_each(sink, Kind::RightEdge, board, y, cells & empty(y) >> 1, 1.0);
            mark_each(sink, Kind::TopEdge, board, y, cells & empty(y + 1), 1.0);
            mark_each(sink, Kind::BottomEdge, board, y, open_below, 1.0);
        } else {
            // A cell above the board has no number, so its side is drawn on the cell that it faces.
            mark_each(sink, Kind::TopEdge, board, y - 1, open_below, 1.0);
        }
    }
}

fn landing_height(tetris: &Tetris, _: Side, sink: &mut impl Sink) {
    let Some(piece) = tetris.placed else { return };
    let middle = f64::from(piece.y) + f64::from(piece.shape().height - 1) / 2.0;
    sink.mark(Kind::Piece, tetris.board.piece_cells(piece), middle);
}

fn eroded_cells(tetris: &Tetris, _: Side, sink: &mut impl Sink) {
    let Some(piece) = tetris.placed.filter(|_| tetris.cleared != 0) else { return };
    for (y, cells) in piece.rows().filter(|&(y, _)| tetris.cleared >> y & 1 == 1) {
        mark_each(sink, Kind::Piece, &tetris.board, y, cells, tetris.lines().into());
    }
}

fn row_transitions(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    let last = board.width() - 1;
    // The rows whose last cell is empty, and so differs from the right wall.
    let mut open_right = 0;
    for (y, &row) in board.stack().iter().enumerate() {
        mark_each(sink, Kind::LeftEdge, board, y, (row ^ (row << 1 | 1)) & board.full_row(), 1.0);
        open_right |= u64::from(!row >> last & 1) << y;
    }
    let empty_rows = (1 << board.height()) - (1 << board.stack().len());
    sink.mark_bits(Kind::LeftEdge, empty_rows, |y| board.cell(0, y as usize), 1.0);
    sink.mark_bits(Kind::RightEdge, empty_rows | open_right, |y| board.cell(last, y as usize), 1.0);
}

fn column_transitions(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    mark_each(sink, Kind::BottomEdge, board, 0, board.full_row() & !board.row(0), 1.0);
    for (y, &row) in board.stack().iter().enumerate() {
        mark_each(sink, Kind::TopEdge, board, y, row ^ board.row(y + 1), 1.0);
    }
}

fn wells(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    let stack = board.stack();
    for (y, &row) in stack.iter().enumerate() {
        for x in bits(flanked(board, row).into()) {
            let below = stack[..y].iter().rev().take_while(|&&row| row >> x & 1 == 0).count();
            sink.mark(Kind::Well, [board.cell(x, y)], f64::from(1 + below as u8));
        }
    }
}

fn hole_depth(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    let mut empty_below = 0;
    for (y, &row) in board.stack().iter().enumerate() {
        mark_each(sink, Kind::Cover, board, y, row & empty_below, 1.0);
        empty_below |= !row;
    }
}

fn rows_with_holes(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    for (y, _, _) in downwards(board).filter(|(_, row, covered)| covered & !row != 0) {
        sink.mark(Kind::Row, board.row_cells(y), 1.0);
    }
}

fn diversity(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    first_steps(board, 0b11111, sink);
}

fn level_spot(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    first_steps(board, 0b00100, sink);
}

fn small_steps(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    first_steps(board, 0b01010, sink);
}

/// Marks the first step of each wanted kind. There is a bit for each from −2 to 2.
#[inline(never)]
fn first_steps(board: &Board, mut wanted: u8, sink: &mut impl Sink) {
    let top_cell = |(x, height): (usize, u8)| board.cell(x, height.saturating_sub(1).into());
    for (x, left, right) in neighbours(board).filter(|(_, left, right)| left.abs_diff(*right) <= 2) {
        let kind = 1 << (2 + right - left);
        sink.mark(
            Kind::Pair,
            [(x, left), (x + 1, right)].into_iter().map(top_cell),
            f64::from(wanted & kind != 0),
        );
        wanted &= !kind;
    }
}

fn cliffs(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    for (x, left, right) in neighbours(board).filter(|(_, left, right)| left.abs_diff(*right) >= 3) {
        let (kind, taller) = if left > right { (Kind::RightEdge, x) } else { (Kind::LeftEdge, x + 1) };
        sink.mark(kind, column(board, taller, left.min(right), left.max(right)), 1.0);
    }
}

fn deep_wells(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    let beside = |x: usize| board.heights().get(x).map_or(board.height(), |&height| height.into());
    for x in (0..board.width()).filter(|&x| beside(x.wrapping_sub(1)).min(beside(x + 1)) >= beside(x) + 3) {
        mark_each(sink, Kind::Well, board, beside(x), 1 << x, 1.0);
    }
}

fn covering_rows(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    for y in bits(board.columns().iter().fold(0, |any, column| any | column & column.wrapping_add(1))) {
        sink.mark(Kind::Row, board.row_cells(y), 1.0);
    }
}

fn lid_gaps(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    if let Some((y, ..)) = downwards(board).find(|(_, row, covered)| covered & !row != 0) {
        mark_each(sink, Kind::Cell, board, y + 1, board.full_row() & !board.row(y + 1), 1.0);
    }
}

fn digging(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    if let Some((hole, row, covered)) = downwards(board).find(|(_, row, covered)| covered & !row != 0) {
        for y in (hole + 1..).take_while(|&y| board.row(y) & covered & !row != 0) {
            mark_each(sink, Kind::Cell, board, y, board.full_row() & !board.row(y), 1.0);
        }
    }
}

fn blocked_wells(Tetris { board, .. }: &Tetris, _: Side, sink: &mut impl Sink) {
    for (y, row, _) in downwards(board).filter(|(_, row, covered)| covered & !row != 0) {
        mark_each(sink, Kind::Well, board, y, flanked(board, row), 1.0);
    }
}

/// The empty cells of a row that lie between two filled cells or walls.
fn flanked(board: &Board, row: u16) -> u16 {
    (row << 1 | 1) & (row >> 1 | 1 << (board.width() - 1)) & !row
}

/// One mark on each of the `cells` of row `y`.
#[inline]
fn mark_each(sink: &mut impl Sink, kind: Kind, board: &Board, y: usize, cells: u16, amount: f64) {
    sink.mark_bits(kind, cells.into(), |x| board.cell(x as usize, y), amount);
}

/// The cells of column `x` between two heights, from the top down.
fn column(board: &Board, x: usize, low: u8, high: u8) -> impl Iterator<Item = Cell> {
    (low..high).rev().map(move |y| board.cell(x, y.into()))
}

/// Each pair of neighbouring columns, as (the left one's x, its height, the right one's height).
fn neighbours(board: &Board) -> impl Iterator<Item = (usize, u8, u8)> {
    board.heights().windows(2).enumerate().map(|(x, pair)| (x, pair[0], pair[1]))
}

/// The stack from its top down, as (y, the row, the columns with a filled cell above that row).
fn downwards(board: &Board) -> impl Iterator<Item = (usize, u16, u16)> {
    let mut covered = 0;
    board.stack().iter().enumerate().rev().map(move |(y, &row)| {
        let above = covered;
        covered |= row;
        (y, row, above)
    })
}
