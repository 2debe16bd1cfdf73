//! Features about the basic endings: driving a king to the edge, pawns that cannot be stopped, and leads that
//! cannot win. Each is mine less the opponent's.

use super::features::{facing, lead, reach, upwards};
use super::kings::{distance, next_to, steps_inwards};
use super::pawns::steps_from_home;
use super::positional::shade;
use super::survey::{Survey, by_side, each_piece};
use super::{Chess, WORTHS, king_and_pawn};
use crate::game::{Side, Sink};
use cozy_chess::{BitBoard, Board, Color, File, Piece, Rank, Square};

/// With no pawns, it takes a lead of this many to win.
const WINNING_LEAD: i32 = 4;

fn worth(board: &Board, side: Color) -> i32 {
    Piece::ALL
        .into_iter()
        .map(|piece| WORTHS[piece as usize] * board.colored_pieces(side, piece).len() as i32)
        .sum()
}

fn pawns(board: &Board, side: Color) -> BitBoard {
    board.colored_pieces(side, Piece::Pawn)
}

/// Whether a side has enough to win with no pawn. Two knights cannot force mate.
fn pieces_win(board: &Board, side: Color) -> bool {
    let pieces = board.colors(side) - board.pieces(Piece::Pawn) - board.pieces(Piece::King);
    let has_only_knights = pieces.len() <= 2 && pieces.is_subset(board.pieces(Piece::Knight));
    !has_only_knights
        && worth(board, side) - pawns(board, side).len() as i32 - worth(board, !side) >= WINNING_LEAD
}

/// The squares that a side's king could walk to, if nothing else moved.
fn cage(board: &Board, side: Color) -> BitBoard {
    let mut barred = reach(board, !side, Piece::King, board.king(!side));
    each_piece(board, !side, |piece, square| barred |= reach(board, !side, piece, square));
    let mut room = board.king(side).bitboard();
    loop {
        let wider = room | (next_to(room) - barred);
        if wider == room {
            return room;
        }
        room = wider;
    }
}

pub fn cornering(Chess { board, .. }: &Chess, me: Side, sink: &mut impl Sink) {
    by_side(me, 0.25, sink, |side| {
        let (own, other) = (board.king(side), board.king(!side));
        (pawns(board, !side).is_empty() && pieces_win(board, side)).then(|| {
            let walk = |a: Square, b: Square| {
                (a.file() as u32).abs_diff(b.file() as u32) + (a.rank() as u32).abs_diff(b.rank() as u32)
            };
            let bishop =
                board.colored_pieces(side, Piece::Bishop).next_square().filter(|_| worth(board, side) == 6);
            let cornered = match bishop.filter(|_| !board.colored_pieces(side, Piece::Knight).is_empty()) {
                // A bishop and a knight mate only in a corner of the bishop's colour.
                Some(bishop) => {
                    2 * (BitBoard::CORNERS & shade(bishop))
                        .into_iter()
                        .map(|corner| 7u32.saturating_sub(walk(corner, other)))
                        .sum::<u32>()
                }
                None => 6 - steps_inwards(other),
            };
            (other, 64 - cage(board, !side).len() + 8 * cornered + 4 * (14 - walk(own, other)))
        })
    });
}

fn queening_square(side: Color, pawn: Square) -> Square {
    Square::new(pawn.file(), Rank::Eighth.relative_to(side))
}

#[inline]
pub fn runaway(survey: &Survey, me: Side, sink: &mut impl Sink) {
    let board = survey.board;
    lead(me, 1.0, sink, |side| {
        let escapes = |&pawn: &Square| {
            let (moves, start) =
                (6 - steps_from_home(side, pawn).max(1), u32::from(board.side_to_move() != side));
            let way = facing(side, BitBoard(upwards(facing(side, pawn.bitboard()).0 << 8)));
            way.is_disjoint(board.occupied())
                && distance(board.king(!side), queening_square(side, pawn)) > moves + start
        };
        let passed = if survey.pieces(!side).is_empty() { survey.passed(side) } else { BitBoard::EMPTY };
        passed.into_iter().find(escapes).map_or(BitBoard::EMPTY, Square::bitboard)
    });
}

/// If a side has a pawn and the board nothing else but the kings: whether it wins.
fn lone_pawn_wins(board: &Board, side: Color) -> Option<bool> {
    let pawn = pawns(board, side).next_square().filter(|_| board.occupied().len() == 3)?;
    let [pawn, own, other] =
        [pawn, board.king(side), board.king(!side)].map(|square| square.relative_to(side));
    Some(king_and_pawn::wins(pawn, own, other, board.side_to_move() == side))
}

#[inline]
pub fn won_pawn(&Survey { board, earliness, .. }: &Survey, me: Side, sink: &mut impl Sink) {
    let wins = |side| earliness == 0.0 && lone_pawn_wins(board, side) == Some(true);
    lead(me, 1.0, sink, |side| if wins(side) { pawns(board, side) } else { BitBoard::EMPTY });
}

/// Whether a side has only pawns of one edge and at most the wrong bishop, and the other king holds their corner.
fn has_wrong_corner(survey: &Survey, side: Color, pawn: Square) -> bool {
    let (board, corner) = (survey.board, queening_square(side, pawn));
    matches!(pawn.file(), File::A | File::H)
        && pawns(board, side).is_subset(pawn.file().bitboard())
        && survey.pieces(side).is_subset(board.pieces(Piece::Bishop) - shade(corner))
        && distance(board.king(!side), corner) <= 1
}

/// In half pawns.
fn dead_part(survey: &Survey, side: Color) -> u32 {
    let (board, bishops) = (survey.board, survey.board.pieces(Piece::Bishop));
    let lead = (worth(board, side) - worth(board, !side)).max(0) as u32;
    let Some(pawn) = pawns(board, side).next_square() else {
        return if pieces_win(board, side) { 0 } else { 2 * lead };
    };
    if lone_pawn_wins(board, side) == Some(false) || has_wrong_corner(survey, side, pawn) {
        return 2 * lead + steps_from_home(side, pawn);
    }
    let has_one_bishop = |side| survey.pieces(side).len() == 1 && survey.pieces(side).is_subset(bishops);
    let are_opposite =
        has_one_bishop(side) && has_one_bishop(!side) && (bishops & BitBoard::DARK_SQUARES).len() == 1;
    if are_opposite { lead } else { 0 }
}

#[inline]
pub fn dead_lead(survey: &Survey, me: Side, sink: &mut impl Sink) {
    let may_be_dead = |side| survey.pieces(side).len() <= 1 || pawns(survey.board, side).is_empty();
    by_side(me, 0.5, sink, |side| {
        may_be_dead(side).then(|| (survey.board.king(side), dead_part(survey, side)))
    });
}
