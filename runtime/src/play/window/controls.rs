//! Turns keys going down and up into the commands that are bound to them.

use std::collections::{BTreeSet, HashMap};

use winit::{
    event::{ElementState, MouseButton},
    keyboard::KeyCode,
};

use crate::{
    script::words,
    settings::{Key, PadButton, Settings},
};

/// Something that goes down and up. Two of them may be the same [`Key`], as the Ctrl keys are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Control {
    Key(KeyCode),
    Mouse(MouseButton),
    Wheel { upwards: bool },
    Pad(PadButton),
}

/// The controls that are down, each with the commands that undo it: those of its bind as it was when it went down.
#[derive(Default)]
pub struct Controls {
    held: HashMap<Control, Vec<String>>,
}

impl Controls {
    /// The line of commands to run, if there is one.
    pub fn change(&mut self, control: Control, state: ElementState, settings: &Settings) -> Option<String> {
        if !state.is_pressed() {
            let mut releases = self.held.remove(&control)?;
            // Two keys share each direction, and letting go of one must not stop the other.
            releases.retain(|release| !self.held.values().flatten().any(|other| other == release));
            return Some(releases.join(";"));
        }
        let line = settings.binds().get(&control.key()?).filter(|_| !self.held.contains_key(&control))?;
        let commands = words::split(line).unwrap_or_default();
        let releases =
            commands.iter().filter_map(|words| Some(format!("-{}", words[0].strip_prefix('+')?.to_lowercase())));
        self.held.insert(control, releases.collect());
        Some(line.clone())
    }

    /// The line that lets go of everything, for when the releases will go elsewhere.
    pub fn release_all(&mut self) -> String {
        let releases: BTreeSet<_> = self.held.drain().flat_map(|(_, releases)| releases).collect();
        Vec::from_iter(releases).join(";")
    }
}

impl Control {
    pub fn key(self) -> Option<Key> {
        match self {
            Self::Key(code) => Key::on_keyboard(code),
            Self::Mouse(button) => Key::on_mouse(button),
            Self::Wheel { upwards } => Some(if upwards { Key::WHEEL_UP } else { Key::WHEEL_DOWN }),
            Self::Pad(button) => Some(Key::on_pad(button)),
        }
    }
}
