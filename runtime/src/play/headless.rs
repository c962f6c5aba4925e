//! Playing with no window: client and server take turns on one thread, in virtual time, until others are involved.

use std::{mem, time::Duration};

use anyhow::{Error, Result};
use glam::UVec2;
use sconce_renderer::DeviceKind;
use sconce_scene::{Frame, Recorder};
use sconce_shared::{Screen, TICK};

use super::{
    console::{Console, Request},
    context::Context,
    game::Game,
    menu::Menu,
    real_time,
};
use crate::{
    cli::PlayArgs, graphics, interrupts::Interrupts, photo::Negative, picture::PictureFile, profile,
    scene::FRAME_SECONDS, settings::Choices, terminal::Progress, video::SETTLING_FRAMES,
};

/// How many pixels a software device traces when the scale is automatic: a screenshot then takes it some seconds.
const SOFTWARE_PIXELS: f32 = 320.0 * 180.0;

pub fn run(args: &PlayArgs, mut game: Game, mut console: Console) -> Result<()> {
    let (mut stage, mut restarts, mut menu) = (Recorder::default(), 0, Menu::default());
    let mut step = |game: &mut Game, now| {
        while let Some(request) = console.advance(game, now)? {
            if mem::replace(&mut restarts, game.restarts()) != restarts {
                stage = Recorder::default();
            }
            let choices = console.settings().choices();
            let outcome = match request {
                Request::Screenshot(file) | Request::Snapshot(file) => {
                    screenshot(args, choices, game, &mut stage, &file)
                }
                Request::Photo(file) => photograph(args, choices, game, &mut stage, file),
                Request::Chat { .. } => continue,
                Request::Menu(page) => {
                    menu.turn_to(page);
                    menu.show(&mut Context { console: &mut console, game, at: now });
                    continue;
                }
                Request::Quit => return console.verdict().map(|()| false),
            };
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
        if !game.is_in_photo_mode() {
            game.server.lock().tick();
        }
        profile::end_frame();
    }
    Ok(())
}

/// The player's view, as they have chosen to see it.
fn view(choices: &Choices, game: &mut Game, stage: &mut Recorder, size: UVec2) -> Result<Frame> {
    game.client.draw(stage, Screen::new(size)).map_err(Error::from_boxed)?;
    let mut frame = stage.frame.take().unwrap_or_default();
    frame.camera.cut = false;
    choices.video.adjust(&mut frame.camera);
    if game.is_in_photo_mode() {
        choices.photo.apply(&mut frame);
    }
    Ok(frame)
}

fn photograph(
    args: &PlayArgs,
    choices: &Choices,
    game: &mut Game,
    stage: &mut Recorder,
    file: PictureFile,
) -> Result<()> {
    let (size, progress) = (choices.photo.size.unwrap_or(args.graphics.size), Progress::new("rendering"));
    stage.frame = Some(view(choices, game, stage, size)?);
    let negative = Negative { content: stage.clone(), size, reference: choices.photo.reference(), file };
    negative.develop(&args.graphics.device, |done| {
        progress.set(done);
        true
    })
}

/// Draws this one moment until it has settled. The renderer is new, so no earlier picture shows in it.
fn screenshot(
    args: &PlayArgs,
    choices: &Choices,
    game: &mut Game,
    stage: &mut Recorder,
    file: &PictureFile,
) -> Result<()> {
    let (size, mut video) = (args.graphics.size, choices.video);
    let mut frame = view(choices, game, stage, size)?;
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
