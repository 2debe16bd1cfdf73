//! Rates a board with eight look-ups, however many line features the formula has.

use super::G2048;
use super::board::{Board, Line, table};
use super::features::{LINE_SHARES, LineShare};
use crate::game::{Bulk, Game, LineSums, Lookahead, Score, Side, Total};
use std::any::Any;

/// The worth of each line, and then −∞ for a slide that moves nothing.
pub type Entries = [f64; (1 << 16) + 1];

/// The weighted worth of every possible line. Entries are filled on first use, since a moving
/// slider asks for a new table at each frame and a search meets few of the 65,536 lines.
pub struct LineTable {
    shares: Vec<(f64, LineShare)>,
    custom: LineSums,
    /// The typed features that care where a line lies, and a table of them for each of the eight.
    placed: (LineSums, Vec<f64>),
    /// An entry is so large, or so wrong, that the twin's sums cannot be trusted.
    has_extreme_entry: bool,
    /// NaN where not yet known, so that one test of a sum covers all its entries.
    pub entries: Box<Entries>,
}

impl LineTable {
    /// Takes over the weights of the features that are sums over lines, if any is in use.
    pub fn take(weights: &mut [f64], custom: LineSums) -> Option<Self> {
        let mut shares = Vec::new();
        for (feature, weight) in G2048::FEATURES.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            if let Some(&(_, share)) = LINE_SHARES.iter().find(|(name, _)| *name == feature.info.name) {
                shares.push((std::mem::take(weight), share));
            }
        }

        (!shares.is_empty() || !custom.is_empty()).then(|| {
            let (custom, placed): (LineSums, LineSums) =
                custom.into_iter().partition(|item| item.1.is_uniform());
            let tables = vec![f64::NAN; if placed.is_empty() { 0 } else { 8 << 16 }];
            let mut entries: Box<Entries> = table(vec![f64::NAN; (1 << 16) + 1]);
            entries[1 << 16] = f64::NEG_INFINITY;
            Self { shares, custom, placed: (placed, tables), has_extreme_entry: false, entries }
        })
    }

    #[inline(always)]
    fn sum(&self, Board(lines): Board) -> f64 {
        let entry = |i: u32| self.entries[usize::from((lines >> (16 * i)) as u16)];
        (entry(0) + entry(1)) + (entry(2) + entry(3))
    }

    #[inline(always)]
    pub fn rate(&mut self, board: Board, transposed: Board) -> f64 {
        let value = self.sum(board) + self.sum(transposed);
        if value.is_nan() { self.fill(board, transposed) } else { value }
    }

    #[cold]
    fn fill(&mut self, board: Board, transposed: Board) -> f64 {
        for line in board.rows().into_iter().chain(transposed.rows()) {
            if self.entries[usize::from(line)].is_nan() {
                let start = custom_share(&mut self.custom, Board(line.into()), 0);
                let entry = self.shares.iter().fold(start, |value, (weight, share)| {
                    let mut total = Total::default();
                    share(Line::top_row(line), &mut total);
                    value + weight * total.0
                });
                self.has_extreme_entry |= !is_moderate(entry);
                self.entries[usize::from(line)] = entry;
            }
        }
        self.sum(board) + self.sum(transposed)
    }

    fn rate_placed(&mut self, board: Board, transposed: Board) -> f64 {
        let (custom, tables) = &mut self.placed;
        board.rows().into_iter().chain(transposed.rows()).enumerate().fold(0.0, |sum, (index, line)| {
            let entry = &mut tables[index << 16 | usize::from(line)];
            if entry.is_nan() {
                *entry = custom_share(custom, board, index);
            }
            sum + *entry
        })
    }
}

fn custom_share(custom: &mut LineSums, board: Board, line: usize) -> f64 {
    let position = G2048::new(board, 0);
    custom.iter_mut().fold(0.0, |sum, (weight, feature)| sum + *weight * feature.share(&position, line))
}

fn is_moderate(value: f64) -> bool {
    value.abs() < 1e100
}

impl Bulk<G2048> for LineTable {
    fn value(&mut self, game: &G2048, _: Side) -> f64 {
        let transposed = game.board.transposed();
        let value = self.rate(game.board, transposed);
        if self.placed.0.is_empty() { value } else { value + self.rate_placed(game.board, transposed) }
    }
}

pub fn average(
    bulk: &mut dyn Bulk<G2048>,
    game: &G2048,
    ply: u32,
    probability: f64,
    lookahead: &mut Lookahead,
) -> Option<Score> {
    let table = (bulk as &mut dyn Any).downcast_mut::<LineTable>()?;
    if table.has_extreme_entry || !table.placed.0.is_empty() || !is_moderate(lookahead.constant) {
        return None;
    }
    let score = super::expectimax::average(table, game.board, ply, probability, lookahead);
    // The twin does not look out for a sum that is not finite, so the general search starts afresh.
    if table.has_extreme_entry {
        lookahead.cache.reset(lookahead.depth, lookahead.cutoff == 0.0);
    }
    (!table.has_extreme_entry).then_some(score)
}
