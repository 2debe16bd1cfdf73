//! Boards of other sizes: which one a scene asks for, and the names of its cells.

use super::{Cell, Game, Options};
use crate::error::{Result, refuse};
use crate::text::{quoted, trimmed};
use std::fmt;

/// A position is tried at up to this many cells a side, so that one which is too large is told so.
pub const LONGEST_TRIED: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    pub const fn cells(self) -> usize {
        self.width * self.height
    }

    /// As in `7x6`. One number is a square's side.
    pub fn read(text: &str) -> Option<Self> {
        let plain = text.to_lowercase().replace("by", "x");
        let (width, height) = plain.split_once(['x', '×', '*', ',']).unwrap_or((&plain, &plain));
        let side = |digits: &str| trimmed(digits).parse::<u32>().ok().map(|side| side as usize);
        Some(Self::new(side(width)?, side(height)?))
    }

    /// The board that rows of these lengths were probably meant as, for naming the row that is wrong.
    pub fn nearest_to(lengths: &[usize]) -> Option<Self> {
        let often = |length: usize| lengths.iter().filter(|&&other| other == length).count();
        let width =
            lengths.iter().copied().filter(|&length| length > 2).max_by_key(|&length| often(length))?;
        let height = lengths.iter().filter(|length| length.abs_diff(width) <= 1).count();
        (often(width) > 1).then_some(Self::new(width, height))
    }

    /// A column's letter and a row's number, which counts from the bottom.
    pub fn name(self, cell: Cell) -> String {
        let (column, row) = (usize::from(cell) % self.width, usize::from(cell) / self.width);
        format!("{}{}", char::from(b'a' + column as u8), self.height - row)
    }

    /// The cell of this [`Self::name`].
    pub fn cell(self, name: &str) -> Option<Cell> {
        let (letter, digits) = trimmed(name).split_at_checked(1)?;
        let column = usize::from(letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?);
        let row = self.height.checked_sub(digits.trim_start().parse().ok().filter(|&row| row > 0)?)?;
        (column < self.width).then_some((row * self.width + column) as Cell)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// The boards that a game can be played on.
pub struct Sizes {
    pub usual: Size,
    /// Of each side.
    pub least: usize,
    pub most: usize,
    /// It is square, with a middle of four cells.
    pub is_even_square: bool,
}

impl Sizes {
    pub const fn new(usual: Size, least: usize, most: usize) -> Self {
        Self { usual, least, most, is_even_square: false }
    }

    /// The size that the options ask for.
    pub fn asked(&self, options: &Options) -> Result<Size> {
        let Some(text) = &options.size else { return Ok(self.usual) };
        match Size::read(text) {
            Some(size) => self.checked(size, "The size"),
            None => refuse!(
                "{} is not a size. Write the width and then the height, as in {}.",
                quoted(text),
                self.usual
            ),
        }
    }

    fn checked(&self, size: Size, what: &str) -> Result<Size> {
        let Self { least, most, .. } = *self;
        let fits = [size.width, size.height].iter().all(|side| (least..=most).contains(side));
        if self.is_even_square && !(fits && size.width == size.height && size.width.is_multiple_of(2)) {
            let all: Vec<String> = (least..=most).step_by(2).map(|n| Size::new(n, n).to_string()).collect();
            refuse!("{what} {size} is out of range. Choose from: {}.", all.join(", "));
        }
        if !fits {
            refuse!("{what} {size} is out of range: a board is {least} to {most} cells wide and high.");
        }
        Ok(size)
    }

    /// That of a position which shows its own `shape`, or else the one asked for.
    pub fn of(&self, options: &Options, shape: impl FnOnce(Size) -> Option<Size>) -> Result<Size> {
        let asked = self.asked(options)?;
        shape(asked).map_or(Ok(asked), |own| self.checked(own, "This position’s size"))
    }
}

/// The tuned twin, for the usual size, of a plain board that takes any.
pub trait Twin: Game {
    type Plain: Game;
    const SIZES: Sizes;

    /// The size that a position's text shows, if it shows any.
    fn shape(text: &str, asked: Size) -> Option<Size>;

    /// Whether the twin can play this game, if its size is the usual one.
    fn suits(_text: Option<&str>, _options: &Options) -> bool {
        true
    }

    fn plain(text: Option<&str>, size: Size, options: &Options) -> Result<Self::Plain>;

    /// The size of the plain board that a game needs, unless the twin will do.
    fn plain_size(text: Option<&str>, options: &Options) -> Result<Option<Size>> {
        let (suits, usual) = (Self::suits(text, options), Self::SIZES.usual);
        // The twin's reader knows more ways to write the usual board.
        let is_read = |text: &str, asked: Size| suits && asked == usual && Self::read(text, options).is_ok();
        let shape = |asked| Self::shape(text.filter(|text| !is_read(text, asked))?, asked);
        let size = Self::SIZES.of(options, shape)?;
        Ok((size != usual || !suits).then_some(size))
    }
}
