//! An entity's hold on the world, while something happens to it.

use sconce_shared::collision::Aabb;
use sconce_shared::{Body, Course, Solidity, Stance, Tick};

use crate::events::{Event, Happening, Ticket, ticks};
use crate::{Common, EntityId, Signal, TRIGGER, World};

/// What a [`Class`](crate::Class) acts through. Nothing that it sends arrives before the class has returned.
#[derive(Debug)]
pub struct Me<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) id: EntityId,
    pub(crate) activator: Option<EntityId>,
}

impl Me<'_> {
    /// The world, for looking at.
    pub fn world(&self) -> &World {
        self.world
    }

    /// Its common fields.
    pub fn common(&self) -> &Common {
        &self.world.entities[self.id].common
    }

    pub(crate) fn common_mut(&mut self) -> &mut Common {
        &mut self.world.entities[self.id].common
    }

    /// Whoever caused what is happening. In `think`, whoever caused it to be asked for.
    pub fn activator(&self) -> Option<EntityId> {
        self.activator
    }

    /// The present tick.
    pub fn now(&self) -> Tick {
        self.world.tick
    }

    /// Asks for one `think`, in place of any already asked for. It comes in a later tick.
    pub fn think_after(&mut self, ticks: u32) {
        self.stop_thinking();
        let ticket = self.post(ticks.max(1), Happening::Think);
        self.world.entities[self.id].think = Some(ticket);
    }

    /// Takes that back.
    pub fn stop_thinking(&mut self) {
        if let Some(ticket) = self.world.entities[self.id].think.take() {
            self.world.events.cancel(ticket);
        }
    }

    /// After its `delay`: shows its `message`, removes its `killtarget` and triggers its `target`.
    pub fn fire_targets(&mut self) {
        match ticks(self.common().delay_seconds) {
            0 => self.fire_targets_now(),
            delay if self.world.admit_signal(self.id) => _ = self.post(delay, Happening::FireTargets),
            _ => {}
        }
    }

    pub(crate) fn fire_targets_now(&mut self) {
        let Common { message, killtarget, target, .. } = self.common();
        let (message, killtarget, target) = (message.clone(), killtarget.clone(), target.clone());
        self.tell(&message);
        self.send(&killtarget, &Signal::new("kill"), 0.0);
        self.send(&target, &Signal::new(TRIGGER), 0.0);
    }

    /// Sends whatever is wired to one of its outputs. `"opened"` is the key `OnOpened`.
    pub fn emit(&mut self, output: &str) {
        let wires = self.common().wires.iter().filter(|wire| wire.output.eq_ignore_ascii_case(output));
        for wire in wires.cloned().collect::<Vec<_>>() {
            self.send(&wire.target, &wire.signal, wire.delay_seconds);
        }
    }

    /// Signals the entities with a name, or `!self`, or `!activator`.
    pub fn send(&mut self, name: &str, signal: &Signal, delay_seconds: f32) {
        let receivers = match name.to_lowercase().as_str() {
            "!self" => vec![self.id],
            "!activator" => self.activator.into_iter().collect(),
            name => self.world.named(name).collect(),
        };
        self.send_to(receivers, signal, delay_seconds);
    }

    pub(crate) fn send_to(&mut self, receivers: Vec<EntityId>, signal: &Signal, delay_seconds: f32) {
        let activator = self.activator;
        for to in receivers {
            if !self.world.admit_signal(self.id) {
                return;
            }
            let what = Happening::Signal(Signal { activator, ..signal.clone() });
            self.world.events.post(self.now(), ticks(delay_seconds), Event { to, what, activator });
        }
    }

    /// Shows words to the activator.
    pub fn tell(&mut self, words: &str) {
        if let Some(player) = self.activator {
            self.world.tell(player, words);
        }
    }

    /// Harms an entity, if it has any health.
    pub fn hurt(&mut self, victim: EntityId, damage: i32) {
        self.world.post(victim, Happening::Damage(damage), self.activator);
    }

    /// The box around its brushes where they were built, or its origin if it has none.
    pub fn bounds(&self) -> Aabb {
        let common = self.common();
        let own = common.model.map_or(Aabb::cube(0.0), |model| self.world.solids.bounds_of(model));
        own.moved(common.origin.as_dvec3())
    }

    /// From now on, it is touched by any player in this box.
    pub fn watch(&mut self, volume: Aabb) {
        self.world.volumes.push((self.id, volume));
    }

    /// Where its course has brought it.
    pub fn stance(&self) -> Stance {
        let common = self.common();
        let built = Stance { origin: common.origin, angles: common.angles };
        common.body.as_ref().map_or(built, |body| body.course.stance(self.now().0 as f64))
    }

    /// Sets its body moving.
    pub fn steer(&mut self, course: Course) {
        self.change_body(|body| body.course = course);
    }

    /// Whether its body is seen and in the way.
    pub fn is_present(&self) -> bool {
        self.common().body.as_ref().is_some_and(|body| body.is_present)
    }

    /// Sets that. Brushes that appear kill any player who is in them.
    pub fn set_present(&mut self, is_present: bool) {
        let appears = is_present && !self.is_present();
        self.change_body(|body| body.is_present = is_present);
        if appears && matches!(self.common().body, Some(Body { solidity: Solidity::Firm, .. })) {
            self.kill_players_inside();
        }
    }

    pub(crate) fn kill_players_inside(&mut self) {
        let inside = self.bounds().grown(glam::DVec3::splat(-0.5));
        let victims = self.world.players().filter(|(_, pawn)| pawn.hull().moved(pawn.origin()).touches(inside));
        victims.map(|(id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| self.hurt(id, i32::MAX));
    }

    pub(crate) fn change_body(&mut self, change: impl FnOnce(&mut Body)) {
        self.world.change_body(self.id, change);
    }

    fn post(&mut self, delay_ticks: u32, what: Happening) -> Ticket {
        self.world.events.post(self.now(), delay_ticks, Event { to: self.id, what, activator: self.activator })
    }
}
