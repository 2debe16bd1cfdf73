//! Who takes part.

use super::bans;
use super::entry::{player_in, unique_names};
use super::rules::Rules;
use crate::arena::ArenaGame;
use crate::code::Language;
use crate::error::{Result, refuse};
use crate::formula::Formula;
use crate::game::Dice;
use crate::scene::{Options, Player, Scene};
use crate::session::erased::AnyPosition;
use crate::session::metered::price;
use crate::session::registry::Registry;
use crate::session::seat;
use crate::session::strategy::Strategy;
use crate::text::quoted;
use serde::{Deserialize, Serialize};

const MAX_ENTRIES: usize = 2_000;
/// A formula may take as long as this many plain positions, so that no entry holds up a run.
const MAX_COST: u64 = 100;
/// A seed that is drawn can be typed as a rule.
const DRAWN_SEEDS: usize = 1_000_000_000;

/// What one student handed in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Submission {
    pub name: String,
    /// A formula, code, a scene's JSON or a link.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Rejection {
    pub name: String,
    pub message: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Tournament {
    /// Only its game and its options count.
    pub scene: Scene,
    pub rules: String,
    pub entries: Vec<Submission>,
}

pub(super) struct Entrant {
    pub name: String,
    pub is_benchmark: bool,
    pub seat: String,
    /// Code has none here, since it plays in a sandbox.
    pub strategy: Option<Strategy>,
    pub formula: Option<String>,
    pub code: Option<String>,
    /// What was handed in, if it is code.
    pub text: String,
}

/// A tournament, checked.
pub struct Competition {
    pub rules: Rules,
    pub(super) scene: Scene,
    pub(super) registry: Registry,
    pub(super) start: Box<dyn AnyPosition>,
    /// In an order that the seed draws, so that early rounds do not pair neighbours in the alphabet.
    pub(super) entrants: Vec<Entrant>,
    pub(super) rejected: Vec<Rejection>,
}

impl Competition {
    /// With nobody in it yet.
    pub fn empty(scene: &Scene, rules: &str, registry: Registry) -> Result<Self> {
        let given = registry.open(&scene.game, None, &scene.options)?;
        if given.info().viewpoint.is_some() {
            refuse!("A textbook tree has no games to play.");
        }
        let rules = Rules::read(rules, given.as_ref(), scene.options.size.as_deref(), &registry)?;
        let options = Options { size: rules.size.clone(), ..scene.options.clone() };
        let mut start = registry.open(&scene.game, None, &options)?;
        start.strip();
        Ok(Self {
            rules,
            scene: Scene { options, ..Scene::new(start.info().name) },
            registry,
            start,
            entrants: Vec::new(),
            rejected: Vec::new(),
        })
    }

    pub fn new(tournament: &Tournament, registry: Registry) -> Result<Self> {
        if tournament.entries.len() > MAX_ENTRIES {
            refuse!(
                "A tournament may have {MAX_ENTRIES} entries, and this has {}.",
                tournament.entries.len()
            );
        }
        let mut competition = Self::empty(&tournament.scene, &tournament.rules, registry)?;
        for name in competition.rules.benchmarks.clone() {
            competition.enter(competition.benchmark(&name), name);
        }
        for (name, entry) in unique_names(&tournament.entries, &competition.rules.benchmarks)
            .into_iter()
            .zip(&tournament.entries)
        {
            competition.enter(competition.admit(&name, &entry.text), name);
        }
        if competition.rules.is_seed_drawn {
            competition.rules.seed = competition.drawn_seed();
        }
        let dice = Dice::for_player(competition.rules.seed, 0);
        competition.entrants.sort_by_cached_key(|entrant| stirred(dice, &entrant.name).roll(0).to_bits());
        Ok(competition)
    }

    /// It comes from all the formulas together, so nobody knows it before the last is in, and a second run is alike.
    fn drawn_seed(&self) -> u64 {
        let entries = self.entrants.iter().filter(|entrant| !entrant.is_benchmark);
        let mut formulas: Vec<String> =
            entries.filter_map(|entrant| entrant.code.clone().or(entrant.formula.clone())).collect();
        formulas.sort();
        stirred(Dice::for_player(0, 0), &formulas.join("\n")).below(0, DRAWN_SEEDS) as u64
    }

    fn enter(&mut self, entrant: Result<Entrant>, name: String) {
        match entrant {
            Ok(entrant) => self.entrants.push(entrant),
            Err(error) => self.rejected.push(Rejection { name, message: error.message }),
        }
    }

    /// The entry's formula and its code, if it keeps to the rules. Code is checked further in its sandbox.
    pub fn check(&self, text: &str) -> Result<Player> {
        let Entrant { formula, code, .. } = self.admit("Entry", text)?;
        Ok(Player { formula, code, ..Player::default() })
    }

    pub(super) fn admit(&self, name: &str, text: &str) -> Result<Entrant> {
        let start = self.start.as_ref();
        let Player { formula, code, .. } = player_in(text, start, &self.registry)?;
        if let Some(language) = code.as_deref().map(Language::read).transpose()? {
            if !cfg!(target_arch = "wasm32") {
                return Err(language.runs_elsewhere());
            }
            let (name, seat) = (name.into(), seat::of_code(name, formula.as_deref(), self.rules.work));
            return Ok(Entrant {
                name,
                is_benchmark: false,
                seat,
                strategy: None,
                formula,
                code,
                text: text.into(),
            });
        }
        let text = formula.unwrap_or_default();
        let vocabulary = self.registry.vocabulary(start);
        let formula = Formula::parse(&text, &vocabulary)?;
        bans::check(&formula, &self.rules, start, &vocabulary)?;
        let cost = u64::from(formula.cost()) / price(&formula, start);
        if cost > MAX_COST {
            refuse!(
                "This formula takes about {cost} times as long as a plain one, and a tournament allows {MAX_COST} \
                 times. Make its features shorter or fewer."
            );
        }
        self.seated(name, seat::of_formula(name, &text, start), false)
    }

    pub(super) fn benchmark(&self, preset: &str) -> Result<Entrant> {
        self.seated(preset, seat::of_method(preset, preset), true)
    }

    /// The player is read from its seat, so that a final is played just as the tournament was.
    fn seated(&self, name: &str, seat: String, is_benchmark: bool) -> Result<Entrant> {
        let (work, start) = (self.rules.work, self.start.as_ref());
        let seat = format!("{seat} with work {work}");
        let strategy = seat::read(&seat, start, &self.registry)?;
        self.check_price(&strategy)?;
        let (name, formula) = (name.into(), strategy.resolved.formula.clone());
        Ok(Entrant {
            name,
            is_benchmark,
            seat,
            strategy: Some(strategy),
            formula,
            code: None,
            text: String::new(),
        })
    }

    pub(super) fn check_price(&self, strategy: &Strategy) -> Result<()> {
        let (work, start) = (self.rules.work, self.start.as_ref());
        let price = strategy.formula().map_or(0, |formula| price(formula, start));
        let needed = price * (1 + ArenaGame::new(start, 0, None).position.steps().len() as u64);
        if needed > work {
            refuse!(
                "One look at each first move takes this formula {needed} positions, and the rules allow {work}."
            );
        }
        Ok(())
    }

    pub(super) fn is_duel(&self) -> bool {
        !self.start.is_solitaire()
    }

    pub(super) fn index_of(&self, name: &str) -> Result<usize> {
        match self.entrants.iter().position(|entrant| entrant.name == name) {
            Some(index) => Ok(index),
            None => refuse!("Nobody named {} takes part.", quoted(name)),
        }
    }
}

fn stirred(dice: Dice, text: &str) -> Dice {
    text.bytes().fold(dice, |dice, byte| dice.branch(byte.into()))
}
