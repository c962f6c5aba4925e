//! The shipped models that classes wear, and the boxes that they fill.

use glam::{Vec3, vec3};

use crate::{Solidity, Weapon, stand_in};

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
    /// What it is in the way of.
    pub solidity: Solidity,
}

impl Prop {
    /// Of `misc_crate`.
    pub const CRATE: Self = Self::new("models/crate.glb", Vec3::splat(-16.0), Vec3::splat(16.0), Solidity::Loose);
    /// Of `misc_explobox`: an upright cylinder that stands on its origin.
    pub const BARREL: Self =
        Self::new("models/barrel.glb", vec3(-14.0, -14.0, 0.0), vec3(14.0, 14.0, 40.0), Solidity::Loose);
    /// Of `debris`.
    pub const DEBRIS: Self =
        Self::new("models/debris.glb", vec3(-4.0, -3.0, -2.0), vec3(4.0, 3.0, 2.0), Solidity::None);
    /// Of `key_blue_key`.
    pub const BLUE_KEY: Self = Self { file: "models/keys/blue.glb", ..Self::KEY };
    /// Of `key_red_key`.
    pub const RED_KEY: Self = Self { file: "models/keys/red.glb", ..Self::KEY };
    /// Of every other class that begins with `key_`.
    pub const KEY: Self = Self::new("models/keys/brass.glb", Vec3::splat(-12.0), Vec3::splat(12.0), Solidity::None);
    /// Of a `light_sconce` that is cold.
    pub const SCONCE: Self =
        Self::new("models/fittings/sconce.glb", vec3(-12.0, -9.0, -18.0), vec3(8.0, 9.0, 10.0), Solidity::Sheer);
    /// Of one that burns.
    pub const LIT_SCONCE: Self = Self { file: "models/fittings/sconce_lit.glb", ..Self::SCONCE };
    /// Of `light_lamp`.
    pub const LAMP: Self = Self::new("models/fittings/lamp.glb", Vec3::splat(-9.0), Vec3::splat(9.0), Solidity::Sheer);
    /// Of one that has been shot out.
    pub const BROKEN_LAMP: Self = Self { file: "models/fittings/lamp_broken.glb", ..Self::LAMP };
    /// Of `misc_mirror`, which stands on the floor 44 units below its origin.
    pub const MIRROR: Self =
        Self::new("models/fittings/mirror.glb", vec3(-8.0, -14.0, -44.0), vec3(8.0, 14.0, 14.0), Solidity::Loose);
    /// Of `misc_receiver`, which does too.
    pub const RECEIVER: Self =
        Self::new("models/fittings/receiver.glb", vec3(-10.0, -10.0, -44.0), Vec3::splat(10.0), Solidity::Loose);
    /// Of one that a beam has lit.
    pub const LIT_RECEIVER: Self = Self { file: "models/fittings/receiver_lit.glb", ..Self::RECEIVER };

    const fn new(file: &'static str, min: Vec3, max: Vec3, solidity: Solidity) -> Self {
        Self { file, corners: [min, max], solidity }
    }

    /// That of a class, if it has one.
    pub fn of(class: &str) -> Option<Self> {
        let item = |file| Some(Self::new(file, Vec3::splat(-16.0), Vec3::splat(16.0), Solidity::None));
        match stand_in(class) {
            "light_sconce" => Some(Self::SCONCE),
            "light_lamp" => Some(Self::LAMP),
            "misc_mirror" => Some(Self::MIRROR),
            "misc_receiver" => Some(Self::RECEIVER),
            "ammo_shells" => item("models/items/shells.glb"),
            "ammo_rockets" => item("models/items/rockets.glb"),
            "ammo_flares" => item("models/items/flares.glb"),
            "item_health" => item("models/items/health.glb"),
            "item_health_small" => item("models/items/health_small.glb"),
            "item_armor_combat" => item("models/items/armour.glb"),
            "item_armor_shard" => item("models/items/armour_shard.glb"),
            "misc_crate" => Some(Self::CRATE),
            "misc_explobox" => Some(Self::BARREL),
            "debris" => Some(Self::DEBRIS),
            "key_blue_key" => Some(Self::BLUE_KEY),
            "key_red_key" => Some(Self::RED_KEY),
            class if class.starts_with("key_") => Some(Self::KEY),
            class => item(Weapon::ALL.iter().find(|weapon| weapon.item == class)?.model),
        }
    }

    pub(crate) fn hull(self, scale: f32) -> [Vec3; 2] {
        self.corners.map(|corner| corner * scale.abs().clamp(MAX_SCALE.recip(), MAX_SCALE))
    }
}
