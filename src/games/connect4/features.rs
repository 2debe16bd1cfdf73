//! Each feature is mine less the opponent's. A threat is an empty cell that would make four.

use super::ConnectFour;
use super::board::{ALL, BOTTOM, STRIDES, cell, column, fours, line, playable, threats_along};
use super::parity::{first_move, follow_up, good_twos, zugzwang};
use crate::game::{Feature, Kind, Share, Side, Sink, Theme, bits, both, feature};

/// The first, third and fifth from the bottom.
pub const ODD_ROWS: u64 = BOTTOM * 0b01_0101;

pub const FEATURES: &[Feature<ConnectFour>] = &[
    feature!(centre, Board, "middle column", "Discs in the middle column.").also_spelt("center").of(Theme::Space)
        .says("take~ a cell of [the middle column], where most lines cross", ""),
    feature!(safe_moves, Board, "columns to use", "Columns where a disc would not let the other side win on the cell above.")
        .of(Theme::Mobility)
        .says("keep~ [a column] that {them} cannot use safely", "give~ up [a column] that {them} could not use safely"),
    feature!(
        odd_columns,
        Board,
        "odd columns held",
        "Columns with an odd number of empty cells that only one side can use safely."
    )
    .of(Theme::Tempo)
        .compares(Share::All, "keep~ [more spare moves] in hand than {rival}"),
    feature!(
        neutral_parity,
        Board,
        "last spare move",
        "1 for the side to move if the odd columns that both can use are odd in number, and otherwise 1 for the other."
    )
    .of(Theme::Tempo)
        .compares(Share::All, "leave~ {them} to run out of spare moves first"),
    feature!(threes, Board, "open threes", "Lines of four with three discs and an empty cell.").of(Theme::Threats)
        .says("put~ a third disc in [an open line]", "")
        .says_of_minus("spoil~ [{their} line of three]", ""),
    feature!(twos, Board, "open twos", "Lines of four with two discs and two empty cells.").of(Theme::Threats)
        .says("put~ a second disc in [an open line]", "")
        .says_of_minus("spoil~ [a line] that {them} had begun", ""),
    feature!(odd_threats, Board, "threats, odd rows", "Empty cells in rows 1, 3 and 5 from the bottom that would make four.")
        .of(Theme::Threats)
        .says("make~ [a threat] in an odd row", "")
        .says_of_minus("fill~ [a cell] that {them} needed", ""),
    feature!(even_threats, Board, "threats, even rows", "Empty cells in rows 2, 4 and 6 that would make four.")
        .of(Theme::Threats)
        .says("make~ [a threat] in an even row", "")
        .says_of_minus("fill~ [a cell] that {them} needed", ""),
    feature!(stacked_threats, Board, "threat over threat", "Two cells that would make four, one directly above the other.")
        .of(Theme::Shape)
        .says("put~ [one threat above another]", "")
        .says_of_minus("break~ up [{their} two threats]", ""),
    feature!(seven_traps, Board, "the 7 trap", "Stacked threats of which one ends a row and the other a diagonal, as in a 7.")
        .of(Theme::Motifs)
        .says("build~ [two threats] in the shape of a 7", ""),
    feature!(
        playouts,
        Board,
        "result of random games",
        "The mean result of about 50 games played at random from here: 1 if I win, -1 if I lose."
    )
    .costing(1_000)
        .compares(Share::All, "lead~ to more wins in random games than {rival}"),
    feature!(zugzwang, Board, "wins by waiting", "1 for the side whose threat decides the game if both only fill the board, by the rules of odd and even.")
        .of(Theme::Tempo)
        .compares(Share::Plus, "leave~ {you} [a winning cell] to wait for")
        .compares(Share::Minus, "keep~ {them} from having [a winning cell] to wait for"),
    feature!(good_twos, Board, "lines in own rows", "Rows and diagonals of four with two discs or more, whose empty cells all lie in that side's own rows, odd or even.")
        .of(Theme::Threats)
        .says("add~ to [a promising line]", "")
        .says_of_minus("spoil~ [one of {their} best lines]", ""),
    feature!(follow_up, Board, "safe by answering", "1 for the side that moved second, if the first can make no four in the odd rows and the cells that are next to fill.")
        .of(Theme::Tempo)
        .compares(Share::Plus, "let~ {you} stay safe by answering on top of each disc")
        .compares(Share::Minus, "keep~ {them} from staying safe by answering each disc"),
    feature!(first_move, Board, "moved first", "1 if I moved first, otherwise -1.").of(Theme::Tempo),
    feature!(to_move, Board, "side to move", "1 if I am to move, otherwise -1.").of(Theme::Tempo),
    feature!(inner, Board, "beside the middle", "Discs in the three middle columns, between the bottom row and the top two.").of(Theme::Space)
        .says("take~ [a cell near the middle], where many lines cross", ""),
];

pub const DEFINITIONS: &[(&str, &str)] = &[
    ("centre", "sum(cells, owner*(x == 3))"),
    ("safe_moves", "sum(cells, (empty and not below.empty)*(above.my_threat - above.their_threat))"),
    ("threes", "sum(lines, (empty == 1)*((mine == 3) - (theirs == 3)))"),
    ("twos", "sum(lines, (empty == 2)*((mine == 2) - (theirs == 2)))"),
    ("odd_threats", "sum(cells, (my_threat - their_threat)*(y == 0 or y == 2 or y == 4))"),
    ("even_threats", "sum(cells, (my_threat - their_threat)*(y == 1 or y == 3 or y == 5))"),
    ("stacked_threats", "sum(cells, my_threat*above.my_threat - their_threat*above.their_threat)"),
];

fn lead_in_cells(me: Side, sink: &mut impl Sink, cells: impl Fn(Side) -> u64) {
    both(me).into_iter().for_each(|(side, sign)| sink.mark_bits(Kind::Cell, cells(side), cell, sign));
}

/// `lower` gives the lower cell of each pair.
fn lead_in_stacks(me: Side, sink: &mut impl Sink, lower: impl Fn(Side) -> u64) {
    for (side, sign) in both(me) {
        bits(lower(side)).for_each(|bit| sink.mark(Kind::Pair, [cell(bit + 1), cell(bit)], sign));
    }
}

fn playouts(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    crate::game::playouts(game, me, 50, sink);
}

fn centre(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    lead_in_cells(me, sink, |side| game.of(side) & column(3));
}

fn inner(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    lead_in_cells(me, sink, |side| game.of(side) & (column(2) | column(3) | column(4)) & (BOTTOM * 0b1110));
}

fn to_move(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    sink.mark(Kind::Constant, [], if game.turn == me { 1.0 } else { -1.0 });
}

fn usable(game: &ConnectFour, side: Side) -> u64 {
    playable(game.filled()) & !(game.threats(side ^ 1) >> 1)
}

/// A column that both sides can use counts for neither.
fn safe_moves(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    lead_in_cells(me, sink, |side| usable(game, side) & !usable(game, side ^ 1));
}

/// A column has an odd number of empty cells when its next disc lands in an even row.
fn odd_columns(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    lead_in_cells(me, sink, |side| usable(game, side) & !usable(game, side ^ 1) & !ODD_ROWS);
}

fn neutral_parity(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    let neutral = usable(game, 0) & usable(game, 1) & !ODD_ROWS;
    let (count, mover) = (neutral.count_ones(), if game.turn == me { 1.0 } else { -1.0 });
    // The sides take these columns in turn, and whoever is then to move has run out.
    for (index, bit) in bits(neutral).enumerate() {
        sink.mark(Kind::Cell, [cell(bit)], if index % 2 == 0 { mover } else { -mover });
    }
    sink.mark(Kind::Constant, [], if count % 2 == 0 { -mover } else { 0.0 });
}

fn lead_in_lines(game: &ConnectFour, me: Side, wanted: u32, sink: &mut impl Sink) {
    for (side, sign) in both(me) {
        for stride in STRIDES {
            let [a, b, c, d] = [0, 1, 2, 3].map(|i| game.of(side) >> (i * stride));
            // Each line's count of discs, in binary.
            let (ones, twos) = (a ^ b ^ c ^ d, (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d)));
            let lines =
                fours(ALL & !game.of(side ^ 1), stride) & twos & if wanted == 3 { ones } else { !ones };
            sink.mark_all(
                || sign * f64::from(lines.count_ones()),
                |sink| bits(lines).for_each(|first| sink.mark(Kind::Line, line(first, stride), sign)),
            );
        }
    }
}

fn threes(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    lead_in_lines(game, me, 3, sink);
}

fn twos(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    lead_in_lines(game, me, 2, sink);
}

fn odd_threats(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    lead_in_cells(me, sink, |side| game.threats(side) & ODD_ROWS);
}

fn even_threats(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    lead_in_cells(me, sink, |side| game.threats(side) & !ODD_ROWS);
}

fn stacked_threats(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    lead_in_stacks(me, sink, |side| game.threats(side) & game.threats(side) >> 1);
}

fn seven_traps(game: &ConnectFour, me: Side, sink: &mut impl Sink) {
    lead_in_stacks(me, sink, |side| {
        let [_, row, falling, rising] =
            STRIDES.map(|stride| threats_along(game.of(side), game.filled(), stride));
        row & (falling | rising) >> 1 | (falling | rising) & row >> 1
    });
}
