//! A tournament that is played match by match: one with Swiss rounds, whose pairs depend on the table, or one with code,
//! where each match has sandboxes of its own. A referee holds the game, and only asks code for its best moves.

use super::bans;
use super::competition::Competition;
use super::entry::player_in;
use crate::arena::{ArenaGame, Fixture, Fixtures, Runner};
use crate::error::{Error, Result, refuse};
use crate::game::{Actor, Dice, Move};
use crate::scene::Player;
use crate::session::decision::Decider;
use crate::session::erased::AnyPosition;
use crate::session::guest::boards;
use crate::session::seat;
use crate::session::strategy::Strategy;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// All the games of two entrants, or in a game for one an entrant's game on the round's seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Match {
    pub round: u64,
    /// The lower first.
    pub players: [usize; 2],
}

const SAMPLE_GAMES: u64 = 8;

/// Games of the first preset against itself, by which a run is timed.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SampleGame {
    /// Of the last one.
    steps: Vec<u32>,
    /// Their mean length, and their number.
    moves: u64,
    games: u64,
}

struct MatchFixtures(Arc<Competition>, Match);

impl Fixtures for MatchFixtures {
    fn rounds(&self) -> u64 {
        1
    }

    fn fixture(&self, _: u64, index: usize) -> Option<Fixture> {
        let (competition, Match { round, mut players }) = (&self.0, self.1);
        if !competition.is_duel() {
            return (index == 0).then_some(Fixture { players, side: 0, game: round });
        }
        let game = competition.first_game(players) + index as u64;
        players.rotate_left(index % 2);
        ((index as u64) < competition.rules.games).then_some(Fixture { players, side: 0, game })
    }

    fn start(&self) -> &dyn AnyPosition {
        self.0.start()
    }

    fn set_up(&self, fixture: Fixture) -> ArenaGame {
        self.0.set_up(fixture)
    }

    fn strategy(&self, player: usize) -> Option<&Strategy> {
        self.0.strategy(player)
    }

    fn max_moves(&self) -> u64 {
        self.0.max_moves()
    }

    fn outlasts_failure(&self) -> bool {
        true
    }
}

impl Competition {
    pub fn is_played_by_match(&self) -> bool {
        self.rules.swiss.is_some() || self.entrants.iter().any(|entrant| entrant.strategy.is_none())
    }

    /// Its one record holds the match's games.
    pub fn runner_of(self: &Arc<Self>, pairing: Match) -> Result<Runner> {
        if pairing.players.iter().any(|&player| player >= self.entrants.len()) {
            refuse!("There is no such match.");
        }
        Ok(Runner::of(Arc::new(MatchFixtures(self.clone(), pairing)), 0, 1))
    }

    /// A Swiss pair has few games, so each pair has openings of its own.
    pub(super) fn first_game(&self, players: [usize; 2]) -> u64 {
        let pair = players[0].min(players[1]) * self.entrants.len() + players[0].max(players[1]);
        self.rules.swiss.map_or(0, |_| pair as u64 * self.rules.games)
    }

    /// The entry of an entrant that is code, and that code.
    pub fn code_of(&self, player: usize) -> Option<(&str, &str)> {
        let entrant = self.entrants.get(player)?;
        Some((&entrant.text, entrant.code.as_deref()?))
    }

    pub fn sample_game(&self) -> Result<SampleGame> {
        let first =
            self.start.info().presets.iter().find_map(|preset| self.benchmark(preset.name).ok()?.strategy);
        let strategy = first.ok_or_else(|| Error::new("No preset can play with so few positions."))?;
        let mut player = Decider::untraced(&strategy, self.start());
        let (games, mut moves, mut steps) = (if self.is_duel() { SAMPLE_GAMES } else { 1 }, 0, Vec::new());
        for seed in 0..games {
            let mut game =
                ArenaGame::new(self.start(), seed, self.is_duel().then(|| Dice::for_player(seed, 1)));
            steps.clone_from(&game.dealt);
            player.new_game();
            while game.mover(self.rules.max_moves).is_some() {
                if let Some(step) = game.advance(&mut player, &mut u64::MAX.clone())? {
                    steps.extend([step].iter().chain(&game.dealt));
                }
            }
            moves += game.totals.moves;
        }
        Ok(SampleGame {
            steps: steps.iter().map(|step| step.0).collect(),
            moves: moves.div_ceil(games),
            games,
        })
    }
}

/// An entry that is code, in its own sandbox. It is told the steps of a game, and never its seed.
pub struct Contestant {
    start: Box<dyn AnyPosition>,
    position: Box<dyn AnyPosition>,
    decider: Decider,
    banned: Vec<String>,
}

impl Contestant {
    /// The competition's engine runs this entry's code.
    pub fn new(competition: &Competition, text: &str) -> Result<Self> {
        let Competition { rules, registry, .. } = competition;
        let start = competition.start();
        if registry.code.as_ref().is_none_or(|code| !code.program.defines("evaluate")) {
            refuse!("This code defines no evaluate(board), so it cannot play.");
        }
        let features = start.features().into_iter().map(|info| info.name.to_string());
        let banned: Vec<_> = features.filter(|name| !rules.features.contains(name)).collect();
        let Player { formula, code, .. } = player_in(text, start, registry)?;
        // A fault of the code is told as that, and not as one of its seat.
        boards::restricted(&banned, || registry.guest(code.as_deref(), start))?;
        let strategy = seat::read(&seat::of_code("Entry", formula.as_deref(), rules.work), start, registry)?;
        let vocabulary = strategy.vocabulary(start, registry);
        strategy.formula().map(|formula| bans::check(formula, rules, start, &vocabulary)).transpose()?;
        competition.check_price(&strategy)?;
        Ok(Self {
            start: start.boxed(),
            position: start.boxed(),
            decider: Decider::untraced(&strategy, start),
            banned,
        })
    }

    /// The moves that tie for the best after these further steps. There are none where no player is to move.
    pub fn best_moves(&mut self, is_new_game: bool, steps: &[u32]) -> Result<Vec<u32>> {
        if is_new_game {
            self.position = self.start.boxed();
        }
        for &step in steps {
            self.position.play(Move(step));
            if let Some(grown) = self.position.grown() {
                self.position = grown;
            }
        }
        if !matches!(self.position.actor(), Actor::Player(_)) {
            return Ok(Vec::new());
        }
        self.decider.new_game();
        let roll = (Dice::for_player(0, 0), 0);
        let mut choose = || self.decider.choose(self.position.as_ref(), roll, &mut u64::MAX.clone());
        while boards::restricted(&self.banned, &mut choose)?.is_none() {}
        Ok(self.decider.tied().map(|step| step.0).collect())
    }
}
