//! How characters move their limbs. `docs/characters.md` says what a model must have.
//!
//! A pose is a function of a [`Figure`](crate::Figure) and a [`Rig`], with no state of its own. The little that must be
//! remembered from tick to tick is a [`Carriage`], which the server keeps and sends. So a client draws the very pose
//! that the server tests its shots against, however far back that is.

mod carriage;
mod cycles;
mod hit_boxes;
mod layers;
mod rig;
mod rigs;
mod take;

pub use carriage::{Carriage, Deed, Mien};
pub use hit_boxes::Wound;
pub use rig::{Gait, Rig};
pub use rigs::Rigs;

/// What a player looks like unless they choose otherwise, and what shots at any player are tested against.
pub const PLAYER_MODEL: &str = "models/player.glb";
