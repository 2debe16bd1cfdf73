//! The textbook's search beside a student's calls. It takes the children in the student's own order, so any order of
//! moves is right.

use super::cases::Case;
use super::tree::{Levels, Tree};
use super::{SearchMistake, SearchSlip, Watched, WatchedSearch};
use crate::error::{Error, Result};
use crate::game::WIN;
use crate::search::{Role, ties};
use crate::teach::trace::{Searched, Trace, TraceEvent};
use serde::Serialize;
use std::iter::successors;

/// A tree that is rated after chance is this large at most.
const MAX_NODES: usize = 200_000;

/// What books differ in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Convention {
    prunes: bool,
    /// It cuts when α = β, and not only when α > β.
    cuts_when_equal: bool,
    /// A node returns no value outside its window.
    returns_bound: bool,
    levels: Levels,
}

#[derive(Clone, Copy)]
pub struct Finding {
    slip: SearchSlip,
    node: usize,
    window: (f64, f64),
    value: f64,
}

pub struct Judged {
    pub tree: Tree,
    pub finding: Option<Finding>,
    pub has_right_answer: bool,
    pub has_right_visits: bool,
    prunes: bool,
}

const OPEN: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);

/// Judges every case by the one convention that suits the search best.
pub fn all(cases: &[Case], watched: &[Watched], prunes: bool) -> Result<(Convention, Vec<Judged>)> {
    let usual = Convention { prunes, cuts_when_equal: true, returns_bound: false, levels: Levels::Moves };
    let conventions: Vec<Convention> = if prunes {
        [(true, false), (false, false), (false, true)]
            .map(|(cuts_when_equal, returns_bound)| Convention { cuts_when_equal, returns_bound, ..usual })
            .into()
    } else if cases.iter().any(|case| case.position.is_solitaire()) {
        [Levels::Moves, Levels::MovesAndTheirChance, Levels::All]
            .map(|levels| Convention { levels, ..usual })
            .into()
    } else {
        vec![usual]
    };
    let by = |convention: Convention| -> Result<Vec<Judged>> {
        cases.iter().zip(watched).map(|(case, watched)| Judged::new(case, watched, convention)).collect()
    };
    let failures = |judged: &[Judged]| judged.iter().filter(|own| own.finding.is_some()).count();
    let mut best = (usual, by(usual)?);
    for &convention in &conventions[1..] {
        if let Some(judged) = (failures(&best.1) > 0).then(|| by(convention).ok()).flatten()
            && failures(&judged) < failures(&best.1)
        {
            best = (convention, judged);
        }
    }
    // A search that never cuts is first of all a minimax, and a wrong value of that matters more than a cut.
    if prunes && best.1.iter().all(|own| own.tree.nodes.iter().all(|node| node.entered.is_some())) {
        for (own, plain) in best.1.iter_mut().zip(by(Convention { prunes: false, ..usual })?) {
            own.finding = plain.finding.or(own.finding);
        }
    }
    Ok(best)
}

/// The textbook's value of a node, or the first point at which the search has left the textbook's way.
fn visit(
    tree: &Tree,
    index: usize,
    window: (f64, f64),
    convention: Convention,
) -> std::result::Result<f64, Finding> {
    let node = &tree.nodes[index];
    let found = |slip, node, window, value| Err(Finding { slip, node, window, value });
    let Some(&first) = node.children.first() else {
        let is_passed = node.passed.is_some() && node.role == Role::Leaf;
        return if is_passed { found(SearchSlip::Deep, index, window, node.value) } else { Ok(node.value) };
    };
    if node.rated.is_some() && node.children.iter().all(|&child| tree.nodes[child].entered.is_none()) {
        return found(SearchSlip::Shallow, index, window, node.value);
    }
    let ((mut alpha, mut beta), mut values, mut value) = (window, Vec::new(), 0.0);
    for &child in &node.children {
        let is_closed = alpha > beta || (alpha == beta && convention.cuts_when_equal);
        match (convention.prunes && child != first && is_closed, tree.nodes[child].entered) {
            (true, Some(_)) => return found(SearchSlip::MissingCut, child, (alpha, beta), value),
            (true, None) => break,
            (false, None) => return found(SearchSlip::WrongCut, child, (alpha, beta), value),
            (false, Some(_)) => values.push((child, visit(tree, child, (alpha, beta), convention)?)),
        }
        value = tree.backed_up(index, values.iter().copied()).last().unwrap_or(value);
        match node.role {
            Role::Max if convention.prunes => alpha = alpha.max(value),
            Role::Min if convention.prunes => beta = beta.min(value),
            _ => {}
        }
    }
    Ok(if convention.returns_bound { value.max(window.0).min(window.1) } else { value })
}

impl Judged {
    fn new(case: &Case, watched: &Watched, convention: Convention) -> Result<Self> {
        let mut tree =
            Tree::grow(case.position.as_ref(), case.side, case.depth, convention.levels, MAX_NODES)
                .ok_or_else(|| Error::new("This tree is too large to check."))?;
        tree.follow(&watched.calls, &case.rating)?;
        let (worth, has_ending) = (tree.worth(0), tree.has_ending());
        let at_root = |slip| Finding { slip, node: 0, window: OPEN, value: worth };
        // What a win is worth is the student's own choice, and the cuts depend on it.
        let strayed = (visit(&tree, 0, OPEN, convention).err())
            .filter(|finding| !has_ending || matches!(finding.slip, SearchSlip::Shallow | SearchSlip::Deep));
        let equal = |a: f64, b: f64| ties(a, b) && ties(b, a);
        let is_worth = |value: f64| match case.is_bounded {
            true => equal(value.clamp(-1.0, 1.0), worth.clamp(-1.0, 1.0)),
            false => has_ending || (value.is_finite() && equal(value, worth)),
        };
        let chosen = watched.chosen.as_deref().and_then(|text| case.position.read_move(text).ok());
        let child = tree.nodes[0].children.iter().find(|&&child| Some(tree.nodes[child].step) == chosen);
        let answer = match child {
            _ if !is_worth(watched.value) => Some(at_root(SearchSlip::Value)),
            Some(&child) if is_worth(tree.worth(child)) => None,
            Some(&child) => {
                Some(Finding { node: child, value: tree.worth(child), ..at_root(SearchSlip::Move) })
            }
            // Where all is lost, a search that starts from −∞ finds no move that is better.
            None if worth <= -WIN => None,
            None => Some(at_root(SearchSlip::Move)),
        };
        let broken = match watched.fault {
            Some(_) => {
                Some(strayed.filter(|own| own.slip == SearchSlip::Deep).unwrap_or(at_root(SearchSlip::Fault)))
            }
            None => watched.calls.visits.iter().all(|visit| !visit.1).then(|| {
                strayed.filter(|own| own.slip == SearchSlip::Deep).unwrap_or(at_root(SearchSlip::Unrated))
            }),
        };
        Ok(Self {
            finding: broken.or(strayed).or(answer),
            has_right_answer: broken.or(answer).is_none(),
            has_right_visits: broken.or(strayed).or(answer.filter(|_| has_ending)).is_none(),
            prunes: convention.prunes,
            tree,
        })
    }

    pub fn shown(&self, case: &Case, watched: &Watched) -> WatchedSearch {
        let (position, tree) = (case.position.as_ref(), &self.tree);
        let rounds = [Searched { depth: case.depth, root: tree.traced(0, false) }];
        let trace = Trace::of(position, &rounds, case.is_tree.then(|| tree.traced(0, true)).as_ref());
        let mistake = |Finding { slip, node, window: (alpha, beta), value }| {
            let mut way: Vec<usize> = successors(Some(node), |&node| tree.nodes[node].parent).collect();
            way.reverse();
            // The trace has each node's children in the same order.
            let place =
                |pair: &[usize]| tree.nodes[pair[0]].children.iter().position(|&child| child == pair[1]);
            let down =
                |at: usize, pair| place(pair).and_then(|place| trace.nodes[at].children.get(place).copied());
            let node = way.windows(2).fold(0, |at, pair| down(at, pair).unwrap_or(at));
            let shows = |step: &crate::teach::trace::TraceStep| match slip {
                SearchSlip::WrongCut => {
                    step.event == TraceEvent::Cut && Some(step.node) == trace.nodes[node].parent
                }
                SearchSlip::MissingCut | SearchSlip::Shallow | SearchSlip::Deep => step.node == node,
                _ => false,
            };
            let step = trace.steps.iter().position(shows).unwrap_or(trace.steps.len() - 1);
            SearchMistake { slip, node, step, alpha, beta, value }
        };
        let label =
            |text: &String| position.read_move(text).map_or(text.clone(), |step| position.move_label(step));
        WatchedSearch {
            game: position.info().name,
            position: position.text(),
            depth: case.depth,
            prunes: self.prunes,
            value: watched.value,
            chosen: watched.chosen.as_ref().map(label),
            fault: watched.fault.clone(),
            line: watched.line,
            mistake: self.finding.map(mistake),
            trace,
        }
    }
}
