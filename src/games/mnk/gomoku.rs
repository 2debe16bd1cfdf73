//! Freestyle gomoku: five or more in a row on 15×15. Each feature is mine less the opponent's.

use super::Mnk;
use super::features::{PLAYOUTS, PROMISE, THREES, TO_MOVE, TWOS, lead_in_cells};
use super::geometry::{Variant, off_centre};
use super::runs::{kind, scan};
use super::tactics::STRONG;
use crate::error::Result;
use crate::game::{
    Feature, GameInfo, Kind, Odds, Preset, Share, Side, Sink, Size, Style, Theme, Tuning, disc_code, feature,
};

pub const VARIANT: Variant = Variant {
    info: &GameInfo {
        noun: "gomoku",
        aids: "forcing extensions",
        ..GameInfo::new("gomoku", "Gomoku", &["Black", "White"], PRESETS)
    },
    features: FEATURES,
    rules: &[],
    usual: Size::new(15, 15),
    drops: false,
    counts_runs: true,
    code: |cell| disc_code(&cell.replace('+', "."), ["xb●", "ow○"]),
};

pub fn open(text: Option<&str>) -> Result<Mnk> {
    Mnk::open(&VARIANT, text, VARIANT.usual, 5)
}

const FEATURES: &[Feature<Mnk>] = &[
    feature!(
        open_fours,
        Board,
        "fours, both ends free",
        "Four stones in a row with an empty cell at each end, which cannot be stopped."
    )
    .of(Theme::Threats)
    .says("make~ [an open four]", ""),
    feature!(
        closed_fours,
        Board,
        "fours, one way on",
        "Four stones that one more, on just one cell, would make five."
    )
    .of(Theme::Threats)
    .says("make~ [a four] that {them} must block", "")
    .says_of_minus("block~ [{their} four]", ""),
    feature!(
        open_threes,
        Board,
        "threes, both ends free",
        "Three stones, with one gap at most, that one more would make an open four."
    )
    .of(Theme::Threats)
    .says("make~ [a three] that is open at both ends", "")
    .says_of_minus("block~ [{their} open three]", ""),
    feature!(
        closed_threes,
        Board,
        "threes, one end shut",
        "Three stones, with one gap at most, that can grow to five but not to an open four."
    )
    .of(Theme::Threats)
    .says("make~ [a three] that can still grow to five", "")
    .says_of_minus("shut~ in [{their} three]", ""),
    feature!(
        open_twos,
        Board,
        "twos, both ends free",
        "Two stones, with one gap at most, that have room at each end."
    )
    .of(Theme::Shape)
    .says("make~ [a pair] with room at both ends", "")
    .says_of_minus("block~ [{their} open pair]", ""),
    feature!(
        closed_twos,
        Board,
        "twos, one end shut",
        "Two stones, with one gap at most, that can grow to five one way only."
    )
    .of(Theme::Shape),
    feature!(
        initiative,
        Board,
        "who gets there first",
        "1 for the side whose fours or open threes win the race, given whose move it is."
    )
    .of(Theme::Tempo)
    .compares(Share::Plus, "leave~ {them} no time to stop {your} lines")
    .compares(Share::Minus, "keep~ {them} from making an open four"),
    feature!(centre, Board, "nearness to the middle", "Each stone by its distance from the nearest edge.")
        .also_spelt("center")
        .of(Theme::Space)
        .compares(Share::All, "stay~ nearer the middle than {rival}"),
    TWOS,
    THREES,
    PROMISE,
    TO_MOVE,
    PLAYOUTS.costing(50_000),
];

fn lead_in_runs(game: &Mnk, me: Side, wanted: usize, sink: &mut impl Sink) {
    let count = |side: Side| f64::from(game.runs[usize::from(side)][wanted]);
    sink.mark_all(
        || count(me) - count(me ^ 1),
        |sink| {
            for lane in &game.geometry.lanes {
                scan(game.codes(), lane, |side, kind, cells| {
                    let sign = if side == me { 1.0 } else { -1.0 };
                    sink.mark(Kind::Line, cells.iter().copied(), if kind == wanted { sign } else { 0.0 });
                });
            }
        },
    );
}

macro_rules! runs {
    ($($name:ident: $stones:literal, $is_open:literal;)*) => {$(
        fn $name(game: &Mnk, me: Side, sink: &mut impl Sink) {
            lead_in_runs(game, me, kind($stones, $is_open), sink);
        }
    )*};
}

runs! {
    open_fours: 4, true;
    closed_fours: 4, false;
    open_threes: 3, true;
    closed_threes: 3, false;
    open_twos: 2, true;
    closed_twos: 2, false;
}

fn initiative(game: &Mnk, me: Side, sink: &mut impl Sink) {
    // For the side to move and then the other: the cells that it wins on, and its open threes.
    let [(wins, threes), (their_wins, their_threes)] = [game.turn, game.turn ^ 1].map(|side| {
        let runs = &game.runs[usize::from(side)];
        (2 * runs[kind(4, true)] + runs[kind(4, false)], runs[kind(3, true)])
    });
    let for_mover = match (wins, their_wins, threes, their_threes) {
        (1.., ..) | (0, 0, 1.., _) => 1.0,
        (0, 2.., ..) | (0, 1, _, 1..) | (0, 0, 0, 2..) => -1.0,
        _ => 0.0,
    };
    sink.mark(Kind::Constant, [], if game.turn == me { for_mover } else { -for_mover });
}

fn centre(game: &Mnk, me: Side, sink: &mut impl Sink) {
    lead_in_cells(game, me, sink, |cell| {
        let [across, down] = off_centre(VARIANT.usual, cell);
        (7 - across.max(down) / 2) as f64
    });
}

const LINES: &str =
    "50*initiative + 12*closed_fours + 12*open_threes + 3*closed_threes + 3*open_twos + 0.1*centre";
const RACE: &str =
    "100*initiative + 12*closed_fours + 12*open_threes + 4*closed_threes + 4*open_twos + 5*promise";

const PRESETS: &[Preset] = &[
    Preset::searching(
        "starter",
        "Builds open lines near the middle, looking two plies ahead.",
        LINES,
        Some(2),
    ),
    Preset::uct(2_000),
    Preset::RANDOM,
    Preset::searching("beginner", "Builds its own lines, and sees no threat coming.", "promise", Some(1)),
    Preset::searching(
        "casual",
        "Blocks a four or an open three, and sees no further.",
        "100*initiative + promise",
        Some(1),
    ),
    Preset {
        name: "master",
        description: "The terms of strong, with a tenth of its search.",
        style: Style::Search(RACE, Tuning { nodes: Some(6_000), closer_look: None, ..TUNING }),
    },
    Preset {
        name: "strong",
        description: "Races for an open four, and follows forced moves deep.",
        style: Style::Search(RACE, TUNING),
    },
];

const TUNING: Tuning = Tuning {
    nodes: Some(60_000),
    aids: "deepening forcing killers history table null_windows bounds reductions extensions pace",
    least_lead: 2.0,
    odds: Some(Odds { slope: 0.04426, offset: 0.4449, lasting: None }),
    ..STRONG
};
