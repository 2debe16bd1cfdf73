//! Features about who will be left to move. Where both sides fill the board without a blunder, the one that
//! moved first gets the odd rows and the other the even ones (Victor Allis, 1988).

use super::ConnectFour;
use super::board::{ALL, BOTTOM, STRIDES, cell, fours, has_four, line, playable};
use super::features::ODD_ROWS;
use crate::game::{Kind, Side, Sink, bits, both};

/// The side that is to move whenever an even number of cells is empty.
fn first(game: &ConnectFour) -> Side {
    game.turn ^ (game.filled().count_ones() % 2) as Side
}

fn own_rows(game: &ConnectFour, side: Side) -> u64 {
    if side == first(game) { ODD_ROWS } else { ALL & !ODD_ROWS }
}

/// The cells above these.
fn above(cells: u64) -> u64 {
    // A borrow from each column's spare bit stops at its lowest cell.
    let capped = cells | BOTTOM << 6;
    !(capped ^ (capped - BOTTOM)) & ALL
}

/// Threats in a side's own rows that the other side does not undercut with one in its own.
fn live(game: &ConnectFour) -> [u64; 2] {
    let good = [0, 1].map(|side| game.threats(side) & own_rows(game, side) & !playable(game.filled()));
    [good[0] & !above(good[1]), good[1] & !above(good[0])]
}

pub fn zugzwang(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    let (live, first) = (live(game), first(game));
    let (own, other) = (live[usize::from(first & 1)], live[usize::from(!first & 1)]);
    // An odd threat of the second side's, in another column, hands the move back.
    let answers = game.threats(first ^ 1) & ODD_ROWS & !playable(game.filled()) & !above(own) & !own;
    let (side, cells) = match own {
        0 => (first ^ 1, other),
        _ if answers == 0 => (first, own),
        _ => return,
    };
    sink.mark_bits(Kind::Cell, cells & cells.wrapping_neg(), cell, if side == me { 1.0 } else { -1.0 });
}

pub fn good_twos(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    for (side, sign) in both(me) {
        let (discs, hoped_for) = (game.of(side), own_rows(game, side) & !game.filled());
        for stride in [STRIDES[1], STRIDES[2], STRIDES[3]] {
            let [a, b, c, d] = [0, 1, 2, 3].map(|i| discs >> (i * stride));
            let lines = fours(discs | hoped_for, stride) & ((a | b) & (c | d) | a & b | c & d);
            sink.mark_all(
                || sign * f64::from(lines.count_ones()),
                |sink| bits(lines).for_each(|start| sink.mark(Kind::Line, line(start, stride), sign)),
            );
        }
    }
}

pub fn follow_up(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    let (first, empty) = (first(game), ALL & !game.filled());
    // In a column with an odd number of empty cells, the next one may go to either side.
    let reachable = game.of(first) | empty & (ODD_ROWS | playable(game.filled()));
    sink.mark(Kind::Constant, [], f64::from(!has_four(reachable)) * if first == me { -1.0 } else { 1.0 });
}

/// The most that the side to move can score, with an even number of cells empty, if the other side answers each
/// disc in its column: −1, 0, or more than any score. `danger` has the other side's threats.
#[inline(always)]
pub fn most_against_follow_up(mine: u64, filled: u64, danger: u64) -> i32 {
    let (open, empty) = (playable(filled), ALL & !filled);
    let their_cells = empty & !ODD_ROWS & !open;
    // The game ends before it gets past one of their threats.
    if has_four(mine | empty & !their_cells & !above(danger & their_cells)) {
        return i32::MAX;
    }
    -i32::from(has_four((mine ^ filled) | their_cells))
}

pub fn first_move(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    sink.mark(Kind::Constant, [], if first(game) == me { 1.0 } else { -1.0 });
}
