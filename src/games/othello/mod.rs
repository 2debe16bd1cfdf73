//! Othello. `board` flips discs, `notation` reads positions, `features` and `presets` are the catalogue,
//! `tactics` guides a search, and `solver` plays the endgame perfectly. A pass is a move.

mod board;
mod effects;
mod features;
mod notation;
mod presets;
mod solver;
mod tactics;
#[cfg(test)]
mod tests;

use crate::error::{Result, refuse};
use crate::game::{
    Actor, BoardLayout, Capabilities, Capability, Cell, CellFacts, Drawing, Effect, Feature, Game, GameInfo,
    Move, Notation, Options, Outcome, Picture, Rules, SIDE_FACTS, Side, Size, Sizes, SkipsLine, Solver,
    Transcript, Twin, write_diagram, write_sides_of,
};
use crate::text::{quoted, trimmed};
use board::{Board, Discs, Masks, Plain, Usual, flips, legal};
use std::cmp::Ordering;

const NAMES: [&str; 2] = ["Black", "White"];
const PASS: Move = Move(128);

/// A position of Othello. `Move(i)` puts a disc on cell `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello<S: Board = Usual> {
    board: S,
    discs: [S::Discs; 2],
    turn: Side,
    /// Where the side to move can play.
    legal: S::Discs,
    placed: S::Discs,
    flipped: S::Discs,
}

impl<S: Board> Othello<S> {
    #[inline(always)]
    fn new(board: S, discs: [S::Discs; 2], turn: Side) -> Self {
        let legal = legal(board, discs[usize::from(turn & 1)], discs[usize::from(!turn & 1)]);
        Self { board, discs, turn, legal, placed: S::Discs::NONE, flipped: S::Discs::NONE }
    }

    fn first(board: S) -> Self {
        let side = board.masks().side;
        let at = |row: u32, column: u32| S::Discs::at((side / 2 - 1 + row) * side + side / 2 - 1 + column);
        Self::new(board, [at(0, 1) | at(1, 0), at(0, 0) | at(1, 1)], 0)
    }

    #[inline(always)]
    fn masks(&self) -> &'static Masks<S::Discs> {
        self.board.masks()
    }

    fn side(&self) -> usize {
        self.masks().side as usize
    }

    #[inline(always)]
    fn of(&self, side: Side) -> S::Discs {
        self.discs[usize::from(side & 1)]
    }

    #[inline(always)]
    fn empty(&self) -> S::Discs {
        self.masks().all & !(self.discs[0] | self.discs[1])
    }

    /// Where `side` could play if it were to move.
    #[inline]
    fn legal_for(&self, side: Side) -> S::Discs {
        if side == self.turn { self.legal } else { legal(self.board, self.of(side), self.of(side ^ 1)) }
    }

    fn codes(&self) -> Vec<u8> {
        let holds = |side: Side, cell: u32| u8::from((self.of(side) & S::Discs::at(cell)).any());
        (0..self.masks().side.pow(2)).map(|cell| holds(0, cell) + 2 * holds(1, cell)).collect()
    }
}

impl<S: Board> Rules for Othello<S> {
    #[inline]
    fn actor(&self) -> Actor {
        if self.legal.any() || self.legal_for(self.turn ^ 1).any() {
            return Actor::Player(self.turn);
        }
        Actor::Nobody(match self.discs[0].count().cmp(&self.discs[1].count()) {
            Ordering::Less => Outcome::Lost(0),
            Ordering::Equal => Outcome::Draw,
            Ordering::Greater => Outcome::Lost(1),
        })
    }

    /// Corners first and the cells next to them last, which is usually best to worst.
    #[inline]
    fn moves(&self, out: &mut Vec<Move>) {
        let Masks { corners, x_cells, .. } = *self.masks();
        for cells in [corners, !(corners | x_cells), x_cells] {
            out.extend((self.legal & cells).indices().map(Move));
        }
        out.extend((!self.legal.any()).then_some(PASS));
    }

    #[inline]
    fn play(&mut self, Move(cell): Move) {
        let placed = S::Discs::at(cell);
        let flipped = flips(self.board, self.of(self.turn), self.of(self.turn ^ 1), placed);
        let mut discs = self.discs.map(|discs| discs ^ flipped);
        let mover = usize::from(self.turn & 1);
        discs[mover] = discs[mover] | placed;
        *self = Self { placed, flipped, ..Self::new(self.board, discs, self.turn ^ 1) };
    }

    fn last_mover(&self) -> Side {
        self.turn ^ 1
    }

    /// A hash, since a position takes more than 64 bits.
    fn key(&self) -> Option<u64> {
        let mixed = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let [black, white] = self.discs.map(Into::<u128>::into);
        let hash =
            [black as u64, white as u64, self.turn.into()].into_iter().fold(0x243f_6a88_85a3_08d3, mixed);
        let beyond = [black, white].map(|discs| (discs >> 64) as u64);
        Some(if self.side() > 8 { beyond.into_iter().fold(hash, mixed) } else { hash })
    }
}

impl<S: Board> Notation for Othello<S> {
    fn text(&self) -> String {
        self.text_with(&self.codes())
    }

    fn size(&self) -> Option<Size> {
        Some(Size::new(self.side(), self.side())).filter(|&size| size != Othello::SIZES.usual)
    }

    fn text_with(&self, cells: &[u8]) -> String {
        write_diagram(cells, self.side(), '-') + [" X", " O"][usize::from(self.turn)]
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let (side, word) = (NAMES[usize::from(self.turn)], trimmed(text).to_ascii_lowercase());
        let width = self.masks().side;
        let cell = match word.as_bytes() {
            _ if self.actor() != Actor::Player(self.turn) => refuse!("The game is already over."),
            b"pass" | b"pa" | b"ps" | b"--" if !self.legal.any() => return Ok(PASS),
            b"pass" | b"pa" | b"ps" | b"--" => refuse!("{side} has a move, and so cannot pass."),
            _ => match Size::new(self.side(), self.side()).cell(&word) {
                // Othello numbers its rows from the top.
                Some(cell) => (width - 1 - u32::from(cell) / width) * width + u32::from(cell) % width,
                None => refuse!(
                    "{} is not a move. Give a cell from a1 to {}, or pass, with spaces between moves.",
                    quoted(text),
                    self.masks().name(width * width - 1)
                ),
            },
        };
        match S::Discs::at(cell) {
            _ if !self.legal.any() => refuse!("{side} has no move, and must pass first."),
            disc if !(disc & self.empty()).any() => refuse!("{word} is already taken."),
            disc if !(disc & self.legal).any() => refuse!("{side} would flip nothing at {word}."),
            _ => Ok(Move(cell)),
        }
    }

    fn move_text(&self, step: Move) -> String {
        if step == PASS { "pass".into() } else { self.masks().name(step.0) }
    }

    fn move_label(&self, step: Move) -> String {
        if step == PASS { "Pass".into() } else { self.masks().name(step.0) }
    }

    fn prompt(&self) -> String {
        format!("{} moves", NAMES[usize::from(self.turn)])
    }
}

impl<S: Board> Drawing for Othello<S> {
    fn cell_facts(&self) -> Option<&dyn CellFacts> {
        Some(self)
    }

    fn picture(&self) -> Picture {
        let [placed, accents] = [self.placed, self.flipped].map(|discs| discs.cells().collect());
        let side = self.masks().side;
        Picture { width: side, height: side, cells: self.codes(), placed, accents, ..Picture::default() }
    }

    fn move_cells(&self, step: Move) -> Vec<Cell> {
        (step != PASS).then_some(step.0 as Cell).into_iter().collect()
    }
}

impl<S: Board> Capabilities for Othello<S> {
    fn transcript(&self, text: &str) -> Option<Transcript> {
        notation::transcript(self.board, text)
    }

    fn solver(&self) -> Option<&dyn Solver> {
        Some(self)
    }
}

impl<S: Board> CellFacts for Othello<S> {
    fn layout(&self) -> BoardLayout {
        let side = self.side();
        let edge = |&(corner, step, _): &_| (0..side as i32).map(|i| (corner + i * step) as Cell).collect();
        let edges = self.masks().edge_walks();
        BoardLayout {
            width: side,
            height: side,
            facts: &SIDE_FACTS,
            lines: edges.iter().step_by(2).map(edge).collect(),
            definitions: if side == 8 { features::DEFINITIONS } else { &features::DEFINITIONS[..1] },
        }
    }

    fn fact(&self, fact: usize, me: Side, out: &mut [f64]) {
        let [mine, theirs] = [me, me ^ 1].map(|side| self.of(side).into());
        write_sides_of(fact, out, |cell| (mine >> cell & 1 | (theirs >> cell & 1) << 1) as u8);
    }
}

impl<S: Board> Game for Othello<S> {
    const INFO: &'static GameInfo = &GameInfo {
        options: &["size"],
        capabilities: &[Capability::Solver],
        aids: "forcing solver",
        ..GameInfo::new("othello", "Othello", &NAMES, presets::PRESETS)
    };
    const FEATURES: &'static [Feature<Self>] = &features::all();
    const SKIPS_LINE: Option<SkipsLine> = Some(notation::skips_line);

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        effects::effects(self, line)
    }

    fn restarted(&self) -> Self {
        Self::first(self.board)
    }

    fn start(_: &Options) -> Result<Self> {
        Ok(Self::first(S::with_side(8)))
    }

    fn read(text: &str, _: &Options) -> Result<Self> {
        notation::read(S::with_side(8), text)
    }
}

impl Twin for Othello {
    type Plain = Othello<Plain>;
    const SIZES: Sizes = Sizes { is_even_square: true, ..Sizes::new(Size::new(8, 8), 6, 10) };

    fn shape(text: &str, _: Size) -> Option<Size> {
        notation::shape(text)
    }

    fn plain(text: Option<&str>, size: Size, _: &Options) -> Result<Self::Plain> {
        let board = Plain::with_side(size.width);
        text.map_or(Ok(Othello::first(board)), |text| notation::read(board, text))
    }
}
