//! Playing with no window: client and server take turns on one thread, in virtual time, until others are involved.

use std::time::Duration;

use anyhow::{Error, Result};
use sconce_renderer::DeviceKind;
use sconce_scene::Recorder;
use sconce_shared::{Screen, TICK};

use super::{
    console::{Console, Request},
    context::Context,
    game::Game,
    menu::Menu,
    real_time,
};
use crate::{
    cli::PlayArgs,
    graphics,
    interrupts::Interrupts,
    picture::PictureFile,
    profile,
    scene::FRAME_SECONDS,
    video::{SETTLING_FRAMES, Video},
};

/// How many pixels a software device traces when the scale is automatic: a screenshot then takes it some seconds.
const SOFTWARE_PIXELS: f32 = 320.0 * 180.0;

pub fn run(args: &PlayArgs, mut game: Game, mut console: Console) -> Result<()> {
    let (mut stage, mut menu) = (Recorder::default(), Menu::default());
    let mut step = |game: &mut Game, now| {
        while let Some(request) = console.advance(game, now)? {
            let file = match request {
                Request::Screenshot(file) => file,
                Request::Snapshot => PictureFile::next_screenshot(),
                Request::Chat { .. } => continue,
                Request::Menu(page) => {
                    menu.turn_to(page);
                    menu.show(&mut Context { console: &mut console, game, at: now });
                    continue;
                }
                Request::Quit => return console.verdict().map(|()| false),
            };
            let outcome = screenshot(args, console.settings().choices().video, game, &mut stage, &file);
            console.screenshot_taken(outcome)?;
        }
        Ok(true)
    };
    let mut now = Duration::ZERO;
    while step(&mut game, now)? {
        if game.keeps_real_time() {
            return real_time::run(&mut game, &Interrupts::catch()?, step);
        }
        // Client and server have both played the same tick whenever a command runs. A save depends on that.
        now += TICK;
        game.update(now)?;
        game.server.lock().tick();
        profile::end_frame();
    }
    Ok(())
}

/// Draws this one moment until it has settled. The renderer is new, so no earlier picture shows in it.
fn screenshot(
    args: &PlayArgs,
    mut video: Video,
    game: &mut Game,
    stage: &mut Recorder,
    file: &PictureFile,
) -> Result<()> {
    let size = args.graphics.size;
    game.client.draw(stage, Screen::new(size)).map_err(Error::from_boxed)?;
    let mut frame = stage.frame.take().unwrap_or_default();
    frame.camera.cut = false;
    video.adjust(&mut frame.camera);

    let mut renderer = graphics::headless(size, &args.graphics.device, stage)?;
    if renderer.device().kind == DeviceKind::Software {
        video.scale.get_or_insert((SOFTWARE_PIXELS / size.as_vec2().element_product()).sqrt().clamp(0.1, 1.0));
    }
    renderer.set_settings(video.settings());
    for _ in 0..SETTLING_FRAMES {
        renderer.wait_for_room()?;
        renderer.render(&frame)?;
        frame.time_seconds += FRAME_SECONDS;
    }
    renderer.finish()?;
    file.save(&mut renderer)
}
