//! A position's three faces: its rules, its notation and its picture.

use super::{Actor, Cell, CellFacts, Move, Picture, Side, Size, Stat, Totals};
use crate::error::Result;
use std::any::Any;

/// It also remembers the last move, for pictures and for features about the move; a step of chance
/// after that move does not erase it.
pub trait Position: Rules + Notation + Drawing + Any {}

impl<P: Rules + Notation + Drawing + Any> Position for P {}

pub trait Rules {
    fn actor(&self) -> Actor;

    /// Appends the moves that an AI chooses from, in the game's natural order. There is at least
    /// one whenever a player acts.
    fn moves(&self, out: &mut Vec<Move>);

    /// Plays a move from `moves`, `chances` or [`Notation::read_move`].
    fn play(&mut self, step: Move);

    /// Appends what chance may do next, with probabilities that add up to 1. The order is part of
    /// the stored format, since [`super::Dice`] pick from it.
    fn chances(&self, _out: &mut Vec<(Move, f64)>) {}

    /// Whether a real game deals now. It may deal sooner than a search, to fill a preview.
    fn wants_deal(&self) -> bool {
        self.actor() == Actor::Chance
    }

    /// The side that moved last, or would have.
    fn last_mover(&self) -> Side {
        0
    }

    /// Counts the player's move that was just played.
    fn count_move(&self, totals: &mut Totals) {
        totals.moves += 1;
    }

    /// What a game that ended as [`super::Outcome::Rated`] is worth.
    fn payoff(&self) -> f64 {
        0.0
    }

    /// A number that only this position has among those where the same actor acts.
    fn key(&self) -> Option<u64> {
        None
    }

    /// A hash of as much of the way here as can change how the game ends within this many plies.
    /// Two positions with one key have the same future that far only if this is equal too.
    fn history_key(&self, _plies: u32) -> u32 {
        0
    }

    /// Takes back an ending that players may decline, since a recorded game goes on from here.
    fn play_on(&mut self) {}

    /// The depth for a preset that looks further as the game gets harder.
    fn adaptive_depth(&self) -> u32 {
        1
    }

    /// How many times its usual budget a paced search spends here.
    fn difficulty(&self) -> f64 {
        1.0
    }

    /// The move that puts the piece in hand aside, if it is allowed now. It takes no ply.
    fn hold_move(&self) -> Option<Move> {
        None
    }

    /// Makes this the root of a search, for features that study the root.
    fn reroot(&mut self) {}

    /// A limit of ours that changes the rules in this position, as a sentence.
    fn caveat(&self) -> Option<&'static str> {
        None
    }
}

pub trait Notation {
    /// The position in the game's notation; [`super::Game::read`] gives it back, less the last move.
    fn text(&self) -> String;

    /// If it was read from a whole game: that game, which reads back with all that `text` leaves out.
    fn record(&self) -> Option<String> {
        None
    }

    /// The board's size, if that is not its game's usual one.
    fn size(&self) -> Option<Size> {
        None
    }

    /// The notation for this position with other [`Picture::cells`], be the result legal or not.
    fn text_with(&self, cells: &[u8]) -> String;

    /// The [`Picture::cells`] of a diagram, which need not be a position that a game can reach.
    fn diagram(&self, _text: &str) -> Option<Result<Vec<u8>>> {
        None
    }

    /// Reads a player's move, which may be one that only a person makes. Refuses an illegal one.
    fn read_move(&self, text: &str) -> Result<Move>;

    /// The notation of a move or step of chance that can be played here. It holds no white space.
    fn move_text(&self, step: Move) -> String;

    /// A player's move as a scene keeps it, which leaves no doubt under which rules it was made.
    fn recorded(&self, step: Move) -> String {
        self.move_text(step)
    }

    /// The move that a stored text stood for under an earlier rule, where today's gives another.
    fn formerly(&self, _text: &str) -> Option<Move> {
        None
    }

    /// A step in a few plain words, starting with a capital: "Down", "Top left".
    fn move_label(&self, step: Move) -> String;

    /// The ways to type a player's move at the board, without the signs that a typist may leave out.
    fn move_spellings(&self, _step: Move) -> Vec<String> {
        Vec::new()
    }

    /// What the player to move is asked to do: "My move", "Place the T", "O moves".
    fn prompt(&self) -> String;
}

pub trait Drawing {
    fn picture(&self) -> Picture;

    /// The board as typed features see it.
    fn cell_facts(&self) -> Option<&dyn CellFacts> {
        None
    }

    /// The cells that a player's move would fill.
    fn move_cells(&self, _step: Move) -> Vec<Cell> {
        Vec::new()
    }

    /// What stands on a cell, in a game with several kinds of piece.
    fn piece_name(&self, _cell: Cell) -> Option<String> {
        None
    }

    /// The scoreboard, headline first. Empty in a game without a score.
    fn stats(&self, _totals: &Totals) -> Vec<Stat> {
        Vec::new()
    }

    /// What the board alone does not tell, as a sentence.
    fn note(&self) -> Option<String> {
        None
    }

    /// What the position is called, in a game that has no board to show.
    fn name(&self) -> Option<String> {
        None
    }

    /// In a textbook tree, what the node counts where a search stops at it.
    fn estimate(&self) -> Option<f64> {
        None
    }

    /// Any node of its tree has one, so a search can stop short of the leaves.
    fn has_estimates(&self) -> bool {
        false
    }

    /// Drops what only pictures and records need, so that a search copies less.
    fn strip(&mut self) {}
}
