//! Why a move is the one to play.

use super::{Findings, how_soon, percent, risk};
use crate::coach::contrast::Contrast;
use crate::coach::risk::Risks;
use crate::coach::wording::{Ground, Writer, capital};
use crate::game::{Move, Topic, in_words};
use crate::session::case::{Candidate, Case, Ending};

impl Findings<'_> {
    pub(super) fn about_best(&self, writer: &mut Writer) -> (Ground, &[Move]) {
        let (Case { best, rival, is_close, basis, .. }, Contrast { merits, faults, description, .. }) =
            (self.case, &self.contrast);
        let mut deeds = self.deeds();
        let is_told = deeds.iter().any(|deed| merits.contains(deed));
        if deeds.is_empty() {
            deeds.extend(description);
        }
        let line = self.line_of(0, deeds.first().copied());
        let is_lost = best.outlook.fate == Some(Ending::Loss);
        if let Some(rival) =
            rival.as_ref().filter(|_| *is_close && !is_lost && best.outlook.fate != Some(Ending::Win))
        {
            return (self.close(rival, writer), line);
        }
        if let Some(Candidate { step, .. }) = *rival {
            let place = if self.root.hold_move() == Some(best.step) {
                "the best place for this piece"
            } else {
                "the next best place"
            };
            writer.rival = self.short_label(step).unwrap_or(place.into());
        }
        writer.name(best.step).say(".");
        if self.root.steps() == [best.step] && rival.is_none() {
            writer.say(" It is the only move.");
            return (Ground::Outcome, line);
        }
        if let Some(basis) = basis {
            writer.say(" ").quote(basis);
        }
        if !deeds.is_empty() {
            self.tell_deeds(&deeds, writer.say(" It "));
            writer.say(".");
        }
        if is_lost {
            let subject = if deeds.is_empty() { "It" } else { "That" };
            writer.say(&format!(
                " {subject} is the best try, but {{them}} can win {}.",
                how_soon(best.outlook.for_reply())
            ));
            return (Ground::Outcome, line);
        }
        let ground = match rival {
            _ if deeds.first().is_some_and(|deed| deed.topic == Topic::End) => Ground::Outcome,
            _ if best.outlook.fate == Some(Ending::Win) => self.win(writer),
            None => Ground::Search,
            Some(rival) if rival.outlook.fate == Some(Ending::Loss) => self.holds(rival, is_told, writer),
            Some(rival) => match (self.risks, faults.first()) {
                (Some(risks), _) => {
                    self.next_best(rival.step, writer).say(&format!(
                        " would {}{}.",
                        risk(risks),
                        beside(risks)
                    ));
                    Ground::Outcome
                }
                (_, Some(fault))
                    if !is_told
                        || fault.topic < merits[0].topic.min(Topic::Threat)
                        || merits[0].amount == 0.0 =>
                {
                    self.next_best(rival.step, writer).say(" would ").tell(rival.step, fault, true).say(".");
                    Ground::Board
                }
                _ if is_told => Ground::Board,
                _ => {
                    writer.say(if deeds.is_empty() { " It " } else { " That " }).say(&self.vaguely(rival));
                    Ground::Search
                }
            },
        };
        match self.case.equals[..] {
            [] => writer,
            [equal] => writer.say(" ").name(equal).say(" is just as good."),
            ref equals => {
                writer.say(&format!(" {} other moves are just as good.", capital(in_words(equals.len()))))
            }
        };
        (ground, line)
    }

    fn next_best<'a, 'b>(&self, step: Move, writer: &'a mut Writer<'b>) -> &'a mut Writer<'b> {
        match self.short_label(step) {
            Some(_) if self.case.is_runner_up => writer.say(" The next best, ").name(step).say(","),
            Some(_) => writer.say(" ").name(step),
            None => {
                // Beside a hold, a ring would look like the advice.
                let is_ringed = self.root.hold_move() != Some(self.case.best.step);
                let cells = if is_ringed { self.root.move_cells(step) } else { Vec::new() };
                let place = capital(writer.rival.clone());
                writer.say(" ").ringing(&place, cells)
            }
        }
    }

    fn close(&self, rival: &Candidate, writer: &mut Writer) -> Ground {
        let Case { best, equals, .. } = self.case;
        let is_drawn = [best, rival].iter().all(|own| own.outlook.fate == Some(Ending::Draw));
        writer.name(best.step);
        if let Some(deed) = &self.contrast.description {
            writer.say(". It ").tell(best.step, deed, false);
        }
        writer.say(". ");
        match equals.len() {
            2.. if equals.len() + 1 == self.root.steps().len() => writer.say("Every other move is"),
            count @ 2.. => writer.say(&format!("{} other moves are", capital(in_words(count)))),
            _ if self.short_label(rival.step).is_none() => writer.say("Another place is"),
            _ => writer.name(rival.step).say(" is"),
        };
        writer.say(if is_drawn { " as good: with best play it is a draw." } else { " about as good." });
        Ground::Close
    }

    fn win(&self, writer: &mut Writer) -> Ground {
        let Case { best, rival, is_runner_up, equals, .. } = self.case;
        let others_fail =
            rival.as_ref().and_then(|rival| rival.outlook.fate).is_some_and(|fate| fate < Ending::Win);
        writer.say(&match best.outlook.plies {
            Some(_) => format!(" {{You}} win{{-s}} {}, whatever {{them}} does.", how_soon(best.outlook)),
            None if others_fail && *is_runner_up && equals.is_empty() => {
                " With best play it wins, and no other move does.".into()
            }
            None => " With best play it wins.".into(),
        });
        Ground::Outcome
    }

    /// The best move does not lose, and its rival does.
    fn holds(&self, rival: &Candidate, is_told: bool, writer: &mut Writer) -> Ground {
        let Case { best, is_runner_up, equals, .. } = self.case;
        let fault = self
            .contrast
            .faults
            .first()
            .filter(|fault| fault.topic <= Topic::Trap && !(is_told && *is_runner_up));
        if best.outlook.fate == Some(Ending::Draw) {
            writer.say(" With best play it draws.");
        }
        match (*is_runner_up && equals.is_empty(), fault) {
            (true, None) => writer.say(" Every other move loses."),
            (true, Some(fault)) => writer
                .say(" Every other move loses: ")
                .name(rival.step)
                .say(" would ")
                .tell(rival.step, fault, true)
                .say("."),
            (false, None) => writer
                .say(" ")
                .name(rival.step)
                .say(&format!(" would let {{them}} win {}.", how_soon(rival.outlook.for_reply()))),
            (false, Some(fault)) => writer
                .say(" ")
                .name(rival.step)
                .say(" would lose: it ")
                .tell(rival.step, fault, false)
                .say("."),
        };
        Ground::Outcome
    }
}

fn beside(Risks { best, .. }: Risks) -> String {
    if best == 0.0 { String::new() } else { format!(", against {} for this move", percent(best)) }
}
