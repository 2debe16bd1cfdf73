use super::*;
use crate::game::{Dice, Marks, Notation};

/// A board with this at the start of its middle row.
fn with_row(row: &str) -> Mnk {
    let mut game = gomoku::open(None).unwrap();
    for (cell, sign) in (7 * 15..).zip(row.chars()).filter(|own| own.1 != '.') {
        game.put(cell, Side::from(sign == 'O'));
    }
    game
}

fn value(game: &Mnk, name: &str) -> f64 {
    game.measure(game.own_features().iter().position(|feature| feature.info.name == name).unwrap(), 0)
}

#[test]
fn runs_are_open_or_closed_as_a_player_sees_them() {
    const NAMES: [&str; 6] =
        ["open_fours", "closed_fours", "open_threes", "closed_threes", "open_twos", "closed_twos"];
    for (row, only) in [
        ("..XXXX..", "open_fours"),
        ("XXXX..", "closed_fours"),
        (".OXXXX.", "closed_fours"),
        ("..XX.XX..", "closed_fours"),
        ("..XXX..", "open_threes"),
        ("..X.XX..", "open_threes"),
        (".O.XXX.O", "closed_threes"),
        (".OXXX..", "closed_threes"),
        ("...XX...", "open_twos"),
        ("..X.X..", "open_twos"),
        ("XX....", "closed_twos"),
        (".OXXXXO", ""),
        (".OXXX.O", ""),
        ("..X..X..", ""),
    ] {
        assert_eq!(
            NAMES.map(|name| value(&with_row(row), name)),
            NAMES.map(|name| f64::from(name == only)),
            "{row}"
        );
    }
}

#[test]
fn the_counts_that_are_kept_equal_those_of_a_fresh_look() {
    let (mut game, dice) = (gomoku::open(None).unwrap(), Dice::for_game(5, 0));
    for roll in 0..80 {
        let mut moves = Vec::new();
        game.moves(&mut moves);
        // Near the middle, so that runs arise.
        game.play(moves[dice.below(roll, 20)]);
        for (feature, own) in game.own_features().iter().enumerate().filter(|own| own.1.info.cost == 1) {
            let mut marks = Marks::default();
            game.mark(feature, 0, &mut marks);
            let sum: f64 = marks.0.iter().map(|mark| mark.amount).sum();
            assert_eq!(sum, game.measure(feature, 0), "{} in {}", own.info.name, game.text());
        }
    }
}

#[test]
fn moves_and_diagrams_read_alike_and_a_fault_is_named() {
    let game = gomoku::open(Some("1. H8 i9 2. h10")).unwrap();
    assert_eq!(gomoku::open(Some("h8i9h10")).unwrap().text(), game.text());
    assert_eq!(
        gomoku::open(Some(&game.text().replace('/', "\r\n").to_lowercase())).unwrap().key(),
        game.key()
    );
    for (text, cause) in
        [("h8 h8", "Move 2: h8 is already taken"), ("h16", "to o15"), ("X../.O.", "Row 1 has 3 cells")]
    {
        assert!(gomoku::open(Some(text)).err().unwrap().message.contains(cause), "{text}");
    }
}
