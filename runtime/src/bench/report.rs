//! A benchmark's figures, as a table or as JSON.

use std::{fmt, time::Duration};

use sconce_renderer::{FrameTimings, Renderer};
use serde::{Serialize, Serializer};

use crate::cli::BenchArgs;

/// What was timed, without the warm-up.
pub struct Measurements {
    /// From opening the scene to the first finished frame.
    pub load: Duration,
    /// From each finished frame to the next.
    pub intervals: Vec<Duration>,
    pub timings: Vec<FrameTimings>,
    /// What it took to animate the scene for each frame, before the renderer had it.
    pub animating: Vec<Duration>,
}

#[derive(Serialize)]
pub struct Report {
    device: String,
    driver: String,
    ray_queries: bool,
    scene: String,
    size: [u32; 2],
    scale: f32,
    quality: String,
    frames: usize,
    frame_ms: f64,
    p99_ms: f64,
    cpu_ms: f64,
    scene_ms: f64,
    gpu_ms: f64,
    /// In the order in which they run.
    #[serde(serialize_with = "as_map")]
    passes: Vec<(&'static str, f64)>,
    gpu_memory_mb: f64,
    load_ms: f64,
}

impl Report {
    pub fn new(args: &BenchArgs, renderer: &Renderer, measured: Measurements) -> Self {
        let Measurements { load, intervals, timings, animating } = measured;
        let mut names = Vec::new();
        for &(name, _) in timings.iter().flat_map(|frame| &frame.passes) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let median_of = |counts: &dyn Fn(&str) -> bool| {
            let total =
                |frame: &FrameTimings| frame.passes.iter().filter(|pass| counts(pass.0)).map(|pass| pass.1).sum();
            percentile_ms(timings.iter().map(total).collect(), 50)
        };
        let settings = args.graphics.settings();
        Self {
            device: renderer.device().name.clone(),
            driver: renderer.device().driver.clone(),
            ray_queries: renderer.uses_ray_queries(),
            scene: args.scene.scene.clone(),
            size: args.graphics.size.into(),
            scale: settings.scale,
            quality: format!("{:?}", settings.quality).to_lowercase(),
            frames: intervals.len(),
            frame_ms: percentile_ms(intervals.clone(), 50),
            p99_ms: percentile_ms(intervals, 99),
            cpu_ms: percentile_ms(timings.iter().map(|frame| frame.cpu).collect(), 50),
            scene_ms: percentile_ms(animating, 50),
            gpu_ms: median_of(&|_| true),
            passes: names.into_iter().map(|name| (name, median_of(&|pass| pass == name))).collect(),
            gpu_memory_mb: renderer.gpu_memory_bytes() as f64 / f64::from(1 << 20),
            load_ms: milliseconds(load),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scene, size: [width, height], quality, scale, device, driver, frames, .. } = self;
        writeln!(f, "{scene} at {width}x{height}, {quality} quality, scale {scale}")?;
        let tracing = if self.ray_queries { "ray queries" } else { "the ray-tracing pipeline" };
        writeln!(f, "{device}\n{driver}, by {tracing}\nMedians of {frames} frames\n")?;

        let column = self.passes.iter().map(|(name, _)| name.len()).fold("99th percentile".len(), usize::max);
        writeln!(f, "{:column$} {:>10} {:>6}", "Pass", "ms", "share")?;
        for (name, ms) in &self.passes {
            writeln!(f, "{name:column$} {ms:10.3} {:5.1}%", 100.0 * ms / self.gpu_ms.max(f64::MIN_POSITIVE))?;
        }
        writeln!(f, "{:column$} {:10.3}\n", "All passes", self.gpu_ms)?;
        writeln!(f, "{:column$} {:10.3} ms, {:.1} a second", "Frame", self.frame_ms, 1000.0 / self.frame_ms)?;
        writeln!(f, "{:column$} {:10.3} ms", "99th percentile", self.p99_ms)?;
        writeln!(f, "{:column$} {:10.3} ms", "CPU", self.cpu_ms)?;
        writeln!(f, "{:column$} {:10.3} ms", "Animating", self.scene_ms)?;
        writeln!(f, "{:column$} {:10.3} ms", "Load", self.load_ms)?;
        write!(f, "{:column$} {:10.3} MiB", "GPU memory", self.gpu_memory_mb)
    }
}

/// By nearest rank, so that it is a time that was measured. Zero if there are none.
fn percentile_ms(mut times: Vec<Duration>, percent: usize) -> f64 {
    times.sort_unstable();
    let rank = (times.len() * percent).div_ceil(100);
    times[..rank].last().copied().map_or(0.0, milliseconds)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

fn as_map<S: Serializer>(passes: &[(&str, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(passes.iter().copied())
}
