//! What a monster chooses to do. A deed is seen through first; then come its orders, its quarry, and last its beat.

use glam::DVec3;
use sconce_shared::animation::{Deed, Gait};
use sconce_shared::movement::Pawn;
use serde::{Deserialize, Serialize};

use super::legs::{self, Progress};
use super::{Corner, Monster, Quarry};
use crate::events::ticks;
use crate::{EntityId, Me};

/// It attacks only what is this nearly ahead.
const AIM_DEGREES: f64 = 25.0;
/// How long it waits for a way to open, when it has been sent where there is none.
const LOST_SECONDS: f32 = 5.0;
/// How fast it turns on the spot to look for someone whom it has lost.
const SEARCH_DEGREES_A_TICK: f64 = 1.5;

/// An order from a script.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Duty {
    /// It goes there, heeding nothing, and then does as it likes. If there is no way, it gives up.
    Go { place: DVec3, runs: bool },
    /// It knows where this is, until one of them is dead.
    Attack(EntityId),
    /// It stays where it is, and attacks nothing.
    Hold,
}

impl Monster {
    /// Gives it an order, or leaves it to itself.
    pub fn assign(&mut self, duty: Option<Duty>) {
        if std::mem::replace(&mut self.duty, duty) != duty {
            self.quarry = None;
        }
    }

    pub(super) fn behave(&mut self, me: &mut Me, pawn: &Pawn) {
        let (now, rig) = (me.now(), me.world.rig(me.id));
        let doing = me.common().carriage.deed().filter(|&(deed, at)| now < at.after(rig.ticks_of(deed)));
        me.world.presence(me.id).is_aiming = self.quarry.is_some_and(|quarry| quarry.is_in_sight) && doing.is_none();
        match (doing, self.duty, self.quarry) {
            (Some((deed, at)), ..) => self.perform(me, pawn, deed, now.0.saturating_sub(at.0)),
            (_, Some(Duty::Hold), _) => legs::rest(me, pawn),
            (_, Some(Duty::Go { place, runs }), _) => {
                let progress = self.go(me, pawn, place, if runs { Gait::Run } else { Gait::Walk });
                if progress != Progress::Going {
                    legs::rest(me, pawn);
                }
                self.lost_ticks = if progress == Progress::NoWay { self.lost_ticks.saturating_add(1) } else { 0 };
                if progress == Progress::Arrived || self.lost_ticks > ticks(LOST_SECONDS) {
                    (self.duty, self.lost_ticks) = (None, 0);
                    me.emit(if progress == Progress::Arrived { "arrived" } else { "lost" });
                }
            }
            (.., Some(quarry)) => self.hunt(me, pawn, quarry),
            (.., None) => self.patrol(me, pawn),
        }
    }

    fn hunt(&mut self, me: &mut Me, pawn: &Pawn, quarry: Quarry) {
        let ([reach, near], way) = (self.breed().ranges, quarry.place - pawn.origin());
        let is_ready = me.now() >= self.attacks_from && way.length() < reach && pawn.on_ground();
        if quarry.is_in_line && (is_ready || way.length() < near) && !self.navigator.is_committed() {
            if legs::degrees_to(pawn, way).abs() < AIM_DEGREES && is_ready {
                me.world.begin_deed(me.id, Deed::Attack);
                self.cry(me, "attack");
            }
            return self.face(me, pawn, way, Default::default());
        }
        // One who has only been heard in the dark is crept up on.
        let gait = if quarry.is_in_sight || !self.needs_light || self.duty.is_some() { Gait::Run } else { Gait::Walk };
        match self.go(me, pawn, quarry.place, gait) {
            Progress::Going => {}
            _ if quarry.is_in_sight => self.face(me, pawn, way, Default::default()),
            Progress::Arrived | Progress::NoWay => legs::turn(me, pawn, SEARCH_DEGREES_A_TICK),
        }
    }

    fn patrol(&mut self, me: &mut Me, pawn: &Pawn) {
        let corner =
            me.world.named(&self.beat).find_map(|id| Some((id, me.world.entities[id].state::<Corner>()?.clone())));
        let Some((id, corner)) = corner.filter(|_| me.now() >= self.waits_until) else { return legs::rest(me, pawn) };
        match self.go(me, pawn, me.world.entities[id].common.origin.as_dvec3(), Gait::Walk) {
            Progress::Going => {}
            Progress::NoWay => legs::rest(me, pawn),
            Progress::Arrived => {
                // A beat of one corner would otherwise fire it in every tick.
                let is_last = corner.wait_seconds < 0.0 || corner.next.eq_ignore_ascii_case(&self.beat);
                self.beat = if is_last { String::new() } else { corner.next };
                self.waits_until = me.now().after(ticks(corner.wait_seconds).into());
                me.fire_targets_of(id);
                legs::rest(me, pawn);
            }
        }
    }
}
