//! Ready-made players: single heuristics, blends of them, and strong players from the literature.

use crate::game::{Odds, Preset, Style, Tuning};

/// A player that, looking ahead, rates only the last placement.
const fn plain(name: &'static str, description: &'static str, formula: &'static str) -> Preset {
    Preset { name, description, style: Style::Search(formula, Tuning::PLAIN) }
}

/// A player whose terms about the move add up over all the placements that it looks at.
const fn accumulating(name: &'static str, description: &'static str, formula: &'static str) -> Preset {
    Preset { name, description, style: Style::Search(formula, Tuning { accumulate: true, ..Tuning::PLAIN }) }
}

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "starter",
        description: "Keeps the stack low, level and free of holes, looking two pieces ahead.",
        style: Style::Search(
            "-0.5*aggregate_height - 2*holes - 0.3*bumpiness + lines",
            Tuning { depth: Some(2), accumulate: true, ..Tuning::PLAIN },
        ),
    },
    Preset { name: "random", description: "Drops each piece anywhere.", style: Style::Blind("random") },
    plain("max-height", "Keeps the tallest column low.", "-max_height"),
    plain("aggregate-height", "Keeps the sum of the column heights low.", "-aggregate_height"),
    plain(
        "both-heights",
        "Both height heuristics, each weighted by its score alone. After emilioneme.com/ai-ml/tetrisai.",
        "-32*aggregate_height - 37*max_height",
    ),
    plain("bumpiness", "Keeps the skyline level.", "-bumpiness"),
    plain("position", "Puts each piece as low as it can go.", "-position"),
    plain("edges", "Fits each piece snugly, with few open sides.", "-edges"),
    plain("holiness", "Avoids holes and caves, the high ones most. After Max Bergmark.", "-holiness"),
    plain(
        "borrowed-weights",
        "Yiyuan Lee's weights on other features than Lee's own. After emilioneme.com/ai-ml/tetrisai.",
        "-0.510066*(aggregate_height + max_height) + 0.760666*completeness - 0.35663*holiness \
         - 0.184483*bumpiness",
    ),
    plain(
        "score-share",
        "Weighs each feature by how well it plays alone. After emilioneme.com/ai-ml/tetrisai.",
        "-0.1956*(aggregate_height + max_height) + 0.1*completeness - 0.735*holiness - 0.1*bumpiness",
    ),
    plain(
        "normalised",
        "Score-share weights on features scaled to the board. After emilioneme.com/ai-ml/tetrisai.",
        "-0.58*holiness - 0.11*max_height/height - 0.1*aggregate_height/area + 0.1*completeness/16 \
         - 0.1*bumpiness/(area/2) - 0.1*position/height^2 - 0.1*edges/10",
    ),
    accumulating(
        "lee",
        "Four features with weights from a genetic algorithm. Close to Yiyuan Lee's player.",
        "-0.510066*(aggregate_height + width*lines) + 0.760666*lines - 0.35663*holes - 0.184483*bumpiness",
    ),
    accumulating(
        "dellacherie",
        "Pierre Dellacherie's six features, with weights set by hand.",
        "-landing_height + eroded_cells - row_transitions - column_transitions - 4*holes - wells",
    ),
    accumulating(
        "bcts",
        "Dellacherie's features and two more, with weights learnt by Thiery and Scherrer.",
        "-12.63*landing_height + 6.60*eroded_cells - 9.22*row_transitions - 19.77*column_transitions \
         - 13.08*holes - 10.49*wells - 1.61*hole_depth - 24.04*rows_with_holes",
    ),
    accumulating(
        "dt10",
        "Nine features, with weights learnt on a 10×10 board by Gabillon, Ghavamzadeh and Scherrer.",
        "-2.18*landing_height + 2.42*eroded_cells - 2.17*row_transitions - 3.31*column_transitions \
         + 0.95*holes - 2.22*wells - 0.81*hole_depth - 9.65*rows_with_holes + 1.27*diversity",
    ),
    accumulating(
        "evolved",
        "Fifteen features, with weights that Plyground's own evolution found.",
        "-2.867*landing_height + 2.592*eroded_cells - 3.428*row_transitions \
         - 4.113*column_transitions - 0.3168*holes - 3.234*wells - 1.801*hole_depth \
         - 13.19*rows_with_holes - 1.736*diversity + 8.698*level_spot + 5.051*small_steps \
         - 3.05*cliffs - 6.371*deep_wells - 1.136*covering_rows - 1.619*lid_gaps",
    ),
    Preset {
        name: "strong",
        description: "Evolved further, with two more features about digging out holes.",
        style: Style::Search(
            "-3.668*landing_height + 5.298*eroded_cells - 4.357*row_transitions \
             - 5.508*column_transitions - 2.532*holes - 4.723*wells - 2.293*hole_depth \
             - 23.54*rows_with_holes - 3.534*diversity + 15.25*level_spot + 7.384*small_steps \
             - 5.059*cliffs - 10.8*deep_wells + 2.807*covering_rows - 0.6627*lid_gaps \
             - 1.049*digging + 4.058*blocked_wells",
            Tuning {
                accumulate: true,
                least_lead: 3.0,
                odds: Some(Odds { slope: 0.004831, offset: 1.987, lasting: Some(100) }),
                ..Tuning::PLAIN
            },
        ),
    },
];
