//! Everything in a position but its rows: the queue, `hold=L`, `held=L`, `bag=SZO`, `above=I...`, `combo=2`,
//! `backtoback=yes` and `over`.

use super::super::notation::number;
use super::super::pieces::{Bag, Piece, Queue};
use super::super::scoring::Streak;
use super::{cell_code, is_foreign, is_gap, words};
use crate::error::{Result, refuse};
use crate::text::{self, quoted};

const KEYS: [&str; 9] = ["queue", "next", "hold", "held", "bag", "above", "combo", "backtoback", "over"];

#[derive(Default)]
pub struct Notes {
    pub queue: Option<Queue>,
    pub hold: Option<Piece>,
    pub hold_used: bool,
    pub bag: Option<Bag>,
    /// The cell codes of each row above the board, from the top.
    pub above: Vec<Vec<u8>>,
    pub streak: Streak,
    pub over: bool,
    pub has_title: bool,
}

impl Notes {
    /// Reads the tokens at the end of a line, and returns what comes before them.
    pub fn take_from<'a>(&mut self, line: &'a str) -> Result<&'a str> {
        let Some((head, mut key, mut rest)) = split_at_key(line) else { return Ok(line) };
        // The "over" in a title such as "Game over" is no token.
        if head.contains(is_foreign) {
            return Ok(line);
        }
        while let Some((value, next_key, after)) = split_at_key(rest) {
            self.set(key, value)?;
            (key, rest) = (next_key, after);
        }
        self.set(key, rest)?;
        Ok(head)
    }

    pub fn set_queue(&mut self, letters: &str) -> Result<()> {
        let pieces = pieces("queue", letters)?;
        if self.queue.is_some() {
            refuse!("The queue is given twice.");
        }
        if pieces.len() > Queue::LIMIT {
            refuse!("The queue has {} pieces, and the limit is {}.", pieces.len(), Queue::LIMIT);
        }
        let queue = self.queue.insert(Queue::default());
        pieces.into_iter().for_each(|piece| queue.push_back(piece));
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match KEYS[text::find("part of a position called", key, &KEYS)?] {
            "queue" | "next" => self.set_queue(value)?,
            "bag" => self.set_bag(value)?,
            "above" => self.set_above(value)?,
            "combo" => match number(text::trimmed(value)) {
                Some(pieces) => self.streak.combo = pieces,
                None => refuse!(
                    "After combo= comes the number of pieces in a row that cleared lines, as in combo=2."
                ),
            },
            "backtoback" => {
                self.streak.back_to_back =
                    text::find("answer for backtoback", text::trimmed(value), &["no", "yes"])? == 1
            }
            "over" => match words(value).next() {
                Some(word) => refuse!("\"over\" stands alone, but {} follows it.", quoted(word)),
                None => self.over = true,
            },
            key => self.set_hold(value, key == "held")?,
        }
        Ok(())
    }

    fn set_hold(&mut self, letters: &str, used: bool) -> Result<()> {
        match pieces("hold", letters)?[..] {
            _ if self.hold.is_some() => refuse!("The hold is given twice."),
            [] if !used => {}
            [piece] => (self.hold, self.hold_used) = (Some(piece), used),
            _ => refuse!("The hold takes one piece, as in hold=L, and the queue goes before it."),
        }
        Ok(())
    }

    fn set_above(&mut self, rows: &str) -> Result<()> {
        for row in words(rows) {
            let Some(codes) = row.chars().map(cell_code).collect() else {
                refuse!("{} is not a row of cells above the board.", quoted(row));
            };
            self.above.push(codes);
        }
        Ok(())
    }

    fn set_bag(&mut self, letters: &str) -> Result<()> {
        if self.bag.is_some() {
            refuse!("The bag is given twice.");
        }
        let bag = self.bag.insert(Bag::default());
        for piece in pieces("bag", letters)? {
            if bag.with(piece) == *bag {
                refuse!("The bag has the {} twice, but a 7-bag holds one of each piece.", piece.letter());
            }
            *bag = bag.with(piece);
        }
        Ok(())
    }
}

/// Finds the first key, and returns the text before it, the key, and the text after its sign.
/// A key is `over`, any word before `=`, or a known word before `:`, which a title may hold too.
fn split_at_key(text: &str) -> Option<(&str, &str, &str)> {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        let head = &text[..text.len() - rest.len()];
        let after = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let word = &rest[..rest.len() - after.len()];
        if word.is_empty() {
            return None;
        }
        let signed = after.trim_start_matches(' ');
        let known = KEYS.iter().any(|key| key.eq_ignore_ascii_case(word));
        if signed.starts_with('=') || known && signed.starts_with(':') {
            return Some((head, word, &signed[1..]));
        }
        if word.eq_ignore_ascii_case("over") {
            return Some((head, word, after));
        }
        rest = after;
    }
}

fn pieces(place: &str, letters: &str) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    for letter in letters.chars().filter(|&c| !is_gap(c)) {
        let Some(piece) = Piece::from_letter(letter) else {
            refuse!(
                "The {place} has \"{letter}\", which is not a piece. The pieces are I, O, T, S, Z, J and L."
            );
        };
        pieces.push(piece);
    }
    Ok(pieces)
}
