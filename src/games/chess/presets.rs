//! Ready-made players for chess.

use crate::game::{Odds, Preset, Style, Tuning};

const fn searching(name: &'static str, description: &'static str, formula: &'static str) -> Preset {
    Preset {
        name,
        description,
        style: Style::Search(formula, Tuning { depth: Some(3), quiescence: true, ..Tuning::PLAIN }),
    }
}

const SKILLED: &str = "material + 0.05*space - 0.3*(doubled + isolated) + 0.1*passed_pawns + 0.2*cornering";

const STRONG: &str = "0.7*material + 1.21*minor_pieces + 1.66*major_pieces + 0.556*bishop_pair + 0.519*late_pawns \
    + 0.0415*activity + 0.0504*late_activity - 0.0229*cramped + 0.0479*piece_centre \
    + 0.259*outposts - 0.0133*bad_bishops + 0.0378*centre_pawns + 0.0172*centre_control \
    + 0.0102*pawn_space + 0.0845*development + 0.136*open_files + 0.0881*seventh_rank \
    + 0.45*pawn_threats + 0.281*piece_threats + 0.119*pawn_pushes - 0.293*hanging \
    + 0.0644*pawn_chains - 0.0911*(doubled + isolated) + 0.0925*pawn_race + 0.0606*clear_run \
    + 0.0601*king_attack + 0.282*safe_checks + 0.0583*king_holes + 0.0467*near_king \
    - 0.0136*pawn_storm + 0.0922*king_shelter - 0.168*open_king - 0.0628*castling \
    + 0.0872*(king_centre + king_escort + cornering) + 3.31*(runaway + won_pawn) \
    - 0.827*dead_lead + 0.121*tempo";

pub const PRESETS: &[Preset] = &[
    searching(
        "starter",
        "Counts material and space and minds its pawns, three plies ahead and then through the captures.",
        "material + 0.05*space - 0.3*(doubled + isolated) + 0.1*passed_pawns",
    ),
    searching("lolli", "Material alone, at Giambattista Lolli's values of 1763.", "material"),
    searching(
        "shannon",
        "The evaluation in Claude Shannon's paper of 1949.",
        "material - 0.5*(doubled + isolated + backward) + 0.1*mobility",
    ),
    searching("end-point", "Piece-square tables, added up from scratch at each leaf.", "squares"),
    searching(
        "root-tables",
        "Tables built at the root and kept up move by move: quick, but they go stale.",
        "root_squares",
    ),
    searching(
        "mixed-tables",
        "The first remedy: an end-point term beside the root's tables.",
        "root_squares + 0.1*king_cover",
    ),
    searching(
        "late-tables",
        "The second remedy: the tables are built again deeper in the search.",
        "late_squares",
    ),
    searching(
        "moving-tables",
        "The third remedy: the shelter's bonuses move with the king.",
        "moving_squares",
    ),
    Preset::RANDOM,
    Preset {
        name: "beginner",
        description: "Takes whatever it can, without a thought for your reply.",
        style: Style::Search("material", Tuning { depth: Some(1), ..Tuning::PLAIN }),
    },
    Preset {
        name: "casual",
        description: "Counts material after your reply, and no further.",
        style: Style::Search("material + 0.05*space", Tuning { depth: Some(2), ..Tuning::PLAIN }),
    },
    Preset {
        name: "master",
        description: "The terms of skilled, four plies ahead and then through the captures.",
        style: Style::Search(SKILLED, Tuning { depth: Some(4), quiescence: true, ..Tuning::PLAIN }),
    },
    Preset {
        name: "strong",
        description: "Weighs activity, threats, the kings and the pawns, knows the basic endings, and searches the likely lines deepest.",
        style: Style::Search(
            STRONG,
            Tuning {
                depth: None,
                nodes: Some(120_000),
                aids: "deepening forcing killers history table null_windows bounds reductions extensions null_move futility pace",
                closer_look: Some(8),
                least_lead: 0.15,
                odds: Some(Odds { slope: 0.487, offset: -0.4956, lasting: None }),
                quiescence: true,
                ..Tuning::PLAIN
            },
        ),
    },
    searching("skilled", "As starter, and it knows how to drive a bare king to the edge.", SKILLED),
];
