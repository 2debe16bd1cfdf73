//! Feeds the parsers damaged copies of good inputs. `FUZZ_SECONDS=600` runs each for that long, in
//! place of a fixed few thousand inputs.

use plyground::engine::{Job, Session};
use plyground::scene::Scene;
use std::time::{Duration, Instant};

const FORMULAS: &[&str] = &[
    "f = sum(pairs, abs(a - b.filled)) # note\n-2*f + count(cells, left.empty and not x > 1)^2",
    "g = max(rows, y*filled); if(g >= 1,600, min(columns, above), 1e3) / sqrt(2) × 0,5",
    "w = table(1 2 3 / 4 5 6 / 7 8 9)\nsum(lines, a.w*mine or theirs == 2) + w + twos²",
    "sum(column_pairs, a - b) + sum(triples, c.height) - holes*width + max(lines, 1)",
];
const TABLES: &[&str] = &[
    "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 16",
    "Title\r\n\ta\tb\tc\r\n1\t−1,5\t\t3\r\n2\t4\t5\t6\r\n3\t7\t(8)\t9",
    "[[1, 2, 3], [4, \"5,5\", 6], [7, 8, 9e2]]",
    "|1|2|3|4|5|6|7|8|9|10|\n|---|\n;;;",
];
const POSITIONS: &[&str] = &[
    "4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 32768",
    "Board\n2,,4,\n,,,\n8;8;0;0\n| 2 | 4 | . | _ |",
    "#........./##..TTT.##/#########. queue=IOT hold=L bag=SZ over",
    "https://example.org/?v115@9gF8DeF8DeF8DeF8NeAgWYAFLDmClcJSAVDEHBEooRBUoAVBJ3ytC",
    "X.O/.X./..O O",
    "max(min(3,5), chance(0.5: 2, 0.5: B: -9))",
];
const CONNECT4: &[&str] = &["4453 1 2,7", "Title\n...O...\n..XXO..\n1234567\nO", "|.|.|.|🔴|🟡|.|.|"];
const OTHELLO: &[&str] = &[
    "1. f5 d6 2. C3 d3 c4",
    "d3c3b3b2f5a3a1c1 pass e3",
    "--------/--------/--------/---OX---/---XXX--/--------/--------/-------- O",
];
const CHESS: &[&str] = &[
    "r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 65535",
    "4k3/8/8/8/8/8/4P3/4K2R b K - bm Kd7; id \"a\";",
    "[Event \"é\"]\n1. e4 {a} e5 (1... c5) 2. ♘f3 $1 Nc6 3. Bc4!? Bc5 4. O-O ; b\n1-0",
    "[FEN \"4k3/P7/8/8/8/8/8/4K3 w - - 99 1\"]\na8=Q+ e8e7",
];
const NIM: &[&str] = &["3 4 5", "[1, 3, 0, 15] Second", "Heaps: 7x7", "|||\n||||\n|"];
const OTHER_SIZES: &[&str] = &[
    "X..O./..X../.....",
    "h8 i9 a15",
    "2 0 4/0 0 8/65536 0 0",
    "------/------/--OX--/--XO--/------/------ X",
];
const GAMES: &[&str] = &["2048", "tetris", "tictactoe", "tree", "connect4", "othello", "chess", "nim"];

/// Xorshift, which is enough to pick places.
struct Rolls(u64);

impl Rolls {
    fn below(&mut self, limit: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 11) as usize % limit
    }

    fn stretch(&mut self, length: usize) -> std::ops::Range<usize> {
        let start = self.below(length + 1);
        start..length.min(start + [0, 1, 1, 4, 30][self.below(5)])
    }

    fn damaged(&mut self, samples: &[&str]) -> String {
        let mut text: Vec<char> = samples[self.below(samples.len())].chars().collect();
        for _ in 0..self.below(5) {
            let donor: Vec<char> = samples[self.below(samples.len())].chars().collect();
            let piece = match self.below(8) {
                0 => char::from_u32(self.below(0x2800) as u32).into_iter().collect(),
                1 => vec!['\0', '𝟘', '\u{feff}'][self.stretch(3)].to_vec(),
                2 if self.below(20) == 0 => donor[self.stretch(donor.len())].repeat(self.below(400)),
                _ => donor[self.stretch(donor.len())].to_vec(),
            };
            let place = self.stretch(text.len());
            text.splice(place, piece);
        }
        text.into_iter().collect()
    }
}

fn fuzz(games: &[&str], samples: &[&str], fill: fn(&mut Scene, String)) {
    let seconds = std::env::var("FUZZ_SECONDS").ok().map(|text| Duration::from_secs(text.parse().unwrap()));
    let (mut rolls, started, mut slowest) = (Rolls(1), Instant::now(), Duration::ZERO);
    let (mut tried, mut accepted) = (0, 0);
    while seconds.map_or(tried < 5_000, |seconds| started.elapsed() < seconds) {
        let mut scene = Scene::new(games[rolls.below(games.len())]);
        scene.player.depth = Some(1);
        fill(&mut scene, rolls.damaged(samples));
        let before = Instant::now();
        let outcome = std::panic::catch_unwind(|| {
            let session = Session::open(&scene)?;
            let _ = (session.fumen(), session.best().and_then(Job::finish));
            session.evaluate(None, None)
        });
        match outcome.unwrap_or_else(|_| panic!("{scene:?}")) {
            Ok(_) => accepted += 1,
            Err(error) => {
                let length = scene.player.formula.as_ref().map_or(usize::MAX, |text| text.chars().count());
                assert!(error.span.is_none_or(|(start, end)| start <= end && end <= length), "{scene:?}");
            }
        }
        (tried, slowest) = (tried + 1, slowest.max(before.elapsed()));
    }
    println!("{tried} inputs, {accepted} accepted, the slowest in {slowest:?}");
    assert!(accepted > tried / 100 && accepted < tried);
}

#[test]
fn formulas() {
    fuzz(GAMES, FORMULAS, |scene, text| scene.player.formula = Some(text));
}

#[test]
fn tables() {
    fuzz(GAMES, TABLES, |scene, text| scene.player.formula = Some(format!("table({text})")));
}

#[test]
fn positions() {
    fuzz(GAMES, POSITIONS, |scene, text| scene.position = Some(text));
}

#[test]
fn positions_of_other_sizes() {
    let games = ["2048", "tictactoe", "connect4", "othello", "gomoku"];
    fuzz(&games, OTHER_SIZES, |scene, text| scene.position = Some(text));
}

#[test]
fn positions_of_the_larger_games() {
    for (game, samples) in [("connect4", CONNECT4), ("othello", OTHELLO), ("chess", CHESS), ("nim", NIM)] {
        fuzz(&[game], samples, |scene, text| scene.position = Some(text));
    }
}
