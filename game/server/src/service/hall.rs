//! A service's hold on the world and its clients.

use std::ops::{Deref, DerefMut};

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::animation::Deed;
use sconce_shared::collision::Aabb;
use sconce_shared::message::{Bulletin, Change};
use sconce_shared::navigation::NavMesh;
use sconce_shared::{Body, ClientId, Cue, Guise, Panel, Rules, Sound, Weather};

use super::Dispatch;
use crate::events::{Event, Happening};
use crate::{EntityId, Signal, World};

/// A [`World`], with what only a [`Service`](super::Service) may do. An id that is gone is passed over.
pub struct Hall<'a>(pub(crate) &'a mut World);

impl Deref for Hall<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.0
    }
}

impl DerefMut for Hall<'_> {
    fn deref_mut(&mut self) -> &mut World {
        self.0
    }
}

/// Clients. What is sent to one goes to no other, and into no log.
impl Hall<'_> {
    /// Gives a client a line to read.
    pub fn notify(&mut self, client: ClientId, text: String) {
        self.dispatch(client, Dispatch::Change(Change::Notice(text).into()));
    }

    /// The same for one that somebody has said.
    pub fn relay(&mut self, client: ClientId, speaker: String, text: String) {
        self.dispatch(client, Dispatch::Change(Change::Said { name: speaker, text, is_for_team: false }.into()));
    }

    /// Fills or closes its window of this name.
    pub fn show_panel(&mut self, client: ClientId, name: &str, panel: Option<Panel>) {
        self.dispatch(client, Dispatch::Change(Change::Panel(name.into(), panel).into()));
    }

    /// Has its sky turn to this.
    pub fn show_weather(&mut self, client: ClientId, weather: Weather) {
        self.dispatch(client, Dispatch::Change(Change::Weather(weather).into()));
    }

    /// Has it show an effect.
    pub fn show_cue(&mut self, client: ClientId, cue: Cue) {
        self.dispatch(client, Dispatch::Change(Change::Cue(cue).into()));
    }

    /// Has it play a sound from a place.
    pub fn play_sound(&mut self, client: ClientId, sound: Sound, at: DVec3) {
        self.dispatch(client, Dispatch::Change(Change::Sound(sound, at.as_vec3()).into()));
    }

    /// Sends it bytes on a channel.
    pub fn mail(&mut self, client: ClientId, channel: &str, bytes: Vec<u8>) {
        self.dispatch(client, Dispatch::Bulletin(Bulletin::Mail(channel.into(), bytes)));
    }

    /// Takes it for a program that helps the server: it loses its pawn, and may send mail as often as it likes.
    pub fn enlist_helper(&mut self, client: ClientId) {
        self.dispatch(client, Dispatch::Enlist);
    }

    /// Sends it on to another server, which will be [shown](super::Call::Ticket) the ticket.
    pub fn refer(&mut self, client: ClientId, address: String, ticket: String) {
        self.dispatch(client, Dispatch::Bulletin(Bulletin::Referral(address, ticket)));
    }

    /// Tells it why, and drops it at the end of the tick.
    pub fn dismiss(&mut self, client: ClientId, reason: String) {
        self.dispatch(client, Dispatch::Dismiss(reason));
    }

    fn dispatch(&mut self, client: ClientId, dispatch: Dispatch) {
        let is_sound = !matches!(&dispatch, Dispatch::Change(change) if !change.is_finite());
        if let Some(mailroom) = self.0.mailroom.as_mut().filter(|_| is_sound) {
            mailroom.dispatches.push((client, dispatch));
        }
    }
}

/// The world.
impl Hall<'_> {
    /// The host's, as they are now.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The level's file, by its name on the search path.
    pub fn level_file(&self) -> &str {
        &self.0.setting.file
    }

    /// Has a [reminder](super::Call::Reminder) come through the level's queue of events, in a later tick.
    pub fn remind_after(&mut self, ticks: u32, number: u64) {
        let event = Event { to: self.0.root, what: Happening::Reminder(number), activator: None };
        self.0.events.post(self.0.tick, ticks.max(1), event);
    }

    /// Puts a player in play, under a name that the service has made sure is theirs alone.
    pub fn admit(&mut self, player: EntityId, name: &str, guise: Guise) {
        if self.0.members.contains_key(&player) {
            self.0.presence(player).is_admitted = true;
            self.0.change_member(player, |member| (member.name, member.guise) = (name.into(), guise));
        }
    }

    /// Takes them out of play again.
    pub fn withdraw(&mut self, player: EntityId) {
        if self.0.members.contains_key(&player) {
            self.0.presence(player).is_admitted = false;
            self.0.empty_hands(player);
            self.0.rename(player, "");
        }
    }

    /// Where the level has players begin, and the way that they face.
    pub fn start(&self) -> (DVec3, f32) {
        self.0.plain_start()
    }

    /// Puts a player somewhere, at rest.
    pub fn place(&mut self, player: EntityId, origin: DVec3, yaw: f32) {
        if self.0.members.contains_key(&player) {
            self.0.teleport(player, origin, yaw);
        }
    }

    /// Has a player be alive, with this health.
    pub fn revive(&mut self, player: EntityId, health: i32) {
        if self.0.members.contains_key(&player) {
            if self.0.entities[player].common.health <= 0 {
                self.0.revive(player);
            }
            self.0.entities[player].common.health = health.max(1);
        }
    }

    /// Harms an entity in the next tick.
    pub fn hurt(&mut self, victim: EntityId, damage: i32, attacker: Option<EntityId>) {
        self.0.post(victim, Happening::Damage(damage), attacker);
    }

    /// Has a player's limbs do something.
    pub fn enact(&mut self, player: EntityId, deed: Deed) {
        if self.0.members.contains_key(&player) {
            self.0.begin_deed(player, deed);
        }
    }

    /// Sets what an entity looks like. On a player, a [`Shape::Character`](sconce_shared::Shape::Character) is a model to
    /// wear, and an aura goes wherever they do.
    pub fn set_body(&mut self, id: EntityId, body: Body) {
        if self.0.entities.contains_key(id) {
            self.0.set_body(id, body);
        }
    }

    /// Removes an entity that is not a player's, in the next tick.
    pub fn discard(&mut self, id: EntityId) {
        self.0.post(id, Happening::Signal(Signal::new("kill")), None);
    }

    /// Where a pawn can walk. The first call builds it.
    #[doc(hidden)]
    pub fn nav_mesh(&self) -> &NavMesh {
        self.0.setting.nav_mesh()
    }

    /// Whether nothing that stops a shot lies between two points.
    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        self.0.solids.sweep(Aabb::cube(0.0), from, to, Contents::BLOCKS_SHOTS).normal.is_none()
    }
}
