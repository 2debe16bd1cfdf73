use super::super::measuring::Measuring;
use super::super::{Step, vector};
use super::*;
use crate::game::LANES;

#[test]
fn lanes_equal_the_plain_features_bit_for_bit() {
    let (mut rolls, mut lines) = (Rolls::new(0), [0; 5]);
    let mut check = |before: &Tetris, step: Move| {
        let (Step::Place(..), Some(piece)) = (step.into(), before.in_hand()) else { return };
        // The step may be a tuck, which these rules do not list.
        let moves = [moves(before), vec![step]].concat();
        let (board, alone) = (&before.board, rolls.below(Tetris::FEATURES.len()));
        let measure = |is_portable: bool, wanted: u64| {
            let mut features = vec![[f32::NAN; LANES]; Tetris::FEATURES.len()];
            let kernel = Measuring { board, piece, moves: &moves, wanted, features: &mut features };
            let left_out = if is_portable { vector::portable::run(kernel) } else { vector::run(kernel) };
            (wanted, left_out, features)
        };
        let measured = [measure(false, u64::MAX), measure(true, u64::MAX), measure(false, 1 << alone)];
        for (lane, &step) in moves.iter().enumerate() {
            let mut after = before.clone();
            after.play(step);
            lines[after.lines() as usize] += 1;
            assert!(measured.iter().all(|(_, left_out, _)| (left_out >> lane & 1 == 1) == after.over));
            for (index, feature) in Tetris::FEATURES.iter().enumerate().filter(|_| !after.over) {
                let expected = feature.value(&after, 0).to_bits();
                for (_, _, lanes) in measured.iter().filter(|(wanted, ..)| wanted >> index & 1 == 1) {
                    let (name, found) = (feature.info.name, f64::from(lanes[index][lane]).to_bits());
                    assert_eq!(found, expected, "{name}: {} {}", before.text(), before.move_text(step));
                }
            }
        }
    };
    random_play(12, |before, step, _, _| check(before, step));
    // Random play seldom clears three lines, or lines with a row between them.
    for size in ["10x10", "10x20"] {
        let position = read_sized("#########./#########./##.######./#########./.######### I", size);
        check(&position, moves(&position)[0]);
    }
    assert!(lines.iter().all(|&count| count > 0), "{lines:?}");
}
