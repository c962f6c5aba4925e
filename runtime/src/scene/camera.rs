//! The cameras that a scene does not bring itself.

use glam::{EulerRot, Quat, Vec3};
use sconce_scene::{Bounds, Camera, Fov};

use crate::cli::SceneArgs;

/// From the front, the right and above, which shows three sides of a thing.
const OVERVIEW_DIRECTION: Vec3 = Vec3::new(0.5, 0.4, 1.0);
/// Narrow enough not to distort a model.
const OVERVIEW_FOV_DEGREES: f32 = 50.0;

/// A view of the whole of `bounds`, in a picture `aspect` times as wide as it is high.
pub fn overview(bounds: Option<Bounds>, fov_degrees: Option<f32>, aspect: f32) -> Camera {
    let Some(bounds) = bounds else { return Camera::default() };
    let fov = Fov::Horizontal(fov_degrees.unwrap_or(OVERVIEW_FOV_DEGREES).to_radians());
    let distance = bounds.size().length() / 2.0 / fov.half_extent(aspect).min_element().atan().sin();
    Camera::looking_at(bounds.center() + distance * OVERVIEW_DIRECTION.normalize(), bounds.center()).with_fov(fov)
}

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
}
