//! The aids that search some lines deeper than others, and so can change a value. With them comes the
//! quicker form of the quiescence search, which by itself changes none.

use super::memory::{MAX_HISTORY, history_index};
use super::ordering::KILLERS;
use super::{Frame, Halt, Path, Search, Step};
use crate::game::{Actor, Game, Move, WIN};
use crate::search::{Aid, Aim, Bound, MAX_DEPTH, Role, Score, Tracer};

/// Extensions take a line at most this many plies beyond twice the depth.
const EXTRA_PLIES: u32 = 6;
/// Futility is judged only this near to the horizon.
const MAX_FUTILE_PLIES: u32 = 6;
const MAX_RAZOR_PLIES: u32 = 2;
const MAX_QUIET_PLIES: usize = 4;

impl<G: Game, T: Tracer, const TUNED: bool> Search<G, T, TUNED> {
    /// The node's horizon. A move that is forced takes nothing from the depth.
    #[inline(always)]
    pub(super) fn extended(&self, position: &G, actor: Actor, line: &Path) -> u32 {
        let further = line.horizon.max(line.ply) + 1;
        let extends = self.has(Aid::Extensions)
            && line.ply > 0
            && matches!(actor, Actor::Player(_))
            && further <= MAX_DEPTH.min(2 * self.depth + EXTRA_PLIES)
            && position.is_forced();
        if extends { further } else { line.horizon }
    }

    #[inline(always)]
    fn role_of(&self, actor: Actor) -> Option<Role> {
        let Actor::Player(side) = actor else { return None };
        Some(if side == self.side { Role::Max } else { Role::Min })
    }

    /// The role of a node that is left to [`Self::quiesce`].
    #[inline(always)]
    pub(super) fn capturing_role(&self, actor: Actor, line: &Path) -> Option<Role> {
        let captures = G::QUIESCENCE_MOVES.is_some() && line.plies_left() == 0 && self.may_capture(line);
        self.role_of(actor).filter(|_| captures && self.has(Aid::Forcing))
    }

    /// Rates a node before it lists its captures, since standing pat is often enough for a cut.
    pub(super) fn quiesce(
        &mut self,
        position: &G,
        line: &Path,
        role: Role,
        known: Option<f64>,
    ) -> Step<Score> {
        self.met_horizon = true;
        let standing = Score::of(known.map_or_else(|| self.rate(position, line), Ok)?);
        let (alpha, beta, sign) = line.window_for(role);
        if sign * standing.value > beta
            || (sign * standing.value == beta && self.memory().aids.cuts_at_equality)
        {
            let bound = if role == Role::Max { Bound::AtLeast } else { Bound::AtMost };
            return Ok(self.leave(line, Role::Leaf, standing, bound));
        }
        let mut frame = self.expand(position, position.actor(), line);
        if let Some(margin) = G::MARGIN.filter(|_| self.has(Aid::Futility) && frame.end > frame.first) {
            let needed = if line.has_null_window() {
                (alpha - sign * standing.value) / margin / 1.2 - 1.5
            } else {
                0.0
            };
            self.drop_futile_captures(position, &mut frame, needed);
        }
        if frame.end <= frame.first + 1 && !frame.is_partial {
            self.moves.truncate(frame.first);
            return Ok(self.leave(line, Role::Leaf, standing, Bound::Exact));
        }
        // Standing pat comes first, and is entered only for a tracer to see.
        if self.tracer.ignores_subtree() {
            (frame.score, frame.best) = (standing, self.moves[frame.first]);
            (frame.next, self.nodes) = (frame.next + 1, self.nodes + 1);
        }
        self.search_aided(position, line, frame)
    }

    /// Keeps the captures that lose nothing and may gain what is `needed`.
    fn drop_futile_captures(&mut self, position: &G, frame: &mut Frame, needed: f64) {
        let Some(memory) = &mut self.memory else { return };
        let (captures, gains) = (frame.first + 1, &mut memory.merits);
        gains.clear();
        gains.resize(frame.end - captures, 0);
        position.promises(&self.moves[captures..], 0, gains);
        frame.end = captures;
        for (index, &gain) in gains.iter().enumerate().filter(|gain| *gain.1 >= 0) {
            if f64::from(gain) < needed {
                frame.is_partial = true;
            } else {
                self.moves[frame.end] = self.moves[captures + index];
                frame.end += 1;
            }
        }
        self.moves.truncate(frame.end);
    }

    /// The node's role and its value by the formula, where an aid may go by that: off the expected line,
    /// and with no threat to answer.
    #[inline(always)]
    pub(super) fn outlook(&mut self, position: &G, actor: Actor, line: &Path) -> Step<Option<(Role, f64)>> {
        let wanted = (G::MARGIN.is_some() && self.has(Aid::Futility))
            || (G::PASS.is_some() && self.has(Aid::NullMove));
        let is_open = Score::from_value(line.alpha).over == 0.0;
        let applies =
            wanted && line.plies_left() > 0 && line.has_null_window() && is_open && !position.is_forced();
        let Some(role) = self.role_of(actor).filter(|_| applies) else { return Ok(None) };
        let value = self.evaluator.value(position, self.side, line.ply as usize);
        Ok(Some((role, value.map_err(|error| Halt::Failed(Box::new(error)))?)))
    }

    /// The bound on a node that is too far ahead for the plies that are left to bring it back.
    #[inline(always)]
    pub(super) fn is_far_ahead(&self, line: &Path, role: Role, value: f64) -> Option<Bound> {
        let ((_, beta, sign), left) = (line.window_for(role), line.plies_left());
        let margin = G::MARGIN.filter(|_| self.has(Aid::Futility) && left <= MAX_FUTILE_PLIES)?;
        (sign * value - 0.8 * margin * f64::from(left) >= beta).then_some(if role == Role::Max {
            Bound::AtLeast
        } else {
            Bound::AtMost
        })
    }

    /// Whether only a capture could still save the node.
    #[inline(always)]
    pub(super) fn is_far_behind(&self, line: &Path, role: Role, value: f64) -> bool {
        let ((alpha, _, sign), left) = (line.window_for(role), line.plies_left());
        let applies = self.has(Aid::Futility) && left <= MAX_RAZOR_PLIES && self.may_capture(line);
        G::MARGIN
            .is_some_and(|margin| applies && sign * value + 3.0 * margin * f64::from(left * left) <= alpha)
    }

    /// Near the horizon it drops the least promising moves, and a side that is ahead first tries to pass.
    pub(super) fn select(&mut self, position: &G, line: &Path, frame: &mut Frame, value: f64) {
        let ((alpha, beta, sign), left) = (line.window_for(frame.role), line.plies_left() as usize);
        if let Some(margin) = G::MARGIN.filter(|_| self.has(Aid::Futility)) {
            // Captures that lose nothing come first, and then the quiet moves that promise something.
            let urgent = self.memory().merits.iter().take_while(|&&merit| merit > KILLERS[0]).count();
            let is_behind =
                left <= MAX_QUIET_PLIES && sign * value + margin * (0.7 + 0.7 * left as f64) <= alpha;
            let kept = frame.first + if is_behind { urgent.max(1) } else { urgent + 3 + left * left };
            if kept < frame.end {
                (frame.end, frame.is_partial, self.met_horizon) = (kept, true, true);
                self.moves.truncate(kept);
            }
        }
        if let Some(pass) = G::PASS.filter(|&pass| self.has(Aid::NullMove) && line.step != pass)
            && left > 1
            && sign * value >= beta
            && position.can_pass()
        {
            self.moves.insert(frame.first, pass);
            frame.end += 1;
        }
    }

    /// A loss is believed only once every move has been tried.
    #[inline(always)]
    pub(super) fn has_tried_enough(&self, position: &G, frame: &Frame) -> bool {
        let sign = if frame.role == Role::Max { 1.0 } else { -1.0 };
        frame.next - frame.first >= position.most_tried()
            && self.has(Aid::Reductions)
            && sign * frame.score.value > -WIN / 2.0
    }

    pub(super) fn pass_reduction(&self, line: &Path) -> u32 {
        3 + line.plies_left() / 4
    }

    /// The later a quiet move comes, and the more plies are left, the less deep it is searched at first.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, position: &G, line: &Path, frame: &Frame, step: Move) -> u32 {
        let has_passed = G::PASS.is_some() && Some(self.moves[frame.first]) == G::PASS;
        let (place, left) = ((frame.next - frame.first - usize::from(has_passed)) as u32, line.plies_left());
        if frame.by_chance || !self.may_reduce(position, step, place, left) {
            return 0;
        }
        let slot = position.move_slot(step);
        let has_cut = self.memory.as_ref().is_some_and(|memory| {
            let history = memory.history.get(history_index(frame.role, slot)).copied().unwrap_or(0);
            memory.killers[line.ply as usize].contains(&slot) || i32::from(history) > MAX_HISTORY / 4
        });
        let spared = u32::from(!line.has_null_window()) + u32::from(has_cut);
        (1 + place.ilog2() * left.ilog2() / 3).saturating_sub(spared).min(left - 2)
    }

    pub(super) fn root_reduction(&self, Aim { index, depth, place, .. }: Aim) -> u32 {
        match self.may_reduce(&self.root, self.root_moves[index], place, depth) {
            true => place.ilog2() * depth.ilog2() / 5,
            false => 0,
        }
    }

    #[inline(always)]
    fn may_reduce(&self, position: &G, step: Move, place: u32, left: u32) -> bool {
        self.has(Aid::Reductions)
            && place >= 2
            && left >= 3
            && position.is_quiet(step)
            && !position.is_forced()
    }
}
