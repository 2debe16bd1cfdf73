//! The search with its [`Aids`]: the same two steps as the plain one, entering a node and searching its
//! children. `memory` has what it remembers, `ordering` the order of moves, and `selective` the aids that
//! can change a value.

use super::memory::Memory;
use super::{Frame, Halt, Path, Search, Step};
use crate::formula::Formula;
use crate::game::{Actor, Game, Move, Outcome};
use crate::search::{Aid, Aids, Algorithm, Bound, Role, Score, Settings, Tracer};

/// One way to search a child.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Attempt {
    /// By how many plies it is cut short.
    pub reduction: u32,
    /// It only asks whether the child beats the best so far, through a null window.
    pub is_narrow: bool,
}

impl Attempt {
    fn applied(self, child: &Path, parent: Role) -> Path {
        let line = Path {
            horizon: child.horizon.saturating_sub(self.reduction).max(child.ply.min(child.horizon)),
            ..*child
        };
        match parent {
            Role::Max if self.is_narrow => Path { beta: child.alpha.next_up(), ..line },
            Role::Min if self.is_narrow => Path { alpha: child.beta.next_down(), ..line },
            _ => line,
        }
    }
}

impl Path {
    pub(super) fn plies_left(&self) -> u32 {
        self.horizon.saturating_sub(self.ply)
    }

    pub(super) fn has_null_window(&self) -> bool {
        self.alpha.next_up() >= self.beta
    }

    /// The window as a node in this role sees it, to whom higher is better, and the sign that makes it so.
    pub(super) fn window_for(&self, role: Role) -> (f64, f64, f64) {
        if role == Role::Max { (self.alpha, self.beta, 1.0) } else { (-self.beta, -self.alpha, -1.0) }
    }
}

impl<G: Game, T: Tracer, const TUNED: bool> Search<G, T, TUNED> {
    pub fn aided(root: &G, formula: &Formula, settings: Settings, aids: Aids) -> Self {
        let memory = Memory::new(root, formula, settings, aids);
        Self {
            memory: Some(Box::new(memory)),
            ..Self::new(root, formula, Settings { aids: aids.set, ..settings })
        }
    }

    /// The constants leave all of this out of the small engine, and of the players of games for one.
    #[inline(always)]
    pub(super) fn is_aided(&self) -> bool {
        T::USES_AIDS || (TUNED && const { G::INFO.sides.len() > 1 } && self.memory.is_some())
    }

    #[inline(always)]
    pub(super) fn has(&self, aid: Aid) -> bool {
        self.settings.aids.has(aid)
    }

    #[inline(always)]
    pub(super) fn memory(&mut self) -> &mut Memory<G> {
        self.memory.as_mut().expect("an aided search has a memory")
    }

    #[inline(never)]
    pub(super) fn enter_aided(&mut self, position: &G, line: &Path) -> Step<Score> {
        if let Some(frame) = self.paused.pop() {
            return self.search_aided(position, line, frame);
        }
        if self.nodes >= self.pause_at {
            return Err(Halt::Paused);
        }
        self.nodes += 1;
        self.tracer.enter(line.step, line.share);
        self.tracer.window(line.alpha, line.beta);
        // Whoever lets a line come round once can do so again, so a search that is not exact calls it a draw.
        let repeats = self.has(Aid::Reductions) && position.repeats_within(line.ply);
        let actor = if repeats { Actor::Nobody(Outcome::Draw) } else { position.actor() };
        let mut line = Path { horizon: self.extended(position, actor, line), ..*line };
        if let Some(role) = self.capturing_role(actor, &line) {
            return self.quiesce(position, &line, role, None);
        }
        if let Some((role, score)) = self.settle(position, actor, &line)? {
            return Ok(self.leave(&line, role, score, Bound::Exact));
        }
        let (recalled, guess) = self.look_up(position, &line);
        if let Some((score, bound)) = recalled {
            return Ok(self.leave(&line, Role::Cached, score, bound));
        }
        let outlook = self.outlook(position, actor, &line)?;
        if let Some((role, value)) = outlook {
            if let Some(bound) = self.is_far_ahead(&line, role, value) {
                self.met_horizon = true;
                return Ok(self.leave(&line, Role::Leaf, Score::of(value), bound));
            }
            if self.is_far_behind(&line, role, value) {
                line.horizon = line.ply;
                return self.quiesce(position, &line, role, Some(value));
            }
        }
        let mut frame = self.expand(position, actor, &line);
        self.reorder(position, &line, &mut frame, guess)?;
        if let Some((_, value)) = outlook {
            self.select(position, &line, &mut frame, value);
        }
        self.search_aided(position, &line, frame)
    }

    pub(super) fn search_aided(&mut self, position: &G, line: &Path, mut frame: Frame) -> Step<Score> {
        let line = &Path { horizon: frame.horizon, ..*line };
        let Aids { cuts_at_equality, returns_bound, symmetry, .. } = self.memory().aids;
        let prunes = self.settings.algorithm == Algorithm::AlphaBeta;
        while frame.next < frame.end {
            let child = self.child_line(line, &frame);
            if prunes && (child.alpha > child.beta || (child.alpha == child.beta && cuts_at_equality)) {
                if self.tracer.ignores_subtree() {
                    break;
                }
                self.tracer.prune(child.step, if frame.role == Role::Min { line.alpha } else { line.beta });
            } else if self.has_tried_enough(position, &frame) {
                self.met_horizon = true;
                break;
            } else if let Some(twin) = symmetry.then(|| self.earlier_twin(position, &frame)).flatten() {
                self.tracer.mirror(child.step, twin);
            } else if let Err(halt) = self.search_child(position, line, &mut frame, &child) {
                self.paused.push(frame);
                return Err(halt);
            }
            frame.next += 1;
        }
        let bound = self.bound(line, &frame);
        let fails_low = bound == if frame.role == Role::Max { Bound::AtMost } else { Bound::AtLeast };
        if bound != Bound::Exact && !fails_low {
            self.reward_cut(position, line, &frame);
        }
        self.release(position, line, &frame);
        // Of the moves that were left out, it is only known that they are no better than the window.
        if returns_bound || (frame.is_partial && fails_low) {
            match bound {
                Bound::AtMost => frame.score = Score::from_value(line.alpha),
                Bound::AtLeast => frame.score = Score::from_value(line.beta),
                Bound::Exact => {}
            }
        }
        self.store(position, line, &frame, bound, fails_low);
        Ok(self.leave(line, frame.role, frame.score, bound))
    }

    /// Searches a child cheaply, and again for as long as the result is too good to trust.
    #[inline(always)]
    fn search_child(&mut self, position: &G, line: &Path, frame: &mut Frame, child: &Path) -> Step<()> {
        let (alpha, beta, sign) = child.window_for(frame.role);
        let is_pass = Some(child.step) == G::PASS;
        loop {
            let attempt = frame.attempt.unwrap_or_else(|| self.first_attempt(position, line, frame, child));
            frame.attempt = Some(attempt);
            let is_probe = attempt != Attempt::default();
            if is_probe && self.paused.is_empty() {
                self.tracer.begin_probe();
            }
            let score = self.visit(position, &attempt.applied(child, frame.role))?;
            let value = sign * score.value;
            frame.attempt = match attempt {
                _ if is_pass || value <= alpha => None,
                Attempt { reduction: 1.., .. } => Some(Attempt { reduction: 0, ..attempt }),
                Attempt { is_narrow: true, .. } if value < beta => Some(Attempt::default()),
                _ => None,
            };
            // A pass is no move, so it can only show that the node is too good to be reached.
            let counts = frame.attempt.is_none() && (!is_pass || (value >= beta && score.over == 0.0));
            if is_probe {
                self.tracer.end_probe(counts);
            }
            if counts {
                frame.take(child, score);
            }
            self.tracer.so_far(frame.score.value);
            if frame.attempt.is_none() {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn first_attempt(&self, position: &G, line: &Path, frame: &Frame, child: &Path) -> Attempt {
        if Some(child.step) == G::PASS {
            return Attempt { reduction: self.pass_reduction(line), is_narrow: false };
        }
        let has_rival = frame.role != Role::Chance && frame.score.value.is_finite() && line.plies_left() > 0;
        if !has_rival {
            return Attempt::default();
        }
        Attempt {
            reduction: self.late_move_reduction(position, line, frame, child.step),
            is_narrow: self.has(Aid::NullWindows) && !child.has_null_window(),
        }
    }

    /// The index of an earlier move that leads to a mirror image of where the next one does.
    fn earlier_twin(&self, position: &G, frame: &Frame) -> Option<usize> {
        // An average needs the share of every move.
        if frame.by_chance || frame.role == Role::Chance {
            return None;
        }
        let key_after = |step: Move| {
            let mut after = position.clone();
            after.play(step);
            after.symmetric_key()
        };
        let own = key_after(self.moves[frame.next])?;
        self.moves[frame.first..frame.next].iter().position(|&step| key_after(step) == Some(own))
    }
}
