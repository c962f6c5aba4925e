//! Files that are already in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::{fmt, io};

use super::{Files, folder_of, normalize_name, not_found};

/// [`Files`] held in memory: embedded data, and fixtures in tests.
#[derive(Clone, Default)]
pub struct MemoryFiles {
    files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl MemoryFiles {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Files that are part of the program. They are not copied.
    pub fn embedded(files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { files: files.iter().filter_map(|&(name, bytes)| Some((normalize_name(name)?, bytes.into()))).collect() }
    }

    /// Adds or replaces a file. One whose name could never be asked for is left out.
    pub fn with(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.extend(normalize_name(name).map(|name| (name, Cow::Owned(bytes.into()))));
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        normalize_name(name).and_then(|name| self.files.get(&name)).map(|bytes| bytes.to_vec()).ok_or_else(not_found)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(folder) = normalize_name(folder) else { return Vec::new() };
        self.files.keys().filter(|name| folder_of(name) == folder).cloned().collect()
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_set().entries(self.files.keys()).finish()
    }
}
