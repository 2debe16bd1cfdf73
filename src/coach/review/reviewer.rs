//! The job of searching a game. Every turn gets a glance, so that the likely mistakes can be searched first. Then the
//! solver goes back from the end, the other turns are searched, and the worst moves get a hint's closer look.

use super::course::{Course, Effort, Turn};
use super::{Review, judge};
use crate::error::{Result, refuse};
use crate::game::{Actor, Dice, Move, Side};
use crate::job::Job;
use crate::search::{Aid, Proof, Shown};
use crate::session::case::Ending;
use crate::session::decision::Decider;
use crate::session::erased::AnyPosition;
use crate::session::strategy::Strategy;
use crate::session::{Session, history};
use std::collections::VecDeque;

/// A glance gets one in this many of the nodes.
const GLANCE: u64 = 20;
/// So many of the worst moves are searched first, and so many get a closer look.
const FIRST_SEARCHED: usize = 3;
const LOOKED_CLOSER: usize = 4;
/// As the worst are cleared others take their place, up to this many searches.
const MAX_CLOSER_LOOKS: usize = 16;
/// The solver goes back until one turn takes more than this, about two seconds.
const SOLVER_NODES: u64 = 20_000_000;

enum Task {
    Search(usize, Effort),
    /// With the moves that it chooses from, the likeliest first.
    Solve(usize, Vec<Move>, Proof),
}

pub struct Reviewer {
    course: Course,
    strategy: Strategy,
    /// One for each effort that is made, since their tables take time to build.
    deciders: Vec<(Effort, Decider)>,
    task: Option<Task>,
    queue: VecDeque<(usize, Effort)>,
    /// The solver has yet to see the turns before this one.
    unsolved: usize,
    closer_looks: usize,
    is_done: bool,
}

impl Session {
    /// The job of reviewing the whole game. The moves to learn from are those of `side`, or of any. If a person made
    /// some of them, only those count.
    #[doc(hidden)]
    pub fn review(&self, side: Option<&str>) -> Result<Reviewer> {
        let (side, turns) = (side.map(|name| self.side(name)).transpose()?, self.history.turns());
        let is_on_side = |position: &dyn AnyPosition| side.is_none_or(|side| mover(position) == side);
        let is_persons = |turn: &history::Turn| turn.played.is_some_and(|played| played.by_person);
        let has_person = turns.iter().any(|turn| is_on_side(turn.position.as_ref()) && is_persons(turn));
        let late = u64::from(mover(turns[0].position.as_ref()));
        let reviewed = turns.iter().map(|turn| Turn {
            number: (turn.totals.moves + late) / turn.position.info().sides.len() as u64 + 1,
            is_own: is_on_side(turn.position.as_ref()) && (is_persons(turn) || !has_person),
            ..Turn::new(turn.position.boxed(), turn.played.map(|played| played.step))
        });
        Reviewer::new(self, reviewed.collect(), MAX_CLOSER_LOOKS, true)
    }

    /// The job of reviewing one move in the turn with this index, played or not. The solver takes seconds, and finds
    /// mistakes that a beginner could not be warned of.
    #[doc(hidden)]
    pub fn review_move(&self, at: usize, text: &str, with_solver: bool) -> Result<Reviewer> {
        let Some(turn) = self.history.turns().get(at) else { refuse!("The game has moved on.") };
        let step = turn.position.read_move(text)?;
        let mut turns = vec![Turn::new(turn.position.boxed(), Some(step))];
        if !turns[0].has_luck() {
            turns.push(Turn::new(turn.position.after(step), None));
        }
        Reviewer::new(self, turns, 0, with_solver)
    }
}

/// The side to move, or in a finished game the one that would be.
fn mover(position: &dyn AnyPosition) -> Side {
    match position.actor() {
        Actor::Player(side) => side,
        _ => position.last_mover() ^ Side::from(!position.is_solitaire()),
    }
}

impl Turn {
    fn new(position: Box<dyn AnyPosition>, played: Option<Move>) -> Self {
        let (side, effort) = (mover(position.as_ref()), Effort::None);
        Self {
            position,
            side,
            number: 1,
            played,
            is_own: true,
            effort,
            other: None,
            solved: None,
            searched: None,
        }
    }

    fn others(&self) -> Vec<Move> {
        let is_played = |step: Move| {
            // A person's placement may differ from the AI's in no more than how it got there.
            let place = |step| self.position.after(step).text();
            self.played.is_some_and(|played| {
                played == step || (self.position.is_solitaire() && place(played) == place(step))
            })
        };
        let steps =
            if let Actor::Player(_) = self.position.actor() { self.position.steps() } else { Vec::new() };
        steps.into_iter().filter(|&step| !is_played(step)).collect()
    }
}

impl Reviewer {
    fn new(session: &Session, turns: Vec<Turn>, closer_looks: usize, with_solver: bool) -> Result<Self> {
        let start = turns[0].position.as_ref();
        let strategy = judge(start, &session.registry)?.without(Aid::Solver);
        let glance = strategy.resolved.nodes.map(|nodes| (Effort::Glance, strategy.within(nodes / GLANCE)));
        let closer = strategy
            .closer_look
            .filter(|_| closer_looks > 0)
            .map(|_| (Effort::Closer, strategy.looking_closer()));
        let efforts = glance.into_iter().chain([(Effort::Full, strategy.clone())]).chain(closer);
        let deciders: Vec<_> =
            efforts.map(|(effort, own)| (effort, Decider::untraced(&own, start))).collect();
        Ok(Self {
            queue: (0..turns.len()).map(|index| (index, deciders[0].0)).collect(),
            unsolved: if with_solver && start.capabilities().solver().is_some() { turns.len() } else { 0 },
            closer_looks: if strategy.closer_look.is_some() { closer_looks } else { 0 },
            course: Course { turns, odds: strategy.odds, least_lead: strategy.least_lead },
            strategy,
            deciders,
            task: None,
            is_done: false,
        })
    }

    /// What has been found by now.
    pub fn so_far(&self) -> Review {
        let turns = &self.course.turns;
        let share =
            |effort| turns.iter().filter(|turn| turn.effort >= effort).count() as f64 / turns.len() as f64;
        let progress =
            if self.is_done { 1.0 } else { 0.1 * share(Effort::Glance) + 0.8 * share(Effort::Full) };
        self.course.review(Effort::Full, progress)
    }

    fn next_task(&mut self) -> Option<Task> {
        if self.queue.is_empty() {
            let verdicts = self.course.verdicts();
            let suspects = self.course.suspects(&verdicts);
            let lacking = |most: usize, effort: Effort| {
                let worst = suspects
                    .iter()
                    .take(most)
                    .filter(|&&index| effort == Effort::Full || verdicts[index].proved.is_none());
                let mut turns = worst.flat_map(|&index| self.course.bearing_on(index, &verdicts));
                turns.find(|&index| self.course.turns[index].effort < effort).map(|index| (index, effort))
            };
            let (first, closer) =
                (lacking(FIRST_SEARCHED, Effort::Full), lacking(LOOKED_CLOSER, Effort::Closer));
            self.queue.extend(first);
            while self.queue.is_empty() && self.unsolved > 0 {
                self.unsolved -= 1;
                let (index, verdict) = (self.unsolved, &verdicts[self.unsolved]);
                if verdict.proved.is_none() {
                    match self.proof(index).filter(|_| {
                        verdict.played_proved.is_some() || self.course.turns[index].played.is_none()
                    }) {
                        Some(task) => return Some(task),
                        None => self.unsolved = 0,
                    }
                }
            }
            if self.queue.is_empty() {
                let rest =
                    (0..verdicts.len()).rev().filter(|&index| self.course.turns[index].effort < Effort::Full);
                self.queue.extend(rest.map(|index| (index, Effort::Full)));
            }
            if self.queue.is_empty() && self.closer_looks > 0 {
                self.closer_looks -= 1;
                self.queue.extend(closer);
            }
        }
        self.queue.pop_front().map(|(index, effort)| Task::Search(index, effort))
    }

    fn proof(&self, index: usize) -> Option<Task> {
        let turn = &self.course.turns[index];
        let solver =
            turn.position.capabilities().solver().filter(|solver| solver.usual_nodes() <= SOLVER_NODES)?;
        let mut moves = turn.others();
        moves.sort_by_key(|&step| turn.other.as_ref().is_none_or(|other| other.step != step));
        let proof = Proof::by(solver.prover(SOLVER_NODES), &moves, SOLVER_NODES);
        Some(Task::Solve(index, moves, proof))
    }

    /// Says whether it is done.
    fn search(&mut self, index: usize, effort: Effort, is_new: bool, mut budget: u64) -> Result<bool> {
        let turn = &mut self.course.turns[index];
        let Some((_, decider)) = self.deciders.iter_mut().find(|own| own.0 == effort) else {
            return Ok(true);
        };
        let position = turn.position.as_ref();
        let own = turn.played.filter(|_| turn.has_luck());
        if is_new {
            let moves: Vec<Move> = turn.others().into_iter().chain(own).collect();
            if moves.is_empty() {
                turn.effort = Effort::Closer;
                return Ok(true);
            }
            decider.begin_among(
                position,
                &moves,
                1..=self.strategy.depth(position),
                (Dice::for_player(0, 0), 0),
            );
        }
        if !decider.step(&mut budget)? {
            return Ok(false);
        }
        let candidate = |index| decider.candidate(index, position, &self.strategy);
        let others = decider.moves().len() - usize::from(own.is_some());
        turn.other = match own {
            Some(_) => (0..others).map(candidate).max_by(|a, b| a.outlook.value.total_cmp(&b.outlook.value)),
            None => decider.choice().map(candidate),
        };
        (turn.searched, turn.effort) = (own.map(|_| candidate(others).outlook), effort);
        Ok(true)
    }
}

impl Job for Reviewer {
    type Output = Review;

    fn step(&mut self, budget: u64) -> Result<Option<Review>> {
        let is_new = self.task.is_none();
        match self.task.take().or_else(|| self.next_task()) {
            Some(Task::Search(index, effort)) => {
                self.task =
                    (!self.search(index, effort, is_new, budget)?).then_some(Task::Search(index, effort));
            }
            Some(Task::Solve(index, moves, mut proof)) => {
                let goes_on = proof.step(&(0..moves.len()).collect::<Vec<_>>(), Shown::default()).is_some();
                match proof.proved() {
                    Some((best, outcome)) => {
                        let fate = [Ending::Loss, Ending::Draw, Ending::Win][(outcome + 1) as usize];
                        self.course.turns[index].solved = Some((moves[best], fate));
                    }
                    None if goes_on => self.task = Some(Task::Solve(index, moves, proof)),
                    None => self.unsolved = 0,
                }
            }
            None => self.is_done = true,
        }
        Ok(self.is_done.then(|| self.so_far()))
    }
}
