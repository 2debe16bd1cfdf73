//! Ready-made players for 2048.

use crate::game::{End, Odds, Preset, Style, Tuning};

const fn all(nneonneo: &'static str, strong: Style) -> [Preset; 11] {
    [
        Preset {
            name: "starter",
            description: "Keeps cells free and neighbours alike, looking two moves ahead.",
            style: Style::Search("20*empty - smoothness", Tuning { depth: Some(2), ..Tuning::PLAIN }),
        },
        Preset::RANDOM,
        Preset {
            name: "cyclic",
            description: "Left, down, right, down, over and over; up only when nothing else moves. After Hein (artent.net, 2014).",
            style: Style::Blind("pattern:ldrd"),
        },
        Preset {
            name: "biased",
            description: "Left or down at random, right 2% of the time; up only when nothing else moves. After Hein (artent.net, 2014).",
            style: Style::Blind("mix:49,49,2,0"),
        },
        Preset {
            name: "greedy",
            description: "Takes the most points that it can get now.",
            style: Style::Search("gain", Tuning::PLAIN),
        },
        Preset {
            name: "empty",
            description: "Leaves as many empty cells as it can. After Hein (artent.net, 2014).",
            style: Style::Search("empty", Tuning::PLAIN),
        },
        Preset {
            name: "smoothness",
            description: "Keeps neighbouring tiles close in value. After Hein (artent.net, 2014).",
            style: Style::Search("-smoothness", Tuning::PLAIN),
        },
        Preset {
            name: "monotonicity",
            description: "Keeps each row and column running one way. After Hein (artent.net, 2014).",
            style: Style::Search("-monotonicity", Tuning::PLAIN),
        },
        Preset {
            name: "montecarlo",
            description: "Knows only the rules: it picks the move after which random play lasts longest.",
            style: Style::Search("playouts", Tuning::PLAIN),
        },
        Preset {
            name: "nneonneo",
            description: "Robert Xiao's expectimax player, which looks further as the board gets harder.",
            style: Style::Search(
                nneonneo,
                Tuning { depth: None, end: End::Floor(0.0), cutoff: 0.0001, ..Tuning::PLAIN },
            ),
        },
        Preset {
            name: "strong",
            description: "Keeps large tiles in order, and thinks longest when they crowd the board.",
            style: strong,
        },
    ]
}

/// The two formulas count from this much, since a lost game is worth 0 to them.
macro_rules! nneonneo {
    ($base:literal) => {
        concat!($base, " + 540*empty + 700*merges - 47*disorder - 11*bulk")
    };
}

macro_rules! strong {
    ($base:literal) => {
        concat!($base, " + 6772*empty + 3586*merges - 35.01*disorder - 19.65*bulk + 304.7*big_merges - 2442*rank_smoothness - 3651*turns - 7196*full_lines + 660.5*trapped")
    };
}

const STRONG: Tuning = Tuning {
    depth: None,
    end: End::Floor(0.0),
    cutoff: 0.00001,
    nodes: Some(300_000),
    aids: "pace",
    closer_look: Some(50),
    least_lead: 1000.0,
    odds: Some(Odds { slope: 0.000005167, offset: -12.13, lasting: Some(300) }),
    ..Tuning::PLAIN
};

pub const PRESETS: &[Preset] = &all(nneonneo!("1600000"), Style::Search(strong!("3000000"), STRONG));

/// Larger tiles take more off, and the plain board is slower.
pub const FOR_ANY_BOARD: &[Preset] = &all(
    nneonneo!("100000000"),
    Style::Search(
        strong!("100000000"),
        Tuning { nodes: Some(20_000), closer_look: Some(10), odds: None, ..STRONG },
    ),
);
