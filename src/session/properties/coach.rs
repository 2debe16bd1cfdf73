//! The coach's advice, where the right answer is well known or can be worked out.

use super::typed::random_positions;
use crate::game::{Actor, Outcome};
use crate::job::Job;
use crate::scene::{Player, Scene};
use crate::session::erased::AnyPosition;
use crate::session::live::LiveSession;
use crate::session::{Decision, Session};
use std::collections::HashMap;

fn coached(game: &str, position: Option<&str>, moves: &str) -> Scene {
    let player = Player { preset: Some("strong".into()), ..Player::default() };
    Scene { position: position.map(Into::into), moves: moves.into(), player, ..Scene::new(game) }
}

fn advice(scene: &Scene) -> Decision {
    let mut search = LiveSession::open(scene).unwrap().search(None, 1, u32::MAX).unwrap();
    while search.step(u64::MAX).unwrap().is_none() {}
    search.analysis().unwrap().decision
}

#[test]
fn it_finds_a_mate_among_many_captures_and_the_moves_that_win_a_pawn_ending() {
    for (position, expected) in [
        ("r5rk/pp1np1bn/2pp2q1/3P1bN1/2P1N2Q/1P6/PB2PPBP/3R1RK1 w - - 0 1", "h4h7"),
        ("8/8/4k3/8/3K4/8/4P3/8 w - - 6 4", "d4e4"),
        ("8/8/8/4k3/8/8/3KP3/8 w", "d2e3"),
    ] {
        assert_eq!(advice(&coached("chess", Some(position), "")).chosen, expected);
    }
}

#[test]
fn a_lost_game_of_nim_is_called_lost() {
    let decision = advice(&coached("nim", Some("4 4"), ""));
    assert_eq!(decision.chosen, "a1");
    assert!(decision.moves.iter().all(|rated| rated.words.as_deref() == Some("loses")));
}

/// The plies that a game lasts when the winner hurries and the loser delays: odd if the side to move wins, and
/// nothing for a draw.
fn length(position: &dyn AnyPosition, known: &mut HashMap<u64, Option<u32>>) -> Option<u32> {
    if let Actor::Nobody(outcome) = position.actor() {
        return (outcome != Outcome::Draw).then_some(0);
    }
    if let Some(&plies) = known.get(&position.key()?) {
        return plies;
    }
    let after: Vec<_> =
        position.steps().iter().map(|&step| length(position.after(step).as_ref(), known)).collect();
    let quickest_win = after.iter().flatten().filter(|&plies| plies % 2 == 0).min();
    let plies = quickest_win
        .or(after.iter().flatten().max().filter(|_| !after.contains(&None)))
        .map(|plies| plies + 1);
    known.insert(position.key()?, plies);
    plies
}

#[test]
fn a_lost_position_is_defended_as_long_as_it_can_be() {
    for (game, most_empty, drawn) in [("nim", 100, 300), ("connect4", 14, 30_000), ("tictactoe", 9, 300)] {
        let (mut known, mut lost) = (HashMap::new(), 0);
        for position in random_positions(game, drawn) {
            let empty = position.picture().cells.iter().filter(|&&code| code == 0).count();
            let plies = (empty <= most_empty).then(|| length(position.as_ref(), &mut known)).flatten();
            let Some(plies) = plies.filter(|&plies| plies % 2 == 0 && plies > 2) else { continue };
            let mut scene = coached(game, Some(&position.text()), "");
            // Too shallow to see the end, where there is a solver.
            scene.player.depth = (game == "connect4").then_some(1);
            let chosen = Session::open(&scene).unwrap().best().unwrap().finish().unwrap().chosen;
            let after = position.after(position.read_move(&chosen).unwrap());
            assert_eq!(length(after.as_ref(), &mut known), Some(plies - 1), "{scene:?}");
            lost += 1;
        }
        assert!(lost >= 5, "{game}: {lost}");
    }
}

#[test]
fn a_closer_look_speaks_only_to_overturn_the_first() {
    let live = LiveSession::open(&coached("chess", Some("4k3/8/8/3q4/4P3/8/7P/4K3 w - - 0 1"), "")).unwrap();
    let closer = |first| {
        let mut search = live.look_closer(None, first).unwrap();
        while search.step(u64::MAX).unwrap().is_none() {}
        search.analysis()
    };
    assert!(closer("e4d5").is_none());
    let analysis = closer("h2h3").unwrap();
    let doubted = &analysis.decision.moves[analysis.margin.unwrap().runner_up];
    assert_eq!(
        (analysis.decision.chosen.as_str(), doubted.text.as_str(), doubted.at_most),
        ("e4d5", "h2h3", false)
    );
}
