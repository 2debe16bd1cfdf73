//! What a search shares with a game's tuned shortcuts.

use super::Cache;

/// A win is worth this, less the plies to it.
pub const WIN: f64 = 1e9;

/// The most moves that are measured at once.
pub const LANES: usize = 64;
/// One feature after each move. Its values must be exact in this type.
pub type Lanes = [f32; LANES];

/// A value for the root player, with the chances that the line behind it ends the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub value: f64,
    pub lost: f32,
    /// The game ends in any way, a loss included.
    pub over: f32,
}

impl Score {
    #[inline(always)]
    pub fn of(value: f64) -> Self {
        Self { value, ..Self::default() }
    }

    #[inline(always)]
    pub fn add_share(&mut self, other: Self, probability: f64) {
        self.value += other.value * probability;
        self.lost += other.lost * probability as f32;
        self.over += other.over * probability as f32;
    }
}

/// An expectimax search that rates the board just after a move.
pub struct Lookahead<'a> {
    pub depth: u32,
    pub cutoff: f64,
    /// What a loss is worth, and the least that any position after chance is.
    pub floor: Option<f64>,
    /// The formula's part that is the same everywhere.
    pub constant: f64,
    pub cache: &'a mut Cache,
    pub nodes: u64,
    pub met_horizon: bool,
}
