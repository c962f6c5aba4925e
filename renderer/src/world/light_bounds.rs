//! Bounds on where some lights are, which way they face, and how bright they are.

use std::iter::Sum;

use glam::Vec3;

use super::packing;
use crate::shaders::LightBranch;

/// Covers the rounding of a normal and of its spread to a byte each.
const NORMAL_SLACK: f32 = 0.02;
/// Covers the rounding of a distance to a half.
const REACH_SLACK: f32 = 1.002;
/// A light that is farther out than this, in metres, is ignored, so that squared distances stay finite.
const FARTHEST: f32 = 1e12;

/// The least and greatest corner of a box.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent(pub Vec3, pub Vec3);

#[derive(Clone, Copy, PartialEq)]
pub struct LightBounds {
    pub positions: Extent,
    /// Each light shines only into the half space of some normal in here.
    pub normals: Extent,
    /// The sum of the lights' greatest luminous intensities.
    pub intensity: f32,
    /// The greatest range.
    range: f32,
    /// The least core.
    core: f32,
}

impl Extent {
    pub const EMPTY: Self = Self(Vec3::INFINITY, Vec3::NEG_INFINITY);
    const EVERY_WAY: Self = Self(Vec3::NEG_ONE, Vec3::ONE);

    pub fn point(point: Vec3) -> Self {
        Self(point, point)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    pub fn center(self) -> Vec3 {
        self.0.midpoint(self.1)
    }

    pub fn radius(self) -> f32 {
        0.5 * self.0.distance(self.1)
    }
}

impl LightBounds {
    pub const EMPTY: Self =
        Self { positions: Extent::EMPTY, normals: Extent::EMPTY, intensity: 0.0, range: 0.0, core: f32::INFINITY };

    pub fn triangle([a, b, c]: [Vec3; 3], luminance: f32, double_sided: bool) -> Self {
        let (normal, double_area) = (b - a).cross(c - a).normalize_and_length();
        let back = if double_sided { -normal } else { normal };
        let positions = Extent(a.min(b).min(c), a.max(b).max(c));
        let normals = Extent::point(normal).union(Extent::point(back));
        Self { positions, normals, intensity: 0.5 * double_area * luminance, range: f32::INFINITY, core: 0.0 }
            .or_empty()
    }

    /// A lamp that shines every way, or only into the half space around `facing`.
    pub fn lamp(position: Vec3, radius: f32, facing: Option<Vec3>, intensity: f32, range: f32, core: f32) -> Self {
        let (positions, normals) =
            (Extent(position - radius, position + radius), facing.map_or(Extent::EVERY_WAY, Extent::point));
        Self { positions, normals, intensity, range, core }.or_empty()
    }

    /// One light that is not finite would spoil every bound above it.
    fn or_empty(self) -> Self {
        let is_near = |corner: Vec3| corner.abs().cmplt(Vec3::splat(FARTHEST)).all();
        let is_sound = self.intensity > 0.0 && is_near(self.positions.0) && is_near(self.positions.1);
        if is_sound { Self { intensity: self.intensity.min(1e24), ..self } } else { Self::EMPTY }
    }

    pub fn is_dark(self) -> bool {
        self.intensity == 0.0
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            positions: self.positions.union(other.positions),
            normals: self.normals.union(other.normals),
            intensity: self.intensity + other.intensity,
            range: self.range.max(other.range),
            core: self.core.min(other.core),
        }
    }

    /// How much is lost by treating these lights as one: more if they are bright, far apart, or face different ways.
    pub fn cost(self) -> f32 {
        if self.is_dark() {
            return 0.0;
        }
        self.intensity * self.positions.radius().powi(2) * (1.0 + self.normals.radius())
    }

    pub fn pack(self, target: u32) -> LightBranch {
        if self.is_dark() {
            return LightBranch { distances: packing::halves(1.0, 0.0), target, ..Default::default() };
        }
        let radius = self.positions.radius();
        LightBranch {
            center: self.positions.center(),
            radius,
            intensity: self.intensity,
            facing: packing::snorm_bytes(self.normals.center().extend(0.5 * (self.normals.radius() + NORMAL_SLACK))),
            distances: packing::halves(((radius + self.range) * REACH_SLACK).max(1e-3), self.core.min(6e4)),
            target,
        }
    }
}

impl Sum for LightBounds {
    fn sum<I: Iterator<Item = Self>>(bounds: I) -> Self {
        bounds.fold(Self::EMPTY, Self::union)
    }
}
