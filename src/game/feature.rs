//! A feature is written once, as a function that reports marks to a [`Sink`]. Its value is their
//! sum: a search passes [`Total`], which only adds, and an overlay passes [`Marks`], which records.

use super::{Cell, LineSum, Position, Saying, Share, Side};
use crate::error::Error;
use serde::Serialize;
use std::{any::Any, sync::Arc};

/// What a mark means, and so how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// One cell that counts by itself.
    Cell,
    /// Two neighbouring cells.
    Pair,
    /// Cells along one row, column or diagonal, from one end to the other.
    Line,
    /// Cells of any shape that a network weighs together.
    Tuple,
    /// The middle one of three cells in line, where a trend changes.
    Turn,
    /// A column, from its top cell down to the floor.
    Column,
    /// A whole row.
    Row,
    /// Cells of the piece just placed.
    Piece,
    /// An empty cell with a filled one above.
    Hole,
    /// An empty cell that the column on its left reaches.
    LeftCave,
    /// An empty cell that the column on its right reaches.
    RightCave,
    /// An empty cell between two filled ones.
    Well,
    /// A filled cell with an empty one below.
    Cover,
    /// The left side of these cells.
    LeftEdge,
    RightEdge,
    TopEdge,
    BottomEdge,
    /// No cells: what earlier moves of the line added to a feature about moves.
    Earlier,
    /// No cells: the whole board, or a number inside a term, as in `3*(empty + 1)`.
    Constant,
}

impl Kind {
    /// For a mark that gives only its cells.
    pub(crate) fn of(cells: &[Cell]) -> Self {
        *[Self::Constant, Self::Cell, Self::Pair].get(cells.len()).unwrap_or(&Self::Line)
    }
}

/// Receives a feature's marks.
pub trait Sink {
    /// `cells` should be lazy, so that a search never computes them.
    fn mark(&mut self, kind: Kind, cells: impl IntoIterator<Item = Cell>, amount: f64);

    /// Lets `marks` make its marks, for a feature that can find their `sum` sooner.
    fn mark_all(&mut self, _sum: impl FnOnce() -> f64, marks: impl FnOnce(&mut Self)) {
        marks(self);
    }

    /// One mark for each set bit, on the cell that `cell` gives for the bit's index.
    fn mark_bits(&mut self, kind: Kind, mut bits: u64, cell: impl Fn(u32) -> Cell, amount: f64) {
        while bits != 0 {
            self.mark(kind, [cell(bits.trailing_zeros())], amount);
            bits &= bits - 1;
        }
    }
}

/// The sink that keeps only the sum.
#[derive(Default)]
pub struct Total(pub f64);

impl Sink for Total {
    #[inline(always)]
    fn mark(&mut self, _: Kind, _: impl IntoIterator<Item = Cell>, amount: f64) {
        self.0 += amount;
    }

    #[inline(always)]
    fn mark_all(&mut self, sum: impl FnOnce() -> f64, _: impl FnOnce(&mut Self)) {
        self.0 += sum();
    }

    #[inline(always)]
    fn mark_bits(&mut self, _: Kind, bits: u64, _: impl Fn(u32) -> Cell, amount: f64) {
        self.0 += f64::from(bits.count_ones()) * amount;
    }
}

/// A mark as a feature reports it, before any weight.
#[derive(Clone, Debug, PartialEq)]
pub struct RawMark {
    pub kind: Kind,
    pub cells: Vec<Cell>,
    pub amount: f64,
}

/// The sink that keeps every mark that amounts to something.
#[derive(Default)]
pub struct Marks(pub Vec<RawMark>);

impl Marks {
    // One copy for all features keeps the download small.
    #[inline(never)]
    fn record(&mut self, kind: Kind, cells: &mut dyn Iterator<Item = Cell>, amount: f64) {
        if amount != 0.0 {
            self.0.push(RawMark { kind, cells: cells.collect(), amount });
        }
    }
}

impl Sink for Marks {
    fn mark(&mut self, kind: Kind, cells: impl IntoIterator<Item = Cell>, amount: f64) {
        self.record(kind, &mut cells.into_iter(), amount);
    }
}

/// What a feature is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scope {
    Board,
    /// The last move: 0 if there was none. Its marks lie on [`super::Picture::before`], if any.
    Move,
}

/// The seven kinds of term in David Eppstein's lecture notes on game programming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Theme {
    Material,
    Space,
    Mobility,
    Tempo,
    Threats,
    Shape,
    Motifs,
}

/// A feature's names and words.
#[derive(Clone, Copy, Debug)]
pub struct FeatureInfo {
    pub name: &'static str,
    /// Another accepted spelling.
    pub alias: Option<&'static str>,
    pub scope: Scope,
    /// Two to four lower-case words, shown beside the name.
    pub gist: &'static str,
    /// The definition, on one line.
    pub description: &'static str,
    /// About how many positions of a search it takes as long as.
    pub cost: u32,
    pub theme: Option<Theme>,
    pub lower_is_better: bool,
    pub sayings: [Option<Saying>; 2],
}

/// One feature function, compiled for each sink. It rates the position for the given side.
pub struct Feature<G> {
    pub info: FeatureInfo,
    pub total: fn(&G, Side, &mut Total),
    pub marks: fn(&G, Side, &mut Marks),
}

impl<G> Feature<G> {
    pub const fn also_spelt(mut self, alias: &'static str) -> Self {
        self.info.alias = Some(alias);
        self
    }

    pub const fn of(mut self, theme: Theme) -> Self {
        self.info.theme = Some(theme);
        self
    }

    pub const fn lower_is_better(mut self) -> Self {
        self.info.lower_is_better = true;
        self
    }

    pub const fn costing(mut self, cost: u32) -> Self {
        self.info.cost = cost;
        self
    }

    /// Its words for a move that changes one's own marks for the better, and for the worse.
    pub const fn says(self, better: &'static str, worse: &'static str) -> Self {
        self.saying(Saying { share: Share::Plus, compares: false, better, worse })
    }

    /// The same for the marks below 0.
    pub const fn says_of_minus(self, better: &'static str, worse: &'static str) -> Self {
        self.saying(Saying { share: Share::Minus, compares: false, better, worse })
    }

    /// Its words for a move that leaves these marks better than its rival does.
    pub const fn compares(self, share: Share, better: &'static str) -> Self {
        self.saying(Saying { share, compares: true, better, worse: "" })
    }

    /// Its words for a move that leaves it worse than another does.
    pub const fn warns(self, worse: &'static str) -> Self {
        self.saying(Saying { share: Share::All, compares: true, better: "", worse })
    }

    const fn saying(mut self, saying: Saying) -> Self {
        self.info.sayings[self.info.sayings[0].is_some() as usize] = Some(saying);
        self
    }

    #[inline]
    pub fn value(&self, position: &G, side: Side) -> f64 {
        let mut total = Total::default();
        (self.total)(position, side, &mut total);
        total.0
    }
}

/// Describes the feature function of the same name: `feature!(empty, Board, "free cells", "…")`.
macro_rules! describe_feature {
    ($function:ident, $scope:ident, $gist:expr, $description:expr $(,)?) => {
        $crate::game::Feature {
            info: $crate::game::FeatureInfo {
                name: stringify!($function),
                alias: None,
                scope: $crate::game::Scope::$scope,
                gist: $gist,
                description: $description,
                cost: 1,
                theme: None,
                lower_is_better: false,
                sayings: [None; 2],
            },
            total: $function,
            marks: $function,
        }
    };
}
pub(crate) use describe_feature;

/// A weighted sum of features, computed in one go. See [`super::Game::bulk`].
pub trait Bulk<G>: Any + Send {
    fn value(&mut self, position: &G, side: Side) -> f64;
}

/// A feature's value, and where it comes from.
#[derive(Clone)]
pub struct Explained {
    pub value: f64,
    pub marks: Vec<RawMark>,
    /// Each mark is what the value loses when its cell is changed, so they need not add up.
    pub by_change: bool,
}

impl Explained {
    pub fn of(marks: Vec<RawMark>) -> Self {
        Self { value: marks.iter().fold(0.0, |sum, mark| sum + mark.amount), marks, by_change: false }
    }
}

/// A feature that is not built into its game. `features` holds the values of its [`CustomFeature::inputs`].
pub trait CustomFeature: Send + Sync {
    /// `scratch` starts empty, and is kept for this feature alone.
    fn value(&self, position: &dyn Position, side: Side, features: &[f64], _scratch: &mut Vec<f64>) -> f64 {
        self.explain(position, side, features).value
    }

    fn marks(&self, position: &dyn Position, side: Side, features: &[f64]) -> Vec<RawMark>;

    fn explain(&self, position: &dyn Position, side: Side, features: &[f64]) -> Explained {
        Explained::of(self.marks(position, side, features))
    }

    /// Why its last value was no number, if it knows.
    fn fault(&self) -> Option<Error> {
        None
    }

    /// About how many positions of a search it takes as long as.
    fn cost(&self) -> u32;

    /// The features that it names, which all come before it.
    fn inputs(&self) -> &[usize] {
        &[]
    }

    fn line_sum(self: Arc<Self>) -> Option<Box<dyn LineSum>> {
        None
    }
}
