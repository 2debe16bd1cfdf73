//! Who meets whom in each round of a tournament that is played by match. An entry that has failed meets nobody more.

use super::{GameRecord, Match, RoundRecord, Table};
use crate::arena::Fixtures;

impl Table {
    pub(super) fn total_rounds(&self) -> u64 {
        let (competition, count) = (&self.competition, self.competition.entrants.len() as u64);
        match competition.rules.swiss {
            // With an odd number, each rests once.
            Some(rounds) => rounds.min((count + count % 2).saturating_sub(1)) * u64::from(count > 1),
            None if competition.is_played_by_match() && competition.is_duel() => count / 2,
            None => competition.rounds(),
        }
    }

    /// The matches of the round under way that are still to be played. There are none once all is over.
    pub fn due(&self) -> Vec<Match> {
        self.matches.iter().filter(|own| own.1.is_none()).map(|own| own.0).collect()
    }

    pub fn add_match(&mut self, pairing: Match, record: RoundRecord) {
        let Some(own) = self.matches.iter_mut().find(|own| own.0 == pairing) else { return };
        own.1 = Some(record);
        if !self.due().is_empty() {
            return;
        }
        let unplayed = |_| GameRecord { cut_off: false, values: vec![0.0] };
        let mut seed =
            RoundRecord { games: (0..self.alone.len()).map(unplayed).collect(), ..RoundRecord::default() };
        for (Match { players, .. }, record) in std::mem::take(&mut self.matches) {
            let RoundRecord { mut games, failures, .. } = record.unwrap_or_default();
            if let Some(own) = seed.games.get_mut(players[0]) {
                games.pop().into_iter().for_each(|game| *own = game);
            }
            games.chunks_exact(2).for_each(|games| self.add_opening(players, games));
            for (player, message) in failures {
                self.failures.entry(player).or_insert(message);
            }
        }
        self.add_seed(&seed);
        self.counted += 1;
        self.draw_matches();
    }

    /// Goes on to the next round that has any.
    pub(super) fn draw_matches(&mut self) {
        while self.competition.is_played_by_match() && self.counted < self.total_rounds() {
            let is_sound = |player: &usize| !self.failures.contains_key(player);
            let sound: Vec<usize> = (0..self.competition.entrants.len()).filter(is_sound).collect();
            let pairs: Vec<[usize; 2]> = if self.competition.rules.swiss.is_some() {
                self.swiss_pairs(&sound)
            } else {
                // As with formulas alone, but with all of a pair's games in one round.
                let fixtures = (0..).map_while(|index| self.competition.fixture(self.counted, index));
                let first_games = fixtures.step_by(if self.competition.is_duel() { 2 } else { 1 });
                first_games.map(|fixture| fixture.players).filter(|pair| pair.iter().all(is_sound)).collect()
            };
            self.matches =
                pairs.into_iter().map(|players| (Match { round: self.counted, players }, None)).collect();
            if !self.matches.is_empty() {
                return;
            }
            self.counted += 1;
        }
    }

    /// From the top down, each meets the next that it has not met. Of an odd number, the lowest of those with the most
    /// games rests.
    fn swiss_pairs(&self, sound: &[usize]) -> Vec<[usize; 2]> {
        let mut ranked: Vec<_> = sound.iter().map(|&own| (own, self.standing(own, sound))).collect();
        ranked.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
        let resting =
            ranked.iter().max_by_key(|own| own.1.games).map(|own| own.0).filter(|_| sound.len() % 2 == 1);
        let mut waiting: Vec<usize> =
            ranked.iter().rev().map(|own| own.0).filter(|&own| Some(own) != resting).collect();
        let mut pairs: Vec<[usize; 2]> = Vec::new();
        let is_new = |a: usize, b: usize| self.share(a, b).is_none();
        while let Some(own) = waiting.pop() {
            if let Some(at) = waiting.iter().rposition(|&other| is_new(own, other)) {
                pairs.push([own, waiting.remove(at)]);
            } else if let Some(other) = waiting.pop() {
                // These two have met, so they change partners with the nearest pair that allows it.
                let swaps = (0..pairs.len()).rev().flat_map(|at| [(at, 0), (at, 1)]);
                let mut allowed = swaps
                    .filter(|&(at, one)| is_new(own, pairs[at][one]) && is_new(other, pairs[at][1 - one]));
                if let Some((at, one)) = allowed.next() {
                    let partner = std::mem::replace(&mut pairs[at][one], other);
                    pairs.push([own, partner]);
                }
            }
        }
        pairs.into_iter().map(|[a, b]| [a.min(b), a.max(b)]).collect()
    }
}
