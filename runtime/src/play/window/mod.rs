//! Playing in a window: winit's event loop. This thread has the client; the server and the renderer have their own.

mod chat;
mod controls;
mod darkroom;
mod dropdown;
mod gamepad;
mod mouse;
mod notices;
mod passwords;
mod player;
mod queue;
mod render_thread;
mod session;
mod viewfinder;

use std::time::Duration;

use anyhow::{Context, Error, Result};
use glam::Vec2;
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy},
    window::WindowId,
};

use self::{render_thread::Signal, session::Session};
use super::{console::Console, game::Game};
use crate::{cli::PlayArgs, desktop, recent};

/// When the GPU asks for frames less often than this, the client is updated in between: three times a tick.
const UPDATE_INTERVAL: Duration = Duration::from_millis(8);

pub fn run(args: &PlayArgs, game: Game, console: Console) -> Result<()> {
    args.data.folders.iter().for_each(|folder| recent::add_folder(folder));
    args.level.iter().for_each(|level| recent::add_folder_of(level.as_ref()));
    let otherwise = "`sconce render LEVEL --out view.png` draws a picture and `sconce --headless` runs a script";
    let event_loop = desktop::event_loop(otherwise)?;
    let mut app =
        App { args, signals: event_loop.create_proxy(), waiting: Some((game, console)), session: None, error: None };
    let ended = event_loop.run_app(&mut app).context("the window's connection was lost");
    let stopped = app.session.map_or(Ok(()), Session::stop);
    app.error.map_or(stopped.and(ended), Err)
}

/// Gives winit's events to a [`Session`], once there can be a window.
struct App<'a> {
    args: &'a PlayArgs,
    signals: EventLoopProxy<Signal>,
    waiting: Option<(Game, Console)>,
    session: Option<Session>,
    error: Option<Error>,
}

impl App<'_> {
    /// Runs `handler` unless the game is closing. An error closes it.
    fn handle(&mut self, handler: impl FnOnce(&mut Session) -> Result<()>) {
        if let Some(session) = self.session.as_mut().filter(|session| session.is_open())
            && let Err(error) = handler(session)
        {
            session.close();
            self.error = Some(error);
        }
    }
}

impl ApplicationHandler<Signal> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((game, console)) = self.waiting.take() else { return };
        match Session::start(event_loop, self.args, game, console, self.signals.clone()) {
            Ok(session) => self.session = Some(session),
            Err(error) => {
                self.error = Some(error);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(session) = self.session.as_mut().filter(|session| session.is_open()) {
            session.window_event(event);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (right, down) }, Some(session)) = (event, &mut self.session) {
            session.mouse_moved(Vec2::new(right as f32, down as f32));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::WantsFrame => self.session.iter_mut().for_each(Session::want_frame),
            Signal::FirstFrameShown => self.session.iter_mut().for_each(Session::first_frame_shown),
            Signal::Gathered(samples) => self.session.iter_mut().for_each(|session| session.samples = samples),
            Signal::Saved(file) => self.session.iter_mut().for_each(|session| session.announce_saved(&file)),
            Signal::ScreenshotTaken(outcome) => self.handle(|session| session.screenshot_taken(outcome)),
            Signal::Failed(failure) => self.handle(|session| Err(session.rescue(failure.into()))),
            // The loop outlives the renderer, since some systems need it running to take a swapchain down.
            Signal::Stopped => event_loop.exit(),
        }
    }

    /// Every event that had arrived has been read by now, so the frame has the latest input there is.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.handle(Session::step);
        if self.session.as_ref().is_some_and(Session::is_overdue) {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::wait_duration(UPDATE_INTERVAL));
    }
}
