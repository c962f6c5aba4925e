//! What the player hears.

use glam::Vec3;
use sconce_shared::{Sound, Speakers};

use crate::Client;

/// What has made a noise in a level, and has yet to be played.
#[derive(Default)]
pub(crate) struct Noises;

impl Noises {
    /// From a place, or else from the player themselves.
    pub fn play(&mut self, _: Sound, _: Option<Vec3>) {}

    /// A foot has come down here, with a weight of about 1 for a running player.
    pub fn footstep(&mut self, _: Vec3, _: f32) {}
}

#[derive(Default)]
pub(crate) struct Hearing;

impl Client {
    pub(crate) fn play_sound(&mut self, _: &mut dyn Speakers) {}
}
