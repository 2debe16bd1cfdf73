use super::*;
use crate::game::{Capability, Scope, Steer, Totals};
use crate::job::Job;
use crate::scene::{Group, Scene};
use crate::session::registry::GAME_NAMES;

fn start(game: &str) -> Box<dyn AnyPosition> {
    Registry::full().open(game, None, &Options::default()).unwrap()
}

fn options(fields: &[(&str, &str)]) -> Options {
    Options::default().with(fields.iter().copied()).unwrap()
}

/// Seeded sizes and lengths of line, and each end of each range.
fn other_boards() -> Vec<Scene> {
    let (dice, mut boards) = (Dice::for_game(26, 0), Vec::new());
    let mut add =
        |game, fields: &[(&str, &str)]| boards.push(Scene { options: options(fields), ..Scene::new(game) });
    for (game, most) in [("2048", 6), ("tictactoe", 19), ("connect4", 10)] {
        let drawn = (0..6).map(|n| [0, 1].map(|side| 3 + dice.below(2 * n + side, (most - 2).min(7))));
        for (n, [width, height]) in (100..).zip(drawn.chain([[3, 3], [most, 3], [3, most], [most, most]])) {
            let k = (2 + dice.below(n, width.max(height).min(10) - 1)).to_string();
            // A random game on 2048's largest boards takes thousands of moves.
            if game != "2048" || width * height <= 25 {
                add(
                    game,
                    &[
                        ("size", &format!("{width}x{height}")),
                        ("in-a-row", if game == "2048" { "" } else { &k }),
                    ],
                );
            }
        }
    }
    add("othello", &[("size", "6x6")]);
    add("othello", &[("size", "10x10")]);
    add("nim", &[("misere", "on")]);
    boards
}

fn all_boards() -> impl Iterator<Item = Scene> {
    GAME_NAMES.iter().copied().map(Scene::new).chain(other_boards())
}

#[test]
fn every_game_conforms_on_its_usual_board_and_on_others() {
    for scene in all_boards() {
        let most = if scene.options == Options::default() && scene.game != "gomoku" { 1_000 } else { 60 };
        let checked = Session::open(&scene).and_then(|session| session.conformance(most));
        assert!(checked.as_ref().is_ok_and(|tally| tally.positions > 2), "{checked:?} in {}", scene.link());
    }
}

/// The suite leaves these out, as too slow for an editor.
#[test]
fn the_marks_of_features_that_play_games_add_up() {
    for scene in GAME_NAMES.iter().copied().map(Scene::new) {
        let session = Session::open(&scene).unwrap();
        let position = session.now().after(session.now().steps()[0]);
        for (feature, info) in position.features().iter().enumerate().filter(|own| own.1.cost > 1) {
            let sum: f64 = position.feature_marks(feature, 0).iter().map(|mark| mark.amount).sum();
            assert!((sum - position.feature_value(feature, 0)).abs() < 1e-9, "{}", info.name);
        }
    }
}

#[test]
fn features_about_the_move_are_zero_before_any() {
    for position in GAME_NAMES.iter().copied().map(start) {
        for (feature, info) in position.features().iter().enumerate() {
            assert!(info.scope == Scope::Board || position.feature_value(feature, 0) == 0.0, "{}", info.name);
        }
    }
}

#[test]
fn every_preset_parses_and_plays() {
    let sized = |game, size| Scene { options: options(&[("size", size)]), ..Scene::new(game) };
    let others = [("2048", "5x3"), ("tictactoe", "4x4"), ("connect4", "8x5"), ("othello", "6x6")];
    for board in GAME_NAMES.iter().copied().map(Scene::new).chain(others.map(|own| sized(own.0, own.1))) {
        let game = &board.game;
        for preset in Session::open(&board).unwrap().now().info().presets {
            let mut scene = board.clone();
            scene.player.preset = Some(preset.name.into());
            let mut session = Session::open(&scene).unwrap();
            // No game can end sooner than this.
            for _ in 0..2 {
                let decision = session.best().unwrap().finish().unwrap();
                let chances: f64 = decision.moves.iter().map(|rated| rated.chance).sum();
                assert!((chances - 1.0).abs() < 1e-12, "{game} {}", preset.name);
                assert!(texts(session.now()).contains(&decision.chosen), "{game} {}", preset.name);
                session.play(&decision.chosen).unwrap();
            }
        }
    }
}

#[test]
fn a_game_takes_its_own_options_and_refuses_the_others() {
    let none = Options::default;
    for (name, options) in [
        ("size", Options { size: Some("6x6".into()), ..none() }),
        ("bag", Options { bag: Some(true), ..none() }),
        ("preview", Options { preview: Some(2), ..none() }),
        ("bonuses", Options { bonuses: Some(true), ..none() }),
        ("guideline", Options { guideline: Some(true), ..none() }),
        ("in-a-row", Options { in_a_row: Some(3), ..none() }),
        ("misere", Options { misere: Some(true), ..none() }),
        ("script", Options { script: Some("const game = {}".into()), ..none() }),
        ("turn", Options { turn: Some("O".into()), ..none() }),
    ] {
        for game in GAME_NAMES.iter().copied() {
            let info = start(game).info();
            let refusal = Registry::full().open(game, None, &options).err().map(|error| error.message);
            let expected = format!("{} has no \"{name}\" option.", info.title);
            assert_eq!(refusal, (!info.options.contains(&name)).then_some(expected));
        }
    }
}

#[test]
fn a_game_lists_just_the_capabilities_that_it_has() {
    for position in all_boards().map(|scene| Session::open(&scene).unwrap().now().boxed()) {
        let (info, has) = (position.info(), position.capabilities());
        for (capability, is_there) in [
            (Capability::Solver, has.solver().is_some() || (info.small && info.chance.is_none())),
            (Capability::PieceTables, has.piece_tables().is_some()),
            (Capability::Fumen, has.fumen().is_some()),
            (
                Capability::Normalising,
                position.features().iter().any(|feature| has.normaliser(feature.name).is_some()),
            ),
            (Capability::Database, has.database().is_some()),
            (Capability::TreeEditing, has.tree_editing().is_some()),
            (Capability::Network, has.networks().is_some()),
        ] {
            assert_eq!(info.can(capability), is_there, "{capability:?} in {}", info.name);
        }
        assert_eq!(has.metrics().is_some(), position.is_solitaire(), "{}", info.name);
    }
    let mut seen = Vec::new();
    let mut look = |position: &dyn AnyPosition| {
        let mut captures = Vec::new();
        position.quiescence_moves(&mut captures);
        let steers = position.steer(None, Steer::Stay, &Totals::default()).is_some();
        let found = [(Capability::Quiescence, !captures.is_empty()), (Capability::Steering, steers)];
        seen.extend(found.iter().filter(|found| found.1).map(|found| (position.info().name, found.0)));
        Ok(())
    };
    for game in GAME_NAMES {
        random_game(start(game).as_ref(), Dice::for_game(1, 0), &mut look).unwrap();
    }
    for info in GAME_NAMES.iter().map(|game| start(game).info()) {
        for capability in [Capability::Quiescence, Capability::Steering] {
            assert_eq!(info.can(capability), seen.contains(&(info.name, capability)), "{}", info.name);
        }
    }
}
