//! Every pipeline: each is made in advance or on first use, and again when its shaders are reloaded.

use std::collections::HashMap;
use std::num::NonZero;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{iter, thread};

use super::device::lock;
use super::pipeline::Pipeline;
use super::pipeline_cache::PipelineCache;
use super::reload::{Refusal, Replacements};
use super::{Device, Program, Reloader, TextureTable};
use crate::Result;

pub(super) struct Pipelines {
    made: HashMap<&'static str, Pipeline>,
    replacements: Replacements,
    on_disk: PipelineCache,
    unsaved: bool,
    device: Arc<Device>,
}

impl Pipelines {
    /// What the driver compiles is kept in `folder`, if there is one.
    pub fn new(device: &Arc<Device>, folder: Option<&Path>) -> Result<Self> {
        let (on_disk, (made, replacements)) = (PipelineCache::open(device, folder)?, Default::default());
        Ok(Self { made, replacements, on_disk, unsaved: false, device: device.clone() })
    }

    fn make(&self, program: &'static Program, code: &Replacements, textures: &TextureTable) -> Result<Pipeline> {
        Pipeline::new(&self.device, program, code, &textures.layout, self.on_disk.raw, Default::default())
    }

    /// Makes those that are missing, on every core.
    pub fn make_all(&mut self, programs: &[&'static Program], textures: &TextureTable) -> Result<()> {
        puffin::profile_function!();
        let missing = Mutex::new(programs.iter().filter(|program| !self.made.contains_key(program.name)));
        let work = || -> Result<Vec<Pipeline>> {
            let taken = iter::from_fn(|| lock(&missing).next());
            taken.map(|program| self.make(program, &self.replacements, textures)).collect()
        };
        let shares: Result<Vec<_>> = thread::scope(|scope| {
            let cores = thread::available_parallelism().map_or(1, NonZero::get);
            let workers: Vec<_> = (0..cores.min(programs.len())).map(|_| scope.spawn(work)).collect();
            workers.into_iter().map(|worker| worker.join().expect("making a pipeline does not panic")).collect()
        });
        for pipeline in shares?.into_iter().flatten() {
            self.made.insert(pipeline.program.name, pipeline);
            self.unsaved = true;
        }
        Ok(())
    }

    pub fn get_or_make(&mut self, program: &'static Program, textures: &TextureTable) -> Result<&mut Pipeline> {
        if !self.made.contains_key(program.name) {
            self.made.insert(program.name, self.make(program, &self.replacements, textures)?);
            self.unsaved = true;
        }
        Ok(self.made.get_mut(program.name).expect("it was just made"))
    }

    /// It must have been made.
    pub fn get(&self, program: &Program) -> &Pipeline {
        &self.made[program.name]
    }

    /// Writes what the driver has compiled, if any of it is new.
    pub fn save(&mut self) {
        if std::mem::take(&mut self.unsaved) {
            self.on_disk.save();
        }
    }

    /// Takes the whole of a new batch of shaders, or logs why it takes none. Returns whether it took one.
    pub fn reload(&mut self, reloader: &mut Reloader, textures: &TextureTable) -> bool {
        let Some(batch) = reloader.poll() else { return false };
        let outcome = batch.and_then(|new| Ok(self.replace(new, textures)?));
        outcome.inspect_err(Refusal::log).is_ok()
    }

    fn replace(&mut self, new: Replacements, textures: &TextureTable) -> Result<()> {
        let stale = self.made.values().filter(|old| old.code(&new) != old.code(&self.replacements));
        let remade = stale.map(|old| self.make(old.program, &new, textures));
        for pipeline in remade.collect::<Result<Vec<_>>>()? {
            self.made.insert(pipeline.program.name, pipeline);
        }
        match &new.changes(&self.replacements)[..] {
            [] => tracing::info!("the running shaders are up to date"),
            changed => tracing::info!("reloaded {}", changed.join(", ")),
        }
        self.replacements = new;
        Ok(())
    }
}
