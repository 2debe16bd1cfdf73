//! Features about the pawns. Each is mine less the opponent's.

use super::features::{beside, downwards, facing, lead, of_pawns};
use super::positional::CENTRE;
use super::survey::{Survey, by_side};
use crate::game::{Side, Sink};
use cozy_chess::{self as rules, Color, Piece, Square};

/// The c-file to the f-file, without the back rank.
const MIDDLE_FILES: u64 = 0x3c3c_3c3c_3c3c_3c00;

#[inline]
pub fn steps_from_home(side: Color, pawn: Square) -> u32 {
    (pawn.rank().relative_to(side) as u32).saturating_sub(1)
}

#[inline]
pub fn late_pawns(&Survey { board, earliness, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0 - earliness, sink, |side| board.colored_pieces(side, Piece::Pawn));
}

#[inline]
pub fn centre_pawns(&Survey { board, earliness, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, earliness, sink, |side| board.colored_pieces(side, Piece::Pawn) & CENTRE);
}

#[inline]
pub fn pawn_chains(&Survey { board, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    by_side(me, 1.0, sink, |side| {
        let linked = of_pawns(board, side, |own, _| own & beside(own | own << 8));
        linked.into_iter().map(move |pawn| (pawn, 1 << steps_from_home(side, pawn).saturating_sub(2)))
    });
}

#[inline]
pub fn pawn_race(survey: &Survey, me: Side, sink: &mut impl Sink) {
    by_side(me, 0.5 - 0.3 * survey.earliness, sink, |side| {
        survey.passed(side).into_iter().map(move |pawn| {
            let is_free = !rules::get_pawn_quiets(pawn, side, survey.board.occupied()).is_empty();
            (pawn, steps_from_home(side, pawn).pow(2) << u32::from(is_free))
        })
    });
}

#[inline]
pub fn clear_run(survey: &Survey, me: Side, sink: &mut impl Sink) {
    by_side(me, 1.0, sink, |side| {
        let is_safe = move |pawn: &Square| {
            let ahead = rules::get_pawn_quiets(*pawn, side, survey.board.occupied());
            !(ahead - (survey.attacked(!side) - survey.attacked(side))).is_empty()
        };
        let running = survey.passed(side).into_iter().filter(is_safe);
        running.map(move |pawn| (pawn, steps_from_home(side, pawn).saturating_sub(1).pow(2)))
    });
}

#[inline]
pub fn pawn_space(survey: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, survey.earliness, sink, |side| {
        of_pawns(survey.board, side, |own, _| downwards(own >> 8) & MIDDLE_FILES)
    });
}

#[inline]
pub fn pawn_pushes(survey: &Survey, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| {
        let safe =
            !survey.attacked_by(!side, Piece::Pawn) & (survey.attacked(side) | !survey.attacked(!side));
        let open = facing(side, safe - survey.board.occupied()).0;
        of_pawns(survey.board, side, |own, _| beside(own << 8 & open) << 8) & survey.pieces(!side)
    });
}
