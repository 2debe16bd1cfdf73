//! What the rest of the engine takes for granted of a game, checked along random games. The tests run it on every game
//! in the registry, and the lab's editor on a script.

#[cfg(test)]
mod tests;

use super::Session;
use super::erased::AnyPosition;
use super::registry::Registry;
use super::strategy::Strategy;
use crate::error::{Error, Result, refuse};
use crate::game::{Actor, Cell, Dice, Move, Options, Side};
use crate::text::quoted;
use serde::Serialize;

const MAX_STEPS: u64 = 10_000;
const MAX_GAMES: u64 = 30;

/// How much was checked.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Conformance {
    pub games: u64,
    pub positions: u64,
}

struct Suite<'a> {
    registry: &'a Registry,
    options: &'a Options,
}

impl Session {
    /// Plays random games to their ends, and checks about so many of their positions.
    pub(crate) fn conformance(&self, most: u64) -> Result<Conformance> {
        let (registry, options) = (&self.registry, &self.scene.options);
        let (start, mut tally) = (registry.open(&self.scene.game, None, options)?, Conformance::default());
        if let Actor::Nobody(_) = start.actor() {
            refuse!("The game is over before its first move.");
        }
        for preset in start.info().presets {
            Strategy::named(preset.name, start.as_ref(), registry)
                .map_err(|error| Error::new(format!("In the game's formula: {error}")))?;
        }
        while tally.games < MAX_GAMES && tally.positions < most {
            random_game(start.as_ref(), Dice::for_game(1, tally.games), |position| {
                tally.positions += u64::from(tally.positions < 2 * most);
                if tally.positions == 2 * most { Ok(()) } else { Suite { registry, options }.check(position) }
            })?;
            tally.games += 1;
        }
        Ok(tally)
    }
}

/// Shows `check` every position of a game, the last too.
fn random_game(
    start: &dyn AnyPosition,
    dice: Dice,
    mut check: impl FnMut(&dyn AnyPosition) -> Result<()>,
) -> Result<()> {
    let mut position = start.boxed();
    let located = |error: Error, position: &dyn AnyPosition| {
        Error::new(format!("{error} The position is {}.", position.text()))
    };
    for roll in 0..MAX_STEPS {
        check(position.as_ref()).map_err(|error| located(error, position.as_ref()))?;
        let mut choices = Vec::new();
        if position.wants_deal() {
            position.chances(&mut choices);
        } else {
            choices.extend(position.steps().into_iter().map(|step| (step, 1.0)));
        }
        let Some(step) = dice.pick(roll, &choices) else { return Ok(()) };
        position.play(step);
    }
    let endless =
        format!("A game of random moves has not ended after {MAX_STEPS} of them. Add a rule that ends it.");
    Err(located(Error::new(endless), position.as_ref()))
}

fn texts(position: &dyn AnyPosition) -> Vec<String> {
    position.steps().into_iter().map(|step| position.move_text(step)).collect()
}

impl Suite<'_> {
    fn check(&self, position: &dyn AnyPosition) -> Result<()> {
        steps_have_texts_of_their_own(position)?;
        probabilities_add_up(position)?;
        marks_add_up(position)?;
        all_lies_on_the_board(position)?;
        self.survives_its_text(position)
    }

    /// A script is asked anew about the position that is read back, so this also finds one that keeps a state aside.
    fn survives_its_text(&self, position: &dyn AnyPosition) -> Result<()> {
        // A position's text does not say how often it has come up.
        let has_repeated = position.caveat().is_some_and(|caveat| caveat.contains("three times"));
        if position.actor() == Actor::Chance || has_repeated {
            return Ok(());
        }
        let (text, steps) = (position.text(), position.steps());
        let again = self.registry.open(position.info().name, Some(&text), self.options)?;
        if again.text() != text {
            refuse!("This position reads back as {}.", again.text());
        }
        let why = "Rules can neither draw random numbers nor keep anything outside the board.";
        if (again.actor(), again.steps(), texts(again.as_ref()))
            != (position.actor(), steps.clone(), texts(position))
        {
            refuse!("The same board has given other moves or another outcome the second time. {why}");
        }
        for step in steps {
            let name = position.move_text(step);
            if position.read_move(&name) != Ok(step) {
                refuse!("The move {} cannot be told from another by its name.", quoted(&name));
            }
            if position.after(step).text() != again.after(step).text() {
                refuse!("The move {name} has led to another board the second time. {why}");
            }
        }
        Ok(())
    }
}

fn steps_have_texts_of_their_own(position: &dyn AnyPosition) -> Result<()> {
    let mut texts = texts(position);
    if texts.is_empty() != matches!(position.actor(), Actor::Nobody(_)) {
        refuse!("There must be a move for as long as the game goes on, and no longer.");
    }
    if let Some(text) = texts.iter().find(|text| text.is_empty() || text.contains([' ', ','])) {
        refuse!("{} cannot name a move, which needs a name without spaces or commas.", quoted(text));
    }
    texts.sort_unstable();
    match texts.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => refuse!("The move {} is listed twice.", pair[0]),
        None => Ok(()),
    }
}

fn probabilities_add_up(position: &dyn AnyPosition) -> Result<()> {
    let mut chances: Vec<(Move, f64)> = Vec::new();
    if position.actor() == Actor::Chance || position.wants_deal() {
        position.chances(&mut chances);
        let sum: f64 = chances.iter().map(|chance| chance.1).sum();
        if (sum - 1.0).abs() > 1e-9
            || chances.iter().any(|chance| chance.1 <= 0.0)
            || position.info().chance.is_none()
        {
            refuse!("Chance's probabilities must be above 0, and add up to 1.");
        }
    }
    Ok(())
}

/// Features that play games of their own are left to the tests of their games.
fn cheap_features(position: &dyn AnyPosition) -> impl Iterator<Item = (usize, &'static str)> {
    position.features().into_iter().enumerate().filter(|own| own.1.cost == 1).map(|own| (own.0, own.1.name))
}

fn marks_add_up(position: &dyn AnyPosition) -> Result<()> {
    for (feature, name) in cheap_features(position) {
        for side in 0..position.info().sides.len() as Side {
            let value = position.feature_value(feature, side);
            let sum: f64 = position.feature_marks(feature, side).iter().map(|mark| mark.amount).sum();
            if (sum - value).abs() > 1e-9 * (1.0 + value.abs()) {
                refuse!(
                    "The marks of the feature {name} do not add up to its value, or it has not given the same twice."
                );
            }
        }
    }
    Ok(())
}

fn all_lies_on_the_board(position: &dyn AnyPosition) -> Result<()> {
    let picture = position.picture();
    let marks = cheap_features(position).flat_map(|feature| position.feature_marks(feature.0, 0));
    let mut cells: Vec<Cell> = [picture.removed, picture.placed, picture.accents].concat();
    cells.extend(picture.slides.iter().flat_map(|slide| [slide.0, slide.1]));
    cells.extend(position.steps().into_iter().flat_map(|step| position.move_cells(step)));
    cells.extend(marks.flat_map(|mark| mark.cells));
    let count = picture.width * picture.height;
    if picture.cells.len() as u32 != count || cells.iter().any(|&cell| u32::from(cell) >= count) {
        refuse!("A move, a mark or the picture points at a cell that the board does not have.");
    }
    Ok(())
}
