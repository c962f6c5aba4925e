//! The cameras that a scene does not bring itself.

use glam::{EulerRot, Quat, Vec3};
use sconce_scene::{Bounds, Camera, Fov};

use crate::cli::SceneArgs;

/// From the front, the right and above, which shows three sides of a thing.
const OVERVIEW_EYE: Vec3 = Vec3::new(0.5, 0.4, 1.0);
/// The share of the picture's width or height that the bounding box fills.
const OVERVIEW_FILL: f32 = 0.8;
/// Narrow enough not to distort a model.
const OVERVIEW_FOV_DEGREES: f32 = 50.0;

/// `--yaw`, `--pitch` and `--fov`, each of which replaces that one thing of whichever camera is used.
pub struct Aim {
    /// The camera's rotation at a yaw and pitch of 0.
    ahead: Quat,
    yaw: Option<f32>,
    pitch: Option<f32>,
    fov: Option<Fov>,
}

impl Aim {
    pub fn new(args: &SceneArgs, ahead: Quat) -> Self {
        let [yaw, pitch, fov] = [args.yaw, args.pitch, args.fov].map(|degrees| degrees.map(f32::to_radians));
        Self { ahead, yaw, pitch, fov: fov.map(Fov::Horizontal) }
    }

    pub fn apply(&self, camera: &mut Camera) {
        camera.fov = self.fov.unwrap_or(camera.fov);
        if self.yaw.is_some() || self.pitch.is_some() {
            let (left, up, _) = (self.ahead.inverse() * camera.rotation).to_euler(EulerRot::YXZ);
            let (left, up) = (self.yaw.unwrap_or(left), self.pitch.map_or(up, |down| -down));
            camera.rotation = self.ahead * Quat::from_euler(EulerRot::YXZ, left, up, 0.0);
        }
    }

    /// A view of the whole of `bounds`, in a picture `aspect` times as wide as it is high. Turning it orbits them.
    pub fn overview(&self, bounds: Option<Bounds>, aspect: f32) -> Camera {
        let Some(bounds) = bounds else { return Camera::default() };
        let fov = Fov::Horizontal(OVERVIEW_FOV_DEGREES.to_radians());
        let mut camera = Camera::looking_at(OVERVIEW_EYE, Vec3::ZERO).with_fov(fov);
        self.apply(&mut camera);

        let half_extent = OVERVIEW_FILL * camera.fov.half_extent(aspect);
        let distance_to_see = |corner: u32| {
            let signs = Vec3::from_array([1, 2, 4].map(|axis| if corner & axis == 0 { -1.0 } else { 1.0 }));
            let in_view = camera.rotation.inverse() * (signs * bounds.size() / 2.0);
            in_view.z + (in_view.truncate().abs() / half_extent).max_element()
        };
        camera.position = bounds.center() + camera.rotation * Vec3::Z * (0..8).map(distance_to_see).fold(0.0, f32::max);
        camera
    }
}
