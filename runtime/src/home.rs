//! The folders that Sconce keeps things in.

use std::{env, path::PathBuf};

use directories::BaseDirs;

/// What `SCONCE_HOME` names, in place of the user's own folders.
pub fn chosen() -> Option<PathBuf> {
    env::var_os("SCONCE_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}

/// Where the settings are kept.
pub fn config() -> Option<PathBuf> {
    chosen().or_else(|| Some(BaseDirs::new()?.config_dir().join("sconce")))
}

/// Where saves and the console's history are kept.
pub fn data() -> Option<PathBuf> {
    chosen().or_else(|| Some(BaseDirs::new()?.data_dir().join("sconce")))
}

/// Where compiled pipelines are kept.
pub fn pipeline_cache() -> Option<PathBuf> {
    Some(chosen().map(|home| home.join("cache")).or_else(user_cache)?.join("pipelines"))
}

/// Where `cargo xtask` installs what the machine lacks. It belongs to the machine, so `SCONCE_HOME` does not move it.
pub fn tools() -> Option<PathBuf> {
    Some(user_cache()?.join("tools"))
}

fn user_cache() -> Option<PathBuf> {
    Some(BaseDirs::new()?.cache_dir().join("sconce"))
}
