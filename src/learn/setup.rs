//! What a scene's view asks to be learnt, and the request that follows from it.

use super::request::{LearnRequest, MethodName, Settings};
use crate::error::{Error, Result};
use crate::game::Capability;
use crate::scene::{Options, Scene};
use crate::session::Session;
use crate::tool_settings::SettingsLine;
use serde::Serialize;
use std::collections::BTreeMap;

const SETTINGS: &[&str] = &[
    "method",
    "expert",
    "depth",
    "size",
    "bounds",
    "positions",
    "games",
    "max-moves",
    "generations",
    "population",
    "keep-weights",
    "against",
    "goal",
    "lasting",
    "tuples",
    "combine",
];

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LearnSetup {
    pub method: MethodName,
    /// Those that suit the game.
    pub methods: Vec<MethodName>,
    /// For a method that has one: `solver`, a preset, `quiz` for the user's answers and files, or `game` for
    /// their moves on the board. The request names only the first two, since the page holds the others.
    pub expert: Option<String>,
    pub request: LearnRequest,
    /// Why the request cannot be run. It then has the usual value for what was refused.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "EngineError | undefined"))]
    pub fault: Option<Error>,
    /// Names a setting or a method that was passed over.
    pub warning: Option<String>,
}

impl LearnSetup {
    /// `usual` has the game's own lines, under `learn` or a method's name.
    pub fn read(session: &Session, usual: &BTreeMap<String, String>) -> Self {
        let (info, usual) = (session.now().info(), |name: &str| usual.get(name).map_or("", String::as_str));
        let suits = |method: &MethodName| match method {
            MethodName::Inductive => info.can(Capability::Database),
            MethodName::Td => info.can(Capability::Network),
            MethodName::Phases | MethodName::Regress => info.sides.len() > 1,
            _ => true,
        };
        let given = SettingsLine::read(session.scene.view.learn.as_deref().unwrap_or_default());
        let named = given.text("method").map(|word| MethodName::read(&word)).transpose();
        let warning =
            named.clone().and(given.check("setting", SETTINGS)).err().map(|error| error.to_string());
        let method = named
            .ok()
            .flatten()
            .into_iter()
            .chain([MethodName::Inductive, MethodName::Td])
            .find(suits)
            .unwrap_or(MethodName::Evolve);
        let (size, line) = (given.text("size"), given.or(usual(method.text())).or(usual("learn")));
        let usual_expert = if info.can(Capability::Database) { "solver" } else { "game" };
        let expert = matches!(method, MethodName::Inductive | MethodName::Rank)
            .then(|| line.text("expert").unwrap_or(usual_expert.into()).to_lowercase());

        let mut fault = None;
        let mut checked = |count: Result<Option<u64>>| {
            count.unwrap_or_else(|error| {
                fault.get_or_insert(error);
                None
            })
        };
        let settings = Settings {
            depth: checked(line.count("depth"))
                .filter(|_| method != MethodName::Rank)
                .map(|depth| depth as u32),
            bounds: line.text("bounds"),
            expert: expert.clone().filter(|expert| expert != "quiz" && expert != "game"),
            positions: checked(line.count("positions")),
            games: checked(line.count("games")),
            max_moves: checked(line.count("max-moves")),
            generations: checked(line.count("generations")),
            population: checked(line.count("population")),
            keep_weights: line.flag("keep-weights") == Ok(Some(true)),
            against: line.text("against"),
            goal: checked(line.count("goal")),
            lasting: checked(line.count("lasting")),
            tuples: checked(line.count("tuples")),
            combine: line.text("combine"),
            ..Settings::default()
        };
        let Scene { game, seed, options, player, .. } = session.scene();
        let size =
            size.or(options.size.clone()).or(line.text("size")).filter(|_| info.options.contains(&"size"));
        let scene =
            Scene { seed, player, options: Options { size, turn: None, ..options }, ..Scene::new(&game) };
        let request = LearnRequest { settings, ..LearnRequest::new(scene, method.text()) };
        Self {
            method,
            methods: MethodName::ALL.into_iter().filter(suits).collect(),
            expert,
            request,
            fault,
            warning,
        }
    }
}
