//! Evaluation as probabilities, after David Eppstein's lecture notes. From games of self-play it fits each
//! side's chance to win soon, in the middle term and in the endgame, each given that nobody has won earlier,
//! and writes a formula that combines them. Half of the games are held out to check it.

use super::Method;
use super::calibrate::checked;
use super::report::{PhaseFit, Report, Stage};
use super::request::{LearnConfig, counted, rounded};
use crate::arena::ArenaGame;
use crate::decimal::write;
use crate::error::{Result, refuse};
use crate::formula::Formula;
use crate::game::{Actor, Dice, Outcome, Side};
use crate::scene::Player;
use crate::session::decision::Decider;
use crate::session::strategy::Strategy;
use crate::statistics::{logistic_fit, logistic_weights, sigmoid};
use crate::text::find;

/// Each phase's name, its letter, and the plies within which it ends. The last takes all that is left.
const PHASES: [(&str, char, u64); 3] = [("soon", 's', 6), ("middle", 'm', 16), ("endgame", 'e', u64::MAX)];
const SAMPLES_EACH: usize = 8;
const MAX_MOVES: u64 = 200;
/// One move in this many is random, so that the games hold the kind of position that a search meets.
const RANDOM_MOVE_PERIOD: usize = 10;

struct Sample {
    /// For the side to move.
    factors: Vec<f64>,
    plies_left: u64,
    /// 1 for a win, −1 for a loss and 0 for a draw.
    result: f64,
}

/// The chance that the game is decided in a phase, and for whom.
struct Model {
    weights: Vec<f64>,
    ends: [f64; 2],
}

impl Model {
    fn fit(samples: &[&Sample], within: u64) -> Self {
        let is_decided = |sample: &Sample| sample.plies_left <= within && sample.result != 0.0;
        let decided = samples
            .iter()
            .filter(|sample| is_decided(sample))
            .map(|item| (&item.factors[..], f64::from(item.result > 0.0)));
        let weights = logistic_weights(
            &decided.collect::<Vec<_>>(),
            samples.first().map_or(0, |item| item.factors.len()),
        );
        let mut model = Self { weights: weights.into_iter().map(rounded).collect(), ends: [0.0; 2] };
        let pairs: Vec<_> =
            samples.iter().map(|sample| (model.lead(sample).abs(), f64::from(is_decided(sample)))).collect();
        model.ends = if pairs.is_empty() { [0.0; 2] } else { logistic_fit(&pairs).map(rounded) };
        model
    }

    fn lead(&self, sample: &Sample) -> f64 {
        self.weights.iter().zip(&sample.factors).map(|(weight, factor)| weight * factor).sum()
    }

    /// Mine, and the opponent's.
    fn chances(&self, sample: &Sample) -> [f64; 2] {
        let lead = self.lead(sample);
        [lead, -lead].map(|item| sigmoid(self.ends[0] * lead.abs() + self.ends[1]) * sigmoid(item))
    }
}

/// Who is to move, and the terms' values before that move.
type Turn = (Side, Vec<f64>);

struct Phases {
    config: LearnConfig,
    as_published: bool,
    player: Decider,
    playing: Option<(ArenaGame, Vec<Turn>)>,
    /// The games in the fit, and those held out.
    samples: [Vec<Sample>; 2],
    games: u64,
    wanted: u64,
    fitted: Option<Vec<Model>>,
}

pub(super) fn open(config: &LearnConfig) -> Result<Box<dyn Method>> {
    if config.start.is_solitaire() {
        refuse!("The method phases is for games for two.");
    }
    let combine = config.settings.combine.as_deref().unwrap_or("consistent");
    Ok(Box::new(Phases {
        as_published: find("way to combine", combine, &["consistent", "published"])? == 1,
        player: config.decider(&config.player)?,
        wanted: counted("games", config.settings.games, 2_000, 8, 20_000)?,
        config: config.clone(),
        playing: None,
        samples: Default::default(),
        games: 0,
        fitted: None,
    }))
}

impl Phases {
    fn note(&mut self, playing: &ArenaGame, mut factors: Vec<(Side, Vec<f64>)>, dice: Dice) {
        let length = factors.len();
        for n in 0..SAMPLES_EACH.min(length) {
            let at = (n * length + dice.below(n as u64, length)) / SAMPLES_EACH.min(length);
            let result = match playing.position.actor() {
                Actor::Nobody(Outcome::Lost(loser)) if loser == factors[at].0 => -1.0,
                Actor::Nobody(Outcome::Lost(_)) => 1.0,
                _ => 0.0,
            };
            let (factors, plies_left) = (std::mem::take(&mut factors[at].1), (length - at) as u64);
            self.samples[self.games as usize % 2].extend((!factors.is_empty()).then_some(Sample {
                factors,
                plies_left,
                result,
            }));
        }
        self.games += 1;
    }

    /// Those in which nobody has won before this phase.
    fn reaching(&self, half: usize, phase: usize) -> Vec<&Sample> {
        let after = phase.checked_sub(1).map_or(0, |earlier| PHASES[earlier].2);
        self.samples[half].iter().filter(|item| item.plies_left > after || item.result == 0.0).collect()
    }

    fn formula(&self, models: &[Model]) -> Result<String> {
        let mut text = self.config.formula.definitions();
        for ((name, letter, _), Model { weights, ends: [slope, offset] }) in PHASES.iter().zip(models) {
            let whole = self.config.formula.with_weights(weights)?;
            let player = Player { formula: Some(whole), ..self.config.player.clone() };
            let strategy = Strategy::new(&player, self.config.start.as_ref(), &self.config.registry)?;
            let lead = strategy.formula().map(Formula::one_line).unwrap_or_default();
            let decided =
                format!("sigmoid({}*abs({name}) + {})", write(*slope), write(*offset)).replace("+ -", "- ");
            text += &format!(
                "{name} = {lead}\nb{letter} = {decided}*sigmoid({name})\nw{letter} = {decided}*sigmoid(-{name})\n"
            );
        }
        let last = if self.as_published { "(1 - bs - ws - bm - wm)" } else { "(1 - bs - ws)*(1 - bm - wm)" };
        let chance = |side: char| format!("{side}s + (1 - bs - ws)*{side}m + {last}*{side}e");
        Ok(format!(
            "{text}chance_to_win = {}\nchance_to_lose = {}\nchance_to_win - chance_to_lose",
            chance('b'),
            chance('w')
        ))
    }
}

impl Method for Phases {
    fn step(&mut self, mut budget: u64) -> Result<bool> {
        while self.fitted.is_none() && budget > 0 {
            let dice = Dice::for_player(self.config.scene.seed, self.games);
            let (mut playing, mut factors) = self.playing.take().unwrap_or_else(|| {
                (ArenaGame::new(self.config.start.as_ref(), self.games, Some(dice)), Vec::new())
            });
            let Some(side) = playing.mover(self.config.settings.max_moves.unwrap_or(MAX_MOVES)) else {
                self.note(&playing, factors, dice.branch(0));
                if self.games == self.wanted {
                    self.conclude()?;
                }
                continue;
            };
            let number = playing.totals.moves;
            if factors.len() as u64 == number {
                factors.push((side, self.config.factors(playing.position.as_ref(), side)?));
                if dice.branch(1).below(number, RANDOM_MOVE_PERIOD) == 0 {
                    playing.play_at_random_until(number + 1);
                }
            }
            playing.advance(&mut self.player, &mut budget)?;
            self.playing = Some((playing, factors));
        }
        Ok(self.fitted.is_some())
    }

    fn stage(&self) -> Stage {
        if self.fitted.is_some() { Stage::Done } else { Stage::Learning }
    }

    fn conclude(&mut self) -> Result<()> {
        let phases = 0..if self.samples[1].is_empty() { 0 } else { PHASES.len() };
        self.fitted =
            Some(phases.map(|phase| Model::fit(&self.reaching(0, phase), PHASES[phase].2)).collect());
        Ok(())
    }

    fn report(&mut self, report: &mut Report) -> Result<()> {
        report.progress = self.games as f64 / self.wanted as f64;
        let Some(models @ [soon, middle, endgame]) = self.fitted.as_deref() else { return Ok(()) };
        for (phase, (name, _, within)) in PHASES.into_iter().enumerate() {
            let won = |own: &Sample| f64::from(own.result > 0.0 && own.plies_left <= within);
            let [fitted, held_out] = [0, 1].map(|half| {
                self.reaching(half, phase)
                    .into_iter()
                    .map(|item| (models[phase].chances(item)[0], won(item)))
                    .collect::<Vec<_>>()
            });
            let own = checked(name, &fitted, &held_out);
            report.estimates.push(PhaseFit { name, brier: own.brier, baseline: own.baseline });
        }
        let chance = |own: &Sample| {
            let [[bs, ws], [bm, wm], [be, _]] = [soon, middle, endgame].map(|model| model.chances(own));
            let last =
                if self.as_published { 1.0 - bs - ws - bm - wm } else { (1.0 - bs - ws) * (1.0 - bm - wm) };
            (bs + (1.0 - bs - ws) * bm + last * be, f64::from(own.result > 0.0))
        };
        let [fitted, held_out] =
            self.samples.each_ref().map(|half| half.iter().map(chance).collect::<Vec<_>>());
        report.calibration = Some(checked("chance_to_win", &fitted, &held_out));
        report.player = Some(Player { formula: Some(self.formula(models)?), ..self.config.player.clone() });
        Ok(())
    }
}
