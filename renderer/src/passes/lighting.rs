//! Lighting: direct light at each pixel's surface, and one bounce into the radiance cache.

use glam::UVec2;

use super::cache::Cache;
use super::camera::{Starts, Surfaces};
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
    pub fn trace(&self, graph: &mut Graph, surfaces: &Surfaces, starts: Starts, history: &History) -> Result<Image> {
        let Self { scene: bound, cache, shade, adaptation, gathering, spending, frame } = *self;
        let (Surfaces { guides, albedos, .. }, Starts { hits, rays }) = (surfaces, &starts);
        let (scene, tlas) = (&bound.constants, bound.tlas);
        let (samples, size, history_ages) = (graph.image_like(hits)?, hits.size(), &history.ages);
        let direct = shaders::LightingDirect {
            scene,
            tlas,
            shade_map: &shade.map,
            shade_tallies: &shade.tallies,
            hits,
            rays,
            adaptation,
            history_ages,
            samples: &samples,
            spending,
            frame,
            tally_period: ShadeMap::tally_period(size),
        };
        graph.run(direct, size)?;

        let bounce = shaders::LightingBounce {
            scene,
            tlas,
            cache_keys: &cache.keys,
            cache_cells: &cache.cells,
            shade_map: &shade.map,
            hits,
            rays,
            guides,
            albedos,
            adaptation,
            history: &history.light,
            history_ages,
            samples: &samples,
            gathering,
            spending,
            frame,
        };
        // An invocation has two pixels.
        graph.run(bounce, UVec2::new(size.x.div_ceil(2), size.y))?;
        Ok(samples)
    }
}
