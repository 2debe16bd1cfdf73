//! Every reason is replayed by the plain rules. `claims` checks what a move is said to do, and `outcomes` how the game is
//! said to end. `reviews` has games whose mistakes are known.

mod claims;
mod outcomes;
mod reviews;

use super::{Ground, Reason};
use crate::game::{Dice, Move};
use crate::job::Job;
use crate::scene::{Player, Scene};
use crate::session::Session;
use crate::session::case::Case;
use crate::session::erased::AnyPosition;

const POSITIONS: u64 = 2_000;

fn coached(game: &str, position: Option<&str>, moves: &str) -> Scene {
    let player = Player { preset: Some("strong".into()), ..Player::default() };
    Scene { position: position.map(Into::into), moves: moves.into(), player, ..Scene::new(game) }
}

fn hint(session: &Session) -> (Case, Reason) {
    let mut best = session.best().unwrap();
    while best.step(u64::MAX).unwrap().is_none() {}
    let case = best.decider.case(session.now(), &session.strategy, None).unwrap();
    (case.clone(), session.why(session.history.at(), case, true).unwrap().finish().unwrap())
}

fn check(root: &dyn AnyPosition, moves: [Option<Move>; 2], reason: &Reason) {
    let place = format!("{}\n{}\n{:?}", root.text(), reason.text, reason.line);
    let mut position = root.boxed();
    for text in &reason.line {
        position.play(position.read_move(text).unwrap_or_else(|error| panic!("{error}: {place}")));
    }
    let cells = root.picture().cells.len();
    assert!(reason.cells.iter().all(|&cell| usize::from(cell) < cells), "{place}");
    assert!(!reason.text.contains(['_', '*', '{', '[', '~']) && !reason.text.contains("the rest"), "{place}");
    let has_weight = reason
        .text
        .as_bytes()
        .windows(3)
        .any(|own| own[1] == b'.' && own[0].is_ascii_digit() && own[2].is_ascii_digit());
    assert!(!has_weight && !reason.text.contains("score"), "{place}");
    for (step, effect) in &reason.claims {
        let other = &reason.lines[usize::from(Some(*step) == moves[0])];
        assert!(claims::holds(root, *step, other, effect), "{}: {place}", effect.words);
    }
    assert_eq!(outcomes::falsehood(root, moves, &reason.text), None, "{place}");
}

/// Plays the coach's move, and a random one in every `careless`, which is also asked about.
fn reasons_hold(game: &str, nodes: Option<u64>, careless: usize) {
    let (mut session, dice) = (None::<Session>, Dice::for_game(24, 0));
    let (mut clear, mut concrete) = (0, 0);
    for turn in 0..POSITIONS {
        let game = match session.take().filter(|session| !session.is_over() && session.history.at() < 333) {
            Some(going_on) => session.insert(going_on),
            None => {
                let mut scene = Scene { seed: turn, ..coached(game, None, "") };
                (scene.player.nodes, scene.player.hold) = (nodes, Some(turn % 2 == 1));
                session.insert(Session::open(&scene).unwrap())
            }
        };
        let ((case, reason), root) = (hint(game), game.now().boxed());
        check(root.as_ref(), [Some(case.best.step), case.rival.as_ref().map(|rival| rival.step)], &reason);
        if case.rival.is_some() && !case.is_close {
            clear += 1;
            concrete += u32::from(matches!(reason.ground, Ground::Outcome | Ground::Board));
        }
        let steps = root.steps();
        let step = if dice.below(2 * turn, careless) == 0 {
            steps[dice.below(2 * turn + 1, steps.len())]
        } else {
            case.best.step
        };
        if step != case.best.step {
            let answer = game.why_not(&root.move_text(step), false, true).unwrap().finish().unwrap();
            check(root.as_ref(), [Some(case.best.step), Some(step)], &answer);
        }
        game.play(&root.move_text(step)).unwrap();
    }
    assert!(clear > 200 && 5 * concrete >= 4 * clear, "{concrete} of {clear}");
    println!("{game}: {concrete} of {clear}");
}

#[test]
fn reasons_hold_in_2048() {
    reasons_hold("2048", Some(3_000), 5);
}

#[test]
fn reasons_hold_in_tetris() {
    reasons_hold("tetris", None, 4);
}

#[test]
fn reasons_hold_in_tictactoe() {
    reasons_hold("tictactoe", Some(3_000), 2);
}

#[test]
fn reasons_hold_in_connect_four() {
    reasons_hold("connect4", Some(500), 4);
}

#[test]
fn reasons_hold_in_othello() {
    reasons_hold("othello", Some(500), 4);
}

#[test]
fn reasons_hold_in_nim() {
    reasons_hold("nim", None, 2);
}

#[test]
fn reasons_hold_in_chess() {
    reasons_hold("chess", Some(400), 5);
}

#[test]
fn well_known_positions_get_the_reasons_that_a_player_would_give() {
    for (game, position, moves, words) in [
        (
            "connect4",
            None,
            "4 4 3 3",
            "It makes two threats that Yellow cannot both block. You win within two moves",
        ),
        (
            "connect4",
            None,
            "1 4 1 4 1",
            "Column 1. It stops Red from making four in a row. Every other move loses.",
        ),
        (
            "chess",
            Some("r3k3/8/8/3N4/8/8/4P3/4K3 w - - 0 1"),
            "",
            "Nc7+. It forks king and rook, winning Black’s rook.",
        ),
        ("chess", None, "f3 e5 g4", "Qh4#. It checkmates White’s king."),
        ("nim", Some("2 5"), "", "3 from B. It leaves two equal heaps."),
        ("2048", Some("2 0 0 0/8 4 2 0/16 32 8 2/512 64 64 4"), "", "Left. It joins two 64s"),
    ] {
        let reason = hint(&Session::open(&coached(game, position, moves)).unwrap()).1;
        assert!(reason.text.contains(words), "{}", reason.text);
    }
}

#[test]
fn a_typed_feature_goes_by_its_name_and_any_player_has_a_reason() {
    let mut scene = Scene::new("tictactoe");
    scene.player.formula = Some("middle_mark = count(cells, mine and x == 1 and y == 1)\nmiddle_mark".into());
    let text = hint(&Session::open(&scene).unwrap()).1.text;
    assert!(text.starts_with("Centre. It scores better on “middle mark” than"), "{text}");

    for game in crate::session::registry::GAME_NAMES {
        for preset in Session::open(&Scene::new(game)).unwrap().catalogue().presets {
            let mut scene = Scene::new(game);
            (scene.player.preset, scene.player.depth, scene.player.playouts) =
                (Some(preset.name.into()), Some(1), Some(50));
            let (session, name) = (Session::open(&scene).unwrap(), preset.name);
            let (case, reason) = hint(&session);
            assert!(
                reason.text.starts_with(&session.now().move_label(case.best.step)),
                "{game} {name}: {}",
                reason.text
            );
        }
    }
}
