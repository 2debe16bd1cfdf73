//! Features about the pieces: what they are worth, how well they stand, and what they threaten. Each is mine less
//! the opponent's, and many fade in or out as the pieces come off.

use super::features::{beside, downwards, facing, lead, of_pawns};
use super::survey::{Survey, by_side, minors};
use crate::game::{Side, Sink};
use cozy_chess::{BitBoard, Piece, Rank, Square};

pub const CENTRE: BitBoard = BitBoard(0x0000_0018_1800_0000);
pub const BACK_RANK: BitBoard = BitBoard(0xff);
/// The board without its outer ring of squares, and without two.
const RINGS: [BitBoard; 2] = [BitBoard(0x007e_7e7e_7e7e_7e00), BitBoard(0x0000_3c3c_3c3c_0000)];
/// The fourth to the sixth rank.
const OUTPOST_RANKS: u64 = 0x0000_ffff_ff00_0000;

#[inline]
pub fn minor_pieces(&Survey { board, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| board.colors(side) & minors(board));
}

#[inline]
pub fn major_pieces(&Survey { board, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| board.colored_pieces(side, Piece::Rook));
    lead(me, 2.5, sink, |side| board.colored_pieces(side, Piece::Queen));
}

#[inline]
pub fn bishop_pair(&Survey { board, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    let pair = |side| Some(board.colored_pieces(side, Piece::Bishop)).filter(|bishops| bishops.len() == 2);
    lead(me, 0.5, sink, |side| pair(side).unwrap_or(BitBoard::EMPTY));
}

/// Each of these pieces, with what `count` makes of the free squares that it reaches.
#[inline(always)]
fn by_room(
    survey: &Survey,
    pieces: BitBoard,
    me: Side,
    unit: f64,
    sink: &mut impl Sink,
    count: impl Fn(u32) -> u32,
) {
    by_side(me, unit, sink, |side| {
        let (own, free, count) = (survey.pieces(side) & pieces, survey.free(side), &count);
        own.into_iter().map(move |square| (square, count((survey.reach(square) & free).len())))
    });
}

#[inline]
pub fn activity(survey: &Survey, me: Side, sink: &mut impl Sink) {
    by_room(survey, minors(survey.board), me, 1.0, sink, |room| room);
    by_room(survey, survey.board.pieces(Piece::Rook), me, 0.75, sink, |room| room);
    by_room(survey, survey.board.pieces(Piece::Queen), me, 0.25, sink, |room| room);
}

#[inline]
pub fn late_activity(survey: &Survey, me: Side, sink: &mut impl Sink) {
    by_room(survey, !minors(survey.board), me, 1.0 - survey.earliness, sink, |room| room);
}

#[inline]
pub fn cramped(survey: &Survey, me: Side, sink: &mut impl Sink) {
    by_room(survey, BitBoard::FULL, me, 1.0, sink, |room| 3u32.saturating_sub(room));
}

#[inline]
pub fn piece_centre(&Survey { board, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    let rings = |square| {
        u32::from(RINGS[0].has(square)) + u32::from(RINGS[1].has(square)) + u32::from(CENTRE.has(square))
    };
    by_side(me, 1.0, sink, |side| {
        board.colored_pieces(side, Piece::Knight).into_iter().map(|square| (square, rings(square)))
    });
}

#[inline]
pub fn outposts(&Survey { board, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    let posts = |own, other| beside(own) << 8 & OUTPOST_RANKS & !downwards(beside(other) >> 8);
    lead(me, 1.0, sink, |side| board.colors(side) & minors(board) & of_pawns(board, side, posts));
}

#[inline]
pub fn bad_bishops(&Survey { board, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    by_side(me, 1.0, sink, |side| {
        let pawns = board.colored_pieces(side, Piece::Pawn);
        board
            .colored_pieces(side, Piece::Bishop)
            .into_iter()
            .map(move |bishop| (bishop, (pawns & shade(bishop)).len()))
    });
}

/// The squares of this one's colour.
pub fn shade(square: Square) -> BitBoard {
    if BitBoard::DARK_SQUARES.has(square) { BitBoard::DARK_SQUARES } else { BitBoard::LIGHT_SQUARES }
}

#[inline]
pub fn development(&Survey { board, earliness, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, -earliness, sink, |side| board.colors(side) & minors(board) & facing(side, BACK_RANK));
}

#[inline]
pub fn open_files(&Survey { board, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    let pawns = board.pieces(Piece::Pawn);
    let is_clear = |square: Square, pawns: BitBoard| u32::from(pawns.is_disjoint(square.file().bitboard()));
    by_side(me, 1.0, sink, |side| {
        let rooks = board.colored_pieces(side, Piece::Rook).into_iter();
        rooks.map(move |rook| (rook, is_clear(rook, pawns) + is_clear(rook, pawns & board.colors(side))))
    });
}

#[inline]
pub fn hanging(survey: &Survey, me: Side, sink: &mut impl Sink) {
    let men = |side| survey.board.colors(side) - survey.board.pieces(Piece::King);
    lead(me, 1.0, sink, |side| (men(side) & survey.attacked(!side)) - survey.attacked(side));
}

#[inline]
pub fn pawn_threats(survey: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| survey.attacked_by(side, Piece::Pawn) & survey.pieces(!side));
}

#[inline]
pub fn piece_threats(survey: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| {
        let by_minors = survey.attacked_by(side, Piece::Knight) | survey.attacked_by(side, Piece::Bishop);
        let theirs = |piece| survey.board.colored_pieces(!side, piece);
        by_minors & theirs(Piece::Rook)
            | (by_minors | survey.attacked_by(side, Piece::Rook)) & theirs(Piece::Queen)
    });
}

#[inline]
pub fn seventh_rank(&Survey { board, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| {
        board.colored_pieces(side, Piece::Rook) & Rank::Seventh.relative_to(side).bitboard()
    });
}

#[inline]
pub fn centre_control(survey: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, survey.earliness, sink, |side| {
        (survey.attacked(side) & RINGS[1]) - survey.attacked_by(!side, Piece::Pawn)
    });
}
