//! Sound, through kira: a [`Mixer`] plays what the client asks for, on the system's device or on any other backend.

mod channel;
mod clips;
mod decode;
mod mixer;
mod output;
#[cfg(test)]
mod tests;

use anyhow::Result;

use self::mixer::Mixer;
use self::output::Output;
use crate::play::Click;

/// A mixer on the system's sound device.
pub type Device = Mixer<Output>;

impl Device {
    /// `None` if there is none, and then the game is silent.
    pub fn open() -> Option<Self> {
        Self::new(()).inspect_err(|error| tracing::debug!("there is no sound: {error:#}")).ok()
    }
}

/// The device that a game would play on, in words.
pub fn describe_device() -> Result<String> {
    Ok(Device::new(())?.backend().description.clone())
}

impl Click {
    fn file(self) -> &'static str {
        match self {
            Self::Move => "sound/menu/move.wav",
            Self::Accept => "sound/menu/accept.wav",
            Self::Back => "sound/menu/back.wav",
        }
    }
}
