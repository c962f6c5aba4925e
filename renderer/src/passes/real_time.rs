//! Real-time mode: the order of its passes.

use glam::{UVec2, Vec2};
use sconce_scene::Frame;

use super::budget::Budget;
use super::cache::{self, Effort};
use super::camera::{Starts, Surfaces};
use super::denoise::{Denoiser, History};
use super::lighting::Lighting;
use super::shade_map::ShadeMap;
use super::split::Split;
use super::{Output, camera, compose, exposure, fog, inspect, overlay, reactive, tone_map, upscale};
use crate::gpu::Graph;
use crate::shaders::Gathering;
use crate::world::Scene;
use crate::{Result, Settings, View};

#[derive(Default)]
pub struct RealTime {
    /// Random numbers follow this alone, so the same frames draw the same ones.
    frame_count: u32,
    last_time_seconds: f64,
    split: Split,
}

/// What a layer needs only until it has been lit.
struct Unlit {
    starts: Starts,
    history: History,
}

impl RealTime {
    /// The scale in `settings` is the governor's.
    pub fn draw(
        &mut self,
        graph: &mut Graph,
        scene: &Scene,
        frame: &Frame,
        size: UVec2,
        settings: Settings,
    ) -> Result<Output> {
        puffin::profile_function!();
        let (budget, frame_count) = (Budget::of(settings.quality), self.frame_count);
        let traced = (size.as_vec2() * settings.scale).round().as_uvec2().max(UVec2::ONE);
        let (bound, adaptation) = (scene.bind(graph.commands)?, exposure::adaptation(graph)?);

        // These views are not smoothed over time, so jitter would only shake them.
        let is_steady = matches!(settings.view, View::Albedo | View::Normals);
        let jitter = if is_steady { Vec2::ZERO } else { upscale::jitter(frame_count) };
        let Budget { least_blur, max_bounces, spending, filter_strides: strides, .. } = budget;
        let denoiser =
            Denoiser { scene: &bound.constants, half_extent: scene.half_extent(), strides, frame: frame_count };
        // Reprojecting at once frees the last frame's images for the rest of this one.
        let begin_layer = |graph: &mut Graph, main: Option<&Surfaces>, size| -> Result<_> {
            let (surfaces, starts) = camera::trace(graph, &bound, main, size, jitter, budget.camera_steps)?;
            let history = denoiser.reproject(graph, &surfaces)?;
            Ok((surfaces, Unlit { starts, history }))
        };
        let (main, main_unlit) = begin_layer(graph, None, traced)?;
        let forked_size = traced.map(|side| side.div_ceil(budget.forked_divisor));
        let (forked, forked_unlit) =
            scene.may_fork.then(|| begin_layer(graph, Some(&main), forked_size)).transpose()?.unzip();

        let effort = Effort { pixels_per_path: budget.pixels_per_cache_path, most_pixels: size };
        let starts = [&main_unlit, forked_unlit.as_ref().unwrap_or(&main_unlit)].map(|unlit| &unlit.starts);
        let cache = &cache::update(graph, &bound, starts, effort, frame_count)?;
        let gathering = Gathering { cell_angle: cache.cell_angle, least_blur, max_bounces };
        let shade = &ShadeMap::update(graph)?;
        let lighting =
            Lighting { scene: &bound, cache, shade, adaptation: &adaptation, gathering, spending, frame: frame_count };
        let light_layer = |graph: &mut Graph, surfaces: &Surfaces, Unlit { starts, history }| {
            let samples = lighting.trace(graph, surfaces, starts, &history)?;
            denoiser.denoise(graph, surfaces, history, samples)
        };

        let denoised = light_layer(graph, &main, main_unlit)?;
        let picture = compose::compose(graph, &main, &denoised.light)?;
        let inspected = inspect::inspect(graph, settings.view, &main, &denoised, size)?;
        drop(denoised);
        if let Some((forked, unlit)) = forked.as_ref().zip(forked_unlit) {
            let light = light_layer(graph, forked, unlit)?.light;
            let reflections = compose::compose(graph, forked, &light)?;
            compose::merge(graph, &picture, &reflections)?;
        }
        if bound.has_fog {
            fog::add_glow(graph, &lighting, &main, &picture.radiance, jitter, &budget)?;
        }
        reactive::mark(graph, &picture.radiance, &main, forked.as_ref())?;
        drop((main, forked));
        let mut radiance = upscale::upscale(graph, &picture, frame_count, size)?;

        exposure::adapt(graph, &adaptation, &radiance, (frame.time_seconds - self.last_time_seconds) as f32)?;
        if settings.view == View::Split {
            radiance = self.split.draw(graph, &bound, &radiance, !scene.is_still())?;
        }
        let Output { radiance, display } = match inspected {
            Some(data) if !matches!(settings.view, View::Direct | View::Indirect) => data,
            light => {
                let radiance = light.map_or(radiance, |light| light.radiance);
                let display = tone_map::tone_map(graph, &radiance, &adaptation, &frame.camera, size)?;
                Output { radiance, display }
            }
        };
        overlay::draw(graph, &display, scene.textures, &frame.overlay)?;

        (self.frame_count, self.last_time_seconds) = (frame_count.wrapping_add(1), frame.time_seconds);
        Ok(Output { radiance, display })
    }
}
