//! Each feature is mine less the opponent's.

use super::Othello;
use super::board::{Board, Discs, Masks};
use crate::game::{Cell, Feature, Kind, Share, Side, Sink, Theme, both, feature};

pub const fn all<S: Board>() -> [Feature<Othello<S>>; 16] {
    [
    feature!(discs, Board, "discs on the board", "Discs. Before the end this misleads.").of(Theme::Material)
        .compares(Share::All, "leave~ {you} more discs than {rival}"),
    feature!(
        stable,
        Board,
        "discs that stay",
        "Discs that can never flip, because each of their four lines is full or has the edge or such a disc beside them."
    )
    .of(Theme::Space)
        .says("gain~ [discs] that can never flip", ""),
    feature!(corners, Board, "corners held", "Discs in corners.").of(Theme::Space)
        .says("take~ [a corner]", ""),
    feature!(
        squares,
        Board,
        "worth of the cells",
        "Discs by their cells: 20 in a corner, -3 beside one, -7 diagonally next to one, and 2 elsewhere on the edge."
    )
    .of(Theme::Space)
        .compares(Share::All, "take~ [better cells] than {rival}"),
    feature!(mobility, Board, "legal moves", "The cells where a side could play.").of(Theme::Mobility)
        .compares(Share::All, "leave~ {you} more moves, against {their}, than {rival}"),
    feature!(parity, Board, "last move", "1 if I get the last move, provided that nobody passes; otherwise -1.").of(Theme::Tempo),
    feature!(corner_threats, Board, "corners in reach", "Corners that a side could take now.").of(Theme::Threats)
        .says("put~ [a corner] in {your} reach", "put~ [a corner] out of {your} reach")
        .says_of_minus("put~ [a corner] out of {their} reach", "put~ [a corner] in {their} reach"),
    feature!(frontier, Board, "exposed discs", "Discs next to an empty cell. Lower is better.").lower_is_better().of(Theme::Shape)
        .compares(Share::Plus, "expose~ fewer of {your} discs to capture than {rival}")
        .compares(Share::Minus, "expose~ more of [{their} discs] to capture than {rival}"),
    feature!(
        unbalanced_edges,
        Board,
        "five on an edge",
        "Edges with five discs in a row, one empty cell at one end and two at the other. Other boards have three or seven. Lower is better."
    ).lower_is_better()
    .of(Theme::Motifs)
        .says("mend~ [{your} lopsided edge]", "leave~ {you} [a lopsided edge]"),
    feature!(
        corner_sacrifice,
        Board,
        "corner on offer",
        "Unbalanced edges of the other side's, where I hold or can take the cell diagonally next to the corner with two gaps."
    )
    .of(Theme::Motifs)
        .says("prepare~ to attack {their} lopsided edge from [this cell]", ""),
    feature!(x_cells, Board, "next to open corners", "Discs diagonally next to an empty corner. Lower is better.").lower_is_better().of(Theme::Shape)
        .says("", "put~ [a disc] diagonally next to an empty corner")
        .compares(Share::Plus, "leave~ fewer of {your} discs diagonally next to an empty corner than {rival}"),
    feature!(c_cells, Board, "alone by a corner", "Discs on the edge beside an empty corner, with none of their side next along it. Lower is better.")
        .lower_is_better().of(Theme::Shape)
        .says("take~ care of [{your} lone disc] beside a corner", "leave~ [a lone disc] beside an empty corner"),
    feature!(anchored, Board, "runs from a corner", "Discs on the edge in an unbroken run from a corner of their side's.").of(Theme::Space)
        .says("add~ [discs that cannot flip] to {your} edge", ""),
    feature!(good_moves, Board, "harmless moves", "The square root of the number of moves that are not next to an empty corner.")
        .of(Theme::Mobility)
        .compares(Share::Minus, "leave~ {them} only [{n} move{s}] not beside an empty corner")
        .compares(Share::Plus, "keep~ [{n} move{s}] open for {you}, none beside an empty corner"),
    feature!(late_discs, Board, "discs near the end", "Discs, counted for nothing with 24 cells or more empty, and fully on a full board.")
        .of(Theme::Material)
        .compares(Share::All, "leave~ {you} more discs than {rival}, now that they count"),
    feature!(to_move, Board, "side to move", "1 if I am to move, otherwise -1.").of(Theme::Tempo),
]
}

/// The first holds on any board.
pub const DEFINITIONS: &[(&str, &str)] = &[
    ("discs", "sum(cells, owner)"),
    ("corners", "sum(cells, owner*((x == 0 or x == 7) and (y == 0 or y == 7)))"),
    (
        "squares",
        "table(\n  20 -3 2 2 2 2 -3 20\n  -3 -7 0 0 0 0 -7 -3\n  2 0 0 0 0 0 0 2\n  2 0 0 0 0 0 0 2\n  2 0 0 0 0 0 0 2\n  \
         2 0 0 0 0 0 0 2\n  -3 -7 0 0 0 0 -7 -3\n  20 -3 2 2 2 2 -3 20)",
    ),
    (
        "unbalanced_edges",
        "sum(lines, (empty == 3 and a.empty and h.empty and (b.empty or g.empty))*((mine == 5) - (theirs == 5)))",
    ),
];

#[inline(always)]
fn mark_cells(cells: impl Discs, amount: f64, sink: &mut impl Sink) {
    sink.mark_all(
        || f64::from(cells.count()) * amount,
        |sink| cells.cells().for_each(|cell| sink.mark(Kind::Cell, [cell], amount)),
    );
}

fn lead<B: Discs>(me: Side, weight: f64, sink: &mut impl Sink, cells: impl Fn(Side) -> B) {
    both(me).into_iter().for_each(|(side, sign)| mark_cells(cells(side), sign * weight, sink));
}

fn discs<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| game.of(side));
}

fn stable<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    let (empty, all) = (game.empty(), game.masks().all);
    let shifted = |discs, direction| game.masks().shifted(discs, direction);
    // For each of the four lines, the discs that it cannot flip whatever their neighbours are.
    let safe = [0, 2, 4, 6].map(|way| {
        let reached = |direction| {
            let run = game.masks().run(empty, !empty, direction);
            run | shifted(run, direction)
        };
        !(reached(way) | reached(way ^ 1)) | !(shifted(all, way) & shifted(all, way ^ 1))
    });
    lead(me, 1.0, sink, |side| {
        let mut stable = S::Discs::NONE;
        loop {
            let held = |line: usize| safe[line] | shifted(stable, 2 * line) | shifted(stable, 2 * line + 1);
            let more = game.of(side) & held(0) & held(1) & held(2) & held(3);
            if std::mem::replace(&mut stable, more) == more {
                return stable;
            }
        }
    });
}

fn corners<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| game.of(side) & game.masks().corners);
}

fn squares<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    let Masks { corners, c_cells, x_cells, edges, .. } = *game.masks();
    for (cells, weight) in [(corners, 20.0), (c_cells, -3.0), (x_cells, -7.0), (edges, 2.0)] {
        lead(me, weight, sink, |side| game.of(side) & cells);
    }
}

/// A cell where both sides could play counts for neither.
fn mobility<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    let legal = [game.legal_for(0), game.legal_for(1)];
    lead(me, 1.0, sink, |side| legal[usize::from(side & 1)] & !(legal[0] & legal[1]));
}

fn parity<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    let gets_last = (game.empty().count() % 2 == 1) == (game.turn == me);
    sink.mark(Kind::Constant, [], if gets_last { 1.0 } else { -1.0 });
}

fn corner_threats<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| game.legal_for(side) & game.masks().corners);
}

fn frontier<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    let exposed = game.masks().around(game.empty());
    lead(me, 1.0, sink, |side| game.of(side) & exposed);
}

fn x_cells<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    let risky = game.masks().around(game.empty() & game.masks().corners) & game.masks().x_cells;
    lead(me, 1.0, sink, |side| game.of(side) & risky);
}

fn c_cells<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    let open = game.empty() & game.masks().corners;
    let shifted = |discs, direction| game.masks().shifted(discs, direction);
    let alone = |discs: S::Discs, way: usize| discs & shifted(open, way) & !shifted(discs, way ^ 1);
    lead(me, 1.0, sink, |side| (0..4).fold(S::Discs::NONE, |all, way| all | alone(game.of(side), way)));
}

fn anchored<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| match game.of(side) & game.masks().corners {
        held if !held.any() => held,
        held => (0..4).fold(S::Discs::NONE, |all, way| all | game.masks().run(held, game.of(side), way)),
    });
}

fn good_moves<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    let risky = game.masks().around(game.empty() & game.masks().corners);
    let [mine, theirs] = both(me).map(|(side, _)| game.legal_for(side) & !risky);
    let root = |moves: S::Discs| f64::from(moves.count()).sqrt();
    sink.mark_all(
        || root(mine) - root(theirs),
        |sink| {
            for (moves, sign) in [(mine, 1.0), (theirs, -1.0)] {
                mark_cells(moves, sign / root(moves), sink);
            }
        },
    );
}

fn late_discs<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    let lateness = f64::from(24u32.saturating_sub(game.empty().count())) / 24.0;
    lead(me, lateness, sink, |side| game.of(side));
}

fn to_move<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    sink.mark(Kind::Constant, [], if game.turn == me { 1.0 } else { -1.0 });
}

/// Each of a side's unbalanced edges: its five discs, and the cell diagonally next to the corner with two gaps.
fn unbalanced<S: Board>(game: &Othello<S>, side: Side) -> impl Iterator<Item = (S::Discs, Cell)> {
    let last = game.masks().side as i32 - 1;
    game.masks().edge_walks().into_iter().filter_map(move |(corner, step, diagonal)| {
        let at = |place: i32| S::Discs::at((corner + place * step) as u32);
        let five = (2..last).fold(S::Discs::NONE, |all, place| all | at(place));
        let gaps = at(0) | at(1) | at(last);
        (game.of(side) & five == five && game.empty() & gaps == gaps).then_some((five, diagonal as Cell))
    })
}

fn unbalanced_edges<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    for (side, sign) in both(me) {
        unbalanced(game, side).for_each(|(five, _)| sink.mark(Kind::Line, five.cells(), sign));
    }
}

fn corner_sacrifice<S: Board>(game: &Othello<S>, me: Side, sink: &mut impl Sink) {
    for (side, sign) in both(me) {
        for (_, cell) in unbalanced(game, side ^ 1) {
            mark_cells((game.of(side) | game.legal_for(side)) & S::Discs::at(cell.into()), sign, sink);
        }
    }
}
