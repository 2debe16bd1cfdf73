//! What a game offers: its features, presets and rules, in words.

use super::erased::AnyPosition;
use crate::formula::{self, FUNCTIONS, Vocabulary};
use crate::game::{Capability, GameInfo, Preset, Scope, Sizes, Style, Theme};
use crate::search::Aid;
use serde::Serialize;

/// The names that can be used with a game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Catalogue {
    pub game: &'static str,
    pub title: &'static str,
    pub sides: Vec<&'static str>,
    /// The fields of a scene's options that apply.
    pub options: Vec<&'static str>,
    /// The boards that `size` can ask for, in a game that has a usual one and plain others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sizes: Option<BoardSizes>,
    /// What a step of chance is called, if the game has any.
    pub chance: Option<&'static str>,
    /// What it can do that not every game can.
    pub capabilities: Vec<Capability>,
    pub features: Vec<FeatureEntry>,
    pub constants: Vec<Entry>,
    pub functions: Vec<Entry>,
    /// What a typed feature can range over, and what it can ask of each.
    pub parts: Vec<Entry>,
    pub facts: Vec<Entry>,
    pub presets: Vec<PresetEntry>,
    pub rules: Vec<Entry>,
    /// What can help a search in this game.
    pub aids: Vec<AidEntry>,
}

/// The range of a board's width and height.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct BoardSizes {
    pub least: usize,
    pub most: usize,
    /// The two are equal, and even.
    pub is_even_square: bool,
    /// How many in a line win this game, if that can be chosen.
    pub in_a_row: Option<usize>,
}

/// Something that helps a search.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct AidEntry {
    pub name: &'static str,
    pub description: &'static str,
    /// It changes no value.
    pub exact: bool,
}

fn aids(info: &GameInfo) -> Vec<AidEntry> {
    let entry =
        |aid: Aid| AidEntry { name: aid.name(), description: aid.description(), exact: aid.is_exact() };
    Aid::ALL.into_iter().filter(|aid| aid.suits(info)).map(entry).collect()
}

/// A name and what it means.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Entry {
    pub name: &'static str,
    pub description: &'static str,
}

/// Something that a formula can count.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct FeatureEntry {
    pub name: &'static str,
    /// Its meaning in two to four words.
    pub gist: &'static str,
    pub description: &'static str,
    pub scope: Scope,
    /// Less of it is usually better, so its weight is usually negative.
    pub lower_is_better: bool,
    /// The kind of term that it is, where one fits.
    pub kind: Option<Theme>,
    /// The feature in the formula language, if that can express it.
    pub definition: Option<&'static str>,
}

/// A ready-made player.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PresetEntry {
    pub name: &'static str,
    pub description: &'static str,
    pub formula: Option<&'static str>,
}

impl Catalogue {
    pub(super) fn of(position: &dyn AnyPosition, vocabulary: &Vocabulary, sizes: Option<&Sizes>) -> Self {
        let info = position.info();
        let entry = |name, description| Entry { name, description };
        let layout = vocabulary.layout.as_ref();
        let entries =
            |words: Vec<_>| words.into_iter().map(|(name, text)| entry(name, text)).collect::<Vec<_>>();
        let [folds, parts, facts] =
            layout.map(|layout| formula::words(layout).map(entries)).unwrap_or_default();
        let definition =
            |name| layout?.definitions.iter().find(|definition| definition.0 == name).map(|item| item.1);
        let preset = |&Preset { name, description, ref style }| PresetEntry {
            name,
            description,
            formula: if let Style::Search(formula, _) = style { Some(*formula) } else { None },
        };
        let line =
            layout.and_then(|layout| layout.lines.first()).filter(|_| info.options.contains(&"in-a-row"));
        let in_a_row = line.map(Vec::len);
        Self {
            sizes: sizes.map(|&Sizes { least, most, is_even_square, .. }| BoardSizes {
                least,
                most,
                is_even_square,
                in_a_row,
            }),
            aids: aids(info),
            game: info.name,
            title: info.title,
            sides: info.sides.to_vec(),
            options: info.options.to_vec(),
            chance: info.chance,
            capabilities: info.capabilities.to_vec(),
            features: (vocabulary.features.iter())
                .map(|f| FeatureEntry {
                    name: f.name,
                    gist: f.gist,
                    description: f.description,
                    scope: f.scope,
                    lower_is_better: f.lower_is_better,
                    kind: f.theme,
                    definition: definition(f.name),
                })
                .collect(),
            constants: vocabulary.constants.iter().map(|constant| entry(constant.0, constant.1)).collect(),
            functions: FUNCTIONS
                .iter()
                .map(|function| entry(function.name, function.description))
                .chain(folds)
                .collect(),
            parts,
            facts,
            presets: info.presets.iter().map(preset).collect(),
            rules: position.rules().into_iter().map(|rule| entry(rule.0, rule.1)).collect(),
        }
    }
}
