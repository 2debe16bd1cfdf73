//! Finding the moves where a person lost most against the AI's choice.

use super::LiveSession;
use crate::error::Result;
use crate::search::{Tracer, ties};
use crate::session::decision::Decider;
use crate::session::erased::AnyPosition;
use crate::session::history::Turn;
use crate::statistics::sigmoid;
use serde::Serialize;

/// Each move gets the deepest search, up to the player's own, that this many positions allow.
const MAX_WORK_PER_MOVE: u64 = 100_000;
/// A player with a budget of nodes gets all of it, up to this, so that its review agrees with its moves.
const MAX_BUDGETED_WORK: u64 = 5_000_000;
const MAX_FLAGGED: usize = 5;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mistake {
    /// How many of the kept moves lead to the position where it was made.
    pub at: usize,
    pub loss: f64,
    /// What ranks it: the chance of winning that it gave up, where the game can tell, and otherwise the loss.
    #[serde(skip)]
    pub cost: f64,
    pub played: String,
    /// What the move led to, if that has to do with the end of the game.
    pub words: Option<String>,
    pub better: String,
    pub better_words: Option<String>,
    pub depth: u32,
}

/// The worst few, worst first.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mistakes(pub Vec<Mistake>);

/// Turns are numbered from the start of the session here, so that folding old moves shifts nothing.
#[derive(Default)]
pub(crate) struct Review {
    next: u64,
    pending: Option<Decider>,
    found: Vec<(u64, Mistake)>,
}

impl Review {
    pub fn forget_from(&mut self, turn: u64) {
        if turn <= self.next {
            (self.next, self.pending) = (turn, None);
            self.found.truncate(self.found.partition_point(|found| found.0 < turn));
        }
    }
}

impl LiveSession {
    /// Works through about `budget` positions, and says whether every move has been looked at.
    pub fn review(&mut self, budget: u64) -> Result<bool> {
        let (session, review) = (&self.session, &mut self.review);
        let (turns, folded) = (session.history.turns(), session.history.folded());
        if review.next < folded {
            *review = Review { next: folded, ..Review::default() };
        }
        let (at, played) = loop {
            let at = (review.next - folded) as usize;
            let Some(played) = turns[at].played.filter(|_| session.strategy.formula().is_some()) else {
                return Ok(true);
            };
            if is_judged(&turns[at], &turns[at + 1]) {
                break (at, played.step);
            }
            review.next += 1;
        };
        let position = turns[at].position.as_ref();
        let mut decider = match review.pending.take() {
            Some(decider) => decider,
            None => {
                let mut decider = Decider::untraced(&session.strategy, position);
                session.begin(&mut decider, at, Some(played), 1..=session.strategy.depth(position))?;
                decider
            }
        };
        let most =
            if session.strategy.resolved.nodes.is_some() { MAX_BUDGETED_WORK } else { MAX_WORK_PER_MOVE };
        let allowed = most.saturating_sub(decider.work());
        if allowed == 0 {
            decider.stop_deepening();
        }
        let has_answer = decider.searched().is_some();
        let mut budget = if allowed == 0 && has_answer { budget } else { budget.min(allowed) };
        if !decider.step(&mut budget)? && (allowed > 0 || has_answer) {
            review.pending = Some(decider);
            return Ok(false);
        }
        let index = decider.moves().iter().position(|&step| step == played);
        review.found.extend(
            index.and_then(|index| mistake(&decider, position, index)).map(|found| (review.next, found)),
        );
        review.next += 1;
        Ok(false)
    }

    pub fn mistakes(&self) -> Mistakes {
        let folded = self.session.history.folded();
        let mut worst: Vec<Mistake> = Vec::new();
        for (turn, mistake) in self.review.found.iter().filter(|found| found.0 >= folded) {
            let rank = worst.partition_point(|other| other.cost >= mistake.cost);
            if rank < MAX_FLAGGED {
                worst.insert(rank, Mistake { at: (turn - folded) as usize, ..mistake.clone() });
                worst.truncate(MAX_FLAGGED);
            }
        }
        Mistakes(worst)
    }
}

/// A hold is not a move that the AI could weigh.
fn is_judged(turn: &Turn, next: &Turn) -> bool {
    turn.played.is_some_and(|played| played.by_person) && next.totals.moves > turn.totals.moves
}

/// The move with this index, if it is worse than the decider's choice.
fn mistake<T: Tracer + Clone>(
    decider: &Decider<T>,
    position: &dyn AnyPosition,
    played: usize,
) -> Option<Mistake> {
    let mut decision = decider.decision(position)?;
    let (choice, scores) = (decider.choice()?, &decider.searched()?.scores);
    let (own, best) = (scores[played], scores[choice]);
    // Among moves that are sure to end alike, the formula only has a taste. So nothing is blamed in a lost game.
    if ties(own.value, best.value) || (own.ends_like(best) && !position.is_solitaire()) {
        return None;
    }
    let loss = best.value - own.value;
    let chance = |odds: f64| sigmoid(odds * best.value) - sigmoid(odds * own.value);
    let better = decision.moves[choice].clone();
    let played = decision.moves.swap_remove(played);
    Some(Mistake {
        at: 0,
        loss,
        cost: position.info().log_odds.map_or(loss, chance),
        played: played.label,
        words: played.words,
        better: better.label,
        better_words: better.words,
        depth: decision.depth,
    })
}
