//! Starting the search at a root, and running it a slice at a time.

use super::{Halt, Path, Search};
use crate::error::Result;
use crate::game::{Actor, Game, Move};
use crate::search::{Aim, MAX_DEPTH, MoveSearcher, Searcher, State, Tracer, pace};
use std::any::Any;

impl<G: Game, T: Tracer, const TUNED: bool> Searcher<T> for Search<G, T, TUNED> {
    fn begin(&mut self, root: &dyn Any, moves: &[Move], depth: u32, tracer: T) {
        self.root = root.downcast_ref::<G>().expect("a searcher stays with its game").clone();
        self.root.strip();
        self.root.reroot();
        self.mover = if let Actor::Player(side) = self.root.actor() { side } else { 0 };
        self.side = G::INFO.viewpoint.unwrap_or(self.mover);
        moves.clone_into(&mut self.root_moves);
        if !T::USES_AIDS && self.is_aided() {
            self.memory.iter_mut().for_each(|memory| memory.forget());
        }
        self.restart(depth, tracer);
    }

    fn restart(&mut self, depth: u32, tracer: T) {
        self.depth = depth.min(MAX_DEPTH);
        self.tracer = tracer;
        self.cutoff = pace::cutoff_at(self.depth, &self.settings);
        // While the cut-off is still falling, a deeper search sees more.
        (self.nodes, self.met_horizon) = (u64::from(!T::USES_AIDS), self.cutoff > self.settings.cutoff);
        self.scores.clear();
        self.paused.clear();
        self.moves.clear();
        self.chances.clear();
        self.reset_cache();
    }

    fn step(&mut self, budget: u64) -> Result<bool> {
        self.pause_at = self.nodes.saturating_add(budget.div_ceil(self.cost));
        if let Some(aim) = self.aim.filter(|_| self.is_aided()) {
            return self.search_aimed(aim);
        }
        if T::IS_NOOP && self.takes_shortcuts() && self.scores.is_empty() && self.is_frontier(0) {
            match self.rate_root() {
                Err(Halt::Failed(error)) => return Err(*error),
                _ if self.scores.len() == self.root_moves.len() => return Ok(true),
                _ => {}
            }
        }
        let root = self.root.clone();
        let is_hold = |step: Move| root.hold_move() == Some(step);
        while self.scores.len() < if T::USES_AIDS { 1 } else { self.root_moves.len() } {
            let searched = if T::USES_AIDS {
                self.enter(&root, &Path::first(Move(0), 0, self.depth))
            } else {
                let step = self.root_moves[self.scores.len()];
                self.visit(&root, &self.at_root(Path::first(step, u32::from(!is_hold(step)), self.depth)))
            };
            match searched {
                Ok(score) => self.scores.push(score),
                Err(Halt::Paused) => return Ok(false),
                Err(Halt::Failed(error)) => return Err(*error),
            }
        }
        Ok(true)
    }

    fn state(&self) -> State<'_> {
        let Self { nodes, cost, met_horizon, .. } = *self;
        State { scores: &self.scores, standings: &[], nodes, cost, met_horizon }
    }

    fn take_tracer(&mut self) -> T {
        std::mem::take(&mut self.tracer)
    }
}

impl<G: Game, T: Tracer> MoveSearcher<T> for Search<G, T, true> {
    fn aim(&mut self, aim: Aim, tracer: T) {
        self.restart(aim.depth, tracer);
        (self.aim, self.nodes) = (Some(aim), 0);
        if aim.is_probe() {
            self.tracer.begin_probe();
        }
    }

    fn reduces(&self, aim: Aim) -> bool {
        self.root_reduction(aim) > 0
    }

    fn margin(&self) -> Option<f64> {
        G::MARGIN
    }
}

impl<G: Game, T: Tracer, const TUNED: bool> Search<G, T, TUNED> {
    /// A full window for each root move makes its value exact, so ties are real.
    fn at_root(&self, path: Path) -> Path {
        let values = self.scores.iter().map(|score| score.value);
        match (self.settings.prunes_root, self.mover == self.side) {
            (false, _) => path,
            (true, true) => Path { alpha: values.fold(path.alpha, f64::max), ..path },
            (true, false) => Path { beta: values.fold(path.beta, f64::min), ..path },
        }
    }

    fn search_aimed(&mut self, aim: Aim) -> Result<bool> {
        let first = Path::first(self.root_moves[aim.index], 1, self.depth - self.root_reduction(aim));
        match self.visit(&self.root.clone(), &Path { alpha: aim.alpha, beta: aim.beta, ..first }) {
            Ok(score) => self.scores.push(score),
            Err(Halt::Paused) => return Ok(false),
            Err(Halt::Failed(error)) => return Err(*error),
        }
        if aim.is_probe() {
            self.tracer.end_probe(true);
        }
        Ok(true)
    }
}
