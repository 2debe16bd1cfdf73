//! Perfect play, by searching to the end of the game.

use super::decision::{Best, Decider, RatedMove};
use super::erased::AnyPosition;
use super::registry::Registry;
use super::strategy::Strategy;
use crate::error::{Result, refuse};
use crate::game::{Actor, Dice, Move, Outcome, Solved};
use crate::job::Job;
use crate::scene::Player;
use crate::search::MAX_DEPTH;
use serde::Serialize;

/// About half a minute.
const MAX_NODES: u64 = 300_000_000;

/// What perfect play leads to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Solution {
    /// `win`, `draw` or `loss`, for the side to move.
    pub outcome: &'static str,
    /// The moves that keep that outcome.
    pub best: Vec<String>,
    pub moves: Vec<SolvedMove>,
    /// Connect Four: 1 for a win with one's last disc, 2 with the one before, and so on; negative for a loss.
    pub score: Option<i32>,
}

/// What perfect play leads to after one move, for the side that makes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SolvedMove {
    #[serde(rename = "move")]
    pub text: String,
    /// The move in plain words.
    pub label: String,
    pub outcome: &'static str,
    /// The outcome with the plies to it: "wins in 3".
    pub words: String,
}

pub(crate) fn solve(position: &dyn AnyPosition) -> Result<Solution> {
    if position.info().viewpoint.is_some() {
        refuse!("A textbook tree has values, and no wins or losses to solve. Ask for its best move.");
    }
    if position.info().chance.is_some() {
        refuse!("{} is a game of chance, so it has no exact solution.", position.info().title);
    }
    if let Actor::Nobody(outcome) = position.actor() {
        let outcome = match outcome {
            Outcome::Draw | Outcome::Rated => "draw",
            Outcome::Lost(side) if side == position.last_mover() => "win",
            Outcome::Lost(_) => "loss",
        };
        return Ok(Solution { outcome, best: Vec::new(), moves: Vec::new(), score: None });
    }
    let (moves, score) = if position.info().small { (searched(position)?, None) } else { solved(position)? };
    let outcome = ["win", "draw"]
        .into_iter()
        .find(|&item| moves.iter().any(|step| step.outcome == item))
        .unwrap_or("loss");
    let best =
        moves.iter().filter(|solved| solved.outcome == outcome).map(|solved| solved.text.clone()).collect();
    Ok(Solution { outcome, best, moves, score })
}

fn searched(position: &dyn AnyPosition) -> Result<Vec<SolvedMove>> {
    let solver = Strategy::new(
        &Player { formula: Some("0".into()), ..Player::default() },
        position,
        &Registry::full(),
    )?;
    let mut decider = Decider::untraced(&solver, position);
    decider.begin(position, None, MAX_DEPTH..=MAX_DEPTH, (Dice::for_player(0, 0), 0));
    let decision = Best::new(position, decider, solver).finish()?;
    let solved = |rated: RatedMove| SolvedMove {
        outcome: outcome_of(rated.value),
        words: rated.words.unwrap_or_default(),
        text: rated.text,
        label: rated.label,
    };
    Ok(decision.moves.into_iter().map(solved).collect())
}

fn solved(position: &dyn AnyPosition) -> Result<(Vec<SolvedMove>, Option<i32>)> {
    let Some(solver) = position.capabilities().solver() else {
        refuse!("{} is too large to solve. Ask for its best move.", position.info().title);
    };
    let Some(Solved { outcomes, score }) = solver.solve(MAX_NODES) else {
        refuse!(
            "This is too early in the game to solve within {MAX_NODES} positions. Play some more moves first."
        );
    };
    let solved = |(step, outcome): (Move, i32)| SolvedMove {
        text: position.move_text(step),
        label: position.move_label(step),
        outcome: outcome_of(Some(outcome.into())),
        words: ["loses", "draw", "wins"][(outcome + 1) as usize].into(),
    };
    Ok((position.steps().into_iter().zip(outcomes).map(solved).collect(), score))
}

fn outcome_of(value: Option<f64>) -> &'static str {
    match value {
        Some(value) if value > 0.0 => "win",
        Some(value) if value < 0.0 => "loss",
        _ => "draw",
    }
}
