//! The plain board: any size, and tiles of any rank. The usual game goes on here once it nears 65,536.

use super::board::{Board, Direction, MAX_RANK, Travel, slide_line};
use super::tiles::{self, SPAWN_ODDS, Step, Tiles};
use super::{G2048, effects, features, notation, presets};
use crate::error::Result;
use crate::game::{
    Actor, Capabilities, Cell, CellFacts, Drawing, Effect, Feature, Game, GameInfo, Metrics, Move, Notation,
    Options, Outcome, Picture, Rules, Size, Stat, Tactics, Totals, Twin,
};

pub const MAX_SIDE: usize = 6;
/// Marks a slide in which two tiles of 32,768 stay apart, as they did in the games that release 0.2 stored.
const APART: u32 = 4;

type Ranks = [u8; MAX_SIDE * MAX_SIDE];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plain {
    ranks: Ranks,
    width: u8,
    height: u8,
    /// The board before the last slide, and that slide.
    last_slide: Option<(Ranks, Move)>,
    points: u64,
    new_tile: Option<u8>,
    spawns_due: u8,
}

impl Plain {
    /// With no tiles, it is a game's start.
    pub fn new(size: Size, given: &[u8]) -> Self {
        let mut ranks = [0; MAX_SIDE * MAX_SIDE];
        ranks[..given.len()].copy_from_slice(given);
        let (width, height) = (size.width as u8, size.height as u8);
        let spawns_due = if given.is_empty() { 2 } else { 0 };
        Self { ranks, width, height, last_slide: None, points: 0, new_tile: None, spawns_due }
    }

    pub fn of(twin: &G2048) -> Self {
        let size = twin.grid();
        let slide = |(before, direction): (Board, _)| {
            (Self::new(size, &before.ranks()).ranks, Step::Slide(direction).pack())
        };
        Self {
            last_slide: twin.last_slide.map(slide),
            points: twin.points(),
            new_tile: twin.new_tile,
            spawns_due: twin.spawns_due,
            ..Self::new(size, &twin.ranks())
        }
    }

    /// As a network sees the usual board, which knows no tile above 32,768.
    pub fn packed(&self) -> Board {
        (0..16).fold(Board::EMPTY, |board, cell| board.with(cell, self.rank(cell).min(MAX_RANK)))
    }

    /// Visits each row or each column, from the end that a slide goes towards.
    #[inline]
    fn lines_towards(&self, ranks: &Ranks, direction: Direction, mut visit: impl FnMut(&[u8], &[Cell])) {
        let Size { width, height } = self.grid();
        let (count, length, across, along) =
            if direction.is_vertical() { (width, height, 1, width) } else { (height, width, width, 1) };
        let (mut own, mut cells) = ([0; MAX_SIDE], [0; MAX_SIDE]);
        for line in 0..count {
            for place in 0..length {
                let cell =
                    line * across + along * if direction.is_forward() { length - 1 - place } else { place };
                (own[place], cells[place]) = (ranks[cell], cell as Cell);
            }
            visit(&own[..length], &cells[..length]);
        }
    }

    fn trace(&self, ranks: &Ranks, Move(code): Move, mut visit: impl FnMut(Travel)) {
        let largest = if code & APART == 0 { u8::MAX } else { MAX_RANK };
        self.lines_towards(ranks, Direction::ALL[code as usize % 4], |ranks, cells| {
            slide_line(ranks, cells, largest, &mut visit)
        });
    }

    /// The board after a slide, and its points.
    fn slid(&self, step: Move) -> (Ranks, u64) {
        let (mut after, mut points) = ([0; MAX_SIDE * MAX_SIDE], 0);
        self.trace(&self.ranks, step, |tile| {
            after[usize::from(tile.to)] = tile.rank + u8::from(tile.merges);
            points += tile.points();
        });
        (after, points)
    }

    fn is_open(&self, step: Move) -> bool {
        self.slid(step).0 != self.ranks
    }

    /// On the usual board: the same slide with the tiles of 32,768 kept apart, if that is another legal move.
    fn kept_apart(&self, step: Move) -> Option<Move> {
        let apart = Move(step.0 | APART);
        let differs = || self.slid(apart).0 != self.slid(Move(step.0 % 4)).0;
        (self.size().is_none() && differs() && self.is_open(apart)).then_some(apart)
    }
}

impl Tiles for Plain {
    fn grid(&self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }

    fn rank(&self, cell: Cell) -> u8 {
        self.ranks[usize::from(cell)]
    }

    fn each_line(&self, mut visit: impl FnMut(&[u8], &[Cell])) {
        for direction in [Direction::Left, Direction::Up] {
            self.lines_towards(&self.ranks, direction, &mut visit);
        }
    }

    fn retrace(&self, visit: impl FnMut(Travel)) {
        if let Some((before, step)) = &self.last_slide {
            self.trace(before, *step, visit);
        }
    }

    fn points(&self) -> u64 {
        self.points
    }
}

impl Rules for Plain {
    fn actor(&self) -> Actor {
        match self.spawns_due {
            1.. => Actor::Chance,
            0 if self.empty_count() > 0 || (0..2).any(|slide| self.is_open(Move(slide))) => Actor::Player(0),
            0 => Actor::Nobody(Outcome::Lost(0)),
        }
    }

    fn moves(&self, out: &mut Vec<Move>) {
        out.extend((0..4).map(Move).filter(|&step| self.is_open(step)));
    }

    fn chances(&self, out: &mut Vec<(Move, f64)>) {
        let count = f64::from(self.empty_count());
        for cell in self.all_cells().filter(|&cell| self.rank(cell) == 0).map(|cell| cell as u8) {
            out.extend(SPAWN_ODDS.map(|(rank, share)| (Step::Spawn { cell, rank }.pack(), share / count)));
        }
    }

    fn play(&mut self, step: Move) {
        if let Step::Spawn { cell, rank } = Step::unpack(step) {
            self.ranks[usize::from(cell)] = rank;
            self.new_tile = Some(cell);
            self.spawns_due = self.spawns_due.saturating_sub(1);
            return;
        }
        let ((ranks, points), last_slide) = (self.slid(step), Some((self.ranks, step)));
        *self = Self { ranks, points, last_slide, new_tile: None, spawns_due: 1, ..*self };
    }

    fn count_move(&self, totals: &mut Totals) {
        totals.moves += 1;
        totals.points += self.points;
    }

    /// A hash, since a position takes more than 64 bits.
    fn key(&self) -> Option<u64> {
        let words = self.ranks.as_chunks::<4>().0.iter().map(|&ranks| u32::from_le_bytes(ranks).into());
        (self.spawns_due < 2).then(|| crate::game::hash(words))
    }

    /// A large board has many places for a new tile.
    fn adaptive_depth(&self) -> u32 {
        if self.empty_count() > 6 { 2 } else { 3 }
    }
}

impl Notation for Plain {
    fn text(&self) -> String {
        self.text_with(&self.ranks())
    }

    fn size(&self) -> Option<Size> {
        Some(self.grid()).filter(|&size| size != G2048::SIZES.usual)
    }

    fn text_with(&self, cells: &[u8]) -> String {
        notation::write_board(cells, self.width.into())
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let step =
            notation::read_slide(text.trim_end_matches(['+', '=']), self.actor(), |step| self.is_open(step))?;
        Ok(self.kept_apart(step).filter(|_| text.ends_with('=')).unwrap_or(step))
    }

    fn move_text(&self, step: Move) -> String {
        Step::unpack(step).text()
    }

    fn recorded(&self, step: Move) -> String {
        self.move_text(step) + self.kept_apart(step).map_or("", |apart| if step == apart { "=" } else { "+" })
    }

    fn formerly(&self, text: &str) -> Option<Move> {
        self.kept_apart(
            Step::Slide(notation::read_direction(text).ok().filter(|_| !text.ends_with(['+', '=']))?).pack(),
        )
    }

    fn move_label(&self, step: Move) -> String {
        Step::unpack(step).label()
    }

    fn prompt(&self) -> String {
        "My move".into()
    }
}

impl Drawing for Plain {
    fn cell_facts(&self) -> Option<&dyn CellFacts> {
        Some(self)
    }

    fn picture(&self) -> Picture {
        self.picture_with(self.new_tile)
    }

    fn piece_name(&self, cell: Cell) -> Option<String> {
        self.tile_name(cell)
    }

    fn stats(&self, totals: &Totals) -> Vec<Stat> {
        tiles::stats(totals)
    }
}

impl Tactics for Plain {}

impl Capabilities for Plain {
    /// On a larger board a good player hardly ever loses.
    fn tournament_rules(&self) -> &'static str {
        "games=20 work=200 max-moves=5000"
    }

    fn metrics(&self) -> Option<&dyn Metrics> {
        Some(self)
    }
}

impl Game for Plain {
    const INFO: &'static GameInfo =
        &GameInfo { presets: presets::FOR_ANY_BOARD, capabilities: &[], ..*G2048::INFO };
    const FEATURES: &'static [Feature<Self>] = &features::all();

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        effects::effects(self, line[0])
    }

    fn restarted(&self) -> Self {
        Self::new(self.grid(), &[])
    }

    fn start(options: &Options) -> Result<Self> {
        G2048::plain(None, G2048::SIZES.asked(options)?, options)
    }

    fn read(text: &str, options: &Options) -> Result<Self> {
        G2048::plain(Some(text), G2048::SIZES.asked(options)?, options)
    }
}
