//! The entry point of the engine with everything, and the part of the binding that only it has.

mod arena;
mod excerpt;
mod guest;
mod inbox;
mod learn;
mod package;
mod pgn;
mod script;
mod teach;
mod tournament;

use super::{JobHandle, Reply, Session, incoming};
use crate::arena::Tally;
use crate::error::Error;
use crate::learn::{Learner, TaskRunner};
use crate::scene::Scene;
use crate::session::registry::Registry;
use crate::tournament::{Contestant, Table};
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use std::cell::RefCell;
use std::rc::Rc;
use tsify::Ts;
use wasm_bindgen::JsValue;

pub fn registry() -> Registry {
    Registry::full()
}

/// What the tools keep between calls.
#[derive(Default)]
pub struct Tools {
    tally: RefCell<Option<Tally>>,
    table: RefCell<Option<Table>>,
    refereed: Rc<RefCell<Option<tournament::Underway>>>,
    contestant: RefCell<Option<Contestant>>,
    learner: Rc<RefCell<Option<Learner>>>,
    task_runner: Rc<RefCell<Option<TaskRunner>>>,
}

/// For a value that the engine itself has made.
fn receive<T: DeserializeOwned>(value: JsValue) -> Reply<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

/// Results go from one worker to another as bytes, since objects would take longer than short games do.
struct Packed<T>(T);

impl<T: Serialize> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&postcard::to_allocvec(&self.0).map_err(serde::ser::Error::custom)?)
    }
}

fn unpacked<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    postcard::from_bytes(bytes).map_err(|error| Error::new(error.to_string()))
}

impl Session {
    fn registry(&self) -> Registry {
        self.live.borrow().session().registry.clone()
    }

    /// Another scene, with this session's features.
    fn beside(&self, scene: Ts<Scene>) -> Reply<crate::session::Session> {
        Ok(crate::session::Session::open_with(&incoming::scene(&scene.js_value())?, self.registry())?)
    }
}

impl JobHandle {
    /// Whole games have little to do between two positions.
    fn of_whole_games(mut self) -> Self {
        self.budget = 20_000;
        self
    }
}
