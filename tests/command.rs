//! The command, run as a user runs it.

use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Output, Stdio};

const EXAMPLE: &str = "4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0";

/// Splits `line` as a shell does, with one kind of quotes and no escapes.
fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyground"));
    let quote = line.chars().find(|c| matches!(c, '"' | '\'')).unwrap_or('"');
    for (index, part) in line.split(quote).enumerate() {
        command.args(if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
    }
    command.current_dir(env!("CARGO_TARGET_TMPDIR"));
    command
}

fn run_with_stdin(line: &str, input: &[u8]) -> Output {
    let mut child =
        command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The command may refuse its input before it has read all of it.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

fn stdout_of(line: &str, input: &[u8]) -> String {
    let output = run_with_stdin(line, input);
    assert_eq!((output.status.code(), text(output.stderr).as_str()), (Some(0), ""), "{line}");
    text(output.stdout)
}

fn answer_with_stdin(line: &str, input: &[u8]) -> Value {
    serde_json::from_str(&stdout_of(&format!("{line} --json"), input)).unwrap()
}

fn answer(line: &str) -> Value {
    answer_with_stdin(line, b"")
}

fn refusal(line: &str, input: &[u8]) -> String {
    let output = run_with_stdin(line, input);
    assert_eq!((output.status.code(), text(output.stdout).as_str()), (Some(2), ""), "{line}");
    text(output.stderr)
}

#[test]
fn every_example_in_the_docs_prints_what_it_shows() {
    let page = include_str!("../docs/command.md").replace("\r\n", "\n");
    let examples: Vec<&str> = page.split("```").skip(1).step_by(2).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (line, shown) = example.strip_prefix("console\n$ plyground ").unwrap().split_once('\n').unwrap();
        let printed = if shown.starts_with("error:") { refusal(line, b"") } else { stdout_of(line, b"") };
        assert_eq!(printed, shown, "{line}");
    }
}

#[test]
fn best_gives_a_reason_with_its_cells_and_its_line() {
    let reason = &answer("best connect4 --position 14141 --depth 2")["reason"];
    assert_eq!(reason.as_object().unwrap().keys().collect::<Vec<_>>(), ["text", "cells", "line"]);
    assert!(
        reason["text"].as_str().unwrap().starts_with("Column 1. It stops Red from making four in a row.")
    );
    assert_eq!((&reason["cells"], &reason["line"][0]), (&json!([14, 21, 28, 35]), &json!("1")));
}

#[test]
fn review_takes_a_game_as_moves_as_a_position_or_as_a_scene() {
    let found = answer(r#"review chess --moves "f3 e5 g4 Qh4#""#);
    let blunder = &found["moves"][2];
    assert_eq!(found["worst"][0], 3);
    assert_eq!(
        ["ply", "side", "move", "grade"].map(|name| blunder[name].clone()),
        [json!(3), json!("White"), json!("g2g4"), json!("blunder")]
    );
    assert!(blunder["better"].is_string() && found["moves"][3]["better"].is_null());
    assert_eq!(blunder["reason"]["line"], json!(["g2g4", "d8h4"]));
    assert_eq!(answer(r#"review chess --position "1. f3 e5 2. g4" --moves Qh4"#)["moves"], found["moves"]);

    let moves = |line: &str| {
        let found = answer(line);
        found["moves"].as_array().unwrap().iter().map(|own| own["move"].as_str().unwrap()).collect::<String>()
    };
    assert_eq!(moves("review othello --position F5d6"), "f5d6");
    assert_eq!(moves(r#"review --scene '{"version":1,"game":"2048","moves":"left down"}'"#), "leftdown");
    assert!(refusal("review chess", b"").contains("There is no move to review."));
    assert!(refusal("review chess --moves e4 --side red", b"").contains("side"));
}

#[test]
fn eval_gives_terms_and_marks() {
    let rating = answer(&format!(r#"eval 2048 --position "{EXAMPLE}" --formula "2*empty - smoothness""#));
    assert_eq!((&rating["value"], &rating["position"]), (&json!(-652.0), &json!(EXAMPLE)));
    assert_eq!(rating.get("caveat"), Some(&Value::Null));
    let term = &rating["terms"][0];
    assert_eq!((&term["text"], &term["value"]), (&json!("2*empty"), &json!(10.0)));
    let mark = json!({"feature": "empty", "kind": "cell", "cells": [3], "amount": 2.0, "scope": "board"});
    assert_eq!(term["marks"][0], mark);
    assert_eq!(answer("eval tictactoe --position ....X.... --formula centre --for O")["value"], -1.0);
}

#[test]
fn best_gives_every_move_and_marks_the_tied_ones() {
    let line = "best tictactoe --position X../.O./..X --player perfect --ties first --search minimax";
    let choice = answer(line);
    assert_eq!(
        (&choice["move"], &choice["value"], &choice["stopped"]),
        (&json!("8"), &json!(0.0), &json!(false))
    );
    assert_eq!((&choice["moves"][1]["move"], &choice["moves"][1]["value"]), (&json!("9"), &json!(4.0 - 1e9)));
    assert_eq!(choice["nodes"], answer("perft tictactoe --position X../.O./..X --depth 9")["total"]);
    let tables = stdout_of(line, b"");
    let count = |words| tables.matches(words).count();
    assert_eq!((count("<- chosen"), count("<- tied"), count("loses in 4")), (1, 3, 2));
}

#[test]
fn solve_and_features_give_their_fields() {
    let solution = answer("solve tictactoe --position XX./OO./... --turn O");
    assert_eq!((&solution["outcome"], &solution["best"]), (&json!("win"), &json!(["9", "6"])));
    assert_eq!(answer("solve tictactoe --position XXX/OO./...")["outcome"], "loss");
    for game in ["2048", "tetris", "tictactoe"] {
        let (catalogue, tables) =
            (answer(&format!("features {game}")), stdout_of(&format!("features {game}"), b""));
        for list in ["features", "presets"].map(|key| catalogue[key].as_array().unwrap()) {
            let is_shown = |words: &Value| tables.contains(words.as_str().unwrap());
            assert!(
                !list.is_empty()
                    && list.iter().all(|entry| is_shown(&entry["name"]) && is_shown(&entry["description"]))
            );
        }
    }
}

#[test]
fn each_flag_reaches_the_scene() {
    let settings = "--player greedy --formula -turns --depth 2 --search alpha-beta --ties first --leaf expected \
                    --chance worst --end -5 --cutoff 0.25 --accumulate=false";
    let expected = json!({
        "preset": "greedy", "formula": "-turns", "depth": 2, "search": "alphabeta", "ties": "first",
        "leaf": "expected", "chance": "worst", "end": "-5", "cutoff": 0.25, "accumulate": false,
    });
    assert_eq!(answer(&format!("best 2048 {settings}"))["player"], expected);
    assert_eq!(answer("best --accumulate tetris --formula lines")["player"]["accumulate"], true);
    assert_eq!(answer("best tictactoe --rules win,corner")["rule"], "corner");
    for (flags, position) in [
        ("2048 --seed 2048", "0 0 2 0/0 0 0 2/0 0 0 0/0 0 0 0"),
        ("tictactoe --position ---/---/--- --turn O --moves 5,7", "X../.O./... O"),
        (r#"Tetris --position "---# T""#, "...# T"),
        ("tetris --seed 1984 --size 5x6 --preview 2", "..... JSO"),
        ("tetris --seed 1984 --bag", ".......... J bag=IOTSZL"),
    ] {
        assert_eq!(answer(&format!("eval {flags}"))["position"], position);
    }
}

fn answer_for_scene(line: &str, scene: &Value) -> Value {
    answer_with_stdin(&format!("{line} --scene @-"), scene.to_string().as_bytes())
}

#[test]
fn a_scene_answers_as_the_same_flags_do() {
    let scene = json!({
        "version": 1, "game": "2048", "position": EXAMPLE, "seed": 7, "moves": "right down up", "undone": 1,
        "player": {"formula": "-smoothness", "depth": 2},
    });
    let flags = format!(r#"2048 --position "{EXAMPLE}" --seed 7 --moves right,down"#);
    let expected = answer(&format!("best {flags} --formula -smoothness --depth 2"));
    assert_eq!(answer_for_scene("best", &scene), expected);
    assert_eq!(answer_for_scene("eval 2048", &scene), answer(&format!("eval {flags} --formula -smoothness")));
    assert_eq!(answer_for_scene("perft --depth 2", &scene), answer(&format!("perft {flags} --depth 2")));
    let from_windows = format!("\u{feff}{scene:#}\n").replace('\n', "\r\n");
    assert_eq!(answer_with_stdin("best --scene @-", from_windows.as_bytes()), expected);
    let opening = json!({"version": 1, "game": "tictactoe", "moves": "5 8"});
    assert_eq!(answer_for_scene("solve Tic-Tac-Toe", &opening), answer("solve tictactoe --moves 5,8"));
}

#[test]
fn flags_replace_the_fields_of_a_scene() {
    let noughts = json!({
        "version": 1, "game": "tictactoe", "moves": "5 7 3", "undone": 1, "by_person": [0, 2],
        "player": {"formula": "centre", "depth": 3}, "view": {"for": "X"},
    });
    let rules = json!({"version": 1, "game": "tictactoe", "player": {"rules": ["corner"]}});
    let tetris = json!({"version": 1, "game": "tetris", "seed": 5, "options": {"bag": true, "size": "6x8"}});
    for (scene, line, same) in [
        (&noughts, "eval", "eval tictactoe --moves 5,7 --formula centre --for X"),
        (&noughts, "eval --for O", "eval tictactoe --moves 5,7 --formula centre --for O"),
        (&noughts, "best --depth 1", "best tictactoe --moves 5,7 --formula centre --depth 1"),
        (&noughts, "best --formula twos", "best tictactoe --moves 5,7 --formula twos --depth 3"),
        (&noughts, "best --player perfect", "best tictactoe --moves 5,7 --player perfect"),
        (&noughts, "best --rules corner", "best tictactoe --moves 5,7 --rules corner"),
        (&noughts, "solve --moves 1", "solve tictactoe --moves 1"),
        (&noughts, "solve --position X../.../...", "solve tictactoe --position X../.../..."),
        (&rules, "best --formula twos", "best tictactoe --formula twos"),
        (&tetris, "eval", "eval tetris --seed 5 --bag --size 6x8 --preview 1"),
        (&tetris, "eval --seed 0 --bag=false --size 5x9 --preview 3", "eval tetris --size 5x9 --preview 3"),
    ] {
        assert_eq!(answer_for_scene(line, scene), answer(same), "{line}");
    }
}

#[test]
fn a_bad_scene_is_refused_with_its_place() {
    for (scene, words) in [
        ("", "scene is empty"),
        ("game.json", "--scene @FILE"),
        ("[1, \"2048\"]", "JSON object"),
        ("{\"version\": 1,\r\n  \"game\" \"2048\"}", "line 2, column 10: expected `:`"),
        ("\u{feff}{\"é\": ?}", "line 1, column 7"),
        (r#"{"version": 1, "game": "20"#, "cut off"),
        (r#"{"version": 1}"#, "No game is named"),
        (r#"{"game": "2048", "depth": "deep"}"#, r#""depth" must be a whole number"#),
        ("#v=1&sum=zzzz&game=2048", "damaged or cut off"),
        ("{\"version\": 1, \"game\": \"2048\",\n\"seed\": -1}", r#""seed" must be a whole number"#),
        (r#"{"version": 2, "game": {"name": "2048"}}"#, "newer Plyground"),
        (r#"{"version": 0, "game": "2048"}"#, "format version 0"),
        (r#"{"version": 1, "game": "tetris"}"#, "of tetris, not 2048"),
        (r#"{"version": 1, "game": "2048", "player": {"formula": "emtpy"}}"#, "  emtpy\n  ^^^^^"),
    ] {
        let message = refusal("eval 2048 --scene @-", scene.as_bytes());
        assert!(message.contains(words) && message.matches("error:").count() == 1, "{scene}: {message}");
    }
    assert!(refusal("eval", b"").contains("<GAME>"));
}

#[test]
fn a_caveat_is_printed() {
    let line = r#"best 2048 --position "Mine/2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0""#;
    let caveat = answer(line)["caveat"].as_str().unwrap().to_string();
    assert!(caveat.contains("title") && stdout_of(line, b"").contains(&caveat));
}

#[test]
fn learning_says_that_it_ignores_a_position() {
    let line = "learn tictactoe --method inductive --expert solver --depth 1 --bounds=0..1";
    for (start, is_told) in [("", false), ("--position X........", true), ("--moves 5", true)] {
        let output = run_with_stdin(&format!("{line} {start}"), b"");
        assert!(output.status.success(), "{start}");
        assert_eq!(text(output.stderr).contains("plays new games"), is_told, "{start}");
    }
}

#[test]
fn a_stopped_search_gives_its_deepest_result_and_says_so() {
    let line = "best 2048 --formula empty --depth 64 --max-seconds 0";
    let (stopped, shallow) = (answer(line), answer("best 2048 --formula empty --depth 1"));
    assert_eq!(
        (&stopped["stopped"], &stopped["depth"], &stopped["target_depth"]),
        (&json!(true), &json!(1), &json!(64))
    );
    assert_eq!(stopped["moves"], shallow["moves"]);
    assert!(stdout_of(line, b"").contains("Depth 1 is the deepest that finished, of 64"));
}

#[test]
fn files_are_read_as_windows_saves_them() {
    let formula = "20×empty –\r\nsmoothness + merges²\r\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{formula}");
    for bytes in [
        marked.as_bytes(),
        &utf16(&marked, u16::to_le_bytes),
        &utf16(&marked, u16::to_be_bytes),
        &utf16(formula, u16::to_le_bytes),
        &utf16(formula, u16::to_be_bytes),
        b"20\xd7empty \x96\r\nsmoothness + merges\xb2\r\n",
    ] {
        let rating = answer_with_stdin(&format!(r#"eval 2048 --position "{EXAMPLE}" --formula @-"#), bytes);
        assert_eq!(rating["value"], 100.0 - 662.0 + 16.0, "{bytes:?}");
    }
}

#[test]
fn tabs_at_the_edges_of_a_file_are_blank_cells() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("a board.tsv");
    std::fs::write(path, "\t\t\t2\n\t\t\t\n4\t\t\t\n\t\t\t\n").unwrap();
    assert_eq!(
        answer(r#"eval 2048 --position "@a board.tsv""#)["position"],
        "0 0 0 2/0 0 0 0/4 0 0 0/0 0 0 0"
    );
}

#[test]
fn bad_input_exits_2_with_one_message() {
    for (line, words) in [
        ("eval tetirs", "Did you mean \"tetris\"?"),
        ("eval 2048 --position 2", "needs 16"),
        ("eval tictactoe --position X?./.../...", "Row 1, column 2"),
        ("eval chess --size 5x5", "no \"size\" option"),
        ("eval 2048 --preview 0", "no \"preview\" option"),
        ("eval 2048 --player cyclic", "no formula"),
        ("eval 2048 --move sideways", "no move \"sideways\""),
        ("eval tictactoe --for Z", "no side \"Z\""),
        (r#"eval 2048 --formula """#, "empty"),
        ("eval 2048 --position @missing.txt", "Cannot read the file \"missing.txt\""),
        ("eval tetris --position @-", "file is empty"),
        ("eval chess --position -", "--position @-"),
        ("eval 2048 --position @", "name must follow"),
        ("eval 2048 --moves @- --formula @-", "Only one flag"),
        ("best 2048 --depth 0", "from 1 to 64"),
        ("best 2048 --depth -1", "whole number"),
        ("best 2048 --seed 99999999999999999999", "too large"),
        ("best 2048 --cutoff nan", "must be a number"),
        ("best 2048 --cutoff 2", "probability"),
        ("best 2048 --max-seconds -1", "number of seconds"),
        ("best 2048 --search dfs", "no search \"dfs\""),
        ("best tictactoe --rules win --formula twos", "not both"),
        ("best tictactoe --position XXX/OO./...", "game is over"),
        ("perft tictactoe", "--depth"),
        ("perft tictactoe --depth 65", "from 0 to 64"),
        ("solve 2048 --json", "game of chance"),
    ] {
        let message = refusal(line, b"");
        assert!(message.contains(words) && message.matches("error:").count() == 1, "{line}: {message}");
    }
    for (input, words) in [
        (&[b' '; 1_000_001][..], "limit of 1000000 bytes"),
        (b"\xff\xfe\0\x002\0\0\0", "not text in UTF-8"),
        (b"PK\x03\x04\x14\0\0\0", "not text"),
    ] {
        assert!(refusal("eval 2048 --position @-", input).contains(words), "{words}");
    }
}

#[test]
fn a_fault_in_a_formula_is_underlined_on_its_line() {
    let underline = |line, formula: &str| {
        let message = refusal(&format!("{line} --formula @-"), formula.as_bytes());
        message.split_once('\n').unwrap().1.to_string()
    };
    assert_eq!(underline("eval 2048", "\u{feff}2×emtpy\r\n+ 1"), "  2×emtpy\n    ^^^^^\n");
    assert_eq!(underline("eval 2048", "empty\n+\tgian\n"), "  + gian\n    ^^^^\n");
    assert_eq!(underline("eval 2048", "empty + 1/gain"), "  empty + 1/gain\n          ^^^^^^\n");
    assert_eq!(underline("best tetris", "holes + ln(lines)"), "  holes + ln(lines)\n          ^^^^^^^^^\n");
    let long = underline("eval 2048", &format!("{0}$ {0}1", "1*".repeat(500)));
    let columns: Vec<_> = long.lines().map(|line| line.chars().position(|c| "$^".contains(c))).collect();
    assert_eq!(columns, [Some(63); 2]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command("features tetris").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), text(output.stderr).as_str()), (Some(0), ""));
}

fn scratch_file(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

#[test]
fn learning_from_the_solver_gives_its_score_and_a_database_that_teaches_the_same() {
    let line = "learn tictactoe --method inductive --depth 1 --bounds=-5..5";
    let learnt = answer(&format!("{line} --expert solver --save solver.txt"));
    assert_eq!((&learnt["score"], &learnt["total"]), (&json!(4_202), &json!(4_520)));
    let twice = answer(&format!("{line} --database solver.txt --database solver.txt"));
    assert_eq!((&twice["formula"], &twice["score"]), (&learnt["formula"], &json!(2 * 4_202)));
}

#[test]
fn a_databases_bad_line_is_named_with_its_file() {
    std::fs::write(scratch_file("bad.txt"), "4 ...X..... O..X.....\r\n\r\n4 ...X..... X..X.....\r\n")
        .unwrap();
    let message = refusal("learn tictactoe --method inductive --database bad.txt", b"");
    assert!(["bad.txt", "Line 3", "No move leads"].iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn a_saved_network_plays_and_a_damaged_one_is_refused() {
    answer("learn 2048 --method td --tuples 4 --games 100 --save small.network");
    let rate = format!("eval 2048 --position '{EXAMPLE}' --formula network");
    assert!(answer(&format!("{rate} --network small.network"))["value"].as_f64().unwrap() > 100.0);
    assert!(refusal(&rate, b"").contains("network"));
    let mut bytes = std::fs::read(scratch_file("small.network")).unwrap();
    bytes[100] ^= 1;
    std::fs::write(scratch_file("damaged.network"), bytes).unwrap();
    assert!(refusal(&format!("{rate} --network damaged.network"), b"").contains("is damaged"));
}

#[test]
fn threads_do_not_change_what_evolves() {
    let line = "learn tetris --method evolve --size 6x6 --formula 'holes + bumpiness' --generations 3 --population 12";
    let [one, three] = [1, 3].map(|threads| answer(&format!("{line} --threads {threads}")));
    assert_eq!(one["generations"].as_array().unwrap().len(), 3);
    assert_eq!(one, three);
}

#[test]
fn learning_that_runs_out_of_time_keeps_its_result() {
    let line = "learn 2048 --method td --tuples 4 --games 100000000 --max-seconds 1 --save stopped.network";
    assert!((1..100_000_000).contains(&answer(line)["network"]["games"].as_u64().unwrap()));
    let rated = answer("eval 2048 --formula network --network stopped.network");
    assert_ne!(rated["value"].as_f64().unwrap(), 0.0);
}

fn scratch_folder(name: &str) -> std::path::PathBuf {
    let folder = scratch_file(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir(&folder).unwrap();
    folder
}

fn answer_and_warnings(line: &str, input: &[u8]) -> (Value, String) {
    let output = run_with_stdin(&format!("{line} --json"), input);
    assert_eq!(output.status.code(), Some(0), "{line}");
    (serde_json::from_slice(&output.stdout).unwrap(), text(output.stderr))
}

#[test]
fn an_untrained_network_replaces_no_file_and_makes_none() {
    let folder = scratch_folder("untrained");
    let line = "learn 2048 --method td --tuples 4";
    answer(&format!("{line} --games 5 --save untrained/old"));
    let before = std::fs::read(folder.join("old")).unwrap();
    for name in ["untrained/old", "untrained/new"] {
        let (report, warnings) = answer_and_warnings(&format!("{line} --max-seconds 0 --save {name}"), b"");
        assert!(report.get("file").is_none() && warnings.contains(name), "{warnings}");
    }
    for name in ["untrained", "untrained/missing/new", "untrained/new/"] {
        assert!(refusal(&format!("{line} --games 100000000 --save {name}"), b"").contains("Cannot write"));
    }
    let other_size = "learn 2048 --method td --tuples 5 --network untrained/old --save untrained/old";
    assert!(refusal(other_size, b"").contains("4 cells, not 5"));
    assert!(std::fs::read(folder.join("old")).unwrap() == before);
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_run_that_is_stopped_before_it_has_all_answers_keeps_the_old_database() {
    let path = scratch_folder("unasked").join("old");
    std::fs::write(&path, "4 ...X..... O..X.....\n").unwrap();
    for method in ["inductive", "rank"] {
        let line = format!("learn tictactoe --method {method} --max-seconds 0 --save unasked/old");
        assert!(answer_and_warnings(&line, b"").1.contains("was not replaced"));
        assert_eq!(std::fs::read(&path).unwrap(), b"4 ...X..... O..X.....\n");
    }
}

#[test]
fn a_loaded_network_is_trained_on_and_its_file_is_replaced_whole() {
    let folder = scratch_folder("resumed");
    let score = |flags: &str| {
        let report = answer(&format!("learn 2048 --method td --save resumed/net {flags}"));
        report["network"]["score"].as_f64().unwrap()
    };
    let first = score("--tuples 4 --games 300");
    // A second name for the old file shows whether that was ever written into.
    std::fs::hard_link(folder.join("net"), folder.join("old")).unwrap();
    let before = std::fs::read(folder.join("old")).unwrap();
    let second = score("--network resumed/net --games 5");
    assert!(second > 0.9 * first, "{first}, then {second}");
    assert!(std::fs::read(folder.join("old")).unwrap() == before);
    assert!(std::fs::read(folder.join("net")).unwrap() != before);
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 2);
}

#[test]
fn intervals_of_near_identical_players_match_their_spread_between_seeds() {
    let line =
        "arena connect4 --formula threes+twos --formula threes+twos+0.05*centre --depth 2 --ties first";
    let score = |seed: u32| {
        let standings = answer(&format!("{line} --games 100 --threads 1 --seed {seed}"));
        let score = &standings["players"][1]["metrics"]["score"];
        [&score["mean"], &score["ci95"][0], &score["ci95"][1]].map(|number| number.as_f64().unwrap())
    };
    let scores: Vec<[f64; 3]> = (0..60).map(score).collect();
    let mean = |of: &dyn Fn(&[f64; 3]) -> f64| scores.iter().map(of).sum::<f64>() / scores.len() as f64;
    let truth = mean(&|score| score[0]);
    let true_margin = 1.96 * mean(&|score| (score[0] - truth).powi(2)).sqrt();
    let margin = mean(&|score| (score[2] - score[1]) / 2.0);
    assert!(mean(&|score| f64::from(score[1] <= truth && truth <= score[2])) >= 0.93);
    assert!((0.9..1.45).contains(&(margin / true_margin)), "{margin}, where the spread is {true_margin}");
}

#[test]
fn a_rival_entered_twice_makes_the_first_players_interval_no_narrower() {
    let line = "arena tictactoe --player starter --formula centre --ties first --games 41";
    let [once, twice] = ["", "--formula centre"].map(|rival| answer(&format!("{line} {rival}")));
    let interval = |standings: &Value| standings["players"][0]["metrics"]["score"]["ci95"].clone();
    assert!(interval(&once).is_array());
    assert_eq!(interval(&once), interval(&twice));
}

#[test]
fn a_search_stopped_among_the_first_captures_answers_without_them() {
    let line = "best chess --search minimax --position 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1'";
    let stopped = answer(&format!("{line} --depth 1 --max-seconds 0.1"));
    let plain = answer(&format!("{line} --depth 1 --quiescence=false"));
    assert_eq!((&stopped["stopped"], &stopped["skipped_quiescence"]), (&json!(true), &json!(true)));
    assert_eq!((&plain["stopped"], &plain["skipped_quiescence"]), (&json!(false), &json!(false)));
    assert_eq!(stopped["moves"], plain["moves"]);
    assert!(stdout_of(&format!("{line} --max-seconds 0"), b"").contains("no captures played out"));
}

#[test]
fn solve_and_perft_give_up_at_their_time_limit() {
    for line in ["solve connect4", "solve connect4 --sample 20000", "perft chess --depth 20"] {
        let output = run_with_stdin(&format!("{line} --max-seconds 0.05"), b"");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{line}");
        assert!(text(output.stderr).contains("no answer within 0.05 s"), "{line}");
    }
    assert_eq!(answer("solve tictactoe --moves 5 --max-seconds 1000"), answer("solve tictactoe --moves 5"));
}

#[test]
fn a_preset_is_not_shown_beside_another_formulas_figure() {
    let standings = answer("arena tetris --player normalised --player score-share --size 10x10 --games 2");
    assert_eq!(standings["players"][0]["published"], json!([]));
    assert_eq!(standings["players"][1]["published"][0]["value"], 229.0);
}

#[test]
fn a_links_fields_in_a_scene_are_read_as_meant() {
    for (fields, line, same) in [
        (r#""game": "2048", "formula": "empty", "depth": 1"#, "best", "best 2048 --formula empty --depth 1"),
        (
            r#""game": "2048", "player": "greedy", "depth": "2""#,
            "best",
            "best 2048 --player greedy --depth 2",
        ),
        (r#""game": "tictactoe", "rules": "win,corner""#, "best", "best tictactoe --rules win,corner"),
        (r#""game": "tictactoe", "moves": "5", "for": "O""#, "eval", "eval tictactoe --moves 5 --for O"),
        (r#""game": "tetris", "size": "6x8", "preview": 0"#, "eval", "eval tetris --size 6x8"),
    ] {
        let scene = format!(r#"{{"version": 1, {fields}}}"#);
        assert_eq!(
            answer_with_stdin(&format!("{line} --scene @-"), scene.as_bytes()),
            answer(same),
            "{fields}"
        );
    }
}

#[test]
fn a_scenes_ignored_field_is_named_in_a_warning() {
    for (fields, words) in [
        (r#""fromula": "empty""#, r#"no field "fromula""#),
        (r#""player": {"fromula": "empty"}"#, r#"no field "player.fromula""#),
        (r#""options": {"depth": 2}"#, r#"no field "options.depth""#),
        (r#""view": {"side": "X"}"#, r#"no field "view.side""#),
        (r#""depth": 2, "player": {"depth": 1}"#, r#""depth" is given twice"#),
    ] {
        let scene = format!(r#"{{"version": 1, "game": "2048", {fields}}}"#);
        let (rating, warnings) = answer_and_warnings("eval --scene @-", scene.as_bytes());
        assert_eq!(rating, answer("eval 2048"));
        assert!(warnings.starts_with("warning: ") && warnings.lines().count() == 1, "{warnings}");
        assert!(warnings.contains(words), "{warnings}");
    }
}

#[test]
fn each_level_of_play_beats_the_one_below() {
    let ladders = [
        ("tictactoe", "beginner casual perfect", 40),
        ("connect4", "beginner casual starter master", 40),
        ("othello", "beginner casual starter master", 16),
        ("nim", "beginner casual pairs perfect", 2000),
        // Its upper levels take minutes, so the manual has their figures.
        ("chess", "beginner casual", 12),
    ];
    for (game, levels, games) in ladders {
        for pair in levels.split(' ').collect::<Vec<_>>().windows(2) {
            let found =
                answer(&format!("arena {game} --player {} --player {} --games {games}", pair[0], pair[1]));
            let bound = |player: usize, end: usize| {
                found["players"][player]["metrics"]["score"]["ci95"][end].as_f64()
            };
            assert!(bound(0, 1).unwrap() < bound(1, 0).unwrap(), "{game}: {pair:?}");
        }
    }
}
