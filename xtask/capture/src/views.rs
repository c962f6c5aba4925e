//! The list of views, read from views.toml.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// One picture to render.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct View {
    /// The name of its table, and of its picture.
    #[serde(skip)]
    pub name: String,
    /// The arguments of `sconce render`, apart from `--out`.
    pub render: String,
    /// What radiance is multiplied by before it is tone mapped.
    pub exposure: f32,
    pub tolerance: Tolerance,
}

/// The most FLIP error that passes.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tolerance {
    /// Over the whole picture.
    pub mean: f32,
    /// Over its worst tile.
    pub tile: f32,
}

/// Reads the views called `names`, or all of them if there are no names.
pub fn read(path: &Path, names: &[String]) -> Result<Vec<View>> {
    let read = || -> Result<Vec<View>> {
        let listed: BTreeMap<String, View> = toml::from_str(&fs::read_to_string(path)?)?;
        ensure!(!listed.is_empty(), "it lists no view");
        for (name, view) in &listed {
            let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
            ensure!(is_plain, "{name:?} names a file, so it can hold only letters, digits and dashes");
            ensure!(view.exposure.is_finite() && view.exposure > 0.0, "the exposure of {name} must be above 0");
        }
        for name in names {
            ensure!(listed.contains_key(name), "there is no view {name:?}, only {:?}", listed.keys());
        }
        let chosen = listed.into_iter().filter(|(name, _)| names.is_empty() || names.contains(name));
        Ok(chosen.map(|(name, view)| View { name, ..view }).collect())
    };
    read().with_context(|| path.display().to_string())
}
