//! One game's position, dice and totals, with no history.

use crate::error::{Error, Result};
use crate::game::{Actor, CapabilitiesOf, Dice, Metric, Move, Outcome, Side, Totals};
use crate::session::decision::Decider;
use crate::session::erased::AnyPosition;
use serde::{Deserialize, Serialize};

/// A move costs about this many nodes beyond its search.
pub(super) const COST_OF_A_MOVE: u64 = 12;
pub const DUEL_METRICS: &[Metric] = &[
    Metric::new("score"),
    Metric::new("wins"),
    Metric::new("draws"),
    Metric::new("losses").lower_is_better(),
    Metric::new("moves"),
];

/// The scene's seed with which round `number` can be played again in the lab.
pub fn game_seed(seed: u64, number: u64) -> u64 {
    (Dice::for_game(seed, number + 1).roll(0) * (1u64 << 48) as f64) as u64
}

/// In a game for two, two rounds in a row share an opening.
pub fn opening_of(round: u64) -> u64 {
    round / 2 + 1
}

/// One game.
pub struct ArenaGame {
    pub position: Box<dyn AnyPosition>,
    pub totals: Totals,
    capabilities: Option<CapabilitiesOf>,
    adds_moves: bool,
    sums: [u64; 2],
    /// The game's dice, and the players'.
    pub(super) dice: (Dice, Dice),
    /// In a game for two, the dice for its first moves, and their number.
    opening: Option<(Dice, u64)>,
    chances: Vec<(Move, f64)>,
    /// What chance has done since the last move.
    pub dealt: Vec<Move>,
}

impl ArenaGame {
    pub fn new(start: &dyn AnyPosition, seed: u64, opening: Option<Dice>) -> Self {
        let opening = opening
            .map(|dice| (dice, if start.info().small { 1 } else { start.capabilities().opening_moves() }));
        Self {
            capabilities: Some(start.capabilities_of()),
            adds_moves: start.capabilities().metrics().is_some_and(|metrics| metrics.adds_moves()),
            opening,
            ..Self::unmeasured(start, seed, Totals::default())
        }
    }

    /// A game that goes on from these totals. It has no metrics, so the small engine can play it.
    pub fn unmeasured(position: &dyn AnyPosition, seed: u64, totals: Totals) -> Self {
        let mut game = Self {
            position: position.boxed(),
            totals,
            capabilities: None,
            adds_moves: false,
            sums: [0; 2],
            dice: (Dice::for_game(seed, 0), Dice::for_player(seed, 0)),
            opening: None,
            chances: Vec::new(),
            dealt: Vec::new(),
        };
        game.deal();
        game
    }

    fn deal(&mut self) {
        self.dealt.clear();
        while self.position.wants_deal() {
            self.chances.clear();
            self.position.chances(&mut self.chances);
            let Some(step) = self.dice.0.pick(self.totals.deals, &self.chances) else { break };
            self.position.play(step);
            self.dealt.push(step);
            self.totals.deals += 1;
            if let Some(grown) = self.position.grown() {
                self.position = grown;
            }
        }
    }

    /// In a game for two, makes the moves random until this many have been played.
    pub fn play_at_random_until(&mut self, moves: u64) {
        self.opening.iter_mut().for_each(|opening| opening.1 = opening.1.max(moves));
    }

    /// The side to move, unless the game is over or has reached the cap.
    pub fn mover(&self, max_moves: u64) -> Option<Side> {
        match self.position.actor() {
            Actor::Player(side) if self.totals.moves < max_moves => Some(side),
            _ => None,
        }
    }

    /// Lets `player` work on its move, and gives that once it is played.
    pub fn advance(&mut self, player: &mut Decider, budget: &mut u64) -> Result<Option<Move>> {
        let step = match self.opening_move() {
            None => player.choose(self.position.as_ref(), (self.dice.1, self.totals.moves), budget)?,
            step => step,
        };
        *budget = budget.saturating_sub(COST_OF_A_MOVE);
        Ok(step.inspect(|&step| self.play(step)))
    }

    /// The next move, if it is still one of the random ones.
    #[inline]
    pub(super) fn opening_move(&self) -> Option<Move> {
        let (dice, _) = self.opening.filter(|opening| self.totals.moves < opening.1)?;
        let steps = self.position.steps();
        Some(steps[dice.below(self.totals.moves, steps.len())])
    }

    /// One of the moves that a player has named as its best, drawn as its own search would draw it.
    pub(super) fn draw_among(&self, best: &[u32]) -> Result<Move> {
        let tied: Vec<(Move, f64)> = self
            .position
            .steps()
            .into_iter()
            .filter(|step| best.contains(&step.0))
            .map(|step| (step, 1.0))
            .collect();
        let drawn = self.dice.1.pick(self.totals.moves, &tied).filter(|_| tied.len() == best.len());
        drawn.ok_or_else(|| {
            Error::new(format!("It gave no legal move in the position {}.", self.position.text()))
        })
    }

    #[inline]
    pub(super) fn play(&mut self, step: Move) {
        self.position.play(step);
        self.position.count_move(&mut self.totals);
        if self.adds_moves
            && let Some(metrics) = self.capabilities.and_then(|of| of(self.position.as_ref()).metrics())
        {
            metrics.add_move(&mut self.sums);
        }
        self.deal();
    }

    pub fn is_cut_off(&self) -> bool {
        !matches!(self.position.actor(), Actor::Nobody(_))
    }

    /// With the game's metrics, or in a game for two the [`DUEL_METRICS`] of this side.
    pub fn record(&self, side: Side) -> GameRecord {
        let score = match self.position.actor() {
            Actor::Nobody(Outcome::Lost(loser)) => f64::from(loser != side),
            _ => 0.5,
        };
        let (cut_off, metrics) =
            (self.is_cut_off(), self.capabilities.and_then(|of| of(self.position.as_ref()).metrics()));
        let is = |result: f64| f64::from(score == result && !cut_off);
        let values = match metrics {
            Some(metrics) => metrics.values(&self.totals, self.sums),
            None => vec![score, is(1.0), is(0.5), is(0.0), self.totals.moves as f64],
        };
        GameRecord { cut_off, values }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GameRecord {
    pub cut_off: bool,
    /// One for each metric.
    pub values: Vec<f64>,
}
