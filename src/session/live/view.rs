//! A position with its overlay: the one on screen, or any further down the search tree.

use super::LiveSession;
use crate::error::{Error, Result, refuse};
use crate::formula::{Evaluation, explain};
use crate::game::{Actor, Kind, Move, Picture, RawMark, Scope, Side};
use crate::search::MAX_DEPTH;
use crate::session::erased::AnyPosition;
use crate::session::strategy::{Method, Strategy};
use crate::text::quoted;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PositionView {
    pub position: String,
    pub picture: Picture,
    /// Missing if the player has no formula, or it fails here.
    pub evaluation: Option<Evaluation>,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "EngineError | undefined"))]
    pub fault: Option<Error>,
}

impl LiveSession {
    /// The position that these moves and steps of chance lead to from the one on screen.
    pub fn look(&self, path: &[String]) -> Result<PositionView> {
        look(&self.session.strategy, self.session.now(), path, self.rated())
    }
}

/// The steps that `path` spells from `root`, as far as they can be played.
pub fn follow(root: &dyn AnyPosition, path: &[String]) -> Vec<Move> {
    let (mut position, mut steps) = (root.boxed(), Vec::new());
    for text in path.iter().take(2 * MAX_DEPTH as usize) {
        let mut choices = position.steps();
        position.quiescence_moves(&mut choices);
        let listed = choices.into_iter().find(|&step| position.move_text(step) == *text);
        // A person has moves that no search lists, such as a hold.
        let Some(step) = listed.or_else(|| position.read_move(text).ok()) else { break };
        position.play(step);
        steps.push(step);
    }
    steps
}

pub(crate) fn look(
    strategy: &Strategy,
    root: &dyn AnyPosition,
    path: &[String],
    side: Side,
) -> Result<PositionView> {
    let steps = follow(root, path);
    if let Some(text) = path.get(steps.len()) {
        refuse!("{} cannot be played there.", quoted(text));
    }
    // The positions after each move of the line but the last.
    let (mut position, mut earlier, mut moved) = (root.boxed(), Vec::new(), false);
    for step in steps {
        if let Actor::Player(_) = position.actor() {
            earlier.extend(std::mem::replace(&mut moved, true).then(|| position.boxed()));
        }
        position.play(step);
    }
    let text = position.text();
    let evaluated = if let Method::Search { formula, settings, .. } = &strategy.method {
        let features = position.features();
        Some(explain(formula, position.as_ref(), side, &|feature| {
            let mut marks = position.feature_marks(feature, side);
            if settings.accumulate && features[feature].scope == Scope::Move {
                let amount = earlier.iter().map(|before| before.feature_value(feature, side)).sum();
                marks.push(RawMark { kind: Kind::Earlier, cells: Vec::new(), amount });
            }
            marks
        }))
    } else {
        None
    };
    let (evaluation, fault) = match evaluated.transpose() {
        Ok(evaluation) => (evaluation, None),
        Err(fault) => (None, Some(fault)),
    };
    Ok(PositionView { position: text, picture: position.picture(), evaluation, fault })
}
