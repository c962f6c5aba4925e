//! The air: a planet's atmosphere overhead, and fog near at hand.

use std::f32::consts::TAU;

use glam::Vec3;

/// The Earth's air under a clear sky. It makes the sky's colours, the ground below the horizon, and a sun that lights
/// the scene and is seen as a disc. By night there are stars, and a full moon opposite the sun.
///
/// Twilight and night are far brighter than in nature, as they seem to an eye that has adapted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Atmosphere {
    /// The way to the sun, which may be below the horizon. It is cheap to change in every frame.
    pub to_sun: Vec3,
    /// The sun's irradiance above the air. At noon, about nine tenths of it arrives. 11 unless set.
    pub strength: f32,
    /// How much dust there is, up to 100: more whitens the sky and dims the sun. 1, a clear day, unless set.
    pub haze: f32,
    /// The albedo of the ground below the horizon.
    pub ground: Vec3,
}

impl Atmosphere {
    /// A clear day with the sun towards `to_sun`.
    pub fn new(to_sun: Vec3) -> Self {
        Self { to_sun, strength: 11.0, haze: 1.0, ground: Vec3::new(0.16, 0.14, 0.12) }
    }

    /// A clear day at an equinox: the sun rises due east at `hour` 6, and sets due west at 18.
    /// `latitude` is in radians north of the equator, and `north` is a level direction.
    pub fn at_hour(hour: f32, latitude: f32, north: Vec3) -> Self {
        let north = north.with_y(0.0).normalize_or(Vec3::NEG_Z);
        let at_noon = Vec3::Y * latitude.cos() - north * latitude.sin();
        let (eastward, from_noon) = (TAU * hour / 24.0).sin_cos();
        Self::new(north.cross(Vec3::Y) * eastward - at_noon * from_noon)
    }

    /// Sets [`strength`](Self::strength).
    pub fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// Sets [`haze`](Self::haze).
    pub fn with_haze(self, haze: f32) -> Self {
        Self { haze, ..self }
    }
}

/// Fog that fills the scene. It dims what the eye sees, in mirrors too, and glows where light falls on it, so that
/// shadows make shafts. It does not dim the light that falls on surfaces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fog {
    /// At the height `base`, `exp(-density * d)` of the light gets through `d` metres. 0.01 is a light mist.
    pub density: f32,
    /// The share of the light it stops that it scatters, where the rest is absorbed. White unless set.
    pub color: Vec3,
    /// The mean cosine of the angle by which it turns light, within ±0.95. At 0 it glows alike from every side, and
    /// above that more when seen against the light. 0.5 unless set.
    pub anisotropy: f32,
    /// A height, in metres.
    pub base: f32,
    /// It is e times thinner this many metres higher, and as much thicker lower down. Infinite unless set: the fog
    /// then has no top, and hides the sky.
    pub scale_height: f32,
}

impl Fog {
    /// White fog that is the same everywhere.
    pub fn new(density: f32) -> Self {
        Self { density, color: Vec3::ONE, anisotropy: 0.5, base: 0.0, scale_height: f32::INFINITY }
    }

    /// Sets [`color`](Self::color).
    pub fn with_color(self, color: Vec3) -> Self {
        Self { color, ..self }
    }

    /// Sets [`anisotropy`](Self::anisotropy).
    pub fn with_anisotropy(self, anisotropy: f32) -> Self {
        Self { anisotropy, ..self }
    }

    /// Sets [`base`](Self::base) and [`scale_height`](Self::scale_height).
    pub fn thinning_above(self, base: f32, scale_height: f32) -> Self {
        Self { base, scale_height, ..self }
    }
}
