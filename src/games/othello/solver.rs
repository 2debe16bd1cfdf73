//! Perfect endgames: whether a side wins, draws or loses, trying first the moves that leave the fewest replies.

use super::Othello;
use super::board::{Board, Discs, flips, legal};
use crate::game::{Move, Prover, Rules, Solver};

/// With more empty cells than this, a search would not finish.
const MAX_EMPTY: u32 = 24;
/// With this few, sorting the moves costs more than it saves.
const UNSORTED: u32 = 5;

struct Endgame<S: Board> {
    root: Othello<S>,
    /// For each node that a pause has left, the deepest first: how many of its moves are done.
    paused: Vec<usize>,
}

/// Whether the side to move ends with a lead of more than `bar` discs, when few cells are empty.
fn beats_soon<S: Board>(board: S, mine: S::Discs, theirs: S::Discs, bar: i32, nodes_left: &mut u64) -> bool {
    *nodes_left = nodes_left.saturating_sub(1);
    let (empty, mut can_move) = (board.masks().all & !(mine | theirs), false);
    for disc in empty.indices().map(S::Discs::at) {
        let flipped = flips(board, mine, theirs, disc);
        if flipped.any() && !beats_soon(board, theirs ^ flipped, mine | flipped | disc, -bar - 1, nodes_left)
        {
            return true;
        }
        can_move |= flipped.any();
    }
    match can_move {
        true => false,
        false if empty.any() && legal(board, theirs, mine).any() => {
            !beats_soon(board, theirs, mine, -bar - 1, nodes_left)
        }
        false => mine.count() as i32 - theirs.count() as i32 > bar,
    }
}

impl<S: Board> Endgame<S> {
    /// The same at any stage, or nothing once the nodes are spent.
    fn beats(&mut self, mine: S::Discs, theirs: S::Discs, bar: i32, nodes_left: &mut u64) -> Option<bool> {
        let board = self.root.board;
        let is_sorted = (board.masks().all & !(mine | theirs)).count() > UNSORTED;
        let options = if is_sorted { legal(board, mine, theirs) } else { S::Discs::NONE };
        if !options.any() {
            let passes = is_sorted && legal(board, theirs, mine).any();
            return match passes {
                true => self.beats(theirs, mine, -bar - 1, nodes_left).map(|they_do| !they_do),
                false => Some(beats_soon(board, mine, theirs, bar, nodes_left)),
            };
        }
        let done = self.paused.pop();
        if done.is_none() {
            *nodes_left = nodes_left.checked_sub(1)?;
        }
        let mut moves = [(0, S::Discs::NONE, S::Discs::NONE); MAX_EMPTY as usize];
        for (own, disc) in moves.iter_mut().zip(options.indices().map(S::Discs::at)) {
            let flipped = flips(board, mine, theirs, disc);
            let (next, other) = (theirs ^ flipped, mine | flipped | disc);
            let replies = legal(board, next, other);
            *own = (replies.count() + (replies & board.masks().corners).count(), next, other);
        }
        let sorted = &mut moves[..options.count() as usize];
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
impl<S: Board> Prover for Endgame<S> {
    fn reaches(&mut self, step: Move, score: i32, nodes_left: &mut u64) -> Option<bool> {
        if self.root.empty().count() > MAX_EMPTY {
            *nodes_left = 0;
            return None;
        }
        let mut after = self.root;
        after.play(step);
        self.beats(after.of(after.turn), after.of(self.root.turn), -score, nodes_left).map(|they_do| !they_do)
    }
}

impl<S: Board> Solver for Othello<S> {
    fn prover(&self, _: u64) -> Box<dyn Prover> {
        Box::new(Endgame { root: *self, paused: Vec::new() })
    }

    fn is_quick(&self) -> bool {
        self.empty().count() <= 13
    }

    fn usual_nodes(&self) -> u64 {
        1 << (self.empty().count() * 5 / 4).min(63)
    }
}
