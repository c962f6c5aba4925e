//! Lighting: direct light at each pixel's surface, and one bounce into the radiance cache.

use glam::UVec2;

use super::cache::Cache;
use super::camera::Surfaces;
use super::denoise::History;
use super::shade_map::ShadeMap;
use crate::gpu::{Graph, Image};
use crate::shaders::{Gathering, Spending};
use crate::world::BoundScene;
use crate::{Result, shaders};

/// What both layers are lit with.
pub struct Lighting<'a> {
    pub scene: &'a BoundScene<'a>,
    pub cache: &'a Cache,
    pub shade: &'a ShadeMap,
    pub adaptation: &'a Image,
    pub gathering: Gathering,
    pub spending: Spending,
    pub frame: u32,
}

impl Lighting<'_> {
    /// One noisy sample of each of the denoiser's signals.
    pub fn trace(&self, graph: &mut Graph, surfaces: &Surfaces, history: &History) -> Result<Image> {
        let samples = graph.image_like(&surfaces.hits)?;
        // An invocation lights two pixels.
        let pairs = UVec2::new(samples.size().x.div_ceil(2), samples.size().y);
        let pass = shaders::Lighting {
            scene: &self.scene.constants,
            tlas: self.scene.tlas,
            cache_keys: &self.cache.keys,
            cache_cells: &self.cache.cells,
            shade_map: &self.shade.map,
            shade_tallies: &self.shade.tallies,
            hits: &surfaces.hits,
            rays: &surfaces.rays,
            adaptation: self.adaptation,
            history: &history.light,
            history_ages: &history.ages,
            samples: &samples,
            gathering: self.gathering,
            tally_period: ShadeMap::tally_period(pairs),
            frame: self.frame,
            spending: self.spending,
        };
        graph.run(pass, pairs)?;
        Ok(samples)
    }
}
