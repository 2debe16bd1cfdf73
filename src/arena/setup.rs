//! What a scene's view asks of the arena, and the contest that follows from it.

use super::contest::{Axis, Contest, Probe};
use crate::decimal;
use crate::error::{Error, Result};
use crate::scene::{Options, Player, Scene};
use crate::search::Blind;
use crate::session::strategy::Method;
use crate::session::{Session, rivals};
use crate::tool_settings::{SettingsLine, number};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Experiment {
    Compare,
    Sweep,
    Chances,
    Weigh,
    Budgets,
}

const SETTINGS: &[&str] = &[
    "experiment",
    "games",
    "depth",
    "size",
    "max-moves",
    "metric",
    "plot",
    "x",
    "y",
    "feature",
    "feature2",
    "goal",
    "budgets",
];

const EXPERIMENTS: &[(&str, Experiment)] = &[
    ("compare", Experiment::Compare),
    ("sweep", Experiment::Sweep),
    ("chances", Experiment::Chances),
    ("weigh", Experiment::Weigh),
    ("budgets", Experiment::Budgets),
];

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ArenaSetup {
    pub experiment: Experiment,
    pub rivals: Vec<String>,
    /// The names of the weights that a sweep can vary: the formula's terms, or a blind player's shares.
    pub weights: Vec<String>,
    /// In place of each player's own.
    pub depth: Option<u32>,
    pub metric: Option<String>,
    pub plot: Option<String>,
    pub contest: Contest,
    /// Why the contest cannot be run. It then has the usual value for what was refused.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "EngineError | undefined"))]
    pub fault: Option<Error>,
    /// Names a setting or an experiment that was passed over.
    pub warning: Option<String>,
}

impl ArenaSetup {
    /// `usual` has the game's own lines, under `arena`, an experiment's name or `rivals`.
    pub fn read(session: &Session, usual: &BTreeMap<String, String>) -> Self {
        let view = &session.scene.view;
        let usual = |name: &str| usual.get(name).map_or("", String::as_str);
        let given = SettingsLine::read(view.arena.as_deref().unwrap_or_default());
        let named = given.choice("experiment", "experiment", EXPERIMENTS);
        let warning =
            named.clone().and(given.check("setting", SETTINGS)).err().map(|error| error.to_string());
        let experiment = named.ok().flatten().unwrap_or(Experiment::Compare);
        let (size, line) =
            (given.text("size"), given.or(usual(EXPERIMENTS[experiment as usize].0)).or(usual("arena")));
        let mut fault = None;
        let mut checked = |count: Result<Option<u64>>| {
            count.unwrap_or_else(|error| {
                fault.get_or_insert(error);
                None
            })
        };
        let depth = if line.text("depth").as_deref() == Some("own") {
            None
        } else {
            checked(line.count("depth")).map(|depth| depth as u32)
        };

        let Scene { game, seed, options, player, .. } = session.scene();
        let size = size
            .or(options.size.clone())
            .or(line.text("size"))
            .filter(|_| session.now().info().options.contains(&"size"));
        // Unless asked to, a preset does not meet itself.
        let itself = player.preset.clone().filter(|_| view.rivals.is_none() && player.formula.is_none());
        let mut rivals = rivals::split(view.rivals.as_deref().unwrap_or(match usual("rivals") {
            "" => "random",
            rivals => rivals,
        }));
        rivals.retain(|rival| Some(rival) != itself.as_ref());
        let scene =
            Scene { seed, player, options: Options { size, turn: None, ..options }, ..Scene::new(&game) };
        let is_long = matches!(experiment, Experiment::Sweep | Experiment::Budgets);
        let mut contest = Contest::new(
            scene,
            Vec::new(),
            checked(line.count("games")).unwrap_or(if is_long { 100 } else { 1_000 }),
        );
        (contest.depth, contest.max_moves) = (depth, checked(line.count("max-moves")));
        let weights = weights(session);
        match experiment {
            Experiment::Compare => contest.rivals.clone_from(&rivals),
            Experiment::Sweep => contest.sweep = sweep(&line, &weights),
            Experiment::Weigh => contest.alone = true,
            Experiment::Chances => {
                contest.rivals.extend(rivals.first().cloned().filter(|_| !session.now().is_solitaire()));
                contest.probe = Some(Probe {
                    features: probed(&line, session),
                    goal: checked(line.count("goal")).unwrap_or(0),
                    lasting: false,
                });
            }
            Experiment::Budgets => {
                // A depth is the fixed opponent's, since it would hold the others back.
                let first = contest.scene.player.clone();
                contest.scene.player = Player { depth: contest.depth.take().or(first.depth), ..first };
                let budgets = line.text("budgets").unwrap_or("0.1ms,0.4ms,1.6ms".into());
                (contest.rivals, contest.budgets) =
                    (rivals.clone(), budgets.split(',').map(String::from).collect());
            }
        }
        let weights = weights.into_iter().map(|weight| weight.0).collect();
        Self {
            experiment,
            rivals,
            weights,
            depth,
            metric: line.text("metric"),
            plot: line.text("plot"),
            contest,
            fault,
            warning,
        }
    }
}

fn weights(session: &Session) -> Vec<(String, f64)> {
    match &session.strategy.method {
        Method::Search { formula, .. } => {
            let name = |term| match formula.features_in(term).join(", ") {
                name if name.is_empty() => "constant".into(),
                name => name,
            };
            (0..formula.term_count()).map(name).zip(formula.weights()).collect()
        }
        Method::Blind(Blind::Mix(shares)) => {
            session.now().info().fixed_moves.iter().map(|&name| name.into()).zip(shares.clone()).collect()
        }
        _ => Vec::new(),
    }
}

/// An axis is written as the weight's number from 1, and then where it runs from and to: `2:-4:0`.
fn sweep(line: &SettingsLine, weights: &[(String, f64)]) -> Vec<Axis> {
    let steps = if line.text("y").is_some() { 7 } else { 13 };
    let axis = |text: String| {
        let mut numbers = text.split(':').map(|part| number(part).unwrap_or(f64::NAN));
        let term = (numbers.next()? as u32).checked_sub(1)?;
        let triple = 3.0 * weights.get(term as usize)?.1;
        let exponent = libm::floor(libm::log10(triple.abs()));
        let reach = decimal::read(&format!(
            "{}e{}",
            libm::round(triple / libm::exp10(exponent)) as i64,
            exponent as i32
        ))
        .filter(|&reach| reach != 0.0)
        .unwrap_or(10.0);
        Some(Axis {
            term,
            from: numbers.next().unwrap_or(reach.min(0.0)),
            to: numbers.next().unwrap_or(reach.max(0.0)),
            steps,
        })
    };
    let first =
        axis(line.text("x").unwrap_or("1".into())).unwrap_or(Axis { term: 0, from: 0.0, to: 1.0, steps: 2 });
    [first].into_iter().chain(line.text("y").and_then(axis)).collect()
}

/// The first of the player's features, unless another is named. The line holds a name without its spaces.
fn probed(line: &SettingsLine, session: &Session) -> Vec<String> {
    let formula = session.strategy.formula();
    let used: Vec<String> = formula
        .iter()
        .flat_map(|formula| (0..formula.term_count()).flat_map(|term| formula.features_in(term)))
        .collect();
    let in_full =
        |name: String| used.iter().find(|used| used.replace([' ', ';'], "") == name).cloned().unwrap_or(name);
    let first =
        line.text("feature").or(used.first().cloned()).unwrap_or(session.now().features()[0].name.into());
    [first].into_iter().chain(line.text("feature2")).map(in_full).collect()
}
