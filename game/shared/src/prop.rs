//! The shipped models that classes wear, and the boxes that they fill.

use glam::{Vec3, vec3};

/// The most that a prop's box grows or shrinks with its `scale`.
const MAX_SCALE: f32 = 16.0;

/// What a class looks like unless its `model` key says otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// Its model's name on the search path.
    pub file: &'static str,
    /// The lowest and highest corners of that model, in units.
    pub corners: [Vec3; 2],
    /// Whether it is in a player's way.
    pub is_solid: bool,
}

impl Prop {
    /// Of `misc_crate`.
    pub const CRATE: Self = Self::new("models/crate.glb", Vec3::splat(-16.0), Vec3::splat(16.0), true);
    /// Of `misc_explobox`: an upright cylinder that stands on its origin.
    pub const BARREL: Self = Self::new("models/barrel.glb", vec3(-14.0, -14.0, 0.0), vec3(14.0, 14.0, 40.0), true);
    /// Of `debris`.
    pub const DEBRIS: Self = Self::new("models/debris.glb", vec3(-4.0, -3.0, -2.0), vec3(4.0, 3.0, 2.0), false);
    /// Of `key_blue_key`.
    pub const BLUE_KEY: Self = Self { file: "models/keys/blue.glb", ..Self::KEY };
    /// Of `key_red_key`.
    pub const RED_KEY: Self = Self { file: "models/keys/red.glb", ..Self::KEY };
    /// Of every other class that begins with `key_`.
    pub const KEY: Self = Self::new("models/keys/brass.glb", Vec3::splat(-12.0), Vec3::splat(12.0), false);

    const fn new(file: &'static str, min: Vec3, max: Vec3, is_solid: bool) -> Self {
        Self { file, corners: [min, max], is_solid }
    }

    /// That of a class, if it has one.
    pub fn of(class: &str) -> Option<Self> {
        match class {
            "misc_crate" => Some(Self::CRATE),
            "misc_explobox" => Some(Self::BARREL),
            "debris" => Some(Self::DEBRIS),
            "key_blue_key" => Some(Self::BLUE_KEY),
            "key_red_key" => Some(Self::RED_KEY),
            _ => class.starts_with("key_").then_some(Self::KEY),
        }
    }

    pub(crate) fn hull(self, scale: f32) -> [Vec3; 2] {
        self.corners.map(|corner| corner * scale.abs().clamp(MAX_SCALE.recip(), MAX_SCALE))
    }
}
