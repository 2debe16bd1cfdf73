//! What is won and lost along the line that a move is expected to lead to.

use super::effects::name_on;
use super::facts::name_of;
use super::features::reach;
use super::{Chess, WORTHS, cell, unpack};
use crate::game::{Actor, Effect, Move, Notation, Outcome, Topic, in_words, listed};
use cozy_chess::{Piece, Square};

/// What only the line shows is believed if the search finds this much for each pawn.
const PAWN: f64 = 0.4;

/// A piece that comes off the board.
#[derive(Clone)]
struct Capture {
    /// The mover's are at even plies.
    ply: usize,
    piece: Piece,
    /// Where it stands before the line begins.
    origin: Square,
    label: String,
}

impl Capture {
    fn worth(&self) -> i32 {
        WORTHS[self.piece as usize]
    }
}

#[derive(Default)]
struct Ledger {
    captures: Vec<Capture>,
    /// Each one's ply, its pawn's origin, and the new piece.
    promotions: Vec<(usize, Square, Piece)>,
    is_drawn: bool,
}

impl Ledger {
    fn of(game: &Chess, line: &[Move]) -> Self {
        let (mut ledger, mut now, mut origins) = (Self::default(), game.clone(), Square::ALL);
        for (ply, &step) in line.iter().enumerate() {
            let (next, own, mover) = (now.after(step), unpack(step), now.board.side_to_move());
            if let Some(square) = (now.board.colors(!mover) - next.board.colors(!mover)).next_square() {
                // A pawn that is taken once it has promoted was no more than a pawn.
                let origin = origins[square as usize];
                ledger.promotions.retain(|new| new.1 != origin);
                let piece = game.board.piece_on(origin).unwrap_or(Piece::Pawn);
                ledger.captures.push(Capture { ply, piece, origin, label: now.move_label(step) });
            }
            ledger.promotions.extend(own.promotion.map(|piece| (ply, origins[own.from as usize], piece)));
            // After castling, the rook stands on the other square that has been filled.
            for square in next.board.colors(mover) - now.board.colors(mover) {
                origins[square as usize] =
                    origins[if square == now.landing(own) { own.from } else { own.to } as usize];
            }
            now = next;
        }
        Self { is_drawn: now.actor == Actor::Nobody(Outcome::Draw), ..ledger }
    }

    /// For the mover, in pawns.
    fn net(&self) -> i32 {
        let taken = self.captures.iter().map(|capture| [1, -1][capture.ply % 2] * capture.worth());
        taken.chain(self.promotions.iter().map(promoted)).sum()
    }

    /// What the mover takes and what it gives, the largest first, less the trades of equals.
    fn balance(&self) -> [Vec<Capture>; 2] {
        let mut sides: [Vec<Capture>; 2] = Default::default();
        for capture in &self.captures {
            let other = &mut sides[1 - capture.ply % 2];
            match other.iter().rposition(|equal| equal.worth() == capture.worth()) {
                Some(index) => drop(other.remove(index)),
                None => sides[capture.ply % 2].push(capture.clone()),
            }
        }
        sides.iter_mut().for_each(|side| side.sort_by_key(|capture| -capture.worth()));
        sides
    }
}

fn promoted(&(ply, _, piece): &(usize, Square, Piece)) -> i32 {
    [1, -1][ply % 2] * (WORTHS[piece as usize] - 1)
}

/// "a rook and two pawns"
fn named(captures: &[Capture]) -> Vec<String> {
    let name = |equals: &[Capture]| match equals.len() {
        1 => format!("a {}", name_of(equals[0].piece)),
        count => format!("{} {}s", in_words(count), name_of(equals[0].piece)),
    };
    captures.chunk_by(|a, b| a.piece == b.piece).map(name).collect()
}

/// "[your rook] and a pawn for a knight"
fn bargain(whose: &str, most: &[Capture], least: &[Capture]) -> String {
    let mut names = named(most);
    names[0] = match names[0].strip_prefix("a ").filter(|_| most[0].piece != Piece::Pawn) {
        Some(piece) => format!("[{whose} {piece}]"),
        None => format!("[{}]", names[0]),
    };
    listed(&names) + &if least.is_empty() { String::new() } else { format!(" for {}", listed(&named(least))) }
}

pub fn effects(game: &Chess, line: &[Move]) -> Vec<Effect> {
    let (whole, own) = (Ledger::of(game, line), unpack(line[0]));
    // Where the first exchange tells the story, what is picked up later would only blur it.
    let lull = (2..line.len())
        .find(|&ply| whole.captures.iter().all(|capture| capture.ply != ply))
        .unwrap_or(line.len());
    let first = Ledger::of(game, &line[..lull]);
    let tells =
        first.net().abs() >= 2 && first.net() * whole.net() > 0 && first.net().abs() + 1 >= whole.net().abs();
    let ledger = if tells && !whole.is_drawn { first } else { whole };
    let mut effects: Vec<Effect> = first_capture(game, &ledger, line).into_iter().collect();
    if ledger.is_drawn {
        effects.push(Effect::new(Topic::Detail, 2, "head~ for a draw").shown_by(line));
        return effects;
    }
    let [won, lost] = ledger.balance();
    let (net, grown) = (ledger.net(), ledger.promotions.iter().map(promoted).sum::<i32>());
    let taken = net - grown;
    let plies =
        ledger.captures.iter().map(|capture| capture.ply).chain(ledger.promotions.iter().map(|new| new.0));
    let shown = &line[..=plies.max().unwrap_or(0)];
    let gain = |words: String, origin: Square| Effect::new(Topic::Gain, net, words).ringing([cell(origin)]);

    let promotion = ledger.promotions.iter().find(|new| promoted(new) * net > 0).filter(|_| grown * net > 0);
    let effect = match (promotion, won.first(), lost.first()) {
        (Some(&(0, pawn, piece)), ..) => {
            gain(format!("promote~ [{{your}} pawn] to a {}", name_of(piece)), pawn)
        }
        (Some(&(_, pawn, _)), ..) if net > 0 => {
            gain("get~ [{your} pawn] through to promote".into(), pawn).expected(PAWN)
        }
        (Some(&(_, pawn, _)), ..) => gain("let~ [{their} pawn] promote".into(), pawn).expected(PAWN),
        (_, Some(prize), _) if net > 0 && taken > 0 => {
            let prize_is_first = prize.ply == 0 && game.prey().iter().any(|prey| prey.0 == own.to);
            let won_words = bargain("{their}", &won, &lost);
            let effect = match fork(game, line[0], prize.origin) {
                _ if prize.ply == 0
                    && won.len() == 1
                    && lost.is_empty()
                    && has_just_taken_on(game, own.to) =>
                {
                    gain(format!("take~ {won_words} in return"), prize.origin)
                }
                _ if prize.ply == 0 => gain(format!("win~ {won_words}"), prize.origin),
                Some(other) if prize.ply == 2 => {
                    let names = [other, prize.origin].map(|square| name_on(&game.board, square));
                    let words = format!(
                        "fork~ [{}], winning {won_words}",
                        if names[0] == names[1] { format!("two {}s", names[0]) } else { listed(&names) }
                    );
                    Effect::new(Topic::Gain, net, words)
                        .ringing([other, prize.origin].map(cell))
                        .ringing([cell(prize.origin)])
                }
                _ => gain(format!("win~ {won_words}, with {} to come", prize.label), prize.origin),
            };
            effect.expected(if prize_is_first && won.len() == 1 { 0.0 } else { PAWN })
        }
        (_, _, Some(price)) if net < 0 && taken < 0 => {
            let (words, reply) = (bargain("{your}", &lost, &won), game.after(line[0]).move_label(line[1]));
            let way = if price.ply == 1 { reply } else { format!("{reply} and then {}", price.label) };
            gain(format!("lose~ {words} to {way}"), price.origin).expected(PAWN)
        }
        _ => return effects,
    };
    effects.push(effect.shown_by(shown));
    effects
}

/// The move as a capture, a trade or a sacrifice, whatever comes of it later.
fn first_capture(game: &Chess, ledger: &Ledger, line: &[Move]) -> Option<Effect> {
    let (from, at) = (unpack(line[0]).from, |ply| ledger.captures.iter().find(|capture| capture.ply == ply));
    let (mover, given) = (name_on(&game.board, from), at(1).filter(|reply| reply.origin == from));
    let even = |words: String, square| Effect::new(Topic::Gain, 0, words).ringing([cell(square)]);
    Some(match (at(0), given) {
        (Some(taken), Some(given)) if taken.piece == given.piece => {
            even(format!("trade~ [{mover}s]"), from).shown_by(&line[..2])
        }
        (Some(taken), Some(given)) if taken.worth() <= given.worth() => {
            even(format!("give~ [{{your}} {mover}] for a {}", name_of(taken.piece)), from)
                .shown_by(&line[..2])
        }
        (Some(taken), _) => even(format!("take~ [{{their}} {}]", name_of(taken.piece)), taken.origin),
        (None, Some(_)) => Effect {
            topic: Topic::Detail,
            ..even(format!("offer~ [{{your}} {mover}]"), from).shown_by(&line[..2])
        },
        (None, None) => return None,
    })
}

/// A pawn takes by changing its file, and any other capture sets the clock to 0.
fn has_just_taken_on(game: &Chess, square: Square) -> bool {
    let is_pawn = game.board.piece_on(square) == Some(Piece::Pawn);
    game.last.is_some_and(|last| {
        let was_pawn = is_pawn || last.promotion.is_some();
        last.to == square
            && if was_pawn { last.from.file() != square.file() } else { game.board.halfmove_clock() == 0 }
    })
}

/// If the piece that moves attacks the prize and also the king or a piece worth as much: that one's square.
fn fork(game: &Chess, step: Move, prize: Square) -> Option<Square> {
    let (board, landing, mover) =
        (game.after(step).board, game.landing(unpack(step)), game.board.side_to_move());
    let attacked = reach(&board, mover, board.piece_on(landing)?, landing) & board.colors(!mover);
    let worth = |square| board.piece_on(square).map_or(0, super::tactics::at_stake);
    let other = (attacked - prize.bitboard()).into_iter().max_by_key(|&square| worth(square));
    other.filter(|&other| attacked.has(prize) && worth(other) >= worth(prize).max(3))
}
