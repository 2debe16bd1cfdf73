//! Each feature is mine less the opponent's.

use super::endings::cornering;
use super::survey::{
    activity, bad_bishops, bishop_pair, castling, centre_control, centre_pawns, clear_run, cramped,
    dead_lead, development, hanging, king_attack, king_centre, king_escort, king_holes, king_shelter,
    late_activity, late_pawns, major_pieces, minor_pieces, near_king, open_files, open_king, outposts,
    pawn_chains, pawn_pushes, pawn_race, pawn_space, pawn_storm, pawn_threats, piece_centre, piece_threats,
    runaway, safe_checks, seventh_rank, won_pawn,
};
use super::tables::{self, Built, Wings};
use super::{Chess, WORTHS, cell, colour};
use crate::game::{Cell, Feature, Kind, Share, Side, Sink, Theme, both, feature};
use cozy_chess::{self as rules, BitBoard, Board, Color, Piece, Square};

pub const FEATURES: &[Feature<Chess>] = &[
    feature!(material, Board, "worth of the pieces", "Pawn 1, knight 3, bishop 3, rook 5 and queen 9, after Giambattista Lolli.")
        .of(Theme::Material),
    feature!(space, Board, "squares held", "Squares that one side attacks or guards and the other does not.").of(Theme::Space)
        .says("take~ hold of [more squares]", "give~ up [squares] that were held"),
    feature!(
        mobility,
        Board,
        "legal moves",
        "Each side's legal moves, were it to move. For a side that has just given check, pins are overlooked."
    )
    .of(Theme::Mobility)
        .says("give~ [{your} {piece}] more room", "leave~ [{your} {piece}] less room")
        .says_of_minus("take~ squares from [{their} {piece}]", "give~ [{their} {piece}] more room"),
    feature!(tempo, Board, "side to move", "1 if I am to move, otherwise -1.").of(Theme::Tempo),
    feature!(hanging, Board, "loose pieces", "Pieces that are attacked and not guarded. Lower is better.").lower_is_better().of(Theme::Threats)
        .says("look~ after [{your} loose {piece}]", "leave~ [{your} {piece}] attacked and unguarded")
        .says_of_minus("attack~ [{their} unguarded {piece}]", ""),
    feature!(
        passed_pawns,
        Board,
        "pawns with a free run",
        "For each pawn with no enemy pawn ahead on its file or the next, 1 at home and 1 more for each step."
    )
    .of(Theme::Threats)
        .says("advance~ [a pawn] that no pawn can stop", ""),
    feature!(doubled, Board, "doubled pawns", "Pawns with another of their side behind them on the file. Lower is better.").lower_is_better()
        .of(Theme::Shape)
        .says("undouble~ [{your} pawns]", "double~ [{your} pawns]"),
    feature!(isolated, Board, "isolated pawns", "Pawns with none of their side on the next files. Lower is better.").lower_is_better().of(Theme::Shape)
        .says("give~ [{your} lone pawn] a neighbour", "leave~ [{your} pawn] without a neighbour"),
    feature!(
        backward,
        Board,
        "backward pawns",
        "Pawns whose neighbours have all gone ahead, and whose next square an enemy pawn attacks. Lower is better."
    ).lower_is_better()
    .of(Theme::Shape)
        .says("mend~ [{your} backward pawn]", "leave~ [{your} pawn] behind the others"),
    feature!(phalanx, Board, "pawns side by side", "Pairs of pawns side by side.").of(Theme::Shape)
        .says("put~ [two pawns] side by side", ""),
    feature!(king_cover, Board, "pawns at the king", "Pawns on the three squares just before their king.").of(Theme::Shape)
        .says("put~ [a pawn] before {your} king", "take~ [a pawn] from before {your} king"),
    feature!(
        trapped_bishop,
        Board,
        "bishop shut in",
        "Bishops on the square of an enemy rook's pawn, shut in by the pawn beside it. Lower is better."
    ).lower_is_better()
    .of(Theme::Motifs)
        .says("free~ [{your} bishop]", "shut~ [{your} bishop] in")
        .says_of_minus("shut~ [{their} bishop] in", ""),
    feature!(squares, Board, "tables, from scratch", "Each piece by its square, from tables made for this very position.")
        .compares(Share::All, "put~ [{your} {piece}] on a better square than {rival}"),
    feature!(root_squares, Board, "tables from the root", "The same from the root's tables, kept up move by move.")
        .compares(Share::All, "put~ [{your} {piece}] on a better square than {rival}"),
    feature!(late_squares, Board, "tables built later", "The same, with the tables built again two plies from the root.")
        .compares(Share::All, "put~ [{your} {piece}] on a better square than {rival}"),
    feature!(moving_squares, Board, "tables that move", "The same, with the shelter's bonuses moved whenever a king moves.")
        .compares(Share::All, "put~ [{your} {piece}] on a better square than {rival}"),
    feature!(stale, Board, "the root's error", "What the root's tables say, less what fresh ones would."),
    feature!(bishop_pair, Board, "both bishops", "1 for a side with two bishops.").of(Theme::Material),
    feature!(late_pawns, Board, "pawns in the endgame", "Pawns, counted for more as the pieces come off.").of(Theme::Material),
    feature!(activity, Board, "room for the pieces", "Squares that a piece reaches and no enemy pawn guards. A rook's count three quarters, and a queen's a quarter.")
        .of(Theme::Mobility)
        .says("give~ [{your} {piece}] more room", "leave~ [{your} {piece}] less room")
        .says_of_minus("take~ squares from [{their} {piece}]", "give~ [{their} {piece}] more room"),
    feature!(piece_centre, Board, "knights in the middle", "For each knight, 1 for each ring of squares that it stands inside the edge.").of(Theme::Space)
        .says("bring~ [{your} {piece}] nearer the centre", "take~ [{your} {piece}] away from the centre"),
    feature!(centre_pawns, Board, "pawns in the centre", "Pawns on the four central squares, counted for less as the pieces come off.").of(Theme::Space)
        .says("put~ [a pawn] in the centre", "take~ [a pawn] out of the centre"),
    feature!(development, Board, "pieces brought out", "-1 for each knight or bishop on its back rank, counted for less as the pieces come off.").of(Theme::Tempo)
        .says_of_minus("bring~ out [{your} {piece}]", "take~ [{your} {piece}] back home"),
    feature!(open_files, Board, "rooks on open files", "1 for a rook on a file without pawns of its side, and 2 on one without any.").of(Theme::Space)
        .says("give~ [{your} rook] a more open file", "leave~ [{your} rook] on a more crowded file"),
    feature!(pawn_threats, Board, "pieces under pawns", "Enemy pieces that a pawn attacks.").of(Theme::Threats)
        .says("attack~ [{their} {piece}] with a pawn", "")
        .says_of_minus("get~ [{your} {piece}] away from a pawn’s attack", "leave~ [{your} {piece}] where a pawn attacks it"),
    feature!(pawn_race, Board, "pawns near queening", "For each passed pawn, the square of its steps from home: half if it is blocked, and more as the pieces come off.")
        .of(Theme::Threats)
        .says("help~ [{your} passed pawn] on its way", "")
        .says_of_minus("hold~ up [{their} passed pawn]", "let~ [{their} passed pawn] run"),
    feature!(king_attack, Board, "pressure on the king", "For a side with a queen, its pieces' attacks on the squares round the enemy king, times the number of those pieces.")
        .of(Theme::Threats)
        .says("add~ to the pressure on [{their} king]", "ease~ the pressure on [{their} king]")
        .says_of_minus("ease~ the pressure on [{your} king]", "bring~ more pressure on [{your} king]"),
    feature!(king_shelter, Board, "king tucked away", "For a king on its back rank's wings, 1 and 1 more for each pawn before it; -2 for one that has left that rank. It counts for less as the pieces come off.")
        .of(Theme::Shape)
        .says("give~ [{your} king] more shelter", "weaken~ the shelter of [{your} king]"),
    feature!(king_centre, Board, "king in the endgame", "The king's steps along ranks and files from the nearest corner. It counts once half of the pieces are off.")
        .of(Theme::Space)
        .says("bring~ [{your} {piece}] nearer the centre", "take~ [{your} {piece}] away from the centre"),
    feature!(king_escort, Board, "king beside passed pawns", "For each passed pawn, how much nearer its king is to the square before it than the other king, times its steps from home. It counts once half of the pieces are off.")
        .of(Theme::Threats)
        .compares(Share::All, "place~ {your} king better for [a passed pawn] than {rival}"),
    feature!(minor_pieces, Board, "knights and bishops", "1 for each knight and bishop, which are worth more pawns than material says.").of(Theme::Material),
    feature!(major_pieces, Board, "rooks and queens", "1 for each rook and 2.5 for each queen, which are worth more pawns than material says.").of(Theme::Material),
    feature!(late_activity, Board, "room in the endgame", "Squares that a rook or a queen reaches and no enemy pawn guards, counted for more as the pieces come off.")
        .of(Theme::Mobility)
        .says("give~ [{your} {piece}] more room", "leave~ [{your} {piece}] less room")
        .says_of_minus("take~ squares from [{their} {piece}]", "give~ [{their} {piece}] more room"),
    feature!(cramped, Board, "pieces short of room", "For each piece, the squares that it lacks of three to go to with no fear of a pawn. Lower is better.").lower_is_better()
        .of(Theme::Mobility)
        .says("give~ [{your} {piece}] another safe square", "hem~ in [{your} {piece}]")
        .says_of_minus("hem~ in [{their} {piece}]", ""),
    feature!(outposts, Board, "pieces on outposts", "Knights and bishops on the fourth to the sixth rank that a pawn guards, and that no enemy pawn can drive off.")
        .of(Theme::Space)
        .says("settle~ [{your} {piece}] where no pawn can chase it", "give~ up the outpost of [{your} {piece}]"),
    feature!(bad_bishops, Board, "bishops behind pawns", "For each bishop, its side's pawns on squares of its colour. Lower is better.").lower_is_better()
        .of(Theme::Shape)
        .says("move~ a pawn off the colour of [{your} bishop]", "put~ another pawn on the colour of [{your} bishop]"),
    feature!(piece_threats, Board, "threats by lesser pieces", "Enemy rooks and queens that a knight or a bishop attacks, and queens that a rook does.")
        .of(Theme::Threats)
        .says("attack~ [{their} {piece}] with a lesser piece", "")
        .says_of_minus("get~ [{your} {piece}] out of a lesser piece’s reach", "leave~ [{your} {piece}] where a lesser piece attacks it"),
    feature!(pawn_chains, Board, "pawns that hold together", "Pawns with another beside them or guarding them: 1 up to the fourth rank, and twice as much for each step further.")
        .of(Theme::Shape)
        .says("strengthen~ [{your} chain of pawns]", "loosen~ [{your} chain of pawns]"),
    feature!(clear_run, Board, "passed pawns free to go", "For each passed pawn whose next square is empty and safe, the square of its steps beyond the third rank.")
        .of(Theme::Threats)
        .says("leave~ [{your} passed pawn] free to run", "")
        .says_of_minus("stop~ [{their} passed pawn]", "leave~ [{their} passed pawn] free to run"),
    feature!(safe_checks, Board, "checks in hand", "For a side with a queen, the kinds of piece that can check without being taken: 2 for a knight or a rook, and 1 for a bishop or a queen.")
        .of(Theme::Threats)
        .says("prepare~ a check on [{their} king]", "")
        .says_of_minus("leave~ {them} fewer ways to check [{your} king]", "open~ [{your} king] to a check"),
    feature!(king_holes, Board, "weak squares at the king", "For a side with a queen, the squares next to the enemy king that it attacks, and that only that king guards.")
        .of(Theme::Threats)
        .says("aim~ at [a weak square] beside {their} king", "")
        .says_of_minus("cover~ [a weak square] beside {your} king", "weaken~ [a square] beside {your} king"),
    feature!(open_king, Board, "open files at the king", "Of the king's file and those beside it, the ones with no pawn to shield it. It counts for less as the pieces come off. Lower is better.").lower_is_better()
        .of(Theme::Shape)
        .says("leave~ fewer open files beside {your} king", "leave~ more open files beside {your} king"),
    feature!(seventh_rank, Board, "rooks on the seventh", "Rooks on the rank where the enemy pawns begin.").of(Theme::Space)
        .says("put~ [{your} rook] on the seventh rank", ""),
    feature!(centre_control, Board, "hold on the centre", "Of the sixteen central squares, those that a side attacks and no enemy pawn does. It counts for less as the pieces come off.")
        .of(Theme::Space)
        .says("aim~ at [more of the centre]", "let~ go of [part of the centre]")
        .says_of_minus("loosen~ {their} hold on [the centre]", ""),
    feature!(pawn_space, Board, "room behind the pawns", "Squares behind a side's pawns on the four middle files, but for the back rank. It counts for less as the pieces come off.")
        .of(Theme::Space)
        .says("gain~ [room] behind {your} pawns", ""),
    feature!(pawn_pushes, Board, "pieces a pawn can chase", "Enemy pieces that a pawn can attack by a safe step.").of(Theme::Threats)
        .says("prepare~ to chase [{their} {piece}] with a pawn", "")
        .says_of_minus("keep~ pawns from chasing [{your} {piece}]", "let~ a pawn chase [{your} {piece}]"),
    feature!(near_king, Board, "pieces near the king", "For each knight and queen, how much nearer than five squares it is to the enemy king. It counts for less as the pieces come off.")
        .of(Theme::Threats)
        .says("bring~ [{your} {piece}] nearer to {their} king", ""),
    feature!(pawn_storm, Board, "pawns storming the king", "Pawns two or three ranks before the enemy king, on its file or the next. It counts for less as the pieces come off.")
        .of(Theme::Threats)
        .says("send~ [a pawn] at {their} king", ""),
    feature!(castling, Board, "right to castle", "1 for a side that may still castle. It counts for less as the pieces come off.").of(Theme::Shape)
        .says("", "give~ up the right of [{your} king] to castle"),
    feature!(cornering, Board, "king driven to the edge", "For a side with the pieces to mate one that has no pawns: more, the less room the other king has, the nearer it is to a corner, and the nearer the kings are.")
        .of(Theme::Motifs)
        .says("close~ in on [{their} king]", "let~ [{their} king] out"),
    feature!(runaway, Board, "pawn past catching", "1 for a passed pawn that a king with no pieces cannot catch, by the rule of the square.").of(Theme::Motifs)
        .says("leave~ {their} king too far from [{your} pawn]", "")
        .says_of_minus("get~ {your} king in reach of [{their} pawn]", "let~ [{their} pawn] run out of reach"),
    feature!(won_pawn, Board, "king and pawn win", "1 for a king and pawn that beat a lone king, by a table of every such ending.").of(Theme::Motifs)
        .compares(Share::Plus, "keep~ the ending with [{your} pawn] a win")
        .compares(Share::Minus, "keep~ {their} pawn from winning"),
    feature!(dead_lead, Board, "lead that cannot win", "A lead in material that is under 4 with no pawns, of two knights, of a lone pawn that draws, or of a rook's pawn with the wrong bishop; half of one with opposite bishops. Such a pawn counts a half more for each step. Lower is better.").lower_is_better()
        .of(Theme::Motifs),
];

pub const DEFINITIONS: &[(&str, &str)] = &[
    ("material", "sum(cells, owner*value)"),
    ("phalanx", "sum(cells, owner*(pawn and right.pawn and owner == right.owner))"),
];

const FILE_A: u64 = 0x0101_0101_0101_0101;

#[inline(always)]
pub fn lead(me: Side, weight: f64, sink: &mut impl Sink, squares: impl Fn(Color) -> BitBoard) {
    for (side, sign) in both(me) {
        sink.mark_bits(Kind::Cell, squares(colour(side)).0, |bit| bit as Cell ^ 56, sign * weight);
    }
}

/// The board as `side` sees it, playing up the page. Doing it again turns it back.
#[inline(always)]
pub fn facing(side: Color, squares: BitBoard) -> BitBoard {
    if side == Color::White { squares } else { squares.flip_ranks() }
}

/// `pick` gets a side's pawns and the other's, as that side sees them.
#[inline(always)]
pub fn of_pawns(board: &Board, side: Color, pick: impl Fn(u64, u64) -> u64) -> BitBoard {
    let pawns = |owner| facing(side, board.colored_pieces(owner, Piece::Pawn)).0;
    facing(side, BitBoard(pick(pawns(side), pawns(!side))))
}

#[inline(always)]
pub fn beside(squares: u64) -> u64 {
    (squares & !FILE_A) >> 1 | (squares << 1) & !FILE_A
}

/// These squares and all above them.
#[inline(always)]
pub fn upwards(squares: u64) -> u64 {
    [8, 16, 32].into_iter().fold(squares, |all, step| all | all << step)
}

#[inline(always)]
pub fn downwards(squares: u64) -> u64 {
    upwards(squares.swap_bytes()).swap_bytes()
}

#[inline(always)]
pub fn reach(board: &Board, side: Color, piece: Piece, square: Square) -> BitBoard {
    let filled = board.occupied();
    match piece {
        Piece::Pawn => rules::get_pawn_attacks(square, side),
        Piece::Knight => rules::get_knight_moves(square),
        Piece::Bishop => rules::get_bishop_moves(square, filled),
        Piece::Rook => rules::get_rook_moves(square, filled),
        Piece::Queen => rules::get_bishop_moves(square, filled) | rules::get_rook_moves(square, filled),
        Piece::King => rules::get_king_moves(square),
    }
}

fn attacks(board: &Board) -> [BitBoard; 2] {
    let mut all = [BitBoard::EMPTY; 2];
    tables::pieces(board)
        .for_each(|(side, piece, square)| all[side as usize] |= reach(board, side, piece, square));
    all
}

fn material(Chess { board, .. }: &Chess, me: Side, sink: &mut impl Sink) {
    for piece in Piece::ALL {
        lead(me, WORTHS[piece as usize].into(), sink, |side| board.colored_pieces(side, piece));
    }
}

fn space(Chess { board, .. }: &Chess, me: Side, sink: &mut impl Sink) {
    let held = attacks(board);
    lead(me, 1.0, sink, |side| held[side as usize] - held[!side as usize]);
}

fn mobility(game: &Chess, me: Side, sink: &mut impl Sink) {
    for (side, sign) in both(me) {
        let mut mark =
            |square: Square, moves: usize| sink.mark(Kind::Cell, [cell(square)], sign * moves as f64);
        let passed = if side == game.turn() { None } else { game.board.null_move() };
        if let Some(board) = passed.as_ref().or((side == game.turn()).then_some(&game.board)) {
            board.generate_moves(|moves| {
                mark(moves.from, moves.len());
                false
            });
            continue;
        }
        let (board, us) = (&game.board, colour(side));
        let (guarded, targets) =
            (attacks(board)[!us as usize], board.colors(!us) - board.pieces(Piece::King));
        for (_, piece, square) in tables::pieces(board).filter(|piece| piece.0 == us) {
            let reach = reach(board, us, piece, square);
            let moves = match piece {
                Piece::Pawn => reach & targets | rules::get_pawn_quiets(square, us, board.occupied()),
                Piece::King => (reach & (targets | !board.occupied())) - guarded,
                _ => reach & (targets | !board.occupied()),
            };
            mark(square, moves.len() as usize);
        }
    }
}

fn tempo(game: &Chess, me: Side, sink: &mut impl Sink) {
    let king = game.board.king(game.board.side_to_move());
    sink.mark(Kind::Cell, [cell(king)], if game.turn() == me { 1.0 } else { -1.0 });
}

fn passed_pawns(Chess { board, .. }: &Chess, me: Side, sink: &mut impl Sink) {
    for (side, sign) in both(me) {
        for pawn in of_pawns(board, colour(side), |own, other| own & !downwards((other | beside(other)) >> 8))
        {
            sink.mark(
                Kind::Cell,
                [cell(pawn)],
                sign * f64::from(pawn.rank().relative_to(colour(side)) as u8),
            );
        }
    }
}

fn doubled(Chess { board, .. }: &Chess, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| of_pawns(board, side, |own, _| own & upwards(own << 8)));
}

fn isolated(Chess { board, .. }: &Chess, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| of_pawns(board, side, |own, _| own & !beside(upwards(downwards(own)))));
}

fn backward(Chess { board, .. }: &Chess, me: Side, sink: &mut impl Sink) {
    let pick = |own, other| own & beside(downwards(own)) & !beside(upwards(own)) & beside(other) >> 16;
    lead(me, 1.0, sink, |side| of_pawns(board, side, pick));
}

fn phalanx(Chess { board, .. }: &Chess, me: Side, sink: &mut impl Sink) {
    for (side, sign) in both(me) {
        for left in of_pawns(board, colour(side), |own, _| own & (own & !FILE_A) >> 1) {
            sink.mark(Kind::Pair, [cell(left), cell(left) + 1], sign);
        }
    }
}

fn king_cover(Chess { board, .. }: &Chess, me: Side, sink: &mut impl Sink) {
    lead(me, 1.0, sink, |side| {
        let before = facing(side, board.king(side).bitboard()).0 << 8;
        of_pawns(board, side, |own, _| own & (before | beside(before)))
    });
}

fn trapped_bishop(Chess { board, .. }: &Chess, me: Side, sink: &mut impl Sink) {
    let shut = |_, other| beside(other) << 8 & (Square::A7.bitboard() | Square::H7.bitboard()).0;
    lead(me, 1.0, sink, |side| board.colored_pieces(side, Piece::Bishop) & of_pawns(board, side, shut));
}

/// A search reads White's lead, which is `sum`. An overlay gets each piece's `worth`.
fn by_table(
    board: &Board,
    me: Side,
    sum: impl FnOnce() -> i32,
    worth: impl Fn(Color, Piece, Square) -> i32,
    sink: &mut impl Sink,
) {
    let in_pawns = |side: Color, hundredths: i32| {
        f64::from(if side == colour(me) { hundredths } else { -hundredths }) / 100.0
    };
    sink.mark_all(
        || in_pawns(Color::White, sum()),
        |sink| {
            for (side, piece, square) in tables::pieces(board) {
                sink.mark(Kind::Cell, [cell(square)], in_pawns(side, worth(side, piece, square)));
            }
        },
    );
}

fn worth_by(wings: Wings) -> impl Fn(Color, Piece, Square) -> i32 {
    move |side, piece, square| tables::worth(wings, side, piece, square)
}

fn kept(game: &Chess, built: Built, me: Side, sink: &mut impl Sink) {
    let (wings, sum) = game.tables.get(built);
    by_table(&game.board, me, || sum, worth_by(wings), sink);
}

fn squares(Chess { board, .. }: &Chess, me: Side, sink: &mut impl Sink) {
    let wings = tables::wings(board);
    by_table(board, me, || tables::sum(wings, board), worth_by(wings), sink);
}

fn root_squares(game: &Chess, me: Side, sink: &mut impl Sink) {
    kept(game, Built::AtRoot, me, sink);
}

fn late_squares(game: &Chess, me: Side, sink: &mut impl Sink) {
    kept(game, Built::Late, me, sink);
}

fn moving_squares(game: &Chess, me: Side, sink: &mut impl Sink) {
    kept(game, Built::Moving, me, sink);
}

pub fn stale(game: &Chess, me: Side, sink: &mut impl Sink) {
    let (old, new) = (game.tables.get(Built::AtRoot), game.tables.get(Built::Moving));
    let error =
        |side, piece, square| worth_by(old.0)(side, piece, square) - worth_by(new.0)(side, piece, square);
    by_table(&game.board, me, || old.1 - new.1, error, sink);
}
