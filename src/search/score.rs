//! What a search makes of a position, and how to say it.

use super::settings::MAX_DEPTH;
use crate::decimal;
pub use crate::game::{Score, WIN};
use serde::Serialize;

impl Score {
    /// As much of a score as its value alone can tell.
    pub fn from_value(value: f64) -> Self {
        let over = plies_to_end(value).is_some();
        Self { value, lost: f32::from(over && value < 0.0), over: f32::from(over) }
    }

    /// The solver's outcome, from −1 to 1, for a move that a search gave this score. The search's value only
    /// ranks equal outcomes, unless it has seen the end itself.
    pub fn solved(self, outcome: i32) -> Self {
        let (outcome, rank) = (f64::from(outcome), self.value / (self.value.abs() + 1_000.0));
        let value = match plies_to_end(self.value) {
            Some(_) if self.value * outcome > 0.0 => return self,
            _ if outcome == 0.0 => SOLVED_DRAW * (2.0 + rank),
            _ => outcome * (WIN - 2.0 * SOLVED_RANGE) + SOLVED_RANGE * rank,
        };
        Self { value, lost: f32::from(outcome < 0.0), over: 1.0 }
    }

    /// The plies to a certain win or loss that a search has seen.
    pub fn plies_to_end(self) -> Option<f64> {
        plies_to_end(self.value).filter(|_| self.over == 1.0)
    }

    /// No deeper search could change its outcome.
    pub fn is_certain(self) -> bool {
        self.is_solved() || self.plies_to_end().is_some()
    }

    /// Both are sure to end in a win, a draw or a loss, and in the same.
    pub fn ends_like(self, other: Self) -> bool {
        self.is_certain() && other.is_certain() && (self.value - other.value).abs() < WIN / 2.0
    }

    pub fn is_solved(self) -> bool {
        let is_near = |centre: f64, range: f64| (self.value.abs() - centre).abs() <= range;
        self.over == 1.0
            && (is_near(WIN - 2.0 * SOLVED_RANGE, SOLVED_RANGE) || is_near(2.0 * SOLVED_DRAW, SOLVED_DRAW))
    }

    /// Words to show for a value that comes from a finished game, not from the formula.
    pub fn words(self, solitaire: bool) -> Option<String> {
        let loss = if solitaire { "game over" } else { "a loss" };
        Some(match self.verdict(solitaire)? {
            Verdict::Certain(result, None) => result.into(),
            Verdict::Certain(result, Some(plies)) => format!("{result} in {}", decimal::write(plies)),
            Verdict::Odds(Some(won), Some(lost)) => {
                format!("{} chance of a win, {} of a loss", percent(won), percent(lost))
            }
            Verdict::Odds(Some(won), None) => format!("{} chance of a win", percent(won)),
            Verdict::Odds(None, lost) => format!("{} chance of {loss}", percent(lost?)),
        })
    }

    /// The same words in a few characters, if they are of chances: "10% risk", "W60 L5".
    pub fn brief_odds(self, solitaire: bool) -> Option<String> {
        let Verdict::Odds(won, lost) = self.verdict(solitaire)? else { return None };
        Some(match (won.map(percent), lost.map(percent)) {
            (Some(won), Some(lost)) => format!("W{won} L{lost}").replace('%', ""),
            (Some(won), None) => format!("{won} win"),
            (_, lost) => format!("{} {}", lost?, if solitaire { "risk" } else { "loss" }),
        })
    }

    fn verdict(self, solitaire: bool) -> Option<Verdict> {
        let certain = self.over > 0.999_99;
        Some(match (self.lost > 0.0, plies_to_end(self.value)) {
            (true, _) if solitaire && !certain => Verdict::Odds(None, Some(self.lost)),
            (true, _) if solitaire => Verdict::Certain("game over", None),
            (true, None) if self.is_solved() => Verdict::Certain("loses", None),
            (false, None) if self.is_solved() => {
                Verdict::Certain(if self.value > 1.0 { "wins" } else { "draw" }, None)
            }
            (true, plies @ Some(_)) => Verdict::Certain("loses", plies),
            (false, plies @ Some(_)) if certain => Verdict::Certain("wins", plies),
            (false, None) if certain && self.value == 0.0 => Verdict::Certain("draw", None),
            // An average over an opponent's moves, whose value is a win times the lead of wins over losses.
            _ => {
                let won = ((self.value / WIN) as f32 + self.lost).min(self.over - self.lost);
                let lost = (self.lost > 0.0 && self.lost < 1.0).then_some(self.lost);
                Verdict::Odds((won > LEAST_ODDS).then_some(won), lost)
            }
        })
    }
}

/// What a score says of the end of the game.
enum Verdict {
    /// With the plies until then, if they are known.
    Certain(&'static str, Option<f64>),
    /// The chances of a win and of a loss, where they are worth telling.
    Odds(Option<f32>, Option<f32>),
}

/// A solved win is worth a little less than any that a search has seen, and a solved draw next to nothing.
const SOLVED_RANGE: f64 = 1_000.0;
const SOLVED_DRAW: f64 = 1e-4;

/// Less than this may be the formula's part of a value.
const LEAST_ODDS: f32 = 1e-4;

/// To a tenth, since against a random opponent it is an average.
fn plies_to_end(value: f64) -> Option<f64> {
    let plies = WIN - value.abs();
    (0.0..=f64::from(MAX_DEPTH)).contains(&plies).then_some(f64::from((plies * 10.0 + 0.5) as u32) / 10.0)
}

fn percent(share: f32) -> String {
    match (share * 1000.0 + 0.5) as u32 {
        0 => "<0.1%".into(),
        995.. => ">99%".into(),
        tenths @ ..100 if tenths % 10 != 0 => format!("{}.{}%", tenths / 10, tenths % 10),
        tenths => format!("{}%", (tenths + 5) / 10),
    }
}

/// How a node's value stands to its true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    Exact,
    AtMost,
    AtLeast,
}

/// Whether `value` is as good as `best`, allowing for the order in which a sum was added.
pub fn ties(value: f64, best: f64) -> bool {
    best - value <= 1e-9 + 1e-12 * best.abs()
}

/// The indices of the merits that tie for the best.
pub fn tied_best(merits: &[f64]) -> Vec<usize> {
    let best = merits.iter().fold(f64::NEG_INFINITY, |best, &merit| best.max(merit));
    (0..merits.len()).filter(|&i| ties(merits[i], best)).collect()
}
