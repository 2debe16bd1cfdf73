//! The one error type: a sentence for the user, and where in their text it applies.

use crate::code::CodeFault;
use serde::Serialize;
use std::{fmt, ops::Range};

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "EngineError"))]
#[non_exhaustive]
pub struct Error {
    /// Whole sentences that name the cause and the place.
    pub message: String,
    /// For a formula, the start and end of the fault, counted in characters from 0.
    pub span: Option<(usize, usize)>,
    /// The input may be right, but the browser's small engine cannot tell.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_full_engine: bool,
    /// For a fault of the player's code.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_code: Option<Box<CodeFault>>,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), span: None, needs_full_engine: false, in_code: None }
    }

    pub(crate) fn at(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span: Some((span.start, span.end)), ..Self::new(message) }
    }

    pub(crate) fn needs_full_engine(what: &str) -> Self {
        Self { needs_full_engine: true, ..Self::new(format!("{what} needs the full engine.")) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns early with a formatted [`Error`].
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::error::Error::new(format!($($message)*))) };
}
pub(crate) use refuse;
