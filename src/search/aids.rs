//! What can be added to a search, and the points on which books about it differ.

use crate::error::Result;
use crate::game::{Dice, GameInfo};
use crate::text::{find, same_name};

/// Those up to `NullWindows` are exact: they change no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    Deepening,
    Forcing,
    Killers,
    History,
    Table,
    NullWindows,
    Bounds,
    Reductions,
    Extensions,
    NullMove,
    Futility,
    Solver,
    Pace,
}

impl Aid {
    /// In the order of the variants.
    pub const NAMES: &[&str] = &[
        "deepening",
        "forcing",
        "killers",
        "history",
        "table",
        "null_windows",
        "bounds",
        "reductions",
        "extensions",
        "null_move",
        "futility",
        "solver",
        "pace",
    ];
    pub const ALL: [Self; 13] = [
        Self::Deepening,
        Self::Forcing,
        Self::Killers,
        Self::History,
        Self::Table,
        Self::NullWindows,
        Self::Bounds,
        Self::Reductions,
        Self::Extensions,
        Self::NullMove,
        Self::Futility,
        Self::Solver,
        Self::Pace,
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn is_exact(self) -> bool {
        self as u32 <= Self::NullWindows as u32
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Deepening => "Tries first the move that was best one ply less deep.",
            Self::Forcing => "Tries good captures, threats and moves that leave few replies early.",
            Self::Killers => "Tries early the two quiet moves that last caused a cut at this ply.",
            Self::History => "Orders the other moves by how often each has caused a cut.",
            Self::Table => "Looks up a position that was searched before.",
            Self::NullWindows => {
                "After the first move, asks only whether each is better, and searches it again if it is."
            }
            Self::Bounds => {
                "Finds the values of the best few moves, and of the others only that they are worse."
            }
            Self::Reductions => "Searches unpromising moves less deep, until one looks good.",
            Self::Extensions => "Searches a ply deeper where a threat must be answered.",
            Self::NullMove => "Cuts where a side is still ahead after passing.",
            Self::Futility => {
                "Near the horizon, drops lines that are pawns away from mattering. It takes a pawn to be worth about 1."
            }
            Self::Solver => "Hands over to the solver when the end is in reach.",
            Self::Pace => {
                "Spends a budget of nodes by how hard the position is, and begins no depth that is unlikely to finish. Expectimax also stops more of the unlikely lines at a low depth."
            }
        }
    }

    /// Whether it can have an effect in this game.
    pub fn suits(self, info: &GameInfo) -> bool {
        match self {
            Self::Pace => info.viewpoint.is_none(),
            Self::Forcing | Self::Extensions | Self::NullMove | Self::Futility | Self::Solver => {
                info.aids.contains(self.name())
            }
            _ => info.sides.len() > 1 && info.viewpoint.is_none(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AidSet(u32);

impl AidSet {
    pub const NONE: Self = Self(0);

    /// From names split by spaces or commas.
    pub fn read(text: &str) -> Result<Self> {
        let mut set = Self::NONE;
        for name in text
            .split(|c: char| c <= ' ' || c == ',')
            .filter(|name| !name.is_empty() && !same_name(name, "none"))
        {
            set.0 |= 1 << find("aid", name, Aid::NAMES)?;
        }
        Ok(set)
    }

    pub fn text(self) -> String {
        let names: Vec<&str> =
            (0..Aid::NAMES.len()).filter(|aid| self.0 >> aid & 1 == 1).map(|aid| Aid::NAMES[aid]).collect();
        if names.is_empty() { "none".into() } else { names.join(" ") }
    }

    #[inline(always)]
    pub fn has(self, aid: Aid) -> bool {
        self.0 >> aid as u32 & 1 == 1
    }

    pub fn with(self, aid: Aid, is_on: bool) -> Self {
        Self(self.0 & !(1 << aid as u32) | u32::from(is_on) << aid as u32)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Whether it holds more than the pace, which is all that suits a search other than alpha-beta for two.
    pub fn helps_alpha_beta(self) -> bool {
        self.with(Aid::Pace, false) != Self::NONE
    }
}

/// The order in which a node's moves are tried.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Natural,
    /// By their true values in a small game, and otherwise by the formula one ply on.
    Best,
    Worst,
    Random,
}

#[derive(Clone, Copy, Debug)]
pub struct Aids {
    pub order: Order,
    /// For a random order.
    pub dice: Option<Dice>,
    pub set: AidSet,
    /// Turned and mirrored positions count as one.
    pub symmetry: bool,

    pub cuts_at_equality: bool,
    /// A value outside the window comes back as the window's edge (fail-hard).
    pub returns_bound: bool,
}

impl Aids {
    pub const NONE: Self = Self {
        order: Order::Natural,
        dice: None,
        set: AidSet::NONE,
        symmetry: false,

        cuts_at_equality: true,
        returns_bound: false,
    };
}
