//! Chess. The moves come from the cozy-chess crate; this file adds the draws and a search's order of
//! moves. `fen`, `pgn` and `pgn_tokens` read positions, `record` keeps and writes games, `tables` keeps the
//! piece-square tables up to date, and `tactics` guides a search. `features` and `presets` are the catalogue. The
//! features in `positional`, `pawns`, `kings` and `endings` share a `survey` of the board. `effects` and `trades` say
//! what a move does.

mod effects;
#[cfg(test)]
mod ending_tests;
mod endings;
mod facts;
mod features;
mod fen;
mod king_and_pawn;
mod kings;
mod pawns;
mod pgn;
mod pgn_tokens;
mod positional;
mod presets;
mod record;
mod survey;
mod tables;
mod tactics;
#[cfg(test)]
mod tests;
mod trades;

use crate::error::Result;
use crate::game::{
    Actor, Bulk, Capabilities, Capability, Cell, CellFacts, Drawing, Effect, Feature, Game, GameInfo,
    LineSums, Move, Notation, Options, Outcome, Pgn, Picture, RootTables, Rules, Side, Total, Transcript,
};
use cozy_chess::{self as rules, BitBoard, Board, Color, Piece, Square};
use std::sync::Arc;
use tables::Tables;

const NAMES: [&str; 2] = ["White", "Black"];
/// In pawns, in the order of [`Piece::ALL`]. After Giambattista Lolli.
const WORTHS: [i32; 6] = [1, 3, 3, 5, 9, 0];
/// In a quiescence search, the choice to capture no more.
const STAND: Move = Move(1 << 15);
/// A null move, which only a search makes.
const PASS: Move = Move(1 << 15 | 1);

/// This many plies without a capture or a pawn move are a draw.
const MAX_CLOCK: u8 = 100;
/// The fewest plies in which a position can come back.
const CYCLE: u32 = 4;

/// The positions since the last capture or pawn move, the latest first.
#[derive(Debug)]
struct Past {
    hash: u64,
    earlier: Option<Arc<Past>>,
}

#[derive(Clone, Debug)]
pub struct Chess {
    board: Board,
    actor: Actor,
    past: Option<Arc<Past>>,
    /// How often this position is in the past.
    repeats: u8,
    /// If it is, how many plies ago it last was.
    last_seen: u8,
    /// The sum of the hashes of the positions that have come up twice, this one included.
    repeated: u32,
    /// The PGN that it was read from, until a move is played.
    record: Option<Arc<String>>,
    last: Option<rules::Move>,
    /// [`STAND`] has been played.
    stands: bool,
    tables: Tables,
}

fn pack(step: rules::Move) -> Move {
    Move(step.from as u32 | (step.to as u32) << 6 | step.promotion.map_or(0, |piece| piece as u32) << 12)
}

#[inline]
fn unpack(Move(code): Move) -> rules::Move {
    let square = |shift: u32| Square::index((code >> shift & 63) as usize);
    rules::Move {
        from: square(0),
        to: square(6),
        promotion: Piece::try_index((code >> 12 & 7) as usize).filter(|&piece| piece != Piece::Pawn),
    }
}

#[inline(always)]
fn colour(side: Side) -> Color {
    Color::index(usize::from(side & 1))
}

/// White plays up the page.
fn cell(square: Square) -> Cell {
    square as Cell ^ 56
}

impl Chess {
    fn new(board: Board) -> Self {
        let mut game = Self {
            tables: Tables::new(&board),
            board,
            actor: Actor::Player(0),
            past: None,
            repeats: 0,
            last_seen: 0,
            repeated: 0,
            record: None,
            last: None,
            stands: false,
        };
        game.actor = game.judge();
        game
    }

    fn turn(&self) -> Side {
        self.board.side_to_move() as Side
    }

    /// Where the side to move can capture en passant, which is all that makes such a position a new one.
    fn en_passant(&self) -> BitBoard {
        let us = self.board.side_to_move();
        let Some(to) =
            self.board.en_passant().map(|file| Square::new(file, rules::Rank::Sixth.relative_to(us)))
        else {
            return BitBoard::EMPTY;
        };
        let mut takers =
            (rules::get_pawn_attacks(to, !us) & self.board.colored_pieces(us, Piece::Pawn)).into_iter();
        if takers.any(|from| self.board.is_legal(rules::Move { from, to, promotion: None })) {
            to.bitboard()
        } else {
            BitBoard::EMPTY
        }
    }

    fn hash(&self) -> u64 {
        if self.en_passant().is_empty() { self.board.hash_without_ep() } else { self.board.hash() }
    }

    fn past_hashes(&self) -> impl Iterator<Item = u64> {
        std::iter::successors(self.past.as_deref(), |past| past.earlier.as_deref()).map(|past| past.hash)
    }

    /// Adds the position that has just been left to the past, unless it can no longer matter.
    fn remember(&mut self, hash: u64) {
        let clock = self.board.halfmove_clock();
        if !(1..MAX_CLOCK).contains(&clock) {
            return self.forget();
        }
        self.past = Some(Arc::new(Past { hash, earlier: self.past.take() }));
        self.repeats = 0;
        if u32::from(clock) >= CYCLE {
            let own = self.hash();
            let (mut repeats, mut last_seen) = (0, 0);
            for (_, plies) in self.past_hashes().zip(1..).filter(|past| past.0 == own) {
                (repeats, last_seen) = (repeats + 1, if repeats == 0 { plies } else { last_seen });
            }
            (self.repeats, self.last_seen) = (repeats, last_seen);
            self.repeated = self.repeated.wrapping_add(if self.repeats == 1 { own as u32 } else { 0 });
        }
    }

    fn forget(&mut self) {
        self.past = None;
        self.repeats = 0;
        self.repeated = 0;
    }

    fn judge(&self) -> Actor {
        let can_move = self.board.generate_moves(|_| true);
        match can_move {
            false if !self.board.checkers().is_empty() => Actor::Nobody(Outcome::Lost(self.turn())),
            true if self.draw_by_rule().is_none() => Actor::Player(self.turn()),
            _ => Actor::Nobody(Outcome::Draw),
        }
    }

    fn draw_by_rule(&self) -> Option<&'static str> {
        let Self { board, .. } = self;
        let (bishops, others) = (board.pieces(Piece::Bishop), board.occupied() ^ board.pieces(Piece::King));
        let of_one_shade =
            bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_subset(BitBoard::LIGHT_SQUARES);
        if (others == bishops && of_one_shade) || (others == board.pieces(Piece::Knight) && others.len() == 1)
        {
            Some("Drawn: neither side has the pieces to mate.")
        } else if board.halfmove_clock() >= MAX_CLOCK {
            Some("Drawn after fifty moves without a capture or a pawn move. Here no claim is needed.")
        } else if self.repeats >= 2 {
            Some("Drawn, since the position has come up three times. Here no claim is needed.")
        } else {
            None
        }
    }

    /// Captures first: the greatest victim, and then the least attacker. That makes alpha-beta cut soonest.
    fn list(&self, only_captures: bool, out: &mut Vec<Move>) {
        let (board, first) = (&self.board, out.len());
        let (theirs, en_passant) = (board.colors(!board.side_to_move()), self.en_passant());
        board.generate_moves(|mut moves| {
            if only_captures {
                moves.to &= theirs
                    | if moves.piece == Piece::Pawn {
                        en_passant | BitBoard(0xff00_0000_0000_00ff)
                    } else {
                        BitBoard::EMPTY
                    };
            }
            if moves.piece != Piece::Pawn {
                out.extend(
                    (moves.to - theirs)
                        .into_iter()
                        .map(|to| Move(255 << 16 | moves.from as u32 | (to as u32) << 6)),
                );
                moves.to &= theirs;
            }
            for step in moves
                .into_iter()
                .filter(|step| !only_captures || step.promotion.is_none_or(|piece| piece == Piece::Queen))
            {
                let victim = if theirs.has(step.to) { board.piece_on(step.to) } else { None };
                let gain: i32 =
                    victim.into_iter().chain(step.promotion).map(|piece| WORTHS[piece as usize]).sum();
                let merit = if gain == 0 { 0 } else { 8 * gain as u32 + 7 - moves.piece as u32 };
                out.push(Move((255 - merit) << 16 | pack(step).0));
            }
            false
        });
        out[first..].sort_unstable_by_key(|step| step.0);
        out[first..].iter_mut().for_each(|step| step.0 &= 0xffff);
    }

    /// The crate writes castling as the king taking its own rook.
    fn landing(&self, step: rules::Move) -> Square {
        match self.board.colors(self.board.side_to_move()).has(step.to) {
            true => Square::new(
                if step.to > step.from { rules::File::G } else { rules::File::C },
                step.from.rank(),
            ),
            false => step.to,
        }
    }

    fn quiescence_moves(&self, out: &mut Vec<Move>) {
        let first = out.len();
        if !self.stands {
            self.list(true, out);
        }
        if out.len() > first {
            out.insert(first, STAND);
        }
    }

    fn codes(&self) -> Vec<u8> {
        let code =
            |square| Some(1 + self.board.piece_on(square)? as u8 + 6 * self.board.color_on(square)? as u8);
        (0..64).map(|cell| code(Square::index(cell ^ 56)).unwrap_or(0)).collect()
    }
}

impl Rules for Chess {
    #[inline]
    fn actor(&self) -> Actor {
        self.actor
    }

    fn moves(&self, out: &mut Vec<Move>) {
        self.list(false, out);
    }

    fn play(&mut self, step: Move) {
        self.record = None;
        self.stands = step == STAND;
        if self.stands {
            return;
        }
        if step == PASS {
            self.board = self.board.null_move().unwrap_or_else(|| self.board.clone());
            self.last = None;
            self.forget();
            self.actor = self.judge();
            return;
        }
        let (before, hash, step) = (self.board.clone(), self.hash(), unpack(step));
        self.last = Some(rules::Move { to: self.landing(step), ..step });
        self.board.play_unchecked(step);
        self.remember(hash);
        self.tables.follow(&before, &self.board);
        self.actor = self.judge();
    }

    fn reroot(&mut self) {
        self.tables = Tables::new(&self.board);
    }

    fn last_mover(&self) -> Side {
        self.turn() ^ 1
    }

    /// A hash, which leaves out how often the position has come up.
    fn key(&self) -> Option<u64> {
        Some(self.board.hash() ^ u64::from(self.stands))
    }

    /// A position that has come up twice is one visit from a draw, and one that has come up once is two.
    fn history_key(&self, plies: u32) -> u32 {
        let clock = u32::from(self.board.halfmove_clock());
        let near_limit = if clock + plies >= u32::from(MAX_CLOCK) { clock } else { 0 };
        let repeatable = match plies > CYCLE {
            true => self.past_hashes().fold(0, u64::wrapping_add) as u32,
            false => self.repeated,
        };
        repeatable.wrapping_add(near_limit)
    }

    /// Over the board a draw by rule must be claimed.
    fn play_on(&mut self) {
        if self.actor == Actor::Nobody(Outcome::Draw) && self.board.generate_moves(|_| true) {
            self.actor = Actor::Player(self.turn());
        }
    }

    fn caveat(&self) -> Option<&'static str> {
        self.draw_by_rule().filter(|_| self.actor == Actor::Nobody(Outcome::Draw))
    }
}

impl Notation for Chess {
    fn text(&self) -> String {
        self.board.to_string()
    }

    fn record(&self) -> Option<String> {
        self.record.as_deref().cloned()
    }

    fn text_with(&self, cells: &[u8]) -> String {
        fen::write(cells, &self.codes(), &self.board)
    }

    fn diagram(&self, text: &str) -> Option<Result<Vec<u8>>> {
        fen::find(text).map(|fen| fen::read_diagram(fen.split(' ').next().unwrap_or_default()))
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        pgn::read_move(self, text)
    }

    fn move_text(&self, step: Move) -> String {
        let own = unpack(step);
        match step {
            STAND => "stand".into(),
            PASS => "pass".into(),
            _ => rules::Move { to: self.landing(own), ..own }.to_string(),
        }
    }

    fn move_label(&self, step: Move) -> String {
        match step {
            STAND => "No capture".into(),
            PASS => "Passing".into(),
            _ => rules::util::display_san_move(&self.board, unpack(step)).to_string(),
        }
    }

    fn move_spellings(&self, step: Move) -> Vec<String> {
        pgn::spellings(self, step)
    }

    fn prompt(&self) -> String {
        format!("{} moves", NAMES[usize::from(self.turn())])
    }
}

impl Drawing for Chess {
    fn cell_facts(&self) -> Option<&dyn CellFacts> {
        Some(self)
    }

    fn picture(&self) -> Picture {
        let (cells, last) =
            (self.codes(), self.last.filter(|_| !self.stands).map(|step| (cell(step.from), cell(step.to))));
        let checked =
            (!self.board.checkers().is_empty()).then(|| cell(self.board.king(self.board.side_to_move())));
        Picture {
            width: 8,
            height: 8,
            placed: last.iter().map(|last| last.1).collect(),
            slides: last.iter().map(|&(from, to)| (from, to, cells[usize::from(to)])).collect(),
            accents: checked.into_iter().collect(),
            cells,
            ..Picture::default()
        }
    }

    fn piece_name(&self, cell: Cell) -> Option<String> {
        self.board
            .piece_on(Square::try_index(usize::from(cell ^ 56))?)
            .map(|piece| facts::name_of(piece).into())
    }

    fn strip(&mut self) {
        self.record = None;
    }

    /// Where it starts, and where it lands.
    fn move_cells(&self, step: Move) -> Vec<Cell> {
        if step == STAND || step == PASS {
            Vec::new()
        } else {
            vec![cell(unpack(step).from), cell(self.landing(unpack(step)))]
        }
    }
}

impl Capabilities for Chess {
    /// Its games are long, and its positions slow.
    fn tournament_rules(&self) -> &'static str {
        "games=10"
    }

    fn piece_tables(&self) -> Option<&dyn RootTables> {
        Some(self)
    }

    fn pgn(&self) -> Option<&dyn Pgn> {
        Some(self)
    }

    fn transcript(&self, text: &str) -> Option<Transcript> {
        self.record.as_ref().and_then(|_| self.read_pgn(text).ok())
    }

    fn move_cost(&self) -> f64 {
        5.0
    }
}

impl RootTables for Chess {
    fn tables(&self, side: Side) -> Vec<(&'static str, Vec<f64>)> {
        let table = |piece| {
            (0..64)
                .map(|cell| self.tables.root_worth(colour(side), piece, Square::index(cell ^ 56)))
                .collect()
        };
        Piece::ALL.into_iter().map(|piece| (facts::name_of(piece), table(piece))).collect()
    }

    fn staleness(&self, side: Side) -> f64 {
        let mut total = Total::default();
        features::stale(self, side, &mut total);
        total.0
    }
}

impl Game for Chess {
    const INFO: &'static GameInfo = &GameInfo {
        noun: "chess",
        capabilities: &[Capability::Quiescence, Capability::PieceTables],
        aids: "forcing extensions null_move futility",
        // As lichess.org publishes it, for a pawn.
        log_odds: Some(0.368),
        ..GameInfo::new("chess", "Chess", &NAMES, presets::PRESETS)
    };
    const FEATURES: &'static [Feature<Self>] = features::FEATURES;
    const QUIESCENCE_MOVES: Option<fn(&Self, &mut Vec<Move>)> = Some(Self::quiescence_moves);

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        effects::effects(self, line)
    }

    fn start(_: &Options) -> Result<Self> {
        Ok(Self::new(Board::default()))
    }

    fn read(text: &str, _: &Options) -> Result<Self> {
        pgn::read_game_or_fen(text)
    }

    fn bulk(weights: &mut [f64], _: LineSums) -> Option<Box<dyn Bulk<Self>>> {
        survey::bulk(weights)
    }
}
