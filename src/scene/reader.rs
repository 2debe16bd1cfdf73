//! The one way from any spelling to a scene.

use super::field::{Field, Group, Object, locate, put, typed, written};
use super::{OWN_GAME, Scene, VERSION, json, link, packing};
use crate::code::Language;
use crate::error::{Error, Result, refuse};
use crate::text::{quoted, trimmed};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A scene, and what its text held that was not used.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Reading {
    pub scene: Scene,
    /// The names of the fields that a scene does not have.
    pub passed_over: Vec<String>,
    /// A sentence for each field that was not used.
    pub warnings: Vec<String>,
}

/// Reads a link, a link's fragment or JSON. Whether its game, position and player exist is found when it is opened.
pub fn read(text: &str) -> Result<Reading> {
    Draft::of(text).finish()
}

/// Whether a text is meant as a link or a scene's JSON, however damaged it is.
pub fn is_scene(text: &str) -> bool {
    let text = trimmed(text);
    let is_address = text.contains("://") || text.starts_with("#v") || text.starts_with("#game=");
    let is_link = is_address || (text.contains('#') && text.contains("&game="));
    text.starts_with('{') || (is_link && !text.contains(char::is_whitespace))
}

/// One field of a link or of JSON, even if the whole is damaged.
pub(crate) fn legible_field(text: &str, name: &str) -> Option<String> {
    written(Scene::FIELDS, &Draft::of(text).object)
        .into_iter()
        .find(|field| field.0 == name)
        .map(|field| field.1)
}

/// A scene as an element or a fence gives it: a link or JSON, and single fields that overrule it.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "SceneSource"))]
#[serde(default)]
pub struct Source {
    pub text: Option<String>,
    /// Each a name and a text. Of two with one name, the later counts.
    pub fields: Vec<(String, String)>,
}

impl Source {
    fn draft(&self) -> Draft {
        let mut draft = self.text.as_deref().map(Draft::of).unwrap_or_default();
        for (name, text) in &self.fields {
            draft.set(name, text);
        }
        draft
    }

    pub fn read(&self) -> Result<Reading> {
        self.draft().finish()
    }

    /// The fields that can be read, even where the whole cannot.
    pub fn legible(&self) -> Vec<(&'static str, String)> {
        written(Scene::FIELDS, &self.draft().object)
    }
}

/// The fields so far. Reading goes on after a fault, so that the rest can be offered.
#[derive(Default)]
pub(super) struct Draft {
    pub object: Object,
    /// Fields outside their groups that differ from those inside.
    pub overruled: Vec<String>,
    passed_over: Vec<String>,
    fault: Option<Error>,
}

/// More unknown fields than this are not named.
const MAX_PASSED_OVER: usize = 20;

impl Draft {
    fn of(text: &str) -> Self {
        let refused = |why: &str| Self { fault: Some(Error::new(why)), ..Self::default() };
        match trimmed(text) {
            "" => refused("The scene is empty."),
            bare if bare.starts_with('{') => {
                json::draft(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'))
            }
            bare if bare.contains(['#', '=']) && !bare.starts_with(['[', '<']) => link::draft(bare),
            _ => refused("This is not a scene, which is a link or a JSON object."),
        }
    }

    pub fn refuse(&mut self, fault: Error) {
        self.fault.get_or_insert(fault);
    }

    pub fn pass_over(&mut self, name: &str) {
        self.passed_over.extend((self.passed_over.len() < MAX_PASSED_OVER).then(|| name.into()));
    }

    pub fn place(&mut self, group: Option<&str>, field: &Field, value: Result<Option<Value>>) {
        match value {
            Ok(value) => put(&mut self.object, group, field, value),
            Err(fault) => self.refuse(fault),
        }
    }

    pub fn set(&mut self, name: &str, text: &str) {
        match locate(Scene::FIELDS, name) {
            Some((group, field)) => self.place(group, field, field.read(text)),
            None if name == packing::PACKED => match packing::unpack(text) {
                Ok(moves) => self.set("moves", &moves),
                Err(fault) => self.refuse(fault),
            },
            None => self.pass_over(name),
        }
    }

    fn finish(self) -> Result<Reading> {
        let Self { mut object, overruled, passed_over, fault } = self;
        fault.map_or(Ok(()), Err)?;
        // Rules need no name, since a script has its own title.
        if object.get("options").is_some_and(|options| options.get("script").is_some())
            || holds_rules(&object)
        {
            object.entry("game").or_insert(OWN_GAME.into());
        }
        if !object.contains_key("game") {
            refuse!("No game is named. Give one, as in game=\"2048\".");
        }
        let version = object.entry("version").or_insert(VERSION.into());
        if *version != VERSION {
            refuse!("This scene has format version {version}, and this release reads version {VERSION}.");
        }
        let unknown = passed_over
            .iter()
            .map(|name| format!("A scene has no field {}, so it was passed over.", quoted(name)));
        let twice = overruled
            .iter()
            .map(|name| format!("{} is given twice, and the one in its group counts.", quoted(name)));
        Ok(Reading { scene: typed(object)?, warnings: unknown.chain(twice).collect(), passed_over })
    }
}

fn holds_rules(object: &Object) -> bool {
    let code = object.get("player").and_then(|player| player.get("code")?.as_str());
    code.is_some_and(|code| Language::defines(code, "game"))
}

pub(super) fn newer_version(what: &str, version: u64) -> Error {
    Error::new(format!(
        "This {what} is from a newer Plyground: it has format version {version}, and this release reads version {VERSION}."
    ))
}
