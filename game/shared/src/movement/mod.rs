//! How a pawn moves, with Quake II's numbers. The server runs this, and the client runs it again to predict.
//!
//! Each tick starts from a [`Pawn`] in wire form and ends in one. Nothing else is carried over, so a client that has
//! a snapshot has all that the server had.

mod arms;
mod field;
mod fly;
mod ride;
mod slide;
mod space;
mod steer;
mod swim;
mod walk;
mod wire;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::collision::{Aabb, Solids};
use crate::message::Order;
use crate::{Angles, BodyId, Button, Command, GridVec};
pub use arms::{Arms, DRAW_TICKS};
pub use field::Field;
pub(crate) use slide::MIN_GROUND_NORMAL_Z;
use space::Space;
pub use steer::RUN_SPEED;
pub use swim::current;
pub(crate) use walk::STAIR_HEIGHT;

/// In units a second, each second.
pub const GRAVITY: f64 = 800.0;
/// The box of a pawn that stands.
pub(crate) const STANDING_HULL: Aabb = Aabb { min: DVec3::new(-16.0, -16.0, -24.0), max: DVec3::new(16.0, 16.0, 32.0) };
/// The box of a pawn that crouches.
const CROUCHED_HULL: Aabb = Aabb { min: STANDING_HULL.min, max: DVec3::new(16.0, 16.0, 4.0) };
/// How far a standing pawn's eye is above its origin.
pub const STANDING_EYE_HEIGHT: f64 = 22.0;
/// How far a crouched pawn's eye is above its origin.
pub(crate) const CROUCHED_EYE_HEIGHT: f64 = -2.0;
const DEAD_EYE_HEIGHT: f64 = -14.0;

/// The whole state of something that moves by [`Command`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pawn {
    origin: GridVec,
    velocity: GridVec,
    angles: Angles,
    flying: bool,
    on_ground: bool,
    crouched: bool,
    /// The jump button has been down since the last jump, so it must be pressed anew.
    jump_spent: bool,
    /// Changes whenever the pawn is put somewhere instead of moving there.
    teleports: u8,
    extra_gravity_percent: i32,
    /// It falls and looks about, and does nothing else.
    dead: bool,
    arms: Arms,
}

/// What happened in a tick that a [`Pawn`] does not keep.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stride {
    /// How far a stair lifted or dropped it all at once, beyond what the slope of the ground accounts for.
    pub stair_height: f64,
    /// How far to the left what it stands on turned it.
    pub turn_degrees: f64,
    /// How fast it was falling, if it landed on anything but the bed of a liquid.
    pub landing_speed: f64,
    /// What held it against something else, so that it could not move.
    pub pinch: Option<Pinch>,
    /// The field that put it somewhere else, and turned it.
    pub teleporter: Option<BodyId>,
    /// Where its eye was as the tick began, if it fired. That is nearest to where its player aimed from.
    pub shot_from: Option<DVec3>,
}

/// A mover that has run into a pawn with nowhere to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pinch {
    /// The mover.
    pub body: BodyId,
    /// It was clear of the pawn a tick ago.
    pub is_new: bool,
}

/// The level direction in which a command asks to go, or zero.
pub fn wished_way(command: &Command) -> DVec3 {
    steer::wish(command, command.angles.heading()).normalize_or_zero()
}

/// A place and a velocity in the middle of a tick, before rounding.
#[derive(Clone, Copy, Debug)]
struct Motion {
    origin: DVec3,
    velocity: DVec3,
}

impl Pawn {
    pub(crate) const FIELDS: usize = 11 + Arms::FIELDS;

    /// A walking pawn at rest at `origin`, or in free space close by if that is inside a solid.
    pub fn new(origin: DVec3, angles: Angles, solids: &Solids) -> Self {
        let mut pawn = Self { angles, ..Self::default() };
        pawn.place(origin, solids);
        pawn
    }

    /// The same pawn among other solids. It moves only if it is inside one.
    pub fn moved_into(mut self, solids: &Solids) -> Self {
        if !self.flying && !self.space(solids).fits(self.origin()) {
            self.place(self.origin(), solids);
        }
        self
    }

    /// Lives through one tick.
    pub fn advance(&mut self, command: &Command, solids: &Solids) -> Stride {
        self.angles = command.angles;
        if self.flying {
            fly::advance(self, command);
            return Stride::default();
        }
        let command = if self.dead { &Command::looking(command.angles).holding(Button::Crouch) } else { command };
        let shot_from = self.arms.work(command).then(|| self.eye());
        let mut stride = Stride { shot_from, ..ride::carry(self, solids) };
        if stride.pinch.is_some() {
            self.velocity = GridVec::default();
            return stride;
        }
        Stride { stair_height: stride.stair_height, landing_speed: stride.landing_speed, .. } =
            walk::advance(self, command, solids);
        field::feel(self, solids, &mut stride);
        stride
    }

    /// Its weapons.
    pub fn arms(&self) -> &Arms {
        &self.arms
    }

    /// The same, for changing.
    pub fn arms_mut(&mut self) -> &mut Arms {
        &mut self.arms
    }

    /// Whether it is the same as another in all but its weapons.
    pub fn moves_like(&self, other: &Self) -> bool {
        Self { arms: other.arms, ..*self } == *other
    }

    /// Kills it, or brings it back to life.
    pub fn set_dead(&mut self, is_dead: bool) {
        (self.dead, self.crouched) = (is_dead, is_dead);
    }

    /// Whether it is dead.
    pub fn is_dead(&self) -> bool {
        self.dead
    }

    /// Throws it.
    pub fn launch(&mut self, velocity: DVec3) {
        (self.velocity, self.on_ground) = (GridVec::nearest(velocity), self.on_ground && velocity.z <= 0.0);
    }

    /// Sets how many times the usual gravity pulls on it, from 0 to 600.
    pub fn set_gravity(&mut self, factor: f64) {
        self.extra_gravity_percent = (factor.clamp(0.0, 600.0) * 100.0).round() as i32 - 100;
    }

    /// Puts it somewhere, at rest. A walking pawn that would be inside a solid goes to free space close by.
    fn place(&mut self, origin: DVec3, solids: &Solids) {
        (self.origin, self.velocity) = (GridVec::nearest(origin), GridVec::default());
        self.teleports = self.teleports.wrapping_add(1);
        if !self.flying {
            let space = self.space(solids);
            self.origin = space.room_near(self.origin).unwrap_or(self.origin);
            self.on_ground = walk::footing(space, self.origin()).is_some();
        }
    }

    /// Carries out an order. Whether a cheat is allowed is the caller's to decide.
    pub fn obey(&mut self, order: &Order, solids: &Solids) -> Stride {
        match *order {
            Order::Move(command) => return self.advance(&command, solids),
            Order::Place(origin) => self.place(origin.units(), solids),
            Order::Fly(flying) => (self.flying, self.on_ground) = (flying, false),
        }
        Stride::default()
    }

    /// Where it is. Its feet are 24 units lower.
    pub fn origin(&self) -> DVec3 {
        self.origin.units()
    }

    /// Its velocity in units a second.
    pub fn velocity(&self) -> DVec3 {
        self.velocity.units()
    }

    /// Which way it looks.
    pub fn angles(&self) -> Angles {
        self.angles
    }

    /// Its box, around its origin.
    pub fn hull(&self) -> Aabb {
        if self.crouched { CROUCHED_HULL } else { STANDING_HULL }
    }

    /// How far its eye is above its origin.
    pub fn eye_height(&self) -> f64 {
        match (self.dead, self.crouched) {
            (true, _) => DEAD_EYE_HEIGHT,
            (false, true) => CROUCHED_EYE_HEIGHT,
            (false, false) => STANDING_EYE_HEIGHT,
        }
    }

    /// Where that is.
    pub fn eye(&self) -> DVec3 {
        self.origin() + DVec3::Z * self.eye_height()
    }

    /// Whether it crouches.
    pub fn is_crouched(&self) -> bool {
        self.crouched
    }

    /// Where the middle of the bottom of its box is.
    pub fn feet(&self) -> DVec3 {
        self.origin() + DVec3::Z * self.hull().min.z
    }

    /// Whether it stands on something.
    pub fn on_ground(&self) -> bool {
        self.on_ground
    }

    /// Whether it flies through walls.
    pub fn is_flying(&self) -> bool {
        self.flying
    }

    /// Whether it stays where it is unless told to move.
    pub fn is_at_rest(&self) -> bool {
        self.velocity == GridVec::default() && (self.on_ground || self.flying)
    }

    /// Whether it has been put somewhere since it was `earlier`.
    pub fn teleported_since(&self, earlier: &Self) -> bool {
        self.teleports != earlier.teleports
    }

    fn space<'a>(&self, solids: &'a Solids) -> Space<'a> {
        Space::new(solids, self.hull())
    }
}
