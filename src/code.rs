//! Telling code from a formula, and what can go wrong in it. `session::guest` runs it.

use crate::error::{Error, Result, refuse};
use serde::{Deserialize, Serialize};

pub const MAX_CODE_LENGTH: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Python,
    JavaScript,
}

impl Language {
    /// By how the text defines a function. Nothing for a formula, in which no two names follow each other.
    pub fn of(text: &str) -> Option<Self> {
        let has_line = |starts: &[&str]| {
            let begins = |line: &str, start: &str| {
                line.strip_prefix(start).is_some_and(|rest| rest.starts_with([' ', '\t']))
                    && line[start.len()..].trim_start().starts_with(|c: char| c.is_alphabetic() || c == '_')
            };
            let mut lines = text.split(['\n', '\r']).map(crate::text::trimmed);
            lines.any(|line| {
                line.contains(['(', '>', ':', '{']) && starts.iter().any(|start| begins(line, start))
            })
        };
        if has_line(&["def", "evaluate = lambda"])
            || text.contains("\nclass game:")
            || text.starts_with("class game:")
        {
            return Some(Self::Python);
        }
        has_line(&["export", "function", "const", "let", "var"]).then_some(Self::JavaScript)
    }

    /// The same of a text that is meant as code.
    pub fn read(text: &str) -> Result<Self> {
        if text.chars().count() > MAX_CODE_LENGTH {
            refuse!("This code is longer than the limit of {MAX_CODE_LENGTH} characters.");
        }
        Self::of(text).ok_or_else(|| {
            Error::new(
                "This defines no function. Begin with “def evaluate(board):” in Python, or with \
                 “export function evaluate(board) {” in JavaScript.",
            )
        })
    }

    /// Whether a line of the text begins to define this name. Only its sandbox can be sure.
    pub fn defines(text: &str, name: &str) -> bool {
        const LEADS: [&str; 7] = ["export", "const", "let", "var", "function", "def", "class"];
        text.split(['\n', '\r']).any(|line| {
            let mut words = line.trim_start_matches('\u{feff}').split([' ', '\t', '(', ':', '=']);
            words.find(|word| !LEADS.contains(word)) == Some(name)
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
        }
    }

    /// For an engine that has no sandbox.
    pub(crate) fn runs_elsewhere(self) -> Error {
        Error::new(format!(
            "This is {} code, not a formula. Code runs in the browser's sandbox: in the lab's editor and its \
             tournament, in a figure, and in plyground-render.",
            self.name()
        ))
    }
}

/// Where code has failed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct CodeFault {
    /// From 1.
    pub line: Option<u32>,
    /// What the call that failed had printed.
    pub printed: String,
    /// The board that it was given, in notation and as a picture's cells.
    pub position: Option<String>,
    pub cells: Vec<u8>,
    /// The call was stopped at its limit of time.
    pub is_too_slow: bool,
    /// It lies in a game's script, and not in a player's code.
    pub in_rules: bool,
}

#[cfg(test)]
mod tests {
    use super::Language::{self, JavaScript, Python};

    #[test]
    fn code_is_told_from_a_formula() {
        for (text, language) in [
            ("def evaluate(board):\n    return 1", Some(Python)),
            ("\u{feff}import math\r\n\r\n  def\tevaluate (board) :", Some(Python)),
            ("evaluate = lambda board: 1", Some(Python)),
            ("# function of x (old)\ndef search(board, depth): ...", Some(Python)),
            ("export function evaluate(board) { return 1 }", Some(JavaScript)),
            ("// def evaluate(board)\nconst evaluate = board => 1", Some(JavaScript)),
            ("3*centre + threes", None),
            ("def = count(cells, mine)\nlet = (2)\nconst  = 3\ndef * let", None),
            ("# def evaluate(board):\nfunction_1 = sum(cells, mine)\nfunction_1", None),
            ("", None),
        ] {
            assert_eq!(Language::of(text), language, "{text}");
        }
    }
}
