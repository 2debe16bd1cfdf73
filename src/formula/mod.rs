//! The formula language: text is parsed into terms, compiled for search, or explained mark by
//! mark. Imports `game`.

mod custom;
mod evaluator;
mod explain;
mod lexer;
mod linear;
mod parser;
mod program;
mod terms;
#[cfg(test)]
mod tests;

pub use custom::{FeatureSet, NamedFeature, Table, is_reserved, read_table, words};
pub use evaluator::Evaluator;
pub use explain::{Evaluation, Mark, TermValue, explain};
pub use program::FUNCTIONS;
pub use terms::{Formula, READOUT, Vocabulary};
