//! The licences of the crates that a program is built from, as those crates ship them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use anyhow::{Context, Result};
use serde_json::Value;
use walkdir::WalkDir;

use crate::{cargo, process};

const PREFACE: &str = "\
Sconce is built from the Rust standard library (MIT OR Apache-2.0) and the crates below. Luau, which luau0-src holds,
is under the MIT licence: copyright Roblox Corporation, and Lua.org, PUC-Rio. The source of each crate, those under
MPL-2.0 among them, is unchanged from its release of that name and version in Cargo's public registry.
";
const RULE: &str = "--------------------------------------------------------------------------------";
/// How the names of licences' files start.
const NAMES: [&str; 5] = ["license", "licence", "copying", "copyright", "notice"];

/// `selection` is what cargo is told to build. Crates that only help to build count too, as some bring C with them.
pub fn gather(selection: &[&str]) -> Result<String> {
    let tree =
        process::read(cargo::command("tree").args(selection).args(["--edges", "normal,build", "--prefix", "none"]))?;
    let used: BTreeSet<_> = tree.lines().map(|line| Vec::from_iter(line.split(' ').take(2)).join(" ")).collect();
    let metadata: Value = serde_json::from_str(&process::read(cargo::command("metadata").arg("--format-version=1"))?)?;

    let (mut list, mut users_of_text) = (String::new(), BTreeMap::<String, BTreeSet<String>>::new());
    for package in metadata["packages"].as_array().context("cargo named no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let label = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_null() || !used.contains(&label) {
            continue;
        }
        list += format!("{label}: {} {}", field("license"), field("repository")).trim_end();
        list += "\n";
        for entry in WalkDir::new(Path::new(field("manifest_path")).with_file_name("")) {
            let path = entry?.into_path();
            if is_licence(&path) {
                let text = String::from_utf8_lossy(&fs::read(&path)?).trim().replace('\r', "");
                users_of_text.entry(text).or_default().insert(label.clone());
            }
        }
    }
    let texts = users_of_text
        .into_iter()
        .map(|(text, users)| format!("\n{RULE}\n{}\n\n{text}\n", Vec::from_iter(users).join(", ")));
    Ok(format!("{PREFACE}\n{list}{}", String::from_iter(texts)))
}

/// A font's licence is a text file beside it, under any name.
fn is_licence(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_of_font = name.ends_with(".txt") && path.parent().is_some_and(|folder| folder.ends_with("fonts"));
    path.is_file() && !name.ends_with(".rs") && (is_of_font || NAMES.iter().any(|start| name.starts_with(start)))
}
