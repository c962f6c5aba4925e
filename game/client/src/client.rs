//! The client as a runtime drives it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use sconce_formats::Files;
use sconce_net::Link;
use sconce_scene::{Camera, Frame, Stage, Visibility};
use sconce_shared::message::Request;
use sconce_shared::movement::Pawn;
use sconce_shared::{BodyId, ClientGame, CommandError, CommandHelp, ConsoleEvent, Figure, GameError, Input, LevelId};
use sconce_shared::{MenuBackdrop, MenuPage, MenuSpot, Pauses, Preferences, Rules, Screen, Speakers};

use crate::controls::Controls;
use crate::demo::{Playback, Recorder};
use crate::effects::{CueEffect, Effects};
use crate::free_view::FreeView;
use crate::hearing::Hearing;
use crate::loader::{Due, Loader};
use crate::overlay::{FrameRate, Hud, Middle, Overlay, labels};
use crate::source::{Source, Threshold};
use crate::visit::Visit;
use crate::{backdrop, console, save};

/// The menu's flames are drawn anew this often. Their time begins again after so long, while an `f32` can still tell
/// one step from the next.
const FLICKERS_PER_SECOND: f32 = 30.0;
const FLICKER_PERIOD_SECONDS: f64 = 3600.0;

/// One player's side of a game.
pub struct Client {
    pub(crate) source: Source,
    pub(crate) threshold: Threshold,
    /// Where a server has sent the player, until the runtime has been told; and what to show there, until it has been.
    pub(crate) referral: Option<String>,
    pub(crate) ticket: Option<String>,
    /// The lines that `heard` has yet to print.
    pub(crate) unread: VecDeque<String>,
    pub(crate) controls: Controls,
    pub(crate) visit: Option<Visit>,
    pub(crate) free_view: Option<FreeView>,
    /// The time of the last update, leaving out every pause.
    pub(crate) now: Duration,
    /// The same as it was given, which the overlay goes by.
    pub(crate) wall_time: Duration,
    pub(crate) pauses: Pauses,
    /// The wall time at which the ending came.
    pub(crate) ended_at: Option<Duration>,
    pub(crate) files: Arc<dyn Files>,
    pub(crate) loader: Loader,
    pub(crate) recorder: Recorder,
    pub(crate) corrections: u64,
    /// The key for the scores is held.
    pub(crate) shows_scores: bool,
    pub(crate) hearing: Hearing,
    pub(crate) effects: Effects,
    /// The runtime's.
    notices: Vec<String>,
    progress: Option<(String, u8)>,
    frame_rate: FrameRate,
    /// As of the last draw.
    behind_menu: MenuBackdrop,
    overlay: Overlay,
}

impl Client {
    /// A client of the server at the other end of `link`, which reads that server's levels from `files`.
    pub fn new(link: Box<dyn Link>, files: Arc<dyn Files>) -> Self {
        Self { source: Source::server(link), ..Self::unconnected(files) }
    }

    /// One that has yet to be given a link or a demo.
    pub fn unconnected(files: Arc<dyn Files>) -> Self {
        let (source, threshold, controls, visit, now, loader, recorder) = Default::default();
        let (corrections, shows_scores, effects, notices, progress, overlay) = Default::default();
        Self {
            source,
            threshold,
            referral: None,
            ticket: None,
            unread: VecDeque::new(),
            controls,
            visit,
            free_view: None,
            now,
            wall_time: now,
            pauses: Pauses::default(),
            ended_at: None,
            files,
            loader,
            recorder,
            corrections,
            shows_scores,
            hearing: Hearing::default(),
            effects,
            notices,
            progress,
            frame_rate: FrameRate::default(),
            behind_menu: MenuBackdrop::default(),
            overlay,
        }
    }

    /// Shows the cues of a name with this effect, in place of any that it had for them.
    pub fn with_effect(mut self, name: &str, effect: CueEffect) -> Self {
        self.effects.register(name, effect);
        self
    }

    /// The player's pawn after every order so far, as predicted.
    pub fn pawn(&self) -> Option<Pawn> {
        self.visit.as_ref().map(|visit| visit.pawn)
    }

    /// The other players, as they are drawn at the moment of the last update.
    pub fn others(&self) -> impl Iterator<Item = (BodyId, Figure)> {
        self.visit.iter().flat_map(|visit| &visit.crowd.others).map(|(&id, other)| (id, other.figure))
    }

    /// The name of the mode that is being played.
    pub fn mode(&self) -> Option<&str> {
        self.visit.as_ref().map(|visit| &*visit.society.terms.mode)
    }

    /// What the server has filled the window of this name with.
    pub fn panel(&self, name: &str) -> Option<&sconce_shared::Panel> {
        self.visit.as_ref()?.boards.0.get(name)
    }

    /// The chat and notices that have come since the last call, up to a few hundred lines.
    pub fn take_heard(&mut self) -> Vec<String> {
        std::mem::take(&mut self.unread).into()
    }

    /// How many times the server's word has not been what was predicted, but for dying and beginning again.
    pub fn corrections(&self) -> u64 {
        self.corrections
    }

    /// Where the player looks, as (pitch, yaw) in degrees, after every input so far.
    pub(crate) fn look(&self) -> (f64, f64) {
        let (Source::Demo(_), Some(visit)) = (&self.source, &self.visit) else { return self.controls.look() };
        let [before, last] = visit.steps.map(|step| Figure::of(step.pawn));
        let between =
            if last.pawn.teleported_since(&before.pawn) { last } else { before.towards(last, visit.fraction) };
        (between.pitch, between.yaw)
    }

    fn restage(&mut self, stage: &mut dyn Stage, screen: Screen) {
        let Some(visit) = self.visit.as_ref().filter(|_| self.loader.due.is_some()) else { return };
        self.loader.catch_up(visit, &self.effects, stage, |stage, percent| {
            let (mut frame, title) = (Frame::default(), format!("Loading {:.40}", visit.level.name()));
            frame.overlay.extend(self.overlay.meshes(stage, screen, Middle::Progress(title, percent)));
            stage.draw(&frame);
        });
        self.show_notices();
    }

    fn middle(&self, camera: &Camera, screen: Screen) -> Middle {
        if self.overlay.menu.page().is_some() {
            let seconds = (self.wall_time.as_secs_f64() % FLICKER_PERIOD_SECONDS) as f32;
            return Middle::Menu((seconds * FLICKERS_PER_SECOND).floor() / FLICKERS_PER_SECOND);
        }
        match self.progress.clone() {
            Some((title, percent)) => Middle::Progress(title, percent),
            None if self.free_view.is_some() => Middle::Nothing,
            None => Hud::of(self).zip(self.visit.as_ref()).map_or(Middle::Nothing, |(mut hud, visit)| {
                hud.labels = labels(visit, camera, screen.size.x as f32 / screen.size.y as f32);
                Middle::Hud(hud.into())
            }),
        }
    }

    fn show_notices(&mut self) {
        self.overlay.set_notices(self.notices.iter().chain(self.loader.new_problems()).cloned().collect());
    }
}

impl ClientGame for Client {
    fn connect(&mut self, link: Box<dyn Link>) {
        self.leave_for(Source::server(link));
    }

    fn disconnect(&mut self) {
        self.leave_for(Source::None);
        (self.referral, self.ticket) = (None, None);
    }

    fn wanted_level(&self) -> Option<(LevelId, &str)> {
        self.threshold.wanted()
    }

    fn take_referral(&mut self) -> Option<String> {
        let address = self.referral.take()?;
        self.leave_for(Source::None);
        Some(address)
    }

    fn set_files(&mut self, files: Arc<dyn Files>) {
        self.files = files;
        self.threshold.answer();
    }

    fn show_progress(&mut self, progress: Option<(String, u8)>) {
        self.progress = progress;
    }

    fn set_recording(&mut self, is_on: bool) {
        self.recorder.is_on = is_on;
        self.visit.iter_mut().for_each(|visit| self.recorder.follow(visit));
    }

    fn take_recording(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.recorder.finished)
    }

    fn play_demo(&mut self, parts: Vec<Vec<u8>>) -> Result<Duration, GameError> {
        let playback = Playback::new(parts)?;
        let length = playback.length();
        self.leave_for(Source::Demo(playback));
        Ok(length)
    }

    fn reload_look(&mut self) {
        self.loader.due.get_or_insert(Due::Edit);
    }

    fn set_preferences(&mut self, preferences: Preferences) {
        if let Source::Server(server) = &mut self.source
            && server.is_introduced
        {
            if preferences.name != self.controls.preferences.name {
                server.ask(&Request::name(&preferences.name));
            }
            if preferences.guise != self.controls.preferences.guise {
                server.ask(&Request::Guise(preferences.guise.clone()));
            }
        }
        self.free_view.iter_mut().for_each(|view| view.controls.preferences = preferences.clone());
        self.controls.preferences = preferences;
    }

    fn input(&mut self, at: Duration, input: Input) {
        self.free_view.iter_mut().zip(&self.visit).for_each(|(view, visit)| view.input(at, input, &visit.solids));
        // What was held when the view set off must still be let go of.
        if self.free_view.is_none() || matches!(input, Input::Release(_) | Input::Walk(Vec2::ZERO)) {
            self.controls.input(self.pauses.played(at), input);
        }
    }

    fn update(&mut self, now: Duration) -> Result<(), GameError> {
        puffin::profile_function!();
        (self.wall_time, self.now) = (now, self.pauses.played(now));
        self.free_view.iter_mut().zip(&self.visit).for_each(|(view, visit)| view.fly_until(now, &visit.solids));
        self.follow_source().inspect_err(|_| self.leave_for(Source::None))?;
        self.visit.iter_mut().for_each(|visit| self.recorder.follow(visit));
        self.ended_at = self.has_ended().then(|| self.ended_at.unwrap_or(now));
        Ok(())
    }

    fn set_paused(&mut self, is_paused: bool) {
        self.pauses.set(is_paused, self.wall_time);
    }

    fn set_free_view(&mut self, is_free: bool) {
        let from = self.viewpoint().filter(|_| is_free);
        if self.free_view.take().is_some() {
            self.visit.iter_mut().for_each(|visit| visit.eye.cut());
        }
        self.free_view = from.map(|from| FreeView::new(from, &self.controls.preferences, self.wall_time));
    }

    fn draw(&mut self, stage: &mut dyn Stage, screen: Screen) -> Result<(), GameError> {
        puffin::profile_function!();
        self.restage(stage, screen);
        let mut frame = self.sight(stage);
        self.free_view.iter_mut().for_each(|view| view.compose(&mut frame));
        if self.has_ended() {
            frame.instances.retain(|instance| instance.visibility != Visibility::Held);
        }
        let behind_menu = self.overlay.menu.page().map(|page| page.backdrop).unwrap_or_default();
        self.visit.iter().for_each(|visit| backdrop::compose(&mut frame, visit, behind_menu));
        frame.camera.cut |= std::mem::replace(&mut self.behind_menu, behind_menu) != behind_menu;
        let (frames_per_second, middle) = (self.frame_rate.count(self.wall_time), self.middle(&frame.camera, screen));
        self.overlay.set_frame_rate(self.controls.preferences.shows_frame_rate.then_some(frames_per_second));
        self.overlay.console.slide(self.wall_time);
        frame.overlay.extend(self.overlay.meshes(stage, screen, middle));
        stage.draw(&frame);
        Ok(())
    }

    fn hear(&mut self, speakers: &mut dyn Speakers) {
        self.play_sound(speakers);
    }

    fn level(&self) -> Option<LevelId> {
        self.visit.as_ref().map(|visit| visit.id)
    }

    fn has_ended(&self) -> bool {
        let [single, coop, ..] = Rules::MODES;
        let terms = self.visit.as_ref().map(|visit| &visit.society.terms);
        terms.is_some_and(|terms| terms.outcome.is_some() && [single, coop].contains(&terms.mode.as_str()))
    }

    fn show_menu(&mut self, page: Option<MenuPage>) {
        self.overlay.menu.show(page);
    }

    fn menu_spot(&self, pixel: Vec2, screen: Screen) -> MenuSpot {
        self.overlay.menu_spot(pixel, screen)
    }

    fn set_notices(&mut self, notices: &[String]) {
        self.notices = notices.into();
        self.show_notices();
    }

    fn show_in_console(&mut self, event: ConsoleEvent) {
        self.overlay.console.take(event, self.wall_time);
    }

    fn save(&self) -> Vec<u8> {
        save::write(self)
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), GameError> {
        save::read(self, bytes)
    }

    fn command(&mut self, name: &str, arguments: &[&str]) -> Result<String, CommandError> {
        console::run(self, name, arguments)
    }

    fn commands(&self) -> Vec<CommandHelp> {
        console::help()
    }
}
