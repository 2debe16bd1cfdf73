//! The job of finding a reason.

use super::contrast::Contrast;
use super::features::Comparison;
use super::lines::{Line, MAX_NODES, quickened};
use super::review::judge;
use super::risk::risks;
use super::sentences::Findings;
use super::wording::Reason;
use crate::error::{Result, refuse};
use crate::game::{Actor, Dice, Move, Side, Topic};
use crate::job::Job;
use crate::search::{NoTracer, PathTracer, Searched, Shown};
use crate::session::Session;
use crate::session::case::{Candidate, Case, Question};
use crate::session::decision::{Best, Decider};
use crate::session::erased::AnyPosition;
use crate::session::strategy::Strategy;

/// For the search that follows each term to the end of both moves' lines, with a formula of the usual cost.
const SHARE_NODES: u64 = 20_000;

/// The job of saying why.
pub struct Why {
    root: Box<dyn AnyPosition>,
    side: Side,
    strategy: Strategy,
    /// The side to move is "you". Otherwise both sides go by their names.
    to_mover: bool,
    /// The player's own search and the move that is asked about, until there is a case.
    inquiry: Option<(Decider, Move)>,
    work: Option<Work>,
}

struct Work {
    case: Case,
    /// The best move's, and then its rival's.
    lines: Vec<Line>,
    played_out: usize,
    sharing: Option<Decider<PathTracer>>,
}

impl Best {
    /// The job of giving the reason for the move that has been chosen so far.
    pub fn why(&self) -> Result<Why> {
        let root = self.position.as_ref();
        let Some(case) = self.decider.case(root, &self.strategy, None) else {
            refuse!("No move has been chosen yet.")
        };
        Why::new(root, self.strategy.clone(), false)?.of(case)
    }
}

impl Session {
    /// For a case that a search or a review has found in the turn with this index.
    #[doc(hidden)]
    pub fn why(&self, at: usize, case: Case, to_mover: bool) -> Result<Why> {
        let turn = self.history.turns().get(at).filter(|turn| turn.position.text() == case.position);
        let Some(root) = turn.map(|turn| turn.position.as_ref()) else { refuse!("The game has moved on.") };
        let strategy = match case.is_reviewed {
            true => judge(root, &self.registry)?,
            false => self.strategy.clone(),
        };
        Why::new(root, strategy, to_mover)?.of(case)
    }

    /// Why the player does not make this move. If a hint's closer look has `overturned` a move, it is that look's answer.
    #[doc(hidden)]
    pub fn why_not(&self, text: &str, overturned: bool, to_mover: bool) -> Result<Why> {
        let (step, root) = (self.history.read_move(text)?, self.now());
        let strategy = if overturned { self.strategy.looking_closer() } else { self.strategy.clone() };
        let mut decider = Decider::new(&strategy, root, strategy.game.searcher, NoTracer);
        self.begin(&mut decider, self.history.at(), Some(step), 1..=self.depth())?;
        Ok(Why { inquiry: Some((decider, step)), ..Why::new(root, self.strategy.clone(), to_mover)? })
    }
}

impl Why {
    fn new(root: &dyn AnyPosition, strategy: Strategy, to_mover: bool) -> Result<Self> {
        let Actor::Player(side) = root.actor() else { refuse!("There is no move to give a reason for.") };
        Ok(Self { root: root.boxed(), side, strategy, to_mover, inquiry: None, work: None })
    }

    fn of(self, case: Case) -> Result<Self> {
        Ok(Self { work: Some(self.work_on(case)), ..self })
    }

    fn work_on(&self, case: Case) -> Work {
        let (root, strategy) = (self.root.as_ref(), &self.strategy);
        let is_telling = !case.is_close && case.question != Question::TooLate;
        let rival = case.rival.as_ref().filter(|_| is_telling || case.question != Question::Why);
        let lines =
            [&case.best].into_iter().chain(rival).map(|first| Line::new(root, first, strategy)).collect();
        let sharing =
            strategy.formula().zip(rival.filter(|rival| is_telling && rival.step != case.best.step));
        let sharing = sharing.map(|(formula, rival)| {
            let (moves, quick) = ([case.best.step, rival.step], quickened(strategy, SHARE_NODES));
            let tracer = PathTracer::new(Vec::new(), formula.term_count(), u64::MAX).without_tree();
            let shown = Shown { best: 0, also: moves.map(Some) };
            let mut decider = Decider::new(&quick, root, quick.game.traced_searcher, tracer).showing(shown);
            decider.begin_among(root, &moves, 1..=strategy.depth(root), (Dice::for_player(0, 0), 0));
            decider
        });
        Work { case, lines, played_out: 0, sharing }
    }

    fn reason(&self, Work { case, lines, sharing, .. }: &Work) -> Reason {
        let root = self.root.as_ref();
        let steps = [0, 1].map(|index| lines.get(index).map_or(&[][..], |line| &line.steps));
        let [best, rival] = steps.map(|line| if line.is_empty() { Vec::new() } else { root.effects(line) });
        let other = case.rival.as_ref().filter(|_| sharing.is_some());
        let lead = other.map(|other| case.best.outlook.value - other.outlook.value);
        let mut contrast = Contrast::of(&best, &rival, lead);
        if let Some(formula) = self.strategy.formula() {
            let lines = [steps[0], steps[usize::from(other.is_some())]];
            let compared = |plies| Comparison::new(root, formula, self.side, lines, plies);
            if let Some(Searched { tracer, .. }) = sharing.as_ref().and_then(Decider::searched) {
                let shares: Vec<f64> =
                    tracer.split(0).iter().zip(tracer.split(1)).map(|(own, other)| own - other).collect();
                let remarks =
                    |plies| compared(plies).map_or(Vec::new(), |boards| boards.separating(&shares, steps));
                let is_by_formula =
                    [Some(&case.best), other].iter().flatten().all(|own| own.outlook.fate.is_none());
                if contrast.faults.is_empty() && is_by_formula {
                    contrast.add_reply(root, steps, lead);
                }
                contrast.add(remarks(1), lead.filter(|_| is_by_formula));
                if contrast.merits.is_empty() && contrast.faults.is_empty() && is_by_formula {
                    contrast.add(remarks(3), lead);
                    contrast.merits.truncate(1);
                }
            }
            if contrast.description.as_ref().is_none_or(|effect| effect.topic == Topic::Fact) {
                contrast.description =
                    compared(1).and_then(|boards| boards.description()).or(contrast.description);
            }
        }
        if let Some(hold) = root.hold_move() {
            contrast.through_hold(hold, steps, [&best, &rival]);
        }
        let is_riskier =
            |other: &&Candidate| root.is_solitaire() && other.outlook.risk > case.best.outlook.risk;
        let risks = other.filter(is_riskier).and_then(|other| risks(root, case.best.step, other.step));
        Findings { root, case, contrast, risks, lines: steps }.reason(self.side, self.to_mover)
    }
}

impl Job for Why {
    type Output = Reason;

    fn step(&mut self, mut budget: u64) -> Result<Option<Reason>> {
        if let Some((decider, asked)) = &mut self.inquiry {
            if decider.step(&mut budget)? {
                let case = decider.case(self.root.as_ref(), &self.strategy, Some(*asked));
                (self.inquiry, self.work) = (None, case.map(|case| self.work_on(case)));
            }
            return Ok(None);
        }
        let Some(work) = &mut self.work else { refuse!("No move has been chosen.") };
        if let Some(line) = work.lines.get_mut(work.played_out) {
            work.played_out += usize::from(line.step(budget)?);
            return Ok(None);
        }
        if let Some(decider) = work.sharing.as_mut().filter(|decider| decider.work() <= MAX_NODES)
            && !decider.step(&mut budget.min(MAX_NODES))?
        {
            return Ok(None);
        }
        Ok(self.work.as_ref().map(|work| self.reason(work)))
    }
}
