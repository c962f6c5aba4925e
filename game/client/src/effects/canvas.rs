//! What an effect is told, and what it draws with.

use glam::{Affine3A, Vec3};
use sconce_scene::{Effect, Frame, InstanceId, Playback, TextureId};

use super::Dice;
use crate::models::ModelName;
use crate::scenery::Scenery;

/// Instance ids from here up are not those of bodies. Below this bit come a cue's number, a copy's, and a mesh's.
const FIRST_ID: u64 = 1 << 63;

/// One cue at one moment, and the frame that it is drawn in. It is in the renderer's terms: metres, and Y up.
pub struct Canvas<'a> {
    /// How long ago it began.
    pub age_seconds: f32,
    /// Where.
    pub origin: Vec3,
    /// Which way it points, of unit length.
    pub direction: Vec3,
    /// Above 0 and at most 8. The usual is 1.
    pub strength: f32,
    /// A white, billowing cloud, for sprites of fire and smoke.
    pub puff: TextureId,
    pub(super) number: u64,
    pub(super) frame: &'a mut Frame,
    pub(super) scenery: &'a Scenery,
    pub(super) tremor: &'a mut f32,
}

impl Canvas<'_> {
    /// Adds a particle, beam or sprite.
    pub fn add(&mut self, effect: Effect) {
        self.frame.effects.push(effect);
    }

    /// Adds one of the effect's [models](super::CueEffect::with_models), which unlike a particle is lit and casts a
    /// shadow. `copy` tells it from the others, from one frame to the next.
    pub fn add_model(&mut self, file: &str, copy: u16, world_from_model: Affine3A) {
        let first_id = InstanceId(FIRST_ID | u64::from(self.number as u16) << 32 | u64::from(copy) << 16);
        if let Some(model) = self.scenery.model(&ModelName::new(file, "")) {
            model.pose(Playback::looped(0, self.age_seconds.into())).append_to(self.frame, world_from_model, first_id);
        }
    }

    /// Shakes the view, by 1 for an earthquake. Only the strongest shake in a frame counts.
    pub fn shake(&mut self, strength: f32) {
        *self.tremor = self.tremor.max(strength);
    }

    /// Where the player sees from.
    pub fn eye(&self) -> Vec3 {
        self.frame.camera.position
    }

    /// Three numbers from 0 to 1 that depend only on the cue and the index.
    pub fn random(&self, index: u16) -> [f32; 3] {
        Dice(self.number).roll(index)
    }

    /// A random way, of unit length. `spread` is from 0, for the cue's direction, to 1, for any at all.
    pub fn random_way(&self, index: u16, spread: f32) -> Vec3 {
        Dice(!self.number).way(index, self.direction, spread)
    }
}
