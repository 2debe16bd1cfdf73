//! What the three games count alike. Each feature is mine less the opponent's.

use super::Mnk;
use crate::game::{Cell, Feature, Kind, Share, Side, Sink, Theme, both, feature};

pub const DEFINITIONS: &[(&str, &str)] = &[
    ("twos", "sum(lines, (mine == 2 and theirs == 0) - (theirs == 2 and mine == 0))"),
    ("threes", "sum(lines, (mine == 3 and theirs == 0) - (theirs == 3 and mine == 0))"),
];

pub const TWOS: Feature<Mnk> =
    feature!(twos, Board, "open twos", "Lines that hold two of one side's, and none of the other's.")
        .of(Theme::Threats)
        .says("add~ a second to [an open line]", "")
        .says_of_minus("spoil~ [a line] that {them} had begun", "");

pub const THREES: Feature<Mnk> =
    feature!(threes, Board, "open threes", "Lines that hold three of one side's, and none of the other's.")
        .of(Theme::Threats)
        .says("add~ a third to [an open line]", "")
        .says_of_minus("spoil~ [{their} line of three]", "");

pub const PROMISE: Feature<Mnk> = feature!(
    promise,
    Board,
    "lines, by how full",
    "Lines that only one side is in. One that lacks a single cell counts 1, and each further gap leaves a quarter of that."
)
.of(Theme::Threats)
.says("add~ to [an open line]", "")
.says_of_minus("spoil~ [a line] that {them} had begun", "");

pub const TO_MOVE: Feature<Mnk> =
    feature!(to_move, Board, "side to move", "1 if I am to move, otherwise -1.").of(Theme::Tempo);

pub const PLAYOUTS: Feature<Mnk> = feature!(
    playouts,
    Board,
    "result of random games",
    "The mean result of about 50 games played at random from here: 1 if I win, -1 if I lose, 0 for a draw."
)
.costing(2_000)
.compares(Share::All, "lead~ to more wins in random games than {rival}");

pub fn mark_lines(game: &Mnk, side: Side, pieces: usize, amount: f64, sink: &mut impl Sink) {
    sink.mark_all(
        || amount * f64::from(game.count_open(side, pieces)),
        |sink| {
            game.open_lines(side, pieces).for_each(|line| sink.mark(Kind::Line, line.iter().copied(), amount))
        },
    );
}

pub fn lead_in_lines(game: &Mnk, me: Side, pieces: usize, weight: f64, sink: &mut impl Sink) {
    both(me).into_iter().for_each(|(side, sign)| mark_lines(game, side, pieces, sign * weight, sink));
}

/// Each piece on these cells, for its side.
pub fn lead_in_cells(game: &Mnk, me: Side, sink: &mut impl Sink, worth: impl Fn(Cell) -> f64) {
    for (cell, &code) in (0..).zip(game.codes()).filter(|cell| *cell.1 != 0) {
        sink.mark(Kind::Cell, [cell], if code == me + 1 { worth(cell) } else { -worth(cell) });
    }
}

fn twos(game: &Mnk, me: Side, sink: &mut impl Sink) {
    lead_in_lines(game, me, 2, 1.0, sink);
}

fn threes(game: &Mnk, me: Side, sink: &mut impl Sink) {
    lead_in_lines(game, me, 3, 1.0, sink);
}

fn promise(game: &Mnk, me: Side, sink: &mut impl Sink) {
    for pieces in 1..game.geometry.k {
        lead_in_lines(game, me, pieces, 1.0 / f64::from(1 << (2 * (game.geometry.k - 1 - pieces))), sink);
    }
}

fn to_move(game: &Mnk, me: Side, sink: &mut impl Sink) {
    sink.mark(Kind::Constant, [], if game.turn == me { 1.0 } else { -1.0 });
}

fn playouts(game: &Mnk, me: Side, sink: &mut impl Sink) {
    crate::game::playouts(game, me, 50, sink);
}
