//! The command, against what release 0.1.0 printed and saved.

use crate::{FOLDER, assert_holds, bytes, records, text};
use serde_json::Value;
use std::process::{Command, Output};

/// Runs in the folder of the recordings, whose files the arguments name.
fn run(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_plyground")).current_dir(FOLDER).args(args).output().unwrap()
}

fn stdout_of(args: &[&str]) -> String {
    let Output { status, stdout, stderr } = run(args);
    assert!(status.success(), "{args:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn answer(args: &[&str]) -> Value {
    serde_json::from_str(&stdout_of(&[args, &["--json"]].concat())).unwrap()
}

fn args_of(record: &Value) -> Vec<&str> {
    record["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()).collect()
}

fn assert_answers(file: &str) {
    for record in records(file) {
        let (args, mut recorded) = (args_of(&record), record["json"].clone());
        let now = answer(&args);
        // The release did not prune at the root, so its count for alpha-beta was above the textbook's.
        if now["player"]["search"] == "alphabeta" && recorded.get("nodes").is_some() {
            assert!(now["nodes"].as_u64().unwrap() <= recorded["nodes"].as_u64().unwrap(), "{args:?}");
            recorded["nodes"] = now["nodes"].clone();
        }
        assert_holds(&now, &recorded, &args.join(" "));
    }
}

#[test]
fn eval_answers_as_it_did() {
    assert_answers("command/eval.jsonl");
}

#[test]
fn best_answers_as_it_did() {
    assert_answers("command/best.jsonl");
}

#[test]
fn arena_answers_as_it_did() {
    // The release took two games that share an opening for independent, so these figures were wrong.
    let corrections: Value = serde_json::from_str(include_str!("paired-intervals.json")).unwrap();
    for mut record in records("command/arena.jsonl") {
        let line = args_of(&record).join(" ");
        for (pointer, figure) in corrections[&line].as_object().into_iter().flatten() {
            *record["json"].pointer_mut(pointer).expect(pointer) = figure.clone();
        }
        assert_holds(&answer(&args_of(&record)), &record["json"], &line);
    }
}

#[test]
fn nim_and_the_newer_flags_answer_as_they_did() {
    assert_answers("../867e69f/commands.jsonl");
}

#[test]
fn learn_answers_as_it_did() {
    assert_answers("command/learn.jsonl");
}

#[test]
fn perft_and_solve_answer_as_they_did() {
    assert_answers("command/perft.jsonl");
    assert_answers("command/solve.jsonl");
}

#[test]
fn saved_scenes_databases_and_networks_open_whole() {
    assert_answers("command/files.jsonl");
}

#[test]
fn features_lists_every_name_that_it_did() {
    for record in records("command/features.jsonl") {
        let args = args_of(&record);
        let now = answer(&args);
        for (key, recorded) in record["json"].as_object().unwrap() {
            let place = format!("{} .{key}", args.join(" "));
            let Some(entries) = recorded.as_array() else {
                assert_holds(&now[key], recorded, &place);
                continue;
            };
            // A list may have grown, anywhere.
            let list = now[key].as_array().expect(&place);
            for entry in entries {
                let name = entry.get("name").unwrap_or(entry);
                let found = list.iter().find(|own| own.get("name").unwrap_or(own) == name);
                let found = found.unwrap_or_else(|| panic!("{place} has lost {name}"));
                assert_holds(found, entry, &place);
                assert!(entry.is_string() || found["description"].is_string(), "{place} {name}");
            }
        }
    }
}

#[test]
fn the_arenas_csv_has_the_columns_that_it_had() {
    let now = stdout_of(&["arena", "2048", "--player=empty", "--player=cyclic", "--games=8", "--csv"]);
    let recorded = text("command/arena.csv");
    assert_eq!(now.lines().count(), recorded.lines().count());
    for (now, recorded) in now.lines().zip(recorded.lines()) {
        assert!(format!("{now},").starts_with(&format!("{recorded},")), "{now}\n{recorded}");
    }
}

#[test]
fn a_database_is_saved_again_with_nothing_lost() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/released-expert.txt");
    answer(&["learn", "tictactoe", "--method=rank", "--database=expert.txt", "--save", path]);
    assert_eq!(std::fs::read(path).unwrap(), bytes("expert.txt"));
}

#[test]
fn a_network_is_trained_and_saved_as_it_was() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/released.network");
    let now =
        answer(&["learn", "2048", "--method=td", "--tuples=4", "--games=1", "--seed=19", "--save", path]);
    assert_holds(&now, &records("command/td.jsonl")[0], "td");
    assert_eq!(now["file"], path);
    assert!(std::fs::read(path).unwrap() == bytes("fours.network"));
}

#[test]
fn bad_input_exits_2_with_nothing_on_stdout() {
    for args in [["eval", "2048", "--formula=emtpy"], ["eval", "2048", "--network=expert.txt"]] {
        let Output { status, stdout, stderr } = run(&args);
        assert_eq!((status.code(), stdout.len()), (Some(2), 0), "{args:?}");
        assert!(stderr.starts_with(b"error: "), "{args:?}");
    }
}
