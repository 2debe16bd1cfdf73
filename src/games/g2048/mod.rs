//! The game of 2048. `board` slides tiles, `notation` reads and writes them, `features` rates them
//! and `bulk` and `expectimax` do that faster. `network` is a feature that `training` learns, and
//! `metrics` is what the arena measures. This file adds whose turn it is and what just happened.
//! `plain` is the board of any size, and `tiles` what both boards share.

mod board;
mod bulk;
mod effects;
mod expectimax;
mod facts;
mod features;
mod frontier;
mod lanes;
mod metrics;
mod network;
mod notation;
mod plain;
mod presets;
#[cfg(test)]
mod tests;
mod tiles;
mod training;

use crate::error::{Error, Result};
use crate::game::{
    Actor, Average, Bulk, Capabilities, Capability, Cell, CellFacts, Drawing, Effect, Feature, Game,
    GameInfo, LineSums, Metrics, Move, Networks, Notation, Options, Outcome, Outgrown, Picture, Rules, Size,
    Sizes, SkipsLine, Stat, Tactics, Totals, Twin,
};
use board::{Board, Direction, MAX_RANK, Travel, face};
use plain::Plain;
use tiles::{SPAWN_ODDS, Step, Tiles};

/// The twin hands over at this total of its tiles, before any search from it could make 65,536. The small engine has
/// no plain board to hand over to, so it takes no game that is half way there.
const MOST_TOTAL: u64 = if cfg!(small_engine) { 1 << 15 } else { (1 << 16) - 256 };

/// A position of 2048.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct G2048 {
    board: Board,
    /// The board before the last slide, and its direction. What moved and merged follows from these.
    last_slide: Option<(Board, Direction)>,
    new_tile: Option<u8>,
    spawns_due: u8,
}

impl G2048 {
    fn new(board: Board, spawns_due: u8) -> Self {
        Self { board, last_slide: None, new_tile: None, spawns_due }
    }
}

impl Tiles for G2048 {
    #[inline(always)]
    fn grid(&self) -> Size {
        Self::SIZES.usual
    }

    #[inline(always)]
    fn rank(&self, cell: Cell) -> u8 {
        self.board.rank(cell)
    }

    #[inline(always)]
    fn each_line(&self, mut visit: impl FnMut(&[u8], &[Cell])) {
        self.board.lines().for_each(|line| visit(&line.ranks, &line.cells));
    }

    fn retrace(&self, visit: impl FnMut(Travel)) {
        if let Some((before, direction)) = self.last_slide {
            before.trace(direction, visit);
        }
    }

    /// A new tile is taken off first.
    #[inline]
    fn points(&self) -> u64 {
        let after = self.new_tile.map_or(self.board, |cell| self.board.with(cell.into(), 0));
        self.last_slide.map_or(0, |(before, _)| after.merge_points() - before.merge_points()).into()
    }

    #[inline(always)]
    fn empty_count(&self) -> u32 {
        self.board.empty_cells().count_ones()
    }
}

impl Rules for G2048 {
    #[inline]
    fn actor(&self) -> Actor {
        if self.spawns_due > 0 {
            Actor::Chance
        } else if self.board.is_stuck() {
            Actor::Nobody(Outcome::Lost(0))
        } else {
            Actor::Player(0)
        }
    }

    #[inline]
    fn moves(&self, out: &mut Vec<Move>) {
        for (direction, open) in Direction::ALL.into_iter().zip(self.board.open_directions()) {
            if open {
                out.push(Step::Slide(direction).pack());
            }
        }
    }

    #[inline]
    fn chances(&self, out: &mut Vec<(Move, f64)>) {
        let mut empty = self.board.empty_cells();
        let odds = SPAWN_ODDS.map(|(rank, share)| (rank, share / f64::from(empty.count_ones())));
        while empty != 0 {
            let cell = (empty.trailing_zeros() / 4) as u8;
            out.extend(odds.map(|(rank, probability)| (Step::Spawn { cell, rank }.pack(), probability)));
            empty &= empty - 1;
        }
    }

    #[inline]
    fn play(&mut self, step: Move) {
        match Step::unpack(step) {
            Step::Slide(direction) => {
                let last_slide = Some((self.board, direction));
                *self = Self { last_slide, ..Self::new(self.board.slide(direction), 1) };
            }
            Step::Spawn { cell, rank } => {
                self.board = self.board.with(cell.into(), rank);
                self.new_tile = Some(cell);
                self.spawns_due = self.spawns_due.saturating_sub(1);
            }
        }
    }

    fn count_move(&self, totals: &mut Totals) {
        totals.moves += 1;
        totals.points += self.points();
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        (self.spawns_due < 2).then_some(self.board.0)
    }

    fn adaptive_depth(&self) -> u32 {
        let ranks_present = self.board.ranks().iter().fold(0u32, |set, rank| set | 1 << rank);
        let distinct_tiles = (ranks_present >> 1).count_ones();
        distinct_tiles.saturating_sub(2).max(3) + 1
    }

    /// Games are lost when large tiles wait to merge, so each of 32 or more doubles it.
    fn difficulty(&self) -> f64 {
        let large_tiles = self.board.ranks().iter().filter(|&&rank| rank >= 5).count();
        f64::from(1 << large_tiles.clamp(3, 9)) / 64.0
    }
}

impl Notation for G2048 {
    fn text(&self) -> String {
        notation::write_board(&self.board.ranks(), 4)
    }

    fn text_with(&self, cells: &[u8]) -> String {
        notation::write_board(cells, 4)
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        notation::read_slide(text, self.actor(), |step| self.board.open_directions()[step.0 as usize])
    }

    fn move_text(&self, step: Move) -> String {
        Step::unpack(step).text()
    }

    fn move_label(&self, step: Move) -> String {
        Step::unpack(step).label()
    }

    fn prompt(&self) -> String {
        "My move".into()
    }
}

impl Drawing for G2048 {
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

impl Tactics for G2048 {}

impl Capabilities for G2048 {
    /// Scores vary widely, so it takes many games, and each is played to its end.
    fn tournament_rules(&self) -> &'static str {
        "games=100 work=100 max-moves=20000"
    }

    fn metrics(&self) -> Option<&dyn Metrics> {
        Some(self)
    }

    fn networks(&self) -> Option<&dyn Networks> {
        Some(self)
    }
}

impl Game for G2048 {
    const INFO: &'static GameInfo = &GameInfo {
        options: &["size"],
        chance: Some("New tile"),
        fixed_moves: &Direction::NAMES,
        accumulates: true,
        capabilities: &[Capability::Network],
        ..GameInfo::new("2048", "2048", &["me"], presets::PRESETS)
    };
    const FEATURES: &'static [Feature<Self>] = &features::all();
    const SKIPS_LINE: Option<SkipsLine> =
        Some(|text, options| Self::SIZES.asked(options).is_ok_and(|size| notation::has_title(text, size)));
    const OUTGROWN: Option<Outgrown<Self>> = match cfg!(small_engine) {
        true => None,
        false => Some(|game| game.board.totals(MOST_TOTAL).then(|| Box::new(Plain::of(game)) as _)),
    };

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        effects::effects(self, line[0])
    }

    fn start(_: &Options) -> Result<Self> {
        Ok(Self::new(Board::EMPTY, 2))
    }

    fn read(text: &str, _: &Options) -> Result<Self> {
        let ranks = notation::read_board(text, Self::SIZES.usual)?;
        if ranks.iter().any(|&rank| rank > MAX_RANK) {
            return Err(Error::needs_full_engine("A tile above 32,768"));
        }
        let board = (0..).zip(ranks).fold(Board::EMPTY, |board, (cell, rank)| board.with(cell, rank));
        Ok(Self::new(board, 0))
    }

    const FOLDS_LINES: bool = true;
    const AVERAGE: Option<Average<Self>> = Some(bulk::average);

    fn bulk(weights: &mut [f64], custom: LineSums) -> Option<Box<dyn Bulk<Self>>> {
        Some(Box::new(bulk::LineTable::take(weights, custom)?))
    }
}

impl Twin for G2048 {
    type Plain = Plain;
    const SIZES: Sizes = Sizes::new(Size::new(4, 4), 3, plain::MAX_SIDE);

    fn shape(text: &str, asked: Size) -> Option<Size> {
        notation::shape(text, asked)
    }

    fn suits(text: Option<&str>, _: &Options) -> bool {
        let ranks = text.and_then(|text| notation::read_board(text, Self::SIZES.usual).ok());
        ranks.is_none_or(|ranks| ranks.into_iter().map(face).sum::<u64>() < MOST_TOTAL)
    }

    fn plain(text: Option<&str>, size: Size, _: &Options) -> Result<Plain> {
        Ok(Plain::new(size, &text.map_or(Ok(Vec::new()), |text| notation::read_board(text, size))?))
    }
}
