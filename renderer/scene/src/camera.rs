//! Where a frame is seen from, and how bright it is shown.

use glam::{Mat3, Quat, Vec2, Vec3};

use crate::Bounds;

/// Enough for a lamp to glow, and too little to soften anything else.
const BLOOM: f32 = 0.04;
/// From the front, the right and above, which shows three sides of a thing.
const OVERVIEW_EYE: Vec3 = Vec3::new(0.5, 0.4, 1.0);
/// Narrow enough not to distort it.
const OVERVIEW_FOV_DEGREES: f32 = 50.0;
/// The share of the picture's width or height that what is framed fills.
const FRAMED_SHARE: f32 = 0.8;

/// Where a frame is seen from. Unturned, it looks along -Z with +Y up.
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
    /// What is sharp. Only reference mode heeds it: real-time mode sees through a pinhole.
    pub lens: Lens,
    /// This view does not follow from the last one, so nothing of earlier frames is to be reused.
    pub cut: bool,
}

/// A thin lens. The default is a pinhole, through which everything is sharp.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lens {
    /// The width of its opening, in metres: its focal length over its f-number. The wider, the more it blurs.
    pub aperture: f32,
    /// What stays sharp.
    pub focus: Focus,
}

/// The plane that a [`Lens`] keeps sharp. The default is that of whatever is in the middle of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Focus {
    /// This many metres ahead, which may be infinitely many.
    Distance(f32),
    /// That of whatever shows at this point of the picture, from (0, 0) at the top left to (1, 1).
    Point(Vec2),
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
        Self { position, rotation, fov, exposure: Exposure::Auto(0.0), bloom: BLOOM, lens: Lens::default(), cut: false }
    }

    /// An upright camera at `position` that faces `target`.
    pub fn looking_at(position: Vec3, target: Vec3) -> Self {
        let back = (position - target).normalize_or(Vec3::Z);
        let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
        Self::new(position, Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)))
    }

    /// A three-quarter view of the whole of `bounds`, for a picture `aspect` times as wide as it is high.
    pub fn overview(bounds: Bounds, aspect: f32) -> Self {
        let fov = Fov::Horizontal(OVERVIEW_FOV_DEGREES.to_radians());
        Self::looking_at(OVERVIEW_EYE, Vec3::ZERO).with_fov(fov).framing(bounds, aspect)
    }

    /// Moves it, without turning it, to where it sees the whole of `bounds`.
    pub fn framing(self, bounds: Bounds, aspect: f32) -> Self {
        let half_extent = FRAMED_SHARE * self.fov.half_extent(aspect);
        let distance_to_see = |corner: u32| {
            let signs = Vec3::from_array([1, 2, 4].map(|axis| if corner & axis == 0 { -1.0 } else { 1.0 }));
            let in_view = self.rotation.inverse() * (signs * bounds.size() / 2.0);
            in_view.z + (in_view.truncate().abs() / half_extent).max_element()
        };
        let distance = (0..8).map(distance_to_see).fold(0.0, f32::max);
        Self { position: bounds.center() + self.rotation * Vec3::Z * distance, ..self }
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

    /// Sets the lens.
    pub fn with_lens(self, lens: Lens) -> Self {
        Self { lens, ..self }
    }
}

impl Lens {
    /// One whose opening is `aperture` metres wide.
    pub fn new(aperture: f32, focus: Focus) -> Self {
        Self { aperture, focus }
    }
}

impl Default for Focus {
    fn default() -> Self {
        Self::Point(Vec2::splat(0.5))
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
