//! A listener on the real search.

use super::score::{Bound, Score};
use crate::game::Move;
use serde::Serialize;

/// Where a node's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The best of its children.
    Max,
    /// The worst of them.
    Min,
    /// Their average.
    Chance,
    /// The formula, at full depth.
    Leaf,
    /// The formula, since the line is too unlikely to follow.
    Unlikely,
    /// The game's result.
    Over,
    /// An equal node, searched before.
    Cached,
    /// Nowhere: it was never entered.
    Pruned,
    /// An earlier sibling, which it mirrors. It was never entered.
    Mirrored,
}

pub trait Tracer: Default + Send + 'static {
    /// It follows a search as a textbook has it: from the root's own node, and with aids.
    const USES_AIDS: bool = false;
    /// It wants nothing, not even the root's moves.
    const IS_NOOP: bool = false;

    /// It has no use for what happens under the current node, so a shortcut may be taken there.
    fn ignores_subtree(&self) -> bool {
        false
    }

    /// The search that it is about to follow is likely to enter at least this many nodes.
    fn expect_nodes(&mut self, _nodes: u64) {}

    /// A deeper search is sure to follow the one that it is about to follow.
    fn expect_deeper(&mut self) {}

    /// The search goes down by `step`, which has a probability if chance is being averaged.
    fn enter(&mut self, _step: Move, _probability: Option<f64>) {}

    /// The current node is searched between these bounds.
    fn window(&mut self, _alpha: f64, _beta: f64) {}

    /// The current node's children follow.
    fn expand(&mut self, _role: Role) {}

    /// Where to write the terms of the current node, if the tracer wants them.
    fn terms(&mut self) -> Option<&mut [f64]> {
        None
    }

    /// The current node has this value, now that another child is done.
    fn so_far(&mut self, _value: f64) {}

    /// The current node's value goes into this slot of the cache.
    fn remember(&mut self, _slot: usize) {}

    /// The current node takes its value from this slot.
    fn recall(&mut self, _slot: usize) {}

    /// This child of the current node is a mirror image of its child with this index.
    fn mirror(&mut self, _step: Move, _twin: usize) {}

    /// This child of the current node cannot matter, as the other side is sure of `elsewhere`.
    fn prune(&mut self, _step: Move, _elsewhere: f64) {}

    /// The next child gets a cheaper search, which may have to be repeated.
    fn begin_probe(&mut self) {}

    /// That child has been left, and its result counts or is set aside.
    fn end_probe(&mut self, _counts: bool) {}

    fn leave(&mut self, _role: Role, _score: Score, _bound: Bound) {}
}

/// A tracer that can follow each of the root's moves by itself.
pub trait Divisible: Tracer + Clone {
    /// The tracer for one of this many moves.
    fn for_one_of(&self, _moves: usize) -> Self {
        self.clone()
    }

    /// Adds the next move's finished tracer, and the score that the move ends with.
    fn append(&mut self, _part: &Self, _score: Score, _bound: Bound) {}
}

impl Divisible for NoTracer {}

/// The tracer that compiles to nothing.
#[derive(Clone, Default)]
pub struct NoTracer;

impl Tracer for NoTracer {
    const IS_NOOP: bool = true;

    fn ignores_subtree(&self) -> bool {
        true
    }
}
