//! A scene is everything needed to show a game again: one plain, versioned value. A link, the
//! element's attributes, a JSON file and the command's flags are all spellings of it.
//!
//! This file declares each field, once. [`read`] takes any spelling, and a scene writes its own.
//!
//! ```
//! let scene = plyground::scene::read("#game=tictactoe&moves=5+7&depth=2")?.scene;
//! assert_eq!(scene.player.depth, Some(2));
//! assert_eq!(plyground::scene::read(&scene.link())?.scene, scene);
//! # Ok::<(), plyground::engine::Error>(())
//! ```

mod field;
mod json;
mod link;
mod packing;
mod reader;
mod spelling;
#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use field::{Field, Group};
pub use reader::{Reading, read};
#[doc(hidden)]
pub use reader::{Source, is_scene};
#[doc(hidden)]
pub use spelling::Spelling;

pub(crate) use reader::legible_field;

use field::{fields, settings};
use serde::{Deserialize, Serialize};

/// The version of the scene format that this release writes.
pub const VERSION: u32 = 1;
/// The name of any game that only its scene's script defines.
pub(crate) const OWN_GAME: &str = "own";

fields! {
    /// A game, the moves played in it, and who plays.
    // A link has the fields in this order, with the moves last, where a cut costs least.
    pub struct Scene {
        version: u32 => Version,
        game: String => Word,
        #[serde(default)]
        options: Options => Group(Options::FIELDS),
        /// Where the moves start, in the game's notation; if missing, where a new game does.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        position: Option<String> => Text,
        /// What the position alone does not tell, in the game's notation: in chess the PGN's tags, and the moves that led there.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        record: Option<String> => Text,
        /// Decides every tile or piece, and every random choice of a player. At most 2⁵³ − 1.
        #[serde(default)]
        seed: u64 => Whole,
        /// What the game had added up to by then.
        #[serde(default)]
        before: Totals => Counts(Totals::FIELDS),
        #[serde(default)]
        player: Player => Group(Player::FIELDS),
        /// Who plays each side: `person`, `ai` (the scene's player), a preset or `Name: formula`. A person, if missing.
        #[serde(default)]
        seats: Vec<String> => Seats,
        #[serde(default)]
        view: View => Group(View::FIELDS),
        /// Which of the moves a person chose, counted from 0.
        #[serde(default)]
        by_person as "by-person": Vec<u32> => Ranges,
        /// How many of the moves are undone.
        #[serde(default)]
        undone: u32 => Count,
        /// The players' moves, split by spaces. What chance did follows from the seed.
        #[serde(default)]
        moves: String => Moves,
    }
}

impl Scene {
    /// A new game with seed 0 and the game's first preset.
    pub fn new(game: &str) -> Self {
        Self {
            version: VERSION,
            game: game.into(),
            options: Options::default(),
            position: None,
            record: None,
            seed: 0,
            before: Totals::default(),
            player: Player::default(),
            seats: Vec::new(),
            view: View::default(),
            by_person: Vec::new(),
            undone: 0,
            moves: String::new(),
        }
    }
}

settings! {
    /// Choices fixed for a whole game. Those that a game has no use for are refused.
    pub struct Options {
        /// The size of a new game's board, as its game spells it: the width and the height, as in `5x4`.
        size: String => Word,
        /// Tetris: draw pieces from a 7-bag, not uniformly.
        bag: bool => Switch,
        /// Tetris: how many pieces after the one in hand are known.
        preview: u32 => Count,
        /// Tetris, as players know it: pieces go where the keys can take them, points grow with the level, and a
        /// game ends by lock out or block out.
        guideline: bool => Switch,
        /// Tetris: score drops, T-spins, combos and back-to-back clears.
        bonuses: bool => Switch,
        /// Tic-tac-toe: the side to move when both have as many marks, `X` or `O`.
        turn: String => Word,
        /// Tic-tac-toe and Connect Four: how many in a line win.
        in_a_row as "in-a-row": u32 => Count,
        /// Nim: whoever takes the last counter loses.
        misere: bool => Switch,
        /// Python or JavaScript that defines `game`: the rules, in place of those that the game's name has.
        script: String => Text,
    }
}

fields! {
    /// What a game has added up to so far.
    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct Totals {
        /// Moves played. In Tetris these are the pieces placed; a hold is not one.
        moves: u64 => Whole,
        /// Steps of chance so far, which is the number of the next draw from the seed.
        deals: u64 => Whole,
        points: u64 => Whole,
        lines: u64 => Whole,
    }
}

settings! {
    /// An AI: a preset, with whatever is set here in place of the preset's own. With no preset, formula,
    /// code or rules it is the game's first preset.
    pub struct Player {
        /// A preset's name, or a blind player such as `pattern:ldrd` or `mix:49,49,2,0`.
        preset as "player": String => Word,
        /// How to rate a position, such as `20*empty - smoothness`. Higher is better.
        formula: String => Text,
        /// Python or JavaScript that defines `evaluate(board)`. What it returns are features, which are added up
        /// if there is no formula.
        code: String => Text,
        /// If-then rules in place of a formula, in the order in which they are tried.
        rules: Vec<String> => Names,
        /// How many plies to search. By default the preset's, or 1.
        depth: u32 => Count,
        /// `minimax`, `alphabeta`, `expectimax` or `mcts`. By default expectimax in a game for one, else alphabeta.
        search: String => Word,
        /// Which of several best moves to play: `random`, the default, or `first`.
        ties: String => Word,
        /// `move`, the default, rates the last ply at once; `expected` averages over the step of chance after it.
        leaf: String => Word,
        /// `average`, the default, or `worst` to treat chance as an opponent.
        chance: String => Word,
        /// `best`, the default, or `random` to average over the other player's moves.
        opponent: String => Word,
        /// What a finished game is worth: `outcome`, `formula`, or a number for a loss.
        end: String => Word,
        /// Expectimax stops a line less likely than this.
        cutoff: f64 => Number,
        /// Features about the move add up along a line.
        accumulate: bool => Switch,
        /// How many random games `mcts` plays for each move. By default the preset's, or 2000.
        playouts: u32 => Count,
        /// Chess: captures are played out beyond the depth. It is on for a preset.
        quiescence: bool => Switch,
        /// The search deepens until it has entered this many positions.
        nodes: u64 => Whole,
        /// The search deepens for this long at each move, so its result depends on the machine.
        seconds: f64 => Number,
        /// The search's aids, as in `table killers`; or `none`. By default the preset's.
        aids: String => Word,
        /// Tetris: the player may hold the piece in hand.
        hold: bool => Switch,
    }
}

settings! {
    /// How the scene is shown.
    pub struct View {
        /// The panels on show in an embed, split by spaces.
        show: String => Word,
        /// The side that the terms and the overlay rate for; if missing, the side to move.
        side is "for": String => Word,
        /// Whose marks are drawn: `all`, `none`, or one term, by its number from 1 or by its feature.
        overlay: String => Word,
        /// Whether each move's value is shown on the board.
        values: bool => Switch,
        /// Tetris: whether a person's piece falls by itself.
        gravity: bool => Switch,
        /// How the search is set up for study, as in `order=best table=on`.
        switches: String => Word,
        /// The same for the search that it is compared with.
        versus: String => Word,
        /// The move that is weighed against the player's choice.
        instead: String => Word,
        /// How an exercise is set or handed in, as in `answers=off`.
        practice: String => Word,
        /// The presets and formulas that the player meets in the arena, split by `;`.
        rivals: String => Text,
        /// How the arena is set up, as in `games=1000 metric=lines`.
        arena: String => Word,
        /// The rules of a tournament, as in `games=20 work=500`.
        tournament: String => Word,
        /// What is to be learnt, as in `method=evolve generations=10`.
        learn: String => Word,
    }
}
