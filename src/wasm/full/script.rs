//! A game's script, as the worker has loaded it.

use super::guest::{fault, read_marks};
use super::receive;
use crate::error::{Error, Result};
use crate::game::RawMark;
use crate::script::{Description, Numbers, Rulebook, Script, Standing, Step};
use crate::session::conformance::Conformance;
use crate::session::registry::Registry;
use crate::wasm::{RegistryHandle, Reply, Session, send, to_js};
use std::cell::RefCell;
use std::sync::Arc;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// `rulebook.ts` has the same limit.
const MAX_STEPS: usize = 4_096;

#[wasm_bindgen(typescript_custom_section)]
const RULEBOOK: &str = "
/**
 * See the trait of this name. What it throws is an `EngineError`. A board is its id, and the place of its doubles in the
 * engine's memory. A standing is an outcome, or else 2 if a player acts and 3 if chance does.
 */
export interface Rulebook {
  describe(): ScriptDescription;
  /** Is told the number of cells, before any board. */
  begin(cells: number): void;
  standing(id: number, at: number): number;
  weighSteps(id: number, at: number, out: number): number;
  steps(id: number, at: number): ScriptStep[];
  play(id: number, at: number, step: number, nextId: number, out: number): number;
  measure(id: number, at: number, feature: number, me: number): number;
  marks(id: number, at: number, feature: number, me: number): Float64Array;
  note(id: number, at: number): string | undefined;
  score(id: number, at: number): number;
  stop(fault: EngineError): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Rulebook")]
    pub type Loaded;

    #[wasm_bindgen(method)]
    fn describe(this: &Loaded) -> JsValue;
    #[wasm_bindgen(method)]
    fn begin(this: &Loaded, cells: usize);
    #[wasm_bindgen(method, catch)]
    fn standing(this: &Loaded, id: u32, at: usize) -> Reply<i32>;
    #[wasm_bindgen(method, catch, js_name = weighSteps)]
    fn weigh_steps(this: &Loaded, id: u32, at: usize, out: usize) -> Reply<usize>;
    #[wasm_bindgen(method, catch)]
    fn steps(this: &Loaded, id: u32, at: usize) -> Reply<JsValue>;
    #[wasm_bindgen(method, catch)]
    fn play(this: &Loaded, id: u32, at: usize, step: usize, next_id: u32, out: usize) -> Reply<i32>;
    #[wasm_bindgen(method, catch)]
    fn measure(this: &Loaded, id: u32, at: usize, feature: usize, me: i32) -> Reply<f64>;
    #[wasm_bindgen(method, catch)]
    fn marks(this: &Loaded, id: u32, at: usize, feature: usize, me: i32) -> Reply<Vec<f64>>;
    #[wasm_bindgen(method, catch)]
    fn note(this: &Loaded, id: u32, at: usize) -> Reply<Option<String>>;
    #[wasm_bindgen(method, catch)]
    fn score(this: &Loaded, id: u32, at: usize) -> Reply<f64>;
    #[wasm_bindgen(method)]
    fn stop(this: &Loaded, fault: JsValue);
}

thread_local! {
    static WEIGHTS: RefCell<Vec<f64>> = RefCell::new(vec![0.0; MAX_STEPS]);
}

/// The script reads and writes there, which is far quicker than passing lists.
fn place(doubles: *const f64) -> usize {
    doubles.expose_provenance() / size_of::<f64>()
}

fn standing_of(code: i32) -> Standing {
    match code {
        2 => Standing::Player,
        3 => Standing::Chance,
        outcome => Standing::Over(outcome.signum() as i8),
    }
}

impl Rulebook for Loaded {
    fn standing(&self, Numbers { id, values }: Numbers) -> Result<Standing> {
        Loaded::standing(self, id, place(values.as_ptr())).map(standing_of).map_err(fault)
    }

    fn weigh_steps(&self, Numbers { id, values }: Numbers, visit: &mut dyn FnMut(f64)) -> Result<()> {
        WEIGHTS.with_borrow_mut(|weights| {
            let count = Loaded::weigh_steps(self, id, place(values.as_ptr()), place(weights.as_mut_ptr()))
                .map_err(fault)?;
            weights.iter().copied().take(count).for_each(visit);
            Ok(())
        })
    }

    fn steps(&self, Numbers { id, values }: Numbers) -> Result<Vec<Step>> {
        Loaded::steps(self, id, place(values.as_ptr())).and_then(receive).map_err(fault)
    }

    fn play(
        &self,
        Numbers { id, values }: Numbers,
        step: usize,
        next_id: u32,
        next: &mut [f64],
    ) -> Result<Standing> {
        Loaded::play(self, id, place(values.as_ptr()), step, next_id, place(next.as_mut_ptr()))
            .map(standing_of)
            .map_err(fault)
    }

    fn measure(&self, Numbers { id, values }: Numbers, feature: usize, me: i32) -> Result<f64> {
        Loaded::measure(self, id, place(values.as_ptr()), feature, me).map_err(fault)
    }

    fn marks(&self, Numbers { id, values }: Numbers, feature: usize, me: i32) -> Result<Vec<RawMark>> {
        Loaded::marks(self, id, place(values.as_ptr()), feature, me)
            .map(|flat| read_marks(&flat))
            .map_err(fault)
    }

    fn note(&self, Numbers { id, values }: Numbers) -> Result<Option<String>> {
        Loaded::note(self, id, place(values.as_ptr())).map_err(fault)
    }

    fn score(&self, Numbers { id, values }: Numbers) -> Result<f64> {
        Loaded::score(self, id, place(values.as_ptr())).map_err(fault)
    }

    fn stop(&self, fault: Error) -> ! {
        let thrown = to_js(&fault).unwrap_or_else(|failure| failure);
        Loaded::stop(self, thrown.clone());
        wasm_bindgen::throw_val(thrown)
    }
}

#[wasm_bindgen(js_class = Registry)]
impl RegistryHandle {
    /// The rules of the game with this name.
    #[wasm_bindgen(js_name = registerRules)]
    pub fn register_rules(&mut self, game: &str, text: &str, rulebook: Loaded) -> Reply<()> {
        let description: Description = receive(rulebook.describe())?;
        let own = Box::new(rulebook.clone().unchecked_into::<Loaded>());
        let script = Script::new(Registry::name_of(game)?, text, &description, own)?;
        rulebook.begin(script.cell_count());
        self.0.rules = Some(Arc::new(script));
        Ok(())
    }
}

#[wasm_bindgen]
impl Session {
    pub fn conformance(&self, positions: u32) -> Reply<Ts<Conformance>> {
        send(&self.live.borrow().session().conformance(positions.into())?)
    }
}
