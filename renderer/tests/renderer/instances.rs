//! Instances keep their places on the GPU from frame to frame. None of that may show.

use glam::{Affine3A, Vec3, vec3};
use sconce_scene::{Influence, Instance, InstanceId, Material, MeshId, Pose, Stage, Visibility};
use xxhash_rust::xxh3::xxh3_64;

use crate::studio::{Studio, facing_camera, pixel};

/// The picture is this many cells each way, with at most one instance in each.
const CELLS: u32 = 4;
const COLOURS: [Vec3; 3] = [Vec3::X, Vec3::Y, Vec3::Z];

/// Lamps of each colour. The last is skinned.
fn lamps(studio: &mut Studio) -> [MeshId; 3] {
    COLOURS.map(|colour| {
        let mut mesh = studio.square(Material::lamp(colour));
        if colour == Vec3::Z {
            mesh.influences = vec![Influence { joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] }; 4];
        }
        studio.renderer.add_mesh(mesh)
    })
}

#[test]
fn each_frame_shows_just_its_own_instances_however_they_come_go_repeat_and_change_order() {
    let mut studio = Studio::new();
    let meshes = lamps(&mut studio);
    let mut count = 0u64;
    let mut roll = |sides: u64| {
        count += 1;
        xxh3_64(&count.to_le_bytes()) % sides
    };
    let mut cells: Vec<Option<(Instance, Vec3)>> = vec![None; (CELLS * CELLS) as usize];
    for _ in 0..60 {
        for _ in 0..roll(5) {
            let (cell, kind) = (roll(cells.len() as u64) as u32, roll(3) as usize);
            let [x, y] = [cell % CELLS, cell / CELLS].map(|step| (2 * step + 1) as f32 / CELLS as f32 - 1.0);
            let place = Affine3A::from_translation(vec3(x, -y, 0.0)) * facing_camera(0.2, 0.0);
            let mut instance = Instance::new(InstanceId(roll(8)), meshes[kind], place);
            if kind == 2 {
                (instance.world_from_object, instance.pose) = (Affine3A::IDENTITY, Pose::new(vec![place], Vec::new()));
            }
            cells[cell as usize] = match roll(6) {
                0 => None,
                1 => Some((instance.with_visibility(Visibility::Body), Vec3::ZERO)),
                2 => Some((Instance::new(instance.id, instance.mesh, Affine3A::NAN), Vec3::ZERO)),
                _ => Some((instance, COLOURS[kind])),
            };
        }
        studio.frame.instances = cells.iter().flatten().map(|(instance, _)| instance.clone()).collect();
        if roll(4) == 0 {
            studio.frame.instances.reverse();
        }
        let picture = studio.reference(1, 0);
        for (cell, shown) in (0..).zip(&cells) {
            let [x, y] = [cell % CELLS, cell / CELLS].map(|step| (2 * step + 1) * picture.size.x / (2 * CELLS));
            assert_eq!(pixel(&picture, x, y), shown.as_ref().map_or(Vec3::ZERO, |(_, colour)| *colour), "cell {cell}");
        }
    }
}
