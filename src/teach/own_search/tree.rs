//! A case's whole tree, with what a search did at each node.

use crate::error::Result;
use crate::game::{Actor, Move, Score, Side, WIN};
use crate::search::{Role, StepNode};
use crate::session::erased::AnyPosition;
use crate::session::guest::boards::{Calls, Rating, outcome};
use serde::Serialize;

/// What a depth counts where there is chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Levels {
    /// Moves, and a leaf is rated just after its move.
    Moves,
    /// Moves, and a leaf is rated after the chance that follows.
    MovesAndTheirChance,
    /// Moves and steps of chance alike.
    All,
}

pub struct Node {
    position: Box<dyn AnyPosition>,
    pub step: Move,
    pub role: Role,
    pub probability: Option<f64>,
    pub parent: Option<usize>,
    /// Once the calls are known, in the order in which the search entered them, and then the rest.
    pub children: Vec<usize>,
    /// A leaf's rating, and that of any other node that the search rated.
    pub value: f64,
    /// When the search first rated it, and first went past it although it is a leaf.
    pub rated: Option<usize>,
    pub passed: Option<usize>,
    /// When the search first reached an end at or under it.
    pub entered: Option<usize>,
}

pub struct Tree {
    /// Each comes before its children.
    pub nodes: Vec<Node>,
    side: Side,
}

impl Tree {
    /// Nothing, if it has more than `most` nodes.
    pub fn grow(root: &dyn AnyPosition, side: Side, depth: u32, levels: Levels, most: usize) -> Option<Self> {
        let mut tree = Self { nodes: Vec::new(), side };
        let mut waiting = vec![(root.boxed(), None, Move(0), None, depth)];
        while let Some((position, parent, step, probability, depth)) = waiting.pop() {
            let index = tree.nodes.len();
            let role = match position.actor() {
                _ if index == most => return None,
                _ if outcome(position.as_ref(), side).is_some() => Role::Over,
                Actor::Chance if depth > 0 || levels == Levels::MovesAndTheirChance => Role::Chance,
                Actor::Player(mover) if depth > 0 => [Role::Min, Role::Max][usize::from(mover == side)],
                _ => Role::Leaf,
            };
            let mut steps = Vec::new();
            match role {
                Role::Chance => position.chances(&mut steps),
                Role::Max | Role::Min => steps.extend(position.steps().into_iter().map(|step| (step, 0.0))),
                _ => {}
            }
            let left = depth.saturating_sub(u32::from(role != Role::Chance || levels == Levels::All));
            for (step, share) in steps.into_iter().rev() {
                waiting.push((
                    position.after(step),
                    Some(index),
                    step,
                    (role == Role::Chance).then_some(share),
                    left,
                ));
            }
            parent.inspect(|&parent: &usize| tree.nodes[parent].children.push(index));
            let (children, value, rated, passed, entered) = Default::default();
            tree.nodes.push(Node {
                position,
                step,
                role,
                probability,
                parent,
                children,
                value,
                rated,
                passed,
                entered,
            });
        }
        Some(tree)
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn has_ending(&self) -> bool {
        self.nodes.iter().any(|node| node.role == Role::Over)
    }

    /// Rates the leaves, and notes what the search did. A node that it only made, or rated to sort its moves, is not
    /// entered.
    pub fn follow(&mut self, calls: &Calls, rating: &Rating) -> Result<()> {
        // Each of the search's nodes here, or else the leaf that it lies under.
        let mut places = vec![Some((0, false))];
        for &(parent, step) in &calls.nodes {
            places.push(places.get(parent).copied().flatten().and_then(|(parent, _)| {
                let children = &self.nodes[parent].children;
                let child = children.iter().find(|&&child| self.nodes[child].step.0 == step);
                child.map(|&child| (child, false)).or(children.is_empty().then_some((parent, true)))
            }));
        }
        for (time, &(node, is_rated)) in calls.visits.iter().enumerate() {
            match places.get(node).copied().flatten() {
                Some((node, false)) if is_rated => drop(self.nodes[node].rated.get_or_insert(time)),
                Some((node, _)) => drop(self.nodes[node].passed.get_or_insert(time)),
                None => {}
            }
        }
        for index in (0..self.nodes.len()).rev() {
            let mut children = std::mem::take(&mut self.nodes[index].children);
            children.sort_by_key(|&child| self.nodes[child].entered.unwrap_or(usize::MAX));
            let below = children.first().and_then(|&child| self.nodes[child].entered);
            let node = &mut self.nodes[index];
            // To ask a leaf for its moves is no fault, as long as it is then rated.
            node.passed = node.passed.filter(|_| children.is_empty() && node.rated.is_none());
            node.entered = if children.is_empty() { node.rated.or(node.passed) } else { below };
            node.value = match outcome(node.position.as_ref(), self.side) {
                Some(outcome) => f64::from(outcome) * WIN,
                None if children.is_empty() || node.rated.is_some() => rating(node.position.as_ref())?,
                None => 0.0,
            };
            node.children = children;
        }
        // A search that reaches no leaf has stopped at the last nodes that it rated.
        if self.nodes[0].entered.is_none() {
            for index in (0..self.nodes.len()).rev() {
                let below =
                    self.nodes[index].children.iter().filter_map(|&child| self.nodes[child].entered).min();
                self.nodes[index].entered = below.or(self.nodes[index].rated);
            }
        }
        Ok(())
    }

    /// Its value by the plain search.
    pub fn worth(&self, node: usize) -> f64 {
        self.backed_up(node, self.nodes[node].children.iter().map(|&child| (child, self.worth(child))))
            .last()
            .unwrap_or(self.nodes[node].value)
    }

    /// The node's value after each of these children, which come with theirs.
    pub fn backed_up(
        &self,
        node: usize,
        values: impl Iterator<Item = (usize, f64)>,
    ) -> impl Iterator<Item = f64> {
        let role = self.nodes[node].role;
        values.scan(None, move |so_far: &mut Option<f64>, (child, value)| {
            *so_far = Some(match role {
                Role::Max => so_far.map_or(value, |best| best.max(value)),
                Role::Min => so_far.map_or(value, |best| best.min(value)),
                _ => so_far.unwrap_or(0.0) + self.nodes[child].probability.unwrap_or(0.0) * value,
            });
            *so_far
        })
    }

    /// For a trace: all of it, or else what the search entered, with the rest as cut.
    pub fn traced(&self, index: usize, is_whole: bool) -> StepNode {
        let node = &self.nodes[index];
        let is_shown = |child: usize| is_whole || self.nodes[child].entered.is_some();
        let (shown, cut): (Vec<usize>, Vec<usize>) =
            node.children.iter().partition(|&&child| is_shown(child));
        let mut traced = StepNode::new(node.step, node.probability, node.role);
        traced.children = shown.iter().map(|&child| self.traced(child, is_whole)).collect();
        let values: Vec<f64> = traced.children.iter().map(|child| child.score.value).collect();
        traced.score = Score::of(node.value);
        for (child, value) in
            traced.children.iter_mut().zip(self.backed_up(index, shown.iter().copied().zip(values)))
        {
            (child.parent_value, traced.score) = (value, Score::of(value));
        }
        traced.size = 1 + traced.children.iter().map(|child| child.size).sum::<u64>();
        if shown.is_empty() && !cut.is_empty() && node.rated.is_some() {
            traced.role = Role::Leaf;
        } else {
            traced
                .children
                .extend(cut.iter().map(|&child| StepNode::new(self.nodes[child].step, None, Role::Pruned)));
        }
        traced
    }
}
