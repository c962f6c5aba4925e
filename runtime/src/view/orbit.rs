//! A camera that turns about a point.

use std::f32::consts::FRAC_PI_2;

use glam::{EulerRot, Quat, Vec2, Vec3};
use sconce_scene::{Bounds, Camera, Fov};

/// From top to bottom. Narrow enough not to distort a model.
const FOV_RADIANS: f32 = 0.6;
const RADIANS_PER_POINT: f32 = 0.008;
/// How near and how far the eye can go, in radii of the model.
const DISTANCES: (f32, f32) = (0.05, 50.0);

#[derive(Clone, Copy)]
pub struct Orbit {
    target: Vec3,
    radius: f32,
    /// In radii.
    distance: f32,
    /// Radians to the left of -Z, and downwards.
    yaw: f32,
    pitch: f32,
}

impl Orbit {
    pub fn around(bounds: Bounds, yaw: f32, pitch: f32) -> Self {
        let radius = (bounds.size().length() / 2.0).max(1e-3);
        Self { target: bounds.center(), radius, distance: (FOV_RADIANS / 2.0).sin().recip(), yaw, pitch }
    }

    pub fn turn(&mut self, points: Vec2) {
        self.yaw -= points.x * RADIANS_PER_POINT;
        self.pitch = (self.pitch + points.y * RADIANS_PER_POINT).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Drags what is at the target by a share of the picture's height.
    pub fn slide(&mut self, heights: Vec2) {
        self.target += self.offset(heights);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(DISTANCES.0, DISTANCES.1);
    }

    /// A camera that has the target this many of the picture's heights from its middle, right and down.
    pub fn camera(&self, off_centre: Vec2) -> Camera {
        let eye = self.target + self.offset(off_centre) + self.rotation() * Vec3::Z * self.distance * self.radius;
        Camera::new(eye, self.rotation()).with_fov(Fov::Vertical(FOV_RADIANS))
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }

    fn offset(&self, heights: Vec2) -> Vec3 {
        let height = 2.0 * (FOV_RADIANS / 2.0).tan() * self.distance * self.radius;
        self.rotation() * Vec3::new(-heights.x, heights.y, 0.0) * height
    }
}
