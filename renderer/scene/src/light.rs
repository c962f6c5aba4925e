//! Light that comes from no mesh.

use glam::{Quat, Vec3};

use crate::{Atmosphere, TextureId};

/// A point, spot or sun. It lights surfaces, but is not itself seen, directly or in a perfect mirror.
///
/// Intensities are in the scene's own units, used as written: a point light of intensity 1 gives a surface that faces
/// it from one metre an irradiance of 1, as does a sun of intensity 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Which of the three it is.
    pub kind: LightKind,
    /// Colour times strength.
    pub intensity: Vec3,
    /// Where it is. A sun has no position.
    pub position: Vec3,
    /// The way its light travels. A point light has no direction.
    pub direction: Vec3,
    /// Softens shadows: the radius of a point or spot in metres, or of a sun's disc in radians.
    pub radius: f32,
    /// The light is scaled by `1 - (distance / range)^4`, and ends at this distance. Infinite unless set.
    pub range: f32,
    /// The light falls off as `1 / (distance^2 + core^2)`, so that it leaves no hot spot on a wall beside it.
    /// Zero, which is physical, unless set.
    pub core: f32,
}

/// The shape of a [`Light`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LightKind {
    /// Shines every way.
    Point,
    /// Shines in a cone.
    Spot {
        /// The angle from the axis, in radians, up to which the light is at full strength.
        inner_angle: f32,
        /// The angle from the axis, in radians, at which it has faded to nothing.
        outer_angle: f32,
    },
    /// Shines from infinitely far.
    Sun,
}

impl Light {
    /// A light that shines every way from `position`.
    pub fn point(position: Vec3, intensity: Vec3) -> Self {
        let (kind, direction) = (LightKind::Point, Vec3::NEG_Y);
        Self { kind, intensity, position, direction, radius: 0.0, range: f32::INFINITY, core: 0.0 }
    }

    /// A cone of light from `position` along `direction`. The angles are those of [`LightKind::Spot`].
    pub fn spot(position: Vec3, direction: Vec3, intensity: Vec3, inner_angle: f32, outer_angle: f32) -> Self {
        Self { kind: LightKind::Spot { inner_angle, outer_angle }, direction, ..Self::point(position, intensity) }
    }

    /// Parallel light that travels along `direction`.
    pub fn sun(direction: Vec3, intensity: Vec3) -> Self {
        Self { kind: LightKind::Sun, direction, ..Self::point(Vec3::ZERO, intensity) }
    }

    /// Sets [`radius`](Self::radius).
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets [`range`](Self::range).
    pub fn with_range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Sets [`core`](Self::core).
    pub fn with_core(self, core: f32) -> Self {
        Self { core, ..self }
    }
}

/// The radiance that arrives from beyond the scene. The default is black.
///
/// `T` names the texture: a [`TextureId`] on a stage, an index in a file that is not on one yet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky<T = TextureId> {
    /// The radiance, or with a texture, what the texture is multiplied by.
    pub color: Vec3,
    /// An equirectangular image. Its top row is +Y, its centre is -Z, and +X is three quarters of the way across.
    pub texture: Option<T>,
    /// Turns the image's axes into the world's.
    pub rotation: Quat,
    /// A physical sky, added to the rest. It brings its own sun.
    pub atmosphere: Option<Atmosphere>,
}

impl<T> Sky<T> {
    /// The same radiance from every direction.
    pub fn uniform(color: Vec3) -> Self {
        Self { color, texture: None, rotation: Quat::IDENTITY, atmosphere: None }
    }

    /// An equirectangular image, at its own brightness.
    pub fn image(texture: T) -> Self {
        Self { texture: Some(texture), ..Self::uniform(Vec3::ONE) }
    }

    /// A physical sky alone.
    pub fn physical(atmosphere: Atmosphere) -> Self {
        Self { atmosphere: Some(atmosphere), ..Self::default() }
    }

    /// The same sky, with its texture named another way.
    pub fn map_texture<U>(self, rename: impl FnOnce(T) -> U) -> Sky<U> {
        Sky {
            color: self.color,
            texture: self.texture.map(rename),
            rotation: self.rotation,
            atmosphere: self.atmosphere,
        }
    }
}

impl<T> Default for Sky<T> {
    fn default() -> Self {
        Self::uniform(Vec3::ZERO)
    }
}
