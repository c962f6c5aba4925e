//! How the view moves of itself: with each step, each shot and each hurt. None of it moves the aim.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use sconce_scene::Camera;
use sconce_shared::Preferences;
use sconce_shared::movement::RUN_SPEED;

use crate::visit::{HURT_TICKS, Visit};

/// At a run: how far the eye dips with each step, in metres, and how far it rolls with each stride, in degrees.
const BOB: (f32, f32) = (0.03, 0.25);
/// How far the heaviest shot lifts the view, in degrees.
const RECOIL_DEGREES: f32 = 1.6;
/// How far a hurt knocks it up and to the side.
const KICK_DEGREES: (f32, f32) = (1.2, 2.2);

pub(crate) fn sway(camera: &mut Camera, visit: &Visit, preferences: &Preferences) {
    let (mut dip, mut pitch, mut roll) = (0.0, 0.0, 0.0);
    if preferences.bobs && !visit.pawn.is_flying() {
        let mien = visit.own.mien(visit.fraction);
        let (phase, effort) = (mien.stride() as f32 * TAU, (mien.pace() / RUN_SPEED).min(1.0) as f32);
        (dip, roll) = (BOB.0 * phase.cos().powi(2) * effort, BOB.1 * phase.sin() * effort);
    }
    if preferences.recoils {
        pitch += RECOIL_DEGREES * visit.own.shots.recoil(visit.seconds());
    }
    if preferences.kicks {
        let left = (visit.hurt_until.0 as f64 - visit.tick().0 as f64 - visit.fraction) / HURT_TICKS as f64;
        let (knock, side) = (left.clamp(0.0, 1.0).powi(3) as f32, if visit.health % 2 == 0 { 1.0 } else { -1.0 });
        (pitch, roll) = (pitch + KICK_DEGREES.0 * knock, roll + KICK_DEGREES.1 * knock * side);
    }
    camera.position -= Vec3::Y * dip;
    camera.rotation *= Quat::from_rotation_x(pitch.to_radians()) * Quat::from_rotation_z(roll.to_radians());
}
