//! Ready-made players for Nim.

use crate::game::{Preset, Style, Tuning};

const TWO_PLIES: Tuning = Tuning { depth: Some(2), ..Tuning::PLAIN };

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "perfect",
        description: "Leaves a nim-sum of 0 whenever it can, which wins (Charles Bouton, 1901).",
        style: Style::Search("nim_sum", Tuning::PLAIN),
    },
    Preset {
        name: "pairs",
        description: "Leaves heaps in equal pairs, which is perfect with two heaps and not with three.",
        style: Style::Search("min(unpaired, 1)", TWO_PLIES),
    },
    Preset {
        name: "sizes",
        description: "A weighted sum of the heaps' sizes. No choice of weights makes it play well.",
        style: Style::Search("heap_a + 2*heap_b + 3*heap_c", Tuning::PLAIN),
    },
    Preset { name: "random", description: "Makes any move.", style: Style::Blind("random") },
    Preset {
        name: "beginner",
        description: "Takes the last heap when it can, and otherwise plays anything.",
        style: Style::Search("0", Tuning::PLAIN),
    },
    Preset {
        name: "casual",
        description: "Takes the last heap, avoids leaving just one, and sees no further.",
        style: Style::Search("0", TWO_PLIES),
    },
    Preset {
        name: "strong",
        description: "Plays perfectly, says who wins, and makes a lost game last as long as it can.",
        style: Style::Search("nim_sum", Tuning { aids: "solver", ..Tuning::PLAIN }),
    },
];
