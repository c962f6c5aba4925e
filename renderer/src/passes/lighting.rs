//! Lighting: direct light at each pixel's surface, and one bounce into the radiance cache.

use super::cache::Cache;
use super::camera::Surfaces;
use crate::gpu::{Graph, Image};
use crate::shaders::Gathering;
use crate::world::BoundScene;
use crate::{Result, shaders};

/// What both layers are lit with.
pub struct Lighting<'a> {
    pub scene: &'a BoundScene<'a>,
    pub cache: &'a Cache,
    pub adaptation: &'a Image,
    pub gathering: Gathering,
    pub direct_samples: u32,
    pub frame: u32,
}

impl Lighting<'_> {
    /// One noisy sample of each of the denoiser's signals.
    pub fn trace(&self, graph: &mut Graph, surfaces: &Surfaces) -> Result<Image> {
        let samples = graph.image_like(&surfaces.hits)?;
        let pass = shaders::Lighting {
            scene: &self.scene.constants,
            tlas: self.scene.tlas,
            cache_keys: &self.cache.keys,
            cache_cells: &self.cache.cells,
            hits: &surfaces.hits,
            rays: &surfaces.rays,
            adaptation: self.adaptation,
            samples: &samples,
            gathering: self.gathering,
            frame: self.frame,
            direct_samples: self.direct_samples,
        };
        graph.run(pass, samples.size())?;
        Ok(samples)
    }
}
