//! Evolution by the cross-entropy method, with CMA-ES's rank-μ update of the covariance (Hansen).
//! Each generation draws candidates from a normal distribution, lets them all play the same games, and
//! moves the distribution towards the best quarter.

use super::examples::Example;
use super::report::{Generation, Report, Stage};
use super::request::{LearnConfig, counted, rounded};
use super::task::{Batches, Task, TaskResult};
use super::{Method, rank};
use crate::arena::{Contest, Tally};
use crate::error::Result;
use crate::game::{Actor, Dice, Move, RandomPlay};
use crate::scene::Player;
use crate::session::decision::Decider;
use crate::session::erased::AnyPosition;

/// Unless the games are given, a candidate and the test get about this many moves. Many generations of
/// few games learn faster than few of many.
const MOVES_EACH: f64 = 4_000.0;
const MOVES_IN_TEST: f64 = 3e6;
const MAX_GAMES: u64 = 10_000;
const TEST_SLOT: u64 = u32::MAX as u64;

struct Evolve {
    config: LearnConfig,
    stage: Stage,
    population: usize,
    generations: usize,
    /// Weights are kept multiplied by these, so that a step moves every term about equally.
    spreads: Vec<f64>,
    mean: Vec<f64>,
    covariance: Vec<Vec<f64>>,
    /// The mean after each generation, at length 1.
    directions: Vec<Vec<f64>>,
    history: Vec<Generation>,
    candidates: Vec<Vec<f64>>,
    /// Each candidate's mean result and mean length of game, as they come in.
    results: Vec<Option<(f64, f64)>>,
    issued: usize,
    game_length: f64,
    test: Option<(Contest, Tally, Batches)>,
    demo_player: Option<Decider>,
}

pub(super) fn open(config: &LearnConfig) -> Result<Box<dyn Method>> {
    let (settings, formula) = (&config.settings, &config.formula);
    counted("games", settings.games, 1, 1, MAX_GAMES)?;
    let spreads = rank::spreads(config, &random_examples(config))?;
    let spreads: Vec<f64> =
        spreads.into_iter().map(|spread| if spread > 0.0 { spread } else { 1.0 }).collect();
    let terms = spreads.len();
    let start = |term: usize| match settings.keep_weights && !formula.is_constant(term) {
        true => formula.weights()[term] * spreads[term],
        false => 0.0,
    };
    let mean: Vec<f64> = (0..terms).map(start).collect();
    let variance = if length(&mean) > 0.0 { length(&mean).powi(2) / 8.0 / terms as f64 } else { 1.0 };
    let mut evolve = Evolve {
        config: config.clone(),
        stage: Stage::Learning,
        population: counted("candidates", settings.population, 50, 4, 1_000)? as usize,
        generations: counted("generations", settings.generations, 80, 1, 2_000)? as usize,
        covariance: (0..terms)
            .map(|i| (0..terms).map(|j| if i == j { variance } else { 0.0 }).collect())
            .collect(),
        spreads,
        mean,
        directions: Vec::new(),
        history: Vec::new(),
        candidates: Vec::new(),
        results: Vec::new(),
        issued: 0,
        game_length: MOVES_EACH,
        test: None,
        demo_player: None,
    };
    Tally::new(&evolve.contest(config.player.clone()))?;
    evolve.breed();
    Ok(Box::new(evolve))
}

fn random_examples(config: &LearnConfig) -> Vec<Example> {
    let (mut random, mut position) = (RandomPlay::new(Dice::for_player(0, 0)), config.start.boxed());
    let (mut examples, wanted) = (Vec::new(), (3_000 / config.formula.cost() as usize).clamp(10, 300));
    while examples.len() < wanted {
        if let Actor::Player(_) = position.actor() {
            examples.push(Example { position: position.boxed(), good: Vec::new(), count: 1 });
        }
        position =
            random.draw(position.as_ref()).map_or_else(|| config.start.boxed(), |step| position.after(step));
    }
    examples
}

fn length(vector: &[f64]) -> f64 {
    vector.iter().map(|x| x * x).sum::<f64>().sqrt()
}

/// The lower triangle whose product with its transpose is `matrix`.
fn cholesky(matrix: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut lower: Vec<Vec<f64>> = Vec::new();
    for (i, given) in matrix.iter().enumerate() {
        let mut row: Vec<f64> = Vec::new();
        for (j, above) in lower.iter().enumerate() {
            row.push((given[j] - row.iter().zip(above).map(|(a, b)| a * b).sum::<f64>()) / above[j]);
        }
        row.push(
            (given[i] - row.iter().map(|a| a * a).sum::<f64>()).max(1e-12 * given[i]).max(1e-200).sqrt(),
        );
        lower.push(row);
    }
    lower
}

impl Evolve {
    fn breed(&mut self) {
        let (lower, generation) = (cholesky(&self.covariance), self.history.len() as u64);
        let candidate = |index: usize| {
            let dice = Dice::for_player(self.config.scene.seed, generation).branch(index as u64);
            // Box and Muller's transform.
            let normal = |n: u64| {
                (-2.0 * libm::log(1.0 - dice.roll(2 * n))).sqrt()
                    * libm::cos(std::f64::consts::TAU * dice.roll(2 * n + 1))
            };
            let noise: Vec<f64> = (0..lower.len() as u64).map(normal).collect();
            let step = lower.iter().map(|row| row.iter().zip(&noise).map(|(a, z)| a * z).sum::<f64>());
            self.mean.iter().zip(step).map(|(mean, step)| mean + step).collect()
        };
        self.candidates = (0..self.population).map(candidate).collect();
        (self.results, self.issued) = (vec![None; self.population], 0);
    }

    fn select(&mut self, results: &[(f64, f64)]) {
        let mut ranked: Vec<usize> = (0..self.population).collect();
        ranked.sort_by(|&a, &b| results[b].0.total_cmp(&results[a].0));
        ranked.truncate(self.population / 4);
        let merit = |place: usize| libm::log((ranked.len() as f64 + 0.5) / (place as f64 + 1.0));
        let (all_merit, old) = ((0..ranked.len()).map(merit).sum::<f64>(), self.mean.clone());
        // Hansen's rate, from the effective number of parents and the number of weights.
        let parents = all_merit.powi(2) / (0..ranked.len()).map(|place| merit(place).powi(2)).sum::<f64>();
        let adaptation = (2.0 * parents / ((old.len() as f64 + 2.0).powi(2) + parents)).min(0.15);
        self.covariance.iter_mut().flatten().for_each(|entry| *entry *= 1.0 - adaptation);
        for (place, &index) in ranked.iter().enumerate() {
            let (share, step) = (merit(place) / all_merit, |i: usize| self.candidates[index][i] - old[i]);
            for (i, row) in self.covariance.iter_mut().enumerate() {
                self.mean[i] += share * step(i);
                row.iter_mut()
                    .enumerate()
                    .for_each(|(j, entry)| *entry += adaptation * share * step(i) * step(j));
            }
        }
        let influence = self.mean.iter().map(|x| x.abs()).sum::<f64>();
        let shares = self.mean.iter().map(|x| x / influence).collect();
        self.history.push(Generation { shares, results: results.iter().map(|result| result.0).collect() });
        self.directions.push(self.mean.iter().map(|x| x / length(&self.mean)).collect());
        self.game_length = results.iter().map(|result| result.1).sum::<f64>() / self.population as f64;
        self.demo_player = None;
    }

    fn weights(&self, scaled: &[f64]) -> Vec<f64> {
        let (formula, given) = (&self.config.formula, self.config.formula.weights());
        (0..given.len())
            .map(|i| if formula.is_constant(i) { given[i] } else { rounded(scaled[i] / self.spreads[i]) })
            .collect()
    }

    /// Luck moves each generation's mean about, so the last quarter of them are averaged.
    fn best(&self) -> Vec<f64> {
        let recent = &self.directions[self.directions.len() - self.directions.len().div_ceil(4)..];
        let averaged = |i: usize| {
            recent.iter().map(|item| item[i]).sum::<f64>() / recent.len() as f64 * length(&self.mean)
        };
        self.weights(&if recent.is_empty() {
            self.mean.clone()
        } else {
            (0..self.mean.len()).map(averaged).collect()
        })
    }

    /// The formula as it was given, unless another is named.
    fn rival(&self) -> Player {
        let named = self.config.settings.against.as_deref().map(|name| self.config.named_player(name));
        named.unwrap_or_else(|| self.config.player.clone())
    }

    fn contest(&self, candidate: Player) -> Contest {
        let opponent = (!self.config.start.is_solitaire()).then(|| self.rival());
        self.config.contest(opponent.into_iter().chain([candidate]).collect(), 2_001 * MAX_GAMES)
    }

    /// A move of a long game for two costs more than any other.
    fn games_for(&self, moves: f64, least: f64, most: f64) -> u64 {
        let start = &self.config.start;
        let cost = start.capabilities().move_cost()
            * if start.is_solitaire() || start.info().small { 1.0 } else { 4.0 };
        2 * (moves / cost / self.game_length.max(1.0) / 2.0).clamp(least / 2.0, most / 2.0) as u64
    }
}

impl Method for Evolve {
    fn next_task(&mut self) -> Result<Option<Task>> {
        if let (Stage::Testing, Some((contest, _, batches))) = (self.stage, &mut self.test) {
            return Ok(batches.take_next().map(|rounds| Task::rounds(TEST_SLOT, contest.clone(), rounds)));
        }
        let Some(candidate) = self.candidates.get(self.issued).filter(|_| self.stage == Stage::Learning)
        else {
            return Ok(None);
        };
        let contest = self.contest(self.config.player_with(&self.weights(candidate))?);
        let games = self.config.settings.games.unwrap_or(self.games_for(MOVES_EACH, 2.0, 40.0));
        let first = self.history.len() as u64 * MAX_GAMES;
        self.issued += 1;
        Ok(Some(Task::rounds(self.issued as u64 - 1, contest, first..first + games)))
    }

    fn take(&mut self, task: &Task, result: &TaskResult) -> Result<()> {
        match (self.stage, &mut self.test, &task.contest) {
            (Stage::Testing, Some((_, tally, batches)), _) if task.slot == TEST_SLOT => {
                tally.add(&result.rounds);
                self.stage = if batches.finish(task) { Stage::Done } else { Stage::Testing };
            }
            (Stage::Learning, _, Some(contest)) => {
                // A task that has come back from another worker has no registry.
                let mut tally =
                    Tally::new(&Contest { registry: self.config.registry.clone(), ..contest.clone() })?;
                tally.add(&result.rounds);
                let standings = tally.standings();
                let moves =
                    standings.metrics.iter().position(|name| ["moves", "pieces"].contains(name)).unwrap_or(0);
                let own =
                    standings.players.last().map(|item| (item.figures[0].mean, item.figures[moves].mean));
                self.results.get_mut(task.slot as usize).into_iter().for_each(|slot| *slot = own);
                if let Some(results) = self.results.iter().copied().collect::<Option<Vec<_>>>() {
                    self.select(&results);
                    if self.history.len() == self.generations { self.conclude()? } else { self.breed() }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn stage(&self) -> Stage {
        self.stage
    }

    fn conclude(&mut self) -> Result<()> {
        if self.stage != Stage::Learning || self.history.is_empty() {
            self.stage = Stage::Done;
            return Ok(());
        }
        let games = self.games_for(MOVES_IN_TEST, 100.0, 2_000.0);
        let mut contest =
            self.config.contest(vec![self.rival(), self.config.player_with(&self.best())?], games);
        // Another seed deals other games.
        contest.scene.seed ^= 1 << 20;
        self.test = Some((contest.clone(), Tally::new(&contest)?, Batches::new(games, games / 50)));
        self.stage = Stage::Testing;
        Ok(())
    }

    fn report(&mut self, report: &mut Report) -> Result<()> {
        let trained = self.history.len() as f64 / self.generations as f64;
        report.progress = self.test.as_ref().map_or(trained, |test| test.2.progress());
        let mean = |own: &Generation| own.results.iter().sum::<f64>() / own.results.len() as f64;
        report.curve =
            self.history.iter().enumerate().map(|(index, own)| (index as f64 + 1.0, mean(own))).collect();
        report.generations.clone_from(&self.history);
        report.test =
            self.test.as_ref().map(|test| test.1.standings()).filter(|standings| standings.games > 0);
        if !self.history.is_empty() {
            report.weights = self.best();
            report.player = Some(self.config.player_with(&report.weights)?);
        }
        Ok(())
    }

    fn choose(&mut self, position: &dyn AnyPosition) -> Option<Move> {
        if self.demo_player.is_none() {
            self.demo_player = self.config.decider(&self.config.player_with(&self.best()).ok()?).ok();
        }
        self.demo_player
            .as_mut()?
            .choose(position, (Dice::for_player(0, 0), self.issued as u64), &mut 50_000)
            .ok()?
    }
}
