//! The trees that the rules are checked on: this repository, and small ones that break a rule.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

pub fn repository() -> PathBuf {
    // Read at run time, because checkouts that share a target folder also share this program.
    Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).parent().unwrap().to_owned()
}

/// A temporary folder that holds `files`, each given as its path and its text.
pub fn tree(files: &[(impl AsRef<Path>, impl AsRef<str>)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.as_ref()).unwrap();
    }
    root
}
