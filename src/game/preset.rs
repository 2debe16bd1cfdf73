//! Ready-made players, as plain data that a game lists.

use super::Move;

/// A named player.
#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    /// One line, which credits the author if there is one.
    pub description: &'static str,
    pub style: Style,
}

impl Preset {
    pub const RANDOM: Self =
        Self { name: "random", description: "Plays any legal move.", style: Style::Blind("random") };
    pub const BEGINNER: Self = Self::searching(
        "beginner",
        "Takes a win when it sees one, and otherwise plays anywhere.",
        "0",
        Some(1),
    );

    /// A plain search. See [`Tuning::depth`].
    pub const fn searching(
        name: &'static str,
        description: &'static str,
        formula: &'static str,
        depth: Option<u32>,
    ) -> Self {
        Self { name, description, style: Style::Search(formula, Tuning { depth, ..Tuning::PLAIN }) }
    }

    pub const fn uct(playouts: u32) -> Self {
        let description =
            "Grows a tree towards the moves whose random games go best (Kocsis and Szepesvári).";
        Self { name: "uct", description, style: Style::Uct(playouts) }
    }
}

/// How a player decides.
#[derive(Debug)]
pub enum Style {
    /// A search that rates positions by this formula.
    Search(&'static str, Tuning),
    /// Monte Carlo tree search, with this many playouts.
    Uct(u32),
    /// The game's if-then rules.
    Rules,
    /// Without a look at the board: `random`, `pattern:ldrd` or `mix:49,49,2,0`.
    Blind(&'static str),
}

/// The search settings that belong to a preset.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// `None` leaves it to [`super::Rules::adaptive_depth`].
    pub depth: Option<u32>,
    pub end: End,
    /// Expectimax stops a line less likely than this.
    pub cutoff: f64,
    /// Features about the move add up along a line, even if the game's default is off.
    pub accumulate: bool,
    /// Captures are played out beyond the depth.
    pub quiescence: bool,
    /// The search deepens through this many positions, unless the player gives a depth or a budget.
    pub nodes: Option<u64>,
    /// As a player spells them.
    pub aids: &'static str,
    /// Once its own search is on show, a hint searches again with this many times the nodes.
    pub closer_look: Option<u64>,
    /// Two moves are about as good unless one leads by more than this. Only such a lead changes a hint.
    pub least_lead: f64,
    pub odds: Option<Odds>,
}

/// A value's chance is `sigmoid(slope*value + offset)`, as `plyground learn --method calibrate` fits it.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    pub slope: f64,
    pub offset: f64,
    /// In a game for one it is the chance of lasting this many more moves, and otherwise of winning.
    pub lasting: Option<u32>,
}

impl Tuning {
    pub const PLAIN: Self = Self {
        depth: Some(1),
        end: End::Outcome,
        cutoff: 0.0,
        accumulate: false,
        quiescence: false,
        nodes: None,
        aids: "",
        closer_look: None,
        least_lead: 0.0,
        odds: None,
    };
}

/// What a finished game is worth to a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// A win is 10⁹ less the plies to it, a loss the negative of that, and a draw 0.
    Outcome,
    /// Whatever the formula says.
    Formula,
    /// A loss is worth this, and so at least is any position after a step of chance.
    Floor(f64),
}

/// "If there is such a move, play it."
pub struct Rule<G> {
    pub name: &'static str,
    /// The rule as an order: "Take the centre".
    pub description: &'static str,
    pub allows: fn(&G, Move) -> bool,
}
