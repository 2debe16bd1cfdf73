//! One lane of a race: a session's game, played on by its seats with the dice of its own seed.

use super::fixtures::{Fixture, Fixtures};
use super::game::ArenaGame;
use super::runner::Playing;
use crate::error::Result;
use crate::game::{Side, Totals};
use crate::session::decision::Decider;
use crate::session::erased::AnyPosition;
use crate::session::live::LiveSession;
use crate::session::strategy::Strategy;

const ONLY_GAME: Fixture = Fixture { players: [0, 1], side: 0, game: 0 };

struct Lane {
    position: Box<dyn AnyPosition>,
    totals: Totals,
    seed: u64,
    /// For each side.
    seats: Vec<Strategy>,
    max_moves: u64,
}

impl Fixtures for Lane {
    fn rounds(&self) -> u64 {
        1
    }

    fn fixture(&self, _: u64, index: usize) -> Option<Fixture> {
        (index == 0).then_some(ONLY_GAME)
    }

    fn start(&self) -> &dyn AnyPosition {
        self.position.as_ref()
    }

    fn set_up(&self, _: Fixture) -> ArenaGame {
        ArenaGame::unmeasured(self.start(), self.seed, self.totals)
    }

    fn strategy(&self, side: usize) -> Option<&Strategy> {
        Some(&self.seats[side])
    }

    fn max_moves(&self) -> u64 {
        self.max_moves
    }
}

/// It writes each move into the session, where a clock can then step through them.
pub struct Race {
    lane: Lane,
    playing: Playing,
    /// Of the session, as this left it.
    revision: u64,
}

impl Race {
    /// Plays up to this many moves from the position on show.
    pub fn new(live: &LiveSession, moves: u32) -> Self {
        let session = &live.session;
        let (position, totals) = (session.now(), session.history.now().totals);
        let lane = Lane {
            position: position.boxed(),
            totals,
            seed: session.scene.seed,
            seats: (0..position.info().sides.len()).map(|side| live.seated(side as Side).clone()).collect(),
            max_moves: totals.moves + u64::from(moves),
        };
        let mut playing = Playing::new(&lane, ONLY_GAME);
        let earlier = &session.history.turns()[..session.history.at()];
        for (decider, seat) in playing.deciders.iter_mut().zip(&lane.seats) {
            let decider = decider.insert(Decider::untraced(seat, position));
            decider.follow(earlier.iter().filter_map(|turn| Some(turn.played?.step)));
        }
        Self { lane, playing, revision: live.revision }
    }

    /// Says whether there is no more to play. That is also so once anything else has changed the session.
    pub fn step(&mut self, live: &mut LiveSession, mut budget: u64) -> Result<bool> {
        if live.revision != self.revision {
            return Ok(true);
        }
        let is_over = self.playing.step(&self.lane, &mut budget, |step| live.advance(step, false));
        self.revision = live.revision;
        is_over.map_err(|failure| failure.error)
    }
}
