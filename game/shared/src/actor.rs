//! A player or a monster as others are told of them: roughly, and a while ago.
//!
//! A client draws rivals from their [`Track`]s, and a server tests a shot against its own copy of the same. So a shot
//! meets what its shooter saw.

use std::collections::VecDeque;

use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use crate::animation::{Carriage, Mien};
use crate::collision::Aabb;
use crate::movement::{Arms, Pawn};
use crate::{Angles, Bodies, BodyId, Buttons, Command, GridVec, TICKS_PER_SECOND, Tick};

const STEPS_PER_UNIT: i32 = 8;
/// In units a second. One step of velocity then moves an actor by one step of place in a tick.
const SPEED_STEP: i32 = TICKS_PER_SECOND as i32 / STEPS_PER_UNIT;
/// An angle keeps its top 12 bits.
const DROPPED_ANGLE_BITS: u32 = 4;
/// How much of the past a track keeps: more than any shot is taken back.
const TRACK_TICKS: u64 = TICKS_PER_SECOND as u64 * 5 / 4;

/// A player or a monster after a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Actor {
    /// That tick.
    pub tick: Tick,
    origin: IVec3,
    velocity: IVec3,
    /// Which way they look.
    pub angles: Angles,
    /// What their last command held down.
    held: Buttons,
    /// And how it pushed the stick.
    stick: [i8; 2],
    /// [`Pawn::posture`].
    posture: u8,
    teleports: u8,
    /// Counts their shots, round and round.
    pub shots: u8,
    /// The same for the times that they have been hurt.
    pub hurts: u8,
    /// The moving body that they stand on.
    pub mount: Option<BodyId>,
    /// The slot of the weapon in their hand.
    weapon: u8,
    /// How they move their limbs.
    pub carriage: Carriage,
}

impl Actor {
    pub(crate) const FIELDS: usize = 16 + Carriage::FIELDS;

    /// Notes what they were last told to do.
    pub fn obey(&mut self, command: &Command) {
        (self.held, self.stick) = (command.held, command.stick);
    }

    /// The same player at a later tick, as a pawn at a place.
    pub fn moved(self, tick: Tick, pawn: &Pawn, origin: DVec3) -> Self {
        let [pitch, yaw] = pawn.angles().steps().map(|steps| steps >> DROPPED_ANGLE_BITS << DROPPED_ANGLE_BITS);
        Self {
            tick,
            // Rounding upwards keeps them out of the floor.
            origin: (origin * f64::from(STEPS_PER_UNIT) + DVec3::Z * 0.499).round().as_ivec3(),
            velocity: (pawn.velocity() / f64::from(SPEED_STEP)).round().as_ivec3(),
            angles: Angles::from_steps([pitch, yaw]),
            posture: pawn.posture(),
            teleports: pawn.teleports(),
            weapon: if pawn.arms().is_holstered() { Arms::EMPTY_HANDS } else { pawn.arms().slot() as u8 },
            ..self
        }
    }

    /// Near enough their pawn to draw, or to guess where they go next.
    pub fn pawn(&self) -> Pawn {
        let origin = GridVec::nearest(self.origin.as_dvec3() / f64::from(STEPS_PER_UNIT));
        let velocity = GridVec::nearest(self.velocity.as_dvec3() * f64::from(SPEED_STEP));
        let mut pawn = Pawn::posed(origin, velocity, self.angles, self.posture, self.teleports);
        *pawn.arms_mut() = Arms::holding(self.weapon);
        pawn
    }

    /// Whether they have been put somewhere else since they were so.
    pub fn teleported_since(&self, earlier: &Self) -> bool {
        self.teleports != earlier.teleports
    }

    /// Where a straight line takes them by a moment. It is level, as a jump does not last.
    pub fn reckoned(&self, ticks: f64) -> DVec3 {
        let velocity = self.velocity.with_z(0);
        (self.origin.as_dvec3() + velocity.as_dvec3() * (ticks - self.tick.0 as f64)) / f64::from(STEPS_PER_UNIT)
    }

    /// What they are likely to do next.
    pub fn command(&self) -> Command {
        let mut command = Command::looking(self.angles);
        (command.held, command.stick) = (self.held, self.stick);
        command
    }

    /// As they are among the bodies at a moment: what they stand on has carried them since.
    pub fn figure(&self, bodies: &Bodies, ticks: f64) -> Figure {
        let pose_at = |ticks| Some(bodies.pose(bodies.get(self.mount?, ticks)?, ticks));
        let (pawn, journey) = (self.pawn(), pose_at(self.tick.0 as f64).zip(pose_at(ticks)));
        let origin = journey.map_or(pawn.origin(), |(then, now)| now.carry(&then, pawn.origin()));
        Figure { origin, ..Figure::of(pawn).carried(&self.carriage, self.tick) }
    }

    pub(crate) fn coasted_to(self, tick: Tick) -> Self {
        let passed = tick.0.wrapping_sub(self.tick.0) as i32;
        let origin = self.origin.wrapping_add(self.velocity.wrapping_mul(IVec3::splat(passed)));
        Self { origin, carriage: self.carriage.coasted(passed), ..self }
    }

    pub(crate) fn to_fields(self) -> [i32; Self::FIELDS] {
        let ([x, y, z], [east, north, up]) = (self.origin.to_array(), self.velocity.to_array());
        let [pitch, yaw] = self.angles.steps().map(|steps| i32::from(steps >> DROPPED_ANGLE_BITS));
        let [posture, teleports, shots, hurts] = [self.posture, self.teleports, self.shots, self.hurts].map(i32::from);
        let (held, mount) = (self.held.0.into(), self.mount.map_or(0, |id| id.0.wrapping_add(1).cast_signed()));
        let (stick, weapon) = (i16::from_be_bytes(self.stick.map(i8::cast_unsigned)).into(), self.weapon.into());
        let own = [x, y, z, east, north, up, pitch, yaw, held, posture, teleports, shots, hurts, mount, stick, weapon];
        let mut fields = own.into_iter().chain(self.carriage.to_fields());
        std::array::from_fn(|_| fields.next().unwrap_or_default())
    }

    pub(crate) fn from_fields(tick: Tick, fields: [i32; Self::FIELDS]) -> Self {
        let [x, y, z, east, north, up, pitch, yaw, held, posture, teleports, shots, hurts, mount, rest @ ..] = fields;
        let [stick, weapon, carriage @ ..] = rest;
        let [posture, teleports, shots, hurts] = [posture, teleports, shots, hurts].map(|field| field as u8);
        let (origin, velocity) = (IVec3::new(x, y, z), IVec3::new(east, north, up));
        let angles = Angles::from_steps([pitch, yaw].map(|steps| (steps as i16) << DROPPED_ANGLE_BITS));
        let (held, mount) = (Buttons(held as u16), mount.cast_unsigned().checked_sub(1).map(BodyId));
        let (stick, weapon) = ((stick as i16).to_be_bytes().map(u8::cast_signed), weapon as u8);
        let carriage = Carriage::from_fields(tick, carriage);
        Self { tick, origin, velocity, angles, held, stick, posture, teleports, shots, hurts, mount, weapon, carriage }
    }
}

/// A player at a moment, which may be between ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Where they are.
    pub origin: DVec3,
    /// Degrees below the horizon.
    pub pitch: f64,
    /// Degrees left of +X.
    pub yaw: f64,
    /// All else about them, as of the last tick.
    pub pawn: Pawn,
    /// How their limbs are.
    pub mien: Mien,
}

impl Figure {
    /// A pawn just as it is.
    pub fn of(pawn: Pawn) -> Self {
        let (pitch, yaw) = (pawn.angles().pitch_degrees(), pawn.angles().yaw_degrees());
        Self { origin: pawn.origin(), pitch, yaw, pawn, mien: Mien::default() }
    }

    /// The same, with its limbs as they are at a tick.
    pub fn carried(self, carriage: &Carriage, tick: Tick) -> Self {
        Self { mien: carriage.mien(tick, &self.pawn), ..self }
    }

    /// Its pawn's box.
    pub fn bounds(&self) -> Aabb {
        self.pawn.hull().moved(self.origin)
    }

    /// A share of the way to the next. Nobody is seen on their way through a teleporter.
    pub fn towards(self, next: Self, share: f64) -> Self {
        if next.pawn.teleported_since(&self.pawn) {
            return self;
        }
        let turn = (next.yaw - self.yaw + 180.0).rem_euclid(360.0) - 180.0;
        let (pitch, yaw) = (self.pitch + (next.pitch - self.pitch) * share, self.yaw + turn * share);
        Self {
            origin: self.origin.lerp(next.origin, share),
            pitch,
            yaw,
            mien: self.mien.towards(next.mien, share),
            ..self
        }
    }
}

/// One player's recent past, in order of tick. It may have gaps.
#[derive(Clone, Debug, Default)]
pub struct Track(VecDeque<Actor>);

impl Track {
    /// Adds a moment, unless it has that one.
    pub fn add(&mut self, actor: Actor) {
        if let Err(place) = self.0.binary_search_by_key(&actor.tick, |known| known.tick) {
            self.0.insert(place, actor);
        }
        let newest = self.0.back().map_or(actor.tick, |newest| newest.tick);
        while self.0.get(1).is_some_and(|second| second.tick.after(TRACK_TICKS) < newest) {
            self.0.pop_front();
        }
    }

    /// The last that is known.
    pub fn newest(&self) -> Option<&Actor> {
        self.0.back()
    }

    /// The last that is known by a moment, or else the first.
    pub fn as_of(&self, ticks: f64) -> Option<&Actor> {
        self.0.get(self.count_by(ticks).saturating_sub(1))
    }

    /// The player at the moment `ticks`, among the bodies as they are at `body_ticks`.
    pub fn figure(&self, ticks: f64, bodies: &Bodies, body_ticks: f64) -> Option<Figure> {
        let before = self.as_of(ticks)?;
        let figure = before.figure(bodies, body_ticks);
        let Some(after) = self.0.get(self.count_by(ticks)).filter(|after| after.tick > before.tick) else {
            return Some(Figure { mien: figure.mien.coasted(ticks, 0.0), ..figure });
        };
        let share = (ticks - before.tick.0 as f64) / (after.tick.0 - before.tick.0) as f64;
        Some(figure.towards(after.figure(bodies, body_ticks), share))
    }

    fn count_by(&self, ticks: f64) -> usize {
        self.0.partition_point(|actor| actor.tick.0 as f64 <= ticks)
    }
}
