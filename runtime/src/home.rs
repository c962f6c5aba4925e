//! The folders that Sconce keeps things in.

use std::{env, path::PathBuf};

use anyhow::{Context, Result, ensure};
use directories::{BaseDirs, UserDirs};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub const HOMELESS: &str = "this user has no home folder; name one in SCONCE_HOME";

/// Escaping can triple it, and a file's name may be 255 bytes.
const MAX_NAME_BYTES: usize = 80;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b' ');
/// Windows takes a file of one of these names for a device, with a digit or without.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// What `SCONCE_HOME` names, in place of the user's own folders.
pub fn chosen() -> Option<PathBuf> {
    env::var_os("SCONCE_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}

/// Where the settings are kept.
pub fn config() -> Option<PathBuf> {
    chosen().or_else(|| Some(BaseDirs::new()?.config_dir().join("sconce")))
}

/// Where saves, demos, the console's history and a server's own files are kept.
pub fn data() -> Option<PathBuf> {
    chosen().or_else(|| Some(BaseDirs::new()?.data_dir().join("sconce")))
}

/// A file or a folder there.
pub fn kept(name: &str) -> Result<PathBuf> {
    Ok(data().context(HOMELESS)?.join(name))
}

/// The file of a save or a demo that a player has named. Whatever the name, it is directly in the folder of its `kind`,
/// and in lower case, as not every file system tells the cases apart.
pub fn named(kind: &str, name: &str, extension: &str) -> Result<PathBuf> {
    let name = name.trim().to_lowercase();
    ensure!((1..=MAX_NAME_BYTES).contains(&name.len()), "a {kind}'s name must be 1 to {MAX_NAME_BYTES} bytes long");
    ensure!(!name.contains(char::is_control), "a {kind}'s name cannot hold control characters");
    let mut stem = utf8_percent_encode(&name, ESCAPED).to_string();
    if DEVICES.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit())) {
        stem = format!("%{:02X}{}", stem.as_bytes()[0], &stem[1..]);
    }
    Ok(kept(&format!("{kind}s"))?.join(format!("{stem}.{extension}")))
}

/// Where logs are kept. They belong to this machine, and so do not roam with a user of Windows.
pub fn logs() -> Option<PathBuf> {
    let of_user = || BaseDirs::new().map(|user| user.state_dir().unwrap_or(user.data_local_dir()).join("sconce"));
    Some(chosen().or_else(of_user)?.join("logs"))
}

/// Where screenshots and photographs go, unless they are given a name.
pub fn pictures() -> Option<PathBuf> {
    let of_user = || Some(UserDirs::new()?.picture_dir()?.join("Sconce")).filter(|_| chosen().is_none());
    of_user().or_else(|| Some(data()?.join("pictures")))
}

/// Where what can be made or fetched again is kept.
pub fn cache() -> Option<PathBuf> {
    chosen().map(|home| home.join("cache")).or_else(user_cache)
}

/// Where compiled pipelines are kept.
pub fn pipeline_cache() -> Option<PathBuf> {
    Some(cache()?.join("pipelines"))
}

/// Where `cargo xtask` installs what the machine lacks. It belongs to the machine, so `SCONCE_HOME` does not move it.
pub fn tools() -> Option<PathBuf> {
    Some(user_cache()?.join("tools"))
}

fn user_cache() -> Option<PathBuf> {
    // Windows has no folder for caches alone.
    Some(BaseDirs::new()?.cache_dir().join(if cfg!(windows) { r"sconce\cache" } else { "sconce" }))
}
