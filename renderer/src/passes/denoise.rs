//! The denoiser: a running mean along each surface's motion, then an edge-aware blur of what noise is left.

use glam::{UVec2, Vec2};

use super::camera::Surfaces;
use super::{FLOATS, HALVES, PACKED};
use crate::Result;
use crate::gpu::{Graph, HistoryKey, Image, Staged};
use crate::shaders::{self, COMPARE_BLOCK, POOL_BLOCKS};

/// Evidence of change has a texel for each signal, side by side.
const SIGNALS: UVec2 = UVec2::new(3, 1);

/// What both layers are denoised with.
pub struct Denoiser<'a> {
    pub scene: &'a Staged,
    pub half_extent: Vec2,
    /// It blurs once for each, with taps that many pixels apart.
    pub strides: &'a [i32],
    pub frame: u32,
}

/// See denoise/accumulate.comp for what `mean` and `ages` hold.
pub struct Denoised {
    pub light: Image,
    pub mean: Image,
    pub ages: Image,
}

/// The last frame's `mean` and `ages`, moved to where each surface shows now.
pub struct History {
    pub light: Image,
    pub ages: Image,
}

fn history_keys(surfaces: &Surfaces) -> [HistoryKey; 3] {
    ["guides", "mean", "ages"].map(|name| (name, surfaces.layer as u32))
}

impl Denoiser<'_> {
    pub fn reproject(&self, graph: &mut Graph, surfaces: &Surfaces) -> Result<History> {
        let (Surfaces { guides, motion, .. }, [guides_key, mean_key, ages_key]) = (surfaces, history_keys(surfaces));
        let (light, ages) = (graph.image(PACKED, guides.size())?, graph.image(HALVES, guides.size())?);
        let reproject = shaders::DenoiseReproject {
            scene: self.scene,
            guides,
            motion,
            previous_guides: &graph.previous_of_any_size(guides_key, PACKED)?,
            previous_mean: &graph.previous_of_any_size(mean_key, PACKED)?,
            previous_ages: &graph.previous_of_any_size(ages_key, HALVES)?,
            history: &light,
            history_ages: &ages,
        };
        graph.run(reproject, guides.size())?;
        Ok(History { light, ages })
    }

    pub fn denoise(
        &self,
        graph: &mut Graph,
        surfaces: &Surfaces,
        history: History,
        samples: Image,
    ) -> Result<Denoised> {
        let (mut denoised, guides) = (self.accumulate(graph, surfaces, history, samples)?, &surfaces.guides);
        for &stride in self.strides {
            let (light, filtered, half_extent) = (&denoised.light, graph.image_like(guides)?, self.half_extent);
            graph.run(
                shaders::DenoiseFilter { guides, light, filtered: &filtered, half_extent, stride },
                guides.size(),
            )?;
            denoised.light = filtered;
        }
        Ok(denoised)
    }

    fn accumulate(&self, graph: &mut Graph, surfaces: &Surfaces, history: History, samples: Image) -> Result<Denoised> {
        let (guides, samples, size) = (&surfaces.guides, &samples, samples.size());
        let (History { light: history, ages: history_ages }, [guides_key, mean_key, ages_key]) =
            (&history, history_keys(surfaces));
        let staleness = &judge(graph, samples, history, history_ages)?;
        let (light, mean, ages) = (graph.image(PACKED, size)?, graph.image(PACKED, size)?, graph.image(HALVES, size)?);
        let accumulate = shaders::DenoiseAccumulate {
            guides,
            samples,
            history,
            history_ages,
            staleness,
            mean: &mean,
            ages: &ages,
            estimate: &light,
            frame: self.frame,
        };
        graph.run(accumulate, size)?;
        graph.keep(guides_key, guides);
        graph.keep(mean_key, &mean);
        graph.keep(ages_key, &ages);
        Ok(Denoised { light, mean, ages })
    }
}

/// For each block of pixels, the share of its history that the new samples contradict.
fn judge(graph: &mut Graph, samples: &Image, history: &Image, history_ages: &Image) -> Result<Image> {
    let blocks = samples.size().map(|side| side.div_ceil(COMPARE_BLOCK));
    let pools = blocks.map(|side| side.div_ceil(POOL_BLOCKS));
    let (evidence, pooled) = (&graph.image(FLOATS, blocks * SIGNALS)?, &graph.image(FLOATS, pools * SIGNALS)?);
    let staleness = graph.image(HALVES, blocks)?;
    graph.run(shaders::DenoiseCompare { samples, history, history_ages, evidence }, blocks)?;
    graph.run(shaders::DenoisePool { evidence, pooled }, pooled.size())?;
    graph.run(shaders::DenoiseJudge { evidence, pooled, staleness: &staleness }, blocks)?;
    Ok(staleness)
}
