//! What a formula can ask about a board, from the point of view of the side `me`.

use super::TicTacToe;
use super::board::{CENTRE, CORNERS, CellSet, cells, other};
use crate::game::{Cell, Feature, Kind, Share, Side, Sink, Theme, feature};

pub const FEATURES: &[Feature<TicTacToe>] = &[
    feature!(won, Board, "three in a row", "1 if I have three in a row, otherwise 0."),
    feature!(
        losing,
        Board,
        "opponent can win",
        "1 if the opponent has won, or if I have not and they can win with their next move; otherwise 0.",
    ).of(Theme::Threats)
        .lower_is_better(),
    feature!(my_centre, Board, "centre is mine", "1 if I hold the centre, otherwise 0.").of(Theme::Space)
        .also_spelt("my_center")
        .says("take~ [the centre], which lies on four lines", ""),
    feature!(my_corners, Board, "corners held", "The number of corners that I hold.").of(Theme::Space)
        .says("take~ [a corner], which lies on three lines", ""),
    feature!(my_open_twos, Board, "my threats", "Lines with two of my marks and an empty cell.").of(Theme::Threats)
        .says("put~ a second mark in [an open line]", ""),
    feature!(
        twos,
        Board,
        "lead in threats",
        "Lines with two marks and an empty cell: mine less the opponent's."
    ).of(Theme::Threats)
        .says("put~ a second mark in [an open line]", "")
        .says_of_minus("block~ [{their} line]", ""),
    feature!(threes, Board, "lead in full lines", "Lines with three equal marks: mine less the opponent's."),
    feature!(
        centre,
        Board,
        "who holds the centre",
        "1 if I hold the centre, -1 if the opponent does, otherwise 0."
    ).of(Theme::Space)
    .also_spelt("center")
        .says("take~ [the centre], which lies on four lines", ""),
    feature!(corners, Board, "lead in corners", "My corners less the opponent's.").of(Theme::Space)
        .says("take~ [a corner], which lies on three lines", ""),
    feature!(
        ones,
        Board,
        "lead in started lines",
        "Lines with one mark and two empty cells: mine less the opponent's."
    ).of(Theme::Threats)
        .says("start~ [a new line]", "")
        .says_of_minus("spoil~ [a line] that {them} had begun", ""),
    feature!(
        playouts,
        Board,
        "result of random games",
        "The mean result of about 100 games played at random from here: 1 if I win, -1 if I lose, 0 for a draw.",
    )
    .costing(500)
        .compares(Share::All, "lead~ to more wins in random games than {rival}"),
];

fn playouts(game: &TicTacToe, me: Side, sink: &mut impl Sink) {
    crate::game::playouts(game, me, 100, sink);
}

fn won(game: &TicTacToe, me: Side, sink: &mut impl Sink) {
    mark_lines(game.board.winning_line(me), 1.0, sink);
}

fn losing(game: &TicTacToe, me: Side, sink: &mut impl Sink) {
    let board = game.board;
    if board.winning_line(me).is_none() {
        mark_lines(
            board.winning_line(other(me)).or_else(|| board.open_lines(other(me), 2).next()),
            1.0,
            sink,
        );
    }
}

fn my_centre(game: &TicTacToe, me: Side, sink: &mut impl Sink) {
    mark_cells(game.board.of(me) & CENTRE, 1.0, sink);
}

fn my_corners(game: &TicTacToe, me: Side, sink: &mut impl Sink) {
    mark_cells(game.board.of(me) & CORNERS, 1.0, sink);
}

fn my_open_twos(game: &TicTacToe, me: Side, sink: &mut impl Sink) {
    mark_lines(game.board.open_lines(me, 2), 1.0, sink);
}

fn ones(game: &TicTacToe, me: Side, sink: &mut impl Sink) {
    lead_in_lines(game, me, 1, sink);
}

fn twos(game: &TicTacToe, me: Side, sink: &mut impl Sink) {
    lead_in_lines(game, me, 2, sink);
}

fn threes(game: &TicTacToe, me: Side, sink: &mut impl Sink) {
    lead_in_lines(game, me, 3, sink);
}

fn centre(game: &TicTacToe, me: Side, sink: &mut impl Sink) {
    lead_in_cells(game, me, CENTRE, sink);
}

fn corners(game: &TicTacToe, me: Side, sink: &mut impl Sink) {
    lead_in_cells(game, me, CORNERS, sink);
}

fn lead_in_lines(game: &TicTacToe, me: Side, count: u32, sink: &mut impl Sink) {
    mark_lines(game.board.open_lines(me, count), 1.0, sink);
    mark_lines(game.board.open_lines(other(me), count), -1.0, sink);
}

fn lead_in_cells(game: &TicTacToe, me: Side, set: CellSet, sink: &mut impl Sink) {
    mark_cells(game.board.of(me) & set, 1.0, sink);
    mark_cells(game.board.of(other(me)) & set, -1.0, sink);
}

fn mark_lines(lines: impl IntoIterator<Item = CellSet>, amount: f64, sink: &mut impl Sink) {
    for line in lines {
        sink.mark(Kind::Line, cells(line), amount);
    }
}

fn mark_cells(set: CellSet, amount: f64, sink: &mut impl Sink) {
    sink.mark_bits(Kind::Cell, set.into(), |bit| bit as Cell, amount);
}
