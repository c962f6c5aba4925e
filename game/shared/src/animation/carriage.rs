//! What a character's pose needs beyond its pawn.

use glam::{DVec2, FloatExt};
use serde::{Deserialize, Serialize};

use super::Rig;
use crate::movement::Pawn;
use crate::{TICK_SECONDS, Tick};

/// In one stride. The longest is 7 metres, and so is placed to a twentieth of a unit.
const STRIDE_STEPS: i32 = 1 << 12;
/// How long it takes to crouch, to leave the ground and to take aim.
const EASING_TICKS: u8 = 7;
/// A deed's kind takes the lowest bits of its wire form, and its tick the rest.
const DEED_BITS: u32 = 3;

/// Something that a character does once, with a clip of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Deed {
    /// The upper body takes a weapon's recoil.
    Fire,
    /// The whole body strikes or shoots.
    Attack,
    /// It reels.
    Flinch,
    /// It falls, and stays there.
    Die,
}

impl Deed {
    pub(super) const ALL: [Self; 4] = [Self::Fire, Self::Attack, Self::Flinch, Self::Die];
}

/// How a character carries itself after a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Carriage {
    /// Where it is in a stride, and how far that moved in the tick.
    stride: i32,
    cadence: i32,
    /// How far it has crouched, left the ground and taken aim, in ticks.
    eased: [u8; 3],
    /// The last two and when they began, so that the newer can fade in over the older.
    deeds: [Option<(Deed, Tick)>; 2],
}

/// The same at a moment, which may be between ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mien {
    pub(super) ticks: f64,
    /// From 0 to 1, and how far that moves in a tick.
    pub(super) stride: f64,
    cadence: f64,
    /// In units a second: ahead, and to the left.
    pub(super) velocity: DVec2,
    /// Each from 0 to 1.
    pub(super) eased: [f32; 3],
    pub(super) deeds: [Option<(Deed, Tick)>; 2],
}

impl Carriage {
    pub(crate) const FIELDS: usize = 5;

    /// Follows a pawn through one tick. The stride moves by the ground that was covered, which keeps a planted foot still.
    pub fn follow(&mut self, rig: &Rig, pawn: &Pawn, is_aiming: bool) {
        let is_alive = !pawn.is_dead();
        let wanted = [pawn.is_crouched(), !pawn.on_ground(), is_aiming].map(|is_so| is_so && is_alive);
        for (eased, is_wanted) in self.eased.iter_mut().zip(wanted) {
            *eased = if is_wanted { eased.saturating_add(1).min(EASING_TICKS) } else { eased.saturating_sub(1) };
        }
        let strides = rig.strides_a_second(&self.mien(Tick::default(), pawn)) * TICK_SECONDS;
        self.cadence = (strides.clamp(-0.25, 0.25) * f64::from(STRIDE_STEPS)).round() as i32;
        *self = self.coasted(1);
    }

    /// Begins a deed.
    pub fn begin(&mut self, deed: Deed, now: Tick) {
        self.deeds = [self.deeds[1], Some((deed, now))];
    }

    /// The last that it began, and when.
    pub fn deed(&self) -> Option<(Deed, Tick)> {
        self.deeds[1]
    }

    /// Ready to be posed, for a pawn at a tick.
    pub fn mien(&self, tick: Tick, pawn: &Pawn) -> Mien {
        let [stride, cadence] = [self.stride, self.cadence].map(|steps| f64::from(steps) / f64::from(STRIDE_STEPS));
        let (ahead, velocity) = (pawn.angles().heading().truncate(), pawn.velocity().truncate());
        Mien {
            ticks: tick.0 as f64,
            stride: stride.rem_euclid(1.0),
            cadence,
            velocity: DVec2::new(ahead.dot(velocity), ahead.perp_dot(velocity)),
            eased: self.eased.map(|ticks| (f32::from(ticks) / f32::from(EASING_TICKS)).min(1.0)),
            deeds: self.deeds,
        }
    }

    /// The stride is left to run on, so that its difference from what was expected is always small.
    pub(crate) fn coasted(self, ticks: i32) -> Self {
        Self { stride: self.stride.wrapping_add(self.cadence.wrapping_mul(ticks)), ..self }
    }

    pub(crate) fn to_fields(self) -> [i32; Self::FIELDS] {
        let [stoop, loft, poise] = self.eased.map(i32::from);
        let [older, newer] =
            self.deeds.map(|deed| deed.map_or(0, |(deed, at)| (at.0 as i32) << DEED_BITS | (deed as i32 + 1)));
        [self.stride, self.cadence, loft | stoop << 3 | poise << 6, older, newer]
    }

    /// As of `tick`, which is within two months of its deeds.
    pub(crate) fn from_fields(tick: Tick, [stride, cadence, eased, deeds @ ..]: [i32; Self::FIELDS]) -> Self {
        let deed = |field: i32| {
            let kind = Deed::ALL.get(((field & ((1 << DEED_BITS) - 1)) as usize).checked_sub(1)?)?;
            let age = ((tick.0 as i32) << DEED_BITS).wrapping_sub(field >> DEED_BITS << DEED_BITS) >> DEED_BITS;
            Some((*kind, Tick(tick.0.wrapping_add_signed(-i64::from(age)))))
        };
        Self { stride, cadence, eased: [3, 0, 6].map(|shift| (eased >> shift & 7) as u8), deeds: deeds.map(deed) }
    }
}

impl Mien {
    /// A share of the way to a later one.
    pub fn towards(self, next: Self, share: f64) -> Self {
        let expected = next.cadence * (next.ticks - self.ticks);
        let strides = expected + (next.stride - self.stride - expected + 0.5).rem_euclid(1.0) - 0.5;
        Self {
            ticks: self.ticks.lerp(next.ticks, share),
            stride: (self.stride + strides * share).rem_euclid(1.0),
            velocity: self.velocity.lerp(next.velocity, share),
            eased: std::array::from_fn(|index| self.eased[index].lerp(next.eased[index], share as f32)),
            ..next
        }
    }

    /// At a later moment, having strode on for some of the time between.
    pub fn coasted(self, ticks: f64, striding_ticks: f64) -> Self {
        Self { ticks, stride: (self.stride + self.cadence * striding_ticks).rem_euclid(1.0), ..self }
    }

    /// Where it is in a stride, from 0 to 1. The left foot comes down at 0.
    pub fn stride(&self) -> f64 {
        self.stride
    }

    /// How fast it walks or runs, in units a second. In the air, it does neither.
    pub fn pace(&self) -> f64 {
        self.velocity.length() * f64::from(1.0 - self.eased[1])
    }
}
