use super::*;

const EXAMPLE: &str = "4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0";

fn after(position: &str, text: &str) -> plyground::engine::Result<String> {
    open(&with_preset("2048", position, "empty")).position_after(text)
}

#[test]
fn the_worked_example_through_a_formula() {
    let formula = "empty + smoothness + monotonicity + turns + max_tile + tile_total + merges + gain";
    let evaluation = open(&with_formula("2048", EXAMPLE, formula, 1)).evaluate(None, None).unwrap();
    let values: Vec<f64> = evaluation.terms.iter().map(|term| term.value).collect();
    assert_eq!(values, [5.0, 662.0, 12.0, 9.0, 128.0, 274.0, 4.0, 0.0]);
}

#[test]
fn gain_counts_only_when_a_move_is_given() {
    let mut session = open(&with_preset("2048", EXAMPLE, "greedy"));
    assert_eq!(session.evaluate(Some("down"), None).unwrap().value, 4.0 + 32.0);
    session.play("down").unwrap();
    assert_eq!(session.evaluate(None, None).unwrap().value, 0.0);
}

#[test]
fn gain_adds_up_along_a_line_unless_told_not_to() {
    // Left makes two 32s, and the next slide a 64.
    let mut scene = with_formula("2048", "16 16 16 16/0 0 0 0/0 0 0 0/0 0 0 0", "gain", 2);
    scene.player.chance = Some("worst".into());
    assert_eq!(value_of(&decide(&scene), "left"), Some(128.0));
    scene.player.accumulate = Some(false);
    assert_eq!(value_of(&decide(&scene), "left"), Some(64.0));
}

#[test]
fn a_negative_formula_never_prefers_dying() {
    let decision =
        decide(&with_formula("2048", "8 16 8 16/16 8 16 8/8 16 8 16/32 64 32 0", "-smoothness", 2));
    assert_eq!(tied(&decision), ["down"]);
    assert_eq!(words_of(&decision, "right"), Some("game over"));
}

#[test]
fn a_risk_is_put_in_words() {
    // After right, a new 2 can merge with the 2 above it and a new 4 ends the game.
    let decision = decide(&with_formula("2048", "8 16 8 16/16 8 16 8/2 16 8 16/32 64 32 0", "empty", 2));
    assert_eq!(words_of(&decision, "right"), Some("10% chance of game over"));
}

#[test]
fn the_largest_tiles_of_the_tuned_board_merge_too() {
    let position = "32768 32768 0 0/0 0 0 0/0 0 0 0/0 0 0 0";
    assert_eq!(after(position, "left").unwrap(), "65536 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0");
    assert_eq!(open(&with_preset("2048", position, "empty")).caveat(), None);
}

/// Computed by nneonneo/2048-ai, by Robert Xiao: a position's value, then those of left, down, right
/// and up at depth 1 and at depth 2. They are right to within 2, and 0 marks an illegal move.
const NNEONNEO: [(&str, f64, [[f64; 4]; 2]); 3] = [
    (
        "512 128 2 0/256 64 16 2/64 32 8 0/16 4 2 0",
        1453245.0,
        [[0.0, 1454692.0, 877052.0, 1454692.0], [0.0, 1455146.0, 1261384.0, 1454192.0]],
    ),
    (
        "32 64 512 2048/8 16 64 128/0 2 16 32/2 0 4 8",
        1392229.0,
        [[1362035.0, 1306330.0, 1393723.0, 1393723.0], [1374201.0, 1371528.0, 1392526.0, 1392214.0]],
    ),
    (
        "32 2 0 0/64 8 0 4/512 32 4 2/1024 64 16 8",
        1441485.0,
        [[1444342.0, 0.0, 1309932.0, 1416565.0], [1443500.0, 0.0, 1365169.0, 1429880.0]],
    ),
];

#[test]
fn the_strong_search_agrees_with_its_original() {
    for (position, value, depths) in NNEONNEO {
        let mut scene = with_preset("2048", position, "nneonneo");
        assert!((open(&scene).evaluate(None, None).unwrap().value - value).abs() <= 2.0, "{position}");
        for (depth, values) in (1..).zip(depths) {
            scene.player.depth = Some(depth);
            let decision = decide(&scene);
            for (text, expected) in ["left", "down", "right", "up"].into_iter().zip(values) {
                let found = value_of(&decision, text).unwrap_or(0.0);
                assert!((found - expected).abs() <= 2.0, "{position}, {text} at depth {depth}: {found}");
            }
        }
    }
}

#[test]
fn the_cyclic_player_keeps_its_place_and_goes_up_only_when_it_must() {
    let mut session = open(&with_preset("2048", "0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0", "cyclic"));
    for expected in ["left", "down", "right", "down", "left"] {
        assert_eq!(session.best().unwrap().finish().unwrap().chosen, expected);
        session.play(expected).unwrap();
    }
    for preset in ["cyclic", "biased"] {
        assert_eq!(tied(&decide(&with_preset("2048", "0 0 0 0/0 0 0 0/0 0 0 0/2 4 8 16", preset))), ["up"]);
    }
}

#[test]
fn ties_go_to_the_seed_or_to_the_first_move() {
    let chosen = |seed, ties: &str| {
        let mut scene = with_preset("2048", "0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0", "empty");
        (scene.seed, scene.player.ties) = (seed, Some(ties.into()));
        decide(&scene).chosen
    };
    for text in ["left", "down", "right", "up"] {
        assert!(
            (70..130).contains(&(0..400).filter(|&seed| chosen(seed, "random") == text).count()),
            "{text}"
        );
    }
    assert!((0..20).all(|seed| chosen(seed, "first") == "left"));
}
