//! What many features ask of a board, worked out once: who attacks what, and which pawns are passed. A formula's
//! features share one survey, and a feature by itself makes its own.

use super::features::{FEATURES, beside, downwards, of_pawns, reach};
use super::{Chess, cell, colour, endings, kings, pawns, positional};
use crate::game::{Bulk, Kind, Side, Sink, Total, both};
use cozy_chess::{BitBoard, Board, Color, Piece, Square};

pub struct Survey<'a> {
    pub board: &'a Board,
    /// From 1 with all pieces on the board to 0 with only kings and pawns. In 1,024ths, sums of it are exact
    /// in any order.
    pub earliness: f64,
    /// What the knight, bishop, rook or queen on each square attacks.
    reach: [BitBoard; 64],
    /// For each side, what each kind of its pieces attacks, what any does, and what two do.
    by_kind: [[BitBoard; 6]; 2],
    attacked: [BitBoard; 2],
    twice: [BitBoard; 2],
    passed: [BitBoard; 2],
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub fn of(board: &'a Board) -> Self {
        let weight =
            minors(board).len() + 2 * board.pieces(Piece::Rook).len() + 4 * board.pieces(Piece::Queen).len();
        let none = BitBoard::EMPTY;
        let mut survey = Self {
            board,
            earliness: f64::from(weight.min(24) * 1024 / 24) / 1024.0,
            reach: [none; 64],
            by_kind: [[none; 6]; 2],
            attacked: [none; 2],
            twice: [none; 2],
            passed: [none; 2],
        };
        for side in Color::ALL {
            survey.add(side, Piece::Pawn, pawn_attacks(board, side));
            survey.add(side, Piece::King, reach(board, side, Piece::King, board.king(side)));
            each_piece(
                board,
                side,
                #[inline(always)]
                |piece, square| {
                    survey.reach[square as usize] = reach(board, side, piece, square);
                    survey.add(side, piece, survey.reach[square as usize]);
                },
            );
            survey.passed[side as usize] =
                of_pawns(board, side, |own, other| own & !downwards((own | other | beside(other)) >> 8));
        }
        survey
    }

    #[inline(always)]
    fn add(&mut self, side: Color, piece: Piece, squares: BitBoard) {
        self.by_kind[side as usize][piece as usize] |= squares;
        self.twice[side as usize] |= self.attacked[side as usize] & squares;
        self.attacked[side as usize] |= squares;
    }

    /// 0 until half of the pieces are off, and then up to 1. Before that a king should hide.
    #[inline(always)]
    pub fn lateness(&self) -> f64 {
        (1.0 - 2.0 * self.earliness).max(0.0)
    }

    #[inline(always)]
    pub fn reach(&self, square: Square) -> BitBoard {
        self.reach[square as usize]
    }

    #[inline(always)]
    pub fn attacked_by(&self, side: Color, piece: Piece) -> BitBoard {
        self.by_kind[side as usize][piece as usize]
    }

    #[inline(always)]
    pub fn attacked(&self, side: Color) -> BitBoard {
        self.attacked[side as usize]
    }

    #[inline(always)]
    pub fn attacked_twice(&self, side: Color) -> BitBoard {
        self.twice[side as usize]
    }

    #[inline(always)]
    pub fn passed(&self, side: Color) -> BitBoard {
        self.passed[side as usize]
    }

    /// A side's knights, bishops, rooks and queens.
    #[inline(always)]
    pub fn pieces(&self, side: Color) -> BitBoard {
        self.board.colors(side) - self.board.pieces(Piece::Pawn) - self.board.pieces(Piece::King)
    }

    /// The squares that a side's pieces can go to with no fear of a pawn.
    #[inline(always)]
    pub fn free(&self, side: Color) -> BitBoard {
        !(self.board.colors(side) | self.attacked_by(!side, Piece::Pawn))
    }
}

#[inline(always)]
pub fn minors(board: &Board) -> BitBoard {
    board.pieces(Piece::Knight) | board.pieces(Piece::Bishop)
}

#[inline(always)]
pub fn pawn_attacks(board: &Board, side: Color) -> BitBoard {
    of_pawns(board, side, |own, _| beside(own) << 8)
}

/// Visits a side's knights, bishops, rooks and queens. They are written out, so that each kind is a constant.
#[inline(always)]
pub fn each_piece(board: &Board, side: Color, mut visit: impl FnMut(Piece, Square)) {
    board.colored_pieces(side, Piece::Knight).into_iter().for_each(|square| visit(Piece::Knight, square));
    board.colored_pieces(side, Piece::Bishop).into_iter().for_each(|square| visit(Piece::Bishop, square));
    board.colored_pieces(side, Piece::Rook).into_iter().for_each(|square| visit(Piece::Rook, square));
    board.colored_pieces(side, Piece::Queen).into_iter().for_each(|square| visit(Piece::Queen, square));
}

/// `marks` gives a side's squares, with a count for each. Each side's sum is made by itself, so
/// that swapping the sides only flips the sign.
#[inline(always)]
pub fn by_side<M: IntoIterator<Item = (Square, u32)>>(
    me: Side,
    unit: f64,
    sink: &mut impl Sink,
    marks: impl Fn(Color) -> M,
) {
    let sum = |side: Side| f64::from(marks(colour(side)).into_iter().map(|mark| mark.1).sum::<u32>());
    sink.mark_all(
        || unit * (sum(me) - sum(me ^ 1)),
        |sink| {
            for (side, sign) in both(me) {
                for (square, count) in marks(colour(side)) {
                    sink.mark(Kind::Cell, [cell(square)], sign * unit * f64::from(count));
                }
            }
        },
    );
}

/// Makes features of these functions of a survey, and a weighted sum of them all.
macro_rules! surveyed {
    ($($module:ident: $($name:ident)*;)*) => {
        $($(pub fn $name(game: &Chess, me: Side, sink: &mut impl Sink) {
            $module::$name(&survey(&game.board), me, sink);
        })*)*

        const NAMES: &[&str] = &[$($(stringify!($name)),*),*];

        impl Bulk<Chess> for Weights {
            fn value(&mut self, game: &Chess, me: Side) -> f64 {
                let (survey, mut weights, mut sum) = (Survey::of(&game.board), self.0.iter(), 0.0);
                $($(if let Some(weight) = weights.next().filter(|&&weight| weight != 0.0) {
                    let mut total = Total::default();
                    $module::$name(&survey, me, &mut total);
                    sum += weight * total.0;
                })*)*
                sum
            }
        }
    };
}

surveyed! {
    positional: minor_pieces major_pieces bishop_pair activity late_activity cramped piece_centre outposts bad_bishops
        development open_files hanging pawn_threats piece_threats seventh_rank centre_control;
    pawns: late_pawns centre_pawns pawn_chains pawn_race clear_run pawn_space pawn_pushes;
    kings: king_attack safe_checks king_holes king_shelter open_king near_king pawn_storm castling king_centre king_escort;
    endings: runaway won_pawn dead_lead;
}

/// One copy for all the features that are measured alone.
#[inline(never)]
fn survey(board: &Board) -> Survey<'_> {
    Survey::of(board)
}

/// In the order of `NAMES`.
struct Weights([f64; NAMES.len()]);

/// Takes over the weights of the features that need a survey. See [`crate::game::Game::bulk`].
pub fn bulk(weights: &mut [f64]) -> Option<Box<dyn Bulk<Chess>>> {
    let taken = std::array::from_fn(|index| {
        let feature = FEATURES.iter().position(|feature| feature.info.name == NAMES[index]);
        feature.map_or(0.0, |feature| std::mem::take(&mut weights[feature]))
    });
    (taken != [0.0; NAMES.len()]).then(|| Box::new(Weights(taken)) as _)
}
