//! A scripted game's position, which asks its rulebook.

use super::{Board, MAX_CHANCES, Numbers, Script, Standing, Step, effects, next_id};
use crate::error::{Error, Result};
use crate::game::{
    Actor, Capabilities, Effect, Feature, Game, GameInfo, Goal, Kind, MOVE_SLOTS, Marks, Metric, Metrics,
    Move, Options, Outcome, Rules, Share, Side, Sink, Tactics, Theme, Totals, feature, hash,
};
use std::sync::{Arc, OnceLock};

/// A move is its place in the script's list, and above that its slot for the search's aids.
const SLOT_SHIFT: u32 = 16;

#[derive(Clone)]
pub struct Scripted {
    pub(super) script: Arc<Script>,
    pub(super) board: Arc<Board>,
    /// The last move of a player, and the board that it was made on.
    pub(super) last: Option<(Move, Arc<Board>)>,
}

impl Script {
    /// The position that `text` spells, or the start.
    pub fn open(self: &Arc<Self>, text: Option<&str>) -> Result<Scripted> {
        Ok(self.position(text.map_or(Ok(self.start.clone()), |text| self.read(text))?))
    }

    fn position(self: &Arc<Self>, values: Vec<f64>) -> Scripted {
        let id = next_id();
        let standing = self.sure(&values, self.rulebook.standing(Numbers { id, values: &values }));
        let board = Arc::new(Board { id, values, standing, chances: 0, steps: OnceLock::new() });
        Scripted { script: self.clone(), board, last: None }
    }

    pub(super) fn step<'a>(&self, board: &'a Board, step: Move) -> &'a Step {
        let steps =
            board.steps.get_or_init(|| self.sure(&board.values, self.rulebook.steps(board.numbers())));
        let changed = || {
            Error::new("The moves on one board were not the same twice. Rules cannot draw random numbers.")
        };
        self.sure(&board.values, steps.get(index_of(step)).ok_or_else(changed))
    }

    /// The side whose turn it is, or will be after chance.
    pub(super) fn turn(&self, board: &Board) -> Side {
        Side::from(board.values[self.size.cells()] < 0.0)
    }
}

fn index_of(Move(code): Move) -> usize {
    (code % (1 << SLOT_SHIFT)) as usize
}

/// 1 for the first side and −1 for the second, as a script has them.
pub(super) fn sign(side: Side) -> i32 {
    1 - 2 * i32::from(side)
}

impl Scripted {
    /// What each of a script's own features starts from. `measure` and `mark` never call it.
    pub(super) const OWN: Feature<Self> = feature!(material, Board, "", "");
    pub(super) const BUILT_IN: [Feature<Self>; 2] = [
        feature!(
            material,
            Board,
            "lead in pieces",
            "My pieces less the opponent's. A count stands for so many."
        )
        .of(Theme::Material)
        .compares(Share::All, "leave~ {you} more pieces, against {their}, than {rival}"),
        feature!(
            playouts,
            Board,
            "result of random games",
            "The mean result of about 20 random games from here."
        )
        .costing(2_000)
        .compares(Share::All, "lead~ to better random games than {rival}"),
    ];

    pub(super) fn cells(&self) -> &[f64] {
        &self.board.values[..self.script.size.cells()]
    }

    pub(super) fn is_alone(&self) -> bool {
        self.script.info.sides.len() == 1
    }

    fn sure<T>(&self, answer: Result<T>) -> T {
        self.script.sure(&self.board.values, answer)
    }

    fn weigh_steps(&self, mut visit: impl FnMut(u32, f64)) {
        let mut index = 0;
        self.sure(self.script.rulebook.weigh_steps(self.board.numbers(), &mut |weight| {
            visit(index, weight);
            index += 1;
        }));
    }

    /// The script's own, or else 1 for a win and 0 for any other end.
    pub(super) fn score(&self) -> f64 {
        match self.script.has_score {
            true => self.sure(self.script.rulebook.score(self.board.numbers())),
            false => f64::from(self.board.standing == Standing::Over(1)),
        }
    }
}

fn material(game: &Scripted, me: Side, sink: &mut impl Sink) {
    for (cell, &value) in (0..).zip(game.cells()).filter(|cell| *cell.1 != 0.0) {
        let amount = if game.script.look.pieces.is_empty() { value } else { game.script.owner(value) };
        sink.mark(Kind::Cell, [cell], amount * f64::from(sign(me)));
    }
}

fn playouts(game: &Scripted, me: Side, sink: &mut impl Sink) {
    crate::game::playouts(game, me, 20, sink);
}

impl Rules for Scripted {
    fn actor(&self) -> Actor {
        match self.board.standing {
            Standing::Player => Actor::Player(self.script.turn(&self.board)),
            Standing::Chance => Actor::Chance,
            // Alone, a game that has merely ended is worth what the formula makes of it.
            Standing::Over(0) => Actor::Nobody(if self.is_alone() { Outcome::Rated } else { Outcome::Draw }),
            Standing::Over(result) => Actor::Nobody(Outcome::Lost((result > 0).into())),
        }
    }

    fn moves(&self, out: &mut Vec<Move>) {
        if self.board.standing == Standing::Player {
            self.weigh_steps(|index, slot| {
                out.push(Move((slot as u32 % MOVE_SLOTS as u32) << SLOT_SHIFT | index))
            });
        }
    }

    fn chances(&self, out: &mut Vec<(Move, f64)>) {
        if self.board.standing == Standing::Chance {
            self.weigh_steps(|index, share| out.push((Move(index), share)));
        }
    }

    fn play(&mut self, step: Move) {
        let (script, before) = (&self.script, &self.board);
        let (id, mut values) = (next_id(), vec![0.0; before.values.len()]);
        let standing = self.sure(script.rulebook.play(before.numbers(), index_of(step), id, &mut values));
        let chances = if before.standing == Standing::Chance { before.chances + 1 } else { 0 };
        if chances > MAX_CHANCES {
            script.stop(
                &values,
                Error::new(format!("Chance has acted {MAX_CHANCES} times in a row, and goes on.")),
            );
        }
        if let Some(&gap) = script.look.gaps.iter().find(|&&gap| values[usize::from(gap)] != 0.0) {
            script.stop(
                &before.values,
                Error::new(format!("play has filled cell {gap}, which is no part of the board.")),
            );
        }
        let board = Arc::new(Board { id, values, standing, chances, steps: OnceLock::new() });
        let before = std::mem::replace(&mut self.board, board);
        if chances == 0 {
            self.last = Some((step, before));
        }
    }

    fn last_mover(&self) -> Side {
        match &self.last {
            Some((_, before)) => self.script.turn(before),
            None => self.script.turn(&self.board) ^ Side::from(!self.is_alone()),
        }
    }

    /// A hash, since a position takes more than 64 bits. Every number of a board fits in 32.
    fn key(&self) -> Option<u64> {
        let word =
            |pair: &[f64]| pair.iter().fold(0, |word, &value| word << 32 | u64::from(value as i32 as u32));
        Some(hash(self.board.values.chunks(2).map(word)))
    }
}

impl Tactics for Scripted {
    fn move_slot(&self, Move(code): Move) -> usize {
        (code >> SLOT_SHIFT) as usize
    }
}

impl Metrics for Scripted {
    fn list(&self) -> &'static [Metric] {
        const { &[Metric::new("score"), Metric::new("moves")] }
    }

    fn values(&self, totals: &Totals, _: [u64; 2]) -> Vec<f64> {
        vec![self.score(), totals.moves as f64]
    }

    fn goal(&self) -> (Goal, u64) {
        (Goal::Reach(0), 1)
    }
}

impl Capabilities for Scripted {
    fn metrics(&self) -> Option<&dyn Metrics> {
        self.is_alone().then_some(self)
    }

    /// Nothing is known of the game, and more could decide a short one.
    fn opening_moves(&self) -> u64 {
        2
    }

    fn tournament_rules(&self) -> &'static str {
        "games=10"
    }
}

impl Game for Scripted {
    /// All that a script may be, for the search. Each has an `own_info`.
    const INFO: &'static GameInfo =
        &GameInfo { options: &["script"], chance: Some("Chance"), ..GameInfo::new("", "", &["", ""], &[]) };
    const FEATURES: &'static [Feature<Self>] = &[];

    fn own_info(&self) -> &'static GameInfo {
        self.script.info
    }

    fn own_features(&self) -> &'static [Feature<Self>] {
        self.script.features
    }

    fn measure(&self, feature: usize, side: Side) -> f64 {
        match feature < self.script.own_features {
            true => self.sure(self.script.rulebook.measure(self.board.numbers(), feature, sign(side))),
            false => self.script.features[feature].value(self, side),
        }
    }

    fn mark(&self, feature: usize, side: Side, marks: &mut Marks) {
        match feature < self.script.own_features {
            true => {
                marks.0 = self.sure(self.script.rulebook.marks(self.board.numbers(), feature, sign(side)))
            }
            false => (self.script.features[feature].marks)(self, side, marks),
        }
    }

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        effects::effects(self, line)
    }

    fn restarted(&self) -> Self {
        self.script.position(self.script.start.clone())
    }

    /// Only an engine that holds the script can open one.
    fn start(_: &Options) -> Result<Self> {
        Err(Error::new(
            "This game's rules are a script. Scripts run in the browser's sandbox: in the lab, in an embed or a figure, \
             and in plyground-render.",
        ))
    }

    fn read(_: &str, options: &Options) -> Result<Self> {
        Self::start(options)
    }
}
