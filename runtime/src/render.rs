//! `sconce render`: one picture of a scene.

use anyhow::Result;
use sconce_renderer::Reference;
use sconce_scene::Recorder;

use crate::{
    cli::{Mode, RenderArgs},
    graphics, profile,
    scene::{FRAME_SECONDS, Scene},
    terminal::Progress,
};

pub fn run(args: &RenderArgs) -> Result<()> {
    args.out.check()?;
    let mut content = Recorder::default();
    let mut scene = Scene::open(&args.scene, args.graphics.size, &mut content)?;
    let mut renderer = graphics::headless(args.graphics.size, &args.graphics.device, &content)?;
    drop(content);

    let progress = Progress::new("rendering");
    match args.mode {
        Mode::Reference => {
            let reference = Reference::new(args.spp, args.bounces);
            let frame = scene.frame(args.scene.time, &mut renderer)?;
            renderer.render_reference(&frame, reference, |done| {
                progress.set(done);
                profile::end_frame();
            })?;
        }
        Mode::Realtime => {
            renderer.set_settings(args.graphics.settings().with_view(args.view.unwrap_or_default()));
            for to_come in (0..args.frames).rev() {
                renderer.wait_for_room()?;
                let frame = scene.frame(args.scene.time - f64::from(to_come) * FRAME_SECONDS, &mut renderer)?;
                renderer.render(&frame)?;
                progress.set(1.0 - to_come as f32 / args.frames as f32);
                profile::end_frame();
            }
        }
    }
    renderer.finish()?;
    drop(progress);
    args.out.save(&mut renderer)
}
