//! The board as bits: where a piece fits, where it lands and which rows it clears.

use super::pieces::{Piece, Placement, Shape};
use crate::game::Cell;

pub const MIN_SIDE: usize = 4;
pub const MAX_WIDTH: usize = 16;
pub const MAX_HEIGHT: usize = 32;

/// A set of rows: bit y stands for row y.
pub type RowSet = u32;

/// A piece that does not end the game has a cell on the board, so it reaches this far above it at most.
pub const OVERHANG_ROWS: usize = 3;

/// The rows above the board, from the lowest. They stop pieces and come down as rows clear, but no feature
/// counts them.
pub type Overhang = [u16; OVERHANG_ROWS];

/// The four middle cells of a row, where pieces enter.
pub fn entry_cells(width: usize) -> u16 {
    0b1111 << ((width - 4) / 2)
}

/// Rows count from the floor, and bit x of a row is its cell in column x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    rows: [u16; MAX_HEIGHT],
    /// The same cells by column, with bit y for row y.
    columns: [RowSet; MAX_WIDTH],
    /// With room for a piece's width beyond the last.
    heights: [u8; MAX_WIDTH + 3],
    overhang: Overhang,
    full_row: u16,
    width: u8,
    height: u8,
    top: u8,
}

impl Board {
    /// A board with these rows, from the floor up. The size must be within the limits.
    pub fn new(width: usize, height: usize, rows: &[u16]) -> Self {
        let mut board = Self {
            rows: [0; MAX_HEIGHT],
            columns: [0; MAX_WIDTH],
            heights: [0; MAX_WIDTH + 3],
            overhang: Overhang::default(),
            full_row: u16::MAX >> (MAX_WIDTH - width),
            width: width as u8,
            height: height as u8,
            top: 0,
        };
        board.rows[..rows.len()].copy_from_slice(rows);
        for (y, &row) in rows.iter().enumerate() {
            bits(row.into()).for_each(|x| board.columns[x] |= 1 << y);
        }
        board.measure();
        board
    }

    pub fn with_overhang(self, overhang: Overhang) -> Self {
        Self { overhang, ..self }
    }

    pub fn has_overhang(&self) -> bool {
        self.overhang != Overhang::default()
    }

    /// Row `y`, on the board or above it.
    pub fn row_or_overhang(&self, y: usize) -> u16 {
        y.checked_sub(self.height()).map_or(self.row(y), |up| self.overhang.get(up).copied().unwrap_or(0))
    }

    pub fn width(&self) -> usize {
        self.width.into()
    }

    pub fn height(&self) -> usize {
        self.height.into()
    }

    pub fn full_row(&self) -> u16 {
        self.full_row
    }

    /// Row `y`. Above the board is open space.
    pub fn row(&self, y: usize) -> u16 {
        self.rows.get(y).copied().unwrap_or(0)
    }

    /// Row `y` as it was before the rows in `cleared` went.
    pub fn row_before(&self, cleared: RowSet, y: usize) -> u16 {
        if cleared == 0 || y >= MAX_HEIGHT {
            self.row(y)
        } else if cleared >> y & 1 == 1 {
            self.full_row
        } else {
            self.row(y - (cleared & ((1 << y) - 1)).count_ones() as usize)
        }
    }

    /// The rows from the floor up to the highest filled cell.
    pub fn stack(&self) -> &[u16] {
        &self.rows[..self.top.into()]
    }

    /// Each column's height: the y of its top cell plus 1, or 0.
    pub fn heights(&self) -> &[u8] {
        &self.heights[..self.width()]
    }

    pub fn columns(&self) -> &[RowSet] {
        &self.columns[..self.width()]
    }

    pub fn cell(&self, x: usize, y: usize) -> Cell {
        ((self.height() - 1 - y) * self.width() + x) as Cell
    }

    pub fn row_cells(&self, y: usize) -> impl Iterator<Item = Cell> {
        (0..self.width()).map(move |x| self.cell(x, y))
    }

    /// The cells of a placement that lie on the board.
    pub fn piece_cells(&self, placement: Placement) -> impl Iterator<Item = Cell> {
        placement.cells().filter(|&(_, y)| y < self.height()).map(|(x, y)| self.cell(x, y))
    }

    pub fn is_between_walls(&self, placement: Placement) -> bool {
        usize::from(placement.x) + usize::from(placement.shape().width) <= self.width()
    }

    pub fn fits(&self, placement: Placement) -> bool {
        self.is_between_walls(placement)
            && placement.rows().all(|(y, cells)| self.row_or_overhang(y) & cells == 0)
    }

    pub fn sticks_out(&self, placement: Placement) -> bool {
        placement.y + placement.shape().height > self.height
    }

    /// Where a piece that fits comes to rest.
    pub fn fall(&self, mut placement: Placement) -> Placement {
        while placement.y > 0 && self.fits(Placement { y: placement.y - 1, ..placement }) {
            placement.y -= 1;
        }
        placement
    }

    /// Where a piece lands if it falls from above everything. It must be between the walls.
    pub fn straight_drop(&self, piece: Piece, turn: u8, x: u8) -> Placement {
        Placement { piece, turn, x, y: self.floors(piece.shape(turn))[usize::from(x)] }
    }

    pub fn is_tuck(&self, placement: Placement) -> bool {
        self.straight_drop(placement.piece, placement.turn, placement.x) != placement
    }

    /// For each x, the y at which a shape comes to rest. Beyond the wall it means nothing.
    #[inline]
    pub fn floors(&self, shape: &Shape) -> [u8; MAX_WIDTH] {
        let heights = if self.has_overhang() { &self.heights_with_overhang() } else { &self.heights };
        let mut floors = [0; MAX_WIDTH];
        for i in 0..usize::from(shape.width).min(4) {
            for (floor, height) in floors.iter_mut().zip(&heights[i..i + MAX_WIDTH]) {
                *floor = height.saturating_sub(shape.underside[i]).max(*floor);
            }
        }
        floors
    }

    #[cold]
    fn heights_with_overhang(&self) -> [u8; MAX_WIDTH + 3] {
        let mut heights = self.heights;
        for (row, height) in self.overhang.into_iter().zip(self.height + 1..) {
            bits(row.into()).for_each(|x| heights[x] = height);
        }
        heights
    }

    /// Locks a piece and returns the rows that it cleared. One that sticks out clears none, and
    /// leaves only its cells on the board.
    pub fn lock(&mut self, placement: Placement) -> RowSet {
        let mut full: RowSet = 0;
        let (shape, on_board) = (placement.shape(), (1u64 << self.height) - 1);
        // Four rows for every shape, since the processor cannot foresee its height.
        for (y, cells) in (placement.y.into()..self.height().min(MAX_HEIGHT)).zip(shape.rows) {
            self.rows[y] |= u16::from(cells) << placement.x;
            full |= RowSet::from((self.rows[y] == self.full_row) & (cells != 0)) << y;
        }
        for (column, cells) in self.columns[placement.x.into()..].iter_mut().zip(shape.columns) {
            *column |= (u64::from(cells) << placement.y & on_board) as RowSet;
        }
        let full = if self.sticks_out(placement) { 0 } else { full };
        if full != 0 && self.has_overhang() {
            return self.clear_full_rows();
        }
        if full != 0 {
            remove_rows(&mut self.rows[..usize::from(self.top.max(placement.y + shape.height))], full);
            remove_bits(&mut self.columns, full);
        }
        self.measure();
        full
    }

    fn full_rows(&self) -> RowSet {
        (0..self.height()).fold(0, |full, y| full | RowSet::from(self.rows[y] == self.full_row) << y)
    }

    /// Locks a piece that sticks out, by the Guideline's rules: it clears rows as any other, and the rest of
    /// it stays above the board. Gives the rows that it cleared, or nothing if it ends the game. It does if it
    /// lies wholly above the board (lock out), or stays above the middle, where pieces enter (block out).
    #[cold]
    pub fn lock_sticking_out(&mut self, placement: Placement) -> Option<RowSet> {
        self.lock(placement);
        let ceiling = self.height() + self.full_rows().count_ones() as usize;
        let blocks = |(y, cells): (usize, u16)| y >= ceiling && cells & entry_cells(self.width()) != 0;
        if placement.y >= self.height || placement.rows().any(blocks) {
            return None;
        }
        for (y, cells) in placement.rows() {
            if let Some(row) = y.checked_sub(self.height.into()).and_then(|up| self.overhang.get_mut(up)) {
                *row |= cells;
            }
        }
        Some(self.clear_full_rows())
    }

    /// Returns the rows that were full. The overhang comes down with the rest.
    #[cold]
    fn clear_full_rows(&mut self) -> RowSet {
        let (full, height) = (self.full_rows(), self.height());
        let mut rows: [u16; MAX_HEIGHT + OVERHANG_ROWS] = std::array::from_fn(|y| self.row_or_overhang(y));
        remove_rows(&mut rows, full);
        let overhang = std::array::from_fn(|up| rows[height + up]);
        *self = Self::new(self.width(), height, &rows[..height]).with_overhang(overhang);
        full
    }

    fn measure(&mut self) {
        let mut any = 0;
        for (height, &column) in self.heights.iter_mut().zip(&self.columns[..self.width.into()]) {
            // The extra bit spares a test for an empty column.
            (*height, any) = ((u64::from(column) << 1 | 1).ilog2() as u8, any | column);
        }
        self.top = (RowSet::BITS - any.leading_zeros()) as u8;
    }
}

/// Takes rows out of columns, and lets the cells above them fall.
#[inline(always)]
fn remove_bits(columns: &mut [RowSet], mut removed: RowSet) {
    while removed != 0 {
        let below = (removed - 1) & !removed;
        for column in &mut *columns {
            *column = *column & below | *column >> 1 & !below;
        }
        removed = (removed & (removed - 1)) >> 1;
    }
}

/// The index of each set bit, from the lowest.
pub fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Takes rows out and lets those above them fall.
pub fn remove_rows<Row: Copy + Default>(rows: &mut [Row], removed: RowSet) {
    let mut kept = !u64::from(removed);
    for y in 0..rows.len() {
        rows[y] = rows.get(kept.trailing_zeros() as usize).copied().unwrap_or_default();
        kept &= kept - 1;
    }
}
