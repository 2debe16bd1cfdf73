//! A position with its game's type hidden. Only the search is compiled once for each game; the
//! rest of the engine works through this, which keeps the download small.

use super::strategy::WITHOUT;
use crate::error::Result;
use crate::formula::Formula;
use crate::game::{
    Actor, Cell, Effect, Falling, FeatureInfo, Game, GameInfo, Marks, Move, Outcome, Position, Preset,
    RawMark, Side, Steer, Totals,
};
use crate::text::same_name;

pub trait AnyPosition: Position + Send + Sync {
    fn info(&self) -> &'static GameInfo;
    fn boxed(&self) -> Box<dyn AnyPosition>;
    /// See [`Game::restarted`] and [`Game::OUTGROWN`].
    fn at_start(&self) -> Box<dyn AnyPosition>;
    fn outgrown(&self) -> Option<Box<dyn Position>>;
    fn features(&self) -> Vec<FeatureInfo>;
    fn constants(&self) -> Vec<(&'static str, &'static str, f64)>;
    fn feature_value(&self, feature: usize, side: Side) -> f64;
    fn feature_marks(&self, feature: usize, side: Side) -> Vec<RawMark>;
    /// Each if-then rule's name and description.
    fn rules(&self) -> Vec<(&'static str, &'static str)>;
    fn rule_allows(&self, rule: usize, step: Move) -> bool;
    /// No threat hangs over it, and this move takes nothing.
    fn is_calm(&self, step: Move) -> bool;
    /// There is no threat to answer, and no capture that pays or breaks even.
    fn is_settled(&self) -> bool;
    fn effects(&self, line: &[Move]) -> Vec<Effect>;
    /// It has turned or mirrored twins, which a search can take for one.
    fn has_symmetry(&self) -> bool;
    /// See [`Game::QUIESCENCE_MOVES`] and [`Game::STEER`].
    fn quiescence_moves(&self, out: &mut Vec<Move>);
    fn steer(&self, piece: Option<u32>, input: Steer, totals: &Totals) -> Option<Falling>;
}

impl<G: Game> AnyPosition for G {
    fn info(&self) -> &'static GameInfo {
        self.own_info()
    }

    fn boxed(&self) -> Box<dyn AnyPosition> {
        Box::new(self.clone())
    }

    fn at_start(&self) -> Box<dyn AnyPosition> {
        Box::new(self.restarted())
    }

    fn outgrown(&self) -> Option<Box<dyn Position>> {
        G::OUTGROWN?(self)
    }

    fn features(&self) -> Vec<FeatureInfo> {
        self.own_features().iter().map(|feature| feature.info).collect()
    }

    fn constants(&self) -> Vec<(&'static str, &'static str, f64)> {
        Game::constants(self)
    }

    fn feature_value(&self, feature: usize, side: Side) -> f64 {
        self.measure(feature, side)
    }

    fn feature_marks(&self, feature: usize, side: Side) -> Vec<RawMark> {
        let mut marks = Marks::default();
        self.mark(feature, side, &mut marks);
        marks.0
    }

    fn rules(&self) -> Vec<(&'static str, &'static str)> {
        self.own_rules().iter().map(|rule| (rule.name, rule.description)).collect()
    }

    fn rule_allows(&self, rule: usize, step: Move) -> bool {
        (self.own_rules()[rule].allows)(self, step)
    }

    fn is_calm(&self, step: Move) -> bool {
        !self.is_forced() && self.is_quiet(step)
    }

    fn is_settled(&self) -> bool {
        let mut captures = Vec::new();
        self.quiescence_moves(&mut captures);
        let mut promises = vec![0; captures.len()];
        self.promises(&captures, 0, &mut promises);
        !self.is_forced() && promises.iter().all(|&promise| promise <= 0)
    }

    fn effects(&self, line: &[Move]) -> Vec<Effect> {
        Game::effects(self, line)
    }

    fn has_symmetry(&self) -> bool {
        self.symmetric_key().is_some()
    }

    fn quiescence_moves(&self, out: &mut Vec<Move>) {
        G::QUIESCENCE_MOVES.inspect(|list| list(self, out));
    }

    fn steer(&self, piece: Option<u32>, input: Steer, totals: &Totals) -> Option<Falling> {
        G::STEER?(self, piece, input, totals)
    }
}

impl dyn AnyPosition {
    pub fn after(&self, step: Move) -> Box<dyn AnyPosition> {
        let mut next = self.boxed();
        next.play(step);
        next
    }

    /// The value of each of a formula's terms.
    pub fn term_values(&self, formula: &Formula, side: Side) -> Vec<f64> {
        formula.term_values(&formula.measure(self, side, &|feature| self.feature_value(feature, side)))
    }

    /// The formula's value, or why it has none.
    pub fn value(&self, formula: &Formula, side: Side) -> Result<f64> {
        let features = formula.measure(self, side, &|feature| self.feature_value(feature, side));
        let value: f64 = formula.term_values(&features).iter().sum();
        if value.is_finite() { Ok(value) } else { Err(formula.not_finite(&features, &self.text())) }
    }

    /// The board's width and height, and a number that only boards of this game and size have.
    pub fn shape(&self) -> (usize, usize, u32) {
        let (width, height) = self.cell_facts().map_or((0, 0), |_| {
            let picture = self.picture();
            (picture.width, picture.height)
        });
        let game =
            self.info().name.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        (width as usize, height as usize, game << 16 ^ width << 8 ^ height)
    }

    /// The board's width, and the lines that matter in the game, or else its rows and columns.
    pub fn lines(&self) -> (usize, Vec<Vec<Cell>>) {
        let (width, height, _) = self.shape();
        let own = self.cell_facts().map(|facts| facts.layout().lines).filter(|lines| !lines.is_empty());
        let line = |first: usize, stride: usize, count: usize| {
            (0..count).map(|at| (first + at * stride) as Cell).collect()
        };
        let rows = (0..height).map(|row| line(row * width, 1, width));
        (
            width,
            own.unwrap_or_else(|| rows.chain((0..width).map(|column| line(column, width, height))).collect()),
        )
    }

    /// What the player or chance can do next; nothing once the game is over.
    pub fn steps(&self) -> Vec<Move> {
        let (mut moves, mut chances) = (Vec::new(), Vec::new());
        match self.actor() {
            Actor::Player(_) => self.moves(&mut moves),
            Actor::Chance => self.chances(&mut chances),
            Actor::Nobody(_) => {}
        }
        moves.extend(chances.iter().map(|chance| chance.0));
        moves
    }

    /// −1 if values here are for the opponent of the player to move, and otherwise 1.
    pub fn sign(&self) -> f64 {
        if self.info().viewpoint.is_some_and(|side| self.actor() != Actor::Player(side)) { -1.0 } else { 1.0 }
    }

    /// Whether this names a preset or a blind player, and so is no formula.
    pub fn is_preset(&self, name: &str) -> bool {
        let is_it = |preset: &Preset| same_name(preset.name, name) && !name.starts_with('-');
        name.contains(':')
            || (name.split(' ').any(|word| same_name(word, WITHOUT)) && !name.contains(['#', '/']))
            || self.info().presets.iter().any(is_it)
    }

    /// The side that has won a game for two.
    pub fn winner(&self) -> Option<Side> {
        match self.actor() {
            Actor::Nobody(Outcome::Lost(loser)) if !self.is_solitaire() => Some(1 - loser),
            _ => None,
        }
    }

    pub fn is_solitaire(&self) -> bool {
        self.info().sides.len() == 1
    }
}
