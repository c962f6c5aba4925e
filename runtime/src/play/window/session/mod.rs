//! A game in an open window: it turns events into input, steps the client, and feeds the render thread.

mod photo;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Error, Result};
use glam::{UVec2, Vec2};
use sconce_shared::{ConsoleEvent, Input, LevelId, Screen, Tone};
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoopProxy},
    window::{Fullscreen, Window},
};

use super::{
    darkroom::Darkroom,
    notices::Notices,
    player::Player,
    queue,
    render_thread::{Order, RenderThread, Signal},
};
use crate::{
    cli::{DeviceArgs, PlayArgs},
    desktop::{self, pixels, refresh_hz},
    graphics,
    interrupts::Interrupts,
    online::Address,
    photo::Photo,
    picture::PictureFile,
    play::{
        console::{Console, Request},
        context::Context,
        edits::Edits,
        game::{Game, Situation},
        menu::{Menu, Page},
        server_thread::ServerThread,
    },
    recent,
    settings::Choices,
    sound, transcript,
    video::Video,
};

const TITLE: &str = "Sconce";
/// Time enough to finish a frame, but not for a driver that is compiling shaders, which cannot be interrupted.
const CLOSING_PATIENCE: Duration = Duration::from_secs(2);

pub struct Session {
    game: Game,
    console: Console,
    started: Instant,
    interrupts: Interrupts,
    player: Player,
    /// Dropping this is what ends the render thread.
    stage: Option<queue::Sender>,
    closed_at: Option<Instant>,
    frame_wanted: bool,
    server: ServerThread,
    renderer: RenderThread,
    window: Arc<Window>,
    size: UVec2,
    /// The size that the renderer was last told: zero while the window is minimised.
    drawn_size: UVec2,
    refresh_hz: Option<f32>,
    /// The choices that the renderer was last told, with the refresh rate then.
    drawn_video: Option<(Video, Option<f32>)>,
    drawn_photo: Option<Photo>,
    drawn_level: Option<LevelId>,
    /// The game's count of them, when that was last seen to.
    restarts: u32,
    /// What each pixel has in photo mode.
    pub samples: u32,
    darkroom: Option<Darkroom>,
    /// The one that is being drawn with.
    device: DeviceArgs,
    /// What the window was last asked to be.
    fullscreen: bool,
    notices: Notices,
    /// With none, the game is silent.
    speakers: Option<sound::Device>,
    /// The server that was last put among the recent ones.
    remembered_server: Option<Address>,
}

impl Session {
    pub fn start(
        event_loop: &ActiveEventLoop,
        args: &PlayArgs,
        game: Game,
        console: Console,
        signals: EventLoopProxy<Signal>,
    ) -> Result<Self> {
        let Choices { video, fullscreen, gpu, .. } = console.settings().choices().clone();
        let attributes = Window::default_attributes()
            .with_title(format!("{TITLE} (compiling shaders...)"))
            .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = desktop::open_window(event_loop, attributes, args.graphics.size)?;

        let size = pixels(window.inner_size());
        let renderer = desktop::windowed_on(gpu.as_deref(), window.clone(), size, &args.graphics.device)?;
        let mut notices = graphics::software_notice(&renderer).unwrap_or_default();
        if !notices.is_empty() {
            tracing::info!("Until its shaders are in the driver's cache, the first frame is long in coming.");
            notices.push("`sconce doctor` says what a GPU needs.".into());
        }
        let menu = Menu::new(graphics::usable_devices(&renderer));
        let (stage, frames) = queue::channel();
        Ok(Self {
            device: DeviceArgs { device: Some(renderer.device().name.clone()), ..args.graphics.device },
            interrupts: Interrupts::catch()?,
            server: ServerThread::start(game.server.clone())?,
            renderer: RenderThread::start(renderer, size, video, args, frames, signals)?,
            game,
            console,
            started: Instant::now(),
            player: Player::new(window.clone(), menu),
            stage: Some(stage),
            closed_at: None,
            frame_wanted: false,
            refresh_hz: refresh_hz(&window),
            window,
            size,
            drawn_size: size,
            drawn_video: None,
            drawn_photo: None,
            drawn_level: None,
            restarts: 0,
            samples: 0,
            darkroom: None,
            fullscreen,
            notices: Notices::new(notices),
            speakers: sound::Device::open(),
            remembered_server: None,
        })
    }

    /// Brings the game and its script up to the present, and draws if the renderer is ready.
    pub fn step(&mut self) -> Result<()> {
        puffin::profile_function!();
        if self.interrupts.has_come() || self.server.has_died() {
            self.close();
            return Ok(());
        }
        self.with_player(Player::update);
        let request = self.console.advance(&mut self.game, self.started.elapsed())?;
        if self.game.has_arrived() {
            self.game.follow_edits(Edits::lately)?;
        }
        self.follow_restart();
        self.follow_situation();
        self.follow_photo_mode()?;
        self.apply_video();
        self.show_text();
        match request {
            Some(Request::Screenshot(file)) => self.renderer.order(Order::Screenshot(file)),
            Some(Request::Snapshot(file)) => self.renderer.order(Order::Snapshot(file)),
            Some(Request::Photo(file)) => self.photograph(file)?,
            Some(Request::Chat { is_for_team }) => self.with_player(|it, context| it.begin_chat(is_for_team, context)),
            Some(Request::Menu(page)) => self.player.menu.turn_to(page),
            Some(Request::Quit) => self.close(),
            None => {}
        }
        self.pause_and_listen();
        // A new level is drawn at once, so that loading it is over before the player or the script sets off.
        if self.frame_wanted || self.game.client.level() != self.drawn_level {
            self.draw()?;
            let saved = self.game.take_unpictured();
            saved.into_iter().for_each(|slot| self.renderer.order(Order::Thumbnail(slot.thumbnail())));
        }
        if self.game.has_arrived() && self.game.server.release() {
            // The server has stood still while the level loaded, so the client's clock leaves that time out too.
            self.started = Instant::now() - self.game.now();
        }
        Ok(())
    }

    fn with_player(&mut self, act: impl FnOnce(&mut Player, &mut Context)) {
        let (console, game, at) = (&mut self.console, &mut self.game, self.started.elapsed());
        act(&mut self.player, &mut Context { console, game, at });
    }

    /// A new client finds the stage and the speakers empty, and is shown what the last one was.
    fn follow_restart(&mut self) {
        if std::mem::replace(&mut self.restarts, self.game.restarts()) != self.restarts {
            self.stage.iter_mut().for_each(queue::Sender::clear);
            self.speakers = self.speakers.take().and_then(|old| {
                drop(old);
                sound::Device::open()
            });
            self.drawn_level = None;
            self.notices.forget_shown();
            transcript::replay().into_iter().for_each(|event| self.game.client.show_in_console(event));
        }
    }

    /// The menu makes way for a game that begins, and is there whenever there is none.
    fn follow_situation(&mut self) {
        if self.game.take_departure() {
            self.player.menu.close();
        }
        if !self.game.is_occupied() && self.game.situation() != Situation::Title {
            self.game.go_to_title();
        }
        if self.game.situation() == Situation::Title && !self.player.menu.is_open() {
            self.player.menu.open(Page::Front);
        }
        if let Some(server) = self.game.joined_server().filter(|&it| self.remembered_server.as_ref() != Some(it)) {
            recent::SERVERS.add(&server.to_string());
            self.remembered_server = Some(server.clone());
        }
    }

    /// A script that waits for ticks is given them, whatever the player is doing.
    fn pause_and_listen(&mut self) {
        let is_in_menu = self.player.menu.is_open() && self.game.situation() != Situation::Title;
        let is_wanted = (is_in_menu || self.player.is_elsewhere()) && !self.console.needs_time(&self.game);
        let is_paused = self.game.set_paused(is_wanted);
        if let Some(speakers) = &mut self.speakers {
            speakers.set_paused(is_paused);
            self.player.menu.take_click().into_iter().for_each(|click| speakers.click(click));
            self.game.client.hear(speakers);
        }
    }

    /// Tells the renderer and the window of any change in the player's choices.
    fn apply_video(&mut self) {
        let (&Choices { video, fullscreen, .. }, refresh_hz) = (self.console.settings().choices(), self.refresh_hz);
        if std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen {
            self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if self.drawn_video.replace((video, refresh_hz)) != Some((video, refresh_hz)) {
            self.renderer.order(Order::Video(video, refresh_hz));
        }
    }

    /// Gives the client its notices, and what has been printed for its console.
    fn show_text(&mut self) {
        if let Some(news) = self.console.take_news().filter(|_| !self.player.is_typing()) {
            self.notices.announce(news);
        }
        let view = self.console.settings().choices().video.view;
        self.notices.show(self.standing_notice(), view, &mut *self.game.client);
        for event in transcript::take() {
            // Such as a script's, which would otherwise stop without a word.
            if let ConsoleEvent::Print(Tone::Error, text) = &event
                && !self.player.is_typing()
                && self.game.broken_edit().is_none()
            {
                self.notices.announce(text.clone());
            }
            self.game.client.show_in_console(event);
        }
    }

    /// What is on screen for as long as it holds.
    fn standing_notice(&self) -> Option<Vec<String>> {
        (self.player.chat_prompt().map(|prompt| vec![prompt]))
            .or_else(|| Some(vec![self.game.broken_edit()?.clone(), "This is the last good save.".into()]))
            .or_else(|| self.photo_notice())
    }

    fn screen(&self) -> Screen {
        Screen::new(self.size).with_pixels_per_point(self.window.scale_factor() as f32)
    }

    fn draw(&mut self) -> Result<()> {
        self.with_player(|player, context| player.menu.show(context));
        let screen = self.screen();
        let Some(stage) = &mut self.stage else { return Ok(()) };
        // X has no event for minimising. Asking is slow, so it is left out while the player is at the controls.
        let minimised = !self.window.has_focus() && self.window.is_minimized() == Some(true);
        let size = if minimised { UVec2::ZERO } else { self.size };
        if size != self.drawn_size {
            self.drawn_size = size;
            self.renderer.order(Order::Resize(size));
        }
        (self.frame_wanted, self.drawn_level) = (false, self.game.client.level());
        self.game.client.draw(stage, screen).map_err(Error::from_boxed)
    }

    pub fn want_frame(&mut self) {
        self.frame_wanted = true;
    }

    pub fn first_frame_shown(&mut self) {
        self.notices.first_frame_shown();
        self.window.set_title(TITLE);
    }

    /// Saves the game if there is one, and says so along with the renderer's failure.
    pub fn rescue(&mut self, failure: Error) -> Error {
        match self.game.rescue() {
            Ok(Some(slot)) => {
                failure.context(format!("the game has stopped, and is saved (`sconce +load {}`)", slot.name))
            }
            Ok(None) => failure,
            Err(unsaved) => failure.context(format!("the game has stopped, and is not saved ({unsaved:#})")),
        }
    }

    pub fn announce_saved(&mut self, file: &PictureFile) {
        self.notices.announce(format!("Saved {}", file.path().display()));
    }

    pub fn screenshot_taken(&mut self, outcome: Result<()>) -> Result<()> {
        self.console.screenshot_taken(outcome)
    }

    pub fn window_event(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.close(),
            WindowEvent::Resized(size) => self.size = pixels(size),
            WindowEvent::Moved(_) => self.refresh_hz = refresh_hz(&self.window),
            event => {
                let screen = self.screen();
                self.with_player(|player, context| player.take(event, screen, context));
            }
        }
    }

    pub fn mouse_moved(&mut self, counts: Vec2) {
        if let Some(counts) = self.player.mouse.look(counts) {
            self.game.input(self.started.elapsed(), Input::Look(counts));
        }
    }

    pub fn is_open(&self) -> bool {
        self.stage.is_some()
    }

    /// Gives the desktop back at once, while the GPU finishes what it has begun.
    pub fn close(&mut self) {
        (self.stage, self.closed_at) = (None, Some(Instant::now()));
        self.player.mouse.free();
        self.window.set_visible(false);
    }

    /// Whether it closed a while ago, and the renderer is not worth waiting for any longer.
    pub fn is_overdue(&self) -> bool {
        self.closed_at.is_some_and(|closed_at| closed_at.elapsed() > CLOSING_PATIENCE)
    }

    /// Waits for the other threads, and says whether either failed.
    pub fn stop(mut self) -> Result<()> {
        self.stage = None;
        let rendered = if self.is_overdue() { self.renderer.abandon() } else { self.renderer.join() };
        if let Some(darkroom) = &self.darkroom {
            tracing::info!("finishing the photograph; a second Ctrl-C gives it up");
            darkroom.hurry();
        }
        let developed = self.darkroom.map_or(Ok(()), |darkroom| darkroom.finish().map(drop));
        rendered.and(developed).and(self.server.stop()).and(self.console.verdict())
    }
}
