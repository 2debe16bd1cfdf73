//! What every game provides: a [`Position`], and with [`Game`] its features and players. What only some
//! can do is in [`Capabilities`]. Everything above is written once against these.
//!
//! Imports only `error`, `text` and `scene`.

mod cache;
mod capabilities;
mod dice;
mod duel;
mod effect;
mod feature;
mod grid;
mod in_a_row;
mod layout;
mod lookahead;
mod picture;
mod playout;
mod position;
mod preset;
mod sizes;
mod tactics;

pub use crate::scene::{Options, Totals};
pub use cache::Cache;
pub use capabilities::*;
pub use dice::{Dice, hash};
pub use duel::*;
pub use effect::{Effect, Saying, Share, Topic, in_words, listed};
pub(crate) use feature::describe_feature as feature;
pub use feature::{
    Bulk, CustomFeature, Explained, Feature, FeatureInfo, Kind, Marks, RawMark, Scope, Sink, Theme, Total,
};
pub use grid::Grid;
pub use in_a_row::line_effects;
pub use layout::{BoardLayout, CellFacts, Fact, LineSum, LineSums, SIDE_FACTS, write_sides, write_sides_of};
pub use lookahead::{LANES, Lanes, Lookahead, Score, WIN};
pub use picture::{Falling, Look, Picture, Piece, Stat, Steer, Surface, Token, Tray};
pub use playout::{RandomPlay, playouts};
pub use position::{Drawing, Notation, Position, Rules};
pub use preset::{End, Odds, Preset, Rule, Style, Tuning};
pub use sizes::{LONGEST_TRIED, Size, Sizes, Twin};
pub use tactics::{HOPELESS, MOVE_SLOTS, Tactics};

use crate::error::Result;
use serde::{Deserialize, Serialize};

/// A cell's number, in reading order from the top left.
pub type Cell = u16;

/// A player's move or a step of chance, packed as its game likes. Only its text is ever stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move(pub u32);

/// An index into [`GameInfo::sides`]. A game for one has only side 0.
pub type Side = u8;

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Player(Side),
    Chance,
    Nobody(Outcome),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side lost; in a game for two, the other won. A game for one is won when the missing side 1 loses.
    Lost(Side),
    Draw,
    /// Nobody has won: the position is worth its [`Rules::payoff`].
    Rated,
}

/// A game's names and players.
#[derive(Clone, Copy, Debug)]
pub struct GameInfo {
    pub name: &'static str,
    pub title: &'static str,
    /// The title inside a sentence.
    pub noun: &'static str,
    pub sides: &'static [&'static str],
    /// Their names inside a sentence.
    pub side_nouns: &'static [&'static str],
    /// The fields of [`Options`] that apply.
    pub options: &'static [&'static str],
    /// What a step of chance is called, such as "New tile". `None` in a game without chance.
    pub chance: Option<&'static str>,
    /// If the moves are the same few in every position, their names: `Move(i)` is the ith.
    /// Blind players are spelt in these.
    pub fixed_moves: &'static [&'static str],
    /// Whether [`Scope::Move`] features add up along a line unless the player says otherwise.
    pub accumulates: bool,
    /// Its whole tree can be searched in a moment.
    pub small: bool,
    /// The side that all values are for, in a game that does not leave it to whoever is to move.
    pub viewpoint: Option<Side>,
    pub presets: &'static [Preset],
    /// Listed here, so that the small engine can name what only the full one holds.
    pub capabilities: &'static [Capability],
    /// The aids that its [`Tactics`] or its solver make possible, as a player spells them.
    pub aids: &'static str,
    /// What one unit adds to the log odds of winning, in a game whose formulas share a unit.
    pub log_odds: Option<f64>,
}

impl GameInfo {
    /// A game without chance, options or capabilities.
    pub const fn new(
        name: &'static str,
        title: &'static str,
        sides: &'static [&'static str],
        presets: &'static [Preset],
    ) -> Self {
        Self {
            name,
            title,
            noun: title,
            sides,
            side_nouns: sides,
            options: &[],
            chance: None,
            fixed_moves: &[],
            accumulates: false,
            small: false,
            viewpoint: None,
            presets,
            capabilities: &[],
            aids: "",
            log_odds: None,
        }
    }

    pub fn can(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }
}

/// A game: its position type, and the catalogue that goes with it. The constants after `read` are for the
/// capabilities that the small engine or the search's inner loop needs.
pub trait Game: Position + Capabilities + Tactics + Clone + Send + Sync {
    const INFO: &'static GameInfo;
    const FEATURES: &'static [Feature<Self>];

    /// The position before anything is dealt.
    fn start(options: &Options) -> Result<Self>;

    /// Reads a position, or says why there can be no such position.
    fn read(text: &str, options: &Options) -> Result<Self>;

    /// The plain board that a game goes on with, once its twin may soon be too small for it.
    const OUTGROWN: Option<Outgrown<Self>> = None;

    /// The if-then rules of a rule-based player, in their usual order.
    const RULES: &'static [Rule<Self>] = &[];

    /// Appends the choices of a quiescence search, if anything can be captured: first to stand pat, after
    /// which there are none, and then the captures.
    const QUIESCENCE_MOVES: Option<fn(&Self, &mut Vec<Move>)> = None;

    /// Moves a piece that a person is still steering. The number is a [`Falling::piece`] from this
    /// position, or `None` for a fresh one; any other number is treated as `None`.
    const STEER: Option<Steering<Self>> = None;

    /// Whether `read` passes over a line of this text, such as a title.
    const SKIPS_LINE: Option<SkipsLine> = None;

    /// Whether [`Self::bulk`] takes custom features.
    const FOLDS_LINES: bool = false;

    /// A faster way to measure, after each of these moves, each feature whose bit is set in the number.
    /// It gives a bit for each move that it left out, as it does those that end the game.
    const MEASURE_MOVES: Option<MeasureMoves<Self>> = None;

    /// Expectimax's score for a chance node at a ply and a probability, from a tuned twin of the search
    /// that gives the same bits.
    const AVERAGE: Option<Average<Self>> = None;

    /// These three differ from the constants in a type that serves several games.
    fn own_info(&self) -> &'static GameInfo {
        Self::INFO
    }

    #[inline(always)]
    fn own_features(&self) -> &'static [Feature<Self>] {
        Self::FEATURES
    }

    fn own_rules(&self) -> &'static [Rule<Self>] {
        Self::RULES
    }

    #[inline(always)]
    fn measure(&self, feature: usize, side: Side) -> f64 {
        self.own_features()[feature].value(self, side)
    }

    fn mark(&self, feature: usize, side: Side, marks: &mut Marks) {
        (self.own_features()[feature].marks)(self, side, marks);
    }

    /// A new game on a board like this one.
    fn restarted(&self) -> Self {
        Self::start(&Options::default()).unwrap_or_else(|_| self.clone())
    }

    /// What the first move of `line` does. The rest is how a search expects the game to go on.
    fn effects(&self, _line: &[Move]) -> Vec<Effect> {
        Vec::new()
    }

    /// Names in a formula that keep their value for the whole game, with a description each.
    fn constants(&self) -> Vec<(&'static str, &'static str, f64)> {
        Vec::new()
    }

    /// A faster way to compute `Σ weights[i] × FEATURES[i]`. It sets to 0 the weights that it
    /// takes care of, which may only be those of [`Scope::Board`] features. It takes care of all `custom`.
    fn bulk(_weights: &mut [f64], _custom: LineSums) -> Option<Box<dyn Bulk<Self>>> {
        None
    }
}

pub type Steering<G> = fn(&G, Option<u32>, Steer, &Totals) -> Option<Falling>;
pub type Outgrown<G> = fn(&G) -> Option<Box<dyn Position>>;
pub type SkipsLine = fn(&str, &Options) -> bool;
pub type MeasureMoves<G> = fn(&G, &[Move], u64, &mut [Lanes]) -> u64;
pub type Average<G> = fn(&mut dyn Bulk<G>, &G, u32, f64, &mut Lookahead) -> Option<Score>;
