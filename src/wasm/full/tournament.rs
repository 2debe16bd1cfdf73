//! The tournament's part of the binding.

use super::{Packed, receive, unpacked};
use crate::arena::{Answer, Refereed, Replay, RoundRecord, Runner};
use crate::error::{Error, Result};
use crate::scene::{Player, Scene};
use crate::tournament::{
    Competition, Contestant, LadderJob, Match, Results, Rules, SampleGame, Table, Tournament,
};
use crate::wasm::job::FromFn;
use crate::wasm::{JobHandle, Reply, Session, incoming, send, to_js};
use serde::Serialize;
use std::sync::Arc;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What a referee is at.
pub(super) enum Underway {
    Match(Arc<Competition>, Match, Box<Runner>),
    Replay(Arc<Competition>, Box<Replay>),
}

/// Where a referee stops: at a move of code, at the end of a match, or at the end of a replay.
#[derive(Serialize, Tsify)]
#[serde(untagged)]
enum Call {
    Question {
        player: usize,
        entry: String,
        code: String,
        is_new_game: bool,
        steps: Vec<u32>,
    },
    Played {
        #[tsify(type = "Uint8Array")]
        records: Packed<(Match, Option<RoundRecord>)>,
    },
    Replayed {
        scene: Box<Scene>,
    },
}

fn referee<J: Refereed>(
    competition: &Competition,
    job: &mut J,
    answer: Option<Answer>,
    budget: u64,
    end: impl FnOnce(&mut J, J::Output) -> Call,
) -> Result<Option<Call>> {
    answer.into_iter().for_each(|answer| job.answer(answer));
    if let Some(output) = job.step(budget)? {
        return Ok(Some(end(job, output)));
    }
    Ok(job.question().and_then(|question| {
        let (entry, code) = competition.code_of(question.player)?;
        let (entry, code, steps) = (entry.into(), code.into(), question.steps);
        Some(Call::Question {
            player: question.player,
            entry,
            code,
            is_new_game: question.is_new_game,
            steps,
        })
    }))
}

impl Session {
    fn competition(&self, tournament: Ts<Tournament>) -> Reply<Arc<Competition>> {
        Ok(Arc::new(Competition::new(&receive(tournament.js_value())?, self.registry())?))
    }

    pub(super) fn empty_competition(&self, scene: Ts<Scene>, rules: &str) -> Reply<Competition> {
        Ok(Competition::empty(&incoming::scene(&scene.js_value())?, rules, self.registry())?)
    }

    fn table<T>(&self, ask: impl FnOnce(&mut Table) -> T) -> Reply<T> {
        let mut table = self.tools.table.borrow_mut();
        Ok(table.as_mut().map(ask).ok_or_else(|| Error::new("No tournament has begun."))?)
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = tournamentRules)]
    pub fn tournament_rules(&self, scene: Ts<Scene>, rules: &str) -> Reply<Ts<Rules>> {
        send(&self.empty_competition(scene, rules)?.rules)
    }

    #[wasm_bindgen(js_name = checkEntry)]
    pub fn check_entry(&self, scene: Ts<Scene>, rules: &str, text: &str) -> Reply<Ts<Player>> {
        send(&self.empty_competition(scene, rules)?.check(text)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Job<Ladder>")]
    pub fn ladder(&self, scene: Ts<Scene>, rules: &str, text: &str) -> Reply<JobHandle> {
        let climb = LadderJob::new(&self.empty_competition(scene, rules)?, text)?;
        Ok(JobHandle::new(climb, 100.0, |climb, _| Ok(climb.ladder.clone())).of_whole_games())
    }

    #[wasm_bindgen(js_name = beginTournament)]
    pub fn begin_tournament(&self, tournament: Ts<Tournament>) -> Reply<()> {
        self.tools.table.replace(Some(Table::new(self.competition(tournament)?)));
        Ok(())
    }

    #[wasm_bindgen(js_name = addMatches)]
    pub fn add_matches(&self, rounds: &[u8]) -> Reply<()> {
        let rounds = unpacked(rounds)?;
        self.table(|table| table.add(rounds))
    }

    #[wasm_bindgen(js_name = tournamentResults)]
    pub fn tournament_results(&self) -> Reply<Ts<Results>> {
        send(&self.table(|table| table.results())?)
    }

    #[wasm_bindgen(js_name = crossTable, unchecked_return_type = "(number | undefined)[][]")]
    pub fn cross_table(&self, names: Vec<String>) -> Reply<JsValue> {
        to_js(&self.table(|table| table.cross(&names))?)
    }

    /// Plays every `stride`th round from `first`.
    #[wasm_bindgen(unchecked_return_type = "Job<Played>")]
    pub fn matches(&self, tournament: Ts<Tournament>, first: u32, stride: u32) -> Reply<JobHandle> {
        let competition = self.competition(tournament)?;
        if competition.is_played_by_match() {
            return Err(Error::new("This tournament is played match by match.").into());
        }
        Ok(super::arena::rounds(competition, first, stride))
    }

    /// The matches of the round under way that have no record yet. Nothing, unless it is played by match.
    #[wasm_bindgen(js_name = dueMatches, unchecked_return_type = "Match[] | undefined")]
    pub fn due_matches(&self) -> Reply<JsValue> {
        to_js(&self.table(|table| table.competition().is_played_by_match().then(|| table.due()))?)
    }

    #[wasm_bindgen(js_name = beginMatch)]
    pub fn begin_match(&self, pairing: Ts<Match>) -> Reply<()> {
        let (competition, pairing) =
            (self.table(|table| table.competition().clone())?, receive(pairing.js_value())?);
        let runner = Box::new(competition.runner_of(pairing)?);
        self.tools.refereed.replace(Some(Underway::Match(competition, pairing, runner)));
        Ok(())
    }

    #[wasm_bindgen(js_name = beginReplay)]
    pub fn begin_replay(
        &self,
        tournament: Ts<Tournament>,
        a: &str,
        b: Option<String>,
        game: u32,
    ) -> Reply<()> {
        let competition = self.competition(tournament)?;
        let replay = Box::new(competition.replay(a, b.as_deref(), game.into())?);
        self.tools.refereed.replace(Some(Underway::Replay(competition, replay)));
        Ok(())
    }

    /// Plays on, with the best moves that its last question got, or with why it got none.
    #[wasm_bindgen(unchecked_return_type = "Job<Call>")]
    pub fn referee(&self, best: Option<Vec<u32>>, fault: Option<String>) -> JobHandle {
        let (underway, mut answer) = (self.tools.refereed.clone(), fault.map(Err).or(best.map(Ok)));
        let job = FromFn(move |budget| match underway.borrow_mut().as_mut() {
            Some(Underway::Match(competition, pairing, runner)) => {
                referee(competition, runner.as_mut(), answer.take(), budget, |runner, ()| Call::Played {
                    records: Packed((*pairing, runner.take_records().pop())),
                })
            }
            Some(Underway::Replay(competition, replay)) => {
                let end = |_: &mut Replay, scene| Call::Replayed { scene: Box::new(scene) };
                referee(competition, replay.as_mut(), answer.take(), budget, end)
            }
            None => Err(Error::new("No match has begun.")),
        });
        JobHandle::new(job, f64::INFINITY, |_, call| Ok(call)).of_whole_games()
    }

    #[wasm_bindgen(js_name = addMatch)]
    pub fn add_match(&self, records: &[u8]) -> Reply<()> {
        let (pairing, record): (Match, Option<RoundRecord>) = unpacked(records)?;
        self.table(|table| table.add_match(pairing, record.unwrap_or_default()))
    }

    #[wasm_bindgen(js_name = sampleGame)]
    pub fn sample_game(&self, scene: Ts<Scene>, rules: &str) -> Reply<Ts<SampleGame>> {
        send(&self.empty_competition(scene, rules)?.sample_game()?)
    }

    /// In the sandbox of this entry's code.
    #[wasm_bindgen(js_name = seatEntry)]
    pub fn seat_entry(&self, scene: Ts<Scene>, rules: &str, text: &str) -> Reply<()> {
        self.tools.contestant.replace(Some(Contestant::new(&self.empty_competition(scene, rules)?, text)?));
        Ok(())
    }

    #[wasm_bindgen(js_name = bestMoves)]
    pub fn best_moves(&self, is_new_game: bool, steps: &[u32]) -> Reply<Vec<u32>> {
        let mut contestant = self.tools.contestant.borrow_mut();
        Ok(contestant
            .as_mut()
            .ok_or_else(|| Error::new("No entry is seated."))?
            .best_moves(is_new_game, steps)?)
    }

    #[wasm_bindgen(js_name = seatViews, unchecked_return_type = "SeatView[]")]
    pub fn seat_views(&self) -> Reply<JsValue> {
        to_js(&self.live.borrow().seat_views()?)
    }
}
