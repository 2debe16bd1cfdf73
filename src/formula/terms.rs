//! A parsed formula: its terms, their weights, and the text that they came from.

use super::custom::{FeatureSet, NamedFeature, Table};
use super::linear::Linear;
use super::parser::{Lead, Summand, parse};
use super::program::{Op, run};
use crate::code::Language;
use crate::decimal;
use crate::error::{Error, Result, refuse};
use crate::game::{BoardLayout, FeatureInfo, Position, Scope, Side};
use crate::text::{quoted, same_name};
use std::sync::Arc;

/// A definition whose name starts with this is a probability, which is shown beside the value.
pub const READOUT: &str = "chance_";

/// The names that a game and its host give to formulas.
#[derive(Clone)]
pub struct Vocabulary {
    pub features: Vec<FeatureInfo>,
    /// Name, description and value.
    pub constants: Vec<(&'static str, &'static str, f64)>,
    pub layout: Option<BoardLayout>,
    pub host_features: Vec<NamedFeature>,
    /// What the player's code returns. Its names hide the game's.
    pub code: Option<Arc<dyn FeatureSet>>,
    /// If the game can load a network, the message for when it has none.
    pub without_network: Option<String>,
}

impl Vocabulary {
    pub(super) fn meaning(&self, word: &str) -> Option<Op> {
        let is_it = |name: &str| same_name(name, word);
        let feature = self.features.iter().position(|info| is_it(info.name) || info.alias.is_some_and(is_it));
        let constant = self.constants.iter().find(|constant| is_it(constant.0));
        feature.map(Op::Feature).or(constant.map(|constant| Op::Number(constant.2)))
    }

    pub(super) fn names(&self) -> Vec<&'static str> {
        self.features.iter().map(|info| info.name).chain(self.constants.iter().map(|c| c.0)).collect()
    }
}

/// A top-level summand.
#[derive(Clone, Debug)]
pub struct Term {
    pub(super) summand: Summand,
    /// The features that it names, in order of appearance.
    pub(super) features: Vec<usize>,
    /// With the weight applied.
    pub(super) linear: Option<Linear>,
}

impl Term {
    /// The term's value without its weight.
    pub(super) fn factor(&self, features: &[f64], stack: &mut Vec<f64>) -> f64 {
        run(&self.summand.ops, features, stack)
    }

    pub(super) fn value(&self, features: &[f64], stack: &mut Vec<f64>) -> f64 {
        // Adding 0 turns -0 into 0.
        self.summand.weight * self.factor(features, stack) + 0.0
    }
}

#[derive(Clone)]
pub struct Formula {
    chars: Vec<char>,
    pub(super) terms: Vec<Term>,
    /// The game's. The formula's own are numbered after them.
    pub(super) features: Vec<FeatureInfo>,
    custom: Vec<NamedFeature>,
    tables: Vec<Table>,
    readout: Option<String>,
    /// For each feature, whether the value depends on it.
    used: Vec<bool>,
}

impl Formula {
    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self> {
        let chars: Vec<char> = text.chars().collect();
        let (summands, custom) = parse(&chars, vocabulary)
            .map_err(|error| Language::of(text).map_or(error, Language::runs_elsewhere))?;
        let count = vocabulary.features.len() + custom.features.len();
        let term = |summand: Summand| {
            let mut features = Vec::new();
            for op in &summand.ops {
                match op {
                    Op::Feature(index) if !features.contains(index) => features.push(*index),
                    _ => {}
                }
            }
            let linear = Linear::of(&summand.ops, count);
            Term { linear: linear.map(|linear| linear.times(summand.weight)), features, summand }
        };
        let (terms, features) = (summands.into_iter().map(term).collect(), vocabulary.features.clone());
        let readout = custom.names().find(|name| name.starts_with(READOUT)).map(String::from);
        let (custom, tables) = (custom.features, custom.tables);
        let mut formula = Self { chars, terms, features, custom, tables, readout, used: Vec::new() };
        formula.used =
            formula.needed_for(|feature| formula.terms.iter().any(|term| term.features.contains(&feature)));
        Ok(formula)
    }

    /// For each feature, whether it is `wanted` or is an input of one that is needed.
    pub(super) fn needed_for(&self, wanted: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut needed: Vec<bool> = (0..self.features.len() + self.custom.len()).map(wanted).collect();
        for feature in (0..needed.len()).rev() {
            if let Some(custom) = self.custom(feature).filter(|_| needed[feature]) {
                custom.1.inputs().iter().for_each(|&input| needed[input] = true);
            }
        }
        needed
    }

    /// The feature with this number, unless it is built in.
    #[inline]
    pub(super) fn custom(&self, feature: usize) -> Option<&NamedFeature> {
        self.custom.get(feature.checked_sub(self.features.len())?)
    }

    pub(super) fn feature_count(&self) -> usize {
        self.used.len()
    }

    pub(super) fn name(&self, feature: usize) -> &str {
        self.custom(feature).map_or_else(|| self.features[feature].name, |custom| &custom.0)
    }

    pub(super) fn scope(&self, feature: usize) -> Scope {
        self.features.get(feature).map_or(Scope::Board, |info| info.scope)
    }

    /// The names of the game's features, and of the formula's own.
    pub fn names(&self) -> Vec<&str> {
        (0..self.feature_count()).map(|feature| self.name(feature)).collect()
    }

    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The name of the definition that is a [`READOUT`], if there is one.
    pub fn readout(&self) -> Option<&str> {
        self.readout.as_deref()
    }

    /// The text before the first term: definitions and comments.
    pub fn definitions(&self) -> String {
        self.slice(0, self.terms[0].summand.span.start)
    }

    /// The terms, without what stands before them.
    pub fn body(&self) -> String {
        self.slice(self.terms[0].summand.span.start, self.terms[self.terms.len() - 1].summand.span.end)
    }

    /// The same without comments or line breaks.
    pub fn one_line(&self) -> String {
        let body = self.body();
        let uncommented = body
            .split(['\n', '\r'])
            .filter(|line| !line.is_empty())
            .flat_map(|line| line.split('#').next()?.split("//").next());
        uncommented.map(str::trim).collect::<Vec<_>>().join(" ")
    }

    /// The value of each feature that is used, given those of the game's.
    pub fn measure(&self, position: &dyn Position, side: Side, built_in: &dyn Fn(usize) -> f64) -> Vec<f64> {
        let mut values = Vec::new();
        for feature in 0..self.feature_count() {
            values.push(match self.custom(feature) {
                _ if !self.uses(feature) => 0.0,
                Some(custom) => custom.1.value(position, side, &values, &mut Vec::new()),
                None => built_in(feature),
            });
        }
        values
    }

    fn slice(&self, start: usize, end: usize) -> String {
        self.chars[start..end].iter().collect()
    }

    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    /// About how many positions of a search one evaluation takes as long as.
    pub fn cost(&self) -> u32 {
        let used = (0..self.feature_count()).filter(|&feature| self.uses(feature));
        let beyond_a_node =
            |i: usize| self.custom(i).map_or_else(|| self.features[i].cost, |custom| custom.1.cost()) - 1;
        let interpreted = self.terms.iter().filter(|term| term.linear.is_none());
        1 + used.map(beyond_a_node).sum::<u32>()
            + interpreted.map(|term| term.summand.ops.len() as u32).sum::<u32>() / 50
    }

    /// Whether the value depends on this feature.
    pub fn uses(&self, feature: usize) -> bool {
        self.used[feature]
    }

    /// The term as it would stand alone.
    pub(super) fn term_text(&self, term: &Term) -> String {
        let Summand { weight, body, ref span, .. } = term.summand;
        format!("{}{}", if weight.is_sign_negative() { "-" } else { "" }, self.slice(body, span.end))
    }

    /// Each term as a formula of its own, with the sign of its weight but not its size.
    pub fn lone_terms(&self) -> Vec<String> {
        let lone = |Term { summand, .. }: &Term| {
            let rest = self.after_weight(summand);
            let sign = if summand.weight < 0.0 { "-" } else { "" };
            rest.strip_prefix('*')
                .map_or_else(|| format!("{sign}1{rest}"), |rest| format!("{sign}{}", rest.trim_start()))
        };
        self.terms.iter().map(|term| self.definitions() + &lone(term)).collect()
    }

    /// The first of the formula's own features with this name, as a formula. One that is written out
    /// in a term has a name that may not parse, such as `table`.
    pub fn lone_feature(&self, name: &str) -> Option<Self> {
        let named = |feature: usize| self.custom(feature).is_some_and(|item| item.0 == name);
        let term = self.terms.iter().find(|term| term.features.iter().any(|&feature| named(feature)))?;
        let feature = *term.features.iter().find(|&&feature| named(feature))?;
        let summand = Summand { weight: 1.0, ops: vec![Op::Feature(feature)], ..term.summand.clone() };
        let terms = vec![Term { summand, features: vec![feature], linear: None }];
        Some(Self { terms, used: self.needed_for(|item| item == feature), ..self.clone() })
    }

    /// What follows a term's leading number, or would.
    fn after_weight(&self, Summand { span, body, lead, .. }: &Summand) -> String {
        match *lead {
            Lead::Number(end) => self.slice(end, span.end),
            Lead::Missing => format!("*{}", self.slice(*body, span.end)),
            Lead::Comparison => format!("*({})", self.slice(*body, span.end)),
        }
    }

    pub fn weights(&self) -> Vec<f64> {
        self.terms.iter().map(|term| term.summand.weight).collect()
    }

    /// The names of the features in the term with this index. Those of one definition share its name.
    pub fn features_in(&self, index: usize) -> Vec<String> {
        let mut names: Vec<String> =
            self.terms[index].features.iter().map(|&i| self.name(i).into()).collect();
        names.dedup();
        names
    }

    /// Whether the term with this index names no feature.
    pub fn is_constant(&self, index: usize) -> bool {
        self.terms[index].features.is_empty()
    }

    /// The text with each term's weight replaced.
    pub fn with_weights(&self, weights: &[f64]) -> Result<String> {
        let mut formula = self.clone();
        // From the last term back, so that the places of the earlier ones still hold.
        for (index, &weight) in weights.iter().enumerate().rev() {
            formula.chars = formula.with_weight(index, weight)?.chars().collect();
        }
        Ok(formula.chars.iter().collect())
    }

    /// The text with each feature divided by its divisor, in each linear term that divides by nothing yet.
    pub fn divided(&self, divisor: impl Fn(&str) -> Option<&'static str>) -> String {
        let mut text = String::new();
        for term in &self.terms {
            let written = self.term_text(term);
            let is_plain =
                !written.contains(['/', '÷']) && term.features.iter().all(|&i| self.custom(i).is_none());
            let linear = term.linear.as_ref().filter(|linear| linear.constant == 0.0 && is_plain);
            let parts = match linear
                .filter(|_| term.features.iter().any(|&i| divisor(self.features[i].name).is_some()))
            {
                None => vec![written],
                Some(linear) => (term.features.iter().map(|&i| (linear.weight(i), self.features[i].name)))
                    .map(|(weight, name)| {
                        let below = divisor(name).map_or(String::new(), |below| format!("/{below}"));
                        format!("{}*{name}{below}", decimal::write(weight))
                    })
                    .collect(),
            };
            for part in parts {
                text += &match part.strip_prefix('-') {
                    _ if text.is_empty() => part,
                    Some(rest) => format!(" - {rest}"),
                    None => format!(" + {part}"),
                };
            }
        }
        self.definitions() + &text
    }

    /// Each term's value, given every feature's.
    pub fn term_values(&self, features: &[f64]) -> Vec<f64> {
        let mut stack = Vec::new();
        self.terms.iter().map(|term| term.value(features, &mut stack)).collect()
    }

    /// The formula's text with one weight changed, and the rest as it was typed.
    pub fn with_weight(&self, index: usize, weight: f64) -> Result<String> {
        let Some(Term { summand, .. }) = self.terms.get(index).filter(|_| weight.is_finite()) else {
            refuse!("That weight cannot be set.");
        };
        let sign = match (index, weight < 0.0) {
            (0, false) => "",
            (0, true) => "-",
            (_, false) => "+ ",
            (_, true) => "- ",
        };
        let (span, rest) = (&summand.span, self.after_weight(summand));
        let (before, after) = (self.slice(0, span.start), self.slice(span.end, self.chars.len()));
        Ok(format!("{before}{sign}{}{rest}{after}", decimal::write(weight.abs())))
    }

    /// The error for a total that is not a finite number, which blames the largest term.
    pub fn not_finite(&self, features: &[f64], position: &str) -> Error {
        let failed = (0..features.len()).filter(|&feature| features[feature].is_nan());
        if let Some(fault) = failed.filter_map(|feature| self.custom(feature)?.1.fault()).next() {
            return fault;
        }
        let size = |value: f64| if value.is_nan() { f64::INFINITY } else { value.abs() };
        let values = self.term_values(features);
        let worst = (0..values.len()).fold(0, |a, b| if size(values[b]) > size(values[a]) { b } else { a });
        let term = &self.terms[worst];
        let text = quoted(&self.term_text(term));
        Error::at(
            term.summand.body..term.summand.span.end,
            format!("The term {text} does not give a finite number in the position {position}."),
        )
    }
}
