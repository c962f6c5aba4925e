//! Fog's glow in real time: sampled in a small image, the mist, which is cleaned and then added to the picture.
//!
//! The camera pass does the dimming. Start with shaders/fog/glow.glsl.

use glam::Vec2;

use super::PACKED;
use super::budget::Budget;
use super::camera::Surfaces;
use super::lighting::Lighting;
use crate::gpu::{Graph, HistoryKey, Image};
use crate::{Result, shaders};

const HISTORY: HistoryKey = ("fog's mist", 0);

/// Adds the glow to `radiance`, in place. `jitter` is the one that `surfaces` were traced with.
pub fn add_glow(
    graph: &mut Graph,
    lighting: &Lighting,
    surfaces: &Surfaces,
    radiance: &Image,
    jitter: Vec2,
    budget: &Budget,
) -> Result<()> {
    let Lighting { scene: bound, cache, adaptation, frame, .. } = *lighting;
    let (scene, guides) = (&bound.constants, &surfaces.guides);
    let size = radiance.size().map(|side| side.div_ceil(budget.fog_divisor));
    let blur = |graph: &mut Graph, mist: &Image, stride| -> Result<Image> {
        let blurred = graph.image_like(mist)?;
        graph.run(shaders::FogBlur { scene, mist, blurred: &blurred, stride }, size)?;
        Ok(blurred)
    };

    let samples = &graph.image(PACKED, size)?;
    let trace = shaders::FogTrace {
        scene,
        tlas: bound.tlas,
        cache_keys: &cache.keys,
        cache_cells: &cache.cells,
        guides,
        adaptation,
        samples,
        jitter,
        cell_angle: cache.cell_angle,
        frame,
        max_steps: budget.camera_steps,
        shadow_rays: budget.fog_shadow_rays,
    };
    graph.run(trace, size)?;

    let (samples, accumulated) = (&blur(graph, samples, 1)?, graph.image(PACKED, size)?);
    let previous = &graph.previous_of_any_size(HISTORY, PACKED)?;
    graph.run(shaders::FogAccumulate { scene, samples, previous, accumulated: &accumulated }, size)?;
    graph.keep(HISTORY, &accumulated);

    let mist = &[2, 4].into_iter().try_fold(accumulated, |mist, stride| blur(graph, &mist, stride))?;
    graph.run(shaders::FogApply { scene, mist, guides, radiance, jitter }, radiance.size())
}
