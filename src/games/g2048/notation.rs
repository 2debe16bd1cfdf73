//! Boards and moves as text. A board is written one way, and read however it was typed or pasted.

use super::board::{Direction, face};
use super::tiles::Step;
use crate::error::{Error, Result, refuse};
use crate::game::{Actor, Grid, Move, Size, in_words};
use crate::text::{self, SEPARATORS, quoted, same_name};

const GRID: Grid = Grid { width: 4, code: |word| read_rank(word).ok(), packed: false };
/// A board's tiles add up to at most the tile of this rank, which is more than a game on 6×6 cells can reach.
const MOST_RANK: u8 = 40;
/// Larger boards are read too, so that they can be refused by their size.
const LONGEST_TRIED: usize = 10;

/// Writes any ranks at all, leaving it to [`read_board`] to say what is wrong with them.
pub fn write_board(ranks: &[u8], width: usize) -> String {
    let mut text = String::new();
    for (cell, &rank) in ranks.iter().enumerate() {
        if cell > 0 {
            text.push(if cell % width == 0 { '/' } else { ' ' });
        }
        text += &if rank < 64 { face(rank).to_string() } else { "?".into() };
    }
    text
}

pub fn read_direction(text: &str) -> Result<Direction> {
    const OTHER_SPELLINGS: [[&str; 5]; 4] = [
        ["l", "←", "⬅", "<", "arrowleft"],
        ["d", "↓", "⬇", "v", "arrowdown"],
        ["r", "→", "➡", ">", "arrowright"],
        ["u", "↑", "⬆", "^", "arrowup"],
    ];
    // U+FE0F follows an arrow that was typed as an emoji.
    let word = text.trim_matches(|c: char| c.is_whitespace() || text::is_invisible(c) || c == '\u{fe0f}');
    let index = match OTHER_SPELLINGS.iter().position(|names| names.iter().any(|n| same_name(n, word))) {
        Some(index) => index,
        None => text::find("move", word, &Direction::NAMES)?,
    };
    Ok(Direction::ALL[index])
}

/// `is_open` says whether a slide changes the board.
pub fn read_slide(text: &str, actor: Actor, is_open: impl Fn(Move) -> bool) -> Result<Move> {
    let direction = read_direction(text)?;
    let step = Step::Slide(direction).pack();
    match actor {
        Actor::Chance => refuse!("A new tile has to appear before the next move."),
        _ if is_open(step) => Ok(step),
        Actor::Nobody(_) => refuse!("The game is over: no tile can move."),
        Actor::Player(_) => {
            refuse!("Nothing moves {}: no tile can slide or merge that way.", direction.name())
        }
    }
}

/// The size that reads the text, or else the likeliest. Cells that are not in rows make a square.
pub fn shape(text: &str, asked: Size) -> Option<Size> {
    let rows = pasted_rows(text).ok().filter(|rows| !GRID.has_blank_edge(rows))?;
    // With the height unknown, a row with a slip in it must not pass for a title.
    let has_cells = |row: &String| words(row).filter(|word| read_rank(word).is_ok()).count() > 1;
    let is_damaged =
        |row: &String| GRID.is_title(row) && (has_cells(row) || row.matches(SEPARATORS).count() > 1);
    let sides = || (2..=LONGEST_TRIED).rev();
    let all = sides().flat_map(|width| sides().map(move |height| Size::new(width, height)));
    let is_in_rows =
        |size: &Size| size.width == size.height || (size.height..size.cells()).contains(&rows.len());
    let all = all.filter(|_| !rows.iter().any(is_damaged));
    let exact =
        [asked].into_iter().chain(all.filter(is_in_rows)).find(|&size| read_board(text, size).is_ok());
    let length = |row: &String| words(row).filter(|word| !word.contains(char::is_alphabetic)).count();
    let nearest = || Size::nearest_to(&rows.iter().map(length).collect::<Vec<_>>());
    exact.or_else(|| nearest().filter(|&size| read_board(text, size).is_err()))
}

pub fn read_board(text: &str, size: Size) -> Result<Vec<u8>> {
    let mut rows = pasted_rows(text)?;
    while starts_with_title(&rows, size) {
        rows.remove(0);
    }
    text::drop_margin(&mut rows, size.height);
    let mut ranks = Vec::new();
    for word in all_cells(&rows, size)? {
        let (row, column) = (ranks.len() / size.width + 1, ranks.len() % size.width + 1);
        match read_rank(word) {
            Ok(rank) => ranks.push(rank),
            Err(cause) => refuse!("Row {row}, column {column}: {} {cause}.", quoted(word)),
        }
    }
    match ranks.iter().map(|&rank| face(rank)).sum::<u64>() {
        0 => refuse!("This board is empty, so nothing can move. Put at least one tile on it."),
        total if total > face(MOST_RANK) => {
            refuse!("These tiles are too large: together they may make 2^{MOST_RANK}.")
        }
        _ => Ok(ranks),
    }
}

/// A cell's rank, or the rest of a sentence that says why it has none.
fn read_rank(word: &str) -> std::result::Result<u8, &'static str> {
    if ["", ".", "-", "_", "·", "null", "none"].iter().any(|blank| blank.eq_ignore_ascii_case(word)) {
        return Ok(0);
    }
    // Tables of floats print 2 as "2.0" or "2.".
    let digits = word.strip_suffix(".0").or(word.strip_suffix('.')).unwrap_or(word);
    match if is_number(digits) { digits.parse().unwrap_or(u64::MAX) } else { 1 } {
        0 => Ok(0),
        value if value > face(MOST_RANK) => Err("is too large: the limit is 2^40"),
        value if value > 1 && value.is_power_of_two() => Ok(value.ilog2() as u8),
        _ => Err("is not a tile. Write 2, 4, 8, 16 and so on, or 0 for an empty cell"),
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit())
}

fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split(|c| c == ' ' || SEPARATORS.contains(&c)).filter(|word| !word.is_empty())
}

/// The rows without brackets, quotes or rule lines.
fn pasted_rows(text: &str) -> Result<Vec<String>> {
    let prepare = |line| join_thousands(line).replace("\"\"", " . ");
    text::pasted_rows(text, prepare, |row| text::is_rule(row) || text::is_dashes(row))
}

/// Turns "2,048" into "2048". This never joins two cells, as no tile's last three digits are a tile.
fn join_thousands(mut line: String) -> String {
    for value in (10..=19).map(face) {
        let digits = value.to_string();
        let (thousands, rest) = digits.split_at(digits.len() - 3);
        for separator in [',', '.', ' ', '\''] {
            line = line.replace(&format!("{thousands}{separator}{rest}"), &digits);
        }
    }
    line
}

/// Only a row to spare can be a title. The game's name is one, although it is also a tile.
fn starts_with_title(rows: &[String], size: Size) -> bool {
    ![0, 1, size.height, size.cells()].contains(&rows.len())
        && (Grid { width: size.width, ..GRID }.is_title(&rows[0])
            || rows[0].trim_matches([' ', '#']) == "2048")
}

pub fn has_title(text: &str, size: Size) -> bool {
    pasted_rows(text).is_ok_and(|rows| starts_with_title(&rows, size))
}

/// The cells in reading order, from all rows, from one, or from a row each as in indented JSON.
fn all_cells(rows: &[String], size: Size) -> Result<Vec<&str>> {
    let (height, empty_row) = (size.height, vec!["0"; size.width].join(" "));
    let width = match rows.len() {
        0 => refuse!("This position has no cells. Write {}, split by /.", rows_in_words(size)),
        count if [1, height, size.cells()].contains(&count) => size.cells() / count,
        count => {
            refuse!("This board has {count} rows, but needs {height}. Write {empty_row} for an empty row.")
        }
    };
    for (row, number) in rows.iter().zip(1..) {
        refuse_doubtful_comma(row, number)?;
    }
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    let mut grid = text::grid(&rows, |field| words(field).collect());
    // A selection from a spreadsheet may be wider than the board.
    while grid.iter().all(|cells| cells.len() > width && cells[0].is_empty()) {
        if grid.iter().all(|cells| cells.last() == Some(&"")) {
            refuse!("It is unclear which blank columns belong to the board. Write 0 in its empty cells.");
        }
        for cells in &mut grid {
            cells.remove(0);
        }
    }
    for (cells, number) in grid.iter_mut().zip(1..) {
        while cells.len() > width && cells.last() == Some(&"") {
            cells.pop();
        }
        if cells.len() != width {
            return Err(wrong_count(rows.len(), number, cells.len(), size));
        }
    }
    Ok(grid.concat())
}

fn rows_in_words(size: Size) -> String {
    format!("{} rows of {} numbers", in_words(size.height), in_words(size.width))
}

fn wrong_count(rows: usize, row: u32, cells: usize, size: Size) -> Error {
    let cells = format!("{cells} cell{}", if cells == 1 { "" } else { "s" });
    Error::new(match rows {
        1 => format!("This line has {cells}, but a board needs {}: {}.", size.cells(), rows_in_words(size)),
        _ if rows == size.height => {
            format!("Row {row} has {cells}, but needs {}. Write 0 for an empty cell.", size.width)
        }
        _ => format!("This board has {rows} rows, but needs {}.", size.height),
    })
}

/// In `2,128 4 8`, the comma may split two cells or be part of a wrong number.
fn refuse_doubtful_comma(row: &str, number: u32) -> Result<()> {
    for word in row.split([' ', ';', '|', '\t']) {
        let halves = word.strip_suffix(',').unwrap_or(word).split_once(',');
        if halves.is_some_and(|(head, tail)| is_number(head) && is_number(tail) && tail.len() == 3) {
            refuse!(
                "Row {number}: {} is ambiguous, as it could be one number or two. Split all cells the same way.",
                quoted(word)
            );
        }
    }
    Ok(())
}
