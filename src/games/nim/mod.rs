//! Nim: a move takes any number of counters from one heap, and whoever takes the last wins, or in misère
//! Nim loses. `notation` has the text, and `features` and `presets` the catalogue.

mod effects;
mod features;
mod notation;
mod presets;
#[cfg(test)]
mod tests;

use crate::error::Result;
use crate::game::{
    Actor, BoardLayout, Capabilities, Capability, Cell, CellFacts, Drawing, Effect, Fact, Feature, Game,
    GameInfo, Move, Notation, Options, Outcome, Picture, Prover, Rules, Side, Solver, Tactics,
};
use std::ops::Range;

const NAMES: [&str; 2] = ["First", "Second"];
const START: &str = "3 4 5";
const MAX_HEAPS: usize = 6;
const MAX_COUNTERS: u8 = 15;
const LEAST_WIDTH: u8 = 5;
const FACTS: &[Fact] = &[
    Fact::of_cell("counter", "1 for a counter if I am to move, -1 if the opponent is, otherwise 0."),
    Fact::FILLED,
];

/// Some counters to take from one heap.
#[derive(Clone, Copy, Debug, Default)]
struct Take {
    heap: usize,
    count: u8,
}

impl From<Move> for Take {
    fn from(Move(code): Move) -> Self {
        Self { heap: code as usize / 16, count: code as u8 % 16 }
    }
}

impl From<Take> for Move {
    fn from(Take { heap, count }: Take) -> Self {
        Self(heap as u32 * 16 + u32::from(count))
    }
}

/// A position of Nim. On its board each heap is a row, filled from the left.
#[derive(Clone, Copy, Debug)]
pub struct Nim {
    sizes: [u8; MAX_HEAPS],
    /// The board keeps its rows and its width as the heaps shrink.
    rows: u8,
    width: u8,
    turn: Side,
    is_misere: bool,
    /// Nothing, before the first move.
    last: Take,
}

impl Nim {
    /// The heaps are within the limits.
    fn new(heaps: &[u8], turn: Side) -> Self {
        let mut sizes = [0; MAX_HEAPS];
        sizes[..heaps.len()].copy_from_slice(heaps);
        let width = heaps.iter().copied().fold(LEAST_WIDTH, u8::max);
        Self { sizes, rows: heaps.len() as u8, width, turn, is_misere: false, last: Take::default() }
    }

    fn heaps(&self) -> &[u8] {
        &self.sizes[..self.rows.into()]
    }

    fn under(self, options: &Options) -> Self {
        Self { is_misere: options.misere == Some(true), ..self }
    }

    /// Misère Nim differs only once no heap has more than one counter.
    fn is_reversed(&self) -> bool {
        self.is_misere && self.sizes.iter().all(|&size| size <= 1)
    }

    /// The side to move loses just when it is 0.
    fn nim_sum(&self) -> u8 {
        self.sizes.iter().fold(self.is_reversed().into(), |sum, size| sum ^ size)
    }

    /// The cells at these places along a heap's row.
    fn cells(&self, heap: usize, places: Range<u8>) -> Range<Cell> {
        let first = heap as Cell * Cell::from(self.width);
        first + Cell::from(places.start)..first + Cell::from(places.end)
    }

    fn codes(&self) -> impl Iterator<Item = u8> {
        self.heaps().iter().flat_map(|&size| (0..self.width).map(move |place| u8::from(place < size)))
    }

    /// Neither side owns a counter, so everything counts for the side to move and against the other.
    fn sign(&self, me: Side) -> f64 {
        if self.turn == me { 1.0 } else { -1.0 }
    }
}

impl Rules for Nim {
    fn actor(&self) -> Actor {
        match self.sizes == [0; MAX_HEAPS] {
            true => Actor::Nobody(Outcome::Lost(self.turn ^ Side::from(self.is_misere))),
            false => Actor::Player(self.turn),
        }
    }

    fn moves(&self, out: &mut Vec<Move>) {
        for (heap, &size) in self.heaps().iter().enumerate() {
            out.extend((1..=size).map(|count| Move::from(Take { heap, count })));
        }
    }

    fn play(&mut self, step: Move) {
        self.last = step.into();
        self.sizes[self.last.heap] -= self.last.count;
        self.turn ^= 1;
    }

    fn last_mover(&self) -> Side {
        self.turn ^ 1
    }

    fn key(&self) -> Option<u64> {
        Some(self.sizes.iter().fold(self.turn.into(), |key, &size| key << 4 | u64::from(size)))
    }
}

impl Notation for Nim {
    fn text(&self) -> String {
        notation::write(self.heaps().iter().map(|&size| size.into()), self.turn)
    }

    fn text_with(&self, cells: &[u8]) -> String {
        let size = |row: &[u8]| row.iter().filter(|&&code| code != 0).count();
        notation::write(cells.chunks(self.width.into()).map(size), self.turn)
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        notation::read_move(text, self).map(Move::from)
    }

    fn move_text(&self, step: Move) -> String {
        let Take { heap, count } = step.into();
        format!("{}{count}", notation::letter(heap).to_ascii_lowercase())
    }

    fn move_label(&self, step: Move) -> String {
        let Take { heap, count } = step.into();
        format!("{count} from {}", notation::letter(heap))
    }

    fn prompt(&self) -> String {
        format!("{} moves", NAMES[usize::from(self.turn)])
    }
}

impl Drawing for Nim {
    fn cell_facts(&self) -> Option<&dyn CellFacts> {
        Some(self)
    }

    /// `placed` has the cells that the last move emptied.
    fn picture(&self) -> Picture {
        let (Take { heap, count }, left) = (self.last, self.sizes[self.last.heap]);
        Picture {
            width: self.width.into(),
            height: self.rows.into(),
            cells: self.codes().collect(),
            placed: self.cells(heap, left..left + count).collect(),
            ..Picture::default()
        }
    }

    /// The counters that it takes, from the left.
    fn move_cells(&self, step: Move) -> Vec<Cell> {
        let Take { heap, count } = step.into();
        self.cells(heap, self.sizes[heap] - count..self.sizes[heap]).collect()
    }

    fn note(&self) -> Option<String> {
        self.is_misere.then(|| "Whoever takes the last counter loses.".into())
    }
}

impl Tactics for Nim {}

impl Capabilities for Nim {
    /// One feature is the whole answer, and a deeper search would not need a formula.
    fn tournament_rules(&self) -> &'static str {
        "games=100 work=60 ban=nim_sum"
    }

    /// The order of the heaps makes no difference to the game.
    fn symmetric_key(&self) -> Option<u64> {
        let mut sorted = *self;
        sorted.sizes.sort_unstable();
        sorted.key()
    }

    fn solver(&self) -> Option<&dyn Solver> {
        Some(self)
    }

    /// Any more would often decide the game.
    fn opening_moves(&self) -> u64 {
        1
    }
}

/// By Bouton's theorem (1901) a move wins just when it leaves a nim-sum of 0. From such a position the loser can
/// make the game last a move for each counter. So a loss scores by the most that the winner can take in reply.
impl Prover for Nim {
    fn reaches(&mut self, step: Move, score: i32, _: &mut u64) -> Option<bool> {
        let mut after = *self;
        after.play(step);
        let sum = after.nim_sum();
        let reply = after.sizes.iter().map(|size| size.saturating_sub(size ^ sum)).max().unwrap_or(0);
        Some(score <= if sum == 0 { 1 } else { 1 - i32::from(Take::from(step).count + reply) })
    }
}

impl Solver for Nim {
    fn prover(&self, _: u64) -> Box<dyn Prover> {
        Box::new(*self)
    }

    fn is_quick(&self) -> bool {
        true
    }
}

impl CellFacts for Nim {
    fn layout(&self) -> BoardLayout {
        BoardLayout {
            width: self.width.into(),
            height: self.rows.into(),
            facts: FACTS,
            lines: Vec::new(),
            definitions: features::DEFINITIONS,
        }
    }

    fn fact(&self, fact: usize, me: Side, out: &mut [f64]) {
        let filled = if fact == 0 { self.sign(me) } else { 1.0 };
        for (value, code) in out.iter_mut().zip(self.codes()) {
            *value = if code == 0 { 0.0 } else { filled };
        }
    }
}

impl Game for Nim {
    const INFO: &'static GameInfo = &GameInfo {
        side_nouns: &["the first player", "the second player"],
        options: &["size", "misere"],
        capabilities: &[Capability::Solver],
        aids: "solver",
        ..GameInfo::new("nim", "Nim", &NAMES, presets::PRESETS)
    };
    const FEATURES: &'static [Feature<Self>] = features::FEATURES;

    fn restarted(&self) -> Self {
        Self { is_misere: self.is_misere, ..Self::start(&Options::default()).unwrap_or(*self) }
    }

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        effects::effects(self, line[0])
    }

    /// Its `size` is the heaps that each new game starts with.
    fn start(options: &Options) -> Result<Self> {
        Ok(notation::read_start(options.size.as_deref().unwrap_or(START))?.under(options))
    }

    fn read(text: &str, options: &Options) -> Result<Self> {
        Ok(notation::read(text)?.under(options))
    }
}
