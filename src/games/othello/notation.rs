//! A position as the moves played, or as 64 cells and the side to move, which moves may follow.
//! X is Black and O is White.

use super::{Othello, PASS};
use crate::error::{Error, Result, refuse};
use crate::game::{
    Actor, Diagram, Game, Grid, Move, Notation, Options, Rules, Transcript, disc_code, read_diagram,
};
use crate::text::{self, quoted};

const GRID: Grid = Grid { width: 8, code: |cell| disc_code(cell, ["xb*●", "ow○"]), packed: true };

pub fn read(text: &str) -> Result<Othello> {
    read_noting(text, &mut Vec::new()).map(|(game, _)| game)
}

pub fn skips_line(text: &str) -> bool {
    read_noting(text, &mut Vec::new()).is_ok_and(|(_, skipped)| skipped)
}

pub fn transcript(text: &str) -> Option<Transcript> {
    let mut played = Played::new();
    read_noting(text, &mut played).ok()?;
    let moves = played.iter().map(|(game, step)| game.move_text(*step)).collect();
    Some(Transcript { start: Some(played.first()?.0.text()), record: None, moves })
}

/// The moves that lead to a position, each with the board that it is made on.
type Played = Vec<(Othello, Move)>;

/// The position, and whether a line was skipped.
fn read_noting(text: &str, played: &mut Played) -> Result<(Othello, bool)> {
    text::rows(text)?;
    let (text, has_more_games) = first_game(text)?;
    let lines = text::rows(text)?;
    let (game, skipped) = if let Some(read) = read_board_and_tail(&lines, played)? {
        read
    } else if lines.is_empty() || (lines.iter().any(|line| has_move(line)) && !text.contains("---")) {
        let has_title = lines.first().is_some_and(|line| !has_move(line) && GRID.is_title(line));
        (
            replay(Othello::start(&Options::default())?, &lines[usize::from(has_title)..].join(" "), played)?,
            has_title,
        )
    } else {
        read_board(text)?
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
                "The tag {} is not read. Give the 64 cells and the side to move, and then the moves.",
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

/// Reads 64 bare cells and the side, if moves follow them, or a `;` and the scores of a line of OBF.
fn read_board_and_tail(lines: &[String], played: &mut Played) -> Result<Option<(Othello, bool)>> {
    let (text, mut start) = (lines.join("\n"), 0);
    for line in lines {
        if let Some((board, tail)) = split_board(&text[start..]) {
            let (game, _) = read_board(board)?;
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
        if !GRID.is_title(line) {
            break;
        }
        start += line.len() + 1;
    }
    Ok(None)
}

fn split_board(text: &str) -> Option<(&str, &str)> {
    let is_cell = |c: char| (GRID.code)(c.encode_utf8(&mut [0; 4])).is_some();
    let mut signs = text.char_indices().filter(|sign| !sign.1.is_whitespace());
    if !signs.by_ref().take(64).all(|sign| is_cell(sign.1)) {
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

fn read_board(text: &str) -> Result<(Othello, bool)> {
    let Diagram { cells, turn, skipped } = read_diagram(text, &GRID)?;
    if cells.len() != 64 {
        refuse!(
            "There are {} cells, not 64. Give 8 rows of X, O and -, or the moves played, as in f5d6c3.",
            cells.len()
        );
    }
    let discs =
        [1, 2].map(|code| cells.iter().rev().fold(0u64, |discs, &own| discs << 1 | u64::from(own == code)));
    // Without a pass, Black moves when the discs are even in number.
    Ok((Othello::new(discs, turn.unwrap_or(((discs[0] | discs[1]).count_ones() % 2) as u8)), skipped))
}

/// A transcript may number its moves, and leave its passes out.
fn replay(mut game: Othello, moves: &str, played: &mut Played) -> Result<Othello> {
    let mut number = 0;
    let lower = moves.to_lowercase().replace("pass", "pa").replace("--", "pa");
    let mut rest = lower.chars();
    while let Some(first) = rest.find(|c| c.is_alphabetic()) {
        let word = String::from_iter([Some(first), rest.next()].into_iter().flatten());
        if game.legal == 0 && matches!(game.actor(), Actor::Player(_)) && first != 'p' {
            played.push((game, PASS));
            game.play(PASS);
        }
        number += 1;
        let step = game.read_move(&word).map_err(|error| Error::new(format!("Move {number}: {error}")))?;
        played.push((game, step));
        game.play(step);
    }
    Ok(Othello::new(game.discs, game.turn))
}
