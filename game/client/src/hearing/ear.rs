//! Where the player hears from, and what distance and direction do to a sound.

use glam::Vec3;
use sconce_formats::Contents;
use sconce_shared::collision::Aabb;
use sconce_shared::{Angles, Voice, VoiceKind};

use super::noises::Noise;
use crate::visit::Visit;

/// As in Quake II: a sound is at its full volume this near, and at an attenuation of 1 it carries this much farther.
const FULL_VOLUME_UNITS: f32 = 80.0;
const REACH_UNITS: f32 = 2000.0;
/// Quake II's loops carry far less, so its levels have dozens with no attenuation of their own.
const LOOP_REACH_UNITS: f32 = 670.0;
/// The far ear still has this much of a sound from the side: about 10 decibels less.
const MAX_PAN: f32 = 0.82;
/// Nearer than this, a sound comes more and more from all around, so that passing through it is smooth.
const HEAD_UNITS: f32 = 48.0;

/// What a wall leaves of a sound's amplitude.
const GAIN_THROUGH_WALL: f32 = 0.3;
/// How dull a sound is from behind a wall, under water, at the end of its reach, and from straight behind.
const WALL_DULLNESS: f32 = 0.85;
const WATER_DULLNESS: f32 = 0.95;
const FAR_DULLNESS: f32 = 0.4;
const REAR_DULLNESS: f32 = 0.25;

pub(super) struct Ear {
    pub place: Vec3,
    pub is_submerged: bool,
    ahead: Vec3,
    right: Vec3,
}

impl Ear {
    /// The player's, who looks along a pitch and a yaw in degrees.
    pub fn new(visit: &Visit, (pitch, yaw): (f64, f64)) -> Self {
        let (place, ahead) = (visit.pawn.eye(), Angles::from_degrees(pitch, yaw).gaze().as_vec3());
        let right = Angles::from_degrees(0.0, yaw - 90.0).gaze().as_vec3();
        let is_submerged = visit.solids.overlaps(Aabb::cube(0.0), place, Contents::LIQUID);
        Self { place: place.as_vec3(), is_submerged, ahead, right }
    }

    /// The share of a noise's amplitude that would arrive with nothing in the way.
    pub fn gain(&self, noise: &Noise, kind: VoiceKind) -> f32 {
        // Quake II's fades in a straight line. Squared, it falls off near its source as a real sound does.
        noise.sound.volume.clamp(0.0, 1.0) * (1.0 - self.remoteness(noise, kind)).powi(2)
    }

    /// Makes a voice sound as a noise does from here, with walls in the way from 0 to 1.
    pub fn shape(&self, voice: &mut Voice, noise: &Noise, obstruction: f32) {
        let offset = source_of(noise).map_or(Vec3::ZERO, |source| source - self.place);
        let way = offset / offset.length().max(HEAD_UNITS);
        voice.gain = self.gain(noise, voice.kind) * GAIN_THROUGH_WALL.powf(obstruction);
        voice.pan = MAX_PAN * way.dot(self.right);
        let losses = [
            WALL_DULLNESS * obstruction,
            WATER_DULLNESS * f32::from(self.is_submerged),
            FAR_DULLNESS * self.remoteness(noise, voice.kind),
            REAR_DULLNESS * (-way.dot(self.ahead)).max(0.0),
        ];
        voice.dullness = 1.0 - losses.map(|loss| 1.0 - loss).iter().product::<f32>();
    }

    /// From 0 where a noise is at its full volume to 1 where it is not heard.
    fn remoteness(&self, noise: &Noise, kind: VoiceKind) -> f32 {
        let reach = if kind == VoiceKind::Loop { LOOP_REACH_UNITS } else { REACH_UNITS } / noise.sound.attenuation;
        let beyond = |source: Vec3| (source.distance(self.place) - FULL_VOLUME_UNITS) / reach;
        // Whatever is at no finite place is out of earshot.
        source_of(noise).map(beyond).map_or(0.0, |share| if share < 1.0 { share.max(0.0) } else { 1.0 })
    }
}

/// Where a noise comes from, unless it is the player's own or is heard everywhere.
pub(super) fn source_of(noise: &Noise) -> Option<Vec3> {
    noise.origin.filter(|_| noise.sound.attenuation > 0.0)
}
