//! The parser's part for typed features:
//!
//! ```text
//! atom = … | (sum|count|min|max)(parts, formula) | table(numbers) | [relative.]fact | relative
//! ```

use super::aggregate::Aggregate;
use super::compiler::compile;
use super::parts::{Parts, Shape, What, Who, facts, shapes};
use super::{NamedFeature, table};
use crate::error::{Error, Result};
use crate::formula::lexer::Token;
use crate::formula::parser::Parser;
use crate::formula::program::{Binary, FUNCTIONS, Op};
use crate::game::{BoardLayout, CustomFeature, NETWORK};
use crate::text::{quoted, same_name, unknown};
use serde::Serialize;
use std::ops::Range;
use std::sync::Arc;

const MAX_FEATURES: usize = 100;
/// One value is one operation on one part.
const MAX_WORK: usize = 200_000;
/// With every definition written out where it is used.
const MAX_OPS: usize = 50_000;

const FOLDS: [(&str, Binary); 4] =
    [("sum", Binary::Add), ("count", Binary::Add), ("min", Binary::Min), ("max", Binary::Max)];
const KEYWORDS: [(&str, &str); 6] = [
    ("sum", "sum(parts, x) adds x up over those parts of the board"),
    ("count", "count(parts, c) is the number of those parts where c holds"),
    ("table", "table(1 2 / 3 4) gives each cell a weight, row by row"),
    ("and", "a and b is 1 when both hold"),
    ("or", "a or b is 1 when either holds"),
    ("not", "not a is 1 when a is 0"),
];

/// The name and description of each word that typed features add on this board, functions first.
pub fn words(layout: &BoardLayout) -> [Vec<(&'static str, &'static str)>; 3] {
    let (shapes, facts) =
        (shapes(layout).map(|item| (item.0, item.1)), facts(layout).map(|item| (item.0, item.1)));
    [KEYWORDS[..3].to_vec(), shapes.collect(), facts.collect()]
}

pub fn is_reserved(name: &str) -> bool {
    let mut words = KEYWORDS.iter().map(|word| word.0).chain(FUNCTIONS.iter().map(|function| function.name));
    name.contains('.') || words.any(|word| same_name(word, name))
}

/// A weight table in a formula.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Table {
    pub name: Option<String>,
    /// From the word `table` to its closing bracket, counted in characters.
    pub span: (usize, usize),
    pub weights: Vec<f64>,
}

#[derive(Clone)]
pub(super) enum Meaning {
    Ops(Vec<Op>),
    Table(Arc<[f64]>),
}

/// The inside of a `sum(…)`.
struct Body {
    parts: Parts,
    references: Vec<(Who, What)>,
}

/// What a formula has defined so far.
#[derive(Default)]
pub struct Definitions {
    pub features: Vec<NamedFeature>,
    pub tables: Vec<Table>,
    pub(super) meanings: Vec<(String, Meaning)>,
    /// For each of the code's features that is named: its place among those, and its number in the formula.
    coded: Vec<(usize, usize)>,
    body: Option<Body>,
    work: usize,
    inlined: usize,
}

impl Definitions {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.meanings.iter().map(|known| &known.0[..])
    }
}

impl Parser<'_> {
    fn layout(&self, span: &Range<usize>) -> Result<&BoardLayout> {
        self.vocabulary.layout.as_ref().ok_or_else(|| Error::at(span.clone(), "This game has no board."))
    }

    pub(super) fn shape(&self, name: &str) -> Option<Shape> {
        shapes(self.vocabulary.layout.as_ref()?).find(|shape| same_name(shape.0, name)).map(|shape| shape.2)
    }

    /// Reads what starts with `name`, and says whether that was for this part of the parser to read.
    pub(in crate::formula) fn custom_name(&mut self, name: &str, span: &Range<usize>) -> Result<bool> {
        if let Some(&(word, fold)) = FOLDS.iter().find(|fold| same_name(fold.0, name)) {
            let shape = match &self.tokens[self.at..] {
                [(Token::Open, _), (Token::Name(parts), _), ..] => self.shape(parts),
                _ => None,
            };
            return match shape {
                Some(shape) => self.aggregate(word, fold, shape, span).map(|()| true),
                None if fold == Binary::Add => Err(self.missing_parts(word, span)?),
                None => Ok(false),
            };
        }
        if let Some(reference) = self.reference(name, span)? {
            self.refer(reference);
        } else if let Some(meaning) = self.meaning(name) {
            match meaning {
                Meaning::Table(weights) => self.weigh(weights, name, span)?,
                Meaning::Ops(ops) => self.inline(&ops, span)?,
            }
        } else if let Some(code) = &self.vocabulary.code
            && let Some(place) = code.names().iter().position(|own| same_name(own, name))
        {
            let coded = &mut self.custom.coded;
            if let Some(known) = coded.iter().find(|known| known.0 == place) {
                self.ops.push(Op::Feature(known.1));
            } else {
                let feature = code.clone().feature(place, coded.first().map(|first| first.1));
                coded.push((place, self.vocabulary.features.len() + self.custom.features.len()));
                self.add(code.names()[place].clone(), feature, span)?;
            }
        } else if let Some((name, hosted)) =
            self.vocabulary.host_features.iter().find(|hosted| same_name(&hosted.0, name))
        {
            match self.custom.features.iter().position(|known| Arc::ptr_eq(&known.1, hosted)) {
                Some(index) => self.ops.push(Op::Feature(self.vocabulary.features.len() + index)),
                None => self.add(name.clone(), hosted.clone(), span)?,
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn meaning(&self, name: &str) -> Option<Meaning> {
        self.custom.meanings.iter().find(|known| same_name(&known.0, name)).map(|known| known.1.clone())
    }

    fn inline(&mut self, ops: &[Op], span: &Range<usize>) -> Result<()> {
        self.custom.inlined += ops.len();
        if self.custom.inlined > MAX_OPS {
            let message = format!("Written out, the definitions pass the limit of {MAX_OPS} operations.");
            return Err(Error::at(span.clone(), message));
        }
        self.ops.extend(ops);
        Ok(())
    }

    fn missing_parts(&self, word: &str, span: &Range<usize>) -> Result<Error> {
        let names: Vec<&str> = shapes(self.layout(span)?).map(|shape| shape.0).collect();
        Ok(match &self.tokens[self.at..] {
            [(Token::Open, _), (Token::Name(name), at), ..] => {
                let all = names.join(", ");
                Error::at(
                    at.clone(),
                    format!("There is no kind of part {}. Choose from: {all}.", quoted(name)),
                )
            }
            _ => Error::at(
                span.clone(),
                format!("Write it as {word}(cells, filled). The parts are: {}.", names.join(", ")),
            ),
        })
    }

    fn aggregate(&mut self, word: &str, fold: Binary, shape: Shape, name: &Range<usize>) -> Result<()> {
        if self.custom.body.is_some() {
            let message = "A fact is already added up over its part's cells. To use a value of the whole board here, define it on a line of its own.";
            return Err(Error::at(name.clone(), message));
        }
        let opening = self.span();
        self.at += 2;
        if !self.eat(&Token::Comma) {
            return Err(self.fault(&format!("A comma and a value must follow, as in {word}(cells, filled).")));
        }
        let (parts, first) = (Parts::new(shape, self.layout(name)?), self.ops.len());
        self.custom.body = Some(Body { parts, references: Vec::new() });
        self.formula()?;
        if word == "count" {
            self.make_truth();
        }
        self.close(opening)?;
        let span = name.start..self.last_end();
        let text: String = self.chars[span.clone()].iter().collect();
        self.finish_body(fold, first, text.split_whitespace().collect::<Vec<_>>().join(" "), &span)
    }

    /// Makes a feature of the body, whose operations start at `first`.
    fn finish_body(&mut self, fold: Binary, first: usize, name: String, span: &Range<usize>) -> Result<()> {
        let (ops, allowed) = (self.ops.split_off(first), MAX_WORK.saturating_sub(self.custom.work));
        let compiled = self.custom.body.take().and_then(|Body { parts, references }| {
            let program = compile(&parts, &ops, &references, allowed)?;
            self.custom.work += program.work;
            Some(Aggregate::new(fold, parts, program, references))
        });
        let Some(aggregate) = compiled else {
            let message = format!(
                "This is too much work for each position: the limit is {MAX_WORK} operations on parts."
            );
            return Err(Error::at(span.clone(), message));
        };
        self.add(name, Arc::new(aggregate), span)
    }

    fn add(&mut self, name: String, feature: Arc<dyn CustomFeature>, span: &Range<usize>) -> Result<()> {
        if self.custom.features.len() == MAX_FEATURES {
            return Err(Error::at(span.clone(), format!("Too many features: the limit is {MAX_FEATURES}.")));
        }
        self.ops.push(Op::Feature(self.vocabulary.features.len() + self.custom.features.len()));
        self.custom.features.push((name, feature));
        Ok(())
    }

    /// What a name such as `rank`, `a` or `left.filled` means in the body.
    fn reference(&self, name: &str, span: &Range<usize>) -> Result<Option<(Who, What)>> {
        let Some(Body { parts, .. }) = &self.custom.body else { return Ok(None) };
        let relatives = parts.relatives();
        let relative =
            |name: &str| relatives.iter().find(|relative| same_name(relative.0, name)).map(|item| item.1);
        let fact = |name: &str| facts(&parts.layout).find(|item| same_name(item.0, name)).map(|item| item.2);
        let Some((head, tail)) = name.split_once('.') else {
            let bare = relative(name).map(|who| (who, parts.main_fact(who)));
            return Ok(bare.or(fact(name).map(|what| (Who::Whole, what))));
        };
        let fault = |what: &str, word: &str, names: Vec<&str>| match names[..] {
            [] => Error::at(span.clone(), format!("These parts have no {}.", quoted(word))),
            _ => Error::at(span.clone(), unknown(what, word, &names)),
        };
        let who = relative(head).ok_or_else(|| {
            fault("cell or neighbour", head, relatives.iter().map(|relative| relative.0).collect())
        })?;
        match (fact(tail), self.meaning(tail)) {
            (Some(what), _) => Ok(Some((who, what))),
            (None, Some(Meaning::Table(weights))) => Ok(Some((who, What::Table(weights)))),
            _ => Err(fault("fact", tail, facts(&parts.layout).map(|item| item.0).collect())),
        }
    }

    fn refer(&mut self, reference: (Who, What)) {
        let Some(Body { references, .. }) = &mut self.custom.body else { return };
        let known = references.iter().position(|known| *known == reference);
        self.ops.push(Op::Fact(known.unwrap_or(references.len())));
        references.extend(known.is_none().then_some(reference));
    }

    pub(super) fn table(&mut self, span: Range<usize>) -> Result<Arc<[f64]>> {
        let text: String = self.chars[span.start..span.end - 1].iter().collect();
        let inside = text.split_once(['(', '[']).map_or("", |split| split.1);
        let weights =
            table::read(inside, self.layout(&span)?).map_err(|e| Error::at(span.clone(), e.message))?;
        self.custom.tables.push(Table { name: None, span: (span.start, span.end), weights: weights.clone() });
        Ok(weights.into())
    }

    pub(in crate::formula) fn unnamed_table(&mut self, span: Range<usize>) -> Result<()> {
        let weights = self.table(span.clone())?;
        self.weigh(weights, "table", &span)
    }

    /// In a body a table is a fact. Elsewhere it is the sum of each cell's first fact times its weight.
    fn weigh(&mut self, weights: Arc<[f64]>, name: &str, span: &Range<usize>) -> Result<()> {
        if self.custom.body.is_some() {
            self.refer((Who::Whole, What::Table(weights)));
            return Ok(());
        }
        let (parts, first) = (Parts::new(Shape::Cells, self.layout(span)?), self.ops.len());
        let references = vec![(Who::Whole, What::Fact(0)), (Who::Whole, What::Table(weights))];
        self.custom.body = Some(Body { parts, references });
        self.ops.extend([Op::Fact(0), Op::Fact(1), Op::Binary(Binary::Multiply)]);
        self.finish_body(Binary::Add, first, name.into(), span)
    }

    /// The message for a name that has no meaning here.
    pub(in crate::formula) fn unknown_name(&self, name: &str) -> String {
        let hosted = self.vocabulary.host_features.iter().map(|hosted| &hosted.0[..]);
        let mut names: Vec<&str> = self.custom.names().chain(hosted).collect();
        names.extend(self.vocabulary.names());
        let mut facts = self.vocabulary.layout.iter().flat_map(facts).map(|fact| fact.0);
        match &self.custom.body {
            Some(body) => {
                let own = body.parts.relatives().into_iter().map(|relative| relative.0).chain(facts);
                unknown("fact or feature", name, &own.chain(names).collect::<Vec<_>>())
            }
            None if facts.any(|fact| same_name(fact, name)) => {
                format!("{} is a fact of a cell. Use it over parts, as in sum(cells, {name}).", quoted(name))
            }
            None if self.shape(name).is_some() => {
                format!("{} are parts of the board. Use them as in sum({name}, filled).", quoted(name))
            }
            None if self.shape(&format!("{name}s")).is_some() => {
                format!("{} Parts are plural, as in max({name}s, filled).", unknown("feature", name, &names))
            }
            None => (self.vocabulary.without_network.clone())
                .filter(|_| same_name(name, NETWORK))
                .unwrap_or_else(|| unknown("feature", name, &names)),
        }
    }

    pub(in crate::formula) fn unknown_function(name: &str) -> String {
        let names =
            FUNCTIONS.iter().map(|function| function.name).chain(KEYWORDS[..3].iter().map(|word| word.0));
        unknown("function", name, &names.collect::<Vec<_>>())
    }
}
