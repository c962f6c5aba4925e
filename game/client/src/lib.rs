//! One player's side of a Sconce game: input, prediction, the view and the overlay.
//!
//! A [`Client`] is a [`ClientGame`](sconce_shared::ClientGame). It reads no clock, and draws on any
//! [`Stage`](sconce_scene::Stage).

mod avatar;
mod backdrop;
mod boards;
mod bot;
mod cast;
mod client;
mod console;
mod content;
mod controls;
mod crowd;
mod demo;
pub mod effects;
mod error;
mod eye;
mod free_view;
mod gunfire;
mod hearing;
mod level_view;
mod loader;
mod models;
mod overlay;
mod save;
mod scenery;
mod session;
mod sight;
mod society;
mod source;
mod staged;
mod sway;
mod visit;
mod weather;

pub use bot::Bot;
pub use client::Client;
#[doc(hidden)]
pub use content::LevelContent;
pub use error::Error;
#[doc(hidden)]
pub use level_view::{LevelView, Viewpoint};
