//! Real-time mode: the order of its passes, and what each quality asks of them.

use glam::{UVec2, Vec2};
use sconce_scene::Frame;

use super::camera::{self, Layer};
use super::lighting::PathLength;
use super::{Output, antialias, compose, denoise, exposure, lighting, overlay, tone_map};
use crate::gpu::{Graph, Image};
use crate::world::Scene;
use crate::{Quality, Result, Settings};

const LEAST_SCALE: f32 = 0.02;

/// What one quality spends.
struct Budget {
    path: PathLength,
    /// How many mirrors and glass surfaces a camera ray follows, plus the surface that it stops at.
    camera_steps: u32,
    /// How many times smaller each side of the forked layer is.
    forked_divisor: u32,
    filter_strides: &'static [i32],
}

impl Budget {
    fn of(quality: Quality) -> Self {
        let path = |bounces, sure_bounces| PathLength { bounces, sure_bounces };
        match quality {
            Quality::Low => Self { path: path(2, 1), camera_steps: 5, forked_divisor: 2, filter_strides: &[1, 3, 9] },
            Quality::Medium => {
                Self { path: path(8, 1), camera_steps: 8, forked_divisor: 2, filter_strides: &[1, 2, 4, 8] }
            }
            Quality::High => {
                Self { path: path(16, 2), camera_steps: 12, forked_divisor: 1, filter_strides: &[1, 2, 4, 8, 16] }
            }
        }
    }
}

#[derive(Default)]
pub struct RealTime {
    /// Random numbers follow this alone, so the same frames give the same pictures.
    frame_count: u32,
    last_time_seconds: f64,
}

impl RealTime {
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
        let scale = if settings.scale < 1.0 { settings.scale.max(LEAST_SCALE) } else { 1.0 };
        let traced = (size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE);
        let (bound, adaptation) = (scene.bind(graph.commands)?, exposure::adaptation(graph)?);

        let draw_layer = |graph: &mut Graph, layer, size, forked: Option<&Image>| -> Result<_> {
            let surfaces = camera::trace(graph, &bound, layer, size, jitter(frame_count), budget.camera_steps)?;
            let samples = lighting::trace(graph, &bound, &surfaces, &adaptation, frame_count, budget.path)?;
            let light = denoise::denoise(graph, &surfaces, samples, scene.half_extent(), budget.filter_strides)?;
            Ok((compose::compose(graph, &surfaces, &light, forked)?, surfaces.motion))
        };
        let forked_size = traced.map(|side| side.div_ceil(budget.forked_divisor));
        let forked = scene.may_fork.then(|| draw_layer(graph, Layer::Forked, forked_size, None)).transpose()?;
        let (radiance, motion) = draw_layer(graph, Layer::Main, traced, forked.as_ref().map(|(radiance, _)| radiance))?;
        let radiance = antialias::smooth(graph, &radiance, &motion)?;

        exposure::adapt(graph, &adaptation, &radiance, (frame.time_seconds - self.last_time_seconds) as f32)?;
        let display = tone_map::tone_map(graph, &radiance, &adaptation, frame.camera.exposure, size)?;
        overlay::draw(graph, &display, scene.textures, &frame.overlay)?;

        (self.frame_count, self.last_time_seconds) = (frame_count.wrapping_add(1), frame.time_seconds);
        Ok(Output { radiance, display })
    }
}

/// Where in their pixels this frame's camera rays go: Roberts's R2 sequence, which is even over any run of frames.
fn jitter(frame_count: u32) -> Vec2 {
    let turns = [0xc13f_a9a9_u32, 0x91e1_0da6].map(|step| step.wrapping_mul(frame_count) as i32);
    Vec2::from_array(turns.map(|turn| turn as f32 / 2f32.powi(32)))
}
