//! A player that may enter so many positions for each move. Unlike a budget of nodes, this counts those
//! that a feature searches by itself, and it binds the first depth too.

use super::erased::AnyPosition;
use super::strategy::{Method, Strategy};
use crate::error::{Result, refuse};
use crate::formula::Formula;
use crate::game::{Dice, Move, RandomPlay, Score, WIN};
use crate::search::{Budget, MAX_DEPTH, NoTracer, Searcher, State};
use std::any::Any;

/// A depth is begun only if there is work left for this many searches of the last one's size.
const LEAST_GROWTH: u64 = 2;

/// The positions that rating one position enters: itself, and those of each feature that searches.
/// What a typed feature takes in time does not count, so writing one costs no depth.
pub fn price(formula: &Formula, position: &dyn AnyPosition) -> u64 {
    let used = position.features().into_iter().enumerate().filter(|feature| formula.uses(feature.0));
    1 + used.map(|(_, info)| u64::from(info.cost) - 1).sum::<u64>()
}

impl Strategy {
    /// This player with `work` for each move. A depth of its own stays, as the most that it may reach.
    pub fn metered(mut self, work: u64, position: &dyn AnyPosition) -> Result<Self> {
        if work == 0 {
            refuse!("The work for a move must be above 0.");
        }
        match &mut self.method {
            Method::Search { formula, settings, depth } => {
                let nodes = (work / price(formula, position)).max(1);
                *depth = depth.or(Some(MAX_DEPTH));
                settings.budget = Some(Budget::Work(nodes));
                // The nearest that a scene's own player comes to it.
                (self.given.nodes, self.given.seconds) = (Some(nodes), None);
                self.given.depth = depth.filter(|&depth| depth < MAX_DEPTH);
            }
            Method::Uct(playouts) => {
                // From the start, so that a player is the same whichever position it was seated in.
                let plies = RandomPlay::new(Dice::for_player(0, 0)).finish(position.at_start().as_mut());
                *playouts = (work / u64::from(plies.max(1))).clamp(1, u64::from(*playouts)) as u32;
                self.given.playouts = Some(*playouts);
            }
            Method::Rules(_) | Method::Blind(_) => {}
        }
        Ok(self)
    }
}

/// Deepens by itself, and shows its caller one search that sees all there is.
pub(super) struct Metered {
    inner: Box<dyn Searcher<NoTracer>>,
    /// The positions that it may enter for a move.
    allowed: u64,
    depth: u32,
    max_depth: u32,
    /// The positions of the finished depths.
    spent: u64,
    nodes: u64,
    moves: usize,
    scores: Vec<Score>,
}

impl Metered {
    pub fn around(inner: Box<dyn Searcher<NoTracer>>, allowed: u64) -> Box<dyn Searcher<NoTracer>> {
        Box::new(Self {
            inner,
            allowed,
            depth: 0,
            max_depth: 0,
            spent: 0,
            nodes: 0,
            moves: 0,
            scores: Vec::new(),
        })
    }
}

impl Searcher<NoTracer> for Metered {
    fn begin(&mut self, root: &dyn Any, moves: &[Move], depth: u32, tracer: NoTracer) {
        self.inner.begin(root, moves, 1, tracer);
        (self.depth, self.max_depth, self.moves, self.spent, self.nodes) = (1, depth, moves.len(), 0, 1);
        self.scores.clear();
    }

    fn restart(&mut self, _: u32, _: NoTracer) {}

    fn step(&mut self, budget: u64) -> Result<bool> {
        let left = self.allowed.saturating_sub(self.nodes).saturating_mul(self.inner.state().cost);
        let is_finished = self.inner.step(budget.min(left))?;
        let State { scores, nodes, met_horizon, .. } = self.inner.state();
        self.nodes = self.spent + nodes;
        if !is_finished && self.nodes < self.allowed {
            return Ok(false);
        }
        if !is_finished || self.nodes > self.allowed {
            // With no depth finished, it chooses among the moves that it could pay for.
            if self.scores.is_empty() {
                self.scores.extend(scores.iter().take(self.allowed as usize - 1));
                self.scores.resize(self.moves, Score::of(-2.0 * WIN));
            }
            return Ok(true);
        }
        scores.clone_into(&mut self.scores);
        self.spent = self.nodes;
        let is_lost = |score: &&Score| score.lost >= 1.0;
        let is_settled = scores.iter().any(|score| score.over >= 1.0 && score.value > WIN / 2.0)
            || scores.len() - scores.iter().filter(is_lost).count() <= 1;
        let can_pay = self.spent + LEAST_GROWTH * nodes <= self.allowed;
        if is_settled || !can_pay || !met_horizon || self.depth >= self.max_depth {
            return Ok(true);
        }
        self.depth += 1;
        self.inner.restart(self.depth, NoTracer);
        Ok(false)
    }

    fn state(&self) -> State<'_> {
        let cost = self.inner.state().cost;
        State { scores: &self.scores, standings: &[], nodes: self.nodes, cost, met_horizon: false }
    }

    fn take_tracer(&mut self) -> NoTracer {
        NoTracer
    }
}
