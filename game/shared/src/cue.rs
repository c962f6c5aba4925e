//! What a server has its clients show and play. None of it changes the game.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// An effect that happens once, and runs its course on each client. One whose name a client does not know is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cue {
    /// Which effect: one of the constants here, or a mod's.
    pub name: String,
    /// Where, in units.
    pub origin: Vec3,
    /// Which way it points. Of unit length, or zero.
    pub direction: Vec3,
    /// How much of it there is. 1 is the usual.
    pub strength: f32,
}

impl Cue {
    /// A fireball. At strength 1 it is a barrel's, which harms within about 190 units.
    pub const EXPLOSION: &str = "explosion";
    /// Sprays along the direction, in the order of a `target_splash`'s `sounds`, from 1.
    pub const SPLASHES: [&str; 6] = ["sparks", "water", "mud", "slime", "lava", "blood"];
    /// Every view shakes for half a second, wherever it is. A longer quake is sent again as often as that.
    pub const QUAKE: &str = "quake";

    /// The [`Aura`](crate::Aura) of a sconce that burns.
    pub const FLAME: &str = "flame";
    /// That of a flare, which dies down by [`FLARE_SECONDS`](Self::FLARE_SECONDS).
    pub const FLARE: &str = "flare";
    /// How long a flare burns.
    pub const FLARE_SECONDS: f32 = 25.0;
    /// That of a rocket: its fire and its smoke. Its strength is its speed, in thousands of units a second.
    pub const EXHAUST: &str = "exhaust";
    /// That of a sentry's shot.
    pub const BOLT: &str = "bolt";
    /// The fire at a muzzle.
    pub const FLASH: &str = "flash";

    /// One of the usual strength, which points up.
    pub fn new(name: &str, origin: Vec3) -> Self {
        Self { name: name.into(), origin, direction: Vec3::Z, strength: 1.0 }
    }

    /// Sets the direction.
    pub fn towards(self, direction: Vec3) -> Self {
        Self { direction: direction.normalize_or_zero(), ..self }
    }

    /// Sets the strength.
    pub fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.origin.is_finite() && self.direction.is_finite() && self.strength.is_finite()
    }
}

/// A file to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sound {
    /// Its name on the search path.
    pub file: String,
    /// From 0 to 1.
    pub volume: f32,
    /// How quickly it fades with distance. 1 is the usual, and at 0 it is heard everywhere.
    pub attenuation: f32,
}

impl Sound {
    /// As a level names it: under `sound/`, and a WAV unless it says otherwise.
    pub fn new(name: &str, volume: f32, attenuation: f32) -> Self {
        let name = name.trim().replace('\\', "/").to_lowercase();
        let ending = if name.contains('.') { "" } else { ".wav" };
        let file = format!("sound/{:.255}{ending}", name.trim_start_matches("sound/"));
        Self { file, volume: volume.clamp(0.0, 1.0), attenuation: attenuation.max(0.0) }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.volume.is_finite() && self.attenuation.is_finite()
    }
}

/// What the use key would do now. The client names the key: "Press E to open".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// The words after "to".
    pub verb: String,
    /// It acts for as long as the key is down: "Hold E to open".
    pub is_held: bool,
}

impl Hint {
    /// For a key that is pressed or held.
    pub fn new(verb: &str, is_held: bool) -> Self {
        Self { verb: verb.into(), is_held }
    }
}
