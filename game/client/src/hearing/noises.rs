//! What has made a noise in a level, and has yet to be played.

use glam::Vec3;
use sconce_shared::{BodyId, Cue, Sound};

/// Of each kind. No more could be heard at once, and a client that has no speakers never takes any.
const MAX_WAITING: usize = 128;
/// Longer than any that [`Sound::new`] makes.
const MAX_NAME_BYTES: usize = 320;
/// How far the pitch of a sound that is heard again and again strays, so that no two are quite alike.
const PITCH_SPREAD: f32 = 0.04;

/// Each cue that is heard, with its sound, its volume at the usual strength, and its attenuation.
const CUES: [(&str, &str, f32, f32); 8] = [
    (Cue::EXPLOSION, "effects/explosion", 1.0, 0.5),
    (Cue::QUAKE, "effects/quake", 1.0, 0.0),
    (Cue::SPLASHES[0], "effects/sparks", 0.8, 2.0),
    (Cue::SPLASHES[1], "effects/splash", 0.5, 2.0),
    (Cue::SPLASHES[2], "effects/splat", 0.8, 2.0),
    (Cue::SPLASHES[3], "effects/splat", 0.8, 2.0),
    (Cue::SPLASHES[4], "effects/splat", 0.8, 2.0),
    (Cue::SPLASHES[5], "effects/splat", 0.6, 2.0),
];

#[derive(Default)]
pub(crate) struct Noises {
    pub(super) waiting: Vec<Noise>,
    pub(super) steps: Vec<Footstep>,
    has_been_heard: bool,
}

pub(super) struct Noise {
    pub sound: Sound,
    /// `None` if it is the player's own.
    pub origin: Option<Vec3>,
    /// What makes it, which is not in its way.
    pub body: Option<BodyId>,
    /// How far its pitch may stray to either side, as a share.
    pub pitch_spread: f32,
}

pub(super) struct Footstep {
    pub origin: Vec3,
    pub weight: f32,
}

impl Noises {
    /// From a place, or else from the player themselves.
    pub fn play(&mut self, sound: Sound, origin: Option<Vec3>) {
        if self.waiting.len() < MAX_WAITING && sound.file.len() <= MAX_NAME_BYTES {
            // A level's own sounds may be speech, or notes.
            let is_varied = ["sound/weapons/", "sound/effects/"].iter().any(|folder| sound.file.starts_with(folder));
            let noise = Noise::new(sound, origin);
            self.waiting.push(if is_varied { noise.varied() } else { noise });
        }
    }

    /// A foot has come down here, with a weight of about 1 for a running player.
    pub fn footstep(&mut self, origin: Vec3, weight: f32) {
        if self.steps.len() < MAX_WAITING {
            self.steps.push(Footstep { origin, weight });
        }
    }

    /// Plays what goes with an effect, if anything does.
    pub fn cue(&mut self, cue: &Cue) {
        if let Some(&(_, name, volume, attenuation)) = CUES.iter().find(|(name, ..)| *name == cue.name) {
            self.play(Sound::new(name, volume * cue.strength.max(0.0).sqrt(), attenuation), Some(cue.origin));
        }
    }

    /// True only the first time that it is asked, which is how a new visit is known from the last.
    pub(super) fn is_first_hearing(&mut self) -> bool {
        !std::mem::replace(&mut self.has_been_heard, true)
    }

    pub(super) fn clear(&mut self) {
        self.waiting.clear();
        self.steps.clear();
    }
}

impl Noise {
    pub fn new(sound: Sound, origin: Option<Vec3>) -> Self {
        Self { sound, origin, body: None, pitch_spread: 0.0 }
    }

    pub fn made_by(self, body: BodyId) -> Self {
        Self { body: Some(body), ..self }
    }

    pub fn varied(self) -> Self {
        Self { pitch_spread: PITCH_SPREAD, ..self }
    }
}
