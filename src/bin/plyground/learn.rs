//! `plyground learn`: a formula's weights from an expert, by evolution or by self-play.

use crate::arena::{as_json, as_tables, thread_pool};
use crate::failure::{Failure, Result, warn};
use crate::flags::{self, GameFlags, RatingFlags, whole};
use crate::interruption::{self, Progress, seconds};
use crate::report::{Format, json};
use crate::table::{count, number, row, table};
use crate::{input, output};
use clap::Args;
use plyground::engine::learn::{self, LearnRequest, Learner, Report, Stage, TaskRunner};
use plyground::engine::{Job, Registry};
use plyground::scene::{Player, Scene};
use serde_json::{Value, to_value};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The positions searched between two looks at the clock.
const SLICE: u64 = 50_000;
/// After training has been stopped, the test on fresh games gets this long.
const TIME_TO_TEST: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Learn {
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    rating: RatingFlags,
    /// inductive, rank, evolve, td, calibrate, phases or regress
    #[arg(long, value_name = "NAME")]
    method: String,
    /// How many plies the learner searches [default: 1, or 2 in a game for two]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    depth: Option<u32>,
    /// inductive: the lowest and highest weight [default: -5..5]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true)]
    bounds: Option<String>,
    /// inductive, rank: solver, a preset or a formula
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    expert: Option<String>,
    /// inductive, rank: an expert's answers in tic-tac-toe; give several to merge them
    #[arg(long, value_name = "FILE")]
    database: Vec<String>,
    /// inductive, rank: a scene, or the moves of one game on each line
    #[arg(long, value_name = "FILE")]
    recorded: Vec<String>,
    /// rank: how many of the expert's moves to gather [default: 2000]
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    positions: Option<u64>,
    /// evolve: for each candidate [default: by their length]; td: [default: 12000]; calibrate: [default: 4000]
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    games: Option<u64>,
    /// evolve, calibrate: cut a game off after this many moves
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    max_moves: Option<u64>,
    /// evolve: [default: 80]
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    generations: Option<u64>,
    /// evolve: the candidates in each generation [default: 50]
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    population: Option<u64>,
    /// evolve: start from the formula's weights, not from 0
    #[arg(long)]
    keep_weights: bool,
    /// evolve, calibrate: the preset or formula to play against. Alone, evolve compares with it, and calibrate goes by its games
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    against: Option<String>,
    /// calibrate: the tile to reach [default: 512], or the pieces to survive [default: 20]
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    goal: Option<u64>,
    /// calibrate: in a game for one, the chance is of lasting this many more moves
    #[arg(long, value_name = "N", value_parser = whole::<u64>, conflicts_with = "goal")]
    lasting: Option<u64>,
    /// td: the cells in each tuple, 4 or 5 [default: 5, or those of --network]
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    tuples: Option<u64>,
    /// phases: how the chances are combined [default: consistent]
    #[arg(long, value_name = "consistent|published")]
    combine: Option<String>,
    /// Write the expert's database or the network here [default for td: a new 2048.network]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    threads: Option<usize>,
    /// Stop after this long, as Ctrl-C does, and report the best so far
    #[arg(long, value_name = "S", value_parser = seconds)]
    max_seconds: Option<Duration>,
}

fn read(path: &str) -> Result<String> {
    Ok(input::resolve(Some(format!("@{}", path.strip_prefix('@').unwrap_or(path))))?.unwrap_or_default())
}

impl Learn {
    pub fn run(self, registry: &Registry, network: Option<&[u8]>, format: Format) -> Result<String> {
        let mut given = Player::default();
        let session = self.game.open_for_play(registry, |player| {
            self.rating.over(player).inspect(|item| given = item.clone())
        })?;
        let mut request = LearnRequest::new(session.scene(), &self.method);
        (request.scene.player, request.registry) = (given, registry.clone());
        if self.recorded.is_empty() && (request.scene.position.is_some() || !request.scene.moves.is_empty()) {
            warn("Learning plays new games, so the position and the moves are ignored.");
        }
        let settings = &mut request.settings;
        for path in &self.database {
            let merged = learn::merged(settings.database.as_deref().unwrap_or_default(), &read(path)?);
            settings.database = Some(merged.map_err(|error| Failure::new(format!("In {path:?}: {error}")))?);
        }
        for path in &self.recorded {
            settings.recorded.extend(recorded(&read(path)?, &request.scene)?);
        }
        (settings.depth, settings.bounds, settings.expert) = (self.depth, self.bounds, self.expert);
        (settings.positions, settings.games, settings.max_moves) =
            (self.positions, self.games, self.max_moves);
        (settings.generations, settings.population) = (self.generations, self.population);
        (settings.keep_weights, settings.against) = (self.keep_weights, self.against);
        (settings.goal, settings.tuples, settings.combine) = (self.goal, self.tuples, self.combine);
        settings.lasting = self.lasting;

        let (mut learner, pool) = (Learner::new(&request)?, thread_pool(self.threads)?);
        if let Some(network) = network {
            learner.resume(network)?;
        }
        let first = learner.report()?;
        let path = self.save.or_else(|| first.network.is_some().then(|| unused_name(&request.scene.game)));
        // Both faults should show before the work, not after it.
        if let Some(path) = &path {
            learner.file()?;
            output::check(path)?;
        }
        let size =
            first.vectors.map_or(String::new(), |vectors| format!(" {} weight vectors", count(vectors)));
        let (mut learner, is_partial) = train(learner, registry, &pool, self.max_seconds, &size)?;
        let report = learner.report()?;
        let file = match path {
            Some(path) if is_partial && path.exists() => {
                warn(&format!(
                    "The expert's answers are not complete, so the file {path:?} was not replaced."
                ));
                None
            }
            Some(path) => save(&learner, &report, &path)?,
            None => None,
        };
        Ok(if format == Format::Json { json(&to_json(&report, file)) } else { to_tables(&report, file) })
    }
}

/// Gives the file's name, unless there was nothing worth writing over it.
fn save(learner: &Learner, report: &Report, path: &Path) -> Result<Option<String>> {
    let bytes = learner.file()?;
    if bytes.is_empty() || report.network.as_ref().is_some_and(|network| network.games == 0) {
        warn(&format!("Nothing was learnt, so the file {path:?} was not written."));
        return Ok(None);
    }
    output::replace(path, &bytes)?;
    Ok(Some(path.display().to_string()))
}

fn unused_name(game: &str) -> PathBuf {
    let names = (1..).map(|n| if n == 1 { format!("{game}.network") } else { format!("{game}-{n}.network") });
    names.map(PathBuf::from).find(|path| !path.exists()).unwrap_or_default()
}

fn recorded(text: &str, base: &Scene) -> Result<Vec<Scene>> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.starts_with('{') {
        return Ok(vec![flags::read_scene(text)?]);
    }
    let game = |moves: &str| {
        let mut scene = base.clone();
        scene.moves = moves.replace(';', " ");
        scene
    };
    Ok(text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')).map(game).collect())
}

/// The first thread also does the learner's own work, and watches the clock. The flag says that it was
/// stopped while it gathered an expert's answers.
fn train(
    learner: Learner,
    registry: &Registry,
    pool: &rayon::ThreadPool,
    limit: Option<Duration>,
    size: &str,
) -> Result<(Learner, bool)> {
    interruption::listen();
    let is_partial = AtomicBool::new(false);
    let (shared, started) = (Mutex::new((learner, false)), Instant::now());
    let lock = || shared.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let work = |leads: bool| -> plyground::engine::Result<()> {
        let (mut runner, mut task, mut progress, mut stopped) =
            (TaskRunner::new(registry.clone()), None, Progress::default(), None);
        loop {
            let mut guard = lock();
            let (learner, has_failed) = &mut *guard;
            if *has_failed || learner.stage() == Stage::Done {
                return Ok(());
            }
            let is_due = interruption::has_come() || limit.is_some_and(|limit| started.elapsed() >= limit);
            if leads && stopped.map_or(is_due, |at: Instant| at.elapsed() >= TIME_TO_TEST) {
                stopped = Some(Instant::now());
                is_partial.fetch_or(learner.stage() == Stage::Gathering, Relaxed);
                learner.conclude()?;
            }
            if leads && progress.is_due(started.elapsed()) {
                let Report { stage, progress: share, .. } = learner.report()?;
                progress.show(&format!("{stage:?}{size}: {:.0}%. Ctrl-C stops here.", 100.0 * share));
            }
            let is_idle = !leads || Job::step(learner, SLICE)?.is_some();
            if task.is_none() {
                task = learner.next_task()?;
                task.iter().try_for_each(|task| runner.begin(task))?;
            }
            drop(guard);
            match &task {
                Some(own) => {
                    if let Some(result) = Job::step(&mut runner, SLICE)? {
                        lock().0.take(own, &result)?;
                        task = None;
                    }
                }
                None if is_idle => std::thread::sleep(Duration::from_millis(1)),
                None => {}
            }
        }
    };
    let outcomes = pool.broadcast(|thread| work(thread.index() == 0).inspect_err(|_| lock().1 = true));
    outcomes.into_iter().collect::<plyground::engine::Result<()>>()?;
    Ok((shared.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()).0, is_partial.into_inner()))
}

/// Without what is empty, and with the matches' figures at the top.
fn to_json(report: &Report, file: Option<String>) -> Value {
    let Ok(Value::Object(mut all)) = to_value(report) else { return Value::Null };
    if let Some(Value::Object(matches)) = all.remove("matches") {
        all.extend(matches);
    }
    all.insert("test".into(), report.test.as_ref().map(as_json).into());
    all.insert("file".into(), file.into());
    all.retain(|name, value| {
        name == "formula" || !(value.is_null() || value.as_array().is_some_and(Vec::is_empty))
    });
    all.into()
}

fn to_tables(report: &Report, file: Option<String>) -> String {
    let Some(formula) = &report.formula else { return "Stopped before anything was learnt.\n".into() };
    let mut facts: Vec<(&str, String)> = formula
        .lines()
        .enumerate()
        .map(|(i, line)| (if i == 0 { "Formula" } else { "" }, line.into()))
        .collect();
    facts.extend(
        report.player.iter().flat_map(|player| player.depth).map(|depth| ("Depth", depth.to_string())),
    );
    facts.extend(report.vectors.map(|vectors| ("Vectors", count(vectors))));
    if let Some(own) = &report.matches {
        let held_out = if own.held_out { ", held out of the fit" } else { "" };
        facts.push(("Score", format!("{} of {}", count(own.score), count(own.total))));
        facts
            .push(("Matched", format!("{} of {} positions{held_out}", count(own.matched), count(own.lines))));
    }
    if let Some(own) = &report.network {
        facts.push(("Trained", format!("{} games, {} moves", count(own.games), count(own.moves))));
        let (games, score, reached) = (count(own.tested), number(own.score.round()), 100.0 * own.reached);
        facts.push((
            "Tested",
            format!("{games} fresh games: mean score {score}, and {reached:.1}% reach {}", own.goal),
        ));
    }
    if let Some(own) = &report.calibration {
        let games = count(own.held_out);
        facts.push((
            "Brier",
            format!(
                "{:.4} in {games} positions of held-out games; a constant gets {:.4}",
                own.brier, own.baseline
            ),
        ));
    }
    for own in &report.estimates {
        facts.push((
            "",
            format!("{:.4} for {} alone; a constant gets {:.4}", own.brier, own.name, own.baseline),
        ));
    }
    facts.extend(file.map(|file| ("File", file)));
    let facts = table(&facts.iter().map(|(name, value)| row(&[name, value])).collect::<Vec<_>>());
    facts
        + &report
            .test
            .as_ref()
            .map_or(String::new(), |test| format!("\nOn fresh games: {}", as_tables(test, 0)))
}
