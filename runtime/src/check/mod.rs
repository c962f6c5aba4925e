//! `sconce check`: loads files as the game would, with no GPU, and says what each holds and what is wrong with it.

mod archive;
mod demo;
mod level;
mod report;

use std::{collections::BTreeSet, path::Path, sync::Arc, time::Instant};

use anyhow::{Result, bail, ensure};
use sconce_formats::{Files, Inspection, Level, ModelFile, SearchPath, WatchedFiles};

pub use self::report::Findings;
use self::report::Report;
use crate::{
    cli::CheckArgs,
    content::{self, GLTF, GivenModel, has_extension},
    demos,
    modules::Module,
    profile,
    terminal::{self, Progress},
};

pub fn run(args: &CheckArgs) -> Result<()> {
    let (module, files) = (args.data.module()?, content::search_path(&args.data)?);
    let mut reports = Vec::new();
    for given in &args.files {
        let started = Instant::now();
        let outcome = examine(args, &module, &files, given);
        let report = Report::new(given, outcome, started.elapsed());
        if !args.json {
            terminal::print(&report)?;
        }
        reports.push(report);
        profile::end_frame();
    }
    if args.json {
        terminal::print(serde_json::to_string(&reports)?)?;
    }
    let refusals: Vec<_> = reports.iter().filter_map(|report| report.error.as_deref()).collect();
    ensure!(refusals.is_empty(), "{} of {} refused:\n{}", refusals.len(), reports.len(), refusals.join("\n"));
    Ok(())
}

fn examine(args: &CheckArgs, module: &Module, files: &SearchPath, given: &Path) -> Result<Findings> {
    let progress = Progress::new("checking");
    if has_extension(given, &["pak", "pkz"]) {
        archive::examine(module, files, given, &progress)
    } else if demos::is_file_name(given) {
        demo::examine(&args.data, files, given, &progress)
    } else if has_extension(given, ModelFile::EXTENSIONS) && !is_gltf_level(given) {
        Ok(Findings::of_model(&GivenModel::new(files, given)?.load(None)?))
    } else if has_extension(given, Inspection::EXTENSIONS) {
        let (files, name) = content::for_file(files, given)?;
        inspect(&files, &name)
    } else if given.is_file() && given.extension().is_some() && !has_extension(given, Level::EXTENSIONS) {
        let known =
            [Level::EXTENSIONS, ModelFile::EXTENSIONS, &["pak", "pkz", demos::EXTENSION], Inspection::EXTENSIONS]
                .concat();
        bail!(
            "{}: this kind of file is not read; these are: .{}",
            given.display(),
            Vec::from_iter(BTreeSet::from_iter(known)).join(", .")
        )
    } else {
        let (files, name) = content::for_level(files, given)?;
        level::examine(module, &Arc::new(WatchedFiles::new(files)), &name, &|share| progress.set(share))
    }
}

/// A scene is meant as a level if it lies in a `maps` folder or has an .ent file.
fn is_gltf_level(given: &Path) -> bool {
    let is_in_maps = given.parent().and_then(Path::file_name).is_some_and(|name| name.eq_ignore_ascii_case("maps"));
    has_extension(given, GLTF) && (is_in_maps || given.with_extension("ent").exists())
}

fn inspect(files: &dyn Files, name: &str) -> Result<Findings> {
    let Inspection { kind, counts, warnings, .. } = Inspection::of(files, name)?;
    Ok(counts.into_iter().fold(Findings::new(kind, warnings), |findings, (name, count)| findings.with(name, count)))
}
