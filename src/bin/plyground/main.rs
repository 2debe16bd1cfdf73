//! The `plyground` command. `flags`, `input` and `scene_json` turn its arguments into a scene, one
//! module for each subcommand puts the question, and `report`, `table` and `failure` word the answer.
//!
//! Imports only `plyground::engine` and `plyground::scene`.

mod arena;
mod best;
mod eval;
mod failure;
mod features;
mod field_flags;
mod flags;
mod inbox;
mod input;
mod interruption;
mod learn;
mod mark;
mod output;
mod perft;
mod report;
mod review;
mod solve;
mod table;
mod tournament;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use failure::Result;
use plyground::engine::Registry;
use report::Format;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

/// See why a game AI picks its move, in games from 2048 to chess.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object in place of the tables
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    /// 2048: a file from `learn --method td`, which becomes the feature `network`; `td` trains it on
    #[arg(long, global = true, value_name = "FILE", display_order = 100)]
    network: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Rate a position by a formula, term by term
    Eval(eval::Eval),
    /// Choose a move, and show what each one is worth
    Best(best::Best),
    /// Grade the moves of a game, and say why the worst were bad
    Review(review::Review),
    /// Play many games, and say which player is better
    Arena(arena::Arena),
    /// Rank a class's formulas, all under one budget of work
    Tournament(tournament::Arguments),
    /// Mark a class's handed-in exercises
    Mark(mark::Mark),
    /// Learn a formula's weights, or a network
    Learn(learn::Learn),
    /// Count the positions of a game's tree
    Perft(perft::Perft),
    /// Find what perfect play leads to
    Solve(solve::Solve),
    /// List a game's features and presets
    Features(features::Features),
}

fn main() -> ExitCode {
    let matches = Arguments::command().get_matches();
    let Arguments { command, json, network } =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let format = if json { Format::Json } else { Format::Tables };
    let answer = run(command, network, &matches, format);
    match answer.map(|text| io::stdout().write_all(text.as_bytes())) {
        Err(failure) => fail(&failure.message, failure.status),
        // A reader that has left, as `head` does, has all that it wanted.
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => {
            fail(&format!("The answer could not be written: {error}."), 1)
        }
        Ok(_) => ExitCode::SUCCESS,
    }
}

fn run(command: Command, network: Option<String>, matches: &ArgMatches, format: Format) -> Result<String> {
    let (mut registry, network) = (Registry::full(), network.as_deref().map(input::network).transpose()?);
    if let Some(network) = &network {
        registry.register_network(network)?;
    }
    match command {
        Command::Eval(eval) => eval.run(&registry, format),
        Command::Best(best) => best.run(&registry, format),
        Command::Review(review) => review.run(&registry, format),
        Command::Arena(arena) => {
            arena.run(matches.subcommand().map_or(matches, |own| own.1), &registry, format)
        }
        Command::Tournament(tournament) => tournament.run(&registry, format),
        Command::Mark(mark) => mark.run(&registry, format),
        Command::Learn(learn) => learn.run(&registry, network.as_deref(), format),
        Command::Perft(perft) => perft.run(&registry, format),
        Command::Solve(solve) => solve.run(&registry, format),
        Command::Features(features) => features.run(&registry, format),
    }
}

fn fail(message: &str, status: u8) -> ExitCode {
    // If stderr is closed too, the status is all that can be said.
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(status)
}
