//! The exact chance that a game for one is soon over. A search's own figure leaves out the unlikely lines.

use crate::game::{Actor, Move};
use crate::session::erased::AnyPosition;

const MOST_MOVES: u32 = 4;
const MAX_NODES: u64 = 20_000;
/// A risk is worth telling if it is this much above the other, and twice as high.
const LEAST_DIFFERENCE: f64 = 0.01;

/// The chances of game over within so many moves, the first one too, however well the rest are played.
#[derive(Clone, Copy)]
pub struct Risks {
    pub moves: u32,
    pub best: f64,
    pub rival: f64,
}

/// For as many moves as tell the two apart best, of those that can be counted in time.
pub fn risks(root: &dyn AnyPosition, best: Move, rival: Move) -> Option<Risks> {
    let mut nodes_left = MAX_NODES;
    let counted = (1..=MOST_MOVES).map_while(|moves| {
        let mut after = |step| risk(root.after(step).as_ref(), moves - 1, &mut nodes_left);
        Some(Risks { moves, best: after(best)?, rival: after(rival)? })
    });
    let gap = |risks: &Risks| risks.rival - risks.best;
    counted
        .filter(|risks| gap(risks) >= LEAST_DIFFERENCE.max(risks.best))
        .reduce(|sooner, later| if gap(&later) > gap(&sooner) + LEAST_DIFFERENCE { later } else { sooner })
}

fn risk(position: &dyn AnyPosition, moves: u32, nodes_left: &mut u64) -> Option<f64> {
    *nodes_left = nodes_left.checked_sub(1)?;
    match position.actor() {
        Actor::Nobody(_) => Some(1.0),
        Actor::Player(_) if moves == 0 => Some(0.0),
        Actor::Player(_) => position.steps().into_iter().try_fold(1.0, |least: f64, step| match least {
            0.0 => Some(0.0),
            _ => Some(least.min(risk(position.after(step).as_ref(), moves - 1, nodes_left)?)),
        }),
        Actor::Chance => {
            let mut chances = Vec::new();
            position.chances(&mut chances);
            let share =
                |(step, chance)| Some(chance * risk(position.after(step).as_ref(), moves, nodes_left)?);
            chances.into_iter().map(share).sum()
        }
    }
}
