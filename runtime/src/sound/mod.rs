//! Sound, through kira.

/// The system's sound device.
pub struct Device;

impl Device {
    /// `None` if there is none, and then the game is silent.
    pub fn open() -> Option<Self> {
        None
    }
}

impl sconce_shared::Speakers for Device {}
