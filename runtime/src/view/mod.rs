//! `sconce view`: one model, to turn in the hand.

mod choices;
mod lines;
mod orbit;
mod panel;
mod subject;
mod viewer;
mod window;

use anyhow::Result;
use egui::{RawInput, Rect, pos2};
use sconce_scene::Recorder;

pub use self::choices::Mode;
use self::viewer::Viewer;
use crate::{cli::ViewArgs, graphics, picture::PictureFile, scene::FRAME_SECONDS, video::SETTLING_FRAMES};

pub fn run(args: &ViewArgs) -> Result<()> {
    args.out.iter().try_for_each(PictureFile::check)?;
    let viewer = Viewer::open(args)?;
    match &args.out {
        Some(out) => draw_picture(args, viewer, out),
        None => window::run(args, viewer),
    }
}

/// What the window would show, held still until it has settled.
fn draw_picture(args: &ViewArgs, mut viewer: Viewer, out: &PictureFile) -> Result<()> {
    let size = args.graphics.size;
    let mut renderer = graphics::headless(size, &args.graphics.device, &Recorder::default())?;
    renderer.set_settings(viewer.adjust(args.graphics.settings()));
    for frame in 0..SETTLING_FRAMES {
        let screen_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(size.x as f32, size.y as f32)));
        let input = RawInput { screen_rect, time: Some(f64::from(frame) * FRAME_SECONDS), ..RawInput::default() };
        let (frame, _) = viewer.step(input, &mut renderer);
        renderer.wait_for_room()?;
        renderer.render(&frame)?;
    }
    renderer.finish()?;
    out.save(&mut renderer)
}
