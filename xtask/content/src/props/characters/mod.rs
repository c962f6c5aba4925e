//! The player and the monsters. Each has its `body` drawn in one file, and its moves in another.

mod limbs;
pub mod player;
pub mod scuttler;
pub mod sentry;
pub mod stoker;
