//! The client as a runtime drives it.

use std::sync::Arc;
use std::time::Duration;

use sconce_formats::{Files, Level};
use sconce_net::{Event, Link, MAX_QUEUED_DATAGRAMS};
use sconce_scene::{Frame, Stage};
use sconce_shared::message::{Arrival, Bulletin, Message, Snapshot};
use sconce_shared::movement::Pawn;
use sconce_shared::{ClientGame, CommandError, CommandHelp, GameError, Input, LevelId, Screen, TICK_SECONDS};
use sconce_shared::{ConsoleEvent, Preferences};

use crate::avatar::Avatar;
use crate::controls::Controls;
use crate::effects::{CueEffect, Effects};
use crate::loader::{Due, Loader};
use crate::overlay::{Hud, Middle, Overlay};
use crate::scenery::Moment;
use crate::visit::Visit;
use crate::{Error, Viewpoint, console, save};

/// One player's side of a game.
pub struct Client {
    pub(crate) link: Box<dyn Link>,
    pub(crate) controls: Controls,
    pub(crate) visit: Option<Visit>,
    /// The time of the last update.
    pub(crate) now: Duration,
    files: Arc<dyn Files>,
    loader: Loader,
    effects: Effects,
    /// The runtime's.
    notices: Vec<String>,
    overlay: Overlay,
    corrections: u64,
}

impl Client {
    /// A client of the server at the other end of `link`, which reads that server's levels from `files`.
    pub fn new(link: Box<dyn Link>, files: Arc<dyn Files>) -> Self {
        let (controls, loader, effects, notices, overlay) = Default::default();
        Self {
            link,
            controls,
            visit: None,
            now: Duration::ZERO,
            files,
            loader,
            effects,
            notices,
            overlay,
            corrections: 0,
        }
    }

    /// Shows the cues of a name with this effect, in place of any that it had for them.
    pub fn with_effect(mut self, name: &str, effect: CueEffect) -> Self {
        self.effects.register(name, effect);
        self
    }

    /// The player's pawn after every order so far, as predicted.
    pub fn pawn(&self) -> Option<Pawn> {
        self.visit.as_ref().map(|visit| visit.prediction.pawn())
    }

    /// How many times the server's word has not been what was predicted.
    pub fn corrections(&self) -> u64 {
        self.corrections
    }

    /// Reads a bounded number of events, so that a flood cannot hold up the frame.
    fn receive(&mut self) -> Result<(), Error> {
        for _ in 0..MAX_QUEUED_DATAGRAMS {
            match self.link.poll() {
                None => break,
                Some(Event::Reliable(bytes)) => {
                    match (Bulletin::decode(&bytes).map_err(Error::Protocol)?, &mut self.visit) {
                        // A level is slow to load, so take no more than one in an update.
                        (Bulletin::Arrival(arrival), _) => return self.arrive(arrival),
                        (Bulletin::Changes(tick, changes), Some(visit)) => {
                            visit.follow(tick, changes, self.now, &mut self.controls)
                        }
                        _ => {}
                    }
                }
                Some(Event::Datagram(bytes)) => {
                    let snapshot = Snapshot::decode(&bytes).map_err(Error::Protocol)?;
                    self.corrections += u64::from(self.visit.as_mut().is_some_and(|visit| visit.confirm(snapshot)));
                }
                Some(_) => return Err(Error::Disconnected),
            }
        }
        Ok(())
    }

    /// Loads the level's solids. Its look waits until something is drawn.
    fn arrive(&mut self, arrival: Arrival) -> Result<(), Error> {
        let angles = arrival.snapshot.pawn.angles();
        let unedited = self.visit.take().filter(|_| arrival.is_edit).map(|visit| visit.level);
        let due = if unedited.is_some() { Due::Edit } else { Due::Level };
        // An editor may be half way through another save by now. When that is done, there will be another arrival.
        let level = Level::load(&*self.files, &arrival.file).or_else(|error| unedited.ok_or(error))?;
        let visit = self.visit.insert(Visit::begin(arrival, level, Arc::clone(&self.files), self.now));
        self.loader.due = self.loader.due.max(Some(due));
        if due == Due::Edit {
            visit.eye.take_cut();
        } else {
            self.controls.face(self.now, angles.pitch_degrees(), angles.yaw_degrees());
            self.discard_taps();
        }
        Ok(())
    }

    /// Outside a level, only what is still held matters.
    fn discard_taps(&mut self) {
        self.controls.command(self.now);
    }

    fn restage(&mut self, stage: &mut dyn Stage, screen: Screen) {
        let Some(visit) = self.visit.as_ref().filter(|_| self.loader.due.is_some()) else { return };
        self.loader.catch_up(visit, &self.effects, stage, |stage, percent| {
            let mut frame = Frame::default();
            frame.overlay.extend(self.overlay.mesh(stage, screen, Middle::Loading(visit.level.name().into(), percent)));
            stage.draw(&frame);
        });
        self.show_notices();
    }

    fn show_notices(&mut self) {
        self.overlay.set_notices(self.notices.iter().chain(self.loader.new_problems()).cloned().collect());
    }
}

impl ClientGame for Client {
    fn set_files(&mut self, files: Arc<dyn Files>) {
        self.files = files;
    }

    fn reload_look(&mut self) {
        self.loader.due.get_or_insert(Due::Edit);
    }

    fn set_preferences(&mut self, preferences: Preferences) {
        self.controls.preferences = preferences;
    }

    fn input(&mut self, at: Duration, input: Input) {
        self.controls.input(at, input);
    }

    fn update(&mut self, now: Duration) -> Result<(), GameError> {
        puffin::profile_function!();
        self.now = now;
        self.receive()?;
        match &mut self.visit {
            Some(visit) => visit.play(now, &mut self.controls, &mut *self.link),
            None => self.discard_taps(),
        }
        Ok(())
    }

    fn draw(&mut self, stage: &mut dyn Stage, screen: Screen) -> Result<(), GameError> {
        puffin::profile_function!();
        self.restage(stage, screen);
        let mut frame = Frame::default();
        if let Some(visit) = &mut self.visit {
            let (fraction, (pitch, yaw)) = (visit.fraction(self.now), self.controls.look());
            let yaw = yaw - visit.turn_degrees * (1.0 - fraction);
            // The eye is on its way from the last tick but one to the last, and what it rides on must be too.
            let moment = Moment {
                bodies: visit.solids.bodies(),
                ticks: visit.tick.0 as f64 - 1.0 + fraction,
                lights: &visit.lights,
            };
            self.loader.follow(&moment, &*visit.files, stage);
            let scenery = &self.loader.scenery;
            let view = Viewpoint::new(visit.eye.at(fraction, &visit.solids).as_vec3(), pitch as f32, yaw as f32);
            frame = scenery.frame(view.camera(), visit.tick.seconds() + fraction * TICK_SECONDS, &moment);
            Avatar::of(scenery).append_to(&mut frame, visit, view, fraction);
            self.effects.append_to(&mut frame, &mut visit.cues, scenery, stage);
            frame.camera.cut = visit.eye.take_cut();
        }
        let hud = self.visit.as_ref().map(|visit| Hud::of(visit, &self.controls.preferences));
        let middle = hud.map_or(Middle::Nothing, Middle::Hud);
        self.overlay.console.slide(self.now);
        frame.overlay.extend(self.overlay.mesh(stage, screen, middle));
        stage.draw(&frame);
        Ok(())
    }

    fn level(&self) -> Option<LevelId> {
        self.visit.as_ref().map(|visit| visit.prediction.confirmed().level)
    }

    fn set_notices(&mut self, notices: &[String]) {
        self.notices = notices.into();
        self.show_notices();
    }

    fn show_in_console(&mut self, event: ConsoleEvent) {
        self.overlay.console.take(event, self.now);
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
