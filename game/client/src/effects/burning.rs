//! The auras of things that burn: a sconce's flame, a flare, a rocket's exhaust and a sentry's bolt.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3, vec3};
use sconce_formats::space::UNITS_PER_METRE;
use sconce_scene::Effect;
use sconce_shared::Cue;

use super::splash::ember;
use super::{Canvas, CueEffect, Dice, GRAVITY};
use crate::gunfire;

pub(super) const ALL: [(&str, CueEffect); 5] = [
    (Cue::FLAME, CueEffect::new(f32::INFINITY, flame)),
    (Cue::FLARE, CueEffect::new(Cue::FLARE_SECONDS, flare).with_models(&["models/missiles/flare.glb"])),
    (Cue::EXHAUST, CueEffect::new(f32::INFINITY, exhaust).with_models(&["models/missiles/rocket.glb"])),
    (Cue::BOLT, CueEffect::new(f32::INFINITY, bolt)),
    (Cue::FLASH, CueEffect::new(0.1, flash)),
];

/// Strontium, paled enough to show the colours of a room.
const FLARE_LIGHT: Vec3 = vec3(46.0, 15.0, 9.0);
const FLARE_DYING_SECONDS: f32 = 3.0;
/// From one puff of a rocket's smoke to the next, and how long each lasts.
const PUFF_SECONDS: (f32, f32) = (0.012, 0.45);

/// One of a stream of things that are born, live and are born again.
struct Mote {
    /// How much of its life has passed, from 0 to 1.
    age: f32,
    /// For this life.
    index: u16,
}

fn stream(canvas: &Canvas, count: u16, life_seconds: f32) -> impl Iterator<Item = Mote> + use<> {
    let lives = canvas.age_seconds / life_seconds;
    (0..count).map(move |mote| {
        let lives = lives + f32::from(mote) / f32::from(count);
        Mote { age: lives.fract(), index: (lives as u32 as u16).wrapping_mul(count).wrapping_add(mote) }
    })
}

/// Its light is the sconce's own.
fn flame(canvas: &mut Canvas) {
    let (wick, growth) = (canvas.origin - Vec3::Y * 0.09, (0.3 + canvas.age_seconds * 2.0).min(1.0));
    for Mote { age, index } in stream(canvas, 9, 0.5) {
        let [across, along, turn] = canvas.random(index);
        let lean = vec3(across - 0.5, 0.0, along - 0.5) * 0.1 * (age * TAU / 2.0).sin();
        let (place, swell) = (wick + (lean + Vec3::Y * 0.34 * age) * growth, (age * 6.0).min(1.0) * (1.0 - age));
        let glow = ember(0.95 - 0.4 * age) * 14.0 * swell;
        canvas
            .add(Effect::sprite(place, (0.03 + 0.085 * swell) * growth, glow, canvas.puff).with_roll(turn * TAU + age));
    }
}

fn flare(canvas: &mut Canvas) {
    let age = canvas.age_seconds;
    let sputter = 1.0 + 0.07 * (age * 31.0).sin() + 0.06 * (age * 17.3).sin();
    // It is slow to catch, or it would blind whoever fires it.
    let strength = (age * 4.0).min(1.0).powi(2) * ((Cue::FLARE_SECONDS - age) / FLARE_DYING_SECONDS).min(1.0) * sputter;
    let heart = canvas.origin + canvas.direction * 0.08 + Vec3::Y * 0.05;
    canvas.add(Effect::particle(heart, 0.055, vec3(60.0, 38.0, 30.0) * strength));
    // The light is lifted, so that it does not only graze the floor that the flare lies on.
    canvas.add(
        Effect::particle(heart + Vec3::Y * 0.1, 0.12, vec3(3.0, 0.3, 0.2) * strength)
            .with_light(FLARE_LIGHT * strength),
    );
    for Mote { age, index } in stream(canvas, 14, 0.5) {
        let thrown = (canvas.random_way(index, 1.0) + Vec3::Y) * 1.5;
        let at = |seconds: f32| heart + (thrown + 0.5 * GRAVITY * seconds) * seconds;
        canvas.add(Effect::beam(
            at(age * 0.4),
            at(age * 0.4 + 0.025),
            0.003,
            vec3(40.0, 12.0, 6.0) * (1.0 - age) * strength,
        ));
    }
    for Mote { age, index } in stream(canvas, 6, 2.0) {
        let [across, along, turn] = canvas.random(index);
        let (place, density) =
            (heart + vec3(across - 0.5, 3.0, along - 0.5) * 0.4 * age, (age * 8.0).min(1.0) * (1.0 - age) * 0.25);
        let glow = vec3(2.0, 0.45, 0.3) * (1.0 - age).powi(2) * density * strength;
        canvas.add(
            Effect::sprite(place, 0.08 + 0.35 * age, glow, canvas.puff)
                .with_opacity(density * strength.min(1.0))
                .with_roll(turn * TAU + age),
        );
    }
}

fn exhaust(canvas: &mut Canvas) {
    let (age, velocity) = (canvas.age_seconds, velocity_of(canvas));
    let nozzle = canvas.origin - canvas.direction * 0.2;
    let tail = nozzle - canvas.direction * 0.5;
    canvas.add(Effect::beam(nozzle, tail, 0.045, ember(1.0) * 30.0));
    canvas.add(Effect::particle(tail, 0.16, ember(0.7) * 3.0).with_light(ember(0.9) * 14.0));
    // Each puff hangs where the rocket was when it was let out.
    let newest = (age / PUFF_SECONDS.0) as u16;
    for index in (0..=newest).rev().take((PUFF_SECONDS.1 / PUFF_SECONDS.0) as usize) {
        let (puff_age, [.., turn]) = (age - f32::from(index) * PUFF_SECONDS.0, canvas.random(index));
        let spent = (puff_age / PUFF_SECONDS.1).min(1.0);
        let (place, density) =
            (nozzle - velocity * puff_age + canvas.random_way(index, 1.0) * 0.12 * spent, 0.45 * (1.0 - spent));
        let glow = (ember((0.85 - 2.5 * spent).max(0.0)) * 8.0 + 0.03) * density;
        canvas.add(
            Effect::sprite(place, 0.1 + 0.25 * spent, glow, canvas.puff).with_opacity(density).with_roll(turn * TAU),
        );
    }
}

fn bolt(canvas: &mut Canvas) {
    let (head, tail) = (canvas.origin, canvas.origin - velocity_of(canvas) * canvas.age_seconds.min(0.035));
    canvas.add(Effect::beam(tail, head, 0.018, ember(1.0) * 40.0));
    canvas.add(Effect::particle(head, 0.11, ember(0.7) * 6.0).with_light(ember(0.8) * 4.0));
}

fn flash(canvas: &mut Canvas) {
    let aim = Quat::from_rotation_arc(Vec3::X, canvas.direction);
    let muzzle = Affine3A::from_scale_rotation_translation(Vec3::splat(1.6 * canvas.strength), aim, canvas.origin);
    gunfire::flash(muzzle, canvas.age_seconds, Dice(canvas.number)).for_each(|effect| canvas.add(effect));
}

/// Of a missile, in metres a second.
fn velocity_of(canvas: &Canvas) -> Vec3 {
    canvas.direction * canvas.strength * 1000.0 / UNITS_PER_METRE
}
