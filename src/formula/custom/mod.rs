//! Custom features: those typed in a formula, and those that the host registers.
//!
//! `syntax` and `statements` read them, `parts` lists what they range over, `table` reads a weight
//! table, `compiler` turns a body into steps over all parts at once, and `aggregate` runs those.

mod aggregate;
mod compiler;
mod parts;
mod statements;
mod syntax;
mod table;
#[cfg(test)]
mod tests;

pub(super) use syntax::Definitions;
pub use syntax::{Table, is_reserved, words};
pub use table::read as read_table;

use crate::game::CustomFeature;
use std::sync::Arc;

/// A custom feature and its name.
pub type NamedFeature = (String, Arc<dyn CustomFeature>);

/// Features that are all measured in one go, as those of a player's code are.
pub trait FeatureSet: Send + Sync {
    fn names(&self) -> &[String];

    /// `first` is the number of the formula's first feature of this set, unless this is that one.
    fn feature(self: Arc<Self>, name: usize, first: Option<usize>) -> Arc<dyn CustomFeature>;
}
