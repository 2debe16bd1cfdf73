//! The browser's binding. Each method converts its values and calls the one of the same name; one that
//! returns a [`JobHandle`] is long work. The TypeScript types are generated from here.
//!
//! The two engines differ only in their entry point, which names what the engine holds.

#[cfg(not(small_engine))]
mod full;
mod incoming;
mod job;
mod scenes;
#[cfg(small_engine)]
mod small;
mod trace;

#[cfg(not(small_engine))]
use full as entry;
#[cfg(small_engine)]
use small as entry;

use crate::arena::Race;
use crate::coach::{Case, Why};
use crate::error::Error;
use crate::scene::{Player, Scene};
use crate::session::Catalogue;
use crate::session::live::{
    Analysis, Autoplay, Falling, LiveSearch, LiveSession, Plot, PositionView, Status, Steer,
};
use crate::session::registry::Registry;
use job::{FromFn, JobHandle};
use serde::Serialize;
use std::cell::RefCell;
use std::rc::Rc;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const ALIASES: &str = "export type Cell = number;\nexport type Side = number;";

/// An error is thrown as a plain `EngineError` object.
type Reply<T> = Result<T, JsValue>;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        to_js(&error).unwrap_or_else(|failure| failure)
    }
}

/// It fails only for a whole number that JavaScript would round.
fn to_js<T: Serialize + ?Sized>(value: &T) -> Reply<JsValue> {
    let too_large = "A seed, a budget or a count must be a whole number from 0 to 9007199254740991.";
    serde_wasm_bindgen::to_value(value).map_err(|_| Error::new(too_large).into())
}

fn send<T: Tsify + Serialize>(value: &T) -> Reply<Ts<T>> {
    to_js(value).map(Ts::new_unchecked)
}

#[wasm_bindgen(js_name = Registry)]
pub struct RegistryHandle(Registry);

#[wasm_bindgen(js_class = Registry)]
impl RegistryHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(entry::registry())
    }

    pub fn open(&self, scene: Ts<Scene>) -> Reply<Session> {
        let live = LiveSession::open_with(&incoming::scene(&scene.js_value())?, self.0.clone())?;
        Ok(Session { live: Rc::new(RefCell::new(live)), tools: Default::default() })
    }
}

#[wasm_bindgen]
pub struct Session {
    /// Shared with the jobs that work on the game as it goes on.
    live: Rc<RefCell<LiveSession>>,
    #[cfg_attr(small_engine, expect(dead_code))]
    tools: entry::Tools,
}

/// How far a search has come. The analysis is given when a new depth has finished.
#[derive(Serialize, Tsify)]
struct SearchReport {
    work: u64,
    analysis: Option<Analysis>,
}

fn reporting(search: LiveSearch) -> JobHandle {
    let mut reported = None;
    JobHandle::new(search, 60.0, move |search, _| {
        let is_new = std::mem::replace(&mut reported, search.progress()) != search.progress();
        Ok(SearchReport { work: search.work(), analysis: is_new.then(|| search.analysis()).flatten() })
    })
}

fn explaining(why: Why) -> JobHandle {
    JobHandle::new(why, f64::INFINITY, |_, reason| Ok(reason))
}

impl Session {
    fn change(&self, change: &mut dyn FnMut(&mut LiveSession) -> Result<(), Error>) -> Reply<Ts<Status>> {
        change(&mut self.live.borrow_mut())?;
        self.status()
    }
}

#[wasm_bindgen]
impl Session {
    pub fn scene(&self) -> Reply<Ts<Scene>> {
        send(&self.live.borrow().session().scene())
    }

    pub fn catalogue(&self) -> Reply<Ts<Catalogue>> {
        send(&self.live.borrow().session().catalogue())
    }

    pub fn status(&self) -> Reply<Ts<Status>> {
        send(&self.live.borrow().status()?)
    }

    pub fn play(&self, text: &str, by_person: bool) -> Reply<Ts<Status>> {
        self.change(&mut |live| live.play(text, by_person))
    }

    pub fn seek(&self, at: usize) -> Reply<Ts<Status>> {
        self.live.borrow_mut().seek(at);
        self.status()
    }

    #[wasm_bindgen(js_name = setPlayer)]
    pub fn set_player(&self, player: Ts<Player>) -> Reply<Ts<Status>> {
        self.change(&mut |live| live.set_player(&incoming::read(&player.js_value())?))
    }

    #[wasm_bindgen(js_name = setWeight)]
    pub fn set_weight(&self, term: usize, weight: f64) -> Reply<Ts<Status>> {
        self.change(&mut |live| live.set_weight(term, weight))
    }

    #[wasm_bindgen(js_name = setSeats)]
    pub fn set_seats(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string[]")] seats: &JsValue,
    ) -> Reply<Ts<Status>> {
        self.change(&mut |live| live.set_seats(incoming::read(seats)?))
    }

    pub fn look(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string[]")] path: &JsValue,
    ) -> Reply<Ts<PositionView>> {
        send(&self.live.borrow().look(&incoming::read::<Vec<String>>(path)?)?)
    }

    pub fn steer(&self, piece: Option<u32>, input: Ts<Steer>) -> Reply<Option<Ts<Falling>>> {
        self.live.borrow().steer(piece, incoming::read(&input.js_value())?).as_ref().map(send).transpose()
    }

    pub fn diagram(&self, text: &str) -> Reply<Option<Vec<u8>>> {
        Ok(self.live.borrow().session().now().diagram(text).transpose()?)
    }

    pub fn spell(&self, cells: &[u8]) -> String {
        self.live.borrow().spell(cells)
    }

    #[wasm_bindgen(unchecked_return_type = "Rival[]")]
    pub fn rivals(&self) -> Reply<JsValue> {
        to_js(&self.live.borrow().session().rivals())
    }

    pub fn plot(&self) -> Reply<Ts<Plot>> {
        send(&self.live.borrow().plot())
    }

    #[wasm_bindgen(unchecked_return_type = "Job<SearchReport>")]
    pub fn search(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string[] | null")] path: &JsValue,
        from: u32,
        to: u32,
    ) -> Reply<JobHandle> {
        let path: Option<Vec<String>> = incoming::read(path)?;
        Ok(reporting(self.live.borrow().search(path.as_deref(), from, to)?))
    }

    #[wasm_bindgen(js_name = lookCloser, unchecked_return_type = "Job<SearchReport>")]
    pub fn look_closer(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string[] | null")] path: &JsValue,
        first: &str,
    ) -> Reply<JobHandle> {
        let path: Option<Vec<String>> = incoming::read(path)?;
        Ok(reporting(self.live.borrow().look_closer(path.as_deref(), first)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Job<Reason | undefined>")]
    pub fn why(&self, at: usize, case: Ts<Case>, to_mover: bool) -> Reply<JobHandle> {
        Ok(explaining(self.live.borrow().session().why(at, incoming::read(&case.js_value())?, to_mover)?))
    }

    #[wasm_bindgen(js_name = whyNot, unchecked_return_type = "Job<Reason | undefined>")]
    pub fn why_not(&self, text: &str, overturned: bool, to_mover: bool) -> Reply<JobHandle> {
        Ok(explaining(self.live.borrow().session().why_not(text, overturned, to_mover)?))
    }

    /// The positions of the textbook's search at this depth, unless those are the player's own.
    #[wasm_bindgen(unchecked_return_type = "Job<number | undefined>")]
    pub fn count(&self, depth: u32) -> JobHandle {
        let count = self.live.borrow().session().count(depth);
        JobHandle::new(count, f64::INFINITY, |_, nodes| Ok(nodes.flatten()))
    }

    /// The search without its tree.
    #[wasm_bindgen(unchecked_return_type = "Job<Decision | undefined>")]
    pub fn best(&self) -> Reply<JobHandle> {
        Ok(JobHandle::new(self.live.borrow().session().best()?, f64::INFINITY, |best, _| Ok(best.so_far())))
    }

    #[wasm_bindgen(unchecked_return_type = "Job<Status>")]
    pub fn autoplay(&self, moves: u32) -> JobHandle {
        let (live, shown, mut autoplay) = (self.live.clone(), self.live.clone(), Autoplay::new(moves));
        let job = FromFn(move |budget| Ok(autoplay.step(&mut live.borrow_mut(), budget)?.then_some(())));
        JobHandle::new(job, 30.0, move |_, _| shown.borrow().status())
    }

    /// Plays a figure's game ahead of its clock.
    #[wasm_bindgen(unchecked_return_type = "Job<Status>")]
    pub fn race(&self, moves: u32) -> JobHandle {
        let (live, shown) = (self.live.clone(), self.live.clone());
        let mut race = Race::new(&live.borrow(), moves);
        let job = FromFn(move |budget| Ok(race.step(&mut live.borrow_mut(), budget)?.then_some(())));
        JobHandle::new(job, 30.0, move |_, _| shown.borrow().status())
    }

    #[wasm_bindgen(unchecked_return_type = "Job<Mistakes>")]
    pub fn mistakes(&self) -> JobHandle {
        let (live, shown) = (self.live.clone(), self.live.clone());
        let job = FromFn(move |budget| Ok(live.borrow_mut().review(budget)?.then_some(())));
        JobHandle::new(job, 500.0, move |_, _| Ok(shown.borrow().mistakes()))
    }
}
