//! What clients draw for a realm, in the renderer's terms: metres, and Y up. All of them give light.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};
use sconce_client::effects::{Canvas, CueEffect};
use sconce_scene::Effect;

pub(crate) const PORTAL: &str = "portal";
pub(crate) const SHRINE: &str = "shrine";
pub(crate) const MENDING: &str = "mending";
/// It flies along its direction, as many metres as its strength.
pub(crate) const DART: &str = "dart";
pub(crate) const LIGHTNING: &str = "lightning";

pub(crate) const ALL: [(&str, CueEffect); 7] = [
    ("lantern", CueEffect::new(f32::INFINITY, lantern)),
    ("ward", CueEffect::new(f32::INFINITY, ward)),
    (PORTAL, CueEffect::new(f32::INFINITY, portal)),
    (SHRINE, CueEffect::new(f32::INFINITY, shrine)),
    (MENDING, CueEffect::new(1.0, mending)),
    (DART, CueEffect::new(DART_SECONDS, dart)),
    (LIGHTNING, CueEffect::new(0.45, lightning)),
];

const DART_SECONDS: f32 = 0.2;
const CLOUD_METRES: f32 = 70.0;

/// So far round the upright, in turns.
fn round(turns: f32, radius: f32) -> Vec3 {
    Quat::from_rotation_y(TAU * turns) * Vec3::X * radius
}

/// It floats over the head, where it cannot dazzle whoever cast it.
fn lantern(canvas: &mut Canvas) {
    let (age, warm) = (canvas.age_seconds, vec3(1.0, 0.78, 0.5) * canvas.age_seconds.min(1.0));
    let heart = canvas.origin + Vec3::Y * (1.5 + 0.04 * (age * 2.0).sin()) + round(age / 9.0, 0.25);
    canvas.add(Effect::particle(heart, 0.07, warm * 60.0).with_light(warm * 14.0));
}

fn ward(canvas: &mut Canvas) {
    let blue = vec3(0.25, 0.55, 1.0);
    for mote in [0.0, 1.0, 2.0] {
        let at =
            |turns: f32| canvas.origin + round(turns + mote / 3.0, 0.6) + Vec3::Y * 0.15 * (TAU * turns + mote).sin();
        let (head, tail) = (at(canvas.age_seconds * 0.6), at(canvas.age_seconds * 0.6 - 0.05));
        canvas.add(Effect::beam(head, tail, 0.015, blue * 9.0).with_light(blue * 0.4));
    }
}

/// A column of motes that wind upwards.
fn rising(canvas: &mut Canvas, count: u16, [radius, height]: [f32; 2], color: Vec3) {
    for mote in 0..count {
        let [phase, turns, pace] = canvas.random(mote);
        let age = (canvas.age_seconds * (0.2 + 0.2 * pace) + phase).fract();
        let at = canvas.origin + round(turns + age, radius * (1.0 - 0.4 * age)) + Vec3::Y * height * age;
        canvas.add(Effect::particle(at, 0.03, color * 40.0 * age * (1.0 - age)));
    }
    canvas.add(Effect::particle(canvas.origin + Vec3::Y * height / 2.0, 0.02, color).with_light(color * height));
}

fn portal(canvas: &mut Canvas) {
    rising(canvas, 90, [0.75, 2.8], vec3(1.2, 0.5, 2.4));
}

fn shrine(canvas: &mut Canvas) {
    rising(canvas, 14, [0.45, 1.4], vec3(0.5, 0.9, 0.8));
}

fn mending(canvas: &mut Canvas) {
    rising(canvas, 24, [0.5, 1.0], vec3(0.5, 2.0, 0.6) * (1.0 - canvas.age_seconds));
}

fn dart(canvas: &mut Canvas) {
    let at = |share: f32| canvas.origin + canvas.direction * canvas.strength * share.max(0.0);
    let (share, fire) = (canvas.age_seconds / DART_SECONDS, vec3(1.0, 0.35, 0.08));
    canvas.add(Effect::beam(at(share), at(share - 0.25), 0.05, fire * 40.0).with_light(fire * 12.0));
}

fn lightning(canvas: &mut Canvas) {
    const JOINTS: u16 = 14;
    let age = canvas.age_seconds;
    let flash = vec3(0.75, 0.82, 1.0) * (-6.0 * age).exp() * (0.6 + 0.4 * (age * 70.0).cos());
    let mut below = canvas.origin;
    for joint in 1..=JOINTS {
        let [x, _, z] = canvas.random(joint);
        let above = below + vec3(x - 0.5, 1.0, z - 0.5) * CLOUD_METRES / f32::from(JOINTS);
        let light = if joint % 5 == 4 { flash * 1500.0 } else { Vec3::ZERO };
        canvas.add(Effect::beam(below, above, 0.14, flash * 200.0).with_light(light));
        below = above;
    }
}
