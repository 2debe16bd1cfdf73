//! The coach: why one move is better than another, and a game in review.
//!
//! A search ends in a [`Case`]. `why` is the job that makes a [`Reason`] of it: `lines` plays both moves out, the game
//! says what each does, `features` adds what each improves, `contrast` keeps what sets them apart, and `sentences`
//! and `wording` put that into words. `review` finds a case for every move of a game.
//!
//! Imports `session` and all below it.

mod contrast;
mod features;
mod lines;
pub mod review;
mod risk;
mod sentences;
#[cfg(test)]
mod tests;
mod why;
mod wording;

pub use crate::session::case::Case;
pub use why::Why;
pub use wording::{Ground, Reason};
