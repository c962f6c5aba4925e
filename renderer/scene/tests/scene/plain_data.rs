//! Meshes, poses, cameras and the recorder.

use sconce_scene::{
    Camera, Fov, Frame, Influence, Material, Mesh, MeshError, MorphTarget, Pose, Recorder, Stage,
    glam::{Affine3A, Vec2, Vec3, vec3},
};

use crate::assert_near;

fn triangle() -> Mesh<()> {
    Mesh::new("triangle", vec![Vec3::ZERO, Vec3::X, Vec3::Y]).with_part(vec![[0, 1, 2]], ())
}

#[test]
fn a_mesh_is_checked_for_lengths_indices_and_finite_numbers() {
    let check = |edit: fn(&mut Mesh<()>)| {
        let mut mesh = triangle();
        edit(&mut mesh);
        mesh.check()
    };
    assert_eq!(check(|_| ()), Ok(()));
    assert_eq!(
        check(|mesh| mesh.normals.push(Vec3::Z)),
        Err(MeshError::Length { what: "normals", found: 1, vertices: 3 })
    );
    assert!(matches!(check(|mesh| mesh.morph_targets.push(MorphTarget::default())), Err(MeshError::Length { .. })));
    assert_eq!(check(|mesh| mesh.parts[0].triangles[0][1] = 3), Err(MeshError::Index { index: 3, vertices: 3 }));
    assert_eq!(check(|mesh| mesh.positions[2].y = f32::NAN), Err(MeshError::NotFinite("positions")));
}

#[test]
fn a_pose_morphs_first_and_leaves_missing_joints_at_rest() {
    let mut mesh = triangle();
    mesh.morph_targets = vec![MorphTarget::new(vec![Vec3::Z; 3], Vec::new())];
    mesh.influences = vec![Influence { joints: [0, 9, 0, 0], weights: [0.5, 0.5, 0.0, 0.0] }; 3];
    let pose = Pose::new(vec![Affine3A::from_scale(Vec3::splat(3.0))], vec![0.25]);
    assert_eq!(pose.position(&mesh, 1), vec3(2.0, 0.0, 0.5));
}

#[test]
fn a_camera_faces_its_target_upright_even_straight_down() {
    let camera = Camera::looking_at(Vec3::ONE, vec3(4.0, 5.0, 1.0));
    assert_near!(camera.rotation * Vec3::NEG_Z, vec3(0.6, 0.8, 0.0));
    assert_near!(camera.rotation * Vec3::X, Vec3::Z);
    assert_near!(Camera::looking_at(Vec3::Y, Vec3::ZERO).rotation * Vec3::NEG_Z, Vec3::NEG_Y);
}

#[test]
fn a_field_of_view_holds_one_direction_and_lets_the_other_follow() {
    assert_near!(Fov::Horizontal(90f32.to_radians()).half_extent(2.0), Vec2::new(1.0, 0.5));
    assert_near!(Fov::Vertical(90f32.to_radians()).half_extent(2.0), Vec2::new(2.0, 1.0));
}

#[test]
fn a_recorder_holds_the_latest_of_everything_and_never_reuses_an_id() {
    let mut stage = Recorder::default();
    let first = stage.add_material(Material::default());
    stage.remove_material(first);
    let second = stage.add_material(Material::default());
    stage.update_material(second, Material::lamp(Vec3::ONE));
    assert_ne!(first, second);
    assert_eq!(Vec::from_iter(stage.materials.clone()), [(second, Material::lamp(Vec3::ONE))]);

    let frame = Frame::new(Camera::looking_at(Vec3::ONE, Vec3::ZERO));
    stage.draw(&Frame::default());
    stage.draw(&frame);
    assert_eq!(stage.frame, Some(frame));
}
