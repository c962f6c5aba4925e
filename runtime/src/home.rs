//! The folders that Sconce keeps things in.

use std::{env, path::PathBuf};

use directories::BaseDirs;

/// Where compiled pipelines are kept. `SCONCE_HOME` moves it.
pub fn pipeline_cache() -> Option<PathBuf> {
    let cache = match env::var_os("SCONCE_HOME").filter(|home| !home.is_empty()) {
        Some(home) => PathBuf::from(home).join("cache"),
        None => user_cache()?,
    };
    Some(cache.join("pipelines"))
}

/// Where `cargo xtask` installs what the machine lacks. It belongs to the machine, so `SCONCE_HOME` does not move it.
pub fn tools() -> Option<PathBuf> {
    Some(user_cache()?.join("tools"))
}

fn user_cache() -> Option<PathBuf> {
    Some(BaseDirs::new()?.cache_dir().join("sconce"))
}
