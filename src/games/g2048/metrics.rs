//! What the arena measures, and other people's figures for our presets.

use super::{G2048, Plain, Tiles, face};
use crate::game::{Goal, Metric, Metrics, Published, Totals};

const METRICS: &[Metric] = &[
    Metric::new("score"),
    Metric::new("tile_total"),
    Metric { doubles: true, ..Metric::new("max_tile") },
    Metric::new("moves"),
];

const HEIN: &str = "Hein, An AI for 2048, part 4 (artent.net, 2014)";

/// The mean tile total, and of 1,000 games how many ended with each largest tile from 32 to 1,024.
const PUBLISHED: &[(&str, u32, &[u32])] = &[
    ("random", 250, &[]),
    ("cyclic", 680, &[]),
    ("empty", 390, &[4, 92, 491, 388, 25]),
    ("smoothness", 720, &[0, 5, 87, 642, 263, 3]),
    ("monotonicity", 420, &[11, 143, 505, 325, 16]),
];

fn values(game: &impl Tiles, totals: &Totals) -> Vec<f64> {
    let sum = game.all_cells().map(|cell| face(game.rank(cell))).sum();
    [totals.points, sum, face(game.largest()), totals.moves].map(|value| value as f64).into()
}

impl Metrics for Plain {
    fn list(&self) -> &'static [Metric] {
        METRICS
    }

    fn values(&self, totals: &Totals, _: [u64; 2]) -> Vec<f64> {
        values(self, totals)
    }

    fn goal(&self) -> (Goal, u64) {
        (Goal::Reach(2), 1 << (self.grid().cells() / 2 + 2))
    }
}

impl Metrics for G2048 {
    fn list(&self) -> &'static [Metric] {
        METRICS
    }

    fn values(&self, totals: &Totals, _: [u64; 2]) -> Vec<f64> {
        values(self, totals)
    }

    fn goal(&self) -> (Goal, u64) {
        (Goal::Reach(2), 512)
    }

    fn published(&self, preset: &str, depth: u32) -> Vec<Published> {
        let Some(&(_, total, tiles)) = PUBLISHED.iter().find(|row| row.0 == preset && depth == 1) else {
            return Vec::new();
        };
        let figure =
            |metric, statistic, level, value| Published { metric, statistic, level, value, source: HEIN };
        let share = |rank: usize| f64::from(tiles[rank..].iter().sum::<u32>()) / 1e3;
        let shares = (0..tiles.len())
            .map(|rank| figure("max_tile", "share", Some(f64::from(32 << rank)), share(rank)));
        [figure("tile_total", "mean", None, total.into())].into_iter().chain(shares).collect()
    }
}
