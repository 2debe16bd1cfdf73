//! The board as typed features see it.

use super::{Chess, WORTHS, cell, colour, features, tables};
use crate::game::{BoardLayout, CellFacts, Fact, Side, write_sides};
use cozy_chess::Piece;

const FACTS: &[Fact] = &[
    Fact::OWNER,
    Fact::MINE,
    Fact::THEIRS,
    Fact::FILLED,
    Fact::flag("pawn", "1 for a pawn of either side."),
    Fact::flag("knight", "1 for a knight."),
    Fact::flag("bishop", "1 for a bishop."),
    Fact::flag("rook", "1 for a rook."),
    Fact::flag("queen", "1 for a queen."),
    Fact::flag("king", "1 for a king."),
    Fact::of_cell("value", "The piece's worth in pawns: 1, 3, 3, 5, 9, and 0 for a king."),
    Fact::of_cell("advance", "How many ranks the piece stands from its own side's first."),
];

pub fn name_of(piece: Piece) -> &'static str {
    FACTS[4 + piece as usize].name
}

impl CellFacts for Chess {
    fn layout(&self) -> BoardLayout {
        BoardLayout {
            width: 8,
            height: 8,
            facts: FACTS,
            lines: Vec::new(),
            definitions: features::DEFINITIONS,
        }
    }

    /// 1 to 6 are the pawn, knight, bishop, rook, queen and king.
    fn cells(&self, me: Side, out: &mut [f64]) {
        out.fill(0.0);
        for (side, piece, square) in tables::pieces(&self.board) {
            let kind = f64::from(piece as u8 + 1);
            out[usize::from(cell(square))] = if side == colour(me) { kind } else { -kind };
        }
    }

    fn fact(&self, fact: usize, me: Side, out: &mut [f64]) {
        let (board, bit) = (&self.board, |cell: usize| cell ^ 56);
        match fact {
            ..4 => write_sides(fact, board.colors(colour(me)).0, board.colors(!colour(me)).0, bit, out),
            4..10 => write_sides(0, board.pieces(Piece::index(fact - 4)).0, 0, bit, out),
            _ => {
                out.fill(0.0);
                for (side, piece, square) in tables::pieces(board) {
                    let advance = square.rank().relative_to(side) as i32;
                    out[usize::from(cell(square))] =
                        if fact == 10 { WORTHS[piece as usize] } else { advance }.into();
                }
            }
        }
    }
}
