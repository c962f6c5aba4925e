//! The one conversion between the game's space and the renderer's.
//!
//! The game works in Quake's terms: Z up, 32 units to the metre, angles in degrees as (pitch, yaw, roll).
//! The renderer works in glTF's: Y up, metres. Quake's (x, y, z) is the renderer's (x, z, -y), so nothing is mirrored.

use std::f32::consts::FRAC_PI_2;

use glam::{EulerRot, Quat, Vec3};

/// How many of Quake's units make a metre.
pub const UNITS_PER_METRE: f32 = 32.0;

/// A direction of the game's, as the renderer has it. Its length is kept.
pub fn direction_to_renderer(direction: Vec3) -> Vec3 {
    Vec3::new(direction.x, direction.z, -direction.y)
}

/// A point or offset in units, as the renderer has it in metres.
pub fn point_to_renderer(point: Vec3) -> Vec3 {
    direction_to_renderer(point) / UNITS_PER_METRE
}

/// A point or offset of the renderer's, as the game has it in units.
pub fn point_to_game(point: Vec3) -> Vec3 {
    Vec3::new(point.x, -point.z, point.y) * UNITS_PER_METRE
}

/// The turn, in the game's space, that (pitch, yaw, roll) in degrees stand for. It takes +X to the way they face:
/// yaw turns from +X towards +Y, and positive pitch looks down.
pub fn rotation(angles: Vec3) -> Quat {
    Quat::from_euler(EulerRot::ZYX, angles.y.to_radians(), angles.x.to_radians(), angles.z.to_radians())
}

/// The same turn as [`rotation`], for a mesh in the renderer's space.
pub fn rotation_to_renderer(angles: Vec3) -> Quat {
    let turn = rotation(angles);
    Quat::from_vec4(direction_to_renderer(turn.xyz()).extend(turn.w))
}

/// The rotation of a [`Camera`](sconce_scene::Camera) that looks the way `angles` face.
pub fn view_to_renderer(angles: Vec3) -> Quat {
    rotation_to_renderer(angles) * Quat::from_rotation_y(-FRAC_PI_2)
}
