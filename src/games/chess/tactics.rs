//! What a search's aids go by: checks, and what a capture gains.

use super::features::reach;
use super::survey::pawn_attacks;
use super::{Chess, PASS, STAND, WORTHS, unpack};
use crate::game::{Move, Tactics};
use cozy_chess::{self as rules, BitBoard, Board, Piece, Square};

/// The pieces of both sides, among `filled`, that attack a square.
fn attackers(board: &Board, square: Square, filled: BitBoard) -> BitBoard {
    let pawns = |side| board.colored_pieces(side, Piece::Pawn) & rules::get_pawn_attacks(square, !side);
    let queens = board.pieces(Piece::Queen);
    filled
        & (pawns(rules::Color::White)
            | pawns(rules::Color::Black)
            | board.pieces(Piece::Knight) & rules::get_knight_moves(square)
            | (board.pieces(Piece::Bishop) | queens) & rules::get_bishop_moves(square, filled)
            | (board.pieces(Piece::Rook) | queens) & rules::get_rook_moves(square, filled)
            | board.pieces(Piece::King) & rules::get_king_moves(square))
}

/// The static exchange: what `side` gains by taking a piece of this worth with its least one, if that pays.
fn exchange(board: &Board, square: Square, worth: i32, side: rules::Color, filled: BitBoard) -> i32 {
    let own = attackers(board, square, filled) & board.colors(side);
    let least =
        Piece::ALL.into_iter().find_map(|piece| Some((piece, (own & board.pieces(piece)).next_square()?)));
    least.map_or(0, |(piece, from)| {
        (worth - exchange(board, square, at_stake(piece), !side, filled ^ from.bitboard())).max(0)
    })
}

pub fn at_stake(piece: Piece) -> i32 {
    if piece == Piece::King { 100 } else { WORTHS[piece as usize] }
}

impl Chess {
    /// Checks and flights from a lesser piece come early, and moves to where one can take come last. A capture that
    /// loses but checks is as early as one that gains nothing.
    fn promise_checks_and_flights(&self, moves: &[Move], out: &mut [i32]) {
        let (board, filled) = (&self.board, self.board.occupied());
        let other = !board.side_to_move();
        let attacked_by = |piece| {
            let own = board.colored_pieces(other, piece).into_iter();
            own.fold(BitBoard::EMPTY, |all, square| all | reach(board, other, piece, square))
        };
        let by_pawns = pawn_attacks(board, other);
        let by_minors = by_pawns | attacked_by(Piece::Knight) | attacked_by(Piece::Bishop);
        let (king, none) = (board.king(other), BitBoard::EMPTY);
        let (straight, slanting) =
            (rules::get_rook_moves(king, filled), rules::get_bishop_moves(king, filled));
        // For each piece, the squares where it is in danger and those from which it checks.
        let squares = [
            (none, rules::get_pawn_attacks(king, other)),
            (by_pawns, rules::get_knight_moves(king)),
            (by_pawns, slanting),
            (by_minors, straight),
            (by_minors | attacked_by(Piece::Rook), straight | slanting),
            (none, none),
        ];
        for (promise, &step) in out.iter_mut().zip(moves) {
            let rules::Move { from, to, .. } = unpack(step);
            let (danger, checks) = squares[board.piece_on(from).map_or(0, |piece| piece as usize)];
            *promise = match self.is_quiet(step) {
                true if danger.has(to) => i32::from(checks.has(to)) - 1,
                true => i32::from(danger.has(from) || checks.has(to)),
                false if checks.has(to) => (*promise).max(0),
                false => *promise,
            };
        }
    }
}

impl Tactics for Chess {
    const PASS: Option<Move> = Some(PASS);
    const MARGIN: Option<f64> = Some(1.0);

    #[inline]
    fn is_forced(&self) -> bool {
        !self.stands && !self.board.checkers().is_empty()
    }

    #[inline]
    fn repeats_within(&self, plies: u32) -> bool {
        self.repeats > 0 && u32::from(self.last_seen) <= plies && !self.stands
    }

    /// With only pawns, having to move often loses.
    #[inline]
    fn can_pass(&self) -> bool {
        let own = self.board.colors(self.board.side_to_move());
        !(own - self.board.pieces(Piece::Pawn) - self.board.pieces(Piece::King)).is_empty()
    }

    #[inline]
    fn is_quiet(&self, step: Move) -> bool {
        let (theirs, Move(code)) = (self.board.colors(!self.board.side_to_move()), step);
        // Above its two squares, a move's code holds a promotion.
        code < 1 << 12 && theirs.0 >> (code >> 6) & 1 == 0
    }

    fn promises(&self, moves: &[Move], plies_left: u32, out: &mut [i32]) {
        let board = &self.board;
        for (promise, &step) in
            out.iter_mut().zip(moves).filter(|(_, step)| **step != STAND && !self.is_quiet(**step))
        {
            let rules::Move { from, to, promotion } = unpack(step);
            let gain: i32 = board.piece_on(to).into_iter().chain(promotion).map(at_stake).sum();
            let risked = promotion.or(board.piece_on(from)).map_or(0, at_stake);
            let filled = board.occupied() ^ from.bitboard();
            let loses = risked > gain && exchange(board, to, risked, !board.side_to_move(), filled) > gain;
            *promise = if loses { -1 } else { gain };
        }
        if plies_left > 0 {
            self.promise_checks_and_flights(moves, out);
        }
    }
}
