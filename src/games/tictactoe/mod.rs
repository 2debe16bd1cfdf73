//! Tic-tac-toe. `board` knows the lines and which boards can arise, `notation` reads and writes
//! them, and `features` and `rules` are the two ways to choose a move. `database` is an expert's file.

mod board;
mod database;
mod facts;
mod features;
mod notation;
mod presets;
mod rules;
#[cfg(test)]
mod tests;

use super::mnk::{self, Mnk};
use crate::error::{Result, refuse};
use crate::game::{
    Actor, Capabilities, Capability, Cell, CellFacts, Drawing, Effect, ExpertDatabase, Feature, Game,
    GameInfo, Move, Notation, Options, Outcome, Picture, Rule, Rules, Side, Size, Sizes, SkipsLine, Tactics,
    Twin, diagram_shape, line_effects,
};
use board::{Board, NAMES, O, X, cells, other};

/// A position of tic-tac-toe. `Move(i)` marks cell `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TicTacToe {
    board: Board,
    /// In a finished game, the side that did not move last.
    turn: Side,
    last_cell: Option<u8>,
}

impl TicTacToe {
    fn new(board: Board, stated_turn: Option<Side>) -> Result<Self> {
        Ok(Self { board, turn: board.side_to_move(stated_turn)?, last_cell: None })
    }

    /// The side that began, and so moves whenever the counts are equal.
    fn starter(&self) -> Side {
        self.board.side_behind().map_or(self.turn, other)
    }
}

fn cell_of(step: Move) -> usize {
    step.0 as usize % 9
}

impl Rules for TicTacToe {
    #[inline]
    fn actor(&self) -> Actor {
        if self.board.winning_line(other(self.turn)).is_some() {
            Actor::Nobody(Outcome::Lost(self.turn))
        } else if self.board.empty() == 0 {
            Actor::Nobody(Outcome::Draw)
        } else {
            Actor::Player(self.turn)
        }
    }

    #[inline]
    fn moves(&self, out: &mut Vec<Move>) {
        out.extend(cells(self.board.empty()).map(|cell| Move(cell.into())));
    }

    #[inline]
    fn play(&mut self, step: Move) {
        self.board = self.board.with(self.turn, cell_of(step));
        self.turn = other(self.turn);
        self.last_cell = Some(cell_of(step) as u8);
    }

    fn last_mover(&self) -> Side {
        other(self.turn)
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        Some(u64::from(self.board.of(X)) | u64::from(self.board.of(O)) << 9 | u64::from(self.turn) << 18)
    }
}

impl Notation for TicTacToe {
    fn text(&self) -> String {
        self.text_with(&self.board.codes())
    }

    fn text_with(&self, cells: &[u8]) -> String {
        notation::write_position(cells, self.starter())
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let cell = notation::read_cell(text)?;
        if let Actor::Nobody(_) = self.actor() {
            refuse!("The game is over, so there is no move to play.");
        }
        if self.board.empty() & 1 << cell == 0 {
            refuse!("{} ({}) is already taken.", notation::LABELS[cell], notation::KEYS[cell]);
        }
        Ok(Move(cell as u32))
    }

    fn move_text(&self, step: Move) -> String {
        notation::KEYS[cell_of(step)].into()
    }

    fn move_label(&self, step: Move) -> String {
        notation::LABELS[cell_of(step)].into()
    }

    fn prompt(&self) -> String {
        format!("{} moves", NAMES[usize::from(self.turn)])
    }
}

impl Drawing for TicTacToe {
    fn cell_facts(&self) -> Option<&dyn CellFacts> {
        Some(self)
    }

    fn picture(&self) -> Picture {
        Picture {
            width: 3,
            height: 3,
            cells: self.board.codes().into(),
            placed: self.last_cell.map(Cell::from).into_iter().collect(),
            accents: cells(self.board.winning_line(other(self.turn)).unwrap_or(0)).collect(),
            ..Picture::default()
        }
    }

    fn move_cells(&self, step: Move) -> Vec<Cell> {
        vec![cell_of(step) as Cell]
    }
}

impl Tactics for TicTacToe {}

impl Capabilities for TicTacToe {
    /// Beyond one ply, good formulas draw every game.
    fn tournament_rules(&self) -> &'static str {
        "games=100 work=10"
    }

    fn symmetric_key(&self) -> Option<u64> {
        self.board.twins().filter_map(|board| Self { board, ..*self }.key()).min()
    }

    fn database(&self) -> Option<&dyn ExpertDatabase> {
        Some(self)
    }

    fn formula_to_learn(&self) -> Option<&'static str> {
        Some("twos + threes + centre + corners + ones")
    }
}

impl Game for TicTacToe {
    const INFO: &'static GameInfo = &GameInfo {
        options: &["size", "in-a-row", "turn"],
        noun: "tic-tac-toe",
        small: true,
        capabilities: &[Capability::Solver, Capability::Database],
        ..GameInfo::new("tictactoe", "Tic-tac-toe", &NAMES, presets::PRESETS)
    };
    const FEATURES: &'static [Feature<Self>] = features::FEATURES;
    const RULES: &'static [Rule<Self>] = rules::RULES;
    const SKIPS_LINE: Option<SkipsLine> = Some(|text, _| notation::has_title(text));

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        line_effects(self, line[0])
    }

    fn start(options: &Options) -> Result<Self> {
        Self::new(Board::default(), turn_option(options)?)
    }

    fn read(text: &str, options: &Options) -> Result<Self> {
        let (board, written_turn) = notation::read_position(text)?;
        let chosen_turn = turn_option(options)?;
        if written_turn.zip(chosen_turn).is_some_and(|(written, chosen)| written != chosen) {
            refuse!("The position ends with one side to move, but the turn option names the other.");
        }
        Self::new(board, written_turn.or(chosen_turn))
    }
}

impl Twin for TicTacToe {
    type Plain = Mnk;
    const SIZES: Sizes = Sizes::new(Size::new(3, 3), 3, 19);

    fn shape(text: &str, _: Size) -> Option<Size> {
        diagram_shape(text, &notation::GRID)
    }

    fn suits(_: Option<&str>, options: &Options) -> bool {
        options.in_a_row.is_none_or(|k| k == 3)
    }

    fn plain(text: Option<&str>, size: Size, options: &Options) -> Result<Mnk> {
        mnk::tictactoe::open(text, size, options.in_a_row, turn_option(options)?)
    }
}

fn turn_option(options: &Options) -> Result<Option<Side>> {
    options.turn.as_deref().map(notation::read_side).transpose()
}
