//! What a move improves: the features that it visibly changes and that the search agrees with, in their own words.

use crate::formula::{Formula, explain};
use crate::game::{
    Cell, Effect, FeatureInfo, Kind, Move, Picture, RawMark, Saying, Scope, Share, Side, Topic, in_words,
};
use crate::session::erased::AnyPosition;

/// A smaller change of a feature's marks is rounding, or the drift of a feature that fades with the game.
const LEAST_CHANGE: f64 = 0.2;
const MOST_RINGED_MARKS: usize = 4;
/// No more marks than this are "only" so many.
const FEW: usize = 5;

/// A feature's words for one of the two moves. The effect's amount is what the feature is worth to the choice.
pub struct Remark {
    pub feature: usize,
    pub effect: Effect,
}

/// The board after a move, and where its cells were before.
struct After {
    position: Box<dyn AnyPosition>,
    picture: Picture,
    /// Captures and checks change every feature at once.
    is_calm: bool,
}

impl After {
    fn origins(&self, cell: Cell, scope: Scope) -> Vec<Cell> {
        let Picture { slides, removed, width, height, .. } = &self.picture;
        let moved: Vec<Cell> = slides.iter().filter(|slide| slide.1 == cell).map(|slide| slide.0).collect();
        if !moved.is_empty() {
            return moved;
        }
        if removed.is_empty() || scope == Scope::Move {
            return vec![cell];
        }
        let (width, height) = (*width as Cell, *height as Cell);
        let mut kept_rows = (0..height).rev().filter(|row| !removed.contains(&(row * width)));
        kept_rows
            .nth((height - 1 - cell / width).into())
            .map(|row| row * width + cell % width)
            .into_iter()
            .collect()
    }

    /// Each with the cells that it had before the move.
    fn marks(&self, feature: usize, scope: Scope, side: Side) -> Vec<RawMark> {
        let traced = |mark: RawMark| RawMark {
            cells: mark.cells.iter().flat_map(|&cell| self.origins(cell, scope)).collect(),
            ..mark
        };
        self.position.feature_marks(feature, side).into_iter().map(traced).collect()
    }
}

pub struct Comparison<'a> {
    root: &'a dyn AnyPosition,
    formula: &'a Formula,
    side: Side,
    /// The best move, and its rival.
    afters: [After; 2],
    /// The best move's line, if the boards lie further on. What the move itself changes cannot be told from those.
    later: Option<Vec<Move>>,
}

/// What one feature of one term adds to the formula.
struct Worth {
    term: usize,
    name: String,
    amount: f64,
}

impl<'a> Comparison<'a> {
    /// It compares the boards so many plies down both lines, if they go that far. A hold takes no ply.
    pub fn new(
        root: &'a dyn AnyPosition,
        formula: &'a Formula,
        side: Side,
        lines: [&[Move]; 2],
        plies: usize,
    ) -> Option<Self> {
        let after = |line: &[Move]| {
            let (mut position, mut is_calm) = (root.boxed(), true);
            for &step in line.get(..plies + usize::from(line.first().copied() == root.hold_move()))? {
                is_calm &= position.is_calm(step);
                position.play(step);
            }
            Some(After { picture: position.picture(), position, is_calm })
        };
        let afters = [after(lines[0])?, after(lines[1])?];
        Some(Self { root, formula, side, afters, later: (plies > 1).then(|| lines[0][..plies].to_vec()) })
    }

    fn worths(&self, position: &dyn AnyPosition) -> Vec<Worth> {
        let marks_of = |feature| position.feature_marks(feature, self.side);
        let terms =
            explain(self.formula, position, self.side, &marks_of).map_or(Vec::new(), |whole| whole.terms);
        let mut worths = Vec::new();
        for (index, term) in terms.iter().enumerate() {
            for name in &term.features {
                let marked =
                    term.marks.iter().filter(|mark| mark.feature == *name).map(|mark| mark.amount).sum();
                worths.push(Worth {
                    term: index,
                    name: name.clone(),
                    amount: if term.linear && !term.by_change { marked } else { term.value },
                });
            }
        }
        worths
    }

    /// Each term's mean lead over the expected lines, from the reply on. The end of one line alone is a matter of luck.
    fn along(&self, lines: [&[Move]; 2]) -> Vec<f64> {
        let (mut positions, mut sums) = ([self.root.boxed(), self.root.boxed()], Vec::new());
        // Beside a hold, the lines are out of step.
        let holds = self.root.hold_move().is_some_and(|hold| lines.concat().contains(&hold));
        let plies = if holds { 0 } else { lines[0].len().min(lines[1].len()) };
        for ply in 0..plies {
            positions.iter_mut().zip(lines).for_each(|(position, line)| position.play(line[ply]));
            let [own, other] =
                positions.each_ref().map(|position| position.term_values(self.formula, self.side));
            sums.resize(if ply > 0 { own.len() } else { 0 }, 0.0);
            sums.iter_mut()
                .zip(own.iter().zip(other))
                .for_each(|(sum, (own, other))| *sum += (own - other) / (plies - 1) as f64);
        }
        sums
    }

    /// What speaks for the best move and against its rival, the weightiest first. `shares` has each term's part in the
    /// lead at the end of the search's lines, if that is known.
    pub fn separating(&self, shares: &[f64], lines: [&[Move]; 2]) -> Vec<Remark> {
        let along = self.along(lines);
        let [best, rival] = [0, 1].map(|index| self.worths(self.afters[index].position.as_ref()));
        let (infos, mut remarks) = (self.root.features(), Vec::new());
        for (own, other) in best.iter().zip(&rival) {
            let lead = own.amount - other.amount;
            let weight = [shares, &along]
                .iter()
                .filter_map(|shares| shares.get(own.term))
                .copied()
                .reduce(f64::max)
                .map_or(lead, |share| lead.min(share));
            if weight <= 1e-9 {
                continue;
            }
            let built_in =
                infos.iter().position(|info| info.name == own.name).filter(|&index| self.formula.uses(index));
            let Some(feature) = built_in else {
                if self.later.is_some() {
                    continue;
                }
                let words = format!("score~ better on “{}” than {{rival}}", own.name.replace('_', " "));
                remarks.push(Remark {
                    feature: infos.len() + own.term,
                    effect: Effect::new(Topic::Shape, weight, words),
                });
                continue;
            };
            for (index, sign) in [(0, 1.0), (1, -1.0)] {
                let said = self.said(feature, &infos[feature], index, true);
                remarks.extend(
                    said.map(|effect| Remark { feature, effect: Effect { amount: sign * weight, ..effect } }),
                );
            }
        }
        remarks.sort_by(|a, b| b.effect.amount.abs().total_cmp(&a.effect.amount.abs()));
        remarks
    }

    /// What the best move improves most, whatever its rival does.
    pub fn description(&self) -> Option<Effect> {
        let (infos, before) = (self.root.features(), self.worths(self.root));
        let gains = self.worths(self.afters[0].position.as_ref()).into_iter().zip(before).filter_map(
            |(after, before)| {
                let feature = infos
                    .iter()
                    .position(|info| info.name == after.name)
                    .filter(|&index| self.formula.uses(index))?;
                let effect = self.said(feature, &infos[feature], 0, false)?;
                Some(Effect { topic: Topic::Detail, amount: after.amount - before.amount, ..effect })
            },
        );
        gains.filter(|effect| effect.amount > 0.0).max_by(|a, b| a.amount.total_cmp(&b.amount))
    }

    /// The feature's words for how the best move makes it better, or for how the rival makes it worse.
    fn said(&self, feature: usize, info: &FeatureInfo, index: usize, beside_rival: bool) -> Option<Effect> {
        let [own, other] =
            [index, 1 - index].map(|index| self.afters[index].marks(feature, info.scope, self.side));
        let before = self.root.feature_marks(feature, self.side);
        let way = if info.lower_is_better == (index == 1) { 1.0 } else { -1.0 };
        let change =
            |saying: &Saying, from: &[RawMark]| way * (total(&own, saying.share) - total(from, saying.share));
        let words = |saying: &Saying| if index == 0 { saying.better } else { saying.worse };
        let holds = |saying: &&Saying| {
            let is_visible = match saying.compares {
                true => beside_rival,
                false => self.later.is_none() && change(saying, &before) >= LEAST_CHANGE,
            };
            let separates = !beside_rival || change(saying, &other) >= LEAST_CHANGE;
            self.afters[index].is_calm && is_visible && separates && !words(saying).is_empty()
        };
        let saying = info.sayings.iter().flatten().filter(holds).reduce(|first, second| {
            // What the move changes is easier to see than what its rival would.
            let is_plainer =
                first.compares == second.compares && change(second, &other) > change(first, &other);
            if is_plainer { second } else { first }
        })?;
        let (mut words, from) = (words(saying).to_string(), if saying.compares { &other } else { &before });
        let mut changes = changed(&own, from, saying.share, way);
        // The rival's own marks would mean nothing on this move's board.
        changes.retain(|change| !saying.compares || own.contains(change.0));
        if words.contains("{0}") {
            let (after, template) = (&self.afters[index], words);
            let (position, marks) =
                (after.position.as_ref(), after.position.feature_marks(feature, self.side));
            let filled = |change: &(&RawMark, f64)| {
                with_names(&template, position, &marks[own.iter().position(|mark| mark == change.0)?])
            };
            changes.retain(|change| filled(change).is_some());
            words = filled(changes.first()?)?;
        }
        let counted: Vec<&RawMark> = own.iter().filter(|mark| counts(mark, saying.share)).collect();
        let ringed = if words.contains("{n}") {
            counted.clone()
        } else {
            most_telling(&changes, words.contains("{piece}"))
        };
        let cells: Vec<Cell> = ringed.iter().flat_map(|mark| mark.cells.clone()).collect();
        let piece = cells.first().and_then(|&cell| self.root.piece_name(cell)).unwrap_or("piece".into());
        let only = if (1..=FEW).contains(&counted.len()) { "only [" } else { "[" };
        let words = (words
            .replace("only [", only)
            .replace("{piece}", &piece)
            .replace("{n}", &in_words(counted.len())))
        .replace("{s}", if counted.len() == 1 { "" } else { "s" });
        Some(match &self.later {
            Some(line) => Effect::new(Topic::Shape, 1, words + ", a move later").shown_by(line),
            None => Effect::new(Topic::Shape, 1, words).ringing(cells),
        })
    }
}

/// Nothing, if a cell that the words name is empty.
fn with_names(words: &str, position: &dyn AnyPosition, mark: &RawMark) -> Option<String> {
    mark.cells.iter().enumerate().try_fold(words.to_string(), |words, (place, &cell)| {
        match format!("{{{place}}}") {
            sign if words.contains(&sign) => Some(words.replace(&sign, &position.piece_name(cell)?)),
            _ => Some(words),
        }
    })
}

fn counts(mark: &RawMark, share: Share) -> bool {
    share == Share::All || (mark.amount > 0.0) == (share == Share::Plus)
}

fn total(marks: &[RawMark], share: Share) -> f64 {
    marks.iter().filter(|mark| counts(mark, share)).map(|mark| mark.amount).sum()
}

/// The marks that have changed in this `way`, each with how much, the most first.
fn changed<'a>(marks: &'a [RawMark], from: &'a [RawMark], share: Share, way: f64) -> Vec<(&'a RawMark, f64)> {
    let mut changes: Vec<(&RawMark, f64)> = Vec::new();
    let signed = marks.iter().map(|mark| (mark, way)).chain(from.iter().map(|mark| (mark, -way)));
    for (mark, sign) in signed.filter(|(mark, _)| counts(mark, share)) {
        match changes.iter_mut().find(|known| known.0.cells == mark.cells) {
            Some(known) => known.1 += sign * mark.amount,
            None => changes.push((mark, sign * mark.amount)),
        }
    }
    changes.retain(|change| change.1 > 0.0);
    changes.sort_by(|a, b| b.1.total_cmp(&a.1));
    changes
}

/// One line stands for all that have changed, since several would cross.
fn most_telling<'a>(changes: &[(&'a RawMark, f64)], only_one: bool) -> Vec<&'a RawMark> {
    let Some(&(first, most)) = changes.first() else { return Vec::new() };
    let is_single = only_one || matches!(first.kind, Kind::Line | Kind::Pair | Kind::Row | Kind::Turn);
    let telling = changes.iter().take(if is_single { 1 } else { MOST_RINGED_MARKS });
    telling.filter(|change| change.1 > most / 2.0).map(|change| change.0).collect()
}
