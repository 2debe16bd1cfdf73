//! What a search's aids go by: the replies that a move leaves.

use super::Othello;
use super::board::{Board, Discs, Masks, flips, legal};
use crate::game::{Move, Tactics};

/// Nearer to the horizon, trying each move costs more than the order saves.
const LEAST_PLIES: u32 = 3;

impl<S: Board> Tactics for Othello<S> {
    #[inline]
    fn promises(&self, moves: &[Move], plies_left: u32, out: &mut [i32]) {
        let (mine, theirs) = (self.of(self.turn), self.of(self.turn ^ 1));
        let Masks { corners, x_cells, .. } = *self.masks();
        for (promise, &Move(cell)) in out.iter_mut().zip(moves) {
            let disc = S::Discs::at(cell);
            *promise = 2 * i32::from((disc & corners).any()) - i32::from((disc & x_cells).any());
            if plies_left >= LEAST_PLIES {
                let flipped = flips(self.board, mine, theirs, disc);
                let replies = legal(self.board, theirs ^ flipped, mine | flipped | disc);
                *promise -= (replies.count() / 2 + 2 * (replies & corners).count()) as i32;
            }
        }
    }
}
