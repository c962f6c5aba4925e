//! An entity's hold on the world, while something happens to it.

use glam::{DVec3, Vec3};
use sconce_formats::Entity as Keys;
use sconce_shared::collision::Aabb;
use sconce_shared::message::Change;
use sconce_shared::movement::Field;
use sconce_shared::{Body, Course, Cue, Shape, Solidity, Sound, Stance, Tick};

use crate::entity::Volume;
use crate::events::{Event, Firing, Happening, Ticket, ticks};
use crate::service::Call;
use crate::world::News;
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

    /// Its own id.
    pub fn id(&self) -> EntityId {
        self.id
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

    /// The game's next random number, from -1 to 1.
    pub fn random(&mut self) -> f32 {
        self.world.random.f32() * 2.0 - 1.0
    }

    /// Asks for one `think`, in place of any already asked for. It comes in a later tick.
    pub fn think_after(&mut self, ticks: u32) {
        self.stop_thinking();
        self.common_mut().think = Some(self.post(ticks.max(1), Happening::Think));
    }

    /// Takes that back.
    pub fn stop_thinking(&mut self) {
        if let Some(ticket) = self.common_mut().think.take() {
            self.world.events.cancel(ticket);
        }
    }

    /// After its `delay`: shows its `message`, removes its `killtarget` and triggers its `target`.
    pub fn fire_targets(&mut self) {
        self.fire_targets_of(self.id);
    }

    /// The same with another entity's keys.
    pub(crate) fn fire_targets_of(&mut self, id: EntityId) {
        let (firing, root) = (self.firing(id), self.world.root);
        match ticks(self.world.entities[id].common.delay_seconds) {
            0 => self.fire(&firing),
            delay if self.world.admit_signal(self.id) => {
                let event = Event { to: root, what: Happening::Fire(firing.into()), activator: self.activator };
                self.world.events.post(self.now(), delay, event);
            }
            _ => {}
        }
    }

    pub(crate) fn fire_targets_now(&mut self) {
        self.fire(&self.firing(self.id));
    }

    fn firing(&self, id: EntityId) -> Firing {
        let Common { message, killtarget, target, .. } = &self.world.entities[id].common;
        Firing { sender: self.id, message: message.clone(), killtarget: killtarget.clone(), target: target.clone() }
    }

    pub(crate) fn fire(&mut self, firing: &Firing) {
        self.tell(&firing.message);
        self.send(&firing.killtarget, &Signal::new("kill"), 0.0);
        self.send(&firing.target, &Signal::new(TRIGGER), 0.0);
    }

    /// Sends whatever is wired to one of its outputs. `"opened"` is the key `OnOpened`.
    pub fn emit(&mut self, output: &str) {
        self.world.note_output(self.id, output, self.activator);
        let wires = std::mem::take(&mut self.common_mut().wires);
        for wire in wires.iter().filter(|wire| wire.output.eq_ignore_ascii_case(output)) {
            self.send(&wire.target, &wire.signal, wire.delay_seconds);
        }
        self.common_mut().wires = wires;
    }

    /// Signals the entities with a name, or `!self`, `!activator` or `!level`.
    pub fn send(&mut self, name: &str, signal: &Signal, delay_seconds: f32) {
        let receivers: Vec<_> = match name.to_lowercase().as_str() {
            "" => return,
            "!self" => vec![self.id],
            "!activator" => self.activator.into_iter().collect(),
            "!level" => vec![self.world.root],
            // One more than there is room for, so that the refusal is noticed.
            name => self.world.named(name).take(self.world.events.room() + 1).collect(),
        };
        if receivers.is_empty() {
            self.world.trace(self.id, || format!("sends {} to '{name:.64}', which nothing is named", signal.name));
        }
        self.send_to(receivers, signal, delay_seconds);
    }

    /// Signals some entities.
    pub fn send_to(&mut self, receivers: impl IntoIterator<Item = EntityId>, signal: &Signal, delay_seconds: f32) {
        for to in receivers {
            if !self.world.admit_signal(self.id) {
                return;
            }
            let what = Happening::Signal(Signal { sender: Some(self.id), ..signal.clone() });
            self.world.events.post(self.now(), ticks(delay_seconds), Event { to, what, activator: self.activator });
        }
    }

    /// Shows words to the activator.
    pub fn tell(&mut self, words: &str) {
        if let Some(player) = self.activator {
            self.world.tell(Some(player), words);
        }
    }

    /// Tells the level's [service](crate::service::Service), if it has one, that a player has used or touched it.
    pub fn call_service(&mut self, player: EntityId) {
        self.world.call_service(Call::Used(self.id, player));
    }

    /// Has every client show an effect.
    pub fn show(&mut self, cue: Cue) {
        self.world.announce(None, Change::Cue(cue));
    }

    /// Has every client play a sound from where it is.
    pub fn play(&mut self, sound: Sound) {
        let (source, change) =
            (self.world.member(self.id).map(|_| self.id), Change::Sound(sound, self.center().as_vec3()));
        self.world.publish(News { reader: None, source, change });
    }

    /// Harms an entity, if it has any health.
    pub fn hurt(&mut self, victim: EntityId, damage: i32) {
        self.world.post(victim, Happening::Damage(damage), self.activator);
    }

    /// Harms and throws what is near its middle: by `damage` there, and by 1 less for each 2 units.
    pub fn explode(&mut self, damage: f32) {
        self.world.explode(self.center(), damage, Some(self.id), self.activator);
    }

    /// Makes an entity as a level would. `None` if its class refuses, or the world is full.
    pub fn spawn(&mut self, keys: &Keys) -> Option<EntityId> {
        self.world.spawn(keys)
    }

    /// Sets the velocity of a player, or of something that tumbles.
    pub fn launch(&mut self, id: EntityId, velocity: Vec3) {
        self.world.launch(id, velocity);
    }

    /// Removes it, once what it has sent so far has arrived.
    pub fn remove(&mut self) {
        self.post(0, Happening::Signal(Signal::new("kill")));
    }

    /// The box around its brushes or its hull where they were built, or its origin if it has neither.
    pub fn bounds(&self) -> Aabb {
        self.world.own_bounds(self.common()).moved(self.common().origin.as_dvec3())
    }

    /// The middle of that box, where it is now.
    pub fn center(&self) -> DVec3 {
        self.world.bounds(self.common()).center()
    }

    /// From now on, it is touched by any player in this box, and in no other. The box moves with what it is fixed to.
    pub fn watch(&mut self, bounds: Aabb) {
        self.world.set_volume(self.id, Volume { bounds, mount: self.common().mount, is_for_script: false });
    }

    /// From now on, players who end a tick in this box are thrown, lightened or teleported. Their clients foresee it.
    pub fn exert(&mut self, bounds: Aabb, field: Field) {
        let Common { origin, mount, body, .. } = self.common();
        let shape = Shape::Field { corners: [bounds.min, bounds.max].map(|corner| corner.as_vec3() - *origin), field };
        if body.as_ref().is_none_or(|body| body.shape != shape || !body.is_present) {
            let mut body = Body::new(shape, *origin, Vec3::ZERO);
            body.rides = *mount;
            self.world.set_body(self.id, body);
        }
    }

    /// Where its course has brought it.
    pub fn stance(&self) -> Stance {
        let common = self.common();
        let built = Stance { origin: common.origin, angles: common.angles };
        common.body.as_ref().map_or(built, |body| body.course.stance(self.now().0 as f64))
    }

    /// Sets its body moving.
    pub fn steer(&mut self, course: Course) {
        self.world.steer(self.id, course);
    }

    /// Whether its body is seen and in the way.
    pub fn is_present(&self) -> bool {
        self.common().body.as_ref().is_some_and(|body| body.is_present)
    }

    /// Sets that. Firm brushes that appear kill any player or monster who is in them.
    pub fn set_present(&mut self, is_present: bool) {
        let appears = is_present && !self.is_present();
        self.change_body(|body| body.is_present = is_present);
        if appears && matches!(self.common().body, Some(Body { solidity: Solidity::Firm, .. })) {
            self.kill_players_inside();
        }
    }

    /// Has it show another model, if it shows one.
    pub fn wear(&mut self, model: &str) {
        self.change_body(|body| {
            if let Shape::Model { file, .. } = &mut body.shape {
                model.clone_into(file);
            }
        });
    }

    /// Changes its body, if it has one.
    pub fn change_body(&mut self, change: impl FnOnce(&mut Body)) {
        self.world.change_body(self.id, change);
    }

    pub(crate) fn kill_players_inside(&mut self) {
        let inside = self.world.bounds(self.common()).grown(DVec3::splat(-0.5));
        let victims = self.world.living().filter(|(_, pawn)| pawn.hull().moved(pawn.origin()).touches(inside));
        victims.map(|(id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| self.hurt(id, i32::MAX));
    }

    fn post(&mut self, delay_ticks: u32, what: Happening) -> Ticket {
        self.world.events.post(self.now(), delay_ticks, Event { to: self.id, what, activator: self.activator })
    }
}
