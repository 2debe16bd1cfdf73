//! A formula compiled for a search. Linear terms are folded into one weight for each feature, and
//! handed to the game's bulk evaluator where it has one; only the other terms are interpreted.

use super::linear::Linear;
use super::program::run_lanes;
use super::terms::Formula;
use crate::error::Result;
use crate::game::{Bulk, Game, LANES, Lanes, LineSums, Move, Scope, Side};

/// So many moves' sums fit in registers while all the features are added to them.
const BLOCK: usize = 8;

pub struct Evaluator<G> {
    bulk: Option<Box<dyn Bulk<G>>>,
    plan: Plan,
}

/// The part that is the same in every game, and so is compiled once.
struct Plan {
    formula: Formula,
    constant: f64,
    /// The features that are measured one by one, each with its folded weight.
    measured: Vec<(usize, f64)>,
    /// The terms that are not linear.
    interpreted: Vec<usize>,
    /// The features about moves that add up along a line.
    accumulated: Vec<usize>,
    /// For each ply and feature, what the moves before that ply's added.
    earlier: Vec<f64>,
    cacheable: bool,
    features: Vec<f64>,
    /// Each feature after each of a position's moves.
    lanes: Vec<Lanes>,
    stack: Vec<f64>,
    /// Scratch space for each of the formula's own features, if it has any.
    sheets: Vec<Vec<f64>>,
}

impl Plan {
    /// `fold` is offered the weights and the line sums, as [`Game::bulk`] is.
    fn new(
        formula: &Formula,
        accumulate: bool,
        max_ply: usize,
        folds_lines: bool,
        fold: &mut dyn FnMut(&mut [f64], LineSums),
    ) -> Self {
        let count = formula.features.len();
        let terms = &formula.terms;
        let zero = Linear { constant: 0.0, weights: vec![0.0; formula.feature_count()] };
        let mut sum = terms.iter().flat_map(|term| &term.linear).fold(zero, |sum, linear| sum.plus(linear));
        let mut line_sums = Vec::new();
        for (feature, weight) in sum.weights.iter_mut().enumerate() {
            let custom = formula.custom(feature).filter(|_| folds_lines && *weight != 0.0);
            line_sums.extend(
                custom.and_then(|item| item.1.clone().line_sum()).map(|item| (std::mem::take(weight), item)),
            );
        }
        fold(&mut sum.weights[..count], line_sums);
        let interpreted: Vec<usize> = (0..terms.len()).filter(|&i| terms[i].linear.is_none()).collect();
        let is_input = |feature: usize| interpreted.iter().any(|&i| terms[i].features.contains(&feature));
        let needed = formula.needed_for(|feature| sum.weights[feature] != 0.0 || is_input(feature));
        let measured = sum.weights.into_iter().enumerate().filter(|&(i, _)| needed[i]).collect();
        let about_moves: Vec<usize> =
            (0..count).filter(|&i| formula.uses(i) && formula.features[i].scope == Scope::Move).collect();
        Self {
            formula: formula.clone(),
            constant: sum.constant,
            measured,
            cacheable: about_moves.is_empty(),
            accumulated: if accumulate { about_moves } else { Vec::new() },
            interpreted,
            earlier: vec![0.0; count * (max_ply + 1)],
            features: vec![0.0; formula.feature_count()],
            sheets: vec![Vec::new(); formula.feature_count() - count],
            lanes: vec![[0.0; LANES]; count],
            stack: Vec::new(),
        }
    }
}

impl<G: Game> Evaluator<G> {
    pub fn new(formula: &Formula, accumulate: bool, max_ply: usize) -> Self {
        let mut bulk = None;
        let plan = Plan::new(formula, accumulate, max_ply, G::FOLDS_LINES, &mut |weights, sums| {
            bulk = G::bulk(weights, sums)
        });
        Self { bulk, plan }
    }

    /// Whether a position has the same value however it was reached.
    pub fn is_cacheable(&self) -> bool {
        self.plan.cacheable
    }

    /// Whether [`Self::values_after`] can be used.
    #[inline]
    pub fn rates_all_moves(&self) -> bool {
        G::MEASURE_MOVES.is_some() && self.plan.sheets.is_empty()
    }

    /// Notes that the line goes on from `position`, which is `ply` moves from the root.
    #[inline]
    pub fn extend_line(&mut self, position: &G, side: Side, ply: usize) {
        for &feature in &self.plan.accumulated {
            self.plan.earlier[(ply + 1) * position.own_features().len() + feature] =
                self.measure(feature, position, side, ply);
        }
    }

    #[inline]
    fn measure(&self, feature: usize, position: &G, side: Side, ply: usize) -> f64 {
        self.plan.earlier[ply * position.own_features().len() + feature] + position.measure(feature, side)
    }

    /// Measures a feature of either kind, once those before it have been.
    #[inline]
    fn update(&mut self, feature: usize, position: &G, side: Side, ply: usize) -> f64 {
        self.plan.features[feature] = match self.plan.formula.custom(feature) {
            Some((_, custom)) => custom.value(
                position,
                side,
                &self.plan.features,
                &mut self.plan.sheets[feature - position.own_features().len()],
            ),
            None => self.measure(feature, position, side, ply),
        };
        self.plan.features[feature]
    }

    /// The formula's value for `side`, at the end of the current line.
    #[inline]
    pub fn value(&mut self, position: &G, side: Side, ply: usize) -> Result<f64> {
        self.total::<false>(position, side, ply)
    }

    /// It `IS_MEASURED` if the features already have their values for this position.
    #[inline]
    fn total<const IS_MEASURED: bool>(&mut self, position: &G, side: Side, ply: usize) -> Result<f64> {
        let mut total =
            self.plan.constant + self.bulk.as_mut().map_or(0.0, |bulk| bulk.value(position, side));
        for index in 0..self.plan.measured.len() {
            let (feature, weight) = self.plan.measured[index];
            let value = if IS_MEASURED {
                self.plan.features[feature]
            } else {
                self.update(feature, position, side, ply)
            };
            total += if weight == 0.0 { 0.0 } else { weight * value };
        }
        for &term in &self.plan.interpreted {
            total += self.plan.formula.terms[term].value(&self.plan.features, &mut self.plan.stack);
        }
        if total.is_finite() {
            return Ok(total);
        }
        self.measure_all(position, side, ply);
        Err(self.plan.formula.not_finite(&self.plan.features, &position.text()))
    }

    /// The same after each of `moves`, all at once. A value that is not finite is still to be found.
    #[inline]
    pub fn values_after(&mut self, position: &G, moves: &[Move], ply: usize, values: &mut [f64; LANES]) {
        let wanted = self.plan.measured.iter().fold(0, |bits, &(feature, _)| bits | 1 << feature);
        let mut left_out = G::MEASURE_MOVES
            .map_or(u64::MAX, |measure| measure(position, moves, wanted, &mut self.plan.lanes));
        let earlier = &self.plan.earlier[ply * G::FEATURES.len()..][..G::FEATURES.len()];
        let lanes = &self.plan.lanes[..G::FEATURES.len()];
        for (block, values) in
            values.as_chunks_mut().0.iter_mut().enumerate().take(moves.len().div_ceil(BLOCK))
        {
            let mut sums = [self.plan.constant + 0.0; BLOCK];
            for &(feature, weight) in &self.plan.measured {
                let (lanes, earlier) = (&lanes[feature].as_chunks::<BLOCK>().0[block], earlier[feature]);
                let terms = sums.iter_mut().zip(lanes);
                // Most features add nothing along the line.
                if earlier == 0.0 {
                    terms.for_each(|(sum, &lane)| *sum += weight * f64::from(lane));
                } else {
                    terms.for_each(|(sum, &lane)| *sum += weight * (earlier + f64::from(lane)));
                }
            }
            *values = sums;
        }
        let values = &mut values[..moves.len()];
        for &term in &self.plan.interpreted {
            let (summand, factors) =
                (&self.plan.formula.terms[term].summand, &mut [0.0; LANES][..moves.len()]);
            let feature = |feature: usize, out: &mut [f64]| {
                out.iter_mut()
                    .zip(&self.plan.lanes[feature])
                    .for_each(|(out, &lane)| *out = earlier[feature] + f64::from(lane));
            };
            run_lanes(&summand.ops, feature, &mut self.plan.stack, factors);
            values
                .iter_mut()
                .zip(factors)
                .for_each(|(value, factor)| *value += summand.weight * *factor + 0.0);
        }
        while let Some(value) = values.get_mut(left_out.trailing_zeros() as usize) {
            (*value, left_out) = (f64::NAN, left_out & (left_out - 1));
        }
    }

    /// The formula's constant and its bulk evaluator, if those are all of it.
    #[inline]
    pub fn whole_bulk(&mut self) -> Option<(f64, &mut Box<dyn Bulk<G>>)> {
        let is_whole = self.plan.measured.is_empty() && self.plan.interpreted.is_empty();
        self.bulk.as_mut().filter(|_| is_whole).map(|bulk| (self.plan.constant, bulk))
    }

    /// The formula's value, which it also writes term by term.
    pub fn split(&mut self, position: &G, side: Side, ply: usize, terms: &mut [f64]) -> Result<f64> {
        self.measure_all(position, side, ply);
        for (value, term) in terms.iter_mut().zip(&self.plan.formula.terms) {
            *value = term.value(&self.plan.features, &mut self.plan.stack);
        }
        self.total::<true>(position, side, ply)
    }

    #[inline(never)]
    fn measure_all(&mut self, position: &G, side: Side, ply: usize) {
        for feature in 0..self.plan.features.len() {
            if self.plan.formula.uses(feature) {
                self.update(feature, position, side, ply);
            }
        }
    }
}
