//! Discs as bits, in reading order from a1 at the top left. The usual board is one word whose masks are constants,
//! and the plain one has room for ten cells a side.

use crate::game::{Cell, bits};
use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A set of cells.
pub trait Discs:
    Copy
    + Ord
    + Debug
    + Send
    + Sync
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    const NONE: Self;

    /// None, beyond the last bit.
    fn at(cell: u32) -> Self;
    fn count(self) -> u32;
    fn indices(self) -> impl Iterator<Item = u32>;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        self.indices().map(|cell| cell as Cell)
    }
}

impl Discs for u64 {
    const NONE: Self = 0;

    #[inline(always)]
    fn at(cell: u32) -> Self {
        1u64.checked_shl(cell).unwrap_or(0)
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn indices(self) -> impl Iterator<Item = u32> {
        bits(self)
    }
}

impl Discs for u128 {
    const NONE: Self = 0;

    fn at(cell: u32) -> Self {
        1u128.checked_shl(cell).unwrap_or(0)
    }

    fn count(self) -> u32 {
        self.count_ones()
    }

    fn indices(self) -> impl Iterator<Item = u32> {
        bits(self as u64).chain(bits((self >> 64) as u64).map(|bit| bit + 64))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Masks<B> {
    pub side: u32,
    pub all: B,
    not_first_column: B,
    not_last_column: B,
    pub corners: B,
    /// Diagonally next to a corner, beside one, and elsewhere on the edge.
    pub x_cells: B,
    pub c_cells: B,
    pub edges: B,
}

/// The cells whose distances from the nearest edge across and from the nearest edge down lie in these ranges.
const fn cells_at(side: u32, across: (u32, u32), down: (u32, u32)) -> u128 {
    const fn is_within(place: u32, side: u32, (least, most): (u32, u32)) -> bool {
        let distance = if place < side / 2 { place } else { side - 1 - place };
        least <= distance && distance <= most
    }
    let (mut set, mut cell) = (0, 0);
    while cell < side * side {
        set |= ((is_within(cell % side, side, across) && is_within(cell / side, side, down)) as u128) << cell;
        cell += 1;
    }
    set
}

macro_rules! masks {
    ($side:expr, $word:ty) => {{
        let all = (1u128 << ($side * $side)) - 1;
        let first_column = all / ((1 << $side) - 1);
        Masks {
            side: $side,
            all: all as $word,
            not_first_column: (all & !first_column) as $word,
            not_last_column: (all & !(first_column << ($side - 1))) as $word,
            corners: cells_at($side, (0, 0), (0, 0)) as $word,
            x_cells: cells_at($side, (1, 1), (1, 1)) as $word,
            c_cells: (cells_at($side, (0, 0), (1, 1)) | cells_at($side, (1, 1), (0, 0))) as $word,
            edges: (cells_at($side, (0, 0), (2, $side)) | cells_at($side, (2, $side), (0, 0))) as $word,
        }
    }};
}

/// A size of board.
pub trait Board: Copy + Debug + Eq + Send + Sync + 'static {
    type Discs: Discs;

    /// The nearest that it has.
    fn with_side(side: usize) -> Self;
    fn masks(self) -> &'static Masks<Self::Discs>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usual;

impl Board for Usual {
    type Discs = u64;

    fn with_side(_: usize) -> Self {
        Self
    }

    #[inline(always)]
    fn masks(self) -> &'static Masks<u64> {
        const { &masks!(8, u64) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plain(&'static Masks<u128>);

impl Board for Plain {
    type Discs = u128;

    fn with_side(side: usize) -> Self {
        const ALL: &[Masks<u128>] = &[masks!(6, u128), masks!(8, u128), masks!(10, u128)];
        Self(&ALL[side.clamp(6, 10) / 2 - 3])
    }

    fn masks(self) -> &'static Masks<u128> {
        self.0
    }
}

/// The union of a set for each direction, written out so that each shift is a constant.
#[inline(always)]
pub fn in_all_directions<B: Discs>(of: impl Fn(usize) -> B) -> B {
    of(0) | of(1) | of(2) | of(3) | of(4) | of(5) | of(6) | of(7)
}

impl<B: Discs> Masks<B> {
    /// Each disc one cell further in one of the eight directions. `direction ^ 1` is its opposite.
    #[inline(always)]
    pub fn shifted(&self, discs: B, direction: usize) -> B {
        match direction {
            0 => discs << 1 & self.not_first_column,
            1 => discs >> 1 & self.not_last_column,
            2 => discs << self.side & self.all,
            3 => discs >> self.side,
            4 => discs << (self.side + 1) & self.not_first_column,
            5 => discs >> (self.side + 1) & self.not_last_column,
            6 => discs << (self.side - 1) & self.not_last_column,
            _ => discs >> (self.side - 1) & self.not_first_column,
        }
    }

    #[inline(always)]
    pub fn around(&self, cells: B) -> B {
        in_all_directions(|direction| self.shifted(cells, direction))
    }

    /// The unbroken runs of `through` that start next to `from`.
    #[inline(always)]
    pub fn run(&self, from: B, through: B, direction: usize) -> B {
        let first = self.shifted(from, direction) & through;
        (3..self.side).fold(first, |run, _| run | self.shifted(run, direction) & through)
    }

    #[inline(always)]
    pub fn legal(&self, mine: B, theirs: B) -> B {
        in_all_directions(
            #[inline(always)]
            |direction| self.shifted(self.run(mine, theirs, direction), direction),
        ) & !(mine | theirs)
    }

    #[inline(always)]
    pub fn flips(&self, mine: B, theirs: B, disc: B) -> B {
        in_all_directions(
            #[inline(always)]
            |direction| {
                let run = self.run(disc, theirs, direction);
                if (self.shifted(run, direction) & mine).any() { run } else { B::NONE }
            },
        )
    }

    /// Each edge from either end: its corner, the step along it, and the cell diagonally next to that corner.
    #[inline(always)]
    pub fn edge_walks(&self) -> [(i32, i32, i32); 8] {
        let (down, last) = (self.side as i32, self.side as i32 - 1);
        let [a, b, c, d] =
            [(0, 1, down), (last, -1, down), (last * down, 1, -down), (last * down + last, -1, -down)];
        let along = |(corner, x, y)| (corner, x, corner + x + y);
        let across = |(corner, x, y)| (corner, y, corner + x + y);
        [along(a), along(b), along(c), along(d), across(a), across(c), across(b), across(d)]
    }

    pub fn name(&self, cell: u32) -> String {
        format!("{}{}", char::from(b'a' + (cell % self.side) as u8), cell / self.side + 1)
    }
}

/// One copy for each board, in which its masks are folded.
#[inline]
pub fn legal<S: Board>(board: S, mine: S::Discs, theirs: S::Discs) -> S::Discs {
    board.masks().legal(mine, theirs)
}

#[inline]
pub fn flips<S: Board>(board: S, mine: S::Discs, theirs: S::Discs, disc: S::Discs) -> S::Discs {
    board.masks().flips(mine, theirs, disc)
}
