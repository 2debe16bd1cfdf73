//! Perfect endgames: whether a side wins, draws or loses, trying first the moves that leave the fewest replies.

use super::Othello;
use super::board::{CORNERS, flips, legal};
use crate::game::{Move, Prover, Rules, Solver, bits};

/// With more empty cells than this, a search would not finish.
const MAX_EMPTY: u32 = 24;
/// With this few, sorting the moves costs more than it saves.
const UNSORTED: u32 = 5;

struct Endgame {
    root: Othello,
    /// For each node that a pause has left, the deepest first: how many of its moves are done.
    paused: Vec<usize>,
}

/// Whether the side to move ends with a lead of more than `bar` discs, when few cells are empty.
fn beats_soon(mine: u64, theirs: u64, bar: i32, nodes_left: &mut u64) -> bool {
    *nodes_left = nodes_left.saturating_sub(1);
    let (empty, mut can_move) = (!(mine | theirs), false);
    for disc in bits(empty).map(|bit| 1 << bit) {
        let flipped = flips(mine, theirs, disc);
        if flipped != 0 && !beats_soon(theirs ^ flipped, mine | flipped | disc, -bar - 1, nodes_left) {
            return true;
        }
        can_move |= flipped != 0;
    }
    match can_move {
        true => false,
        false if empty != 0 && legal(theirs, mine) != 0 => !beats_soon(theirs, mine, -bar - 1, nodes_left),
        false => mine.count_ones() as i32 - theirs.count_ones() as i32 > bar,
    }
}

impl Endgame {
    /// The same at any stage, or nothing once the nodes are spent.
    fn beats(&mut self, mine: u64, theirs: u64, bar: i32, nodes_left: &mut u64) -> Option<bool> {
        let options = if (mine | theirs).count_zeros() > UNSORTED { legal(mine, theirs) } else { 0 };
        if options == 0 {
            let passes = (mine | theirs).count_zeros() > UNSORTED && legal(theirs, mine) != 0;
            return match passes {
                true => self.beats(theirs, mine, -bar - 1, nodes_left).map(|they_do| !they_do),
                false => Some(beats_soon(mine, theirs, bar, nodes_left)),
            };
        }
        let done = self.paused.pop();
        if done.is_none() {
            *nodes_left = nodes_left.checked_sub(1)?;
        }
        let mut moves = [(0, 0, 0); MAX_EMPTY as usize];
        for (own, disc) in moves.iter_mut().zip(bits(options).map(|bit| 1 << bit)) {
            let flipped = flips(mine, theirs, disc);
            let (next, other) = (theirs ^ flipped, mine | flipped | disc);
            let replies = legal(next, other);
            *own = (replies.count_ones() + (replies & CORNERS).count_ones(), next, other);
        }
        let sorted = &mut moves[..options.count_ones() as usize];
        sorted.sort_unstable();
        for (place, &(_, next, other)) in sorted.iter().enumerate().skip(done.unwrap_or(0)) {
            match self.beats(next, other, -bar - 1, nodes_left) {
                Some(true) => {}
                Some(false) => return Some(true),
                None => {
                    self.paused.push(place);
                    return None;
                }
            }
        }
        Some(false)
    }
}

/// A score is a lead in discs.
impl Prover for Endgame {
    fn reaches(&mut self, step: Move, score: i32, nodes_left: &mut u64) -> Option<bool> {
        if self.root.empty().count_ones() > MAX_EMPTY {
            *nodes_left = 0;
            return None;
        }
        let mut after = self.root;
        after.play(step);
        self.beats(after.of(after.turn), after.of(self.root.turn), -score, nodes_left).map(|they_do| !they_do)
    }
}

impl Solver for Othello {
    fn prover(&self, _: u64) -> Box<dyn Prover> {
        Box::new(Endgame { root: *self, paused: Vec::new() })
    }

    fn is_quick(&self) -> bool {
        self.empty().count_ones() <= 13
    }

    fn usual_nodes(&self) -> u64 {
        1 << (self.empty().count_ones() * 5 / 4).min(63)
    }
}
