//! What commit 867e69f gave to teachers and students. A failure here is a break, to be mended in `src/`.

use super::exercises::{marks, sheet};
use super::*;
use serde_json::Value;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/867e69f/class");
const TOURNAMENT: &str = "tournament connect4 --games 4 --work 500 --seed 7 --ban playouts --allow presets --benchmarks random --max-moves 300 --entries";

fn text(name: &str) -> String {
    std::fs::read_to_string(format!("{FOLDER}/{name}")).unwrap()
}

fn json(name: &str) -> Value {
    serde_json::from_str(&text(name)).unwrap()
}

fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap().into()).collect()
}

/// `now` with only the fields that were recorded, since an object may have gained others.
fn narrowed(now: &Value, recorded: &Value) -> Value {
    match (now, recorded) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().map(|(name, field)| (name.clone(), narrowed(&now[name], field))).collect()
        }
        (Value::Array(items), Value::Array(_)) => {
            items.iter().enumerate().map(|(index, item)| narrowed(item, &recorded[index])).collect()
        }
        _ => now.clone(),
    }
}

#[test]
fn the_tournaments_answers_hold() {
    let answer = |flags: &str| printed(Path::new(FOLDER), &format!("{TOURNAMENT} {flags}"));
    for (flags, file) in [
        ("entries --json", "folder.json"),
        ("form.csv --json", "form.json"),
        ("form.csv --replay 0 Ada Bo", "replay.json"),
    ] {
        assert_eq!(
            narrowed(&serde_json::from_str(&answer(flags)).unwrap(), &json(file)),
            json(file),
            "{file}"
        );
    }
    let (now, recorded) = (answer("form.csv --csv"), text("form-standings.csv"));
    assert_eq!(now.lines().count(), recorded.lines().count());
    for (now, recorded) in now.lines().zip(recorded.lines()) {
        assert!(now.starts_with(&format!("{recorded},")), "{now}");
    }
}

#[test]
fn entry_links_give_their_names_and_formulas() {
    let links = json("entry-links.json");
    let added = paste(&each(&links, "link").join("\n")).added;
    assert_eq!(added.iter().map(|own| own.name.clone()).collect::<Vec<_>>(), each(&links, "name"));
    for (own, formula) in added.iter().zip(each(&links, "formula")) {
        assert_eq!(
            entries().0.check(&own.text).unwrap().formula.unwrap(),
            format!("# Entry of {}\n{formula}", own.name)
        );
    }
}

#[test]
fn hand_ins_have_the_mistakes_that_they_had() {
    let recorded = json("hand-ins.json");
    for (student, verdict) in
        marks(&each(&recorded, "link"), Some("any")).iter().zip(each(&recorded, "verdict"))
    {
        let count = verdict.split_once(", with ").map_or("0", |parts| parts.1.split(' ').next().unwrap());
        assert_eq!(
            student.marking.as_ref().map(|own| own.mistakes.len().to_string()).as_deref(),
            Some(count),
            "{student:?}"
        );
    }
}

#[test]
fn a_printed_code_gives_the_tree_that_it_gave() {
    let sheets = &json("sheets.json")["sheets"];
    for (code, tree) in each(sheets, "code").iter().zip(each(sheets, "tree")) {
        assert_eq!(sheet(code).position, Some(tree), "{code}");
    }
}
