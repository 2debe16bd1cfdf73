//! `plyground tournament --entries` and `plyground mark`.

use super::exercises::{hand_in, sheet, solution};
use super::*;
use std::fs;

fn moodle(number: usize) -> String {
    format!("José {number}_{}_assignsubmission_file/work.txt", 1000 + number)
}

fn saved(folder: &Path) -> String {
    fs::read_to_string(folder.join("marks.csv")).unwrap().strip_prefix('\u{feff}').unwrap().into()
}

#[test]
fn two_hundred_exercises_go_from_a_moodle_zip_to_their_marks() {
    let folder = scratch("exercises");
    let (mut files, mut expected) = (Vec::new(), Vec::new());
    for number in 100..300 {
        let code = format!("3x2q-{}", 70_000 + number);
        let answers = solution(sheet(&code).position.as_ref().unwrap());
        files.push((
            moodle(number),
            format!("Here is mine:\r\n{}\r\n", hand_in(sheet(&code), "Me", &answers[number % 3..])),
        ));
        expected.push(format!(
            "José {number} {} {} {} {code}",
            1000 + number,
            answers.len() - number % 3,
            answers.len()
        ));
    }
    fs::write(folder.join("class.zip"), zipped(&files)).unwrap();
    let csv = printed(&folder, "mark class.zip --csv --save marks.csv");
    assert_eq!(saved(&folder), csv);
    let read = table(&csv)
        .into_iter()
        .map(|row| ["name", "id", "points", "out_of", "sheet"].map(|name| row[name].clone()).join(" "));
    assert_eq!(read.collect::<Vec<_>>(), expected);
    assert_eq!(printed(&folder, "mark class.zip").lines().count(), 201);
}

#[test]
fn two_hundred_entries_go_from_a_moodle_zip_or_folder_to_their_marks() {
    let folder = scratch("entries");
    let formula =
        |number: usize| if number == 299 { "3*centr".into() } else { format!("{number}*twos - centre") };
    let files: Vec<_> =
        (100..300).map(|number| (moodle(number), format!("# Entry of Me\n{}", formula(number)))).collect();
    fs::write(folder.join("class.zip"), zipped(&files)).unwrap();
    for (path, text) in &files {
        let path = folder.join("class").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let flags =
        "tournament tictactoe --games 2 --work 10 --benchmarks random --csv --save marks.csv --entries";
    let csv = printed(&folder, &format!("{flags} class.zip"));
    assert_eq!(saved(&folder), csv);
    assert_eq!(printed(&folder, &format!("{flags} class")), csv);
    let rows = table(&csv);
    assert_eq!(rows.len(), 201);
    let number =
        |row: &std::collections::BTreeMap<String, String>, name: &str| row[name].parse::<f64>().unwrap();
    let (mut taken_from_random, mut random) = (0.0, 0.0);
    for row in &rows[..200] {
        assert_eq!(number(row, "points"), number(row, "wins") + number(row, "draws") / 2.0);
        if let Some(student) =
            row["name"].strip_prefix("José ").map(|number| number.parse::<usize>().unwrap())
        {
            assert_eq!(
                (row["id"].clone(), row["formula"].clone()),
                ((1000 + student).to_string(), formula(student))
            );
            taken_from_random += 2.0 * number(row, "against_random");
        } else {
            random = number(row, "points");
        }
    }
    assert_eq!(taken_from_random + random, 2.0 * 199.0);
    assert!(rows[200]["id"] == "1299" && rows[200]["set_aside"].contains("centr"), "{:?}", rows[200]);
}

#[test]
fn the_command_accounts_for_lines_takes_picks_and_fails_without_an_entry() {
    let folder = scratch("picks");
    fs::write(
        folder.join("form.csv"),
        "Wer,Nr,Erst,Dann\nAda,71,twos,threes\nBo,72,centre,2*twos\nAda,71,twos,-2*twos\n",
    )
    .unwrap();
    let line = "tournament connect4 --games 2 --work 20 --entries form.csv";
    let unclear = run(&folder, line);
    let said = String::from_utf8(unclear.stderr).unwrap();
    assert_eq!(unclear.status.code(), Some(2));
    assert!(said.contains("form.csv, line 2 (Ada)") && said.contains("column C or D"), "{said}");

    let picked = run(&folder, &format!("{line} --work-column Dann --name-column A --id-column 2 --csv"));
    let said = String::from_utf8(picked.stderr).unwrap();
    assert!(
        said.contains("Read 4: 2 entered, 0 set aside, 2 skipped.")
            && said.contains("It replaces form.csv, line 2."),
        "{said}"
    );
    let rows = table(&String::from_utf8(picked.stdout).unwrap());
    let ada = rows.iter().find(|row| row["name"] == "Ada").unwrap();
    assert_eq!([&ada["id"], &ada["formula"]], ["71", "'-2*twos"]);
    assert_eq!(run(&folder, "mark form.csv").status.code(), Some(2));
}

#[test]
fn code_is_told_from_a_formula_and_the_others_play_swiss_rounds() {
    let folder = scratch("code");
    let bot = "# my bot\r\n\r\ndef evaluate(board):\r\n    return 1, 2; 3\r\n";
    let mut files = vec![(moodle(1).replace("work.txt", "bot.py"), bot.to_string())];
    files.extend((2..8).map(|number| (moodle(number), format!("{number}*twos - 4*centre"))));
    fs::write(folder.join("class.zip"), zipped(&files)).unwrap();
    let csv =
        printed(&folder, "tournament connect4 --work 60 --rules swiss=2 --games 2 --csv --entries class.zip");
    let rows = table(&csv);
    assert!(rows[..6].iter().all(|row| row["games"] == "4"), "{csv}");
    assert_eq!(rows[6]["name"], "José 1");
    assert!(rows[6]["set_aside"].starts_with("This is Python code, not a formula. Code runs in the browser"));

    fs::write(folder.join("bot.py"), bot).unwrap();
    let refusal = String::from_utf8(run(&folder, "best connect4 --formula @bot.py").stderr).unwrap();
    assert!(refusal.contains("This is Python code") && refusal.contains("plyground-render"), "{refusal}");
}
