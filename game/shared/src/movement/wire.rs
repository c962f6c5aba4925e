//! A pawn as plain numbers. Any numbers make a pawn.

use super::{Arms, Pawn};
use crate::collision::Solids;
use crate::{Angles, GridVec};

impl Pawn {
    /// One that is known only roughly.
    pub(crate) fn posed(origin: GridVec, velocity: GridVec, angles: Angles, posture: u8, teleports: u8) -> Self {
        let [on_ground, jump_spent, crouched, dead, flying] = [0, 1, 2, 3, 4].map(|bit| posture >> bit & 1 == 1);
        Self { origin, velocity, angles, on_ground, jump_spent, crouched, dead, flying, teleports, ..Self::default() }
    }

    /// Such a one, clear of any wall that it was rounded into.
    pub fn freed(self, solids: &Solids) -> Self {
        Self { origin: self.space(solids).room_near(self.origin).unwrap_or(self.origin), ..self }
    }

    /// Its flags as bits, with those that change most the lowest.
    pub(crate) fn posture(&self) -> u8 {
        let flags = [self.flying, self.dead, self.crouched, self.jump_spent, self.on_ground];
        flags.into_iter().fold(0, |bits, flag| bits << 1 | u8::from(flag))
    }

    pub(crate) fn teleports(&self) -> u8 {
        self.teleports
    }

    pub(crate) fn to_fields(self) -> [i32; Self::FIELDS] {
        let ([x, y, z], [east, north, up]) = (self.origin.steps(), self.velocity.steps());
        let [pitch, yaw] = self.angles.steps().map(i32::from);
        let ([posture, teleports], [busy, choice, rounds]) =
            ([self.posture(), self.teleports].map(i32::from), self.arms.to_fields());
        [x, y, z, east, north, up, pitch, yaw, posture, teleports, self.extra_gravity_percent, busy, choice, rounds]
    }

    pub(crate) fn from_fields(fields: [i32; Self::FIELDS]) -> Self {
        let [x, y, z, east, north, up, pitch, yaw, posture, teleports, extra_gravity_percent, arms @ ..] = fields;
        let [origin, velocity] = [[x, y, z], [east, north, up]].map(GridVec::from_steps);
        let angles = Angles::from_steps([pitch as i16, yaw as i16]);
        let posed = Self::posed(origin, velocity, angles, posture as u8, teleports as u8);
        Self { extra_gravity_percent, arms: Arms::from_fields(arms), ..posed }
    }
}
