//! The registry of games. Each has a folder here, which imports only `game`, `error` and `text`, and no
//! other file names it. `mnk` is the plain board of three games that are won by a line.

pub mod chess;
pub mod connect4;
pub mod g2048;
pub mod mnk;
pub mod nim;
pub mod othello;
pub mod tetris;
pub mod tictactoe;
pub mod tree;

use crate::session::entry::GameEntry;

/// Every game, with all that it can do.
pub const FULL: &[GameEntry] = &[
    GameEntry::any_size::<g2048::G2048>(),
    GameEntry::full::<tetris::Tetris>(),
    GameEntry::any_size::<tictactoe::TicTacToe>(),
    GameEntry::any_size::<connect4::ConnectFour>(),
    GameEntry::any_size::<othello::Othello>(),
    GameEntry::full::<chess::Chess>(),
    GameEntry::full::<nim::Nim>(),
    GameEntry::full::<tree::Tree>(),
    GameEntry::full::<mnk::Mnk>(),
];

/// The names and titles of the games whose rules are scripts, which the browser's sandbox runs.
pub const SCRIPTS: &[(&str, &str)] = &[
    ("mancala", "Mancala"),
    ("isolation", "Isolation"),
    ("checkers", "Checkers"),
    ("go", "Go"),
    (crate::scene::OWN_GAME, "Your own game"),
];

/// The games of a post's first download.
pub const SMALL: &[GameEntry] = &[
    GameEntry::small_twin::<g2048::G2048>(),
    GameEntry::small::<tetris::Tetris>(),
    GameEntry::small_twin::<tictactoe::TicTacToe>(),
    GameEntry::small_twin::<connect4::ConnectFour>(),
    GameEntry::small_twin::<othello::Othello>(),
    GameEntry::small::<chess::Chess>(),
    GameEntry::small::<nim::Nim>(),
    GameEntry::stepped::<tree::Tree>(),
];
