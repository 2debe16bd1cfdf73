//! What stays the same through a game: the board's size, its lines, and the order in which cells are tried.

use super::Mnk;
use crate::game::{Cell, Feature, GameInfo, Rule, Size};

/// The most in a row that a game may ask for.
pub const LONGEST_LINE: usize = 10;

/// One of the games that this board plays.
pub struct Variant {
    pub info: &'static GameInfo,
    pub features: &'static [Feature<Mnk>],
    pub rules: &'static [Rule<Mnk>],
    pub usual: Size,
    /// A piece drops to the lowest empty cell of its column.
    pub drops: bool,
    /// Its features ask about open and closed runs, which are then counted as the game goes.
    pub counts_runs: bool,
    /// Each side's signs in a diagram.
    pub code: fn(&str) -> Option<u8>,
}

pub struct Geometry {
    pub variant: &'static Variant,
    pub size: Size,
    /// How many in a row win.
    pub k: usize,
    /// Each row, column and diagonal that has room for a line, from edge to edge.
    pub lanes: Vec<Vec<Cell>>,
    /// Every `k` cells in a row.
    pub lines: Vec<Vec<Cell>>,
    /// For each cell, the indices of its lanes and of its lines.
    pub lanes_at: Vec<Vec<u16>>,
    pub lines_at: Vec<Vec<u16>>,
    /// The columns or the cells, the middle ones first, since they are usually best.
    pub order: Vec<u32>,
}

impl Geometry {
    pub fn new(variant: &'static Variant, size: Size, k: usize) -> Self {
        let Size { width, height } = size;
        let mut lanes = Vec::new();
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let step = |(x, y): (usize, usize), sign: isize| {
                let (x, y) = (x.checked_add_signed(sign * dx)?, y.checked_add_signed(sign * dy)?);
                (x < width && y < height).then_some((x, y))
            };
            let starts = (0..size.cells()).map(|cell| (cell % width, cell / width));
            for start in starts.filter(|&start| step(start, -1).is_none()) {
                let walk = std::iter::successors(Some(start), |&place| step(place, 1));
                lanes.push(walk.map(|(x, y)| (y * width + x) as Cell).collect::<Vec<_>>());
            }
        }
        lanes.retain(|lane| lane.len() >= k);
        let lines: Vec<Vec<Cell>> = lanes.iter().flat_map(|lane| lane.windows(k).map(Vec::from)).collect();
        let through = |all: &[Vec<Cell>]| {
            let mut found = vec![Vec::new(); size.cells()];
            for (index, cells) in (0..).zip(all) {
                cells.iter().for_each(|&cell| found[usize::from(cell)].push(index));
            }
            found
        };
        let (lanes_at, lines_at) = (through(&lanes), through(&lines));
        let mut order: Vec<u32> = (0..if variant.drops { width } else { size.cells() } as u32).collect();
        order.sort_by_key(|&cell| {
            off_centre(size, cell as Cell).map(|half| half * half).iter().sum::<usize>()
        });
        Self { variant, size, k, lanes, lines, lanes_at, lines_at, order }
    }

    pub fn all_cells(&self) -> std::ops::Range<Cell> {
        0..self.size.cells() as Cell
    }

    /// From 0 at the bottom.
    pub fn row(&self, cell: Cell) -> usize {
        self.size.height - 1 - usize::from(cell) / self.size.width
    }

    pub fn above(&self, cell: Cell) -> Option<Cell> {
        cell.checked_sub(self.size.width as Cell)
    }

    pub fn is_corner(&self, cell: Cell) -> bool {
        off_centre(self.size, cell) == [self.size.width - 1, self.size.height - 1]
    }

    /// The middle cell or column, or with an even number of them the two or four that share the middle.
    pub fn is_central(&self, cell: Cell) -> bool {
        let [across, down] = off_centre(self.size, cell);
        across <= 1 && (down <= 1 || self.variant.drops)
    }
}

/// A cell's distance from the middle, across and down, in half cells.
pub fn off_centre(Size { width, height }: Size, cell: Cell) -> [usize; 2] {
    let (x, y) = (usize::from(cell) % width, usize::from(cell) / width);
    [(2 * x + 1).abs_diff(width), (2 * y + 1).abs_diff(height)]
}
