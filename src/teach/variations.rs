//! "Why not this move?": the line behind each move, and its value split by term.

use crate::error::{Result, refuse};
use crate::search::{PathNode, Role, Shown};
use crate::session::Decision;
use crate::session::live::tree::add_traced;
use crate::session::live::{LiveSearch, LiveSession, TreeNode};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Variations {
    pub decision: Decision,
    /// One for each of the decision's moves.
    pub lines: Vec<Variation>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Variation {
    /// The root, the move, and what the search expects after it; under chance, the likeliest step.
    pub nodes: Vec<TreeNode>,
    /// Each term's expected value where the move's lines end. Empty if there were too many to follow.
    pub terms: Vec<f64>,
    /// What finished games add to those.
    pub endings: f64,
}

impl LiveSession {
    /// Starts the player's search, following every term to the end. The move `instead` gets its exact value. If a
    /// hint's closer look has `overturned` a move, it is that look's search.
    pub fn search_every_term(&self, instead: Option<&str>, overturned: Option<&str>) -> Result<LiveSearch> {
        if self.session.strategy.formula().is_none() {
            refuse!("This player has no formula, so its choice has no terms. Choose one that has.");
        }
        let read = |text| self.session.history.read_move(text).ok();
        let shown = Shown { also: [overturned.and_then(read), instead.and_then(read)], ..Shown::ON_A_BOARD };
        let closer = overturned.map(|_| self.session.strategy.looking_closer());
        let strategy = closer.as_ref().unwrap_or(&self.session.strategy);
        self.start_search(strategy, Some(Vec::new()), shown, (1, u32::MAX), u64::MAX)
    }
}

impl LiveSearch {
    pub fn lines(&self) -> Option<Variations> {
        let (decision, tracer) =
            (self.decider.decision(self.position.as_ref())?, &self.decider.searched()?.tracer);
        let line = |(index, first): (usize, &PathNode)| {
            let (mut position, mut next) = (self.position.boxed(), Some(first));
            let mut nodes = vec![TreeNode::new(position.as_ref(), Role::Max)];
            while let Some(traced) = next {
                let last = nodes.len() - 1;
                position = add_traced(&mut nodes, last, position.as_ref(), traced).1;
                next = traced.principal.and_then(|index| traced.children.get(index));
            }
            let (terms, value) = (tracer.split(index).to_vec(), first.score.value);
            let rest = value - terms.iter().sum::<f64>();
            let size: f64 = terms.iter().map(|term| term.abs()).sum();
            Variation { nodes, terms, endings: if rest.abs() > 1e-9 * size { rest } else { 0.0 } }
        };
        Some(Variations { lines: tracer.moves().iter().enumerate().map(line).collect(), decision })
    }
}
