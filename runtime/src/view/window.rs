//! The viewer in a window. With no game to keep in time, one thread does everything.

use std::sync::Arc;

use anyhow::{Context, Error, Result};
use egui::ViewportId;
use sconce_renderer::{Renderer, Settings};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{Window, WindowId},
};

use super::viewer::Viewer;
use crate::{cli::ViewArgs, desktop, graphics, profile, video};

pub fn run(args: &ViewArgs, viewer: Viewer) -> Result<()> {
    let event_loop = desktop::event_loop::<()>("`sconce view MODEL --out view.png` draws a picture")?;
    let mut app = App { args, viewer, open: None, error: None };
    let ended = event_loop.run_app(&mut app).context("the window's connection was lost");
    app.error.map_or(ended, Err)
}

struct App<'a> {
    args: &'a ViewArgs,
    viewer: Viewer,
    open: Option<Open>,
    error: Option<Error>,
}

struct Open {
    renderer: Renderer,
    settings: Settings,
    input: egui_winit::State,
    window: Arc<Window>,
}

impl Open {
    fn new(event_loop: &ActiveEventLoop, args: &ViewArgs, viewer: &Viewer) -> Result<Self> {
        let attributes = Window::default_attributes().with_title(format!("{} - Sconce", viewer.title()));
        let window = desktop::open_window(event_loop, attributes, args.graphics.size)?;
        let renderer = desktop::windowed(window.clone(), desktop::pixels(window.inner_size()), &args.graphics.device)?;
        let mut settings = args.graphics.settings();
        if args.graphics.scale.is_none() {
            settings =
                settings.with_target_fps(video::automatic_fps(renderer.device().kind, desktop::refresh_hz(&window)));
        }
        let scale = Some(window.scale_factor() as f32);
        let input = egui_winit::State::new(viewer.context.clone(), ViewportId::ROOT, &window, scale, None, None);
        Ok(Self { renderer, settings, input, window })
    }

    fn draw(&mut self, viewer: &mut Viewer) -> Result<()> {
        graphics::pace(&mut self.renderer)?;
        let (frame, output) = viewer.step(self.input.take_egui_input(&self.window), &mut self.renderer);
        self.input.handle_platform_output(&self.window, output);
        self.renderer.set_settings(viewer.adjust(self.settings));
        self.renderer.render(&frame)?;
        profile::end_frame();
        Ok(())
    }

    fn is_showing(&self) -> bool {
        self.window.is_minimized() != Some(true) && desktop::pixels(self.window.inner_size()).min_element() > 0
    }
}

impl App<'_> {
    fn end_if_failed(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        self.error = self.error.take().or(outcome.err());
        if self.error.is_some() || self.viewer.wants_to_quit {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let outcome = Open::new(event_loop, self.args, &self.viewer).map(|open| self.open = Some(open));
            self.end_if_failed(event_loop, outcome);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        let _ = open.input.on_window_event(&open.window, &event);
        let mut outcome = Ok(());
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.viewer.wants_to_quit = true,
            WindowEvent::Resized(size) => open.renderer.resize(desktop::pixels(size)),
            WindowEvent::RedrawRequested if open.is_showing() => outcome = open.draw(&mut self.viewer),
            _ => {}
        }
        self.end_if_failed(event_loop, outcome);
    }

    fn about_to_wait(&mut self, _: &ActiveEventLoop) {
        self.open.iter().filter(|open| open.is_showing()).for_each(|open| open.window.request_redraw());
    }

    /// The swapchain must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
