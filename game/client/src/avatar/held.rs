//! The weapon as its owner sees it.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3, vec3};
use sconce_formats::{Contents, space};
use sconce_scene::{Frame, InstanceId, Playback, Visibility};
use sconce_shared::animation::Mien;
use sconce_shared::collision::Aabb;
use sconce_shared::movement::RUN_SPEED;

use super::{Avatars, IDS_OF_A_WEAPON, WEAPON_OFFSET, seen_as};
use crate::Viewpoint;

/// Its hand is closed around its origin.
pub(super) const ARM_MODEL: &str = "models/weapons/arm.glb";
const HELD_ID: InstanceId = InstanceId((u64::MAX - 2) << 32);

/// In metres from the eye: ahead, up and to the right.
const GRIP: Vec3 = vec3(0.46, -0.235, 0.2);
/// Beyond the longest weapon's muzzle.
const REACH: Vec3 = vec3(1.2, -0.16, 0.2);
/// It is shrunk towards the eye, which does not change how it looks. At the larger of these sizes it fits in the box of
/// a player who crouches. The smaller is for an eye that lags behind its box.
const SCALES: (f32, f32) = (0.03, 0.14);
/// The room that it keeps from a wall. It is less than the eye's own, or it would begin inside a low ceiling.
const MUZZLE_ROOM: Aabb = Aabb::cube(1.5);
/// How far it sways in a stride, in metres.
const SWAY: f32 = 0.009;
/// How far the heaviest shot throws it back, in metres, and up, in radians.
const KICK: (f32, f32) = (0.09, 0.2);
/// How far it drops to be out of sight, in metres, and dips, in radians.
const STOW: (f32, f32) = (0.25, 0.7);

impl Avatars<'_> {
    /// It sways with a mien's stride, if it is given one.
    pub(super) fn append_held(&self, frame: &mut Frame, view: Viewpoint, mien: Option<&Mien>) {
        let (visit, arms) = (self.visit, self.visit.pawn.arms());
        let (recoil, lowered) = (visit.own.shots.recoil(frame.time_seconds), visit.own.lowered(visit.fraction).powi(2));
        let swing =
            mien.map_or(0.0, |mien| (mien.stride() as f32 * TAU).sin() * (mien.pace() / RUN_SPEED).min(1.0) as f32);
        let grip = GRIP + vec3(-KICK.0 * recoil, -STOW.0 * lowered, 0.0) + vec3(0.0, -swing * swing, swing) * SWAY;
        let eye_from_grip =
            Affine3A::from_rotation_translation(Quat::from_rotation_z(KICK.1 * recoil - STOW.1 * lowered), grip);

        // It is so near that it must be fixed to the camera itself, which looks along -Z where a model does along +X.
        let (eye, gaze) = (frame.camera.position, frame.camera.rotation * Quat::from_rotation_y(TAU / 4.0));
        let end = view.eye + space::point_to_game(gaze * REACH);
        let clear =
            visit.solids.sweep(MUZZLE_ROOM, view.eye.as_dvec3(), end.as_dvec3(), Contents::BLOCKS_SHOTS).fraction
                as f32;
        let world_from_eye =
            |scale: f32| Affine3A::from_scale_rotation_translation(Vec3::splat(scale.max(SCALES.0)), gaze, eye);
        let shrunk = world_from_eye(clear.min(SCALES.1));

        let first_id = InstanceId(HELD_ID.0 + WEAPON_OFFSET + arms.slot() as u64 * IDS_OF_A_WEAPON);
        let muzzle = self.append_weapon(frame, arms.weapon(), shrunk * eye_from_grip, first_id, Visibility::Held);
        if let Some(arm) = self.model(ARM_MODEL) {
            seen_as(frame, Visibility::Held, |frame| {
                arm.pose(Playback::REST).append_to(frame, shrunk * eye_from_grip, HELD_ID)
            });
        }
        // The flash is as far out as there is room for, so that a tracer is seen to leave from it.
        visit.own.shots.append_discharge(frame, world_from_eye(clear) * shrunk.inverse() * muzzle, Visibility::Held);
    }
}
