//! Reading a position as people type and paste it. `notes` takes out tokens such as `hold=L`,
//! `layout` tells the rows from a title and the queue, and this file checks what is left.

mod layout;
mod notes;

use super::Tetris;
use super::board::{Board, MAX_HEIGHT, MAX_WIDTH, MIN_SIDE, OVERHANG_ROWS, Overhang, entry_cells};
use super::picture::{Colours, UNKNOWN_PIECE};
use super::pieces::{Bag, Piece};
use crate::error::{Result, refuse};
use crate::game::{Options, Size};
use crate::text::{self, quoted};
use notes::Notes;

const DEFAULT_WIDTH: usize = 10;
const DEFAULT_HEIGHT: usize = 20;
const DEFAULT_PREVIEW: u32 = 1;
const MAX_PREVIEW: u32 = 5;

pub fn position(text: &str, options: &Options) -> Result<Tetris> {
    let preview = options.preview.unwrap_or(DEFAULT_PREVIEW);
    if preview > MAX_PREVIEW {
        refuse!("The preview shows 0 to {MAX_PREVIEW} pieces, not {preview}.");
    }
    let size = options.size.as_deref().map(size).transpose()?;

    let lines = text::rows(text)?;
    let mut notes = Notes::default();
    let rows = layout::rows(&lines, size.map(|size| size.0), &mut notes)?;
    let (width, height) = dimensions(&rows, size)?;

    let mut colours = Box::<Colours>::default();
    let mut stack = vec![0; rows.len()];
    for (index, row) in rows.iter().enumerate() {
        let y = rows.len() - 1 - index;
        // A losing piece clears nothing, but it never reaches down to the floor.
        if !(row.contains(&0) || notes.over && y > 0) {
            let lettered = !row.contains(&UNKNOWN_PIECE);
            let hint = if lettered { " If these letters are the queue, put queue= before them." } else { "" };
            refuse!("Row {} from the top is full, so it would have cleared.{hint}", index + 1);
        }
        colours.now[y][..width].copy_from_slice(row);
        stack[y] = filled_bits(row);
    }
    let overhang = overhang(&notes.above, width)?;
    for (colours, row) in colours.now[height..].iter_mut().zip(notes.above.iter().rev()) {
        colours[..width].copy_from_slice(row);
    }
    Ok(Tetris {
        board: Board::new(width, height, &stack).with_overhang(overhang),
        queue: notes.queue.unwrap_or_default(),
        preview: preview as u8,
        bag: notes.bag.or((options.bag == Some(true)).then(Bag::default)),
        guideline: options.guideline == Some(true),
        streak: (options.bonuses == Some(true)).then_some(notes.streak),
        points: (0, 0),
        hold: notes.hold,
        hold_used: notes.hold_used,
        over: notes.over,
        height_from_rows: size.is_none() && height != DEFAULT_HEIGHT,
        placed: None,
        cleared: 0,
        colours: Some(colours),
    })
}

fn filled_bits(row: &[u8]) -> u16 {
    row.iter().rev().fold(0, |bits, &code| bits << 1 | u16::from(code != 0))
}

fn overhang(rows: &[Vec<u8>], width: usize) -> Result<Overhang> {
    if rows.len() > OVERHANG_ROWS || rows.iter().any(|row| row.len() != width) {
        refuse!("After above= come up to {OVERHANG_ROWS} rows of {width} cells, split by commas.");
    }
    let mut overhang = Overhang::default();
    for (bits, row) in overhang.iter_mut().zip(rows.iter().rev()) {
        *bits = filled_bits(row);
        if *bits & entry_cells(width) != 0 {
            refuse!("No cell can stay above the four middle columns, where pieces enter.");
        }
    }
    Ok(overhang)
}

pub fn has_title(text: &str, options: &Options) -> bool {
    let width = options.size.as_deref().and_then(|text| size(text).ok()).map(|size| size.0);
    let mut notes = Notes::default();
    text::rows(text).and_then(|lines| layout::rows(&lines, width, &mut notes)).is_ok() && notes.has_title
}

fn size(text: &str) -> Result<(usize, usize)> {
    let Some(Size { width, height }) =
        Size::read(text).filter(|_| text::trimmed(text).parse::<u32>().is_err())
    else {
        refuse!("{} is not a size. Write the width and then the height, as in 10x20.", quoted(text));
    };
    if !(MIN_SIDE..=MAX_WIDTH).contains(&width) || !(MIN_SIDE..=MAX_HEIGHT).contains(&height) {
        refuse!(
            "The size {} is out of range: a board is {MIN_SIDE} to {MAX_WIDTH} cells wide and {MIN_SIDE} to \
             {MAX_HEIGHT} high.",
            quoted(text)
        );
    }
    Ok((width, height))
}

/// The board's width and height, once the rows are known to fit them.
fn dimensions(rows: &[Vec<u8>], size: Option<(usize, usize)>) -> Result<(usize, usize)> {
    let count = rows.len();
    let typed = (rows.first().map_or(DEFAULT_WIDTH, Vec::len), count.clamp(DEFAULT_HEIGHT, MAX_HEIGHT));
    let (width, height) = size.unwrap_or(typed);
    if let Some(index) = rows.iter().position(|row| row.len() != width) {
        let source = if size.is_some() { "the size asks for" } else { "row 1 has" };
        refuse!("Row {} from the top has a width of {}, but {source} {width}.", index + 1, rows[index].len());
    }
    if !(MIN_SIDE..=MAX_WIDTH).contains(&width) {
        refuse!("The rows have a width of {width}, but a board is {MIN_SIDE} to {MAX_WIDTH} cells wide.");
    }
    if count > height {
        let source = if size.is_some() { "the size allows" } else { "a board has at most" };
        refuse!("There are {count} rows, but {source} {height}.");
    }
    Ok((width, height))
}

/// The code of the cell that a character stands for.
fn cell_code(c: char) -> Option<u8> {
    match c {
        '.' | '_' | '-' | '0' | '·' => Some(0),
        '#' | 'X' | 'x' | '*' | '1' | '█' => Some(UNKNOWN_PIECE),
        _ => Piece::from_letter(c).map(Piece::code),
    }
}

/// What a spreadsheet puts between cells. Two in a row have a blank cell between them.
fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '\t')
}

/// Anything that may stand between or around cells.
fn is_gap(c: char) -> bool {
    is_delimiter(c) || matches!(c, ' ' | '|' | '"')
}

/// What can have no place in a row.
fn is_foreign(c: char) -> bool {
    !is_gap(c) && cell_code(c).is_none()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}
