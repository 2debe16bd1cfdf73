//! A program written against the documented API of release 0.1.0, and the results that it got.

use crate::{assert_holds, records, text};
use plyground::engine::{Counts, Error, Job, Kind, Result, Scope, Session, Theme};
use plyground::scene::{Options, Player, Scene, Totals, VERSION, View};
use serde_json::{Value, from_str, from_value, json, to_value};

const TILES: &str = "4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0";

pub fn scene(game: &str, position: &str, formula: &str, depth: u32) -> Scene {
    let mut scene = Scene::new(game);
    scene.position = Some(position.into());
    (scene.player.formula, scene.player.depth) = (Some(formula.into()), Some(depth));
    scene
}

#[test]
fn a_new_scene_has_its_defaults() {
    let new = Scene::new("2048");
    assert_eq!((VERSION, new.version, new.seed, new.undone), (1, 1, 0, 0));
    assert_eq!((&new.options, new.before), (&Options::default(), Totals::default()));
    assert_eq!((&new.player, &new.view), (&Player::default(), &View::default()));
    assert_eq!(from_str::<Scene>(r#"{"version": 1, "game": "2048"}"#).unwrap(), new);
}

#[test]
fn a_formula_is_rated_term_by_term() -> Result<()> {
    let session = Session::open(&scene("2048", TILES, "20*empty - smoothness", 2))?;
    let rating = session.evaluate(None, None)?;
    let (term, mark) = (&rating.terms[0], &rating.terms[0].marks[0]);
    assert_eq!((rating.value, term.weight, term.factor, term.value), (-562.0, 20.0, 5.0, 100.0));
    assert_eq!((term.text.as_str(), term.span, term.linear), ("20*empty", (0, 8), true));
    assert_eq!((&term.features[..], &mark.cells[..]), (&[mark.feature.clone()][..], &[3][..]));
    assert_eq!((mark.kind, mark.scope, mark.amount), (Kind::Cell, Scope::Board, 20.0));
    assert_eq!(session.evaluate(Some("down"), None)?.terms[0].factor, 7.0);

    let session = Session::open(&scene("tictactoe", ".../.X./...", "centre", 1))?;
    assert_eq!((session.evaluate(None, None)?.value, session.evaluate(None, Some("O"))?.value), (1.0, -1.0));
    Ok(())
}

#[test]
fn a_search_gives_the_same_whole_or_in_slices() -> Result<()> {
    let session =
        Session::open(&scene("2048", "8 16 8 16/16 8 16 8/8 16 8 16/32 64 32 0", "-smoothness", 2))?;
    let decision = session.best()?.finish()?;
    assert_eq!(
        (decision.chosen.as_str(), decision.depth, decision.nodes, decision.rule),
        ("down", 2, 11, None)
    );
    let (down, right) = (&decision.moves[0], &decision.moves[1]);
    assert_eq!((down.text.as_str(), down.label.as_str(), down.value), ("down", "Down", decision.value));
    assert_eq!((down.chance, down.tied, down.visits, right.tied), (1.0, true, None, false));
    assert_eq!(right.words.as_deref(), Some("game over"));
    assert_eq!((session.depth(), session.player().search.as_deref()), (2, Some("expectimax")));

    // A job outlives its session, and may go to another thread.
    let mut job = session.best()?;
    drop(session);
    assert_eq!(job.so_far(), None);
    let worker = std::thread::spawn(move || {
        while job.step(1).unwrap().is_none() {}
        job.so_far()
    });
    assert_eq!(worker.join().unwrap(), Some(decision));
    Ok(())
}

#[test]
fn a_game_is_counted_solved_and_played_to_its_end() -> Result<()> {
    let perft = Session::open(&Scene::new("tictactoe"))?.perft(6)?;
    assert_eq!(perft.root(), ".../.../...");
    let Counts { nodes, total, finished, .. } = perft.finish()?;
    assert_eq!((nodes, total, finished), (54_720, 73_450, 6_768));

    let mut session = Session::open(&scene("tictactoe", "XX./OO./...", "centre", 2))?;
    let solution = session.solve()?;
    assert_eq!((solution.outcome, &solution.best[..]), ("win", &["9".to_owned()][..]));
    let first = &solution.moves[0];
    assert_eq!(
        (&*first.text, &*first.label, first.outcome, &*first.words),
        ("9", "Top right", "win", "wins in 1")
    );
    assert_eq!((session.position_after("9")?.as_str(), session.is_over()), ("XXX/OO./...", false));
    session.play("9")?;
    assert_eq!(
        (session.position().as_str(), session.is_over(), session.caveat()),
        ("XXX/OO./...", true, None)
    );
    assert_eq!(session.scene().moves, "9");
    assert!(session.best().is_err() && session.play("1").is_err() && session.fumen().is_err());
    Ok(())
}

#[test]
fn a_game_describes_itself() -> Result<()> {
    let session = Session::open(&scene("tetris", "####.##### T", "-holes", 1))?;
    assert_eq!(session.fumen()?, "v115@bhD8AeE8JeAgWVAFLDmClcJSAVDEHBEooRBUoAVBpAAAA");
    let catalogue = session.catalogue();
    assert_eq!((catalogue.game, catalogue.title), ("tetris", "Tetris"));
    assert!(catalogue.features.iter().any(|own| (own.name, own.scope) == ("lines", Scope::Move)));
    assert!(catalogue.presets.iter().any(|own| own.name == "dellacherie" && own.formula.is_some()));
    let chess = Session::open(&Scene::new("chess"))?.catalogue();
    assert!(chess.features.iter().any(|own| own.kind == Some(Theme::Material)));
    let titled = scene("2048", "Mine/32768 32768 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "empty", 1);
    assert!(Session::open(&titled)?.caveat().is_some());
    Ok(())
}

#[test]
fn an_error_has_its_message_and_place() {
    let error: Error = Session::open(&scene("2048", TILES, "2*emtpy", 1)).err().unwrap();
    assert_eq!((error.span, error.message.contains("emtpy")), (Some((2, 7)), true));
    assert_holds(&to_value(&error).unwrap(), &json!({"message": error.message, "span": [2, 7]}), "the error");
    let boxed: Box<dyn std::error::Error + Send + Sync> = error.clone().into();
    assert_eq!(boxed.to_string(), error.message);
}

#[test]
fn a_program_may_have_a_job_of_its_own() {
    struct Countdown(u32);
    impl Job for Countdown {
        type Output = &'static str;

        fn step(&mut self, _budget: u64) -> Result<Option<Self::Output>> {
            self.0 -= 1;
            Ok((self.0 == 0).then_some("done"))
        }
    }
    assert_eq!(Countdown(3).finish(), Ok("done"));
}

#[test]
fn stored_scenes_come_back_whole() {
    let files = ["2048", "tetris", "tictactoe", "connect4", "othello", "chess", "tree"];
    let files = files.map(|game| from_str::<Value>(&text(&format!("scenes/{game}.json"))).unwrap());
    for stored in files {
        let session = Session::open(&from_value(stored.clone()).unwrap()).unwrap();
        assert_holds(&to_value(session.scene()).unwrap(), &stored, &stored["game"].to_string());
    }
    // Between them, the links' scenes have every field.
    for link in records("links.jsonl") {
        let (stored, name) = (&link["element"], link["name"].as_str().unwrap());
        let scene: Scene = from_value(stored["scene"].clone()).unwrap();
        let session = Session::open(&scene).unwrap();
        assert_eq!(session.position(), stored["position"], "{name}");
        assert_holds(&to_value(session.scene()).unwrap(), &stored["scene"], name);
    }
}
