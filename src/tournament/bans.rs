//! What an entry may not use.

use super::rules::Rules;
use crate::error::{Result, refuse};
use crate::formula::{Formula, Vocabulary};
use crate::game::{Preset, Style};
use crate::session::erased::AnyPosition;
use crate::text::quoted;

/// Every feature that a formula defines for itself.
pub const TYPED: &str = "typed";
/// Every feature that it does not.
pub const BUILT_IN: &str = "built-in";
/// The formulas of the presets.
pub const PRESETS: &str = "presets";

/// A student may well think of fewer features than this in a preset's proportions.
const LEAST_COPIED: usize = 4;
/// A copy may have changed one weight in so many,
const ONE_CHANGED_IN: usize = 8;
/// and the others by this share.
const TOLERANCE: f64 = 0.05;

pub fn check(
    formula: &Formula,
    rules: &Rules,
    start: &dyn AnyPosition,
    vocabulary: &Vocabulary,
) -> Result<()> {
    for (index, feature) in formula.names().into_iter().enumerate().filter(|item| formula.uses(item.0)) {
        let is_coded =
            vocabulary.code.as_ref().is_some_and(|code| code.names().iter().any(|own| own == feature));
        if is_coded && index >= vocabulary.features.len() {
            continue;
        }
        let is_typed =
            index >= vocabulary.features.len() && vocabulary.host_features.iter().all(|own| own.0 != feature);
        if is_typed && rules.bans(TYPED) {
            refuse!("The rules ban typed features, and this formula has {}.", quoted(feature));
        }
        if !is_typed && rules.bans(BUILT_IN) {
            refuse!(
                "The rules ban built-in features, such as {}. Type features of your own.",
                quoted(feature)
            );
        }
        if !is_typed && rules.bans(feature) {
            refuse!("The rules ban the feature {}.", quoted(feature));
        }
    }
    if rules.bans(PRESETS)
        && let Some(preset) = copied_preset(formula, start, vocabulary)
    {
        refuse!("The rules ban the presets' formulas, and this has the weights of {}.", quoted(preset.name));
    }
    Ok(())
}

/// The game's first preset is where everyone starts, so it is free to build on.
fn copied_preset(
    formula: &Formula,
    start: &dyn AnyPosition,
    vocabulary: &Vocabulary,
) -> Option<&'static Preset> {
    let weights_of = |preset: &Preset| match preset.style {
        Style::Search(text, _) => Some(weights(&Formula::parse(text, vocabulary).ok()?, vocabulary)),
        _ => None,
    };
    let own = weights(formula, vocabulary);
    let first = weights_of(start.info().presets.first()?);
    let is_copied = |theirs: Vec<f64>| Some(&theirs) != first.as_ref() && has_proportions(&own, &theirs);
    start.info().presets.iter().find(|preset| weights_of(preset).is_some_and(is_copied))
}

/// What one more of each built-in feature adds, however the terms are ordered, bracketed or split.
fn weights(formula: &Formula, vocabulary: &Vocabulary) -> Vec<f64> {
    let count = formula.names().len();
    let value = |raised: Option<usize>| -> f64 {
        let features: Vec<f64> = (0..count).map(|feature| f64::from(Some(feature) == raised)).collect();
        formula.term_values(&features).iter().sum()
    };
    let rest = value(None);
    (0..vocabulary.features.len()).map(|feature| value(Some(feature)) - rest).collect()
}

/// Whether `own` holds a multiple of `theirs`, whatever else it has.
fn has_proportions(own: &[f64], theirs: &[f64]) -> bool {
    let ratios: Vec<f64> =
        own.iter().zip(theirs).filter(|pair| *pair.1 != 0.0).map(|(own, theirs)| own / theirs).collect();
    let sharing =
        |scale: f64| ratios.iter().filter(|&ratio| (ratio / scale - 1.0).abs() <= TOLERANCE).count();
    let needed = ratios.len() - ratios.len() / ONE_CHANGED_IN;
    ratios.len() >= LEAST_COPIED && ratios.iter().any(|&scale| scale > 0.0 && sharing(scale) >= needed)
}
