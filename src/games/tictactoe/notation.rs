//! Positions and moves as text. A board is written one way, and read however it was typed or pasted.

use super::board::{Board, O, X};
use crate::error::{Result, refuse};
use crate::game::{Grid, Side};
use crate::text::{self, SEPARATORS, is_dashes, is_filler, is_rule, quoted, same_name, trimmed, unframed};

pub const GRID: Grid = Grid { width: 3, code: |cell| cell.parse().ok().and_then(code), packed: true };

/// Each cell's key on a numeric keypad.
pub const KEYS: [&str; 9] = ["7", "8", "9", "4", "5", "6", "1", "2", "3"];
pub const LABELS: [&str; 9] =
    ["Top left", "Top", "Top right", "Left", "Centre", "Right", "Bottom left", "Bottom", "Bottom right"];

/// Writes any picture codes at all, leaving it to [`read_position`] to say what is wrong with them.
pub fn write_position(codes: &[u8], starter: Side) -> String {
    let mut text = String::new();
    for (cell, &code) in codes.iter().enumerate() {
        if cell > 0 && cell % 3 == 0 {
            text.push('/');
        }
        text.push(['.', 'X', 'O', '?'][usize::from(code.min(3))]);
    }
    if starter == O && Board::from_codes(codes).implied_turn().is_none() {
        text += " O";
    }
    text
}

/// A cell by its key or its label.
pub fn read_cell(text: &str) -> Result<usize> {
    let word = trimmed(text);
    let word = if same_name(word, "center") { "centre" } else { word };
    match (0..9).find(|&cell| KEYS[cell] == word || same_name(LABELS[cell], word)) {
        Some(cell) => Ok(cell),
        None => refuse!(
            "There is no move {}. Use the keys of a numeric keypad: 7 8 9 is the top row, 1 2 3 the bottom.",
            quoted(word)
        ),
    }
}

pub fn read_side(text: &str) -> Result<Side> {
    match side(trimmed(text)) {
        Some(side) => Ok(side),
        None => refuse!("The turn must be X or O, not {}.", quoted(text)),
    }
}

/// The board, and the side to move if the text ends with one.
pub fn read_position(text: &str) -> Result<(Board, Option<Side>)> {
    let rows = text::pasted_rows(text, blanks_as_dots, is_rule)?;
    let mut rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    let as_cells = read_board(&rows).map(|board| (board, None));
    let Some((rest, turn)) = rows.pop().and_then(split_turn) else { return as_cells };
    rows.extend(Some(rest).filter(|rest| !is_rule(rest) && !is_filler(rest)));
    let with_turn = read_board(&rows).map(|board| (board, Some(turn)));
    // After cells that touch each other, a mark that stands apart is not one of them.
    let stands_apart = rest.chars().nth(1).is_some() && !rest.contains(' ') && !rest.contains(SEPARATORS);
    if stands_apart || (as_cells.is_err() && with_turn.is_ok()) { with_turn } else { as_cells }
}

/// A cell's picture code.
fn code(c: char) -> Option<u8> {
    match c {
        '.' | '-' | '_' | '·' => Some(0),
        'X' | 'x' | '×' => Some(1),
        'O' | 'o' | '0' | '○' => Some(2),
        _ => None,
    }
}

fn side(word: &str) -> Option<Side> {
    match (GRID.code)(word) {
        Some(1) => Some(X),
        Some(2) => Some(O),
        _ => None,
    }
}

/// Takes a lone mark off the end of a row, unless a separator makes it a cell.
fn split_turn(row: &str) -> Option<(&str, Side)> {
    let row = row.trim_matches(' ');
    let (rest, word) = row.rsplit_once(' ').unwrap_or(("", row));
    let rest = rest.trim_end_matches(' ');
    let is_cell = rest.ends_with(SEPARATORS) && unframed(rest).is_none();
    side(word).filter(|_| !is_cell).map(|turn| (rest, turn))
}

/// Spells an empty cell of an array as the notation does.
fn blanks_as_dots(line: String) -> String {
    ["\"\"", "\" \"", "null", "NULL", "None"].iter().fold(line, |line, blank| line.replace(blank, "."))
}

pub fn has_title(text: &str) -> bool {
    let rows = text::pasted_rows(text, blanks_as_dots, is_rule).unwrap_or_default();
    rows.len() > 1 && GRID.is_title(&rows[0])
}

/// Drops a title, and lines of dashes where they cannot be rows of empty cells.
fn drop_extra_rows(rows: &mut Vec<&str>) -> Result<()> {
    if rows.len() > 3 {
        rows.retain(|row| !is_dashes(row) || text::grid(&[row], marks)[0].len() == 3);
    }
    while !matches!(rows.len(), 0 | 1 | 3 | 9) && GRID.is_title(rows[0]) {
        let title = rows.remove(0);
        let lower = title.to_ascii_lowercase();
        let names_a_side =
            lower.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word == "x" || word == "o");
        if names_a_side && ["move", "turn", "play"].iter().any(|word| lower.contains(word)) {
            refuse!("{} may be a title or name the side to move. Put X or O after the board.", quoted(title));
        }
    }
    text::drop_margin(rows, 3);
    if rows.len() == 5 && is_dashes(rows[1]) && is_dashes(rows[3]) {
        *rows = vec![rows[0], rows[2], rows[4]];
    }
    Ok(())
}

/// Reads three rows, one, or a row for each cell as in indented JSON.
fn read_board(rows: &[&str]) -> Result<Board> {
    let mut rows = rows.to_vec();
    drop_extra_rows(&mut rows)?;
    let width = match rows.len() {
        0 => refuse!("This position has no cells. Write nine of X, O and . as in X.O/.../.X."),
        count @ (1 | 3 | 9) => 9 / count,
        count => refuse!("This board has {count} rows, but needs 3. Write ... for an empty row."),
    };
    let grid = text::grid(&rows, marks);
    if grid.iter().all(|cells| cells.len() > width && cells[0].is_empty() && cells.last() == Some(&"")) {
        refuse!("It is unclear which blank columns belong to the board. Write . in its empty cells.");
    }
    let mut codes = Vec::new();
    for (mut cells, number) in grid.into_iter().zip(1..) {
        while cells.len() > width && cells.last() == Some(&"") {
            cells.pop();
        }
        let count = cells.len();
        let plural = if count == 1 { "" } else { "s" };
        match width {
            _ if count == width => {}
            9 => {
                refuse!("This line has {count} cell{plural}, but a board needs 9. Write . for an empty cell.")
            }
            3 => refuse!("Row {number} has {count} cell{plural}, but needs 3. Write . for an empty cell."),
            _ => refuse!("This board has 9 rows, but needs 3."),
        }
        for cell in cells {
            let (row, column) = (codes.len() / 3 + 1, codes.len() % 3 + 1);
            match cell.chars().next().map_or(Some(0), code) {
                Some(code) => codes.push(code),
                None => refuse!(
                    "Row {row}, column {column}: {} is not a mark. Write X, O, or . for an empty cell.",
                    quoted(cell)
                ),
            }
        }
    }
    Ok(Board::from_codes(&codes))
}

/// Each character but a space is a cell.
fn marks(field: &str) -> Vec<&str> {
    field.matches(|c| c != ' ').collect()
}
