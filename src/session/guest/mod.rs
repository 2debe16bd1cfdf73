//! Others' code as a guest of the engine. A [`Program`] is Python or JavaScript, as its host runs it. `boards` answers
//! what it asks of a board, and `features` turns what its `evaluate` returns into features with an overlay.

// Only the browser's binding has a program to run.
#![cfg_attr(any(not(target_arch = "wasm32"), small_engine), allow(dead_code))]

pub mod boards;
mod features;

pub use features::Guest;

use super::erased::AnyPosition;
use crate::code::Language;
use crate::error::Result;
use crate::game::{Actor, Dice, RawMark};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// A board, as a program knows it.
pub type BoardId = u64;

pub trait Program: Send + Sync {
    fn defines(&self, function: &str) -> bool;

    /// Calls `evaluate`, and gives the count of the names that it has ever returned. Boards of one `shape` have the
    /// same width and lines.
    fn evaluate(&self, board: BoardId, shape: u32, cells: &[f64]) -> Result<usize>;

    /// In the order in which they first came. A bare number's is empty.
    fn names(&self) -> Vec<String>;

    /// What the last call gave for this name, or 0.
    fn value(&self, name: usize) -> f64;

    /// Nothing, if that was a number.
    fn marks(&self, name: usize) -> Option<Vec<RawMark>>;

    /// Calls `search`, and gives its value and its move.
    fn search(&self, board: BoardId, depth: u32) -> Result<(f64, Option<String>)>;

    /// What it printed as it was loaded, and in the last call.
    fn printed(&self) -> String;
}

/// The one text of code that an engine runs.
pub struct Code {
    pub text: String,
    pub language: Language,
    pub program: Arc<dyn Program>,
    /// By game: the names that `evaluate` was found to return.
    names: Mutex<BTreeMap<&'static str, Vec<String>>>,
}

impl Code {
    pub fn new(text: &str, program: Arc<dyn Program>) -> Result<Self> {
        Ok(Self { text: text.into(), language: Language::read(text)?, program, names: Mutex::default() })
    }

    /// Its features in this game. Nothing, if it has no `evaluate`.
    pub fn guest(&self, position: &dyn AnyPosition, start: &dyn AnyPosition) -> Result<Option<Arc<Guest>>> {
        if !self.program.defines("evaluate") || position.cell_facts().is_none() {
            return Ok(None);
        }
        let names = || self.names.lock().unwrap_or_else(PoisonError::into_inner);
        let (game, known) = (position.info().name, names().get(position.info().name).cloned());
        let found = known.map_or_else(|| features::returned_names(&self.program, [start, position]), Ok)?;
        names().insert(game, found.clone());
        let is_slow = self.language == Language::Python;
        Ok(Some(Arc::new(Guest::new(self.program.clone(), found, position, is_slow))))
    }
}

/// Each position of a game of random moves, from its first move on, as a search would meet them.
pub fn random_game(start: &dyn AnyPosition, dice: Dice, most: usize) -> Vec<Box<dyn AnyPosition>> {
    let (mut position, mut met) = (start.boxed(), Vec::new());
    for roll in 0.. {
        let steps = position.steps();
        if steps.is_empty() || met.len() == most {
            break;
        }
        let has_begun = !met.is_empty() || position.actor() != Actor::Chance;
        position.play(steps[dice.below(roll, steps.len())]);
        met.extend(has_begun.then(|| position.boxed()));
    }
    met
}
