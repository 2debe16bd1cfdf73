//! The arena, the learners, a live session and a trace, each used from start to end.

use super::with_formula as scene;
use plyground::engine::arena::{Axis, Contest, Replay, Runner, Tally, normalised};
use plyground::engine::learn::{self, LearnRequest, Learner, Settings, Stage, TaskRunner};
use plyground::engine::live::{Autoplay, LiveSession, Role, Steer};
use plyground::engine::teach::{TraceEvent, edit_tree, exercise};
use plyground::engine::{Job, Registry, Result, Session};
use plyground::scene::{Player, Scene};

fn bytes(recording: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/released/0.1.0/{recording}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn text(recording: &str) -> String {
    String::from_utf8(bytes(recording)).unwrap()
}

fn preset(name: &str) -> Player {
    let mut player = Player::default();
    player.preset = Some(name.into());
    player
}

fn learnt(request: &LearnRequest) -> Result<Learner> {
    let (mut learner, mut runner) = (Learner::new(request)?, TaskRunner::default());
    while learner.stage() != Stage::Done {
        learner.step(u64::MAX)?;
        while let Some(task) = learner.next_task()? {
            runner.begin(&task)?;
            let result = loop {
                if let Some(result) = runner.step(u64::MAX)? {
                    break result;
                }
            };
            learner.take(&task, &result)?;
        }
    }
    Ok(learner)
}

#[test]
fn a_registrys_network_serves_the_sessions_that_are_opened_with_it() -> Result<()> {
    let rated = scene("2048", "2 4 0 0/2 0 0 0/0 0 0 0/0 0 0 0", "network", 1);
    let value = |session: &Session| session.evaluate(None, None).unwrap().value;
    let (fours, fives) = (931.5284621119499, 955.0998828411102);
    let (file, mut registry) = (bytes("fours.network"), Registry::full());
    registry.register_network(&file)?;
    assert!(Session::open(&rated).is_err());
    let first = Session::open_with(&rated, registry.clone())?;
    assert_eq!(value(&first), fours);
    let live = LiveSession::open_with(&rated, registry.clone())?;
    assert_eq!(live.status()?.look.evaluation.unwrap().value, fours);
    assert!(Session::open_with(&scene("tictactoe", ".../.../...", "network", 1), registry.clone()).is_err());

    // A damaged file changes nothing. Another network leaves an open session with the one that it had.
    assert!(registry.register_network(&file[..file.len() - 8]).is_err());
    assert_eq!(value(&Session::open_with(&rated, registry.clone())?), fours);
    registry.register_network(&bytes("fives.network"))?;
    assert_eq!((value(&first), value(&Session::open_with(&rated, registry)?)), (fours, fives));

    let mut request = LearnRequest::new(Scene::new("2048"), "td");
    request.scene.seed = 19;
    request.settings = Settings { tuples: Some(4), games: Some(1), ..Settings::default() };
    assert!(learnt(&request)?.file()? == file);
    Ok(())
}

#[test]
fn runners_share_a_contest_and_a_game_is_replayed() -> Result<()> {
    let contest = Contest::new(Scene::new("2048"), vec![preset("empty"), preset("cyclic")], 8);
    let mut tally = Tally::new(&contest)?;
    for first in [1, 0] {
        let mut runner = Runner::new(&contest, first, 2)?;
        while runner.step(1_000)?.is_none() {}
        tally.add(&runner.take_records());
    }
    let standings = tally.standings();
    assert_eq!((tally.rounds(), standings.games, standings.metrics[0]), (8, 8, "score"));
    assert_eq!(standings.csv().lines().count(), text("command/arena.csv").lines().count());
    assert_eq!(tally.charts(0).bins.len(), 2);
    let highest = &standings.players[1].figures[0].highest;
    let replayed = LiveSession::open(&Replay::new(&contest, 1, highest.game)?.finish()?)?.status()?;
    assert_eq!(replayed.totals.points as f64, highest.value);

    assert_eq!(Axis { term: 0, from: -1.0, to: 1.0, steps: 3 }.values(), [-1.0, 0.0, 1.0]);
    assert!(
        normalised(&Session::open(&scene("tetris", "####.##### T", "-max_height", 1))?)?.contains("/height")
    );
    Ok(())
}

#[test]
fn weights_are_learnt_from_a_database() -> Result<()> {
    let database = text("expert.txt");
    assert_eq!(learn::merged("", &database)?, database);
    assert_eq!(learn::answer(".../X../...", "7")?.line, "4 ...X..... O..X..... ...X..O..\n");
    assert_eq!(learn::question(1, 0)?.position, "X.X/XOX/OO.");

    let mut request = LearnRequest::new(Scene::new("tictactoe"), "inductive");
    request.settings =
        Settings { database: Some(database), bounds: Some("-1..1".into()), ..Settings::default() };
    let report = learnt(&request)?.report()?;
    assert_eq!((report.method, report.vectors, report.matches.unwrap().lines), ("inductive", Some(243), 6));
    Ok(())
}

#[test]
fn a_lab_is_played_in() -> Result<()> {
    let mut lab = LiveSession::open(&scene("tictactoe", "X../.O./...", "3*twos + ones", 2))?;
    lab.play("3", true)?;
    lab.set_weight(0, 5.0)?;
    lab.set_seats(vec!["perfect".into(), "perfect".into()])?;
    let status = lab.status()?;
    assert_eq!((status.at, status.legal.len(), status.last.unwrap().by_person), (1, 6, true));
    assert_eq!(lab.session().scene().player.formula.as_deref(), Some("5*twos + ones"));
    assert_eq!(lab.look(&["8".into()])?.position, "XO./.O./..X");
    let mut search = lab.search(Some(&[]), 1, 2)?;
    while search.step(100)?.is_none() {}
    let analysis = search.analysis().unwrap();
    let mut best = lab.session().best()?.finish()?;
    // The tree's search does not prune at the root, and the textbook's does.
    assert_eq!((analysis.decision.nodes, best.nodes), (37, 24));
    best.nodes = analysis.decision.nodes;
    assert_eq!((analysis.tree[0].role, analysis.decision), (Role::Max, best));
    let mut autoplay = Autoplay::new(9);
    while !autoplay.step(&mut lab, 1_000)? {}
    assert_eq!(lab.status()?.outcome.as_deref(), Some("Draw"));
    lab.seek(0);
    assert_eq!(lab.session().position(), "X../.O./...");

    let tetris = LiveSession::open(&scene("tetris", "####.##### T", "-holes", 1))?;
    assert_eq!(tetris.steer(None, Steer::Left).unwrap().landing, "T0x2");
    Ok(())
}

#[test]
fn a_textbook_tree_is_edited_and_traced() -> Result<()> {
    let mut textbook = Scene::new("tree");
    textbook.position = Some(edit_tree("max(min(3, 5), min(4, 9))", &[1, 0], "value", "2")?);
    assert_eq!(textbook.position.as_deref(), Some("max(min(3, 5), min(2, 9))"));
    let mut tracing = LiveSession::open(&textbook)?.trace("pruning=on", &[])?;
    while tracing.step(100)?.is_none() {}
    let trace = tracing.trace().unwrap();
    assert_eq!((tracing.visited(), tracing.unpruned().0, trace.nodes[0].value), (6, 7, Some(3.0)));
    assert_eq!(trace.steps.iter().filter(|step| step.event == TraceEvent::Cut).count(), 1);
    assert_eq!(exercise(2, 2, false, 1)?, "max(min(17, 15), min(7, 18))");
    Ok(())
}

#[test]
fn a_count_of_positions_is_the_textbooks() -> Result<()> {
    let counts = |scene: &Scene| -> Result<[u64; 2]> {
        let mut tracing = LiveSession::open(scene)?.trace("", &[])?;
        while tracing.step(10_000)?.is_none() {}
        Ok([Session::open(scene)?.best()?.finish()?.nodes, tracing.visited()])
    };
    // Russell and Norvig's tree, of which alpha-beta passes over two leaves.
    assert_eq!(counts(&scene("tree", "[[3,12,8],[2,4,6],[14,5,2]]", "value", 3))?, [11, 11]);
    for (game, position, formula) in [
        ("tree", "min(max(3, 5), max(6, 9))", "value"),
        ("tictactoe", "X../.O./...", "twos + centre"),
        ("connect4", "4453", "centre + threes"),
        ("othello", "f5d6", "mobility"),
    ] {
        for depth in 1..=4 {
            let [best, steps] = counts(&scene(game, position, formula, depth))?;
            assert_eq!(best, steps, "{game} at depth {depth}");
        }
    }
    Ok(())
}

#[test]
fn a_deeper_search_mends_what_estimates_got_wrong() -> Result<()> {
    let choice = |depth| -> Result<_> {
        let tree = "max(min(3, 5) ~ 4, min(2, 9) ≈ 6)";
        let decision = Session::open(&scene("tree", tree, "value", depth))?.best()?.finish()?;
        Ok((decision.chosen, decision.value))
    };
    assert_eq!([choice(1)?, choice(2)?], [("2".into(), Some(6.0)), ("1".into(), Some(3.0))]);
    let edited = edit_tree("[[3, 5]~4, 7]", &[1], "add", "")?;
    assert_eq!(edited, "max(min(3, 5) ~ 4, min(7, 0) ~ 7)");
    for (tree, words) in [("max(3 ~ 4, 5)", "needs no estimate"), ("[[3, 5]~4, [2, 9]]", "or to none")] {
        assert!(edit_tree(tree, &[], "label", "A").is_err_and(|error| error.message.contains(words)));
    }
    Ok(())
}
