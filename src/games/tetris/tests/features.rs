use super::super::Step;
use super::*;
use crate::game::{Marks, Scope};

/// A board that is looked at one cell at a time.
struct Plain {
    width: i32,
    height: i32,
    filled: Vec<(i32, i32)>,
}

impl Plain {
    fn of(position: &Tetris) -> Self {
        let picture = position.picture();
        let (width, height) = (picture.width as i32, picture.height as i32);
        let cells = (0..).zip(picture.cells).filter(|cell| cell.1 != 0);
        Self { width, height, filled: cells.map(|(i, _)| (i % width, height - 1 - i / width)).collect() }
    }

    fn full_rows(&self) -> Vec<i32> {
        let count = |y| self.filled.iter().filter(|cell| cell.1 == y).count() as i32;
        (0..self.height).filter(|&y| count(y) == self.width).collect()
    }

    fn board_features(&self) -> Vec<(&'static str, f64)> {
        let &Self { width, height, .. } = self;
        let mut grid = [[false; 33]; 16];
        self.filled.iter().for_each(|&(x, y)| grid[x as usize][y as usize] = true);
        let solid = |x, y| x < 0 || x >= width || y < 0 || grid[x as usize][y as usize];
        let top = |x| (0..height).rev().find(|&y| solid(x, y)).map_or(0, |y| y + 1);
        let hole = |x, y| !solid(x, y) && top(x) > y;
        let cave = |x, y, side: i32| !solid(x, y) && (0..width).contains(&(x + side)) && top(x + side) > y;
        let well = |x, y| !solid(x, y) && solid(x - 1, y) && solid(x + 1, y);
        let sum = |columns: i32, rows: i32, amount: &dyn Fn(i32, i32) -> i32| -> i32 {
            (0..columns).flat_map(|x| (0..rows).map(move |y| amount(x, y))).sum()
        };
        let holiness = |x, y: i32| {
            let caves = i32::from(cave(x, y, -1)) + i32::from(cave(x, y, 1));
            i32::from(hole(x, y)) * (y + 1).pow(3) + caves * (y + 1).pow(2)
        };
        let depth = |x, y: i32| (0..=y).rev().take_while(|&y| !solid(x, y)).count() as i32;
        let steps: Vec<_> = (1..width).map(|x| top(x) - top(x - 1)).collect();
        let beside = |x| if (0..width).contains(&x) { top(x) } else { height };
        let covering = |x, y| solid(x, y) && (0..y).any(|y| !solid(x, y));
        let top_hole = (0..height).rev().find(|&y| (0..width).any(|x| hole(x, y)));
        let is_dug = |x, y| top_hole.is_some_and(|low| y > low && hole(x, low) && solid(x, y));
        let digging = |x, y| !solid(x, y) && (0..width).any(|x| is_dug(x, y));
        let blocked =
            |x, y| !solid(x, y) && solid(x - 1, y) && solid(x + 1, y) && (0..width).any(|x| hole(x, y));
        let values = [
            ("max_height", (0..width).map(top).max().unwrap()),
            ("aggregate_height", (0..width).map(top).sum()),
            ("bumpiness", steps.iter().map(|step| step.abs()).sum()),
            ("holes", sum(width, height, &|x, y| hole(x, y).into())),
            ("holiness", sum(width, height, &holiness)),
            ("row_transitions", sum(width + 1, height, &|x, y| (solid(x - 1, y) != solid(x, y)).into())),
            ("column_transitions", sum(width, height + 1, &|x, y| (solid(x, y - 1) != solid(x, y)).into())),
            ("wells", sum(width, height, &|x, y| i32::from(well(x, y)) * depth(x, y))),
            ("hole_depth", sum(width, height, &|x, y| covering(x, y).into())),
            ("rows_with_holes", sum(1, height, &|_, y| (0..width).any(|x| hole(x, y)).into())),
            ("diversity", (-2..=2).filter(|step| steps.contains(step)).count() as i32),
            ("level_spot", steps.contains(&0).into()),
            ("small_steps", i32::from(steps.contains(&-1)) + i32::from(steps.contains(&1))),
            ("cliffs", steps.iter().filter(|step| step.abs() >= 3).count() as i32),
            ("deep_wells", sum(width, 1, &|x, _| (beside(x - 1).min(beside(x + 1)) - top(x) >= 3).into())),
            ("covering_rows", sum(1, height, &|_, y| (0..width).any(|x| covering(x, y)).into())),
            ("lid_gaps", top_hole.map_or(0, |y| sum(width, 1, &|x, _| (!solid(x, y + 1)).into()))),
            ("digging", sum(width, height, &|x, y| digging(x, y).into())),
            ("blocked_wells", sum(width, height, &|x, y| blocked(x, y).into())),
        ];
        values.map(|(name, value)| (name, value.into())).into()
    }

    /// Locks a piece, clears lines, and returns the features of that move.
    fn lock(&mut self, piece: &[(i32, i32)]) -> Vec<(&'static str, f64)> {
        let (low, high) = (piece[3].1, piece[0].1);
        self.filled.extend(piece.iter().filter(|cell| cell.1 < self.height));
        let cleared = if high < self.height { self.full_rows() } else { Vec::new() };
        let on_board = |&(x, y): &(i32, i32)| (0..self.width).contains(&x) && (0..self.height).contains(&y);
        let faced = piece.iter().flat_map(|&(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        let edges = faced.filter(|cell| on_board(cell) && !self.filled.contains(cell)).count();
        let eroded = piece.iter().filter(|cell| cleared.contains(&cell.1)).count();
        self.filled.retain(|cell| !cleared.contains(&cell.1));
        for (_, y) in &mut self.filled {
            *y -= cleared.iter().filter(|&row| row < y).count() as i32;
        }
        let lines = cleared.len() as f64;
        vec![
            ("lines", lines),
            ("completeness", lines * lines),
            ("position", (low * low).into()),
            ("edges", edges as f64),
            ("landing_height", f64::from(low + high) / 2.0),
            ("eroded_cells", lines * eroded as f64),
        ]
    }
}

#[test]
fn features_equal_their_cell_by_cell_definitions() {
    let mut clears = 0;
    random_play(30, |before, step, after, _| {
        let Step::Place(placement, _) = step.into() else { return };
        let mut plain = Plain::of(before);
        let piece: Vec<_> = placement.cells().map(|(x, y)| (x as i32, y as i32)).collect();
        let expected = [plain.lock(&piece), plain.board_features()].concat();
        assert_eq!(expected.len(), Tetris::FEATURES.len());
        for (name, expected) in expected {
            assert_eq!(value(after, name), expected, "{name}: {} {}", before.text(), before.move_text(step));
        }
        clears += usize::from(after.lines() > 0);
    });
    assert!(clears > 50, "{clears}");
}

#[test]
fn marks_lie_on_the_board_and_add_up_to_the_value() {
    random_play(15, |before, step, after, _| {
        let area = after.picture().cells.len();
        for feature in Tetris::FEATURES {
            let mut marks = Marks::default();
            (feature.marks)(after, 0, &mut marks);
            assert_eq!(marks.0.iter().map(|mark| mark.amount).sum::<f64>(), feature.value(after, 0));
            assert!(marks.0.iter().flat_map(|mark| &mark.cells).all(|&cell| usize::from(cell) < area));
            if matches!(step.into(), Step::Deal(_)) {
                assert_eq!(feature.value(after, 0), feature.value(before, 0));
            }
        }
    });
}

#[test]
fn marks_point_at_what_they_count() {
    let position = after(&read_sized("#.../.#../###. I", "4x4"), "I1x3");
    assert_eq!(position.text(), "...I/#..I/.#.I");
    for (name, expected) in [
        ("max_height", "Column[7, 11, 15]"),
        ("bumpiness", "RightEdge[8] RightEdge[13] LeftEdge[7, 11, 15]"),
        ("holes", "Hole[12]"),
        ("hole_depth", "Cover[8]"),
        ("wells", "Well[12] Well[14]"),
        ("digging", "Cell[9] Cell[10]"),
        ("blocked_wells", "Well[12] Well[14]"),
        ("diversity", "Pair[8, 13]"),
        ("lines", "Row[12, 13, 14, 15]"),
        ("eroded_cells", "Piece[15]"),
        ("edges", "LeftEdge[11] LeftEdge[7] LeftEdge[3]"),
    ] {
        let mut marks = Marks::default();
        (Tetris::FEATURES.iter().find(|f| f.info.name == name).unwrap().marks)(&position, 0, &mut marks);
        let drawn: Vec<_> = marks.0.iter().map(|mark| format!("{:?}{:?}", mark.kind, mark.cells)).collect();
        assert_eq!(drawn.join(" "), expected, "{name}");
    }
}

#[test]
fn features_of_the_move_are_zero_without_one() {
    let position = read("###.###### T");
    let mut of_the_move = Tetris::FEATURES.iter().filter(|feature| feature.info.scope == Scope::Move);
    assert!(of_the_move.all(|feature| feature.value(&position, 0) == 0.0));
}

/// The values were computed by mdptetris (Christophe Thiery and Bruno Scherrer).
#[test]
fn features_agree_with_mdptetris() {
    let names =
        "max_height holes row_transitions column_transitions wells hole_depth rows_with_holes diversity";
    for (rows, values) in [
        (
            "#.#......#/###......#/######...#/#####....#/####.....#/##....##.#/.##...####",
            [7, 11, 26, 20, 3, 17, 4, 4],
        ),
        ("......#.../##.##.#.../#######.../.#.####.../#######.##/#########.", [6, 3, 30, 16, 6, 4, 2, 4]),
        ("..##....../.###....../.####...../..#####..#/..########/#####.####", [6, 3, 28, 14, 8, 4, 3, 4]),
    ] {
        for (name, expected) in names.split(' ').zip(values) {
            assert_eq!(value(&read_sized(rows, "10x10"), name), f64::from(expected), "{name}: {rows}");
        }
    }
}
