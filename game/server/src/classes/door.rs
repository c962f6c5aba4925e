//! Doors that slide or swing, and water that rises.

use glam::{DVec3, Vec3};
use sconce_formats::Entity as Keys;
use sconce_shared::{Course, Stance, Tick};

use super::shuttle::{Phase, Shuttle};
use super::travel::{Pace, direction, slid, spin};
use super::{has_flag, is_usable, number_or, switch};
use crate::events::ticks;
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

const START_OPEN: u32 = 1;
const CRUSHER: u32 = 4;
const TOGGLE: u32 = 32;
const X_AXIS: u32 = 64;
const Y_AXIS: u32 = 128;

/// A door opens for a player this near.
const APPROACH: DVec3 = DVec3::new(60.0, 60.0, 0.0);
/// How long a door is deaf to touches after one. A shut one with a message says it this often.
const QUIET_SECONDS: f32 = 1.0;

pub(super) struct Door {
    shuttle: Shuttle,
    motion: Motion,
    starts_open: bool,
    toggles: bool,
    crushes: bool,
    damage: i32,
    health: i32,
    /// If a key does not say, it does unless something else opens it.
    opens_on_approach: Option<bool>,
    is_usable: bool,
    /// What it tells a player for whom it does not open.
    refusal: String,
    quiet_until: Tick,
}

enum Motion {
    Slide { way: Vec3, lip: f32 },
    Swing { degrees: Vec3, both_ways: bool },
}

impl Class for Door {
    const NAMES: &'static [&'static str] = &["func_door", "func_door_rotating", "func_water"];

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let is_water = keys.classname() == "func_water";
        let (speed, wait, lip) = if is_water { (25.0, -1.0, 0.0) } else { (100.0, 3.0, 8.0) };
        let motion = if keys.classname() == "func_door_rotating" {
            let degrees = spin(keys, [X_AXIS, Y_AXIS]) * number_or(keys, "distance", 90.0);
            Motion::Swing { degrees, both_ways: switch(keys, "both_ways") == Some(true) }
        } else {
            Motion::Slide { way: direction(keys), lip: number_or(keys, "lip", lip) }
        };
        let mut shuttle = Shuttle::new(keys, Pace::of(keys, speed, f32::INFINITY), wait);
        let toggles = has_flag(keys, TOGGLE) || (is_water && shuttle.wait_ticks.is_none());
        shuttle.wait_ticks.take_if(|_| toggles);
        Some(Self {
            shuttle,
            motion,
            starts_open: has_flag(keys, START_OPEN),
            toggles,
            crushes: has_flag(keys, CRUSHER),
            damage: number_or(keys, "dmg", 2.0) as i32,
            health: common.health,
            opens_on_approach: switch(keys, "approach").or(is_water.then_some(false)),
            is_usable: is_usable(keys) == Some(true),
            refusal: std::mem::take(&mut common.message),
            quiet_until: Tick::default(),
        })
    }

    fn start(&mut self, me: &mut Me) {
        let built = me.stance();
        let moved = match self.motion {
            Motion::Slide { way, lip } => slid(me, built, way, lip),
            Motion::Swing { degrees, .. } => Stance { angles: degrees, ..built },
        };
        (self.shuttle.home, self.shuttle.away) = if self.starts_open { (moved, built) } else { (built, moved) };
        me.steer(Course::at(self.shuttle.home));

        // A team is opened in the way that its first door is.
        let leader = me.world().team(&me.common().team).next().and_then(|id| me.world().entity(id));
        let has_opener = |door: &Common| !door.targetname.is_empty() || door.health > 0;
        let is_automatic = !self.is_usable && !has_opener(leader.map_or(me.common(), |door| door.common()));
        if *self.opens_on_approach.get_or_insert(is_automatic) {
            me.watch(me.bounds().grown(APPROACH));
        } else if !self.refusal.is_empty() {
            me.watch(me.bounds().grown(DVec3::ONE));
        }
    }

    fn think(&mut self, me: &mut Me) {
        match self.shuttle.think(me) {
            Phase::Away => me.emit("opened"),
            Phase::Returning => me.emit("close"),
            Phase::Home => {
                me.common_mut().health = self.health;
                me.emit("closed");
            }
            Phase::Leaving => {}
        }
    }

    fn touch(&mut self, me: &mut Me, _: EntityId) {
        if me.now() < self.quiet_until {
            return;
        }
        self.quiet_until = me.now().after(ticks(QUIET_SECONDS).into());
        if self.opens_on_approach == Some(true) {
            self.work(me, true);
        } else if self.shuttle.phase == Phase::Home {
            me.tell(&self.refusal);
        }
    }

    fn used(&mut self, me: &mut Me, _: EntityId) {
        if self.is_usable {
            self.work(me, !self.shuttle.is_out());
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match signal.name.as_str() {
            TRIGGER => self.work(me, !(self.toggles && self.shuttle.is_out())),
            "toggle" => self.work(me, !self.shuttle.is_out()),
            "open" => self.work(me, true),
            "close" => self.work(me, false),
            "openalone" => self.move_alone(me, true),
            "closealone" => self.move_alone(me, false),
            other => self.shuttle.mind_lock(other),
        }
    }

    fn blocked(&mut self, me: &mut Me, player: EntityId, is_new: bool) {
        me.hurt(player, self.damage);
        let comes_back = self.toggles || self.shuttle.wait_ticks.is_some();
        if is_new && !self.crushes && comes_back {
            self.move_team(me, !self.shuttle.is_out());
        }
    }

    fn die(&mut self, me: &mut Me) {
        self.work(me, true);
        if self.shuttle.is_locked {
            me.common_mut().health = self.health;
        }
    }
}

impl Door {
    fn work(&mut self, me: &mut Me, opens: bool) {
        if self.shuttle.is_locked {
            me.tell(if self.refusal.is_empty() { "It is locked." } else { &self.refusal });
        } else {
            self.move_team(me, opens);
        }
    }

    fn move_team(&mut self, me: &mut Me, opens: bool) {
        self.move_alone(me, opens);
        let others = me.world().team(&me.common().team).filter(|&id| id != me.id).collect();
        me.send_to(others, &Signal::new(if opens { "openalone" } else { "closealone" }), 0.0);
    }

    fn move_alone(&mut self, me: &mut Me, opens: bool) {
        if opens {
            self.swing_away(me);
            if self.shuttle.leave(me) {
                me.fire_targets();
                me.emit("open");
            }
        } else if self.shuttle.is_out() {
            self.shuttle.come_back(me);
            me.emit("close");
        }
    }

    /// A door that swings both ways chooses the one that leads away from whoever opens it.
    fn swing_away(&mut self, me: &Me) {
        if let Motion::Swing { degrees, both_ways: true } = self.motion
            && self.shuttle.phase == Phase::Home
            && !self.starts_open
            && let Some(pawn) = me.activator().and_then(|id| me.world().pawn(id))
        {
            let hinge = self.shuttle.home.origin.as_dvec3();
            let is_on_left = (me.bounds().center() - hinge).cross(pawn.origin() - hinge).z > 0.0;
            self.shuttle.away.angles.y = if is_on_left { -degrees.y.abs() } else { degrees.y.abs() };
        }
    }
}
