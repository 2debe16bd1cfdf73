//! How a search runs.

use super::{Aid, AidSet, Budget};
use crate::game::End;

/// The deepest search, in plies.
pub const MAX_DEPTH: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// Enters every position.
    Minimax,
    /// Skips what cannot change the result.
    AlphaBeta,
    /// Remembers chance nodes, and may stop unlikely lines.
    Expectimax,
}

/// Where the last ply is rated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    /// Just after the move.
    Move,
    /// After the step of chance that follows it.
    Expected,
}

/// What to assume of chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Chance {
    Average,
    /// It is an opponent.
    Worst,
}

/// What to assume of the other player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Best,
    /// Each of its moves is as likely as any other.
    Random,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub algorithm: Algorithm,
    pub leaf: Leaf,
    pub chance: Chance,
    pub opponent: Opponent,
    pub end: End,
    /// Expectimax rates a line at once when it is less likely than this.
    pub cutoff: f64,
    /// Features about the move add up along a line.
    pub accumulate: bool,
    /// Captures are played out beyond the depth.
    pub quiescence: bool,
    /// A root's move is dropped once it cannot be the best, so its value may be only a bound.
    pub prunes_root: bool,
    pub budget: Option<Budget>,
    pub aids: AidSet,
}

impl Settings {
    /// Whether no move at the root depends on another. Aids share a table, expectimax its cache of positions
    /// that have a key, and a budget of nodes is for all the moves together.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn rates_moves_apart(&self, has_keys: bool) -> bool {
        let shares = self.aids.helps_alpha_beta() || (self.algorithm == Algorithm::Expectimax && has_keys);
        !shares && !matches!(self.budget, Some(Budget::Nodes(_) | Budget::Work(_)))
    }

    /// Such a search finishes each depth that it begins.
    pub fn is_paced_expectimax(&self) -> bool {
        self.algorithm == Algorithm::Expectimax && self.aids.has(Aid::Pace)
    }
}
