//! `sconce bench`: draws a scene as the game would, under a swaying camera, and times it.

mod report;

use std::{
    f64::consts::TAU,
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use anyhow::Result;
use glam::Quat;
use sconce_renderer::Renderer;
use sconce_scene::Recorder;

use self::report::{Measurements, Report};
use crate::{
    cli::BenchArgs,
    graphics, profile,
    scene::{FRAME_SECONDS, Scene},
    terminal::{self, Progress},
};

/// Frames that are not counted: by then, every upload and build is done and the denoiser has a history.
const WARM_UP_FRAMES: u32 = 10;
/// Without `--frames`, how long to measure...
const DEFAULT_DURATION: Duration = Duration::from_secs(5);
/// ...within these numbers of frames: enough for a median, and enough for a 99th percentile.
const DEFAULT_FRAMES: RangeInclusive<u32> = 20..=1200;
const SWAY_DEGREES: f64 = 10.0;

pub fn run(args: &BenchArgs) -> Result<()> {
    let started = Instant::now();
    let mut content = Recorder::default();
    let mut scene = Scene::open(&args.scene, args.graphics.size, &mut content)?;
    let mut renderer = graphics::headless(args.graphics.size, &args.graphics.device, &content)?;
    drop(content);
    renderer.set_settings(args.graphics.settings());
    tracing::info!("Drawing the first frame. It is slow until the driver has the shaders in its cache.");
    render_swayed(&mut renderer, &mut scene, args.scene.time, 0)?;
    renderer.finish()?;
    let load = started.elapsed();

    let progress = Progress::new("measuring");
    let (mut timings, mut animating) = (Vec::new(), Vec::new());
    // Each wait ends just as one more frame finishes.
    let mut finishes = Vec::new();
    for index in 1.. {
        animating.push(render_swayed(&mut renderer, &mut scene, args.scene.time, index)?);
        graphics::pace(&mut renderer)?;
        finishes.push(Instant::now());
        timings.append(&mut renderer.take_timings());
        profile::end_frame();

        if index > WARM_UP_FRAMES {
            let elapsed = finishes[WARM_UP_FRAMES as usize - 1].elapsed();
            let done = share_done(args.frames, index - WARM_UP_FRAMES, elapsed);
            progress.set(done);
            if done >= 1.0 {
                break;
            }
        }
    }
    renderer.finish()?;
    timings.append(&mut renderer.take_timings());
    drop(progress);

    let warm_up = WARM_UP_FRAMES as usize;
    let intervals: Vec<_> = finishes.windows(2).skip(warm_up - 1).map(|pair| pair[1] - pair[0]).collect();
    let timings = timings.into_iter().skip(warm_up).take(intervals.len()).collect();
    let report = Report::new(args, &renderer, Measurements { load, intervals, timings, animating });
    if args.json { terminal::print(serde_json::to_string(&report)?) } else { terminal::print(report) }
}

/// Frame number `index` from the time `start`, with the camera turned about the vertical, there and back each second.
/// Returns the time that the scene took to make it.
fn render_swayed(renderer: &mut Renderer, scene: &mut Scene, start: f64, index: u32) -> Result<Duration> {
    let seconds = f64::from(index) * FRAME_SECONDS;
    let started = Instant::now();
    let mut frame = scene.frame(start + seconds, renderer)?;
    let animating = started.elapsed();
    let turn = SWAY_DEGREES.to_radians() * (TAU * seconds).sin();
    frame.camera.rotation = Quat::from_rotation_y(turn as f32) * frame.camera.rotation;
    renderer.render(&frame)?;
    Ok(animating)
}

/// How much of the measurement `frames` frames in `elapsed` make. It is complete at 1.
fn share_done(asked: Option<u32>, frames: u32, elapsed: Duration) -> f32 {
    let share_of = |whole: u32| frames as f32 / whole as f32;
    let of_duration = elapsed.div_duration_f32(DEFAULT_DURATION);
    asked.map_or(of_duration.clamp(share_of(*DEFAULT_FRAMES.end()), share_of(*DEFAULT_FRAMES.start())), share_of)
}
