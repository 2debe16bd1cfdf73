//! What sets a move apart from its rival.

use super::features::Remark;
use crate::game::{Cell, Effect, Move, Topic};
use crate::session::erased::AnyPosition;

const REASONS: [Topic; 7] =
    [Topic::End, Topic::Trap, Topic::Gain, Topic::Defence, Topic::Threat, Topic::Shape, Topic::Guard];
/// No larger amount needs a larger lead to be believed.
const MOST_DOUBTED: f64 = 3.0;
/// A feature explains a lead if it is worth this share of it, and is named beside a better one at half of that one.
const LEAST_SHARE: f64 = 0.15;

/// Each list has the weightiest first.
#[derive(Default)]
pub struct Contrast {
    /// What the best move does and its rival does not.
    pub merits: Vec<Effect>,
    /// What goes wrong with the rival alone.
    pub faults: Vec<Effect>,
    /// Something weighty that the best move does, though its rival does as much.
    pub shared: Option<Effect>,
    /// What the best move does, be it a reason or not.
    pub description: Option<Effect>,
}

impl Contrast {
    /// With no `lead`, nothing sets the moves apart.
    pub fn of(best: &[Effect], rival: &[Effect], lead: Option<f64>) -> Self {
        let mut contrast = Self::default();
        let on = |effects: &'_ [Effect], topic| -> Vec<Effect> {
            let mut found: Vec<Effect> =
                effects.iter().filter(|effect| effect.topic == topic).cloned().collect();
            found.sort_by(|a, b| b.amount.total_cmp(&a.amount));
            found
        };
        let is_plain = |effect: &&Effect| effect.amount >= 0.0 && effect.unit == 0.0;
        for topic in REASONS {
            let (own, other) = (on(best, topic), on(rival, topic));
            let sum = |effects: &[Effect]| effects.iter().map(|effect| effect.amount).sum::<f64>();
            let is_new = |effect: &&Effect| other.iter().all(|same| same.words != effect.words);
            let (merit, fault) = (own.iter().find(is_new), other.last().filter(|effect| effect.amount < 0.0));
            let gap = sum(&own) - sum(&other);
            let separates = |effect: &&Effect| {
                let doubted = gap.min(effect.amount.abs()).min(MOST_DOUBTED);
                gap > 0.0 && lead.is_some_and(|lead| lead >= effect.unit * doubted)
            };
            let fault = fault.filter(separates);
            let is_own = |effect: &&Effect| {
                effect.amount > 0.0 || (effect.amount == 0.0 && topic == Topic::Shape && fault.is_some())
            };
            match merit.filter(separates).filter(is_own) {
                Some(merit) => contrast.merits.push(merit.clone()),
                None if topic <= Topic::Defence && contrast.shared.is_none() => {
                    contrast.shared = own.iter().find(is_plain).cloned();
                }
                None => {}
            }
            contrast.faults.extend(fault.cloned());
        }
        let plain = REASONS
            .into_iter()
            .chain([Topic::Detail, Topic::Fact])
            .flat_map(|topic| on(best, topic))
            .collect::<Vec<_>>();
        contrast.description = plain.iter().find(is_plain).cloned();
        contrast
    }

    /// Adds the threat that the reply to the rival makes, if the reply to the best move makes none like it.
    pub fn add_reply(&mut self, root: &dyn AnyPosition, lines: [&[Move]; 2], lead: Option<f64>) {
        let [[first, own @ ..], [step, other @ ..]] = lines else { return };
        let keeps_turn = |step: &Move| root.after(*step).actor() == root.actor();
        if own.is_empty()
            || other.is_empty()
            || root.is_solitaire()
            || [first, step].into_iter().any(keeps_turn)
        {
            return;
        }
        let after = root.after(*step);
        let replies = Self::of(&after.effects(other), &root.after(*first).effects(own), lead);
        let Some(threat) = replies.merits.into_iter().find(|effect| effect.topic == Topic::Threat) else {
            return;
        };
        let swaps = [
            ("{you", "{me"),
            ("{them}", "{you}"),
            ("{their}", "{your}"),
            ("{mer}", "{their}"),
            ("{me}", "{them}"),
            ("~", "^"),
        ];
        let words = swaps.iter().fold(threat.words, |words, (from, to)| words.replace(from, to));
        let slides = after.picture().slides;
        let origin = |&cell: &Cell| slides.iter().find(|slide| slide.1 == cell).map_or(cell, |slide| slide.0);
        self.faults.push(Effect {
            words: format!("allow~ {}, which {words}", after.move_label(other[0])),
            rings: threat.rings.iter().map(|ring| ring.iter().map(origin).collect()).collect(),
            line: [&[*step][..], if threat.line.is_empty() { &other[..1] } else { &threat.line }].concat(),
            amount: -threat.amount,
            ..threat
        });
    }

    /// A feature's words are of the piece that is placed. After a hold, they follow the words for the hold itself.
    pub fn through_hold(&mut self, hold: Move, lines: [&[Move]; 2], effects: [&[Effect]; 2]) {
        for ((list, line), effects) in
            [&mut self.merits, &mut self.faults].into_iter().zip(lines).zip(effects)
        {
            let swap = effects.iter().find(|effect| effect.topic == Topic::Detail);
            let Some(swap) = swap.filter(|_| line.first() == Some(&hold)) else { continue };
            for effect in list.iter_mut().filter(|effect| effect.line.is_empty()) {
                *effect = swap.followed_by(effect).shown_by(line);
            }
        }
    }

    /// `lead` is in the formula's units, unless the end of the game makes it.
    pub fn add(&mut self, remarks: Vec<Remark>, lead: Option<f64>) {
        let (mut named, most) =
            (Vec::new(), remarks.first().map_or(0.0, |remark| remark.effect.amount.abs()));
        let least = lead.map_or(0.0, |lead| LEAST_SHARE * lead).max(most / 2.0);
        let (has_merit, has_fault) = (!self.merits.is_empty(), !self.faults.is_empty());
        for Remark { feature, effect } in
            remarks.into_iter().filter(|remark| remark.effect.amount.abs() >= least)
        {
            let (list, is_told) = if effect.amount > 0.0 {
                (&mut self.merits, has_merit)
            } else {
                (&mut self.faults, has_fault)
            };
            let compares = |effect: &Effect| effect.words.contains("{rival}");
            let rings_alike =
                |known: &Effect| known.rings == effect.rings && !effect.rings.concat().is_empty();
            let repeats = list.iter().any(|known| {
                known.words == effect.words || rings_alike(known) || (compares(known) && compares(&effect))
            });
            if !is_told && !repeats && !named.contains(&feature) {
                named.push(feature);
                list.push(effect);
            }
        }
    }
}
