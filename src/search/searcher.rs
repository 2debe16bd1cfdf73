//! A search from outside, with its game's type hidden.

use super::Score;
use crate::error::Result;
use crate::game::Move;
use std::any::Any;

/// What a search has found out about one of the root's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It is the one to play, or as good.
    Best,
    Rated,
    /// Its score is only the most that it is worth.
    Bounded,
}

/// The moves whose values are wanted, from a search that needs only the best one's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shown {
    /// This many of the best, and these too.
    pub best: usize,
    pub also: [Option<Move>; 2],
}

impl Shown {
    /// The choice and the runner-up.
    pub const FOR_A_REASON: Self = Self { best: 2, also: [None; 2] };
    /// As many as a reader takes in, and all that Connect Four has.
    pub const ON_A_BOARD: Self = Self { best: 7, also: [None; 2] };

    /// The indices of those of `moves` that are asked for by name.
    pub fn asked(self, moves: &[Move]) -> impl Iterator<Item = usize> {
        self.also.into_iter().flatten().filter_map(|own| moves.iter().position(|&step| step == own))
    }
}

pub struct State<'a> {
    /// The scores of the root's moves so far. A search for Steps has only the root's own.
    pub scores: &'a [Score],
    /// Empty if every score is exact, and the highest is the move to play.
    pub standings: &'a [Standing],
    /// Positions entered, the root too.
    pub nodes: u64,
    /// About how many plain nodes one of its own takes as long as.
    pub cost: u64,
    /// Whether a deeper search could see more.
    pub met_horizon: bool,
}

/// It can be used for one position after another.
pub trait Searcher<T>: Send {
    /// Starts rating each of `moves` in `root`, a position of this search's game.
    fn begin(&mut self, root: &dyn Any, moves: &[Move], depth: u32, tracer: T);

    /// Starts again from the same root.
    fn restart(&mut self, depth: u32, tracer: T);

    /// Enters up to `budget` more nodes, and says whether the search is done.
    fn step(&mut self, budget: u64) -> Result<bool>;

    fn state(&self) -> State<'_>;

    fn take_tracer(&mut self) -> T;

    /// Gives up the depth under way, and says whether its scores and its tracer are worth having all the same.
    fn interrupt(&mut self) -> bool {
        false
    }

    /// Starts on what follows the last depth, and says whether there is anything.
    fn conclude(&mut self, _shown: Shown) -> bool {
        false
    }

    /// How much of a budget of seconds is for the depths.
    fn share_of_time(&self) -> f64 {
        1.0
    }

    fn set_threads(&mut self, _threads: usize) {}
}

/// How one of the root's moves is to be searched.
#[derive(Clone, Copy)]
pub struct Aim {
    pub index: usize,
    pub depth: u32,
    /// Its place in the order of the moves. A late one may be searched less deep.
    pub place: u32,
    pub alpha: f64,
    pub beta: f64,
}

impl Aim {
    /// It only asks whether the move beats `alpha`.
    pub fn is_probe(&self) -> bool {
        self.alpha.next_up() >= self.beta
    }
}

/// A search that can be turned on one of the root's moves, and keeps its tables from one to the next.
pub trait MoveSearcher<T>: Searcher<T> {
    /// The steps that follow give this move's score alone.
    fn aim(&mut self, aim: Aim, tracer: T);

    /// Whether it would search this less deep.
    fn reduces(&self, aim: Aim) -> bool;

    /// See [`crate::game::Tactics::MARGIN`].
    fn margin(&self) -> Option<f64>;
}
