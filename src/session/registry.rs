//! What a session can be opened with: an engine's games, and the features that its host adds.

use super::entry::{CopyPosition, GameEntry};
use super::erased::AnyPosition;
use super::guest::{Code, Guest, Program};
use crate::code::Language;
use crate::error::{Error, Result, refuse};
use crate::formula::{FeatureSet, NamedFeature, Vocabulary};
use crate::game::{Capabilities, CapabilitiesOf, Capability, CustomFeature, NETWORK, Options, listed};
use crate::games::{FULL, SCRIPTS, SMALL};
use crate::scene::Group;
use crate::script::{Script, Scripted};
use crate::text::{field_of_each, quoted, same_name, unknown};
use std::sync::Arc;

/// The games that are written in Rust. Both engines list them in this order, and the small one ends sooner.
pub const GAME_NAMES: &[&str] = &field_of_each!(FULL, name);
const GAME_TITLES: &[&str] = &field_of_each!(FULL, title);

/// It serves every game whose rules are a script.
const SCRIPTED: GameEntry = GameEntry::full::<Scripted>();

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
    pub(crate) rules: Option<Arc<Script>>,
}

impl Registry {
    /// Plays, explains and searches every game, and says what it lacks.
    pub fn small() -> Self {
        Self {
            games: SMALL,
            has_aids: false,
            host_features: Vec::new(),
            scripts: Vec::new(),
            code: None,
            rules: None,
        }
    }

    pub fn full() -> Self {
        Self {
            games: FULL,
            has_aids: true,
            host_features: Vec::new(),
            scripts: Vec::new(),
            code: None,
            rules: None,
        }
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
            Some(code) => code.guest(position, position.at_start().as_ref()),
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

    /// A game's proper name, from that or its title.
    pub(crate) fn name_of(game: &str) -> Result<&'static str> {
        let built_in = GAME_NAMES.iter().copied().zip(GAME_TITLES.iter().copied());
        let all: Vec<(&str, &str)> = built_in.chain(SCRIPTS.iter().copied()).collect();
        let found = all.iter().find(|(name, title)| same_name(name, game) || same_name(title, game));
        let names = || all.iter().map(|known| known.0).collect::<Vec<_>>();
        found.map(|known| known.0).ok_or_else(|| Error::new(unknown("game", game, &names())))
    }

    /// The scene with its rules in their place. Where a game is not written in Rust, code that defines `game` is its
    /// script, and stays the player's only if it says how to play too. A script's game may go by any name.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn with_rules(mut scene: crate::scene::Scene) -> crate::scene::Scene {
        let name = Self::name_of(&scene.game).ok();
        if name.is_some_and(|name| GAME_NAMES.contains(&name)) {
            return scene;
        }
        let code = scene.player.code.clone().filter(|_| scene.options.script.is_none());
        if let Some(code) = code.filter(|code| Language::defines(code, "game")) {
            scene
                .player
                .code
                .take_if(|_| !["evaluate", "search"].iter().any(|own| Language::defines(&code, own)));
            scene.options.script = Some(code);
        }
        let own = scene.options.script.as_ref().map(|_| crate::scene::OWN_GAME);
        scene.game = name.or(own).map_or(scene.game, String::from);
        scene
    }

    pub(crate) fn entry(&self, game: &str) -> Result<&'static GameEntry> {
        let name = Self::name_of(game)?;
        match self.games.iter().find(|entry| entry.name == name) {
            Some(entry) => Ok(entry),
            None if cfg!(small_engine) || !self.has_aids => Err(Error::needs_full_engine("This game")),
            None => Ok(&SCRIPTED),
        }
    }

    /// The position that `text` spells, or the game's start, before anything more is dealt.
    pub(crate) fn open(
        &self,
        game: &str,
        text: Option<&str>,
        options: &Options,
    ) -> Result<Box<dyn AnyPosition>> {
        let (name, GameEntry { info, open, .. }) = (Self::name_of(game)?, self.entry(game)?);
        let script = SCRIPTS.iter().find(|script| script.0 == name).filter(|_| !cfg!(small_engine));
        if let Some(option) = options.given().into_iter().find(|name| !info.options.contains(name)) {
            refuse!("{} has no \"{option}\" option.", script.map_or(info.title, |script| script.1));
        }
        let is_asked_for = |rules: &&Arc<Script>| {
            rules.info.name == name && options.script.as_ref().is_none_or(|text| *text == rules.text)
        };
        match self.rules.as_ref().filter(|_| script.is_some()).filter(is_asked_for) {
            Some(rules) => Ok(Box::new(rules.open(text)?)),
            None => open(text, options),
        }
    }

    pub(crate) fn vocabulary(&self, position: &dyn AnyPosition) -> Vocabulary {
        let info = position.info();
        // A network is for its game's usual board.
        let suits = |only: &str| only == info.name && position.size().is_none();
        let suited = self.host_features.iter().filter(|(only, _)| only.is_none_or(suits));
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
    fn full_entry(&self) -> &'static GameEntry {
        FULL.iter().find(|entry| entry.name == self.info().name).unwrap_or(&SCRIPTED)
    }

    /// For a loop that cannot afford to look the game up each time.
    pub fn capabilities_of(&self) -> CapabilitiesOf {
        self.full_entry().capabilities.expect("every game of the full registry has them")
    }

    /// Copies a position of this game, on either of its boards.
    pub fn copier(&self) -> CopyPosition {
        self.full_entry().copy
    }

    /// The plain board that takes over from a twin which the game has outgrown.
    #[inline]
    pub fn grown(&self) -> Option<Box<dyn AnyPosition>> {
        let plain = if cfg!(small_engine) { None } else { self.outgrown() }?;
        Some(self.copier()(plain.as_ref()))
    }

    /// Only code of the full engine may ask, since this links every game.
    pub fn capabilities(&self) -> &dyn Capabilities {
        self.capabilities_of()(self)
    }
}
