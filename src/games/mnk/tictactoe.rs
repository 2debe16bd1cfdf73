//! Tic-tac-toe on any board. Its features and players have the names of the usual board's.

use super::Mnk;
use super::features::{PLAYOUTS, PROMISE, THREES, TO_MOVE, TWOS, lead_in_cells, lead_in_lines, mark_lines};
use super::geometry::Variant;
use super::tactics::STRONG;
use crate::error::Result;
use crate::game::{
    Capability, Cell, End, Feature, GameInfo, Kind, Move, Preset, Rule, Side, Sink, Size, Style, Theme,
    Tuning, disc_code, feature,
};

/// On a larger board a longer line would never be made.
const LONGEST_USUAL_LINE: usize = 5;

const VARIANT: Variant = Variant {
    info: &GameInfo {
        noun: "tic-tac-toe",
        options: &["size", "in-a-row", "turn"],
        capabilities: &[Capability::Solver],
        aids: "forcing extensions solver",
        ..GameInfo::new("tictactoe", "Tic-tac-toe", &["X", "O"], PRESETS)
    },
    features: FEATURES,
    rules: RULES,
    usual: Size::new(3, 3),
    drops: false,
    counts_runs: false,
    code: |cell| disc_code(cell, ["x×", "o○"]),
};

/// `turn` is the side to move when both have as many marks.
pub fn open(text: Option<&str>, size: Size, in_a_row: Option<u32>, turn: Option<Side>) -> Result<Mnk> {
    let k = in_a_row.unwrap_or(size.width.min(size.height).min(LONGEST_USUAL_LINE) as u32);
    let mut game = Mnk::open(&VARIANT, text, size, k)?;
    game.turn = turn.unwrap_or(game.turn);
    game.check_turn()?;
    Ok(game)
}

const FEATURES: &[Feature<Mnk>] = &[
    feature!(won, Board, "a full line", "1 if I have a full line, otherwise 0."),
    feature!(
        losing,
        Board,
        "opponent can win",
        "1 if the opponent has won, or if I have not and they can win with their next move; otherwise 0."
    )
    .of(Theme::Threats)
    .lower_is_better(),
    feature!(my_centre, Board, "centre is mine", "The cells that I hold in the very middle.")
        .of(Theme::Space)
        .also_spelt("my_center"),
    feature!(my_corners, Board, "corners held", "The number of corners that I hold.").of(Theme::Space),
    feature!(my_open_twos, Board, "my open twos", "Lines with two of my marks and none of the opponent's.")
        .of(Theme::Threats)
        .says("put~ a second mark in [an open line]", ""),
    TWOS,
    THREES,
    feature!(
        centre,
        Board,
        "who holds the centre",
        "The cells in the very middle: mine less the opponent's."
    )
    .of(Theme::Space)
    .also_spelt("center")
    .says("take~ [a cell in the middle], where most lines cross", ""),
    feature!(corners, Board, "lead in corners", "My corners less the opponent's.").of(Theme::Space),
    feature!(
        ones,
        Board,
        "lead in started lines",
        "Lines with one mark and no other: mine less the opponent's."
    )
    .of(Theme::Threats)
    .says("start~ [a new line]", "")
    .says_of_minus("spoil~ [a line] that {them} had begun", ""),
    PLAYOUTS,
    PROMISE,
    TO_MOVE,
];

fn mark_first<'a>(mut lines: impl Iterator<Item = &'a [Cell]>, sink: &mut impl Sink) {
    lines.next().inspect(|line| sink.mark(Kind::Line, line.iter().copied(), 1.0));
}

fn won(game: &Mnk, me: Side, sink: &mut impl Sink) {
    mark_first(game.open_lines(me, game.geometry.k), sink);
}

fn losing(game: &Mnk, me: Side, sink: &mut impl Sink) {
    let theirs = |gaps: usize| game.open_lines(me ^ 1, game.geometry.k - gaps);
    mark_first(theirs(0).chain(theirs(1)).filter(|_| !game.has_won(me)), sink);
}

fn my_centre(game: &Mnk, me: Side, sink: &mut impl Sink) {
    lead_in_cells(game, me, sink, |cell| {
        (game.code(cell) == me + 1 && game.geometry.is_central(cell)).into()
    });
}

fn my_corners(game: &Mnk, me: Side, sink: &mut impl Sink) {
    lead_in_cells(game, me, sink, |cell| (game.code(cell) == me + 1 && game.geometry.is_corner(cell)).into());
}

fn my_open_twos(game: &Mnk, me: Side, sink: &mut impl Sink) {
    mark_lines(game, me, 2, 1.0, sink);
}

fn centre(game: &Mnk, me: Side, sink: &mut impl Sink) {
    lead_in_cells(game, me, sink, |cell| game.geometry.is_central(cell).into());
}

fn corners(game: &Mnk, me: Side, sink: &mut impl Sink) {
    lead_in_cells(game, me, sink, |cell| game.geometry.is_corner(cell).into());
}

fn ones(game: &Mnk, me: Side, sink: &mut impl Sink) {
    lead_in_lines(game, me, 1, 1.0, sink);
}

const RULES: &[Rule<Mnk>] = &[
    Rule {
        name: "win",
        description: "Win now",
        allows: |game, Move(cell)| game.is_threat(cell as Cell, game.turn),
    },
    Rule {
        name: "block",
        description: "Block the opponent's win",
        allows: |game, Move(cell)| game.is_threat(cell as Cell, game.turn ^ 1),
    },
    Rule {
        name: "centre",
        description: "Take the centre",
        allows: |game, Move(cell)| game.geometry.is_central(cell as Cell),
    },
    Rule {
        name: "corner",
        description: "Take a corner",
        allows: |game, Move(cell)| game.geometry.is_corner(cell as Cell),
    },
    Rule {
        name: "two",
        description: "Add to a line that the opponent is not in",
        allows: |game, Move(cell)| {
            game.geometry.lines_at[cell as usize]
                .iter()
                .any(|&line| matches!(game.held(line, game.turn), (1.., 0)))
        },
    },
    Rule { name: "any", description: "Play anywhere", allows: |_, _| true },
];

const BEST: Style = Style::Search("promise + 0.5*to_move", STRONG);

const PRESETS: &[Preset] = &[
    Preset::searching(
        "starter",
        "Builds open lines and takes the centre, looking two or three plies ahead.",
        "10*promise + centre",
        None,
    ),
    Preset {
        name: "rating",
        description: "Rates the board after each move: a win, then safety, the centre, corners and threats.",
        style: Style::Search(
            "1000*won - 1000*losing + 5*my_centre + 2*my_corners + my_open_twos",
            Tuning { end: End::Formula, ..Tuning::PLAIN },
        ),
    },
    Preset {
        name: "rules",
        description: "Follows the first of six if-then rules that applies.",
        style: Style::Rules,
    },
    Preset::searching(
        "learned",
        "Looks two plies ahead, with the weights learned on the usual board.",
        "twos + 5*threes + corners",
        Some(2),
    ),
    Preset {
        name: "perfect",
        description: "The same as strong: it is perfect only where the solver can finish.",
        style: BEST,
    },
    Preset::searching(
        "montecarlo",
        "Knows only the rules: it picks the move after which random games go best.",
        "playouts",
        Some(1),
    ),
    Preset::uct(5_000),
    Preset::RANDOM,
    Preset::BEGINNER,
    Preset::searching(
        "casual",
        "Adds to its lines and spoils the other's, one ply ahead.",
        "promise - 100*losing",
        Some(1),
    ),
    Preset {
        name: "strong",
        description: "Follows threats deep, and hands over to the solver.",
        style: BEST,
    },
];
