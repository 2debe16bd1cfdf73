//! `plyground review`: what each move of a game cost, and why.

use crate::failure::{Failure, Result};
use crate::flags::GameFlags;
use crate::interruption::{Watch, seconds};
use crate::report::{Answer, Format, Report};
use crate::table::{row, table};
use clap::Args;
use plyground::engine::review::{self, Grade, ReviewedMove};
use plyground::engine::{Job, Reason, Registry};
use serde::Serialize;
use std::time::Duration;

/// The positions searched between two looks at the clock.
const SLICE: u64 = 20_000;

#[derive(Args)]
pub struct Review {
    #[command(flatten)]
    game: GameFlags,
    /// List only this side's worst moves, such as white
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// Give up after this long
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seconds)]
    max_seconds: Option<Duration>,
}

#[derive(Serialize)]
struct Explained {
    #[serde(flatten)]
    reviewed: ReviewedMove,
    reason: Reason,
}

#[derive(Serialize)]
struct Findings {
    moves: Vec<Explained>,
    worst: Vec<usize>,
    decisive: Option<usize>,
    accuracy: Vec<Accuracy>,
    chances: Vec<f64>,
    lasting: Option<u32>,
}

#[derive(Serialize)]
struct Accuracy {
    side: &'static str,
    accuracy: f64,
}

impl Review {
    pub fn run(self, registry: &Registry, format: Format) -> Result<String> {
        let session = self.game.open_whole_game(registry)?;
        let (mut job, mut watch) = (session.review(self.side.as_deref())?, Watch::new(self.max_seconds));
        let review::Review { moves, worst, decisive, accuracy, chances, lasting, .. } = loop {
            match job.step(SLICE)? {
                Some(review) => break review,
                None => watch.check(|| "searching the game".into())?,
            }
        };
        if moves.is_empty() {
            return Err(Failure::new(
                "There is no move to review. Give the game with --moves, --position or --scene.",
            ));
        }
        let explained = |reviewed: ReviewedMove| {
            watch.check(|| format!("finding the reason for ply {}", reviewed.ply))?;
            let reason = session.why(reviewed.ply - 1, reviewed.case.clone(), false)?.finish()?;
            Ok(Explained { reviewed, reason })
        };
        let moves = moves.into_iter().map(explained).collect::<Result<_>>()?;
        let of_sides = session.catalogue().sides.into_iter().zip(accuracy);
        let accuracy = of_sides.filter_map(|(side, own)| Some(Accuracy { side, accuracy: own? })).collect();
        Ok(Report::new(&session, Findings { moves, worst, decisive, accuracy, chances, lasting })
            .render(format))
    }
}

fn points(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl Findings {
    fn named(&self, ply: usize) -> String {
        let ReviewedMove { number, side, label, .. } = &self.moves[ply - 1].reviewed;
        if self.lasting.is_some() {
            format!("{number}. {label}")
        } else {
            format!("{number}. {label} ({side})")
        }
    }
}

impl Answer for Findings {
    fn facts(&self) -> Vec<(&'static str, String)> {
        let of_side = |own: &Accuracy| match self.lasting {
            Some(_) => points(own.accuracy),
            None => format!("{} {}", own.side, points(own.accuracy)),
        };
        let chance = self.lasting.map_or("the chance of winning".into(), |moves| {
            format!("the chance of lasting {moves} more moves")
        });
        let facts = [
            ("Accuracy", Some(self.accuracy.iter().map(of_side).collect::<Vec<_>>().join(", "))),
            ("Losses", Some(format!("in {chance}"))),
            ("Lost at", self.decisive.map(|ply| self.named(ply))),
            ("Mistakes", self.worst.is_empty().then(|| "none".into())),
        ];
        facts
            .into_iter()
            .filter_map(|(name, value)| Some((name, value.filter(|value| !value.is_empty())?)))
            .collect()
    }

    fn details(&self) -> Option<String> {
        let mut rows = vec![row(&["Move", "Grade", "Loss", "Reason"])];
        rows.extend(self.worst.iter().map(|&ply| {
            let Explained { reviewed: ReviewedMove { grade, loss, .. }, reason } = &self.moves[ply - 1];
            row(&[&self.named(ply), &word(*grade), &points(*loss), &reason.text])
        }));
        (rows.len() > 1).then(|| table(&rows))
    }
}

fn word(grade: Grade) -> String {
    format!("{grade:?}").to_lowercase()
}
