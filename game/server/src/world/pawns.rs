//! Players in the world: their orders, and what they run into, use and shoot on the way.

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::collision::Aabb;
use sconce_shared::message::{Change, MAX_COMMAND_AGE_TICKS, MAX_LEAD_TICKS, Order};
use sconce_shared::movement::{Pawn, Stride};
use sconce_shared::{Angles, Button, Command, GridVec, Tick};

use super::World;
use crate::EntityId;
use crate::classes::Player;
use crate::events::Happening;

const USE_UNITS: f64 = 48.0;
const SHOT_UNITS: f64 = 8192.0;
const SHOT_DAMAGE: i32 = 15;
/// What harms for as long as it lasts does so ten times a second.
const HARM_TICKS: u64 = 4;
const LIQUID_DAMAGE: [(Contents, i32); 2] = [(Contents::LAVA, 3), (Contents::SLIME, 1)];

impl World {
    /// Adds a player's pawn at the level's start. It moves only when it is given an [`order`](Self::order).
    pub fn add_player(&mut self) -> EntityId {
        let (origin, yaw) = self.starting_place();
        self.solids.seek(self.tick, self.tick);
        self.adopt_player(Pawn::new(origin, Angles::from_degrees(0.0, yaw.into()), &self.solids))
    }

    /// Adds a player's pawn as it was in another run of the level.
    pub(crate) fn adopt_player(&mut self, pawn: Pawn) -> EntityId {
        let id = self.entities.insert(Player::entity(pawn.moved_into(&self.solids), self.tick));
        self.players.insert(id);
        id
    }

    /// Removes a pawn. Other entities stay.
    pub fn remove_pawn(&mut self, id: EntityId) {
        if self.players.remove(&id) {
            self.entities.remove(id);
        }
    }

    /// An entity's pawn, if it has one.
    pub fn pawn(&self, id: EntityId) -> Option<Pawn> {
        self.entity(id)?.common.pawn
    }

    /// Every player.
    pub fn players(&self) -> impl Iterator<Item = (EntityId, Pawn)> {
        self.players.iter().filter_map(|&id| Some((id, self.pawn(id)?)))
    }

    /// Has a pawn carry out an order at once, whoever gives it. Anything that is not a pawn ignores it.
    pub fn order(&mut self, id: EntityId, order: &Order) {
        self.order_at(id, order, self.tick);
    }

    /// The same, among the movers as they were at a tick. A pawn never goes back in time, or lags far behind.
    pub(crate) fn order_at(&mut self, id: EntityId, order: &Order, tick: Tick) {
        let Some(mut pawn) = self.pawn(id) else { return };
        let from = self.entities[id].common.pawn_tick;
        let oldest = Tick(self.tick.0.saturating_sub(MAX_COMMAND_AGE_TICKS.into()));
        let to = match order {
            Order::Move(_) => tick.clamp(oldest, self.tick.after(MAX_LEAD_TICKS)).max(from),
            _ => from,
        };
        self.solids.seek(from, to);
        let stride = pawn.obey(order, &self.solids);
        self.entities[id].common.set_pawn(pawn);
        self.entities[id].common.pawn_tick = to;

        let Order::Move(command) = order else { return };
        self.reach(id, &pawn, command);
        if !pawn.is_flying() {
            self.touch(id, &pawn);
            self.suffer(id, &pawn, stride, to);
            if pawn.origin().z < self.bottom {
                self.order(id, &Order::Place(GridVec::nearest(self.starting_place().0)));
            }
        }
    }

    pub(crate) fn change_pawn(&mut self, id: EntityId, change: impl FnOnce(&mut Pawn)) {
        if let Some(mut pawn) = self.pawn(id) {
            change(&mut pawn);
            self.entities[id].common.set_pawn(pawn);
        }
    }

    pub(crate) fn teleport(&mut self, id: EntityId, origin: DVec3, yaw: f32) {
        self.order(id, &Order::Place(GridVec::nearest(origin)));
        self.news.push((Some(id), Change::Face(yaw)));
    }

    pub(crate) fn tell(&mut self, player: EntityId, words: &str) {
        if !words.is_empty() {
            self.news.push((Some(player), Change::Message(words.into())));
        }
    }

    pub(crate) fn starting_place(&self) -> (DVec3, f32) {
        self.start().map_or((self.middle.as_dvec3(), 0.0), |start| (start.origin.as_dvec3(), start.yaw))
    }

    /// Uses or shoots what the pawn looks at.
    fn reach(&mut self, id: EntityId, pawn: &Pawn, command: &Command) {
        let eye = pawn.origin() + DVec3::Z * pawn.eye_height();
        let acts =
            [(Button::Use, USE_UNITS, Happening::Use), (Button::Attack, SHOT_UNITS, Happening::Damage(SHOT_DAMAGE))];
        for (_, units, what) in acts.into_iter().filter(|(button, ..)| command.pressed.contains(*button)) {
            let end = eye + pawn.angles().gaze() * units;
            let met = self.solids.sweep(Aabb::cube(0.0), eye, end, Contents::SOLID | Contents::WINDOW).body;
            if let Some(&owner) = met.and_then(|body| self.owners.get(&body)) {
                self.post(owner, what, Some(id));
            }
        }
    }

    fn touch(&mut self, id: EntityId, pawn: &Pawn) {
        let hull = pawn.hull().moved(pawn.origin());
        let touched = self.volumes.iter().filter(|(_, volume)| volume.touches(hull)).map(|&(owner, _)| owner);
        touched.collect::<Vec<_>>().into_iter().for_each(|owner| self.post(owner, Happening::Touch, Some(id)));
    }

    fn suffer(&mut self, id: EntityId, pawn: &Pawn, stride: Stride, tick: Tick) {
        let harms = tick.0.is_multiple_of(HARM_TICKS);
        if let Some(pinch) = stride.pinch.filter(|pinch| pinch.is_new || harms)
            && let Some(&owner) = self.owners.get(&pinch.body)
            // A mover that has changed course since then has already given way.
            && self.solids.bodies().get(pinch.body, f64::INFINITY).is_some_and(|body| body.course.start < tick)
        {
            self.post(owner, Happening::Blocked { is_new: pinch.is_new }, Some(id));
        }

        let mut damage = fall_damage(stride.landing_speed);
        if harms {
            let liquids = self.solids.contents_in(pawn.hull().moved(pawn.origin()), Contents::LAVA | Contents::SLIME);
            damage += LIQUID_DAMAGE.iter().find(|(liquid, _)| liquids.contains(*liquid)).map_or(0, |&(_, it)| it);
        }
        if damage > 0 {
            self.post(id, Happening::Damage(damage), None);
        }
    }
}

/// Nothing for a drop of 187 units, and 8 more for each 100 beyond.
fn fall_damage(speed: f64) -> i32 {
    ((speed * speed / 10_000.0 - 30.0) / 2.0).ceil().clamp(0.0, 10_000.0) as i32
}
