//! The system's gamepads, through gilrs. Whichever is touched counts, and any may be plugged in at any time.

use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

use super::PadEvent;
use crate::settings::PadButton;

/// How far a trigger is pulled when it counts as pressed, and let back when it counts as released.
const TRIGGER_TRAVEL: [f32; 2] = [0.4, 0.3];

/// On a system that cannot have gamepads, it has nothing to report.
pub struct Hardware(Option<Gilrs>);

impl Hardware {
    pub fn open() -> Self {
        let [pressed, released] = TRIGGER_TRAVEL;
        let gilrs = GilrsBuilder::new().with_force_feedback(false).set_axis_to_btn(pressed, released).build();
        Self(gilrs.inspect_err(|error| tracing::debug!("there will be no gamepad: {error}")).ok())
    }

    /// The next thing that has happened, if anything has.
    pub fn poll(&mut self) -> Option<PadEvent> {
        let gilrs = self.0.as_mut()?;
        std::iter::from_fn(|| gilrs.next_event()).find_map(|event| match event.event {
            EventType::ButtonPressed(Button::Start, _) => Some(PadEvent::Start),
            EventType::ButtonPressed(button, _) => Some(PadEvent::Press(ours(button)?)),
            EventType::ButtonReleased(button, _) => Some(PadEvent::Release(ours(button)?)),
            EventType::AxisChanged(axis, value, _) => {
                let axes = [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];
                let index = axes.iter().position(|&known| known == axis)?;
                Some(PadEvent::Tilt { stick: index / 2, axis: index % 2, value })
            }
            EventType::Disconnected => Some(PadEvent::Unplugged),
            _ => None,
        })
    }
}

fn ours(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::A,
        Button::East => PadButton::B,
        Button::West => PadButton::X,
        Button::North => PadButton::Y,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Back,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}
