//! A reason as it is handed out, and the writer that fills in the signs of an effect's words.

use crate::game::{Cell, Effect, Move, Side};
use crate::session::erased::AnyPosition;
use serde::Serialize;

/// Why one move is better than another, as a claim that can be checked on the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Reason {
    pub text: String,
    /// The cells that it speaks of, numbered in reading order from the top left.
    pub cells: Vec<Cell>,
    /// The moves that show it, from the position on.
    pub line: Vec<String>,
    /// The text again, in pieces.
    #[doc(hidden)]
    #[cfg_attr(not(target_arch = "wasm32"), serde(skip))]
    pub parts: Vec<Part>,
    /// The line again, as a person reads it.
    #[doc(hidden)]
    #[cfg_attr(not(target_arch = "wasm32"), serde(skip))]
    pub steps: Vec<LineStep>,
    #[doc(hidden)]
    #[cfg_attr(not(target_arch = "wasm32"), serde(skip))]
    pub ground: Ground,
    /// Each effect that it names, with the move that has it.
    #[cfg(test)]
    #[serde(skip)]
    pub claims: Vec<(Move, Effect)>,
    /// How the game is expected to go on after the best move, and after its rival.
    #[cfg(test)]
    #[serde(skip)]
    pub lines: [Vec<Move>; 2],
}

/// The weightiest kind of thing that a reason says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    Outcome,
    Board,
    Close,
    /// The search prefers the move, and nothing that can be named tells why.
    #[default]
    Search,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Part {
    pub text: String,
    /// The cells that it rings.
    pub cells: Vec<Cell>,
    pub is_move: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LineStep {
    pub label: String,
    pub side: &'static str,
    pub cells: Vec<Cell>,
}

pub struct Writer<'a> {
    root: &'a dyn AnyPosition,
    /// The side to move, unless it is spoken to, and the other.
    mover: Option<&'static str>,
    other: &'static str,
    /// What `{rival}` stands for.
    pub rival: String,
    reason: Reason,
}

impl<'a> Writer<'a> {
    pub fn new(root: &'a dyn AnyPosition, side: Side, to_mover: bool) -> Self {
        let name = |side: Side| root.info().side_nouns.get(usize::from(side)).copied();
        let (mover, other) =
            (name(side).filter(|_| !to_mover && !root.is_solitaire()), name(side ^ 1).unwrap_or(""));
        Self { root, mover, other, rival: String::new(), reason: Reason::default() }
    }

    fn push(&mut self, text: String, cells: Vec<Cell>, is_move: bool) {
        let Reason { text: whole, parts, .. } = &mut self.reason;
        *whole += &text;
        match parts
            .last_mut()
            .filter(|last| last.cells.is_empty() && !last.is_move && cells.is_empty() && !is_move)
        {
            Some(last) => last.text += &text,
            None if text.is_empty() => {}
            None => parts.push(Part { text, cells, is_move }),
        }
    }

    fn filled(&self, words: &str) -> String {
        let your = self.mover.map_or("your".into(), |name| format!("{name}’s"));
        let signs = [
            ("{You}", &capital(self.mover.unwrap_or("you").into())[..]),
            ("{you}", self.mover.unwrap_or("you")),
            // The ending of a verb whose subject is `{you}`.
            ("{-s}", if self.mover.is_some() { "s" } else { "" }),
            ("{your}", &your),
            ("{them}", self.other),
            ("{rival}", &self.rival),
            ("{their}", &format!("{}’s", self.other)),
        ];
        signs.iter().fold(words.into(), |words: String, (sign, text)| words.replace(sign, text))
    }

    pub fn say(&mut self, words: &str) -> &mut Self {
        self.ringing(words, Vec::new())
    }

    pub fn ringing(&mut self, words: &str, cells: Vec<Cell>) -> &mut Self {
        self.push(self.filled(words), cells, false);
        self
    }

    /// Text in which nothing is a sign.
    pub fn quote(&mut self, text: &str) -> &mut Self {
        self.push(text.into(), Vec::new(), false);
        self
    }

    pub fn name(&mut self, step: Move) -> &mut Self {
        self.push(self.root.move_label(step), Vec::new(), true);
        self
    }

    /// What a move does, after "it", or with `would` after that word.
    pub fn tell(&mut self, _step: Move, effect: &Effect, would: bool) -> &mut Self {
        #[cfg(test)]
        self.reason.claims.push((_step, effect.clone()));
        let words = effect.words.replace('~', if would { "" } else { "s" }).replace('^', "s");
        let mut rings = effect.rings.iter().cloned();
        for (index, piece) in words.split(['[', ']']).enumerate() {
            self.ringing(piece, if index % 2 == 1 { rings.next().unwrap_or_default() } else { Vec::new() });
        }
        self
    }

    pub fn finish(self, ground: Ground, line: &[Move]) -> Reason {
        let (mut reason, mut position) = (Reason { ground, ..self.reason }, self.root.boxed());
        reason.cells = reason.parts.iter().flat_map(|part| part.cells.clone()).collect();
        reason.cells.sort_unstable();
        reason.cells.dedup();
        for &step in line {
            let (label, cells) = (position.move_label(step), position.move_cells(step));
            reason.line.push(position.move_text(step));
            position.play(step);
            reason.steps.push(LineStep {
                label,
                cells,
                side: position.info().sides[usize::from(position.last_mover())],
            });
        }
        reason
    }
}

pub fn capital(mut word: String) -> String {
    word.get_mut(..1).map(str::make_ascii_uppercase);
    word
}
