//! The shader sources and their hash. `cargo xtask compile-shaders` includes this file too, so the two agree.
//!
//! Compilers differ in their output, so stale SPIR-V is known by the hash of what it was made from.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

/// The file beside the SPIR-V that holds the hash.
pub const HASH_FILE: &str = "sources.hash";

const EXTENSIONS: [&str; 8] = ["glsl", "comp", "rgen", "rmiss", "rchit", "rahit", "vert", "frag"];

/// Text by path under the shader folder, with forward slashes and Unix line ends.
pub type Sources = BTreeMap<String, String>;

pub fn read(folder: &Path) -> io::Result<Sources> {
    let mut sources = Sources::new();
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|found| EXTENSIONS.iter().any(|&known| found == known)) {
            let name = path.strip_prefix(folder).map_err(io::Error::other)?.to_string_lossy().replace('\\', "/");
            let text = String::from_utf8_lossy(&fs::read(&path)?).trim_start_matches('\u{feff}').replace("\r\n", "\n");
            sources.insert(name, text);
        }
    }
    Ok(sources)
}

pub fn hash(sources: &Sources) -> String {
    let all: String = sources.iter().flat_map(|(name, text)| [name, "\0", text, "\0"]).collect();
    format!("{:016x}\n", xxhash_rust::xxh3::xxh3_64(all.as_bytes()))
}
