//! Every pipeline that has been used: each is made on first use, and again when its shaders are reloaded.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::Arc;

use super::pipeline::Pipeline;
use super::pipeline_cache::PipelineCache;
use super::reload::Replacements;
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

    pub fn get_or_make(&mut self, program: &'static Program, textures: &TextureTable) -> Result<&mut Pipeline> {
        Ok(match self.made.entry(program.name) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                self.unsaved = true;
                entry.insert(Pipeline::new(&self.device, program, &self.replacements, textures, self.on_disk.raw)?)
            }
        })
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
        outcome.inspect_err(|refusal| tracing::warn!("keeping the old shaders: {refusal}")).is_ok()
    }

    fn replace(&mut self, new: Replacements, textures: &TextureTable) -> Result<()> {
        let stale = self.made.values().filter(|old| old.code(&new) != old.code(&self.replacements));
        let remade = stale.map(|old| Pipeline::new(&self.device, old.program, &new, textures, self.on_disk.raw));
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
