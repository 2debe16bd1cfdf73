//! Who meets whom. This is all that differs between the arena, a tournament and a race.

use super::game::ArenaGame;
use super::probe::Sampler;
use crate::game::Side;
use crate::session::erased::AnyPosition;
use crate::session::strategy::Strategy;

/// One game that is to be played.
#[derive(Clone, Copy)]
pub struct Fixture {
    /// For each side.
    pub players: [usize; 2],
    /// The side whose result is recorded.
    pub side: Side,
    /// Its number, which picks its dice and its opening.
    pub game: u64,
}

/// Rounds of games. A game depends on its fixture alone, so any runner may play it, and play it again.
pub trait Fixtures: Send + Sync {
    fn rounds(&self) -> u64;

    /// Nothing, past the round's last game.
    fn fixture(&self, round: u64, index: usize) -> Option<Fixture>;

    fn start(&self) -> &dyn AnyPosition;

    fn set_up(&self, fixture: Fixture) -> ArenaGame;

    /// Nothing for a player in another engine, whose moves its runner asks for.
    fn strategy(&self, player: usize) -> Option<&Strategy>;

    /// Where a game is cut off.
    fn max_moves(&self) -> u64;

    /// Whether this player's tables are worth keeping from one game to the next.
    fn keeps_tables(&self, _player: usize) -> bool {
        false
    }

    /// Whether a player whose formula fails is only noted, so that the others play on.
    fn outlasts_failure(&self) -> bool {
        false
    }

    /// What draws a position from the first game of each round.
    fn sampler(&self) -> Option<&Sampler> {
        None
    }
}
