//! One fixture, played again and kept as a scene.

use super::contest::Contest;
use super::fixtures::{Fixture, Fixtures};
use super::game::game_seed;
use super::runner::{Answer, Playing, Question, Refereed};
use crate::error::{Result, refuse};
use crate::job::Job;
use crate::scene::{Player, Scene};
use crate::session::{Session, seat};
use std::sync::Arc;

pub struct Replay {
    fixtures: Arc<dyn Fixtures>,
    playing: Playing,
    session: Session,
    /// The scene's player, if it is code that this engine cannot run.
    pub(crate) player: Option<Player>,
}

impl Replay {
    /// `session` is at the game's start, with its seed.
    pub(crate) fn of(fixtures: Arc<dyn Fixtures>, fixture: Fixture, session: Session) -> Self {
        Self { playing: Playing::new(fixtures.as_ref(), fixture), fixtures, session, player: None }
    }

    /// A game of a contest. In a game for two, `player` is the one that met the first.
    pub fn new(contest: &Contest, player: usize, round: u64) -> Result<Self> {
        let lineup = contest.lineup()?;
        let Some(strategy) = lineup.strategies.get(player) else {
            refuse!("There is no player {player}: they count from 0.")
        };
        if round >= contest.games {
            refuse!("There is no game {round} among {}: they count from 0.", contest.games);
        }
        let fixture = lineup.fixture_of(player, round);
        let seat = |&index: &usize| {
            let strategy = &lineup.strategies[index];
            let preset = strategy.given.preset.clone().filter(|_| strategy.given.formula.is_none());
            let name = lineup.names[index].clone().or(preset).unwrap_or(format!("Player {}", index + 1));
            seat::write(&name, strategy, lineup.start(), &contest.registry)
        };
        // A seat can only name code that the scene's player has.
        let has_code = |&&index: &&usize| lineup.strategies[index].guest.is_some();
        let with_code =
            [player].iter().chain(&fixture.players).find(has_code).map(|&index| &lineup.strategies[index]);
        let scene = Scene {
            options: contest.scene.options.clone(),
            position: contest.scene.position.clone(),
            seed: game_seed(contest.scene.seed, round),
            player: with_code.unwrap_or(strategy).given.clone(),
            seats: fixture.players.iter().filter(|_| lineup.is_duel).map(seat).collect::<Result<_>>()?,
            ..Scene::new(&contest.scene.game)
        };
        Ok(Self::of(Arc::new(lineup), fixture, Session::open_with(&scene, contest.registry.clone())?))
    }
}

impl Refereed for Replay {
    fn question(&self) -> Option<Question> {
        self.playing.question()
    }

    fn answer(&mut self, answer: Answer) {
        self.playing.answer(answer);
    }
}

impl Job for Replay {
    type Output = Scene;

    fn step(&mut self, mut budget: u64) -> Result<Option<Scene>> {
        let played = |step| self.session.history.play(step, false);
        let is_over = self.playing.step(self.fixtures.as_ref(), &mut budget, played);
        let scene = is_over.map_err(|failure| failure.error)?.then(|| self.session.scene());
        Ok(scene.map(|scene| Scene { player: self.player.take().unwrap_or(scene.player), ..scene }))
    }
}
