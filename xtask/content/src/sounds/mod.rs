//! Sounds and music, synthesised.
//!
//! A sound is layers of a few [`parts`], each a [`wave::Wave`] that has been filtered and shaped. It is brought to a
//! stated loudness, so that the game can play every file at a volume of 1.

mod ambience;
mod effects;
mod footsteps;
mod instruments;
mod monsters;
mod movers;
mod music;
mod ogg;
mod parts;
mod player;
mod wav;
mod wave;
mod weapons;
mod weather;
mod world;

use self::wav::{companded, exact};
use crate::Recipe;

/// Each with its loudness in decibels below full scale. What is mostly noise is companded, which halves it.
pub const FILES: &[Recipe] = &[
    ("sound/weapons/pistol.wav", || companded(weapons::pistol(), -13.0)),
    ("sound/weapons/shotgun.wav", || companded(weapons::shotgun(), -10.0)),
    ("sound/weapons/launcher.wav", || companded(weapons::launcher(), -12.0)),
    ("sound/weapons/flare_gun.wav", || companded(weapons::flare_gun(), -15.0)),
    ("sound/weapons/rocket_fly.wav", || companded(weapons::rocket_fly(), -17.0)),
    ("sound/weapons/flare_burn.wav", || companded(weapons::flare_burn(), -25.0)),
    ("sound/weapons/flare_bounce.wav", || companded(weapons::flare_bounce(), -23.0)),
    ("sound/weapons/ricochet.wav", || companded(weapons::ricochet(), -23.0)),
    ("sound/monsters/sentry/alert.wav", || companded(monsters::sentry_alert(), -16.0)),
    ("sound/monsters/sentry/attack.wav", || companded(monsters::sentry_attack(), -16.0)),
    ("sound/monsters/sentry/pain.wav", || companded(monsters::sentry_pain(), -17.0)),
    ("sound/monsters/sentry/die.wav", || companded(monsters::sentry_die(), -15.0)),
    ("sound/monsters/stoker/alert.wav", || companded(monsters::stoker_alert(), -14.0)),
    ("sound/monsters/stoker/attack.wav", || companded(monsters::stoker_attack(), -15.0)),
    ("sound/monsters/stoker/pain.wav", || companded(monsters::stoker_pain(), -16.0)),
    ("sound/monsters/stoker/die.wav", || companded(monsters::stoker_die(), -13.0)),
    ("sound/monsters/scuttler/alert.wav", || companded(monsters::scuttler_alert(), -18.0)),
    ("sound/monsters/scuttler/attack.wav", || companded(monsters::scuttler_attack(), -17.0)),
    ("sound/monsters/scuttler/pain.wav", || companded(monsters::scuttler_pain(), -19.0)),
    ("sound/monsters/scuttler/die.wav", || companded(monsters::scuttler_die(), -17.0)),
    ("sound/world/ignite.wav", || companded(world::ignite(), -17.0)),
    ("sound/world/flame.wav", || companded(world::flame(), -29.0)),
    ("sound/world/lamp_break.wav", || companded(world::lamp_break(), -17.0)),
    ("sound/world/mirror_turn.wav", || companded(world::mirror_turn(), -20.0)),
    ("sound/world/receiver.wav", || exact(world::receiver(), -17.0)),
    ("sound/world/respawn.wav", || exact(world::respawn(), -22.0)),
    ("sound/ambience/furnace.wav", || companded(ambience::furnace(), -23.0)),
    ("sound/ambience/machinery.wav", || companded(ambience::machinery(), -22.0)),
    ("sound/ambience/steam.wav", || companded(ambience::steam(), -28.0)),
    ("sound/ambience/water.wav", || companded(ambience::water(), -24.0)),
    ("sound/ambience/drips.wav", || companded(ambience::drips(), -26.0)),
    ("sound/ambience/wind.wav", || companded(ambience::wind(), -24.0)),
    ("sound/ambience/hum.wav", || exact(ambience::hum(), -28.0)),
    ("sound/effects/explosion.wav", || companded(effects::explosion(), -10.0)),
    ("sound/effects/quake.wav", || companded(effects::quake(), -20.0)),
    ("sound/effects/sparks.wav", || companded(effects::sparks(), -23.0)),
    ("sound/effects/splash.wav", || companded(effects::splash(), -17.0)),
    ("sound/effects/splat.wav", || companded(effects::splat(), -21.0)),
    ("sound/movers/door_start.wav", || companded(movers::door_start(), -20.0)),
    ("sound/movers/door_run.wav", || companded(movers::door_run(), -24.0)),
    ("sound/movers/door_stop.wav", || companded(movers::door_stop(), -18.0)),
    ("sound/movers/lift_start.wav", || companded(movers::lift_start(), -20.0)),
    ("sound/movers/lift_run.wav", || companded(movers::lift_run(), -24.0)),
    ("sound/movers/lift_stop.wav", || companded(movers::lift_stop(), -19.0)),
    ("sound/movers/button.wav", || companded(movers::button(), -20.0)),
    ("sound/player/jump.wav", || companded(player::jump(), -28.0)),
    ("sound/player/land.wav", || companded(player::land(), -21.0)),
    ("sound/player/pain.wav", || companded(player::pain(), -15.0)),
    ("sound/player/death.wav", || companded(player::death(), -15.0)),
    ("sound/player/draw.wav", || companded(player::draw(), -24.0)),
    ("sound/player/hit.wav", || exact(player::hit(), -20.0)),
    ("sound/player/pick_up.wav", || exact(player::pick_up(), -20.0)),
    ("sound/menu/move.wav", || exact(player::menu_move(), -29.0)),
    ("sound/menu/accept.wav", || exact(player::menu_accept(), -23.0)),
    ("sound/menu/back.wav", || exact(player::menu_back(), -25.0)),
    ("sound/footsteps/stone1.wav", || footsteps::take(footsteps::stone, 0)),
    ("sound/footsteps/stone2.wav", || footsteps::take(footsteps::stone, 1)),
    ("sound/footsteps/stone3.wav", || footsteps::take(footsteps::stone, 2)),
    ("sound/footsteps/metal1.wav", || footsteps::take(footsteps::plate, 0)),
    ("sound/footsteps/metal2.wav", || footsteps::take(footsteps::plate, 1)),
    ("sound/footsteps/metal3.wav", || footsteps::take(footsteps::plate, 2)),
    ("sound/footsteps/grate1.wav", || footsteps::take(footsteps::grate, 0)),
    ("sound/footsteps/grate2.wav", || footsteps::take(footsteps::grate, 1)),
    ("sound/footsteps/grate3.wav", || footsteps::take(footsteps::grate, 2)),
    ("sound/footsteps/wood1.wav", || footsteps::take(footsteps::wood, 0)),
    ("sound/footsteps/wood2.wav", || footsteps::take(footsteps::wood, 1)),
    ("sound/footsteps/wood3.wav", || footsteps::take(footsteps::wood, 2)),
    ("sound/footsteps/earth1.wav", || footsteps::take(footsteps::earth, 0)),
    ("sound/footsteps/earth2.wav", || footsteps::take(footsteps::earth, 1)),
    ("sound/footsteps/earth3.wav", || footsteps::take(footsteps::earth, 2)),
    ("sound/footsteps/water1.wav", || footsteps::take(footsteps::water, 0)),
    ("sound/footsteps/water2.wav", || footsteps::take(footsteps::water, 1)),
    ("sound/footsteps/water3.wav", || footsteps::take(footsteps::water, 2)),
    ("sound/weather/rain.ogg", || ogg::encode(weather::rain().levelled(-22.0))),
    ("sound/weather/thunder.ogg", || ogg::encode(weather::thunder().levelled(-13.0))),
    ("music/foundry.ogg", music::foundry),
    ("music/cistern.ogg", music::cistern),
    ("music/observatory.ogg", music::observatory),
    ("music/crucible.ogg", music::crucible),
];
