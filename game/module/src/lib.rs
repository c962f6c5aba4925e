//! What a Sconce mod is built on.
//!
//! A mod is a `cdylib` named `sconce_game`. It holds the whole game, server and client, and registers more:
//!
//! ```
//! use sconce_module::client::effects::CueEffect;
//! use sconce_module::Game;
//!
//! const RUMBLE: CueEffect = CueEffect::new(1.0, |canvas| canvas.shake(0.5));
//!
//! sconce_module::export!(Game::new().with_client(|client| client.with_effect("rumble", RUMBLE)));
//! ```
//!
//! `sconce --game DIR` then loads it, if it was built by the same compiler from the same version of Sconce.

#[doc(hidden)]
pub mod boundary;
#[doc(hidden)]
pub mod export;
mod fingerprint;
mod game;

pub use game::Game;
pub use sconce_client as client;
pub use sconce_formats as formats;
pub use sconce_scene as scene;
pub use sconce_scene::glam;
pub use sconce_server as server;
pub use sconce_shared as shared;
pub use {puffin, tracing};
