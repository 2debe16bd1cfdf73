//! The basic endings: king and pawn against a table worked out from the rules, and the mates.

use super::Chess;
use crate::game::{Dice, Game, Options};
use crate::job::Job;
use crate::scene::{Player, Scene};
use crate::session::Session;
use cozy_chess::{Board, BoardBuilder, Color, GameStatus, Piece, Square};
use std::collections::HashMap;

fn board(men: &[(Piece, Color, Square)], turn: Color) -> Option<Board> {
    let mut builder = BoardBuilder { side_to_move: turn, ..BoardBuilder::empty() };
    men.iter().for_each(|&(piece, side, square)| *builder.square_mut(square) = Some((piece, side)));
    builder.build().ok().filter(|board| board.occupied().len() as usize == men.len() && !kings_touch(board))
}

fn kings_touch(board: &Board) -> bool {
    cozy_chess::get_king_moves(board.king(Color::White)).has(board.king(Color::Black))
}

fn children(board: &Board) -> Vec<Board> {
    let mut all = Vec::new();
    board.generate_moves(|moves| {
        for step in moves {
            all.push(board.clone());
            all.last_mut().unwrap().play_unchecked(step);
        }
        false
    });
    all
}

/// With no pawn left, White wins with a queen or a rook that Black neither takes nor is stalemated by.
fn has_promoted_well(board: &Board) -> bool {
    let is_armed = |board: &Board| !(board.pieces(Piece::Queen) | board.pieces(Piece::Rook)).is_empty();
    is_armed(board) && board.status() != GameStatus::Drawn && children(board).iter().all(is_armed)
}

/// Every position with a white pawn on these files, and whether White wins it.
fn pawn_endings(files: [u8; 2]) -> Vec<(Board, bool)> {
    let pawns = Square::ALL[8..56].iter().filter(|square| files.contains(&(square.file() as u8)));
    let mut boards = Vec::new();
    for &pawn in pawns {
        for (own, other) in Square::ALL.into_iter().flat_map(|own| Square::ALL.map(|other| (own, other))) {
            let men = [
                (Piece::Pawn, Color::White, pawn),
                (Piece::King, Color::White, own),
                (Piece::King, Color::Black, other),
            ];
            boards.extend(Color::ALL.into_iter().filter_map(|turn| board(&men, turn)));
        }
    }
    let index: HashMap<u64, usize> = boards.iter().map(Board::hash_without_ep).zip(0..).collect();
    // Two more stand for the wins and the draws that leave the table.
    let (won, drawn) = (boards.len(), boards.len() + 1);
    let find = |child: &Board| match index.get(&child.hash_without_ep()) {
        Some(&at) => at,
        None if has_promoted_well(child) => won,
        None => drawn,
    };
    let next: Vec<Vec<usize>> =
        boards.iter().map(|board| children(board).iter().map(find).collect()).collect();
    let mut wins = [vec![false; boards.len()], vec![true, false]].concat();
    let mut before = Vec::new();
    while before != wins {
        before.clone_from(&wins);
        for (at, board) in boards.iter().enumerate().rev() {
            wins[at] = match board.side_to_move() {
                Color::White => next[at].iter().any(|&child| wins[child]),
                Color::Black => !next[at].is_empty() && next[at].iter().all(|&child| wins[child]),
            };
        }
    }
    boards.into_iter().zip(wins).collect()
}

fn session(fen: &str, moves: &str, preset: &str, nodes: Option<u64>) -> Session {
    let player = Player { preset: Some(preset.into()), nodes, ..Player::default() };
    Session::open(&Scene { position: Some(fen.into()), moves: moves.into(), player, ..Scene::new("chess") })
        .unwrap()
}

/// The same position with the colours swapped.
fn for_black(board: &Board) -> Board {
    let men = board
        .occupied()
        .into_iter()
        .map(|at| (board.piece_on(at).unwrap(), !board.color_on(at).unwrap(), at.flip_rank()));
    self::board(&men.collect::<Vec<_>>(), !board.side_to_move()).unwrap()
}

#[test]
fn king_and_pawn_against_king_is_known_exactly_and_the_coach_keeps_its_result() {
    let feature = Chess::FEATURES.iter().find(|feature| feature.info.name == "won_pawn").unwrap();
    let (mut counts, mut asked) = ([0; 2], 0);
    for files in [[0, 1], [2, 3], [4, 5], [6, 7]] {
        let endings = pawn_endings(files);
        let wins: HashMap<u64, bool> =
            endings.iter().map(|(board, wins)| (board.hash_without_ep(), *wins)).collect();
        for (index, (board, is_won)) in endings.iter().enumerate() {
            assert_eq!(feature.value(&Chess::new(board.clone()), 0), f64::from(*is_won), "{board}");
            counts[board.side_to_move() as usize] += u32::from(*is_won);
            if index % 997 > 0 || board.status() != GameStatus::Ongoing {
                continue;
            }
            assert_eq!(feature.value(&Chess::new(for_black(board)), 1), f64::from(*is_won), "{board}");
            let game = session(&board.to_string(), "", "strong", Some(2_000));
            let hint = game.best().unwrap().finish().unwrap().chosen;
            let after = Chess::read(&game.position_after(&hint).unwrap(), &Options::default()).unwrap().board;
            let still_wins =
                wins.get(&after.hash_without_ep()).copied().unwrap_or_else(|| has_promoted_well(&after));
            assert_eq!(still_wins, *is_won, "{board}: {hint}");
            asked += 1;
        }
    }
    // As in the published tables of this ending.
    assert_eq!(counts, [124_960, 97_604]);
    assert!(asked > 300);
}

/// Plays `preset` against `strong`, and says whether it mates before a draw by rule.
fn mates(fen: &str, preset: &str, nodes: Option<u64>) -> bool {
    let mut moves = String::new();
    for (preset, nodes) in [(preset, nodes), ("strong", Some(1_000))].into_iter().cycle() {
        let game = session(fen, &moves, preset, nodes);
        if game.is_over() {
            return game.solve().unwrap().outcome == "loss";
        }
        moves = format!("{moves} {}", game.best().unwrap().finish().unwrap().chosen);
    }
    unreachable!()
}

#[test]
fn each_level_from_skilled_up_mates_a_bare_king() {
    use Piece::*;
    let (dice, mut rolls) = (Dice::for_game(1, 0), 0..);
    let mut position = |pieces: &[Piece]| loop {
        let mut place = |piece, side| (piece, side, Square::index(dice.below(rolls.next().unwrap(), 64)));
        let mut men = vec![place(King, Color::Black), place(King, Color::White)];
        men.extend(pieces.iter().map(|&piece| place(piece, Color::White)));
        let fen = board(&men, Color::White).map(|board| board.to_string());
        if let Some(fen) = fen.filter(|fen| !session(fen, "", "random", None).is_over()) {
            return fen;
        }
    };
    for (preset, nodes) in [("skilled", None), ("master", None), ("strong", Some(3_000))] {
        for piece in [Queen, Rook, Rook, Rook] {
            let fen = position(&[piece]);
            assert!(mates(&fen, preset, nodes), "{preset}: {fen}");
        }
    }
    for fen in [position(&[Bishop, Bishop]), "8/8/8/4k3/8/8/8/2B1KB2 w - - 0 1".into()] {
        assert!(mates(&fen, "strong", Some(10_000)), "{fen}");
    }
}
