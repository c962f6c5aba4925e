//! Where content comes from: the shipped game, the user's folders over it, and files named by path.

use std::{fs, io, path::Path};

use anyhow::{Context, Result};
use sconce_formats::{Files, SearchPath};

use crate::cli::DataArgs;

/// The largest glTF file, buffer or sky that is read by path.
const MAX_FILE_BYTES: u64 = 2 << 30;

pub fn search_path(args: &DataArgs) -> Result<SearchPath> {
    let mut files = SearchPath::new(sconce_data::FILES);
    for folder in &args.folders {
        files.add_folder(folder).context("--data must name a game folder")?;
    }
    Ok(reported(files))
}

/// The files and the name of a level as a user gave it.
pub fn for_level(files: &SearchPath, level: impl AsRef<Path>) -> Result<(SearchPath, String)> {
    let (files, name) = files.for_level(level)?;
    Ok((reported(files), name))
}

fn reported(mut files: SearchPath) -> SearchPath {
    files.take_warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
    files
}

/// Reads the file at `path`, or failing that, the one of that name on the search path.
pub fn read(path: &Path, files: &SearchPath) -> io::Result<Vec<u8>> {
    match fs::metadata(path) {
        // A scene can name its neighbours, and a device or a pipe would never end.
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(metadata) if metadata.len() > MAX_FILE_BYTES => {
            Err(io::Error::other(format!("it is larger than the limit of {} GiB", MAX_FILE_BYTES >> 30)))
        }
        Ok(_) => fs::read(path),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        Err(_) => files.read(&path.to_string_lossy()).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::new(error.kind(), "there is no such file, and no game folder has it"),
            _ => error,
        }),
    }
}
