//! One player's side of a Sconce game: input, prediction, the view and the overlay.
//!
//! A [`Client`] is a [`ClientGame`](sconce_shared::ClientGame). It reads no clock, and draws on any
//! [`Stage`](sconce_scene::Stage). A [`LevelView`] shows a level just as a client does, with no server.

mod avatar;
mod cast;
mod client;
mod console;
mod content;
mod controls;
pub mod effects;
mod error;
mod eye;
mod level_view;
mod loader;
mod models;
mod overlay;
mod prediction;
mod save;
mod scenery;
mod staged;
mod visit;

pub use client::Client;
pub use content::LevelContent;
pub use error::Error;
pub use level_view::{LevelView, Viewpoint};
