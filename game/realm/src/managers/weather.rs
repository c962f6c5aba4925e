//! The hour and the sky are a function of the database's clock, so every server has the same without being told.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use sconce_server::EntityId;
use sconce_server::service::Call;
use sconce_shared::{Cue, Sound, Weather};
use serde::{Deserialize, Serialize};

use super::admin;
use crate::bus::{Begun, Bus, For, Rumour};
use crate::effects;
use crate::lore::{self, Climate, Sky};
use crate::people::Role;
use crate::turn::Turn;
use crate::words::{Answer, Words};

/// One sky turns into the next over so long.
const TURNING_MS: i64 = 30_000;
/// Lightning strikes between these distances from the start.
const STRIKE_UNITS: [f64; 2] = [900.0, 2600.0];
const SOUND_UNITS_PER_SECOND: f64 = 11_000.0;

/// What an admin has made of it.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Decree {
    sky: Option<String>,
    ahead_ms: i64,
}

impl Rumour for Decree {
    const TOPIC: &str = "weather";
}

pub(super) fn register(bus: &mut Bus) {
    bus.on(|turn, Begun| {
        turn.every(Weather::GLIDE_SECONDS, broadcast);
        turn.every(1.0, storm);
    });
    bus.on_call(|turn, call| {
        if let &Call::Arrived(client, _) = call {
            let weather = weather(turn);
            turn.hall.show_weather(client, weather);
        }
    });
    bus.on_rumour(|turn, decree: &Decree| *turn.state() = decree.clone());
    bus.command(For::Anyone, "time", "tell the hour and the weather", |turn, who, _| {
        let (minutes, [_, sky]) = ((weather(turn).hour * 60.0) as u32, skies(turn).0);
        turn.tell(who, format!("It is {:02}:{:02}, and the weather is {sky}.", minutes / 60, minutes % 60));
        Ok(())
    });
    bus.command(For::Staff(Role::Admin), "weather SKY|natural", "set the weather on every running server", set_sky);
    bus.command(For::Staff(Role::Admin), "hour 0-23", "move the clock on every running server", set_hour);
}

fn day_ms(climate: &Climate) -> i64 {
    i64::from(climate.day_minutes) * 60_000
}

/// The last and the present, and how far the one has turned into the other.
fn skies(turn: &mut Turn) -> ([String; 2], f32) {
    if let Some(sky) = turn.state::<Decree>().sky.clone().filter(|sky| turn.lore.climate.skies.contains_key(sky)) {
        return ([sky.clone(), sky], 1.0);
    }
    let (Climate { spell_minutes, skies, .. }, now) = (&turn.lore.climate, turn.now_ms());
    let (spell_ms, weights) = (i64::from(*spell_minutes) * 60_000, || skies.values().map(|sky| u64::from(sky.weight)));
    let of_spell = |spell: i64| {
        let lot = fastrand::Rng::with_seed(spell.cast_unsigned()).u64(..weights().sum::<u64>());
        let drawn = (1..=skies.len()).position(|count| weights().take(count).sum::<u64>() > lot);
        drawn.and_then(|index| skies.keys().nth(index)).cloned().unwrap_or_default()
    };
    ([now / spell_ms - 1, now / spell_ms].map(of_spell), ((now % spell_ms) as f32 / TURNING_MS as f32).min(1.0))
}

fn weather(turn: &mut Turn) -> Weather {
    let ((names, share), now) = (skies(turn), turn.now_ms().wrapping_add(turn.state::<Decree>().ahead_ms));
    let day = day_ms(&turn.lore.climate);
    let [last, next] = names.map(|name| {
        let (Sky { cloud, rain, fog, .. }, mut weather) = (&turn.lore.climate.skies[&name], Weather::default());
        weather.hour = now.rem_euclid(day) as f32 / day as f32 * 24.0;
        (weather.cloud, weather.rain, weather.fog) = (cloud.0, rain.0, fog.0);
        weather
    });
    last.towards(next, share)
}

fn broadcast(turn: &mut Turn) {
    let weather = weather(turn);
    for (who, session) in &turn.realm.sessions {
        turn.hall.show_weather(session.client, weather);
        if weather.rain > 0.0 {
            let at = turn.origin(*who);
            let is_outside = turn.hall.is_clear(at, at + DVec3::Z * 256.0);
            let volume = weather.rain * if is_outside { 0.5 } else { 0.2 };
            turn.hall.play_sound(session.client, Sound::new("weather/rain.ogg", volume, 0.0), at);
        }
    }
}

fn storm(turn: &mut Turn) {
    let (([_, sky], share), mut dice) = (skies(turn), fastrand::Rng::with_seed((turn.now_ms() / 1000).cast_unsigned()));
    if dice.f32() * 60.0 >= turn.lore.climate.skies[&sky].strikes_a_minute.0 * share {
        return;
    }
    let units = STRIKE_UNITS[0] + (STRIKE_UNITS[1] - STRIKE_UNITS[0]) * dice.f64();
    let at = turn.hall.start().0 + (DVec2::from_angle(dice.f64() * TAU) * units).extend(-32.0);
    for (who, client) in Vec::from_iter(turn.sessions.iter().map(|(who, session)| (*who, session.client))) {
        turn.hall.show_cue(client, Cue::new(effects::LIGHTNING, at.as_vec3()));
        let seconds = (turn.origin(who).distance(at) / SOUND_UNITS_PER_SECOND).min(10.0) as f32;
        turn.after(seconds, move |turn| turn.hall.play_sound(client, Sound::new("weather/thunder.ogg", 1.0, 0.0), at));
    }
}

fn set_sky(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let typed = words.thing()?;
    let sky = (typed != "natural").then(|| lore::find(&turn.lore.climate.skies, "sky", &typed)).transpose()?;
    let decree = Decree { sky: sky.map(|(name, _)| name.into()), ..turn.state::<Decree>().clone() };
    turn.spread(decree);
    admin::audit(turn, who, format!("set the weather to {typed}"));
    Ok(())
}

fn set_hour(turn: &mut Turn, who: EntityId, mut words: Words) -> Answer {
    let (hour, day) = (words.number(0..=23)?, day_ms(&turn.lore.climate));
    let ahead_ms = (i64::from(hour) * day / 24 - turn.now_ms()).rem_euclid(day);
    let decree = Decree { ahead_ms, ..turn.state::<Decree>().clone() };
    turn.spread(decree);
    admin::audit(turn, who, format!("set the hour to {hour}"));
    Ok(())
}
