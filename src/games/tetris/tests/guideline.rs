use super::*;

fn guideline(text: &str, size: &str) -> Tetris {
    Tetris::read(text, &Options { guideline: Some(true), ..sized(size) }).unwrap()
}

#[test]
fn a_piece_that_sticks_out_clears_its_lines_and_comes_down() {
    let text = "###./###./.###/.### I";
    assert!(after(&read_sized(text, "4x4"), "I1x3").over);
    let next = after(&guideline(text, "4x4"), "I1x3");
    assert_eq!((next.text().as_str(), next.lines()), ("...I/...I/.###/.###", 2));
}

#[test]
fn the_game_ends_by_lock_out_or_block_out() {
    let towers = guideline("#......./##.##.../##.##.../##.##... O", "8x4");
    assert!(after(&towers, "O0x0").over, "wholly above the board");
    assert!(after(&towers, "O0x3").over, "above the middle");
    let aside = after(&guideline("##....../##....../##...... O", "8x4"), "O0x0");
    assert_eq!(aside.text(), "OO....../##....../##....../##......");
}

#[test]
fn cells_above_the_board_stay_and_stop_pieces_and_come_down() {
    let before = guideline("#......./#......./#...#### IJOO", "8x4");
    let spelt =
        |position: &Tetris| moves(position).iter().map(|&step| position.move_text(step)).collect::<Vec<_>>();
    assert!(spelt(&before).contains(&"I1x0up".into()) && !spelt(&before).contains(&"I1x0".into()));
    let tower = after(&before, "I1x0up");
    assert_eq!(tower.text(), "I......./#......./#......./#...#### JOO above=I.......,I.......,I.......");
    assert_eq!(guideline(&tower.text(), "8x4").text(), tower.text());
    assert!(after(&tower, "J0x0").over, "it lands on the I, wholly above the board");
    let lowered = after(&tower, "J0x1");
    assert_eq!(lowered.text(), "I......./I......./#......./#J...... OO above=I.......,I.......");
}

/// Rows of cells with room above the board, as the Guideline describes its matrix.
#[test]
fn whole_games_equal_those_in_a_taller_matrix() {
    let (mut rolls, mut lowered) = (Rolls::new(3), 0);
    for _ in 0..3_000 {
        let mut position = guideline("##....##/##....##/##....##", "8x4");
        let mut matrix = vec![0b1100_0011_u16, 0b1100_0011, 0b1100_0011];
        while !position.over {
            position.play(rolls.pick(&chances(&position)).0);
            let step = rolls.pick(&moves(&position));
            let super::super::Step::Place(at, _) = step.into() else { unreachable!() };
            matrix.resize(20, 0);
            let hits =
                |y: u8| super::super::Placement { y, ..at }.rows().any(|(y, cells)| matrix[y] & cells != 0);
            assert!(!hits(at.y) && (at.y == 0 || hits(at.y - 1)), "{}", position.text());
            at.rows().for_each(|(y, cells)| matrix[y] |= cells);
            matrix.retain(|&row| row != 0xff);
            let had_overhang = position.board.has_overhang();
            position.play(position.read_move(&position.move_text(step)).unwrap());
            assert_eq!(position.over, at.y >= 4 || matrix[4..].iter().any(|row| row & 0b0011_1100 != 0));
            assert!(position.over || (0..12).all(|y| position.board.row_or_overhang(y) == matrix[y]));
            lowered += usize::from(had_overhang && position.lines() > 0);
        }
    }
    assert!(lowered > 10, "{lowered}");
}

#[test]
fn points_are_multiplied_by_the_level_before_the_clear() {
    let points = |position: Tetris| {
        let mut totals = Totals { lines: 29, ..Totals::default() };
        after(&position, "I0x0").count_move(&mut totals);
        totals.points
    };
    assert_eq!(points(guideline("....###### I", "10x20")), 300);
    assert_eq!(points(read("....###### I")), 100);
}

#[test]
fn every_move_of_a_whole_game_can_be_measured_and_drawn() {
    for (width, height) in SIZES {
        let mut position = guideline("", &format!("{width}x{height}"));
        for step in 0..400 {
            if position.over {
                break;
            } else if position.in_hand().is_none() {
                position.play(chances(&position)[step * step / 3 % 7].0);
                continue;
            }
            let all = moves(&position);
            for &each in &all {
                let mut next = position.clone();
                next.play(each);
                assert!(Tetris::FEATURES.iter().all(|feature| feature.value(&next, 0).is_finite()));
                assert_eq!(guideline(&next.text(), &format!("{width}x{height}")).board, next.board);
            }
            position.play(all[step * 5 % all.len()]);
        }
    }
}
