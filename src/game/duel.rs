//! What the larger games for two share: both sides of a feature, and diagrams.

use super::grid::GAPS;
use super::{Grid, LONGEST_TRIED, Side, Size};
use crate::error::{Result, refuse};
use crate::text::{self, quoted};

/// Each side, with the sign that its things have for `me`.
#[inline(always)]
pub fn both(me: Side) -> [(Side, f64); 2] {
    [(me, 1.0), (me ^ 1, -1.0)]
}

/// The index of each set bit, from the lowest.
#[inline(always)]
pub fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The code of a cell in a diagram of discs: 0 if it is empty, and otherwise the side plus 1.
/// `signs` has each side's characters.
pub fn disc_code(cell: &str, signs: [&str; 2]) -> Option<u8> {
    let c = cell.parse::<char>().ok()?.to_ascii_lowercase();
    [".-_·", signs[0], signs[1]].iter().position(|signs| signs.contains(c)).map(|code| code as u8)
}

#[derive(Default)]
pub struct Diagram {
    /// As [`disc_code`] gives them. Rows may be missing at the top.
    pub cells: Vec<u8>,
    /// The side to move, if it is stated.
    pub turn: Option<Side>,
    /// A title or a note was passed over. Rule lines and the names of columns do not count.
    pub skipped: bool,
}

pub fn read_diagram(text: &str, grid: &Grid) -> Result<Diagram> {
    let (mut diagram, width) = (Diagram::default(), grid.width);
    let code = |c: char| (grid.code)(c.encode_utf8(&mut [0; 4]));
    let is_rule = |line: &str| {
        text::is_rule(line) || (line.contains('|') && line.contains("---") && line.matches('|').count() > 2)
    };
    for line in text::rows(text)?.iter().filter(|line| !is_rule(line) && !grid.is_labels(line)) {
        let lower = line.to_lowercase().replace("to move", "").replace('…', "...");
        let words = [("black", "x"), ("white", "o"), ("red", "x"), ("yellow", "o")];
        let plain = words.iter().fold(lower, |line, (word, sign)| line.replace(word, sign));
        let plain: String = plain.chars().filter(|&c| !"\"'[]".contains(c)).collect();
        let row = without_numbers(&plain, width);
        let signs = signs_of(row, width, plain.starts_with(|c: char| c.is_ascii_digit()));
        let number = diagram.cells.len() / width + 1;
        if let Some(&foreign) = signs.iter().find(|&&c| code(c).is_none()) {
            // Below the first row, only a note with a number in it, such as the score, is expected.
            if !(grid.is_title(row) && (diagram.cells.is_empty() || foreign.is_ascii_digit())) {
                refuse!("Row {number} has {}, where a cell is X, O or a dot.", quoted(&foreign.to_string()));
            }
            diagram.skipped = true;
            continue;
        }
        diagram.skipped |= signs.is_empty() && row.len() < plain.trim().len();
        let mut own: Vec<u8> = signs.into_iter().filter_map(code).collect();
        if own.len() % width == 1 && own.last() != Some(&0) && diagram.turn.is_none() {
            diagram.turn = own.pop().map(|code| code - 1);
        }
        if !own.len().is_multiple_of(width) {
            refuse!("Row {number} has {} cells, but the board is {width} wide.", own.len());
        }
        diagram.cells.extend(own);
    }
    Ok(diagram)
}

/// The size of a diagram of several rows, whatever the `grid`'s width. If no width reads it, the likeliest.
pub fn diagram_shape(text: &str, grid: &Grid) -> Option<Size> {
    let read = |width: usize| {
        let height = read_diagram(text, &Grid { width, ..*grid }).ok()?.cells.len() / width;
        (height > 0).then_some(Size::new(width, height))
    };
    let rows = text::rows(text).ok().filter(|rows| !grid.has_blank_edge(rows))?;
    let length = |row: &String| {
        let cells = row.split_inclusive(|_| true).filter_map(grid.code).count();
        if 2 * row.matches(char::is_alphanumeric).count() > 3 * cells { 0 } else { cells }
    };
    let exact = (2..=LONGEST_TRIED).rev().find_map(read);
    let size = exact.or_else(|| Size::nearest_to(&rows.iter().map(length).collect::<Vec<_>>()))?;
    // A table is as wide as its fields. Read narrower, a last column would pass for numbers or the side to move.
    let fields =
        |row: &String| row.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).split(GAPS).count();
    let is_numbered = rows.iter().filter(|row| row.trim_start().starts_with(char::is_numeric)).count() > 1;
    let is_cut = rows.iter().rev().skip(1).any(|row| fields(row) > size.width + usize::from(is_numbered));
    // One long line also reads as several short rows.
    (size.height > 1 && size.height <= rows.len() && !is_cut).then_some(size)
}

/// Digits at its ends number a row, unless it needs them to be as wide as the board.
fn without_numbers(line: &str, width: usize) -> &str {
    let fields: Vec<usize> =
        line.split(text::SEPARATORS).map(|field| field.matches(|c| c != ' ').count()).collect();
    let is_as_wide = fields == [width] || (fields.len() == width && fields.iter().all(|&signs| signs <= 1));
    line.trim_matches(|c: char| c == ' ' || (c.is_ascii_digit() && !is_as_wide))
}

/// A character for each cell, with a dot for a table's blank one.
fn signs_of(row: &str, width: usize, was_numbered: bool) -> Vec<char> {
    let row = text::unframed(row).unwrap_or(row);
    let mut fields: Vec<&str> = row.split(text::SEPARATORS).map(str::trim).collect();
    let is_table = fields.len() >= width;
    if fields.len() > width && was_numbered && fields[0].is_empty() {
        fields.remove(0);
    }
    while fields.len() > width && fields.last() == Some(&"") {
        fields.pop();
    }
    let signs =
        fields.iter().flat_map(|&field| if field.is_empty() && is_table { "." } else { field }.chars());
    signs.filter(|&c| c != ' ').collect()
}

/// Rows split by `/`, as [`read_diagram`] reads them.
pub fn write_diagram(cells: &[u8], width: usize, empty: char) -> String {
    let sign = |&code: &u8| *[empty, 'X', 'O'].get(usize::from(code)).unwrap_or(&empty);
    cells.chunks(width).map(|row| row.iter().map(sign).collect::<String>()).collect::<Vec<_>>().join("/")
}
