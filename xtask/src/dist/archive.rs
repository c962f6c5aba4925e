//! Packing files into one folder of an archive, which appears whole or not at all.

use std::{
    io::{Cursor, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::install::cache;

pub struct File {
    /// With forward slashes.
    name: String,
    bytes: Vec<u8>,
    mode: u32,
}

impl File {
    pub fn text(name: impl AsRef<Path>, bytes: Vec<u8>) -> Self {
        Self { name: name.as_ref().to_string_lossy().replace('\\', "/"), bytes, mode: 0o644 }
    }

    pub fn program(name: impl AsRef<Path>, bytes: Vec<u8>) -> Self {
        Self { mode: 0o755, ..Self::text(name, bytes) }
    }
}

pub fn tarball(folder: &Path, stem: &str, files: &[File]) -> Result<PathBuf> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for File { name, bytes, mode } in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(*mode);
        header.set_mtime(SystemTime::UNIX_EPOCH.elapsed()?.as_secs());
        archive.append_data(&mut header, format!("{stem}/{name}"), &bytes[..])?;
    }
    let path = folder.join(format!("{stem}.tar.gz"));
    cache::write_whole(&path, archive.into_inner()?.finish()?).map(|()| path)
}

pub fn zip(folder: &Path, stem: &str, files: &[File]) -> Result<PathBuf> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for File { name, bytes, mode } in files {
        archive.start_file(format!("{stem}/{name}"), SimpleFileOptions::default().unix_permissions(*mode))?;
        archive.write_all(bytes)?;
    }
    let path = folder.join(format!("{stem}.zip"));
    cache::write_whole(&path, archive.finish()?.into_inner()).map(|()| path)
}
