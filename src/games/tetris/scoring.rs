//! Points, as in the Tetris Guideline: for lines, and under the option `bonuses` for drops, T-spins, combos and
//! back-to-back clears.

use super::board::Board;
use super::pieces::{Piece, Placement};
use super::steering::spawn;

/// For 0 to 4 lines at once, by [`Spin`]. A mini T-spin cannot clear three.
const POINTS: [[u32; 5]; 3] = [[0, 100, 300, 500, 800], [100, 200, 400, 0, 0], [400, 800, 1_200, 1_600, 0]];
const COMBO_POINTS: u32 = 50;
pub const MAX_DROP_POINTS: u8 = 126;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    /// For a piece that has just turned into this place. A T spins if three of the corners round its middle are
    /// filled. It is a mini unless both beside its point are, or it came by the longest kick.
    pub fn after_turn(board: &Board, at: Placement, by_long_kick: bool) -> Self {
        if at.piece != Piece::T {
            return Self::None;
        }
        let inset = at.shape().inset;
        let is_filled =
            |(dx, dy): (u8, u8)| match ((at.x + dx).checked_sub(inset.0), (at.y + dy).checked_sub(inset.1)) {
                (Some(x), Some(y)) if usize::from(x) < board.width() => {
                    board.row_or_overhang(y.into()) >> x & 1 == 1
                }
                _ => true,
            };
        // Clockwise, so that each turn's point lies between its own corner and the next.
        let (corners, turn) = ([(0, 2), (2, 2), (2, 0), (0, 0)].map(is_filled), usize::from(at.turn));
        match corners.iter().filter(|&&is_filled| is_filled).count() {
            ..3 => Self::None,
            _ if by_long_kick || (corners[turn] && corners[(turn + 1) % 4]) => Self::Full,
            _ => Self::Mini,
        }
    }
}

/// How a piece came to its place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Manner {
    pub spin: Spin,
    /// A point for each row that it was lowered, and two for each that it was dropped. Nothing stands for
    /// [`usual_drop`].
    pub drop: Option<u8>,
}

impl Manner {
    /// The bits that it takes in a packed placement, which are spare there.
    pub const BITS: u32 = 0x7cf8;

    pub fn pack(self) -> u32 {
        let code = self.drop.map_or(0, |drop| u32::from(drop) + 1) << 2 | self.spin as u32;
        (code & 31) << 3 | code >> 5 << 10
    }

    pub fn unpack(packed: u32) -> Self {
        let code = packed >> 3 & 31 | (packed >> 10 & 15) << 5;
        let spin = [Spin::None, Spin::Mini, Spin::Full, Spin::None][code as usize & 3];
        Self { spin, drop: ((code >> 2) as u8).checked_sub(1) }
    }
}

/// The points of a piece that turns where it enters and is dropped at once, or is lowered if it must tuck or spin.
pub fn usual_drop(board: &Board, at: Placement, spin: Spin) -> u8 {
    let start = spawn(board, at.piece);
    let rows = (start.y + at.shape().inset.1).saturating_sub(start.shape().inset.1 + at.y);
    if spin == Spin::None && !board.is_tuck(at) { 2 * rows } else { rows }
}

/// What earlier pieces add to the next clear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Streak {
    /// How many pieces in a row have cleared lines.
    pub combo: u8,
    /// The last clear was of four lines, or by a T-spin.
    pub back_to_back: bool,
}

impl Streak {
    /// Takes in a piece, and gives its points at level 1.
    pub fn score(&mut self, lines: u32, spin: Spin) -> u32 {
        let points = line_points(lines, spin);
        if lines == 0 {
            self.combo = 0;
            return points;
        }
        let is_hard = lines == 4 || spin != Spin::None;
        let bonus =
            COMBO_POINTS * u32::from(self.combo) + if is_hard && self.back_to_back { points / 2 } else { 0 };
        *self = Self { combo: self.combo.saturating_add(1), back_to_back: is_hard };
        points + bonus
    }
}

pub fn line_points(lines: u32, spin: Spin) -> u32 {
    POINTS[spin as usize][lines as usize]
}
