//! Players as they are drawn. One's own has a weapon in hand, and a body only in mirrors and shadows.

mod gait;
mod shot;

use glam::{Affine3A, Quat, Vec3, vec3};
use sconce_formats::space;
use sconce_scene::{Frame, InstanceId, Playback, StagedModel, Visibility};
use sconce_shared::BodyId;
use sconce_shared::collision::Aabb;

pub(crate) use self::gait::Gait;
use self::gait::Posture;
pub(crate) use self::shot::Shots;
use crate::Viewpoint;
use crate::models::ModelName;
use crate::scenery::Scenery;
use crate::visit::Visit;

/// It stands on its origin. Its clip is one second of a stride, and then one of crouching.
const BODY_FILE: &str = "models/player.glb";
/// The same, for the team named `blue`.
const BLUE_BODY_FILE: &str = "models/player_blue.glb";
/// Its muzzle is at its origin, and it includes the arm.
const WEAPON_FILE: &str = "models/pistol.glb";
pub(crate) const MODELS: [&str; 3] = [BODY_FILE, BLUE_BODY_FILE, WEAPON_FILE];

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

/// How far back the dead topple, in radians, and how far off the floor that leaves their middle, in metres.
const TOPPLE: (f32, f32) = (1.52, 0.14);

/// A level's bodies are numbered from the bottom.
const BODY_ID: InstanceId = InstanceId(u64::MAX << 32);
/// From a body's first to its weapon's.
const WEAPON_OFFSET: u64 = 1 << 31;
const HELD_ID: InstanceId = InstanceId((u64::MAX - 2) << 32);

/// The players' models on a stage. One that is missing or corrupt is left out.
pub(crate) struct Avatars<'a> {
    bodies: [Option<&'a StagedModel>; 2],
    weapon: Option<&'a StagedModel>,
    visit: &'a Visit,
}

/// One player, ready to draw.
struct Avatar<'a> {
    id: BodyId,
    view: Viewpoint,
    posture: Posture,
    shots: &'a Shots,
}

impl<'a> Avatars<'a> {
    pub fn of(scenery: &'a Scenery, visit: &'a Visit) -> Self {
        let [red, blue, weapon] = MODELS.map(|file| scenery.model(&ModelName::new(file, "")));
        Self { bodies: [red, blue], weapon, visit }
    }

    /// Adds the players and their shots to a frame that is seen from `view`.
    pub fn append_to(&self, frame: &mut Frame, view: Viewpoint) {
        let visit = self.visit;
        for (&id, other) in &visit.crowd.others {
            let (figure, posture) = (other.figure, other.gait.at(visit.fraction));
            let eye = figure.origin.as_vec3() + Vec3::Z * (figure.pawn.hull().min.z as f32 + posture.eye_above_feet);
            let avatar = Avatar {
                id,
                view: Viewpoint::new(eye, figure.pitch as f32, figure.yaw as f32),
                posture,
                shots: &other.shots,
            };
            other.shots.append_impacts(frame);
            self.append_body(frame, &avatar, InstanceId((u64::from(id.0) + 1) << 32), Visibility::default());
        }

        visit.shots.append_impacts(frame);
        // Nothing could keep the weapon out of a wall that its owner flies through.
        if !visit.pawn.is_flying() && !visit.pawn.is_dead() {
            let own = Avatar { id: visit.actor, view, posture: visit.gait.at(visit.fraction), shots: &visit.shots };
            self.append_body(frame, &own, BODY_ID, Visibility::Body);
            self.append_held(frame, &own);
        }
    }

    fn append_body(&self, frame: &mut Frame, avatar: &Avatar, first_id: InstanceId, seen: Visibility) {
        let Avatar { id, view, posture, shots } = *avatar;
        let [heading, gaze] = [0.0, view.pitch].map(|pitch| space::rotation_to_renderer(vec3(pitch, view.yaw, 0.0)));
        let (feet, fall) =
            (space::point_to_renderer(view.eye - Vec3::Z * posture.eye_above_feet), posture.fall.powi(2));
        let place = Affine3A::from_rotation_translation(
            heading * Quat::from_rotation_z(TOPPLE.0 * fall),
            feet + Vec3::Y * TOPPLE.1 * fall,
        );
        let pose = if posture.crouch > 0.0 { 1.0 + posture.crouch } else { posture.stride.fract() };
        let is_blue = self.visit.society.members.get(&id).is_some_and(|member| member.team == "blue");
        show(frame, self.bodies[usize::from(is_blue)], Playback::held(0, pose.into()), place, first_id, seen);
        if fall > 0.0 {
            return;
        }

        // Others see the arm swing from the shoulder, and give way to a wall.
        let (muzzle, aim) = avatar.muzzle(frame, gaze);
        let reach = heading * SHOULDER + gaze * (muzzle - SHOULDER);
        let muzzle = space::point_to_renderer(view.eye) + reach * clear_share(self.visit, view.eye, reach);
        let (place, first_id) =
            (Affine3A::from_rotation_translation(aim, muzzle), InstanceId(first_id.0 + WEAPON_OFFSET));
        show(frame, self.weapon, Playback::REST, place, first_id, seen);
        shots.append_discharge(frame, muzzle, aim, 1.0, seen);
    }

    fn append_held(&self, frame: &mut Frame, avatar: &Avatar) {
        let Viewpoint { eye, pitch, yaw } = avatar.view;
        let gaze = space::rotation_to_renderer(vec3(pitch, yaw, 0.0));
        let (muzzle, aim) = avatar.muzzle(frame, gaze);
        let reach = gaze * muzzle;
        let (clear, eye) = (clear_share(self.visit, eye, reach).max(HELD_SCALES.0), space::point_to_renderer(eye));
        let scale = clear.min(HELD_SCALES.1);
        let place = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), aim, eye + reach * scale);
        show(frame, self.weapon, Playback::REST, place, HELD_ID, Visibility::Held);
        avatar.shots.append_discharge(frame, eye + reach * clear, aim, clear, Visibility::Held);
    }
}

impl Avatar<'_> {
    /// Where it is from the eye, before `gaze` turns that, and which way it points.
    fn muzzle(&self, frame: &Frame, gaze: Quat) -> (Vec3, Quat) {
        let (swing, recoil) = (self.posture.swing(), self.shots.recoil(frame.time_seconds));
        let muzzle = MUZZLE + vec3(-KICK.0, KICK.0, 0.0) * recoil + vec3(0.0, -swing * swing, swing) * SWAY;
        (muzzle, gaze * Quat::from_rotation_z(KICK.1 * recoil))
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
