//! The kinds of monster. How fast each goes and how long its blows take is in its model's clips.

use crate::classes::missile::{BOLT_CLASS, ROCKET_CLASS};

pub(super) struct Breed {
    /// Its class is `monster_NAME`, its model `models/monsters/NAME.glb`, and its sounds are in `monsters/NAME/`.
    pub name: &'static str,
    pub class: &'static str,
    pub help: &'static str,
    pub health: f32,
    pub blow: Blow,
    /// Of each strike.
    pub damage: f32,
    /// It attacks from within the first distance, and between attacks comes on until the second.
    pub ranges: [f64; 2],
    /// From the end of one attack to the next, on average.
    pub rest_seconds: f32,
    pub degrees_a_tick: f64,
    /// The least damage that makes it flinch.
    pub nerve: i32,
    /// Of the wreck that it leaves, in kilograms.
    pub mass: f32,
}

pub(super) enum Blow {
    Missile {
        class: &'static str,
        speed: f32,
    },
    /// It strikes what is this near.
    Blade {
        reach: f64,
    },
}

pub(super) const SENTRY: Breed = Breed {
    name: "sentry",
    class: "monster_sentry",
    help: "A rifleman. It sees only a player who is lit or very near.",
    health: 60.0,
    blow: Blow::Missile { class: BOLT_CLASS, speed: 750.0 },
    damage: 7.0,
    ranges: [900.0, 260.0],
    rest_seconds: 1.2,
    degrees_a_tick: 9.0,
    nerve: 10,
    mass: 36.0,
};

const STOKER: Breed = Breed {
    name: "stoker",
    class: "monster_stoker",
    help: "A slow, heavy boiler that fires rockets.",
    health: 280.0,
    blow: Blow::Missile { class: ROCKET_CLASS, speed: 480.0 },
    damage: 42.0,
    ranges: [1100.0, 220.0],
    rest_seconds: 1.6,
    degrees_a_tick: 4.5,
    nerve: 60,
    mass: 120.0,
};

const SCUTTLER: Breed = Breed {
    name: "scuttler",
    class: "monster_scuttler",
    help: "A quick, frail thing that lunges with blades.",
    health: 40.0,
    blow: Blow::Blade { reach: 64.0 },
    damage: 10.0,
    ranges: [88.0, 56.0],
    rest_seconds: 0.5,
    degrees_a_tick: 16.0,
    nerve: 10,
    mass: 36.0,
};

pub(super) const BREEDS: [&Breed; 3] = [&SENTRY, &STOKER, &SCUTTLER];

impl Breed {
    pub fn model(&self) -> String {
        format!("models/monsters/{}.glb", self.name)
    }
}
