//! From a scene's [`Player`], which is names and text, to something that can choose a move.

use super::entry::GameEntry;
use super::erased::AnyPosition;
use super::guest::Guest;
use super::registry::Registry;
use crate::decimal;
use crate::error::{Error, Result, refuse};
use crate::formula::{FeatureSet, Formula, Vocabulary};
use crate::game::{Capability, End, GameInfo, Odds, Style, Tuning};
use crate::scene::Player;
use crate::search::{
    Aid, AidSet, Algorithm, Blind, Budget, Chance, Leaf, MAX_DEPTH, MAX_PLAYOUTS, Opponent, Settings,
};
use crate::text::{find, quoted, same_name};
use std::sync::Arc;

/// `None` is Monte Carlo tree search, which needs no formula.
const SEARCHES: &[(&str, Option<Algorithm>)] = &[
    ("minimax", Some(Algorithm::Minimax)),
    ("alphabeta", Some(Algorithm::AlphaBeta)),
    ("expectimax", Some(Algorithm::Expectimax)),
    ("mcts", None),
];
pub const WITHOUT: &str = "without";
const USUAL_PLAYOUTS: u32 = 2_000;
const LEAVES: &[(&str, Leaf)] = &[("move", Leaf::Move), ("expected", Leaf::Expected)];
pub const CHANCES: &[(&str, Chance)] = &[("average", Chance::Average), ("worst", Chance::Worst)];
pub const OPPONENTS: &[(&str, Opponent)] = &[("best", Opponent::Best), ("random", Opponent::Random)];
const TIES: &[(&str, bool)] = &[("random", false), ("first", true)];

#[derive(Clone)]
pub enum Method {
    /// With no depth, the position sets it.
    Search {
        formula: Formula,
        settings: Settings,
        depth: Option<u32>,
    },
    /// With this many playouts.
    Uct(u32),
    /// Indices into the game's rules.
    Rules(Vec<usize>),
    Blind(Blind),
}

#[derive(Clone)]
pub struct Strategy {
    pub game: &'static GameEntry,
    pub method: Method,
    /// A tie goes to the first move, not to a random one.
    pub takes_first: bool,
    /// The player as it was given, with its preset named even if that was left to the game.
    pub given: Player,
    /// The player with every setting that applies filled in.
    pub resolved: Player,
    /// Only a preset that keeps its own budget has one.
    pub closer_look: Option<u64>,
    /// These two are its preset's.
    pub least_lead: f64,
    pub odds: Option<Odds>,
    /// What its code's `evaluate` returns.
    pub guest: Option<Arc<Guest>>,
}

impl Strategy {
    pub fn new(player: &Player, position: &dyn AnyPosition, registry: &Registry) -> Result<Self> {
        let info = position.info();
        let guest = registry.guest(player.code.as_deref(), position)?;
        let vocabulary = || with_code(registry.vocabulary(position), &guest);
        let sum = guest.as_ref().map(|guest| guest.names().join(" + "));
        let formula = player.formula.as_deref().or(sum.as_deref());
        let mut full =
            Player { preset: player.preset.clone(), code: player.code.clone(), ..Player::default() };
        if formula.is_none() && player.rules.is_none() {
            full.preset.get_or_insert_with(|| info.presets[0].name.into());
        }
        let dropped = full.preset.as_mut().map(dropped_aids).unwrap_or_default();
        let (style, blind) = preset(&mut full.preset, info)?;
        if let Some(name) = full.preset.as_mut().filter(|_| !dropped.is_empty()) {
            *name = [name, " ", WITHOUT, " ", &dropped].concat();
        }
        let takes_first = choose("way to break ties", TIES, &player.ties, 0, &mut full.ties)?;
        let (preset_formula, tuning) = match style {
            Some(&Style::Search(formula, tuning)) => (Some(formula), tuning),
            _ => (None, Tuning::PLAIN),
        };
        // Checked for every kind of player, so that a wrong setting never passes unnoticed.
        let mut searching = full.clone();
        let preset_playouts = if let Some(&Style::Uct(playouts)) = style { Some(playouts) } else { None };
        let usual_search = match preset_playouts {
            Some(_) if formula.is_none() && player.rules.is_none() => 3,
            _ if position.is_solitaire() => 2,
            _ => 1,
        };
        let algorithm = choose("search", SEARCHES, &player.search, usual_search, &mut searching.search)?;
        let (mut settings, depth) =
            settings(player, algorithm.unwrap_or(Algorithm::Minimax), tuning, info, &mut searching)?;
        let (aids, dropped) = player.aids.as_deref().map_or((tuning.aids, dropped.as_str()), |own| (own, ""));
        if !(aids.is_empty() && tuning.aids.is_empty() && dropped.is_empty()) {
            if !registry.has_aids {
                return Err(Error::needs_full_engine("A search with aids"));
            }
            searching.aids = Some(add_aids(aids, dropped, info, &mut settings)?);
        }
        let playouts = player.playouts.or(preset_playouts).unwrap_or(USUAL_PLAYOUTS);
        if !(1..=MAX_PLAYOUTS).contains(&playouts) {
            refuse!("The playouts must number from 1 to {MAX_PLAYOUTS}.");
        }
        let method = match (formula.or(preset_formula), &player.rules, blind) {
            (_, Some(_), _) if formula.is_some() => {
                refuse!("A player has a formula or rules, not both.")
            }
            (text, None, _) if algorithm.is_none() => {
                text.map(|text| Formula::parse(text, &vocabulary())).transpose()?;
                (full.search, full.playouts) = (searching.search, Some(playouts));
                Method::Uct(playouts)
            }
            (None, None, None) if preset_playouts.is_some() => refuse!("This search needs a formula."),
            (Some(text), None, _) => {
                full = Player { formula: Some(text.into()), ..searching };
                Method::Search { formula: Formula::parse(text, &vocabulary())?, settings, depth }
            }
            (None, None, Some(blind)) => {
                full.ties = None;
                Method::Blind(blind)
            }
            (_, names, _) => Method::Rules(rules(names.as_deref(), position, &mut full)?),
        };
        let given = Player { preset: full.preset.clone(), ..player.clone() };
        let game = registry.entry(info.name)?;
        let closer_look = tuning.closer_look.filter(|_| full.nodes.is_some() && player.nodes.is_none());
        let Tuning { least_lead, odds, .. } = tuning;
        Ok(Self { game, method, takes_first, given, resolved: full, closer_look, least_lead, odds, guest })
    }

    /// The names that its formula can use.
    pub fn vocabulary(&self, position: &dyn AnyPosition, registry: &Registry) -> Vocabulary {
        with_code(registry.vocabulary(position), &self.guest)
    }

    fn changed(&self, change: impl FnOnce(&mut Settings)) -> Self {
        let mut changed = self.clone();
        if let Method::Search { settings, .. } = &mut changed.method {
            change(settings);
        }
        changed
    }

    /// This player with a budget of nodes in place of its own.
    pub fn within(&self, nodes: u64) -> Self {
        self.changed(|settings| settings.budget = Some(Budget::Nodes(nodes)))
    }

    pub fn without(&self, aid: Aid) -> Self {
        self.changed(|settings| settings.aids = settings.aids.with(aid, false))
    }

    /// This player with a hint's budget.
    pub fn looking_closer(&self) -> Self {
        self.resolved
            .nodes
            .zip(self.closer_look)
            .map_or_else(|| self.clone(), |(nodes, times)| self.within(nodes * times))
    }

    /// Whether its search takes a finished game for a win, a draw or a loss, against the best defence.
    pub fn counts_outcomes(&self) -> bool {
        matches!(self.method, Method::Search { settings, .. } if settings.end == End::Outcome && settings.opponent == Opponent::Best)
    }

    pub fn named(preset: &str, position: &dyn AnyPosition, registry: &Registry) -> Result<Self> {
        Self::new(&Player { preset: Some(preset.into()), ..Player::default() }, position, registry)
    }

    /// A player with another formula, and with this one's search if it has one.
    pub fn with_formula(&self, formula: String) -> Player {
        let searching = self.formula().map(|_| Player { preset: None, ..self.resolved.clone() });
        Player { formula: Some(formula), ..searching.unwrap_or_default() }
    }

    pub fn formula(&self) -> Option<&Formula> {
        if let Method::Search { formula, .. } = &self.method { Some(formula) } else { None }
    }

    /// How deep this player searches in `position`; 0 if it does not search.
    pub fn depth(&self, position: &dyn AnyPosition) -> u32 {
        match self.method {
            Method::Search { depth, .. } => depth.unwrap_or_else(|| position.adaptive_depth()),
            _ => 0,
        }
    }
}

fn with_code(vocabulary: Vocabulary, guest: &Option<Arc<Guest>>) -> Vocabulary {
    let code = guest.clone().filter(|_| !cfg!(small_engine)).map(|guest| guest as Arc<dyn FeatureSet>);
    Vocabulary { code, ..vocabulary }
}

/// Takes the aids off the end of a name such as `strong without table`.
fn dropped_aids(name: &mut String) -> String {
    let Some((preset, rest)) = name.split_once(' ') else { return String::new() };
    let (length, aids) = match rest.trim_start().split_once(' ') {
        Some((word, aids)) if same_name(word, WITHOUT) => (preset.len(), aids.into()),
        _ => return String::new(),
    };
    name.truncate(length);
    aids
}

/// Gives a search those of the named aids that it can use, and returns their names.
fn add_aids(named: &str, dropped: &str, info: &GameInfo, settings: &mut Settings) -> Result<String> {
    let aids = AidSet::read(named)?.without(AidSet::read(dropped)?);
    let is_alpha_beta = settings.algorithm == Algorithm::AlphaBeta && settings.opponent == Opponent::Best;
    settings.aids = match is_alpha_beta && info.sides.len() > 1 && info.viewpoint.is_none() {
        true => aids,
        false => AidSet::NONE.with(Aid::Pace, aids.has(Aid::Pace)),
    };
    Ok(settings.aids.text())
}

/// Looks a preset up, and corrects the spelling of its name.
fn preset(name: &mut Option<String>, info: &GameInfo) -> Result<(Option<&'static Style>, Option<Blind>)> {
    let Some(name) = name else { return Ok((None, None)) };
    if let Some(blind) = Blind::parse(name, info.fixed_moves)? {
        *name = name.trim().to_ascii_lowercase();
        return Ok((None, Some(blind)));
    }
    let names: Vec<&str> = info.presets.iter().map(|preset| preset.name).collect();
    let preset = &info.presets[find("preset", name, &names)?];
    *name = preset.name.into();
    let blind =
        if let Style::Blind(text) = preset.style { Blind::parse(text, info.fixed_moves)? } else { None };
    Ok((Some(&preset.style), blind))
}

fn rules(wanted: Option<&[String]>, position: &dyn AnyPosition, full: &mut Player) -> Result<Vec<usize>> {
    let names: Vec<&str> = position.rules().iter().map(|rule| rule.0).collect();
    if names.is_empty() {
        refuse!("{} has no if-then rules.", position.info().title);
    }
    let mut order: Vec<usize> = if wanted.is_none() { (0..names.len()).collect() } else { Vec::new() };
    for name in wanted.unwrap_or_default() {
        let rule = find("rule", name, &names)?;
        order.extend((!order.contains(&rule)).then_some(rule));
    }
    full.rules = Some(order.iter().map(|&rule| names[rule].into()).collect());
    Ok(order)
}

fn settings(
    player: &Player,
    algorithm: Algorithm,
    tuning: Tuning,
    info: &GameInfo,
    full: &mut Player,
) -> Result<(Settings, Option<u32>)> {
    let budget = match (player.nodes, player.seconds) {
        (None, None) => tuning.nodes.filter(|_| player.depth.is_none()).map(Budget::Nodes),
        (Some(nodes @ 1..), None) => Some(Budget::Nodes(nodes)),
        (None, Some(seconds)) if seconds > 0.0 => Some(Budget::Seconds(seconds)),
        _ => refuse!("A budget is a number of nodes or of seconds, above 0, and not both."),
    };
    let depth = player.depth.or(tuning.depth.filter(|_| budget.is_none()));
    if depth.is_some_and(|depth| !(1..=MAX_DEPTH).contains(&depth)) {
        refuse!("The depth must be from 1 to {MAX_DEPTH} plies.");
    }
    let cutoff = player.cutoff.unwrap_or(tuning.cutoff);
    if !(0.0..=1.0).contains(&cutoff) {
        refuse!("The cut-off is a probability, from 0 to 1.");
    }
    let mut opponent = choose("opponent", OPPONENTS, &player.opponent, 0, &mut full.opponent)?;
    // Only a random one is written out, and a game for one has none.
    if opponent == Opponent::Best || info.sides.len() < 2 {
        (opponent, full.opponent) = (Opponent::Best, None);
    }

    full.hold = player.hold.filter(|&holds| holds && info.can(Capability::Steering));
    let settings = Settings {
        prunes_root: false,
        algorithm,
        aids: AidSet::NONE,
        leaf: choose("way to rate leaves", LEAVES, &player.leaf, 0, &mut full.leaf)?,
        chance: choose("way to treat chance", CHANCES, &player.chance, 0, &mut full.chance)?,
        opponent,
        end: player.end.as_deref().map_or(Ok(tuning.end), end)?,
        cutoff,
        accumulate: player.accumulate.unwrap_or(tuning.accumulate || info.accumulates),
        quiescence: player.quiescence.unwrap_or(tuning.quiescence),
        budget,
    };
    (full.depth, full.cutoff, full.accumulate) = (depth, Some(cutoff), Some(settings.accumulate));
    (full.quiescence, full.nodes, full.seconds) = (
        settings.quiescence.then_some(true),
        if let Some(Budget::Nodes(nodes)) = budget { Some(nodes) } else { None },
        player.seconds,
    );
    full.end = Some(match settings.end {
        End::Outcome => "outcome".into(),
        End::Formula => "formula".into(),
        End::Floor(floor) => decimal::write(floor),
    });
    Ok((settings, depth.or(budget.and(Some(MAX_DEPTH)))))
}

fn end(text: &str) -> Result<End> {
    Ok(match decimal::read(&text.trim().replace('−', "-")) {
        Some(floor) if floor.is_finite() => End::Floor(floor),
        _ if same_name(text, "outcome") => End::Outcome,
        _ if same_name(text, "formula") => End::Formula,
        _ => refuse!("A finished game cannot be worth {}. Give outcome, formula or a number.", quoted(text)),
    })
}

/// The choice that `word` names, or the usual one. Its proper name goes to `name`.
fn choose<T: Copy>(
    what: &str,
    choices: &[(&str, T)],
    word: &Option<String>,
    usual: usize,
    name: &mut Option<String>,
) -> Result<T> {
    let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
    let index = word.as_deref().map_or(Ok(usual), |word| find(what, word, &names))?;
    *name = Some(names[index].into());
    Ok(choices[index].1)
}
