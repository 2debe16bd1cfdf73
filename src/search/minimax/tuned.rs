//! Shortcuts that a game may offer where no tracer is looking. Each gives the same bits and the
//! same count of nodes as the search itself, which the property tests hold them to.

use super::{Path, Search, Step};
use crate::game::{Actor, End, Game, LANES, Lookahead, Move, Score};
use crate::search::{Algorithm, Chance, Leaf, Role, Tracer};

/// A shortcut cannot pause, so it gets a subtree only this near to the horizon or to the cut-off.
const MAX_PLIES: u32 = 3;
const MAX_ODDS: f64 = 1_000.0;

impl<G: Game, T: Tracer, const TUNED: bool> Search<G, T, TUNED> {
    #[inline(always)]
    pub(super) fn takes_shortcuts(&self) -> bool {
        TUNED && self.tracer.ignores_subtree() && self.settings.leaf == Leaf::Move
    }

    /// Whether the moves at this ply lead to leaves that can be rated all at once.
    #[inline(always)]
    pub(super) fn is_frontier(&self, ply: u32) -> bool {
        self.evaluator.rates_all_moves() && ply + 1 == self.depth && self.root_moves.len() <= LANES
    }

    #[inline(always)]
    pub(super) fn shortcut(&mut self, position: &G, actor: Actor, line: &Path) -> Step<Option<Score>> {
        if actor == Actor::Chance {
            return Ok(self.average(position, line));
        }
        if !self.is_frontier(line.ply) || self.settings.algorithm == Algorithm::AlphaBeta {
            return Ok(None);
        }
        self.evaluator.extend_line(position, self.side, line.ply as usize);
        let first = self.moves.len();
        position.moves(&mut self.moves);
        let (count, ply) = (self.moves.len() - first, line.ply + 1);
        if count > LANES {
            self.moves.truncate(first);
            return Ok(None);
        }
        self.evaluator.values_after(position, &self.moves[first..], ply as usize, &mut self.leaves);
        self.nodes += count as u64;
        let mut best = Score::of(f64::NEG_INFINITY);
        for lane in 0..count {
            let score = self.leaf_score(position, self.moves[first + lane], lane, ply)?;
            if score.value > best.value {
                best = score;
            }
        }
        self.moves.truncate(first);
        Ok(Some(best))
    }

    /// Scores the root's moves as far as a hold, which leads to no leaf and is left to the search.
    pub(super) fn rate_root(&mut self) -> Step<()> {
        // A hold is listed last, or just before a move that only a person makes.
        let (hold, all) = (self.root.hold_move(), self.root_moves.len());
        let count = (all.saturating_sub(2)..all).find(|&at| Some(self.root_moves[at]) == hold).unwrap_or(all);
        self.evaluator.values_after(&self.root, &self.root_moves[..count], 1, &mut self.leaves);
        self.nodes += count as u64;
        let leaves = &self.leaves[..count];
        self.scores.extend(leaves.iter().map(|&value| Score::of(value)));
        if leaves.iter().fold(true, |all, value| all & value.is_finite()) {
            self.met_horizon |= count > 0;
            return Ok(());
        }
        let root = self.root.clone();
        for lane in 0..count {
            self.scores[lane] = self.leaf_score(&root, self.root_moves[lane], lane, 1)?;
        }
        Ok(())
    }

    /// The score of one of the moves that were last rated all at once.
    #[inline(always)]
    fn leaf_score(&mut self, position: &G, step: Move, lane: usize, ply: u32) -> Step<Score> {
        let (role, score) = match self.leaves[lane] {
            value if value.is_finite() => (Role::Leaf, Score::of(value)),
            _ => self.rate_alone(position, step, ply)?,
        };
        self.met_horizon |= role == Role::Leaf;
        Ok(score)
    }

    #[cold]
    fn rate_alone(&mut self, position: &G, step: Move, ply: u32) -> Step<(Role, Score)> {
        let (mut after, line) = (position.clone(), Path::first(step, ply, self.depth));
        after.play(line.step);
        Ok(self.settle(&after, after.actor(), &line)?.unwrap_or((Role::Leaf, Score::default())))
    }

    fn average(&mut self, position: &G, line: &Path) -> Option<Score> {
        let (depth, cutoff) = (self.depth, self.cutoff);
        let is_small = depth - line.ply <= MAX_PLIES || line.probability < cutoff * MAX_ODDS;
        // A search of two plies needs no cache.
        let key = self.cache_key(position);
        let is_cached_alike = key.is_some() || (depth == 2 && position.key().is_some());
        if !is_small
            || !is_cached_alike
            || (self.settings.algorithm, self.settings.chance) != (Algorithm::Expectimax, Chance::Average)
        {
            return None;
        }
        let floor = match self.settings.end {
            End::Outcome => None,
            End::Floor(floor) => Some(floor),
            End::Formula => return None,
        };
        let (constant, bulk) = self.evaluator.whole_bulk()?;
        let (cache, nodes, met_horizon) = (&mut self.cache, self.nodes, self.met_horizon);
        let mut lookahead = Lookahead { depth, cutoff, floor, constant, cache, nodes, met_horizon };
        let score = G::AVERAGE?(bulk.as_mut(), position, line.ply, line.probability, &mut lookahead)?;
        (self.nodes, self.met_horizon) = (lookahead.nodes, lookahead.met_horizon);
        if let Some(key) = key {
            self.cache.put(key, line.ply, score);
        }
        Some(score)
    }
}
