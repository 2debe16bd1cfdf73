//! A search's nodes with pictures and words, as every view of a tree gets them: in a flat list, each
//! after its parent.

use crate::game::{Actor, Move, Picture, Score};
use crate::search::{Bound, PathNode, PathTracer, Role, Uct};
use crate::session::decision::{Decider, Decision};
use crate::session::erased::AnyPosition;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TreeNode {
    pub parent: Option<usize>,
    /// In the order in which the search took them. Empty if they were not kept.
    pub children: Vec<usize>,
    /// The child that decided the value. Under chance, a [`PathTracer`] gives the first of the likeliest.
    pub principal: Option<usize>,
    /// The step that leads here, in notation and in words. Empty at the root, unless it has a name.
    pub step: String,
    pub label: String,
    /// Who acts here: "My move", "New tile".
    pub prompt: String,
    pub picture: Picture,
    pub role: Role,
    pub probability: Option<f64>,
    /// In a textbook tree, what the node counts where a search stops at it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub estimate: Option<f64>,
    /// For a pruned node, a [`PathTracer`] gives what the other side already had elsewhere.
    pub value: Option<f64>,
    pub words: Option<String>,
    /// If the words are of chances, the same in a few characters: "10% risk".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub odds: Option<String>,
    pub bound: Bound,
    /// In Monte Carlo tree search, the playouts that passed through it.
    pub visits: Option<u32>,
    /// In a trace, α and β as it was entered.
    pub window: (f64, f64),
    /// In a trace, the positions entered for it, itself too: 0 if it was cut, or lies under a cut.
    pub size: u64,
    /// The sibling that it mirrors.
    pub twin: Option<usize>,
    /// In a trace, it was a quick search whose result did not count.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub set_aside: bool,
}

impl TreeNode {
    pub(crate) fn new(position: &dyn AnyPosition, role: Role) -> Self {
        Self {
            parent: None,
            children: Vec::new(),
            principal: None,
            step: String::new(),
            label: position.name().unwrap_or_default(),
            prompt: match position.actor() {
                Actor::Player(_) => position.prompt(),
                Actor::Chance => position.info().chance.unwrap_or_default().into(),
                Actor::Nobody(_) => String::new(),
            },
            picture: position.picture(),
            role,
            probability: None,
            estimate: position.estimate(),
            value: None,
            words: None,
            odds: None,
            bound: Bound::Exact,
            visits: None,
            window: (f64::NEG_INFINITY, f64::INFINITY),
            size: 0,
            twin: None,
            set_aside: false,
        }
    }

    pub(crate) fn set_score(&mut self, score: Score, position: &dyn AnyPosition) {
        self.value = Some(score.value);
        self.words = score.words(position.is_solitaire());
        self.odds = score.brief_odds(position.is_solitaire());
    }
}

/// Adds the node after `step` under `parent`, whose position this is. It gives the new index and position.
pub fn add_child(
    nodes: &mut Vec<TreeNode>,
    parent: usize,
    position: &dyn AnyPosition,
    step: Move,
    role: Role,
) -> (usize, Box<dyn AnyPosition>) {
    let (index, after) = (nodes.len(), position.after(step));
    let mut node = TreeNode::new(after.as_ref(), role);
    (node.parent, node.step, node.label) =
        (Some(parent), position.move_text(step), position.move_label(step));
    nodes[parent].children.push(index);
    nodes.push(node);
    (index, after)
}

/// The same for a node that a [`PathTracer`] kept.
pub fn add_traced(
    nodes: &mut Vec<TreeNode>,
    parent: usize,
    position: &dyn AnyPosition,
    traced: &PathNode,
) -> (usize, Box<dyn AnyPosition>) {
    let (index, after) = add_child(nodes, parent, position, traced.step, traced.role);
    let node = &mut nodes[index];
    (node.probability, node.bound) = (traced.probability, traced.bound);
    node.set_score(traced.score, position);
    (index, after)
}

/// The children along the opened path and, from its end, along the line that decided the value.
pub(super) fn visible(
    position: &dyn AnyPosition,
    decider: &Decider<PathTracer>,
    decision: &Decision,
    path: &[Move],
    choice: usize,
) -> Vec<TreeNode> {
    let mut nodes = vec![TreeNode::new(position, if position.sign() < 0.0 { Role::Min } else { Role::Max })];
    if let Some(uct) = decider.sampled() {
        (nodes[0].value, nodes[0].visits) = (Some(uct.node(0).mean()), Some(uct.node(0).visits));
        add_sampled(&mut nodes, (0, 0), position, uct, path, Some(decider.moves()[choice]));
        return nodes;
    }
    match decider.searched() {
        Some(searched) => add_searched(&mut nodes, 0, position, searched.tracer.moves(), Some(choice), path),
        None => decider
            .moves()
            .iter()
            .for_each(|&step| drop(add_child(&mut nodes, 0, position, step, Role::Leaf))),
    }
    let root = &mut nodes[0];
    (root.value, root.words, root.principal) =
        (decision.value, decision.moves[choice].words.clone(), Some(root.children[choice]));
    nodes
}

/// `parent` is one node's index here and in Monte Carlo's tree. Its most visited child is the principal one.
fn add_sampled(
    nodes: &mut Vec<TreeNode>,
    parent: (usize, usize),
    position: &dyn AnyPosition,
    uct: &Uct,
    path: &[Move],
    choice: Option<Move>,
) {
    let tried: Vec<(Move, usize)> =
        position.steps().into_iter().filter_map(|step| Some((step, uct.child(parent.1, step)?))).collect();
    let most_visited = tried.iter().rev().max_by_key(|child| uct.node(child.1).visits);
    let principal = choice.or(most_visited.map(|child| child.0));
    let opened = path.first().copied().filter(|&step| tried.iter().any(|child| child.0 == step));
    for &(step, sampled) in &tried {
        let (index, after) = add_child(nodes, parent.0, position, step, Role::Leaf);
        let (node, visits) = (&mut nodes[index], uct.node(sampled).visits);
        (node.value, node.visits) = (Some(uct.node(sampled).mean()), Some(visits));
        node.role = if visits > 1 { uct.role(after.as_ref()) } else { Role::Leaf };
        if Some(step) == principal {
            nodes[parent.0].principal = Some(index);
        }
        if Some(step) == opened.or(principal) {
            add_sampled(
                nodes,
                (index, sampled),
                after.as_ref(),
                uct,
                if opened.is_some() { &path[1..] } else { &[] },
                None,
            );
        }
    }
}

fn add_searched(
    nodes: &mut Vec<TreeNode>,
    parent: usize,
    position: &dyn AnyPosition,
    children: &[PathNode],
    principal: Option<usize>,
    path: &[Move],
) {
    let opened = path.first().and_then(|&step| children.iter().position(|child| child.step == step));
    for (place, child) in children.iter().enumerate() {
        let (index, after) = add_traced(nodes, parent, position, child);
        if Some(place) == principal {
            nodes[parent].principal = Some(index);
        }
        if Some(place) == opened.or(principal) {
            add_searched(
                nodes,
                index,
                after.as_ref(),
                &child.children,
                child.principal,
                if opened.is_some() { &path[1..] } else { &[] },
            );
        }
    }
}
