//! A position is a diagram of X, O and dots, or the moves played. A move is a cell, as in `h8`, or a column's number.

use super::Mnk;
use super::geometry::Variant;
use crate::error::{Error, Result, refuse};
use crate::game::{
    Actor, Cell, Diagram, Grid, Move, Notation, Rules, Side, Size, read_diagram, write_diagram,
};
use crate::text::{self, quoted, trimmed};

fn grid(variant: &Variant, width: usize) -> Grid {
    Grid { width, code: variant.code, packed: true }
}

pub fn skips_line(variant: &Variant, text: &str) -> bool {
    read_diagram(text, &grid(variant, variant.usual.width)).is_ok_and(|diagram| diagram.skipped)
}

/// The moves that `text` lists, unless it is a diagram. Up to nine columns need no spaces between them.
pub fn moves_in(game: &Mnk, text: &str) -> Option<Vec<String>> {
    let text = text::rows(text).ok()?.join(" ").replace(text::SEPARATORS, " ").to_lowercase();
    let is_move = |word: &str| match game.geometry.variant.drops {
        true => word.bytes().all(|byte| byte.is_ascii_digit()),
        false => matches!(word.as_bytes(), [b'a'..=b'w', b'0'..=b'9', ..]),
    };
    let is_number = |word: &&str| word.strip_suffix('.').is_some_and(|digits| digits.parse::<u16>().is_ok());
    let words: Vec<&str> = text.split_whitespace().filter(|word| !is_number(word)).collect();
    let mut moves: Vec<String> = Vec::new();
    for word in words {
        is_move(word).then_some(())?;
        for (index, sign) in word.chars().enumerate() {
            let goes_on =
                index > 0 && if game.geometry.variant.drops { sign == '0' } else { sign.is_ascii_digit() };
            match moves.last_mut().filter(|_| goes_on) {
                Some(last) => last.push(sign),
                None => moves.push(sign.into()),
            }
        }
    }
    Some(moves)
}

pub fn read(mut game: Mnk, text: &str) -> Result<Mnk> {
    let Some(moves) = moves_in(&game, text) else { return read_board(game, text) };
    for (number, text) in (1..).zip(moves) {
        game.play(game.read_move(&text).map_err(|error| Error::new(format!("Move {number}: {error}")))?);
    }
    Ok(Mnk { last: None, ..game })
}

fn read_board(mut game: Mnk, text: &str) -> Result<Mnk> {
    let (variant, size) = (game.geometry.variant, game.geometry.size);
    let Diagram { cells, turn: stated, .. } = read_diagram(text, &grid(variant, size.width))?;
    if cells.is_empty() || cells.len() > size.cells() || (cells.len() < size.cells() && !variant.drops) {
        let rows = cells.len() / size.width;
        refuse!(
            "This board has {rows} rows, but needs {}, of X, O and dots. Or give the moves played.",
            size.height
        );
    }
    let first = (size.cells() - cells.len()) as Cell;
    (first..).zip(&cells).filter(|cell| *cell.1 != 0).for_each(|(cell, code)| game.put(cell, code - 1));
    let is_loose =
        |&cell: &Cell| game.code(cell) == 0 && game.geometry.above(cell).is_some_and(|up| game.code(up) != 0);
    if let Some(gap) = game.geometry.all_cells().find(is_loose).filter(|_| variant.drops) {
        let (column, row) = (usize::from(gap) % size.width + 1, game.geometry.row(gap) + 2);
        refuse!("The disc in column {column}, row {row} from the bottom, has nothing under it.");
    }
    let ([xs, os], names) = (game.piece_counts(), variant.info.sides);
    if xs.abs_diff(os) > 1 {
        refuse!("{} has {xs} and {} has {os}, but the counts differ by at most one.", names[0], names[1]);
    }
    let behind = (xs != os).then_some(Side::from(xs > os));
    game.turn = stated.or(behind).unwrap_or(game.has_won(0).into());
    game.check_turn()?;
    Ok(game)
}

impl Mnk {
    pub(super) fn piece_counts(&self) -> [usize; 2] {
        [1, 2].map(|code| self.codes().iter().filter(|&&own| own == code).count())
    }

    pub(super) fn check_turn(&self) -> Result<()> {
        let (counts, name) = (self.piece_counts(), self.geometry.variant.info.sides[usize::from(self.turn)]);
        if counts[usize::from(self.turn)] > counts[usize::from(self.turn ^ 1)] {
            refuse!("It cannot be {name}'s turn, since {name} has more on the board.");
        }
        if self.has_won(self.turn) {
            refuse!("Play went on after {name} had won.");
        }
        Ok(())
    }

    fn read_column(&self, text: &str) -> Result<Move> {
        let (lower, width) = (trimmed(text).to_ascii_lowercase(), self.geometry.size.width as u32);
        let word = lower.trim_start_matches("column").trim();
        let by_letter = word.parse::<char>().ok().and_then(|letter| letter.to_digit(36)?.checked_sub(9));
        match word.parse().ok().or(by_letter) {
            Some(number) if (1..=width).contains(&number) => Ok(Move(number - 1)),
            _ => refuse!("{} is not a column. They are numbered 1 to {width}.", quoted(text)),
        }
    }
}

impl Notation for Mnk {
    fn text(&self) -> String {
        self.text_with(self.codes())
    }

    fn size(&self) -> Option<Size> {
        Some(self.geometry.size).filter(|&size| size != self.geometry.variant.usual)
    }

    /// With as many pieces on each side, the side that began is to move. That is the first unless `O` follows.
    fn text_with(&self, cells: &[u8]) -> String {
        let [xs, os] = self.piece_counts();
        let (starter, count) =
            (self.turn ^ Side::from(xs != os), |code| cells.iter().filter(|&&own| own == code).count());
        write_diagram(cells, self.geometry.size.width, '.')
            + if count(1) == count(2) && starter == 1 { " O" } else { "" }
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let (size, drops) = (self.geometry.size, self.geometry.variant.drops);
        let step = match size.cell(text) {
            _ if drops => self.read_column(text)?,
            Some(cell) => Move(cell.into()),
            None => {
                let last = size.name(size.width as Cell - 1);
                refuse!("{} is not a move. Give a cell from a1, at the bottom left, to {last}.", quoted(text))
            }
        };
        match (self.actor(), self.landing(step)) {
            (Actor::Nobody(_), _) => refuse!("The game is already over."),
            (_, None) => {
                refuse!("{} is {}.", self.move_label(step), if drops { "full" } else { "already taken" })
            }
            _ => Ok(step),
        }
    }

    fn move_text(&self, Move(code): Move) -> String {
        if self.geometry.variant.drops {
            (code + 1).to_string()
        } else {
            self.geometry.size.name(code as Cell)
        }
    }

    fn move_label(&self, step: Move) -> String {
        [if self.geometry.variant.drops { "Column " } else { "" }, &self.move_text(step)].concat()
    }

    fn prompt(&self) -> String {
        format!("{} moves", self.geometry.variant.info.sides[usize::from(self.turn)])
    }
}
