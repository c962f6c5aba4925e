//! The player's stay in one level.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use sconce_formats::{Files, Level};
use sconce_net::Link;
use sconce_shared::collision::Solids;
use sconce_shared::message::{Arrival, Change, MAX_LATE_TICKS, MAX_LEAD_TICKS, Message, Order, Snapshot};
use sconce_shared::{Button, Command, Hint, TICK, Tick};

use crate::avatar::{Gait, Shots};
use crate::controls::Controls;
use crate::effects::Cues;
use crate::eye::{Eye, true_eye};
use crate::prediction::Prediction;

/// How long a message stays on screen.
const READING_TICKS: u64 = 120;

pub(crate) struct Visit {
    pub level: Level,
    pub files: Arc<dyn Files>,
    /// As in [`Change::Light`].
    pub lights: BTreeMap<u32, f32>,
    /// What the level last said to the player, and when that is taken down.
    pub message: Option<(String, Tick)>,
    /// What the use key would do.
    pub hint: Option<Hint>,
    /// How far to the left the last tick turned the view.
    pub turn_degrees: f64,
    pub cheats: bool,
    pub prediction: Prediction,
    pub eye: Eye,
    pub gait: Gait,
    pub shots: Shots,
    pub cues: Cues,
    pub solids: Solids,
    /// The last tick played.
    pub tick: Tick,
    /// When that tick ended.
    tick_end: Duration,
    sent_at: Duration,
}

impl Visit {
    pub fn begin(arrival: Arrival, level: Level, files: Arc<dyn Files>, now: Duration) -> Self {
        puffin::profile_function!();
        let Arrival { cheats, bodies, lights, hint, snapshot, .. } = arrival;
        let solids = Solids::new(&level.models, bodies, snapshot.tick);
        let (prediction, eye) = (Prediction::new(snapshot), Eye::new(&snapshot.pawn));
        let (tick, gait, shots) = (snapshot.tick, Gait::new(&snapshot.pawn), Shots::default());
        Self {
            level,
            files,
            lights: lights.into_iter().collect(),
            message: None,
            hint,
            turn_degrees: 0.0,
            cheats,
            prediction,
            eye,
            gait,
            shots,
            cues: Cues::default(),
            solids,
            tick,
            tick_end: now,
            sent_at: now,
        }
    }

    /// Takes the server's word. True if it was not as predicted.
    pub fn confirm(&mut self, snapshot: Snapshot) -> bool {
        let before = self.prediction.pawn();
        let corrected = self.prediction.confirm(snapshot, &mut self.solids);
        // The server has lost time, and its movers would be seen to jump ahead.
        let confirmed = self.prediction.confirmed().tick;
        if confirmed == snapshot.tick && self.tick > confirmed.after(MAX_LEAD_TICKS) {
            self.tick = confirmed;
        }
        self.eye.shift(&before, &self.prediction.pawn());
        corrected
    }

    /// Takes what changed in the level during a tick.
    pub fn follow(&mut self, tick: Tick, changes: Vec<Change>, now: Duration, controls: &mut Controls) {
        let mut has_moved = false;
        for change in changes {
            match change {
                Change::Body(id, body) => {
                    self.solids.set_body(id, tick, body);
                    has_moved = true;
                }
                Change::Course(id, course) => {
                    self.solids.set_course(id, tick, course);
                    has_moved = true;
                }
                Change::Gone(id) => {
                    self.solids.remove_body(id);
                    has_moved = true;
                }
                // It starts from its beginning, however late the news, and no server can have it wait for long.
                Change::Cue(cue) => self.cues.begin(cue, tick.clamp(self.tick, self.tick.after(MAX_LATE_TICKS.into()))),
                Change::Light(entity, brightness) => drop(self.lights.insert(entity, brightness)),
                Change::Message(text) => self.message = Some((text, self.tick.after(READING_TICKS))),
                Change::Hint(hint) => self.hint = hint,
                Change::Face(yaw) => controls.face(now, 0.0, yaw.into()),
                _ => {}
            }
        }
        if has_moved && tick < self.tick {
            let before = self.prediction.pawn();
            self.prediction.replay(&mut self.solids);
            self.eye.shift(&before, &self.prediction.pawn());
        }
    }

    /// Plays each tick that has ended by `now`, and tells the server.
    pub fn play(&mut self, now: Duration, controls: &mut Controls, link: &mut dyn Link) {
        // The server has kept no time for ticks later than this. What was pressed in them acts in the next one.
        let due = now.saturating_sub(self.tick_end).as_nanos() / TICK.as_nanos();
        let skipped = u32::try_from(due).unwrap_or(u32::MAX).saturating_sub(MAX_LATE_TICKS);
        self.pass(skipped);
        controls.catch_up(self.tick_end);

        self.message.take_if(|(_, until)| self.tick >= *until);
        let first = self.tick;
        while self.tick_end + TICK <= now && !self.prediction.is_full() {
            self.pass(1);
            self.play_tick(controls.command(self.tick_end));
            if self.turn_degrees != 0.0 {
                let (pitch, yaw) = controls.look();
                controls.face(now, pitch, yaw + self.turn_degrees);
            }
        }
        if self.tick != first || self.sent_at + TICK <= now {
            self.send(link);
            self.sent_at = now;
        }
    }

    /// Carries out a cheat at once, and tells the server.
    pub fn cheat(&mut self, order: Order, link: &mut dyn Link) {
        let before = self.prediction.pawn();
        self.prediction.give(order, &mut self.solids);
        self.eye.shift(&before, &self.prediction.pawn());
        self.send(link);
    }

    /// How far `now` is into the tick that has yet to be played, from 0 to 1.
    pub fn fraction(&self, now: Duration) -> f64 {
        now.saturating_sub(self.tick_end).div_duration_f64(TICK).min(1.0)
    }

    fn play_tick(&mut self, command: Command) {
        let before = self.prediction.pawn();
        let stride = self.prediction.give(Order::Move(command.for_tick(self.tick)), &mut self.solids);
        let after = self.prediction.pawn();
        self.eye.follow(&before, &after, stride);
        self.turn_degrees = stride.turn_degrees;
        self.gait.follow(&after);
        if command.acts(Button::Attack) && !after.is_flying() {
            self.shots.pull_trigger(self.tick, true_eye(&after), command.angles, &self.solids);
        }
    }

    fn pass(&mut self, ticks: u32) {
        self.tick = self.tick.after(ticks.into());
        self.tick_end += TICK * ticks;
    }

    fn send(&self, link: &mut dyn Link) {
        self.prediction.unconfirmed().iter().for_each(|orders| link.send_datagram(&orders.encode()));
    }
}
