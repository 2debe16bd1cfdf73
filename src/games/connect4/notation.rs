//! A position as the columns played, or as a diagram in which X is Red and O is Yellow.

use super::board::{BOTTOM, bit, has_four};
use super::{ConnectFour, NAMES};
use crate::error::{Error, Result, refuse};
use crate::game::{
    Diagram, Grid, Notation, Rules, Side, Transcript, bits, disc_code, read_diagram, write_diagram,
};
use crate::text;

pub const GRID: Grid = Grid { width: 7, code: |cell| disc_code(cell, ["xr🔴", "oy🟡"]), packed: true };

/// With as many discs on each side, the side that began is to move. That is Red unless `O` follows.
pub fn write(cells: &[u8], starter: Side) -> String {
    let count = |code: u8| cells.iter().filter(|&&cell| cell == code).count();
    write_diagram(cells, 7, '.') + if count(1) == count(2) && starter == 1 { " O" } else { "" }
}

/// The columns played, unless `text` is a diagram, and whether a title comes before them.
fn columns(text: &str) -> Result<Option<(String, bool)>> {
    let lines = text::rows(text)?;
    // Seven fields with a blank before the last digit are a spreadsheet's row of cells.
    let is_row = |line: &str| {
        line.split(text::SEPARATORS).count() == 7
            && line.trim_end_matches(text::SEPARATORS).split(text::SEPARATORS).any(str::is_empty)
    };
    let is_moves =
        |line: &String| !is_row(line) && line.chars().all(|c| c.is_ascii_digit() || " ,;-\t\"[]".contains(c));
    // One letter among digits is a slip in the moves.
    let has_words =
        |line: &str| line.matches(char::is_alphabetic).count() > usize::from(line.contains(char::is_numeric));
    let has_title = lines.len() > 1 && has_words(&lines[0]) && GRID.is_title(&lines[0]);
    let moves = &lines[usize::from(has_title)..];
    Ok((moves.iter().all(is_moves) && !moves.concat().contains("--")).then(|| (moves.concat(), has_title)))
}

pub fn skips_line(text: &str) -> bool {
    match columns(text) {
        Ok(Some((_, has_title))) => has_title,
        _ => read_diagram(text, &GRID).is_ok_and(|diagram| diagram.skipped),
    }
}

pub fn transcript(text: &str) -> Option<Transcript> {
    let moves = columns(text).ok()??.0.chars().filter(char::is_ascii_digit).map(String::from).collect();
    Some(Transcript { start: None, record: None, moves })
}

pub fn read(text: &str) -> Result<ConnectFour> {
    if let Some((columns, _)) = columns(text)? {
        return replay(&columns);
    }
    let Diagram { cells, turn: stated, .. } = read_diagram(text, &GRID)?;
    if cells.is_empty() || cells.len() > 42 {
        refuse!("Give the columns played, as in 4453, or a diagram of up to 6 rows of X, O and dots.");
    }
    let mut game = ConnectFour::default();
    for (index, &code) in cells.iter().enumerate().filter(|cell| *cell.1 != 0) {
        game.discs[usize::from(code - 1)] |= 1 << bit(42 - cells.len() + index);
    }
    if let Some(loose) = bits(game.filled() & !(game.filled() << 1 | BOTTOM)).next() {
        refuse!(
            "The disc in column {}, row {} from the bottom, has nothing under it.",
            loose / 7 + 1,
            loose % 7 + 1
        );
    }
    let [reds, yellows] = game.discs.map(u64::count_ones);
    if reds.abs_diff(yellows) > 1 {
        refuse!("Red has {reds} discs and Yellow {yellows}, but the counts differ by at most one.");
    }
    let behind = (reds != yellows).then_some(Side::from(reds > yellows));
    game.turn = stated.or(behind).unwrap_or(has_four(game.of(0)).into());
    let name = NAMES[usize::from(game.turn)];
    if behind.is_some_and(|side| side != game.turn) {
        refuse!("It cannot be {name}'s turn, since {name} has more discs.");
    }
    if has_four(game.of(game.turn)) {
        refuse!("Play went on after {name} had won.");
    }
    Ok(game)
}

fn replay(columns: &str) -> Result<ConnectFour> {
    if columns.split_whitespace().any(|word| word.len() > 1 && word.starts_with('-')) {
        refuse!("A negative number is no column. Give the columns played, without a score.");
    }
    let mut game = ConnectFour::default();
    for (index, digit) in columns.chars().filter(char::is_ascii_digit).enumerate() {
        let step = game
            .read_move(&digit.to_string())
            .map_err(|error| Error::new(format!("Move {}: {error}", index + 1)))?;
        game.play(step);
    }
    Ok(ConnectFour { last: 0, ..game })
}
