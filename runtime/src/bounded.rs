//! Reading a file that may be of any size, or no file at all.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

/// The whole of a regular file of at most `max_mib`. A pipe or a device might never end, so it is not opened.
pub fn read(path: &Path, max_mib: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    check(metadata.len(), max_mib)?;
    read_stream(File::open(path)?, max_mib)
}

/// All of a stream, unless it goes on for more than `max_mib`.
pub fn read_stream(stream: impl Read, max_mib: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = stream.take((max_mib << 20) + 1).read_to_end(&mut bytes)?;
    check(length as u64, max_mib).map(|()| bytes)
}

/// Fails as [`read`] would for a file of this length.
pub fn check(length: u64, max_mib: u64) -> io::Result<()> {
    if length > max_mib << 20 {
        return Err(io::Error::other(format!("it is larger than the limit of {max_mib} MiB")));
    }
    Ok(())
}
