//! What a pawn is told to do for one tick.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{Angles, Button, Tick};

const VIEW_STEPS_PER_TICK: f64 = 32.0;
/// From the middle of a stick to its rim.
const STICK_STEPS: f64 = 127.0;

/// A set of [`Button`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(pub(crate) u16);

impl Buttons {
    /// This set with a button in it.
    pub fn with(self, button: Button) -> Self {
        Self(self.0 | 1 << button as u16)
    }

    /// This set without a button.
    pub fn without(self, button: Button) -> Self {
        Self(self.0 & !(1 << button as u16))
    }

    /// The buttons that are in either.
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether a button is in it.
    pub fn contains(self, button: Button) -> bool {
        self.with(button) == self
    }
}

/// One tick's worth of intent, from a player or anything else. It says nothing of duration or speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Command {
    /// Which way to look.
    pub angles: Angles,
    /// The buttons that are down as the tick ends.
    pub held: Buttons,
    /// The buttons that went down during the tick, even if they came up again.
    pub pressed: Buttons,
    /// How far a stick is pushed: to the right, and ahead.
    #[serde(default)]
    pub(crate) stick: [i8; 2],
    /// The low bits of the tick that it is for, which says where the movers are.
    tick: u16,
    /// How long before that tick its player was seeing the others, as they fired.
    view_lag: i16,
}

impl Command {
    /// A command that only looks.
    pub fn looking(angles: Angles) -> Self {
        Self { angles, ..Self::default() }
    }

    /// The same, with a button held.
    pub fn holding(self, button: Button) -> Self {
        Self { held: self.held.with(button), ..self }
    }

    /// The same, with a stick pushed to the right and ahead, each from -1 to 1. It adds to the buttons that move.
    pub fn pushing(self, stick: DVec2) -> Self {
        Self { stick: (stick.clamp_length_max(1.0) * STICK_STEPS).round().as_i8vec2().into(), ..self }
    }

    /// How hard it asks to go to the right, and ahead, each from -1 to 1.
    pub fn effort(&self) -> DVec2 {
        let keys = DVec2::new(self.axis(Button::MoveRight, Button::MoveLeft), self.axis(Button::Forward, Button::Back));
        (keys + DVec2::from(self.stick.map(f64::from)) / STICK_STEPS).clamp(DVec2::NEG_ONE, DVec2::ONE)
    }

    /// Whether a button acts in this tick. A tap shorter than a tick acts for the whole of it.
    pub fn acts(&self, button: Button) -> bool {
        self.held.contains(button) || self.pressed.contains(button)
    }

    /// Whether it only looks.
    pub fn is_idle(&self) -> bool {
        (self.held, self.pressed, self.stick) == Default::default()
    }

    /// The same, for a tick.
    pub fn for_tick(self, tick: Tick) -> Self {
        Self { tick: tick.0 as u16, ..self }
    }

    /// The tick that it is for, given one within some minutes of that.
    pub fn tick_near(&self, known: Tick) -> Tick {
        Tick(known.0.saturating_add_signed(self.tick.wrapping_sub(known.0 as u16).cast_signed().into()))
    }

    /// The same, for a tick, from a player who saw the others as they were at the moment `view_ticks`.
    pub fn seeing(self, tick: Tick, view_ticks: f64) -> Self {
        // It matters only to a shot, and otherwise would only cost bits.
        let lag_ticks = if self.acts(Button::Attack) { tick.0 as f64 - view_ticks } else { 0.0 };
        Self { view_lag: (lag_ticks * VIEW_STEPS_PER_TICK).round() as i16, ..self.for_tick(tick) }
    }

    /// That moment, given a tick within some minutes of it.
    pub fn view_ticks_near(&self, known: Tick) -> f64 {
        self.tick_near(known).0 as f64 - f64::from(self.view_lag) / VIEW_STEPS_PER_TICK
    }

    /// The likeliest command to follow it: the same, a tick later, with nothing newly pressed.
    pub fn repeated(self) -> Self {
        Self { tick: self.tick.wrapping_add(1), pressed: Buttons::default(), ..self }
    }

    pub(crate) fn to_words(self) -> [u16; 7] {
        let [pitch, yaw] = self.angles.steps().map(i16::cast_unsigned);
        let stick = u16::from_le_bytes(self.stick.map(i8::cast_unsigned));
        [pitch, yaw, self.held.0, self.pressed.0, stick, self.tick, self.view_lag.cast_unsigned()]
    }

    pub(crate) fn from_words([pitch, yaw, held, pressed, stick, tick, view_lag]: [u16; 7]) -> Self {
        let angles = Angles::from_steps([pitch, yaw].map(u16::cast_signed));
        let stick = stick.to_le_bytes().map(u8::cast_signed);
        Self { angles, held: Buttons(held), pressed: Buttons(pressed), stick, tick, view_lag: view_lag.cast_signed() }
    }

    /// 1, -1 or 0, for two buttons that pull opposite ways.
    pub(crate) fn axis(&self, positive: Button, negative: Button) -> f64 {
        f64::from(self.acts(positive)) - f64::from(self.acts(negative))
    }
}
