//! One inbox for a class: what students hand in, as files, zips, sheets or pasted lines, with an account of
//! every line and file. `unpack` opens zips, `sender` knows whose a file is, `rows` and `workbook` cut a sheet
//! into cells, `columns` finds what they mean, and `reader` puts these together. `class` keeps one hand-in for
//! each student. `entries` and `exercises` are the two kinds of work, each with its CSV.
//!
//! Imports `tournament`, `teach` and all below them.

mod class;
mod columns;
mod entries;
mod exercises;
mod prose;
mod reader;
mod rows;
mod sender;
mod unpack;
mod workbook;

pub use columns::{Columns, SheetLayout};
pub use entries::{Entries, standings_csv, with_causes};
pub use exercises::{Exercises, Marks, StudentMark};
pub use unpack::{MAX_FILES, MAX_UPLOAD_BYTES, Upload};

use crate::error::Result;
use serde::{Deserialize, Serialize};

/// Excel reads a CSV file as UTF-8 only if it starts with this.
pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// What one student handed in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct HandIn {
    pub name: String,
    /// The name only says where it was found, as in "Line 3".
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unnamed: bool,
    /// The course's number or address for the student. Only the CSV shows it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub id: String,
    pub text: String,
    /// Why it has no text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// What the check made of its code's search. Only the CSV is told, and it is never stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub search: Option<SearchMark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SearchMark {
    pub cases: usize,
    pub right_values: usize,
    pub right_visits: usize,
    /// Its first wrong step, in the smallest case that it fails.
    pub mistake: Option<String>,
}

/// A kind of work that students hand in.
pub trait Work {
    /// Whether the text reads as such work, whatever the rules are.
    fn check(&self, text: &str) -> Result<()>;

    /// The name that the student typed into it.
    fn author(&self, text: &str) -> Option<String>;

    /// Why each is set aside, if it is.
    fn faults(&self, class: &[HandIn]) -> Vec<Option<String>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Entered,
    /// It is a student's, and does not count.
    SetAside,
    /// It is nobody's work, or other work of the same student counts.
    Skipped,
}

/// What became of a line or a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct InboxItem {
    pub place: String,
    /// How many lines of a sheet it accounts for: several if a cell has line breaks, and none if it is a whole
    /// file or a line's second link.
    pub lines: usize,
    pub fate: Fate,
    pub name: String,
    /// The start of what it holds.
    pub excerpt: String,
    /// Why it does not count, or what it replaces.
    pub note: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Delivery {
    pub items: Vec<InboxItem>,
    /// How the first sheet was read, if there was one with columns.
    pub layout: Option<SheetLayout>,
    /// Something in it reads as work. Otherwise it replaces nobody, and starts no class.
    pub holds_work: bool,
    /// What joins the class, set aside or not.
    pub added: Vec<HandIn>,
    /// The indices of the class's hand-ins that give way to these.
    pub replaced: Vec<usize>,
}

/// Reads what has arrived, beside the `class` so far. One file that cannot be read keeps no other out.
pub fn receive(
    uploads: Vec<Upload>,
    columns: &Columns,
    class: &[HandIn],
    work: &dyn Work,
) -> Result<Delivery> {
    let (found, layout) = reader::read(unpack::files(uploads)?, columns, work)?;
    Ok(Delivery { layout, ..class::join(found, class, work) })
}
