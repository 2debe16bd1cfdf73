//! `plyground tournament`: a class's formulas against each other, on all cores.

use crate::arena::{SLICE, clipped, play_rounds, range, rounded, thread_pool};
use crate::failure::{Failure, Result};
use crate::flags::{GameFlags, whole};
use crate::inbox::{InboxFlags, WithInbox};
use crate::input;
use crate::interruption::{self, seconds};
use crate::report::{Format, json};
use crate::table::{Cell, count, row, table};
use clap::Args;
use plyground::engine::arena::RoundRecord;
use plyground::engine::inbox::{Entries, HandIn, standings_csv, with_causes};
use plyground::engine::tournament::{Competition, Match, Results, Standing, Table, Tournament};
use plyground::engine::{Job, Registry};
use rayon::prelude::*;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameFlags,
    /// The formulas or links: a folder, a zip, a sheet or a file; - reads stdin. It may be given again
    #[arg(long, required = true, value_name = "DIR|FILE")]
    entries: Vec<String>,
    #[command(flatten)]
    inbox: InboxFlags,
    /// The rules as one line, as in "games=20 work=500"; other flags replace its settings
    #[arg(long, value_name = "TEXT|@FILE")]
    rules: Option<String>,
    /// How many games each pair has, or in a game for one how many seeds there are [default: the game's]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u64>)]
    games: Option<u64>,
    /// The positions that each entry may search for a move [default: the game's]
    #[arg(long, visible_alias = "nodes", value_name = "N", allow_negative_numbers = true, value_parser = whole::<u64>)]
    work: Option<u64>,
    /// Features that no entry may use; `typed` bans an entry's own, and `built-in` all others
    #[arg(long, value_name = "NAME,…")]
    ban: Vec<String>,
    /// Lift a usual ban: a feature such as `playouts`, or `presets` for copies of their formulas
    #[arg(long, value_name = "NAME,…")]
    allow: Vec<String>,
    /// Presets that take part
    #[arg(long, value_name = "PRESET,…")]
    benchmarks: Vec<String>,
    /// Cut a game off after this many moves [default: the game's]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u64>)]
    max_moves: Option<u64>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<usize>)]
    threads: Option<usize>,
    /// Stop after this long, as Ctrl-C does, and report the rounds that are finished
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seconds)]
    max_seconds: Option<Duration>,
    /// Print one game as a scene, for the lab: its number from 0, and then its players' names
    #[arg(long, num_args = 2..=3, value_names = ["GAME", "NAME", "NAME"])]
    replay: Vec<String>,
    /// Print the standings as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Arguments {
    pub fn run(self, registry: &Registry, format: Format) -> Result<String> {
        let seed = self.game.seed;
        let scene = self.game.open_for_play(registry, Ok)?.scene();
        if scene.position.is_some() || !scene.moves.is_empty() {
            return Err(Failure::new("A tournament's games start anew, so it takes no position or moves."));
        }
        let mut rules = input::resolve(self.rules)?.or(scene.view.tournament.clone()).unwrap_or_default();
        for (name, value) in
            [("games", self.games), ("work", self.work), ("max-moves", self.max_moves), ("seed", seed)]
        {
            rules.extend(value.map(|value| format!(" {name}={value}")));
        }
        for (name, list) in [("ban", self.ban), ("allow", self.allow), ("benchmarks", self.benchmarks)] {
            rules.extend((!list.is_empty()).then(|| format!(" {name}={}", list.join(","))));
        }
        let work = Entries(Competition::empty(&scene, &rules, registry.clone())?);
        let delivery = self.inbox.read(&self.entries, &work, "entry")?;
        let entries = delivery.added.iter().map(HandIn::submission).collect();
        let competition =
            Arc::new(Competition::new(&Tournament { scene, rules, entries }, registry.clone())?);
        if let [game, a, b @ ..] = &self.replay[..] {
            let game = game
                .parse()
                .map_err(|_| Failure::new("Give the game's number first, and then the names."))?;
            return Ok(json(&competition.replay(a, b.first().map(String::as_str), game)?.finish()?));
        }
        let results = play(&competition, &thread_pool(self.threads)?, self.max_seconds)?.results();
        let results = with_causes(results, &delivery.added);
        let csv = standings_csv(&results, &delivery.added);
        self.inbox.save(&csv)?;
        Ok(match format {
            _ if self.csv => csv,
            Format::Json => json(&WithInbox { answer: &results, inbox: &delivery.items }),
            Format::Tables => as_tables(&results),
        })
    }
}

fn play(
    competition: &Arc<Competition>,
    pool: &rayon::ThreadPool,
    time_limit: Option<Duration>,
) -> Result<Table> {
    let mut table = Table::new(competition.clone());
    if competition.is_played_by_match() {
        return play_matches(table, pool, time_limit);
    }
    // Rounds count in their order, so they are handed out one by one.
    play_rounds(competition.clone(), 1, pool, time_limit, |records| {
        table.add(records);
        (table.rounds(), "rounds")
    })?;
    Ok(table)
}

/// Each Swiss round's pairs follow from the round before.
fn play_matches(mut table: Table, pool: &rayon::ThreadPool, time_limit: Option<Duration>) -> Result<Table> {
    interruption::listen();
    let (competition, started) = (table.competition().clone(), Instant::now());
    let goes_on = || !interruption::has_come() && time_limit.is_none_or(|limit| started.elapsed() < limit);
    let play = |pairing: Match| -> Result<Option<(Match, RoundRecord)>> {
        let mut runner = competition.runner_of(pairing)?;
        while goes_on() && runner.step(SLICE)?.is_none() {}
        Ok(runner.take_records().pop().map(|record| (pairing, record)))
    };
    while !table.due().is_empty() && goes_on() {
        let played: Vec<_> = pool.install(|| table.due().into_par_iter().map(play).collect::<Result<_>>())?;
        played.into_iter().flatten().for_each(|(pairing, record)| table.add_match(pairing, record));
    }
    Ok(table)
}

fn as_tables(results: &Results) -> String {
    let Results { standings, rejected, metric, duel, rounds, total_rounds, rules, advice, .. } = results;
    let record: &[&str] = if *duel { &["Wins", "Draws", "Losses"] } else { &[] };
    let line = |standing: &Standing| {
        let Standing { rank, name, score, ci95, wins, draws, losses, .. } = standing;
        let mut cells =
            vec![(*rank as f64).into(), clipped(name).as_str().into(), rounded(*score).into(), range(*ci95)];
        cells.extend([wins, draws, losses].iter().take(record.len()).map(|&&games| Cell::from(games as f64)));
        cells
    };
    let mut rows = vec![row(&[&["Rank", "Name", "Mean", "95%"], record].concat())];
    rows.extend(standings.iter().map(line));
    let stopped = if rounds < total_rounds {
        format!(", stopped after {} of {} rounds", count(*rounds), count(*total_rounds))
    } else {
        String::new()
    };
    let causes: Vec<_> = rejected.iter().map(|entry| row(&[&entry.name, &entry.message])).collect();
    format!(
        "{metric} in {} games {}{stopped}, work {}, seed {}{}\n\n{}{}{}{}",
        count(rules.games),
        if *duel { "a pair" } else { "each" },
        count(rules.work),
        rules.seed,
        rules.size.as_ref().map_or(String::new(), |size| format!(", size {size}")),
        table(&rows),
        advice.as_ref().map_or(String::new(), |advice| format!("\n{advice}\n")),
        if causes.is_empty() { "" } else { "\nSet aside\n" },
        table(&causes)
    )
}
