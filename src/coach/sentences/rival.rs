//! What is wrong with a move that was played or asked about, and what is better.

use super::{Findings, how_soon, percent, risk};
use crate::coach::wording::{Ground, Writer};
use crate::game::{Effect, Move, Topic};
use crate::session::case::{Candidate, Case, Ending, Question};

impl Findings<'_> {
    pub(super) fn about_rival(&self, rival: &Candidate, writer: &mut Writer) -> (Ground, &[Move]) {
        let Case { best, question, is_close, basis, .. } = self.case;
        let (fault, would) = (self.contrast.faults.first(), *question == Question::WhyNot);
        let line = self.line_of(1, fault);
        writer.rival = self.short_label(rival.step).unwrap_or("the other place".into());
        let verdict = match (best.outlook.fate, rival.outlook.fate) {
            _ if rival.step == best.step => Some(" is the coach’s choice too."),
            _ if basis.is_some() => Some(" is not weighed, since this player does not search."),
            (Some(Ending::Loss), _) => Some(" changes nothing: against best play every move loses."),
            _ if *question == Question::TooLate => Some(" changes little: the game was as good as lost."),
            (_, Some(Ending::Win)) => Some(" wins too, with best play."),
            _ => None,
        };
        if let Some(verdict) = verdict {
            writer.name(rival.step).say(verdict);
            return (Ground::Outcome, line);
        }
        if *is_close {
            writer.name(rival.step).say(" is about as good as ").name(best.step).say(".");
            return (Ground::Close, line);
        }
        let verb = |words: &str| {
            format!(
                " {}{}",
                if would { "would " } else { "" },
                words.replace('~', if would { "" } else { "s" })
            )
        };
        let (is_lost, is_puzzle) = (rival.outlook.fate == Some(Ending::Loss), *question == Question::Tried);
        let is_sure = is_lost || best.outlook.fate == Some(Ending::Win);
        if !is_sure && fault.is_none() && self.risks.is_none() {
            if is_puzzle {
                writer.say("There is a better move than ").name(rival.step).say(".");
                return (Ground::Search, line);
            }
            return (
                self.just_better(rival, writer),
                if would { line } else { self.line_of(0, self.merits(2).first().copied()) },
            );
        }
        writer.name(rival.step);
        match (self.risks, fault) {
            (Some(risks), _) if fault.is_none_or(|fault| fault.topic > Topic::End) => {
                writer.say(&verb(&risk(risks).replacen(' ', "~ ", 1))).say(".");
                match risks.best {
                    _ if is_puzzle => writer,
                    0.0 => writer.say(" ").name(best.step).say(" has no such risk."),
                    own => writer.say(" ").name(best.step).say(&format!(" cuts that to {}.", percent(own))),
                };
                return (Ground::Outcome, line);
            }
            (_, Some(fault)) if !is_lost || fault.topic <= Topic::Gain => {
                writer.say(&verb("")).tell(rival.step, fault, would).say(".");
                if is_lost && fault.topic > Topic::End {
                    writer.say(&format!(" Then {{them}} wins {}.", how_soon(rival.outlook.for_reply())));
                }
            }
            _ => {
                writer.say(&verb(&match rival.outlook.fate {
                    Some(Ending::Loss) => {
                        format!("let~ {{them}} win {}.", how_soon(rival.outlook.for_reply()))
                    }
                    Some(_) => "only draw~, against best play.".into(),
                    None => "let~ a sure win go.".into(),
                }));
            }
        }
        if !is_puzzle {
            self.better(rival, writer.say(" ").name(best.step).say(" "));
        }
        (if is_sure { Ground::Outcome } else { Ground::Board }, line)
    }

    /// What the best move does and its rival does not.
    fn merits(&self, most: usize) -> Vec<&Effect> {
        self.deeds().into_iter().filter(|deed| self.contrast.merits.contains(deed)).take(most).collect()
    }

    /// Nothing is wrong with the rival, but that another move is better.
    fn just_better(&self, rival: &Candidate, writer: &mut Writer) -> Ground {
        let merits = self.merits(2);
        writer.name(self.case.best.step);
        if merits.is_empty() {
            writer.say(" ").say(&self.vaguely(rival));
            if let Some(deed) = &self.contrast.description {
                writer.say(" It ").tell(self.case.best.step, deed, false).say(".");
            }
            return Ground::Search;
        }
        let names_rival = merits.iter().any(|merit| merit.words.contains("{rival}"));
        writer.say(if names_rival { " is better: it " } else { " is better than {rival}: it " });
        self.tell_deeds(&merits, writer);
        writer.say(".");
        Ground::Board
    }

    /// What follows the best move's name, once its rival has been dealt with.
    fn better(&self, rival: &Candidate, writer: &mut Writer) {
        let (outlook, mut merits) = (self.case.best.outlook, self.merits(1));
        // A trap of its own would take as many words again as the rival's.
        let is_trapped = self.contrast.faults.first().is_some_and(|fault| fault.topic == Topic::Trap);
        merits.retain(|merit| !(is_trapped && merit.topic == Topic::Trap && outlook.fate.is_some()));
        let end = match outlook.fate {
            _ if merits.first().is_some_and(|merit| merit.topic == Topic::End) => None,
            Some(Ending::Win) => Some(format!("wins {}", how_soon(outlook))),
            Some(Ending::Draw) => Some("holds the draw".into()),
            _ => None,
        };
        self.tell_deeds(&merits, writer);
        writer.say(&match (end, merits.is_empty()) {
            (Some(end), true) => format!("{end}."),
            (Some(end), false) => format!(", and {end}."),
            (None, false) => ".".into(),
            (None, true) if rival.outlook.fate == Some(Ending::Loss) => "keeps the game going.".into(),
            (None, true) => "is better.".into(),
        });
    }
}
