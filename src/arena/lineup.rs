//! The arena's fixtures. In round n every player meets the same seed.

use super::contest::Contest;
use super::fixtures::{Fixture, Fixtures};
use super::game::{ArenaGame, game_seed, opening_of};
use super::probe::Sampler;
use crate::game::{Dice, Side};
use crate::session::erased::AnyPosition;
use crate::session::strategy::Strategy;
use std::ops::Range;

/// A search's tables can be large, so a contest of more players makes them anew for each game.
const MAX_KEPT_DECIDERS: usize = 12;

/// A contest, checked.
pub(super) struct Lineup {
    pub contest: Contest,
    pub start: Box<dyn AnyPosition>,
    pub strategies: Vec<Strategy>,
    /// For each player, the name that it was given.
    pub names: Vec<Option<String>>,
    pub max_moves: u64,
    pub sampler: Option<Sampler>,
    pub is_duel: bool,
}

impl Lineup {
    /// The players that have a game in each round. In a game for two, the first is in all of those.
    pub fn challengers(&self) -> Range<usize> {
        usize::from(self.is_duel)..self.strategies.len()
    }

    /// Sides alternate.
    pub fn fixture_of(&self, player: usize, round: u64) -> Fixture {
        let side = Side::from(self.is_duel && round.is_multiple_of(2));
        let mut players = [0; 2];
        players[usize::from(side)] = player;
        Fixture { players: if self.is_duel { players } else { [player; 2] }, side, game: round }
    }
}

impl Fixtures for Lineup {
    fn rounds(&self) -> u64 {
        self.contest.games
    }

    fn fixture(&self, round: u64, index: usize) -> Option<Fixture> {
        self.challengers().nth(index).map(|player| self.fixture_of(player, round))
    }

    fn start(&self) -> &dyn AnyPosition {
        self.start.as_ref()
    }

    fn set_up(&self, Fixture { game, .. }: Fixture) -> ArenaGame {
        let seed = self.contest.scene.seed;
        let opening = self.is_duel.then(|| Dice::for_player(seed, opening_of(game)));
        ArenaGame::new(self.start(), game_seed(seed, game), opening)
    }

    fn strategy(&self, player: usize) -> Option<&Strategy> {
        self.strategies.get(player)
    }

    fn max_moves(&self) -> u64 {
        self.max_moves
    }

    fn keeps_tables(&self, player: usize) -> bool {
        self.strategies.len() <= MAX_KEPT_DECIDERS || (self.is_duel && player == 0)
    }

    fn sampler(&self) -> Option<&Sampler> {
        self.sampler.as_ref()
    }
}
