//! Playing a move out: each side in turn makes the move that a quick search finds.

use crate::error::Result;
use crate::game::{Actor, Dice, Move};
use crate::session::case::Candidate;
use crate::session::decision::Decider;
use crate::session::erased::AnyPosition;
use crate::session::strategy::Strategy;

/// For each ply, with a formula of the usual cost.
const QUICK_NODES: u64 = 6_000;
/// A search always finishes its first depth, whose captures can go on for hours. It is given up after this many.
pub const MAX_NODES: u64 = 400_000;
/// A line goes on past the least until nothing hangs.
const LEAST_PLIES: usize = 4;
const MOST_PLIES: usize = 13;
/// In a game for one, where it also ends before chance.
const SOLITAIRE_PLIES: usize = 2;

/// The player with a budget that takes as long as so many nodes of the usual cost, or its own if that is less.
pub fn quickened(strategy: &Strategy, nodes: u64) -> Strategy {
    let nodes = nodes / strategy.formula().map_or(1, |formula| formula.cost().into());
    strategy.within(nodes.min(strategy.resolved.nodes.unwrap_or(nodes)).max(1))
}

pub struct Line {
    pub steps: Vec<Move>,
    position: Box<dyn AnyPosition>,
    /// A player without a search expects nothing.
    decider: Option<Decider>,
    least: usize,
}

impl Line {
    pub fn new(root: &dyn AnyPosition, first: &Candidate, strategy: &Strategy) -> Self {
        // A win that the search has seen is followed to its end, and takes as much to see again.
        let end = first.outlook.plies.map(|plies| plies as usize).filter(|&plies| plies <= MOST_PLIES);
        let decider = strategy.formula().map(|_| {
            let quick = quickened(strategy, QUICK_NODES);
            let has_budget = strategy.resolved.nodes.is_some();
            Decider::untraced(if end.is_some() && has_budget { strategy } else { &quick }, root)
        });
        Self {
            steps: vec![first.step],
            position: root.after(first.step),
            decider,
            least: end.unwrap_or(LEAST_PLIES),
        }
    }

    /// Says whether it is complete.
    pub fn step(&mut self, budget: u64) -> Result<bool> {
        let most = if self.position.is_solitaire() { SOLITAIRE_PLIES } else { MOST_PLIES };
        let goes_on = matches!(self.position.actor(), Actor::Player(_)) && self.steps.len() < most;
        let Some(decider) = self.decider.as_mut().filter(|_| goes_on) else { return Ok(true) };
        let roll = (Dice::for_player(0, 0), self.steps.len() as u64);
        let mut budget = budget.min(MAX_NODES);
        let Some(step) = decider.choose(self.position.as_ref(), roll, &mut budget)? else {
            return Ok(decider.work() > MAX_NODES);
        };
        if self.steps.len() >= self.least && self.position.is_calm(step) {
            return Ok(true);
        }
        self.position.play(step);
        self.steps.push(step);
        Ok(false)
    }
}
