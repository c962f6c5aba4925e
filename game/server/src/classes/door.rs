//! Doors that slide or swing, and water that rises.

use glam::{DVec3, Vec3};
use sconce_formats::Entity as Keys;
use sconce_shared::{Course, Stance, Tick};
use serde::{Deserialize, Serialize};

use super::Monster;
use super::shuttle::{Phase, Shuttle};
use super::travel::{Pace, REVERSE, crush, crushes, direction, slid, slides, spin};
use super::{has_flag, number, switch};
use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER, Usage};

const START_OPEN: u32 = 1;
const CRUSHER: u32 = 4;
const NO_MONSTERS: u32 = 8;
const TOGGLE: u32 = 32;
const X_AXIS: u32 = 64;
const Y_AXIS: u32 = 128;

/// What the doors of a team tell one another. A wire cannot name a signal with a dot in it.
const OPEN_ALONE: &str = "team.open";
const CLOSE_ALONE: &str = "team.close";
const MUSTER: &str = "team.muster";
const KEEP_TIME: &str = "team.time";

/// A door opens for a player this near.
const APPROACH: DVec3 = DVec3::new(60.0, 60.0, 0.0);
/// How long a door is deaf to touches after one. A shut one with a message says it this often.
const QUIET_SECONDS: f32 = 1.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Door {
    shuttle: Shuttle,
    motion: Motion,
    starts_open: bool,
    toggles: bool,
    /// It is open for as long as a player holds it so.
    is_held: bool,
    crushes: bool,
    #[serde(default)]
    bars_monsters: bool,
    damage: i32,
    health: i32,
    /// If a key does not say, it does unless something else opens it.
    opens_on_approach: Option<bool>,
    /// What it tells a player for whom it does not open.
    refusal: String,
    quiet_until: Tick,
}

#[derive(Serialize, Deserialize)]
enum Motion {
    Slide { way: Vec3, lip: f32 },
    Swing { degrees: Vec3, both_ways: bool },
}

impl Class for Door {
    fn manuals() -> Vec<Manual> {
        let door = |manual: Manual, speed, wait| {
            Shuttle::keys(crushes(Pace::keys(manual, speed, None), 2.0), wait)
                .key("health", Kind::Amount, "The damage that opens it")
                .key("team", Kind::Text, "Doors with the same team open as one, and arrive together")
                .key("approach", Kind::Switch, "Whether it opens for a player who comes near")
                .key("message", Kind::Text, "What it tells a player for whom it does not open")
                .flag(START_OPEN, "Starts open, and works backwards")
                .flag(NO_MONSTERS, "Monsters do not open it")
                .flag(CRUSHER, "Never gives way")
                .flag(TOGGLE, "Each trigger moves it one way")
                .signal("Open", "Opens it")
                .signal("Close", "Closes it")
                .signal("Toggle", "Does the other")
                .output("OnOpen", "It begins to open, and fires")
                .output("OnOpened", "It is wide open")
                .output("OnClose", "It begins to close")
                .output("OnClosed", "It is shut")
        };
        let sliding = "Slides open for a player within 60 units or, if it has a name, health or `use`, only when it is \
                       triggered, shot or used.";
        let swinging = Manual::brushes("func_door_rotating", "A door that swings about its origin brush.");
        let water = Manual::brushes("func_water", "Brushes of liquid that move when triggered.");
        let lip = "How much of it is left where it was";
        vec![
            door(Manual::brushes("func_door", sliding).with(slides), 100.0, 3.0).number("lip", 8.0, lip),
            door(swinging, 100.0, 3.0)
                .number("distance", 90.0, "In degrees")
                .key("both_ways", Kind::Switch, "It swings away from whoever opens it")
                .flag(REVERSE, "Swings the other way")
                .flag(X_AXIS, "About the X axis")
                .flag(Y_AXIS, "About the Y axis"),
            door(water.with(slides), 25.0, -1.0).key("lip", Kind::Amount, lip),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let is_water = keys.classname() == "func_water";
        let motion = if keys.classname() == "func_door_rotating" {
            let degrees = spin(keys, [X_AXIS, Y_AXIS]) * number(keys, "distance");
            Motion::Swing { degrees, both_ways: switch(keys, "both_ways") == Some(true) }
        } else {
            Motion::Slide { way: direction(keys), lip: number(keys, "lip") }
        };
        let mut shuttle = Shuttle::new(keys);
        let is_worked_by_hand = matches!(common.usage, Some(Usage::Toggle | Usage::Hold));
        let toggles = has_flag(keys, TOGGLE) || is_worked_by_hand || (is_water && shuttle.wait_ticks.is_none());
        shuttle.wait_ticks.take_if(|_| toggles);
        Some(Self {
            shuttle,
            motion,
            starts_open: has_flag(keys, START_OPEN),
            toggles,
            is_held: common.usage == Some(Usage::Hold),
            bars_monsters: has_flag(keys, NO_MONSTERS),
            crushes: has_flag(keys, CRUSHER),
            damage: number(keys, "dmg") as i32,
            health: common.health,
            opens_on_approach: switch(keys, "approach").or(is_water.then_some(false)),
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
        let leader = me.world().team(me.common().key("team")).next().and_then(|id| me.world().entity(id));
        let has_opener = |door: &Common| !door.targetname.is_empty() || door.health > 0 || door.usage.is_some();
        let is_automatic = me.common().usage.is_none() && !has_opener(leader.map_or(me.common(), |door| door.common()));
        if leader.is_some_and(|leader| leader.common().index == me.common().index) {
            me.send_to([me.id], &Signal::new(MUSTER), 0.0);
        }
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

    fn touch_monster(&mut self, me: &mut Me, monster: EntityId) {
        if self.opens_on_approach == Some(true) && !self.bars_monsters && Monster::is_going(me.world, monster) {
            self.touch(me, monster);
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
        self.work(me, !self.shuttle.is_out() || me.common().usage == Some(Usage::Hold));
    }

    fn let_go(&mut self, me: &mut Me, _: EntityId) {
        self.move_team(me, false);
    }

    fn verb(&self) -> &'static str {
        if self.shuttle.is_out() == self.starts_open || self.is_held { "open" } else { "close" }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match signal.name.as_str() {
            TRIGGER => self.work(me, !(self.toggles && self.shuttle.is_out())),
            "toggle" => self.work(me, !self.shuttle.is_out()),
            "open" => self.work(me, true),
            "close" => self.work(me, false),
            OPEN_ALONE => self.move_alone(me, true),
            CLOSE_ALONE => self.move_alone(me, false),
            MUSTER => self.muster(me),
            KEEP_TIME => self.keep_time(signal.number().unwrap_or_default()),
            other => self.shuttle.mind_lock(other),
        }
    }

    fn blocked(&mut self, me: &mut Me, victim: EntityId) {
        let comes_back = self.toggles || self.shuttle.wait_ticks.is_some();
        if self.crushes || !comes_back {
            crush(me, victim, self.damage);
        } else if matches!(self.shuttle.phase, Phase::Leaving | Phase::Returning) {
            me.hurt(victim, self.damage);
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
    /// For a team's first door, once all have started: each is to take as long as this one would over the shortest way.
    fn muster(&mut self, me: &mut Me) {
        let team: Vec<_> = me.world().team(me.common().key("team")).collect();
        let others = team.iter().filter_map(|&id| me.world().entity(id)?.state::<Self>());
        let times = others.chain([&*self]).map(|door| self.shuttle.pace.seconds(door.shuttle.home, door.shuttle.away));
        let seconds = times.filter(|&seconds| seconds > 0.0).fold(f32::INFINITY, f32::min);
        me.send_to(team, &Signal::new(KEEP_TIME).with_argument(seconds), 0.0);
    }

    fn keep_time(&mut self, seconds: f32) {
        let Shuttle { home, away, pace, .. } = &mut self.shuttle;
        let factor = pace.seconds(*home, *away) / seconds;
        if factor.is_normal() {
            pace.scale(factor);
        }
    }

    fn work(&mut self, me: &mut Me, opens: bool) {
        if self.shuttle.is_locked {
            me.tell(if self.refusal.is_empty() { "It is locked." } else { &self.refusal });
        } else {
            self.move_team(me, opens);
        }
    }

    fn move_team(&mut self, me: &mut Me, opens: bool) {
        self.move_alone(me, opens);
        let others = me.world().team(me.common().key("team")).filter(|&id| id != me.id).collect::<Vec<_>>();
        me.send_to(others, &Signal::new(if opens { OPEN_ALONE } else { CLOSE_ALONE }), 0.0);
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
