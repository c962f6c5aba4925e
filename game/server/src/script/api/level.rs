//! A script's global functions.

use glam::Vec3;
use mlua::{Error, FromLua, Lua, MultiValue, Result, Table, Value};
use sconce_formats::Entity as Keys;
use sconce_shared::message::Change;
use sconce_shared::{Cue, Sound};

use super::Cost::{Changes, Looks};
use super::{Host, Shelf};
use crate::classes::Exit;
use crate::events::{Event, Happening, ticks};
use crate::script::plain::Graph;
use crate::script::values::{Number, Point, Text};
use crate::script::{Call, Handle};
use crate::{Common, Signal, TRIGGER};

/// The most that a timer's arguments, or a new entity's keys, may hold.
const MAX_PARCEL_BYTES: usize = 2048;

pub(super) fn install(shelf: &Shelf) -> Result<()> {
    shelf.add("Time", Looks(1), |host, ()| Ok(host.world.tick.seconds()))?;
    shelf.add("Players", Looks(4), |host, ()| {
        Ok(Vec::from_iter(host.world.players().map(|(id, _)| id).filter(|&id| host.world.is_in_play(id)).map(Handle)))
    })?;
    shelf.add("Find", Looks(4), |host, Text(name)| Ok(host.world.named(&name).next().map(Handle)))?;
    shelf.add("FindAll", Looks(4), |host, Text(name)| {
        let found = Vec::from_iter(host.world.named(&name).map(Handle));
        host.budget.spend(found.len()).map(|()| found)
    })?;
    shelf.add("FindByClass", Looks(4), |host, Text(class)| {
        search(host, |it| it.classname.eq_ignore_ascii_case(&class))
    })?;
    shelf.add("FindInRadius", Looks(4), |host, (Point(center), Number(radius))| {
        search(host, |common| host.world.bounds(common).center().as_vec3().distance(center) <= radius)
    })?;
    shelf.add_with_lua("Trace", Looks(100), trace)?;

    shelf.add_with_lua("Spawn", Changes(500), spawn)?;
    shelf.add("Fire", Changes(20), |host, (Text(name), rest)| {
        let (signal, delay) = signal_of(rest);
        host.budget.spend(host.world.named(&name).count())?;
        host.me(host.world.root).send(&name, &signal, delay);
        Ok(())
    })?;
    shelf.add_with_lua("SetTimer", Changes(50), set_timer)?;
    shelf.add("CancelTimer", Changes(4), |host, number: Option<f64>| {
        host.budget.spend(host.world.events.waiting().len() / 4)?;
        let is_ours =
            |event: &Event| matches!(&event.what, Happening::Script(Call::Timer { file, .. }) if *file == host.file);
        let timer =
            host.world.events.waiting().find(|((_, serial), event)| Some(*serial as f64) == number && is_ours(event));
        Ok(timer.map(|(ticket, _)| ticket).and_then(|ticket| host.world.events.cancel(ticket)).is_some())
    })?;
    shelf.add("Message", Changes(1000), |host, Text(words)| {
        host.world.tell(None, &words);
        Ok(())
    })?;
    shelf.add(
        "PlaySound",
        Changes(1000),
        |host, (Text(name), place, volume): (_, Option<Point>, Option<Number>)| {
            let sound = Sound::new(&name, volume.map_or(1.0, |it| it.0), place.is_some().into());
            host.world.announce(None, Change::Sound(sound, place.map_or(Vec3::ZERO, |it| it.0)));
            Ok(())
        },
    )?;
    shelf.add("Effect", Changes(1000), |host, (Text(name), Point(place), way): (_, _, Option<Point>)| {
        let cue = Cue::new(&name.to_lowercase(), place).towards(way.map_or(Vec3::Z, |it| it.0));
        host.world.announce(None, Change::Cue(cue));
        Ok(())
    })?;
    shelf.add("Explode", Changes(1000), |host, (Point(place), Number(damage))| {
        host.budget.spend(host.world.entities.len() * 4)?;
        host.world.announce(None, Change::Cue(Cue::new(Cue::EXPLOSION, place)));
        host.world.explode(place.as_dvec3(), damage, None, host.activator);
        Ok(())
    })?;
    shelf.add("ChangeLevel", Changes(100), |host, Text(map)| {
        host.world.exit = Some(Exit::parse(&map).ok_or_else(|| Error::runtime("this names no level"))?);
        Ok(())
    })
}

pub(super) fn install_random(math: &Shelf) -> Result<()> {
    math.add("randomseed", Looks(1), |_, ()| Ok(()))?;
    math.add("random", Looks(1), |host, ends: (Option<i32>, Option<i32>)| match ends {
        (None, _) => Ok(host.world.random.f64()),
        (Some(high), None) if high >= 1 => Ok(host.world.random.i32(1..=high).into()),
        (Some(low), Some(high)) if high >= low => Ok(host.world.random.i32(low..=high).into()),
        _ => Err(Error::runtime("the interval for math.random is empty")),
    })
}

/// A signal's name, argument and delay, each of which may be left out.
pub(super) fn signal_of((name, argument, delay): (Option<Text>, Option<Text>, Option<Number>)) -> (Signal, f32) {
    let signal = Signal::new(name.as_ref().map_or(TRIGGER, |name| &name.0));
    (signal.with_argument(argument.unwrap_or_default().0), delay.map_or(0.0, |delay| delay.0))
}

fn search(host: &Host, is_wanted: impl Fn(&Common) -> bool) -> Result<Vec<Handle>> {
    host.budget.spend(host.world.entities.len())?;
    let found = host.world.entities().filter(|(id, entity)| *id != host.world.root && is_wanted(&entity.common));
    Ok(found.map(|(id, _)| Handle(id)).collect())
}

fn trace(
    lua: &Lua,
    host: &mut Host,
    (Point(from), Point(to), ignored): (Point, Point, Option<Handle>),
) -> Result<Table> {
    host.budget.spend(host.world.entities.len() / 16)?;
    let (from, to, ignored) = (from.as_dvec3(), to.as_dvec3(), ignored.map(|handle| handle.0));
    let solid = host.world.cast(from, to, ignored).map(|hit| (hit.point, hit.normal, hit.entity));
    let end = solid.map_or(to, |(point, ..)| point);
    let players = host.world.actors_on(from, end).filter(|&(id, share)| Some(id) != ignored && share > 0.0);
    let player = players.min_by(|a, b| a.1.total_cmp(&b.1));
    let hit = player.map(|(id, share)| (from.lerp(end, share), (from - to).normalize_or_zero(), Some(id))).or(solid);

    let table = lua.create_table()?;
    table.raw_set("hit", hit.is_some())?;
    table.raw_set("position", Point(hit.map_or(to, |(point, ..)| point).as_vec3()))?;
    table.raw_set("normal", hit.map(|(_, normal, _)| Point(normal.as_vec3())))?;
    table.raw_set("entity", hit.and_then(|(.., entity)| entity).map(Handle))?;
    Ok(table)
}

fn spawn(lua: &Lua, host: &mut Host, (Text(class), given): (Text, Option<Table>)) -> Result<Handle> {
    let (mut keys, mut bytes) = (Keys::default(), 0);
    given.iter().try_for_each(|given| {
        given.for_each(|Text(key), value: Value| {
            let value = match value {
                Value::Vector(vector) => format!("{} {} {}", vector.x(), vector.y(), vector.z()),
                Value::Boolean(truth) => u8::from(truth).to_string(),
                Value::Table(_) => return Err(Error::runtime(format!("{key} is a table; use vector.create(x, y, z)"))),
                other => Text::from_lua(other, lua)?.0,
            };
            bytes += key.len() + value.len() + size_of::<String>();
            keys.set(&key, value);
            (bytes <= MAX_PARCEL_BYTES).then_some(()).ok_or_else(|| Error::runtime("these keys are too long"))
        })
    })?;
    keys.set("classname", class);
    if !host.world.setting.classes.knows(keys.classname()) {
        return Err(Error::runtime(format!("there is no class {}", keys.classname())));
    }
    host.budget.spend(host.world.entities.len() / 16)?;
    let refused =
        || Error::runtime(format!("a {} cannot be made from these keys, or the level is full", keys.classname()));
    host.world.admit_signal(host.world.root).then(|| host.world.spawn(&keys)).flatten().map(Handle).ok_or_else(refused)
}

fn set_timer(
    lua: &Lua,
    host: &mut Host,
    (Number(seconds), name, arguments): (Number, Value, MultiValue),
) -> Result<f64> {
    let function = name.as_string().map(|name| name.to_string_lossy());
    let function = function.ok_or_else(|| Error::runtime("a timer takes the name of a global function, in quotes"))?;
    if !matches!(lua.globals().raw_get(function.as_str()), Ok(Value::Function(_))) {
        return Err(Error::runtime(format!("there is no global function {function:.64}")));
    }
    let arguments = match Graph::capture(arguments.into_vec(), MAX_PARCEL_BYTES.saturating_sub(function.len())) {
        Ok((arguments, None)) if function.len() < MAX_PARCEL_BYTES => arguments,
        Ok((_, Some(kind))) => return Err(Error::runtime(format!("a timer cannot keep a {kind}"))),
        _ => return Err(Error::runtime(format!("a timer can keep {MAX_PARCEL_BYTES} bytes; put the rest in `state`"))),
    };
    let world = &mut host.world;
    if !world.events.admit_signal() {
        return Err(Error::runtime("too many timers and signals are waiting"));
    }
    let what = Happening::Script(Call::Timer { file: host.file.clone(), function, arguments });
    let event = Event { to: world.root, what, activator: host.activator };
    Ok(world.events.post(world.tick, ticks(seconds).max(1), event).1 as f64)
}
