//! A game whose rules are a script. A [`Rulebook`] is that script, as the browser's sandbox runs it. The engine keeps
//! each board as plain numbers, so a script needs no notation, key or picture of its own.
//!
//! `description` reads what a script says of its game, `position` plays it, `notation` and `drawing` show it, and
//! `effects` has the coach's words. Imports only `game` and what that imports.
// Only the browser's binding has a script to run.
#![cfg_attr(any(not(target_arch = "wasm32"), small_engine), allow(dead_code))]

mod description;
mod drawing;
mod effects;
mod notation;
mod position;

#[cfg(all(target_arch = "wasm32", not(small_engine)))]
pub use description::Description;
pub use position::Scripted;

use crate::code::CodeFault;
use crate::error::{Error, Result};
use crate::game::{Cell, Fact, Feature, GameInfo, Look, RawMark, Size};
use serde::Deserialize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

/// The most steps of chance in a row.
const MAX_CHANCES: u8 = 100;

/// Who acts on a board, or how its game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Player,
    Chance,
    /// 1 if the first side has won, −1 if it has lost, and 0 for neither.
    Over(i8),
}

/// A move or a step of chance, as people see it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "ScriptStep"))]
pub struct Step {
    pub cells: Vec<Cell>,
    pub word: String,
}

/// A board's cells, then its turn, and then its extras. Its `id` lets a rulebook keep what it has made of it.
#[derive(Clone, Copy)]
pub struct Numbers<'a> {
    pub id: u32,
    pub values: &'a [f64],
}

pub trait Rulebook: Send + Sync {
    fn standing(&self, board: Numbers) -> Result<Standing>;
    /// Visits each step's share if chance acts, and otherwise a number that each move shares with its like.
    fn weigh_steps(&self, board: Numbers, visit: &mut dyn FnMut(f64)) -> Result<()>;
    fn steps(&self, board: Numbers) -> Result<Vec<Step>>;
    /// Writes the board that follows the step with this index.
    fn play(&self, board: Numbers, step: usize, next_id: u32, next: &mut [f64]) -> Result<Standing>;
    /// `me` is 1 or −1.
    fn measure(&self, board: Numbers, feature: usize, me: i32) -> Result<f64>;
    fn marks(&self, board: Numbers, feature: usize, me: i32) -> Result<Vec<RawMark>>;
    fn note(&self, board: Numbers) -> Result<Option<String>>;
    fn score(&self, board: Numbers) -> Result<f64>;
    /// Ends the engine's worker. Nothing that was found under broken rules can be trusted, and no search can go on.
    fn stop(&self, fault: Error) -> !;
}

pub struct Script {
    pub text: String,
    pub info: &'static GameInfo,
    rulebook: Box<dyn Rulebook>,
    size: Size,
    look: Look,
    /// Each kind of piece's sign in a diagram, for the first side and for the second.
    signs: Vec<[char; 2]>,
    extras: Vec<String>,
    start: Vec<f64>,
    /// The script's own come first.
    features: &'static [Feature<Scripted>],
    own_features: usize,
    facts: &'static [Fact],
    has_score: bool,
}

struct Board {
    id: u32,
    values: Vec<f64>,
    standing: Standing,
    /// The steps of chance in a row that led here.
    chances: u8,
    steps: OnceLock<Vec<Step>>,
}

fn next_id() -> u32 {
    static LAST: AtomicU32 = AtomicU32::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

impl Board {
    fn numbers(&self) -> Numbers<'_> {
        Numbers { id: self.id, values: &self.values }
    }
}

impl Script {
    pub fn cell_count(&self) -> usize {
        self.size.cells()
    }

    /// The answer to a question about this board.
    #[inline]
    fn sure<T>(&self, values: &[f64], answer: Result<T>) -> T {
        answer.unwrap_or_else(|fault| self.stop(values, fault))
    }

    #[cold]
    fn stop(&self, values: &[f64], fault: Error) -> ! {
        let message = format!("{} The position is {}.", fault.message, self.write(values));
        let in_code = CodeFault { in_rules: true, ..fault.in_code.map(|own| *own).unwrap_or_default() };
        self.rulebook.stop(Error { in_code: Some(Box::new(in_code)), ..Error::new(message) })
    }
}
