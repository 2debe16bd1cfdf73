//! The order in which an aided search tries a node's children.

use super::memory::{MAX_HISTORY, history_index};
use super::{Frame, Halt, Path, Search, Step};
use crate::game::{End, Game, HOPELESS, Move};
use crate::search::{Aid, NoTracer, Order, Role, Searcher, Tracer};

// Each kind of merit outweighs those below it.
const GUESS: i32 = i32::MAX;
const CAPTURE: i32 = 1 << 29;
const PROMISE: i32 = 8 * MAX_HISTORY;
pub(super) const KILLERS: [i32; 2] = [5 * MAX_HISTORY, 3 * MAX_HISTORY];

/// An insertion sort, highest first, which keeps the natural order among equals.
#[inline(always)]
fn sort_by_merit<M: PartialOrd + Copy, S: Copy>(merits: &mut [M], steps: &mut [S]) {
    for end in 1..merits.len() {
        let (merit, step, mut place) = (merits[end], steps[end], end);
        while place > 0 && merits[place - 1] < merit {
            (merits[place], steps[place], place) = (merits[place - 1], steps[place - 1], place - 1);
        }
        (merits[place], steps[place]) = (merit, step);
    }
}

impl<G: Game, T: Tracer, const TUNED: bool> Search<G, T, TUNED> {
    /// Puts a new frame's children in order. `guess` was the best of them in an earlier search.
    pub(super) fn reorder(
        &mut self,
        position: &G,
        line: &Path,
        frame: &mut Frame,
        guess: Option<Move>,
    ) -> Step<()> {
        if frame.role == Role::Chance {
            return Ok(());
        }
        if T::USES_AIDS && self.memory().aids.order != Order::Natural {
            self.impose_order(position, line, frame)?;
        }
        if frame.by_chance {
            let chances = &mut self.chances[frame.first..];
            let place = chances.iter().position(|chance| Some(chance.0) == guess);
            chances[..=place.unwrap_or(0)].rotate_right(1);
            return Ok(());
        }
        let [forces, kills, recalls] = [Aid::Forcing, Aid::Killers, Aid::History].map(|aid| self.has(aid));
        let sees_reply =
            self.settings.end == End::Outcome && (line.plies_left() > 1 || self.has(Aid::Extensions));
        let Some(memory) = &mut self.memory else { return Ok(()) };
        let (moves, merits) = (&mut self.moves[frame.first..], &mut memory.merits);
        merits.clear();
        merits.resize(moves.len(), 0);
        if forces {
            position.promises(moves, line.plies_left(), merits);
        }
        let mut hopeless = 0;
        for (merit, &step) in merits.iter_mut().zip(&*moves) {
            let slot = position.move_slot(step);
            let killer = memory.killers[line.ply as usize].iter().position(|&killer| kills && killer == slot);
            *merit = match *merit {
                HOPELESS => {
                    hopeless += 1;
                    i32::MIN
                }
                _ if Some(step) == guess => GUESS,
                // Captures keep the game's own order, and so does standing pat.
                _ if line.plies_left() == 0 => 0,
                promise if !position.is_quiet(step) => {
                    if promise < 0 {
                        -CAPTURE
                    } else {
                        CAPTURE
                    }
                }
                promise => {
                    let history = if recalls { memory.history[history_index(frame.role, slot)] } else { 0 };
                    promise * PROMISE + killer.map_or(history.into(), |rank| KILLERS[rank])
                }
            };
        }
        sort_by_merit(merits, moves);
        // Nothing is worse than to lose at once, so one such move will do for all.
        if sees_reply && line.ply > 0 {
            frame.end = (frame.end - hopeless).max(frame.first + 1);
            self.moves.truncate(frame.end);
        }
        Ok(())
    }

    /// The orders that show what order is worth. No player has them.
    fn impose_order(&mut self, position: &G, line: &Path, frame: &Frame) -> Step<()> {
        let Some(memory) = &mut self.memory else { return Ok(()) };
        let steps: Vec<Move> = match frame.by_chance {
            true => self.chances[frame.first..].iter().map(|chance| chance.0).collect(),
            false => self.moves[frame.first..].to_vec(),
        };
        let mut merits: Vec<f64> = match &mut memory.orderer {
            None => (0..steps.len() as u64)
                .map(|i| memory.aids.dice.map_or(0.0, |dice| dice.branch(self.nodes).roll(i)))
                .collect(),
            Some(orderer) => {
                orderer.begin(position, &steps, if G::INFO.small { line.plies_left() } else { 1 }, NoTracer);
                (orderer.side, orderer.mover) = (self.side, self.mover);
                orderer.step(u64::MAX).map_err(|error| Halt::Failed(Box::new(error)))?;
                self.pause_at = self.pause_at.saturating_sub(orderer.nodes);
                let highest_first = (frame.role == Role::Max) == matches!(memory.aids.order, Order::Best);
                orderer
                    .scores
                    .iter()
                    .map(|score| if highest_first { score.value } else { -score.value })
                    .collect()
            }
        };
        match frame.by_chance {
            true => sort_by_merit(&mut merits, &mut self.chances[frame.first..]),
            false => sort_by_merit(&mut merits, &mut self.moves[frame.first..]),
        }
        Ok(())
    }
}
