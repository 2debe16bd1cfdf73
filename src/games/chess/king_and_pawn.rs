//! King and pawn against king, solved backwards from the queening square when it is first needed. The pawn is
//! White's. For each square of the pawn and of its king, a bitboard has the squares on which the other king loses.

use super::kings::next_to;
use cozy_chess::{self as rules, BitBoard, Color, Square};
use std::sync::LazyLock;

/// With Black to move, and with White.
type Losses = [[[BitBoard; 2]; 64]; 64];

static LOSSES: LazyLock<Box<Losses>> = LazyLock::new(solve);

pub fn wins(pawn: Square, own_king: Square, other_king: Square, is_to_move: bool) -> bool {
    LOSSES[pawn as usize][own_king as usize][usize::from(is_to_move)].has(other_king)
}

fn solve() -> Box<Losses> {
    let mut losses: Box<Losses> = Box::new([[[BitBoard::EMPTY; 2]; 64]; 64]);
    for pawn in Square::ALL[8..].iter().copied().rev() {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for king in !pawn.bitboard() {
                let found = [black_to_move(&losses, pawn, king), white_to_move(&losses, pawn, king)];
                has_changed |= std::mem::replace(&mut losses[pawn as usize][king as usize], found) != found;
            }
        }
    }
    losses
}

/// Where the other king can stand.
fn room(pawn: Square, king: Square) -> BitBoard {
    !(rules::get_king_moves(king) | king.bitboard() | pawn.bitboard())
}

fn black_to_move(losses: &Losses, pawn: Square, king: Square) -> BitBoard {
    let safe = !(rules::get_king_moves(king) | rules::get_pawn_attacks(pawn, Color::White));
    // A queen that cannot be taken wins. Where it would stalemate, a rook does.
    if pawn >= Square::A8 {
        return room(pawn, king) - next_to(safe & pawn.bitboard());
    }
    (room(pawn, king) & next_to(safe)) - next_to(safe - losses[pawn as usize][king as usize][1])
}

fn white_to_move(losses: &Losses, pawn: Square, king: Square) -> BitBoard {
    let after = |pawn: Square, king: Square| losses[pawn as usize][king as usize][0];
    let walks = rules::get_king_moves(king).into_iter().map(|to| after(pawn, to));
    let pushes = rules::get_pawn_quiets(pawn, Color::White, king.bitboard()).into_iter();
    let pushes = pushes.map(|to| after(to, king) - rules::get_between_rays(pawn, to));
    let won = walks.chain(pushes).fold(BitBoard::EMPTY, |all, squares| all | squares);
    won & (room(pawn, king) - rules::get_pawn_attacks(pawn, Color::White))
}
