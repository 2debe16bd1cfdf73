//! What the teaching tools ask of a session: a search step by step, Monte Carlo's playouts, two moves
//! side by side, a player checked against the solver, exercises, a student's own search, and the lessons' challenges.
//!
//! Imports `session` and all below it.

mod audit;
mod challenges;
pub mod exercise;
pub mod own_search;
mod playouts;
mod sampling;
mod switches;
mod tables;
#[cfg(test)]
mod tests;
mod trace;
mod trace_job;
mod variations;

pub use audit::{Audit, AuditJob};
pub use challenges::{ChallengeJob, Judgement};
pub use playouts::PlayoutTrace;
pub use switches::Switches;
pub use tables::PieceTables;
pub use trace::{Trace, TraceEvent};
pub use trace_job::TraceJob;
pub use variations::Variations;

use crate::error::{Result, refuse};
use crate::game::{Capability, Dice, Options, TreeEditing};
use crate::job::Job;
use crate::scene::Scene;
use crate::session::live::LiveSession;
use crate::session::registry::Registry;

/// Lets `work` use the editor of the game that has one, on this tree or else its usual one.
fn with_editor<T>(tree: Option<&str>, work: impl FnOnce(&str, &dyn TreeEditing) -> Result<T>) -> Result<T> {
    let registry = Registry::full();
    let game = registry.game_with(Capability::TreeEditing)?;
    let position = registry.open(game, tree, &Options::default())?;
    position
        .capabilities()
        .tree_editing()
        .map_or_else(|| refuse!("This is not a tree."), |editor| work(game, editor))
}

/// The text of a textbook tree after one change to the node at `path`.
pub fn edit_tree(tree: &str, path: &[usize], action: &str, text: &str) -> Result<String> {
    with_editor(Some(tree), |_, editor| editor.edit(path, action, text))
}

/// A random textbook tree on which alpha-beta cuts something, if its shape allows.
pub fn exercise(levels: u32, branches: u32, chance: bool, seed: u64) -> Result<String> {
    with_editor(None, |game, editor| {
        let mut scene = Scene::new(game);
        for attempt in 0..20 {
            scene.position = Some(editor.random(levels, branches, chance, Dice::for_game(seed, attempt))?);
            let mut tracing = LiveSession::open(&scene)?.trace("", &[])?;
            while Job::step(&mut tracing, u64::MAX)?.is_none() {}
            if tracing.trace().is_some_and(|trace| trace.nodes.iter().any(|node| node.size == 0)) {
                break;
            }
        }
        Ok(scene.position.unwrap_or_default())
    })
}
