//! How a search is set up for study: the player's own settings, changed by text such as
//! `order=best table=on`.

use crate::error::{Result, refuse};
use crate::formula::Formula;
use crate::game::{Capability, Dice, Scope};
use crate::search::{Aid, AidSet, Aids, Algorithm, Chance, MAX_DEPTH, Opponent, Order, Settings};
use crate::session::erased::AnyPosition;
use crate::session::strategy::{CHANCES, OPPONENTS};
use crate::text::quoted;
use crate::tool_settings::{SettingsLine, number};
use serde::Serialize;

const ORDERS: &[(&str, Order)] =
    &[("natural", Order::Natural), ("best", Order::Best), ("worst", Order::Worst), ("random", Order::Random)];
const RETURNS: &[(&str, Returns)] = &[("best", Returns::Best), ("bound", Returns::Bound)];

/// What a node returns when its value lies outside its window: fail-soft or fail-hard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Returns {
    Best,
    Bound,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AidSwitch {
    #[serde(skip)]
    aid: Aid,
    pub name: &'static str,
    pub is_on: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Switches {
    pub pruning: bool,
    pub order: Order,
    pub table: bool,
    pub symmetry: bool,
    pub deepening: bool,
    /// α = β is enough for a cut.
    pub equal: bool,
    pub returns: Returns,
    /// Practice asks for α and β too.
    pub windows: bool,
    pub chance: Chance,
    pub opponent: Opponent,
    pub cutoff: f64,
    pub quiescence: bool,
    pub depth: u32,
    /// The other aids that can have an effect here.
    pub aids: Vec<AidSwitch>,
    /// The names of those that can have an effect here.
    pub offered: Vec<&'static str>,
}

impl Switches {
    pub(super) fn read(
        text: &str,
        base: Settings,
        depth: u32,
        formula: &Formula,
        position: &dyn AnyPosition,
    ) -> Result<Self> {
        let (line, is_expectimax) = (SettingsLine::read(text), base.algorithm == Algorithm::Expectimax);
        let within = |name, low: f64, high: f64| {
            line.text(name)
                .map(|text| number(&text).filter(|value| (low..=high).contains(value)).ok_or(quoted(&text)))
        };
        let mut switches = Self {
            pruning: line.flag("pruning")?.unwrap_or(base.algorithm == Algorithm::AlphaBeta),
            order: line.choice("order", "order", ORDERS)?.unwrap_or(Order::Natural),
            table: line.flag("table")?.unwrap_or(is_expectimax || base.aids.has(Aid::Table)),
            symmetry: line.flag("symmetry")?.unwrap_or(false),
            deepening: line.flag("deepening")?.unwrap_or(base.aids.has(Aid::Deepening)),
            equal: line.flag("equal")?.unwrap_or(true),
            returns: line.choice("returns", "thing to return", RETURNS)?.unwrap_or(Returns::Best),
            windows: line.flag("windows")?.unwrap_or(false),
            chance: line.choice("chance", "way to treat chance", CHANCES)?.unwrap_or(base.chance),
            opponent: (line.choice("opponent", "opponent", OPPONENTS)?)
                .filter(|_| !position.is_solitaire())
                .unwrap_or(base.opponent),
            cutoff: match within("cutoff", 0.0, 1.0) {
                Some(Ok(cutoff)) => cutoff,
                Some(Err(text)) => refuse!("The cut-off is a probability, from 0 to 1, not {text}."),
                None if is_expectimax => base.cutoff,
                None => 0.0,
            },
            quiescence: line.flag("quiescence")?.unwrap_or(base.quiescence),
            depth: match within("depth", 1.0, MAX_DEPTH.into()) {
                Some(Ok(depth)) if depth.fract() == 0.0 => depth as u32,
                Some(_) => refuse!(
                    "The depth must be from 1 to {MAX_DEPTH} plies, not {}.",
                    quoted(&line.text("depth").unwrap_or_default())
                ),
                None => depth,
            },
            aids: Vec::new(),
            offered: Vec::new(),
        };
        let all = switches.effects(formula, position);
        let others = Aid::ALL
            .into_iter()
            .filter(|aid| ![Aid::Deepening, Aid::Table, Aid::Bounds, Aid::Solver, Aid::Pace].contains(aid));
        let names: Vec<&str> =
            all.iter().map(|switch| switch.0).chain(["aids"]).chain(others.clone().map(Aid::name)).collect();
        line.check("switch", &names)?;
        let are_offered = switches.pruning && switches.opponent == Opponent::Best;
        for aid in others {
            let is_on =
                line.flag(aid.name())?.unwrap_or(base.aids.has(aid)) && line.flag("aids")? != Some(false);
            if are_offered && aid.suits(position.info()) {
                switches.aids.push(AidSwitch { aid, name: aid.name(), is_on });
            }
        }
        switches.offered = all.iter().filter(|switch| switch.1).map(|switch| switch.0).collect();
        Ok(switches)
    }

    pub(super) fn asks_windows(&self) -> bool {
        self.windows && self.offered.contains(&"windows")
    }

    /// All that an exercise depends on, spelled out, so that its link outlives a change of defaults.
    pub fn line(&self) -> String {
        fn name<T: PartialEq>(names: &[(&'static str, T)], value: &T) -> &'static str {
            names.iter().find(|name| name.1 == *value).map_or("", |name| name.0)
        }
        // No field is left to `..`, so a new switch must be written here or be one that every exercise turns off.
        let Self {
            pruning,
            equal,
            returns,
            windows,
            chance,
            opponent,
            depth,
            offered,
            order: _,
            table: _,
            symmetry: _,
            deepening: _,
            cutoff: _,
            quiescence: _,
            aids: _,
        } = self;
        let on = |flag: &bool| if *flag { "on" } else { "off" };
        let mut line = format!(
            "pruning={} equal={} returns={} windows={}",
            on(pruning),
            on(equal),
            name(RETURNS, returns),
            on(windows)
        );
        let more = [
            ("chance", name(CHANCES, chance)),
            ("opponent", name(OPPONENTS, opponent)),
            ("depth", &depth.to_string()),
        ];
        for (switch, value) in more.iter().filter(|switch| offered.contains(&switch.0)) {
            line += &format!(" {switch}={value}");
        }
        line
    }

    fn averages(&self, position: &dyn AnyPosition) -> bool {
        position.is_solitaire() && self.chance == Chance::Average
    }

    /// Under an average every value counts, which leaves only captures beyond the depth to cut.
    fn can_cut(&self, position: &dyn AnyPosition) -> bool {
        let plays_captures = self.quiescence && position.info().can(Capability::Quiescence);
        !self.averages(position) && (self.opponent == Opponent::Best || plays_captures)
    }

    /// Each switch's name, and whether it can have an effect here.
    fn effects(&self, formula: &Formula, position: &dyn AnyPosition) -> [(&'static str, bool); 13] {
        let (averages, has_board) = (self.averages(position), position.name().is_none());
        let features = position.features();
        let about_moves = (0..features.len()).any(|i| formula.uses(i) && features[i].scope == Scope::Move);
        let prunes = self.can_cut(position) && self.pruning;
        [
            ("pruning", self.can_cut(position)),
            ("order", prunes),
            ("table", has_board && !about_moves && (!averages || position.key().is_some())),
            ("symmetry", position.has_symmetry()),
            ("deepening", has_board),
            ("equal", prunes),
            ("returns", prunes),
            ("windows", prunes),
            ("chance", position.is_solitaire()),
            ("opponent", !position.is_solitaire()),
            ("cutoff", averages),
            ("quiescence", position.info().can(Capability::Quiescence)),
            ("depth", has_board || position.has_estimates()),
        ]
    }

    /// A switch that is not offered has no say.
    pub(super) fn apply(&self, base: Settings, position: &dyn AnyPosition, dice: Dice) -> (Settings, Aids) {
        let algorithm = match self.pruning && self.can_cut(position) {
            _ if self.averages(position) => Algorithm::Expectimax,
            true => Algorithm::AlphaBeta,
            false => Algorithm::Minimax,
        };
        let aids = Aids {
            order: if algorithm == Algorithm::AlphaBeta { self.order } else { Order::Natural },
            dice: Some(dice),
            set: self.aid_set(algorithm),
            symmetry: self.symmetry,

            cuts_at_equality: self.equal,
            returns_bound: self.returns == Returns::Bound,
        };
        (
            Settings {
                algorithm,
                chance: self.chance,
                opponent: self.opponent,
                cutoff: self.cutoff,
                quiescence: self.quiescence,
                ..base
            },
            aids,
        )
    }

    fn aid_set(&self, algorithm: Algorithm) -> AidSet {
        let set = AidSet::NONE
            .with(Aid::Table, self.table)
            .with(Aid::Deepening, self.deepens() && algorithm == Algorithm::AlphaBeta);
        self.aids.iter().filter(|aid| aid.is_on).fold(set, |set, aid| set.with(aid.aid, true))
    }

    pub(super) fn deepens(&self) -> bool {
        self.deepening && self.offered.contains(&"deepening")
    }
}
