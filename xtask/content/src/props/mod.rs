//! The models. Their numbers are drawings, in metres: there is no reason for them but that they look right.

pub mod architecture;
pub mod automaton;
pub mod cargo;
pub mod instruments;
pub mod lamps;
pub mod orrery;
pub mod player;

use crate::{Recipe, finish, glb};

pub const FILES: &[Recipe] = &[
    ("models/automaton.glb", || glb::write(&automaton::automaton())),
    ("models/balustrade.glb", || glb::write(&architecture::balustrade())),
    ("models/barrel.glb", || glb::write(&cargo::barrel())),
    ("models/column.glb", || glb::write(&architecture::column())),
    ("models/crate.glb", || glb::write(&cargo::crate_())),
    ("models/debris.glb", || glb::write(&cargo::debris())),
    ("models/drops/blood.glb", || glb::write(&cargo::drop(finish::BLOOD))),
    ("models/drops/mud.glb", || glb::write(&cargo::drop(finish::MUD))),
    ("models/drops/slime.glb", || glb::write(&cargo::drop(finish::SLIME))),
    ("models/drops/water.glb", || glb::write(&cargo::drop(finish::SPRAY))),
    ("models/keys/blue.glb", || glb::write(&cargo::key(finish::BLUE_ENAMEL, finish::SAPPHIRE))),
    ("models/keys/brass.glb", || glb::write(&cargo::key(finish::BRASS, finish::AMBER))),
    ("models/keys/red.glb", || glb::write(&cargo::key(finish::RED_ENAMEL, finish::GARNET))),
    ("models/lancet.glb", || glb::write(&architecture::lancet())),
    ("models/mirror.glb", || glb::write(&instruments::mirror())),
    ("models/orb.glb", || glb::write(&instruments::orb())),
    ("models/orrery.glb", || glb::write(&orrery::orrery())),
    ("models/pavement.glb", || glb::write(&architecture::pavement())),
    ("models/pendant_ruby.glb", || glb::write(&lamps::pendant(finish::RUBY_LIGHT))),
    ("models/pendant_teal.glb", || glb::write(&lamps::pendant(finish::TEAL_LIGHT))),
    ("models/pistol.glb", || glb::write(&player::pistol())),
    ("models/player.glb", || glb::write(&player::body(finish::RED_ENAMEL))),
    ("models/player_blue.glb", || glb::write(&player::body(finish::BLUE_ENAMEL))),
    ("models/rose.glb", || glb::write(&architecture::rose())),
    ("models/sconce.glb", || glb::write(&lamps::sconce())),
    ("models/telescope.glb", || glb::write(&instruments::telescope())),
];
