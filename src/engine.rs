//! The questions that Plyground answers, put alike by the command and the browser. Open a
//! [`Session`] on a scene to ask them. Long work comes back as a [`Job`].

pub use crate::coach::{Reason, Why};
pub use crate::error::{Error, Result};
pub use crate::formula::{Evaluation, Mark, TermValue};
pub use crate::game::{Capability, Kind, Scope, Theme};
pub use crate::job::Job;
pub use crate::session::{
    AidEntry, Best, BoardSizes, Catalogue, Counts, Decision, Entry, FeatureEntry, Perft, PresetEntry,
    RatedMove, Session, Solution, SolvedMove,
};

// What follows is public only for the command, the benchmark and the tests.

#[doc(hidden)]
pub use crate::session::registry::{GAME_NAMES, Registry};
#[doc(hidden)]
pub use crate::text::decode;

#[doc(hidden)]
pub mod arena {
    pub use crate::arena::*;
}

#[doc(hidden)]
pub mod inbox {
    pub use crate::inbox::*;
}

#[doc(hidden)]
pub mod live {
    pub use crate::session::live::*;
}

#[doc(hidden)]
pub mod learn {
    pub use crate::learn::*;
}

#[doc(hidden)]
pub mod review {
    pub use crate::coach::Ground;
    pub use crate::coach::review::*;
}

#[doc(hidden)]
pub mod teach {
    pub use crate::teach::*;
}

#[doc(hidden)]
pub mod tournament {
    pub use crate::tournament::*;
}
