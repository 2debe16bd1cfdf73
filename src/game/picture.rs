//! What a painter needs to draw a position and its last move, with no knowledge of the rules.

use super::Cell;
use serde::{Deserialize, Serialize};

/// A position, ready to draw.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// 0 is empty. Otherwise, in 2048 the tile's rank; in tic-tac-toe 1 for X and 2 for O; in
    /// Tetris 1 to 7 for `IOTSZJL` and 8 for a cell of no known piece.
    pub cells: Vec<u8>,
    /// The cells above the board, if it has any, row by row upwards.
    pub above: Vec<u8>,
    /// The last move removed cells: the board just before that, with the move made.
    pub before: Option<Vec<u8>>,
    /// The cells removed from `before`.
    pub removed: Vec<Cell>,
    /// The newest tile, piece or mark; on `before`, if there is one.
    pub placed: Vec<Cell>,
    /// Every tile of the last slide, moved or not, as (from, to, what it was).
    pub slides: Vec<(Cell, Cell, u8)>,
    /// Cells that stand out: tiles just merged, or the winning line from end to end.
    pub accents: Vec<Cell>,
    /// The known pieces, starting with the one in hand.
    pub queue: Vec<Tray>,
    pub hold: Option<Tray>,
    /// For a game without a painter of its own. A cell is then 2n − 1 for the first side's nth kind of piece, or for
    /// its count of n, and 2n for the second side's. `slides` has the hops of the last move, `placed` its last cell, and
    /// `accents` the other cells that it changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look: Option<Box<Look>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Look {
    pub surface: Surface,
    /// With none, a cell holds a count.
    pub pieces: Vec<Piece>,
    pub sides: Vec<String>,
    /// The cells that are no part of the board.
    pub gaps: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    Squares,
    Checkered,
    /// Pieces stand where they cross.
    Lines,
    Pits,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Piece {
    pub name: String,
    pub token: Token,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Token {
    Disc,
    Crown,
    Star,
    Ring,
    Square,
    Triangle,
    /// It fills its cell, and is neither side's.
    Block,
}

/// A piece off the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Tray {
    pub code: u8,
    /// (column, row) of each cell, from the top left of the piece.
    pub cells: Vec<(u8, u8)>,
    /// It cannot be taken this turn.
    pub locked: bool,
}

/// One figure on the scoreboard.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Stat {
    pub name: &'static str,
    pub value: f64,
}

/// What a person does to a falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Steer {
    Stay,
    Left,
    Right,
    /// A row by the person's own key, and a row by gravity, which earns no point.
    Down,
    Fall,
    Clockwise,
    Anticlockwise,
    /// A half turn.
    Half,
}

/// A piece on its way down.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Falling {
    /// The piece, its turn and its place, to pass back with the next input.
    pub piece: u32,
    pub code: u8,
    /// (column, row from the top) of each cell. Rows above the board are negative.
    pub cells: Vec<(i32, i32)>,
    /// The same for where it would land.
    pub ghost: Vec<(i32, i32)>,
    /// The move that locks it there.
    pub landing: String,
    pub grounded: bool,
    /// The time that it takes to fall one row at this level.
    pub fall_ms: f64,
}
