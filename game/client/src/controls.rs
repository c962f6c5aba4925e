//! Turns timestamped input into one command a tick.
//!
//! An input counts in the tick that its time falls in, however late that tick is played. A button acts in each tick
//! that ends with it down, so a hold of a given length lasts the same number of ticks wherever it begins.

use std::collections::VecDeque;
use std::time::Duration;

use glam::DVec2;
use sconce_shared::{Angles, Button, Buttons, Command, Input, Preferences};

/// At a sensitivity of 1, as in Quake II.
const DEGREES_PER_COUNT: f64 = 0.022;

#[derive(Default)]
pub(crate) struct Controls {
    pub preferences: Preferences,
    /// A bot works them, so there is nobody to read the chat.
    pub is_automatic: bool,
    pitch: f64,
    yaw: f64,
    /// What has happened since the last command's tick ended.
    changes: VecDeque<(Duration, Change)>,
    /// The next command, as far as `changes` have been applied to it.
    next: Command,
    /// The moment at which the other players were being shown, as far as that too.
    view_ticks: f64,
    /// Both, as they were when the trigger was pulled in this tick. What the mouse does after that must not spoil a shot.
    aim: Option<(Angles, f64)>,
}

enum Change {
    Press(Button),
    Release(Button),
    Walk(DVec2),
    Face(Angles),
    See(f64),
}

impl Controls {
    /// The (pitch, yaw) in degrees after every input so far. The view does not wait for a tick.
    pub fn look(&self) -> (f64, f64) {
        (self.pitch, self.yaw)
    }

    pub fn input(&mut self, at: Duration, input: Input) {
        match input {
            Input::Press(button) => self.changes.push_back((at, Change::Press(button))),
            Input::Release(button) => self.changes.push_back((at, Change::Release(button))),
            Input::Look(counts) if counts.is_finite() => {
                self.turn(at, counts.as_dvec2() * DEGREES_PER_COUNT * f64::from(self.preferences.sensitivity));
            }
            Input::Turn(degrees) if degrees.is_finite() => self.turn(at, degrees.as_dvec2()),
            Input::Walk(stick) if stick.is_finite() => self.changes.push_back((at, Change::Walk(stick.as_dvec2()))),
            _ => {}
        }
    }

    /// Rightwards and downwards.
    fn turn(&mut self, at: Duration, degrees: DVec2) {
        let down = if self.preferences.inverts_look { -degrees.y } else { degrees.y };
        self.face(at, self.pitch + down, self.yaw - degrees.x);
    }

    pub fn face(&mut self, at: Duration, pitch: f64, yaw: f64) {
        self.pitch = pitch.clamp(-Angles::MAX_PITCH_DEGREES, Angles::MAX_PITCH_DEGREES);
        self.yaw = yaw.rem_euclid(360.0);
        self.changes.push_back((at, Change::Face(Angles::from_degrees(self.pitch, self.yaw))));
    }

    /// For a turn that the game makes at the end of the tick that was last played. Later ticks know nothing of how the
    /// player faced before it.
    pub fn turn_at_once(&mut self, angles: Angles) {
        (self.pitch, self.yaw, self.next.angles) = (angles.pitch_degrees(), angles.yaw_degrees(), angles);
        self.changes.retain(|(_, change)| !matches!(change, Change::Face(_)));
    }

    /// From `at`, the other players are shown as they were at `view_ticks`.
    pub fn see(&mut self, at: Duration, view_ticks: f64) {
        self.changes.push_back((at, Change::See(view_ticks)));
    }

    /// Applies what happened before `time` to the next command.
    pub fn catch_up(&mut self, time: Duration) {
        while let Some((_, change)) = self.changes.pop_front_if(|(at, _)| *at < time) {
            let Command { angles, held, pressed, .. } = &mut self.next;
            match change {
                Change::Press(button) if held.contains(button) => {}
                Change::Press(button) => (*held, *pressed) = (held.with(button), pressed.with(button)),
                Change::See(view_ticks) => self.view_ticks = view_ticks,
                Change::Release(button) => *held = held.without(button),
                Change::Walk(stick) => self.next = self.next.pushing(stick),
                Change::Face(towards) => *angles = towards,
            }
            let has_fired = self.next.pressed.contains(Button::Attack);
            self.aim = self.aim.or(has_fired.then_some((self.next.angles, self.view_ticks)));
        }
    }

    /// The command for the tick that ends at `end`, and the moment at which its player saw the others.
    pub fn command(&mut self, end: Duration) -> (Command, f64) {
        self.catch_up(end);
        let (mut command, view_ticks) = (self.next, self.aim.map_or(self.view_ticks, |(_, view_ticks)| view_ticks));
        command.angles = self.aim.take().map_or(command.angles, |(angles, _)| angles);
        self.next.pressed = Buttons::default();
        (command, view_ticks)
    }
}
