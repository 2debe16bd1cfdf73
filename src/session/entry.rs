//! The code that an engine holds for one game, compiled for its type. The linker drops whatever no entry names.

use super::erased::AnyPosition;
use crate::error::{Error, Result};
use crate::formula::Formula;
use crate::game::{CapabilitiesOf, Game, GameInfo, Options, Position, Sizes, SkipsLine, Twin};
use crate::search::{
    Aids, Divisible, NoTracer, PathTracer, Root, Search, Searcher, Settings, StepTracer, Tracer, Untraced,
};
use std::any::Any;

/// Makes a game's search for one kind of tracer.
pub type MakeSearcher<T> = fn(&dyn AnyPosition, &Formula, Settings) -> Box<dyn Searcher<T>>;
type MakeAidedSearcher = fn(&dyn AnyPosition, &Formula, Settings, Aids) -> Box<dyn Searcher<StepTracer>>;
type Open = fn(Option<&str>, &Options) -> Result<Box<dyn AnyPosition>>;

pub type CopyPosition = fn(&dyn Position) -> Box<dyn AnyPosition>;

pub struct GameEntry {
    pub name: &'static str,
    pub(super) title: &'static str,
    pub(super) info: &'static GameInfo,
    pub(super) open: Open,
    pub(super) copy: CopyPosition,
    pub(super) sizes: Option<&'static Sizes>,
    pub skips_line: Option<SkipsLine>,
    pub searcher: MakeSearcher<NoTracer>,
    /// For one decision that someone waits for.
    pub divided_searcher: MakeSearcher<NoTracer>,
    pub traced_searcher: MakeSearcher<PathTracer>,
    pub aided_searcher: Option<MakeAidedSearcher>,
    pub capabilities: Option<CapabilitiesOf>,
}

fn downcast<G: Game>(position: &dyn Position) -> &G {
    (position as &dyn Any).downcast_ref().expect("an entry is used only with its own game")
}

fn open<G: Game>(text: Option<&str>, options: &Options) -> Result<Box<dyn AnyPosition>> {
    Ok(Box::new(text.map_or_else(|| G::start(options), |text| G::read(text, options))?))
}

/// The entry of whichever of a game's two boards this is.
fn either<G: Twin>(position: &dyn Position) -> &'static GameEntry {
    match (position as &dyn Any).is::<G>() {
        true => const { &GameEntry::full::<G>() },
        false => const { &GameEntry::full::<G::Plain>() },
    }
}

fn searcher<G: Game, T: Tracer, const TUNED: bool>(
    position: &dyn AnyPosition,
    formula: &Formula,
    settings: Settings,
) -> Box<dyn Searcher<T>> {
    Box::new(Search::<G, T, TUNED>::new(downcast(position), formula, settings))
}

/// A search with aids has a root of its own.
fn full_searcher<G: Game, T: Divisible>(
    position: &dyn AnyPosition,
    formula: &Formula,
    settings: Settings,
) -> Box<dyn Searcher<T>> {
    if !settings.aids.helps_alpha_beta() {
        return searcher::<G, T, true>(position, formula, settings);
    }
    let aids = Aids { set: settings.aids, ..Aids::NONE };
    let search = Search::<G, T, true>::aided(downcast(position), formula, settings, aids);
    let open_prover = |root: &dyn Any, nodes| {
        let solver = root.downcast_ref::<G>()?.solver()?;
        (solver.usual_nodes() <= nodes).then(|| solver.prover(nodes))
    };
    Box::new(Root::new(Box::new(search), open_prover, settings))
}

/// It splits the root's moves between threads where that changes nothing.
fn divided_searcher<G: Game>(
    position: &dyn AnyPosition,
    formula: &Formula,
    settings: Settings,
) -> Box<dyn Searcher<NoTracer>> {
    #[cfg(not(target_arch = "wasm32"))]
    if settings.rates_moves_apart(position.key().is_some()) {
        let (root, cost, formula) = (position.boxed(), formula.cost().into(), formula.clone());
        let make = move || searcher::<G, NoTracer, true>(root.as_ref(), &formula, settings);
        return Box::new(crate::search::RootSplit::new(Box::new(make), cost));
    }
    full_searcher::<G, NoTracer>(position, formula, settings)
}

fn aided_searcher<G: Game>(
    position: &dyn AnyPosition,
    formula: &Formula,
    settings: Settings,
    aids: Aids,
) -> Box<dyn Searcher<StepTracer>> {
    Box::new(Search::<G, StepTracer, true>::aided(downcast(position), formula, settings, aids))
}

fn untraced<G: Game>(
    position: &dyn AnyPosition,
    formula: &Formula,
    settings: Settings,
) -> Box<dyn Searcher<NoTracer>> {
    Box::new(Untraced(searcher::<G, PathTracer, false>(position, formula, settings)))
}

impl GameEntry {
    /// It has the general search alone: no aids, tuned twins or threads.
    pub const fn small<G: Game>() -> Self {
        Self {
            name: G::INFO.name,
            title: G::INFO.title,
            info: G::INFO,
            open: open::<G>,
            copy: |position| downcast::<G>(position).boxed(),
            sizes: None,
            skips_line: G::SKIPS_LINE,
            searcher: untraced::<G>,
            divided_searcher: untraced::<G>,
            traced_searcher: searcher::<G, PathTracer, false>,
            aided_searcher: None,
            capabilities: None,
        }
    }

    /// Its search can also be followed step by step.
    pub const fn stepped<G: Game>() -> Self {
        Self { aided_searcher: Some(aided_searcher::<G>), ..Self::small::<G>() }
    }

    pub const fn full<G: Game>() -> Self {
        Self {
            searcher: full_searcher::<G, NoTracer>,
            divided_searcher: divided_searcher::<G>,
            traced_searcher: full_searcher::<G, PathTracer>,
            capabilities: Some(|position| downcast::<G>(position)),
            ..Self::stepped::<G>()
        }
    }

    /// It has the usual board alone, and leaves the others to the full engine.
    pub const fn small_twin<G: Twin>() -> Self {
        Self {
            open: |text, options| match G::plain_size(text, options)? {
                Some(_) => Err(Error::needs_full_engine("This board")),
                None => open::<G>(text, options),
            },
            sizes: Some(&G::SIZES),
            ..Self::small::<G>()
        }
    }

    pub const fn any_size<G: Twin>() -> Self {
        Self {
            open: |text, options| match G::plain_size(text, options)? {
                Some(size) => Ok(Box::new(G::plain(text, size, options)?)),
                None => open::<G>(text, options),
            },
            copy: |position| (either::<G>(position).copy)(position),
            sizes: Some(&G::SIZES),
            searcher: |root, formula, settings| (either::<G>(root).searcher)(root, formula, settings),
            divided_searcher: |root, formula, settings| {
                (either::<G>(root).divided_searcher)(root, formula, settings)
            },
            traced_searcher: |root, formula, settings| {
                (either::<G>(root).traced_searcher)(root, formula, settings)
            },
            aided_searcher: Some(|root, formula, settings, aids| match (root as &dyn Any).is::<G>() {
                true => aided_searcher::<G>(root, formula, settings, aids),
                false => aided_searcher::<G::Plain>(root, formula, settings, aids),
            }),
            capabilities: Some(|position| match (position as &dyn Any).downcast_ref::<G>() {
                Some(twin) => twin,
                None => downcast::<G::Plain>(position),
            }),
            ..Self::small::<G>()
        }
    }
}
