//! A person's falling piece, under the Super Rotation System (SRS).

use super::board::Board;
use super::notation::step_text;
use super::pieces::{Piece, Placement};
use super::scoring::{MAX_DROP_POINTS, Manner, Spin};
use super::{Step, Tetris};
use crate::game::{Falling, Steer};

/// The shifts that a clockwise turn tries in order, by the turn that it starts from, with y upwards.
/// The turn back tries their opposites.
type Kicks = [[(i8, i8); 5]; 4];

const KICKS: Kicks = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];

const I_KICKS: Kicks = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

/// SRS has no half turn. This one tries in place, then a cell up, aside and down.
const HALF_KICKS: [(i8, i8); 5] = [(0, 0), (0, 1), (1, 0), (-1, 0), (0, -1)];

/// More rows above the board than any run of kicks can climb.
pub const HEADROOM: usize = 8;

/// From this level on a piece falls a row in 7 ms, which is several rows in each frame.
const FASTEST_LEVEL: u64 = 15;

/// Applies one input to the piece in hand, which is at `packed` if that is a place it can be.
pub fn steer(position: &Tetris, in_hand: Piece, packed: Option<u32>, input: Steer, level: u64) -> Falling {
    let board = &position.board;
    let known =
        packed.and_then(|packed| Some((Placement::unpack(packed & !Manner::BITS)?, Manner::unpack(packed))));
    let known = known.filter(|&(at, _)| at.piece == in_hand && can_be(board, at));
    let (from, manner) = known.unwrap_or_else(|| (spawn(board, in_hand), Manner::default()));
    let shifted = |dx, dy| Some((shift(board, from, dx, dy)?, Spin::None));
    let moved = match input {
        Steer::Stay => None,
        Steer::Left => shifted(-1, 0),
        Steer::Right => shifted(1, 0),
        Steer::Down | Steer::Fall => shifted(0, -1),
        Steer::Clockwise => rotate(board, from, 1),
        Steer::Anticlockwise => rotate(board, from, 3),
        Steer::Half => rotate(board, from, 2),
    };
    let (at, spin) = moved.unwrap_or((from, manner.spin));
    let lowered =
        (manner.drop.unwrap_or(0) + u8::from(input == Steer::Down && moved.is_some())).min(MAX_DROP_POINTS);
    let landing = board.fall(at).canonical();
    let drop = Some((lowered + 2 * (at.y - landing.y)).min(MAX_DROP_POINTS));
    let locked =
        position.scored(landing, Manner { spin: if landing.y == at.y { spin } else { Spin::None }, drop });
    Falling {
        piece: at.pack() | Manner { spin, drop: Some(lowered) }.pack(),
        code: in_hand.code(),
        cells: from_top_left(board, at),
        ghost: from_top_left(board, landing),
        landing: step_text(position, Step::Place(landing, locked)),
        grounded: landing.y == at.y,
        fall_ms: fall_ms(level),
    }
}

fn can_be(board: &Board, at: Placement) -> bool {
    usize::from(at.y) <= board.height() + HEADROOM && board.fits(at)
}

pub fn spawn(board: &Board, piece: Piece) -> Placement {
    let x = (board.width() as u8 - piece.shape(0).width) / 2;
    let mut at = Placement { piece, turn: 0, x, y: board.height() as u8 - 2 };
    while !board.fits(at) {
        at.y += 1;
    }
    at
}

fn shift(board: &Board, from: Placement, dx: i8, dy: i8) -> Option<Placement> {
    let to = Placement { x: from.x.checked_add_signed(dx)?, y: from.y.checked_add_signed(dy)?, ..from };
    can_be(board, to).then_some(to)
}

/// The shifts of a piece's rectangle that a turn by so many quarters clockwise tries, in order.
pub fn kicks(piece: Piece, turn: u8, quarters: u8) -> [(i8, i8); 5] {
    let next = (turn + quarters) % 4;
    let (old, new) = (piece.shape(turn).inset, piece.shape(next).inset);
    let (dx, dy) = (new.0 as i8 - old.0 as i8, new.1 as i8 - old.1 as i8);
    let table = if piece == Piece::I { &I_KICKS } else { &KICKS };
    let (kicks, sign) = match quarters {
        1 => (table[usize::from(turn)], 1),
        2 => (HALF_KICKS, 1),
        _ => (table[usize::from(next)], -1),
    };
    kicks.map(|kick| (dx + sign * kick.0, dy + sign * kick.1))
}

/// Whether the kick with this index is the one that goes a column aside and two rows.
pub fn is_long_kick(quarters: u8, index: usize) -> bool {
    quarters != 2 && index == 4
}

fn rotate(board: &Board, from: Placement, quarters: u8) -> Option<(Placement, Spin)> {
    let turned = Placement { turn: (from.turn + quarters) % 4, ..from };
    kicks(from.piece, from.turn, quarters).into_iter().enumerate().find_map(|(index, (dx, dy))| {
        let at = shift(board, turned, dx, dy)?;
        Some((at, Spin::after_turn(board, at, is_long_kick(quarters, index))))
    })
}

fn from_top_left(board: &Board, at: Placement) -> Vec<(i32, i32)> {
    at.cells().map(|(x, y)| (x as i32, board.height() as i32 - 1 - y as i32)).collect()
}

/// The gravity curve of the Tetris Guideline.
fn fall_ms(level: u64) -> f64 {
    let steps = (level.min(FASTEST_LEVEL) - 1) as f64;
    1000.0 * libm::pow(0.8 - 0.007 * steps, steps)
}
