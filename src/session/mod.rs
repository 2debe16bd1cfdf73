//! An open scene, and the questions that can be put about its position. `registry` finds its game's `entry`,
//! `history` keeps its moves, `strategy` and `decision` are its player, `guest` runs a player's code,
//! `case` is what the coach is told, and `live` serves the front end.
//!
//! Imports `search`, `formula`, `game` and `scene`; only the registry imports `games`.

pub mod case;
mod catalogue;
#[cfg(any(test, all(target_arch = "wasm32", not(small_engine))))]
pub mod conformance;
pub mod count;
pub mod decision;
pub mod entry;
pub mod erased;
#[cfg(any(test, all(target_arch = "wasm32", not(small_engine))))]
pub mod excerpt;
pub mod guest;
pub(crate) mod history;
pub mod live;
pub mod metered;
mod perft;
#[cfg(test)]
mod properties;
pub mod registry;
pub mod rivals;
pub mod seat;
pub mod solve;
pub mod strategy;

pub use catalogue::{AidEntry, BoardSizes, Catalogue, Entry, FeatureEntry, PresetEntry};
pub use decision::{Best, Decision, RatedMove};
pub use perft::{Counts, Perft};
pub use solve::{Solution, SolvedMove};

use crate::error::{Result, refuse};
use crate::formula::{Evaluation, Vocabulary, explain};
use crate::game::{Actor, Capability, Dice, Move, Scope, Side, Transcript};
use crate::scene::{Player, Scene, VERSION};
use crate::search::{NoTracer, Shown, Tracer};
use crate::text::find;
use decision::{Decider, Roll};
use erased::AnyPosition;
use history::{History, game_over};
use registry::{Registry, games_with};
use solve::solve;
use std::ops::RangeInclusive;
use strategy::Strategy;

/// A game in progress, and the player that rates it.
pub struct Session {
    /// As it was opened. The history and the strategy hold the parts that have changed since.
    pub(crate) scene: Scene,
    pub(crate) history: History,
    pub(crate) strategy: Strategy,
    pub(crate) registry: Registry,
}

impl Session {
    /// Checks the scene and replays its moves.
    pub fn open(scene: &Scene) -> Result<Self> {
        Self::open_with(scene, Registry::default())
    }

    #[doc(hidden)]
    pub fn open_with(scene: &Scene, registry: Registry) -> Result<Self> {
        if scene.version != VERSION {
            refuse!(
                "This scene has format version {}, and this release reads version {VERSION}.",
                scene.version
            );
        }
        let history = History::replay(scene, &registry)?;
        let position = history.now().position.as_ref();
        let strategy = Strategy::new(&scene.player, position, &registry)?;
        let mut scene = Scene { game: position.info().name.into(), ..scene.clone() };
        // A position's own shape is also the size of the games that follow it.
        if strategy.game.sizes.is_some() && (scene.position.is_some() || scene.options.size.is_some()) {
            scene.options.size = position.size().map(|size| size.to_string());
        }
        Ok(Self { scene, history, strategy, registry })
    }

    /// The scene as it now stands.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene { player: self.strategy.given.clone(), ..self.scene.clone() };
        self.history.record(&mut scene);
        scene
    }

    /// The game's features and presets.
    pub fn catalogue(&self) -> Catalogue {
        Catalogue::of(self.now(), &self.vocabulary(), self.strategy.game.sizes)
    }

    /// The scene's player, with every setting that applies filled in.
    pub fn player(&self) -> &Player {
        &self.strategy.resolved
    }

    /// The position in the game's notation.
    pub fn position(&self) -> String {
        self.now().text()
    }

    /// A Tetris position as a fumen.
    pub fn fumen(&self) -> Result<String> {
        self.now().capabilities().fumen().unwrap_or_else(|| {
            refuse!("Only a {} position can be written as a fumen.", games_with(Capability::Fumen))
        })
    }

    /// A limit of Plyground's that changes the rules in this position, as a sentence. Failing that, it
    /// says if a line of the position's text was skipped.
    pub fn caveat(&self) -> Option<&'static str> {
        self.now().caveat().or_else(|| {
            let Scene { game, position, options, .. } = &self.scene;
            let skips_line = self.registry.entry(game).ok()?.skips_line?;
            skips_line(position.as_deref()?, options)
                .then_some("A title or note in the position was skipped.")
        })
    }

    pub fn is_over(&self) -> bool {
        matches!(self.now().actor(), Actor::Nobody(_))
    }

    /// Plays a move, and deals what the seed has in store after it.
    pub fn play(&mut self, text: &str) -> Result<()> {
        let (step, dealt) = self.history.read_turn(text)?;
        self.history.play_turn(history::Played { step, by_person: false, dealt });
        Ok(())
    }

    /// The position just after a move, before anything is dealt.
    pub fn position_after(&self, text: &str) -> Result<String> {
        Ok(self.now().after(self.history.read_move(text)?).text())
    }

    /// The formula's value here, or just after the move `after`; without one, features about the
    /// move are 0. It rates for the side that moved last unless `side` names another.
    pub fn evaluate(&self, after: Option<&str>, side: Option<&str>) -> Result<Evaluation> {
        let Some(formula) = self.strategy.formula() else {
            refuse!("This player has no formula, so there is nothing to evaluate.");
        };
        let position = match after {
            Some(text) => self.now().after(self.history.read_move(text)?),
            None => self.now().boxed(),
        };
        let side = side.map_or(Ok(position.last_mover()), |name| self.side(name))?;
        let features = position.features();
        explain(formula, position.as_ref(), side, &|feature| match features[feature].scope {
            Scope::Move if after.is_none() => Vec::new(),
            _ => position.feature_marks(feature, side),
        })
    }

    /// How many plies the player searches here; 0 if it does not search.
    pub fn depth(&self) -> u32 {
        self.strategy.depth(self.now())
    }

    /// The job of choosing the player's move.
    pub fn best(&self) -> Result<Best> {
        let mut decider =
            Decider::new(&self.strategy, self.now(), self.strategy.game.divided_searcher, NoTracer)
                .showing(Shown::ON_A_BOARD);
        self.begin(&mut decider, self.history.at(), None, 1..=self.depth())?;
        Ok(Best::new(self.now(), decider, self.strategy.clone()))
    }

    #[doc(hidden)]
    pub fn count(&self, depth: u32) -> Option<count::Count> {
        count::Count::new(&self.strategy, self.now(), depth)
    }

    /// If the position was given as a whole game, such as a PGN: the scene with that game's start and all its moves.
    #[doc(hidden)]
    pub fn unfolded(&self, text: &str) -> Option<Scene> {
        let Transcript { start, record, moves } =
            self.history.turns()[0].position.capabilities().transcript(text)?;
        let scene = self.scene();
        let moves = [moves.join(" "), scene.moves].join(" ");
        Some(Scene { position: start, record, moves, by_person: Vec::new(), ..scene })
    }

    /// The job of counting the positions `depth` plies on. Before the first move it starts from the
    /// scene's position as given, so that what the seed would deal is counted in full.
    pub fn perft(&self, depth: u32) -> Result<Perft> {
        let Scene { game, position, options, .. } = &self.scene;
        let untouched = self.history.at() == 0 && self.history.folded() == 0;
        Perft::new(
            if untouched {
                self.registry.open(game, position.as_deref(), options)?
            } else {
                self.now().boxed()
            },
            depth,
        )
    }

    /// The result of perfect play, in a game without chance.
    pub fn solve(&self) -> Result<Solution> {
        solve(self.now())
    }

    pub(crate) fn now(&self) -> &dyn AnyPosition {
        self.history.now().position.as_ref()
    }

    pub(crate) fn vocabulary(&self) -> Vocabulary {
        self.strategy.vocabulary(self.now(), &self.registry)
    }

    pub(crate) fn side(&self, name: &str) -> Result<Side> {
        Ok(find("side", name, self.now().info().sides)? as Side)
    }

    /// The player's dice, and the number of its roll in the turn with this index.
    pub(crate) fn roll(&self, at: usize) -> Roll {
        (Dice::for_player(self.scene.seed, 0), self.history.turns()[at].totals.moves)
    }

    /// Sets a new decider to work on the turn with this index.
    pub(crate) fn begin<T: Tracer + Clone>(
        &self,
        decider: &mut Decider<T>,
        at: usize,
        extra: Option<Move>,
        depths: RangeInclusive<u32>,
    ) -> Result<()> {
        let turns = self.history.turns();
        let position = turns[at].position.as_ref();
        if let Actor::Nobody(_) = position.actor() {
            return Err(game_over(position));
        }
        if position.actor() == Actor::Chance {
            refuse!("Chance acts first here, so there is no move to choose.");
        }
        decider.follow(turns[..at].iter().filter_map(|turn| Some(turn.played?.step)));
        decider.begin(position, extra, depths, self.roll(at));
        Ok(())
    }
}
