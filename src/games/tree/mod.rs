//! A textbook's game tree, typed as `max(min(3, 5), min(2, 9))`. `notation` reads and writes it,
//! and `editing` changes it and draws one at random. All values are MAX's, as in the books.

mod editing;
mod notation;
#[cfg(test)]
mod tests;

use crate::decimal;
use crate::error::{Result, refuse};
use crate::game::{
    Actor, Capabilities, Capability, Dice, Drawing, Feature, Game, GameInfo, Kind, Move, Notation, Options,
    Outcome, Picture, Preset, Rules, Side, Sink, Style, Tactics, TreeEditing, Tuning, feature,
};
use crate::text::{quoted, trimmed};
use std::collections::VecDeque;
use std::sync::Arc;

const START: &str = "max(min(6, 9, 7), min(max(2, 8), 4, 5), min(max(10, 1), max(3, 12, 0), 7))";

#[derive(Clone, Copy, Debug, PartialEq)]
enum NodeKind {
    Max,
    Min,
    Chance,
    Leaf(f64),
}

/// A tree as it is typed.
#[derive(Clone, Debug, PartialEq)]
struct Typed {
    label: Option<String>,
    kind: NodeKind,
    /// Given for all the children of a chance node, or for none.
    probability: Option<f64>,
    /// What an inner node is rated if the search stops there.
    estimate: Option<f64>,
    children: Vec<Typed>,
}

#[derive(Debug)]
struct Node {
    /// Its label, or else a letter or a leaf's value.
    name: String,
    kind: NodeKind,
    estimate: Option<f64>,
    /// The index of its first child, and each child's probability.
    first: usize,
    shares: Vec<f64>,
    /// The steps to it from the root.
    path: Vec<usize>,
}

/// A node of a tree. `Move(i)` goes to its ith child.
#[derive(Clone, Debug)]
pub struct Tree {
    whole: Arc<(Typed, Vec<Node>)>,
    at: usize,
}

/// A, B, … Z, AA, AB, …
fn letters(number: usize) -> String {
    (number / 26).checked_sub(1).map_or(String::new(), letters)
        + &char::from(b'A' + (number % 26) as u8).to_string()
}

fn labels<'a>(typed: &'a Typed, found: &mut Vec<&'a str>) {
    found.extend(typed.label.as_deref());
    typed.children.iter().for_each(|child| labels(child, found));
}

impl Tree {
    /// Numbers and letters the nodes level by level.
    fn new(root: Typed) -> Self {
        let (mut nodes, mut taken) = (Vec::new(), Vec::new());
        labels(&root, &mut taken);
        let mut names = (0..).map(letters).filter(|name| !taken.contains(&name.as_str()));
        let mut waiting = VecDeque::from([(&root, Vec::new())]);
        while let Some((typed, path)) = waiting.pop_front() {
            let name = typed.label.clone().or_else(|| match typed.kind {
                NodeKind::Leaf(value) => Some(decimal::write(value)),
                _ => names.next(),
            });
            let even = 1.0 / typed.children.len() as f64;
            let shares = typed.children.iter().map(|child| child.probability.unwrap_or(even)).collect();
            let first = nodes.len() + 1 + waiting.len();
            waiting.extend(
                typed.children.iter().enumerate().map(|(i, child)| (child, [&path[..], &[i]].concat())),
            );
            let Typed { kind, estimate, .. } = *typed;
            nodes.push(Node { name: name.unwrap_or_default(), kind, estimate, first, shares, path });
        }
        drop(names);
        Self { whole: Arc::new((root, nodes)), at: 0 }
    }

    fn node(&self) -> &Node {
        &self.whole.1[self.at]
    }

    fn child(&self, Move(index): Move) -> &Node {
        &self.whole.1[self.node().first + index as usize]
    }

    fn steps(&self) -> impl Iterator<Item = Move> + use<> {
        (0..self.node().shares.len() as u32).map(Move)
    }
}

impl Rules for Tree {
    fn actor(&self) -> Actor {
        match self.node().kind {
            NodeKind::Max => Actor::Player(0),
            NodeKind::Min => Actor::Player(1),
            NodeKind::Chance => Actor::Chance,
            NodeKind::Leaf(_) => Actor::Nobody(Outcome::Rated),
        }
    }

    fn moves(&self, out: &mut Vec<Move>) {
        out.extend(self.steps());
    }

    fn chances(&self, out: &mut Vec<(Move, f64)>) {
        out.extend(self.steps().zip(self.node().shares.iter().copied()));
    }

    /// Chance at the root is there to be studied.
    fn wants_deal(&self) -> bool {
        self.at > 0 && self.actor() == Actor::Chance
    }

    fn play(&mut self, Move(index): Move) {
        self.at = self.node().first + index as usize;
    }

    fn key(&self) -> Option<u64> {
        Some(self.at as u64)
    }

    fn payoff(&self) -> f64 {
        if let NodeKind::Leaf(value) = self.node().kind { value } else { self.node().estimate.unwrap_or(0.0) }
    }

    /// One more than its height, so that chance under the last move is averaged too. A tree with estimates shows its
    /// depth, so it takes that ply only if it has chance.
    fn adaptive_depth(&self) -> u32 {
        let nodes = &self.whole.1;
        let height = nodes.last().map_or(0, |deepest| deepest.path.len() - self.node().path.len()) as u32;
        let is_exact = self.has_estimates() && nodes.iter().all(|node| node.kind != NodeKind::Chance);
        if is_exact { height.max(1) } else { height + 1 }
    }
}

impl Notation for Tree {
    fn text(&self) -> String {
        notation::write(self.node().path.iter().fold(&self.whole.0, |typed, &i| &typed.children[i]))
    }

    fn text_with(&self, _: &[u8]) -> String {
        self.text()
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let text = trimmed(text);
        let by_number = self.steps().find(|&step| self.move_text(step) == text);
        match by_number
            .or_else(|| self.steps().find(|&step| self.child(step).name.eq_ignore_ascii_case(text)))
        {
            Some(step) => Ok(step),
            None => refuse!(
                "There is no move {}. Give a child's name, or its number from 1 to {}.",
                quoted(text),
                self.node().shares.len()
            ),
        }
    }

    fn move_text(&self, Move(index): Move) -> String {
        (index + 1).to_string()
    }

    fn move_label(&self, step: Move) -> String {
        self.child(step).name.clone()
    }

    fn prompt(&self) -> String {
        Self::INFO.sides[usize::from(self.node().kind == NodeKind::Min)].into()
    }
}

impl Drawing for Tree {
    fn picture(&self) -> Picture {
        Picture::default()
    }

    fn has_estimates(&self) -> bool {
        self.whole.1.iter().any(|node| node.estimate.is_some())
    }

    fn estimate(&self) -> Option<f64> {
        self.node().estimate
    }

    fn name(&self) -> Option<String> {
        Some(self.node().name.clone())
    }
}

impl Tactics for Tree {}

impl Capabilities for Tree {
    fn tree_editing(&self) -> Option<&dyn TreeEditing> {
        Some(self)
    }
}

impl TreeEditing for Tree {
    fn edit(&self, path: &[usize], action: &str, text: &str) -> Result<String> {
        editing::edit(&self.text(), path, action, text)
    }

    fn random(&self, levels: u32, branches: u32, chance: bool, dice: Dice) -> Result<String> {
        editing::random(levels, branches, chance, dice)
    }
}

fn value(tree: &Tree, _: Side, sink: &mut impl Sink) {
    sink.mark(Kind::Constant, [], tree.payoff());
}

impl Game for Tree {
    const INFO: &'static GameInfo = &GameInfo {
        chance: Some("Chance"),
        small: true,
        capabilities: &[Capability::TreeEditing],
        viewpoint: Some(0),
        ..GameInfo::new(
            "tree",
            "Textbook tree",
            &["MAX", "MIN"],
            &[Preset {
                name: "perfect",
                description: "Searches down to the leaves.",
                style: Style::Search("value", Tuning { depth: None, ..Tuning::PLAIN }),
            }],
        )
    };
    const FEATURES: &'static [Feature<Self>] = &[feature!(
        value,
        Board,
        "number on the leaf",
        "A leaf's number. At any other node its estimate, or 0 if it has none."
    )];

    fn start(options: &Options) -> Result<Self> {
        Self::read(START, options)
    }

    fn read(text: &str, _: &Options) -> Result<Self> {
        Ok(Self::new(notation::read(text)?))
    }
}
