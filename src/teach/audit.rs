//! "Where is my evaluation wrong?": the player against the solver, in every position of a game or in a sample.

use super::sampling::late_line;
use crate::error::{Result, refuse};
use crate::game::{Actor, Capability, Dice, Move, Outcome, Picture, Side};
use crate::job::Job;
use crate::session::decision::Decider;
use crate::session::erased::AnyPosition;
use crate::session::live::LiveSession;
use crate::session::registry::games_with;
use crate::session::solve::{Solution, solve};
use crate::session::strategy::Strategy;

use crate::statistics::Moments;
use serde::Serialize;
use std::collections::{HashMap, VecDeque};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Audit {
    /// The unfinished positions that a game can reach, or those that were drawn.
    pub positions: usize,
    /// The earliest first.
    pub blunders: Vec<Blunder>,
    /// For each side, a shortest game that the player can lose as that side. Empty for a sample.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "(Defeat | undefined)[]"))]
    pub defeats: Vec<Option<Defeat>>,
    /// For a sample: how often the formula's sign names the winner.
    pub calls: Option<Forecasts>,
}

/// Among the positions that are not drawn and where the formula is not 0.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Forecasts {
    pub positions: u64,
    pub right: f64,
    pub ci95: Option<(f64, f64)>,
}

/// A position where one of the player's first choices throws away a win or a draw.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Blunder {
    /// The moves to it from the start.
    pub moves: Vec<String>,
    pub picture: Picture,
    pub side: Side,
    /// The move in words, and its outcome.
    pub played: (String, &'static str),
    /// The same for one of the solver's.
    pub better: (String, &'static str),
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Defeat {
    pub moves: Vec<String>,
    pub labels: Vec<String>,
}

struct Place {
    position: Box<dyn AnyPosition>,
    /// The first way to it that was found.
    from: Option<(usize, Move)>,
    /// Each move, where it leads, and whether the player may choose it.
    exits: Vec<(Move, usize, bool)>,
}

pub struct AuditJob {
    strategy: Strategy,
    dice: Dice,
    /// In order of their distance from the start.
    places: Vec<Place>,
    next: usize,
    decider: Decider,
    blunders: Vec<Blunder>,
    /// Only for a sample.
    calls: Option<Moments>,
}

const MAX_SAMPLE: u64 = 20_000;

impl LiveSession {
    /// `sample` is how many positions to draw, in a game that has too many.
    pub fn audit(&self, sample: u64) -> Result<AuditJob> {
        let (info, dice) = (self.session.now().info(), self.session.roll(0).0);
        let start = self.session.now().at_start();
        let is_sampled = start.capabilities().solver().is_some();
        if !info.can(Capability::Solver) {
            refuse!("Only {} have a solver to check a player against.", games_with(Capability::Solver));
        }
        if !(1..=MAX_SAMPLE).contains(&sample) {
            refuse!("A sample has from 1 to {MAX_SAMPLE} positions.");
        }
        let places = if is_sampled { drawn_places(start, sample, dice) } else { all_places(start) };
        let (strategy, calls) = (self.session.strategy.clone(), is_sampled.then(Moments::default));
        let decider = Decider::untraced(&strategy, self.session.now());
        Ok(AuditJob { strategy, dice, places, next: 0, decider, blunders: Vec::new(), calls })
    }
}

/// Only the last place of each line has exits, and so is checked.
fn drawn_places(start: Box<dyn AnyPosition>, count: u64, dice: Dice) -> Vec<Place> {
    let mut places = vec![Place { position: start, from: None, exits: Vec::new() }];
    for number in 0..count {
        let mut at = 0;
        for step in late_line(places[0].position.as_ref(), dice.branch(number)) {
            places.push(Place {
                position: places[at].position.after(step),
                from: Some((at, step)),
                exits: Vec::new(),
            });
            at = places.len() - 1;
        }
        places[at].exits = places[at].position.steps().into_iter().map(|step| (step, 0, false)).collect();
    }
    places
}

fn all_places(start: Box<dyn AnyPosition>) -> Vec<Place> {
    let mut places = vec![Place { position: start, from: None, exits: Vec::new() }];
    let (mut indices, mut next) = (HashMap::new(), 0);
    while next < places.len() {
        for step in places[next].position.steps() {
            let position = places[next].position.after(step);
            let index = *indices.entry(position.key()).or_insert_with(|| {
                places.push(Place { position, from: Some((next, step)), exits: Vec::new() });
                places.len() - 1
            });
            places[next].exits.push((step, index, false));
        }
        next += 1;
    }
    places
}

impl Job for AuditJob {
    type Output = Audit;

    /// Works on one position at a time.
    fn step(&mut self, mut budget: u64) -> Result<Option<Audit>> {
        self.next += self.places[self.next..].iter().take_while(|place| place.exits.is_empty()).count();
        let Some(Place { position, .. }) = self.places.get(self.next) else { return Ok(self.audit()) };
        let (position, line) = (position.as_ref(), self.line(self.next, |index| self.places[index].from));
        let chosen = self.decider.choose(position, (self.dice, line.len() as u64), &mut budget)?;
        let Some(decision) = chosen.and_then(|_| self.decider.decision(position)) else { return Ok(None) };
        let solution = solve(position)?;
        if let (Some(calls), Some(formula)) = (&mut self.calls, self.strategy.formula()) {
            let value: f64 = position.term_values(formula, position.last_mover() ^ 1).iter().sum();
            if value != 0.0 && solution.outcome != "draw" {
                calls.add(((value > 0.0) == (solution.outcome == "win")).into());
            }
        }
        for (exit, rated) in self.places[self.next].exits.iter_mut().zip(&decision.moves) {
            exit.2 = rated.chance > 0.0;
        }
        if let Some(blunder) = self.blunder(&solution) {
            self.blunders.insert(
                self.blunders.partition_point(|item| item.moves.len() <= blunder.moves.len()),
                blunder,
            );
        }
        self.next += 1;
        Ok(None)
    }
}

impl AuditJob {
    fn blunder(&self, solution: &Solution) -> Option<Blunder> {
        let Place { position, exits, .. } = &self.places[self.next];
        let is_best = |index: usize| solution.moves[index].outcome == solution.outcome;
        let played = (0..exits.len()).find(|&index| exits[index].2 && !is_best(index))?;
        let better = (0..exits.len()).find(|&index| is_best(index))?;
        let describe = |index: usize| (solution.moves[index].label.clone(), solution.moves[index].outcome);
        let Actor::Player(side) = position.actor() else { return None };
        Some(Blunder {
            moves: self.spell(&self.line(self.next, |index| self.places[index].from)).moves,
            picture: Picture { placed: Vec::new(), accents: Vec::new(), ..position.picture() },
            side,
            played: describe(played),
            better: describe(better),
        })
    }

    /// The places and moves on the way to `end`.
    fn line(&self, end: usize, from: impl Fn(usize) -> Option<(usize, Move)>) -> Vec<(usize, Move)> {
        let mut line: Vec<_> = std::iter::successors(from(end), |step| from(step.0)).collect();
        line.reverse();
        line
    }

    fn spell(&self, line: &[(usize, Move)]) -> Defeat {
        let (moves, labels) = (line.iter())
            .map(|&(index, step)| (&self.places[index].position, step))
            .map(|(position, step)| (position.move_text(step), position.move_label(step)))
            .unzip();
        Defeat { moves, labels }
    }

    /// Breadth first, through the player's choices and all of the opponent's moves.
    fn defeat(&self, side: Side) -> Option<Defeat> {
        let (mut from, mut waiting) = (vec![None; self.places.len()], VecDeque::from([0]));
        while let Some(index) = waiting.pop_front() {
            let Place { position, exits, .. } = &self.places[index];
            if position.actor() == Actor::Nobody(Outcome::Lost(side)) {
                return Some(self.spell(&self.line(index, |index| from[index])));
            }
            for &(step, to, chosen) in exits {
                if from[to].is_none() && (chosen || position.actor() != Actor::Player(side)) {
                    from[to] = Some((index, step));
                    waiting.push_back(to);
                }
            }
        }
        None
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        self.next as f64 / self.places.len() as f64
    }

    pub fn audit(&self) -> Option<Audit> {
        (self.next == self.places.len()).then(|| Audit {
            positions: self.places.iter().filter(|place| !place.exits.is_empty()).count(),
            blunders: self.blunders.clone(),
            defeats: if self.calls.is_some() { Vec::new() } else { vec![self.defeat(0), self.defeat(1)] },
            calls: (self.calls.as_ref()).map(|item| Forecasts {
                positions: item.count,
                right: item.mean(),
                ci95: item.share_interval(),
            }),
        })
    }
}
