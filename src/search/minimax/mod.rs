//! The one search: minimax over max, min and chance nodes. Alpha-beta adds the window; expectimax
//! adds the cache and the cut-off.
//!
//! It can pause before any node. The recursion then unwinds, each level saving its loop in a
//! [`Frame`], and the next call walks down through the saved frames and carries on.
//!
//! `aided` is the same search with its [`Aids`](super::Aids). Under a tracer that
//! [uses aids](Tracer::USES_AIDS) the root is a node like any other.

mod aided;
mod memory;
mod ordering;
mod running;
mod selective;
mod tuned;

use super::aids::Aid;
use super::score::{Bound, Score, WIN};
use super::searcher::Aim;
use super::settings::{Algorithm, Chance, Leaf, MAX_DEPTH, Opponent, Settings};
use super::tracer::{Role, Tracer};
use crate::error::Error;
use crate::formula::{Evaluator, Formula};
use crate::game::{Actor, Cache, End, Game, LANES, Move, Outcome, Side};
use aided::Attempt;
use memory::Memory;

/// The most captures in a row that a quiescence search follows.
const MAX_CAPTURES: u32 = 8;

/// The way to a node.
#[derive(Clone, Copy)]
struct Path {
    step: Move,
    /// The step's own probability, if it is one of several being averaged.
    share: Option<f64>,
    after_chance: bool,
    ply: u32,
    /// The ply at which the formula takes over.
    horizon: u32,
    probability: f64,
    alpha: f64,
    beta: f64,
}

impl Path {
    /// With a full window, as at the root.
    fn first(step: Move, ply: u32, horizon: u32) -> Self {
        let (alpha, beta) = (f64::NEG_INFINITY, f64::INFINITY);
        Self { step, share: None, after_chance: false, ply, horizon, probability: 1.0, alpha, beta }
    }
}

/// A node's loop over its children, which lie at `first..end` on their stack.
struct Frame {
    role: Role,
    by_chance: bool,
    first: usize,
    next: usize,
    end: usize,
    score: Score,
    /// The step that gave the score.
    best: Move,
    /// The children's horizon.
    horizon: u32,
    /// In an aided search: how the next child is being searched, and whether some were left out as futile.
    attempt: Option<Attempt>,
    is_partial: bool,
}

impl Frame {
    #[inline(always)]
    fn take(&mut self, child: &Path, score: Score) {
        match (self.role, child.share) {
            (_, Some(share)) => self.score.add_share(score, share),
            (Role::Max, _) if score.value > self.score.value => (self.score, self.best) = (score, child.step),
            (Role::Min, _) if score.value < self.score.value => (self.score, self.best) = (score, child.step),
            _ => {}
        }
    }
}

enum Halt {
    Paused,
    Failed(Box<Error>),
}

type Step<T> = std::result::Result<T, Halt>;

/// A `TUNED` one takes the game's shortcuts, which the small engine has no room for.
pub struct Search<G, T, const TUNED: bool> {
    evaluator: Evaluator<G>,
    settings: Settings,
    tracer: T,
    cache: Cache,
    /// Only for a search that uses aids.
    memory: Option<Box<Memory<G>>>,
    cost: u64,
    root: G,
    root_moves: Vec<Move>,
    /// Only this one of them is being searched.
    aim: Option<Aim>,
    /// Whose values they are, and who moves at the root. These differ only in a game with a viewpoint.
    side: Side,
    mover: Side,
    depth: u32,
    /// The one for this depth.
    cutoff: f64,
    scores: Vec<Score>,
    nodes: u64,
    pause_at: u64,
    met_horizon: bool,
    /// The deepest frame is first.
    paused: Vec<Frame>,
    moves: Vec<Move>,
    chances: Vec<(Move, f64)>,
    /// The values after the moves that were last rated all at once.
    leaves: [f64; LANES],
}

impl<G: Game, T: Tracer, const TUNED: bool> Search<G, T, TUNED> {
    pub fn new(root: &G, formula: &Formula, settings: Settings) -> Self {
        Self {
            evaluator: Evaluator::new(formula, settings.accumulate, MAX_DEPTH as usize),
            settings,
            tracer: T::default(),
            cache: Cache::default(),
            memory: None,
            cost: formula.cost().into(),
            root: root.clone(),
            root_moves: Vec::new(),
            aim: None,
            side: 0,
            mover: 0,
            depth: 0,
            cutoff: 0.0,
            scores: Vec::new(),
            nodes: 0,
            pause_at: 0,
            met_horizon: false,
            paused: Vec::new(),
            moves: Vec::new(),
            chances: Vec::new(),
            leaves: [0.0; LANES],
        }
    }

    /// The score of the position after `line.step` is played in `parent`.
    #[inline(always)]
    fn visit(&mut self, parent: &G, line: &Path) -> Step<Score> {
        let mut position = parent.clone();
        position.play(line.step);
        self.enter(&position, line)
    }

    #[inline(always)]
    fn enter(&mut self, position: &G, line: &Path) -> Step<Score> {
        if self.is_aided() {
            return self.enter_aided(position, line);
        }
        let frame = match self.paused.pop() {
            Some(frame) => frame,
            None if self.nodes >= self.pause_at => return Err(Halt::Paused),
            None => {
                self.nodes += 1;
                self.tracer.enter(line.step, line.share);
                self.tracer.window(line.alpha, line.beta);
                let actor = position.actor();
                if let Some((role, score)) = self.settle(position, actor, line)? {
                    return Ok(self.leave(line, role, score, Bound::Exact));
                }

                if self.takes_shortcuts()
                    && let Some(score) = self.shortcut(position, actor, line)?
                {
                    return Ok(self.leave(line, Role::Leaf, score, Bound::Exact));
                }
                self.expand(position, actor, line)
            }
        };
        self.search_children(position, line, frame)
    }

    /// The score of a node that needs no children.
    #[inline(always)]
    fn settle(&mut self, position: &G, actor: Actor, line: &Path) -> Step<Option<(Role, Score)>> {
        let at_horizon = line.ply >= line.horizon;
        let role = match actor {
            Actor::Nobody(Outcome::Rated) => {
                return Ok(Some((Role::Leaf, Score::of(self.rate(position, line)?))));
            }
            Actor::Nobody(outcome) => return Ok(Some((Role::Over, self.result(position, outcome, line)?))),
            Actor::Player(_) if at_horizon && !self.has_captures(position, line) => Role::Leaf,
            Actor::Player(_) => return Ok(None),
            Actor::Chance if at_horizon && self.settings.leaf == Leaf::Move => Role::Leaf,
            Actor::Chance if self.is_unlikely(line) => Role::Unlikely,
            Actor::Chance => return Ok(self.recall(position, line).map(|score| (Role::Cached, score))),
        };
        self.met_horizon |= role == Role::Leaf;
        Ok(Some((role, Score::of(self.rate(position, line)?))))
    }

    #[inline(always)]
    fn has_captures(&mut self, position: &G, line: &Path) -> bool {
        let first = self.moves.len();
        if let Some(quiescence_moves) = G::QUIESCENCE_MOVES
            && self.may_capture(line)
        {
            quiescence_moves(position, &mut self.moves);
        }
        G::QUIESCENCE_MOVES.is_some() && self.moves.drain(first..).next().is_some()
    }

    #[inline(always)]
    fn may_capture(&self, line: &Path) -> bool {
        self.settings.quiescence && line.ply < MAX_DEPTH.min(line.horizon + MAX_CAPTURES)
    }

    #[inline(never)]
    fn search_children(&mut self, position: &G, line: &Path, mut frame: Frame) -> Step<Score> {
        let prunes = self.settings.algorithm == Algorithm::AlphaBeta;

        while frame.next < frame.end {
            let child = self.child_line(line, &frame);
            if prunes && child.alpha >= child.beta {
                self.tracer.prune(child.step, if frame.role == Role::Min { line.alpha } else { line.beta });
                frame.next += 1;
                continue;
            }

            match self.visit(position, &child) {
                Ok(score) => frame.take(&child, score),
                Err(halt) => {
                    self.paused.push(frame);
                    return Err(halt);
                }
            }
            frame.next += 1;
        }
        self.release(position, line, &frame);
        Ok(self.leave(line, frame.role, frame.score, self.bound(line, &frame)))
    }

    #[inline(always)]
    fn bound(&self, line: &Path, frame: &Frame) -> Bound {
        match frame.score.value {
            _ if self.settings.algorithm != Algorithm::AlphaBeta || frame.role == Role::Chance => {
                Bound::Exact
            }
            value if value <= line.alpha => Bound::AtMost,
            value if value >= line.beta => Bound::AtLeast,
            _ => Bound::Exact,
        }
    }

    /// The line to the frame's next child, with the window that the frame's score has narrowed.
    #[inline(always)]
    fn child_line(&self, line: &Path, frame: &Frame) -> Path {
        let step = if frame.by_chance { self.chances[frame.next].0 } else { self.moves[frame.next] };
        let ply = line.ply + u32::from(!frame.by_chance);
        let child =
            Path { step, share: None, after_chance: frame.by_chance, ply, horizon: frame.horizon, ..*line };
        match frame.role {
            Role::Max => Path { alpha: larger(line.alpha, frame.score.value), ..child },
            Role::Min => Path { beta: -larger(-line.beta, -frame.score.value), ..child },
            // An average needs every child's exact value, so no window crosses a chance node.
            _ => {
                let share = match frame.by_chance {
                    true => self.chances[frame.next].1,
                    false => 1.0 / (frame.end - frame.first) as f64,
                };
                Path {
                    share: Some(share),
                    probability: line.probability * share,
                    alpha: f64::NEG_INFINITY,
                    beta: f64::INFINITY,
                    ..child
                }
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, position: &G, actor: Actor, line: &Path) -> Frame {
        let by_chance = actor == Actor::Chance;
        let first = if by_chance { self.chances.len() } else { self.moves.len() };
        let end = if by_chance {
            position.chances(&mut self.chances);
            self.chances.len()
        } else {
            // The move that led to the root is no part of any line.
            if !T::USES_AIDS || line.ply > 0 {
                self.evaluator.extend_line(position, self.side, line.ply as usize);
            }
            if let Some(quiescence_moves) = G::QUIESCENCE_MOVES
                && line.ply >= line.horizon
            {
                quiescence_moves(position, &mut self.moves);
            } else {
                position.moves(&mut self.moves);
            }
            self.moves.len()
        };
        let (role, start) = match actor {
            Actor::Player(side) if self.is_careless(side, line) => (Role::Chance, 0.0),
            Actor::Player(side) if side == self.side => (Role::Max, f64::NEG_INFINITY),
            Actor::Chance if self.settings.chance == Chance::Average => (Role::Chance, 0.0),
            _ => (Role::Min, f64::INFINITY),
        };
        self.tracer.expand(role);
        Frame {
            role,
            by_chance,
            first,
            next: first,
            end,
            score: Score::of(start),
            best: Move(0),
            horizon: line.horizon,
            attempt: None,
            is_partial: false,
        }
    }

    /// Captures beyond the depth only serve to rate a leaf, so both sides still choose among those.
    #[inline(always)]
    fn is_careless(&self, side: Side, line: &Path) -> bool {
        self.settings.opponent == Opponent::Random && side != self.mover && line.ply < line.horizon
    }

    /// Takes a finished frame's children off their stack, and remembers a chance node.
    fn release(&mut self, position: &G, line: &Path, frame: &Frame) {
        if !frame.by_chance {
            return self.moves.truncate(frame.first);
        }
        self.chances.truncate(frame.first);
        if let Some(key) = self.cache_key(position) {
            self.tracer.remember(self.cache.put(key, line.ply, frame.score));
        }
    }

    #[inline(always)]
    fn leave(&mut self, line: &Path, role: Role, mut score: Score, bound: Bound) -> Score {
        if let (true, End::Floor(floor)) = (line.after_chance, self.settings.end) {
            score.value = larger(score.value, floor);
        }
        self.tracer.leave(role, score, bound);
        score
    }

    #[inline(always)]
    fn rate(&mut self, position: &G, line: &Path) -> Step<f64> {
        let ply = line.ply as usize;
        let value = match self.tracer.terms() {
            Some(terms) => self.evaluator.split(position, self.side, ply, terms),
            None => self.evaluator.value(position, self.side, ply),
        };
        value.map_err(|error| Halt::Failed(Box::new(error)))
    }

    #[inline(never)]
    fn result(&mut self, position: &G, outcome: Outcome, line: &Path) -> Step<Score> {
        let lost = outcome == Outcome::Lost(self.side);
        let value = match (self.settings.end, outcome) {
            // This win is only a number: counted as over, a rating of 0 would read as a draw.
            (End::Formula, Outcome::Lost(_)) if !lost => return Ok(Score::of(self.rate(position, line)?)),
            (End::Formula, _) => self.rate(position, line)?,
            (_, Outcome::Draw) => 0.0,
            (End::Floor(floor), _) if lost => floor,
            _ if lost => f64::from(line.ply) - WIN,
            _ => WIN - f64::from(line.ply),
        };
        // The odds of an average are read from its value, so an ending at another price is only a number.
        let is_number = match lost {
            true => self.settings.opponent == Opponent::Random && self.settings.end != End::Outcome,
            false => outcome == Outcome::Draw && value != 0.0,
        };
        Ok(if is_number { Score::of(value) } else { Score { value, lost: f32::from(lost), over: 1.0 } })
    }

    fn is_unlikely(&self, line: &Path) -> bool {
        self.settings.algorithm == Algorithm::Expectimax && line.probability < self.cutoff
    }

    /// Lines first meet again after two moves, so a shallower search has nothing to remember.
    fn caches(&self) -> bool {
        let remembers =
            self.settings.algorithm == Algorithm::Expectimax && (!T::USES_AIDS || self.has(Aid::Table));
        remembers && self.depth > 2 && self.evaluator.is_cacheable()
    }

    fn reset_cache(&mut self) {
        if self.caches() {
            self.cache.reset(self.depth, self.settings.cutoff == 0.0);
        }
    }

    fn cache_key(&self, position: &G) -> Option<u64> {
        position.key().filter(|_| self.caches())
    }

    fn recall(&mut self, position: &G, line: &Path) -> Option<Score> {
        let (slot, score) = self.cache.get(self.cache_key(position)?, line.ply)?;
        self.tracer.recall(slot);
        Some(score)
    }
}

/// `f64::max` without its care for NaN, which wasm does in software.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}
