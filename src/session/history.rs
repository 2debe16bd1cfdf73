//! The positions of one game, with a cursor for undo and redo.

use super::erased::AnyPosition;
use super::registry::Registry;
use crate::error::{Error, Result, refuse};
use crate::game::{Actor, Dice, Move, Totals};
use crate::scene::Scene;
use crate::text::quoted;

/// A game can go on for ever; this many moves of it can be undone.
const MAX_KEPT: usize = 20_000;
/// When there are more, this many of the oldest are folded into the starting position.
const FOLDED_AT_ONCE: usize = 4_096;
const MAX_MOVES_BYTES: usize = 1_000_000;
/// The largest whole number that JavaScript holds exactly.
const MAX_SEED: u64 = (1 << 53) - 1;
const MAX_TOTAL: u64 = 1 << 50;

/// A position in which a player is to move, or the game is over.
pub struct Turn {
    pub position: Box<dyn AnyPosition>,
    pub totals: Totals,
    /// The move that was played here.
    pub played: Option<Played>,
}

#[derive(Clone, Copy)]
pub struct Played {
    pub step: Move,
    pub by_person: bool,
    /// What was dealt after it, if that was chosen and not left to the seed.
    pub dealt: Option<Move>,
}

pub struct History {
    /// Never empty.
    turns: Vec<Turn>,
    at: usize,
    dice: Dice,
    /// The first turn, as a scene gives it.
    start: (Option<String>, Totals),
    /// How many turns have been folded away.
    folded: u64,
}

impl History {
    /// Where a rule has changed, a game that an earlier release stored keeps the moves that it was played with. Only
    /// a stored game says who moved or what came before, and any other shows itself by failing under today's rule.
    pub fn replay(scene: &Scene, registry: &Registry) -> Result<Self> {
        let (is_stored, mut has_doubt) = (!scene.by_person.is_empty() || scene.before.moves > 0, false);
        match Self::replay_as(scene, registry, is_stored, &mut has_doubt) {
            Err(error) if has_doubt => {
                Self::replay_as(scene, registry, !is_stored, &mut has_doubt).or(Err(error))
            }
            replayed => replayed,
        }
    }

    fn replay_as(scene: &Scene, registry: &Registry, is_old: bool, has_doubt: &mut bool) -> Result<Self> {
        let Totals { moves, deals, points, lines } = scene.before;
        if scene.seed > MAX_SEED {
            refuse!("The seed must be a whole number from 0 to {MAX_SEED}.");
        }
        if scene.moves.len() > MAX_MOVES_BYTES || moves.max(deals).max(points).max(lines) > MAX_TOTAL {
            refuse!("This game is too long: its moves may take up to {MAX_MOVES_BYTES} characters.");
        }
        let position = open_start(scene, registry)?;
        let start = (scene.position.as_ref().map(|_| position.text()), scene.before);
        let mut history =
            Self { turns: Vec::new(), at: 0, dice: Dice::for_game(scene.seed, 0), start, folded: 0 };
        history.push(position, scene.before);

        // Moves may be numbered, as in "1. e4".
        let is_number =
            |word: &str| word.ends_with('.') && word.bytes().all(|byte| matches!(byte, b'.' | b'0'..=b'9'));
        let texts: Vec<&str> = scene
            .moves
            .split([' ', ',', '\t', '\n', '\r'])
            .filter(|t| !t.is_empty() && !is_number(t))
            .collect();
        let mut by_person = vec![false; texts.len()];
        for &index in scene.by_person.iter().filter(|&&index| (index as usize) < texts.len()) {
            by_person[index as usize] = true;
        }
        for (index, text) in texts.iter().enumerate() {
            history.turns[history.at].position.play_on();
            let (own, deal) = text.split_at(text.find(':').unwrap_or(text.len()));
            let position = history.now().position.as_ref();
            let former = position.formerly(own).map(|step| position.recorded(step) + deal);
            *has_doubt |= former.is_some();
            let text = former.as_deref().filter(|_| is_old).unwrap_or(text);
            let (step, dealt) =
                history.read_turn(text).map_err(|e| Error::new(format!("Move {}: {e}", index + 1)))?;
            history.play_turn(Played { step, by_person: by_person[index], dealt });
        }
        history.seek(history.at.saturating_sub(scene.undone as usize));
        Ok(history)
    }

    /// Writes the start, the moves and the cursor into `scene`.
    pub fn record(&self, scene: &mut Scene) {
        (scene.position, scene.before) = self.start.clone();
        scene.record = self.turns[0].position.record();
        (scene.moves, scene.by_person) = (String::new(), Vec::new());
        for (index, turn) in self.turns.iter().enumerate() {
            let Some(played) = turn.played else { break };
            scene.moves += if index == 0 { "" } else { " " };
            scene.moves += &turn.position.recorded(played.step);
            if let Some(dealt) = played.dealt {
                scene.moves += ":";
                scene.moves += &turn.position.after(played.step).move_text(dealt);
            }
            scene.by_person.extend(played.by_person.then_some(index as u32));
        }
        scene.undone = (self.turns.len() - 1 - self.at) as u32;
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn now(&self) -> &Turn {
        &self.turns[self.at]
    }

    pub fn folded(&self) -> u64 {
        self.folded
    }

    pub fn seek(&mut self, at: usize) {
        self.at = at.min(self.turns.len() - 1);
    }

    pub fn read_move(&self, text: &str) -> Result<Move> {
        let position = &self.now().position;
        if let Actor::Nobody(_) = position.actor() {
            return Err(game_over(position.as_ref()));
        }
        position.read_move(text)
    }

    /// Reads a move, which may name after a colon what is dealt next, as in `left:2@5`.
    pub fn read_turn(&self, text: &str) -> Result<(Move, Option<Move>)> {
        let (whole, position) = (self.read_move(text), &self.now().position);
        let (own, deal) = match text.split_once(':') {
            Some(parts) if whole.is_err() && position.is_solitaire() => parts,
            _ => return Ok((whole?, None)),
        };
        let step = self.read_move(own)?;
        let (after, mut chances) = (position.after(step), Vec::new());
        if after.wants_deal() {
            after.chances(&mut chances);
        }
        match chances.iter().find(|chance| after.move_text(chance.0) == deal) {
            Some(chance) => Ok((step, Some(chance.0))),
            None => refuse!("{} cannot be dealt after {}.", quoted(deal), quoted(own)),
        }
    }

    /// Plays a legal move at the cursor, in place of any that were undone.
    pub fn play(&mut self, step: Move, by_person: bool) {
        self.play_turn(Played { step, by_person, dealt: None });
    }

    pub fn play_turn(&mut self, played: Played) {
        self.turns.truncate(self.at + 1);
        let now = &mut self.turns[self.at];
        now.played = Some(played);
        let (mut position, mut totals) = (now.position.after(played.step), now.totals);
        position.count_move(&mut totals);
        if let Some(dealt) = played.dealt {
            position.play(dealt);
            totals.deals += 1;
        }
        self.push(position, totals);
        if self.turns.len() > MAX_KEPT + FOLDED_AT_ONCE {
            self.turns.drain(..FOLDED_AT_ONCE);
            self.start = (Some(self.turns[0].position.text()), self.turns[0].totals);
            self.folded += FOLDED_AT_ONCE as u64;
        }
        self.at = self.turns.len() - 1;
    }

    /// Deals what the seed has in store, and adds the turn that results.
    fn push(&mut self, mut position: Box<dyn AnyPosition>, mut totals: Totals) {
        while position.wants_deal() {
            let mut chances = Vec::new();
            position.chances(&mut chances);
            let Some(step) = self.dice.pick(totals.deals, &chances) else { break };
            position.play(step);
            totals.deals += 1;
        }
        let mut position = position.grown().unwrap_or(position);
        position.reroot();
        self.turns.push(Turn { position, totals, played: None });
    }
}

/// The scene's first position. A record that ends elsewhere was left over from another position.
fn open_start(scene: &Scene, registry: &Registry) -> Result<Box<dyn AnyPosition>> {
    let open = |text| registry.open(&scene.game, text, &scene.options);
    let position = open(scene.position.as_deref())?;
    let Some(record) = scene.record.as_deref() else { return Ok(position) };
    let recorded = open(Some(record)).map_err(|error| Error::new(format!("The record: {error}")))?;
    Ok(if recorded.text() == position.text() { recorded } else { position })
}

/// The error for asking about a move in a finished game.
pub fn game_over(position: &dyn AnyPosition) -> Error {
    let caveat = position.caveat().map_or(String::new(), |caveat| format!(" {caveat}"));
    Error::new(format!("The game is over: there is no move to play.{caveat}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    #[test]
    fn games_in_which_cells_were_lost_above_the_board_replay_as_they_were_played() {
        let mut cut = 0;
        for line in include_str!("../../tests/released/867e69f/guideline.jsonl").lines() {
            let recorded: Value = serde_json::from_str(line).unwrap();
            let scene: Scene = serde_json::from_value(recorded["scene"].clone()).unwrap();
            let history = History::replay(&scene, &Registry::default()).unwrap();
            let Turn { position, totals, .. } = history.now();
            assert_eq!(position.text(), recorded["position"]);
            assert_eq!(
                [totals.points, totals.lines],
                ["points", "lines"].map(|name| recorded[name].as_u64().unwrap())
            );
            let mut again = scene.clone();
            history.record(&mut again);
            assert_eq!(again.moves, scene.moves);
            let is_cut = |turn: &&Turn| {
                turn.played.is_some_and(|played| !turn.position.steps().contains(&played.step))
            };
            cut += history.turns().iter().filter(is_cut).count();
        }
        assert!(cut > 10, "{cut}");
    }
}
