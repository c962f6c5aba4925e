//! All that a client knows of the level that it is in, and shows.
//!
//! It changes only by [`Record`]s. A session makes them as it plays, and a demo is a list of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;
use sconce_formats::{Contents, Files, Level};
use sconce_shared::animation::Rigs;
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::message::{
    Arrival, Change, MAX_COMMAND_AGE_TICKS, MAX_LATE_TICKS, MAX_MEMBERS, MAX_NAME_CHARACTERS, Status, as_line,
};
use sconce_shared::movement::{Pawn, RUN_SPEED};
use sconce_shared::{
    Actor, Angles, Body, BodyId, Course, Cue, Hint, LevelId, Shape, Sound, TICK_SECONDS, Tick, Weapon,
};
use serde::{Deserialize, Serialize};

use crate::avatar::{Own, rig_of};
use crate::boards::Boards;
use crate::crowd::Crowd;
use crate::effects::Cues;
use crate::eye::Eye;
use crate::gunfire::{Marks, splash};
use crate::hearing::Noises;
use crate::society::Society;
use crate::weather::Turning;

/// How long a message stays on screen, and the marks of a hit and of a hurt.
const READING_TICKS: u64 = 120;
const HIT_TICKS: u64 = 6;
pub(crate) const HURT_TICKS: u64 = 14;
/// A player who falls into a liquid this fast makes a splash of the usual strength.
const SPLASHING_SPEED: f64 = 500.0;
/// More than an honest server has, of bodies and of lights.
const MAX_THINGS: usize = 1 << 18;
/// More than a model or a sound is known by.
const MAX_NAME_BYTES: usize = 320;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Record {
    /// The player has lived through a tick.
    Step(Step),
    /// They are not where they were thought to be, or have cheated.
    Shift(Pawn),
    Health(i32),
    Changes(Tick, Vec<Change>),
    /// All the other players that were known at a tick.
    Actors(Tick, Vec<(BodyId, Actor)>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    pub tick: Tick,
    /// The moment at which the others were being shown as it ended.
    pub view_ticks: f64,
    pub pawn: Pawn,
    pub stair_height: f64,
    pub turn_degrees: f64,
    pub shot: Option<(DVec3, Angles)>,
}

pub(crate) struct Visit {
    pub id: LevelId,
    pub level: Level,
    pub files: Arc<dyn Files>,
    pub solids: Solids,
    /// The newest course of each body that may yet be overtaken by older word of that body.
    courses: BTreeMap<BodyId, (Tick, Course)>,
    /// As in [`Change::Light`].
    pub lights: BTreeMap<u32, f32>,
    pub cues: Cues,
    pub noises: Noises,
    pub marks: Marks,
    pub rigs: Rigs,
    pub crowd: Crowd,
    pub society: Society,
    pub boards: Boards,
    pub weather: Option<Turning>,

    pub actor: BodyId,
    pub pawn: Pawn,
    pub health: i32,
    /// As in [`Change::Inventory`].
    pub inventory: BTreeMap<String, u32>,
    /// As in [`Change::Lit`], once that has been said.
    pub is_lit: Option<bool>,
    /// What the player last picked up, and when.
    pub taken: Option<(String, Tick)>,
    /// What the level last said to the player, and when that is taken down.
    pub message: Option<(String, Tick)>,
    /// What the use key would do.
    pub hint: Option<Hint>,
    /// Until when it is shown that a shot has told.
    pub hit_until: Tick,
    /// And that the player has been hurt.
    pub hurt_until: Tick,
    pub eye: Eye,
    pub own: Own,

    /// The last two, or stand-ins for them.
    pub steps: [Step; 2],
    /// How far it is from the one to the other.
    pub fraction: f64,
    /// What has been applied, while a demo is being recorded.
    pub journal: Option<Vec<Record>>,
}

/// A body is copied with each new course, so its names must not be long.
fn shortened(mut body: Body) -> Body {
    let mut names = match &mut body.shape {
        Shape::Model { file, skin, animation, .. } => vec![file, skin, animation],
        Shape::Character { file } => vec![file],
        Shape::Sound(sound) => vec![&mut sound.file],
        _ => Vec::new(),
    };
    names.extend(body.aura.iter_mut().map(|aura| &mut aura.name).chain(body.hum.iter_mut().map(|hum| &mut hum.file)));
    names.into_iter().for_each(|name| *name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].into());
    body
}

impl Record {
    /// How many things it tells of.
    pub fn size(&self) -> usize {
        match self {
            Self::Changes(_, changes) => changes.len(),
            Self::Actors(_, actors) => actors.len(),
            Self::Step(_) | Self::Shift(_) | Self::Health(_) => 1,
        }
    }

    pub fn is_finite(&self) -> bool {
        match self {
            Self::Step(step) => {
                let is_shot_finite = step.shot.is_none_or(|(eye, _)| eye.is_finite());
                DVec3::new(step.view_ticks, step.stair_height, step.turn_degrees).is_finite() && is_shot_finite
            }
            Self::Changes(_, changes) => changes.iter().all(Change::is_finite),
            Self::Shift(_) | Self::Health(_) | Self::Actors(..) => true,
        }
    }
}

impl Visit {
    pub fn begin(arrival: Arrival, level: Level, files: Arc<dyn Files>) -> Self {
        puffin::profile_function!();
        let Arrival { level: id, actor, bodies, changes, status: Status { tick, pawn, health, .. }, .. } = arrival;
        let step = Step { tick, view_ticks: tick.0 as f64, pawn, stair_height: 0.0, turn_degrees: 0.0, shot: None };
        let (courses, lights, cues, crowd, society, message, hint, hit_until, hurt_until) = Default::default();
        let mut visit = Self {
            id,
            solids: Solids::new(
                &level.models,
                Body::decorations(&level).chain(bodies).take(MAX_THINGS).map(|(id, body)| (id, shortened(body))),
                tick,
            ),
            level,
            files,
            courses,
            lights,
            cues,
            noises: Noises::default(),
            marks: Marks::default(),
            rigs: Rigs::default(),
            crowd,
            society,
            boards: Boards::default(),
            weather: None,
            actor,
            pawn,
            health,
            inventory: BTreeMap::new(),
            is_lit: None,
            taken: None,
            message,
            hint,
            hit_until,
            hurt_until,
            eye: Eye::new(&pawn),
            own: Own::new(tick, &pawn),
            steps: [Step { tick: Tick(tick.0.saturating_sub(1)), ..step }, step],
            fraction: 0.0,
            journal: None,
        };
        visit.apply(Record::Changes(tick, changes));
        visit
    }

    /// What a visit would begin with, to be as this one is.
    pub fn summary(&self) -> Arrival {
        let lights = self.lights.iter().map(|(&index, &brightness)| Change::Light(index, brightness));
        Arrival {
            level: self.id,
            file: self.level.file.clone(),
            actor: self.actor,
            is_paced: false,
            is_edit: false,
            bodies: self.solids.bodies().at(f64::INFINITY).map(|(id, body)| (id, body.clone())).collect(),
            changes: lights
                .chain(self.society.summary())
                .chain([Change::Hint(self.hint.clone()), Change::Inventory(self.inventory.clone())])
                .chain(self.is_lit.map(Change::Lit))
                .chain(self.boards.summary())
                .chain(self.weather.map(|weather| Change::Weather(weather.to)))
                .chain(self.crowd.near_units.map(Change::Crowded))
                .collect(),
            status: Status { tick: self.tick(), pawn: self.pawn, health: self.health, ..Status::default() },
        }
    }

    /// The last that was played.
    pub fn tick(&self) -> Tick {
        self.steps[1].tick
    }

    /// The moment at which bodies are shown. The eye is on its way to the last tick, and what it rides on must be too.
    pub fn body_ticks(&self) -> f64 {
        let [before, last] = self.steps.map(|step| step.tick.0 as f64);
        last - (last - before).clamp(0.0, 2.0) * (1.0 - self.fraction)
    }

    /// The time that effects go by.
    pub fn seconds(&self) -> f64 {
        self.tick().seconds() + self.fraction * TICK_SECONDS
    }

    /// Sets the moment that is shown.
    pub fn seek(&mut self, fraction: f64, view_ticks: f64) {
        self.fraction = fraction;
        let (tick, body_ticks) = (self.tick(), self.body_ticks());
        self.crowd.seek(view_ticks, body_ticks, tick, self.pawn.eye(), &mut self.solids);
    }

    pub fn apply(&mut self, record: Record) {
        self.journal.iter_mut().for_each(|journal| journal.push(record.clone()));
        match record {
            Record::Step(step) => self.step(step),
            Record::Shift(pawn) => self.eye.shift(&std::mem::replace(&mut self.pawn, pawn), &pawn),
            Record::Health(health) => {
                if health < self.health {
                    self.hurt_until = self.tick().after(HURT_TICKS);
                } else if self.health <= 0 {
                    self.message = None;
                }
                self.health = health;
            }
            Record::Changes(tick, changes) => changes.into_iter().for_each(|change| self.change(tick, change)),
            Record::Actors(tick, actors) => self.crowd.take(tick, actors),
        }
    }

    fn step(&mut self, step: Step) {
        let Step { tick, pawn, .. } = step;
        let before = std::mem::replace(&mut self.pawn, pawn);
        self.eye.follow(&before, &pawn, step.stair_height);
        self.steps = [self.steps[1], step];
        let rig = rig_of(self, self.actor);
        if self.own.follow(tick, &pawn, &rig, step.shot.is_some()) {
            self.noises.footstep(pawn.feet().as_vec3(), (pawn.velocity().length() / RUN_SPEED).min(1.0) as f32);
        }
        if let Some((eye, angles)) = step.shot {
            self.show_shot(self.actor, pawn.arms().weapon(), eye, angles);
        }
        let surface = self.solids.sweep(Aabb::cube(0.0), before.feet(), pawn.feet(), Contents::LIQUID);
        if surface.normal.is_some_and(|normal| normal.z > 0.0) && !pawn.teleported_since(&before) {
            let strength = (-before.velocity().z / SPLASHING_SPEED).min(1.0) as f32;
            self.cues.begin(splash(surface.contents, surface.end, strength), tick);
        }
        self.follow_crowd();
        self.message.take_if(|(_, until)| tick >= *until);
        self.society.forget(tick);
        self.courses.retain(|_, (since, _)| since.after(MAX_COMMAND_AGE_TICKS.into()) > tick);
    }

    fn change(&mut self, since: Tick, change: Change) {
        let (now, bodies) = (self.tick(), self.solids.bodies());
        match change {
            Change::Body(id, body) if bodies.count() < MAX_THINGS => {
                self.solids.set_body(id, since, shortened(body));
                if let Some(&(later, course)) = self.courses.get(&id).filter(|(later, _)| *later >= since) {
                    self.solids.set_course(id, later, course);
                }
            }
            Change::Course(id, course) => {
                let newest = bodies.last_change(id).max(self.courses.get(&id).map(|&(since, _)| since));
                if newest.is_none_or(|newest| newest <= since) && self.courses.len() < MAX_THINGS {
                    self.solids.set_course(id, since, course);
                    self.courses.insert(id, (since, course));
                }
            }
            Change::Gone(id) => self.solids.remove_body(id),
            // It starts from its beginning, however late the news, and no server can have it wait for long.
            Change::Cue(cue) => {
                self.noises.cue(&cue);
                if cue.name == Cue::EXPLOSION && cue.strength > 0.0 {
                    self.marks.add_blast(&self.solids, cue.origin.as_dvec3(), cue.direction.as_dvec3());
                }
                self.cues.begin(cue, since.clamp(now, now.after(MAX_LATE_TICKS.into())));
            }
            Change::Light(entity, brightness) if self.lights.len() < MAX_THINGS => {
                _ = self.lights.insert(entity, brightness)
            }
            Change::Message(text) => self.message = Some((text, now.after(READING_TICKS))),
            Change::Hint(hint) => self.hint = hint,
            Change::Inventory(inventory) => self.inventory = inventory,
            Change::Lit(is_lit) => self.is_lit = Some(is_lit),
            Change::Took(name) => self.taken = Some((as_line(&name, MAX_NAME_CHARACTERS), now)),
            Change::Sound(sound, origin) => self.noises.play(sound, Some(origin)),
            Change::Gunshot(slot, origin) => {
                let weapon = Weapon::ALL.get(usize::from(slot)).unwrap_or(&Weapon::PISTOL);
                self.noises.play(Sound::new(weapon.sound, 1.0, 1.0), Some(origin));
            }
            Change::Panel(name, panel) => self.boards.show(&name, panel),
            Change::Weather(weather) => self.weather = Some(Turning::new(self.weather, weather, now)),
            Change::Crowded(near_units) => self.crowd.near_units = Some(near_units),
            Change::Hit => self.hit_until = now.after(HIT_TICKS),
            other => {
                if let Change::Member(id, member) = &other
                    && self.society.members.len() < MAX_MEMBERS
                {
                    self.dress(*id, member);
                }
                self.society.take(other, now);
            }
        }
    }
}
