//! Gets what a task lacks, and says so. System packages are the only thing installed outside the user's cache.

mod apt;
pub mod cache;
pub mod conda;
pub mod lavapipe;
mod mesa;
pub mod radv;
pub mod system;
pub mod validation;
