//! The three searches against the plain one.

use super::plain::Plain;
use super::{cases, is_close};
use crate::job::Job;
use crate::session::Decision;

#[test]
fn every_search_gives_the_plain_values_and_ties() {
    let (mut with_ties, mut pruned, mut cached) = (0, 0, 0);
    for mut case in cases() {
        let (plain, root) = Plain::new(&case);
        let values: Vec<f64> =
            root.position.steps().into_iter().map(|step| plain.value(&plain.follow(&root, step))).collect();
        let nodes = 1 + plain.nodes.get();
        let best = values.iter().copied().fold(f64::MIN, f64::max);
        let tied: Vec<bool> = values.iter().map(|value| best - value <= 1e-9 + 1e-12 * best.abs()).collect();
        with_ties += u32::from(tied.iter().filter(|&&tied| tied).count() > 1);

        let decisions = ["minimax", "alphabeta", "expectimax"].map(|search| {
            case.scene.player.search = Some(search.into());
            let decision = case.decision();
            for (rated, &value) in decision.moves.iter().zip(&values) {
                assert!(is_close(rated.value.unwrap(), value), "{rated:?} is not {value}: {case}");
            }
            assert_eq!(decision.moves.iter().map(|rated| rated.tied).collect::<Vec<_>>(), tied, "{case}");
            decision
        });
        let [minimax, alphabeta, expectimax] = decisions;
        assert_eq!(minimax.nodes, nodes, "{case}");
        pruned += u32::from(alphabeta.nodes < nodes);
        cached += u32::from(expectimax.nodes < nodes);
        // Among themselves they agree to the last bit, in their words and choice too.
        assert_eq!(Decision { nodes, ..alphabeta }, minimax, "{case}");
        assert_eq!(Decision { nodes, ..expectimax }, minimax, "{case}");
    }
    assert!(with_ties > 50 && pruned > 50 && cached > 20, "{with_ties} {pruned} {cached}");
}

#[test]
fn the_slice_size_never_changes_a_result() {
    for case in cases().map(|case| case.with_some_cutoff()) {
        let budget = [1, 7, 300][case.scene.seed as usize % 3];
        let session = case.session();
        assert_eq!(in_slices(session.best().unwrap(), budget), case.decision(), "{case}");
        let count = || session.perft(2).unwrap();
        assert_eq!(in_slices(count(), budget), count().finish().unwrap(), "{case}");
    }
}

fn in_slices<J: Job>(mut job: J, budget: u64) -> J::Output {
    std::iter::repeat_with(|| job.step(budget).unwrap()).flatten().next().unwrap()
}

#[test]
fn a_search_stopped_early_has_the_result_of_a_shallower_one() {
    let mut stopped = 0;
    for mut case in cases() {
        let mut job = case.session().best().unwrap();
        let finished = (0..4).any(|_| job.step(100).unwrap().is_some());
        if let (false, Some(so_far)) = (finished, job.so_far()) {
            assert!(Some(so_far.depth) <= case.scene.player.depth, "{case}");
            stopped += u32::from(Some(so_far.depth) < case.scene.player.depth);
            case.scene.player.depth = Some(so_far.depth);
            assert_eq!(so_far, case.as_searched(), "{case}");
        }
    }
    assert!(stopped > 100, "{stopped}");
}
