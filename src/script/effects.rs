//! What a move does, as far as its boards tell: it ends the game, captures, promotes, or earns another turn.

use super::Scripted;
use super::position::sign;
use crate::game::{Actor, Cell, Drawing, Effect, Move, Outcome, Rules, Side, Topic, in_words};

impl Scripted {
    fn after(&self, step: Move) -> Self {
        let mut next = self.clone();
        next.play(step);
        next
    }

    /// The pieces of this side's that the other side's move takes off the board, with words for them.
    fn captures(&self, after: &Self, side: Side) -> Option<(Vec<Cell>, String)> {
        let is_own = |value: f64| {
            self.script.piece(value).is_some() && self.script.owner(value) == f64::from(sign(side))
        };
        let count = |game: &Self| game.cells().iter().filter(|&&value| is_own(value)).count();
        let gone = (0..)
            .zip(self.cells().iter().zip(after.cells()))
            .filter(|(_, (was, is))| is_own(**was) && !is_own(**is));
        let cells: Vec<Cell> = gone.map(|cell| cell.0).collect();
        let words = match cells[..] {
            _ if count(self) - count(after).min(count(self)) != cells.len() => return None,
            [] => return None,
            [cell] => format!("[the {} on {}]", self.piece_name(cell)?, self.script.size.name(cell)),
            _ => format!("[{} pieces]", in_words(cells.len())),
        };
        Some((cells, words))
    }
}

pub fn effects(game: &Scripted, line: &[Move]) -> Vec<Effect> {
    let Actor::Player(side) = game.actor() else { return Vec::new() };
    let (after, mut effects, mut replies) = (game.after(line[0]), Vec::new(), Vec::new());
    let is_lost = |game: &Scripted| game.actor() == Actor::Nobody(Outcome::Lost(side));
    match after.actor() {
        _ if is_lost(&after) => return vec![Effect::new(Topic::End, -1, "lose~ the game")],
        Actor::Nobody(Outcome::Lost(_)) => return vec![Effect::new(Topic::End, 1, "win~ the game")],
        Actor::Player(next) if next != side => after.moves(&mut replies),
        Actor::Player(_) if !game.is_alone() => {
            effects.push(Effect::new(Topic::Threat, 1, "earn~ {you} another move"))
        }
        _ => {}
    }
    if let Some(&reply) = replies.iter().find(|&&reply| is_lost(&after.after(reply))) {
        return vec![Effect::new(Topic::End, -1, "let~ {them} win at once").shown_by(&[line[0], reply])];
    }
    if let Some((cells, words)) = game.captures(&after, side ^ 1) {
        effects
            .push(Effect::new(Topic::Gain, cells.len() as u32, format!("capture~ {words}")).ringing(cells));
    }
    let reply = line.get(1).filter(|reply| replies.contains(reply));
    if let Some((cells, words)) = reply.and_then(|&reply| after.captures(&after.after(reply), side)) {
        let effect =
            Effect::new(Topic::Gain, -(cells.len() as i32), format!("let~ {{them}} capture {words}"));
        effects.push(effect.ringing(cells).shown_by(&line[..2]));
    }
    if let [from, .., to] = game.move_cells(line[0])[..]
        && let Some((was, is)) =
            game.piece_name(from).zip(after.piece_name(to)).filter(|names| names.0 != names.1)
        && after.script.owner(after.cells()[usize::from(to)]) == f64::from(sign(side))
    {
        effects.push(
            Effect::new(Topic::Threat, 1, format!("turn~ [{{your}} {was}] into a {is}")).ringing([from]),
        );
    }
    effects
}
