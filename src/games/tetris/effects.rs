//! What a placement does: the lines that it clears, and the holes that it leaves.

use super::board::bits;
use super::{Step, Tetris};
use crate::game::{Cell, Drawing, Effect, Move, Rules, Topic, in_words};

fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("a {noun}") } else { format!("{} {noun}s", in_words(count)) }
}

pub fn effects(game: &Tetris, line: &[Move]) -> Vec<Effect> {
    let (Step::Place(piece, _) | Step::PlaceCut(piece)) = line[0].into() else { return hold(game, line) };
    let (mut after, board) = (game.clone(), &game.board);
    after.play(line[0]);
    if after.over {
        return vec![Effect::new(Topic::End, -1, "end~ the game")];
    }
    let mut effects = Vec::new();
    if after.cleared != 0 {
        let words = format!("clear~ [{}]", counted(after.lines() as usize, "line"));
        let rows = bits(after.cleared).filter(|&y| y < board.height()).flat_map(|y| board.row_cells(y));
        effects.push(Effect::new(Topic::Gain, after.lines(), words).ringing(rows));
    }
    let stays = |y: usize| after.cleared >> y & 1 == 0;
    let is_filled =
        |x: usize, y: usize| board.row(y) >> x & 1 == 1 || piece.cells().any(|cell| cell == (x, y));
    let (mut made, mut opened): (Vec<Cell>, Vec<Cell>) = Default::default();
    for (x, y) in (0..board.width()).flat_map(|x| (0..board.height()).map(move |y| (x, y))) {
        let was_hole = board.row(y) >> x & 1 == 0 && y < board.heights()[x].into();
        let is_hole =
            !is_filled(x, y) && (y..board.height()).any(|above| stays(above) && is_filled(x, above));
        match (was_hole, is_hole) {
            (false, true) => made.push(board.cell(x, y)),
            (true, false) => opened.push(board.cell(x, y)),
            _ => {}
        }
    }
    let holes = |cells: &[Cell], sign: f64, verb: &str| {
        let words = format!("{verb} [{}]", counted(cells.len(), "hole"));
        Effect::new(Topic::Shape, sign * cells.len() as f64, words).ringing(cells.iter().copied())
    };
    effects.push(match (made.len(), opened.len()) {
        (0, 0) => Effect::new(Topic::Shape, 0, "make~ no hole"),
        (0, _) => holes(&opened, 1.0, "get~ rid of"),
        _ => holes(&made, -1.0, "make~"),
    });
    effects
}

/// A hold is as good as what the other piece then does.
fn hold(game: &Tetris, line: &[Move]) -> Vec<Effect> {
    let mut after = game.clone();
    after.play(line[0]);
    let Some(piece) = after.in_hand().filter(|_| line.len() > 1) else {
        return vec![Effect::new(Topic::Detail, 1, "put~ this piece aside for later")];
    };
    let swap = Effect::new(Topic::Detail, 1, format!("swap~ in the {}, to go [here]", piece.letter()))
        .ringing(after.move_cells(line[1]));
    let gains = effects(&after, &line[1..]).into_iter().filter(|effect| effect.amount >= 0.0).take(1);
    gains.map(|effect| swap.followed_by(&effect).shown_by(line)).chain([swap.clone()]).collect()
}
