//! What only some games can do. None of it is part of a [`Position`], so the small engine links none of it.

use super::{CustomFeature, Dice, Move, Position, Rules, Side, Totals};
use crate::error::Result;
use serde::Serialize;
use std::sync::Arc;

/// Something that only some games can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Capability {
    /// A search can play captures out.
    Quiescence,
    /// A person steers a falling piece.
    Steering,
    /// A player can be checked against perfect play.
    Solver,
    /// Piece-square tables are built from the root of a search.
    PieceTables,
    /// A position can be written as a fumen.
    Fumen,
    /// Features can be scaled to the size of the board.
    Normalising,
    /// An expert's answers can be kept in a file.
    Database,
    /// Its position is a typed tree, whose nodes can be changed.
    TreeEditing,
    /// An n-tuple network can be trained and loaded.
    Network,
}

pub trait Capabilities {
    /// One key for a position and all its turned and mirrored twins, if the game has any.
    fn symmetric_key(&self) -> Option<u64> {
        None
    }

    /// Perfect play, in a game that is too large for the general search.
    fn solver(&self) -> Option<&dyn Solver> {
        None
    }

    /// Every game for one has these.
    fn metrics(&self) -> Option<&dyn Metrics> {
        None
    }

    fn piece_tables(&self) -> Option<&dyn RootTables> {
        None
    }

    fn pgn(&self) -> Option<&dyn Pgn> {
        None
    }

    /// The game that leads to the position in `text`, if that is how it is given.
    fn transcript(&self, _text: &str) -> Option<Transcript> {
        None
    }

    fn fumen(&self) -> Option<Result<String>> {
        None
    }

    /// What to divide a feature by, as a formula, so that its size does not depend on the board's.
    fn normaliser(&self, _feature: &str) -> Option<&'static str> {
        None
    }

    fn database(&self) -> Option<&dyn ExpertDatabase> {
        None
    }

    fn tree_editing(&self) -> Option<&dyn TreeEditing> {
        None
    }

    fn networks(&self) -> Option<&dyn Networks> {
        None
    }

    /// The terms whose weights are learnt where no player is named.
    fn formula_to_learn(&self) -> Option<&'static str> {
        None
    }

    /// How many random moves open an arena game for two, unless the game is small.
    fn opening_moves(&self) -> u64 {
        4
    }

    /// The rules of a tournament that differ from the usual ones, so that good entries are told apart.
    fn tournament_rules(&self) -> &'static str {
        ""
    }

    /// About how many times as long as in other games of its size a searched move takes.
    fn move_cost(&self) -> f64 {
        1.0
    }
}

/// What perfect play leads to.
pub struct Solved {
    /// For each move in the natural order: 1 if it wins, 0 if it draws and −1 if it loses.
    pub outcomes: Vec<i32>,
    /// The game's usual measure of how well, for the side to move.
    pub score: Option<i32>,
}

/// Answers questions about perfect play in one position, and keeps what it learns from one to the next.
pub trait Prover: Send {
    /// Whether this move scores at least so much. A win scores 1 or more, and a draw 0. A loss scores less, and
    /// the less, the sooner it comes or the heavier it is.
    ///
    /// It gives nothing once the nodes are spent. It must then be asked the same again, or never again.
    fn reaches(&mut self, step: Move, score: i32, nodes_left: &mut u64) -> Option<bool>;

    /// The position's own score, in a game where that is the usual measure.
    fn score(&mut self, _nodes_left: &mut u64) -> Option<i32> {
        None
    }
}

pub trait Solver: Rules {
    /// For about this many nodes in all. The game is not over.
    fn prover(&self, nodes: u64) -> Box<dyn Prover>;

    /// Gives nothing if it would take more positions than this.
    fn solve(&self, mut max_nodes: u64) -> Option<Solved> {
        let (mut prover, mut moves) = (self.prover(max_nodes), Vec::new());
        self.moves(&mut moves);
        let mut outcome = |step| match prover.reaches(step, 0, &mut max_nodes)? {
            true => prover.reaches(step, 1, &mut max_nodes).map(i32::from),
            false => Some(-1),
        };
        let outcomes = moves.into_iter().map(&mut outcome).collect::<Option<_>>()?;
        let score = prover.score(&mut max_nodes);
        (score.is_some() || max_nodes > 0).then_some(Solved { outcomes, score })
    }

    /// Whether it is late enough to be solved in a few milliseconds.
    fn is_quick(&self) -> bool;

    /// About how many positions a solution takes at this stage of a game.
    fn usual_nodes(&self) -> u64 {
        0
    }
}

/// Something that the arena measures of each game.
#[derive(Clone, Copy, Debug)]
pub struct Metric {
    pub name: &'static str,
    pub lower_is_better: bool,
    /// Its values are powers of two.
    pub doubles: bool,
}

impl Metric {
    pub const fn new(name: &'static str) -> Self {
        Self { name, lower_is_better: false, doubles: false }
    }

    pub const fn lower_is_better(self) -> Self {
        Self { lower_is_better: true, ..self }
    }
}

/// What a chance is the chance of, in a game for one.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// That the metric with this index reaches a value.
    Reach(usize),
    /// That the game lasts some more moves.
    Survive,
}

/// Someone else's figure for one of our presets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Published {
    pub metric: &'static str,
    /// `mean`, `median`, or `share`: of the games that reach `level`.
    #[cfg_attr(target_arch = "wasm32", tsify(type = r#""mean" | "median" | "share""#))]
    pub statistic: &'static str,
    pub level: Option<f64>,
    pub value: f64,
    pub source: &'static str,
}

/// How a game for one is measured.
pub trait Metrics {
    /// The headline comes first.
    fn list(&self) -> &'static [Metric];

    /// Adds the player's move that was just played to whatever `values` needs beyond the totals.
    fn add_move(&self, _sums: &mut [u64; 2]) {}

    /// Whether `add_move` does anything, and so is worth a call after every move.
    fn adds_moves(&self) -> bool {
        false
    }

    /// The value of each metric for a game that has come this far.
    fn values(&self, totals: &Totals, sums: [u64; 2]) -> Vec<f64>;

    /// The kind of goal, and its usual size.
    fn goal(&self) -> (Goal, u64);

    /// The figures for an unchanged preset at this depth, in games that start from here.
    fn published(&self, _preset: &str, _depth: u32) -> Vec<Published> {
        Vec::new()
    }

    /// What to do about games that reach the cap on moves, if not to raise it.
    fn remedy(&self) -> Option<&'static str> {
        None
    }
}

pub trait RootTables {
    /// For each kind of piece, its name and what the root's table gives it on each cell.
    fn tables(&self, side: Side) -> Vec<(&'static str, Vec<f64>)>;

    /// What the root's tables say here, less what fresh ones would.
    fn staleness(&self, side: Side) -> f64;
}

/// A file of an expert's answers, where one line stands for a position and its turned and mirrored twins.
pub trait ExpertDatabase {
    /// The [`super::Picture::cells`] of each different twin.
    fn twins(&self) -> Vec<Vec<u8>>;

    /// Every move that is equal to one of `chosen` under the position's own symmetry.
    fn equal_moves(&self, chosen: &[Move]) -> Vec<Move>;

    /// The line that says that the expert plays these moves here.
    fn write(&self, moves: &[Move]) -> String;

    /// Each line's position, in the game's notation, and moves.
    fn read_lines(&self, text: &str) -> Result<Vec<(String, Vec<Move>)>>;
}

/// Both give a tree's text.
pub trait TreeEditing {
    /// After one change to the node at `path`.
    fn edit(&self, path: &[usize], action: &str, text: &str) -> Result<String>;

    fn random(&self, levels: u32, branches: u32, chance: bool, dice: Dice) -> Result<String>;
}

/// The name of the feature that a loaded network becomes.
pub const NETWORK: &str = "network";

pub trait Networks {
    fn load(&self, file: &[u8]) -> Result<Arc<dyn CustomFeature>>;

    /// For a new network with this many cells in each tuple.
    fn trainer(&self, tuples: u64, seed: u64) -> Result<Box<dyn Trainer>>;
}

/// One game that a network played.
pub struct Episode {
    pub score: f64,
    pub moves: u64,
    pub reached_goal: bool,
}

/// A network that learns by playing.
pub trait Trainer: Send {
    /// The formula that plays by the network, and the tile or score that counts as a success.
    fn purpose(&self) -> (&'static str, u64);

    /// Takes the network in this file in place of its own, and gives the cells in each of its tuples.
    fn resume(&mut self, file: &[u8]) -> Result<u64>;

    /// Plays the game with this number.
    fn play(&mut self, number: u64) -> Episode;

    /// Learns from the last game.
    fn learn(&mut self);

    /// Frees what only learning needs.
    fn stop_learning(&mut self);

    fn choose(&self, position: &dyn Position) -> Option<Move>;

    fn file(&self) -> Vec<u8>;
}

/// Gives the capabilities of one game's positions.
pub type CapabilitiesOf = fn(&dyn Position) -> &dyn Capabilities;

/// A whole game.
#[derive(Debug, PartialEq)]
pub struct Transcript {
    /// The position, if the game does not begin as usual.
    pub start: Option<String>,
    /// As a scene has it: the tags, and any moves that lead to the start.
    pub record: Option<String>,
    pub moves: Vec<String>,
}

/// Whole games in Portable Game Notation.
pub trait Pgn {
    /// The main line of the first game in `text`.
    fn read_pgn(&self, text: &str) -> Result<Transcript>;

    /// A game that is still as its tags describe it keeps them all. `date` is written as in 2026.01.31.
    fn write_pgn(&self, transcript: &Transcript, names: [Option<&str>; 2], date: &str) -> Result<String>;
}
