//! The game of 2048. `board` slides tiles, `notation` reads and writes them, `features` rates them
//! and `bulk` and `expectimax` do that faster. `network` is a feature that `training` learns, and
//! `metrics` is what the arena measures. This file adds whose turn it is and what just happened.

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
mod presets;
#[cfg(test)]
mod tests;
mod training;

use crate::error::{Result, refuse};
use crate::game::{
    Actor, Average, Bulk, Capabilities, Capability, Cell, CellFacts, Drawing, Effect, Feature, Game,
    GameInfo, LineSums, Metrics, Move, Networks, Notation, Options, Outcome, Picture, Rules, SkipsLine, Stat,
    Tactics, Totals,
};
use board::{Board, Direction, MAX_RANK, Travel, face};

const MERGE_LIMIT: &str = "Two 32,768 tiles do not merge here: that is the largest tile Plyground holds.";

/// The rank of each new tile, and how often it comes.
const SPAWN_ODDS: [(u8, f64); 2] = [(1, 0.9), (2, 0.1)];

/// A position of 2048.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct G2048 {
    board: Board,
    /// The board before the last slide, and its direction. What moved and merged follows from these.
    last_slide: Option<(Board, Direction)>,
    new_tile: Option<u8>,
    spawns_due: u8,
}

/// What a [`Move`] stands for. The four slides come first, as [`GameInfo::fixed_moves`] requires.
enum Step {
    Slide(Direction),
    Spawn { cell: u8, rank: u8 },
}

impl Step {
    #[inline]
    fn pack(self) -> Move {
        match self {
            Self::Slide(direction) => Move(direction as u32),
            Self::Spawn { cell, rank } => Move(u32::from(rank << 4 | cell)),
        }
    }

    #[inline]
    fn unpack(Move(code): Move) -> Self {
        match (code >> 4) as u8 & 15 {
            0 => Self::Slide(Direction::ALL[code as usize % 4]),
            rank => Self::Spawn { cell: code as u8 & 15, rank },
        }
    }
}

impl G2048 {
    fn new(board: Board, spawns_due: u8) -> Self {
        Self { board, last_slide: None, new_tile: None, spawns_due }
    }

    /// What the last slide scored. A new tile is taken off first.
    #[inline]
    fn points(&self) -> u32 {
        let after = self.new_tile.map_or(self.board, |cell| self.board.with(cell.into(), 0));
        self.last_slide.map_or(0, |(before, _)| after.merge_points() - before.merge_points())
    }

    /// Visits every tile of the last slide.
    fn retrace(&self, visit: impl FnMut(Travel)) {
        if let Some((before, direction)) = self.last_slide {
            before.trace(direction, visit);
        }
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
        totals.points += u64::from(self.points());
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

    fn caveat(&self) -> Option<&'static str> {
        (self.board.ranks().iter().filter(|&&rank| rank == MAX_RANK).count() >= 2).then_some(MERGE_LIMIT)
    }
}

impl Notation for G2048 {
    fn text(&self) -> String {
        notation::write_board(&self.board.ranks())
    }

    fn text_with(&self, cells: &[u8]) -> String {
        notation::write_board(cells)
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let direction = notation::read_direction(text)?;
        let name = direction.name();
        match self.actor() {
            Actor::Chance => refuse!("A new tile has to appear before the next move."),
            _ if self.board.slide(direction) != self.board => Ok(Step::Slide(direction).pack()),
            _ if self.board.largest_tiles_touch(direction) => refuse!("Nothing moves {name}. {MERGE_LIMIT}"),
            Actor::Nobody(_) => refuse!("The game is over: no tile can move."),
            Actor::Player(_) => refuse!("Nothing moves {name}: no tile can slide or merge that way."),
        }
    }

    fn move_text(&self, step: Move) -> String {
        match Step::unpack(step) {
            Step::Slide(direction) => direction.name().into(),
            Step::Spawn { cell, rank } => format!("{}@{cell}", face(rank)),
        }
    }

    fn move_label(&self, step: Move) -> String {
        match Step::unpack(step) {
            Step::Slide(direction) => ["Left", "Down", "Right", "Up"][direction as usize].into(),
            Step::Spawn { rank, .. } => format!("New {}", face(rank)),
        }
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
        let mut picture = Picture {
            width: 4,
            height: 4,
            cells: self.board.ranks().into(),
            placed: self.new_tile.map(Cell::from).into_iter().collect(),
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

    fn piece_name(&self, cell: Cell) -> Option<String> {
        Some(self.board.rank(cell)).filter(|&rank| rank > 0).map(|rank| face(rank).to_string())
    }

    fn stats(&self, totals: &Totals) -> Vec<Stat> {
        vec![
            Stat { name: "points", value: totals.points as f64 },
            Stat { name: "moves", value: totals.moves as f64 },
        ]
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
        chance: Some("New tile"),
        fixed_moves: &Direction::NAMES,
        accumulates: true,
        capabilities: &[Capability::Network],
        ..GameInfo::new("2048", "2048", &["me"], presets::PRESETS)
    };
    const FEATURES: &'static [Feature<Self>] = features::FEATURES;
    const SKIPS_LINE: Option<SkipsLine> = Some(|text, _| notation::has_title(text));

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        effects::effects(self, line[0])
    }

    fn start(_: &Options) -> Result<Self> {
        Ok(Self::new(Board::EMPTY, 2))
    }

    fn read(text: &str, _: &Options) -> Result<Self> {
        Ok(Self::new(notation::read_board(text)?, 0))
    }

    const FOLDS_LINES: bool = true;
    const AVERAGE: Option<Average<Self>> = Some(bulk::average);

    fn bulk(weights: &mut [f64], custom: LineSums) -> Option<Box<dyn Bulk<Self>>> {
        Some(Box::new(bulk::LineTable::take(weights, custom)?))
    }
}
