//! What a move does with the corners and the turn.

use super::board::{Board, Discs};
use super::{Othello, PASS};
use crate::game::{Actor, Cell, Effect, Move, Outcome, Rules, Topic, in_words};

/// A corner that only the expected line shows is believed if the search finds half of its worth.
const HALF_A_CORNER: f64 = 6.0;

fn most_replies<S: Board>(game: &Othello<S>) -> usize {
    let replies = |cell| {
        let mut after = *game;
        after.play(Move(cell));
        after.legal.count() as usize
    };
    game.legal.indices().map(replies).max().unwrap_or(0)
}

pub fn effects<S: Board>(game: &Othello<S>, line: &[Move]) -> Vec<Effect> {
    let (mut after, them, mut effects) = (*game, game.turn ^ 1, Vec::new());
    after.play(line[0]);
    match after.actor() {
        Actor::Nobody(Outcome::Lost(loser)) if loser == them => {
            return vec![Effect::new(Topic::End, 1, "end~ the game with more discs")];
        }
        Actor::Nobody(_) => return Vec::new(),
        _ if !after.legal.any() => {
            let effect = Effect::new(Topic::Threat, 1, "leave~ {them} without a move");
            effects.push(effect.shown_by(&[line[0], PASS]));
        }
        _ => {
            let (count, most) = (after.legal.count() as usize, most_replies(game));
            let plural = if count > 1 { "s" } else { "" };
            let words = format!(
                "limit~ {{them}} to [{} move{plural}], where others allow up to {}",
                in_words(count),
                in_words(most)
            );
            effects.extend(
                (count < most).then(|| Effect::new(Topic::Fact, 1, words).ringing(after.legal.cells())),
            );
        }
    }
    let corners = game.masks().corners;
    let (taken, offered) = (after.placed & corners, after.legal & corners);
    if taken.any() {
        effects.push(
            Effect::new(Topic::Gain, 1, "take~ [a corner], which can never flip").ringing(taken.cells()),
        );
    }
    if let Some(corner) = offered.indices().next() {
        let effect = Effect::new(Topic::Gain, -1, "let~ {them} take [a corner]");
        effects.push(effect.ringing([corner as Cell]).shown_by(&[line[0], Move(corner)]));
    }
    let denied = game.legal_for(them) & corners & !taken;
    if denied.any() && !offered.any() {
        effects
            .push(Effect::new(Topic::Defence, 1, "keep~ {them} out of [the corner]").ringing(denied.cells()));
    }
    let is_corner = |step: &Move| (corners & S::Discs::at(step.0)).any();
    if let Some(ply) = line.iter().position(is_corner).filter(|_| !(taken | offered).any()) {
        let (amount, words) = match ply % 2 {
            0 => (1, "open~ the way to [a corner]"),
            _ => (-1, "give~ {them} a way to [a corner]"),
        };
        let effect = Effect::new(Topic::Gain, amount, words).ringing([line[ply].0 as Cell]);
        effects.push(effect.shown_by(&line[..=ply]).expected(HALF_A_CORNER));
    }
    effects
}
