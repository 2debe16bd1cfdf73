//! Others' code: the program that the worker has loaded, the boards that it asks about, and the check of its search.

use super::receive;
use crate::code::CodeFault;
use crate::error::{Error, Result};
use crate::game::{Cell, Kind, RawMark};
use crate::session::guest::{BoardId, Program, boards};
use crate::teach::own_search::{SearchCheck, Watched, WatchedSearch};
use crate::wasm::{RegistryHandle, Reply, Session, send, to_js};
use serde::Deserialize;
use std::sync::Arc;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const PROGRAM: &str = "
/** See the trait of this name. What it throws is an `EngineError`. */
export interface Program {
  defines(name: string): boolean;
  /** The cells are `count` doubles, from the `at`th in the engine's memory. A view for each call would slow a search. */
  evaluate(board: number, shape: number, at: number, count: number): number;
  names(): string[];
  value(name: number): number;
  /** For each mark: its amount, its number of cells, and those cells. */
  marks(name: number): Float64Array | undefined;
  search(board: number, depth: number): [value: number, move: string | undefined];
  printed(): string;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Program")]
    pub type Loaded;

    #[wasm_bindgen(method)]
    fn defines(this: &Loaded, name: &str) -> bool;
    #[wasm_bindgen(method, catch)]
    fn evaluate(this: &Loaded, board: f64, shape: u32, at: usize, count: usize) -> Reply<usize>;
    #[wasm_bindgen(method)]
    fn names(this: &Loaded) -> Vec<String>;
    #[wasm_bindgen(method)]
    fn value(this: &Loaded, name: usize) -> f64;
    #[wasm_bindgen(method)]
    fn marks(this: &Loaded, name: usize) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, catch)]
    fn search(this: &Loaded, board: f64, depth: u32) -> Reply<JsValue>;
    #[wasm_bindgen(method)]
    fn printed(this: &Loaded) -> String;
}

pub(super) fn fault(thrown: JsValue) -> Error {
    #[derive(Deserialize)]
    struct Thrown {
        message: String,
        in_code: Option<Box<CodeFault>>,
    }
    match receive(thrown) {
        Ok(Thrown { message, in_code }) => Error { in_code, ..Error::new(message) },
        Err(_) => Error::new("The code has failed."),
    }
}

/// For each mark: its amount, its number of cells, and those cells.
pub(super) fn read_marks(mut rest: &[f64]) -> Vec<RawMark> {
    let mut marks = Vec::new();
    while let [amount, count, more @ ..] = rest {
        let (marked, after) = more.split_at((*count as usize).min(more.len()));
        let cells: Vec<Cell> = marked.iter().filter(|&&cell| cell >= 0.0).map(|&cell| cell as Cell).collect();
        marks.push(RawMark { kind: Kind::of(&cells), cells, amount: *amount });
        rest = after;
    }
    marks
}

impl Program for Loaded {
    fn defines(&self, function: &str) -> bool {
        Loaded::defines(self, function)
    }

    fn evaluate(&self, board: BoardId, shape: u32, cells: &[f64]) -> Result<usize> {
        Loaded::evaluate(self, board as f64, shape, cells.as_ptr().addr() / size_of::<f64>(), cells.len())
            .map_err(fault)
    }

    fn names(&self) -> Vec<String> {
        Loaded::names(self)
    }

    fn value(&self, name: usize) -> f64 {
        Loaded::value(self, name)
    }

    fn marks(&self, name: usize) -> Option<Vec<RawMark>> {
        Loaded::marks(self, name).map(|flat| read_marks(&flat))
    }

    fn search(&self, board: BoardId, depth: u32) -> Result<(f64, Option<String>)> {
        Loaded::search(self, board as f64, depth).and_then(receive).map_err(fault)
    }

    fn printed(&self) -> String {
        Loaded::printed(self)
    }
}

#[wasm_bindgen(js_class = Registry)]
impl RegistryHandle {
    #[wasm_bindgen(js_name = registerNetwork)]
    pub fn register_network(&mut self, file: &[u8]) -> Reply<()> {
        Ok(self.0.register_network(file)?)
    }

    /// A function of the page's own, as a feature of this name.
    #[wasm_bindgen(js_name = registerScript)]
    pub fn register_script(&mut self, name: &str, program: Loaded) -> Reply<()> {
        Ok(self.0.register_script(name, Arc::new(program))?)
    }

    /// What a player with this text as its `code` runs.
    #[wasm_bindgen(js_name = registerCode)]
    pub fn register_code(&mut self, text: &str, program: Loaded) -> Reply<()> {
        Ok(self.0.register_code(text, Arc::new(program))?)
    }
}

/// What a program's boards ask of the engine.
#[wasm_bindgen]
pub struct Boards;

#[wasm_bindgen]
impl Boards {
    #[wasm_bindgen(unchecked_return_type = "WebAssembly.Memory")]
    pub fn memory() -> JsValue {
        wasm_bindgen::memory()
    }

    /// The width, and then each line as its length and its cells. A game with no lines of its own has its rows and columns.
    pub fn shape(board: f64) -> Reply<Vec<u32>> {
        Ok(boards::read(board as BoardId, |board| {
            let (width, lines) = board.position.lines();
            let lines = lines.into_iter().flat_map(|line| [vec![line.len() as Cell], line].concat());
            [width as u32].into_iter().chain(lines.map(u32::from)).collect()
        })?)
    }

    pub fn cells(board: f64) -> Reply<Vec<f64>> {
        Ok(boards::read(board as BoardId, |board| {
            let (width, height, _) = board.position.shape();
            board.cells(width * height)
        })?)
    }

    /// The cells as a painter gets them.
    pub fn picture(board: f64) -> Reply<Vec<u8>> {
        Ok(boards::read(board as BoardId, |board| {
            let mut cells = board.position.picture().cells;
            if let Some(cell) = board.flipped.and_then(|cell| cells.get_mut(cell)) {
                *cell = u8::from(*cell == 0);
            }
            cells
        })?)
    }

    pub fn side(board: f64) -> Reply<u8> {
        Ok(boards::read(board as BoardId, |board| board.side)?)
    }

    pub fn turn(board: f64) -> Reply<i32> {
        Ok(boards::read(board as BoardId, boards::Board::turn)?)
    }

    pub fn outcome(board: f64) -> Reply<Option<i32>> {
        Ok(boards::outcome_of(board as BoardId)?)
    }

    pub fn moves(board: f64) -> Reply<Vec<String>> {
        Ok(boards::moves(board as BoardId)?)
    }

    pub fn probabilities(board: f64) -> Reply<Vec<f64>> {
        Ok(boards::probabilities(board as BoardId)?)
    }

    pub fn play(board: f64, text: &str) -> Reply<f64> {
        Ok(boards::play(board as BoardId, text)? as f64)
    }

    pub fn feature(board: f64, name: &str) -> Reply<f64> {
        Ok(boards::feature(board as BoardId, name)?)
    }

    pub fn rate(board: f64) -> Reply<f64> {
        Ok(boards::rate(board as BoardId)?)
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = definesSearch)]
    pub fn defines_search(&self) -> bool {
        self.registry().code.is_some_and(|code| code.program.defines("search"))
    }

    #[wasm_bindgen(js_name = watchCases, unchecked_return_type = "Watched[]")]
    pub fn watch_cases(&self) -> Reply<JsValue> {
        to_js(&self.live.borrow().session().watch_cases()?)
    }

    #[wasm_bindgen(js_name = checkSearch)]
    pub fn check_search(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Watched[]")] watched: JsValue,
    ) -> Reply<Ts<SearchCheck>> {
        send(&self.live.borrow().session().check_search(&receive::<Vec<Watched>>(watched)?)?)
    }

    #[wasm_bindgen(js_name = watchHere)]
    pub fn watch_here(&self) -> Reply<Ts<WatchedSearch>> {
        send(&self.live.borrow().session().watch_here()?)
    }
}
