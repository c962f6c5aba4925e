//! A beam that stops at the first solid that is no mirror, and harms all that it meets.

use glam::{DVec3, Vec3, vec3};
use sconce_formats::Entity as Keys;
use sconce_shared::{Body, Cue, Shape};
use serde::{Deserialize, Serialize};

use super::optics::{BEAM, Mirror, Receiver, reflection};
use super::travel::direction;
use super::{has_flag, number, switched, switches};
use crate::events::harms_at;
use crate::manual::{Kind, Manual};
use crate::world::Hit;
use crate::{Class, Common, Me, Signal, World};

const START_ON: u32 = 1;
const FAT: u32 = 64;
/// The first is also that of a beam with none of these flags.
const COLORS: [(u32, &str, Vec3); 5] = [
    (2, "Red", vec3(1.0, 0.02, 0.02)),
    (4, "Green", vec3(0.02, 1.0, 0.02)),
    (8, "Blue", vec3(0.02, 0.1, 1.0)),
    (16, "Yellow", vec3(1.0, 0.85, 0.02)),
    (32, "Orange", vec3(1.0, 0.3, 0.02)),
];
const REACH_UNITS: f64 = 2048.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Laser {
    way: Vec3,
    damage: i32,
    /// The name of what it aims at, in place of that way. May be empty.
    mark: String,
}

impl Class for Laser {
    fn manuals() -> Vec<Manual> {
        let manual = Manual::point("target_laser", "A beam along its angles, which a trigger turns on and off.")
            .key("target", Kind::Target, "Something to aim at instead, wherever that goes")
            .number("dmg", 1.0, "Ten times a second, to all that it meets. If negative, it is harmless")
            .flag(START_ON, "Starts on");
        let manual = COLORS.into_iter().fold(manual, |manual, (bit, name, _)| manual.flag(bit, name));
        vec![manual.flag(FAT, "Wide").with(switches).output("OnSwitched", "It has been turned on or off")]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let (.., color) = COLORS.into_iter().find(|&(bit, ..)| has_flag(keys, bit)).unwrap_or(COLORS[0]);
        let beam = Shape::Beam {
            to: common.origin,
            width: if has_flag(keys, FAT) { 16.0 } else { 4.0 },
            color,
            bends: Vec::new(),
        };
        common.body.insert(Body::new(beam, common.origin, Vec3::ZERO)).is_present = has_flag(keys, START_ON);
        Some(Self {
            way: direction(keys),
            damage: number(keys, "dmg") as i32,
            mark: std::mem::take(&mut common.target),
        })
    }

    fn start(&mut self, me: &mut Me) {
        if me.is_present() {
            me.think_after(1);
        }
    }

    fn think(&mut self, me: &mut Me) {
        self.shine(me, false);
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        let Some(is_on) = switched(me.is_present(), signal).filter(|&is_on| is_on != me.is_present()) else { return };
        if is_on {
            self.shine(me, true);
        } else {
            me.set_present(false);
            me.stop_thinking();
        }
        me.emit("switched");
    }
}

impl Laser {
    fn shine(&self, me: &mut Me, is_new: bool) {
        let from = me.center();
        let way = self.aim(me, from);
        let (corners, hit) = trace(me.world, from, way);
        let mut path: Vec<_> = corners[1..].iter().map(|corner| corner.as_vec3()).collect();
        let end = path.pop().unwrap_or_default();
        let is_shown =
            |body: &Body| matches!(&body.shape, Shape::Beam { to, bends, .. } if (*to, bends) == (end, &path));
        if is_new || !me.common().body.as_ref().is_some_and(is_shown) {
            me.change_body(|body| {
                body.is_present = true;
                if let Shape::Beam { to, bends, .. } = &mut body.shape {
                    (*to, *bends) = (end, path);
                }
            });
        }
        if let Some(hit) = hit.as_ref().filter(|_| is_new) {
            me.show(Cue::new(Cue::SPLASHES[0], end).towards(hit.normal.as_vec3()).with_strength(0.3));
        }
        let struck = hit.and_then(|hit| hit.entity);
        let receiver = struck.filter(|&id| me.world.entities[id].state::<Receiver>().is_some());
        me.send_to(receiver, &Signal::new(BEAM), 0.0);
        if harms_at(me.now()) {
            let crossed = corners.windows(2).flat_map(|leg| me.world.actors_on(leg[0], leg[1]));
            let victims: Vec<_> = crossed.map(|(id, _)| id).chain(struck).collect();
            victims.into_iter().for_each(|victim| me.hurt(victim, self.damage));
        }
        me.think_after(1);
    }

    fn aim(&self, me: &Me, from: DVec3) -> DVec3 {
        let world = me.world();
        let mark = world.named(&self.mark).find_map(|id| world.entity(id));
        let aimed = mark.and_then(|mark| (world.bounds(mark.common()).center() - from).try_normalize());
        aimed.unwrap_or_else(|| world.pose(me.common()).rotation * self.way.as_dvec3())
    }
}

/// Where a beam begins, bends and ends, and what it ends on.
fn trace(world: &mut World, mut from: DVec3, mut way: DVec3) -> (Vec<DVec3>, Option<Hit>) {
    let (mut corners, mut passed) = (vec![from], None);
    let mut mirrors = 0;
    loop {
        let hit = world.cast(from, from + way * REACH_UNITS, passed);
        let mirror = hit.as_ref().and_then(|hit| Some((hit.entity?, hit.point)));
        match mirror.filter(|&(id, _)| world.entities[id].state::<Mirror>().is_some() && mirrors < Shape::MAX_BENDS) {
            None => {
                corners.push(hit.as_ref().map_or(from + way * REACH_UNITS, |hit| hit.point));
                return (corners, hit);
            }
            Some((id, met)) => {
                mirrors += 1;
                let bend = reflection(world, id, from, way);
                corners.extend(bend.map(|(point, _)| point));
                ((from, way), passed) = (bend.unwrap_or((met, way)), Some(id));
            }
        }
    }
}
