//! Plyground: see why a game AI picks its move.
//!
//! A [`scene::Scene`] describes a game and a player. An [`engine::Session`] opens it, and answers
//! questions about it:
//!
//! ```
//! use plyground::engine::{Job, Session};
//! use plyground::scene::Scene;
//!
//! let mut scene = Scene::new("2048");
//! scene.position = Some("4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0".into());
//! scene.player.formula = Some("-smoothness".into());
//! let session = Session::open(&scene)?;
//! assert_eq!(session.evaluate(None, None)?.value, -662.0);
//! println!("{}", session.best()?.finish()?.chosen);
//! # Ok::<(), plyground::engine::Error>(())
//! ```

pub mod engine;

// Each of these imports only those in the groups before it. The exception is the registry in `games`.
mod code;
mod decimal;
mod error;
mod job;
mod statistics;
mod text;

pub mod scene;

mod game;
mod games;
mod script;

mod formula;

mod search;

mod session;
mod tool_settings;

mod arena;
mod coach;

mod learn;
mod teach;
mod tournament;

mod inbox;

#[cfg(target_arch = "wasm32")]
mod wasm;
