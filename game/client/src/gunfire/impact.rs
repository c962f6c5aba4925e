//! The glow and the sparks where rays have landed.

use glam::{Vec3, vec3};
use sconce_scene::{Effect, Frame};

use super::{SHOT_SECONDS, Shot, Shots};
use crate::effects::{GRAVITY, fade};

const GLOW_SECONDS: f32 = 0.4;
const WHITE_HEAT: Vec3 = vec3(0.9, 0.9, 0.8);
const EMBER: Vec3 = vec3(1.0, 0.4, 0.08);
/// Shared among a shot's rays.
const SPARKS: usize = 36;
/// A spark is drawn as the way that it goes in this many seconds.
const STREAK_SECONDS: f32 = 0.025;

impl Shots {
    pub fn append_impacts(&self, frame: &mut Frame) {
        for shot in &self.0 {
            let (age, share) = (shot.age(frame.time_seconds), (shot.rays.len() as f32).recip());
            let landed = shot.rays.iter().enumerate().filter_map(|(index, ray)| Some((index, ray.end, ray.normal?)));
            for (index, end, normal) in landed {
                if let Some(strength) = fade(age, GLOW_SECONDS) {
                    let color = EMBER.lerp(WHITE_HEAT, strength * strength) * strength;
                    let spot = Effect::particle(end + normal * 0.04, 0.08 * share.cbrt(), color * 30.0);
                    let halo = Effect::particle(end + normal * 0.2, 0.25, color * 0.3 * share);
                    frame.effects.extend([spot, halo.with_light(color * 0.8 * share)]);
                }
                let sparks = (index..SPARKS).step_by(shot.rays.len());
                frame.effects.extend(sparks.filter_map(|spark| shot.spark(spark as u16, end, normal, age)));
            }
        }
    }
}

impl Shot {
    fn spark(&self, index: u16, from: Vec3, normal: Vec3, age: f32) -> Option<Effect> {
        let [.., vigour] = self.dice().roll(index);
        let strength = fade(age, SHOT_SECONDS * (1.0 - 0.65 * vigour))?;
        let velocity = self.dice().way(index, normal, 0.4) * (1.2 + 4.0 * vigour);
        let at = |seconds: f32| from + (velocity + 0.5 * GRAVITY * seconds) * seconds;
        let color = EMBER.lerp(Vec3::ONE, 0.15 * strength) * 30.0 * strength;
        Some(Effect::beam(at(age), at(age + STREAK_SECONDS), 0.003, color))
    }
}
