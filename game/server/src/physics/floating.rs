//! What liquids and conveyors do to a thing that tumbles.

use glam::{DVec3, Vec3};
use rapier3d::prelude::RigidBody;
use sconce_formats::Contents;
use sconce_shared::TICK_SECONDS;
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::movement::current;

/// How fast a liquid with a current flows, in units a second.
const FLOW_SPEED: f32 = 120.0;
/// How quickly a liquid takes the speed and the spin out of what is wholly in it, as a share each second.
const DRAG: f32 = 4.0;

/// `size` is its own box, and `bounds` the box around that in the world. `fluids` has at least every solid with a
/// liquid or a current.
pub(super) fn float(body: &mut RigidBody, density: f32, size: Vec3, bounds: Aabb, gravity: f32, fluids: &Solids) {
    let contents = fluids.contents_in(bounds.grown(DVec3::Z), Contents::LIQUID | Contents::CURRENT);
    if contents.intersects(Contents::LIQUID) {
        buoy(body, gravity / density, size, bounds, fluids);
    } else if !contents.is_empty() {
        let (from, to) = (bounds.center(), bounds.center().with_z(bounds.min.z - 1.0));
        let floor = fluids.sweep(Aabb::cube(0.0), from, to, Contents::CURRENT);
        let belt = current(floor.contents).as_vec3() * fluids.belt_speed(floor.body);
        if belt != Vec3::ZERO {
            body.set_linvel(belt.with_z(body.linvel().z), true);
        }
    }
}

/// Lifts each eighth of it by as much of that as is under the surface, so that it also rights itself.
fn buoy(body: &mut RigidBody, full_lift: f32, size: Vec3, bounds: Aabb, fluids: &Solids) {
    let point = Aabb::cube(0.0);
    let [top, bottom] = [bounds.max.z, bounds.min.z].map(|z| bounds.center().with_z(z));
    let is_under = fluids.overlaps(point, top, Contents::LIQUID);
    let surface =
        if is_under { top.z + bounds.size().z } else { fluids.sweep(point, top, bottom, Contents::LIQUID).end.z };

    let (pose, seconds, eighth_height) = (*body.position(), TICK_SECONDS as f32, bounds.size().z as f32 / 2.0);
    let mut under = 0.0;
    for corner in (0..8).map(|bits| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.25 } else { 0.25 }))) {
        let middle = pose.translation + pose.rotation * (corner * size);
        let share = ((surface as f32 - middle.z) / eighth_height + 0.5).clamp(0.0, 1.0) / 8.0;
        body.apply_impulse_at_point(Vec3::Z * full_lift * share * body.mass() * seconds, middle, false);
        under += share;
    }
    let flow = current(fluids.contents_in(bounds, Contents::LIQUID)).as_vec3() * FLOW_SPEED;
    let slowing = DRAG * under.sqrt() * seconds;
    body.set_linvel(body.linvel().lerp(flow, slowing), flow != Vec3::ZERO);
    body.set_angvel(body.angvel() * (1.0 - slowing), false);
}
