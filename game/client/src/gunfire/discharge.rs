//! The flash at a muzzle, which lights the room, and the tracers that leave it.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, vec3};
use sconce_scene::{Effect, Frame, Visibility};
use sconce_shared::Weapon;

use super::Shots;
use crate::effects::{Dice, fade};

const FLASH_SECONDS: f32 = 0.1;
const TRACER_SECONDS: f32 = 0.16;
const TONGUES: u16 = 7;

/// The colours of a flash's heart and of its edge. The pistol throws an arc, and the rest burn powder.
const ARC: [Vec3; 2] = [vec3(0.65, 0.85, 1.0), vec3(0.2, 0.5, 1.0)];
const POWDER: [Vec3; 2] = [vec3(1.0, 0.72, 0.36), vec3(1.0, 0.3, 0.05)];

impl Shots {
    /// `muzzle` points along its +X, and may be scaled. A held weapon gives no light, as its owner's body has the same.
    pub fn append_discharge(&self, frame: &mut Frame, muzzle: Affine3A, seen: Visibility) {
        let Some(shot) = self.0.back() else { return };
        let (age, is_arc) = (shot.age(frame.time_seconds), *shot.weapon == Weapon::PISTOL);
        let (colors @ [heart, edge], size) = if is_arc { (ARC, 1.0) } else { (POWDER, 1.8) };
        let fire = fire(muzzle * Affine3A::from_scale(Vec3::splat(size)), age, colors, shot.dice());
        let light = f32::from(seen != Visibility::Held) * size * size;
        frame.effects.extend(fire.map(|effect| effect.with_light(effect.light * light).with_visibility(seen)));

        let Some(strength) = fade(age, TRACER_SECONDS) else { return };
        let from = Vec3::from(muzzle.translation);
        let layers: &[_] = if is_arc { &[(0.009, heart * 25.0), (0.035, edge * 2.0)] } else { &[(0.003, heart * 9.0)] };
        for (ray, &(radius, color)) in shot.rays.iter().flat_map(|ray| layers.iter().map(move |layer| (ray, layer))) {
            // Pellets are seen to fly, where an arc is all there at once.
            let tail = if is_arc { from } else { ray.end.lerp(from, strength) };
            frame.effects.push(Effect::beam(tail, ray.end, radius, color * strength).with_visibility(seen));
        }
    }
}

/// The flash of powder at a monster's muzzle.
pub(crate) fn flash(muzzle: Affine3A, age: f32, dice: Dice) -> impl Iterator<Item = Effect> {
    fire(muzzle, age, POWDER, dice)
}

fn fire(muzzle: Affine3A, age: f32, [heart, edge]: [Vec3; 2], dice: Dice) -> impl Iterator<Item = Effect> {
    let (middle, scale) = (muzzle.transform_point3(Vec3::X * 0.035), muzzle.x_axis.length());
    fade(age, FLASH_SECONDS).into_iter().flat_map(move |strength| {
        let core = Effect::particle(middle, 0.045 * scale, heart * 40.0 * strength).with_light(heart * 5.0 * strength);
        let halo = Effect::particle(middle, 0.13 * scale, edge * 2.0 * strength);
        let tongues = (0..TONGUES).map(move |tongue| {
            let [turn, length, _] = dice.roll(u16::MAX - tongue);
            let outwards =
                Vec2::from_angle((f32::from(tongue) + turn) / f32::from(TONGUES) * TAU) * (0.05 + 0.08 * length);
            let tip = muzzle.transform_point3(vec3(0.08, outwards.x, outwards.y));
            Effect::beam(middle, tip, 0.005 * scale, edge * 8.0 * strength)
        });
        [core, halo].into_iter().chain(tongues)
    })
}
