//! Ready-made players for Connect Four.

use crate::game::{Odds, Preset, Style, Tuning};

const FOUR_PLIES: Tuning = Tuning { depth: Some(4), ..Tuning::PLAIN };

const THREATS: &str = "3*centre + 2*twos + 4*threes + 8*odd_threats + 4*even_threats + 20*stacked_threats";

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "starter",
        description: "Holds the middle and builds open threes, looking four plies ahead.",
        style: Style::Search("3*centre + 5*threes + 20*stacked_threats", FOUR_PLIES),
    },
    Preset {
        name: "threats",
        description: "Counts open lines, and prizes threats that lie low or on top of each other.",
        style: Style::Search(THREATS, FOUR_PLIES),
    },
    Preset {
        name: "tempo",
        description: "The odd-column rule of thumb for endgames, from David Eppstein's lecture notes.",
        style: Style::Search("2*odd_columns + neutral_parity", FOUR_PLIES),
    },
    Preset::uct(10_000),
    Preset { name: "random", description: "Drops a disc in any column.", style: Style::Blind("random") },
    Preset::BEGINNER,
    Preset {
        name: "casual",
        description: "Takes a win and blocks one, and sees no further.",
        style: Style::Search("0", Tuning { depth: Some(2), ..Tuning::PLAIN }),
    },
    Preset {
        name: "master",
        description: "The terms of threats, eight plies ahead.",
        style: Style::Search(THREATS, Tuning { depth: Some(8), ..Tuning::PLAIN }),
    },
    Preset {
        name: "strong",
        description: "Knows whom odd and even threats favour, and hands over to the solver.",
        style: Style::Search(
            "3*centre + 2.324*inner + 1.603*twos + 1.102*threes + 21.4*zugzwang + 1.764*good_twos + 10.32*follow_up - 1.563*first_move + 2.158*to_move",
            Tuning {
                depth: None,
                nodes: Some(80_000),
                aids: "deepening forcing killers history table null_windows bounds reductions extensions solver pace",
                closer_look: Some(5),
                least_lead: 3.0,
                odds: Some(Odds { slope: 0.09101, offset: -0.2422, lasting: None }),
                ..Tuning::PLAIN
            },
        ),
    },
];
