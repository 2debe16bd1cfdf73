//! What a reason's text says of the end of the game, against a plain search.

use crate::game::{Actor, Move, Outcome, in_words};
use crate::session::erased::AnyPosition;

/// A claim that would take more is passed over.
const MAX_NODES: u32 = 3_000;

/// For the side to move: 1 if it can force a win within so many plies, −1 if the other can, and otherwise 0.
fn fate(position: &dyn AnyPosition, plies: u32, mut alpha: i32, beta: i32, nodes: &mut u32) -> Option<i32> {
    *nodes = nodes.checked_sub(1)?;
    match position.actor() {
        Actor::Nobody(Outcome::Lost(side)) => {
            return Some(if side == position.last_mover() { 1 } else { -1 });
        }
        Actor::Player(_) if plies > 0 => {}
        _ => return Some(0),
    }
    for step in position.steps() {
        alpha = alpha.max(-fate(position.after(step).as_ref(), plies - 1, -beta, -alpha, nodes)?);
        if alpha >= beta {
            break;
        }
    }
    Some(alpha)
}

fn risk(position: &dyn AnyPosition, moves: usize) -> f64 {
    let mut chances = Vec::new();
    match position.actor() {
        Actor::Nobody(_) => return 1.0,
        Actor::Player(_) if moves == 0 => return 0.0,
        Actor::Player(_) => {
            return position
                .steps()
                .iter()
                .map(|&step| risk(position.after(step).as_ref(), moves - 1))
                .fold(1.0, f64::min);
        }
        Actor::Chance => position.chances(&mut chances),
    }
    chances.iter().map(|&(step, chance)| chance * risk(position.after(step).as_ref(), moves)).sum()
}

/// The moves in "at once" or "within three moves" at the start of `text`, or many for "with best play".
fn moves_in(text: &str) -> usize {
    match text {
        _ if text.starts_with("at once") => 1,
        _ if text.starts_with("with best play") => 40,
        _ => {
            (2..40).find(|&count| text.starts_with(&format!("within {} moves", in_words(count)))).expect(text)
        }
    }
}

/// The first claim that is false. `moves` are the best and its rival.
pub fn falsehood(root: &dyn AnyPosition, moves: [Option<Move>; 2], text: &str) -> Option<&'static str> {
    let (best, rival) = (moves[0]?, moves[1].unwrap_or(moves[0]?));
    let follows = |words: &str| text.split_once(words).map(|(_, rest)| rest);
    if let Some(rest) = follows("game over ") {
        let [own, other] =
            [best, rival].map(|step| 100.0 * risk(root.after(step).as_ref(), moves_in(rest) - 1));
        let told: Vec<f64> = text
            .split(' ')
            .filter_map(|word| word.trim_end_matches('.').strip_suffix('%')?.parse().ok())
            .collect();
        let is_certain = text.contains("mean game over") || text.contains("means game over");
        let mut told = is_certain.then_some(100.0).into_iter().chain(told);
        return [other, own]
            .iter()
            .any(|risk| (risk - told.next().unwrap_or(0.0)).abs() > 1.0)
            .then_some("risk");
    }
    // It holds unless the plain search finds otherwise.
    let is = |step: Move, plies: usize, wanted: &[i32]| {
        fate(root.after(step).as_ref(), plies as u32, -1, 1, &mut MAX_NODES.clone())
            .is_none_or(|fate| wanted.contains(&-fate))
    };
    let others_are =
        |wanted: &[i32]| root.steps().into_iter().all(|step| step == best || is(step, 80, wanted));
    let them = root.info().sides.get(usize::from(root.last_mover()))?;
    let (about_best, best_label) =
        (!text.starts_with(&format!("{} ", root.move_label(rival))), root.move_label(best));
    // Where discs are counted, the loser may make the last move.
    let last = usize::from(root.info().name == "othello");
    let wins = |step, rest: &str| is(step, 2 * moves_in(rest) - 2 + last, &[1]);
    let loses = |step, rest: &str| is(step, 2 * moves_in(rest) - 1 + last, &[-1]);
    let checks = [
        (
            "win",
            follows("You win ")
                .or(follows(", and wins "))
                .or(follows(&format!("{best_label} wins ")).filter(|rest| rest.starts_with("with")))
                .is_none_or(|rest| wins(best, rest)),
        ),
        (
            "best try",
            follows(&format!("{them} can win ")).is_none_or(|rest| loses(best, rest) && others_are(&[-1])),
        ),
        (
            "rival's loss",
            follows(&format!("Then {them} wins "))
                .or(follows(&format!("let {them} win ")))
                .is_none_or(|rest| loses(rival, rest)),
        ),
        ("solved win", !text.contains("With best play it wins") || is(best, 80, &[1])),
        ("only win", !text.contains("no other move does") || others_are(&[0, -1])),
        ("only move", !text.contains("Every other move loses") || others_are(&[-1])),
        (
            "would lose",
            !(about_best && (text.contains("would lose.") || text.contains("would lose:")))
                || is(rival, 80, &[-1]),
        ),
        (
            "draw",
            !["it draws.", "it is a draw", "holds the draw"].iter().any(|words| text.contains(words))
                || is(best, 80, &[0]),
        ),
        (
            "rival's draw",
            !["only draw", "it is a draw"].iter().any(|words| text.contains(words)) || is(rival, 80, &[0]),
        ),
        ("wins too", !text.contains("wins too") || is(rival, 80, &[1])),
        ("all lose", !text.contains("every move loses") || (is(best, 80, &[-1]) && others_are(&[-1]))),
        ("forced", !text.contains("the only move") || root.steps().len() == 1),
    ];
    checks.into_iter().find(|check| !check.1).map(|check| check.0)
}
