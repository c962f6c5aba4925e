//! The GPU's skinning, against [`Pose::position`].

use glam::{Affine3A, Quat, UVec2, Vec3, Vec4};
use sconce_scene::{Frame, Influence, Instance, InstanceId, Material, Mesh, MeshId, MorphTarget, Pose, Stage};

use super::{Bench, noise};
use crate::shaders::TestsVertices;

const VERTICES: usize = 999;

fn vectors(count: usize, seed: u64) -> Vec<Vec3> {
    let mut noise = noise(seed);
    (0..count).map(|_| Vec3::new(noise(), noise(), noise())).collect()
}

/// Vertices that use twelve joints and three morph targets.
fn rigged(bench: &mut Bench) -> Mesh {
    let triangles = (0..VERTICES as u32 / 3).map(|first| [0, 1, 2].map(|corner| 3 * first + corner)).collect();
    let mut mesh = Mesh::new("rig", vectors(VERTICES, 1)).with_part(triangles, bench.add_material(Material::default()));
    let mut noise = noise(2);
    mesh.normals = vectors(VERTICES, 3).into_iter().map(Vec3::normalize).collect();
    mesh.influences = (0..VERTICES)
        .map(|_| {
            let weights = Vec4::new(noise(), noise(), noise(), noise()).abs();
            Influence {
                joints: [(); 4].map(|()| (noise().abs() * 11.9) as u16),
                weights: (weights / weights.element_sum()).into(),
            }
        })
        .collect();
    mesh.morph_targets = (4..7).map(|seed| MorphTarget::new(vectors(VERTICES, seed), Vec::new())).collect();
    mesh
}

/// Two joints short, and with a weight to spare.
fn pose(seed: u64) -> Pose {
    let joint =
        |v: &[Vec3]| Affine3A::from_scale_rotation_translation(1.0 + 0.3 * v[0], Quat::from_scaled_axis(v[1]), v[2]);
    Pose::new(vectors(30, seed).chunks(3).map(joint).collect(), vec![0.1 * seed as f32, 0.0, -0.5, 9.0])
}

/// Positions, last frame's positions, and normals.
fn posed(bench: &mut Bench, mesh: MeshId, pose: &Pose) -> [Vec<Vec3>; 3] {
    let mut frame = Frame::default();
    frame.instances.push(Instance::new(InstanceId(0), mesh, Affine3A::IDENTITY).with_pose(pose.clone()));
    bench.draw(&frame);
    let size = UVec2::new(VERTICES as u32, 3);
    let [rows] = bench
        .run(size, |graph, scene, [rows]| graph.run(TestsVertices { scene: &scene.constants, rows }, size))
        .unwrap();
    [0, 1, 2].map(|row| rows[row * VERTICES..][..VERTICES].iter().map(|texel| texel.truncate()).collect())
}

#[test]
fn the_gpu_poses_as_the_cpu_does_and_remembers_the_frame_before() {
    let mut bench = Bench::new();
    let mesh = rigged(&mut bench);
    let id = bench.add_mesh(mesh.clone());
    for (seed, seed_before) in [(10, 10), (11, 10), (12, 11), (12, 12), (13, 12)] {
        let [now, before, _] = posed(&mut bench, id, &pose(seed));
        for (found, pose) in [(now, pose(seed)), (before, pose(seed_before))] {
            let error = found
                .iter()
                .enumerate()
                .map(|(vertex, p)| p.distance(pose.position(&mesh, vertex)))
                .fold(0.0, f32::max);
            assert!(error < 1e-4, "pose {seed} after {seed_before} is off by {error}");
        }
    }
}

#[test]
fn normals_stay_square_to_a_surface_that_joints_stretch() {
    let mut bench = Bench::new();
    let mesh = rigged(&mut bench);
    let id = bench.add_mesh(mesh.clone());
    let stretch =
        Affine3A::from_scale_rotation_translation(Vec3::new(3.0, 1.0, 0.5), Quat::from_rotation_x(1.0), Vec3::ONE);
    let [.., normals] = posed(&mut bench, id, &Pose::new(vec![stretch; 12], Vec::new()));
    for (found, &rest) in normals.iter().zip(&mesh.normals) {
        assert!(found.distance((stretch.matrix3.inverse().transpose() * rest).normalize()) < 1e-3);
    }
}
