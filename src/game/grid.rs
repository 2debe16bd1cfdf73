//! The one rule that tells a title from a row of a board.

use crate::text::SEPARATORS;

/// What a spreadsheet puts between cells.
pub(super) const GAPS: [char; 3] = [',', ';', '\t'];

/// How a game spells a row.
pub struct Grid {
    pub width: usize,
    /// A cell's picture code, which is 0 if it is empty, or `None` for text that is no cell.
    pub code: fn(&str) -> Option<u8>,
    /// Whether a cell is one character, so that cells may touch. Otherwise it is a word.
    pub packed: bool,
}

impl Grid {
    /// Whether a line names the columns, as `a b c d` and `1234567890` do.
    pub fn is_labels(&self, line: &str) -> bool {
        let names = || line.bytes().filter(u8::is_ascii_alphanumeric);
        names().count() == self.width
            && names().zip(names().skip(1)).all(|(a, b)| b == a + 1 || (a, b) == (b'9', b'0'))
    }

    /// Whether a spreadsheet's blank row or column lies at the edge, where it may or may not belong to the board.
    pub fn has_blank_edge(&self, rows: &[String]) -> bool {
        let rows: Vec<&str> =
            rows.iter().skip_while(|row| self.is_title(row)).map(|row| row.trim_matches(' ')).collect();
        let is_blank = |row: &&&str| row.chars().all(|c| c == ' ' || GAPS.contains(&c));
        [rows.first(), rows.last()].iter().flatten().any(is_blank)
            || rows.iter().all(|row| row.starts_with(GAPS))
            || rows.iter().all(|row| row.ends_with(GAPS))
    }

    /// Whether a line can be skipped. A row with a slip in it, or in signs that the game does not
    /// know, must fail this test, so that it is refused and never lost.
    pub fn is_title(&self, line: &str) -> bool {
        let (mut cells, mut words, mut apart) = (Vec::new(), 0, true);
        let (mut distinct, mut foreign, mut empty, mut symbols, mut has_letter) = (0, 0, 0, 0, false);
        for word in line.split(|c| c == ' ' || c == '"' || SEPARATORS.contains(&c)) {
            words += usize::from(!word.is_empty());
            apart &= word.chars().nth(1).is_none() || (self.code)(word).is_some();
            for cell in word.split_inclusive(|_| self.packed) {
                let (code, is_letter) = ((self.code)(cell), cell.contains(is_letter));
                distinct += usize::from(!cells.contains(&cell));
                foreign += usize::from(code.is_none());
                empty += usize::from(code == Some(0));
                symbols += usize::from(code.is_some() && !is_letter);
                has_letter |= is_letter;
                cells.push(cell);
            }
        }
        let count = cells.len();
        // A row uses a few signs over and over, and a word does not.
        let repeats = 2 * distinct <= count;
        let is_mostly_cells = 3 * symbols > 2 * count || (repeats && 3 * foreign <= count);
        let fits = (count == self.width && (foreign == 1 || repeats || !has_letter))
            || count.abs_diff(self.width) < empty.min(2);
        let has_blank_cells = (apart || (self.packed && foreign <= 2))
            && words < self.width
            && line.split(SEPARATORS).count() >= self.width;
        let could_be_row = is_mostly_cells || has_blank_cells || (fits && (apart || words == 1));
        foreign > 0 && (!could_be_row || self.is_labels(line))
    }
}

/// Near enough, without Unicode's tables in the download.
fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, 'À'..='\u{1fff}' | '\u{3040}'..='\u{d7ff}')
}
