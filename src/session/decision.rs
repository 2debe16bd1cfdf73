//! Choosing one move, by whichever method the player has.

use super::count::Count;
use super::erased::AnyPosition;
use super::metered::Metered;
use super::strategy::{Method, Strategy};
use crate::error::Result;
use crate::formula::Formula;
use crate::game::{Cell, Dice, Move};
use crate::job::Job;
use crate::search::{
    Blind, Budget, Deepening, NoTracer, Searched, Searcher, Settings, Shown, Standing, Tracer, Uct, ties,
};
use serde::Serialize;
use std::any::{Any, TypeId};
use std::ops::RangeInclusive;

/// The move that a player picks, and what it makes of all the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Decision {
    #[serde(rename = "move")]
    pub chosen: String,
    /// For the player to move. Missing for a player that does not search.
    pub value: Option<f64>,
    /// The depth that these figures come from.
    pub depth: u32,
    /// The positions of the textbook's search at that depth, the root too. With a tree or aids, or if the clock ended
    /// the search, those that it entered.
    pub nodes: u64,
    /// The if-then rule that decided.
    pub rule: Option<&'static str>,
    /// The solver has found what each move leads to, so the values only rank equal outcomes.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub solved: bool,
    /// Every legal move, in the game's natural order.
    pub moves: Vec<RatedMove>,
}

/// One legal move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RatedMove {
    #[serde(rename = "move")]
    pub text: String,
    /// The move in plain words.
    pub label: String,
    /// The cells that it fills.
    pub cells: Vec<Cell>,
    pub value: Option<f64>,
    /// The value is only the most that it is worth.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub at_most: bool,
    /// For a value that comes from the end of the game: "wins in 3", "10% chance of game over".
    pub words: Option<String>,
    /// If the words are of chances, the same in a few characters: "10% risk".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub odds: Option<String>,
    /// How likely the player is to pick it.
    pub chance: f64,
    /// It is the player's choice, or as good.
    pub tied: bool,
    /// For `mcts`, the playouts that began with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub visits: Option<u32>,
}

/// A player's dice, and the number of this move's roll.
pub type Roll = (Dice, u64);

type Remake<T> = Box<dyn Fn(&dyn AnyPosition) -> Box<dyn Searcher<T>> + Send>;

enum Progress<T> {
    /// With no depth, the position sets it.
    Search(Deepening<T>, Option<u32>),
    /// With this many playouts.
    Uct(u32, Option<Uct>),
    /// Their order, and the one that applies.
    Rules(Vec<usize>, Option<usize>),
    /// With a pattern's place in its cycle.
    Blind(Blind, usize),
}

/// A player at work. It can be asked for move after move, and keeps its tables and buffers in between.
pub struct Decider<T = NoTracer> {
    progress: Progress<T>,
    /// The type of board that its search was made for, and how to make one for a board that the game grows into.
    board: TypeId,
    remake: Option<Remake<T>>,
    takes_first: bool,
    holds: bool,
    /// Its search learns from each depth, and so must start at the first.
    remembers: bool,
    shown: Shown,
    /// Never empty once it has begun.
    moves: Vec<Move>,
    /// −1 if the values are for the opponent of the player to move.
    sign: f64,
    roll: Roll,
    /// The index and share of each move that the player likes best so far.
    candidates: Vec<(usize, f64)>,
    is_busy: bool,
}

impl Decider {
    pub fn untraced(strategy: &Strategy, position: &dyn AnyPosition) -> Self {
        let game = strategy.game;
        let make = |position: &dyn AnyPosition, formula: &Formula, settings: Settings| {
            let searcher = (game.searcher)(position, formula, settings);
            match settings.budget {
                Some(Budget::Work(allowed)) => Metered::around(searcher, allowed),
                _ => searcher,
            }
        };
        Self::new(strategy, position, make, NoTracer)
    }

    /// Works on the move at the player's own depth, and plays on from it. If it gives none, ask again.
    pub fn choose(
        &mut self,
        position: &dyn AnyPosition,
        roll: Roll,
        budget: &mut u64,
    ) -> Result<Option<Move>> {
        if let Progress::Blind(blind, place) = &mut self.progress {
            // Nothing is rated, and the arena plays millions of these moves a second.
            self.moves.clear();
            self.candidates.clear();
            position.moves(&mut self.moves);
            blind.shares(&self.moves, *place, &mut self.candidates);
            let step = roll.0.pick(roll.1, &self.candidates).map(|index| self.moves[index]);
            *place = step.map_or(*place, |step| blind.advance(*place, step));
            return Ok(step);
        }
        if !self.is_busy {
            let depth = match self.progress {
                Progress::Search(_, depth) => depth.unwrap_or_else(|| position.adaptive_depth()),
                _ => 0,
            };
            self.begin(position, None, depth..=depth, roll);
        }
        Ok(self.step(budget)?.then(|| self.choice()).flatten().map(|index| self.moves[index]))
    }

    pub fn new_game(&mut self) {
        self.is_busy = false;
        if let Progress::Blind(_, place) = &mut self.progress {
            *place = 0;
        }
    }
}

impl<T: Tracer + Clone> Decider<T> {
    pub fn new(
        strategy: &Strategy,
        position: &dyn AnyPosition,
        make: impl Fn(&dyn AnyPosition, &Formula, Settings) -> Box<dyn Searcher<T>> + Send + 'static,
        tracer: T,
    ) -> Self {
        let mut remake: Option<Remake<T>> = None;
        let progress = match &strategy.method {
            Method::Search { formula, settings, depth } => {
                let (formula, own) = (formula.clone(), *settings);
                let make = remake.insert(Box::new(move |position| make(position, &formula, own)));
                Progress::Search(Deepening::new(make(position), settings, tracer), *depth)
            }
            Method::Uct(playouts) => Progress::Uct(*playouts, None),
            Method::Rules(order) => Progress::Rules(order.clone(), None),
            Method::Blind(blind) => Progress::Blind(blind.clone(), 0),
        };
        let takes_first = strategy.takes_first && !matches!(progress, Progress::Blind(..));
        let (moves, candidates, roll) = (Vec::new(), Vec::new(), (Dice::for_player(0, 0), 0));
        let remembers =
            matches!(&strategy.method, Method::Search { settings, .. } if settings.aids.helps_alpha_beta());
        Self {
            progress,
            board: (position as &dyn Any).type_id(),
            remake,
            takes_first,
            remembers,
            shown: Shown::default(),
            holds: strategy.resolved.hold == Some(true),
            moves,
            sign: 1.0,
            roll,
            candidates,
            is_busy: false,
        }
    }

    /// It is to find these moves' values, even where its choice does not need them.
    pub fn showing(self, shown: Shown) -> Self {
        Self { shown, ..self }
    }

    /// Takes note of moves that were played, which set a pattern's place.
    pub fn follow(&mut self, played: impl IntoIterator<Item = Move>) {
        if let Progress::Blind(blind, place) = &mut self.progress {
            *place = played.into_iter().fold(*place, |place, step| blind.advance(place, step));
        }
    }

    /// Starts on a position where a player is to move. It also rates `extra`, a move that only a person makes.
    pub fn begin(
        &mut self,
        position: &dyn AnyPosition,
        extra: Option<Move>,
        depths: RangeInclusive<u32>,
        roll: Roll,
    ) {
        let moves = &mut self.moves;
        moves.clear();
        position.moves(moves);
        if self.holds {
            moves.extend(position.hold_move());
        }
        moves.extend(extra.filter(|step| !moves.contains(step)));
        self.start(position, extra, depths, roll);
    }

    /// The same with no other moves than these, of which there is at least one.
    pub fn begin_among(
        &mut self,
        position: &dyn AnyPosition,
        moves: &[Move],
        depths: RangeInclusive<u32>,
        roll: Roll,
    ) {
        moves.clone_into(&mut self.moves);
        self.start(position, None, depths, roll);
    }

    #[inline]
    fn start(
        &mut self,
        position: &dyn AnyPosition,
        extra: Option<Move>,
        depths: RangeInclusive<u32>,
        roll: Roll,
    ) {
        let Self { moves, candidates, .. } = self;
        candidates.clear();
        (self.roll, self.is_busy) = (roll, true);
        match &mut self.progress {
            Progress::Search(deepening, _) => {
                let board = (position as &dyn Any).type_id();
                if let Some(remake) = self.remake.as_ref().filter(|_| board != self.board) {
                    self.board = board;
                    deepening.replace_searcher(remake(position));
                }
                self.sign = position.sign();
                let depths = if self.remembers { 1..=*depths.end() } else { depths };
                let shown = extra.map_or(self.shown, |step| Shown { also: [Some(step), None], ..self.shown });
                deepening.begin(position, moves, depths, position.difficulty(), shown);
            }
            Progress::Uct(playouts, tree) => *tree = Some(uct(position, *playouts, roll)),
            Progress::Rules(order, rule) => {
                *rule = first_rule(order, position, moves);
                let allowed =
                    |&index: &usize| rule.is_none_or(|rule| position.rule_allows(rule, moves[index]));
                candidates.extend((0..moves.len()).filter(allowed).map(|index| (index, 1.0)));
            }
            Progress::Blind(blind, place) => blind.shares(moves, *place, candidates),
        }
    }

    /// Takes the work that it does from `budget`, and says whether the decision is final.
    pub fn step(&mut self, budget: &mut u64) -> Result<bool> {
        let (before, mut cost) = (self.work(), 1);
        self.is_busy = !match &mut self.progress {
            Progress::Search(deepening, _) => {
                let is_done = deepening.step(*budget)?;
                cost = deepening.cost();
                match deepening.deepest() {
                    Some(Searched { standings, .. }) if !standings.is_empty() => {
                        let merits = standings.iter().map(|&standing| f64::from(standing == Standing::Best));
                        keep_best(merits, &mut self.candidates);
                    }
                    Some(Searched { scores, .. }) => {
                        keep_best(scores.iter().map(|score| score.value * self.sign), &mut self.candidates);
                    }
                    None => {}
                }
                is_done
            }
            Progress::Uct(_, Some(uct)) => {
                let is_done = uct.step(*budget);
                let visits =
                    |&step: &Move| uct.child(0, step).map_or(0, |index| uct.node(index).visits).into();
                keep_best(self.moves.iter().map(visits), &mut self.candidates);
                is_done
            }
            _ => true,
        };
        *budget = budget.saturating_sub((self.work() - before) * cost);
        Ok(!self.is_busy)
    }

    /// The positions entered so far.
    pub fn work(&self) -> u64 {
        match &self.progress {
            Progress::Search(deepening, _) => deepening.work(),
            Progress::Uct(_, Some(uct)) => uct.work(),
            _ => 1,
        }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves that the player likes best so far.
    pub fn tied(&self) -> impl Iterator<Item = Move> {
        self.candidates.iter().map(|candidate| self.moves[candidate.0])
    }

    pub fn searched(&self) -> Option<&Searched<T>> {
        if let Progress::Search(deepening, _) = &self.progress { deepening.deepest() } else { None }
    }

    pub fn is_done(&self) -> bool {
        !self.is_busy
    }

    /// Makes do with the depths that have finished, if there are any.
    pub fn stop_deepening(&mut self) {
        if let Progress::Search(deepening, _) = &mut self.progress {
            deepening.stop_deepening();
        }
    }

    pub fn sampled(&self) -> Option<&Uct> {
        if let Progress::Uct(_, uct) = &self.progress { uct.as_ref() } else { None }
    }

    /// The index of the move to play, by the deepest result so far.
    pub fn choice(&self) -> Option<usize> {
        match self.candidates[..] {
            [(first, _), ..] if self.takes_first || self.candidates.len() == 1 => Some(first),
            _ => self.roll.0.pick(self.roll.1, &self.candidates),
        }
    }

    pub fn decision(&self, position: &dyn AnyPosition) -> Option<Decision> {
        let (choice, candidates, searched) = (self.choice()?, &self.candidates, self.searched());
        let all_shares: f64 = candidates.iter().map(|candidate| candidate.1).sum();
        let rate = |(index, &step): (usize, &Move)| {
            let score = searched.map(|searched| searched.scores[index]);
            let at_most = searched.is_some_and(|searched| searched.is_bounded(index));
            // Only a loss is known from its bound.
            let told = score.filter(|score| !at_most || score.lost == 1.0);
            let share = candidates.iter().find(|candidate| candidate.0 == index).map(|candidate| candidate.1);
            let sample = self.sampled().map(|uct| uct.child(0, step).map(|index| uct.node(index)));
            RatedMove {
                text: position.move_text(step),
                label: position.move_label(step),
                cells: position.move_cells(step),
                value: score.map(|score| score.value).or(sample.flatten().map(|node| node.mean())),
                at_most,
                words: told.and_then(|score| score.words(position.is_solitaire())),
                odds: told.and_then(|score| score.brief_odds(position.is_solitaire())),
                chance: if self.takes_first {
                    f64::from(index == choice)
                } else {
                    share.unwrap_or(0.0) / all_shares
                },
                tied: share.is_some(),
                visits: sample.map(|node| node.map_or(0, |node| node.visits)),
            }
        };
        let moves: Vec<RatedMove> = self.moves.iter().enumerate().map(rate).collect();
        Some(Decision {
            chosen: moves[choice].text.clone(),
            value: moves[choice].value,
            depth: searched.map_or(0, |searched| searched.depth),
            nodes: searched.map_or(self.work(), |searched| searched.nodes),
            solved: searched.is_some_and(|Searched { scores, .. }| {
                scores.iter().any(|score| score.is_solved()) && scores.iter().all(|score| score.over == 1.0)
            }),
            rule: match self.progress {
                Progress::Rules(_, Some(rule)) => Some(position.rules()[rule].0),
                _ => None,
            },
            moves,
        })
    }
}

/// Lists the merits that tie for the best, each with an equal share.
#[inline]
fn keep_best(merits: impl Iterator<Item = f64> + Clone, candidates: &mut Vec<(usize, f64)>) {
    let best = merits.clone().fold(f64::NEG_INFINITY, |best, merit| if merit > best { merit } else { best });
    candidates.clear();
    candidates
        .extend(merits.enumerate().filter(|&(_, merit)| ties(merit, best)).map(|(index, _)| (index, 1.0)));
}

pub fn uct(position: &dyn AnyPosition, playouts: u32, (dice, n): Roll) -> Uct {
    let mut root = position.boxed();
    root.strip();
    Uct::new(Box::new(move || root.boxed()), position.info(), playouts, dice.branch(n))
}

/// The first of the rules in `order` that allows any of `moves`.
pub fn first_rule(order: &[usize], position: &dyn AnyPosition, moves: &[Move]) -> Option<usize> {
    order.iter().copied().find(|&rule| moves.iter().any(|&step| position.rule_allows(rule, step)))
}

/// The job of choosing a move. It searches one ply deeper at a time.
pub struct Best {
    pub(crate) position: Box<dyn AnyPosition>,
    pub(crate) decider: Decider,
    pub(crate) strategy: Strategy,
    count: Option<Count>,
    nodes: Option<u64>,
}

impl Best {
    /// `decider` has begun on `position`.
    pub(crate) fn new(position: &dyn AnyPosition, decider: Decider, strategy: Strategy) -> Self {
        Self { position: position.boxed(), decider, strategy, count: None, nodes: None }
    }

    /// Lets a search without aids use this many threads. Their number never changes the result of a search by
    /// depth or nodes.
    pub fn set_threads(&mut self, threads: usize) {
        if let Progress::Search(deepening, _) = &mut self.decider.progress {
            deepening.set_threads(threads);
        }
    }

    /// The result of the deepest search that has finished.
    pub fn so_far(&self) -> Option<Decision> {
        let decision = self.decider.decision(self.position.as_ref())?;
        Some(Decision { nodes: self.nodes.unwrap_or(decision.nodes), ..decision })
    }
}

impl Job for Best {
    type Output = Decision;

    fn step(&mut self, mut budget: u64) -> Result<Option<Decision>> {
        if !self.decider.step(&mut budget)? {
            return Ok(None);
        }
        let depth = self.decider.searched().map_or(0, |searched| searched.depth);
        self.count = self.count.take().or_else(|| Count::new(&self.strategy, self.position.as_ref(), depth));
        if let Some(count) = &mut self.count {
            self.nodes = count.step(budget)?;
        }
        Ok(if self.count.is_none() || self.nodes.is_some() { self.so_far() } else { None })
    }
}
