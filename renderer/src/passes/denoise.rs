//! The denoiser: a running mean along each surface's motion, then an edge-aware blur of what noise is left.

use glam::Vec2;

use super::camera::Surfaces;
use super::{FLOATS, PACKED};
use crate::Result;
use crate::gpu::{Format, Graph, Image};
use crate::shaders::{self, COMPARE_BLOCK};

/// One number for diffuse light and one for specular.
const PAIR: Format = Format::R16G16_SFLOAT;

/// Blurs once for each of `strides`, with taps that many pixels apart.
pub fn denoise(
    graph: &mut Graph,
    surfaces: &Surfaces,
    samples: Image,
    half_extent: Vec2,
    strides: &[i32],
) -> Result<Image> {
    let mut light = accumulate(graph, surfaces, samples, half_extent)?;
    for &stride in strides {
        let filtered = graph.image_like(&light)?;
        let pass = shaders::DenoiseFilter {
            guides: &surfaces.guides,
            light: &light,
            filtered: &filtered,
            half_extent,
            stride,
        };
        graph.run(pass, filtered.size())?;
        light = filtered;
    }
    Ok(light)
}

fn accumulate(graph: &mut Graph, surfaces: &Surfaces, samples: Image, half_extent: Vec2) -> Result<Image> {
    let (Surfaces { guides, motion, .. }, samples, size) = (surfaces, &samples, samples.size());
    let [guides_key, mean_key, ages_key] = ["guides", "mean", "ages"].map(|name| (name, surfaces.layer as u32));

    let (history, history_ages) = (&graph.image(PACKED, size)?, &graph.image(PAIR, size)?);
    {
        let previous_guides = &graph.previous(guides_key, PACKED, size)?;
        let previous_mean = &graph.previous(mean_key, PACKED, size)?;
        let previous_ages = &graph.previous(ages_key, PAIR, size)?;
        let pass = shaders::DenoiseReproject {
            guides,
            motion,
            previous_guides,
            previous_mean,
            previous_ages,
            history,
            history_ages,
            half_extent,
        };
        graph.run(pass, size)?;
    }

    let staleness = &judge(graph, samples, history, history_ages)?;
    let (mean, ages, estimate) = (&graph.image(PACKED, size)?, &graph.image(PAIR, size)?, graph.image(PACKED, size)?);
    graph.run(
        shaders::DenoiseAccumulate { samples, history, history_ages, staleness, mean, ages, estimate: &estimate },
        size,
    )?;
    graph.keep(guides_key, guides);
    graph.keep(mean_key, mean);
    graph.keep(ages_key, ages);
    Ok(estimate)
}

/// For each block of pixels, the share of its history that the new samples contradict.
fn judge(graph: &mut Graph, samples: &Image, history: &Image, history_ages: &Image) -> Result<Image> {
    let blocks = samples.size().map(|side| side.div_ceil(COMPARE_BLOCK));
    let (differences, scales, staleness) =
        (&graph.image(FLOATS, blocks)?, &graph.image(FLOATS, blocks)?, graph.image(PAIR, blocks)?);
    graph.run(shaders::DenoiseCompare { samples, history, history_ages, differences, scales }, blocks)?;
    graph.run(shaders::DenoiseJudge { differences, scales, staleness: &staleness }, blocks)?;
    Ok(staleness)
}
