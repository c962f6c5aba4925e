//! Players and monsters as they are drawn. One's own player has a weapon in hand, and a body only in mirrors and shadows.

mod guise;
mod held;
mod own;

use glam::{Affine3A, Vec3, vec3};
use sconce_formats::{Contents, space};
use sconce_scene::{Frame, InstanceId, Playback, StagedModel, Visibility};
use sconce_shared::collision::Aabb;
use sconce_shared::{BodyId, Figure, Weapon};

pub(crate) use self::guise::{looks_of, ready_models, rig_of};
pub(crate) use self::own::Own;
use crate::Viewpoint;
use crate::gunfire::Shots;
use crate::models::ModelName;
use crate::scenery::Scenery;
use crate::visit::Visit;

/// Where a character with no `hand` holds its weapon, in metres from its eye: ahead, up and to the right.
const USUAL_GRIP: Vec3 = vec3(0.35, -0.4, 0.2);

/// The room that a flash keeps from a wall.
const FLASH_ROOM: Aabb = Aabb::cube(2.5);

/// A level's bodies are numbered from the bottom.
const OWN_ID: InstanceId = InstanceId(u64::MAX << 32);
/// From a body's first id to its weapon's. Each weapon has ids of its own, so that none is taken for another that moved.
const WEAPON_OFFSET: u64 = 1 << 31;
const IDS_OF_A_WEAPON: u64 = 1 << 24;

/// The characters' models on a stage. One that is missing or corrupt is left out.
pub(crate) struct Avatars<'a> {
    pub scenery: &'a Scenery,
    pub visit: &'a Visit,
}

impl Avatars<'_> {
    /// Adds them to a frame that is seen from `view`, before that has swayed. The held weapon `sways` too, or not.
    pub fn append_to(&self, frame: &mut Frame, view: Viewpoint, sways: bool) {
        let visit = self.visit;
        for (&id, other) in &visit.crowd.others {
            let first_id = InstanceId((u64::from(id.0) + 1) << 32);
            self.append_body(frame, (id, first_id), &other.figure, &other.shots, Visibility::default());
        }
        // Nothing could keep the weapon out of a wall that its owner flies through.
        if !visit.pawn.is_flying() && !visit.pawn.is_dead() {
            let figure = visit.own.figure(&visit.pawn, view, visit.fraction);
            self.append_body(frame, (visit.actor, OWN_ID), &figure, &visit.own.shots, Visibility::Body);
            self.append_held(frame, view, sways.then_some(&figure.mien));
        }
    }

    fn append_body(
        &self,
        frame: &mut Frame,
        (id, first_id): (BodyId, InstanceId),
        figure: &Figure,
        shots: &Shots,
        seen: Visibility,
    ) {
        let mut hand = None;
        if let Some((name, model)) =
            looks_of(self.visit, id).find_map(|name| Some(name.clone()).zip(self.scenery.model(&name)))
        {
            let rig = self.visit.rigs.get(&*self.visit.files, name.file());
            let (posed, place) = (model.in_posture(rig.posture(figure)), rig.world_from_model(figure));
            seen_as(frame, seen, |frame| posed.append_to(frame, place, first_id));
            hand = posed.attachment("hand").map(|hand| place * hand);
        }

        let arms = figure.pawn.arms();
        if self.visit.society.members.contains_key(&id) && !figure.pawn.is_dead() && !arms.is_holstered() {
            let first_id = InstanceId(first_id.0 + WEAPON_OFFSET + arms.slot() as u64 * IDS_OF_A_WEAPON);
            let mut muzzle =
                self.append_weapon(frame, arms.weapon(), hand.unwrap_or_else(|| usual_grip(figure)), first_id, seen);
            // A barrel may poke through a wall, but its flash must not light the far side.
            let tip = space::point_to_game(muzzle.translation.into()).as_dvec3();
            let clear = self.visit.solids.sweep(FLASH_ROOM, figure.origin, tip, Contents::BLOCKS_SHOTS).end;
            muzzle.translation = space::point_to_renderer(clear.as_vec3()).into();
            shots.append_discharge(frame, muzzle, seen);
        }
    }

    /// Returns where its muzzle is.
    fn append_weapon(
        &self,
        frame: &mut Frame,
        weapon: &Weapon,
        grip: Affine3A,
        first_id: InstanceId,
        seen: Visibility,
    ) -> Affine3A {
        let Some(posed) = self.model(weapon.model).map(|model| model.pose(Playback::REST)) else { return grip };
        seen_as(frame, seen, |frame| posed.append_to(frame, grip, first_id));
        grip * posed.attachment("muzzle").unwrap_or_default()
    }

    fn model(&self, file: &str) -> Option<&StagedModel> {
        self.scenery.model(&ModelName::new(file, ""))
    }
}

fn usual_grip(figure: &Figure) -> Affine3A {
    let eye = space::point_to_renderer(figure.origin.as_vec3() + Vec3::Z * figure.pawn.eye_height() as f32);
    let gaze = space::rotation_to_renderer(vec3(figure.pitch as f32, figure.yaw as f32, 0.0));
    Affine3A::from_rotation_translation(gaze, eye + gaze * USUAL_GRIP)
}

fn seen_as(frame: &mut Frame, visibility: Visibility, append: impl FnOnce(&mut Frame)) {
    let first = frame.instances.len();
    append(frame);
    frame.instances[first..].iter_mut().for_each(|instance| instance.visibility = visibility);
}
