//! A person's game in review: the moves that cost most, and by the solver, the move that lost it.

use crate::error::{Result, refuse};
use crate::game::{Actor, Outcome, Picture};
use crate::search::PathTracer;
use crate::session::RatedMove;
use crate::session::decision::Decider;
use crate::session::live::{LiveSession, MAX_SPLIT_NODES, Mistake, mistake};
use crate::session::solve::solve_within;
use serde::Serialize;

const SHOWN: usize = 3;
/// The solver goes back through the game until one position takes more than this, about a third of a second.
const SOLVER_NODES: u64 = 4_000_000;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Debrief {
    pub done: bool,
    /// From 0 to 1.
    pub progress: f64,
    /// The person's moves, and those of them that were as good as the player's own.
    pub judged: usize,
    pub agreed: usize,
    /// The worst first.
    pub costly: Vec<CostlyMove>,
    /// For a game that a person lost, if the solver can tell.
    pub turning_point: Option<TurningPoint>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CostlyMove {
    /// How many of the kept moves lead to it.
    pub at: usize,
    /// Its number as players count, where a move and its reply are one.
    pub number: u64,
    /// Who made it, if persons played both sides.
    pub side: Option<&'static str>,
    pub played: RatedMove,
    pub better: RatedMove,
    pub loss: f64,
    #[serde(skip)]
    cost: f64,
    /// What each term adds to the loss. Empty if the terms do not account for all of it.
    pub terms: Vec<f64>,
    /// After the move that was played, and after the better one.
    pub pictures: (Picture, Picture),
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TurningPoint {
    pub at: usize,
    pub number: u64,
    pub played: String,
    /// Missing if the game was already lost here, which is as far back as the solver reaches.
    pub saving: Option<SavingMove>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavingMove {
    pub label: String,
    /// Otherwise it draws.
    pub wins: bool,
}

pub struct DebriefJob {
    pub debrief: Debrief,
    /// The loser's turns that the solver has yet to see, the latest last.
    unsolved: Vec<usize>,
    /// How many of the worst moves have had a closer look, and how many of them that has cleared.
    checked: usize,
    cleared: usize,
    has_looked_closer: bool,
    pending: Option<Decider<PathTracer>>,
}

impl DebriefJob {
    pub fn new(live: &LiveSession) -> Result<Self> {
        if live.session.strategy.formula().is_none() {
            refuse!("The coach has no formula to judge by. In Explain, choose a player that has one.");
        }
        let turns = live.session.history.turns();
        let loser = turns.last().and_then(|turn| match turn.position.actor() {
            Actor::Nobody(Outcome::Lost(side)) => Some(Actor::Player(side)),
            _ => None,
        });
        let is_losers = |&at: &usize| {
            Some(turns[at].position.actor()) == loser
                && turns[at].played.is_some_and(|played| played.by_person)
        };
        let unsolved = (0..turns.len()).filter(is_losers).collect();
        Ok(Self {
            debrief: Debrief::default(),
            unsolved,
            checked: 0,
            cleared: 0,
            has_looked_closer: false,
            pending: None,
        })
    }

    /// Works through about `budget` positions, and says whether it is done. The game must not change meanwhile.
    pub fn step(&mut self, live: &mut LiveSession, budget: u64) -> Result<bool> {
        let is_judged = live.review(budget)?;
        (self.debrief.judged, self.debrief.agreed, self.debrief.progress) = live.review_so_far();
        self.debrief.agreed += self.cleared;
        if !is_judged {
            return Ok(false);
        }
        if let Some(worst) = live.mistakes().0.get(self.checked).filter(|_| self.debrief.costly.len() < SHOWN)
        {
            self.explain(live, worst.at, worst.depth, budget)?;
        } else if let Some(at) = self.unsolved.pop() {
            self.solve(live, at);
        } else {
            self.debrief.done = true;
        }
        Ok(self.debrief.done)
    }

    /// Searches the turn again and follows each term. It first looks as closely as a hint does, which may clear the move.
    fn explain(&mut self, live: &LiveSession, at: usize, depth: u32, mut budget: u64) -> Result<()> {
        let session = &live.session;
        let turn = &session.history.turns()[at];
        let (position, played) = (turn.position.as_ref(), turn.played.map(|played| played.step));
        let closer_look = session.strategy.closer_look.filter(|_| !self.has_looked_closer);
        let mut decider = match self.pending.take() {
            Some(decider) => decider,
            None => {
                let (strategy, split_budget) = match closer_look {
                    Some(_) => (session.strategy.looking_closer(), MAX_SPLIT_NODES),
                    None => (session.strategy.clone(), u64::MAX),
                };
                let depth = if strategy.resolved.nodes.is_some() { strategy.depth(position) } else { depth };
                let terms = strategy.formula().map_or(0, |formula| formula.term_count());
                let tracer = PathTracer::new(Vec::new(), terms, split_budget).without_tree();
                let mut decider = Decider::new(&strategy, position, strategy.game.traced_searcher, tracer);
                session.begin(&mut decider, at, played, depth..=depth)?;
                decider
            }
        };
        if !decider.step(&mut budget)? {
            self.pending = Some(decider);
            return Ok(());
        }
        let own = decider.moves().iter().position(|&step| Some(step) == played);
        let (Some(own), Some(best), Some(decision), Some(searched)) =
            (own, decider.choice(), decider.decision(position), decider.searched())
        else {
            refuse!("The game has changed since its review began.");
        };
        let least_loss = closer_look.map_or(0.0, |look| look.least_lead);
        let found = mistake(&decider, position, own).filter(|found| found.loss > least_loss);
        // Where the closer look was too large to follow the terms, the coach's own search names them.
        self.has_looked_closer =
            closer_look.is_some() && found.is_some() && searched.tracer.split(best).is_empty();
        if self.has_looked_closer {
            return Ok(());
        }
        self.checked += 1;
        let Some(Mistake { loss, cost, .. }) = found else {
            self.cleared += 1;
            return Ok(());
        };
        let picture = |index: usize| position.after(decider.moves()[index]).picture();
        let rank = self.debrief.costly.partition_point(|other| other.cost >= cost);
        self.debrief.costly.insert(
            rank,
            CostlyMove {
                at,
                number: move_number(live, at),
                side: side_to_name(live, at),
                loss,
                cost,
                terms: searched.tracer.lead_by_term(best, own, loss),
                pictures: (picture(own), picture(best)),
                played: decision.moves[own].clone(),
                better: decision.moves[best].clone(),
            },
        );
        Ok(())
    }

    fn solve(&mut self, live: &LiveSession, at: usize) {
        let Some(turn) = live.session.history.turns().get(at) else { return };
        let (Ok(solution), Some(played)) = (solve_within(turn.position.as_ref(), SOLVER_NODES), turn.played)
        else {
            return self.unsolved.clear();
        };
        let played = turn.position.move_label(played.step);
        let saving =
            solution.moves.iter().find(|step| step.outcome == solution.outcome && step.outcome != "loss");
        // If the AI took over and threw the game away, the person's last move may have been sound.
        let was_sound = solution.moves.iter().any(|step| step.label == played && step.outcome != "loss");
        if saving.is_some() {
            self.unsolved.clear();
        }
        let saving = saving.map(|step| SavingMove { label: step.label.clone(), wins: step.outcome == "win" });
        self.debrief.turning_point =
            (!was_sound).then(|| TurningPoint { at, number: move_number(live, at), played, saving });
    }
}

fn side_to_name(live: &LiveSession, at: usize) -> Option<&'static str> {
    let turns = live.session.history.turns();
    let Actor::Player(side) = turns[at].position.actor() else { return None };
    let mut others = turns.iter().filter(|turn| turn.position.actor() != Actor::Player(side));
    let name = turns[at].position.info().sides[usize::from(side)];
    others.any(|turn| turn.played.is_some_and(|played| played.by_person)).then_some(name)
}

fn move_number(live: &LiveSession, at: usize) -> u64 {
    let turns = live.session.history.turns();
    let sides = turns[at].position.info().sides.len() as u64;
    let late = u64::from(turns[0].position.actor() == Actor::Player(1));
    (turns[at].totals.moves + late) / sides + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;
    use crate::session::Session;

    fn scene(game: &str, moves: &str, own: impl Iterator<Item = u32>) -> Scene {
        Scene { moves: moves.into(), by_person: own.collect(), ..Scene::new(game) }
    }

    fn debrief(scene: &Scene) -> Debrief {
        let mut live = LiveSession::open(scene).unwrap();
        let mut job = DebriefJob::new(&live).unwrap();
        while !job.step(&mut live, 50).unwrap() {}
        job.debrief
    }

    #[test]
    fn the_solver_names_the_move_that_lost() {
        // Against a corner opening, only the centre draws.
        let found = debrief(&scene("tictactoe", "7 8 5 3 1 4 9", [1, 3, 5].into_iter()));
        let turn = found.turning_point.unwrap();
        let saving = turn.saving.unwrap();
        assert_eq!((turn.at, turn.number, saving.label.as_str(), saving.wins), (1, 1, "Centre", false));
        assert!(debrief(&scene("tictactoe", "7 8 5 3 1 4 9", (0..7).step_by(2))).turning_point.is_none());
    }

    #[test]
    fn a_person_who_follows_every_hint_agrees_with_the_coach() {
        let mut start = Scene::new("connect4");
        start.player.preset = Some("strong".into());
        let mut game = Session::open(&start).unwrap();
        for _ in 0..6 {
            game.play(&crate::job::Job::finish(game.best().unwrap()).unwrap().chosen).unwrap();
        }
        let found = debrief(&Scene { by_person: (0..6).collect(), ..game.scene() });
        assert_eq!((found.judged, found.agreed), (6, 6));
    }

    #[test]
    fn the_costliest_moves_are_those_that_asking_at_each_turn_finds() {
        let mut game = Session::open(&Scene::new("2048")).unwrap();
        let mut losses = Vec::new();
        for turn in 0..60 {
            let decision = crate::job::Job::finish(game.best().unwrap()).unwrap();
            let played = &decision.moves[turn % decision.moves.len()];
            losses.push((decision.value.unwrap() - played.value.unwrap(), turn));
            game.play(&played.text).unwrap();
        }
        let found = debrief(&scene("2048", &game.scene().moves, 0..60));
        assert_eq!((found.judged, found.agreed), (60, losses.iter().filter(|loss| loss.0 < 1e-9).count()));
        losses.sort_by(|a, b| b.0.total_cmp(&a.0));
        assert_eq!(found.costly.len(), SHOWN);
        for (costly, (loss, at)) in found.costly.iter().zip(losses) {
            assert_eq!(costly.at, at);
            assert!(
                (costly.loss - loss).abs() < 1e-6 && (costly.terms.iter().sum::<f64>() - loss).abs() < 1e-6
            );
        }
    }
}
