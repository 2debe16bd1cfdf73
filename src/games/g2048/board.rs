//! Sixteen tiles in one word, and how they slide.

use crate::game::Cell;
use std::{array, sync::OnceLock};

/// The rank of 32,768, the most that four bits hold.
pub const MAX_RANK: u8 = 15;

/// The lowest bit of every cell.
const CELLS: u64 = 0x1111_1111_1111_1111;
const HAS_RIGHT_NEIGHBOUR: u64 = 0x0111_0111_0111_0111;
const HAS_LOWER_NEIGHBOUR: u64 = CELLS >> 16;

/// The number on a tile of this rank, and 0 for an empty cell.
#[inline]
pub fn face(rank: u8) -> u64 {
    (1 << rank) & !1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Down,
    Right,
    Up,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Down, Self::Right, Self::Up];
    pub const NAMES: [&'static str; 4] = ["left", "down", "right", "up"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Down | Self::Up)
    }

    /// Whether tiles move the way that cells are numbered.
    pub fn is_forward(self) -> bool {
        matches!(self, Self::Down | Self::Right)
    }
}

/// One tile's part in a slide.
#[derive(Clone, Copy)]
pub struct Travel {
    pub from: Cell,
    pub to: Cell,
    pub rank: u8,
    /// It lands on an equal tile. Only the second tile of a pair says so.
    pub merges: bool,
}

impl Travel {
    pub fn points(self) -> u64 {
        if self.merges { 2 * face(self.rank) } else { 0 }
    }
}

/// A row or a column.
#[derive(Clone, Copy)]
pub struct Line {
    pub ranks: [u8; 4],
    pub cells: [Cell; 4],
}

impl Line {
    /// The top row, from its sixteen bits.
    #[inline]
    pub fn top_row(bits: u16) -> Self {
        Board(bits.into()).line(0, 1)
    }

    fn reversed(mut self) -> Self {
        self.ranks.reverse();
        self.cells.reverse();
        self
    }

    fn trace(self, visit: &mut impl FnMut(Travel)) {
        slide_line(&self.ranks, &self.cells, MAX_RANK, visit);
    }
}

/// The rule of the game: slides the tiles towards the line's first cell. Those of the `largest` rank do not merge.
#[inline]
pub fn slide_line(ranks: &[u8], cells: &[Cell], largest: u8, visit: &mut impl FnMut(Travel)) {
    let mut filled = 0;
    let mut awaiting_twin = None;
    for (&from, &rank) in cells.iter().zip(ranks).filter(|&(_, &rank)| rank != 0) {
        let merges = awaiting_twin == Some(rank) && rank != largest;
        awaiting_twin = (!merges).then_some(rank);
        filled += usize::from(!merges);
        visit(Travel { from, to: cells[filled - 1], rank, merges });
    }
}

/// The rank of cell `i` is in bits `4i` to `4i + 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board(pub u64);

impl Board {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub fn rank(self, cell: Cell) -> u8 {
        (self.0 >> (4 * cell)) as u8 & 15
    }

    #[inline]
    pub fn ranks(self) -> [u8; 16] {
        array::from_fn(|cell| self.rank(cell as Cell))
    }

    #[inline]
    pub fn with(self, cell: Cell, rank: u8) -> Self {
        Self(self.0 & !(15 << (4 * cell)) | u64::from(rank) << (4 * cell))
    }

    /// Bit `4i` is set if cell `i` is empty.
    #[inline]
    pub fn empty_cells(self) -> u64 {
        zero_cells(self.0)
    }

    #[inline]
    pub fn rows(self) -> [u16; 4] {
        array::from_fn(|row| (self.0 >> (16 * row)) as u16)
    }

    /// Swaps rows and columns: first within each 2×2 block, then the blocks.
    #[inline]
    pub fn transposed(self) -> Self {
        let swap = |bits: u64, mask: u64, distance: u32| {
            let difference = (bits ^ bits >> distance) & mask;
            bits ^ difference ^ difference << distance
        };
        Self(swap(swap(self.0, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24))
    }

    #[inline]
    fn line(self, first: Cell, stride: Cell) -> Line {
        let cells = array::from_fn(|i| first + stride * i as Cell);
        Line { ranks: cells.map(|cell| self.rank(cell)), cells }
    }

    /// The rows from left to right, then the columns from top to bottom.
    #[inline]
    pub fn lines(self) -> impl Iterator<Item = Line> {
        (0..8).map(move |i| if i < 4 { self.line(4 * i, 1) } else { self.line(i - 4, 4) })
    }

    /// Reports where a slide takes each tile.
    pub fn trace(self, direction: Direction, mut visit: impl FnMut(Travel)) {
        for i in 0..4 {
            let line = if direction.is_vertical() { self.line(i, 4) } else { self.line(4 * i, 1) };
            if direction.is_forward() { line.reversed() } else { line }.trace(&mut visit);
        }
    }

    #[inline]
    pub fn slide(self, direction: Direction) -> Self {
        let slide_rows = |board: Self| board.slide_rows(slide_table(), direction.is_forward());
        if direction.is_vertical() { slide_rows(self.transposed()).transposed() } else { slide_rows(self) }
    }

    #[inline(always)]
    pub fn slide_rows(self, slides: &SlideTable, forward: bool) -> Self {
        let slid = |row: u16| u64::from((slides[usize::from(row)] >> (16 * u32::from(forward))) as u16);
        let [a, b, c, d] = self.rows();
        Self(slid(a) | slid(b) << 16 | slid(c) << 32 | slid(d) << 48)
    }

    /// The board after each of [`Direction::ALL`], and the points scored. A slide scores the same either way.
    #[inline(always)]
    pub fn all_slides(self) -> [(Self, u32); 4] {
        static POINTS: OnceLock<Box<[u32; 1 << 16]>> = OnceLock::new();
        let points = POINTS.get_or_init(|| {
            let of_row = |row: Self| row.slide(Direction::Left).merge_points() - row.merge_points();
            table((0..1 << 16).map(Self).map(of_row).collect())
        });
        let (slides, across) = (slide_table(), self.transposed());
        let [along, down] =
            [self, across].map(|board| board.rows().iter().map(|&row| points[usize::from(row)]).sum());
        [
            (self.slide_rows(slides, false), along),
            (across.slide_rows(slides, true).transposed(), down),
            (self.slide_rows(slides, true), along),
            (across.slide_rows(slides, false).transposed(), down),
        ]
    }

    /// The points that its tiles would have scored, had all been made from 2s.
    #[inline]
    pub fn merge_points(self) -> u32 {
        const POINTS: [u32; 16] = {
            let (mut points, mut rank) = ([0; 16], 1);
            while rank < 16 {
                points[rank] = (rank as u32 - 1) << rank;
                rank += 1;
            }
            points
        };
        (0..16).map(|cell| POINTS[usize::from(self.rank(cell))]).sum()
    }

    /// Whether each of [`Direction::ALL`] changes the board, found without sliding.
    #[inline]
    pub fn open_directions(self) -> [bool; 4] {
        let empty = self.empty_cells();
        let mergeable = !(empty | zero_cells(!self.0));
        let along = |distance: u32, has_neighbour: u64| {
            let twins = zero_cells(self.0 ^ self.0 >> distance) & mergeable;
            let backward = empty & !(empty >> distance);
            let forward = !empty & empty >> distance;
            [backward, forward].map(|gaps| (gaps | twins) & has_neighbour != 0)
        };
        let [left, right] = along(4, HAS_RIGHT_NEIGHBOUR);
        let [up, down] = along(16, HAS_LOWER_NEIGHBOUR);
        [left, down, right, up]
    }

    /// For a board with tiles. One of them lies next to a gap unless the board is full.
    #[inline]
    pub fn is_stuck(self) -> bool {
        self.empty_cells() == 0 && self.open_directions() == [false; 4]
    }

    /// Whether its tiles add up to so much, which is more than sixteen tiles of 2,048 do.
    #[inline]
    pub fn totals(self, least: u64) -> bool {
        let has_4096 = self.0 & self.0 >> 1 & CELLS << 2 != 0;
        has_4096 && self.ranks().into_iter().map(face).sum::<u64>() >= least
    }
}

/// The cells whose lowest bits are set.
#[inline(always)]
pub fn cells(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (bits != 0).then(|| bits.trailing_zeros() as usize / 4 % 16);
        bits &= bits.wrapping_sub(1);
        cell
    })
}

/// The lowest bit of each group of four that is all zeros.
#[inline]
fn zero_cells(bits: u64) -> u64 {
    let pairs = bits | bits >> 2;
    !(pairs | pairs >> 1) & CELLS
}

/// Every row after a slide: to the left in the low half, and to the right in the high half.
pub type SlideTable = [u32; 1 << 16];

#[inline]
pub fn slide_table() -> &'static SlideTable {
    static TABLE: OnceLock<Box<SlideTable>> = OnceLock::new();
    TABLE.get_or_init(|| {
        let slid = |line: Line| {
            let mut after = Board::EMPTY;
            line.trace(&mut |tile| after = after.with(tile.to, tile.rank + u8::from(tile.merges)));
            after.0 as u32
        };
        table((0..=u16::MAX).map(Line::top_row).map(|row| slid(row) | slid(row.reversed()) << 16).collect())
    })
}

/// An entry for every row, which is then looked up without a check of its bounds.
pub fn table<T, const N: usize>(entries: Vec<T>) -> Box<[T; N]> {
    entries.try_into().unwrap_or_else(|_| unreachable!("there is one entry for each row"))
}
