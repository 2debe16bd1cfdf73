//! The teaching tools' part of the binding.

use crate::session::live::Tables;
use crate::teach::{self, Audit, ChallengeJob, PieceTables, PlayoutTrace};
use crate::wasm::{JobHandle, Reply, Session, send, to_js};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The late positions that are checked in a game that has too many.
const SAMPLE: u64 = 300;

#[derive(Serialize, Tsify)]
struct AuditReport {
    progress: f64,
    audit: Option<Audit>,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "Job<Variations | undefined>")]
    pub fn lines(&self, instead: Option<String>, overturned: Option<String>) -> Reply<JobHandle> {
        Ok(JobHandle::new(
            self.live.borrow().search_every_term(instead.as_deref(), overturned.as_deref())?,
            200.0,
            |search, _| Ok(search.lines()),
        ))
    }

    #[wasm_bindgen(unchecked_return_type = "Job<AuditReport>")]
    pub fn audit(&self) -> Reply<JobHandle> {
        Ok(JobHandle::new(self.live.borrow().audit(SAMPLE)?, 100.0, |job, audit| {
            Ok(AuditReport { progress: job.progress(), audit })
        }))
    }

    #[wasm_bindgen(unchecked_return_type = "Job<Review>")]
    pub fn review(&self, side: Option<String>) -> Reply<JobHandle> {
        let job = self.live.borrow().session().review(side.as_deref())?;
        Ok(JobHandle::new(job, 150.0, |job, review| Ok(review.unwrap_or_else(|| job.so_far()))))
    }

    #[wasm_bindgen(js_name = reviewMove, unchecked_return_type = "Job<ReviewedMove | undefined>")]
    pub fn review_move(&self, at: usize, text: &str, with_solver: bool) -> Reply<JobHandle> {
        let job = self.live.borrow().session().review_move(at, text, with_solver)?;
        Ok(JobHandle::new(job, f64::INFINITY, |_, review| {
            Ok(review.and_then(|mut review| review.moves.pop()))
        }))
    }

    /// Judges this scene as the answer to a lesson's challenge.
    #[wasm_bindgen(unchecked_return_type = "Job<Judgement>")]
    pub fn judge(&self, challenge: &str) -> Reply<JobHandle> {
        let job = ChallengeJob::new(challenge, self.live.borrow().session())?;
        Ok(JobHandle::new(job, 100.0, |job, verdict| Ok(verdict.unwrap_or_else(|| job.judgement.clone()))))
    }

    #[wasm_bindgen(js_name = moveList, unchecked_return_type = "ListedMove[]")]
    pub fn move_list(&self) -> Reply<JsValue> {
        to_js(&self.live.borrow().move_list())
    }

    pub fn playouts(&self) -> Reply<Ts<PlayoutTrace>> {
        send(&self.live.borrow().playout_trace()?)
    }

    #[wasm_bindgen(js_name = pieceTables)]
    pub fn piece_tables(&self) -> Reply<Ts<PieceTables>> {
        send(&self.live.borrow().piece_tables()?)
    }

    #[wasm_bindgen(js_name = editTree)]
    pub fn edit_tree(&self, path: &[usize], action: &str, text: &str) -> Reply<String> {
        Ok(teach::edit_tree(&self.live.borrow().session().position(), path, action, text)?)
    }

    pub fn exercise(&self, levels: u32, branches: u32, chance: bool, seed: f64) -> Reply<String> {
        Ok(teach::exercise(levels, branches, chance, seed as u64)?)
    }

    pub fn tables(&self) -> Reply<Ts<Tables>> {
        send(&self.live.borrow().tables())
    }

    #[wasm_bindgen(js_name = readTable)]
    pub fn read_table(&self, text: &str) -> Reply<Vec<f64>> {
        Ok(self.live.borrow().read_table(text)?)
    }

    pub fn fumen(&self) -> Reply<String> {
        Ok(self.live.borrow().session().fumen()?)
    }
}
