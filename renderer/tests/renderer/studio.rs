//! A renderer and a frame, with short words for building scenes whose answers are known.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Quat, UVec2, Vec3, vec2, vec3};
use sconce_renderer::{Options, Picture, Reference, Renderer};
use sconce_scene::{Camera, Fov, Frame, Instance, InstanceId, Material, Mesh, Stage, Texels, Texture};

pub const SIZE: UVec2 = UVec2::splat(32);

pub struct Studio {
    pub renderer: Renderer,
    pub frame: Frame,
}

macro_rules! assert_near {
    ($found:expr, $expected:expr, $tolerance:expr) => {{
        let (found, expected): (glam::Vec3, glam::Vec3) = ($found, glam::Vec3::ONE * $expected);
        assert!(found.abs_diff_eq(expected, $tolerance), "found {found}, expected {expected}");
    }};
}
pub(crate) use assert_near;

/// A square from -1 to 1 that faces +Z, scaled by `half_side` and moved to `z`.
pub fn facing_camera(half_side: f32, z: f32) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(half_side), Quat::IDENTITY, Vec3::Z * z)
}

/// The same, turned to face -Z.
pub fn facing_away(half_side: f32, z: f32) -> Affine3A {
    facing_camera(half_side, z) * Affine3A::from_rotation_y(PI)
}

pub fn bytes(width: u32, texels: &[[u8; 4]]) -> Texture {
    Texture::new("test", UVec2::new(width, texels.len() as u32 / width), Texels::Linear8(texels.concat())).unwrap()
}

pub fn pixel(picture: &Picture<f32>, x: u32, y: u32) -> Vec3 {
    Vec3::from_slice(&picture.rgb[3 * (y * picture.size.x + x) as usize..])
}

pub fn mean(picture: &Picture<f32>) -> Vec3 {
    picture.rgb.chunks(3).map(Vec3::from_slice).sum::<Vec3>() / picture.size.element_product() as f32
}

/// The mean difference of each value from the truth's, as a share of the truth's mean.
pub fn error(picture: &Picture<f32>, truth: &Picture<f32>) -> f32 {
    picture.rgb.iter().zip(&truth.rgb).map(|(a, b)| (a - b).abs()).sum::<f32>() / truth.rgb.iter().sum::<f32>()
}

impl Studio {
    /// The camera is one metre up +Z, and sees from -1 to 1 of the plane z = 0.
    pub fn new() -> Self {
        Self::with(Options::default())
    }

    pub fn with(options: Options) -> Self {
        let renderer = Renderer::headless(SIZE, &options.with_validation(true)).unwrap();
        Self { renderer, frame: Frame::new(Camera::looking_at(Vec3::Z, Vec3::ZERO)) }
    }

    /// The same, but seeing only a speck at the origin.
    pub fn close_up() -> Self {
        let mut studio = Self::new();
        studio.frame.camera.fov = Fov::Horizontal(0.002);
        studio
    }

    pub fn square(&mut self, material: Material) -> Mesh {
        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
        let mut mesh = Mesh::new("square", corners.map(|corner| corner.extend(0.0)).into());
        mesh.uvs = corners.map(|corner| 0.5 + corner * vec2(0.5, -0.5)).into();
        mesh.with_part(vec![[0, 1, 2], [0, 2, 3]], self.renderer.add_material(material))
    }

    pub fn place_mesh(&mut self, mesh: Mesh, place: Affine3A) -> &mut Instance {
        let id = InstanceId(self.frame.instances.len() as u64);
        self.frame.instances.push(Instance::new(id, self.renderer.add_mesh(mesh), place));
        self.frame.instances.last_mut().unwrap()
    }

    pub fn place(&mut self, material: Material, place: Affine3A) -> &mut Instance {
        let mesh = self.square(material);
        self.place_mesh(mesh, place)
    }

    /// A closed room around the camera.
    pub fn room(&mut self, material: Material) {
        let turns =
            [0.0, 1.0, 2.0, 3.0].map(|quarter| vec3(0.0, quarter, 0.0)).into_iter().chain([Vec3::X, Vec3::NEG_X]);
        for turn in turns {
            self.place(
                material.clone(),
                Affine3A::from_quat(Quat::from_scaled_axis(turn * FRAC_PI_2)) * facing_camera(2.01, -2.0),
            );
        }
    }

    pub fn reference(&mut self, samples: u32, bounces: u32) -> Picture<f32> {
        self.renderer.render_reference(&self.frame, Reference::new(samples, bounces), |_| {}).unwrap();
        self.renderer.read_radiance().unwrap()
    }

    /// The picture's mean radiance.
    pub fn measure(&mut self) -> Vec3 {
        mean(&self.reference(32, 8))
    }

    /// Checks the picture's mean in each mode. `tolerance` is a share of the brightest channel expected.
    #[track_caller]
    pub fn assert_both_modes_see(&mut self, expected: Vec3, tolerance: f32) {
        let real_time = mean(&self.play(24, |frame, index| frame.camera.cut = index == 0.0));
        for (mode, found) in [("reference mode", self.measure()), ("real time", real_time)] {
            let is_near = found.abs_diff_eq(expected, tolerance * expected.max_element());
            assert!(is_near, "{mode} found {found}, expected {expected}");
        }
    }

    /// The last of some real-time frames, each of which `change` may edit first.
    pub fn play(&mut self, frames: u32, mut change: impl FnMut(&mut Frame, f32)) -> Picture<f32> {
        for index in 0..frames {
            self.frame.time_seconds += 1.0 / 60.0;
            change(&mut self.frame, index as f32);
            self.renderer.render(&self.frame).unwrap();
        }
        self.renderer.read_radiance().unwrap()
    }
}
