//! Playing in a window. This thread has the events and the client; the server and the renderer have their own.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result, anyhow, ensure};
use glam::{UVec2, Vec2};
use sconce_shared::{Input, Screen};
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::{DeviceEvent, DeviceId, ElementState, KeyEvent, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    keyboard::PhysicalKey,
    window::{Fullscreen, Window, WindowId},
};

use super::{
    console::{Console, Request},
    controls::{Action, Control, Controls, Mouse},
    game::Game,
    queue,
    render_thread::{Order, RenderThread, Signal},
    server_thread::ServerThread,
};
use crate::{cli::PlayArgs, graphics, terminal};

/// When the GPU asks for frames less often than this, the client is updated in between: three times a tick.
const UPDATE_INTERVAL: Duration = Duration::from_millis(8);

pub fn run(args: &PlayArgs, game: Game, console: Console) -> Result<()> {
    let event_loop = EventLoop::with_user_event().build().map_err(|error| {
        tracing::debug!("{error}");
        anyhow!(
            "cannot open a window: no display answers (see DISPLAY and WAYLAND_DISPLAY), or its libraries are missing\n\
             With no display, `sconce render LEVEL --out view.png` draws a picture and `sconce --headless` runs a script."
        )
    })?;
    let mut app =
        App { args, signals: event_loop.create_proxy(), waiting: Some((game, console)), play: None, error: None };
    let ended = event_loop.run_app(&mut app).context("the window's connection was lost");
    let stopped = app.play.map_or(Ok(()), Play::stop);
    app.error.map_or(stopped.and(ended), Err)
}

/// Gives winit's events to a [`Play`], once there can be a window.
struct App<'a> {
    args: &'a PlayArgs,
    signals: EventLoopProxy<Signal>,
    waiting: Option<(Game, Console)>,
    play: Option<Play>,
    error: Option<Error>,
}

impl App<'_> {
    /// Runs `handler` unless the game is closing. An error closes it.
    fn handle(&mut self, handler: impl FnOnce(&mut Play) -> Result<()>) {
        if let Some(play) = self.play.as_mut().filter(|play| play.is_open())
            && let Err(error) = handler(play)
        {
            play.close();
            self.error = Some(error);
        }
    }
}

impl ApplicationHandler<Signal> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((game, console)) = self.waiting.take() else { return };
        match Play::start(event_loop, self.args, game, console, self.signals.clone()) {
            Ok(play) => self.play = Some(play),
            Err(error) => {
                self.error = Some(error);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.handle(|play| {
            play.window_event(event);
            Ok(())
        });
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (right, down) }, Some(play)) = (event, &mut self.play) {
            play.mouse_moved(Vec2::new(right as f32, down as f32));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::WantsFrame => self.handle(|play| {
                play.frame_wanted = true;
                Ok(())
            }),
            Signal::ScreenshotTaken(outcome) => self.handle(|play| play.console.screenshot_taken(outcome)),
            // The loop outlives the renderer, since some systems need it running to take a swapchain down.
            Signal::Stopped => event_loop.exit(),
        }
    }

    /// Every event that had arrived has been read by now, so the frame has the latest input there is.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.handle(Play::step);
        event_loop.set_control_flow(ControlFlow::wait_duration(UPDATE_INTERVAL));
    }
}

/// A game in an open window.
struct Play {
    game: Game,
    console: Console,
    started: Instant,
    /// Dropping this is what ends the render thread.
    stage: Option<queue::Sender>,
    frame_wanted: bool,
    controls: Controls,
    mouse: Mouse,
    /// Whether the mouse is to be taken when the window gets the focus: it is, until Escape frees it.
    grab_on_focus: bool,
    server: ServerThread,
    renderer: RenderThread,
    window: Arc<Window>,
}

impl Play {
    fn start(
        event_loop: &ActiveEventLoop,
        args: &PlayArgs,
        mut game: Game,
        console: Console,
        signals: EventLoopProxy<Signal>,
    ) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("Sconce")
            .with_inner_size(PhysicalSize::new(args.graphics.size.x, args.graphics.size.y))
            .with_fullscreen(args.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        #[cfg(all(unix, not(target_vendor = "apple")))]
        if let Err(error) = super::bare_x11::claim_focus(&window) {
            tracing::warn!("cannot take the keyboard's focus: {error}");
        }

        let size = pixels(window.inner_size());
        let renderer = graphics::windowed(window.clone(), size, &args.graphics.device)?;
        game.client.set_notices(&graphics::software_notice(&renderer).unwrap_or_default());
        let (stage, frames) = queue::channel();
        Ok(Self {
            server: ServerThread::start(game.server.clone())?,
            renderer: RenderThread::start(renderer, size, args, frames, signals)?,
            game,
            console,
            started: Instant::now(),
            stage: Some(stage),
            frame_wanted: false,
            controls: Controls::default(),
            mouse: Mouse::Free,
            grab_on_focus: true,
            window,
        })
    }

    fn step(&mut self) -> Result<()> {
        puffin::profile_function!();
        ensure!(!self.server.has_died(), "the server crashed");
        self.mouse.grab(&self.window);
        let level = self.game.client.level();
        match self.console.advance(&mut self.game, self.started.elapsed())? {
            Some(Request::Screenshot(file)) => self.renderer.order(Order::Screenshot(file)),
            Some(Request::Quit) => self.close(),
            None => {}
        }
        // A new level is drawn at once, so that loading it is over before the player or the script sets off.
        let now_in = self.game.client.level();
        if let Some(stage) = self.stage.as_mut().filter(|_| now_in.is_some() && (self.frame_wanted || now_in != level))
        {
            self.frame_wanted = false;
            let screen = Screen::new(pixels(self.window.inner_size()));
            let screen = screen.with_pixels_per_point(self.window.scale_factor() as f32);
            self.game.client.draw(stage, screen).map_err(Error::from_boxed)?;
        }
        Ok(())
    }

    fn window_event(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.close(),
            WindowEvent::Resized(size) => self.renderer.order(Order::Resize(pixels(size))),
            WindowEvent::Focused(true) if self.grab_on_focus => self.mouse = Mouse::Wanted,
            WindowEvent::Focused(false) => {
                self.mouse.release(&self.window);
                self.controls.release_all().into_iter().for_each(|input| self.input(input));
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. }, ..
            } => {
                self.control(Control::Key(key), state);
            }
            // The click that takes the mouse does nothing else.
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } if self.mouse == Mouse::Free => {
                (self.mouse, self.grab_on_focus) = (Mouse::Wanted, true);
            }
            WindowEvent::MouseInput { button, state, .. } => self.control(Control::Mouse(button), state),
            _ => {}
        }
    }

    fn control(&mut self, control: Control, state: ElementState) {
        match self.controls.change(control, state) {
            Some(Action::Input(input)) => self.input(input),
            Some(Action::Command(name)) => {
                if let Err(error) = self.game.command(name, &[]) {
                    terminal::report(&error.into());
                }
            }
            Some(Action::ReleaseMouse) => {
                self.mouse.release(&self.window);
                self.grab_on_focus = false;
            }
            Some(Action::ToggleFullscreen) => {
                self.window.set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
            }
            Some(Action::Screenshot) => self.renderer.order(Order::Snapshot),
            None => {}
        }
    }

    fn mouse_moved(&mut self, counts: Vec2) {
        if self.mouse != Mouse::Free {
            self.input(Input::Look(counts));
        }
    }

    fn input(&mut self, input: Input) {
        self.game.input(self.started.elapsed(), input);
    }

    fn is_open(&self) -> bool {
        self.stage.is_some()
    }

    /// Gives the desktop back at once, while the GPU finishes what it has begun.
    fn close(&mut self) {
        self.stage = None;
        self.mouse.release(&self.window);
        self.window.set_visible(false);
    }

    fn stop(mut self) -> Result<()> {
        self.stage = None;
        self.renderer.join().and(self.server.stop())
    }
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}
