//! The cameras that a scene does not bring itself.

use glam::{EulerRot, Quat};
use sconce_scene::{Bounds, Camera, Fov};

use crate::cli::SceneArgs;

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
        let mut camera = Camera::overview(bounds, aspect);
        self.apply(&mut camera);
        camera.framing(bounds, aspect)
    }
}
