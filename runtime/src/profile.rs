//! Hands puffin's scopes to a viewer, a file, or both.

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use puffin::{GlobalFrameView, GlobalProfiler};

use crate::{cli::ProfileArgs, modules, output};

/// Runs `job` under the profilers that were asked for. The file is written even if the job fails.
pub fn run(args: &ProfileArgs, job: impl FnOnce() -> Result<()>) -> Result<()> {
    let recording = args.profile_out.clone().map(Recording::start).transpose()?;
    let server = match args.address() {
        Some(address) => {
            let server = puffin_http::Server::new(&address.to_string())
                .with_context(|| format!("cannot serve the profile on {address} (--profile-port chooses another)"))?;
            tracing::info!("profiling: run `puffin_viewer --url {address}`");
            Some(server)
        }
        None => None,
    };
    puffin::set_scopes_on(recording.is_some() || server.is_some());

    let outcome = job();
    end_frame();
    // Dropping the server waits until every viewer has read everything, which a stalled one never does.
    std::mem::forget(server);
    outcome.and(recording.map_or(Ok(()), Recording::save))
}

/// Gathers the scopes that have closed, on every thread, into one of the profile's frames.
pub fn end_frame() {
    if puffin::are_scopes_on() {
        let mut profiler = GlobalProfiler::lock();
        modules::gather_profiles(&mut profiler);
        profiler.new_frame();
    }
}

/// The latest 1,000 frames and the slowest 256, which is what puffin keeps, and where they go.
struct Recording {
    frames: GlobalFrameView,
    path: PathBuf,
}

impl Recording {
    fn start(path: PathBuf) -> Result<Self> {
        output::check(&path)?;
        Ok(Self { frames: GlobalFrameView::default(), path })
    }

    /// `FrameView::write` would lose the name of each scope first seen in a frame since dropped,
    /// so here the first frame carries them all.
    fn save(self) -> Result<()> {
        let frames = self.frames.lock();
        output::write(&self.path, |file| {
            file.write_all(b"PUF0")?;
            let mut names = Some(frames.scope_collection());
            frames.all_uniq().try_for_each(|frame| frame.write_into(names.take(), file))
        })?;
        tracing::info!("wrote {}", self.path.display());
        Ok(())
    }
}
