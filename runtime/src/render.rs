//! `sconce render`: one picture of a scene, or numbered frames of it.

use anyhow::{Context, Result, ensure};
use sconce_renderer::{Reference, Renderer};
use sconce_scene::{Frame, Recorder};

use crate::{
    cli::{Mode, RenderArgs},
    graphics, photo, profile,
    scene::{FRAME_SECONDS, Scene},
    terminal::Progress,
};

/// Over nine hours at 30 a second: more is a slip of the finger.
const MAX_PICTURES: f64 = 1e6;
/// Rounding must not cost a series its last frame, nor give a picture one real-time frame too many.
const LEEWAY: f64 = 1e-4;

pub fn run(args: &RenderArgs) -> Result<()> {
    let file = |number| if args.until.is_some() { args.out.numbered(number) } else { args.out.clone() };
    file(0).check()?;
    let mut content = Recorder::default();
    let scene = Scene::open(&args.scene, args.graphics.size, &mut content)?;
    let count = picture_count(args, &scene)?;
    let mut renderer = graphics::headless(args.graphics.size, &args.graphics.device, &content)?;
    drop(content);
    renderer.set_settings(args.graphics.settings().with_view(args.view.unwrap_or_default()));

    let mut shoot = Shoot { args, scene, renderer, lacks_sun: false };
    for number in 0..count {
        let progress = Progress::new("rendering");
        shoot.draw(number, |done| {
            progress.set((number as f32 + done) / count as f32);
            profile::end_frame();
        })?;
        drop(progress);
        file(number).save(&mut shoot.renderer)?;
    }
    if shoot.lacks_sun {
        tracing::warn!("{} has no sun to move", args.scene.scene);
    }
    Ok(())
}

fn picture_count(args: &RenderArgs, scene: &Scene) -> Result<u32> {
    let (name, start) = (&args.scene.scene, args.scene.time);
    let end = match args.until {
        Some(f64::INFINITY) => {
            scene.end_seconds().with_context(|| format!("{name} has no end; give --until a time"))?
        }
        until => until.unwrap_or(start),
    };
    ensure!(end >= start, "{name} ends at {end} seconds, which is before --time");
    let count = ((end - start) * f64::from(args.fps) + LEEWAY).floor() + 1.0;
    ensure!(count <= MAX_PICTURES, "that is {count} frames, and there may be {MAX_PICTURES} at most");
    Ok(count as u32)
}

struct Shoot<'a> {
    args: &'a RenderArgs,
    scene: Scene,
    renderer: Renderer,
    lacks_sun: bool,
}

impl Shoot<'_> {
    /// Pictures are drawn in order. In real time, each goes on from the one before.
    fn draw(&mut self, number: u32, progress: impl Fn(f32)) -> Result<()> {
        let (args, interval) = (self.args, f64::from(self.args.fps).recip());
        let seconds = args.scene.time + f64::from(number) * interval;
        match args.mode {
            Mode::Reference => {
                let frame = self.frame(seconds)?;
                self.renderer.render_reference(&frame, Reference::new(args.spp, args.bounces), progress)?;
            }
            Mode::Realtime => {
                let between = (interval / FRAME_SECONDS - LEEWAY).ceil();
                let (frames, step) =
                    if number == 0 { (args.frames, FRAME_SECONDS) } else { (between as u32, interval / between) };
                for to_come in (0..frames).rev() {
                    self.renderer.wait_for_room()?;
                    let frame = self.frame(seconds - f64::from(to_come) * step)?;
                    self.renderer.render(&frame)?;
                    progress(1.0 - to_come as f32 / frames as f32);
                }
            }
        }
        Ok(self.renderer.finish()?)
    }

    fn frame(&mut self, seconds: f64) -> Result<Frame> {
        let (mut frame, optics) = (self.scene.frame(seconds, &mut self.renderer)?, self.args.lens.optics());
        optics.apply(&mut frame);
        self.lacks_sun = optics.moves_sun() && !photo::has_sun(&frame);
        Ok(frame)
    }
}
