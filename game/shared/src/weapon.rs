//! The weapons, as figures that both sides go by.

use glam::{DVec2, DVec3};

use crate::Angles;
use crate::angles::sin_cos;

/// The item that counts a player's points of armour.
pub const ARMOUR: &str = "armor";
/// How far a ray goes.
pub const SHOT_UNITS: f64 = 8192.0;
/// From one pellet to the next. It spreads any number of them evenly over a disc.
const GOLDEN_ANGLE_DEGREES: f64 = 137.507_764;

/// One of the things that a player can fire.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    /// What a player is told that it is.
    pub name: &'static str,
    /// The class of its pick-up, and what a script gives.
    pub item: &'static str,
    /// Its origin is its grip, and it has a node named `muzzle`.
    pub model: &'static str,
    /// What is heard as it fires, under `sound/`.
    pub sound: &'static str,
    /// What it uses up, if anything.
    pub ammunition: Option<Ammunition>,
    /// From one shot to the next.
    pub reload_ticks: u8,
    /// What comes out of it.
    pub discharge: Discharge,
}

/// What a [`Weapon`] uses one of for each shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ammunition {
    /// The class of its pick-up, and what a script gives.
    pub item: &'static str,
    /// How many can be carried.
    pub most: u8,
}

/// What a [`Weapon`] fires.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Discharge {
    /// Rays, which arrive at once.
    Rays {
        /// How many.
        count: u8,
        /// How far the outermost is from the aim.
        spread_degrees: f64,
        /// Of each.
        damage: i32,
    },
    /// An entity.
    Missile {
        /// Which.
        class: &'static str,
        /// In units a second.
        speed: f32,
    },
}

impl Weapon {
    /// Everyone has it, and it never runs out.
    pub const PISTOL: Self = Self {
        name: "pistol",
        item: "weapon_blaster",
        model: "models/weapons/pistol.glb",
        sound: "weapons/pistol",
        ammunition: None,
        reload_ticks: 12,
        discharge: Discharge::Rays { count: 1, spread_degrees: 0.0, damage: 15 },
    };
    /// For close quarters.
    pub const SHOTGUN: Self = Self {
        name: "shotgun",
        item: "weapon_shotgun",
        model: "models/weapons/shotgun.glb",
        sound: "weapons/shotgun",
        ammunition: Some(Ammunition { item: "ammo_shells", most: 60 }),
        reload_ticks: 34,
        discharge: Discharge::Rays { count: 12, spread_degrees: 4.5, damage: 7 },
    };
    /// Its rockets burst, and throw what they do not kill.
    pub const LAUNCHER: Self = Self {
        name: "rocket launcher",
        item: "weapon_rocketlauncher",
        model: "models/weapons/launcher.glb",
        sound: "weapons/launcher",
        ammunition: Some(Ammunition { item: "ammo_rockets", most: 25 }),
        reload_ticks: 32,
        discharge: Discharge::Missile { class: "missile_rocket", speed: 900.0 },
    };
    /// Its flares bounce, and light the room.
    pub const FLARE_GUN: Self = Self {
        name: "flare gun",
        item: "weapon_flaregun",
        model: "models/weapons/flare_gun.glb",
        sound: "weapons/flare_gun",
        ammunition: Some(Ammunition { item: "ammo_flares", most: 20 }),
        reload_ticks: 28,
        discharge: Discharge::Missile { class: "missile_flare", speed: 1000.0 },
    };
    /// In the order of their keys. A weapon's place here is its slot.
    pub const ALL: [Self; 4] = [Self::PISTOL, Self::SHOTGUN, Self::LAUNCHER, Self::FLARE_GUN];

    /// The way that each of its rays goes. The pattern is always the same, so that a client knows where they land.
    pub fn rays(&self, aim: Angles) -> impl Iterator<Item = DVec3> + use<> {
        let (count, spread_degrees) = match self.discharge {
            Discharge::Rays { count, spread_degrees, .. } => (count, spread_degrees),
            Discharge::Missile { .. } => (0, 0.0),
        };
        let (gaze, right) = (aim.gaze(), aim.heading().cross(DVec3::Z));
        (0..count).map(f64::from).map(move |ray| {
            let (sin, cos) = sin_cos(ray * GOLDEN_ANGLE_DEGREES);
            let offset = DVec2::new(cos, sin) * (ray / f64::from(count)).sqrt() * spread_degrees.to_radians();
            (gaze + right * offset.x + right.cross(gaze) * offset.y).normalize()
        })
    }
}
