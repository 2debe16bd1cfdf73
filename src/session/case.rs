//! What a search has found about two moves, which is all that the coach needs in order to say why one is better.

use super::decision::Decider;
use super::erased::AnyPosition;
use super::strategy::Strategy;
use crate::game::{Capability, Move, Score, WIN};
use crate::search::Tracer;
use serde::{Deserialize, Serialize};

/// How the game ends if both sides play their best, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Loss,
    Draw,
    Win,
}

impl Ending {
    pub fn for_opponent(self) -> Self {
        [Self::Win, Self::Draw, Self::Loss][self as usize]
    }
}

/// What a move leads to, for the side that makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Outlook {
    pub value: f64,
    /// The chance of a loss within the search.
    pub risk: f32,
    /// If it is certain.
    pub fate: Option<Ending>,
    /// The most plies until that win or loss, this move's too, if a search has seen it.
    pub plies: Option<u32>,
}

impl Outlook {
    pub fn of(score: Score, position: &dyn AnyPosition, strategy: &Strategy) -> Self {
        let is_duel =
            !position.is_solitaire() && position.info().viewpoint.is_none() && strategy.counts_outcomes();
        let fate = match score.value {
            _ if !is_duel => None,
            value if score.is_certain() && value.abs() > WIN / 2.0 => {
                Some(if value > 0.0 { Ending::Win } else { Ending::Loss })
            }
            _ if score.is_solved() => Some(Ending::Draw),
            // Where a draw takes a full board, a search that has seen one has seen every end.
            0.0 if score.over == 1.0 && position.info().can(Capability::Solver) => Some(Ending::Draw),
            _ => None,
        };
        let plies = fate.and(score.plies_to_end()).map(|plies| plies as u32);
        Self { value: score.value * position.sign(), risk: score.lost, fate, plies }
    }

    pub fn a_ply_earlier(self) -> Self {
        let later = if self.plies.is_some() { self.value.signum() } else { 0.0 };
        Self { value: self.value - later, risk: 0.0, plies: self.plies.map(|plies| plies + 1), ..self }
    }

    /// The same for the other side.
    pub fn for_opponent(self) -> Self {
        let own = self.a_ply_earlier();
        Self { value: 0.0 - own.value, fate: own.fate.map(Ending::for_opponent), ..own }
    }

    /// Among moves that are sure to end alike, a formula only has a taste.
    pub fn is_close_to(self, worse: Self, least_lead: f64) -> bool {
        match (self.fate, worse.fate) {
            (None, None) => self.value - worse.value <= least_lead,
            (Some(Ending::Draw), None) | (None, Some(Ending::Draw)) => self.value - worse.value <= least_lead,
            (own, other) => own == other,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Candidate {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number"))]
    pub step: Move,
    pub outlook: Outlook,
}

/// Which of a case's moves is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// Why the best?
    Why,
    /// Why not the rival?
    WhyNot,
    /// The rival was played: what was wrong with it?
    Played,
    /// The same in a puzzle, whose answer is held back.
    Tried,
    /// It was played when all was as good as lost.
    TooLate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Case {
    pub question: Question,
    /// The position, in the game's notation.
    pub position: String,
    pub best: Candidate,
    pub rival: Option<Candidate>,
    pub is_close: bool,
    /// No move but the best and its equals does better than the rival.
    pub is_runner_up: bool,
    /// Other moves that tie with the best.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number[]"))]
    pub equals: Vec<Move>,
    /// How a player without a search came by its move, as a sentence.
    pub basis: Option<String>,
    /// It is the review's finding, not the player's.
    pub is_reviewed: bool,
}

impl<T: Tracer + Clone> Decider<T> {
    /// The best move that has a value and does not tie with the choice.
    pub fn runner_up(&self, position: &dyn AnyPosition) -> Option<usize> {
        let searched = self.searched()?;
        let value = |index: usize| searched.scores[index].value * position.sign();
        let is_rival = |&index: &usize| {
            !searched.is_bounded(index) && self.tied().all(|step| step != self.moves()[index])
        };
        (0..searched.scores.len())
            .filter(is_rival)
            .reduce(|best, index| if value(index) > value(best) { index } else { best })
    }

    pub fn candidate(&self, index: usize, position: &dyn AnyPosition, strategy: &Strategy) -> Candidate {
        let score = self.searched().map_or(Score::default(), |searched| searched.scores[index]);
        let mut outlook = Outlook::of(score, position, strategy);
        // Only a loss is known from its bound.
        if self.searched().is_some_and(|searched| searched.is_bounded(index)) {
            outlook.fate = outlook.fate.filter(|&fate| fate == Ending::Loss);
            outlook.plies = outlook.fate.and(outlook.plies);
        }
        Candidate { step: self.moves()[index], outlook }
    }

    /// The choice beside the move `asked` about, or else beside the runner-up.
    pub fn case(&self, position: &dyn AnyPosition, strategy: &Strategy, asked: Option<Move>) -> Option<Case> {
        let (choice, searched) = (self.choice()?, self.searched());
        let index_of = |step| self.moves().iter().position(|&own| own == step);
        let candidate = |index| self.candidate(index, position, strategy);
        let best = candidate(choice);
        let equals: Vec<Move> = self.tied().filter(|&step| step != best.step && searched.is_some()).collect();
        // A bound does not tell how much worse a move is.
        let is_bounded = |index: usize| searched.is_some_and(|searched| searched.is_bounded(index));
        let is_close = |rival: &Candidate| {
            let is_known = asked.is_some()
                || index_of(rival.step).is_some_and(|index| !is_bounded(index))
                || rival.outlook.fate.is_some();
            equals.contains(&rival.step)
                || (is_known && best.outlook.is_close_to(rival.outlook, strategy.least_lead))
        };
        // The move with the highest bound stands in where no other has a value, or only one that loses.
        let likeliest = || {
            let others = (0..self.moves().len()).filter(|&index| is_bounded(index));
            others.map(candidate).max_by(|a, b| a.outlook.value.total_cmp(&b.outlook.value))
        };
        let rival = match asked {
            Some(step) => Some(candidate(index_of(step)?)),
            None => {
                let next = self.runner_up(position).map(candidate);
                let is_lost = |own: &Candidate| own.outlook.fate == Some(Ending::Loss);
                let next = next
                    .clone()
                    .filter(|next| !is_lost(next))
                    .or(likeliest().filter(|own| !is_lost(own)))
                    .or(next)
                    .or_else(likeliest);
                let tied = equals.first().copied().and_then(index_of).map(candidate);
                next.clone().filter(|next| !is_close(next)).or(tied).or(next)
            }
        };
        let is_no_better = |index: usize| {
            let (Candidate { step, outlook }, limit) =
                (candidate(index), rival.as_ref().and_then(|rival| rival.outlook.fate));
            step == best.step
                || equals.contains(&step)
                || limit.is_none()
                || outlook.fate.is_some_and(|fate| Some(fate) <= limit)
        };
        Some(Case {
            question: if asked.is_some() { Question::WhyNot } else { Question::Why },
            position: position.text(),
            is_close: rival.as_ref().is_some_and(is_close),
            is_runner_up: asked.is_none() && (0..self.moves().len()).all(is_no_better),
            basis: self.basis(position),
            best,
            rival,
            equals,
            is_reviewed: false,
        })
    }

    fn basis(&self, position: &dyn AnyPosition) -> Option<String> {
        let decision = self.searched().is_none().then(|| self.decision(position))??;
        let (chosen, rules) = (&decision.moves[self.choice()?], position.rules());
        Some(match (rules.iter().find(|rule| Some(rule.0) == decision.rule), chosen.visits) {
            (Some((_, order)), _) => format!("It follows the rule “{order}”."),
            (_, Some(visits)) => {
                let all: u32 = decision.moves.iter().filter_map(|rated| rated.visits).sum();
                format!("Random games went best after it, so it got {visits} of the {all} playouts.")
            }
            _ if chosen.chance < 1.0 => "This player picks by chance.".into(),
            _ => "It comes next in this player’s pattern.".into(),
        })
    }
}
