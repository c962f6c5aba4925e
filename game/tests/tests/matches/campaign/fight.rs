//! How the autopilot deals with monsters: it stands its ground, dodges, and aims exactly.

use glam::{DVec2, DVec3};
use sconce_server::EntityId;
use sconce_shared::{Button, TICKS_PER_SECOND, Tick};

use super::hands::Gesture;
use super::pilot::Pilot;

const PISTOL: usize = 0;
const SHOTGUN: usize = 1;
const SIGHT_UNITS: f64 = 1000.0;
const SHOTGUN_UNITS: f64 = 360.0;
/// Above a monster's origin: the chest of one that walks upright, and then lower.
const MARK_HEIGHTS: [f64; 3] = [10.0, -2.0, -10.0];
/// It backs away from a monster that is nearer.
const RETREAT_UNITS: f64 = 200.0;
/// It dodges only where there is this much floor, and turns back when it has gone this far from where the fight began.
const DODGE_UNITS: f64 = 64.0;
const GROUND_UNITS: f64 = 128.0;
/// A monster that it cannot hurt for this long is left alone for as long again.
const FUTILE_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;

#[derive(Default)]
pub struct Fight {
    /// The monster, its health, and since when that has been so.
    target: Option<(EntityId, i32, Tick)>,
    spared: Vec<(EntityId, Tick)>,
    ground: Option<DVec3>,
    dodges_left: bool,
}

impl Pilot<'_> {
    /// What to do about the nearest monster in view, if there is one.
    pub fn attack(&mut self) -> Option<Gesture> {
        let (pawn, now) = (self.pawn(), self.world().now());
        let Some((id, health, mark)) = self.nearest_monster() else {
            self.fight.ground = None;
            return None;
        };
        let since = self.fight.target.filter(|&(last, was, _)| (last, was) == (id, health)).map_or(now, |it| it.2);
        self.fight.target = Some((id, health, since));
        if now > since.after(FUTILE_TICKS) {
            self.fight.spared.push((id, now.after(FUTILE_TICKS)));
            self.fight.target = None;
        }

        let gaze = mark - pawn.eye();
        let slot = if gaze.length() < SHOTGUN_UNITS && pawn.arms().can_fire(SHOTGUN) { SHOTGUN } else { PISTOL };
        Some(Gesture { way: self.dodge(gaze), ..self.firing(slot, gaze) })
    }

    /// Fires a weapon, or else draws it.
    pub fn firing(&self, slot: usize, gaze: DVec3) -> Gesture {
        match self.pawn().arms().slot() == slot {
            true => Gesture::looking(gaze).holding(Button::Attack),
            // A key must come up to be pressed again.
            false if self.world().now().0.is_multiple_of(2) => Gesture::looking(gaze).holding(Button::WEAPONS[slot]),
            false => Gesture::looking(gaze),
        }
    }

    /// With its health and where to aim.
    fn nearest_monster(&self) -> Option<(EntityId, i32, DVec3)> {
        let (eye, now) = (self.pawn().eye(), self.world().now());
        let living =
            self.world().monsters().filter(|(_, pawn)| !pawn.is_dead() && pawn.origin().distance(eye) < SIGHT_UNITS);
        let monsters = living.filter_map(|(id, _)| {
            let (rig, figure) = (self.world().rig(id), self.world().figure(id)?);
            let mut marks = MARK_HEIGHTS.into_iter().map(|height| figure.origin + DVec3::Z * height);
            let mark = marks.find(|&mark| {
                self.is_in_view(eye, id, mark) && rig.wound(&figure, eye, eye.lerp(mark, 2.0)).is_some()
            })?;
            Some((id, self.world().entity(id)?.common().health, mark))
        });
        let is_spared = |id| self.fight.spared.iter().any(|&(it, until)| it == id && now < until);
        monsters.filter(|&(id, ..)| !is_spared(id)).min_by_key(|(.., at)| at.distance(eye) as u32)
    }

    fn dodge(&mut self, gaze: DVec3) -> DVec2 {
        let (origin, ahead) = (self.pawn().origin(), gaze.truncate().normalize_or_zero());
        let strayed = (origin - *self.fight.ground.get_or_insert(origin)).truncate();
        let side = if self.fight.dodges_left { ahead.perp() } else { -ahead.perp() };
        let is_open = |way: DVec2| self.mesh.is_open(origin, way * DODGE_UNITS);
        if gaze.length() < RETREAT_UNITS && is_open(-ahead) {
            return -ahead;
        }
        let goes_on = is_open(side) && strayed.dot(side) < GROUND_UNITS;
        self.fight.dodges_left ^= !goes_on;
        [side, -side].into_iter().skip(usize::from(!goes_on)).find(|&way| is_open(way)).unwrap_or_default()
    }
}
