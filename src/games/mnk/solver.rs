//! Perfect play: whether a side wins, draws or loses, by negamax with null windows and a table of bounds.

use super::Mnk;
use crate::game::{Actor, Capabilities, HOPELESS, Move, Outcome, Prover, Rules, Solver, Tactics};

/// With more empty cells than this, a search would not finish.
const MAX_EMPTY: usize = 36;
/// Up to this many pieces, a position is looked up with its mirror images.
const SYMMETRIC_PIECES: usize = 8;
/// A node takes about as long as so many of a tuned solver's.
const NODE_COST: u64 = 4;

struct Negamax {
    root: Mnk,
    /// A position's key, whose lowest four bits give way to its two bounds, each plus 1.
    table: Vec<u64>,
    shift: u32,
    /// For each node that a pause has left, the deepest first: how many of its moves are done.
    paused: Vec<usize>,
}

impl Negamax {
    /// Whether the side to move scores more than `bar`, or nothing once the nodes are spent.
    fn beats(&mut self, game: &Mnk, bar: i32, nodes_left: &mut u64) -> Option<bool> {
        match game.actor() {
            Actor::Nobody(Outcome::Lost(_)) => return Some(-1 > bar),
            Actor::Nobody(_) => return Some(0 > bar),
            _ => {}
        }
        let done = self.paused.pop();
        if done.is_none() {
            *nodes_left = nodes_left.checked_sub(1)?.saturating_sub(NODE_COST - 1);
        }
        let key = if game.filled <= SYMMETRIC_PIECES { game.symmetric_key() } else { game.key() }?;
        let (slot, key) = ((key >> self.shift) as usize, key << 4);
        let (low, high) = match self.table[slot] {
            entry if entry != 0 && entry & !15 == key => {
                ((entry >> 2 & 3) as i32 - 1, (entry & 3) as i32 - 1)
            }
            _ => (-i32::from(game.can_complete(game.turn ^ 1)), i32::from(game.can_complete(game.turn))),
        };
        if done.is_none() && (low > bar || high <= bar) {
            return Some(low > bar);
        }
        let mut does = false;
        for (place, step) in game.hopeful_moves().into_iter().enumerate().skip(done.unwrap_or(0)) {
            let mut after = game.clone();
            after.play(step);
            let Some(they_do) = self.beats(&after, -bar - 1, nodes_left) else {
                self.paused.push(place);
                return None;
            };
            does = !they_do;
            if does {
                break;
            }
        }
        let (low, high) = if does { (bar + 1, high) } else { (low, bar) };
        self.table[slot] = key | ((low + 1) << 2 | (high + 1)) as u64;
        Some(does)
    }
}

impl Mnk {
    /// Some line is still free of the other side's pieces.
    fn can_complete(&self, side: u8) -> bool {
        (0..self.geometry.lines.len() as u16).any(|line| self.held(line, side).1 == 0)
    }

    /// Those that do not lose at once, the most promising first.
    fn hopeful_moves(&self) -> Vec<Move> {
        let (mut moves, mut promises) = (Vec::new(), [0; MAX_EMPTY]);
        self.moves(&mut moves);
        self.promises(&moves, 0, &mut promises);
        let mut rated: Vec<_> = promises.into_iter().zip(moves).filter(|own| own.0 != HOPELESS).collect();
        rated.sort_by_key(|own| -own.0);
        rated.into_iter().map(|own| own.1).collect()
    }
}

impl Prover for Negamax {
    fn reaches(&mut self, step: Move, score: i32, nodes_left: &mut u64) -> Option<bool> {
        if self.root.empty_count() > MAX_EMPTY {
            *nodes_left = 0;
            return None;
        }
        if !(0..=1).contains(&score) {
            return Some(score < 0);
        }
        self.table.resize(1 << (64 - self.shift), 0);
        let mut after = self.root.clone();
        after.play(step);
        self.beats(&after, -score, nodes_left).map(|they_do| !they_do)
    }
}

impl Solver for Mnk {
    fn prover(&self, nodes: u64) -> Box<dyn Prover> {
        let bits = (self.empty_count() as u32).min((nodes / NODE_COST).max(1).ilog2()).clamp(8, 22);
        Box::new(Negamax { root: self.clone(), table: Vec::new(), shift: 64 - bits, paused: Vec::new() })
    }

    fn is_quick(&self) -> bool {
        self.usual_nodes() <= 1 << 14
    }

    fn usual_nodes(&self) -> u64 {
        let doublings = self.empty_count() * if self.geometry.variant.drops { 3 } else { 5 } / 4;
        1 << doublings.min(63)
    }
}
