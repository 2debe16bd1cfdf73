//! What a search's aids go by: the lines through each cell.

use super::Mnk;
use crate::game::{Cell, HOPELESS, Move, Tactics, Tuning};

const WINNING: i32 = 5_000;
const MOST_TRIED: usize = 12;
/// With no more moves than this, all are tried.
const FEW_MOVES: usize = 25;

pub const STRONG: Tuning = Tuning {
    depth: None,
    nodes: Some(60_000),
    aids: "deepening forcing killers history table null_windows bounds reductions extensions solver pace",
    closer_look: Some(5),
    least_lead: 0.1,
    ..Tuning::PLAIN
};

impl Mnk {
    /// The first cell on which this side could win now.
    fn winning_cell(&self, side: u8) -> Option<Cell> {
        let has_threat = self.count_open(side, self.geometry.k - 1) > 0;
        has_threat.then(|| self.playable().find(|&cell| self.is_threat(cell, side)))?
    }

    /// What a piece here adds to its side's lines, and takes from the other's.
    fn heat(&self, cell: Cell) -> i32 {
        // By how many pieces a line would still lack.
        const WORTH: [i32; 5] = [0, 100, 20, 4, 1];
        let worth = |pieces: usize| WORTH[(self.geometry.k - 1 - pieces).min(4)];
        let of_line = |&line: &u16| match self.held(line, self.turn) {
            (0, 0) => 1,
            (mine, 0) => worth(mine) + worth(mine) / 4 + 1,
            (0, theirs) => worth(theirs) + 1,
            _ => 0,
        };
        self.geometry.lines_at[usize::from(cell)].iter().map(of_line).sum()
    }
}

impl Tactics for Mnk {
    fn most_tried(&self) -> usize {
        if self.geometry.order.len() > FEW_MOVES { MOST_TRIED } else { usize::MAX }
    }

    fn is_forced(&self) -> bool {
        self.winning_cell(0).or_else(|| self.winning_cell(1)).is_some()
    }

    fn move_slot(&self, step: Move) -> usize {
        self.landing(step).unwrap_or(0).into()
    }

    fn promises(&self, moves: &[Move], _: u32, out: &mut [i32]) {
        let (them, drops) = (self.turn ^ 1, self.geometry.variant.drops);
        let (can_win, danger) = (self.winning_cell(self.turn).is_some(), self.winning_cell(them));
        let opens =
            |cell: Cell| drops && self.geometry.above(cell).is_some_and(|above| self.is_threat(above, them));
        for (promise, &step) in out.iter_mut().zip(moves) {
            *promise = match self.landing(step).unwrap_or(0) {
                cell if can_win && self.is_threat(cell, self.turn) => WINNING,
                cell if danger.is_some_and(|danger| danger != cell) || opens(cell) => HOPELESS,
                cell => self.heat(cell),
            };
        }
    }
}
