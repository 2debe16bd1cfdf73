//! Who meets whom in each round. A game depends only on its players, the seed and its number.

use super::competition::{Competition, Entrant};
use crate::arena::{ArenaGame, Fixture, Fixtures, Replay, game_seed, opening_of};
use crate::error::{Result, refuse};
use crate::game::Dice;
use crate::scene::{Player, Scene};
use crate::session::Session;
use crate::session::erased::AnyPosition;
use crate::session::strategy::Strategy;
use std::sync::Arc;

impl Fixtures for Competition {
    fn rounds(&self) -> u64 {
        match self.entrants.len() as u64 {
            0 => 0,
            count if self.is_duel() => count / 2 * (self.rules.games / 2),
            _ => self.rules.games,
        }
    }

    /// The entrants stand in a ring, and in a round each meets those a certain way round it, from both
    /// sides of one opening. So after any round all have played equally often. Alone, a round is one seed.
    fn fixture(&self, round: u64, index: usize) -> Option<Fixture> {
        let count = self.entrants.len();
        if !self.is_duel() {
            return (index < count).then_some(Fixture { players: [index; 2], side: 0, game: round });
        }
        let (opening, distance) = (round / (count / 2) as u64, 1 + (round % (count / 2) as u64) as usize);
        let (a, second_game) = (index / 2, index % 2);
        let mut players = [a, (a + distance) % count];
        players.sort_unstable();
        players.rotate_left(second_game);
        (a < if 2 * distance == count { distance } else { count }).then_some(Fixture {
            players,
            side: 0,
            game: 2 * opening + second_game as u64,
        })
    }

    fn start(&self) -> &dyn AnyPosition {
        self.start.as_ref()
    }

    fn set_up(&self, fixture: Fixture) -> ArenaGame {
        let opening = self.is_duel().then(|| Dice::for_player(self.rules.seed, opening_of(fixture.game)));
        ArenaGame::new(self.start(), self.seed_of(fixture), opening)
    }

    fn strategy(&self, player: usize) -> Option<&Strategy> {
        self.entrants[player].strategy.as_ref()
    }

    fn max_moves(&self) -> u64 {
        self.rules.max_moves
    }

    fn outlasts_failure(&self) -> bool {
        true
    }
}

impl Competition {
    /// Both games of an opening have the same dice, so two equal formulas score exactly alike.
    fn seed_of(&self, fixture: Fixture) -> u64 {
        game_seed(self.rules.seed, if self.is_duel() { fixture.game / 2 } else { fixture.game })
    }

    /// One game, with its players in the seats. `a` moves first in the even games, which count from 0, and is
    /// the scene's player.
    pub fn replay(self: &Arc<Self>, a: &str, b: Option<&str>, game: u64) -> Result<Replay> {
        let info = self.start.info();
        if game >= self.rules.games {
            refuse!("There is no game {game} among {}: they count from 0.", self.rules.games);
        }
        if b.is_some() != self.is_duel() {
            refuse!("A game of {} has {} players.", info.title, info.sides.len());
        }
        let own = self.index_of(a)?;
        let mut players = [own, self.index_of(b.unwrap_or(a))?];
        players.rotate_left((game % 2) as usize);
        let first = if self.is_duel() { self.first_game(players) } else { 0 };
        let fixture = Fixture { players, side: 0, game: first + game };
        // A scene has room for one text of code, so code has no seat in it.
        let seat = |&player: &usize| match &self.entrants[player] {
            Entrant { code: Some(_), .. } => "person".into(),
            entrant => entrant.seat.clone(),
        };
        let Entrant { strategy, formula, code, .. } = &self.entrants[own];
        let scene = Scene {
            seed: self.seed_of(fixture),
            player: strategy.as_ref().map(|strategy| strategy.given.clone()).unwrap_or_default(),
            seats: players[..info.sides.len()].iter().map(seat).collect(),
            ..self.scene.clone()
        };
        let mut replay =
            Replay::of(self.clone(), fixture, Session::open_with(&scene, self.registry.clone())?);
        replay.player = code.is_some().then(|| Player {
            formula: formula.clone(),
            code: code.clone(),
            ..Player::default()
        });
        Ok(replay)
    }
}
