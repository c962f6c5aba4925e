//! The player as they see themselves: a weapon in hand, and a body in mirrors and shadows.

mod gait;
mod shot;

use glam::{Affine3A, Quat, Vec3, vec3};
use sconce_formats::space;
use sconce_scene::{Frame, InstanceId, Playback, StagedModel, Visibility};
use sconce_shared::collision::Aabb;

pub(crate) use self::gait::Gait;
pub(crate) use self::shot::Shots;
use crate::Viewpoint;
use crate::models::ModelName;
use crate::scenery::Scenery;
use crate::visit::Visit;

/// It stands on its origin. Its clip is one second of a stride, and then one of crouching.
const BODY_FILE: &str = "models/player.glb";
/// Its muzzle is at its origin, and it includes the arm.
const WEAPON_FILE: &str = "models/pistol.glb";
pub(crate) const MODELS: [&str; 2] = [BODY_FILE, WEAPON_FILE];

/// In metres from the eye: ahead, up and to the right.
const MUZZLE: Vec3 = vec3(0.7, -0.14, 0.19);
const SHOULDER: Vec3 = vec3(0.0, -0.23, 0.21);
/// The held weapon is shrunk towards the eye, which does not change how it looks. At the larger of these sizes it
/// fits in the box of a player who crouches. The smaller is for an eye that lags behind its box.
const HELD_SCALES: (f32, f32) = (0.05, 0.2);
/// The room that a muzzle and its flash keep from a wall.
const MUZZLE_ROOM: Aabb = Aabb::cube(1.5);
/// How far the weapon sways in a stride, in metres.
const SWAY: f32 = 0.008;
/// How far a shot throws the weapon back, in metres, and up, in radians.
const KICK: (f32, f32) = (0.035, 0.1);

/// A level's bodies are numbered from the bottom.
const BODY_ID: InstanceId = InstanceId(u64::MAX << 32);
const WEAPON_ID: InstanceId = InstanceId((u64::MAX - 1) << 32);
const HELD_ID: InstanceId = InstanceId((u64::MAX - 2) << 32);

/// The player's models on a stage. One that is missing or corrupt is left out.
pub(crate) struct Avatar<'a> {
    body: Option<&'a StagedModel>,
    weapon: Option<&'a StagedModel>,
}

impl<'a> Avatar<'a> {
    pub fn of(scenery: &'a Scenery) -> Self {
        let [body, weapon] = MODELS.map(|file| scenery.model(&ModelName::new(file, "")));
        Self { body, weapon }
    }

    /// Adds the player and their shots to a frame, `fraction` of the way through the last tick.
    pub fn append_to(&self, frame: &mut Frame, visit: &Visit, view: Viewpoint, fraction: f64) {
        visit.shots.append_impacts(frame);
        // Nothing could keep the weapon out of a wall that its owner flies through.
        if visit.prediction.pawn().is_flying() {
            return;
        }
        let eye = space::point_to_renderer(view.eye);
        let [heading, gaze] = [0.0, view.pitch].map(|pitch| space::rotation_to_renderer(vec3(pitch, view.yaw, 0.0)));
        let gait = visit.gait.at(fraction);
        let feet = space::point_to_renderer(view.eye - Vec3::Z * gait.eye_above_feet);
        let pose = Playback::held(0, if gait.crouch > 0.0 { 1.0 + gait.crouch } else { gait.stride.fract() }.into());
        show(frame, self.body, pose, Affine3A::from_rotation_translation(heading, feet), BODY_ID, Visibility::Body);

        let (swing, recoil) = (gait.swing(), visit.shots.recoil(frame.time_seconds));
        let muzzle = MUZZLE + vec3(-KICK.0, KICK.0, 0.0) * recoil + vec3(0.0, -swing * swing, swing) * SWAY;
        let aim = gaze * Quat::from_rotation_z(KICK.1 * recoil);

        // Others would see the arm swing from the shoulder, and give way to a wall.
        let reach = heading * SHOULDER + gaze * (muzzle - SHOULDER);
        let place = Affine3A::from_rotation_translation(aim, eye + reach * clear_share(visit, view.eye, reach));
        show(frame, self.weapon, Playback::REST, place, WEAPON_ID, Visibility::Body);
        visit.shots.append_discharge(frame, place.translation.into(), aim, 1.0, Visibility::Body);

        let reach = gaze * muzzle;
        let clear = clear_share(visit, view.eye, reach).max(HELD_SCALES.0);
        let scale = clear.min(HELD_SCALES.1);
        let place = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), aim, eye + reach * scale);
        show(frame, self.weapon, Playback::REST, place, HELD_ID, Visibility::Held);
        visit.shots.append_discharge(frame, eye + reach * clear, aim, clear, Visibility::Held);
    }
}

/// The share of `reach`, which is in the renderer's space, that a muzzle can go from `eye`, which is in the game's.
fn clear_share(visit: &Visit, eye: Vec3, reach: Vec3) -> f32 {
    let end = eye + space::point_to_game(reach);
    visit.solids.sweep(MUZZLE_ROOM, eye.as_dvec3(), end.as_dvec3(), shot::STOPS_SHOTS).fraction as f32
}

fn show(
    frame: &mut Frame,
    model: Option<&StagedModel>,
    playback: Playback,
    world_from_model: Affine3A,
    first_id: InstanceId,
    visibility: Visibility,
) {
    let (Some(model), first) = (model, frame.instances.len()) else { return };
    model.pose(playback).append_to(frame, world_from_model, first_id);
    frame.instances[first..].iter_mut().for_each(|instance| instance.visibility = visibility);
}
