//! The tracer behind the tree view. It keeps a bounded window of the search: the children of each
//! node on one opened path, and under each of those the line that decided its value.

use super::score::{Bound, Score};
use super::tracer::{Divisible, NoTracer, Role, Tracer};
use super::{Searcher, State};
use crate::error::Result;
use crate::game::Move;
use std::any::Any;

/// How many levels are kept below the opened path: fewer in a large search, which is quicker unwatched.
const WINDOW: usize = 9;
const LARGE_WINDOW: usize = 4;

/// The terms of the cache's entries may take this many numbers.
const MAX_CACHED_TERMS: usize = 6_000_000;

/// A node of the real search.
#[derive(Clone, Debug)]
pub struct PathNode {
    pub step: Move,
    pub probability: Option<f64>,
    pub role: Role,
    /// For a pruned node, what the other side already had elsewhere.
    pub score: Score,
    pub bound: Bound,
    /// Empty if the node had none, or they lie outside the window.
    pub children: Vec<PathNode>,
    /// The child that gave the value; of a chance node's, the first of the likeliest.
    pub principal: Option<usize>,
}

/// A node that the search is still inside.
#[derive(Clone)]
struct Open {
    recorded: PathNode,
    on_path: bool,
    is_probe: bool,
    /// How good the principal child is, by this node's own measure.
    merit: f64,
}

#[derive(Clone, Default)]
pub struct PathTracer {
    path: Vec<Move>,
    open: Vec<Open>,
    /// How far the search is below the last open node, outside the window.
    unseen: usize,
    window: usize,
    term_count: usize,
    /// For each open node, the expected value of each term at the end of its line. Emptied when
    /// the terms are no longer followed.
    splits: Vec<f64>,
    /// How many more nodes they are followed through, since that slows the search.
    split_budget: u64,
    /// The same for each slot of the cache, and for each of the root's moves.
    cached_splits: Vec<f64>,
    move_splits: Vec<f64>,
    /// The next node is a probe; and a finished one, until it is known to count.
    expects_probe: bool,
    probe: Option<PathNode>,
}

impl PathTracer {
    /// Records a search opened along `path`, and follows its terms through `split_budget` nodes.
    pub fn new(path: Vec<Move>, term_count: usize, split_budget: u64) -> Self {
        let root = Open {
            recorded: blank(Move(0), None, Role::Max),
            on_path: true,
            is_probe: false,
            merit: f64::NEG_INFINITY,
        };
        Self {
            path,
            open: vec![root],
            term_count,
            splits: vec![0.0; term_count],
            split_budget,
            window: WINDOW,
            ..Self::default()
        }
    }

    /// Keeps only the root's moves, so that the search takes its fastest path once it follows no terms.
    pub fn without_tree(self) -> Self {
        Self { window: 1, ..self }
    }

    /// The root's children, once the search is done.
    pub fn moves(&self) -> &[PathNode] {
        self.open.first().map_or(&[], |root| &root.recorded.children)
    }

    /// What each term adds to the value of the root's move with this index, if they were followed.
    pub fn split(&self, index: usize) -> &[f64] {
        self.move_splits
            .get(index * self.term_count..(index + 1) * self.term_count)
            .filter(|terms| terms.first().is_some_and(|term| !term.is_nan()))
            .unwrap_or_default()
    }

    /// What each term adds to one move's lead over another. Empty if the terms do not account for all of it.
    pub fn lead_by_term(&self, ahead: usize, behind: usize, lead: f64) -> Vec<f64> {
        let terms: Vec<f64> = self.split(ahead).iter().zip(self.split(behind)).map(|(a, b)| a - b).collect();
        if (terms.iter().sum::<f64>() - lead).abs() <= 1e-6 * lead { terms } else { Vec::new() }
    }

    fn current(&mut self) -> Option<&mut PathNode> {
        self.open.last_mut().filter(|_| self.unseen == 0).map(|open| &mut open.recorded)
    }

    fn drop_terms(&mut self) {
        (self.splits, self.cached_splits, self.move_splits) = Default::default();
        self.window = self.window.min(LARGE_WINDOW);
    }

    /// Takes the last split off the stack, and blends it into its parent's.
    fn fold_split(&mut self, keep: f64, share: f64) {
        let Some(parent) = self.splits.len().checked_sub(2 * self.term_count) else { return };
        let (own, child) = self.splits[parent..].split_at_mut(self.term_count);
        for (own, child) in own.iter_mut().zip(&*child) {
            *own = keep * *own + share * child;
        }
        if parent == 0 {
            self.move_splits.extend_from_slice(child);
        }
        self.splits.truncate(parent + self.term_count);
    }

    #[inline(never)]
    fn open_node(&mut self, step: Move, probability: Option<f64>) {
        let level = self.open.len() - 1;
        // A probe never lies on the line that gives a move its value.
        if self.open[level].is_probe && !self.open[level].on_path {
            self.unseen += 1;
            return;
        }
        let is_probe = std::mem::take(&mut self.expects_probe);
        match self.split_budget.checked_sub(1) {
            Some(split_budget) => self.split_budget = split_budget,
            None if !self.splits.is_empty() => self.drop_terms(),
            None => {}
        }
        // Nodes outside the window, or under a sibling of an opened node, matter only to the split.
        let aside = !self.open[level].on_path && self.open[level - 1].on_path && level <= self.path.len();
        if !self.splits.is_empty() {
            self.splits.resize(self.splits.len() + self.term_count, 0.0);
        } else if aside || level >= self.path.len() + self.window {
            self.unseen += 1;
            return;
        }
        let on_path = self.open[level].on_path && self.path.get(level) == Some(&step);
        self.open.push(Open {
            recorded: blank(step, probability, Role::Leaf),
            on_path,
            is_probe,
            merit: f64::NEG_INFINITY,
        });
    }

    #[inline(never)]
    fn close_node(&mut self, role: Role, score: Score, bound: Bound) {
        if let Some(Open { recorded, is_probe, .. }) = self.open.pop() {
            let node = PathNode { role, score, bound, ..recorded };
            if is_probe { self.probe = Some(node) } else { self.adopt(node) }
        }
    }

    /// Hands a finished node to its parent, and forgets the line that is no longer principal.
    fn adopt(&mut self, mut child: PathNode) {
        let level = self.open.len() - 1;
        let beyond_window = level >= self.path.len() + WINDOW;
        let Open { recorded: parent, on_path, merit, .. } = &mut self.open[level];
        let own_merit = match parent.role {
            Role::Max => child.score.value,
            Role::Min => -child.score.value,
            _ => child.probability.unwrap_or(0.0),
        };
        let is_principal = own_merit > *merit;
        if is_principal {
            *merit = own_merit;
            let former = parent.principal.replace(parent.children.len());
            if let Some(former) = former.and_then(|i| parent.children.get_mut(i)).filter(|_| !*on_path) {
                former.children = Vec::new();
            }
        } else if !*on_path {
            child.children = Vec::new();
        }
        let probability = child.probability;
        if !beyond_window {
            parent.children.push(child);
        }
        match probability {
            Some(share) => self.fold_split(1.0, share),
            None => self.fold_split(f64::from(!is_principal), f64::from(is_principal)),
        }
    }
}

fn blank(step: Move, probability: Option<f64>, role: Role) -> PathNode {
    let (score, bound) = (Score::default(), Bound::Exact);
    PathNode { step, probability, role, score, bound, children: Vec::new(), principal: None }
}

impl Tracer for PathTracer {
    fn ignores_subtree(&self) -> bool {
        self.unseen > 0
    }

    fn expect_nodes(&mut self, nodes: u64) {
        if nodes > self.split_budget {
            self.split_budget = 0;
        }
    }

    /// With no tree, nothing but the last depth is shown.
    fn expect_deeper(&mut self) {
        if self.window == 1 {
            self.split_budget = 0;
        }
    }

    #[inline(always)]
    fn enter(&mut self, step: Move, probability: Option<f64>) {
        if self.unseen > 0 {
            self.unseen += 1;
        } else {
            self.open_node(step, probability);
        }
    }

    fn expand(&mut self, role: Role) {
        if let Some(current) = self.current() {
            current.role = role;
        }
    }

    fn terms(&mut self) -> Option<&mut [f64]> {
        let start = self.splits.len().checked_sub(self.term_count).filter(|_| self.unseen == 0)?;
        Some(&mut self.splits[start..])
    }

    fn remember(&mut self, slot: usize) {
        let Some(start) = self.splits.len().checked_sub(self.term_count) else { return };
        let end = (slot + 1) * self.term_count;
        if end > MAX_CACHED_TERMS {
            return self.drop_terms();
        }
        self.cached_splits.resize(end.max(self.cached_splits.len()), 0.0);
        self.cached_splits[end - self.term_count..end].copy_from_slice(&self.splits[start..]);
    }

    fn recall(&mut self, slot: usize) {
        if let Some(start) = self.splits.len().checked_sub(self.term_count) {
            self.splits[start..]
                .copy_from_slice(&self.cached_splits[slot * self.term_count..][..self.term_count]);
        }
    }

    #[inline(never)]
    fn prune(&mut self, step: Move, elsewhere: f64) {
        if let Some(current) = self.current().filter(|current| !current.children.is_empty()) {
            let score = Score::from_value(elsewhere);
            current.children.push(PathNode { score, ..blank(step, None, Role::Pruned) });
        }
    }

    fn begin_probe(&mut self) {
        self.expects_probe =
            self.unseen == 0 && self.open.last().is_some_and(|open| open.on_path || !open.is_probe);
    }

    fn end_probe(&mut self, counts: bool) {
        match self.probe.take() {
            Some(node) if counts => self.adopt(node),
            Some(_) => self.splits.truncate(self.splits.len().saturating_sub(self.term_count)),
            None => {}
        }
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

impl Divisible for PathTracer {
    /// The best move often takes several times its share of the nodes.
    fn for_one_of(&self, moves: usize) -> Self {
        Self { split_budget: self.split_budget / (moves as u64).div_ceil(4).max(1), ..self.clone() }
    }

    fn append(&mut self, part: &Self, score: Score, bound: Bound) {
        let Some(Open { recorded: root, .. }) = self.open.first_mut() else { return };
        root.children.extend(part.moves().iter().map(|node| PathNode { score, bound, ..node.clone() }));
        self.move_splits.extend(part.move_splits.iter().filter(|_| bound == Bound::Exact));
        // Where a move's terms were not followed, they explain no lead.
        self.move_splits.resize(root.children.len() * self.term_count, f64::NAN);
    }
}

/// A traced search that keeps nothing. The small engine plays by this, and so holds each game's search once.
pub struct Untraced(pub Box<dyn Searcher<PathTracer>>);

fn keeping_nothing() -> PathTracer {
    PathTracer { unseen: 1, term_count: 1, ..PathTracer::default() }
}

impl Searcher<NoTracer> for Untraced {
    fn begin(&mut self, root: &dyn Any, moves: &[Move], depth: u32, _: NoTracer) {
        self.0.begin(root, moves, depth, keeping_nothing());
    }

    fn restart(&mut self, depth: u32, _: NoTracer) {
        self.0.restart(depth, keeping_nothing());
    }

    fn step(&mut self, budget: u64) -> Result<bool> {
        self.0.step(budget)
    }

    fn state(&self) -> State<'_> {
        self.0.state()
    }

    fn take_tracer(&mut self) -> NoTracer {
        NoTracer
    }
}
