//! Deep expectimax in 2048: the tuned twin against the general search, and the arena's player against the command's.

use crate::job::Job;
use crate::scene::{Player, Scene};
use crate::session::decision::Decider;
use crate::session::registry::Registry;
use crate::session::{Decision, Session};

/// An open board, a crowded one, and one that is nearly lost.
const POSITIONS: [&str; 3] = [
    "2 0 0 2/0 0 2 8/0 4 4 16/4096 2048 64 16",
    "32 4 2 2/128 32 2 4/512 256 2 0/4096 1024 2 0",
    "2 4 8 2/16 32 64 4/1024 512 256 128/16384 8192 2048 0",
];

fn scene(position: &str, preset: &str, depth: Option<u32>, nodes: Option<u64>) -> Scene {
    let player = Player { preset: Some(preset.into()), depth, nodes, ..Player::default() };
    Scene { position: Some(position.into()), player, ..Scene::new("2048") }
}

fn decide(scene: &Scene, registry: Registry) -> Decision {
    Session::open_with(scene, registry).unwrap().best().unwrap().finish().unwrap()
}

#[test]
fn the_twin_equals_the_general_search_to_the_bit() {
    // The small engine has only the general search.
    let mut general = Registry::small();
    general.has_aids = true;
    for position in POSITIONS {
        for scene in [scene(position, "nneonneo", Some(5), None), scene(position, "strong", None, None)] {
            assert_eq!(decide(&scene, Registry::default()), decide(&scene, general.clone()), "{scene:?}");
        }
    }
}

#[test]
fn strong_decides_alike_in_the_arena() {
    for position in POSITIONS {
        let scene = scene(position, "strong", None, Some(2_000_000));
        let session = Session::open(&scene).unwrap();
        let mut player = Decider::untraced(&session.strategy, session.now());
        session.begin(&mut player, 0, None, 1..=session.depth()).unwrap();
        while !player.step(&mut 10_000).unwrap() {}
        assert_eq!(player.decision(session.now()), Some(decide(&scene, Registry::default())), "{position}");
    }
}

#[test]
fn strong_thinks_longer_among_large_tiles() {
    let nodes = |position| decide(&scene(position, "strong", None, None), Registry::default()).nodes;
    assert!(nodes("2 2 0 0/16 32 4 0/1024 512 256 128/16384 8192 2048 64") > 8 * nodes(POSITIONS[0]));
}
