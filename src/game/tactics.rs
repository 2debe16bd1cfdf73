//! What the aids of a search for two need to know of a game.  None of it is required.

use super::Move;

pub const MOVE_SLOTS: usize = 4_096;

/// The promise of a move after which the other side wins at once. This one must be certain.
pub const HOPELESS: i32 = -1_000;

pub trait Tactics {
    /// The step that hands the turn over, for [`Self::can_pass`]. It is no legal move.
    const PASS: Option<Move> = None;

    /// The most that one ply is likely to change a formula by, in a game whose formulas share a unit.
    const MARGIN: Option<f64> = None;

    /// On a large board, how many of its likeliest moves a search that reduces tries, unless they all lose.
    fn most_tried(&self) -> usize {
        usize::MAX
    }

    /// The side to move is under a threat that it must answer, or can end the game at once.
    fn is_forced(&self) -> bool {
        false
    }

    /// This position also came up within so many plies before it, and repeating it draws.
    fn repeats_within(&self, _plies: u32) -> bool {
        false
    }

    /// Some move is almost surely better than none.
    fn can_pass(&self) -> bool {
        false
    }

    /// It takes nothing, so it can wait for the moves that do.
    fn is_quiet(&self, _step: Move) -> bool {
        true
    }

    /// A number below 4,096 that a move shares with its like in other positions.
    fn move_slot(&self, step: Move) -> usize {
        step.0 as usize % MOVE_SLOTS
    }

    /// Rates each move, where it is not 0; higher is tried sooner. A capture's rating is the most that it
    /// gains, in units of [`Self::MARGIN`], or below 0 if it loses by it. See also [`HOPELESS`].
    fn promises(&self, _moves: &[Move], _plies_left: u32, _out: &mut [i32]) {}
}
