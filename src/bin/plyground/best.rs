//! `plyground best`: the player's move, from a search that can be stopped.

use crate::failure::{Failure, Result};
use crate::flags::{GameFlags, PlayerFlags, thread_count, whole};
use crate::interruption::{self, Progress, seconds};
use crate::report::{Answer, Format, Report};
use crate::table::{Cell, count, row, table};
use clap::Args;
use plyground::engine::Registry;
use plyground::engine::{self, Decision, Job, RatedMove, Reason, Session};
use plyground::scene::Player;
use serde::Serialize;
use std::time::{Duration, Instant};

/// The positions searched between two looks at the clock.
const SLICE: u64 = 4_096;

#[derive(Args)]
pub struct Best {
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    player: PlayerFlags,
    /// Stop after this long, as Ctrl-C does, and print the deepest finished result
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seconds)]
    max_seconds: Option<Duration>,
    /// For a search without aids. Their number does not change the result [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<usize>)]
    threads: Option<usize>,
}

#[derive(Serialize)]
struct Choice<'a> {
    #[serde(flatten)]
    decision: Decision,
    reason: Reason,
    /// The search was cut short, so `depth` is less than `target_depth`, or playouts or captures are missing.
    stopped: bool,
    /// Not even depth 1 finished, so the values are those of depth 1 with no captures played out.
    skipped_quiescence: bool,
    target_depth: u32,
    player: &'a Player,
}

impl Best {
    pub fn run(self, registry: &Registry, format: Format) -> Result<String> {
        let session = self.game.open(registry, |player| self.player.over(player))?;
        let (player, target_depth) = (session.player(), session.depth());
        let in_formula = |error| Failure::in_formula_of(player, error);
        let (mut job, was_stopped) =
            search(&session, thread_count(self.threads)?, self.max_seconds).map_err(in_formula)?;
        let skipped_quiescence = job.so_far().is_none();
        if skipped_quiescence {
            job = without_quiescence(&session, registry).map_err(in_formula)?;
        }
        let reason = job.why().and_then(Job::finish).map_err(in_formula)?;
        let decision = job.so_far().ok_or_else(|| Failure::new("The search ended without a move."))?;
        // A paced search has no depth to reach.
        let is_paced =
            player.nodes.is_some() && player.aids.as_deref().is_some_and(|aids| aids.contains("pace"));
        let stopped = skipped_quiescence
            || (decision.depth < target_depth && (was_stopped || !is_paced))
            || playouts(&decision) < player.playouts.unwrap_or(0);
        let choice = Choice { decision, reason, stopped, skipped_quiescence, target_depth, player };
        Ok(Report::new(&session, choice).render(format))
    }
}

fn playouts(decision: &Decision) -> u32 {
    decision.moves.iter().filter_map(|rated| rated.visits).sum()
}

/// Searches to the end, or until it is told to stop and has finished at least one depth. Captures can go
/// on for hours, so among those of the first depth it stops all the same, with no move. It also says whether it was stopped.
fn search(
    session: &Session,
    threads: usize,
    time_limit: Option<Duration>,
) -> engine::Result<(engine::Best, bool)> {
    interruption::listen();
    let (mut job, started, mut progress) = (session.best()?, Instant::now(), Progress::default());
    job.set_threads(threads);
    loop {
        if job.step(SLICE)?.is_some() {
            return Ok((job, false));
        }
        let elapsed = started.elapsed();
        let must_stop = interruption::has_come() || time_limit.is_some_and(|limit| elapsed >= limit);
        if must_stop && (job.so_far().is_some() || session.player().quiescence == Some(true)) {
            return Ok((job, true));
        }
        if progress.is_due(elapsed) {
            let done = match (job.so_far(), session.depth()) {
                (None, _) => "no depth done yet".into(),
                (Some(Decision { chosen, .. }), 0) => format!("so far: {chosen}"),
                (Some(Decision { depth, chosen, .. }), target) => {
                    format!("depth {depth} of {target} done: {chosen}")
                }
            };
            progress.show(&format!("{} s, {done}. Ctrl-C stops here.", elapsed.as_secs()));
        }
    }
}

/// Rates each move once, so that a search stopped at its very start still has an answer.
fn without_quiescence(session: &Session, registry: &Registry) -> engine::Result<engine::Best> {
    let mut scene = session.scene();
    (scene.player.depth, scene.player.quiescence) = (Some(1), Some(false));
    let mut job = Session::open_with(&scene, registry.clone())?.best()?;
    while job.step(u64::MAX)?.is_none() {}
    Ok(job)
}

impl Answer for Choice<'_> {
    fn facts(&self) -> Vec<(&'static str, String)> {
        let Decision { chosen, depth, nodes, rule, solved, .. } = &self.decision;
        let Player { preset, formula, search, aids, .. } = self.player;
        let (extent, stop) = match self.player.playouts {
            Some(asked) => (
                format!("{} playouts", count(playouts(&self.decision).into())),
                format!("{} playouts were asked for.", count(asked.into())),
            ),
            None if self.skipped_quiescence => (
                format!("depth {depth} without quiescence"),
                "Depth 1 did not finish, so these values have no captures played out.".into(),
            ),
            None => (
                format!("depth {depth}"),
                format!("Depth {depth} is the deepest that finished, of {} asked for.", self.target_depth),
            ),
        };
        let facts = [
            ("Player", preset.clone()),
            ("Formula", formula.clone()),
            ("Search", search.as_ref().map(|search| format!("{search}, {extent}, {} nodes", count(*nodes)))),
            ("Aids", aids.clone()),
            ("Solver", solved.then(|| "It has found what each move leads to.".into())),
            ("Stopped", self.stopped.then_some(stop)),
            ("Rule", rule.map(String::from)),
            ("Move", Some(chosen.clone())),
            ("Reason", Some(self.reason.text.clone())),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    fn details(&self) -> Option<String> {
        let Decision { chosen, value, moves, .. } = &self.decision;
        // The label of a slide in 2048 only repeats its name.
        let has_labels = moves.iter().any(|rated| !rated.label.eq_ignore_ascii_case(&rated.text));
        let mut rows = vec![row(&["Move", "Place", if value.is_some() { "Value" } else { "Chance" }, ""])];
        for rated in moves {
            let visits =
                rated.visits.map_or(String::new(), |visits| format!("{} visits ", count(visits.into())));
            let note = match rated.tied {
                _ if rated.text == *chosen => "<- chosen",
                true if value.is_some() => "<- tied",
                _ if rated.at_most => "or less",
                _ => "",
            };
            rows.push(vec![
                rated.text.as_str().into(),
                rated.label.as_str().into(),
                worth(rated),
                (visits + note).as_str().into(),
            ]);
        }
        for cells in rows.iter_mut().filter(|_| !has_labels) {
            cells.remove(1);
        }
        Some(table(&rows))
    }
}

/// A player that does not search has only a chance of picking the move.
fn worth(rated: &RatedMove) -> Cell {
    rated.words.as_deref().map_or(rated.value.unwrap_or(rated.chance).into(), Cell::from)
}
