//! A formula's value in one position, traced back to terms and cells.

use super::terms::{Formula, Term};
use crate::error::Result;
use crate::game::{Cell, Explained, Kind, Position, RawMark, Scope, Side};
use serde::Serialize;

/// A formula's value and where it comes from.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Evaluation {
    pub value: f64,
    pub terms: Vec<TermValue>,
}

/// One top-level summand of a formula.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct TermValue {
    pub text: String,
    /// Its start and end in the formula, counted in characters from 0.
    pub span: (usize, usize),
    /// Its leading number, or ±1.
    pub weight: f64,
    /// Its value without the weight.
    pub factor: f64,
    pub value: f64,
    pub features: Vec<String>,
    /// If so, its marks are weighted and add up to its value. If not, they are its features' custom.
    pub linear: bool,
    pub marks: Vec<Mark>,
    /// Each mark is what the term loses when its cell is emptied or filled, so they need not add up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub by_change: bool,
}

/// Some cells, and what they count for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Mark {
    pub feature: String,
    pub kind: Kind,
    /// Numbered in reading order from the top left.
    pub cells: Vec<Cell>,
    pub amount: f64,
    /// Marks about the move lie on the board as it was before anything was cleared from it.
    pub scope: Scope,
}

/// Explains `formula` for `side` in a position whose built-in features report `marks_of(feature)`.
pub fn explain(
    formula: &Formula,
    position: &dyn Position,
    side: Side,
    marks_of: &dyn Fn(usize) -> Vec<RawMark>,
) -> Result<Evaluation> {
    let (mut marks, mut features) = (Vec::new(), Vec::new());
    for feature in 0..formula.feature_count() {
        let found = match formula.custom(feature) {
            _ if !formula.uses(feature) => Explained::of(Vec::new()),
            Some(custom) => custom.1.explain(position, side, &features),
            None => Explained::of(marks_of(feature)),
        };
        features.push(found.value);
        marks.push(found);
    }
    let mut stack = Vec::new();
    let explain_term = |(index, term): (usize, &Term)| TermValue {
        text: formula.term_text(term),
        span: (term.summand.span.start, term.summand.span.end),
        weight: term.summand.weight,
        factor: term.factor(&features, &mut stack),
        value: term.value(&features, &mut stack),
        features: formula.features_in(index),
        linear: term.linear.is_some(),
        marks: term_marks(formula, term, &marks),
        by_change: term.features.iter().any(|&feature| marks[feature].by_change),
    };
    let terms: Vec<TermValue> = formula.terms.iter().enumerate().map(explain_term).collect();
    let value = terms.iter().fold(0.0, |sum, term| sum + term.value);
    if !value.is_finite() {
        return Err(formula.not_finite(&features, &position.text()));
    }
    Ok(Evaluation { value, terms })
}

fn term_marks(formula: &Formula, term: &Term, raw: &[Explained]) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut add = |feature: usize, kind, cells: &[Cell], amount: f64| {
        if amount != 0.0 {
            let (feature, scope) = (formula.name(feature).into(), formula.scope(feature));
            marks.push(Mark { feature, kind, cells: cells.to_vec(), amount, scope });
        }
    };
    for &feature in &term.features {
        let weight = term.linear.as_ref().map_or(1.0, |linear| linear.weight(feature));
        for mark in &raw[feature].marks {
            add(feature, mark.kind, &mark.cells, weight * mark.amount);
        }
    }
    if let (Some(linear), Some(&feature)) = (&term.linear, term.features.first()) {
        add(feature, Kind::Constant, &[], linear.constant);
    }
    marks
}
