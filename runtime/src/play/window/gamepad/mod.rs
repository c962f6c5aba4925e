//! What a gamepad's buttons and sticks mean, in the game and in the menu.

mod hardware;
#[cfg(test)]
mod tests;

use std::{mem, time::Duration};

use glam::Vec2;
use sconce_shared::Input;

pub use self::hardware::Hardware;
use crate::{
    play::menu::Press,
    settings::{PadButton, Sticks},
};

/// A stick this far out is taken to be at its rim, which not every one reaches in every direction.
const RIM: f32 = 0.95;
/// Turning goes by this power of the tilt, which leaves most of the travel for fine aim.
const TURN_CURVE: f32 = 2.0;
/// Rightwards and downwards, for a stick pushed right and ahead. There is less to look at up and down.
const TURN_SHARES: Vec2 = Vec2::new(1.0, -0.65);
/// The view does not spin on through a longer stall.
const LONGEST_STEP: Duration = Duration::from_millis(100);
/// How far the stick must tilt to move through a menu, and how soon and how often that repeats.
const MENU_TILT: f32 = 0.6;
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(90);

#[derive(Clone, Copy)]
pub enum PadEvent {
    Press(PadButton),
    Release(PadButton),
    /// This button cannot be bound.
    Start,
    /// The left stick is 0 and the right 1. Axis 0 is to the right and 1 is ahead.
    Tilt {
        stick: usize,
        axis: usize,
        value: f32,
    },
    Unplugged,
}

/// What the gamepad is working.
#[derive(Clone, Copy, PartialEq)]
pub enum Attention {
    Game,
    Menu,
    /// The menu waits for a button to bind.
    Binding,
    /// The window is not the player's concern.
    Elsewhere,
}

#[derive(Debug, PartialEq)]
pub enum Act {
    /// What Escape does.
    Escape,
    InMenu(Press),
    Bind(PadButton),
    /// A button's bind begins or ends.
    Hold(PadButton, bool),
    ReleaseAll,
    Steer(Input),
}

#[derive(Default)]
pub struct Gamepad {
    sticks: [Vec2; 2],
    /// The way that the cross is held.
    cross: Option<Press>,
    /// The way that the menu is being moved through, and when it next moves.
    repeat: Option<(Press, Duration)>,
    /// What the game was last told, and when.
    walk: Vec2,
    now: Duration,
}

impl Gamepad {
    pub fn take(&mut self, event: PadEvent, attention: Attention) -> Option<Act> {
        match (event, attention) {
            (PadEvent::Tilt { stick, axis, value }, _) => {
                self.sticks[stick][axis] = if value.is_finite() { value } else { 0.0 };
                None
            }
            (PadEvent::Unplugged, _) => {
                (self.sticks, self.cross) = Default::default();
                Some(Act::ReleaseAll)
            }
            (PadEvent::Release(button), _) => {
                self.cross.take_if(|way| Some(*way) == in_menu(button));
                Some(Act::Hold(button, false))
            }
            (_, Attention::Elsewhere) => None,
            (PadEvent::Start, _) => Some(Act::Escape),
            (PadEvent::Press(button), Attention::Game) => Some(Act::Hold(button, true)),
            (PadEvent::Press(button), Attention::Binding) => Some(Act::Bind(button)),
            (PadEvent::Press(button), Attention::Menu) => {
                let press = in_menu(button)?;
                if matches!(press, Press::Up | Press::Down | Press::Left | Press::Right) {
                    (self.cross, self.repeat) = (Some(press), Some((press, self.now + REPEAT_DELAY)));
                }
                Some(Act::InMenu(press))
            }
        }
    }

    /// What comes of the sticks and the cross being held as they are until `now`.
    pub fn hold_until(&mut self, now: Duration, attention: Attention, choices: Sticks) -> Vec<Act> {
        let seconds = now.saturating_sub(mem::replace(&mut self.now, now)).min(LONGEST_STEP).as_secs_f32();
        let [walk, turn] = if attention == Attention::Game { self.sticks } else { [Vec2::ZERO; 2] };
        let walk = shaped(walk, choices.dead_zone, 1.0);
        let turn = shaped(turn, choices.dead_zone, TURN_CURVE) * TURN_SHARES * choices.degrees_per_second * seconds;
        let acts = [
            (mem::replace(&mut self.walk, walk) != walk).then_some(Act::Steer(Input::Walk(walk))),
            (turn != Vec2::ZERO).then_some(Act::Steer(Input::Turn(turn))),
            self.repeated(attention == Attention::Menu).map(Act::InMenu),
        ];
        acts.into_iter().flatten().collect()
    }

    fn repeated(&mut self, is_in_menu: bool) -> Option<Press> {
        let Some(way) = self.cross.or_else(|| leaning(self.sticks[0])) else {
            self.repeat = None;
            return None;
        };
        let wait = match self.repeat {
            // A stick that was pushed before the menu opened must be let go first.
            _ if !is_in_menu => Duration::MAX,
            Some((last, due)) if last == way && self.now < due => return None,
            Some((last, _)) if last == way => REPEAT_INTERVAL,
            _ => REPEAT_DELAY,
        };
        self.repeat = Some((way, self.now.saturating_add(wait)));
        is_in_menu.then_some(way)
    }
}

/// Nothing inside the dead zone, and from its edge a smooth rise to 1. The zone is round, so no direction is favoured.
fn shaped(stick: Vec2, dead_zone: f32, curve: f32) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - dead_zone) / (RIM - dead_zone)).clamp(0.0, 1.0).powf(curve)
}

fn leaning(stick: Vec2) -> Option<Press> {
    let (tilt, ways) = if stick.x.abs() > stick.y.abs() {
        (stick.x, [Press::Left, Press::Right])
    } else {
        (stick.y, [Press::Down, Press::Up])
    };
    (tilt.abs() > MENU_TILT).then(|| ways[usize::from(tilt > 0.0)])
}

fn in_menu(button: PadButton) -> Option<Press> {
    Some(match button {
        PadButton::Up => Press::Up,
        PadButton::Down => Press::Down,
        PadButton::Left => Press::Left,
        PadButton::Right => Press::Right,
        PadButton::LeftBumper => Press::PageUp,
        PadButton::RightBumper => Press::PageDown,
        PadButton::A => Press::Accept,
        PadButton::B => Press::Back,
        PadButton::X => Press::Erase,
        _ => return None,
    })
}
