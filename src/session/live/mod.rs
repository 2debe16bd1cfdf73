//! What the front end asks of a session, beyond the public questions. It is no part of the
//! public API.

mod autoplay;
mod plot;
mod review;
mod search;
mod seats;
mod status;
mod tables;
pub(crate) mod tree;
pub(crate) mod view;

pub use crate::game::{Falling, Picture, Steer};
pub use crate::search::{Bound, Role};
pub use autoplay::Autoplay;
pub use plot::Plot;
pub use review::{Mistake, Mistakes};
pub use search::{Analysis, LiveSearch};
pub use seats::SeatView;
pub use status::Status;
pub use tables::Tables;
pub use tree::TreeNode;
pub use view::PositionView;

use super::Session;
use super::history::Played;
use super::registry::Registry;
use super::strategy::Strategy;
use crate::error::{Result, refuse};
use crate::game::{Actor, Move, Side};
use crate::scene::{Player, Scene};
use crate::text::{find, same_name};
use review::Review;

/// A session that a person plays in.
pub struct LiveSession {
    pub(crate) session: Session,
    /// For each side, its own player, if it has one.
    seats: Vec<Option<Strategy>>,
    /// The side that the scene wants rated, whoever is to move.
    rated: Option<Side>,
    review: Review,
    /// Counts the changes to the game and its players, so that work on an older state is dropped.
    pub(crate) revision: u64,
}

impl LiveSession {
    pub fn open(scene: &Scene) -> Result<Self> {
        Self::open_with(scene, Registry::default())
    }

    pub fn open_with(scene: &Scene, registry: Registry) -> Result<Self> {
        let session = Session::open_with(scene, registry)?;
        let rated = scene.view.side.as_deref().map(|name| session.side(name)).transpose()?;
        if let Some(overlay) = scene.view.overlay.as_deref().filter(|text| text.parse::<u32>().is_err()) {
            let features = session.now().features();
            let built_in = || features.iter().map(|info| info.name).collect();
            let names = session.strategy.formula().map_or_else(built_in, |formula| formula.names());
            find("overlay", overlay, &[&["all", "none"][..], &names].concat())?;
        }
        let mut live = Self { session, seats: Vec::new(), rated, review: Review::default(), revision: 0 };
        live.set_seats(scene.seats.clone())?;
        Ok(live)
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn play(&mut self, text: &str, by_person: bool) -> Result<()> {
        let (step, dealt) = self.session.history.read_turn(text)?;
        self.play_turn(Played { step, by_person, dealt });
        Ok(())
    }

    pub(crate) fn advance(&mut self, step: Move, by_person: bool) {
        self.play_turn(Played { step, by_person, dealt: None });
    }

    fn play_turn(&mut self, played: Played) {
        let history = &mut self.session.history;
        self.review.forget_from(history.folded() + history.at() as u64);
        history.play_turn(played);
        self.revision += 1;
    }

    /// Goes to the position after this many of the moves that are kept.
    pub fn seek(&mut self, at: usize) {
        self.session.history.seek(at);
        self.revision += 1;
    }

    /// Changes the player, unless the new one cannot rate the position on screen.
    pub fn set_player(&mut self, player: &Player) -> Result<()> {
        let strategy = Strategy::new(player, self.session.now(), &self.session.registry)?;
        if let Some(fault) = view::look(&strategy, self.session.now(), &[], self.rated())?.fault {
            return Err(fault);
        }
        self.session.strategy = strategy;
        self.review = Review::default();
        self.revision += 1;
        Ok(())
    }

    /// Changes the weight of one term in the player's formula.
    pub fn set_weight(&mut self, term: usize, weight: f64) -> Result<()> {
        let Some(formula) = self.session.strategy.formula() else { refuse!("This player has no formula.") };
        let formula = Some(formula.with_weight(term, weight)?);
        self.set_player(&Player { formula, ..self.session.strategy.given.clone() })
    }

    pub fn set_seats(&mut self, mut names: Vec<String>) -> Result<()> {
        let position = self.session.now();
        let info = position.info();
        if names.len() > info.sides.len() {
            refuse!("{} has seats for {}.", info.title, info.sides.len());
        }
        names.resize(info.sides.len(), "person".into());
        let mut seats = Vec::new();
        for name in &mut names {
            let (plain, registry) =
                (["person", "ai"].into_iter().find(|plain| same_name(plain, name)), &self.session.registry);
            let seated = match plain.is_none().then(|| Strategy::named(name, position, registry)) {
                Some(Err(_)) if name.contains(' ') => Some(super::seat::read(name, position, registry)?),
                preset => {
                    let preset = preset.transpose()?;
                    let proper = preset.as_ref().and_then(|item| item.resolved.preset.as_deref());
                    *name = proper.or(plain).unwrap_or(name).into();
                    preset
                }
            };
            seats.push(seated);
        }
        (self.seats, self.session.scene.seats) = (seats, names);
        self.revision += 1;
        Ok(())
    }

    /// Moves the piece that a person is steering.
    pub fn steer(&self, piece: Option<u32>, input: Steer) -> Option<Falling> {
        let now = self.session.history.now();
        now.position.steer(piece, input, &now.totals)
    }

    /// The notation for the position on screen with other cells, for the board editor.
    pub fn spell(&self, cells: &[u8]) -> String {
        self.session.now().text_with(cells)
    }

    /// The side that the terms rate for. As in the search, it is usually the one to move.
    fn rated(&self) -> Side {
        self.rated.unwrap_or_else(|| self.side())
    }

    /// The side to move, or else the last to.
    fn side(&self) -> Side {
        let position = self.session.now();
        if let Actor::Player(side) = position.actor() { side } else { position.last_mover() }
    }

    /// The player that moves for `side` when a person does not.
    pub(crate) fn seated(&self, side: Side) -> &Strategy {
        self.seats[usize::from(side)].as_ref().unwrap_or(&self.session.strategy)
    }
}
