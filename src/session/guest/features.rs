//! What `evaluate` returns, as features. One call gives them all. A number's overlay is found by changing one cell at a
//! time, and marks that the code gives are kept.

use super::boards::{self, Board};
use super::{Program, random_game};
use crate::code::CodeFault;
use crate::error::{Error, Result};
use crate::formula::{FeatureSet, is_reserved};
use crate::game::{Actor, Cell, CustomFeature, Dice, Explained, Kind, Position, RawMark, Side};
use crate::session::entry::CopyPosition;
use crate::session::erased::AnyPosition;
use crate::text::{quoted, same_name};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The names are gathered from so many positions of a random game.
const PROBES: usize = 24;
const PROBED_GAME: usize = 400;
/// A smaller change of a value, as a share of it, is rounding.
const ROUNDING: f64 = 1e-12;

thread_local! {
    /// A board's cells on their way to the program. A search would otherwise spend its time allocating them.
    static SCRATCH: std::cell::Cell<Vec<f64>> = const { std::cell::Cell::new(Vec::new()) };
}

pub struct Guest {
    program: Arc<dyn Program>,
    names: Vec<String>,
    copy: CopyPosition,
    width: usize,
    cell_count: usize,
    shape: u32,
    is_slow: bool,
    last: Mutex<Last>,
}

/// What the formula's first feature found, for those after it.
#[derive(Default)]
struct Last {
    explained: Vec<Explained>,
    fault: Option<Error>,
}

/// Tries `evaluate` on games from these positions. It fails only if it does everywhere.
pub(super) fn returned_names(
    program: &Arc<dyn Program>,
    starts: [&dyn AnyPosition; 2],
) -> Result<Vec<String>> {
    let (mut fault, mut has_worked) = (None, false);
    for start in starts {
        let guest = Guest::new(program.clone(), Vec::new(), start, false);
        let game = random_game(start, Dice::for_player(0, 0), PROBED_GAME);
        let probes = game.iter().step_by(game.len().div_ceil(PROBES).max(1)).chain(game.last());
        for position in probes {
            match guest.call(position.boxed(), position.last_mover(), None) {
                Ok(_) => has_worked |= !matches!(position.actor(), Actor::Nobody(_)),
                // Each further try would take as long.
                Err(error) if error.in_code.as_ref().is_some_and(|fault| fault.is_too_slow) => {
                    return Err(located(error, position.as_ref()));
                }
                Err(error) => drop(fault.get_or_insert_with(|| located(error, position.as_ref()))),
            }
        }
    }
    match fault.filter(|_| !has_worked) {
        Some(fault) => Err(fault),
        None => Ok(as_features(&program.names())),
    }
}

/// The names as a formula can spell them.
fn as_features(returned: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in returned {
        let words: Vec<&str> =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
        let plain = match words.join("_") {
            _ if name.is_empty() => "evaluate".into(),
            plain if is_reserved(&plain) || !plain.starts_with(char::is_alphabetic) => format!("my_{plain}"),
            plain => plain,
        };
        let numbered =
            (1..).map(|number| if number == 1 { plain.clone() } else { format!("{plain}_{number}") });
        let free = numbered.into_iter().find(|name| names.iter().all(|other| !same_name(other, name)));
        names.extend(free);
    }
    names
}

/// The error with the position in which it arose.
fn located(error: Error, position: &dyn Position) -> Error {
    let text = position.text();
    let fault = CodeFault {
        cells: position.picture().cells,
        position: Some(text.clone()),
        ..error.in_code.map(|fault| *fault).unwrap_or_default()
    };
    Error {
        in_code: Some(Box::new(fault)),
        ..Error::new(format!("{} The position is {text}.", error.message))
    }
}

impl Guest {
    pub fn new(
        program: Arc<dyn Program>,
        names: Vec<String>,
        position: &dyn AnyPosition,
        is_slow: bool,
    ) -> Self {
        let (width, height, shape) = position.shape();
        let (copy, last) = (position.copier(), Mutex::default());
        Self { program, names, copy, width, cell_count: width * height, shape, is_slow, last }
    }

    fn last(&self) -> MutexGuard<'_, Last> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn call(&self, position: Box<dyn AnyPosition>, side: Side, flipped: Option<usize>) -> Result<usize> {
        let board = Board::new(position, side, flipped);
        let mut cells = SCRATCH.take();
        cells.resize(self.cell_count, 0.0);
        board.write_cells(&mut cells);
        let count = boards::lend(board, |id| self.program.evaluate(id, self.shape, &cells));
        SCRATCH.set(cells);
        count
    }

    /// Says whether the program now holds this position's values. If not, the fault is kept.
    fn evaluate(&self, position: &dyn Position, side: Side) -> bool {
        let called = self.call((self.copy)(position), side, None).and_then(|count| {
            let Some(late) = (self.names.len()..count).find(|&name| self.program.value(name) != 0.0) else {
                return Ok(());
            };
            let what = self.program.names().get(late).filter(|name| !name.is_empty()).map(|name| quoted(name));
            Err(Error::new(format!(
                "evaluate returns {} here, and did not in the positions that it was first tried on. Return the same \
                 names everywhere.",
                what.unwrap_or("a bare number".into())
            )))
        });
        let fault = called.err().map(|error| located(error, position));
        let has_worked = fault.is_none();
        self.last().fault = fault;
        has_worked
    }

    /// What it prints for this position.
    pub fn printed(&self, position: &dyn AnyPosition, side: Side) -> String {
        self.evaluate(position, side);
        self.program.printed()
    }

    /// The cells that the overlay changes: those that are taken, or where pieces fall, those that could be filled.
    fn changeable(&self, position: &dyn Position, side: Side) -> Vec<usize> {
        let cells = Board::new((self.copy)(position), side, None).cells(self.cell_count);
        if !position.cell_facts().is_some_and(|facts| facts.is_filled_up()) {
            return (0..cells.len()).filter(|&cell| cells[cell] != 0.0).collect();
        }
        let rests = |cell: usize| cells.get(cell + self.width).is_none_or(|&below| below != 0.0);
        let is_covered =
            |cell: usize| (cell % self.width..cell).step_by(self.width).any(|above| cells[above] != 0.0);
        (0..cells.len()).filter(|&cell| cells[cell] == 0.0 && (rests(cell) || is_covered(cell))).collect()
    }

    fn explain(&self, position: &dyn Position, side: Side) -> Vec<Explained> {
        if !self.evaluate(position, side) {
            return Vec::new();
        }
        let given = |name: usize| {
            let mut marks = self.program.marks(name);
            for mark in marks.iter_mut().flatten() {
                mark.cells.retain(|&cell| usize::from(cell) < self.cell_count);
                mark.kind = Kind::of(&mark.cells);
            }
            Explained {
                value: self.program.value(name),
                by_change: marks.is_none(),
                marks: marks.unwrap_or_default(),
            }
        };
        let mut all: Vec<Explained> = (0..self.names.len()).map(given).collect();
        let cells =
            if all.iter().any(|own| own.by_change) { self.changeable(position, side) } else { Vec::new() };
        for cell in cells {
            // Code need not work on a board that no game can reach, such as one without a king.
            match self.call((self.copy)(position), side, Some(cell)) {
                Err(error) if error.in_code.as_ref().is_some_and(|fault| fault.is_too_slow) => break,
                Err(_) => continue,
                Ok(_) => {}
            }
            for (name, own) in all.iter_mut().enumerate().filter(|own| own.1.by_change) {
                let amount = own.value - self.program.value(name);
                if amount.abs() > ROUNDING * own.value.abs() {
                    own.marks.push(RawMark { kind: Kind::Cell, cells: vec![cell as Cell], amount });
                }
            }
        }
        all
    }
}

impl FeatureSet for Guest {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn feature(self: Arc<Self>, name: usize, first: Option<usize>) -> Arc<dyn CustomFeature> {
        Arc::new(Returned { guest: self, name, first })
    }
}

/// One of the names. The first in a formula makes the call, and is an input of the others.
struct Returned {
    guest: Arc<Guest>,
    name: usize,
    first: Option<usize>,
}

impl CustomFeature for Returned {
    fn value(&self, position: &dyn Position, side: Side, features: &[f64], _: &mut Vec<f64>) -> f64 {
        let has_values = match self.first {
            Some(first) => !features[first].is_nan(),
            None => self.guest.evaluate(position, side),
        };
        if has_values { self.guest.program.value(self.name) } else { f64::NAN }
    }

    fn marks(&self, position: &dyn Position, side: Side, features: &[f64]) -> Vec<RawMark> {
        self.explain(position, side, features).marks
    }

    fn explain(&self, position: &dyn Position, side: Side, _: &[f64]) -> Explained {
        if self.first.is_none() {
            let explained = self.guest.explain(position, side);
            self.guest.last().explained = explained;
        }
        let failed = Explained { value: f64::NAN, marks: Vec::new(), by_change: false };
        self.guest.last().explained.get(self.name).cloned().unwrap_or(failed)
    }

    fn cost(&self) -> u32 {
        match (self.first, self.guest.is_slow) {
            (Some(_), _) => 1,
            (None, true) => 200,
            (None, false) => 5,
        }
    }

    fn inputs(&self) -> &[usize] {
        self.first.as_slice()
    }

    fn fault(&self) -> Option<Error> {
        self.guest.last().fault.clone()
    }
}
