//! What a session can be opened with: an engine's games, and the features that its host adds.

use super::erased::AnyPosition;
use super::guest::{Code, Guest, Program};
use crate::code::Language;
use crate::error::{Error, Result, refuse};
use crate::formula::{FeatureSet, Formula, NamedFeature, Vocabulary};
use crate::game::{
    Capabilities, CapabilitiesOf, Capability, CustomFeature, Game, GameInfo, NETWORK, Options, Position,
    SkipsLine, listed,
};
use crate::games::{FULL, SMALL};
use crate::search::{
    Aids, Divisible, NoTracer, PathTracer, Root, Search, Searcher, Settings, StepTracer, Tracer, Untraced,
};
use crate::text::{field_of_each, find, quoted, same_name};
use std::any::Any;
use std::sync::Arc;

/// Makes a game's search for one kind of tracer.
pub type MakeSearcher<T> = fn(&dyn AnyPosition, &Formula, Settings) -> Box<dyn Searcher<T>>;
type MakeAidedSearcher = fn(&dyn AnyPosition, &Formula, Settings, Aids) -> Box<dyn Searcher<StepTracer>>;
type Open = fn(Option<&str>, &Options) -> Result<Box<dyn AnyPosition>>;

/// The code that an engine holds for one game. The linker drops whatever no entry names.
pub struct GameEntry {
    pub name: &'static str,
    title: &'static str,
    info: &'static GameInfo,
    open: Open,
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

fn untraced<G: Game>(
    position: &dyn AnyPosition,
    formula: &Formula,
    settings: Settings,
) -> Box<dyn Searcher<NoTracer>> {
    Box::new(Untraced(searcher::<G, PathTracer, false>(position, formula, settings)))
}

impl GameEntry {
    pub fn start(&self) -> Result<Box<dyn AnyPosition>> {
        (self.open)(None, &Options::default())
    }

    /// It has the general search alone: no aids, tuned twins or threads.
    pub const fn small<G: Game>() -> Self {
        Self {
            name: G::INFO.name,
            title: G::INFO.title,
            info: G::INFO,
            open: open::<G>,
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
        Self {
            aided_searcher: Some(|position, formula, settings, aids| {
                Box::new(Search::<G, StepTracer, true>::aided(downcast(position), formula, settings, aids))
            }),
            ..Self::small::<G>()
        }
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
}

/// Both engines list their games in this order.
pub const GAME_NAMES: &[&str] = &field_of_each!(FULL, name);
const GAME_TITLES: &[&str] = &field_of_each!(FULL, title);

#[derive(Clone)]
pub struct Registry {
    games: &'static [GameEntry],
    pub(super) has_aids: bool,
    /// Each with the only game that it suits, if there is one.
    host_features: Vec<(Option<&'static str>, NamedFeature)>,
    /// The page's own functions, each a feature of its name.
    scripts: Vec<(String, Arc<dyn Program>)>,
    /// Only an engine in a sandbox has any.
    pub(crate) code: Option<Arc<Code>>,
}

impl Registry {
    /// Plays, explains and searches every game, and says what it lacks.
    pub fn small() -> Self {
        Self { games: SMALL, has_aids: false, host_features: Vec::new(), scripts: Vec::new(), code: None }
    }

    pub fn full() -> Self {
        Self { games: FULL, has_aids: true, host_features: Vec::new(), scripts: Vec::new(), code: None }
    }

    /// Formulas can name this feature, in place of any other of that name.
    pub(crate) fn register(
        &mut self,
        game: Option<&'static str>,
        name: &str,
        feature: Arc<dyn CustomFeature>,
    ) -> Result<()> {
        check_name(name)?;
        self.host_features.retain(|(_, known)| !same_name(&known.0, name));
        self.host_features.push((game, (name.into(), feature)));
        Ok(())
    }

    #[cfg(all(target_arch = "wasm32", not(small_engine)))]
    pub(crate) fn register_script(&mut self, name: &str, program: Arc<dyn Program>) -> Result<()> {
        check_name(name)?;
        self.scripts.retain(|known| !same_name(&known.0, name));
        self.scripts.push((name.into(), program));
        Ok(())
    }

    #[cfg(all(target_arch = "wasm32", not(small_engine)))]
    pub(crate) fn register_code(&mut self, text: &str, program: Arc<dyn Program>) -> Result<()> {
        self.code = Some(Arc::new(Code::new(text, program)?));
        Ok(())
    }

    /// The features of a player's code, if it has any.
    pub(crate) fn guest(&self, text: Option<&str>, position: &dyn AnyPosition) -> Result<Option<Arc<Guest>>> {
        let Some(text) = text else { return Ok(None) };
        match self.code.as_ref().filter(|code| !cfg!(small_engine) && code.text == text) {
            Some(code) => code.guest(position, self.entry(position.info().name)?.start()?.as_ref()),
            None => Err(Language::read(text)?.runs_elsewhere()),
        }
    }

    /// Makes the network in this file a feature of its game.
    pub fn register_network(&mut self, file: &[u8]) -> Result<()> {
        let game = self.game_with(Capability::Network)?;
        let network = self
            .open(game, None, &Options::default())?
            .capabilities()
            .networks()
            .map(|networks| networks.load(file));
        network.map_or(Ok(()), |network| self.register(Some(game), NETWORK, network?))
    }

    /// The name of the first game that can do this.
    pub(crate) fn game_with(&self, capability: Capability) -> Result<&'static str> {
        let entry = self.games.iter().find(|entry| entry.info.can(capability));
        entry.map(|entry| entry.name).ok_or_else(|| Error::new("No game can do this."))
    }

    pub(crate) fn entry(&self, game: &str) -> Result<&'static GameEntry> {
        let by_title = GAME_TITLES.iter().position(|title| same_name(title, game));
        Ok(&self.games[by_title.map_or_else(|| find("game", game, GAME_NAMES), Ok)?])
    }

    /// The position that `text` spells, or the game's start, before anything more is dealt.
    pub(crate) fn open(
        &self,
        game: &str,
        text: Option<&str>,
        options: &Options,
    ) -> Result<Box<dyn AnyPosition>> {
        let GameEntry { info, open, .. } = self.entry(game)?;
        let Options { size, bag, preview, guideline, bonuses, turn } = options;
        let given = [
            ("size", size.is_some()),
            ("bag", bag.is_some()),
            ("preview", preview.is_some()),
            ("guideline", guideline.is_some()),
            ("bonuses", bonuses.is_some()),
            ("turn", turn.is_some()),
        ];
        if let Some((name, _)) =
            given.iter().find(|(name, is_given)| *is_given && !info.options.contains(name))
        {
            refuse!("{} has no \"{name}\" option.", info.title);
        }
        open(text, options)
    }

    pub(crate) fn vocabulary(&self, position: &dyn AnyPosition) -> Vocabulary {
        let info = position.info();
        let suited = self.host_features.iter().filter(|(only, _)| only.is_none_or(|only| only == info.name));
        let script = |(name, program): &(String, Arc<dyn Program>)| {
            let guest = Arc::new(Guest::new(program.clone(), vec![name.clone()], position, false));
            (name.clone(), guest.feature(0, None))
        };
        // The small engine has no scripts, and so links none of this.
        let scripts = self.scripts.iter().filter(|_| !cfg!(small_engine)).map(script);
        Vocabulary {
            code: None,
            features: position.features(),
            constants: position.constants(),
            layout: position.cell_facts().map(|board| board.layout()),
            host_features: suited.map(|(_, feature)| feature.clone()).chain(scripts).collect(),
            without_network: info.can(Capability::Network).then(|| {
                format!(
                    "No network is loaded. Load its file in {}'s Learn tab, or name it with --network.",
                    info.title
                )
            }),
        }
    }
}

fn check_name(name: &str) -> Result<()> {
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !is_name {
        refuse!("{} cannot name a feature. Use letters, digits and _.", quoted(name));
    }
    Ok(())
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.host_features.iter().map(|(_, feature)| &feature.0)).finish()
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::full()
    }
}

/// The games that can do this, for a sentence.
pub fn games_with(capability: Capability) -> String {
    let nouns: Vec<&str> =
        FULL.iter().filter(|entry| entry.info.can(capability)).map(|entry| entry.info.noun).collect();
    listed(&nouns)
}

impl dyn AnyPosition {
    /// For a loop that cannot afford to look the game up each time.
    pub fn capabilities_of(&self) -> CapabilitiesOf {
        let entry = FULL.iter().find(|entry| entry.name == self.info().name);
        entry.and_then(|entry| entry.capabilities).expect("every game is in the full registry")
    }

    /// Only code of the full engine may ask, since this links every game.
    pub fn capabilities(&self) -> &dyn Capabilities {
        self.capabilities_of()(self)
    }
}
