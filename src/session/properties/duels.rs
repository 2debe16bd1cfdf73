//! The larger games for two, against published counts and plain searches.

use super::cases::as_searched;
use super::typed::random_positions;
use crate::game::{Actor, Options, Outcome};
use crate::job::Job;
use crate::scene::{Player, Scene};
use crate::session::erased::AnyPosition;
use crate::session::{Session, registry::Registry};

fn session(game: &str, position: &str, player: Player) -> Session {
    Session::open(&Scene { position: Some(position.into()), player, ..Scene::new(game) }).unwrap()
}

/// The tricky chess positions are from the Chess Programming Wiki's "Perft Results".
#[test]
fn perft_gives_the_published_counts() {
    for (game, position, depth, count) in [
        ("connect4", "", 8, 5_673_234),
        ("othello", "", 9, 3_005_288),
        ("chess", "", 4, 197_281),
        ("chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3, 97_862),
        ("chess", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("chess", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
        ("chess", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
        ("chess", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3, 89_890),
    ] {
        let counts = session(game, position, Player::default()).perft(depth).unwrap().finish().unwrap();
        assert_eq!(counts.nodes, count, "{game} {position}");
    }
}

/// With the colours and the side to move swapped, and in chess the board mirrored.
fn swapped(position: &dyn AnyPosition) -> String {
    let text = position.text();
    let flip = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let fields: Vec<&str> = text.split(' ').collect();
    if position.info().name != "chess" {
        let discs = fields[0].replace('X', "x").replace('O', "X").replace('x', "O");
        return discs + [" X", " O"][usize::from(position.last_mover())];
    }
    let ranks = fields[0].rsplit('/').collect::<Vec<_>>().join("/");
    let [ranks, rights] = [&ranks[..], fields[2]].map(|item| item.chars().map(flip).collect::<String>());
    let passed = fields[3].replace('3', "x").replace('6', "3").replace('x', "6");
    format!("{ranks} {} {rights} {passed}", if fields[1] == "w" { "b" } else { "w" })
}

#[test]
fn swapping_the_sides_flips_each_features_sign() {
    for game in ["connect4", "othello", "chess"] {
        for position in random_positions(game, 3_000) {
            let [own, other] = [position.text(), swapped(position.as_ref())]
                .map(|text| Registry::full().open(game, Some(&text), &Options::default()).unwrap());
            for (feature, info) in own.features().iter().enumerate().filter(|feature| feature.1.cost == 1) {
                let value = own.feature_value(feature, 0);
                let opposites = [other.feature_value(feature, 0), own.feature_value(feature, 1)];
                assert_eq!(opposites, [-value; 2], "{} in {}", info.name, own.text());
            }
        }
    }
}

/// For the side to move.
fn plain_outcome(position: &dyn AnyPosition) -> i32 {
    match position.actor() {
        Actor::Nobody(Outcome::Lost(side)) => {
            if side == position.last_mover() {
                1
            } else {
                -1
            }
        }
        _ => position
            .steps()
            .into_iter()
            .map(|step| -plain_outcome(position.after(step).as_ref()))
            .max()
            .unwrap_or(0),
    }
}

#[test]
fn the_solvers_agree_with_a_plain_search() {
    for (game, most_empty, drawn) in [("connect4", 10, 40_000), ("othello", 8, 1_000)] {
        let is_late = |own: &dyn AnyPosition| {
            own.picture().cells.iter().filter(|&&code| code == 0).count() <= most_empty
        };
        let mut positions = random_positions(game, drawn);
        positions.retain(|item| is_late(item.as_ref()) && !item.steps().is_empty());
        assert!(positions.len() > 100);
        for position in positions.iter().take(150) {
            let plain: Vec<i32> = position
                .steps()
                .into_iter()
                .map(|step| -plain_outcome(position.after(step).as_ref()))
                .collect();
            assert_eq!(
                position.capabilities().solver().unwrap().solve(u64::MAX).unwrap().outcomes,
                plain,
                "{}",
                position.text()
            );
        }
    }
}

#[test]
fn quiescence_sees_the_recapture_beyond_the_horizon() {
    let best = |quiescence, search: &str| {
        let (formula, depth, search) = (Some("material".into()), Some(1), Some(search.into()));
        let player = Player { formula, depth, search, quiescence: Some(quiescence), ..Player::default() };
        let decision =
            session("chess", "4k3/8/4p3/3p4/8/8/8/3QK3 w", player).best().unwrap().finish().unwrap();
        decision.moves.into_iter().find(|rated| rated.text == "d1d5").unwrap().value.unwrap()
    };
    assert_eq!([best(false, "alphabeta"), best(true, "alphabeta"), best(true, "minimax")], [8.0, -1.0, -1.0]);
}

#[test]
fn a_node_budget_gives_the_deepest_search_that_fits_however_it_is_sliced() {
    let run = |player, slice| as_searched(session("othello", "f5d6c3", player).best().unwrap(), slice);
    let budgeted = |slice| run(Player { nodes: Some(5_000), ..Player::default() }, slice);
    let fixed = |depth| run(Player { depth: Some(depth), ..Player::default() }, u64::MAX);
    let decision = budgeted(u64::MAX);
    assert_eq!([budgeted(7), fixed(decision.depth)], [decision.clone(), decision.clone()]);
    let spent = |depth| (1..=depth).map(|item| fixed(item).nodes).sum::<u64>();
    assert!(spent(decision.depth) <= 5_000 && spent(decision.depth + 1) > 5_000);
}
