//! The solver's part in a decision. It checks the search's favourite first, and stops as soon as one move is
//! shown to be as good as any. So it reaches further than it would if it solved every move, and what it has
//! found counts even if it cannot finish.

use super::{Aid, Budget, Score, Settings, Shown};
use crate::game::{Move, Prover, WIN};
use std::any::Any;

/// The solver's nodes are cheap, so it gets this many for each one of a budget.
const NODES_A_NODE: u64 = 16;
/// Under half of its speed, since it gets half of the time.
const NODES_A_SECOND: f64 = 4e6;
const NODES_WITHOUT_BUDGET: u64 = 2_000_000;
/// About a millisecond.
const SLICE: u64 = 10_000;

/// A prover for a root, if that is likely to take no more than this many nodes.
pub type OpenProver = fn(&dyn Any, u64) -> Option<Box<dyn Prover>>;

pub struct Proof {
    prover: Box<dyn Prover>,
    moves: Vec<Move>,
    /// For each move, the least and the most that it scores. All wins count as 1.
    ranges: Vec<(i32, i32)>,
    nodes_left: u64,
    /// The move to play, once it is known or the nodes are spent.
    choice: Option<Option<usize>>,
}

impl Proof {
    pub fn new(root: &dyn Any, moves: &[Move], open: OpenProver, settings: &Settings) -> Option<Self> {
        let nodes_left = match settings.budget {
            _ if !settings.aids.has(Aid::Solver) => return None,
            Some(Budget::Work(_)) => return None,
            Some(Budget::Nodes(nodes)) => nodes.saturating_mul(NODES_A_NODE),
            Some(Budget::Seconds(seconds)) => (seconds * NODES_A_SECOND) as u64,
            None => NODES_WITHOUT_BUDGET,
        };
        Some(Self::by(open(root, nodes_left)?, moves, nodes_left))
    }

    pub fn by(prover: Box<dyn Prover>, moves: &[Move], nodes_left: u64) -> Self {
        Self {
            prover,
            moves: moves.to_vec(),
            ranges: vec![(i32::MIN, 1); moves.len()],
            nodes_left,
            choice: None,
        }
    }

    /// A move whose outcome is known, and no worse than any other's.
    pub fn proved(&self) -> Option<(usize, i32)> {
        let best = self.most().signum();
        Some(((0..self.moves.len()).find(|&index| self.outcome(index) == Some(best))?, best))
    }

    /// Takes what the search has seen of the end.
    pub fn learn(&mut self, index: usize, score: Score, is_exact: bool) {
        if score.value > WIN / 2.0 && is_exact {
            self.ranges[index].0 = 1;
        } else if score.value < -WIN / 2.0 {
            self.ranges[index].1 = -1;
        }
    }

    /// 1 if the move is known to win, 0 to draw and −1 to lose.
    pub fn outcome(&self, index: usize) -> Option<i32> {
        let (least, most) = self.ranges[index];
        (least.signum() == most.signum()).then_some(most.signum())
    }

    /// Nothing, if the search's own choice stands and is not proved.
    pub fn choice(&self) -> Option<usize> {
        self.choice.flatten()
    }

    /// Works for a moment on the moves in this order. It gives the work in a search's nodes, or nothing once it
    /// is done.
    pub fn step(&mut self, order: &[usize], shown: Shown) -> Option<u64> {
        let has_nodes = self.nodes_left > 0;
        let for_choice = self.question_for_choice(order).filter(|_| has_nodes && self.choice.is_none());
        if for_choice.is_none() && self.choice.is_none() {
            self.choice = Some(self.best_known(order));
        }
        let (index, score) =
            for_choice.or_else(|| self.question_for_show(order, shown)).filter(|_| has_nodes)?;
        let slice = SLICE.min(self.nodes_left);
        let mut left = slice;
        match self.prover.reaches(self.moves[index], score, &mut left) {
            Some(true) => self.ranges[index].0 = score,
            Some(false) => self.ranges[index].1 = score - 1,
            None => {}
        }
        self.nodes_left -= slice - left;
        Some((slice - left).div_ceil(NODES_A_NODE))
    }

    /// The first move that may score this much.
    fn first_that_may(&self, order: &[usize], score: i32) -> Option<usize> {
        order.iter().copied().find(|&index| self.ranges[index].1 >= score)
    }

    fn most(&self) -> i32 {
        self.ranges.iter().map(|range| range.1).max().unwrap_or(0)
    }

    /// A move, and the score that it is to be asked about. First comes a move that does not lose.
    fn question_for_choice(&self, order: &[usize]) -> Option<(usize, i32)> {
        [0, self.most()].into_iter().find_map(|score| {
            self.first_that_may(order, score)
                .filter(|&index| self.ranges[index].0 < score)
                .map(|index| (index, score))
        })
    }

    fn question_for_show(&self, order: &[usize], shown: Shown) -> Option<(usize, i32)> {
        let others = order.iter().copied().take(if shown.best > 2 { order.len() } else { shown.best });
        let index = others.chain(shown.asked(&self.moves)).find(|&index| self.outcome(index).is_none())?;
        Some((index, i32::from(self.ranges[index].0 == 0)))
    }

    fn best_known(&self, order: &[usize]) -> Option<usize> {
        let most = self.most();
        let proved = order.iter().copied().find(|&index| self.ranges[index].0 >= most);
        proved.or_else(|| {
            self.first_that_may(order, 0).filter(|&index| index != order[0] || self.outcome(index).is_some())
        })
    }
}
