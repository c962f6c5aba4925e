//! Content by name, wherever it is kept.

mod archive;
mod folder;
mod given;
mod memory;
mod names;
mod pak;
mod search_path;
mod shared_file;
mod trail;
mod watched;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use archive::Archive;
pub use memory::MemoryFiles;
pub use names::normalize_name;
pub(crate) use names::{base_name, extension_of, folder_of, stem_of, without_extension};
pub use search_path::SearchPath;
pub(crate) use trail::{Traced, Trail};
pub use watched::WatchedFiles;

use crate::limits::MAX_FILE_BYTES;

/// Named content, such as `maps/city.bsp`. Names match without regard to letter case or slash direction.
pub trait Files: Send + Sync {
    /// A whole file. The error's kind is [`io::ErrorKind::NotFound`] if there is none of that name.
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;

    /// The full names of the files directly in a folder: sorted, in lower case, with forward slashes.
    fn list(&self, folder: &str) -> Vec<String>;

    /// A number that changes whenever a file does, or `None` if there is no such file.
    fn version(&self, name: &str) -> Option<u64> {
        match self.read(name) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            outcome => Some(hash(outcome.ok())),
        }
    }

    /// The path by which the user gave a file, if they did, so that messages can name it as they know it.
    fn path_given(&self, _name: &str) -> Option<String> {
        None
    }
}

/// Reads the first of `names` that exists, and says which it was.
pub(crate) fn read_first(
    files: &dyn Files,
    names: impl IntoIterator<Item = String>,
) -> Option<(String, io::Result<Vec<u8>>)> {
    names.into_iter().find_map(|name| match files.read(&name) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        result => Some((name, result)),
    })
}

fn check_length(length: u64) -> io::Result<()> {
    if length > MAX_FILE_BYTES {
        let message = format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(())
}

/// Reads to its end what claims to be of `length`. Memory is taken as bytes come, and not on the claim.
fn read_exactly(reader: impl Read, length: u64) -> io::Result<Vec<u8>> {
    check_length(length)?;
    let mut bytes = Vec::new();
    if reader.take(length + 1).read_to_end(&mut bytes)? as u64 != length {
        return Err(io::Error::other(format!("it is not the {length} bytes long that it claims")));
    }
    Ok(bytes)
}

fn not_found() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "no game folder has it")
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What is behind our locks is whole between any two statements, so a panic elsewhere does it no harm.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
