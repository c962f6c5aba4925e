//! Where a frame is seen from, and how bright it is shown.

use glam::{Mat3, Quat, Vec2, Vec3};

/// Enough for a lamp to glow, and too little to soften anything else.
const BLOOM: f32 = 0.04;

/// A pinhole camera. Unturned, it looks along -Z with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The eye, in metres.
    pub position: Vec3,
    /// Turns the camera's axes into the world's.
    pub rotation: Quat,
    /// How much it sees.
    pub fov: Fov,
    /// How radiance becomes screen brightness.
    pub exposure: Exposure,
    /// The share of light that the lens scatters into a glow, from 0 to 1.
    pub bloom: f32,
    /// This view does not follow from the last one, so nothing of earlier frames is to be reused.
    pub cut: bool,
}

/// A field of view in radians, edge to edge. The other direction follows from the picture's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fov {
    /// From left to right.
    Horizontal(f32),
    /// From top to bottom.
    Vertical(f32),
}

/// How radiance is scaled before tone mapping.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Exposure {
    /// Follows the picture's brightness, as an eye does, and is then brighter by this many stops.
    Auto(f32),
    /// Multiplies radiance by this.
    Fixed(f32),
}

impl Camera {
    /// A camera at `position`, turned by `rotation`.
    pub fn new(position: Vec3, rotation: Quat) -> Self {
        let fov = Fov::Horizontal(90f32.to_radians());
        Self { position, rotation, fov, exposure: Exposure::Auto(0.0), bloom: BLOOM, cut: false }
    }

    /// An upright camera at `position` that faces `target`.
    pub fn looking_at(position: Vec3, target: Vec3) -> Self {
        let back = (position - target).normalize_or(Vec3::Z);
        let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
        Self::new(position, Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)))
    }

    /// Sets the field of view.
    pub fn with_fov(self, fov: Fov) -> Self {
        Self { fov, ..self }
    }

    /// Sets the exposure.
    pub fn with_exposure(self, exposure: Exposure) -> Self {
        Self { exposure, ..self }
    }

    /// Sets the bloom.
    pub fn with_bloom(self, bloom: f32) -> Self {
        Self { bloom, ..self }
    }
}

impl Exposure {
    /// This exposure, brighter by some stops.
    pub fn brighter(self, stops: f32) -> Self {
        match self {
            Self::Auto(own) => Self::Auto(own + stops),
            Self::Fixed(gain) => Self::Fixed(gain * stops.exp2()),
        }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Vec3::ZERO, Quat::IDENTITY)
    }
}

impl Fov {
    /// Half the width and height of the view one metre ahead, for a picture `aspect` times as wide as it is high.
    pub fn half_extent(self, aspect: f32) -> Vec2 {
        match self {
            Self::Horizontal(angle) => (angle / 2.0).tan() * Vec2::new(1.0, 1.0 / aspect),
            Self::Vertical(angle) => (angle / 2.0).tan() * Vec2::new(aspect, 1.0),
        }
    }
}
