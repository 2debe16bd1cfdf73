//! What a student hands in: a formula or code under a comment that names its author, as text, a scene's JSON or a link.

use super::competition::{Competition, Submission};
use crate::code::Language;
use crate::error::{Error, Result, refuse};
use crate::formula::Formula;
use crate::scene::{self, Player, Scene, is_scene};
use crate::session::erased::AnyPosition;
use crate::session::registry::Registry;
use crate::session::strategy::Strategy;
use crate::text::{is_invisible, quoted, trimmed};
use std::collections::BTreeSet;

const SIGNATURE: &str = "# Entry of ";
const MAX_NAME_LENGTH: usize = 100;

/// The author's name, and the formula under it.
fn signed(formula: &str) -> Option<(&str, &str)> {
    trimmed(formula).strip_prefix(SIGNATURE)?.split_once('\n')
}

pub fn unsigned(formula: &str) -> &str {
    signed(formula).map_or(formula, |parts| parts.1)
}

pub fn author_of(text: &str) -> Option<String> {
    let formula = if is_scene(text) { scene::legible_field(text, "formula")? } else { text.into() };
    Some(signed(&formula)?.0.trim().into())
}

/// Elsewhere an unknown field gets a warning, but the student is not there to see one.
pub fn whole_scene(text: &str) -> Result<Scene> {
    let reading = scene::read(text)?;
    match reading.passed_over.first() {
        Some(name) => refuse!("A scene has no field {}, so it is not clear what was meant.", quoted(name)),
        None => Ok(reading.scene),
    }
}

/// Of a scene or a link only the formula and the code count, so that no entry brings settings of its own.
pub fn player_in(text: &str, start: &dyn AnyPosition, registry: &Registry) -> Result<Player> {
    if !is_scene(text) && Language::of(text).is_some() {
        return Ok(Player { code: Some(text.into()), ..Player::default() });
    }
    let no_formula = || Error::new("This entry has no formula.");
    let text = trimmed(text);
    if text.is_empty() {
        return Err(no_formula());
    }
    if !is_scene(text) {
        // A spreadsheet leaves these in front.
        let formula = text.trim_start_matches(['\'', '=']).replace("\r\n", "\n").replace('\r', "\n");
        return Ok(Player { formula: Some(formula), ..Player::default() });
    }
    let Scene { game, player, .. } = whole_scene(text)?;
    if Registry::name_of(&game)? != start.info().name {
        refuse!("This entry is for {}, not for {}.", quoted(&game), start.info().title);
    }
    if player.code.is_some() {
        return Ok(Player { code: player.code, formula: player.formula, ..Player::default() });
    }
    if player.formula.is_none() && player.preset.is_none() {
        refuse!("This entry names no formula or player. It may be the class's link, sent back as it came.");
    }
    let player = Player { formula: player.formula, preset: player.preset, ..Player::default() };
    let formula = Strategy::new(&player, start, registry)?.resolved.formula.ok_or_else(no_formula)?;
    Ok(Player { formula: Some(formula), ..Player::default() })
}

impl Competition {
    /// Whether the text holds code, or a formula of this game, whatever the rules say of it.
    pub(crate) fn parses(&self, text: &str) -> Result<()> {
        let start = self.start.as_ref();
        match player_in(text, start, &self.registry)? {
            Player { code: Some(code), .. } => Language::read(&code).map(drop),
            Player { formula, .. } => {
                Formula::parse(&formula.unwrap_or_default(), &self.registry.vocabulary(start)).map(drop)
            }
        }
    }
}

/// Each entry's name, with a number after one that is taken. The order in which they came never matters.
pub fn unique_names(entries: &[Submission], taken: &[String]) -> Vec<String> {
    let tidy = |entry: &Submission| {
        let visible: String =
            entry.name.chars().filter(|&c| !is_invisible(c)).take(MAX_NAME_LENGTH).collect();
        let words: Vec<&str> = visible
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty())
            .collect();
        if words.is_empty() { "Unnamed".into() } else { words.join(" ") }
    };
    let mut names: Vec<String> = entries.iter().map(tidy).collect();
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_key(|&index| (&names[index], &entries[index].text));
    let given: BTreeSet<String> = names.iter().cloned().collect();
    let mut taken: BTreeSet<String> = taken.iter().cloned().collect();
    for index in order {
        if !taken.insert(names[index].clone()) {
            let mut numbered = (2..).map(|number| format!("{} ({number})", names[index]));
            names[index] =
                numbered.find(|name| !given.contains(name) && taken.insert(name.clone())).unwrap_or_default();
        }
    }
    names
}
