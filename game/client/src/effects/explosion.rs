//! A flash, then billows that burn, rise and cool into soot, and a shower of sparks.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use sconce_scene::Effect;

use super::splash::{Shower, ember};
use super::{Canvas, CueEffect, fade};

pub(super) const EFFECT: CueEffect = CueEffect::new(SECONDS, draw);

const SECONDS: f32 = 2.4;
const FLASH_SECONDS: f32 = 0.12;
const LIGHT_SECONDS: f32 = 0.9;
const SHAKE_SECONDS: f32 = 0.5;
/// The blast shakes a view this far off half as much as one beside it.
const SHAKE_METRES: f32 = 5.0;

const BILLOWS: u16 = 26;
/// How quickly the air stops a billow, as a rate a second.
const DRAG: f32 = 11.0;
/// Particles are not lit, so smoke is nearly black: that is right in any room.
const SOOT: Vec3 = Vec3::splat(0.02);
/// A well-lit wall three metres off is made several times as bright.
const FIRELIGHT: Vec3 = vec3(120.0, 52.0, 14.0);
const SPARKS: Shower = Shower { count: 70, spread: 0.65, speed: 15.0, seconds: 1.3, radius: 0.006 };

fn draw(canvas: &mut Canvas) {
    // Its volume goes with its strength.
    let (age, size) = (canvas.age_seconds, canvas.strength.cbrt());
    let heart = canvas.origin + canvas.direction * 0.25 * size;
    if let Some(strength) = fade(age, FLASH_SECONDS) {
        canvas.add(Effect::particle(heart, 1.7 * size, vec3(14.0, 9.0, 4.0) * strength));
    }
    if let Some(strength) = fade(age, LIGHT_SECONDS) {
        let light = FIRELIGHT * size * size * strength * strength;
        canvas.add(Effect::particle(heart + Vec3::Y * 0.5 * age, size, Vec3::ZERO).with_light(light));
    }
    if let Some(strength) = fade(age, SHAKE_SECONDS) {
        let distance = canvas.eye().distance(heart) / (SHAKE_METRES * size);
        canvas.shake(2.0 * strength / (1.0 + distance * distance));
    }
    (0..BILLOWS).for_each(|index| billow(canvas, index, heart, size));
    Shower { speed: SPARKS.speed * size, ..SPARKS }.sparks(canvas);
}

fn billow(canvas: &mut Canvas, index: u16, heart: Vec3, size: f32) {
    let (age, [reach, fuel, turn]) = (canvas.age_seconds, canvas.random(SPARKS.count + index));
    let Some(left) = fade(age, SECONDS * (0.6 + 0.4 * fuel)) else { return };
    let burst = 1.0 - (-DRAG * age).exp();
    let outwards = canvas.random_way(SPARKS.count + index, 0.75) * (0.25 + 1.0 * reach) * (burst + 0.15 * age);
    let place = heart + (outwards + Vec3::Y * (0.3 + 0.6 * fuel) * age) * size;
    let radius = (0.2 + (0.75 - 0.3 * reach) * burst + 0.25 * age) * size;
    // Those on the outside cool first, and wrap the fire in smoke.
    let heat = (1.0 - age / (0.12 + 1.3 * fuel * (1.0 - 0.6 * reach))).max(0.0);
    // Smoke is thinner than flame, so that the fire shows through it, and then the room.
    let density = (1.6 * left).min(1.0) * (0.5 + 0.4 * heat);
    let sprite = Effect::sprite(place, radius, (ember(heat) * 20.0 + SOOT) * density, canvas.puff);
    canvas.add(sprite.with_opacity(density).with_roll(turn * TAU + (reach - 0.5) * age));
}
