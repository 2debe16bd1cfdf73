//! Choosing a move: the search and its tracer, the root that adds the solver to it, and the players that need no search.
//! Imports `formula` and `game`.

mod aids;
mod blind;
mod budget;
mod deepening;
mod minimax;
mod pace;
mod path_tracer;
mod proof;
mod root;
#[cfg(not(target_arch = "wasm32"))]
mod root_split;
mod score;
mod searcher;
mod settings;
mod step_tracer;
mod tracer;
mod uct;

pub use aids::{Aid, AidSet, Aids, Order};
pub use blind::Blind;
pub use budget::Budget;
pub use deepening::{Deepening, Searched};
pub use minimax::Search;
pub use path_tracer::{PathNode, PathTracer, Untraced};
pub use proof::Proof;
pub use root::Root;
#[cfg(not(target_arch = "wasm32"))]
pub use root_split::RootSplit;
pub use score::{Bound, Score, tied_best, ties};
pub use searcher::{Aim, MoveSearcher, Searcher, Shown, Standing, State};
pub use settings::{Algorithm, Chance, Leaf, MAX_DEPTH, Opponent, Settings};
pub use step_tracer::{StepNode, StepTracer};
pub use tracer::{Divisible, NoTracer, Role, Tracer};
pub use uct::{MAX_PLAYOUTS, Uct};
