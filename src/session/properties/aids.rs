//! The aids against the plain search, and many threads against one.

use super::cases::{Rolls, as_searched};
use super::typed::random_positions;
use crate::game::Actor;
use crate::job::Job;
use crate::scene::{Player, Scene};
use crate::search::Aid;
use crate::session::decision::Decider;
use crate::session::live::{Autoplay, LiveSession};
use crate::session::{Decision, RatedMove, Session};

/// Each with a depth at which the plain search is quick, and a formula with many ties and one with few.
const GAMES: [(&str, u32, [&str; 2]); 5] = [
    ("tictactoe", 6, ["0", "3*twos + ones"]),
    ("nim", 4, ["0", "heap_a - 2*heap_b"]),
    ("connect4", 6, ["centre", "3*centre + 0.7*twos + 4*threes"]),
    ("othello", 4, ["corners", "2*mobility - 0.3*frontier"]),
    ("chess", 4, ["material", "material + 0.05*activity"]),
];

/// Unfinished positions from random games.
fn scenes(game: &str, count: usize) -> Vec<Scene> {
    let positions = random_positions(game, 40 * count);
    let open = positions.iter().filter(|position| matches!(position.actor(), Actor::Player(_)));
    let scene = |text| Scene { position: Some(text), ..Scene::new(game) };
    open.step_by(29).take(count).map(|position| scene(position.text())).collect()
}

fn with(scene: &Scene, player: Player) -> Scene {
    Scene { player, ..scene.clone() }
}

fn strong(depth: Option<u32>, nodes: Option<u64>) -> Player {
    Player { preset: Some("strong".into()), depth, nodes, ..Player::default() }
}

fn decide(scene: &Scene, threads: usize, slice: u64) -> Decision {
    let mut best = Session::open(scene).unwrap().best().unwrap();
    best.set_threads(threads);
    as_searched(best, slice)
}

#[test]
fn the_exact_aids_change_no_value_and_no_tie() {
    let exact: Vec<&str> = Aid::ALL.into_iter().filter(|aid| aid.is_exact()).map(Aid::name).collect();
    for (game, depth, formulas) in GAMES {
        let (mut rolls, mut nodes, mut with_ties) = (Rolls::new(1), [0, 0], 0);
        for (index, scene) in scenes(game, if game == "chess" { 16 } else { 40 }).iter().enumerate() {
            let plain = Player {
                formula: Some(formulas[index % 2].into()),
                depth: Some(if game == "chess" && index % 4 < 2 { 2 } else { depth }),
                quiescence: Some(index % 4 < 2),
                end: Some(rolls.pick(&["outcome", "outcome", "formula", "-50"]).into()),
                ..Player::default()
            };
            let expected = decide(&with(scene, plain.clone()), 1, u64::MAX);
            let some: Vec<&str> = exact.iter().copied().filter(|_| rolls.below(2) == 0).collect();
            for aids in [some.join(" "), exact.join(" ")] {
                let aided = with(scene, Player { aids: Some(aids), ..plain.clone() });
                let found = decide(&aided, 1, rolls.pick(&[3, 100, u64::MAX]));
                let values = |decision: &Decision| -> Vec<_> {
                    decision.moves.iter().map(|rated| (rated.value, rated.tied)).collect()
                };
                assert_eq!(
                    (values(&found), &found.chosen),
                    (values(&expected), &expected.chosen),
                    "{aided:?}"
                );
                nodes = [nodes[0] + found.nodes, nodes[1] + expected.nodes];
            }
            with_ties += u32::from(expected.moves.iter().filter(|rated| rated.tied).count() > 1);
        }
        assert!(nodes[0] < nodes[1] && with_ties > 0, "{game}: {nodes:?} {with_ties}");
    }
}

#[test]
fn bounds_change_no_choice_and_no_tie_and_are_true() {
    let mut bounded = 0;
    for (game, depth, formulas) in GAMES {
        for (index, scene) in scenes(game, if game == "chess" { 8 } else { 30 }).iter().enumerate() {
            let plain = Player {
                formula: Some(formulas[index % 2].into()),
                depth: Some(depth - 1),
                ..Player::default()
            };
            let expected = decide(&with(scene, plain.clone()), 1, u64::MAX);
            let aids = Some(["bounds", "bounds table null_windows deepening"][index / 2 % 2].into());
            let found = decide(&with(scene, Player { aids, ..plain }), 1, 100);
            assert_eq!(found.chosen, expected.chosen, "{scene:?}");
            let rated_above =
                |value| found.moves.iter().filter(|own| !own.at_most && own.value > value).count();
            for (own, exact) in found.moves.iter().zip(&expected.moves) {
                let is_true = if own.at_most {
                    exact.value <= own.value && rated_above(own.value) >= 7
                } else {
                    own == exact
                };
                assert!(is_true && own.tied == exact.tied, "{own:?} {exact:?} {scene:?}");
                bounded += u32::from(own.at_most);
            }
        }
    }
    assert!(bounded > 50, "{bounded}");
}

#[test]
fn one_thread_and_many_agree() {
    let mut all =
        vec![with(&Scene::new("tetris"), Player { depth: Some(3), hold: Some(true), ..Player::default() })];
    for (game, depth) in [("connect4", 7), ("othello", 5), ("chess", 4)] {
        let plain =
            Player { aids: Some("none".into()), quiescence: Some(false), ..strong(Some(depth), None) };
        all.extend(scenes(game, 2).iter().map(|scene| with(scene, plain.clone())));
    }
    for scene in all {
        let session = Session::open(&scene).unwrap();
        let mut alone = Decider::untraced(&session.strategy, session.now());
        session.begin(&mut alone, 0, None, 1..=session.depth()).unwrap();
        while !alone.step(&mut 777).unwrap() {}
        assert_eq!(Some(decide(&scene, 3, 4_096)), alone.decision(session.now()), "{scene:?}");
    }
}

#[test]
fn what_is_shown_changes_no_choice_and_no_value_that_was_shown_before() {
    let unpaced =
        Player { aids: Some("table killers bounds reductions".into()), ..strong(None, Some(9_000)) };
    let players = [strong(None, Some(10_000)), strong(Some(5), None), unpaced];
    for game in ["connect4", "othello", "chess"] {
        for (scene, player) in scenes(game, 9).iter().zip(players.iter().cycle()) {
            let scene = with(scene, player.clone());
            let mut live = LiveSession::open(&scene).unwrap();
            let analyse = |path: Option<&[String]>| {
                let mut search = live.search(path, 1, 99).unwrap();
                while search.step(200).unwrap().is_none() {}
                search.analysis().unwrap().decision
            };
            let (hint, board) = (analyse(None), analyse(Some(&[])));
            assert_eq!(board, decide(&scene, 1, u64::MAX), "{scene:?}");
            let last = board.moves.iter().rposition(|rated| rated.at_most).unwrap_or(0);
            let opened = analyse(Some(&[board.moves[last].text.clone()]));
            // Beside a move that the solver has proved, the formula's value of another says nothing.
            let is_proved = opened.moves.iter().any(|rated| rated.tied && rated.words.is_some());
            assert!(!opened.moves[last].at_most || is_proved, "{scene:?}");
            for (less, more) in [(&hint, &board), (&board, &opened)] {
                let is_kept = |(a, b): (&RatedMove, &RatedMove)| a == b || a.at_most || b.words.is_some();
                assert!(
                    less.chosen == more.chosen && less.moves.iter().zip(&more.moves).all(is_kept),
                    "{less:?} {more:?}"
                );
            }
            let mut autoplay = Autoplay::new(1);
            while !autoplay.step(&mut live, 333).unwrap() {}
            assert_eq!(live.session().scene().moves, hint.chosen, "{scene:?}");
        }
    }
}

#[test]
fn strong_says_which_terms_make_its_lead_and_its_line_ends_on_its_value() {
    for game in ["connect4", "othello", "chess"] {
        let (mut leads, mut explained) = (0, 0);
        for scene in scenes(game, 12) {
            let live = LiveSession::open(&with(&scene, strong(None, Some(15_000)))).unwrap();
            let mut search = live.search(Some(&[]), 1, 99).unwrap();
            while search.step(u64::MAX).unwrap().is_none() {}
            let analysis = search.analysis().unwrap();
            let line =
                std::iter::successors(Some(&analysis.tree[0]), |node| Some(&analysis.tree[node.principal?]));
            let values: Vec<_> = line.map(|node| node.value).collect();
            assert!(
                analysis.decision.solved || values.iter().all(|&value| value == analysis.decision.value),
                "{scene:?}"
            );
            let is_plain = |index: usize| analysis.decision.moves[index].words.is_none();
            if let Some(margin) = analysis
                .margin
                .as_ref()
                .filter(|margin| is_plain(margin.runner_up) && 0.0 < margin.lead && margin.lead < 1e6)
            {
                (leads, explained) = (leads + 1, explained + u32::from(!margin.terms.is_empty()));
            }
        }
        assert!(leads > 1 && explained == leads, "{game}: {explained} of {leads}");
    }
}

#[test]
fn strong_hands_over_to_the_solver_and_says_so() {
    for (game, most_empty) in [("connect4", 24), ("othello", 12)] {
        let mut solved = 0;
        for scene in scenes(game, 150) {
            let session = Session::open(&with(&scene, strong(None, Some(20_000)))).unwrap();
            let empty = session.now().picture().cells.iter().filter(|&&code| code == 0).count();
            let Some(decision) = (empty <= most_empty).then(|| session.best().unwrap().finish().unwrap())
            else {
                continue;
            };
            let solution = session.solve().unwrap();
            for (rated, exact) in decision.moves.iter().zip(&solution.moves).filter(|_| decision.solved) {
                assert!(rated.words.as_ref().unwrap().starts_with(&exact.words), "{rated:?} {scene:?}");
            }
            assert!(solution.best.contains(&decision.chosen), "{scene:?}");
            solved += u32::from(decision.solved);
        }
        assert!(solved >= 3, "{game}: {solved}");
    }
}

#[test]
fn a_preset_can_go_without_an_aid() {
    let aids = |preset: &str| {
        let player = Player { preset: Some(preset.into()), ..Player::default() };
        Session::open(&with(&Scene::new("othello"), player))
            .map(|session| session.player().aids.clone().unwrap())
    };
    assert_eq!(
        aids("Strong without Null-Windows, table").unwrap(),
        aids("strong").unwrap().replace(" table null_windows", "")
    );
    assert_eq!(
        aids("strong without tabel").unwrap_err().message,
        "There is no aid \"tabel\". Did you mean \"table\"?"
    );
}
