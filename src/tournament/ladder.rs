//! One formula against preset after preset, under a tournament's rules but on other games.

use super::competition::Competition;
use super::rules::Rules;
use super::table::Table;
use crate::arena::Runner;
use crate::error::{Error, Result, refuse};
use crate::job::Job;
use serde::Serialize;
use std::sync::Arc;

/// No rule can name a seed so large, so a ladder never plays a tournament's own games.
const PRACTICE_SEED: u64 = 1 << 40;
/// A ladder runs after every change, often on a phone, so a long tournament's has one game in five.
const SHORTENED_BY: u64 = 5;
const LEAST_GAMES: u64 = 20;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Rung {
    /// The preset's.
    pub name: String,
    /// The formula's, as are the interval and the games.
    pub score: f64,
    pub theirs: f64,
    pub ci95: Option<(f64, f64)>,
    pub games: u64,
    pub beaten: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Ladder {
    /// Those that are finished.
    pub rungs: Vec<Rung>,
    pub total: usize,
}

/// Each rung is a tournament of two.
pub struct LadderJob {
    /// The last comes first.
    ahead: Vec<(Runner, Table)>,
    pub ladder: Ladder,
}

impl LadderJob {
    /// The rungs are the rules' benchmarks, or else every preset that can play within the work.
    pub fn new(competition: &Competition, text: &str) -> Result<Self> {
        if competition.check(text)?.code.is_some() {
            refuse!("This page takes a formula. Try code in the lab, and hand in its file.");
        }
        let presets: Vec<&str> = match &competition.rules.benchmarks[..] {
            [] => competition.start.info().presets.iter().map(|preset| preset.name).collect(),
            benchmarks => benchmarks.iter().map(String::as_str).collect(),
        };
        let games = (competition.rules.games / SHORTENED_BY)
            .next_multiple_of(2)
            .max(LEAST_GAMES)
            .min(competition.rules.games);
        let mut ahead = Vec::new();
        for preset in presets.into_iter().rev().filter_map(|name| competition.benchmark(name).ok()) {
            let pair = Arc::new(Competition {
                rules: Rules { seed: PRACTICE_SEED, games, swiss: None, ..competition.rules.clone() },
                scene: competition.scene.clone(),
                registry: competition.registry.clone(),
                start: competition.start.boxed(),
                entrants: vec![competition.admit("Entry", text)?, preset],
                rejected: Vec::new(),
            });
            ahead.push((Runner::of(pair.clone(), 0, 1), Table::new(pair)));
        }
        Ok(Self { ladder: Ladder { rungs: Vec::new(), total: ahead.len() }, ahead })
    }
}

impl Job for LadderJob {
    type Output = Ladder;

    fn step(&mut self, budget: u64) -> Result<Option<Ladder>> {
        let Some((runner, table)) = self.ahead.last_mut() else { return Ok(Some(self.ladder.clone())) };
        if Job::step(runner, budget)?.is_some() {
            table.add(runner.take_records());
            let mut results = table.results();
            if let Some(rejection) = results.rejected.pop() {
                return Err(Error::new(rejection.message));
            }
            results.standings.sort_by_key(|standing| standing.benchmark);
            let (own, preset) = (&results.standings[0], &results.standings[1]);
            self.ladder.rungs.push(Rung {
                name: preset.name.clone(),
                score: own.score,
                theirs: preset.score,
                ci95: own.ci95,
                games: own.games,
                beaten: own.score > preset.score,
            });
            self.ahead.pop();
        }
        Ok(None)
    }
}
