//! `plyground arena`: many games on all cores, which can be stopped.

use crate::failure::{Failure, Result};
use crate::flags::{GameFlags, SearchFlags, thread_count, whole};
use crate::input;
use crate::interruption::{self, Progress, seconds};
use crate::report::{Format, json};
use crate::table::{Cell, count, row, table};
use clap::{ArgMatches, Args};
use plyground::engine::Registry;
use plyground::engine::arena::{
    self, Axis, Contest, Entrant, Estimate, Fixtures, Replay, RoundRecord, Runner, Standings, Tally,
};
use plyground::engine::{self, Job};
use plyground::scene::Player;
use serde_json::{Map, Value, to_value};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// The positions searched between two looks at the clock.
pub const SLICE: u64 = 50_000;

#[derive(Args)]
pub struct Arena {
    #[command(flatten)]
    game: GameFlags,
    /// A player that rates by this formula; give any number
    #[arg(long, value_name = "TEXT|@FILE", allow_hyphen_values = true)]
    formula: Vec<String>,
    /// A preset; give any number. The others are compared with the first player named
    #[arg(long, value_name = "PRESET")]
    player: Vec<String>,
    /// How many games each player has
    #[arg(long, value_name = "N", default_value = "1000", allow_negative_numbers = true, value_parser = whole::<u64>)]
    games: u64,
    /// Cut a game off after this many moves [default: 100000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u64>)]
    max_moves: Option<u64>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<usize>)]
    threads: Option<usize>,
    /// Stop after this long, as Ctrl-C does, and report the games that are finished
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seconds)]
    max_seconds: Option<Duration>,
    /// The metric of the table [default: the game's first]
    #[arg(long, value_name = "NAME")]
    metric: Option<String>,
    /// Vary a weight or share of the first player, counted from 1; give one or two
    #[arg(long, value_name = "TERM:FROM:TO:STEPS", value_parser = axis)]
    sweep: Vec<Axis>,
    /// Let every player meet the first under each of these budgets: nodes, or times such as 5ms
    #[arg(long, value_name = "BUDGET,…", value_delimiter = ',')]
    budgets: Vec<String>,
    /// Tetris: scale each feature of the first player to the board
    #[arg(long)]
    normalise: bool,
    /// Play each term of the first player alone, and weigh it by its share of the medians
    #[arg(long, conflicts_with = "sweep")]
    score_share: bool,
    /// Print one game as a scene, for the lab; both count from 0
    #[arg(long, num_args = 2, value_names = ["PLAYER", "GAME"], value_parser = whole::<u64>)]
    replay: Vec<u64>,
    /// Print every metric as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    search: SearchFlags,
}

fn axis(text: &str) -> std::result::Result<Axis, &'static str> {
    let parse = || {
        let [term, from, to, steps] = text.split(':').collect::<Vec<_>>()[..] else { return None };
        let term = term.parse::<u32>().ok()?.checked_sub(1)?;
        Some(Axis { term, from: from.parse().ok()?, to: to.parse().ok()?, steps: steps.parse().ok()? })
    };
    parse().ok_or("give the term's number, two weights and the steps, as in 2:-4:0:9")
}

impl Arena {
    pub fn run(self, matches: &ArgMatches, registry: &Registry, format: Format) -> Result<String> {
        let mut players = self.players(matches)?;
        let search = self.search.clone();
        let session = self.game.open_for_play(registry, |item| {
            Ok(players.first().cloned().unwrap_or_else(|| search.over(item)))
        })?;
        let scene = session.scene();
        players.splice(..players.len().min(1), [scene.player.clone()]);
        if self.normalise {
            players[0].formula = Some(arena::normalised(&session)?);
        }
        let mut contest = Contest::new(scene, players, self.games);
        (contest.max_moves, contest.sweep, contest.alone) = (self.max_moves, self.sweep, self.score_share);
        (contest.budgets, contest.registry) = (self.budgets, registry.clone());
        if let [player, round] = self.replay[..] {
            return Ok(json(&Replay::new(&contest, player as usize, round)?.finish()?));
        }
        let metrics = Tally::new(&contest)?.standings().metrics;
        let metric = match &self.metric {
            None => 0,
            Some(wanted) => {
                (metrics.iter().position(|name| name.eq_ignore_ascii_case(&wanted.replace('-', "_"))))
                    .ok_or_else(|| {
                        Failure::new(format!("There is no such metric. Choose from: {}.", metrics.join(", ")))
                    })?
            }
        };
        let standings = play(&contest, &thread_pool(self.threads)?, self.max_seconds)?.standings();
        Ok(match format {
            _ if self.csv => standings.csv(),
            Format::Json => json(&as_json(&standings)),
            Format::Tables => as_tables(&standings, metric),
        })
    }

    /// In the order in which they were named.
    fn players(&self, matches: &ArgMatches) -> Result<Vec<Player>> {
        let places = |flag: &str| matches.indices_of(flag).into_iter().flatten();
        let mut players = Vec::new();
        for (place, text) in places("formula").zip(&self.formula) {
            let mut player = Player::default();
            player.formula = input::resolve(Some(text.clone()))?;
            players.push((place, player));
        }
        for (place, name) in places("player").zip(&self.player) {
            let mut player = Player::default();
            player.preset = Some(name.clone());
            players.push((place, player));
        }
        players.sort_by_key(|player| player.0);
        Ok(players.into_iter().map(|player| self.search.clone().over(player.1)).collect())
    }
}

pub fn thread_pool(threads: Option<usize>) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count(threads)?).build();
    pool.map_err(|error| Failure::new(format!("The threads could not be started: {error}.")))
}

pub fn play(
    contest: &Contest,
    pool: &rayon::ThreadPool,
    time_limit: Option<Duration>,
) -> engine::Result<Tally> {
    let mut tally = Tally::new(contest)?;
    let batch = (contest.games / 64 / pool.current_num_threads() as u64).clamp(1, 256);
    play_rounds(contest.fixtures()?, batch, pool, time_limit, |records| {
        tally.add(&records);
        (tally.rounds(), "games")
    })?;
    Ok(tally)
}

/// Each thread takes the next `batch` of rounds until there are none left, or it is told to stop.
/// `add` takes their records, and says how many rounds now count and what they are called.
pub fn play_rounds(
    fixtures: Arc<dyn Fixtures>,
    batch: u64,
    pool: &rayon::ThreadPool,
    time_limit: Option<Duration>,
    add: impl FnMut(Vec<RoundRecord>) -> (u64, &'static str) + Send,
) -> engine::Result<()> {
    interruption::listen();
    let (next, failed, started) = (AtomicU64::new(0), AtomicBool::new(false), Instant::now());
    let shared = Mutex::new((add, Progress::default()));
    let work = || {
        let (mut runner, mut is_idle) = (Runner::of(fixtures.clone(), 0, 1), true);
        while !(failed.load(Relaxed)
            || interruption::has_come()
            || time_limit.is_some_and(|limit| started.elapsed() >= limit))
        {
            if is_idle {
                let first = next.fetch_add(batch, Relaxed);
                if first >= fixtures.rounds() {
                    break;
                }
                runner.assign(first..first + batch);
            }
            is_idle = Job::step(&mut runner, SLICE).inspect_err(|_| failed.store(true, Relaxed))?.is_some();
            let (add, progress) = &mut *shared.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            let (counted, noun) = add(runner.take_records());
            if progress.is_due(started.elapsed()) {
                progress.show(&format!(
                    "{} of {} {noun}. Ctrl-C stops here.",
                    count(counted),
                    count(fixtures.rounds())
                ));
            }
        }
        Ok(())
    };
    pool.broadcast(|_| work()).into_iter().collect()
}

/// With each player's figures under their metrics' names.
pub fn as_json(standings: &Standings) -> Value {
    let mut value = to_value(standings).unwrap_or_default();
    for player in value["players"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        let Some(Value::Array(figures)) = player.remove("figures") else { continue };
        let metrics: Map<String, Value> =
            standings.metrics.iter().map(|name| name.to_string()).zip(figures).collect();
        player.insert("metrics".into(), metrics.into());
    }
    value
}

/// To about four figures.
pub fn rounded(value: f64) -> f64 {
    let scale = 10f64.powi((3 - value.abs().max(0.1).log10().floor() as i32).max(0));
    (value * scale).round() / scale
}

pub fn clipped(name: &str) -> String {
    let words = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if words.chars().count() <= 70 { words } else { words.chars().take(69).chain(['…']).collect() }
}

pub fn range(interval: Option<(f64, f64)>) -> Cell {
    interval
        .map_or(String::new(), |(low, high)| format!("{} to {}", rounded(low), rounded(high)))
        .as_str()
        .into()
}

pub fn as_tables(standings: &Standings, metric: usize) -> String {
    if standings.games == 0 {
        return "Stopped before any game was finished.\n".into();
    }
    let name = standings.metrics[metric];
    let is_duel = standings.players[0].duel.is_some();
    let middle: &[&str] = if is_duel { &["Wins", "Draws", "Losses", "Elo"] } else { &["Median", "95%"] };
    let line = |player: &Entrant| {
        let Estimate { mean, ci95, median, median_ci95, against_first, .. } = &player.figures[metric];
        let is_open = player.cut_off > 0 && !is_duel;
        let mean =
            if is_open { format!("≥ {}", rounded(*mean)).as_str().into() } else { rounded(*mean).into() };
        let mut cells = vec![clipped(&player.name).as_str().into(), mean, range(*ci95)];
        match &player.duel {
            Some(duel) => {
                cells.extend([duel.wins, duel.draws, duel.losses].map(|games| Cell::from(games as f64)));
                cells.push(duel.elo.map_or("unbounded".into(), |elo| elo.round().into()));
            }
            None => cells.extend([rounded(*median).into(), range(*median_ci95)]),
        }
        let published = player.published.iter().find(|item| item.metric == name && item.level.is_none());
        let published = published.map_or(String::new(), |own| format!("{} {}", own.statistic, own.value));
        let verdict = against_first.as_ref().map_or("", |own| own.verdict);
        cells.extend([(player.cut_off as f64).into(), verdict.into(), published.as_str().into()]);
        cells
    };
    let published = standings.players.iter().flat_map(|player| &player.published);
    let mut sources: Vec<&str> = published
        .filter(|item| item.metric == name && item.level.is_none())
        .map(|item| item.source)
        .collect();
    sources.dedup();
    let last = if sources.is_empty() { "" } else { "Published" };
    let mut rows =
        vec![row(&[&["Player", "Mean", "95%"], middle, &["Cut off", "Against the first", last]].concat())];
    rows.extend(standings.players.iter().map(line));
    let stopped = if standings.games < standings.asked {
        format!(", stopped short of {}", count(standings.asked))
    } else {
        String::new()
    };
    let notes = [
        (!sources.is_empty()).then(|| format!("Published: {}.", sources.join("; "))),
        standings.advice.clone(),
        standings.weighed.as_ref().map(|formula| format!("By score share: {formula}")),
    ];
    let notes: String = notes.into_iter().flatten().map(|note| format!("\n{note}\n")).collect();
    format!(
        "{name} in {} game{}{stopped}, seed {}\n\n{}{notes}",
        count(standings.games),
        if standings.games == 1 { "" } else { "s" },
        standings.seed,
        table(&rows)
    )
}
