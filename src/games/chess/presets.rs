//! Ready-made players for chess.

use crate::game::{CloserLook, Preset, Style, Tuning};

const fn searching(name: &'static str, description: &'static str, formula: &'static str) -> Preset {
    Preset {
        name,
        description,
        style: Style::Search(formula, Tuning { depth: Some(3), quiescence: true, ..Tuning::PLAIN }),
    }
}

const STARTER: &str = "material + 0.05*space - 0.3*(doubled + isolated) + 0.1*passed_pawns + 0.2*cornering";

pub const PRESETS: &[Preset] = &[
    searching(
        "starter",
        "Counts material and space and minds its pawns, three plies ahead and then through the captures.",
        STARTER,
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
    Preset { name: "random", description: "Plays any legal move.", style: Style::Blind("random") },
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
        description: "The terms of starter, four plies ahead and then through the captures.",
        style: Style::Search(STARTER, Tuning { depth: Some(4), quiescence: true, ..Tuning::PLAIN }),
    },
    Preset {
        name: "strong",
        description: "Weighs activity, the kings and the pawns, and searches the likely lines deepest.",
        style: Style::Search(
            "material + 0.7*minor_pieces + 0.7*major_pieces + 0.5*bishop_pair + 0.45*late_pawns + 0.055*activity + 0.03*late_activity - 0.06*cramped + 0.08*piece_centre + 0.25*outposts - 0.04*bad_bishops + 0.15*centre_pawns + 0.15*development + 0.18*open_files + 0.55*pawn_threats + 0.45*piece_threats - 0.17*hanging + 0.06*pawn_chains - 0.14*(doubled + isolated) + 0.08*pawn_race + 0.06*clear_run + 0.05*king_attack + 0.2*safe_checks + 0.13*king_holes + 0.14*king_shelter - 0.2*open_king + 0.09*(king_centre + king_escort + cornering) + 2*(runaway + won_pawn) - 1.1*dead_lead + 0.12*tempo",
            Tuning {
                depth: None,
                nodes: Some(120_000),
                aids: "deepening forcing killers history table null_windows bounds reductions extensions null_move futility pace",
                closer_look: Some(CloserLook { times: 8, least_lead: 0.15 }),
                quiescence: true,
                ..Tuning::PLAIN
            },
        ),
    },
];
