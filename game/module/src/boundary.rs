//! All that passes between the program and a module.
//!
//! Rust has no stable ABI. So the program first reads a [`Fingerprint`] through a C function, and makes a Rust call only
//! if that is its own. A module has its own copy of every static, so logs, scopes and panics cross by way of a [`Host`].

use std::ffi::c_char;
use std::sync::Arc;

use sconce_formats::Files;
use sconce_server::manual::Manual;
use sconce_shared::{ClientGame, GameError, ServerGame};

pub use crate::fingerprint::Fingerprint;

/// The library's name, without the system's prefix and extension.
pub const LIBRARY: &str = "sconce_game";

pub const FINGERPRINT_SYMBOL: &str = "sconce_module_fingerprint";
/// Returns a [`Fingerprint`] as text that ends in a zero and lasts for ever. This signature never changes.
pub type FingerprintEntry = extern "C" fn() -> *const c_char;

pub const OPEN_SYMBOL: &str = "sconce_module_open";
pub type OpenEntry = fn(&'static dyn Host) -> Opened;

#[derive(Clone, Copy)]
pub struct Opened {
    pub maker: &'static dyn Maker,
    /// The scopes that have closed since the last call.
    pub take_profile: fn() -> Vec<Track>,
}

/// Makes the two sides of a game, be it linked in or loaded.
pub trait Maker: Sync {
    fn server(&self) -> Box<dyn ServerGame>;
    fn client(&self, files: Arc<dyn Files>) -> Box<dyn ClientGame>;
    fn manuals(&self) -> Vec<Manual>;
    fn problems_of(&self, files: Arc<dyn Files>, level: &str) -> Result<Vec<String>, GameError>;
}

pub trait Host: Sync {
    fn log(&self, severity: Severity, target: &str, message: &str);
    fn is_profiling(&self) -> bool;
    /// One copy of the standard library cannot catch another's panic, so this ends the process.
    fn crash(&self, panic: &str) -> !;
}

#[derive(Clone, Copy)]
pub enum Severity {
    Error,
    Warning,
    Info,
    Debug,
}

/// One thread's scopes.
pub struct Track {
    pub thread: String,
    pub thread_start_ns: Option<i64>,
    pub spans: Vec<Span>,
}

pub struct Span {
    pub name: String,
    pub start_ns: i64,
    pub stop_ns: i64,
    pub children: Vec<Span>,
}
