//! The reader and the writer of scenes, which need no game to be open.

use super::{Reply, incoming, send, to_js};
use crate::scene::{Reading, Scene, Source};
use crate::session::registry::Registry;
use rand::RngExt;
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A scene in each of its spellings.
#[derive(Serialize, Tsify)]
struct Spelt {
    fields: Vec<(&'static str, String)>,
    /// A link's fragment, with its `#`.
    fragment: String,
    json: String,
}

#[wasm_bindgen]
pub struct Scenes;

#[wasm_bindgen]
impl Scenes {
    pub fn read(source: Ts<Source>) -> Reply<Ts<Reading>> {
        let reading = incoming::read::<Source>(&source.js_value())?.read()?;
        send(&Reading { scene: Registry::with_rules(reading.scene), ..reading })
    }

    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn legible(source: Ts<Source>) -> Reply<JsValue> {
        to_js(&incoming::read::<Source>(&source.js_value())?.legible())
    }

    #[wasm_bindgen(unchecked_return_type = "Spelt")]
    pub fn write(scene: Ts<Scene>) -> Reply<JsValue> {
        let scene = incoming::scene(&scene.js_value())?;
        to_js(&Spelt { fields: scene.attributes(), fragment: scene.link(), json: scene.json() })
    }

    /// Short enough to read out to a class.
    #[wasm_bindgen(js_name = freshSeed)]
    pub fn fresh_seed() -> u32 {
        UnwrapErr(SysRng).random_range(0..1_000_000)
    }

    /// The site's build takes the elements' attributes from here.
    #[wasm_bindgen(js_name = attributeNames, unchecked_return_type = "[string, string | undefined][]")]
    pub fn attribute_names() -> Reply<JsValue> {
        to_js(&Scene::attribute_names())
    }

    /// Nothing for a text that is no code.
    #[cfg(not(small_engine))]
    #[wasm_bindgen(unchecked_return_type = "Language | undefined")]
    pub fn language(text: &str) -> Reply<JsValue> {
        to_js(&crate::code::Language::of(text))
    }

    #[cfg(not(small_engine))]
    #[wasm_bindgen(js_name = definesGame)]
    pub fn defines_game(text: &str) -> bool {
        crate::code::Language::defines(text, "game")
    }

    /// A text's language, or why it cannot be run.
    #[cfg(not(small_engine))]
    #[wasm_bindgen(js_name = languageOfCode)]
    pub fn language_of_code(text: &str) -> Reply<Ts<crate::code::Language>> {
        send(&crate::code::Language::read(text)?)
    }

    /// A file's text.
    #[cfg(not(small_engine))]
    pub fn decode(bytes: &[u8]) -> Reply<String> {
        Ok(crate::text::decode(bytes)?)
    }
}
