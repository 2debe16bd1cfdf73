//! The trees and positions that a search is run on. They are the same for every student.

use super::tree::{Levels, Tree};
use crate::error::{Result, refuse};
use crate::game::{Actor, Capability, Dice, Options, Outcome, Side};
use crate::session::Session;
use crate::session::erased::AnyPosition;
use crate::session::guest::boards::{Rating, outcome};
use crate::session::guest::random_game;
use std::rc::Rc;

/// The levels and the branches of each tree. Cuts across two levels need four.
const DUEL_TREES: [(usize, u64); 14] = [
    (1, 3),
    (2, 2),
    (2, 2),
    (2, 2),
    (2, 3),
    (2, 3),
    (3, 2),
    (3, 2),
    (3, 2),
    (3, 2),
    (3, 3),
    (4, 2),
    (4, 2),
    (4, 3),
];
/// Moves and chance take turns in these.
const CHANCE_TREES: [(usize, u64); 8] = [(1, 3), (3, 2), (3, 2), (3, 2), (3, 2), (3, 3), (3, 3), (5, 2)];
pub(crate) const CASES: usize = 20;
/// Of the real positions of a game for two, so many have a win or a loss in sight.
const WITH_ENDINGS: usize = 2;
const REAL_DEPTH: u32 = 3;
/// The most nodes in the whole tree of a case, and of the position on the board.
const MAX_CASE: usize = 1_500;
const MAX_HERE: usize = 4_000;
const GAMES_TRIED: u64 = 60;
const LONGEST_GAME: usize = 600;

pub struct Case {
    pub position: Box<dyn AnyPosition>,
    pub side: Side,
    pub depth: u32,
    pub rating: Rating,
    pub is_tree: bool,
    /// The ratings lie between those of a loss and a win, which are −1 and 1.
    pub is_bounded: bool,
}

/// Leaves run from −9 to 9, so that there are ties, and a search that starts from 0 goes wrong.
fn leaf(dice: Dice) -> f64 {
    dice.below(0, 19) as f64 - 9.0
}

fn tree_text(kinds: &[&str], branches: u64, dice: Dice) -> String {
    let Some((&kind, below)) = kinds.split_first() else { return leaf(dice).to_string() };
    let shares: &[&str] = if branches == 2 { &["0.75: ", "0.25: "] } else { &["0.5: ", "0.25: ", "0.25: "] };
    let child = |index: u64| {
        let share = if kind == "chance" { shares[index as usize] } else { "" };
        format!("{share}{}", tree_text(below, branches, dice.branch(index)))
    };
    format!("{kind}({})", (0..branches).map(child).collect::<Vec<_>>().join(", "))
}

/// It depends on the position alone, and on no student's `evaluate`.
fn arbitrary(side: Side, scale: f64) -> Rating {
    Rc::new(move |position| {
        let stirred =
            || position.text().bytes().fold(Dice::for_game(0, 0), |dice, byte| dice.branch(byte.into()));
        Ok(match position.actor() {
            Actor::Nobody(Outcome::Rated) => position.payoff(),
            _ => outcome(position, side).map_or_else(|| leaf(stirred()) / scale, f64::from),
        })
    })
}

impl Case {
    /// As deep as `depth`, or as a tree of `most` nodes allows.
    fn of(position: &dyn AnyPosition, depth: u32, most: usize) -> Option<Self> {
        let Actor::Player(side) = position.actor() else { return None };
        let fitted = |depth| Some((depth, Tree::grow(position, side, depth, Levels::Moves, most)?));
        let (depth, tree) = (1..=depth).map_while(fitted).last()?;
        let is_bounded = tree.has_ending();
        let rating = arbitrary(side, if is_bounded { 10.0 } else { 1.0 });
        Some(Self { position: position.boxed(), side, depth, rating, is_tree: false, is_bounded })
    }
}

pub fn all(session: &Session) -> Result<Vec<Case>> {
    let (registry, is_solitaire) = (&session.registry, session.now().is_solitaire());
    let textbook = registry.game_with(Capability::TreeEditing)?;
    let (shapes, other) = if is_solitaire { (&CHANCE_TREES[..], "chance") } else { (&DUEL_TREES[..], "min") };
    let mut cases = Vec::new();
    for (seed, &(levels, branches)) in (0..).zip(shapes) {
        let kinds: Vec<&str> = ["max", other].into_iter().cycle().take(levels).collect();
        let text = tree_text(&kinds, branches, Dice::for_game(seed, 0));
        cases.push(Case {
            position: registry.open(textbook, Some(&text), &Options::default())?,
            side: 0,
            depth: kinds.iter().filter(|&&kind| kind != "chance").count() as u32,
            rating: arbitrary(0, 1.0),
            is_tree: true,
            is_bounded: false,
        });
    }
    let start = registry.open(session.now().info().name, None, &session.scene.options)?;
    for seed in 0..GAMES_TRIED {
        if cases.len() == CASES {
            break;
        }
        let game = random_game(start.as_ref(), Dice::for_game(seed, 1), LONGEST_GAME);
        let wants_ending = !is_solitaire && cases.len() + WITH_ENDINGS >= CASES;
        let at = if wants_ending {
            game.len().saturating_sub(3)
        } else {
            game.len().min(60) * (seed as usize % 4) / 8
        };
        // In a short game only a shallower search sees no end.
        let depths = (1..=REAL_DEPTH).rev().take(1 + (seed * u64::from(REAL_DEPTH) / GAMES_TRIED) as usize);
        let at_depth =
            |depth| game[at..].iter().find_map(|position| Case::of(position.as_ref(), depth, MAX_CASE));
        cases.extend(depths.filter_map(at_depth).find(|case| case.is_bounded == wants_ending));
    }
    Ok(cases)
}

pub fn here(session: &Session) -> Result<Case> {
    let (Some(formula), Some(case)) =
        (session.strategy.formula().cloned(), Case::of(session.now(), session.depth(), MAX_HERE))
    else {
        refuse!("There is no move to search for here.");
    };
    let side = case.side;
    let rating = Rc::new(move |position: &dyn AnyPosition| position.value(&formula, side));
    Ok(Case { rating, is_bounded: false, ..case })
}
