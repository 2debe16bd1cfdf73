//! What a move leaves: the last heap, or heaps that pair off.

use super::{Nim, Take, notation};
use crate::game::{Cell, Drawing, Effect, Move, Rules, Topic, listed};

impl Nim {
    fn after(mut self, step: Move) -> Self {
        self.play(step);
        self
    }

    fn left(&self) -> Vec<u8> {
        self.heaps().iter().copied().filter(|&size| size > 0).collect()
    }

    fn counters(&self) -> Vec<Cell> {
        self.heaps().iter().enumerate().flat_map(|(heap, &size)| self.cells(heap, 0..size)).collect()
    }

    /// For heaps whose nim-sum is 0. `words` lead up to them.
    fn balance(&self, amount: i32, words: &str) -> Effect {
        let left = self.left();
        if self.is_reversed() {
            let rest = if left.len() == 1 { "the last counter" } else { "an odd number of single counters" };
            return Effect::new(Topic::Trap, amount, format!("{words} [{rest}]")).ringing(self.counters());
        }
        if left.iter().all(|size| left.iter().filter(|&other| other == size).count() % 2 == 0) {
            let words =
                format!("{words} [{} heaps]", if left.len() == 2 { "two equal" } else { "pairs of equal" });
            return Effect::new(Topic::Trap, amount, words).ringing(self.counters());
        }
        let (mut sums, mut rings) = (Vec::new(), Vec::new());
        for (heap, &size) in self.heaps().iter().enumerate().filter(|heap| *heap.1 > 0) {
            let groups = [8, 4, 2, 1].into_iter().filter(|group| size & group != 0);
            sums.push(groups.clone().map(|group| format!("[{group}]")).collect::<Vec<_>>().join("+"));
            rings.extend(
                groups
                    .map(|group| (size - size % (2 * group), group))
                    .map(|(first, group)| self.cells(heap, first..first + group).collect()),
            );
        }
        let words =
            format!("{words} {}: split into powers of two, the heaps pair off exactly", listed(&sums));
        Effect { rings, ..Effect::new(Topic::Trap, amount, words) }
    }
}

pub fn effects(game: &Nim, step: Move) -> Vec<Effect> {
    let (after, mut replies) = (game.after(step), Vec::new());
    after.moves(&mut replies);
    let Some(reply) = replies.into_iter().find(|&reply| after.after(reply).nim_sum() == 0) else {
        return vec![match after.left().is_empty() {
            true => Effect::new(Topic::End, if game.is_misere { -1 } else { 1 }, "take~ [all that is left]")
                .ringing(game.move_cells(step)),
            false => after.balance(1, "leave~"),
        }];
    };
    let (Take { heap, count }, answered) = (reply.into(), after.after(reply));
    let effect = if answered.left().is_empty() {
        Effect::new(Topic::End, -1, "let~ {them} take [all that is left]").ringing(after.counters())
    } else {
        answered.balance(-1, &format!("let~ {{them}} take {count} from {} and leave", notation::letter(heap)))
    };
    vec![effect.shown_by(&[step, reply])]
}
