//! The m,n,k game: two sides fill a board of any size, and `k` in a row win. It is the plain board of `tictactoe` and
//! of `connect4`, and with five in a row on 15×15 it is `gomoku`. `geometry` has the lines, `features` and `runs` what
//! is counted on them, `notation` the text, `tactics` what guides a search, and `solver` perfect play.

pub mod connect4;
mod features;
mod geometry;
mod gomoku;
mod notation;
mod runs;
mod solver;
mod tactics;
#[cfg(test)]
mod tests;
pub mod tictactoe;

use crate::error::{Result, refuse};
use crate::game::{
    Actor, BoardLayout, Capabilities, Cell, CellFacts, Drawing, Effect, Fact, Feature, Game, GameInfo, Move,
    Options, Outcome, Picture, Rule, Rules, Side, Size, SkipsLine, Solver, Transcript, hash, line_effects,
    write_sides_of,
};
use geometry::{Geometry, LONGEST_LINE, Variant};
use runs::RUNS;
use std::sync::Arc;

const FACTS: &[Fact] = &[
    Fact::OWNER,
    Fact::MINE,
    Fact::THEIRS,
    Fact::FILLED,
    Fact::flag("my_threat", "1 if the cell is empty and would complete a line of mine."),
    Fact::flag("their_threat", "1 if the cell is empty and would complete a line of the opponent's."),
];

/// A position. `Move(i)` fills cell `i` or, where pieces drop, column `i`.
#[derive(Clone)]
pub struct Mnk {
    geometry: Arc<Geometry>,
    /// Each cell's picture code, and after them each line's pieces: the first side's in the low four bits.
    state: Vec<u8>,
    /// For each side, the lines that hold so many of its pieces and none of the other's.
    open: [[u16; LONGEST_LINE + 1]; 2],
    runs: [[u16; RUNS]; 2],
    filled: usize,
    key: u64,
    turn: Side,
    last: Option<Cell>,
}

impl Mnk {
    fn open(variant: &'static Variant, text: Option<&str>, size: Size, k: u32) -> Result<Self> {
        let most = size.width.max(size.height).min(LONGEST_LINE);
        if !(2..=most).contains(&(k as usize)) {
            refuse!("{k} in a row is out of range: on a board of {size} it is from 2 to {most}.");
        }
        let start = Self::empty(Arc::new(Geometry::new(variant, size, k as usize)));
        text.map_or(Ok(start.clone()), |text| notation::read(start, text))
    }

    fn empty(geometry: Arc<Geometry>) -> Self {
        let state = vec![0; geometry.size.cells() + geometry.lines.len()];
        let (open, runs) = Default::default();
        Self { geometry, state, open, runs, filled: 0, key: 0, turn: 0, last: None }
    }

    fn codes(&self) -> &[u8] {
        &self.state[..self.geometry.size.cells()]
    }

    fn code(&self, cell: Cell) -> u8 {
        self.state[usize::from(cell)]
    }

    fn empty_count(&self) -> usize {
        self.geometry.size.cells() - self.filled
    }

    /// The pieces of this side in a line, and of the other.
    #[inline(always)]
    fn held(&self, line: u16, side: Side) -> (usize, usize) {
        let both =
            self.state[self.geometry.size.cells() + usize::from(line)].rotate_right(4 * u32::from(side));
        (usize::from(both & 15), usize::from(both >> 4))
    }

    #[inline(always)]
    fn count_open(&self, side: Side, pieces: usize) -> u16 {
        self.open[usize::from(side & 1)][pieces]
    }

    /// The lines with so many of this side's pieces and none of the other's.
    fn open_lines(&self, side: Side, pieces: usize) -> impl Iterator<Item = &[Cell]> {
        let lines =
            (0..).zip(&self.geometry.lines).filter(move |line| self.held(line.0, side) == (pieces, 0));
        lines.map(|line| &line.1[..]).take(self.count_open(side, pieces).into())
    }

    fn has_won(&self, side: Side) -> bool {
        self.count_open(side, self.geometry.k) > 0
    }

    /// The cell is empty, and would complete a line of this side's.
    fn is_threat(&self, cell: Cell, side: Side) -> bool {
        let (short, lines) = (self.geometry.k - 1, &self.geometry.lines_at[usize::from(cell)]);
        self.count_open(side, short) > 0
            && self.code(cell) == 0
            && lines.iter().any(|&line| self.held(line, side) == (short, 0))
    }

    /// The cell that a move fills, if it can be played.
    #[inline]
    fn landing(&self, Move(code): Move) -> Option<Cell> {
        let Size { width, height } = self.geometry.size;
        let rows = if self.geometry.variant.drops { height } else { 1 };
        (0..rows).rev().map(|row| (row * width) as Cell + code as Cell).find(|&cell| self.code(cell) == 0)
    }

    /// The cells that can be filled now.
    fn playable(&self) -> impl Iterator<Item = Cell> {
        self.geometry.order.iter().filter_map(|&code| self.landing(Move(code)))
    }

    fn put(&mut self, cell: Cell, side: Side) {
        self.count_runs(cell, -1);
        let (own, other) = (usize::from(side), usize::from(side ^ 1));
        for &line in &self.geometry.lines_at[usize::from(cell)] {
            match self.held(line, side) {
                (0, 0) => self.open[own][1] += 1,
                (0, theirs) => self.open[other][theirs] -= 1,
                (mine, 0) => {
                    self.open[own][mine] -= 1;
                    self.open[own][mine + 1] += 1;
                }
                _ => {}
            }
            self.state[self.geometry.size.cells() + usize::from(line)] += 1 << (4 * side);
        }
        self.state[usize::from(cell)] = side + 1;
        self.filled += 1;
        self.key ^= piece_key(cell, side + 1);
        self.count_runs(cell, 1);
    }
}

fn piece_key(cell: Cell, code: u8) -> u64 {
    hash([u64::from(cell) << 2 | u64::from(code)])
}

impl Rules for Mnk {
    #[inline]
    fn actor(&self) -> Actor {
        match self.empty_count() {
            _ if self.has_won(self.turn ^ 1) => Actor::Nobody(Outcome::Lost(self.turn)),
            0 => Actor::Nobody(Outcome::Draw),
            _ => Actor::Player(self.turn),
        }
    }

    fn moves(&self, out: &mut Vec<Move>) {
        // A column is open for as long as its top cell is.
        out.extend(
            self.geometry.order.iter().filter(|&&code| self.code(code as Cell) == 0).map(|&code| Move(code)),
        );
    }

    fn play(&mut self, step: Move) {
        self.last = self.landing(step);
        self.last.inspect(|&cell| self.put(cell, self.turn));
        self.turn ^= 1;
    }

    fn last_mover(&self) -> Side {
        self.turn ^ 1
    }

    /// A hash, since a position takes more than 64 bits.
    fn key(&self) -> Option<u64> {
        Some(self.key ^ u64::from(self.turn))
    }

    /// As deep as can be searched at once.
    fn adaptive_depth(&self) -> u32 {
        if self.empty_count() > 50 { 2 } else { 3 }
    }
}

impl Drawing for Mnk {
    fn cell_facts(&self) -> Option<&dyn CellFacts> {
        Some(self)
    }

    fn picture(&self) -> Picture {
        Picture {
            width: self.geometry.size.width as u32,
            height: self.geometry.size.height as u32,
            cells: self.codes().into(),
            placed: self.last.into_iter().collect(),
            accents: self.open_lines(self.turn ^ 1, self.geometry.k).next().unwrap_or_default().into(),
            ..Picture::default()
        }
    }

    fn move_cells(&self, step: Move) -> Vec<Cell> {
        self.landing(step).into_iter().collect()
    }

    fn note(&self) -> Option<String> {
        let count = crate::game::in_words(self.geometry.k);
        (self.filled < 4).then(|| format!("The first to make {count} in a row wins."))
    }
}

impl CellFacts for Mnk {
    fn layout(&self) -> BoardLayout {
        let (Size { width, height }, lines) = (self.geometry.size, self.geometry.lines.clone());
        BoardLayout { width, height, facts: FACTS, lines, definitions: features::DEFINITIONS }
    }

    fn fact(&self, fact: usize, me: Side, out: &mut [f64]) {
        match fact {
            ..4 => write_sides_of(fact, out, |cell| [0, 1 + me, 2 - me][usize::from(self.state[cell])]),
            _ => write_sides_of(0, out, |cell| self.is_threat(cell as Cell, me ^ (fact as Side & 1)).into()),
        }
    }
}

impl Capabilities for Mnk {
    fn symmetric_key(&self) -> Option<u64> {
        let Size { width, height } = self.geometry.size;
        let key_of = |turn: usize| {
            let moved = |cell: Cell| {
                let (x, y) = (usize::from(cell) % width, usize::from(cell) / width);
                let (x, y) = ([x, width - 1 - x][turn & 1], [y, height - 1 - y][turn >> 1 & 1]);
                (if turn < 4 { y * width + x } else { x * width + y }) as Cell
            };
            let pieces = self.geometry.all_cells().filter(|&cell| self.code(cell) != 0);
            pieces.fold(self.turn.into(), |key: u64, cell| key ^ piece_key(moved(cell), self.code(cell)))
        };
        let twins = match self.geometry.variant.drops {
            true => 2,
            false => 4 << usize::from(width == height),
        };
        (0..twins).map(key_of).min()
    }

    fn solver(&self) -> Option<&dyn Solver> {
        (!self.geometry.variant.info.capabilities.is_empty()).then_some(self)
    }

    fn transcript(&self, text: &str) -> Option<Transcript> {
        let moves = notation::moves_in(self, text)?;
        Some(Transcript { start: None, record: None, moves })
    }

    /// Any more would often decide a game on a small board.
    fn opening_moves(&self) -> u64 {
        (self.geometry.size.cells() as u64 / 10).clamp(1, 4).min(self.geometry.k as u64)
    }

    /// One look at each move takes as many positions as there are cells.
    fn tournament_rules(&self) -> &'static str {
        if self.geometry.order.len() > 50 { "games=10 work=2000" } else { "" }
    }
}

impl Game for Mnk {
    const INFO: &'static GameInfo = gomoku::VARIANT.info;
    const FEATURES: &'static [Feature<Self>] = gomoku::VARIANT.features;
    const SKIPS_LINE: Option<SkipsLine> = Some(|text, _| notation::skips_line(&gomoku::VARIANT, text));

    fn own_info(&self) -> &'static GameInfo {
        self.geometry.variant.info
    }

    #[inline(always)]
    fn own_features(&self) -> &'static [Feature<Self>] {
        self.geometry.variant.features
    }

    fn own_rules(&self) -> &'static [Rule<Self>] {
        self.geometry.variant.rules
    }

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        line_effects(self, line[0])
    }

    fn restarted(&self) -> Self {
        Self::empty(self.geometry.clone())
    }

    fn start(_: &Options) -> Result<Self> {
        gomoku::open(None)
    }

    fn read(text: &str, _: &Options) -> Result<Self> {
        gomoku::open(Some(text))
    }
}
