//! The models. Their numbers are drawings, in metres: there is no reason for them but that they look right.

pub mod architecture;
pub mod automaton;
pub mod cargo;
pub mod instruments;
pub mod lamps;
pub mod orrery;
pub mod player;
