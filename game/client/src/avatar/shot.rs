//! What a shot looks like: a flash, a beam, and sparks where it lands.
//!
//! Each is a function of the shot's age, so it looks the same at any frame rate.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use glam::{DVec3, Quat, Vec2, Vec3, vec3};
use sconce_formats::{Contents, space};
use sconce_scene::{Effect, Frame, Visibility};
use sconce_shared::SHOT_UNITS;
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::{Angles, Tick};

use crate::effects::{Dice, GRAVITY, fade};

pub(super) const STOPS_SHOTS: Contents = Contents::SOLID.union(Contents::WINDOW);

/// How long each part lasts, in seconds. The sparks are the last to go.
const FLASH_SECONDS: f32 = 0.1;
const BEAM_SECONDS: f32 = 0.16;
const RECOIL_SECONDS: f32 = 0.25;
const SCORCH_SECONDS: f32 = 0.4;
const SPARK_SECONDS: f32 = 0.8;

const ARC_BLUE: Vec3 = vec3(0.2, 0.5, 1.0);
const ARC_WHITE: Vec3 = vec3(0.65, 0.85, 1.0);
const EMBER: Vec3 = vec3(1.0, 0.4, 0.08);
const SPARKS: u16 = 32;
/// A spark is drawn as the way that it goes in this many seconds.
const STREAK_SECONDS: f32 = 0.025;

/// The shots that can still be seen, oldest first.
#[derive(Default)]
pub(crate) struct Shots(VecDeque<Shot>);

/// In the renderer's space.
struct Shot {
    tick: Tick,
    end: Vec3,
    /// Of what it hit, if anything.
    normal: Option<Vec3>,
}

impl Shots {
    /// It ends at the first solid, or at the first of the players' boxes.
    pub fn fire(
        &mut self,
        tick: Tick,
        eye: DVec3,
        angles: Angles,
        solids: &Solids,
        players: impl IntoIterator<Item = Aabb>,
    ) {
        self.0.retain(|shot| (0.0..SPARK_SECONDS).contains(&shot.age(tick.seconds())) && shot.tick != tick);
        let sweep = solids.sweep(Aabb::cube(0.0), eye, eye + angles.gaze() * SHOT_UNITS, STOPS_SHOTS);
        let share = players.into_iter().filter_map(|player| player.entry(eye, sweep.end)).min_by(f64::total_cmp);
        let (end, normal) =
            share.map_or((sweep.end, sweep.normal), |share| (eye.lerp(sweep.end, share), Some(-angles.gaze())));
        let normal = normal.map(|normal| space::direction_to_renderer(normal.as_vec3()));
        self.0.push_back(Shot { tick, end: space::point_to_renderer(end.as_vec3()), normal });
    }

    /// Sparks in one's own face would blind, so the last shot has none if it ended in this box.
    pub fn spare(&mut self, own: Aabb) {
        let is_inside =
            |shot: &&mut Shot| own.touches(Aabb::cube(1.0).moved(space::point_to_game(shot.end).as_dvec3()));
        self.0.back_mut().filter(is_inside).into_iter().for_each(|shot| shot.normal = None);
    }

    /// How far the weapon is thrown back, from 0 to 1.
    pub(super) fn recoil(&self, seconds: f64) -> f32 {
        self.0.back().and_then(|shot| fade(shot.age(seconds), RECOIL_SECONDS)).unwrap_or(0.0)
    }

    /// Adds the flash and the beam of a weapon that is `scale` times its size. A held one gives no light.
    pub(super) fn append_discharge(&self, frame: &mut Frame, muzzle: Vec3, aim: Quat, scale: f32, seen: Visibility) {
        let Some(shot) = self.0.back() else { return };
        let (age, shines) = (shot.age(frame.time_seconds), f32::from(seen != Visibility::Held));
        let at = |offset: Vec3| muzzle + aim * offset * scale;
        let mut add = |effect: Effect| frame.effects.push(effect.with_visibility(seen));
        if let Some(strength) = fade(age, FLASH_SECONDS) {
            let heart = at(Vec3::X * 0.035);
            add(Effect::particle(heart, 0.045 * scale, ARC_WHITE * 40.0 * strength)
                .with_light(ARC_WHITE * 3.0 * strength * shines));
            add(Effect::particle(heart, 0.13 * scale, ARC_BLUE * 2.0 * strength));
            for ray in 0..7 {
                let [turn, length, _] = shot.random(SPARKS + ray);
                let outwards = Vec2::from_angle((f32::from(ray) + turn) / 7.0 * TAU) * (0.05 + 0.08 * length);
                let tip = at(vec3(0.08, outwards.x, outwards.y));
                add(Effect::beam(heart, tip, 0.005 * scale, ARC_BLUE * 8.0 * strength));
            }
        }
        if let Some(strength) = fade(age, BEAM_SECONDS) {
            add(Effect::beam(muzzle, shot.end, 0.009, ARC_WHITE * 25.0 * strength));
            add(Effect::beam(muzzle, shot.end, 0.035, ARC_BLUE * 2.0 * strength));
        }
    }

    /// Adds the glow and the sparks where shots have landed.
    pub(super) fn append_impacts(&self, frame: &mut Frame) {
        for shot in &self.0 {
            let (Some(normal), age) = (shot.normal, shot.age(frame.time_seconds)) else { continue };
            if let Some(strength) = fade(age, SCORCH_SECONDS) {
                let color = EMBER.lerp(ARC_WHITE, strength * strength) * strength;
                frame.effects.push(Effect::particle(shot.end + normal * 0.04, 0.08, color * 30.0));
                let halo = Effect::particle(shot.end + normal * 0.2, 0.25, color * 0.3);
                frame.effects.push(halo.with_light(color * 0.8));
            }
            frame.effects.extend((0..SPARKS).filter_map(|index| shot.spark(index, normal, age)));
        }
    }
}

impl Shot {
    fn age(&self, seconds: f64) -> f32 {
        (seconds - self.tick.seconds()) as f32
    }

    fn spark(&self, index: u16, normal: Vec3, age: f32) -> Option<Effect> {
        let [.., vigour] = self.random(index);
        let strength = fade(age, SPARK_SECONDS * (1.0 - 0.65 * vigour))?;
        let velocity = Dice(self.tick.0).way(index, normal, 0.4) * (1.2 + 4.0 * vigour);
        let at = |seconds: f32| self.end + (velocity + 0.5 * GRAVITY * seconds) * seconds;
        let color = EMBER.lerp(Vec3::ONE, 0.15 * strength) * 30.0 * strength;
        Some(Effect::beam(at(age), at(age + STREAK_SECONDS), 0.003, color))
    }

    fn random(&self, index: u16) -> [f32; 3] {
        Dice(self.tick.0).roll(index)
    }
}
