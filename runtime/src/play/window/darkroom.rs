//! A photograph that is being rendered, on a thread of its own.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU8, Ordering},
    },
    thread::{self, JoinHandle},
};

use anyhow::{Context, Result, anyhow};

use crate::{cli::DeviceArgs, graphics, photo::Negative, picture::PictureFile, terminal};

pub struct Darkroom {
    file: PictureFile,
    shared: Arc<Shared>,
    thread: JoinHandle<Result<()>>,
}

#[derive(Default)]
struct Shared {
    percent: AtomicU8,
    is_hurried: AtomicBool,
}

impl Darkroom {
    pub fn start(negative: Negative, device: DeviceArgs) -> Result<Self> {
        let (file, shared) = (negative.file.clone(), Arc::<Shared>::default());
        let theirs = shared.clone();
        let goes_on = move |done: f32| {
            theirs.percent.store((100.0 * done) as u8, Ordering::Relaxed);
            !theirs.is_hurried.load(Ordering::Relaxed)
        };
        let thread =
            thread::Builder::new().name("darkroom".into()).spawn(move || negative.develop(&device, goes_on))?;
        Ok(Self { file, shared, thread })
    }

    pub fn percent(&self) -> u8 {
        self.shared.percent.load(Ordering::Relaxed)
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// Has the picture saved with the samples that it has.
    pub fn hurry(&self) {
        self.shared.is_hurried.store(true, Ordering::Relaxed);
    }

    /// Waits for the picture. A failure here is not the game's renderer's, so it keeps only its words.
    pub fn finish(self) -> Result<PictureFile> {
        let outcome = self.thread.join().ok().context("the photograph's renderer crashed")?;
        outcome.map(|()| self.file).map_err(|error| {
            let advice = graphics::advice(&error).map(|_| "; try a smaller `photo_size`").unwrap_or_default();
            anyhow!("there is no photograph: {}{advice}", terminal::describe(&error))
        })
    }
}
