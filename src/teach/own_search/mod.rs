//! A student's own `search`, watched through its calls on the board and held against the textbook's. The sandbox only
//! records those calls. `cases` has what it is run on, `tree` lays its calls over the whole tree, and `judge` finds the
//! first that the textbook would not make, in whichever engine is trusted.

#![cfg_attr(any(not(target_arch = "wasm32"), small_engine), allow(dead_code))]

mod cases;
mod judge;
mod tree;

use super::Trace;
use crate::error::{Error, Result, refuse};
use crate::search::Algorithm;
use crate::session::Session;
use crate::session::guest::boards::{self, Board, Calls};
use crate::session::strategy::Method;
pub(crate) use cases::CASES;
use cases::Case;
use judge::{Convention, Judged};
use serde::{Deserialize, Serialize};

/// What a search did in one case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Watched {
    calls: Calls,
    value: f64,
    chosen: Option<String>,
    /// Why it gave no answer.
    fault: Option<String>,
    line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum SearchSlip {
    /// The code threw, or was stopped.
    Fault,
    /// It never calls `evaluate`.
    Unrated,
    /// It rates a node above the horizon, or looks for moves at the horizon.
    Shallow,
    Deep,
    /// It searches a node that should be cut, or passes over one that should not.
    MissingCut,
    WrongCut,
    Value,
    Move,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SearchMistake {
    slip: SearchSlip,
    /// In the trace: the node that it is about, and the step that shows it.
    node: usize,
    step: usize,
    /// The textbook's α, β and value at that point, in the node's parent for a cut.
    alpha: f64,
    beta: f64,
    value: f64,
}

/// One case, as it is stepped through.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WatchedSearch {
    game: &'static str,
    position: String,
    depth: u32,
    /// It is held against alpha-beta.
    prunes: bool,
    trace: Trace,
    /// What the search returned, with its move in words.
    value: f64,
    chosen: Option<String>,
    fault: Option<String>,
    line: Option<u32>,
    mistake: Option<SearchMistake>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SearchCheck {
    convention: Convention,
    cases: usize,
    /// Those with the right value and move, and those with just the textbook's visits.
    right_values: usize,
    right_visits: usize,
    /// Wrong answers first, and then by size.
    failures: Vec<WatchedSearch>,
}

/// Only so many cases that fail are drawn.
const MAX_FAILURES: usize = 6;

impl Session {
    fn watch(&self, case: &Case) -> Result<Watched> {
        let code = self.registry.code.as_ref().filter(|code| code.program.defines("search"));
        let program = &code.ok_or_else(|| Error::new("The code defines no search(board, depth)."))?.program;
        let board = Board::new(case.position.boxed(), case.side, None);
        Ok(match boards::watch(board, case.rating.clone(), |id| program.search(id, case.depth)) {
            (Ok((value, chosen)), calls) => Watched { calls, value, chosen, ..Watched::default() },
            (Err(Error { message, in_code, .. }), calls) => {
                let (line, is_too_slow) =
                    in_code.map_or((None, false), |fault| (fault.line, fault.is_too_slow));
                if is_too_slow {
                    refuse!("{message}");
                }
                Watched { calls, fault: Some(message), line, ..Watched::default() }
            }
        })
    }

    /// Whether the search that a student's is held against prunes.
    fn prunes(&self) -> bool {
        let is_plain = |algorithm| algorithm == Algorithm::Minimax || self.now().is_solitaire();
        !matches!(&self.strategy.method, Method::Search { settings, .. } if is_plain(settings.algorithm))
    }

    /// Runs the code's search on each case of the check.
    pub(crate) fn watch_cases(&self) -> Result<Vec<Watched>> {
        cases::all(self)?.iter().map(|case| self.watch(case)).collect()
    }

    /// Judges what [`Self::watch_cases`] gave, here or in another engine.
    pub(crate) fn check_search(&self, watched: &[Watched]) -> Result<SearchCheck> {
        let cases = cases::all(self)?;
        if watched.len() != cases.len() {
            refuse!("The search was not run on every case.");
        }
        let (convention, judged) = judge::all(&cases, watched, self.prunes())?;
        let count = |holds: fn(&Judged) -> bool| judged.iter().filter(|own| holds(own)).count();
        let mut failed: Vec<usize> =
            (0..cases.len()).filter(|&case| judged[case].finding.is_some()).collect();
        failed.sort_by_key(|&case| {
            (judged[case].has_right_answer, !cases[case].is_tree, judged[case].tree.size())
        });
        let shown = |&case: &usize| judged[case].shown(&cases[case], &watched[case]);
        Ok(SearchCheck {
            convention,
            cases: cases.len(),
            right_values: count(|own| own.has_right_answer),
            right_visits: count(|own| own.has_right_visits),
            failures: failed.iter().take(MAX_FAILURES).map(shown).collect(),
        })
    }

    /// The code's search of the position on the board, with the player's own evaluation.
    pub(crate) fn watch_here(&self) -> Result<WatchedSearch> {
        let case = cases::here(self)?;
        let watched = self.watch(&case)?;
        let (_, judged) =
            judge::all(std::slice::from_ref(&case), std::slice::from_ref(&watched), self.prunes())?;
        Ok(judged[0].shown(&case, &watched))
    }
}
