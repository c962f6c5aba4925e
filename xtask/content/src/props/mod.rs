//! The models. Their numbers are drawings, in metres: there is no reason for them but that they look right.

pub mod architecture;
pub mod automaton;
pub mod cargo;
pub mod characters;
pub mod fittings;
pub mod instruments;
pub mod items;
pub mod kit;
pub mod lamps;
pub mod orrery;
pub mod rig;
pub mod shots;
pub mod village;
pub mod weapons;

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
    ("models/fittings/lamp.glb", || glb::write(&fittings::lamp())),
    ("models/fittings/lamp_broken.glb", || glb::write(&fittings::broken_lamp())),
    ("models/fittings/mirror.glb", || glb::write(&fittings::mirror())),
    ("models/fittings/receiver.glb", || glb::write(&fittings::receiver(finish::BLUE_SIGNAL, 0.06))),
    ("models/fittings/receiver_lit.glb", || glb::write(&fittings::receiver(finish::SUNSTONE, 0.11))),
    ("models/fittings/sconce.glb", || glb::write(&fittings::cold_sconce())),
    ("models/fittings/sconce_lit.glb", || glb::write(&fittings::lit_sconce())),
    ("models/items/armour.glb", || glb::write(&items::armour())),
    ("models/items/armour_shard.glb", || glb::write(&items::armour_shard())),
    ("models/items/flares.glb", || glb::write(&items::flares())),
    ("models/items/health.glb", || glb::write(&items::health())),
    ("models/items/health_small.glb", || glb::write(&items::small_health())),
    ("models/items/rockets.glb", || glb::write(&items::rockets())),
    ("models/items/shells.glb", || glb::write(&items::shells())),
    ("models/keys/blue.glb", || glb::write(&cargo::key(finish::BLUE_ENAMEL, finish::SAPPHIRE))),
    ("models/keys/brass.glb", || glb::write(&cargo::key(finish::BRASS, finish::AMBER))),
    ("models/keys/red.glb", || glb::write(&cargo::key(finish::RED_ENAMEL, finish::GARNET))),
    ("models/lancet.glb", || glb::write(&architecture::lancet())),
    ("models/mirror.glb", || glb::write(&instruments::mirror())),
    ("models/missiles/flare.glb", || glb::write(&shots::flare())),
    ("models/missiles/rocket.glb", || glb::write(&shots::rocket())),
    ("models/monsters/scuttler.glb", || glb::write(&characters::scuttler::scuttler())),
    ("models/monsters/sentry.glb", || glb::write(&characters::sentry::sentry())),
    ("models/monsters/stoker.glb", || glb::write(&characters::stoker::stoker())),
    ("models/orb.glb", || glb::write(&instruments::orb())),
    ("models/orrery.glb", || glb::write(&orrery::orrery())),
    ("models/pavement.glb", || glb::write(&architecture::pavement())),
    ("models/pendant_ruby.glb", || glb::write(&lamps::pendant(finish::RUBY_LIGHT))),
    ("models/pendant_teal.glb", || glb::write(&lamps::pendant(finish::TEAL_LIGHT))),
    ("models/player.glb", || glb::write(&characters::player::player(finish::RED_PAINT))),
    ("models/player_blue.glb", || glb::write(&characters::player::player(finish::BLUE_PAINT))),
    ("models/realm/anvil.glb", || glb::write(&village::anvil())),
    ("models/realm/bush.glb", || glb::write(&village::bush())),
    ("models/realm/house.glb", || glb::write(&village::house())),
    ("models/realm/pine.glb", || glb::write(&village::pine())),
    ("models/realm/sack.glb", || glb::write(&village::sack())),
    ("models/realm/vein.glb", || glb::write(&village::vein())),
    ("models/rose.glb", || glb::write(&architecture::rose())),
    ("models/sconce.glb", || glb::write(&lamps::sconce())),
    ("models/scorch.glb", || glb::write(&shots::scorch())),
    ("models/telescope.glb", || glb::write(&instruments::telescope())),
    ("models/weapons/arm.glb", || glb::write(&weapons::arm::arm())),
    ("models/weapons/flare_gun.glb", || glb::write(&weapons::flare_gun::flare_gun())),
    ("models/weapons/launcher.glb", || glb::write(&weapons::launcher::launcher())),
    ("models/weapons/pistol.glb", || glb::write(&weapons::pistol::pistol())),
    ("models/weapons/shotgun.glb", || glb::write(&weapons::shotgun::shotgun())),
];
