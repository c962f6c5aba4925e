//! The soot that shots and blasts leave on walls. To a path tracer a mark is just a thin model, lit like any other.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use glam::{Affine3A, DVec3, Quat, Vec3};
use sconce_formats::{Contents, SurfaceFlags, space};
use sconce_scene::{Frame, InstanceId, Playback, StagedModel};
use sconce_shared::collision::{Aabb, Solids, Sweep};

use crate::effects::Dice;

/// A disc a metre in radius, which faces up.
pub(crate) const MARK_MODEL: &str = "models/scorch.glb";
/// The oldest gives way.
const MAX_MARKS: usize = 128;
const FIRST_ID: u64 = (u64::MAX - 4) << 32;
/// A blast marks a surface within the first distance, with a disc of up to the second radius.
const BLAST_UNITS: (f64, f32) = (40.0, 28.0);
const LEAST_RADIUS_UNITS: f32 = 1.0;

#[derive(Default)]
pub(crate) struct Marks {
    /// Each with its number.
    placed: VecDeque<(u16, Affine3A)>,
    made: u16,
}

impl Marks {
    /// Where a sweep ended, if that is on a wall that cannot move. A mark is shrunk until it hangs over no edge.
    pub fn add(&mut self, solids: &Solids, met: &Sweep, radius_units: f32) {
        let is_wall =
            met.body.is_none() && met.contents.contains(Contents::SOLID) && !met.surface.contains(SurfaceFlags::SKY);
        let Some(normal) = met.normal.filter(|_| is_wall) else { return };
        let (across, along) = normal.any_orthonormal_pair();
        let is_backed = |radius: &f32| {
            let rim = [across, -across, along, -along].map(|way| met.end + way * f64::from(*radius) * 0.7 - normal);
            rim.into_iter().all(|point| solids.overlaps(Aabb::cube(0.01), point, Contents::SOLID))
        };
        let radii = std::iter::successors(Some(radius_units), |radius| Some(radius * 0.7));
        let Some(radius) = radii.take_while(|&radius| radius >= LEAST_RADIUS_UNITS).find(is_backed) else { return };

        // Each is at a height of its own, so that two that overlap do not flicker.
        let [turn, lift, _] = Dice(self.made.into()).roll(0);
        let place = space::point_to_renderer((met.end + normal * f64::from(lift) * 0.1).as_vec3());
        let facing = Quat::from_rotation_arc(Vec3::Y, space::direction_to_renderer(normal.as_vec3()).normalize());
        let (scale, rotation) =
            (Vec3::splat(radius / space::UNITS_PER_METRE), facing * Quat::from_rotation_y(turn * TAU));
        if self.placed.len() == MAX_MARKS {
            self.placed.pop_front();
        }
        self.placed.push_back((self.made, Affine3A::from_scale_rotation_translation(scale, rotation, place)));
        self.made = self.made.wrapping_add(1);
    }

    /// On what is behind a blast that goes this way.
    pub fn add_blast(&mut self, solids: &Solids, origin: DVec3, way: DVec3) {
        let met =
            solids.sweep(Aabb::cube(0.0), origin, origin - way.normalize_or(DVec3::Z) * BLAST_UNITS.0, Contents::SOLID);
        self.add(solids, &met, BLAST_UNITS.1);
    }

    pub fn append_to(&self, frame: &mut Frame, model: &StagedModel) {
        let posed = model.pose(Playback::REST);
        for &(number, place) in &self.placed {
            posed.append_to(frame, place, InstanceId(FIRST_ID | u64::from(number) << 16));
        }
    }
}
