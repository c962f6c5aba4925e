//! What an archive holds. Every file is unpacked, and its levels, models, materials and images are checked in their turn.

use std::{collections::HashSet, path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};
use sconce_formats::{Archive, Files, Inspection, ModelFile, SearchPath, WatchedFiles};

use super::{Findings, inspect, level, report::tally};
use crate::{content::has_extension, modules::Module, terminal::Progress};

/// Just over the best that deflate can do. Only entries that share their bytes grow more.
const MOST_GROWTH: u64 = 1100;

pub fn examine(module: &Module, under: &SearchPath, path: &Path, progress: &Progress) -> Result<Findings> {
    let archive = Archive::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    // Its content may lean on its neighbours', as a mod's does on the game's.
    let (mut files, _) = under.for_file(path)?;
    files.add_folder(path)?;
    let files = Arc::new(WatchedFiles::new(files));

    let most_bytes = MOST_GROWTH * path.metadata()?.len();
    let names: Vec<_> = archive.names().collect();
    let (mut bytes, mut problems, mut playable) = (0, Vec::new(), Vec::new());
    for (done, &name) in names.iter().enumerate() {
        progress.set(done as f32 / names.len() as f32);
        ensure!(bytes <= most_bytes, "{}: it unpacks to over {MOST_GROWTH} times its size", path.display());
        let unpacked = archive.read(name).map_err(|error| problems.push(format!("{name}: {error}")));
        let Ok(unpacked) = unpacked else { continue };
        bytes += unpacked.len() as u64;
        let is = |extensions| has_extension(Path::new(name), extensions);
        let findings = if is(&["bsp", "map"]) {
            playable.push(name);
            level::examine(module, &files, name, &|_| {})
        } else if is(ModelFile::EXTENSIONS) {
            ModelFile::load(&*files, name, None).map(|file| Findings::of_model(&file)).map_err(Into::into)
        } else if is(Inspection::EXTENSIONS) {
            inspect(&*files, name)
        } else {
            continue;
        };
        problems.extend(findings.map_or_else(|error| vec![error.to_string()], |findings| findings.problems));
    }
    let mut seen = HashSet::new();
    problems.retain(|problem| seen.insert(problem.clone()));
    let extensions = names.iter().map(|name| Path::new(name).extension().and_then(|it| it.to_str()).unwrap_or("none"));
    Ok(Findings::new("archive", problems)
        .with("files", names.len())
        .with("unpacked_bytes", bytes)
        .with("extensions", tally(extensions))
        .with("levels", playable))
}
