//! A plain search on several threads. No move at its root depends on another, so each gets a searcher of its own,
//! and the result is the same as on one thread.

use super::{NoTracer, Score, Searcher, State};
use crate::error::Result;
use crate::game::Move;
use std::any::Any;
use std::sync::Mutex;

/// Threads join in after this many nodes, and then each enters this many at a time.
const THREAD_SLICE: u64 = 8_000;

type Branch = Box<dyn Searcher<NoTracer>>;

pub struct RootSplit {
    make: Box<dyn Fn() -> Branch + Send>,
    cost: u64,
    threads: usize,
    branches: Vec<Branch>,
    scores: Vec<Score>,
}

impl RootSplit {
    pub fn new(make: Box<dyn Fn() -> Branch + Send>, cost: u64) -> Self {
        Self { make, cost, threads: 1, branches: Vec::new(), scores: Vec::new() }
    }

    /// Every thread takes unfinished moves until its budget is spent.
    fn work(&mut self, threads: usize, budget: u64) -> Result<()> {
        let open = &Mutex::new(self.branches.iter_mut().filter(|branch| branch.state().scores.is_empty()));
        let cost = self.cost;
        let work = move || -> Result<()> {
            let mut left = budget;
            while left > 0
                && let Some(branch) = open.lock().ok().and_then(|mut open| open.next())
            {
                let before = branch.state().nodes;
                branch.step(left)?;
                left = left.saturating_sub((branch.state().nodes - before).max(1) * cost);
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
            others.into_iter().fold(work(), |result, other| {
                result.and(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }
}

impl Searcher<NoTracer> for RootSplit {
    fn begin(&mut self, root: &dyn Any, moves: &[Move], depth: u32, _: NoTracer) {
        self.branches.resize_with(moves.len(), &self.make);
        for (branch, step) in self.branches.iter_mut().zip(moves) {
            branch.begin(root, std::slice::from_ref(step), depth, NoTracer);
        }
        self.scores.clear();
    }

    fn restart(&mut self, depth: u32, _: NoTracer) {
        self.branches.iter_mut().for_each(|branch| branch.restart(depth, NoTracer));
        self.scores.clear();
    }

    fn step(&mut self, budget: u64) -> Result<bool> {
        match self.threads > 1 && self.state().nodes > THREAD_SLICE {
            true => self.work(self.threads.min(self.branches.len()), THREAD_SLICE)?,
            false => self.work(1, budget)?,
        }
        let scores = self.branches.iter().map(|branch| branch.state().scores.first().copied());
        self.scores = scores.collect::<Option<_>>().unwrap_or_default();
        Ok(!self.scores.is_empty())
    }

    fn state(&self) -> State<'_> {
        let states = || self.branches.iter().map(|branch| branch.state());
        State {
            scores: &self.scores,
            standings: &[],
            // Each counts the root.
            nodes: 1 + states().map(|state| state.nodes - 1).sum::<u64>(),
            cost: self.cost,
            met_horizon: states().any(|state| state.met_horizon),
        }
    }

    fn take_tracer(&mut self) -> NoTracer {
        NoTracer
    }

    fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }
}
