//! Who plays what, and how often.

use super::fixtures::Fixtures;
use super::lineup::Lineup;
use super::probe::Sampler;
use crate::decimal;
use crate::error::{Error, Result, refuse};
use crate::formula::Formula;
use crate::game::{Capability, Goal};
use crate::scene::{Player, Scene};
use crate::search::Blind;
use crate::session::Session;
use crate::session::erased::AnyPosition;
use crate::session::registry::{Registry, games_with};
use crate::session::rivals::Rival;
use crate::session::strategy::{Method, Strategy};
use crate::text::quoted;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MAX_PLAYERS: usize = 500;
const MAX_GAMES: u64 = 1_000_000_000;
const USUAL_MAX_MOVES: u64 = 100_000;
const MAX_MAX_MOVES: u64 = 1_000_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Contest {
    /// The game, its options and the seed. Its position, if it has one, is where every game starts.
    pub scene: Scene,
    /// In a game for two, each of the others meets the first.
    pub players: Vec<Player>,
    /// More players, each as a [`Rival`] is written.
    #[serde(default)]
    pub rivals: Vec<String>,
    /// In place of each player's own.
    #[serde(default)]
    pub depth: Option<u32>,
    pub games: u64,
    #[serde(default)]
    pub max_moves: Option<u64>,
    /// In place of the others, the first player with one or two of its weights varied.
    #[serde(default)]
    pub sweep: Vec<Axis>,
    /// In place of the others, each of the first player's terms alone.
    #[serde(default)]
    pub alone: bool,
    /// Beside the first player as it is, every player under each of these budgets, as in `1000` nodes or `5ms`.
    #[serde(default)]
    pub budgets: Vec<String>,
    #[serde(default)]
    pub probe: Option<Probe>,
    #[serde(skip)]
    pub registry: Registry,
}

/// Even steps of one weight.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Axis {
    /// A term of the formula, or a share of a blind player's mix, from 0.
    pub term: u32,
    pub from: f64,
    pub to: f64,
    pub steps: u32,
}

/// What the first player's chances are, against one or two features. One position of each game is drawn.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Probe {
    pub features: Vec<String>,
    /// In a game for one, the size of the game's [`crate::game::Goal`]. Otherwise the goal is to win.
    #[serde(default)]
    pub goal: u64,
    /// The goal is to last that many more moves, whatever the game's own is.
    #[serde(default)]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub lasting: bool,
}

impl Axis {
    pub fn values(&self) -> Vec<f64> {
        let scale =
            libm::exp10(6.0 - libm::floor(libm::log10(self.from.abs().max(self.to.abs()).max(1e-100))));
        let at = |step: u32| self.from + (self.to - self.from) * f64::from(step) / f64::from(self.steps - 1);
        (0..self.steps).map(|step| libm::round(at(step) * scale) / scale + 0.0).collect()
    }
}

impl Contest {
    pub fn new(scene: Scene, players: Vec<Player>, games: u64) -> Self {
        let (rivals, sweep, budgets) = Default::default();
        Self {
            scene,
            players,
            rivals,
            depth: None,
            games,
            max_moves: None,
            sweep,
            alone: false,
            budgets,
            probe: None,
            registry: Registry::default(),
        }
    }

    /// Checks the contest.
    pub fn fixtures(&self) -> Result<Arc<dyn Fixtures>> {
        Ok(Arc::new(self.lineup()?))
    }

    fn start(&self) -> Result<Box<dyn AnyPosition>> {
        let mut start =
            self.registry.open(&self.scene.game, self.scene.position.as_deref(), &self.scene.options)?;
        start.strip();
        Ok(start)
    }

    pub(super) fn lineup(&self) -> Result<Lineup> {
        let start = self.start()?;
        let (position, max_moves) = (start.as_ref(), self.max_moves.unwrap_or(USUAL_MAX_MOVES));
        if position.info().viewpoint.is_some() {
            refuse!("A textbook tree has no games to play.");
        }
        if !(1..=MAX_GAMES).contains(&self.games) || !(1..=MAX_MAX_MOVES).contains(&max_moves) {
            refuse!("The games, and the moves that each may take, must number from 1 to {MAX_GAMES}.");
        }
        let is_duel = !position.is_solitaire();
        let mut players = self.entrants(position)?;
        if is_duel && players.len() == 1 {
            players.push(Player { preset: Some("random".into()), ..Player::default() });
        }
        let strategy = |player: Player| {
            let name = player.formula.as_deref().or(player.preset.as_deref()).map(quoted).unwrap_or_default();
            let made = Strategy::new(
                &Player { depth: self.depth.or(player.depth), ..player },
                position,
                &self.registry,
            );
            made.map_err(|error| Error::new(format!("In the player {name}: {error}")))
        };
        let strategies: Vec<Strategy> = players.into_iter().map(strategy).collect::<Result<_>>()?;
        let definitions = strategies[0].formula().map(Formula::definitions).unwrap_or_default();
        let probed = |name: &String| {
            let parsed = Formula::parse(
                &format!("{definitions}{name}"),
                &strategies[0].vocabulary(position, &self.registry),
            );
            let unnamed = || strategies[0].formula()?.lone_feature(name);
            parsed.or_else(|error| unnamed().ok_or(Error::new(error.message)))
        };
        let features = self.probe.as_ref().map_or(&[][..], |probe| &probe.features);
        if self.probe.is_some() && !(1..=2).contains(&features.len()) {
            refuse!("Chances are plotted against one feature or two.");
        }
        // The rivals come last, and each is there once for every budget.
        let name = |text: &String| Rival::read(text, &strategies[0], position).name;
        let rivals = if self.alone || !self.sweep.is_empty() { &[] } else { &self.rivals[..] };
        let given: Vec<_> =
            rivals.iter().flat_map(|text| vec![name(text); self.budgets.len().max(1)]).collect();
        let features: Vec<Formula> = features.iter().map(probed).collect::<Result<_>>()?;
        let kind = position.capabilities().metrics().map(|metrics| metrics.goal().0);
        Ok(Lineup {
            names: [vec![None; strategies.len() - given.len()], given].concat(),
            sampler: self.probe.as_ref().map(|&Probe { goal, lasting, .. }| Sampler {
                features,
                goal,
                is_quiescent: strategies.first().is_some_and(|own| own.resolved.quiescence == Some(true)),
                kind: kind.map(|own| if lasting { Goal::Survive } else { own }),
            }),
            start,
            strategies,
            contest: self.clone(),
            max_moves,
            is_duel,
        })
    }

    fn entrants(&self, position: &dyn AnyPosition) -> Result<Vec<Player>> {
        let first =
            Strategy::new(self.players.first().unwrap_or(&self.scene.player), position, &self.registry);

        let mut players =
            if self.players.is_empty() { vec![self.scene.player.clone()] } else { self.players.clone() };
        // In a game for two the first player stays, as the one to beat.
        let kept = usize::from(!position.is_solitaire());
        if self.alone {
            let first = first?;
            let Some(formula) = first.formula() else {
                refuse!("This player has no formula, so it has no terms.")
            };
            players.truncate(kept);
            players.extend(formula.lone_terms().into_iter().map(|term| first.with_formula(term)));
        } else if !self.sweep.is_empty() {
            let first = first?;
            players.truncate(kept);
            for weights in self.grid(&first)? {
                players.push(match first.formula() {
                    Some(formula) => first.with_formula(formula.with_weights(&weights)?),
                    None => {
                        let shares: Vec<String> = weights.into_iter().map(decimal::write).collect();
                        Player { preset: Some(format!("mix:{}", shares.join(","))), ..Player::default() }
                    }
                });
            }
        } else if !self.rivals.is_empty() {
            let first = first?;
            players.extend(self.rivals.iter().map(|text| Rival::read(text, &first, position).player));
        }
        if !self.budgets.is_empty() && players.len() <= MAX_PLAYERS {
            let crossed =
                players.iter().flat_map(|player| self.budgets.iter().map(|budget| budgeted(player, budget)));
            players = [Ok(players[0].clone())]
                .into_iter()
                .chain(crossed)
                .take(MAX_PLAYERS + 1)
                .collect::<Result<_>>()?;
        }
        if players.len() > MAX_PLAYERS {
            refuse!("A contest may have {MAX_PLAYERS} players.");
        }
        Ok(players)
    }

    /// Every point of the sweep. The last axis changes fastest.
    fn grid(&self, first: &Strategy) -> Result<Vec<Vec<f64>>> {
        let mut points = vec![match &first.method {
            Method::Search { formula, .. } => formula.weights(),
            Method::Blind(Blind::Mix(shares)) => shares.clone(),
            _ => refuse!("A sweep needs a formula, or a mix such as mix:49,49,2,0."),
        }];
        if matches!(&self.sweep[..], [a, b] if a.term == b.term) {
            refuse!("A sweep of two weights needs two different ones.");
        }
        for axis in &self.sweep {
            let (term, count) = (axis.term as usize, points[0].len());
            if term >= count {
                refuse!("There is no weight {} to sweep: this player has {count}.", term + 1);
            }
            if self.sweep.len() > 2
                || axis.steps < 2
                || (axis.steps as usize).saturating_mul(points.len()) > MAX_PLAYERS - 1
            {
                refuse!(
                    "A sweep varies one weight or two, in two steps or more and under {MAX_PLAYERS} points in all."
                );
            }
            if !(axis.to - axis.from).is_finite() {
                refuse!("A sweep runs between two numbers.");
            }
            let vary = |point: Vec<f64>| {
                axis.values()
                    .into_iter()
                    .map(move |value| [&point[..term], &[value], &point[term + 1..]].concat())
            };
            points = points.into_iter().flat_map(vary).collect();
        }
        Ok(points)
    }
}

fn budgeted(player: &Player, budget: &str) -> Result<Player> {
    let text = budget.trim().to_ascii_lowercase();
    let (nodes, seconds) =
        (text.parse().ok(), text.strip_suffix("ms").and_then(decimal::read).map(|ms| ms / 1e3));
    if nodes.is_none() && seconds.is_none() {
        refuse!("{} is not a budget. Give nodes, as in 1000, or a time, as in 5ms.", quoted(budget));
    }
    Ok(Player { depth: None, nodes, seconds, ..player.clone() })
}

/// The session's formula with each feature scaled to the board.
pub fn normalised(session: &Session) -> Result<String> {
    match session.strategy.formula() {
        Some(formula) if session.now().info().can(Capability::Normalising) => {
            Ok(formula.divided(|feature| session.now().capabilities().normaliser(feature)))
        }
        _ => refuse!("Only a {} formula can be normalised.", games_with(Capability::Normalising)),
    }
}
