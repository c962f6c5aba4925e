//! Lists the files of this game folder, for `src/lib.rs` to embed.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

const FOLDERS: [&str; 8] = ["env", "maps", "materials", "models", "music", "realm", "sound", "textures"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut rows = String::new();
    for folder in FOLDERS.into_iter().filter(|folder| Path::new(folder).exists()) {
        println!("cargo::rerun-if-changed={folder}");
        // TrenchBroom keeps its backups beside the level.
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.file_name() != "autosave") {
            let entry = entry?;
            if entry.file_type().is_file() {
                let name = entry.path().to_string_lossy().replace('\\', "/");
                rows += &format!("({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),");
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("files.rs"), format!("&[{rows}]"))?)
}
