//! The AI's placements against the keys, and the bonuses against the Guideline's table.

use super::*;
use crate::game::Falling;
use crate::job::Job;
use crate::scene::{Player, Scene};
use crate::session::Session;
use std::collections::{BTreeMap, HashSet, VecDeque};

fn as_played(size: &str) -> Options {
    Options { guideline: Some(true), bonuses: Some(true), ..sized(size) }
}

fn press(position: &Tetris, keys: &[Steer]) -> Falling {
    let steer = |piece, key| position.steer(piece, key, &Totals::default()).unwrap();
    keys.iter().fold(steer(None, Steer::Stay), |falling, &key| steer(Some(falling.piece), key))
}

/// A move without the points for its drop.
fn place(text: &str) -> &str {
    text.split('d').next().unwrap()
}

/// Every move that the keys can make, with keys that make it, found one key at a time.
fn by_keys(position: &Tetris) -> BTreeMap<String, Vec<Steer>> {
    use Steer::*;
    let (mut found, mut seen) = (BTreeMap::new(), HashSet::new());
    let mut open = VecDeque::from([(press(position, &[]), Vec::new())]);
    while let Some((falling, keys)) = open.pop_front() {
        found.entry(place(&falling.landing).to_string()).or_insert(keys.clone());
        for key in [Left, Right, Fall, Clockwise, Anticlockwise, Half] {
            let next = position.steer(Some(falling.piece), key, &Totals::default()).unwrap();
            if seen.insert(next.piece) {
                open.push_back((next, [&keys[..], &[key]].concat()));
            }
        }
    }
    found
}

/// A stack that is emptier towards its top, so that it has caves and slots.
fn ragged(rolls: &mut Rolls, width: usize, height: usize) -> String {
    let rows = rolls.below(height + 1);
    let row = |(rolls, filled): (&mut Rolls, usize)| -> String {
        let gap = rolls.below(width);
        (0..width).map(|x| if x != gap && rolls.below(10) < filled { '#' } else { '.' }).collect()
    };
    let stack: Vec<String> = (0..rows).map(|y| row((rolls, (2 + y).min(7)))).collect();
    format!("{} {}TI", stack.join("/"), rolls.pick(&['I', 'O', 'S', 'Z', 'J', 'L', 'T', 'T', 'T']))
}

#[test]
fn the_moves_are_those_that_the_keys_can_make_and_each_hint_can_be_steered_into_place() {
    let (mut rolls, mut hints) = (Rolls::new(5), Vec::new());
    for (width, height) in SIZES.repeat(60) {
        let (text, options) = (ragged(&mut rolls, width, height), as_played(&format!("{width}x{height}")));
        let position = Tetris::read(&text, &options).unwrap();
        let mut steered = by_keys(&position);
        // Where a place can be had with a better spin, the AI takes that.
        let has_better = |text: &String| {
            let bare = text.trim_end_matches("mini");
            steered.contains_key(&format!("{bare}spin")) || steered.contains_key(&format!("{text}mini"))
        };
        let expected: Vec<String> = steered.keys().filter(|text| !has_better(text)).cloned().collect();
        let mut listed: Vec<String> = moves(&position).iter().map(|&step| position.move_text(step)).collect();
        assert!(
            moves(&position).iter().zip(&listed).all(|(&step, text)| position.read_move(text) == Ok(step))
        );
        listed.sort();
        assert_eq!(listed, expected, "{text}");

        let player = Player { preset: Some("strong".into()), depth: Some(2), ..Player::default() };
        let scene = Scene { position: Some(text), options, player, ..Scene::new("tetris") };
        let hint = Session::open(&scene).unwrap().best().unwrap().finish().unwrap().chosen;
        let locked = after(&position, &press(&position, &steered.remove(&hint).unwrap()).landing);
        assert_eq!(locked.text(), after(&position, &hint).text());
        hints.push(hint);
    }
    for kind in ["y", "spin", "mini"] {
        assert!(hints.iter().any(|hint| hint.contains(kind)), "{kind}");
    }
}

#[test]
fn a_piece_does_not_pass_through_a_wall() {
    let text = format!("{}{} OOSZTL", "..#......./".repeat(3), "..########/".repeat(16));
    let can_reach =
        |position: Tetris| moves(&position).iter().any(|&step| position.move_text(step) == "O0x0");
    assert!(!can_reach(Tetris::read(&text, &as_played("10x20")).unwrap()));
    assert!(can_reach(read(&text)), "the research rules drop it from above");
}

/// The points of each move at this many lines, less those for its drop.
fn points(text: &str, moves: &str, lines: u64) -> Vec<u64> {
    let mut position = Tetris::read(text, &as_played("10x20")).unwrap();
    let score = |text: &str| {
        let mut totals = Totals { lines, ..Totals::default() };
        position = after(&position, &format!("{text}d0"));
        position.count_move(&mut totals);
        position = Tetris::read(&position.text(), &as_played("10x20")).unwrap();
        totals.points
    };
    moves.split(' ').map(score).collect()
}

#[test]
fn spins_combos_and_back_to_back_clears_score_as_in_the_guideline() {
    let slot = "####....../###...####/####.#####";
    assert_eq!(points(&format!("{slot} T"), "T2x3y0spin", 0), [1_200]);
    assert_eq!(points(&format!("{slot} T"), "T2x3y0spin", 20), [3_600]);
    assert_eq!(points(&format!("{slot} T backtoback=yes"), "T2x3y0spin", 0), [1_800]);
    assert_eq!(points("####....../###...####/####.####. T", "T2x3y0spin", 0), [800]);
    assert_eq!(points("####....../###...###./####.####. T", "T2x3y0spin", 0), [400]);
    assert_eq!(points("##......../#........./#.########/#..#######/#.######## T", "T1x1y0spin", 0), [1_600]);
    assert_eq!(points(".######### T", "T1x0mini", 0), [200]);
    let well = format!("{} IOII", ["#########."; 13].join("/"));
    assert_eq!(points(&well, "I1x9 O0x0 I1x9 I1x9", 0), [800, 0, 1_200, 1_250]);
    assert_eq!(points("....######/....######/....###### III", "I0x0 I0x0 I0x0", 0), [100, 150, 200]);
    assert_eq!(points("....###### II backtoback=yes", "I0x0", 0), [100]);
}

#[test]
fn a_row_lowered_scores_one_and_a_row_dropped_two() {
    use Steer::*;
    let position = Tetris::read("O", &as_played("10x20")).unwrap();
    let score = |keys: &[Steer]| {
        let (mut totals, landing) =
            (Totals { lines: 50, ..Totals::default() }, press(&position, keys).landing);
        after(&position, &landing).count_move(&mut totals);
        (landing, totals.points)
    };
    assert_eq!(score(&[]), ("O0x4".into(), 36));
    assert_eq!(score(&[Down, Down, Fall]), ("O0x4d32".into(), 32));
    assert_eq!(score(&[Fall; 30]), ("O0x4d0".into(), 0));
    assert_eq!(press(&read("O"), &[Down, Fall]).landing, "O0x4");
}

#[test]
fn a_spin_or_a_drop_that_cannot_count_is_refused() {
    let refusal = |position: Tetris, text| position.read_move(text).unwrap_err().message;
    let played = || Tetris::read("T", &as_played("10x20")).unwrap();
    assert!(refusal(played(), "T0x3spin").contains("no such T-spin"));
    assert!(refusal(played(), "T0x3d127").contains("limit is 126"));
    assert!(refusal(read("T"), "T0x3d4").contains("only under the option bonuses"));
}
