//! Tests through the game traits, and the helpers that they share.

mod features;
mod fumen;
mod guideline;
mod hold;
mod measuring;
mod reach;
mod reading;
mod rules;
mod steering;

use super::Tetris;
use crate::game::{Actor, Dice, Drawing, Game, Move, Notation, Options, Rules, Steer, Totals};

const SIZES: [(usize, usize); 6] = [(4, 4), (5, 9), (10, 10), (10, 20), (16, 4), (16, 32)];

fn sized(size: &str) -> Options {
    Options { size: Some(size.into()), ..Options::default() }
}

fn read(text: &str) -> Tetris {
    Tetris::read(text, &Options::default()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn read_sized(text: &str, size: &str) -> Tetris {
    Tetris::read(text, &sized(size)).unwrap()
}

fn after(position: &Tetris, text: &str) -> Tetris {
    let mut next = position.clone();
    next.play(position.read_move(text).unwrap());
    next
}

fn moves(position: &Tetris) -> Vec<Move> {
    let mut moves = Vec::new();
    position.moves(&mut moves);
    moves
}

fn chances(position: &Tetris) -> Vec<(Move, f64)> {
    let mut chances = Vec::new();
    position.chances(&mut chances);
    chances
}

fn value(position: &Tetris, name: &str) -> f64 {
    Tetris::FEATURES.iter().find(|feature| feature.info.name == name).unwrap().value(position, 0)
}

/// Seeded random numbers.
struct Rolls(Dice, u64);

impl Rolls {
    fn new(seed: u64) -> Self {
        Self(Dice::for_player(seed, 0), 0)
    }

    fn below(&mut self, limit: usize) -> usize {
        self.1 += 1;
        (self.0.roll(self.1) * limit as f64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// Plays random games from random stacks on every size, with drops, holds and steered pieces, and
/// shows `check` each position, its step, the position after it, and the game's options.
fn random_play(games: u64, mut check: impl FnMut(&Tetris, Move, &Tetris, &Options)) {
    for (width, height) in SIZES {
        for game in 0..games {
            let mut rolls = Rolls::new(game);
            let size = sized(&format!("{width}x{height}"));
            let options = Options { bag: Some(game % 2 == 0), preview: Some(rolls.below(6) as u32), ..size };
            let mut position = Tetris::read(&random_stack(&mut rolls, width, height), &options).unwrap();
            while !matches!(position.actor(), Actor::Nobody(_)) {
                let step = random_step(&mut rolls, &position);
                let before = position.clone();
                position.play(step);
                check(&before, step, &position, &options);
            }
        }
    }
}

/// Rows with a shaft through them, so that dense stacks have lines to clear.
fn random_stack(rolls: &mut Rolls, width: usize, height: usize) -> String {
    let (shaft, gaps) = (rolls.below(width), rolls.pick(&[0, 1, 4, 8]));
    let mut text = String::new();
    for _ in 0..rolls.below(height + 1) {
        text.extend((0..width).map(|x| if x == shaft || rolls.below(10) < gaps { '.' } else { '#' }));
        text.push('/');
    }
    text
}

fn random_step(rolls: &mut Rolls, position: &Tetris) -> Move {
    use Steer::*;
    if position.wants_deal() {
        return rolls.pick(&chances(position)).0;
    }
    match rolls.below(6) {
        0 if !position.hold_used => position.read_move("hold").unwrap(),
        1 | 2 => {
            let steer = |piece, input| position.steer(piece, input, &Totals::default()).unwrap();
            let mut falling = steer(None, Stay);
            for _ in 0..rolls.below(80) {
                let input = rolls.pick(&[Left, Right, Down, Down, Clockwise, Anticlockwise]);
                falling = steer(Some(falling.piece), input);
            }
            position.read_move(&falling.landing).unwrap()
        }
        3 => rolls.pick(&moves(position)),
        // The lowest drop keeps the game going and clears lines.
        _ => moves(position).into_iter().max_by_key(|&step| position.move_cells(step).pop()).unwrap(),
    }
}
