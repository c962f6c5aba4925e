//! Playing in one level of a server: taking its word, playing ticks ahead of it, and sending their commands.

mod clocks;
mod gauge;
mod prediction;

use std::time::Duration;

use sconce_net::Link;
use sconce_shared::message::{
    Arrival, Change, Inbox, MAX_LATE_TICKS, MAX_LEAD_TICKS, Message, Order, Status, WireError,
};
use sconce_shared::movement::Pawn;
use sconce_shared::{LevelId, TICK, Tick};

use self::clocks::{Horizon, Pacer};
pub(crate) use self::gauge::{Bar, GRAPH_TICKS, Gauge};
use self::prediction::Prediction;
use crate::controls::Controls;
use crate::society;
use crate::visit::{Record, Step, Visit};

/// The tick that is played is kept within this range of the horizon. Above it, news of movers would come too late.
const TICK_RANGE: [f64; 2] = [-1.5, 1.25];

pub(crate) struct Session {
    level: LevelId,
    inbox: Inbox,
    prediction: Prediction,
    /// For a server that does not wait.
    pacer: Option<Pacer>,
    horizon: Horizon,
    /// The pending orders must be played again, once for all that has come: because of late news of a body,
    is_stale: bool,
    /// or because of a wrong prediction, which makes the later ones wrong too.
    is_mistaken: bool,
    pub gauge: Gauge,
    /// The last tick played, and when it ended.
    tick: Tick,
    tick_end: Duration,
    sent_at: Duration,
}

/// All that a session acts on.
pub(crate) struct Play<'a> {
    pub visit: &'a mut Visit,
    pub controls: &'a mut Controls,
    pub link: &'a mut dyn Link,
    pub now: Duration,
}

fn in_ticks(time: Duration) -> f64 {
    time.div_duration_f64(TICK)
}

impl Session {
    pub fn new(Arrival { level, status, is_paced, .. }: &Arrival, now: Duration) -> Self {
        Self {
            level: *level,
            inbox: Inbox::new(*level, *status),
            prediction: Prediction::new(*status),
            pacer: is_paced.then(Pacer::default),
            horizon: Horizon::new(status.tick, in_ticks(now)),
            is_stale: false,
            is_mistaken: false,
            gauge: Gauge::default(),
            tick: status.tick,
            tick_end: now,
            sent_at: now,
        }
    }

    pub fn is_remote(&self) -> bool {
        self.pacer.is_some()
    }

    pub fn may_cheat(&self) -> bool {
        self.prediction.confirmed().may_cheat
    }

    /// Takes a datagram. True if the player was not where they were predicted to be.
    pub fn receive(&mut self, bytes: &[u8], play: &mut Play) -> Result<bool, WireError> {
        let Some(packet) = self.inbox.take(bytes)? else { return Ok(false) };
        let is_late = packet.steerings.iter().any(|steering| steering.since < self.tick);
        for steerings in packet.steerings.chunk_by(|a, b| a.since == b.since) {
            let changes = steerings.iter().map(|steering| Change::Course(steering.body, steering.course));
            play.visit.apply(Record::Changes(steerings[0].since, changes.collect()));
        }

        let (mut is_corrected, mut mistake) = (false, None);
        if let Some(snapshot) = packet.snapshot {
            let (status, known) = (snapshot.status, *self.prediction.confirmed());
            if status.tick > known.tick && status.orders_done >= known.orders_done {
                mistake = self.confirm(status, play);
                // Nobody tries to foresee a pick-up, a death, or the life after it.
                is_corrected = !self.is_mistaken
                    && mistake.is_some_and(|predicted| {
                        !predicted.moves_like(&status.pawn) && predicted.is_dead() == status.pawn.is_dead()
                    });
            }
            self.gauge.note(status.tick, Bar { bytes: bytes.len(), is_corrected });
            play.visit.apply(Record::Actors(status.tick, snapshot.actors));
        }
        self.is_mistaken |= mistake.is_some();
        self.is_stale |= is_late;
        Ok(is_corrected)
    }

    fn confirm(&mut self, status: Status, play: &mut Play) -> Option<Pawn> {
        let made_up = status.orders_done.saturating_sub(self.prediction.orders_given());
        self.horizon.note_snapshot(status.tick, in_ticks(play.now));
        match &mut self.pacer {
            Some(pacer) => {
                pacer.note_status(&status);
                // The server has played those ticks without this client, so it need not.
                self.pass(made_up.min(self.ticks_due(play.now).into()) as u32);
            }
            // The server has lost time, and its movers would be seen to jump ahead.
            None if self.tick > status.tick.after(MAX_LEAD_TICKS) => self.tick = status.tick,
            None => {}
        }
        if status.health != play.visit.health {
            play.visit.apply(Record::Health(status.health));
        }
        let delay_ticks = status.tick.0 as f64 - self.horizon.at(in_ticks(play.now));
        (self.gauge.round_trip, self.gauge.buffer_ticks) =
            (play.link.round_trip(), [delay_ticks.round() as i32, status.spare_orders]);
        self.prediction.confirm(status)
    }

    /// Takes what changed in the level during a tick.
    pub fn follow(&mut self, tick: Tick, changes: Vec<Change>, play: &mut Play) {
        let mut has_moved = false;
        for change in &changes {
            match *change {
                Change::Body(..) | Change::Course(..) | Change::Gone(_) => has_moved = true,
                Change::Face(yaw) => play.controls.face(play.now, 0.0, yaw.into()),
                _ if play.controls.is_automatic => {}
                _ => society::line_of(change)
                    .into_iter()
                    .for_each(|line| tracing::info!(target: "chat", "{}", line.text())),
            }
        }
        play.visit.apply(Record::Changes(tick, changes));
        self.is_stale |= has_moved && tick < self.tick;
    }

    fn replay(&mut self, play: &mut Play) {
        if let Some(angles) = self.prediction.replay(&play.visit.pawn, &mut play.visit.solids) {
            play.controls.face(play.now, angles.pitch_degrees(), angles.yaw_degrees());
        }
        if self.prediction.pawn() != play.visit.pawn {
            play.visit.apply(Record::Shift(self.prediction.pawn()));
        }
    }

    /// Plays each tick that has ended by now, tells the server, and brings the visit to the present.
    pub fn play(&mut self, play: &mut Play) {
        let now = play.now;
        self.horizon.advance(in_ticks(now));
        if std::mem::take(&mut self.is_stale) | std::mem::take(&mut self.is_mistaken) {
            self.replay(play);
        }
        // A local server has kept no time for ticks later than this, and a remote one starts with the first that comes.
        let kept_ticks = if self.is_remote() && self.prediction.orders_given() == 0 { 1 } else { MAX_LATE_TICKS };
        if let skipped @ 1.. = self.ticks_due(now).saturating_sub(kept_ticks) {
            self.pass(skipped);
            self.pacer.iter_mut().for_each(|pacer| *pacer = Pacer::default());
        }
        // What was pressed in ticks that are skipped acts in the next one.
        play.controls.catch_up(self.tick_end);

        let given = self.prediction.orders_given();
        while self.next_tick_end() <= now && !self.prediction.is_full() {
            self.tick_end = self.next_tick_end();
            self.play_tick(play);
        }
        if self.prediction.orders_given() != given || self.sent_at + 2 * TICK <= now {
            self.send(play);
        }

        let length = self.next_tick_end().saturating_sub(self.tick_end).max(TICK / 2);
        let (fraction, view_ticks) =
            (now.saturating_sub(self.tick_end).div_duration_f64(length), self.horizon.at(in_ticks(now)));
        play.visit.seek(fraction.min(1.0), view_ticks);
        play.controls.see(now, view_ticks);
    }

    /// Carries out a cheat at once, and tells the server.
    pub fn cheat(&mut self, order: Order, play: &mut Play) {
        self.prediction.give(order, &mut play.visit.solids);
        play.visit.apply(Record::Shift(self.prediction.pawn()));
        // A script may give any number at once, and a remote server would take that for a flood.
        if !self.is_remote() {
            self.send(play);
        }
    }

    fn play_tick(&mut self, play: &mut Play) {
        let (time, (command, view_ticks)) = (in_ticks(self.tick_end), play.controls.command(self.tick_end));
        self.tick = match self.tick.0 as f64 + 1.0 - self.horizon.at(time) {
            _ if !self.is_remote() => self.tick.after(1),
            lead if lead > TICK_RANGE[1] => self.tick,
            lead if lead < TICK_RANGE[0] => self.tick.after(1.0_f64.max(-lead.round()) as u64),
            _ => self.tick.after(1),
        };
        let stride = self.prediction.give(Order::Move(command.seeing(self.tick, view_ticks)), &mut play.visit.solids);
        if let Some(pacer) = &mut self.pacer {
            pacer.note_order(self.prediction.orders_given(), time, in_ticks(play.now));
        }

        let (pawn, (pitch, yaw)) = (self.prediction.pawn(), play.controls.look());
        if stride.teleporter.is_some() {
            play.controls.turn_at_once(pawn.angles());
        } else if stride.turn_degrees != 0.0 {
            play.controls.face(play.now, pitch, yaw + stride.turn_degrees);
        }
        let shot = stride.shot_from.map(|eye| (eye, command.angles));
        let (tick, view_ticks) = (self.tick, self.horizon.at(time));
        let (stair_height, turn_degrees) = (stride.stair_height, stride.turn_degrees);
        play.visit.apply(Record::Step(Step { tick, view_ticks, pawn, stair_height, turn_degrees, shot }));
    }

    fn next_tick_end(&self) -> Duration {
        let Some(pacer) = &self.pacer else { return self.tick_end + TICK };
        let length = pacer.tick_length(self.prediction.orders_given(), in_ticks(self.tick_end));
        let change = TICK.mul_f64(length.abs().min(MAX_LATE_TICKS.into()));
        if length < 0.0 { self.tick_end.saturating_sub(change) } else { self.tick_end + change }
    }

    fn ticks_due(&self, now: Duration) -> u32 {
        u32::try_from(now.saturating_sub(self.tick_end).as_nanos() / TICK.as_nanos()).unwrap_or(u32::MAX)
    }

    fn pass(&mut self, ticks: u32) {
        self.tick = self.tick.after(ticks.into());
        self.tick_end += TICK * ticks;
    }

    fn send(&mut self, play: &mut Play) {
        let datagrams = self.prediction.unheard(self.level, self.inbox.receipt());
        datagrams.iter().for_each(|orders| play.link.send_datagram(&orders.encode()));
        self.sent_at = play.now;
    }
}
