//! What a typed feature can see of a board: its grid, its lines, and a few plain facts about each cell.

use super::{Cell, Position, Side};

pub struct Fact {
    pub name: &'static str,
    pub description: &'static str,
    /// It has one value for each column, not for each cell.
    pub per_column: bool,
    /// It is always 0 or 1.
    pub is_flag: bool,
}

impl Fact {
    pub const FILLED: Self = Self::flag("filled", "1 if the cell holds something.");
    pub const OWNER: Self =
        Self::of_cell("owner", "1 if the cell is mine, -1 if the opponent's, otherwise 0.");
    pub const MINE: Self = Self::flag("mine", "1 if the cell is mine.");
    pub const THEIRS: Self = Self::flag("theirs", "1 if the cell is the opponent's.");
    pub const HEIGHT: Self =
        Self { name: "height", description: "The height of the column.", per_column: true, is_flag: false };

    pub const fn of_cell(name: &'static str, description: &'static str) -> Self {
        Self { name, description, per_column: false, is_flag: false }
    }

    pub const fn flag(name: &'static str, description: &'static str) -> Self {
        Self { is_flag: true, ..Self::of_cell(name, description) }
    }
}

/// The facts that every game for two begins with. See [`write_sides`].
pub const SIDE_FACTS: [Fact; 4] = [Fact::OWNER, Fact::MINE, Fact::THEIRS, Fact::FILLED];

/// Writes one of the [`SIDE_FACTS`], given a bit for each of my cells and of the opponent's.
pub fn write_sides(fact: usize, mine: u64, theirs: u64, bit_of: impl Fn(usize) -> usize, out: &mut [f64]) {
    write_sides_of(fact, out, |cell| (mine >> bit_of(cell) & 1 | (theirs >> bit_of(cell) & 1) << 1) as u8);
}

/// The same, given for each cell 1 if it is mine, 2 if it is the opponent's, and otherwise 0.
#[inline(always)]
pub fn write_sides_of(fact: usize, out: &mut [f64], owner: impl Fn(usize) -> u8) {
    let [for_mine, for_theirs] = [[1.0, -1.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]][fact % 4];
    let values = [0.0, for_mine, for_theirs, 0.0];
    for (cell, value) in out.iter_mut().enumerate() {
        *value = values[usize::from(owner(cell) % 4)];
    }
}

#[derive(Clone)]
pub struct BoardLayout {
    pub width: usize,
    pub height: usize,
    /// The first is what a cell's bare name means. One is [`Fact::FILLED`].
    pub facts: &'static [Fact],
    /// The lines that matter in the game, if any do, each from end to end.
    pub lines: Vec<Vec<Cell>>,
    /// The built-in features that the language can express, by name.
    pub definitions: &'static [(&'static str, &'static str)],
}

pub trait CellFacts {
    fn layout(&self) -> BoardLayout;

    /// Writes a fact for every cell, or for every column. It is 0 everywhere on an empty board.
    fn fact(&self, fact: usize, side: Side, out: &mut [f64]);

    /// Writes each cell as code sees it: 0 if it is empty, and in a game for two negative if it is the opponent's.
    fn cells(&self, side: Side, out: &mut [f64]) {
        self.fact(0, side, out);
    }

    /// Pieces pile up, so it is the empty cells that an overlay asks about.
    fn is_filled_up(&self) -> bool {
        false
    }

    /// How many cells, from the first on, are known to have 0 for every fact of their own.
    fn blank_cells(&self) -> usize {
        0
    }
}

/// A typed feature that is a sum over the rows and the columns, so that a game can keep it in tables.
pub trait LineSum: Send {
    /// Whether the same cells are worth the same in every row and column.
    fn is_uniform(&self) -> bool;

    /// What one line adds. The rows are numbered first, and then the columns.
    fn share(&mut self, position: &dyn Position, line: usize) -> f64;
}

/// Line sums, each with its weight.
pub type LineSums = Vec<(f64, Box<dyn LineSum>)>;
