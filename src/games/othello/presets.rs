//! Ready-made players for Othello.

use crate::game::{Odds, Preset, Style, Tuning};

const fn searching(name: &'static str, description: &'static str, formula: &'static str) -> Preset {
    Preset::searching(name, description, formula, Some(3))
}

const EXPERT: &str = "3*mobility + 25*corners + 4*stable + 10*corner_threats - frontier + parity - 4*unbalanced_edges + 4*corner_sacrifice";

pub const PRESETS: &[Preset] = &[
    searching(
        "starter",
        "Keeps its choices open and goes for the corners, looking three plies ahead.",
        "2*mobility + 10*corners + stable",
    ),
    searching("discs", "Grabs as many discs as it can, as beginners do.", "discs"),
    searching("mobility", "Keeps its own moves many and the opponent's few.", "mobility"),
    searching("squares", "Weighs each disc by its cell.", "squares"),
    searching("expert", "Has a term of every kind but material.", EXPERT),
    Preset::uct(2_000),
    Preset::RANDOM,
    Preset::BEGINNER,
    Preset {
        name: "casual",
        description: "Takes good cells, one ply ahead.",
        style: Style::Search("squares", Tuning { depth: Some(1), ..Tuning::PLAIN }),
    },
    Preset {
        name: "master",
        description: "The terms of expert, five plies ahead.",
        style: Style::Search(EXPERT, Tuning { depth: Some(5), ..Tuning::PLAIN }),
    },
    Preset {
        name: "strong",
        description: "Keeps harmless moves in hand and the corners shut, and hands over to the solver.",
        style: Style::Search(
            "10*good_moves + 11.37*corners + 2.722*anchored + 10.58*corner_threats - 2.514*frontier - 6.778*x_cells - 8.411*c_cells + 1.169*late_discs - 4.19*to_move",
            Tuning {
                depth: None,
                nodes: Some(120_000),
                aids: "deepening forcing killers history table null_windows bounds reductions solver pace",
                closer_look: Some(5),
                least_lead: 5.0,
                odds: Some(Odds { slope: 0.03671, offset: 0.0235, lasting: None }),
                ..Tuning::PLAIN
            },
        ),
    },
];
