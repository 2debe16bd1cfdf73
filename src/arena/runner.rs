//! Playing fixtures: one game, and round after round of them.

use super::contest::Contest;
use super::fixtures::{Fixture, Fixtures};
use super::game::{ArenaGame, COST_OF_A_MOVE, GameRecord};
use super::probe::{ProbeRecord, Sample};
use crate::error::{Error, Result};
use crate::game::Move;
use crate::job::Job;
use crate::session::decision::Decider;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct RoundRecord {
    pub round: u64,
    /// One for each fixture.
    pub games: Vec<GameRecord>,
    pub probe: Option<ProbeRecord>,
    /// Each player whose formula failed, with the first cause. Those games' records mean nothing.
    pub failures: BTreeMap<usize, String>,
}

/// A player's formula gave no number.
pub(super) struct Failure {
    pub player: usize,
    pub error: Error,
}

/// What a player in another engine is asked: its best moves after these steps, which follow those that it knows.
pub struct Question {
    pub player: usize,
    pub is_new_game: bool,
    pub steps: Vec<u32>,
}

/// The moves that tie for the best, or why there are none.
pub type Answer = std::result::Result<Vec<u32>, String>;

/// A job that may wait for a player in another engine.
pub trait Refereed: Job {
    fn question(&self) -> Option<Question>;
    fn answer(&mut self, answer: Answer);
}

/// A game's steps, for its players in other engines.
#[derive(Default)]
struct Correspondence {
    steps: Vec<u32>,
    /// For each side, how many of them it has been told.
    told: [Option<usize>; 2],
    waiting_for: Option<usize>,
    answer: Option<Answer>,
}

/// One fixture, under way.
pub(super) struct Playing {
    fixture: Fixture,
    game: ArenaGame,
    /// For each side. Each is made when it first moves.
    pub deciders: [Option<Decider>; 2],
    sample: Option<Sample>,
    remote: Option<Correspondence>,
}

impl Playing {
    pub fn new(fixtures: &dyn Fixtures, fixture: Fixture) -> Self {
        let game = fixtures.set_up(fixture);
        let has_remote = fixture.players[..fixtures.start().info().sides.len()]
            .iter()
            .any(|&player| fixtures.strategy(player).is_none());
        let steps = || game.dealt.iter().map(|step| step.0).collect();
        let remote = has_remote.then(|| Correspondence { steps: steps(), ..Correspondence::default() });
        Self { fixture, game, deciders: [None, None], sample: None, remote }
    }

    pub fn question(&self) -> Option<Question> {
        let Correspondence { steps, told, waiting_for, answer } = self.remote.as_ref()?;
        let side = waiting_for.filter(|_| answer.is_none())?;
        let (player, is_new_game) = (self.fixture.players[side], told[side].is_none());
        Some(Question { player, is_new_game, steps: steps[told[side].unwrap_or(0)..].to_vec() })
    }

    pub fn answer(&mut self, answer: Answer) {
        if let Some(remote) = self.remote.as_mut().filter(|remote| remote.waiting_for.is_some()) {
            remote.answer = Some(answer);
        }
    }

    /// Plays the move of a player in another engine, once that has answered.
    fn play_remote(&mut self, side: usize) -> Result<Option<Move>> {
        let remote = self.remote.get_or_insert_default();
        let step = match (self.game.opening_move(), remote.answer.take()) {
            (Some(step), _) => step,
            (None, Some(answer)) => {
                (remote.told[side], remote.waiting_for) = (Some(remote.steps.len()), None);
                self.game.draw_among(&answer.map_err(Error::new)?)?
            }
            (None, None) => {
                remote.waiting_for = Some(side);
                return Ok(None);
            }
        };
        self.game.play(step);
        Ok(Some(step))
    }

    /// Says whether the game is over or cut off.
    pub fn step(
        &mut self,
        fixtures: &dyn Fixtures,
        budget: &mut u64,
        mut played: impl FnMut(Move),
    ) -> std::result::Result<bool, Failure> {
        let max_moves = fixtures.max_moves();
        while let Some(side) = self.game.mover(max_moves) {
            if *budget == 0 {
                return Ok(false);
            }
            let player = self.fixture.players[usize::from(side)];
            if let Some(sample) = self.sample.as_mut().filter(|_| player == 0)
                && let Some(sampler) = fixtures.sampler()
            {
                sampler.draw(sample, &self.game, side);
            }
            let side = usize::from(side);
            if self.deciders[side].is_none() {
                let strategy = fixtures.strategy(player);
                self.deciders[side] = strategy.map(|strategy| Decider::untraced(strategy, fixtures.start()));
            }
            let step = match &mut self.deciders[side] {
                Some(decider) => self.game.advance(decider, budget),
                None => self.play_remote(side),
            };
            let step = match step.map_err(|error| Failure { player, error })? {
                Some(step) => step,
                None if self.deciders[side].is_some() => continue,
                None => return Ok(false),
            };
            played(step);
            if let Some(remote) = &mut self.remote {
                remote.steps.extend([step].iter().chain(&self.game.dealt).map(|step| step.0));
            }
        }
        Ok(true)
    }
}

/// Plays rounds, and keeps a record of each.
pub struct Runner {
    fixtures: Arc<dyn Fixtures>,
    /// The players that keep their tables, between their games.
    resting: BTreeMap<usize, Decider>,
    stride: u64,
    end: u64,
    playing: Option<Playing>,
    /// Of the round under way.
    record: RoundRecord,
    finished: Vec<RoundRecord>,
}

impl Runner {
    /// It plays round `first`, and every `stride`th after it.
    pub fn of(fixtures: Arc<dyn Fixtures>, first: u64, stride: u64) -> Self {
        Self {
            end: fixtures.rounds(),
            fixtures,
            resting: BTreeMap::new(),
            stride: stride.max(1),
            playing: None,
            record: RoundRecord { round: first, ..RoundRecord::default() },
            finished: Vec::new(),
        }
    }

    /// The same, of a contest that is still to be checked.
    pub fn new(contest: &Contest, first: u64, stride: u64) -> Result<Self> {
        Ok(Self::of(contest.fixtures()?, first, stride))
    }

    /// Gives a runner that is done these rounds to play.
    pub fn assign(&mut self, rounds: Range<u64>) {
        self.record.round = rounds.start;
        self.end = rounds.end.min(self.fixtures.rounds());
        self.stride = 1;
    }

    /// The first of its rounds that is not finished. Another runner could take over from there.
    pub fn round(&self) -> u64 {
        self.record.round
    }

    /// The records of the rounds finished since it was last asked.
    pub fn take_records(&mut self) -> Vec<RoundRecord> {
        std::mem::take(&mut self.finished)
    }

    fn begin(&mut self, fixture: Fixture) -> Playing {
        let mut playing = Playing::new(self.fixtures.as_ref(), fixture);
        playing.deciders = fixture.players.map(|player| self.resting.remove(&player));
        playing.deciders.iter_mut().flatten().for_each(Decider::new_game);
        playing.sample =
            self.fixtures.sampler().filter(|_| self.record.games.is_empty()).map(|_| Sample::default());
        playing
    }

    fn write(&mut self, Playing { fixture, game, deciders, sample, .. }: Playing) {
        let result = game.record(fixture.side);
        if let Some((sampler, sample)) = self.fixtures.sampler().zip(sample) {
            self.record.probe = sampler.record(&sample, &game, &result);
        }
        self.record.games.push(result);
        for (player, decider) in fixture.players.into_iter().zip(deciders) {
            if let Some(decider) = decider.filter(|_| self.fixtures.keeps_tables(player)) {
                self.resting.insert(player, decider);
            }
        }
    }
}

impl Refereed for Runner {
    fn question(&self) -> Option<Question> {
        self.playing.as_ref()?.question()
    }

    fn answer(&mut self, answer: Answer) {
        if let Some(playing) = &mut self.playing {
            playing.answer(answer);
        }
    }
}

impl Job for Runner {
    type Output = ();

    fn step(&mut self, mut budget: u64) -> Result<Option<()>> {
        while self.record.round < self.end {
            let Some(fixture) = self.fixtures.fixture(self.record.round, self.record.games.len()) else {
                let next = RoundRecord { round: self.record.round + self.stride, ..RoundRecord::default() };
                self.finished.push(std::mem::replace(&mut self.record, next));
                continue;
            };
            if budget == 0 {
                return Ok(None);
            }
            let mut playing = self.playing.take().unwrap_or_else(|| self.begin(fixture));
            match playing.step(self.fixtures.as_ref(), &mut budget, drop) {
                Ok(true) => {}
                Ok(false) => {
                    self.playing = Some(playing);
                    return Ok(None);
                }
                // It is still given its later games, since a runner knows only its own rounds.
                Err(Failure { player, error }) if self.fixtures.outlasts_failure() => {
                    self.record.failures.entry(player).or_insert(error.message);
                }
                Err(failure) => return Err(failure.error),
            }
            budget = budget.saturating_sub(COST_OF_A_MOVE);
            self.write(playing);
        }
        Ok(Some(()))
    }
}
