//! What a move does at once: the mates and captures that it threatens, stops or allows. `trades` follows the
//! material along its line.

use super::facts::name_of;
use super::tactics::at_stake;
use super::{Chess, cell, trades, unpack};
use crate::game::{Actor, Effect, Move, Notation, Outcome, Rules, Topic};
use cozy_chess::{BitBoard, Board, Piece, Square};

/// A mate counts as a queen among threats.
const MATE: i32 = 9;

impl Chess {
    pub(super) fn after(&self, step: Move) -> Self {
        let mut next = self.clone();
        next.play(step);
        next
    }

    /// The same board with the other side to move, unless there is a check to answer.
    fn passed(&self) -> Option<Self> {
        self.board.null_move().map(Self::new)
    }

    fn legal(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.moves(&mut moves);
        moves
    }

    fn mating_move(&self) -> Option<Move> {
        self.legal()
            .into_iter()
            .find(|&step| matches!(self.after(step).actor, Actor::Nobody(Outcome::Lost(_))))
    }

    /// What the side to move gains by taking on a square with its least piece, for as long as each side profits. Unlike
    /// the search's static exchange it makes only legal moves, so it knows of pins and checks.
    fn gain_on(&self, square: Square) -> i32 {
        let worth = |square| self.board.piece_on(square).map_or(0, at_stake);
        let captures = self.legal().into_iter().filter(|&step| unpack(step).to == square);
        let least = captures.min_by_key(|&step| worth(unpack(step).from));
        least.map_or(0, |step| (worth(square) - self.after(step).gain_on(square)).max(0))
    }

    /// What the side to move can take with profit, the most first.
    pub(super) fn prey(&self) -> Vec<(Square, i32)> {
        let theirs = self.board.colors(!self.board.side_to_move());
        let reached =
            self.legal().into_iter().fold(BitBoard::EMPTY, |all, step| all | unpack(step).to.bitboard());
        let gains = (reached & theirs).into_iter().map(|square| (square, self.gain_on(square)));
        let mut prey: Vec<(Square, i32)> = gains.filter(|prey| prey.1 > 0).collect();
        prey.sort_by_key(|prey| -prey.1);
        prey
    }
}

pub fn name_on(board: &Board, square: Square) -> &'static str {
    board.piece_on(square).map_or("piece", name_of)
}

pub fn effects(game: &Chess, line: &[Move]) -> Vec<Effect> {
    let (step, after) = (line[0], game.after(line[0]));
    let their_king = cell(game.board.king(!game.board.side_to_move()));
    match after.actor {
        Actor::Nobody(Outcome::Lost(_)) => {
            return vec![Effect::new(Topic::End, 1, "checkmate~ [{their} king]").ringing([their_king])];
        }
        Actor::Nobody(_) => {
            let words = if after.draw_by_rule().is_some() { "draw~ the game" } else { "draw~ by stalemate" };
            return vec![Effect::new(Topic::End, -0.5, words), Effect::new(Topic::Detail, 1, words)];
        }
        _ => {}
    }
    if let Some(mate) = after.mating_move() {
        let effect = Effect::new(Topic::End, -1, format!("allow~ mate by [{}]", after.move_label(mate)));
        return vec![effect.ringing([cell(after.landing(unpack(mate)))]).shown_by(&[step, mate])];
    }
    let mut effects = trades::effects(game, line);
    // A piece that is about to be lost threatens nothing, and saves nothing.
    if effects.iter().all(|effect| effect.amount >= 0.0) {
        effects.extend(defence(game, step, &after));
        effects.extend(threat(game, &after));
    }
    let own = unpack(step);
    if game.landing(own) != own.to {
        effects.push(Effect::new(Topic::Shape, 1, "castle~ [{your} king]").ringing([cell(own.from)]));
    }
    if !after.board.checkers().is_empty() {
        effects.push(Effect::new(Topic::Detail, 0.2, "check~ [{their} king]").ringing([their_king]));
    }
    if !game.board.checkers().is_empty() {
        let king = cell(game.board.king(game.board.side_to_move()));
        effects.push(Effect::new(Topic::Detail, 0.1, "get~ [{your} king] out of check").ringing([king]));
    }
    effects
}

fn defence(game: &Chess, step: Move, after: &Chess) -> Option<Effect> {
    let (waiting, own) = (game.passed()?, unpack(step));
    if let Some(mate) = waiting.mating_move() {
        let words = format!("stop~ the threat of mate by [{}]", waiting.move_label(mate));
        return Some(Effect::new(Topic::Defence, MATE, words).ringing([cell(waiting.landing(unpack(mate)))]));
    }
    let &(square, gain) = waiting.prey().first()?;
    let now_on = if own.from == square { game.landing(own) } else { square };
    // A check only puts the capture off.
    let is_safe = after.board.checkers().is_empty() && after.prey().iter().all(|prey| prey.0 != now_on);
    let piece = name_on(&game.board, square);
    let words = match own.from == square {
        true => format!("move~ [{{your}} {piece}] out of danger"),
        false => format!("protect~ [{{your}} {piece}]"),
    };
    let takes = game.board.colors(!game.board.side_to_move()).has(own.to);
    (is_safe && !takes).then(|| Effect::new(Topic::Defence, gain, words).ringing([cell(square)]))
}

fn threat(game: &Chess, after: &Chess) -> Option<Effect> {
    let again = after.passed()?;
    if let Some(mate) = again.mating_move() {
        let words = format!("threaten~ mate by [{}]", again.move_label(mate));
        return Some(Effect::new(Topic::Threat, MATE, words).ringing([cell(again.landing(unpack(mate)))]));
    }
    let (known, board) = (game.prey(), &after.board);
    let mut prey = again.prey();
    prey.retain(|new| known.iter().all(|old| old.0 != new.0));
    let pinned =
        |board: &Board| (board.pinned() & board.colors(board.side_to_move())) - board.pieces(Piece::Pawn);
    let newly_pinned = pinned(board) - game.passed().map_or(pinned(board), |waiting| pinned(&waiting.board));
    let their = |square| format!("[{{their}} {}]", name_on(board, square));
    Some(match (&prey[..], newly_pinned.next_square()) {
        (&[(first, gain), (second, _), ..], _) if board.piece_on(first) == board.piece_on(second) => {
            let words = format!("attack~ [two of {{their}} {}s]", name_on(board, first));
            Effect::new(Topic::Threat, gain + 1, words).ringing([first, second].map(cell))
        }
        (&[(first, gain), (second, _), ..], _) => {
            let words = format!("attack~ both {} and [a {}]", their(first), name_on(board, second));
            Effect::new(Topic::Threat, gain + 1, words).ringing([cell(first)]).ringing([cell(second)])
        }
        (&[(square, gain)], _) => {
            Effect::new(Topic::Threat, gain, format!("attack~ {}", their(square))).ringing([cell(square)])
        }
        (_, Some(square)) => Effect::new(Topic::Threat, 0.5, format!("pin~ {} to the king", their(square)))
            .ringing([cell(square)]),
        _ => return None,
    })
}
