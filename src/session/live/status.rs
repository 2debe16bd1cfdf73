//! All that the front end shows of the game as it stands.

use super::{LiveSession, PositionView};
use crate::code::Language;
use crate::error::Result;
use crate::formula::{FeatureSet, Formula};
use crate::game::{Actor, Cell, Outcome, Side, Stat, Totals};
use crate::scene::Player;
use crate::session::decision::first_rule;
use crate::session::history::Turn;
use crate::session::strategy::Method;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Status {
    pub look: PositionView,
    /// How many moves are kept, and how many of those lead here.
    pub length: usize,
    pub at: usize,
    pub stats: Vec<Stat>,
    pub totals: Totals,
    /// The side to move, or the last to if the game is over.
    pub side: Side,
    /// The side that the terms rate for.
    pub rated: Side,
    /// "X wins", "Draw" or "Game over".
    pub outcome: Option<String>,
    pub winner: Option<Side>,
    /// The game began at the start, and a person made every move so far.
    pub unaided: bool,
    pub legal: Vec<LegalMove>,
    pub last: Option<LastMove>,
    pub caveat: Option<&'static str>,
    /// What the board alone does not tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The player as the scene has it, and with every setting filled in.
    pub player: Player,
    pub settings: Player,
    /// The depth that it searches here.
    pub depth: u32,
    pub seats: Vec<String>,
    /// The name and value of the chance that the formula defines.
    pub readout: Option<(String, f64)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<CodeStatus>,
}

/// What the player's code has come to.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CodeStatus {
    pub language: Language,
    /// The features that its `evaluate` returns.
    pub names: Vec<String>,
    pub has_search: bool,
    /// As it was loaded, and for the position on screen.
    pub printed: String,
    /// Its overlay is found by filling cells, and not by emptying them.
    pub fills_cells: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LegalMove {
    pub text: String,
    pub label: String,
    pub cells: Vec<Cell>,
    /// The ways to type it at the board, in a game that has several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spellings: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LastMove {
    pub text: String,
    pub label: String,
    pub side: Side,
    pub by_person: bool,
    /// The if-then rule that called for it.
    pub rule: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ListedMove {
    pub label: String,
    pub side: Side,
}

impl LiveSession {
    /// All the moves that are kept.
    pub fn move_list(&self) -> Vec<ListedMove> {
        let listed = |turn: &Turn| match turn.position.actor() {
            Actor::Player(side) => {
                Some(ListedMove { label: turn.position.move_label(turn.played?.step), side })
            }
            _ => None,
        };
        self.session.history.turns().iter().filter_map(listed).collect()
    }

    pub fn status(&self) -> Result<Status> {
        let (session, position) = (&self.session, self.session.now());
        let history = &session.history;
        let legal_move = |step| LegalMove {
            text: position.move_text(step),
            label: position.move_label(step),
            cells: position.move_cells(step),
            spellings: position.move_spellings(step),
        };
        Ok(Status {
            look: self.look(&[])?,
            length: history.turns().len() - 1,
            at: history.at(),
            stats: position.stats(&history.now().totals),
            totals: history.now().totals,
            side: self.side(),
            rated: self.rated(),
            outcome: match position.actor() {
                Actor::Nobody(Outcome::Draw) => Some("Draw".into()),
                Actor::Nobody(Outcome::Lost(1)) if position.is_solitaire() => Some("Solved".into()),
                Actor::Nobody(_) if position.is_solitaire() => Some("Game over".into()),
                Actor::Nobody(Outcome::Rated) => Some("A leaf".into()),
                Actor::Nobody(Outcome::Lost(side)) => {
                    Some(format!("{} wins", position.info().sides[usize::from(1 - side)]))
                }
                _ => None,
            },
            winner: position.winner(),
            unaided: history.folded() == 0
                && session.scene.position.is_none()
                && history.turns()[..history.at()]
                    .iter()
                    .all(|turn| turn.played.is_some_and(|played| played.by_person)),
            legal: position.steps().into_iter().map(legal_move).collect(),
            last: self.last_move(),
            caveat: if self.session.history.at() == 0 { self.session.caveat() } else { position.caveat() },
            note: position.note(),
            player: session.strategy.given.clone(),
            settings: session.player().clone(),
            depth: session.strategy.depth(position),
            seats: session.scene.seats.clone(),
            readout: self.readout(),
            code: self.code_status(),
        })
    }

    fn code_status(&self) -> Option<CodeStatus> {
        let (strategy, position) = (&self.session.strategy, self.session.now());
        let code = self
            .session
            .registry
            .code
            .as_ref()
            .filter(|_| !cfg!(small_engine) && strategy.given.code.is_some())?;
        let guest = strategy.guest.as_ref();
        Some(CodeStatus {
            language: code.language,
            names: guest.map(|guest| guest.names().to_vec()).unwrap_or_default(),
            has_search: code.program.defines("search"),
            printed: guest
                .map_or_else(|| code.program.printed(), |guest| guest.printed(position, self.rated())),
            fills_cells: position.cell_facts().is_some_and(|facts| facts.is_filled_up()),
        })
    }

    fn readout(&self) -> Option<(String, f64)> {
        let (formula, position) = (self.session.strategy.formula()?, self.session.now());
        let name = formula.readout()?;
        let chance = Formula::parse(&(formula.definitions() + name), &self.session.vocabulary()).ok()?;
        Some((name.into(), position.term_values(&chance, self.rated())[0]))
    }

    fn last_move(&self) -> Option<LastMove> {
        let history = &self.session.history;
        let turn = &history.turns()[history.at().checked_sub(1)?];
        let (position, played, side) =
            (turn.position.as_ref(), turn.played?, self.session.now().last_mover());
        let rule = match &self.seated(side).method {
            Method::Rules(order) if !played.by_person => first_rule(order, position, &position.steps()),
            _ => None,
        };
        Some(LastMove {
            text: position.move_text(played.step),
            label: position.move_label(played.step),
            side,
            by_person: played.by_person,
            rule: rule
                .filter(|&rule| position.rule_allows(rule, played.step))
                .map(|rule| position.rules()[rule].0),
        })
    }
}
