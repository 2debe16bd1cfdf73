//! The positions of a textbook's alpha-beta, which prunes at the root too. A player's own search gives every move its
//! exact value, which takes more of them, so the count is a search of its own.

use super::erased::AnyPosition;
use super::strategy::{Method, Strategy};
use crate::error::Result;
use crate::job::Job;
use crate::search::{Algorithm, Budget, PathTracer, Searcher, Settings};

pub struct Count(Box<dyn Searcher<PathTracer>>);

impl Count {
    /// Nothing, where the player's own search has the count already, or has spent all the time that it was given.
    pub(crate) fn new(strategy: &Strategy, position: &dyn AnyPosition, depth: u32) -> Option<Self> {
        let Method::Search { formula, settings, .. } = &strategy.method else { return None };
        let prunes = settings.algorithm == Algorithm::AlphaBeta && !settings.aids.helps_alpha_beta();
        let is_timed = matches!(settings.budget, Some(Budget::Seconds(_)));
        (prunes && !is_timed && depth > 1).then(|| {
            let settings = Settings { prunes_root: true, ..*settings };
            let mut searcher = (strategy.game.traced_searcher)(position, formula, settings);
            searcher.begin(
                position,
                &position.steps(),
                depth,
                PathTracer::new(Vec::new(), 0, 0).without_tree(),
            );
            Self(searcher)
        })
    }
}

impl Job for Option<Count> {
    type Output = Option<u64>;

    fn step(&mut self, budget: u64) -> Result<Option<Option<u64>>> {
        self.as_mut().map_or(Ok(Some(None)), |count| Ok(count.step(budget)?.map(Some)))
    }
}

impl Job for Count {
    type Output = u64;

    fn step(&mut self, budget: u64) -> Result<Option<u64>> {
        Ok(self.0.step(budget)?.then(|| self.0.state().nodes))
    }
}
