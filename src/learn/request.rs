//! What to learn, and how.

use crate::arena::Contest;
use crate::decimal;
use crate::error::{Result, refuse};
use crate::formula::Formula;
use crate::game::Side;
use crate::scene::{Player, Scene};
use crate::session::decision::Decider;
use crate::session::erased::AnyPosition;
use crate::session::registry::Registry;
use crate::session::strategy::Strategy;
use crate::text::find;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum MethodName {
    Inductive,
    Rank,
    Evolve,
    Td,
    Calibrate,
    Phases,
    Regress,
}

impl MethodName {
    pub const ALL: [Self; 7] =
        [Self::Inductive, Self::Rank, Self::Evolve, Self::Td, Self::Calibrate, Self::Phases, Self::Regress];

    pub fn text(self) -> &'static str {
        ["inductive", "rank", "evolve", "td", "calibrate", "phases", "regress"][self as usize]
    }

    pub fn read(word: &str) -> Result<Self> {
        Ok(Self::ALL[find("method", word, &Self::ALL.map(Self::text))?])
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LearnRequest {
    /// The game, its options, the seed, and the player whose formula has the terms.
    pub scene: Scene,
    pub method: String,
    #[serde(default)]
    pub settings: Settings,
    #[serde(skip)]
    pub registry: Registry,
}

/// Each method reads its own, and has a usual value for each.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Settings {
    pub depth: Option<u32>,
    /// The lowest and highest whole weight, as in `-5..5`.
    pub bounds: Option<String>,
    /// `solver`, a preset or a formula.
    pub expert: Option<String>,
    pub database: Option<String>,
    pub recorded: Vec<Scene>,
    /// How many of an expert's moves to gather.
    pub positions: Option<u64>,
    /// In all, or in evolution for each candidate.
    pub games: Option<u64>,
    pub max_moves: Option<u64>,
    pub generations: Option<u64>,
    pub population: Option<u64>,
    /// Evolution starts from the formula's weights, not from 0.
    pub keep_weights: bool,
    /// The opponent in a game for two: a preset or a formula. In a game for one, calibration goes by its games.
    pub against: Option<String>,
    /// The tile to reach, or the pieces to survive.
    pub goal: Option<u64>,
    /// In place of the goal, the moves to last.
    pub lasting: Option<u64>,
    /// The cells in each of a network's tuples.
    pub tuples: Option<u64>,
    /// How the phases' chances are combined: `consistent` or `published`.
    pub combine: Option<String>,
}

impl LearnRequest {
    pub fn new(scene: Scene, method: &str) -> Self {
        Self { scene, method: method.into(), settings: Settings::default(), registry: Registry::default() }
    }
}

/// A setting that counts something.
pub fn counted(what: &str, given: Option<u64>, usual: u64, least: u64, most: u64) -> Result<u64> {
    let count = given.unwrap_or(usual);
    if !(least..=most).contains(&count) {
        refuse!("The {what} must number from {least} to {most}.");
    }
    Ok(count)
}

/// A request, checked.
#[derive(Clone)]
pub struct LearnConfig {
    pub registry: Registry,
    /// Without a position or moves.
    pub scene: Scene,
    pub settings: Settings,
    pub start: Arc<dyn AnyPosition>,
    /// With every setting filled in.
    pub player: Player,
    pub formula: Formula,
    /// The same with each weight 1.
    factors: Formula,
}

impl LearnConfig {
    pub fn new(request: &LearnRequest, method: MethodName) -> Result<Self> {
        let Scene { game, options, seed, player, .. } = request.scene.clone();
        let start = request.registry.open(&game, None, &options)?;
        if start.info().viewpoint.is_some() {
            refuse!("A textbook tree has no weights to learn.");
        }
        let name = start.info().name;
        let usual = start.capabilities().formula_to_learn().filter(|_| method != MethodName::Calibrate);
        let mut player = if method == MethodName::Td { Player::default() } else { player };
        if player.preset.is_none() && player.formula.is_none() && player.code.is_none() {
            player.formula = usual.map(String::from);
        }
        player.depth = request
            .settings
            .depth
            .or(Some(if start.is_solitaire() || method == MethodName::Rank { 1 } else { 2 }));
        (player.nodes, player.seconds) = (None, None);
        let strategy = Strategy::new(&player, start.as_ref(), &request.registry)?;
        let Some(formula) = strategy.formula().cloned() else {
            refuse!("This player has no formula, so it has no weights to learn.");
        };
        let vocabulary = strategy.vocabulary(start.as_ref(), &request.registry);
        Ok(Self {
            scene: Scene { options, seed, ..Scene::new(name) },
            settings: request.settings.clone(),
            player: Player { preset: None, ..strategy.resolved },
            factors: Formula::parse(&formula.with_weights(&vec![1.0; formula.term_count()])?, &vocabulary)?,
            formula,
            start: start.into(),
            registry: request.registry.clone(),
        })
    }

    pub fn term_names(&self) -> Vec<String> {
        let skipped = self.factors.definitions().len();
        self.factors.lone_terms().iter().map(|term| term[skipped..].into()).collect()
    }

    /// Each term's value without its weight.
    pub fn factors(&self, position: &dyn AnyPosition, side: Side) -> Result<Vec<f64>> {
        let factors = position.term_values(&self.factors, side);
        if let Some(term) = factors.iter().position(|factor| !factor.is_finite()) {
            refuse!(
                "The term {} does not give a finite number in the position {}.",
                self.term_names()[term],
                position.text()
            );
        }
        Ok(factors)
    }

    /// A player of this game, ready to be asked for moves.
    pub fn decider(&self, player: &Player) -> Result<Decider> {
        Ok(Decider::untraced(
            &Strategy::new(player, self.start.as_ref(), &self.registry)?,
            self.start.as_ref(),
        ))
    }

    pub fn player_with(&self, weights: &[f64]) -> Result<Player> {
        Ok(Player { formula: Some(self.formula.with_weights(weights)?), ..self.player.clone() })
    }

    /// A preset, or a formula that has the learner's definitions and search.
    pub fn named_player(&self, text: &str) -> Player {
        if self.start.is_preset(text) {
            return Player { preset: Some(text.into()), ..Player::default() };
        }
        Player { formula: Some(self.formula.definitions() + text), ..self.player.clone() }
    }

    pub fn contest(&self, players: Vec<Player>, games: u64) -> Contest {
        let is_long_duel = !self.start.is_solitaire() && !self.start.info().small;
        let max_moves = self.settings.max_moves.or(is_long_duel.then_some(200));
        Contest {
            max_moves,
            registry: self.registry.clone(),
            ..Contest::new(self.scene.clone(), players, games)
        }
    }
}

/// To four significant figures.
pub fn rounded(number: f64) -> f64 {
    if number.abs() < 1e-100 {
        return 0.0;
    }
    let exponent = libm::floor(libm::log10(number.abs())) - 3.0;
    decimal::read(&format!("{}e{}", libm::round(number / libm::exp10(exponent)) as i64, exponent as i64))
        .unwrap_or(number)
}
