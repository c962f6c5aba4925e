//! Brushes and hulls as rapier's colliders.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, Group, InteractionGroups, InteractionTestMode, Pose, SharedShape,
};
use sconce_formats::{Brush, Contents, SurfaceFlags};
use sconce_shared::collision::Solids;
use sconce_shared::{Body, Shape};

use super::{Hull, Rigid};

/// What stops a thing that tumbles. Clip brushes do too, so that nothing is lost where no player can follow.
pub(super) const BLOCKS: Contents = Contents::BLOCKS_PLAYERS;
const FRICTION: f32 = 0.6;

/// Who is who, for [`groups`].
pub(super) const LEVEL: Group = Group::GROUP_1;
pub(super) const PLAYER: Group = Group::GROUP_2;
pub(super) const LOOSE: Group = Group::GROUP_3;

pub(super) fn groups(own: Group, hits: Group) -> InteractionGroups {
    InteractionGroups::new(own, hits, InteractionTestMode::And)
}

pub(super) fn groups_of(rigid: Option<&Rigid>) -> InteractionGroups {
    match rigid {
        None => groups(LEVEL, LOOSE),
        Some(Rigid { hull: Hull::Splinter, .. }) => groups(LOOSE, LEVEL),
        Some(Rigid { is_carried: true, .. }) => groups(LOOSE, LEVEL | LOOSE),
        Some(_) => groups(LOOSE, LEVEL | LOOSE | PLAYER),
    }
}

/// One of the world's.
pub(super) fn of_brush(brush: &Brush) -> Option<ColliderBuilder> {
    let (pose, shape) = convex(brush, Vec3::ZERO)?;
    let is_slick = brush.planes.iter().any(|it| it.normal.z > 0.0 && it.surface.contains(SurfaceFlags::SLICK));
    let collider = ColliderBuilder::new(shape).position(pose).collision_groups(groups_of(None));
    Some(collider.friction(if is_slick { 0.0 } else { FRICTION }).friction_combine_rule(CoefficientCombineRule::Min))
}

/// An entity's, about its origin or, if it tumbles, its pivot.
pub(super) fn of_body(body: &Body, rigid: Option<&Rigid>, solids: &Solids) -> Option<ColliderBuilder> {
    let pivot = rigid.map_or(Vec3::ZERO, |rigid| rigid.pivot);
    let mut parts: Vec<_> = match body.shape {
        Shape::Brushes { model } => {
            let solid = solids.brushes_of(model).iter().filter(|brush| brush.contents.intersects(BLOCKS));
            solid.filter_map(|brush| convex(brush, pivot)).collect()
        }
        Shape::Model { hull: Some([min, max]), .. } if rigid.is_some_and(|it| it.hull == Hull::Cylinder) => {
            let (half, upright) = (((max - min) / 2.0).max(Vec3::splat(0.1)), Quat::from_rotation_x(FRAC_PI_2));
            vec![(Pose::from_parts(min.midpoint(max) - pivot, upright), SharedShape::cylinder(half.z, half.x))]
        }
        Shape::Model { hull: Some([min, max]), .. } => vec![cuboid(min - pivot, max - pivot)],
        _ => return None,
    };
    let (pose, shape) = if parts.len() > 1 { (Pose::IDENTITY, SharedShape::compound(parts)) } else { parts.pop()? };
    let collider = ColliderBuilder::new(shape).position(pose).friction(FRICTION);
    Some(match rigid {
        Some(rigid) => collider.mass(rigid.mass).restitution(if rigid.hull == Hull::Splinter { 0.6 } else { 0.1 }),
        None => collider,
    })
}

pub(super) fn cuboid(min: Vec3, max: Vec3) -> (Pose, SharedShape) {
    let half = ((max - min) / 2.0).max(Vec3::splat(0.1));
    (Pose::from_translation(min.midpoint(max)), SharedShape::cuboid(half.x, half.y, half.z))
}

/// Its corners are taken from its own middle, where single precision is good enough to find their hull.
fn convex(brush: &Brush, origin: Vec3) -> Option<(Pose, SharedShape)> {
    if brush.planes.iter().all(|plane| plane.normal.abs().max_element() == 1.0) {
        return Some(cuboid(brush.bounds.min - origin, brush.bounds.max - origin));
    }
    let (middle, mut corners) = (brush.bounds.center(), Vec::<Vec3>::new());
    for corner in brush.corners().into_iter().map(|corner| corner - middle) {
        if corners.iter().all(|other| other.distance(corner) > 0.1) {
            corners.push(corner);
        }
    }
    let shape = (corners.len() >= 4).then(|| SharedShape::convex_hull(&corners))??;
    Some((Pose::from_translation(middle - origin), shape))
}
