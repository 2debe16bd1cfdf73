//! Connect Four on any board. A threat is an empty cell that would complete a line.

use super::Mnk;
use super::features::{PLAYOUTS, PROMISE, THREES, TO_MOVE, TWOS, lead_in_cells};
use super::geometry::Variant;
use super::tactics::STRONG;
use crate::error::Result;
use crate::game::{
    Capability, Cell, Feature, GameInfo, Kind, Preset, Share, Side, Sink, Size, Style, Theme, both,
    disc_code, feature,
};

const VARIANT: Variant = Variant {
    info: &GameInfo {
        options: &["size", "in-a-row"],
        capabilities: &[Capability::Solver],
        aids: "forcing extensions solver",
        ..GameInfo::new("connect4", "Connect Four", &["Red", "Yellow"], PRESETS)
    },
    features: FEATURES,
    rules: &[],
    usual: Size::new(7, 6),
    drops: true,
    counts_runs: false,
    code: |cell| disc_code(cell, ["xr🔴", "oy🟡"]),
};

pub fn open(text: Option<&str>, size: Size, in_a_row: Option<u32>) -> Result<Mnk> {
    Mnk::open(&VARIANT, text, size, in_a_row.unwrap_or(4))
}

const FEATURES: &[Feature<Mnk>] = &[
    feature!(centre, Board, "middle column", "Discs in the middle column, or in the two middle ones.").also_spelt("center").of(Theme::Space)
        .says("take~ a cell of [the middle], where most lines cross", ""),
    feature!(safe_moves, Board, "columns to use", "Columns where a disc would not let the other side win on the cell above.")
        .of(Theme::Mobility)
        .says("keep~ [a column] that {them} cannot use safely", "give~ up [a column] that {them} could not use safely"),
    feature!(odd_columns, Board, "odd columns held", "Columns with an odd number of empty cells that only one side can use safely.")
        .of(Theme::Tempo)
        .compares(Share::All, "keep~ [more spare moves] in hand than {rival}"),
    feature!(neutral_parity, Board, "last spare move", "1 for the side to move if the odd columns that both can use are odd in number, and otherwise 1 for the other.")
        .of(Theme::Tempo)
        .compares(Share::All, "leave~ {them} to run out of spare moves first"),
    THREES,
    TWOS,
    feature!(odd_threats, Board, "threats, odd rows", "Empty cells in the odd rows from the bottom that would complete a line.")
        .of(Theme::Threats)
        .says("make~ [a threat] in an odd row", ""),
    feature!(even_threats, Board, "threats, even rows", "Empty cells in the even rows that would complete a line.")
        .of(Theme::Threats)
        .says("make~ [a threat] in an even row", ""),
    feature!(stacked_threats, Board, "threat over threat", "Two cells that would complete a line, one directly above the other.")
        .of(Theme::Shape)
        .says("put~ [one threat above another]", ""),
    PLAYOUTS,
    PROMISE,
    TO_MOVE,
];

fn centre(game: &Mnk, me: Side, sink: &mut impl Sink) {
    lead_in_cells(game, me, sink, |cell| game.geometry.is_central(cell).into());
}

/// 1 if only I can play this cell safely, −1 if only the opponent can, and 0 if both can.
fn safe_for(game: &Mnk, me: Side, cell: Cell) -> Option<f64> {
    let is_safe = |side: Side| game.geometry.above(cell).is_none_or(|above| !game.is_threat(above, side ^ 1));
    (is_safe(me) || is_safe(me ^ 1)).then(|| f64::from(is_safe(me)) - f64::from(is_safe(me ^ 1)))
}

/// The next cells of the columns with an odd number of empty ones.
fn odd_cells(game: &Mnk) -> impl Iterator<Item = Cell> {
    game.playable().filter(|&cell| (usize::from(cell) / game.geometry.size.width).is_multiple_of(2))
}

fn safe_moves(game: &Mnk, me: Side, sink: &mut impl Sink) {
    game.playable().for_each(|cell| sink.mark(Kind::Cell, [cell], safe_for(game, me, cell).unwrap_or(0.0)));
}

fn odd_columns(game: &Mnk, me: Side, sink: &mut impl Sink) {
    odd_cells(game).for_each(|cell| sink.mark(Kind::Cell, [cell], safe_for(game, me, cell).unwrap_or(0.0)));
}

fn neutral_parity(game: &Mnk, me: Side, sink: &mut impl Sink) {
    let neutral = odd_cells(game).filter(|&cell| safe_for(game, me, cell) == Some(0.0)).count();
    sink.mark(Kind::Constant, [], if (neutral % 2 == 1) == (game.turn == me) { 1.0 } else { -1.0 });
}

/// Visits each threat, with its side and that side's sign.
fn threats(game: &Mnk, me: Side, mut visit: impl FnMut(Cell, Side, f64)) {
    for (side, sign) in both(me).into_iter().filter(|own| game.count_open(own.0, game.geometry.k - 1) > 0) {
        game.geometry
            .all_cells()
            .filter(|&cell| game.is_threat(cell, side))
            .for_each(|cell| visit(cell, side, sign));
    }
}

fn odd_threats(game: &Mnk, me: Side, sink: &mut impl Sink) {
    threats(game, me, |cell, _, sign| {
        sink.mark(Kind::Cell, [cell], sign * (1 - game.geometry.row(cell) % 2) as f64)
    });
}

fn even_threats(game: &Mnk, me: Side, sink: &mut impl Sink) {
    threats(game, me, |cell, _, sign| {
        sink.mark(Kind::Cell, [cell], sign * (game.geometry.row(cell) % 2) as f64)
    });
}

fn stacked_threats(game: &Mnk, me: Side, sink: &mut impl Sink) {
    threats(game, me, |cell, side, sign| {
        if let Some(above) = game.geometry.above(cell).filter(|&above| game.is_threat(above, side)) {
            sink.mark(Kind::Pair, [above, cell], sign);
        }
    });
}

const THREATS: &str = "3*centre + 2*twos + 4*threes + 8*odd_threats + 4*even_threats + 20*stacked_threats";

const PRESETS: &[Preset] = &[
    Preset::searching(
        "starter",
        "Holds the middle and builds open threes, looking four plies ahead.",
        "3*centre + 5*threes + 20*stacked_threats",
        Some(4),
    ),
    Preset::searching(
        "threats",
        "Counts open lines, and prizes threats that lie on top of each other.",
        THREATS,
        Some(4),
    ),
    Preset::searching(
        "tempo",
        "The odd-column rule of thumb for endgames, from David Eppstein's lecture notes.",
        "2*odd_columns + neutral_parity",
        Some(4),
    ),
    Preset::uct(10_000),
    Preset::RANDOM,
    Preset::BEGINNER,
    Preset::searching("casual", "Takes a win and blocks one, and sees no further.", "0", Some(2)),
    Preset::searching("master", "The terms of threats, six plies ahead.", THREATS, Some(6)),
    Preset {
        name: "strong",
        description: "Follows threats deep, and hands over to the solver.",
        style: Style::Search(
            "promise + 0.5*odd_threats + 0.5*even_threats + 3*stacked_threats + 0.5*to_move",
            STRONG,
        ),
    },
];
