//! A tree as text: `max(B = min(3, 5), chance(0.25: 2, 0.75: -9))`. Bare brackets alternate
//! between MAX and MIN, so a nested list reads as it would in a program. `min(3, 5) ~ 4` gives a node an estimate.

use super::{NodeKind, Typed};
use crate::decimal;
use crate::error::{Error, Result};
use crate::text::{is_invisible, quoted};
use std::ops::Range;

const MAX_LENGTH: usize = 50_000;
pub const MAX_NODES: usize = 4_000;
pub const MAX_LEVELS: usize = 30;
const MAX_LABEL: usize = 20;
/// Far from the worth of a won game.
const MAX_VALUE: f64 = 1e8;

const SORTS: &[(&str, NodeKind)] = &[
    ("max", NodeKind::Max),
    ("min", NodeKind::Min),
    ("chance", NodeKind::Chance),
    ("avg", NodeKind::Chance),
    ("exp", NodeKind::Chance),
];

pub fn write(typed: &Typed) -> String {
    let label = typed.label.as_ref().map_or(String::new(), |label| format!("{label} = "));
    if let NodeKind::Leaf(value) = typed.kind {
        return label + &decimal::write(value);
    }
    let child =
        |child: &Typed| child.probability.map_or(String::new(), |p| fraction(p) + ": ") + &write(child);
    let name = SORTS.iter().find(|kind| kind.1 == typed.kind).map_or("", |kind| kind.0);
    let estimate = typed.estimate.map_or(String::new(), |value| format!(" ~ {}", decimal::write(value)));
    format!("{label}{name}({}){estimate}", typed.children.iter().map(child).collect::<Vec<_>>().join(", "))
}

/// `1/3` in place of its sixteen digits.
fn fraction(probability: f64) -> String {
    let decimal = decimal::write(probability);
    let exact = (2..=1000u32).filter(|_| decimal.len() > 8).find_map(|below| {
        let above = (probability * f64::from(below) + 0.5) as u32;
        ((f64::from(above) / f64::from(below) - probability).abs() < 1e-15)
            .then(|| format!("{above}/{below}"))
    });
    exact.unwrap_or(decimal)
}

pub fn read(text: &str) -> Result<Typed> {
    let plain = |c: char| match c {
        '−' | '–' | '—' => '-',
        _ if is_invisible(c) => ' ',
        _ => c,
    };
    let mut chars: Vec<char> = text.chars().take(MAX_LENGTH + 1).map(plain).collect();
    for at in 0..chars.len() {
        if chars[at] == '\r' && chars.get(at + 1) != Some(&'\n') {
            chars[at] = '\n';
        }
    }
    let mut reader = Reader { chars, at: 0, nodes: 0 };
    if reader.chars.len() > MAX_LENGTH {
        return Err(
            reader.fault(MAX_LENGTH..MAX_LENGTH + 1, &format!("a tree may take {MAX_LENGTH} characters"))
        );
    }
    reader.skip_title();
    let root = reader.node(0, NodeKind::Min)?;
    while reader.take(";,.\"`") {}
    match reader.peek() {
        None => Ok(root),
        Some(_) => Err(reader.fault(reader.at..reader.at + 1, "the tree has already ended")),
    }
}

struct Reader {
    chars: Vec<char>,
    at: usize,
    nodes: usize,
}

impl Reader {
    fn fault(&self, span: Range<usize>, cause: &str) -> Error {
        let before = &self.chars[..span.start.min(self.chars.len())];
        let column = before.iter().rev().take_while(|&&c| c != '\n').count() + 1;
        let place = match before.iter().filter(|&&c| c == '\n').count() {
            0 => format!("character {column}"),
            breaks => format!("line {}, character {column}", breaks + 1),
        };
        Error::at(span, format!("In the tree at {place}: {cause}."))
    }

    /// Passes over the lines before the one where the tree opens, such as a heading or a code fence.
    fn skip_title(&mut self) {
        let opening = self.chars.iter().position(|c| "([{".contains(*c)).unwrap_or(0);
        let line = self.chars[..opening].iter().rposition(|&c| c == '\n').map_or(0, |i| i + 1);
        if self.chars[line..opening].iter().any(|c| c.is_alphabetic())
            || self.chars.get(opening) == Some(&'[')
        {
            self.at = line;
        }
        while self.take("\"`") {}
    }

    /// The next character that is not a space or in a comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            match *self.chars.get(self.at)? {
                '#' => drop(self.run(|c| c != '\n')),
                c if c.is_whitespace() => self.at += 1,
                c => return Some(c),
            }
        }
    }

    fn take(&mut self, any_of: &str) -> bool {
        let found = self.peek().is_some_and(|c| any_of.contains(c));
        self.at += usize::from(found);
        found
    }

    fn run(&mut self, belongs: impl Fn(char) -> bool) -> String {
        let run: String = self.chars[self.at..].iter().take_while(|&&c| belongs(c)).collect();
        self.at += run.chars().count();
        run
    }

    fn word(&mut self) -> String {
        let starts = self.peek().is_some_and(char::is_alphabetic);
        self.run(|c| starts && (c.is_alphanumeric() || "_'".contains(c)))
    }

    /// A decimal, a fraction or a percentage.
    fn number(&mut self) -> Result<f64> {
        self.peek();
        let start = self.at;
        let text = self.run(|c| c.is_alphanumeric() || ".+-/%∞".contains(c));
        let (above, below) =
            text.strip_suffix('%').map(|t| (t, "100")).or(text.split_once('/')).unwrap_or((&text, "1"));
        let cause = match decimal::read(above).zip(decimal::read(below)).map(|(a, b)| a / b) {
            Some(number) if number.abs() <= MAX_VALUE => return Ok(number + 0.0),
            Some(_) => "a number must lie within ±100,000,000".into(),
            None if text.is_empty() => "a number, max(…), min(…) or chance(…) is wanted here".into(),
            None => format!("{} is not a number, max(…), min(…) or chance(…)", quoted(&text)),
        };
        Err(self.fault(start..self.at.max(start + 1), &cause))
    }

    fn label(&mut self) -> Result<Option<String>> {
        let (start, word) = (self.at, self.word());
        if word.is_empty() || !self.take("=:") {
            self.at = start;
            return Ok(None);
        }
        if word.chars().count() > MAX_LABEL {
            return Err(self.fault(start..self.at, &format!("a label may take {MAX_LABEL} characters")));
        }
        Ok(Some(word))
    }

    fn probability(&mut self, parent: NodeKind) -> Result<Option<f64>> {
        let start = self.at;
        // Trying a number on anything else would build an error for each node.
        let number =
            self.peek().filter(|c| c.is_ascii_digit() || ".-".contains(*c)).and_then(|_| self.number().ok());
        let cause = match number.filter(|_| self.take(":*×·")) {
            None => {
                self.at = start;
                return Ok(None);
            }
            Some(_) if parent != NodeKind::Chance => "only the children of chance(…) have probabilities",
            Some(number) if number > 0.0 && number <= 1.0 => return Ok(Some(number)),
            Some(_) => "a probability is above 0 and at most 1, or a percentage such as 25%",
        };
        Err(self.fault(start..self.at, cause))
    }

    fn estimate(&mut self) -> Result<Option<f64>> {
        let start = self.at;
        if self.take("~≈") {
            return self.number().map(Some);
        }
        self.at = start;
        Ok(None)
    }

    fn node(&mut self, level: usize, parent: NodeKind) -> Result<Typed> {
        self.peek();
        self.nodes += 1;
        if self.nodes > MAX_NODES || level > MAX_LEVELS {
            let cause = format!("a tree may have {MAX_NODES} nodes, on {MAX_LEVELS} levels below the root");
            return Err(self.fault(self.at..self.at + 1, &cause));
        }
        let (probability, label) = (self.probability(parent)?, self.label()?);
        self.peek();
        let (start, word) = (self.at, self.word());
        let named = SORTS.iter().find(|kind| kind.0.eq_ignore_ascii_case(&word)).map(|kind| kind.1);
        let kind = match (named, (named.is_some() || word.is_empty()) && self.take("([{")) {
            (Some(kind), true) => kind,
            (None, true) if parent == NodeKind::Max => NodeKind::Min,
            (None, true) => NodeKind::Max,
            (Some(_), false) => {
                return Err(self.fault(start..self.at, &format!("a bracket must follow {word}")));
            }
            (None, false) => {
                self.at = start;
                let kind = NodeKind::Leaf(self.number()?);
                if self.estimate()?.is_some() {
                    return Err(self.fault(start..self.at, "a leaf has its value, and needs no estimate"));
                }
                return Ok(Typed { label, kind, probability, estimate: None, children: Vec::new() });
            }
        };
        let (opening, mut children, mut spans) = (start..self.at, Vec::new(), Vec::new());
        while !self.take(")]}") {
            if self.peek().is_none() {
                return Err(self.fault(opening, "this bracket is never closed"));
            }
            let child_start = self.at;
            children.push(self.node(level + 1, kind)?);
            spans.push(child_start..self.at);
            self.take(",;");
        }
        self.refuse_doubtful_commas(&spans)?;
        self.refuse_doubtful_spaces(&spans)?;
        // Round brackets inside brackets that are all alike are nodes, as in ((3, 5), (2, 9)).
        if named.is_some() || (level > 0 && self.chars[opening.end - 1] != '(') {
            self.refuse_tuples(&children, &spans)?;
        }
        match fault_of_children(&children) {
            Some(cause) => Err(self.fault(opening, &cause)),
            None => Ok(Typed {
                label,
                kind,
                probability,
                estimate: self.estimate()?,
                children: normalised(children),
            }),
        }
    }

    fn text(&self, span: Range<usize>) -> String {
        self.chars[span].iter().collect()
    }

    /// A comma between digits splits two leaves, as in `min(3,5)`, unless the node's other children
    /// are split in another way or the digits after it cannot start a number.
    fn refuse_doubtful_commas(&self, children: &[Range<usize>]) -> Result<()> {
        let is_tight = |a: &Range<usize>, b: &Range<usize>| matches!(self.chars[a.end - 1..=b.start], [left, ',', right] if left.is_ascii_digit() && right.is_ascii_digit());
        let runs: Vec<&[Range<usize>]> = children.chunk_by(is_tight).collect();
        let only_commas =
            children.windows(2).all(|pair| self.chars[pair[0].end..pair[1].start].contains(&','));
        let only_pairs = runs.iter().all(|run| run.len() == 2);
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let is_padded = |part: &str| part.len() > 1 && part.starts_with('0') && is_digits(part);
        for run in runs.iter().filter(|run| run.len() > 1) {
            let span = run[0].start..run[run.len() - 1].end;
            let text = self.text(span.clone());
            // Without the first one's label, probability and sign.
            let number = text.rsplit([' ', '=', ':']).next().unwrap_or("").trim_start_matches(['-', '+']);
            let parts: Vec<&str> = number.split(',').collect();
            let [first, rest @ ..] = &parts[..] else { continue };
            let is_decimal = matches!(rest, [last] if is_digits(first) && is_digits(last));
            let is_group = |part: &&str| {
                part.split('.').next().is_some_and(|whole| whole.len() == 3 && is_digits(whole))
            };
            let is_thousands =
                !rest.is_empty() && first.len() <= 3 && is_digits(first) && rest.iter().all(is_group);
            let is_mixed = runs.len() > 1 && (is_thousands || (is_decimal && (only_pairs || !only_commas)));
            if is_mixed || (!is_padded(first) && rest.iter().any(|part| is_padded(part))) {
                let cause = format!(
                    "{} is ambiguous, as it could be one number or several. Write a number like 0.5 or 1000, \
                     and a space after a comma between leaves",
                    quoted(&text)
                );
                return Err(self.fault(span, &cause));
            }
        }
        Ok(())
    }

    /// A space before three digits splits two leaves, as in `min(5 100)`, unless the digits start with 0,
    /// the space is one that typesetters put inside numbers, or the node's other children are split by commas.
    fn refuse_doubtful_spaces(&self, children: &[Range<usize>]) -> Result<()> {
        let gap = |pair: &[Range<usize>]| &self.chars[pair[0].end..pair[1].start];
        let has_commas = children.windows(2).any(|pair| gap(pair).iter().any(|c| ",;".contains(*c)));
        for pair in children.windows(2) {
            let &[space @ (' ' | '\u{a0}' | '\u{2009}' | '\u{202f}')] = gap(pair) else { continue };
            let (before, after) = (&self.chars[pair[0].clone()], &self.chars[pair[1].clone()]);
            let leading = before.iter().rev().take_while(|c| c.is_ascii_digit()).count();
            let is_grouped =
                (1..=3).contains(&leading) && after.iter().take_while(|c| c.is_ascii_digit()).count() == 3;
            if is_grouped && (has_commas || after[0] == '0' || space != ' ') {
                let span = pair[0].start..pair[1].end;
                let cause = format!(
                    "{} is ambiguous, as it could be one number or two. Write a number like 1000, and a comma \
                     between leaves",
                    quoted(&self.text(span.clone()))
                );
                return Err(self.fault(span, &cause));
            }
        }
        Ok(())
    }

    /// Textbooks write a leaf of a game for several players as `(1, 2, 6)`.
    fn refuse_tuples(&self, children: &[Typed], spans: &[Range<usize>]) -> Result<()> {
        let is_tuple = |(child, span): (&Typed, &Range<usize>)| {
            let is_bare = |(before, _): (&str, &str)| !before.trim_end().ends_with(char::is_alphabetic);
            child.children.len() == children[0].children.len().max(2)
                && child.children.iter().all(|leaf| leaf.children.is_empty())
                && self.text(span.clone()).split_once('(').is_some_and(is_bare)
        };
        let Some(first) = spans.first().filter(|_| children.iter().zip(spans).all(is_tuple)) else {
            return Ok(());
        };
        let cause = format!(
            "{} looks like a tuple of utilities, but a leaf is one number, MAX's. For a node, put max or min \
             before the bracket",
            quoted(&self.text(first.clone()))
        );
        Err(self.fault(first.clone(), &cause))
    }
}

fn fault_of_children(children: &[Typed]) -> Option<String> {
    let given: Vec<f64> = children.iter().filter_map(|child| child.probability).collect();
    let sum: f64 = given.iter().sum();
    let has_inner = |is_estimated: bool| {
        children.iter().any(|child| !child.children.is_empty() && child.estimate.is_some() == is_estimated)
    };
    match given.len() {
        _ if children.is_empty() => Some("this node has no children".into()),
        _ if [true, false].map(has_inner) == [true; 2] => {
            Some("give an estimate to each of this node's inner children, or to none".into())
        }
        0 => None,
        count if count < children.len() => {
            Some("give every child a probability, or none for equal ones".into())
        }
        // Three times 0.33 is how a book writes thirds.
        _ if (sum - 1.0).abs() <= 0.0101 => None,
        _ => Some(format!(
            "these probabilities add up to {}, not 1",
            decimal::write((sum * 1e4).round() / 1e4)
        )),
    }
}

/// With probabilities that add up to 1.
pub fn normalised(mut children: Vec<Typed>) -> Vec<Typed> {
    let sum: f64 = children.iter().filter_map(|child| child.probability).sum();
    for child in children.iter_mut().filter(|_| (sum - 1.0).abs() > 1e-12) {
        child.probability = child.probability.map(|probability| probability / sum);
    }
    children
}
