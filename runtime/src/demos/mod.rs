//! Demos on disk: the client's recording, with what it takes to find each level's files again.

mod format;
mod recording;
mod screening;

use std::path::{Path, PathBuf};

use anyhow::Result;

use self::recording::UNFINISHED;
pub use self::{format::Provenance, recording::Recording, screening::Screening};
use crate::{content::has_extension, home};

pub const EXTENSION: &str = "demo";

/// Whether something that a user gave is meant as a demo's file.
pub fn is_file_name(given: impl AsRef<Path>) -> bool {
    let given = given.as_ref();
    has_extension(given, &[EXTENSION])
        || (has_extension(given, &[UNFINISHED]) && is_file_name(given.with_extension("")))
}

/// A file's name is a path. Any other is that of a demo in the folder of them.
fn path_of(given: &str) -> Result<PathBuf> {
    if is_file_name(given) { Ok(given.into()) } else { home::named("demo", given, EXTENSION) }
}
