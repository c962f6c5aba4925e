//! What the machines are put together from.

mod assembly;
pub mod hardware;
pub mod pictures;

pub use self::assembly::Assembly;
