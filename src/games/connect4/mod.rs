//! Connect Four. `board` has the geometry, `notation` the text, `features` and `presets` the catalogue,
//! `parity` the features about zugzwang, `tactics` what guides a search, and `solver` perfect play.

mod board;
mod features;
mod notation;
mod parity;
mod presets;
mod solver;
mod tactics;
#[cfg(test)]
mod tests;

use super::mnk::{self, Mnk};
use crate::error::{Result, refuse};
use crate::game::{
    Actor, BoardLayout, Capabilities, Capability, Cell, CellFacts, Drawing, Effect, Fact, Feature, Game,
    GameInfo, Move, Notation, Options, Outcome, Picture, Rules, Side, Size, Sizes, SkipsLine, Solver,
    Transcript, Twin, bits, diagram_shape, line_effects, write_sides,
};
use crate::text::{quoted, trimmed};
use board::{ALL, BOTTOM, COLUMNS, HEIGHT, STRIDES, WIDTH, cell, column, fours, has_four, line, playable};

/// With fewer discs than this, the solver takes too long for a hint.
const OPENING_DISCS: u32 = 6;
const NAMES: [&str; 2] = ["Red", "Yellow"];
const FACTS: &[Fact] = &[
    Fact::OWNER,
    Fact::MINE,
    Fact::THEIRS,
    Fact::FILLED,
    Fact::flag("my_threat", "1 if the cell is empty and would give me four."),
    Fact::flag("their_threat", "1 if the cell is empty and would give the opponent four."),
];

/// A position of Connect Four. `Move(x)` drops a disc in column `x`, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ConnectFour {
    discs: [u64; 2],
    turn: Side,
    /// The bit of the last disc.
    last: u64,
}

impl ConnectFour {
    #[inline(always)]
    fn of(&self, side: Side) -> u64 {
        self.discs[usize::from(side & 1)]
    }

    #[inline(always)]
    fn filled(&self) -> u64 {
        self.discs[0] | self.discs[1]
    }

    #[inline(always)]
    fn threats(&self, side: Side) -> u64 {
        board::threats(self.of(side), self.filled())
    }

    #[inline(always)]
    fn landing(&self, Move(x): Move) -> u64 {
        playable(self.filled()) & column(x % WIDTH)
    }

    fn codes(&self) -> Vec<u8> {
        let code = |bit: usize| (self.discs[0] >> bit & 1) as u8 + 2 * (self.discs[1] >> bit & 1) as u8;
        (0..42).map(board::bit).map(code).collect()
    }
}

impl Rules for ConnectFour {
    #[inline]
    fn actor(&self) -> Actor {
        match self.filled() {
            _ if has_four(self.of(self.turn ^ 1)) => Actor::Nobody(Outcome::Lost(self.turn)),
            ALL => Actor::Nobody(Outcome::Draw),
            _ => Actor::Player(self.turn),
        }
    }

    #[inline]
    fn moves(&self, out: &mut Vec<Move>) {
        out.extend(COLUMNS.into_iter().map(Move).filter(|&step| self.landing(step) != 0));
    }

    #[inline]
    fn play(&mut self, step: Move) {
        self.last = self.landing(step);
        self.discs[usize::from(self.turn & 1)] |= self.last;
        self.turn ^= 1;
    }

    fn last_mover(&self) -> Side {
        self.turn ^ 1
    }

    /// The search gets the time that the solver takes later.
    fn difficulty(&self) -> f64 {
        if self.filled().count_ones() < OPENING_DISCS { 4.0 } else { 1.0 }
    }

    fn key(&self) -> Option<u64> {
        Some((self.discs[0] + self.filled() + BOTTOM) | u64::from(self.turn) << 49)
    }
}

impl Notation for ConnectFour {
    fn text(&self) -> String {
        self.text_with(&self.codes())
    }

    fn text_with(&self, cells: &[u8]) -> String {
        let [reds, yellows] = self.discs.map(u64::count_ones);
        notation::write(cells, if reds == yellows { self.turn } else { self.turn ^ 1 })
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let step = match *trimmed(text).to_ascii_lowercase().trim_start_matches("column").trim().as_bytes() {
            [digit @ b'1'..=b'7'] => Move((digit - b'1').into()),
            [letter @ b'a'..=b'g'] => Move((letter - b'a').into()),
            _ => refuse!(
                "{} is not a column. They are numbered 1 to 7, and moves have spaces between them.",
                quoted(text)
            ),
        };
        match self.actor() {
            Actor::Nobody(_) => refuse!("The game is already over."),
            _ if self.landing(step) == 0 => refuse!("Column {} is full.", step.0 + 1),
            _ => Ok(step),
        }
    }

    fn move_text(&self, Move(x): Move) -> String {
        (x + 1).to_string()
    }

    fn move_label(&self, Move(x): Move) -> String {
        format!("Column {}", x + 1)
    }

    fn prompt(&self) -> String {
        format!("{} moves", NAMES[usize::from(self.turn)])
    }
}

impl Drawing for ConnectFour {
    fn cell_facts(&self) -> Option<&dyn CellFacts> {
        Some(self)
    }

    fn picture(&self) -> Picture {
        let mut won = STRIDES.into_iter().flat_map(|stride| {
            bits(fours(self.of(self.turn ^ 1), stride)).map(move |first| line(first, stride))
        });
        Picture {
            width: WIDTH,
            height: HEIGHT,
            cells: self.codes(),
            placed: bits(self.last).map(cell).collect(),
            accents: won.next().into_iter().flatten().collect(),
            ..Picture::default()
        }
    }

    fn move_cells(&self, step: Move) -> Vec<Cell> {
        bits(self.landing(step)).map(cell).collect()
    }
}

impl Capabilities for ConnectFour {
    /// The opening decides much, and games are quick.
    fn tournament_rules(&self) -> &'static str {
        "games=40"
    }

    fn symmetric_key(&self) -> Option<u64> {
        let mirrored =
            |discs: u64| (0..WIDTH).fold(0, |all, x| all | (discs >> (7 * x) & 0x3f) << (7 * (6 - x)));
        self.key().min(Self { discs: self.discs.map(mirrored), ..*self }.key())
    }

    fn transcript(&self, text: &str) -> Option<Transcript> {
        notation::transcript(text)
    }

    fn solver(&self) -> Option<&dyn Solver> {
        Some(self)
    }
}

impl CellFacts for ConnectFour {
    fn layout(&self) -> BoardLayout {
        let lines = STRIDES
            .into_iter()
            .flat_map(|stride| bits(fours(ALL, stride)).map(move |first| line(first, stride).collect()));
        BoardLayout {
            width: 7,
            height: 6,
            facts: FACTS,
            lines: lines.collect(),
            definitions: features::DEFINITIONS,
        }
    }

    fn fact(&self, fact: usize, me: Side, out: &mut [f64]) {
        match fact {
            ..4 => write_sides(fact, self.of(me), self.of(me ^ 1), board::bit, out),
            _ => write_sides(0, self.threats(me ^ (fact as Side & 1)), 0, board::bit, out),
        }
    }
}

impl Game for ConnectFour {
    const INFO: &'static GameInfo = &GameInfo {
        options: &["size", "in-a-row"],
        capabilities: &[Capability::Solver],
        aids: "forcing extensions solver",
        ..GameInfo::new("connect4", "Connect Four", &NAMES, presets::PRESETS)
    };
    const FEATURES: &'static [Feature<Self>] = features::FEATURES;
    const SKIPS_LINE: Option<SkipsLine> = Some(|text, _| notation::skips_line(text));

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        line_effects(self, line[0])
    }

    fn start(_: &Options) -> Result<Self> {
        Ok(Self::default())
    }

    fn read(text: &str, _: &Options) -> Result<Self> {
        notation::read(text)
    }
}

impl Twin for ConnectFour {
    type Plain = Mnk;
    const SIZES: Sizes = Sizes::new(Size::new(7, 6), 3, 10);

    /// A diagram may leave out the empty rows at its top.
    fn shape(text: &str, asked: Size) -> Option<Size> {
        let own = diagram_shape(text, &notation::GRID)?;
        let is_top_cut = |size: &Size| own.width == size.width && own.height <= size.height;
        Some([asked, Self::SIZES.usual].into_iter().find(is_top_cut).unwrap_or(own))
    }

    fn suits(_: Option<&str>, options: &Options) -> bool {
        options.in_a_row.is_none_or(|k| k == 4)
    }

    fn plain(text: Option<&str>, size: Size, options: &Options) -> Result<Mnk> {
        mnk::connect4::open(text, size, options.in_a_row)
    }
}
