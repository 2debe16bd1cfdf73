//! The tracer behind stepping through a search. It keeps every node of a small search. Of a large
//! one it keeps as many whole levels as fit, and the children of each node that was opened.

use super::score::{Bound, Score};
use super::tracer::{Role, Tracer};
use crate::game::Move;

/// A node, and what the search knew when it was there.
#[derive(Clone, Debug)]
pub struct StepNode {
    pub step: Move,
    pub probability: Option<f64>,
    pub role: Role,
    pub score: Score,
    pub bound: Bound,
    /// α and β as it was entered.
    pub window: (f64, f64),
    /// Its parent's value once it was done.
    pub parent_value: f64,
    /// The positions entered for it, itself too.
    pub size: u64,
    /// The index of the sibling that it mirrors.
    pub twin: Option<usize>,
    /// It was a probe whose result did not count.
    pub is_set_aside: bool,
    pub children: Vec<StepNode>,
    opened: bool,
}

impl StepNode {
    pub fn new(step: Move, probability: Option<f64>, role: Role) -> Self {
        Self {
            step,
            probability,
            role,
            score: Score::default(),
            bound: Bound::Exact,
            window: (f64::NEG_INFINITY, f64::INFINITY),
            parent_value: 0.0,
            size: 0,
            twin: None,
            is_set_aside: false,
            children: Vec::new(),
            opened: false,
        }
    }

    /// Drops what lies more than `levels` below, unless it was opened, and counts what it need not keep.
    fn trim(&mut self, levels: usize) -> usize {
        if levels == 0 && !self.opened {
            self.children = Vec::new();
        }
        let own = if self.opened { 0 } else { self.children.len() };
        own + self.children.iter_mut().map(|child| child.trim(levels.saturating_sub(1))).sum::<usize>()
    }
}

#[derive(Clone, Default)]
pub struct StepTracer {
    opened: Vec<Vec<Move>>,
    capacity: usize,
    /// The deepest level that is kept whole.
    levels: usize,
    kept: usize,
    entered: u64,
    /// The nodes that the search is inside, the root first.
    open: Vec<StepNode>,
    /// How far the search is below the last of them.
    unseen: usize,
    root: Option<StepNode>,
}

impl StepTracer {
    /// Keeps `capacity` nodes, and also the children of those along the `opened` paths.
    pub fn new(capacity: usize, opened: Vec<Vec<Move>>) -> Self {
        Self { opened, capacity, levels: 256, ..Self::default() }
    }

    /// Once the search is done.
    pub fn into_root(self) -> Option<StepNode> {
        self.root
    }

    fn current(&mut self) -> Option<&mut StepNode> {
        self.open.last_mut().filter(|_| self.unseen == 0)
    }

    fn keeps_children(&self) -> bool {
        self.unseen == 0 && self.open.last().is_none_or(|node| node.opened || self.open.len() <= self.levels)
    }

    fn adopt(&mut self, child: StepNode) {
        let keeps = self.keeps_children();
        let Some(parent) = self.open.last_mut().filter(|_| keeps) else { return };
        self.kept += usize::from(!parent.opened);
        parent.children.push(child);
        while self.kept > self.capacity {
            self.levels -= 1;
            let trim = |(level, node): (usize, &mut StepNode)| node.trim(self.levels.saturating_sub(level));
            self.kept = self.open.iter_mut().enumerate().map(trim).sum();
        }
    }

    #[inline(never)]
    fn open_node(&mut self, step: Move, probability: Option<f64>) {
        let steps = || self.open.iter().map(|node| node.step).chain([step]).skip(1);
        let leads_on = |path: &Vec<Move>| steps().eq(path.iter().copied().take(self.open.len()));
        let opened = self.open.last().is_none_or(|parent| parent.opened && self.opened.iter().any(leads_on));
        self.open.push(StepNode {
            opened,
            size: self.entered,
            ..StepNode::new(step, probability, Role::Leaf)
        });
    }

    #[inline(never)]
    fn close_node(&mut self, role: Role, score: Score, bound: Bound) {
        let Some(node) = self.open.pop() else { return };
        let node = StepNode { role, score, bound, size: self.entered - node.size, ..node };
        if self.open.is_empty() {
            self.root = Some(node);
        } else {
            self.adopt(node);
        }
    }
}

impl Tracer for StepTracer {
    const USES_AIDS: bool = true;

    #[inline(always)]
    fn enter(&mut self, step: Move, probability: Option<f64>) {
        if self.keeps_children() {
            self.open_node(step, probability);
        } else {
            self.unseen += 1;
        }
        self.entered += 1;
    }

    #[inline(always)]
    fn window(&mut self, alpha: f64, beta: f64) {
        if let Some(current) = self.current() {
            current.window = (alpha, beta);
        }
    }

    #[inline(always)]
    fn so_far(&mut self, value: f64) {
        if let Some(child) = self.current().and_then(|current| current.children.last_mut()) {
            child.parent_value = value;
        }
    }

    fn end_probe(&mut self, counts: bool) {
        if let Some(child) = self.current().and_then(|current| current.children.last_mut()) {
            child.is_set_aside = !counts;
        }
    }

    fn prune(&mut self, step: Move, _: f64) {
        self.adopt(StepNode::new(step, None, Role::Pruned));
    }

    fn mirror(&mut self, step: Move, twin: usize) {
        self.adopt(StepNode { twin: Some(twin), ..StepNode::new(step, None, Role::Mirrored) });
    }

    #[inline(always)]
    fn leave(&mut self, role: Role, score: Score, bound: Bound) {
        if self.unseen > 0 {
            self.unseen -= 1;
        } else {
            self.close_node(role, score, bound);
        }
    }
}
