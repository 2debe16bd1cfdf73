use super::*;
use crate::game::{Kind, Marks, RawMark};

fn marks(name: &str, game: &G2048) -> Vec<RawMark> {
    let mut marks = Marks::default();
    (feature(name).marks)(game, 0, &mut marks);
    marks.0
}

fn assert_close(a: f64, b: f64, what: &str) {
    assert!((a - b).abs() <= 1e-6, "{what}: {a} is not {b}");
}

/// A feature straight from its definition.
fn plain_value(name: &str, game: &G2048) -> f64 {
    let ranks = game.board.ranks().map(f64::from);
    let faces = ranks.map(|rank| if rank == 0.0 { 0.0 } else { f64::from(1 << rank as u32) });
    let largest = faces.into_iter().fold(0.0, f64::max);
    let per_line = |values: [f64; 16], rate: &dyn Fn(Vec<f64>) -> f64| -> f64 {
        let line = |first, stride| rate((0..4).map(|i: usize| values[first + stride * i]).collect());
        (0..4).map(|i| line(4 * i, 1) + line(i, 4)).sum()
    };
    let steps = |line: Vec<f64>| (0..3).map(move |i| line[i + 1] - line[i]);
    let changes = |answers: Vec<bool>| answers.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64;
    match name {
        "empty" => faces.iter().filter(|&&face| face == 0.0).count() as f64,
        "smoothness" => per_line(faces, &|line| steps(line).map(f64::abs).sum()),
        "rank_smoothness" => per_line(ranks, &|line| steps(line).map(f64::abs).sum()),
        "monotonicity" => per_line(faces, &|line| changes(steps(line).map(|step| step < 0.0).collect())),
        "turns" => per_line(faces, &|line| {
            changes(steps(line).filter(|&step| step != 0.0).map(|step| step < 0.0).collect())
        }),
        "gain" => 0.0,
        "max_tile" => largest,
        "tile_total" => faces.iter().sum(),
        "merges" => per_line(faces, &|mut line| {
            line.retain(|&face| face != 0.0);
            line.chunk_by(|a, b| a == b).map(<[f64]>::len).filter(|&run| run > 1).sum::<usize>() as f64
        }),
        "big_merges" => per_line(ranks, &|mut line| {
            line.retain(|&rank| rank != 0.0);
            line.chunk_by(|a, b| a == b).filter(|run| run.len() > 1).flatten().map(|rank| rank * rank).sum()
        }),
        "full_lines" => per_line(ranks, &|line| f64::from(!line.contains(&0.0))),
        "trapped" => per_line(ranks.map(|rank| rank * rank), &|line| {
            line.windows(3).filter(|w| w[1] > 0.0).map(|w| (w[0].min(w[2]) - w[1]).max(0.0)).sum()
        }),
        "disorder" => per_line(ranks.map(|rank| libm::pow(rank, 4.0)), &|line| {
            let total = |sign: f64| steps(line.clone()).map(|step| (sign * step).max(0.0)).sum::<f64>();
            total(1.0).min(total(-1.0))
        }),
        "bulk" => per_line(ranks, &|line| line.iter().map(|&rank| libm::pow(rank, 3.5)).sum()),
        "corner" => [0, 3, 12, 15].iter().any(|&cell| faces[cell] == largest).into(),
        "snake" => {
            let path = [12, 13, 14, 15, 11, 10, 9, 8, 4, 5, 6, 7, 3, 2, 1, 0];
            path.into_iter().zip(1..).map(|(cell, weight)| faces[cell] * f64::from(weight)).sum()
        }
        _ => panic!("{name} has no plain twin"),
    }
}

#[test]
fn the_worked_example() {
    for (name, value) in [
        ("empty", 5),
        ("smoothness", 662),
        ("monotonicity", 12),
        ("turns", 9),
        ("max_tile", 128),
        ("tile_total", 274),
        ("merges", 4),
    ] {
        assert_eq!(feature(name).value(&read(EXAMPLE), 0), f64::from(value), "{name}");
    }
    let marks = marks("monotonicity", &read(EXAMPLE));
    let in_row = |row| marks.iter().filter(|mark| mark.cells.iter().all(|cell| cell / 4 == row)).count();
    assert_eq!([0, 1, 2, 3].map(in_row), [2, 2, 0, 2]);
}

#[test]
fn values_match_the_definitions_and_marks_add_up() {
    for game in random_games() {
        for feature in G2048::FEATURES.iter().filter(|feature| feature.info.name != "playouts") {
            let (name, value) = (feature.info.name, feature.value(&game, 0));
            assert_close(value, plain_value(name, &game), name);
            assert_close(value, marks(name, &game).iter().map(|mark| mark.amount).sum(), name);
        }
    }
}

#[test]
fn marks_point_at_what_they_count() {
    let mark = |kind, cells: &[Cell], amount| RawMark { kind, cells: cells.into(), amount };
    let top = |row: &str| format!("{row}/0 0 0 0/0 0 0 0/0 0 0 0");
    assert_eq!(marks("merges", &read(&top("4 2 0 2"))), [mark(Kind::Line, &[1, 2, 3], 2.0)]);
    assert_eq!(marks("turns", &read(&top("2 4 4 2"))), [mark(Kind::Turn, &[1, 2, 3], 1.0)]);
    assert_eq!(marks("disorder", &read(&top("8 2 4 0"))), [mark(Kind::Pair, &[1, 2], 15.0)]);
    assert_eq!(marks("corner", &read(&top("2 8 0 8"))), [mark(Kind::Cell, &[3], 1.0)]);
    assert_eq!(marks("max_tile", &read(&top("2 8 0 8"))), [mark(Kind::Cell, &[1], 8.0)]);
    assert_eq!(
        marks("gain", &after(&top("2 2 4 4"), "right")),
        [mark(Kind::Cell, &[3], 8.0), mark(Kind::Cell, &[2], 4.0)]
    );
    assert_eq!(marks("corner", &G2048::start(&Options::default()).unwrap()), []);
}

#[test]
fn the_line_table_equals_the_plain_features() {
    for number in 0..12 {
        let dice = Dice::for_player(1, number);
        let weight = |i| if dice.roll(2 * i) < 0.3 { 0.0 } else { 20.0 * dice.roll(2 * i + 1) - 10.0 };
        let weights: Vec<f64> = (0..G2048::FEATURES.len() as u64).map(weight).collect();
        let mut rest = weights.clone();
        let mut table = G2048::bulk(&mut rest, Vec::new()).unwrap();
        for game in random_games() {
            let sum = |weights: &[f64]| -> f64 {
                G2048::FEATURES.iter().zip(weights).map(|(f, weight)| weight * f.value(&game, 0)).sum()
            };
            assert_close(table.value(&game, 0) + sum(&rest), sum(&weights), &game.text());
        }
    }
}

#[test]
fn the_line_table_takes_only_sums_over_lines() {
    let mut weights = vec![1.0; G2048::FEATURES.len()];
    assert!(G2048::bulk(&mut weights, Vec::new()).is_some());
    let left = G2048::FEATURES.iter().zip(&weights).filter(|(_, weight)| **weight != 0.0);
    assert_eq!(
        left.map(|(f, _)| f.info.name).collect::<Vec<_>>(),
        ["gain", "max_tile", "corner", "snake", "playouts"]
    );
    assert!(G2048::bulk(&mut weights, Vec::new()).is_none());
}
