//! A position as the moves played, or as all cells and the side to move, which moves may follow.
//! X is Black and O is White.

use super::board::{Board, Discs, Plain};
use super::{Othello, PASS};
use crate::error::{Error, Result, refuse};
use crate::game::{
    Actor, Diagram, Grid, Move, Notation, Options, Rules, Size, Transcript, Twin, diagram_shape, disc_code,
    read_diagram,
};
use crate::text::{self, quoted};

const GRID: Grid = Grid { width: 8, code: |cell| disc_code(cell, ["xb*●", "ow○"]), packed: true };

fn grid(board: impl Board) -> Grid {
    Grid { width: board.masks().side as usize, ..GRID }
}

pub fn shape(text: &str) -> Option<Size> {
    let in_one_line = |side: &usize| {
        read_diagram(text, &Grid { width: *side, ..GRID }).is_ok_and(|own| own.cells.len() == side * side)
    };
    let side = [6, 8, 10].into_iter().find(in_one_line);
    side.map(|side| Size::new(side, side))
        .or_else(|| diagram_shape(text, &GRID).filter(|size| size.width != GRID.width))
}

pub fn read<S: Board>(board: S, text: &str) -> Result<Othello<S>> {
    read_noting(board, text, &mut Vec::new()).map(|(game, _)| game)
}

pub fn skips_line(text: &str, options: &Options) -> bool {
    let size = Othello::SIZES.asked(options).unwrap_or(Othello::SIZES.usual);
    if cfg!(small_engine) { skips(super::Usual, text) } else { skips(Plain::with_side(size.width), text) }
}

fn skips(board: impl Board, text: &str) -> bool {
    read_noting(board, text, &mut Vec::new()).is_ok_and(|(_, skipped)| skipped)
}

pub fn transcript(board: impl Board, text: &str) -> Option<Transcript> {
    let mut played = Vec::new();
    read_noting(board, text, &mut played).ok()?;
    let moves = played.iter().map(|(game, step)| game.move_text(*step)).collect();
    Some(Transcript { start: Some(played.first()?.0.text()), record: None, moves })
}

/// The moves that lead to a position, each with the board that it is made on.
type Played<S> = Vec<(Othello<S>, Move)>;

/// The position, and whether a line was skipped.
fn read_noting<S: Board>(board: S, text: &str, played: &mut Played<S>) -> Result<(Othello<S>, bool)> {
    text::rows(text)?;
    let (text, has_more_games) = first_game(text)?;
    let lines = text::rows(text)?;
    let (game, skipped) = if let Some(read) = read_board_and_tail(board, &lines, played)? {
        read
    } else if lines.is_empty() || (lines.iter().any(|line| has_move(line)) && !text.contains("---")) {
        let has_title = lines.first().is_some_and(|line| !has_move(line) && grid(board).is_title(line));
        (replay(Othello::first(board), &lines[usize::from(has_title)..].join(" "), played)?, has_title)
    } else {
        read_board(board, text)?
    };
    Ok((game, skipped || has_more_games))
}

fn has_move(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
}

/// The name of the tag that `text` starts with, as in `[Black "Tamenori"]`, and what follows the tag.
fn split_tag(text: &str) -> Option<(&str, &str)> {
    let inside =
        text.trim_start_matches(|c: char| c.is_whitespace() || text::is_invisible(c)).strip_prefix('[')?;
    let (name, value) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphanumeric())?);
    let (_, rest) = value.trim_start().strip_prefix('"')?.split_once("\"]")?;
    (!name.is_empty()).then_some((name, rest))
}

/// What lies between the first game's tags and the next game's, and whether there is a next game.
fn first_game(mut text: &str) -> Result<(&str, bool)> {
    while let Some((name, rest)) = split_tag(text) {
        if ["fen", "board", "position"].iter().any(|known| known.eq_ignore_ascii_case(name)) {
            refuse!(
                "The tag {} is not read. Give the cells and the side to move, and then the moves.",
                quoted(name)
            );
        }
        text = rest;
    }
    let next = text.match_indices('[').map(|found| found.0).find(|&at| split_tag(&text[at..]).is_some());
    Ok(match next {
        Some(at) if has_move(&text[..at]) => (&text[..at], true),
        _ => (text, false),
    })
}

/// Reads all cells, bare, and the side, if moves follow them, or a `;` and the scores of a line of OBF.
fn read_board_and_tail<S: Board>(
    board: S,
    lines: &[String],
    played: &mut Played<S>,
) -> Result<Option<(Othello<S>, bool)>> {
    let (text, mut start) = (lines.join("\n"), 0);
    for line in lines {
        if let Some((cells, tail)) = split_board(&text[start..], grid(board).width.pow(2)) {
            let (game, _) = read_board(board, cells)?;
            let (first_line, more) = tail.split_once('\n').unwrap_or((tail, ""));
            let first_word = first_line.trim_start_matches([';', ' ', '\t']).split(' ').next().unwrap_or("");
            let is_moves = has_move(first_word) || (first_word.ends_with('.') && has_move(first_line));
            if tail.starts_with(';') && (first_line.contains(':') || !is_moves) {
                return Ok(Some((game, start > 0 || !more.is_empty())));
            }
            if tail.contains(':') {
                refuse!("The moves after the board have scores. Put a ; before them, as in X; A2:+38.");
            }
            return Ok(Some((replay(game, tail, played)?, start > 0)));
        }
        if !grid(board).is_title(line) {
            break;
        }
        start += line.len() + 1;
    }
    Ok(None)
}

fn split_board(text: &str, count: usize) -> Option<(&str, &str)> {
    let is_cell = |c: char| (GRID.code)(c.encode_utf8(&mut [0; 4])).is_some();
    let mut signs = text.char_indices().filter(|sign| !sign.1.is_whitespace());
    if !signs.by_ref().take(count).all(|sign| is_cell(sign.1)) {
        return None;
    }
    let (mut end, side) = signs.next()?;
    // The b of the move b3 is not Black.
    if is_cell(side) && !text[end + side.len_utf8()..].starts_with(|c: char| c.is_ascii_digit()) {
        end = signs.next()?.0;
    }
    let (board, tail) = text.split_at(end);
    (tail.starts_with(';') || has_move(tail)).then_some((board, tail))
}

fn read_board<S: Board>(board: S, text: &str) -> Result<(Othello<S>, bool)> {
    let Diagram { cells, turn, skipped } = read_diagram(text, &grid(board))?;
    let side = grid(board).width;
    if cells.len() != side * side {
        refuse!(
            "There are {} cells, not {}. Give {side} rows of X, O and -, or the moves played, as in f5d6c3.",
            cells.len(),
            side * side
        );
    }
    let holding = |code: u8| (0..).zip(&cells).filter(move |cell| *cell.1 == code);
    let discs = [1, 2].map(|code| holding(code).fold(S::Discs::NONE, |all, cell| all | S::Discs::at(cell.0)));
    // Without a pass, Black moves when the discs are even in number.
    Ok((Othello::new(board, discs, turn.unwrap_or(((discs[0] | discs[1]).count() % 2) as u8)), skipped))
}

/// A transcript may number its moves, and leave its passes out.
fn replay<S: Board>(mut game: Othello<S>, moves: &str, played: &mut Played<S>) -> Result<Othello<S>> {
    let mut number = 0;
    let lower = moves.to_lowercase().replace("pass", "pa").replace("--", "pa");
    let mut rest = lower.chars().peekable();
    while let Some(first) = rest.find(|c| c.is_alphabetic()) {
        let second = rest.next();
        let tenth = rest.next_if(|&c| c == '0' && second == Some('1') && game.side() > 9);
        let word = String::from_iter([Some(first), second, tenth].into_iter().flatten());
        if !game.legal.any() && matches!(game.actor(), Actor::Player(_)) && first != 'p' {
            played.push((game, PASS));
            game.play(PASS);
        }
        number += 1;
        let step = game.read_move(&word).map_err(|error| Error::new(format!("Move {number}: {error}")))?;
        played.push((game, step));
        game.play(step);
    }
    Ok(Othello::new(game.board, game.discs, game.turn))
}
