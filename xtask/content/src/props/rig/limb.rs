//! An arm or a leg: two bones that bend to put a third where it is wanted.

use glam::{Mat3, Quat, Vec3};

use super::Reach;
use crate::{prop::Prop, props::kit::Assembly, shape::Solid};

/// The share of its length that a limb stretches to. Any straighter, and its knee would snap from key to key.
const STRETCH: f32 = 0.985;

/// A limb of the right side.
#[derive(Clone)]
pub struct Drawing {
    /// Its top, its bend and its end, at rest. It must not be straight.
    pub joints: [Vec3; 3],
    /// Each hangs from the origin down Y, with X forward and Z outward.
    pub upper: Assembly,
    pub lower: Assembly,
    /// About its joint, as it is turned at rest.
    pub end: Assembly,
}

pub struct Limb {
    pub bones: [usize; 3],
    pub joints: [Vec3; 3],
}

impl Limb {
    pub fn add(prop: &mut Prop, parent: usize, names: [&'static str; 3], drawing: Drawing, left: bool) -> Self {
        let [top, bend, end] = drawing.joints;
        let hinge = (bend - top).cross(end - bend).normalize();
        let hinge = hinge * hinge.z.signum();
        let hung = |part: Assembly, up: Vec3| {
            part.turned(Quat::from_mat3(&Mat3::from_cols(up.normalize().cross(hinge), up.normalize(), hinge)))
        };
        let parts = [hung(drawing.upper, top - bend), hung(drawing.lower, bend - end), drawing.end];
        let side = Vec3::ONE.with_z(if left { -1.0 } else { 1.0 });
        let joints = drawing.joints.map(|joint| joint * side);
        let mut bones = [parent; 3];
        for (index, part) in parts.into_iter().enumerate() {
            bones[index] = prop.bone(names[index], bones[index.saturating_sub(1)], joints[index], part.scaled(side));
        }
        Self { bones, joints }
    }

    /// How far from its top it can put its end.
    pub fn length(&self) -> f32 {
        let [top, bend, end] = self.joints;
        STRETCH * (top.distance(bend) + bend.distance(end))
    }

    /// Where its bend and its end come to lie, and the turn of the limb as a whole. `reach` is given as if what
    /// carries the limb were at rest.
    pub fn bend(&self, reach: Reach) -> ([Vec3; 2], Quat) {
        let [top, bend, end] = self.joints;
        let (upper, lower, rested) = (top.distance(bend), bend.distance(end), (end - top).normalize());
        let (heading, distance) = (reach.at - top).normalize_and_length();
        let distance = distance.clamp((upper - lower).abs() / STRETCH, self.length());
        let swing =
            Quat::from_axis_angle(heading, reach.swivel.to_radians()) * Quat::from_rotation_arc(rested, heading);

        let along = (distance * distance + upper * upper - lower * lower) / (2.0 * distance);
        let outward = swing * (bend - top).reject_from_normalized(rested).normalize();
        let bent = top + heading * along + outward * (upper * upper - along * along).max(0.0).sqrt();
        ([bent, top + heading * distance], swing)
    }

    /// Each bone's rotation in its parent's space.
    pub fn solve(&self, reach: Reach) -> [Quat; 3] {
        let ([top, bend, end], ([bent, ended], swing)) = (self.joints, self.bend(reach));
        let turn = |from: Vec3, to: Vec3| Quat::from_rotation_arc((swing * from).normalize(), to.normalize()) * swing;
        let (upper, lower) = (turn(bend - top, bent - top), turn(end - bend, ended - bent));
        [upper, upper.inverse() * lower, (lower.inverse() * reach.turn).slerp(Quat::IDENTITY, reach.slack)]
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn a_limb_ends_where_and_as_it_is_asked_to_whatever_its_swivel() {
        let joints @ [top, bend, end] = [vec3(0.0, 1.0, 0.1), vec3(0.1, 0.55, 0.2), vec3(0.0, 0.1, 0.1)];
        let limb = Limb { bones: [0; 3], joints };
        for swivel in [0.0, 70.0] {
            let reach = Reach::firm([0.4, 0.5, -0.2], Quat::from_rotation_x(1.0)).swivelled(swivel);
            let [upper, lower, last] = limb.solve(reach);
            assert!((top + upper * (bend - top + lower * (end - bend))).abs_diff_eq(reach.at, 1e-4));
            assert!((upper * lower * last).abs_diff_eq(reach.turn, 1e-4));
        }
    }
}
