//! What both boards of 2048 offer, so that its features, words and pictures are written once.

use super::board::{Direction, Travel, face};
use crate::game::{Cell, Game, Move, Picture, Size, Stat, Totals};

pub trait Tiles: Game + Copy {
    fn grid(&self) -> Size;
    fn rank(&self, cell: Cell) -> u8;
    /// The rows from left to right, then the columns from top to bottom: each one's ranks and cells.
    fn each_line(&self, visit: impl FnMut(&[u8], &[Cell]));
    /// Visits every tile of the last slide.
    fn retrace(&self, visit: impl FnMut(Travel));
    /// What the last slide scored.
    fn points(&self) -> u64;

    #[inline(always)]
    fn all_cells(&self) -> std::ops::Range<Cell> {
        0..self.grid().cells() as Cell
    }

    #[inline(always)]
    fn empty_count(&self) -> u32 {
        self.all_cells().filter(|&cell| self.rank(cell) == 0).count() as u32
    }

    fn ranks(&self) -> Vec<u8> {
        self.all_cells().map(|cell| self.rank(cell)).collect()
    }

    #[inline(always)]
    fn largest(&self) -> u8 {
        self.all_cells().map(|cell| self.rank(cell)).fold(0, u8::max)
    }

    #[inline(always)]
    fn corners(&self) -> [Cell; 4] {
        let size = self.grid();
        [0, size.width - 1, size.cells() - size.width, size.cells() - 1].map(|cell| cell as Cell)
    }

    fn picture_with(&self, new_tile: Option<u8>) -> Picture {
        let mut picture = Picture {
            width: self.grid().width as u32,
            height: self.grid().height as u32,
            cells: self.ranks(),
            placed: new_tile.map(Cell::from).into_iter().collect(),
            ..Picture::default()
        };
        self.retrace(|tile| {
            picture.slides.push((tile.from, tile.to, tile.rank));
            if tile.merges {
                picture.accents.push(tile.to);
            }
        });
        picture
    }

    fn tile_name(&self, cell: Cell) -> Option<String> {
        Some(self.rank(cell)).filter(|&rank| rank > 0).map(|rank| face(rank).to_string())
    }
}

/// The rank of each new tile, and how often it comes.
pub const SPAWN_ODDS: [(u8, f64); 2] = [(1, 0.9), (2, 0.1)];

/// What a [`Move`] stands for. The four slides come first, as `GameInfo::fixed_moves` requires.
pub enum Step {
    Slide(Direction),
    Spawn { cell: u8, rank: u8 },
}

impl Step {
    #[inline]
    pub fn pack(self) -> Move {
        match self {
            Self::Slide(direction) => Move(direction as u32),
            Self::Spawn { cell, rank } => Move(u32::from(rank << 6 | cell)),
        }
    }

    #[inline]
    pub fn unpack(Move(code): Move) -> Self {
        match code as u8 >> 6 {
            0 => Self::Slide(Direction::ALL[code as usize % 4]),
            rank => Self::Spawn { cell: code as u8 & 63, rank },
        }
    }

    pub fn text(self) -> String {
        match self {
            Self::Slide(direction) => direction.name().into(),
            Self::Spawn { cell, rank } => format!("{}@{cell}", face(rank)),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Slide(direction) => ["Left", "Down", "Right", "Up"][direction as usize].into(),
            Self::Spawn { rank, .. } => format!("New {}", face(rank)),
        }
    }
}

pub fn stats(totals: &Totals) -> Vec<Stat> {
    vec![
        Stat { name: "points", value: totals.points as f64 },
        Stat { name: "moves", value: totals.moves as f64 },
    ]
}
