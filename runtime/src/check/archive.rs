//! What an archive holds. Every file is unpacked, and its levels, models and materials are checked in their turn.

use std::path::Path;

use anyhow::{Context, Result};
use sconce_formats::{Archive, Files, ModelFile, SearchPath, WatchedFiles};

use super::{Findings, inspect, level, report::tally};
use crate::{content::has_extension, terminal::Progress};

pub fn examine(under: &SearchPath, path: &Path, progress: &Progress) -> Result<Findings> {
    let archive = Archive::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    // Its content may lean on its neighbours', as a mod's does on the game's.
    let (mut files, _) = under.for_file(path)?;
    files.add_folder(path)?;
    let files = WatchedFiles::new(files);

    let names: Vec<_> = archive.names().collect();
    let (mut bytes, mut problems, mut playable) = (0, Vec::new(), Vec::new());
    for (done, &name) in names.iter().enumerate() {
        progress.set(done as f32 / names.len() as f32);
        bytes += archive.read(name).with_context(|| format!("cannot read {name}"))?.len();
        let is = |extensions| has_extension(Path::new(name), extensions);
        let findings = if is(&["bsp", "map"]) {
            playable.push(name);
            level::examine(&files, name, &|_| {})
        } else if is(ModelFile::EXTENSIONS) {
            ModelFile::load(&files, name, None).map(|file| Findings::of_model(&file)).map_err(Into::into)
        } else if is(&["mat", "ent"]) {
            inspect(&files, name)
        } else {
            continue;
        };
        problems.extend(findings.map_or_else(|error| vec![error.to_string()], |findings| findings.problems));
    }
    let extensions = names.iter().map(|name| Path::new(name).extension().and_then(|it| it.to_str()).unwrap_or("none"));
    Ok(Findings::new("archive", problems)
        .with("files", names.len())
        .with("unpacked_bytes", bytes)
        .with("extensions", tally(extensions))
        .with("levels", playable))
}
