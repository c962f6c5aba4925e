//! What a pawn is told to do for one tick.

use serde::{Deserialize, Serialize};

use crate::{Angles, Button, Tick};

/// A set of [`Button`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(u16);

impl Buttons {
    /// This set with a button in it.
    pub fn with(self, button: Button) -> Self {
        Self(self.0 | 1 << button as u16)
    }

    /// This set without a button.
    pub fn without(self, button: Button) -> Self {
        Self(self.0 & !(1 << button as u16))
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
    /// The low bits of the tick that it is for, which says where the movers are.
    tick: u16,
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

    /// Whether a button acts in this tick. A tap shorter than a tick acts for the whole of it.
    pub fn acts(&self, button: Button) -> bool {
        self.held.contains(button) || self.pressed.contains(button)
    }

    /// Whether it only looks.
    pub fn is_idle(&self) -> bool {
        (self.held, self.pressed) == Default::default()
    }

    /// The same, for a tick.
    pub fn for_tick(self, tick: Tick) -> Self {
        Self { tick: tick.0 as u16, ..self }
    }

    /// The tick that it is for, given one within some minutes of that.
    pub fn tick_near(&self, known: Tick) -> Tick {
        Tick(known.0.saturating_add_signed(self.tick.wrapping_sub(known.0 as u16).cast_signed().into()))
    }

    /// 1, -1 or 0, for two buttons that pull opposite ways.
    pub(crate) fn axis(&self, positive: Button, negative: Button) -> f64 {
        f64::from(self.acts(positive)) - f64::from(self.acts(negative))
    }
}
