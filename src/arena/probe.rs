//! Drawing one position from a game, to plot the first player's chances against its features.

use super::game::{ArenaGame, GameRecord};
use crate::formula::Formula;
use crate::game::{Goal, Side};
use serde::{Deserialize, Serialize};

/// The probe's features in one position of the first player's game.
#[derive(Debug, Serialize, Deserialize)]
pub struct ProbeRecord {
    pub features: [f64; 2],
    pub reached_goal: bool,
}

/// A [`super::Probe`], checked.
pub struct Sampler {
    pub(super) features: Vec<Formula>,
    /// Nothing in a game for two, where the goal is to win.
    pub(super) kind: Option<Goal>,
    pub(super) goal: u64,
    /// A player that plays captures out goes by its formula only where none hangs.
    pub(super) is_quiescent: bool,
}

/// One position of the first player's game, drawn evenly from all where it was to move.
#[derive(Default)]
pub(super) struct Sample {
    seen: u64,
    skipped: u64,
    /// The moves before it, and its features.
    at: Option<(u64, [f64; 2])>,
}

impl Sampler {
    /// Reservoir sampling: the nth position takes the place with a chance of 1 in n.
    pub(super) fn draw(&self, sample: &mut Sample, game: &ArenaGame, side: Side) {
        let number = game.totals.moves;
        let nth = if game.position.is_solitaire() { number + 1 } else { number / 2 + 1 };
        let is_new = std::mem::replace(&mut sample.seen, nth) != nth;
        if is_new && self.is_quiescent && !game.position.is_settled() {
            sample.skipped += 1;
        } else if is_new && game.dice.1.branch(u64::MAX).below(nth, (nth - sample.skipped) as usize) == 0 {
            let value = |feature: &Formula| game.position.term_values(feature, side).iter().sum();
            sample.at = Some((number, [0, 1].map(|index| self.features.get(index).map_or(0.0, value))));
        }
    }

    pub(super) fn record(
        &self,
        sample: &Sample,
        game: &ArenaGame,
        result: &GameRecord,
    ) -> Option<ProbeRecord> {
        let (moves, features) = sample.at?;
        let reached_goal = match self.kind {
            Some(Goal::Reach(metric)) => result.values[metric] >= self.goal as f64,
            Some(Goal::Survive) => game.totals.moves - moves >= self.goal,
            None => result.values[0] == 0.0,
        };
        // A game that was cut off short of the goal might still have reached it.
        (reached_goal || !result.cut_off).then_some(ProbeRecord { features, reached_goal })
    }
}
