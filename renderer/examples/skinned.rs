//! A scene made in code: a brass tentacle bends on its joints through a second of real-time frames.
//! `cargo run --release --example skinned` writes the last to skinned.png, and says what the middle pixel shows.

use std::f32::consts::TAU;

use sconce_renderer::scene::glam::{Affine3A, UVec2, Vec3, vec3};
use sconce_renderer::scene::{
    Atmosphere, Camera, Fov, Frame, Influence, Instance, InstanceId, Material, MaterialId, Mesh, Pose, Sky, Stage,
};
use sconce_renderer::{Options, Renderer, Result, Settings};

const SIZE: UVec2 = UVec2::new(640, 360);
const FRAMES: u32 = 30;
const JOINTS: u16 = 8;
const BONE_METRES: f32 = 0.3;
const RINGS: u32 = 48;
const SIDES: u32 = 24;

fn main() -> Result<()> {
    let mut renderer = Renderer::headless(SIZE, &Options::default())?;
    renderer.set_settings(Settings::default().with_surfaces(true));

    // Meshes and materials go on the stage once.
    let brass = renderer.add_material(Material::metal(vec3(0.9, 0.65, 0.3), 0.3));
    let slate = renderer.add_material(Material::diffuse(vec3(0.25, 0.3, 0.35)));
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| 500.0 * vec3(x, 0.0, z));
    let floor = renderer.add_mesh(Mesh::new("floor", corners.into()).with_part(vec![[0, 1, 2], [0, 2, 3]], slate));
    let tentacle = renderer.add_mesh(tentacle(brass));

    // A frame is whole state. An instance that keeps its id has its motion measured.
    let camera = Camera::looking_at(vec3(0.0, 1.2, 4.0), vec3(0.0, 1.0, 0.0)).with_fov(Fov::Vertical(0.7));
    for number in 1..=FRAMES {
        let mut frame = Frame::new(camera);
        frame.time_seconds = f64::from(number) / f64::from(FRAMES);
        frame.sky = Sky::physical(Atmosphere::new(vec3(-0.7, 0.5, 0.5)));
        frame.instances = vec![
            Instance::new(InstanceId(0), floor, Affine3A::IDENTITY),
            Instance::new(InstanceId(1), tentacle, Affine3A::IDENTITY).with_pose(pose(frame.time_seconds as f32)),
        ];
        renderer.render(&frame)?;
    }
    renderer.read_display()?.save_png("skinned.png")?;

    let (surfaces, middle) = (renderer.read_surfaces()?, (SIZE.y / 2 * SIZE.x + SIZE.x / 2) as usize);
    println!("depth {:.2} m, albedo {:.2}", surfaces.depth[middle], surfaces.albedo[middle]);
    println!("normal {:.2}, motion {:.2} pixels", surfaces.normals[middle], surfaces.motion[middle]);
    Ok(())
}

/// A tapering tube that stands on the origin. Each ring follows the two joints that it lies between.
fn tentacle(material: MaterialId) -> Mesh {
    let mut mesh = Mesh::new("tentacle", Vec::new());
    let mut triangles = Vec::new();
    for (ring, side) in (0..=RINGS).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
        let (share, (sine, cosine)) = (ring as f32 / RINGS as f32, (TAU * side as f32 / SIDES as f32).sin_cos());
        let (bones, outward) = (share * f32::from(JOINTS), vec3(sine, 0.0, cosine));
        mesh.positions.push(Vec3::Y * bones * BONE_METRES + outward * 0.28 * (1.0 - share));
        mesh.normals.push(outward);

        let between = (bones - 0.5).clamp(0.0, f32::from(JOINTS - 1));
        let (lower, upper_weight) = (between as u16, between.fract());
        let weights = [1.0 - upper_weight, upper_weight, 0.0, 0.0];
        mesh.influences.push(Influence { joints: [lower, (lower + 1).min(JOINTS - 1), 0, 0], weights });

        let [here, next] = [side, (side + 1) % SIDES].map(|side| ring * SIDES + side);
        if ring < RINGS {
            triangles.extend([[here, next, next + SIDES], [here, next + SIDES, here + SIDES]]);
        }
    }
    mesh.with_part(triangles, material)
}

/// A wave that runs up the joints. Each matrix is the move from the rest pose, with those of the joints below.
fn pose(seconds: f32) -> Pose {
    let joints = (0..JOINTS).map(f32::from).scan(Affine3A::IDENTITY, |moved, joint| {
        let pivot = Affine3A::from_translation(Vec3::Y * joint * BONE_METRES);
        *moved *=
            pivot * Affine3A::from_rotation_z(0.11 * joint * (2.0 * seconds - 0.9 * joint).sin()) * pivot.inverse();
        Some(*moved)
    });
    Pose::new(joints.collect(), Vec::new())
}
