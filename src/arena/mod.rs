//! Many games. [`Fixtures`] say who meets whom, and any number of [`Runner`]s play their rounds. The arena's own
//! come from a [`Contest`], and one [`Tally`] adds up their records, in any order. `setup` reads the tool's settings.
//!
//! Imports `session` and all below it.

mod charts;
mod contest;
mod csv;
mod fixtures;
mod game;
mod lineup;
mod probe;
mod race;
mod replay;
mod runner;
mod setup;
mod tally;
#[cfg(test)]
mod tests;

pub use charts::Charts;
pub use contest::{Axis, Contest, Probe, normalised};
pub(crate) use csv::text as csv_text;
pub use fixtures::{Fixture, Fixtures};
pub(crate) use game::{ArenaGame, GameRecord, game_seed, opening_of};
pub use race::Race;
pub use replay::Replay;
pub use runner::{Answer, Question, Refereed, RoundRecord, Runner};
pub use setup::ArenaSetup;
pub use tally::{Entrant, Estimate, Standings, Tally};
