//! From the searches of a game's turns to its course.
//!
//! In a game for two only the moves that were not played are searched. The one that was played is worth what the next
//! turn is, so all that came after it counts: a sacrifice is as good as the best defence that was found against it.
//! The solver's findings go back in the same way, but apart, since a guess cannot be weighed against a proof.

use super::{ALONE, DUEL, Grade, Review, ReviewedMove, Scale};
use crate::game::{Actor, Move, Odds, Outcome, Side, WIN};
use crate::search::ties;
use crate::session::case::{Candidate, Case, Ending, Outlook, Question};
use crate::session::erased::AnyPosition;
use crate::statistics::sigmoid;

/// A game that was lost stays lost while the chance is below this.
const BEHIND: f64 = 0.35;
const MOST_LISTED: usize = 10;

/// How closely a turn has been searched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    None,
    Glance,
    Full,
    Closer,
}

pub struct Turn {
    pub position: Box<dyn AnyPosition>,
    pub side: Side,
    pub number: u64,
    /// The last turn has none.
    pub played: Option<Move>,
    /// The move is the reviewed player's.
    pub is_own: bool,
    pub effort: Effort,
    /// The best of the other moves, by the search and by the solver.
    pub other: Option<Candidate>,
    pub solved: Option<(Move, Ending)>,
    /// Where luck lies between the turns: the played move's own value.
    pub searched: Option<Outlook>,
}

/// What a turn's two moves are worth.
#[derive(Clone, Default)]
pub struct Verdict {
    side: Side,
    played: Option<Outlook>,
    other: Option<Candidate>,
    /// The mover's chance before the move, and what the move gave up of it.
    chance: f64,
    pub loss: f64,
    /// The turn's worth by the searches alone, and the turn whose search found it.
    worth: Outlook,
    source: usize,
    /// How the game is proved to end from this turn, and after the move that was played.
    pub proved: Option<Ending>,
    pub played_proved: Option<Ending>,
    /// The later turn whose search gives the played move its value.
    pub witness: usize,
}

impl Turn {
    /// What came next then says little of the move itself.
    pub fn has_luck(&self) -> bool {
        self.position.is_solitaire() || self.position.info().chance.is_some()
    }

    /// Where the turn's ending is proved, both moves' outlooks become the proved ones.
    fn add_proofs(&self, verdict: &mut Verdict, next: Option<&Verdict>) {
        if self.has_luck() || verdict.proved.is_some() {
            return;
        }
        // A draw that a search expects further on is no certainty, unless it has seen every end.
        let seen = |outlook: Outlook| {
            outlook.fate.filter(|&fate| fate != Ending::Draw || self.position.info().small)
        };
        let for_mover = |next: &Verdict| {
            next.proved.map(|fate| if next.side == self.side { fate } else { fate.for_opponent() })
        };
        let own = next.and_then(for_mover).or(verdict.played.and_then(seen));
        verdict.played_proved = own;
        verdict.proved = match (own, self.solved) {
            (Some(Ending::Win), _) => own,
            (_, Some((_, other))) if own.is_some() || self.played.is_none() => own.max(Some(other)),
            _ => own.filter(|_| self.other.is_none()),
        };
        let with = |outlook: Outlook, fate| Outlook {
            fate,
            plies: outlook.plies.filter(|_| outlook.fate == fate),
            ..outlook
        };
        verdict.played = verdict.played.map(|played| with(played, verdict.proved.and(own).or(seen(played))));
        if let Some((step, fate)) = self.solved.filter(|_| verdict.proved.is_some()) {
            let searched = self.other.as_ref().filter(|other| other.step == step).map(|other| other.outlook);
            verdict.other = Some(Candidate { step, outlook: with(searched.unwrap_or_default(), Some(fate)) });
        }
    }
}

fn score(fate: Ending) -> f64 {
    f64::from(fate as u8) / 2.0
}

pub struct Course {
    pub turns: Vec<Turn>,
    pub odds: Option<Odds>,
    pub least_lead: f64,
}

impl Course {
    fn scale(&self) -> Scale {
        if self.turns[0].position.is_solitaire() { ALONE } else { DUEL }
    }

    fn chance(&self, Outlook { value, risk, fate, .. }: Outlook) -> f64 {
        match (fate, self.odds) {
            (Some(fate), _) => score(fate),
            (_, None) if self.turns[0].position.is_solitaire() => 1.0 - f64::from(risk),
            (_, None) => 0.5,
            (_, Some(Odds { slope, offset, lasting: Some(_) })) => {
                (1.0 - f64::from(risk)) * sigmoid(slope * value + offset)
            }
            // The fit is for the chance of a win. What is neither side's win is a draw.
            (_, Some(Odds { slope, offset, .. })) => {
                (sigmoid(slope * value + offset) + 1.0 - sigmoid(offset - slope * value)) / 2.0
            }
        }
    }

    pub fn verdicts(&self) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::default(); self.turns.len()];
        for index in (0..self.turns.len()).rev() {
            let mut verdict = self.by_search(index, verdicts.get(index + 1));
            verdict.side = self.turns[index].side;
            self.turns[index].add_proofs(&mut verdict, verdicts.get(index + 1));
            let [own, other] = [verdict.played, verdict.other.as_ref().map(|other| other.outlook)]
                .map(|outlook| outlook.map(|outlook| self.chance(outlook)));
            verdict.chance = verdict.proved.map_or(own.unwrap_or(0.0).max(other.unwrap_or(0.0)), score);
            verdict.loss = own
                .filter(|_| verdict.chance >= self.scale().hopeless)
                .map_or(0.0, |own| verdict.chance - own);
            verdicts[index] = verdict;
        }
        verdicts
    }

    fn by_search(&self, index: usize, next: Option<&Verdict>) -> Verdict {
        let turn = &self.turns[index];
        if let Actor::Nobody(outcome) = turn.position.actor() {
            let (value, fate) = match outcome {
                Outcome::Lost(side) if side == turn.side => (-WIN, Ending::Loss),
                Outcome::Lost(_) => (WIN, Ending::Win),
                _ => (0.0, Ending::Draw),
            };
            let worth =
                Outlook { value, risk: 0.0, fate: Some(fate), plies: (fate != Ending::Draw).then_some(0) };
            return Verdict {
                worth,
                proved: worth.fate,
                source: index,
                witness: index,
                ..Verdict::default()
            };
        }
        let earlier = |next: &Verdict| {
            if next.side == turn.side { next.worth.a_ply_earlier() } else { next.worth.for_opponent() }
        };
        let (played, witness) = next
            .filter(|_| !turn.has_luck())
            .map_or((turn.searched, index), |next| (Some(earlier(next)), next.source));
        let (worth, source) = match (played, &turn.other) {
            (Some(played), other)
                if other.as_ref().is_none_or(|other| played.value > other.outlook.value) =>
            {
                (played, witness)
            }
            (_, other) => (other.as_ref().map_or(Outlook::default(), |other| other.outlook), index),
        };
        Verdict { played, other: turn.other.clone(), worth, source, witness, ..Verdict::default() }
    }

    fn reviewed(&self, index: usize, verdict: &Verdict) -> Option<ReviewedMove> {
        let Turn { position, side, number, .. } = &self.turns[index];
        let played = Candidate { step: self.turns[index].played?, outlook: verdict.played? };
        let is_behind = |other: &&Candidate| match (other.outlook.fate, played.outlook.fate) {
            (Some(other), Some(own)) if other != own => other > own,
            (Some(_), Some(_)) if other.outlook.plies.zip(played.outlook.plies).is_none() => false,
            _ => verdict.loss > 0.0 || !ties(played.outlook.value, other.outlook.value),
        };
        let better = verdict
            .other
            .as_ref()
            .filter(is_behind)
            .filter(|other| other.outlook.fate.is_some() || played.outlook.fate != Some(Ending::Win));
        let (grade, question) = match better {
            None => (if verdict.other.is_some() { Grade::Best } else { Grade::Forced }, Question::Why),
            Some(_) if verdict.chance < self.scale().hopeless => (Grade::Good, Question::TooLate),
            Some(_) => (self.scale().grade(verdict.loss), Question::Played),
        };
        let (best, rival) = match better {
            Some(better) => (better.clone(), Some(played.clone())),
            None => (played.clone(), verdict.other.clone()),
        };
        let is_close = |rival: &Candidate| {
            grade <= Grade::Good && best.outlook.is_close_to(rival.outlook, self.least_lead)
        };
        Some(ReviewedMove {
            ply: index + 1,
            number: *number,
            side: position.info().sides[usize::from(*side)],
            text: position.move_text(played.step),
            label: position.move_label(played.step),
            cells: position.move_cells(played.step),
            grade,
            loss: verdict.loss,
            better: better.map(|better| position.move_text(better.step)),
            case: Case {
                question,
                position: position.text(),
                is_close: rival.as_ref().is_some_and(is_close),
                is_runner_up: better.is_none(),
                best,
                rival,
                equals: Vec::new(),
                basis: None,
                is_reviewed: true,
            },
        })
    }

    /// The reviewed player's turns with an inaccuracy or worse, the worst first, and of equals the latest.
    pub fn suspects(&self, verdicts: &[Verdict]) -> Vec<usize> {
        let mut suspects: Vec<usize> = (0..verdicts.len())
            .rev()
            .filter(|&index| self.turns[index].is_own && verdicts[index].loss >= self.scale().inaccuracy)
            .collect();
        suspects.sort_by(|&a, &b| verdicts[b].loss.total_cmp(&verdicts[a].loss));
        suspects
    }

    /// The turns whose searches decide what this one's move lost.
    pub fn bearing_on(&self, index: usize, verdicts: &[Verdict]) -> [usize; 3] {
        let witness = verdicts[index].witness;
        [witness, witness.min(index + 1), index]
    }

    /// A move is listed among the worst once its turns have had this much effort.
    pub fn review(&self, effort: Effort, progress: f64) -> Review {
        let lasting = self.odds.and_then(|odds| odds.lasting);
        if self.turns.iter().any(|turn| turn.effort == Effort::None) {
            return Review { progress, lasting, ..Review::default() };
        }
        let verdicts = self.verdicts();
        let for_side = |index: usize, side| match verdicts[index].chance {
            chance if self.turns[index].side == side => chance,
            chance => 1.0 - chance,
        };
        let mut worst = self.suspects(&verdicts);
        worst.retain(|&index| {
            self.bearing_on(index, &verdicts).iter().all(|&turn| self.turns[turn].effort >= effort)
        });
        let last = self.turns.len() - 1;
        let stays_lost = |&index: &usize| {
            let side = self.turns[index].side;
            verdicts[index].loss >= self.scale().mistake
                && for_side(last, side) < self.scale().hopeless
                && (index + 1..=last).all(|later| for_side(later, side) < BEHIND)
        };
        let decisive = worst.iter().copied().find(stays_lost);
        worst.truncate(MOST_LISTED);
        let accuracy = |side: usize| {
            // Moves that the AI made for a person are not theirs.
            let is_reviewed = self.turns.iter().any(|turn| usize::from(turn.side) == side && turn.is_own);
            let had_choice = |&(turn, verdict): &(&Turn, &Verdict)| {
                usize::from(turn.side) == side
                    && (turn.is_own || !is_reviewed)
                    && turn.played.is_some()
                    && verdict.other.is_some()
                    && verdict.chance >= self.scale().hopeless
            };
            let scores: Vec<f64> = self
                .turns
                .iter()
                .zip(&verdicts)
                .filter(had_choice)
                .map(|own| (1.0 - own.1.loss / self.scale().blunder).max(0.0))
                .collect();
            (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64)
        };
        Review {
            progress,
            is_calibrated: self.odds.is_some() || verdicts.iter().all(|verdict| verdict.proved.is_some()),
            chances: (0..=last).map(|index| for_side(index, 0)).collect(),
            lasting,
            moves: verdicts
                .iter()
                .enumerate()
                .filter_map(|(index, verdict)| self.reviewed(index, verdict))
                .collect(),
            worst: worst.iter().map(|index| index + 1).collect(),
            decisive: decisive.map(|index| index + 1),
            accuracy: (0..self.turns[0].position.info().sides.len()).map(accuracy).collect(),
        }
    }
}
