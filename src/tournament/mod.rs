//! A class's formulas and code against each other, each searching as many positions. `entry` reads what was
//! handed in, and `competition` admits it under the `rules`. Its `fixtures` are played by the arena's runners, and
//! one [`Table`] adds them up. With code or Swiss rounds it is played as `matches`.
//!
//! Imports `arena` and all below it.

mod bans;
mod competition;
mod entry;
mod fixtures;
mod ladder;
mod matches;
mod rules;
mod table;

pub use competition::{Competition, Rejection, Submission, Tournament};
pub(crate) use entry::{author_of, unique_names, unsigned, whole_scene};
pub use ladder::{Ladder, LadderJob, Rung};
pub use matches::{Contestant, Match, SampleGame};
pub use rules::Rules;
pub use table::{Results, Standing, Table};
