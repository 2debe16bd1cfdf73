//! One suite for every game in the registry: what the rest of the engine takes for granted, checked
//! along random games.

use super::erased::AnyPosition;
use super::{
    Session,
    registry::{GAME_NAMES, Registry},
};
use crate::game::{Actor, Capability, Cell, Dice, Move, Options, Scope, Side, Steer, Totals};
use crate::job::Job;
use crate::scene::Scene;

const GAMES_EACH: u64 = 12;

fn start(game: &str) -> Box<dyn AnyPosition> {
    Registry::full().open(game, None, &Options::default()).unwrap()
}

/// Shows `check` every position of some random games, finished ones too.
fn random_play(mut check: impl FnMut(&dyn AnyPosition)) {
    for (game, number) in GAME_NAMES.iter().copied().flat_map(|g| (0..GAMES_EACH).map(move |n| (g, n))) {
        let (mut position, dice) = (start(game), Dice::for_game(1, number));
        for roll in 0.. {
            assert!(roll < 10_000, "random play never ends in {game}");
            check(position.as_ref());
            let mut choices = Vec::new();
            if position.wants_deal() {
                position.chances(&mut choices);
            } else {
                choices.extend(position.steps().into_iter().map(|step| (step, 1.0)));
            }
            let Some(step) = dice.pick(roll, &choices) else { break };
            position.play(step);
        }
    }
}

fn texts(position: &dyn AnyPosition) -> Vec<String> {
    position.steps().into_iter().map(|step| position.move_text(step)).collect()
}

fn lie_on_board(cells: &[Cell], position: &dyn AnyPosition) -> bool {
    let count = position.picture().cells.len();
    cells.iter().all(|&cell| usize::from(cell) < count)
}

#[test]
fn whoever_acts_has_steps_and_each_has_its_own_text() {
    random_play(|position| {
        let (texts, place) = (texts(position), position.text());
        assert_eq!(texts.is_empty(), matches!(position.actor(), Actor::Nobody(_)), "{place}");
        for (index, text) in texts.iter().enumerate() {
            assert!(!text.is_empty() && !text.contains([' ', ',']), "{text:?} in {place}");
            assert!(!texts[..index].contains(text), "{text} twice in {place}");
        }
    });
}

#[test]
fn probabilities_add_up_to_one() {
    random_play(|position| {
        if position.actor() == Actor::Chance || position.wants_deal() {
            let mut chances = Vec::new();
            position.chances(&mut chances);
            let sum: f64 = chances.iter().map(|chance| chance.1).sum();
            assert!((sum - 1.0).abs() < 1e-12 && chances.iter().all(|c| c.1 > 0.0), "{}", position.text());
            assert!(position.info().chance.is_some());
        }
    });
}

#[test]
fn positions_and_moves_survive_their_text() {
    random_play(|position| {
        if position.actor() == Actor::Chance {
            return;
        }
        // A position's text does not say how often it has come up.
        if position.caveat().is_some_and(|caveat| caveat.contains("three times")) {
            return;
        }
        let text = position.text();
        let again = Registry::full().open(position.info().name, Some(&text), &Options::default()).unwrap();
        assert_eq!((again.text(), again.actor()), (text.clone(), position.actor()));
        assert_eq!(again.steps(), position.steps(), "{text}");
        for step in position.steps() {
            assert_eq!(position.read_move(&position.move_text(step)), Ok(step), "{text}");
        }
    });
}

#[test]
fn marks_add_up_to_the_value_and_lie_on_the_board() {
    random_play(|position| {
        for (feature, info) in position.features().iter().enumerate() {
            for side in 0..position.info().sides.len() as Side {
                let marks = position.feature_marks(feature, side);
                let value = position.feature_value(feature, side);
                let sum: f64 = marks.iter().map(|mark| mark.amount).sum();
                let cells: Vec<Cell> = marks.into_iter().flat_map(|mark| mark.cells).collect();
                assert!(
                    (sum - value).abs() <= 1e-9 * (1.0 + value.abs()),
                    "{} in {}",
                    info.name,
                    position.text()
                );
                assert!(lie_on_board(&cells, position), "{} in {}", info.name, position.text());
            }
        }
    });
}

#[test]
fn pictures_point_only_at_the_board() {
    random_play(|position| {
        let picture = position.picture();
        assert_eq!(picture.cells.len() as u32, picture.width * picture.height);
        let mut cells = [picture.removed, picture.placed, picture.accents].concat();
        cells.extend(picture.slides.iter().flat_map(|slide| [slide.0, slide.1]));
        cells.extend(position.steps().into_iter().flat_map(|step: Move| position.move_cells(step)));
        assert!(lie_on_board(&cells, position), "{}", position.text());
    });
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
    for game in GAME_NAMES.iter().copied() {
        for preset in start(game).info().presets {
            let mut scene = Scene::new(game);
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
        ("size", Options { size: Some("6x8".into()), ..none() }),
        ("bag", Options { bag: Some(true), ..none() }),
        ("preview", Options { preview: Some(2), ..none() }),
        ("bonuses", Options { bonuses: Some(true), ..none() }),
        ("guideline", Options { guideline: Some(true), ..none() }),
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
    for position in GAME_NAMES.iter().copied().map(start) {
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
    random_play(|position| {
        let mut captures = Vec::new();
        position.quiescence_moves(&mut captures);
        let steers = position.steer(None, Steer::Stay, &Totals::default()).is_some();
        let found = [(Capability::Quiescence, !captures.is_empty()), (Capability::Steering, steers)];
        seen.extend(found.iter().filter(|found| found.1).map(|found| (position.info().name, found.0)));
    });
    for info in GAME_NAMES.iter().map(|game| start(game).info()) {
        for capability in [Capability::Quiescence, Capability::Steering] {
            assert_eq!(info.can(capability), seen.contains(&(info.name, capability)), "{}", info.name);
        }
    }
}
