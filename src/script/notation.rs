//! A position is its rows, then `O` if the second side is to move, and then each extra that is not as it was at the
//! start: `X.K/.O. O ko=3`. A move is its cells and its word, joined by dashes: `c3-d4`.

use super::{Script, Scripted, Standing, Step};
use crate::error::{Error, Result, refuse};
use crate::game::{Cell, Grid, Move, Notation, Rules, Size};
use crate::text::{self, find, quoted, same_name, trimmed};

const MAX_SIDE: usize = 19;
const GAP: &str = "_";
/// So that a picture's byte holds either side's.
const MAX_COUNT: f64 = 127.0;

/// The rows of a position, and its settings.
struct Parts {
    rows: Vec<String>,
    settings: Vec<(String, String)>,
}

impl Parts {
    fn of(text: &str) -> Result<Self> {
        let (mut rows, mut settings) = (Vec::new(), Vec::new());
        for row in text::pasted_rows(text, |line| line.replace('−', "-"), text::is_rule)? {
            let mut rest = row.as_str();
            let after = |at: usize| row[..at].rfind([' ', '\t', ',', ';']).map_or(0, |gap| gap + 1);
            if let Some((cells, tail)) = row.find('=').map(|at| row.split_at(after(at))) {
                for word in tail.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()) {
                    let (name, value) = word.split_once('=').unwrap_or(("turn", word));
                    settings.push((name.into(), value.into()));
                }
                rest = cells;
            }
            rows.extend((!rest.trim_matches(' ').is_empty()).then(|| rest.into()));
        }
        Ok(Self { rows, settings })
    }
}

impl Script {
    fn split<'a>(&self, rows: &'a [String]) -> Vec<Vec<&'a str>> {
        let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
        match self.signs.is_empty() {
            true => text::grid(&rows, |field| field.split_whitespace().collect()),
            false => text::grid(&rows, |field| field.matches(|c| c != ' ').collect()),
        }
    }

    fn value_of(&self, sign: &str) -> Option<f64> {
        let is_it = |own: char| {
            sign.parse().is_ok_and(|c: char| c == own || ("XO".contains(own) && c.eq_ignore_ascii_case(&own)))
        };
        let piece = (1..)
            .zip(&self.signs)
            .find_map(|(kind, own)| Some(f64::from([kind, -kind][own.iter().position(|&c| is_it(c))?])));
        let count = sign
            .parse::<i8>()
            .ok()
            .map(f64::from)
            .filter(|count| self.signs.is_empty() && count.abs() <= MAX_COUNT);
        let value = if ["", ".", "-", "·", "+", GAP].contains(&sign) { Some(0.0) } else { piece.or(count) };
        value.filter(|&value| value >= 0.0 || self.signs.is_empty() || self.info.sides.len() > 1)
    }

    fn sign_of(&self, cell: usize, value: f64) -> String {
        match self.signs.get((value.abs() as usize).wrapping_sub(1)) {
            Some(own) => own[usize::from(value < 0.0)].into(),
            None if value != 0.0 => (value as i32).to_string(),
            None if self.look.gaps.contains(&(cell as Cell)) => GAP.into(),
            None => if self.signs.is_empty() { "0" } else { "." }.into(),
        }
    }

    /// The start gives the board its size and its gaps.
    pub(super) fn take_start(&mut self, text: &str) -> Result<()> {
        let parts = Parts::of(text)?;
        let rows = self.split(&parts.rows);
        self.size = Size::new(rows.first().map_or(0, Vec::len), rows.len());
        if [self.size.width, self.size.height].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            refuse!(
                "The size {} is out of range: a board is 1 to {MAX_SIDE} cells wide and high.",
                self.size
            );
        }
        self.look.gaps = (0..).zip(rows.concat()).filter(|cell| cell.1 == GAP).map(|cell| cell.0).collect();
        self.start.splice(..0, vec![0.0; self.size.cells()]);
        self.start = self.read(text)?;
        Ok(())
    }

    pub(super) fn read(&self, text: &str) -> Result<Vec<f64>> {
        let (Parts { rows, mut settings }, Size { width, height }) = (Parts::of(text)?, self.size);
        let labels = Grid { width, code: |_| None, packed: true };
        let mut rows: Vec<String> = rows
            .into_iter()
            .filter(|row| {
                width < 3 || !(labels.is_labels(row) && row.contains(['a', 'A']) && row.contains(['b', 'B']))
            })
            .collect();
        let is_title = |row: &[String]| {
            self.split(row).concat().iter().filter(|sign| self.value_of(sign).is_none()).count() > 1
        };
        while rows.len() > height && is_title(&rows[..1]) {
            rows.remove(0);
        }
        if let Some(last) = rows.pop() {
            let (rest, sign) = last.trim_end_matches(' ').rsplit_once(' ').unwrap_or(("", &last));
            let is_whole = || {
                rows.len() == height
                    || [width, width * height].contains(&self.split(&[rest.into()]).concat().len())
            };
            let has_turn = self.turn_named(sign).is_ok() && !sign.contains(char::is_numeric) && is_whole();
            settings.extend(has_turn.then(|| ("turn".into(), sign.into())));
            rows.extend(
                Some(if has_turn { rest } else { &last }).filter(|row| !row.is_empty()).map(String::from),
            );
        }
        let mut values = self.read_cells(&self.split(&rows))?;
        values.push(1.0);
        values.extend(&self.start[self.size.cells() + 1..]);
        let names: Vec<&str> = ["turn"].into_iter().chain(self.extras.iter().map(String::as_str)).collect();
        for (name, text) in settings {
            let place = find("setting", &name, &names)?;
            let whole = || Error::new(format!("{name} must be a whole number, not {}.", quoted(&text)));
            values[self.size.cells() + place] = if place == 0 {
                self.turn_named(&text)?
            } else {
                text.parse::<i32>().map_err(|_| whole())?.into()
            };
        }
        Ok(values)
    }

    fn turn_named(&self, word: &str) -> Result<f64> {
        let names = [["X", "1"], ["O", "-1"]].into_iter().zip(self.info.sides);
        let is_it = |(signs, name): ([&str; 2], &&str)| {
            signs.iter().any(|sign| sign.eq_ignore_ascii_case(word)) || same_name(name, word)
        };
        let side = names.into_iter().position(is_it);
        side.map(|side| [1.0, -1.0][side])
            .ok_or_else(|| Error::new(format!("No side is named {}.", quoted(word))))
    }

    fn read_cells(&self, rows: &[Vec<&str>]) -> Result<Vec<f64>> {
        let Size { width, height } = self.size;
        if !matches!(rows, [all] if all.len() == width * height) {
            if rows.len() != height {
                refuse!("This board has {} rows, but needs {height}.", rows.len());
            }
            if let Some((number, row)) = (1..).zip(rows).find(|row| row.1.len() != width) {
                refuse!("Row {number} has {} cells, but the board is {width} wide.", row.len());
            }
        }
        let read = |(cell, sign): (usize, &str)| {
            let value = self
                .value_of(sign)
                .filter(|&value| value == 0.0 || !self.look.gaps.contains(&(cell as Cell)));
            value.ok_or_else(|| {
                let signs: Vec<String> = self
                    .signs
                    .iter()
                    .flat_map(|own| &own[..self.info.sides.len()])
                    .map(char::to_string)
                    .collect();
                let wanted = match signs.is_empty() {
                    _ if self.look.gaps.contains(&(cell as Cell)) => {
                        format!("{GAP}, since the board has no cell there")
                    }
                    true => format!(
                        "a whole number from -{MAX_COUNT} to {MAX_COUNT}",
                        MAX_COUNT = MAX_COUNT as i32
                    ),
                    false => format!("{} or a dot", signs.join(" ")),
                };
                Error::new(format!(
                    "Row {}, column {} has {}. Write {wanted}.",
                    cell / width + 1,
                    cell % width + 1,
                    quoted(sign)
                ))
            })
        };
        rows.concat().into_iter().enumerate().map(read).collect()
    }

    pub(super) fn write(&self, values: &[f64]) -> String {
        let (cells, rest) = values.split_at(self.size.cells());
        let signs: Vec<String> =
            cells.iter().enumerate().map(|(cell, &value)| self.sign_of(cell, value)).collect();
        let rows =
            signs.chunks(self.size.width).map(|row| row.join(if self.signs.is_empty() { " " } else { "" }));
        let mut text = rows.collect::<Vec<_>>().join("/") + if rest[0] < 0.0 { " O" } else { "" };
        for (name, (value, first)) in
            self.extras.iter().zip(rest[1..].iter().zip(&self.start[cells.len() + 1..]))
        {
            if value != first {
                text += &format!(" {name}={}", *value as i32);
            }
        }
        text
    }

    fn step_text(&self, Step { cells, word }: &Step) -> String {
        let names = cells.iter().map(|&cell| self.size.name(cell));
        names.chain((!word.is_empty()).then(|| word.clone())).collect::<Vec<_>>().join("-")
    }
}

impl Notation for Scripted {
    fn text(&self) -> String {
        self.script.write(&self.board.values)
    }

    fn text_with(&self, cells: &[u8]) -> String {
        let mut values = self.board.values.clone();
        for (value, &code) in values[..self.cells().len()].iter_mut().zip(cells) {
            *value = f64::from(code.div_ceil(2)) * if code % 2 == 1 { 1.0 } else { -1.0 };
        }
        self.script.write(&values)
    }

    /// Any sign may stand between its cells, and the ends of a longer path are enough if no other move has them.
    fn read_move(&self, text: &str) -> Result<Move> {
        if self.board.standing != Standing::Player {
            refuse!("No player is to move, so {} cannot be played.", quoted(text));
        }
        let bare = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let (mut moves, typed) = (Vec::new(), trimmed(text));
        self.moves(&mut moves);
        let spelt = |step: Move| {
            let own @ Step { cells, word } = self.script.step(&self.board, step);
            let ends = Step {
                cells: cells.first().into_iter().chain(cells.iter().skip(1).last()).copied().collect(),
                word: word.clone(),
            };
            [own, &ends]
                .map(|step| self.script.step_text(step))
                .map(|text| [bare(&text), bare(&text.replace('-', "x"))])
        };
        for form in 0..2 {
            match moves
                .iter()
                .copied()
                .filter(|&step| spelt(step)[form].contains(&bare(typed)))
                .collect::<Vec<_>>()[..]
            {
                [step] => return Ok(step),
                [first, second, ..] => refuse!(
                    "{} could be {} or {}.",
                    quoted(typed),
                    self.move_text(first),
                    self.move_text(second)
                ),
                [] => {}
            }
        }
        let some: Vec<String> = moves.iter().take(8).map(|&step| self.move_text(step)).collect();
        refuse!(
            "{} is no legal move here. The moves are {}{}.",
            quoted(typed),
            some.join(", "),
            if moves.len() > 8 { " and more" } else { "" }
        )
    }

    fn move_text(&self, step: Move) -> String {
        self.script.step_text(self.script.step(&self.board, step))
    }

    fn move_label(&self, step: Move) -> String {
        let mut text = self.move_text(step).replace('_', " ");
        text.get_mut(..usize::from(self.script.step(&self.board, step).cells.is_empty()))
            .map(str::make_ascii_uppercase);
        text
    }

    fn prompt(&self) -> String {
        match self.script.info.sides {
            [_] => "My move".into(),
            sides => format!("{} moves", sides[usize::from(self.script.turn(&self.board))]),
        }
    }
}
