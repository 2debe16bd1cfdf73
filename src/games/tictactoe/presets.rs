//! Ready-made players for tic-tac-toe.

use crate::game::{End, Preset, Style, Tuning};

const PERFECT: Style = Style::Search("0", Tuning { depth: Some(9), ..Tuning::PLAIN });

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "starter",
        description: "Builds open lines and takes the centre, looking three plies ahead.",
        style: Style::Search("3*twos + ones + 2*centre", Tuning { depth: Some(3), ..Tuning::PLAIN }),
    },
    Preset {
        name: "rating",
        description: "Rates the board after each move: a win, then safety, the centre, corners and threats.",
        style: Style::Search(
            "100*won - 100*losing + 5*my_centre + 2*my_corners + my_open_twos",
            Tuning { end: End::Formula, ..Tuning::PLAIN },
        ),
    },
    Preset {
        name: "rules",
        description: "Follows the first of six if-then rules that applies.",
        style: Style::Rules,
    },
    Preset {
        name: "learned",
        description: "Looks two plies ahead, with weights learned from the moves of perfect play.",
        style: Style::Search(
            "twos + 5*threes + corners",
            Tuning { depth: Some(2), end: End::Formula, ..Tuning::PLAIN },
        ),
    },
    Preset {
        name: "perfect",
        description: "Searches to the end of the game, so it needs no formula and makes no mistake.",
        style: PERFECT,
    },
    Preset {
        name: "montecarlo",
        description: "Knows only the rules: it picks the move after which random games go best.",
        style: Style::Search("playouts", Tuning::PLAIN),
    },
    Preset::uct(10_000),
    Preset { name: "random", description: "Plays any empty cell.", style: Style::Blind("random") },
    Preset::BEGINNER,
    Preset {
        name: "casual",
        description: "Takes a win and blocks one, and sees no further.",
        style: Style::Search("0", Tuning { depth: Some(2), ..Tuning::PLAIN }),
    },
    Preset { name: "strong", description: "The same as perfect.", style: PERFECT },
];
