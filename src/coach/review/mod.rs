//! A game in review. `reviewer` searches it, `course` works out from those searches what each move cost, and this file
//! has what comes of it.

mod course;
mod reviewer;

pub use reviewer::Reviewer;

use super::Case;
use crate::error::{Result, refuse};
use crate::game::Cell;
use crate::scene::Player;
use crate::session::erased::AnyPosition;
use crate::session::registry::Registry;
use crate::session::strategy::Strategy;
use serde::Serialize;

const REVIEWER: &str = "strong";

/// How losses are graded.
struct Scale {
    /// The least loss of each.
    inaccuracy: f64,
    mistake: f64,
    blunder: f64,
    /// With a smaller chance the game is as good as lost, and no move is blamed.
    hopeless: f64,
}

const DUEL: Scale = Scale { inaccuracy: 0.05, mistake: 0.1, blunder: 0.2, hopeless: 0.1 };
/// One move among hundreds weighs less. The chance of lasting is a weak player's, so a person can play on well below it.
const ALONE: Scale = Scale { inaccuracy: 0.02, mistake: 0.05, blunder: 0.1, hopeless: 0.02 };

/// The player that judges, whoever played. Its values are the ones whose chances are known.
pub(super) fn judge(position: &dyn AnyPosition, registry: &Registry) -> Result<Strategy> {
    if position.info().presets.iter().all(|preset| preset.name != REVIEWER) {
        refuse!("{} has no coach to review a game.", position.info().title);
    }
    let usual = Strategy::named(REVIEWER, position, registry)?;
    match position.is_solitaire() && usual.resolved.depth == Some(1) {
        // A person sees the next piece.
        true => Strategy::new(&Player { depth: Some(2), ..usual.given }, position, registry),
        false => Ok(usual),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Forced,
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Scale {
    fn grade(&self, loss: f64) -> Grade {
        let grades = [
            (self.blunder, Grade::Blunder),
            (self.mistake, Grade::Mistake),
            (self.inaccuracy, Grade::Inaccuracy),
        ];
        grades.into_iter().find(|grade| loss >= grade.0).map_or(Grade::Good, |grade| grade.1)
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ReviewedMove {
    /// Counted from 1.
    pub ply: usize,
    /// Its number as players count, where a move and its reply are one.
    pub number: u64,
    pub side: &'static str,
    #[serde(rename = "move")]
    pub text: String,
    pub label: String,
    #[cfg_attr(not(target_arch = "wasm32"), serde(skip))]
    pub cells: Vec<Cell>,
    pub grade: Grade,
    /// The chance that it gave up, from 0 to 1.
    pub loss: f64,
    pub better: Option<String>,
    /// [`crate::session::Session::why`] makes its reason of this.
    #[cfg_attr(not(target_arch = "wasm32"), serde(skip))]
    pub case: Case,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Review {
    /// From 0 to 1.
    pub progress: f64,
    /// The first side's chance in each position. It and the moves are empty until all have had a glance.
    pub chances: Vec<f64>,
    /// The chances are of lasting this many more moves, and otherwise of winning, where a draw counts half.
    pub lasting: Option<u32>,
    /// Otherwise the chances tell only of the ends that the search has seen.
    #[cfg_attr(not(target_arch = "wasm32"), serde(skip))]
    pub is_calibrated: bool,
    pub moves: Vec<ReviewedMove>,
    /// The plies that cost the reviewed player most, worst first.
    pub worst: Vec<usize>,
    /// The ply that lost the game for the reviewed player.
    pub decisive: Option<usize>,
    /// For each side that had a choice, from 0 to 1. A move scores 1 if it loses nothing, and 0 if it is a blunder.
    pub accuracy: Vec<Option<f64>>,
}
