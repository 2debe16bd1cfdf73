use super::*;
use crate::scene::{Player, Scene};
use crate::{job::Job, session::Session};

fn contest(game: &str, size: Option<&str>, presets: &[&str], games: u64) -> Contest {
    let mut scene = Scene::new(game);
    (scene.options.size, scene.seed) = (size.map(String::from), 1);
    let player = |name: &&str| Player { preset: Some((*name).into()), ..Player::default() };
    Contest::new(scene, presets.iter().map(player).collect(), games)
}

fn tally(contest: &Contest, runners: u64, budget: u64) -> Tally {
    let mut tally = Tally::new(contest).unwrap();
    for first in (0..runners).rev() {
        let mut runner = Runner::new(contest, first, runners).unwrap();
        while runner.step(budget).unwrap().is_none() {}
        tally.add(&runner.take_records());
    }
    tally
}

fn standings(contest: &Contest) -> Standings {
    tally(contest, 1, u64::MAX).standings()
}

#[test]
fn neither_runners_nor_slices_change_a_result() {
    for contest in [
        contest("2048", None, &["starter", "cyclic", "biased"], 7),
        contest("tetris", Some("6x8"), &["starter", "random", "dt10"], 9),
        contest("tictactoe", None, &["rules", "starter", "montecarlo"], 9),
    ] {
        assert_eq!(tally(&contest, 3, 5).standings(), standings(&contest));
    }
}

#[test]
fn a_replayed_game_is_the_one_that_was_counted_and_the_one_that_the_lab_plays() {
    for (mut contest, metric) in [
        (contest("2048", None, &["cyclic", "greedy", "starter", "nneonneo"], 3), 3),
        (contest("tetris", Some("10x6"), &["max-height", "starter", "normalised", "dt10"], 3), 0),
    ] {
        contest.max_moves = Some(150);
        contest.players[3].depth = Some(metric.max(1) as u32);
        for (index, player) in standings(&contest).players.iter().enumerate() {
            let best = player.figures[metric].highest;
            let scene = Replay::new(&contest, index, best.game).unwrap().finish().unwrap();
            let mut session = Session::open(&Scene { moves: String::new(), ..scene.clone() }).unwrap();
            for text in scene.moves.split(' ') {
                assert_eq!(session.best().unwrap().finish().unwrap().chosen, text, "{scene:?}");
                session.play(text).unwrap();
            }
            assert_eq!(session.history.now().totals.moves as f64, best.value);
        }
    }
}

/// The figures are from an independent simulation of 10,000 games.
#[test]
fn simple_2048_players_reach_their_known_tile_totals() {
    let known = [
        ("random", 265.0),
        ("cyclic", 777.0),
        ("biased", 445.0),
        ("greedy", 400.0),
        ("empty", 391.0),
        ("smoothness", 724.0),
        ("monotonicity", 634.0),
    ];
    let standings = standings(&contest("2048", None, &known.map(|item| item.0), 400));
    for (player, (name, total)) in standings.players.iter().zip(known) {
        let Estimate { mean, ci95: Some((low, _)), .. } = player.figures[1] else { panic!() };
        assert!((mean - total).abs() < 1.6 * (mean - low), "{name}: {mean}");
        assert_eq!(
            player.figures[1].against_first.as_ref().map(|item| item.verdict),
            (name != "random").then_some("better")
        );
    }
    assert_eq!(standings.players[1].published[0].value, 680.0);
}

/// The figures are from an independent simulation of 4,000 games.
#[test]
fn simple_tetris_players_reach_their_known_medians() {
    let known = [
        ("max-height", 26.0),
        ("both-heights", 56.0),
        ("bumpiness", 19.0),
        ("position", 29.0),
        ("edges", 21.0),
        ("normalised", 183.0),
    ];
    for (player, (name, median)) in
        standings(&contest("tetris", Some("10x10"), &known.map(|item| item.0), 600)).players.iter().zip(known)
    {
        assert!(
            (player.figures[0].median / median - 1.0).abs() < 0.1,
            "{name}: {}",
            player.figures[0].median
        );
    }
}

#[test]
fn games_at_the_cap_are_not_finished() {
    let contest =
        Contest { max_moves: Some(200), ..contest("tetris", None, &["dellacherie", "bcts", "random"], 12) };
    let Standings { players, advice, .. } = standings(&contest);
    assert_eq!(
        players.iter().map(|player| (player.finished, player.cut_off)).collect::<Vec<_>>(),
        [(0, 12), (0, 12), (12, 0)]
    );
    assert_eq!(players[1].figures[0].against_first.as_ref().unwrap().verdict, "too close to call");
    assert_eq!(players[2].figures[4].against_first.as_ref().unwrap().verdict, "worse");
    assert!(advice.unwrap().contains("24 games were cut off at 200 moves"));
}

#[test]
fn two_players_take_both_sides_and_many_openings() {
    let contest = contest("tictactoe", None, &["perfect", "random", "perfect"], 200);
    let players = standings(&contest).players;
    let [first, random, twin] = [0, 1, 2].map(|index| players[index].duel.clone().unwrap());
    assert_eq!((first.losses, random.wins, first.wins, twin.draws), (0, 0, random.losses, 200));
    assert!(random.elo_high.unwrap() < -300.0 && twin.elo == Some(0.0) && twin.elo_low.unwrap() < 0.0);
    assert_eq!(
        players
            .iter()
            .map(|player| player.figures[0].against_first.as_ref().map(|player| player.verdict))
            .collect::<Vec<_>>(),
        [None, Some("worse"), Some("too close to call")]
    );
    let games: Vec<String> =
        (0..40).map(|round| Replay::new(&contest, 1, round).unwrap().finish().unwrap().moves).collect();
    assert!(games.chunks(2).all(|pair| pair[0][..1] == pair[1][..1]));
    assert!(games.iter().map(|moves| &moves[..1]).collect::<std::collections::BTreeSet<_>>().len() > 5);
    // The perfect player is X in even rounds, and X wins on an odd move.
    assert!(
        games
            .iter()
            .enumerate()
            .all(|(round, moves)| moves.split(' ').count() == 9 || moves.split(' ').count() % 2 != round % 2)
    );
}

#[test]
fn a_sweep_varies_weights_or_shares() {
    let axis = |term, from, to, steps| Axis { term, from, to, steps };
    let names = |preset, sweep| {
        let contest = Contest { sweep, max_moves: Some(5), ..contest("2048", None, &[preset], 1) };
        standings(&contest).players.into_iter().map(|player| player.name).collect::<Vec<_>>()
    };
    assert_eq!(
        names("starter", vec![axis(0, 0.0, 0.3, 2), axis(1, -1.0, 1.0, 2)]),
        [
            "0*empty - 1*smoothness",
            "0*empty + 1*smoothness",
            "0.3*empty - 1*smoothness",
            "0.3*empty + 1*smoothness"
        ]
    );
    assert_eq!(
        names("biased", vec![axis(2, 0.0, 1.0, 3)]),
        ["mix:49,49,0,0", "mix:49,49,0.5,0", "mix:49,49,1,0"]
    );
}

#[test]
fn a_formula_is_normalised_and_weighed_by_its_terms_alone() {
    let mut contest = Contest { alone: true, ..contest("tetris", Some("10x10"), &[], 300) };
    contest.scene.player.formula = Some("-3*holiness - 2*(max_height + bumpiness) - edges/10".into());
    let normal = normalised(&Session::open(&contest.scene).unwrap()).unwrap();
    assert_eq!(normal, "-3*holiness - 2*max_height/height - 2*bumpiness/(area/2) - edges/10");
    contest.scene.player.formula = Some(normal);
    let Standings { players, weighed, .. } = standings(&contest);
    let medians: Vec<f64> = players.iter().map(|player| player.figures[0].median).collect();
    let share =
        |term: usize| ((100.0 * medians[term] / medians.iter().sum::<f64>()).round() / 100.0).max(0.1);
    assert_eq!(players[1].name, "-max_height/height");
    assert_eq!(
        weighed.unwrap(),
        format!(
            "-{}*holiness - {}*max_height/height - 0.1*bumpiness/(area/2) - 0.1*edges/10",
            share(0),
            share(1)
        )
    );
}

#[test]
fn charts_account_for_every_game() {
    let probe = Some(Probe { features: vec!["max_height".into()], goal: 10, lasting: false });
    let charts =
        tally(&Contest { probe, ..contest("tetris", Some("10x8"), &["both-heights"], 600) }, 1, 99).charts(0);
    assert!((charts.bins[0].iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(charts.reached[0][0] == 1.0 && charts.reached[0].is_sorted_by(|a, b| a >= b));
    assert_eq!(charts.chances.iter().map(|odds| odds.games).sum::<u64>(), 600);
    assert!(charts.chances[0].share > 0.95 && charts.chances.last().unwrap().share < 0.4);
}

#[test]
fn csv_keeps_a_formula_as_text() {
    let contest = Contest {
        rivals: vec!["-max(empty, 2)".into(), "Cyclic".into()],
        ..contest("2048", None, &["random"], 2)
    };
    let csv = standings(&contest).csv();
    assert!(csv.contains("\n\"'-max(empty, 2)\",score,2,0,") && csv.contains("\n\"cyclic\",moves,"), "{csv}");
}
