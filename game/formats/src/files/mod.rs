//! Content by name, wherever it is kept.

mod archive;
mod folder;
mod memory;
mod pak;
mod search_path;

use std::io::{self, Read};

pub use memory::MemoryFiles;
pub use search_path::SearchPath;

use crate::limits::MAX_FILE_BYTES;

/// Named content, such as `maps/city.bsp`. Names match without regard to letter case or slash direction.
pub trait Files: Send + Sync {
    /// A whole file. The error's kind is [`io::ErrorKind::NotFound`] if there is none of that name.
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;

    /// The full names of the files directly in a folder: sorted, in lower case, with forward slashes.
    fn list(&self, folder: &str) -> Vec<String>;

    /// The path by which the user gave a file, if they did, so that messages can name it as they know it.
    fn path_given(&self, _name: &str) -> Option<String> {
        None
    }
}

/// A name in its one spelling: lower case, with single forward slashes and no `.` or `..`.
/// `None` if it leads out of the search path, or holds what no file's name should.
pub fn normalize_name(name: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ if part.contains(char::is_control) => return None,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/").to_lowercase())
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

/// Whether a file lies directly in a folder. Both names are normalised.
fn lies_in(name: &str, folder: &str) -> bool {
    name.rsplit_once('/').map_or("", |(parent, _)| parent) == folder
}
