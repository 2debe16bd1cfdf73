//! Tetris. A move is the place where a piece locks. A person steers it there by SRS. Under the research rules an AI
//! drops it straight down, and under the players' rules it goes wherever the keys can take it.
//!
//! This file has the turn order. `pieces` and `board` have the geometry, `steering` the person's controls, `reach`
//! all that those lead to, `scoring` the points, `notation` and `reading` the text, and `features` and `presets` the
//! catalogue. `measuring` is the features' faster twin, written with `vector`, and `metrics` is what the arena
//! measures.

mod board;
mod effects;
mod facts;
mod features;
mod fumen;
mod measuring;
mod metrics;
mod notation;
mod picture;
mod pieces;
mod presets;
mod reach;
mod reading;
mod scoring;
mod steering;
#[cfg(test)]
mod tests;
mod vector;

use crate::error::Result;
use crate::game::{
    Actor, Capabilities, Capability, Cell, CellFacts, Drawing, Effect, Falling, Feature, Game, GameInfo,
    MeasureMoves, Metrics, Move, Notation, Options, Outcome, Picture, Rules, SkipsLine, Stat, Steer,
    Steering, Tactics, Totals,
};
use board::{Board, Overhang, RowSet};
use measuring::Measuring;
use picture::Colours;
use pieces::{Bag, Piece, Placement, Queue};
use reach::Reach;
use scoring::{Manner, Spin, Streak};

/// A Tetris position.
#[derive(Clone, Debug)]
pub struct Tetris {
    board: Board,
    queue: Queue,
    /// How many pieces a real game shows after the one in hand.
    preview: u8,
    /// `None` when pieces are drawn uniformly.
    bag: Option<Bag>,
    /// Points grow with the level, and a piece may stick out unless it [tops out](Board::lock_sticking_out).
    guideline: bool,
    /// `None` when only lines score.
    streak: Option<Streak>,
    /// The last piece's points at level 1, and those for its drop, which the level does not multiply.
    points: (u32, u8),
    hold: Option<Piece>,
    hold_used: bool,
    over: bool,
    /// Only the number of typed rows gave the height, so the text must keep the empty ones.
    height_from_rows: bool,
    /// The last piece and the rows that it cleared, both as they lay before clearing.
    placed: Option<Placement>,
    cleared: RowSet,
    colours: Option<Box<Colours>>,
}

/// A [`Move`], unpacked.
#[derive(Clone, Copy)]
enum Step {
    Place(Placement, Manner),
    /// A placement whose cells above the board are lost, as in the games that release 0.1.0 stored.
    PlaceCut(Placement),
    Deal(Piece),
    Hold,
}

/// Set in the byte of a packed placement's turn.
const CUT: u32 = 1 << 15;

// A packed placement has its piece's code in the low byte, which the other steps leave at 0.
impl From<Step> for Move {
    fn from(step: Step) -> Self {
        Move(match step {
            Step::Place(placement, manner) => placement.pack() | manner.pack(),
            Step::PlaceCut(placement) => placement.pack() | CUT,
            Step::Deal(piece) => u32::from(piece.code()) << 8,
            Step::Hold => 0,
        })
    }
}

impl From<Move> for Step {
    fn from(Move(packed): Move) -> Self {
        match Placement::unpack(packed & !(CUT | Manner::BITS)) {
            Some(placement) if packed & CUT == 0 => Step::Place(placement, Manner::unpack(packed)),
            Some(placement) => Step::PlaceCut(placement),
            None => Piece::from_code((packed >> 8) as u8).map_or(Step::Hold, Step::Deal),
        }
    }
}

impl Tetris {
    /// The piece to place now, unless the game is over or waits for a deal.
    fn in_hand(&self) -> Option<Piece> {
        self.queue.first().filter(|_| !self.over)
    }

    fn lines(&self) -> u32 {
        self.cleared.count_ones()
    }

    /// As much of a manner as counts, so that one move has one spelling.
    fn scored(&self, at: Placement, Manner { spin, drop }: Manner) -> Manner {
        let is_unusual = |&drop: &u8| drop != scoring::usual_drop(&self.board, at, spin);
        self.streak.map_or(Manner::default(), |_| Manner { spin, drop: drop.filter(is_unusual) })
    }

    fn place(&mut self, placement: Placement, Manner { spin, drop }: Manner) {
        let drop = self
            .streak
            .map_or(0, |_| drop.unwrap_or_else(|| scoring::usual_drop(&self.board, placement, spin)));
        self.queue.pop_front();
        self.hold_used = false;
        self.over = self.board.sticks_out(placement);
        self.placed = Some(placement);
        if self.over && self.guideline {
            let cleared = self.board.lock_sticking_out(placement);
            self.over = cleared.is_none();
            self.cleared = cleared.unwrap_or(0);
        } else {
            self.cleared = self.board.lock(placement);
        }
        let lines = self.lines();
        self.points = (
            self.streak
                .as_mut()
                .map_or(scoring::line_points(lines, Spin::None), |streak| streak.score(lines, spin)),
            drop,
        );
        if let Some(colours) = &mut self.colours {
            colours.lock(placement, self.cleared);
        }
    }

    #[inline(never)]
    fn reachable_moves(&self, piece: Piece, out: &mut Vec<Move>) {
        let reach = Reach::new(&self.board, piece);
        out.extend(reach.placements().map(|at| {
            let spin = self.streak.map_or(Spin::None, |_| reach.spin(&self.board, at));
            Move::from(Step::Place(at, Manner { spin, drop: None }))
        }));
    }

    /// Whether this placement leaves cells above a board that had none there.
    fn starts_overhang(&self, placement: Placement) -> bool {
        let mut board = self.board;
        self.guideline
            && board.sticks_out(placement)
            && !board.has_overhang()
            && board.lock_sticking_out(placement).is_some()
            && board.has_overhang()
    }

    fn deal(&mut self, piece: Piece) {
        self.queue.push_back(piece);
        self.bag = self.bag.map(|bag| bag.refilled().without(piece));
    }

    fn steer(&self, piece: Option<u32>, input: Steer, totals: &Totals) -> Option<Falling> {
        Some(steering::steer(self, self.in_hand()?, piece, input, level(totals)))
    }

    fn swap_with_hold(&mut self) {
        if let Some(held) = std::mem::replace(&mut self.hold, self.queue.pop_front()) {
            self.queue.push_front(held);
        }
        self.hold_used = true;
        self.placed = None;
        self.cleared = 0;
    }
}

fn level(totals: &Totals) -> u64 {
    1 + totals.lines / 10
}

impl Rules for Tetris {
    fn actor(&self) -> Actor {
        match self.in_hand() {
            Some(_) => Actor::Player(0),
            None if self.over => Actor::Nobody(Outcome::Lost(0)),
            None => Actor::Chance,
        }
    }

    fn moves(&self, out: &mut Vec<Move>) {
        let Some(piece) = self.in_hand() else { return };
        if self.guideline {
            return self.reachable_moves(piece, out);
        }
        for turn in 0..piece.distinct_turns() {
            let (shape, first) = (piece.shape(turn), out.len());
            let floors = self.board.floors(shape);
            // A loop of fixed length is quicker, even though its last drops lie beyond the wall.
            out.extend(
                (0..floors.len()).map(|x| Move(Placement { piece, turn, x: x as u8, y: floors[x] }.pack())),
            );
            out.truncate(first + self.board.width() + 1 - usize::from(shape.width));
        }
    }

    fn chances(&self, out: &mut Vec<(Move, f64)>) {
        let deal = |piece, count: usize| (Step::Deal(piece).into(), 1.0 / count as f64);
        match self.bag.map(Bag::refilled) {
            _ if self.over => {}
            None => out.extend(Piece::all().map(|piece| deal(piece, 7))),
            Some(bag) => out.extend(bag.pieces().map(|piece| deal(piece, bag.pieces().count()))),
        }
    }

    fn wants_deal(&self) -> bool {
        !self.over && self.queue.len() <= self.preview.into()
    }

    fn play(&mut self, step: Move) {
        match step.into() {
            Step::Place(placement, manner) => self.place(placement, manner),
            Step::PlaceCut(placement) => {
                self.place(placement, Manner::default());
                self.board = self.board.with_overhang(Overhang::default());
            }
            Step::Deal(piece) => self.deal(piece),
            Step::Hold => self.swap_with_hold(),
        }
    }

    fn hold_move(&self) -> Option<Move> {
        self.in_hand().filter(|_| !self.hold_used).map(|_| Step::Hold.into())
    }

    fn count_move(&self, totals: &mut Totals) {
        if self.placed.is_some() && !self.over {
            let factor = if self.guideline { level(totals) } else { 1 };
            // Totals may come from a file, with any numbers in them.
            totals.moves = totals.moves.saturating_add(1);
            totals.lines = totals.lines.saturating_add(self.lines().into());
            let points = factor.saturating_mul(self.points.0.into()).saturating_add(self.points.1.into());
            totals.points = totals.points.saturating_add(points);
        }
    }
}

impl Notation for Tetris {
    fn text(&self) -> String {
        self.text_with(&self.codes()) + if self.over { " over" } else { "" }
    }

    fn text_with(&self, cells: &[u8]) -> String {
        notation::position_text(self, cells)
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        notation::read_move(self, text).map(Move::from)
    }

    fn move_text(&self, step: Move) -> String {
        notation::step_text(self, step.into())
    }

    fn move_label(&self, step: Move) -> String {
        notation::step_label(&self.board, step.into())
    }

    fn prompt(&self) -> String {
        match self.in_hand() {
            Some(piece) => format!("Place the {}", piece.letter()),
            None if self.over => "Game over".into(),
            None => "Next piece".into(),
        }
    }
}

impl Drawing for Tetris {
    fn cell_facts(&self) -> Option<&dyn CellFacts> {
        Some(self)
    }

    fn picture(&self) -> Picture {
        self.draw()
    }

    fn move_cells(&self, step: Move) -> Vec<Cell> {
        match step.into() {
            Step::Place(placement, _) | Step::PlaceCut(placement) => {
                self.board.piece_cells(placement).collect()
            }
            Step::Deal(_) | Step::Hold => Vec::new(),
        }
    }

    fn stats(&self, totals: &Totals) -> Vec<Stat> {
        let stat = |name, value: u64| Stat { name, value: value as f64 };
        vec![
            stat("points", totals.points),
            stat("lines", totals.lines),
            stat("level", level(totals)),
            stat("pieces", totals.moves),
        ]
    }

    fn strip(&mut self) {
        self.colours = None;
    }
}

impl Tactics for Tetris {}

impl Capabilities for Tetris {
    /// On the usual board a good formula never loses.
    fn tournament_rules(&self) -> &'static str {
        "games=500 work=100 size=10x6"
    }

    fn metrics(&self) -> Option<&dyn Metrics> {
        Some(self)
    }

    fn fumen(&self) -> Option<Result<String>> {
        Some(fumen::write(&self.draw()))
    }

    fn normaliser(&self, feature: &str) -> Option<&'static str> {
        features::normaliser(feature)
    }

    fn formula_to_learn(&self) -> Option<&'static str> {
        Some(
            "-landing_height + eroded_cells - row_transitions - column_transitions - holes - wells - hole_depth \
             - rows_with_holes + diversity",
        )
    }
}

impl Game for Tetris {
    const INFO: &'static GameInfo = &GameInfo {
        options: &["size", "bag", "preview", "guideline", "bonuses"],
        chance: Some("Next piece"),
        capabilities: &[Capability::Steering, Capability::Fumen, Capability::Normalising],
        ..GameInfo::new("tetris", "Tetris", &["Player"], presets::PRESETS)
    };
    const FEATURES: &'static [Feature<Self>] = features::FEATURES;
    const SKIPS_LINE: Option<SkipsLine> =
        Some(|text, options| !fumen::is_fumen(text) && reading::has_title(text, options));

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        effects::effects(self, line)
    }

    fn start(options: &Options) -> Result<Self> {
        Self::read("", options)
    }

    fn read(text: &str, options: &Options) -> Result<Self> {
        reading::position(fumen::read(text)?.as_deref().unwrap_or(text), options)
    }

    const STEER: Option<Steering<Self>> = Some(Self::steer);
    const MEASURE_MOVES: Option<MeasureMoves<Self>> = Some(|game, moves, wanted, features| {
        let Some(piece) = game.in_hand().filter(|_| !game.board.has_overhang()) else { return u64::MAX };
        vector::run(Measuring { board: &game.board, piece, moves, wanted, features })
    });

    fn constants(&self) -> Vec<(&'static str, &'static str, f64)> {
        let (width, height) = (self.board.width() as f64, self.board.height() as f64);
        vec![
            ("width", "The number of columns on the board.", width),
            ("height", "The number of rows on the board.", height),
            ("area", "The number of cells on the board.", width * height),
        ]
    }
}
