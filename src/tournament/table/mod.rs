//! Adding rounds up. Each pair's results are kept apart, so that an entry which fails late leaves no trace.

use super::competition::{Competition, Rejection};
use super::matches::Match;
use super::rules::Rules;
use crate::arena::{Fixtures, GameRecord, RoundRecord};
use crate::statistics::Moments;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

mod pairing;

/// In a game for one, the cross-table has the first so many seeds.
const MAX_SEEDS_KEPT: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Standing {
    pub name: String,
    /// One more than the number of higher scores.
    pub rank: usize,
    /// The share of the points in a game for two, and otherwise the mean of the metric.
    pub score: f64,
    pub ci95: Option<(f64, f64)>,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub benchmark: bool,
    pub formula: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// This player, for a scene's `seats`.
    pub seat: String,
    /// The games that the cap on moves stopped.
    pub cut_off: u64,
    /// Its share of the points against each of the rules' benchmarks. In a game for one, a seed on which it did
    /// better is a win. Nothing against itself, or against a benchmark that was set aside.
    pub against: Vec<Option<f64>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Results {
    pub game: String,
    pub standings: Vec<Standing>,
    pub rejected: Vec<Rejection>,
    pub metric: String,
    pub duel: bool,
    /// The rounds that are counted.
    pub rounds: u64,
    pub total_rounds: u64,
    pub rules: Rules,
    /// Says how many games were cut off, if any were.
    pub advice: Option<String>,
}

/// What one entrant made of its openings against another.
#[derive(Clone, Copy, Default)]
struct Meetings {
    /// How often the two games gave it each number of half points.
    halves: [u16; 5],
    draws: u16,
    cut_off: u16,
}

/// What one entrant made of the seeds of a game for one.
#[derive(Clone, Default)]
struct Alone {
    scores: Moments,
    first_scores: Vec<f64>,
    cut_off: u64,
    /// Against each benchmark: 2 for a seed on which it did better, and 1 for a tie.
    halves: Vec<u64>,
}

pub struct Table {
    competition: Arc<Competition>,
    /// Rounds count in their order, so that a stop gives the same table on any number of threads.
    waiting: BTreeMap<u64, RoundRecord>,
    counted: u64,
    failures: BTreeMap<usize, String>,
    /// For each entrant, its record against each before it.
    meetings: Vec<Vec<Meetings>>,
    alone: Vec<Alone>,
    /// The entrant that is each of the rules' benchmarks.
    benchmarks: Vec<Option<usize>>,
    /// If it is played by match: those of the round under way, each with its record once that is in.
    matches: Vec<(Match, Option<RoundRecord>)>,
}

impl Table {
    pub fn new(competition: Arc<Competition>) -> Self {
        let count = competition.entrants.len();
        let (paired, alone) = if competition.is_duel() { (count, 0) } else { (0, count) };
        let benchmarks: Vec<_> =
            competition.rules.benchmarks.iter().map(|name| competition.index_of(name).ok()).collect();
        let mut table = Self {
            meetings: (0..paired).map(|before| vec![Meetings::default(); before]).collect(),
            alone: vec![Alone { halves: vec![0; benchmarks.len()], ..Alone::default() }; alone],
            benchmarks,
            competition,
            waiting: BTreeMap::new(),
            counted: 0,
            failures: BTreeMap::new(),
            matches: Vec::new(),
        };
        table.draw_matches();
        table
    }

    pub fn add(&mut self, rounds: Vec<RoundRecord>) {
        self.waiting.extend(rounds.into_iter().map(|record| (record.round, record)));
        while let Some(record) =
            self.waiting.remove(&self.counted).filter(|record| record.round < self.competition.rounds())
        {
            if self.competition.is_duel() {
                for (index, games) in record.games.chunks_exact(2).enumerate() {
                    let Some(fixture) = self.competition.fixture(record.round, 2 * index) else { break };
                    self.add_opening(fixture.players, games);
                }
            } else {
                self.add_seed(&record);
            }
            for (player, message) in record.failures {
                self.failures.entry(player).or_insert(message);
            }
            self.counted += 1;
        }
    }

    /// The lower player moved first in the first of the two games.
    fn add_opening(&mut self, [lower, higher]: [usize; 2], games: &[GameRecord]) {
        let meetings = &mut self.meetings[higher][lower];
        meetings.halves[(2.0 * (1.0 - games[0].values[0] + games[1].values[0])) as usize] += 1;
        meetings.draws += games.iter().filter(|game| game.values[0] == 0.5).count() as u16;
        meetings.cut_off += games.iter().filter(|game| game.cut_off).count() as u16;
    }

    fn add_seed(&mut self, record: &RoundRecord) {
        for (alone, game) in self.alone.iter_mut().zip(&record.games) {
            let score = game.values[0];
            alone.scores.add(score);
            alone.first_scores.extend((alone.first_scores.len() < MAX_SEEDS_KEPT).then_some(score));
            alone.cut_off += u64::from(game.cut_off);
            for (halves, benchmark) in alone.halves.iter_mut().zip(&self.benchmarks) {
                let theirs = benchmark.map_or(score, |benchmark| record.games[benchmark].values[0]);
                *halves += u64::from(score > theirs) + u64::from(score >= theirs);
            }
        }
    }

    pub fn competition(&self) -> &Arc<Competition> {
        &self.competition
    }

    pub fn rounds(&self) -> u64 {
        self.counted
    }

    fn between(&self, own: usize, other: usize) -> Meetings {
        if own >= other {
            return self.meetings[own].get(other).copied().unwrap_or_default();
        }
        let mut meetings = self.meetings[other][own];
        meetings.halves.reverse();
        meetings
    }

    /// The share of the points that one entrant took from another, once they have met.
    fn share(&self, own: usize, other: usize) -> Option<f64> {
        let counts = self.between(own, other).halves.map(u64::from);
        let (openings, halves) =
            (counts.iter().sum::<u64>(), (0..).zip(counts).map(|(points, count)| points * count));
        (openings > 0).then(|| halves.sum::<u64>() as f64 / (4 * openings) as f64)
    }

    fn against_benchmarks(&self, own: usize) -> Vec<Option<f64>> {
        let against = |(index, benchmark): (usize, &Option<usize>)| {
            let other = benchmark.filter(|&other| other != own && !self.failures.contains_key(&other))?;
            match self.alone.get(own) {
                Some(alone) => {
                    (self.counted > 0).then(|| alone.halves[index] as f64 / (2 * self.counted) as f64)
                }
                None => self.share(own, other),
            }
        };
        self.benchmarks.iter().enumerate().map(against).collect()
    }

    /// The rank is still to be found.
    fn standing(&self, own: usize, opponents: &[usize]) -> Standing {
        let entrant = &self.competition.entrants[own];
        let mut standing = Standing {
            name: entrant.name.clone(),
            rank: 0,
            score: 0.0,
            ci95: None,
            games: 0,
            wins: 0,
            draws: 0,
            losses: 0,
            benchmark: entrant.is_benchmark,
            formula: entrant.formula.clone(),
            code: entrant.code.clone(),
            seat: entrant.seat.clone(),
            cut_off: 0,
            against: self.against_benchmarks(own),
        };
        if let Some(&Alone { ref scores, cut_off, .. }) = self.alone.get(own) {
            return Standing {
                score: scores.mean(),
                ci95: scores.interval(),
                games: scores.count,
                cut_off,
                ..standing
            };
        }
        let mut counts = [0; 5];
        for meetings in opponents.iter().map(|&other| self.between(own, other)) {
            counts.iter_mut().zip(meetings.halves).for_each(|(count, more)| *count += u64::from(more));
            standing.draws += u64::from(meetings.draws);
            standing.cut_off += u64::from(meetings.cut_off);
        }
        // The two games of an opening are not independent, so they count as one sample.
        let (mut moments, mut halves) = (Moments::default(), 0);
        for (points, count) in (0..).zip(counts) {
            moments.add_many(points as f64 / 4.0, count);
            halves += points * count;
        }
        let (games, wins) = (2 * moments.count, (halves - standing.draws) / 2);
        let (score, losses) = (halves as f64 / (2 * games).max(1) as f64, games - wins - standing.draws);
        Standing { score, ci95: moments.share_interval(), games, wins, losses, ..standing }
    }

    pub fn results(&self) -> Results {
        let competition = &self.competition;
        let sound: Vec<usize> =
            (0..competition.entrants.len()).filter(|own| !self.failures.contains_key(own)).collect();
        let mut standings: Vec<Standing> = sound.iter().map(|&own| self.standing(own, &sound)).collect();
        standings.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.name.cmp(&b.name)));
        for index in 0..standings.len() {
            let score = standings[index].score;
            standings[index].rank = 1 + standings.partition_point(|other| other.score > score);
        }
        let failed = (self.failures.iter()).map(|(&own, message)| Rejection {
            name: competition.entrants[own].name.clone(),
            message: message.clone(),
        });
        let mut rejected: Vec<Rejection> = competition.rejected.iter().cloned().chain(failed).collect();
        rejected.sort();
        Results {
            game: competition.start.info().name.into(),
            advice: self.advice(&standings),
            standings,
            rejected,
            metric: competition
                .start
                .capabilities()
                .metrics()
                .map_or("score", |metrics| metrics.list()[0].name)
                .into(),
            duel: competition.is_duel(),
            rounds: self.counted,
            total_rounds: self.total_rounds(),
            rules: competition.rules.clone(),
        }
    }

    fn advice(&self, standings: &[Standing]) -> Option<String> {
        let sides = self.competition.start.info().sides.len() as u64;
        let count = |of: fn(&Standing) -> u64| standings.iter().map(of).sum::<u64>() / sides;
        let (cut_off, games) = (count(|own| own.cut_off), count(|own| own.games));
        let (verb, counted) = match (cut_off, self.competition.is_duel()) {
            (0, _) => return None,
            (1, true) => ("was", "as a draw"),
            (_, true) => ("were", "as draws"),
            (1, false) => ("was", "only as far as it got"),
            (_, false) => ("were", "only as far as they got"),
        };
        let max_moves = self.competition.rules.max_moves;
        Some(format!(
            "{cut_off} of {games} games {verb} cut off at {max_moves} moves, and counted {counted}."
        ))
    }

    /// Each row's score against each column. In a game for one the columns are the first seeds.
    pub fn cross(&self, names: &[String]) -> Vec<Vec<Option<f64>>> {
        let players: Vec<Option<usize>> =
            names.iter().map(|name| self.competition.index_of(name).ok()).collect();
        let row = |&own: &Option<usize>| match own.and_then(|own| self.alone.get(own)) {
            Some(alone) => alone.first_scores.iter().copied().map(Some).collect(),
            None if self.competition.is_duel() => {
                players.iter().map(|&other| self.share(own?, other?)).collect()
            }
            None => Vec::new(),
        };
        players.iter().map(row).collect()
    }
}
