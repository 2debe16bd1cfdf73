//! The traced search for the move at hand.

use super::LiveSession;
use super::tree::{self, TreeNode};
use super::view::follow;
use crate::error::Result;
use crate::game::{Move, Score, WIN};
use crate::job::Job;
use crate::search::{PathTracer, Shown};
use crate::session::case::{Case, Question};
use crate::session::decision::{Decider, Decision};
use crate::session::erased::AnyPosition;
use crate::session::strategy::Strategy;
use serde::Serialize;

/// The lead is split by term in searches of up to this many positions.
const MAX_SPLIT_NODES: u64 = 200_000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Analysis {
    pub decision: Decision,
    pub margin: Option<Margin>,
    /// What the coach makes its reason of.
    pub case: Case,
    /// The root comes first. Empty if it was not asked for.
    pub tree: Vec<TreeNode>,
    /// A closer look, which a hint takes, may find a better move.
    pub may_improve: bool,
}

/// How the chosen move stands to the best one that has a value and does not tie with it. After a closer look, that
/// is the first look's move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Margin {
    /// An index into the decision's moves.
    pub runner_up: usize,
    pub lead: f64,
    /// What each term adds to the lead. Empty if the terms do not account for all of it.
    pub terms: Vec<f64>,
}

pub struct LiveSearch {
    pub(crate) position: Box<dyn AnyPosition>,
    pub(crate) decider: Decider<PathTracer>,
    path: Option<Vec<Move>>,
    strategy: Strategy,
    /// If this is the closer look: the first look's move.
    doubted: Option<Move>,
    /// Shallower results are on screen already.
    least_depth: u32,
}

impl LiveSession {
    /// Starts the player's search, deepening from `from` to `to` plies or to the player's own depth
    /// if that is less. Its tree is opened along `path`. With none it keeps no tree, and is quicker.
    pub fn search(&self, path: Option<&[String]>, from: u32, to: u32) -> Result<LiveSearch> {
        let (path, shown) = self.opening(path);
        self.start_search(&self.session.strategy, path, shown, (from, to), MAX_SPLIT_NODES)
    }

    /// The same with a hint's budget. It has an analysis only if it finds a move that is clearly better than `first`.
    pub fn look_closer(&self, path: Option<&[String]>, first: &str) -> Result<LiveSearch> {
        let (strategy, first) = (&self.session.strategy, self.session.history.read_move(first)?);
        let (path, shown) = self.opening(path);
        let shown =
            Shown { also: [Some(first), shown.also[0]], best: shown.best * usize::from(path.is_some()) };
        let search =
            self.start_search(&strategy.looking_closer(), path, shown, (1, u32::MAX), MAX_SPLIT_NODES)?;
        Ok(LiveSearch { doubted: Some(first), least_depth: u32::MAX, ..search })
    }

    fn opening(&self, path: Option<&[String]>) -> (Option<Vec<Move>>, Shown) {
        let Some(path) = path.map(|path| follow(self.session.now(), path)) else {
            return (None, Shown::FOR_A_REASON);
        };
        let shown = Shown { also: [path.first().copied(), None], ..Shown::ON_A_BOARD };
        (Some(path), shown)
    }

    pub(crate) fn start_search(
        &self,
        strategy: &Strategy,
        path: Option<Vec<Move>>,
        shown: Shown,
        (from, to): (u32, u32),
        split_budget: u64,
    ) -> Result<LiveSearch> {
        let (session, to) = (&self.session, to.min(strategy.depth(self.session.now())).max(1));
        let terms = strategy.formula().map_or(0, |formula| formula.term_count());
        let tracer = match &path {
            Some(path) => PathTracer::new(path.clone(), terms, split_budget),
            None => PathTracer::new(Vec::new(), terms, split_budget).without_tree(),
        };
        let mut decider =
            Decider::new(strategy, session.now(), strategy.game.traced_searcher, tracer).showing(shown);
        session.begin(&mut decider, session.history.at(), None, from.clamp(1, to)..=to)?;
        // Under a budget of nodes a replay soon ends, and only then has all the values that are on screen.
        let least_depth = if from > 1 && strategy.resolved.nodes.is_some() { u32::MAX } else { from };
        let (position, strategy) = (session.now().boxed(), strategy.clone());
        Ok(LiveSearch { position, decider, path, strategy, doubted: None, least_depth })
    }
}

impl Job for LiveSearch {
    type Output = ();

    fn step(&mut self, mut budget: u64) -> Result<Option<()>> {
        Ok(self.decider.step(&mut budget)?.then_some(()))
    }
}

impl LiveSearch {
    /// The positions entered so far.
    pub fn work(&self) -> u64 {
        self.decider.work()
    }

    /// It changes whenever there is a new analysis to show: with each depth, each playout, and at the end.
    pub fn progress(&self) -> Option<u32> {
        let playouts = self.decider.sampled().map(|uct| uct.node(0).visits);
        match self.decider.searched() {
            _ if self.decider.is_done() => Some(u32::MAX),
            Some(searched) => Some(searched.depth).filter(|&depth| depth >= self.least_depth),
            None => playouts,
        }
    }

    pub fn analysis(&self) -> Option<Analysis> {
        let (decision, choice) = (self.decider.decision(self.position.as_ref())?, self.decider.choice()?);
        let case = self.decider.case(self.position.as_ref(), &self.strategy, self.doubted)?;
        if self.doubted.is_some() && (case.is_close || Some(case.best.step) == self.doubted) {
            return None;
        }
        let (margin, case) = (self.margin(choice), Case { question: Question::Why, ..case });
        let tree = self
            .path
            .as_ref()
            .map(|path| tree::visible(self.position.as_ref(), &self.decider, &decision, path, choice));
        // Beside a proved draw there may be a win that the solver had no time for.
        let is_decided = |score: Score| score.is_certain() && score.value.abs() > WIN / 2.0;
        let is_settled = self.decider.searched().is_none_or(|searched| is_decided(searched.scores[choice]));
        let may_improve = self.strategy.closer_look.is_some()
            && self.doubted.is_none()
            && !is_settled
            && decision.moves.len() > 1;
        Some(Analysis { margin, case, decision, tree: tree.unwrap_or_default(), may_improve })
    }

    fn margin(&self, choice: usize) -> Option<Margin> {
        let searched = self.decider.searched()?;
        let runner_up = match self.doubted {
            Some(first) => self.decider.moves().iter().position(|&step| step == first),
            None => self.decider.runner_up(self.position.as_ref()),
        }?;
        let lead = (searched.scores[choice].value - searched.scores[runner_up].value) * self.position.sign();
        Some(Margin { runner_up, lead, terms: searched.tracer.lead_by_term(choice, runner_up, lead) })
    }
}
