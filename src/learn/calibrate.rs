//! From a score to a probability: a logistic curve through the results of many games. One position is
//! drawn from each game, and half of the games are held out to check the curve.

use super::Method;
use super::report::{Calibration, ReliabilityBin, Report, Stage};
use super::request::{LearnConfig, counted, rounded};
use super::task::{Batches, Task, TaskResult};
use crate::arena::{Contest, Probe, Tally};
use crate::decimal;
use crate::error::Result;
use crate::formula::READOUT;
use crate::game::Goal;
use crate::scene::Player;
use crate::statistics::{Moments, logistic_fit, sigmoid};
use std::collections::BTreeMap;

const BINS: usize = 10;

struct Calibrate {
    config: LearnConfig,
    name: String,
    contest: Contest,
    batches: Batches,
    is_done: bool,
    /// For each round, a position's value and whether the goal was reached from it.
    samples: BTreeMap<u64, (f64, f64)>,
}

pub(super) fn open(config: &LearnConfig) -> Result<Box<dyn Method>> {
    let (settings, own) =
        (&config.settings, config.start.capabilities().metrics().map(|metrics| metrics.goal()));
    let kind = own.map(|(kind, usual)| match settings.lasting {
        Some(moves) => (Goal::Survive, moves),
        None => (kind, settings.goal.unwrap_or(usual)),
    });
    let goal = kind.map_or(0, |kind| kind.1);
    let stand_in = settings.against.as_ref().filter(|_| kind.is_some());
    let mut players = vec![stand_in.map_or_else(|| config.player.clone(), |text| config.named_player(text))];
    let name = match kind {
        Some((Goal::Survive, _)) => format!("{READOUT}to_survive_{goal}"),
        Some((Goal::Reach(_), _)) => format!("{READOUT}of_{goal}"),
        None => {
            let usual = if config.start.info().small { "random".into() } else { config.formula.body() };
            players.push(config.named_player(settings.against.as_ref().unwrap_or(&usual)));
            format!("{READOUT}to_win")
        }
    };
    let games = counted("games", settings.games, 4_000, 8, 200_000)?;
    let probe =
        Some(Probe { features: vec![config.formula.body()], goal, lasting: settings.lasting.is_some() });
    let contest = Contest { probe, ..config.contest(players, games) };
    Tally::new(&contest)?;
    let batches = Batches::new(games, games / 200);
    Ok(Box::new(Calibrate {
        config: config.clone(),
        name,
        contest,
        batches,
        is_done: false,
        samples: BTreeMap::new(),
    }))
}

impl Calibrate {
    /// The formula with the chance as one more definition, in place of any that an earlier fit made.
    fn formula(&self, slope: f64, offset: f64) -> String {
        let (formula, sign) = (&self.config.formula, if offset < 0.0 { '-' } else { '+' });
        let (body, definitions) = (formula.body(), formula.definitions());
        let kept = definitions
            .lines()
            .filter(|line| !line.trim_start().starts_with(READOUT) && !line.trim().is_empty());
        let value = formula.one_line();
        let (slope, offset) = (decimal::write(slope), decimal::write(offset.abs()));
        let chance = format!("{} = sigmoid({slope}*({value}) {sign} {offset})", self.name);
        kept.chain([&chance[..], &body]).collect::<Vec<_>>().join("\n")
    }
}

impl Method for Calibrate {
    fn next_task(&mut self) -> Result<Option<Task>> {
        let rounds = self.batches.take_next().filter(|_| !self.is_done);
        Ok(rounds.map(|rounds| Task::rounds(0, self.contest.clone(), rounds)))
    }

    fn take(&mut self, task: &Task, result: &TaskResult) -> Result<()> {
        for record in result.rounds.iter().filter(|_| !self.is_done) {
            if let Some(probe) = record.probe.as_ref().filter(|probe| probe.features[0].is_finite()) {
                self.samples.insert(record.round, (probe.features[0], probe.reached_goal.into()));
            }
        }
        self.is_done |= self.batches.finish(task);
        Ok(())
    }

    fn stage(&self) -> Stage {
        if self.is_done { Stage::Done } else { Stage::Learning }
    }

    fn conclude(&mut self) -> Result<()> {
        self.is_done = true;
        Ok(())
    }

    fn report(&mut self, report: &mut Report) -> Result<()> {
        report.progress = self.batches.progress();
        // Two rounds in a row share an opening, so they stay together.
        let [fitted, held_out] = [0, 1].map(|half| {
            self.samples
                .iter()
                .filter(|sample| sample.0 / 2 % 2 == half)
                .map(|item| *item.1)
                .collect::<Vec<_>>()
        });
        if fitted.is_empty() || held_out.is_empty() {
            return Ok(());
        }
        let [slope, offset] = logistic_fit(&fitted).map(rounded);
        let chances = |half: &[(f64, f64)]| {
            half.iter().map(|item| (sigmoid(slope * item.0 + offset), item.1)).collect::<Vec<_>>()
        };
        report.calibration = Some(checked(&self.name, &chances(&fitted), &chances(&held_out)));
        report.player =
            Some(Player { formula: Some(self.formula(slope, offset)), ..self.config.player.clone() });
        Ok(())
    }
}

/// How well some chances foretold their results.
pub(super) fn checked(name: &str, fitted: &[(f64, f64)], held_out: &[(f64, f64)]) -> Calibration {
    let mean = |samples: &[(f64, f64)], of: &dyn Fn(&(f64, f64)) -> f64| {
        samples.iter().map(of).sum::<f64>() / samples.len().max(1) as f64
    };
    let (usual, mut bins) = (mean(fitted, &|own| own.1), <[[Moments; 2]; BINS]>::default());
    for &(chance, result) in held_out {
        let [predicted, observed] = &mut bins[((chance * BINS as f64) as usize).min(BINS - 1)];
        predicted.add(chance);
        observed.add(result);
    }
    let bin = |[predicted, observed]: &[Moments; 2]| ReliabilityBin {
        predicted: predicted.mean(),
        observed: observed.mean(),
        ci95: observed.share_interval(),
        games: observed.count,
    };
    Calibration {
        name: name.into(),
        fitted: fitted.len() as u64,
        held_out: held_out.len() as u64,
        brier: mean(held_out, &|(chance, result)| (chance - result).powi(2)),
        baseline: mean(held_out, &|(_, result)| (usual - result).powi(2)),
        reliability: bins.iter().filter(|bin| bin[0].count > 0).map(bin).collect(),
    }
}
