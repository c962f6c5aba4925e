//! `--watch`: compiles again whenever a shader is saved.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{Event, RecursiveMode, Watcher};

use crate::compile::Compiler;
use crate::{SHADERS, build, sources};

/// An editor saves in several steps, and may save several files. They are over once it has been quiet this long.
const QUIET: Duration = Duration::from_millis(60);

/// Returns only if the folder can no longer be watched. A shader's errors are printed.
pub fn watch(compiler: &mut Compiler) -> Result<()> {
    let (sender, changes) = mpsc::channel();
    // Reading the sources is an event too.
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = sender.send(());
        }
    })?;
    watcher.watch(Path::new(SHADERS), RecursiveMode::Recursive).with_context(|| format!("cannot watch {SHADERS}"))?;
    eprintln!("watching {SHADERS}; Ctrl-C stops");

    let mut last = None;
    loop {
        let outcome = match sources::read(Path::new(SHADERS)).context(SHADERS) {
            Ok(sources) if last.as_ref() == Some(&sources) => Ok(()),
            Ok(sources) => build(compiler, last.insert(sources)),
            Err(error) => Err(error),
        };
        if let Err(error) = outcome {
            eprintln!("{error:#}");
        }
        changes.recv().context("the watcher has stopped")?;
        while changes.recv_timeout(QUIET).is_ok() {}
    }
}
