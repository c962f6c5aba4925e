//! The methods of entities.

use glam::Vec3;
use mlua::{Either, Error, Result, Value};
use sconce_shared::{Body, Course, Shape, Solidity, Sound, Stance, TICK_SECONDS};

use super::Cost::{Changes, Looks};
use super::level::signal_of;
use super::{Host, Shelf};
use crate::classes::{Duty, Monster};
use crate::events::ticks;
use crate::script::Handle;
use crate::script::values::{Number, Point, Text};
use crate::{Common, EntityId, Signal, Usage};

/// So many kinds of item fit in one inventory.
const MAX_KINDS: usize = 256;

pub(super) fn install(shelf: &Shelf) -> Result<()> {
    shelf.add("IsValid", Looks(1), |host, Handle(id)| Ok(host.world.entity(id).is_some()))?;
    shelf.method("IsPlayer", Looks(1), |host, id, ()| Ok(host.world.member(id).is_some()))?;
    shelf.method("IsMonster", Looks(1), |host, id, ()| Ok(host.world.monsters.contains(&id)))?;
    shelf.method("IsLit", Changes(1000), |host, id, ()| Ok(host.world.is_lit(id)))?;
    shelf.method("GetId", Looks(1), |_, id, ()| Ok(id.number() as f64))?;
    shelf.method("GetClass", Looks(2), |host, id, ()| Ok(common(host, id).classname.clone()))?;
    shelf.method("GetName", Looks(2), |host, id, ()| Ok(common(host, id).targetname.clone()))?;
    shelf.method("GetKey", Looks(2), |host, id, Text(key)| {
        Ok(common(host, id).keys.get(&key.to_lowercase()).cloned())
    })?;
    shelf.method("Remove", Changes(50), |host, id, ()| {
        if host.world.is_lasting(id) {
            return Err(Error::runtime("a player cannot be removed, nor can the world"));
        }
        host.world.remove(id);
        Ok(())
    })?;
    shelf.method("SetThinkInterval", Changes(4), |host, id, seconds: Option<Number>| {
        let script = &mut common(host, id).script;
        script.think_ticks = Some(seconds.map_or(0, |Number(seconds)| ticks(seconds).max(1)));
        script.think.take().and_then(|ticket| host.world.events.cancel(ticket));
        host.world.arm_think(id);
        Ok(())
    })?;
    install_motion(shelf)?;
    install_look(shelf)?;
    install_orders(shelf)?;
    install_play(shelf)
}

fn install_motion(shelf: &Shelf) -> Result<()> {
    shelf.method("GetOrigin", Looks(4), |host, id, ()| Ok(Point(stance(host, id).origin)))?;
    shelf.method("GetAngles", Looks(4), |host, id, ()| Ok(Point(stance(host, id).angles)))?;
    shelf.method("GetCenter", Looks(4), |host, id, ()| Ok(Point(host.me(id).center().as_vec3())))?;
    shelf.method("GetVelocity", Looks(4), |host, id, ()| {
        let now = host.world.tick.0 as f64;
        let Common { pawn, rigid, body, .. } = common(host, id);
        let steered =
            |body: &Body| (body.course.stance(now + 1.0).origin - body.course.stance(now).origin) / TICK_SECONDS as f32;
        let own = pawn.map(|pawn| pawn.velocity().as_vec3()).or(rigid.map(|rigid| rigid.velocity));
        Ok(Point(own.or(body.as_ref().map(steered)).unwrap_or_default()))
    })?;
    shelf.method("SetOrigin", Changes(100), |host, id, Point(origin)| {
        place(host, id, Stance { origin, ..stance(host, id) })
    })?;
    shelf.method("SetAngles", Changes(100), |host, id, Point(angles)| {
        place(host, id, Stance { angles, ..stance(host, id) })
    })?;
    shelf.method("SetVelocity", Changes(20), |host, id, Point(velocity)| {
        let can_fly = common(host, id).pawn.is_some() || common(host, id).rigid.is_some();
        host.world.launch(id, velocity);
        can_fly.then_some(()).ok_or_else(|| Error::runtime("only players and loose things have a velocity; use MoveTo"))
    })?;
    shelf.method("MoveTo", Changes(50), |host, id, (Point(origin), Number(seconds), angles): (_, _, Option<Point>)| {
        if matches!(
            common(host, id),
            Common { body: None, .. } | Common { rigid: Some(_), .. } | Common { pawn: Some(_), .. }
        ) {
            return Err(Error::runtime("only brushes and models that are not loose can be steered; use SetOrigin"));
        }
        let mut me = host.me(id);
        let from = me.stance();
        let to = Stance { origin, angles: angles.map_or(from.angles, |it| it.0) };
        me.steer(Course::new(me.now(), from, to, ticks(seconds).max(1)));
        Ok(())
    })
}

fn install_look(shelf: &Shelf) -> Result<()> {
    shelf.method("GetModel", Looks(2), |host, id, ()| {
        Ok(match &common(host, id).body {
            Some(Body { shape: Shape::Model { file, .. } | Shape::Character { file }, .. }) => Some(file.clone()),
            _ => None,
        })
    })?;
    shelf.method("SetModel", Changes(100), set_model)?;
    shelf.method("SetVisible", Changes(100), |host, id, is_visible: bool| {
        host.me(id).set_present(is_visible);
        Ok(())
    })?;
    shelf.method("SetBrightness", Changes(20), |host, id, Number(brightness)| {
        host.me(id).send_to([id], &Signal::new("dim").with_argument(brightness), 0.0);
        Ok(())
    })?;
    shelf.method("PlaySound", Changes(1000), |host, id, (Text(name), volume): (_, Option<Number>)| {
        host.me(id).play(Sound::new(&name, volume.map_or(1.0, |it| it.0), 1.0));
        Ok(())
    })
}

fn install_orders(shelf: &Shelf) -> Result<()> {
    shelf.method(
        "GoTo",
        Changes(50),
        |host, id, (place, runs): (Either<Either<Handle, Point>, Value>, Option<bool>)| {
            let place = match place {
                Either::Left(Either::Left(Handle(mark))) => {
                    host.world.extent(mark).ok_or_else(|| Error::runtime("that entity is gone"))?.center()
                }
                Either::Left(Either::Right(Point(point))) => point.as_dvec3(),
                Either::Right(other) => {
                    return Err(Error::runtime(format!(
                        "GoTo needs an entity or a vector, not a {}",
                        other.type_name()
                    )));
                }
            };
            command(host, id, Some(Duty::Go { place, runs: runs.unwrap_or_default() }))
        },
    )?;
    shelf.method("Attack", Changes(50), |host, id, Handle(victim)| command(host, id, Some(Duty::Attack(victim))))?;
    shelf.method("Hold", Changes(50), |host, id, ()| command(host, id, Some(Duty::Hold)))?;
    shelf.method("Release", Changes(50), |host, id, ()| command(host, id, None))
}

fn command(host: &mut Host, id: EntityId, duty: Option<Duty>) -> Result<()> {
    let monster = host.world.entities[id].state_mut::<Monster>();
    monster.ok_or_else(|| Error::runtime("only a monster takes orders"))?.assign(duty);
    Ok(())
}

fn install_play(shelf: &Shelf) -> Result<()> {
    shelf.method("GetHealth", Looks(1), |host, id, ()| Ok(common(host, id).health))?;
    shelf.method("SetHealth", Changes(2), |host, id, Number(health)| {
        // A player with none could never be harmed again.
        let is_fatal = health < 1.0 && common(host, id).pawn.is_some();
        if !is_fatal {
            common(host, id).health = health as i32;
        } else if host.world.admit_signal(id) {
            host.budget.spend(1000)?;
            host.me(id).hurt(id, i32::MAX);
        }
        Ok(())
    })?;
    shelf.method("Damage", Changes(20), |host, id, Number(damage)| {
        if host.world.admit_signal(id) {
            host.me(id).hurt(id, damage as i32);
        }
        Ok(())
    })?;
    shelf.method("Signal", Changes(20), |host, id, rest| {
        let (signal, delay) = signal_of(rest);
        host.me(host.world.root).send_to([id], &signal, delay);
        Ok(())
    })?;
    shelf.method("Emit", Changes(50), |host, id, Text(key)| {
        let key = key.to_lowercase();
        host.me(id).emit(key.strip_prefix("on").unwrap_or(&key));
        Ok(())
    })?;
    shelf.method("FireTargets", Changes(1000), |host, id, ()| {
        host.me(id).fire_targets();
        Ok(())
    })?;
    shelf.method("SetHint", Changes(4), |host, id, words: Option<Text>| {
        let common = common(host, id);
        common.usage = words.as_ref().map(|_| common.usage.unwrap_or(Usage::Press));
        common.hint = words.unwrap_or_default().0;
        Ok(())
    })?;
    shelf.method("Message", Changes(1000), |host, id, Text(words)| {
        host.world.tell(Some(id), &words);
        Ok(())
    })?;
    shelf.method("Count", Looks(2), |host, id, Text(item)| Ok(common(host, id).count(&item)))?;
    shelf.method("Give", Changes(100), |host, id, (Text(item), count): (_, Option<Number>)| {
        let player = Some(common(host, id)).filter(|common| common.pawn.is_some());
        let player = player.ok_or_else(|| Error::runtime("only a player can be given things"))?;
        if player.inventory.len() >= MAX_KINDS && player.count(&item) == 0 {
            return Err(Error::runtime(format!("a player can hold {MAX_KINDS} kinds of item")));
        }
        player.give(&item, count.map_or(1, |count| count.0 as i32));
        Ok(())
    })
}

fn common(host: &mut Host, id: EntityId) -> &mut Common {
    &mut host.world.entities[id].common
}

fn stance(host: &Host, id: EntityId) -> Stance {
    host.world.stance(id).unwrap_or_default()
}

fn place(host: &mut Host, id: EntityId, to: Stance) -> Result<()> {
    host.world.place(id, to);
    Ok(())
}

/// It goes on filling the box that it did.
fn set_model(host: &mut Host, id: EntityId, (Text(file), clip): (Text, Option<Text>)) -> Result<()> {
    if host.world.monsters.contains(&id) {
        host.world.change_body(id, |body| body.shape = Shape::Character { file: format!("{file:.255}") });
        return Ok(());
    }
    let common = &host.world.entities[id].common;
    if common.pawn.is_some() {
        return Err(Error::runtime("a player's model cannot be changed"));
    }
    let bare = || {
        let mut body = Body::new(Shape::model(""), common.origin, common.angles);
        body.rides = common.mount;
        body
    };
    let (mut body, own) = (common.body.clone().unwrap_or_else(bare), host.world.own_bounds(common));
    let is_solid = body.solidity != Solidity::None || common.rigid.is_some();
    let hull =
        Some([own.min, own.max].map(|it| it.as_vec3())).filter(|[min, max]| is_solid && *max - *min != Vec3::ZERO);
    let scale = if let Shape::Model { scale, .. } = body.shape { scale } else { 1.0 };
    let [file, animation] = [file, clip.unwrap_or_default().0].map(|name| format!("{name:.255}"));
    body.shape = Shape::Model { file, scale, skin: String::new(), animation, hull };
    host.world.set_body(id, body);
    Ok(())
}
