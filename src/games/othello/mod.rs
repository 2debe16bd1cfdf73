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
    Move, Notation, Options, Outcome, Picture, Rules, SIDE_FACTS, Side, SkipsLine, Solver, Transcript, bits,
    write_diagram, write_sides,
};
use crate::text::{quoted, trimmed};
use board::{CORNERS, flips, legal, name};
use std::cmp::Ordering;

const NAMES: [&str; 2] = ["Black", "White"];
const PASS: Move = Move(64);
/// The cells diagonally next to the corners.
const X_CELLS: u64 = 0x0042_0000_0000_4200;

/// A position of Othello. `Move(i)` puts a disc on cell `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello {
    discs: [u64; 2],
    turn: Side,
    /// Where the side to move can play.
    legal: u64,
    placed: u64,
    flipped: u64,
}

impl Othello {
    #[inline(always)]
    fn new(discs: [u64; 2], turn: Side) -> Self {
        let legal = legal(discs[usize::from(turn & 1)], discs[usize::from(!turn & 1)]);
        Self { discs, turn, legal, placed: 0, flipped: 0 }
    }

    #[inline(always)]
    fn of(&self, side: Side) -> u64 {
        self.discs[usize::from(side & 1)]
    }

    #[inline(always)]
    fn empty(&self) -> u64 {
        !(self.discs[0] | self.discs[1])
    }

    /// Where `side` could play if it were to move.
    #[inline]
    fn legal_for(&self, side: Side) -> u64 {
        if side == self.turn { self.legal } else { legal(self.of(side), self.of(side ^ 1)) }
    }

    fn codes(&self) -> Vec<u8> {
        (0..64).map(|bit| (self.discs[0] >> bit & 1) as u8 + 2 * (self.discs[1] >> bit & 1) as u8).collect()
    }
}

impl Rules for Othello {
    #[inline]
    fn actor(&self) -> Actor {
        if self.legal != 0 || self.legal_for(self.turn ^ 1) != 0 {
            return Actor::Player(self.turn);
        }
        Actor::Nobody(match self.discs[0].count_ones().cmp(&self.discs[1].count_ones()) {
            Ordering::Less => Outcome::Lost(0),
            Ordering::Equal => Outcome::Draw,
            Ordering::Greater => Outcome::Lost(1),
        })
    }

    /// Corners first and the cells next to them last, which is usually best to worst.
    #[inline]
    fn moves(&self, out: &mut Vec<Move>) {
        for cells in [CORNERS, !(CORNERS | X_CELLS), X_CELLS] {
            out.extend(bits(self.legal & cells).map(Move));
        }
        out.extend((self.legal == 0).then_some(PASS));
    }

    #[inline]
    fn play(&mut self, Move(cell): Move) {
        let placed = 1u64.checked_shl(cell).unwrap_or(0);
        let flipped = flips(self.of(self.turn), self.of(self.turn ^ 1), placed);
        let mut discs = self.discs.map(|discs| discs ^ flipped);
        discs[usize::from(self.turn & 1)] |= placed;
        *self = Self { placed, flipped, ..Self::new(discs, self.turn ^ 1) };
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
        Some([self.discs[0], self.discs[1], self.turn.into()].into_iter().fold(0x243f_6a88_85a3_08d3, mixed))
    }
}

impl Notation for Othello {
    fn text(&self) -> String {
        self.text_with(&self.codes())
    }

    fn text_with(&self, cells: &[u8]) -> String {
        write_diagram(cells, 8, '-') + [" X", " O"][usize::from(self.turn)]
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let (side, word) = (NAMES[usize::from(self.turn)], trimmed(text).to_ascii_lowercase());
        let cell = match word.as_bytes() {
            _ if self.actor() != Actor::Player(self.turn) => refuse!("The game is already over."),
            b"pass" | b"pa" | b"ps" | b"--" if self.legal == 0 => return Ok(PASS),
            b"pass" | b"pa" | b"ps" | b"--" => refuse!("{side} has a move, and so cannot pass."),
            &[column @ b'a'..=b'h', row @ b'1'..=b'8'] => u32::from(8 * (row - b'1') + (column - b'a')),
            _ => refuse!(
                "{} is not a move. Give a cell from a1 to h8, or pass, with spaces between moves.",
                quoted(text)
            ),
        };
        match 1 << cell {
            _ if self.legal == 0 => refuse!("{side} has no move, and must pass first."),
            disc if disc & self.empty() == 0 => refuse!("{word} is already taken."),
            disc if disc & self.legal == 0 => refuse!("{side} would flip nothing at {word}."),
            _ => Ok(Move(cell)),
        }
    }

    fn move_text(&self, step: Move) -> String {
        if step == PASS { "pass".into() } else { name(step.0) }
    }

    fn move_label(&self, step: Move) -> String {
        if step == PASS { "Pass".into() } else { name(step.0) }
    }

    fn prompt(&self) -> String {
        format!("{} moves", NAMES[usize::from(self.turn)])
    }
}

impl Drawing for Othello {
    fn cell_facts(&self) -> Option<&dyn CellFacts> {
        Some(self)
    }

    fn picture(&self) -> Picture {
        let [placed, accents] =
            [self.placed, self.flipped].map(|discs| bits(discs).map(|bit| bit as Cell).collect());
        Picture { width: 8, height: 8, cells: self.codes(), placed, accents, ..Picture::default() }
    }

    fn move_cells(&self, step: Move) -> Vec<Cell> {
        (step != PASS).then_some(step.0 as Cell).into_iter().collect()
    }
}

impl Capabilities for Othello {
    fn transcript(&self, text: &str) -> Option<Transcript> {
        notation::transcript(text)
    }

    fn solver(&self) -> Option<&dyn Solver> {
        Some(self)
    }
}

impl CellFacts for Othello {
    fn layout(&self) -> BoardLayout {
        let edges = features::EDGES.iter().step_by(2).map(|&edge| features::edge_cells(edge).collect());
        BoardLayout {
            width: 8,
            height: 8,
            facts: &SIDE_FACTS,
            lines: edges.collect(),
            definitions: features::DEFINITIONS,
        }
    }

    fn fact(&self, fact: usize, me: Side, out: &mut [f64]) {
        write_sides(fact, self.of(me), self.of(me ^ 1), |cell| cell, out);
    }
}

impl Game for Othello {
    const INFO: &'static GameInfo = &GameInfo {
        capabilities: &[Capability::Solver],
        aids: "forcing solver",
        ..GameInfo::new("othello", "Othello", &NAMES, presets::PRESETS)
    };
    const FEATURES: &'static [Feature<Self>] = features::FEATURES;
    const SKIPS_LINE: Option<SkipsLine> = Some(|text, _| notation::skips_line(text));

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        effects::effects(self, line)
    }

    fn start(_: &Options) -> Result<Self> {
        Ok(Self::new([1 << 28 | 1 << 35, 1 << 27 | 1 << 36], 0))
    }

    fn read(text: &str, _: &Options) -> Result<Self> {
        notation::read(text)
    }
}
