//! What a move does, in words that a person can check on the board. The coach makes its reasons of these.
//!
//! Words are a verb and what follows it, as in `block~ {their} [line]`:
//!
//! | Sign | Stands for |
//! |---|---|
//! | `~` | The `s` of "it blocks", which "would block" lacks |
//! | `^` | The same `s`, in a clause that always has it |
//! | `[…]` | A phrase that rings cells of the board as it is before the move |
//! | `{you}`, `{your}` | The side that moves |
//! | `{them}`, `{their}` | The other side |
//! | `{rival}` | The move that it is compared with |

use super::{Cell, Move};

/// What an effect is about, the weightiest first. Two moves are compared topic by topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// The game ends at once, or with the reply.
    End,
    /// A threat that has no answer.
    Trap,
    /// Something is won or lost.
    Gain,
    /// A threat is met.
    Defence,
    Threat,
    Shape,
    /// That shape is made to last.
    Guard,
    /// It describes the move, and is no reason to prefer it.
    Detail,
    /// The same, for when no feature has anything to say either.
    Fact,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub topic: Topic,
    /// For the side that moves. A move with no effect on a topic has 0 there, and an effect of 0 tells of harm avoided.
    pub amount: f64,
    pub words: String,
    /// The cells of each phrase.
    pub rings: Vec<Vec<Cell>>,
    /// The moves that show it, from the move itself on. Empty if the move alone does.
    pub line: Vec<Move>,
    /// For what only the expected line shows: the lead that the search must find for each unit of the amount.
    pub unit: f64,
}

impl Effect {
    pub fn new(topic: Topic, amount: impl Into<f64>, words: impl Into<String>) -> Self {
        let (amount, words) = (amount.into(), words.into());
        Self { topic, amount, words, rings: Vec::new(), line: Vec::new(), unit: 0.0 }
    }

    /// Gives the next phrase its cells.
    pub fn ringing(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.rings.push(cells.into_iter().collect());
        self
    }

    pub fn shown_by(self, line: &[Move]) -> Self {
        Self { line: line.to_vec(), ..self }
    }

    /// This step, which leads to that effect.
    pub fn followed_by(&self, next: &Self) -> Self {
        let words = format!("{}, which {}", self.words, next.words.replace('~', "^"));
        Self { words, rings: [&self.rings[..], &next.rings].concat(), ..next.clone() }
    }

    pub fn expected(self, unit: f64) -> Self {
        Self { unit, ..self }
    }
}

/// A feature's words for a move that changes it. They have the signs of an [`Effect`], and these:
///
/// | Sign | Stands for |
/// |---|---|
/// | `{piece}` | What stands, before the move, on the mark that has changed most |
/// | `{0}`, `{1}`, `{2}` | What stands on each of that mark's cells after the move |
/// | `{n}`, `{s}` | The number of marks after the move, and the plural's ending |
#[derive(Clone, Copy, Debug)]
pub struct Saying {
    pub share: Share,
    /// The change is from the board after the rival move, not from the board before the move.
    pub compares: bool,
    /// Either may be empty.
    pub better: &'static str,
    pub worse: &'static str,
}

/// The marks that a saying is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// Those above 0, which in a game for two are as a rule one's own.
    Plus,
    Minus,
    All,
}

/// A small number as a word.
pub fn in_words(number: usize) -> String {
    const WORDS: [&str; 11] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    WORDS.get(number).map_or_else(|| number.to_string(), |&word| word.into())
}

/// "a", "a and b", or "a, b and c".
pub fn listed<T: std::borrow::Borrow<str>>(items: &[T]) -> String {
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {}", rest.join(", "), last.borrow()),
        _ => items.concat(),
    }
}
