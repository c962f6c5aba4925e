//! The game's space and the renderer's.

use glam::Vec3;
use sconce_formats::space::*;

use crate::fixtures::assert_near;

#[test]
fn up_stays_up_and_nothing_is_mirrored() {
    assert_eq!(point_to_renderer(Vec3::Z * 32.0), Vec3::Y);
    let [x, y, z] = Vec3::AXES.map(direction_to_renderer);
    assert_eq!(x.cross(y), z);
    assert_eq!(point_to_game(point_to_renderer(Vec3::new(1.0, 2.0, 3.0))), Vec3::new(1.0, 2.0, 3.0));
}

#[test]
fn yaw_turns_left_and_pitch_looks_down() {
    assert_near(rotation(Vec3::new(0.0, 90.0, 0.0)) * Vec3::X, Vec3::Y);
    assert_near(rotation(Vec3::new(90.0, 30.0, 0.0)) * Vec3::X, Vec3::NEG_Z);
}

#[test]
fn meshes_and_cameras_turn_as_the_game_does() {
    let angles = Vec3::new(20.0, 130.0, -15.0);
    let turned = |way: Vec3| direction_to_renderer(rotation(angles) * way);
    assert_near(rotation_to_renderer(angles) * direction_to_renderer(Vec3::ONE), turned(Vec3::ONE));
    assert_near(view_to_renderer(angles) * Vec3::NEG_Z, turned(Vec3::X));
    assert_near(view_to_renderer(angles) * Vec3::Y, turned(Vec3::Z));
}
