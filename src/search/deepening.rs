//! Searching one ply deeper at a time, so that a search stopped early still has an answer.

use super::budget::{Budget, clock};
use super::pace::Progress;
use super::score::Score;
use super::tracer::Tracer;
use super::{Aid, Searcher, Settings, Shown, Standing, State};
use crate::error::Result;
use crate::game::Move;
use std::any::Any;
use std::ops::RangeInclusive;

/// Positions between two looks at the clock.
const TICK: u64 = 200;
/// A paced search ends this many plies beyond a certain win or loss, where a quicker one would have shown.
const PLIES_PAST_THE_END: f64 = 4.0;

/// A finished search of one depth.
#[derive(Default)]
pub struct Searched<T> {
    pub depth: u32,
    pub nodes: u64,
    pub scores: Vec<Score>,
    /// See [`State::standings`].
    pub standings: Vec<Standing>,
    pub tracer: T,
}

impl<T> Searched<T> {
    pub fn is_bounded(&self, index: usize) -> bool {
        self.standings.get(index) == Some(&Standing::Bounded)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Deepening,
    Concluding,
    Done,
}

pub struct Deepening<T> {
    searcher: Box<dyn Searcher<T>>,
    /// Each depth starts with a copy of this one.
    tracer: T,
    stage: Stage,
    shown: Shown,
    depth: u32,
    target: u32,
    /// Its depth is 0 until one has finished.
    deepest: Searched<T>,
    /// The nodes of all earlier depths.
    spent: u64,
    /// The searcher's [`State::nodes`] and [`State::cost`]. Asking for them each time slows shallow players.
    nodes: u64,
    cost: u64,
    limit: Option<Budget>,
    seconds: f64,
    cutoff: f64,
    /// For a paced search, its budget of nodes in a position of usual difficulty.
    paced: Option<u64>,
    /// A budget of nodes only decides which depths are begun.
    finishes_depths: bool,
}

impl<T: Tracer + Clone> Deepening<T> {
    pub fn new(searcher: Box<dyn Searcher<T>>, settings: &Settings, tracer: T) -> Self {
        let limit = settings.budget;
        Self {
            cutoff: settings.cutoff,
            paced: match limit {
                Some(Budget::Nodes(nodes)) if settings.aids.has(Aid::Pace) => Some(nodes),
                _ => None,
            },
            finishes_depths: settings.is_paced_expectimax(),
            nodes: 0,
            cost: searcher.state().cost,
            searcher,
            tracer,
            stage: Stage::Done,
            shown: Shown::default(),
            depth: 0,
            target: 0,
            deepest: Searched::default(),
            spent: 0,
            limit: limit.filter(|limit| !matches!(limit, Budget::Work(_))),
            seconds: 0.0,
        }
    }

    pub fn replace_searcher(&mut self, searcher: Box<dyn Searcher<T>>) {
        self.searcher = searcher;
    }

    /// Starts on a position, and keeps the searcher's tables from the last.
    pub fn begin(
        &mut self,
        root: &dyn Any,
        moves: &[Move],
        depths: RangeInclusive<u32>,
        difficulty: f64,
        shown: Shown,
    ) {
        if let Some(nodes) = self.paced {
            self.limit = Some(Budget::Nodes((nodes as f64 * difficulty) as u64));
        }
        (self.depth, self.target) = (if self.limit.is_some() { 1 } else { *depths.start() }, *depths.end());
        (self.deepest.depth, self.deepest.nodes, self.spent, self.seconds) = (0, 0, 0, 0.0);
        (self.stage, self.shown) = (Stage::Deepening, shown);
        self.searcher.begin(root, moves, self.depth, self.tracer.clone());
        self.nodes = u64::from(!T::USES_AIDS);
    }

    /// Enters up to `budget` more nodes, and says whether the result is final.
    pub fn step(&mut self, budget: u64) -> Result<bool> {
        match self.stage {
            Stage::Deepening => self.deepen_within_limit(budget)?,
            Stage::Concluding => {
                if self.searcher.step(budget)? {
                    self.take_result();
                    self.stage = Stage::Done;
                }
                self.nodes = self.searcher.state().nodes;
            }
            Stage::Done => {}
        }
        Ok(self.is_done())
    }

    /// Goes no deeper, unless no depth has finished yet.
    pub fn stop_deepening(&mut self) {
        if self.stage == Stage::Deepening && self.deepest().is_some() {
            if self.searcher.interrupt() {
                self.take_result();
            }
            self.conclude();
        }
    }

    fn conclude(&mut self) {
        (self.spent, self.nodes) = (self.work(), 0);
        self.stage = if self.searcher.conclude(self.shown) { Stage::Concluding } else { Stage::Done };
    }

    fn take_result(&mut self) {
        let State { scores, standings, .. } = self.searcher.state();
        scores.clone_into(&mut self.deepest.scores);
        standings.clone_into(&mut self.deepest.standings);
        self.deepest.tracer = self.searcher.take_tracer();
    }

    fn deepen_within_limit(&mut self, budget: u64) -> Result<()> {
        let stops_midway = !(self.finishes_depths && self.paced.is_some());
        let Some(limit) = self.limit.filter(|_| stops_midway) else { return self.deepen(budget) };
        // The first depth is always finished, so that there is a move.
        let (started, allowed) = match limit {
            Budget::Nodes(_) if self.deepest().is_none() => (0.0, budget),
            Budget::Nodes(nodes) => (0.0, nodes.saturating_sub(self.work()).saturating_mul(self.cost)),
            _ => (clock(), TICK),
        };
        self.deepen(budget.min(allowed))?;
        let is_spent = match limit {
            Budget::Nodes(nodes) | Budget::Work(nodes) => self.work() >= nodes,
            Budget::Seconds(seconds) => {
                self.seconds += clock() - started;
                self.seconds >= seconds * self.searcher.share_of_time()
            }
        };
        if is_spent {
            self.stop_deepening();
        }
        Ok(())
    }

    fn deepen(&mut self, budget: u64) -> Result<()> {
        let is_finished = self.searcher.step(budget)?;
        let State { nodes, met_horizon, .. } = self.searcher.state();
        if !is_finished {
            self.nodes = nodes;
            return Ok(());
        }
        let earlier_nodes = self.deepest.nodes;
        self.take_result();
        // When every line has ended, a deeper search is the same search.
        (self.deepest.depth, self.deepest.nodes) =
            (if met_horizon { self.depth } else { self.target }, nodes);
        (self.spent, self.nodes) = (self.spent + nodes, 0);
        let progress =
            Progress { depth: self.depth, target: self.target, nodes, earlier_nodes, spent: self.spent };
        let next = match self.limit {
            _ if self.deepest.depth >= self.target => None,
            None => Some(progress.next_without_budget(self.cutoff)),
            Some(Budget::Nodes(nodes)) if self.paced.is_some() => {
                progress.next_within(nodes, self.finishes_depths).filter(|_| !self.has_seen_the_end())
            }
            Some(_) => Some(self.depth + 1),
        };
        let Some(depth) = next else {
            self.conclude();
            return Ok(());
        };
        self.depth = depth.min(self.target);
        let mut tracer = self.tracer.clone();
        // Following terms is many times slower than a twin, and a depth that outgrows them wastes it.
        if self.cutoff > 0.0 {
            tracer.expect_nodes(progress.likely_nodes(self.depth));
        }
        if self.limit.is_none() && self.depth < self.target {
            tracer.expect_deeper();
        }
        self.searcher.restart(self.depth, tracer);
        self.nodes = u64::from(!T::USES_AIDS);
        Ok(())
    }

    fn has_seen_the_end(&self) -> bool {
        let best = self.deepest.standings.iter().position(|&standing| standing == Standing::Best);
        let plies = best.and_then(|index| self.deepest.scores[index].plies_to_end());
        plies.is_some_and(|plies| plies + PLIES_PAST_THE_END <= self.depth.into())
    }

    pub fn is_done(&self) -> bool {
        self.stage == Stage::Done
    }

    pub fn deepest(&self) -> Option<&Searched<T>> {
        Some(&self.deepest).filter(|searched| searched.depth > 0)
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.searcher.set_threads(threads);
    }

    /// About how many plain nodes one of its own takes as long as.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The nodes entered so far, at all depths.
    pub fn work(&self) -> u64 {
        self.spent + self.nodes
    }
}
