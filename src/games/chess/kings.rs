//! Features about the kings: their safety early on, and their work late. Each is mine less the opponent's.

use super::features::{beside, downwards, facing, lead, of_pawns, upwards};
use super::positional::BACK_RANK;
use super::survey::{Survey, by_side};
use super::{cell, colour};
use crate::game::{Kind, Side, Sink, both};
use cozy_chess::{self as rules, BitBoard, Color, Piece, Square};

const WINGS: BitBoard = BitBoard(0b1100_0111);

/// These squares, for a side with a queen. An attack without one seldom mates.
#[inline(always)]
fn with_queen(survey: &Survey, side: Color, squares: BitBoard) -> BitBoard {
    if survey.board.colored_pieces(side, Piece::Queen).is_empty() { BitBoard::EMPTY } else { squares }
}

/// The squares that a side attacks, and that nothing but the enemy king or queen guards.
#[inline(always)]
fn weak(survey: &Survey, side: Color) -> BitBoard {
    let by_lesser = survey.attacked(!side)
        - survey.attacked_by(!side, Piece::King)
        - survey.attacked_by(!side, Piece::Queen);
    survey.attacked(side) - survey.attacked_twice(!side) - by_lesser
}

/// A king's steps along ranks and files from the nearest corner.
pub fn steps_inwards(king: Square) -> u32 {
    let inwards = |line: u32| line.min(7 - line);
    inwards(king.file() as u32) + inwards(king.rank() as u32)
}

/// The squares from which a king can step to one of these.
pub fn next_to(BitBoard(squares): BitBoard) -> BitBoard {
    let row = squares | beside(squares);
    BitBoard(beside(squares) | row << 8 | row >> 8)
}

/// A king's moves from one square to the other.
#[inline]
pub fn distance(a: Square, b: Square) -> u32 {
    (a.file() as u32).abs_diff(b.file() as u32).max((a.rank() as u32).abs_diff(b.rank() as u32))
}

#[inline]
pub fn king_attack(survey: &Survey, me: Side, sink: &mut impl Sink) {
    by_side(me, 1.0, sink, |side| {
        let (zone, mut hits, mut pieces) = (survey.attacked_by(!side, Piece::King), 0, 0);
        for square in with_queen(survey, side, survey.pieces(side)) {
            let own = survey.reach(square) & zone;
            if !own.is_empty() {
                (hits, pieces) = (hits + own.len(), pieces + 1);
            }
        }
        [(survey.board.king(!side), hits * pieces)]
    });
}

#[inline]
pub fn safe_checks(survey: &Survey, me: Side, sink: &mut impl Sink) {
    by_side(me, 1.0, sink, |side| {
        let (king, filled) = (survey.board.king(!side), survey.board.occupied());
        let unguarded = !survey.attacked(!side) | weak(survey, side) & survey.attacked_twice(side);
        let safe = with_queen(survey, side, unguarded - survey.board.colors(side));
        let (straight, slanting) =
            (rules::get_rook_moves(king, filled), rules::get_bishop_moves(king, filled));
        let can = |piece, squares: BitBoard| {
            u32::from(!(survey.attacked_by(side, piece) & squares & safe).is_empty())
        };
        let heavy = can(Piece::Knight, rules::get_knight_moves(king)) + can(Piece::Rook, straight);
        [(king, 2 * heavy + can(Piece::Bishop, slanting) + can(Piece::Queen, straight | slanting))]
    });
}

#[inline]
pub fn king_holes(survey: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| {
        with_queen(survey, side, weak(survey, side) & survey.attacked_by(!side, Piece::King))
    });
}

#[inline]
pub fn king_shelter(&Survey { board, earliness, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    for (side, sign) in both(me) {
        let (side, king) = (colour(side), board.king(colour(side)));
        let own = facing(side, king.bitboard());
        let before = upwards((own.0 | beside(own.0)) << 8) & 0x00ff_ff00;
        let count = match own {
            _ if own.is_subset(WINGS) => {
                1.0 + f64::from(of_pawns(board, side, |pawns, _| pawns & before).len().min(3))
            }
            _ if own.is_subset(BACK_RANK) => 0.0,
            _ => -2.0,
        };
        sink.mark(Kind::Cell, [cell(king)], sign * earliness * count);
    }
}

#[inline]
pub fn open_king(&Survey { board, earliness, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, earliness, sink, |side| {
        let king = facing(side, board.king(side).bitboard()).0;
        of_pawns(board, side, |own, _| (king | beside(king)) & !downwards(own))
    });
}

#[inline]
pub fn near_king(survey: &Survey, me: Side, sink: &mut impl Sink) {
    let hunters = survey.board.pieces(Piece::Knight) | survey.board.pieces(Piece::Queen);
    by_side(me, survey.earliness, sink, |side| {
        let (own, king) = (survey.board.colors(side) & hunters, survey.board.king(!side));
        own.into_iter().map(move |square| (square, 5u32.saturating_sub(distance(square, king))))
    });
}

#[inline]
pub fn pawn_storm(&Survey { board, earliness, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, earliness, sink, |side| {
        let king = facing(side, board.king(!side).bitboard()).0;
        let front = king | beside(king);
        of_pawns(board, side, |own, _| own & (front >> 16 | front >> 24))
    });
}

#[inline]
pub fn castling(&Survey { board, earliness, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    by_side(me, earliness, sink, |side| {
        let rights = board.castle_rights(side);
        [(board.king(side), u32::from(rights.short.or(rights.long).is_some()))]
    });
}

#[inline]
pub fn king_centre(survey: &Survey, me: Side, sink: &mut impl Sink) {
    by_side(me, survey.lateness(), sink, |side| {
        [(survey.board.king(side), steps_inwards(survey.board.king(side)))]
    });
}

#[inline]
pub fn king_escort(survey: &Survey, me: Side, sink: &mut impl Sink) {
    let unit = survey.lateness();
    for (side, sign) in both(me).into_iter().filter(|_| unit > 0.0) {
        let side = colour(side);
        for pawn in survey.passed(side) {
            let (file, rank) = (pawn.file() as i32, pawn.rank().relative_to(side) as i32);
            let [own, other] = [side, !side].map(|owner| survey.board.king(owner)).map(|king| {
                (king.file() as i32 - file).abs().max((king.rank().relative_to(side) as i32 - rank - 1).abs())
            });
            sink.mark(Kind::Cell, [cell(pawn)], sign * unit * f64::from((other - own) * (rank - 1)));
        }
    }
}
