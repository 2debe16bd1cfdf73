//! The sentences of a reason. They give the first of these that sets two moves apart: the outcome, what would happen,
//! and what the move improves. Failing those, they say that it is close. `best` has those for the move to
//! play, and `rival` those for another.

mod best;
mod rival;

use super::contrast::Contrast;
use super::risk::Risks;
use super::wording::{Reason, Writer};
use crate::decimal;
use crate::game::{Effect, Move, Side, Topic, in_words};
use crate::session::case::{Candidate, Case, Outlook, Question};
use crate::session::erased::AnyPosition;

/// All that has been found out about a case.
pub struct Findings<'a> {
    pub root: &'a dyn AnyPosition,
    pub case: &'a Case,
    pub contrast: Contrast,
    pub risks: Option<Risks>,
    /// How the game is expected to go on after the best move, and after its rival.
    pub lines: [&'a [Move]; 2],
}

impl Findings<'_> {
    pub fn reason(&self, side: Side, to_mover: bool) -> Reason {
        let mut writer = Writer::new(self.root, side, to_mover);
        let (ground, line) = match self.case.rival.as_ref().filter(|_| self.case.question != Question::Why) {
            Some(rival) => self.about_rival(rival, &mut writer),
            None => self.about_best(&mut writer),
        };
        #[cfg(test)]
        return Reason { lines: self.lines.map(Vec::from), ..writer.finish(ground, line) };
        #[cfg(not(test))]
        writer.finish(ground, line)
    }

    /// A label of several phrases would break a sentence up.
    fn short_label(&self, step: Move) -> Option<String> {
        Some(self.root.move_label(step)).filter(|label| !label.contains(','))
    }

    /// The two weightiest things that the best move does.
    fn deeds(&self) -> Vec<&Effect> {
        let Contrast { merits, shared, .. } = &self.contrast;
        let mut deeds: Vec<&Effect> =
            merits.iter().take(2 - usize::from(shared.is_some())).chain(shared).collect();
        deeds.sort_by_key(|effect| effect.topic);
        // After words with a clause of their own, more would be hard to follow.
        if deeds.first().is_some_and(|first| first.topic <= Topic::Trap || first.words.contains(',')) {
            deeds.truncate(1);
        }
        deeds
    }

    fn tell_deeds(&self, deeds: &[&Effect], writer: &mut Writer) {
        for (index, deed) in deeds.iter().enumerate() {
            writer.say(if index == 0 { "" } else { " and " }).tell(self.case.best.step, deed, false);
        }
    }

    /// The line of an effect that takes more than its move to show, if that is not how the game is expected to go.
    fn line_of<'a>(&'a self, index: usize, effect: Option<&'a Effect>) -> &'a [Move] {
        let (expected, own) = (self.lines[index], effect.map_or(&[][..], |effect| &effect.line));
        let first = if index == 0 { Some(&self.case.best) } else { self.case.rival.as_ref() };
        let is_telling = match first.and_then(|first| first.outlook.plies) {
            // A search that is lost defends at random, where a person would block.
            Some(plies) => own.len() == plies as usize,
            None => {
                own.len() > 1
                    && (!expected.starts_with(own)
                        || effect.is_some_and(|effect| effect.topic == Topic::Gain))
            }
        };
        if is_telling { own } else { expected }
    }

    fn vaguely(&self, rival: &Candidate) -> String {
        let [own, other] =
            [&self.case.best, rival].map(|own| decimal::write(own.outlook.value * self.root.sign()));
        match self.root.info().viewpoint {
            Some(_) => format!("leads to a value of {own}, and {{rival}} to {other}."),
            None => "works out better than {rival} a few moves on.".into(),
        }
    }
}

impl Outlook {
    /// A loss, as the winner sees it after this move.
    fn for_reply(self) -> Self {
        Self { plies: self.plies.map(|plies| plies.saturating_sub(1)), ..self }
    }
}

/// Counted in the winner's own moves.
fn how_soon(win: Outlook) -> String {
    match win.plies.map(|plies| plies.div_ceil(2)) {
        None => "with best play".into(),
        Some(..2) => "at once".into(),
        Some(moves) => format!("within {} moves", in_words(moves as usize)),
    }
}

fn risk(Risks { moves, rival, .. }: Risks) -> String {
    let when =
        if moves == 1 { "at once".into() } else { format!("within {} moves", in_words(moves as usize)) };
    if rival > 0.999_999 {
        format!("mean game over {when}")
    } else {
        format!("run a {} risk of game over {when}", percent(rival))
    }
}

fn percent(share: f64) -> String {
    match (100.0 * share + 0.5) as u32 {
        0 => "under 1%".into(),
        points => format!("{}%", points.min(99)),
    }
}
