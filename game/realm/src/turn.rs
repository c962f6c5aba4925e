//! What a manager works with: the realm's state and the level, for the length of one tick.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, HashMap};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use glam::DVec3;
use sconce_server::EntityId;
use sconce_server::service::Hall;
use sconce_shared::{ClientId, Cue, Panel, Sound, TICK, TICKS_PER_SECOND};

use crate::bus::{Bus, Envelope, Rumour};
use crate::lore::Lore;
use crate::people::{Account, Person, Role, Session};
use crate::store::{self, Ledger, Product, Sql, Store};
use crate::words::{Answer, Refusal, refuse_unless};

pub(crate) const AWAY: &str = "The realm's records are out of reach. Try again in a while.";
/// How near two must be to hand something over, and how near one must be to see and hear what another does.
pub(crate) const REACH_UNITS: f64 = 160.0;
pub(crate) const EARSHOT_UNITS: f64 = 640.0;

type Sequel = Box<dyn FnOnce(&mut Turn, Option<Product>) + Send>;

pub(crate) struct Realm {
    pub lore: Arc<Lore>,
    pub bus: Arc<Bus>,
    pub store: Store,
    /// Its short name.
    pub level: String,
    /// Both by the entity of the pawn. The console is the null entity, and has neither.
    pub sessions: BTreeMap<EntityId, Session>,
    pub people: BTreeMap<EntityId, Person>,
    pub clients: BTreeMap<ClientId, EntityId>,
    pub random: fastrand::Rng,
    /// What its rumours are signed with.
    pub voice: String,
    states: HashMap<TypeId, Box<dyn Any + Send>>,
    /// What is to be done when a timer or a job with each number is over.
    sequels: HashMap<u64, Sequel>,
    last_number: u64,
}

impl Realm {
    pub fn new(lore: Lore, bus: Bus, store: Store, level: &str) -> Self {
        let (sessions, people, clients, states, sequels) = Default::default();
        let (lore, bus, level, voice) = (lore.into(), bus.into(), level.into(), store::secret());
        let random = fastrand::Rng::with_seed(store.opened_ms.cast_unsigned());
        Self { lore, bus, store, level, sessions, people, clients, random, voice, states, sequels, last_number: 0 }
    }

    /// What a manager keeps for itself, by its type.
    pub fn state<S: Any + Default + Send>(&mut self) -> &mut S {
        let state = self.states.entry(TypeId::of::<S>()).or_insert_with(|| Box::new(S::default()));
        state.downcast_mut().expect("it is filed under its type")
    }

    /// One that has not been given before.
    pub fn number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    pub fn account(&self, who: EntityId) -> Option<&Account> {
        self.sessions.get(&who)?.account.as_ref()
    }

    pub fn role(&self, who: EntityId) -> Role {
        if who == EntityId::default() { Role::Operator } else { self.account(who).map_or(Role::Player, |it| it.role) }
    }

    pub fn person(&self, who: EntityId) -> Answer<&Person> {
        Ok(self.people.get(&who).ok_or("They have gone.")?)
    }

    pub fn person_mut(&mut self, who: EntityId) -> Answer<&mut Person> {
        Ok(self.people.get_mut(&who).ok_or("They have gone.")?)
    }

    pub fn name(&self, who: EntityId) -> String {
        self.people.get(&who).map_or_else(String::new, |person| person.name.clone())
    }

    /// The characters in play here.
    pub fn players(&self) -> impl Iterator<Item = (EntityId, &Person)> {
        self.sessions.keys().filter_map(|who| Some((*who, self.people.get(who)?)))
    }

    pub fn player_named(&self, name: &str) -> Answer<EntityId> {
        let found = self.players().find(|(_, person)| person.name.eq_ignore_ascii_case(name));
        Ok(found.ok_or(format!("Nobody called {name:.24} is here."))?.0)
    }
}

pub(crate) struct Turn<'a> {
    pub hall: Hall<'a>,
    pub realm: &'a mut Realm,
}

impl Deref for Turn<'_> {
    type Target = Realm;

    fn deref(&self) -> &Realm {
        self.realm
    }
}

impl DerefMut for Turn<'_> {
    fn deref_mut(&mut self) -> &mut Realm {
        self.realm
    }
}

/// Events and time.
impl Turn<'_> {
    /// Its listeners have heard it by the time that this returns.
    pub fn emit(&mut self, event: impl Any) {
        Arc::clone(&self.bus).emit(self, &event);
    }

    /// The same, and other servers hear it soon after, unless the database is away.
    pub fn spread<R: Rumour>(&mut self, rumour: R) {
        let envelope = |rumour| Envelope { from: self.voice.clone(), topic: R::TOPIC.into(), rumour };
        if let Ok(text) = serde_json::to_value(&rumour).and_then(|json| serde_json::to_string(&envelope(json))) {
            self.ask(move |ledger| store::notify(ledger, &text), |_, _| {});
        }
        self.emit(rumour);
    }

    pub fn after(&mut self, seconds: f32, then: impl FnOnce(&mut Turn) + Send + 'static) {
        let number = self.expect::<()>(|turn, _| then(turn));
        self.hall.remind_after(ticks(seconds), number);
    }

    /// The first time is now.
    pub fn every(&mut self, seconds: f32, work: fn(&mut Turn)) {
        work(self);
        self.after(seconds, move |turn| turn.every(seconds, work));
    }

    /// The database's clock, as the ticks have carried it on.
    pub fn now_ms(&self) -> i64 {
        self.store.opened_ms + self.hall.now().0.cast_signed() * TICK.as_millis() as i64
    }

    pub fn resume(&mut self, number: u64, product: Option<Product>) {
        if let Some(sequel) = self.sequels.remove(&number) {
            sequel(self, product);
        }
    }

    fn expect<T: Any>(&mut self, then: impl FnOnce(&mut Turn, Option<T>) + Send + 'static) -> u64 {
        let number = self.number();
        let sequel: Sequel =
            Box::new(|turn, product| then(turn, product.and_then(|it| it.downcast().ok()).map(|it| *it)));
        self.sequels.insert(number, sequel);
        number
    }
}

/// The database. Jobs are done in the order that they are given, each in a transaction, and `then` runs in a later tick.
impl Turn<'_> {
    /// `then` gets `None` if it is away.
    pub fn ask<T: Any + Send>(
        &mut self,
        work: impl Fn(&mut Ledger) -> Sql<T> + Send + 'static,
        then: impl FnOnce(&mut Turn, Option<T>) + Send + 'static,
    ) {
        let number = self.expect(then);
        self.store.queue(number, false, Box::new(move |ledger| Ok(Box::new(work(ledger)?))));
    }

    /// The same on someone's behalf, who is told of any refusal. One that `work` returns undoes nothing.
    pub fn ask_for<T: Any + Send>(
        &mut self,
        who: EntityId,
        work: impl Fn(&mut Ledger) -> Sql<Answer<T>> + Send + 'static,
        then: impl FnOnce(&mut Turn, T) -> Answer + Send + 'static,
    ) {
        self.ask(work, move |turn, product| {
            let answer = product.unwrap_or(Err(AWAY.into())).and_then(|product| then(turn, product));
            turn.answer(who, answer);
        });
    }

    /// It is tried until it is done, and so must bear being done twice. Only a lost lease keeps `then` from running.
    pub fn keep(
        &mut self,
        work: impl Fn(&mut Ledger) -> Sql<()> + Send + 'static,
        then: impl FnOnce(&mut Turn) + Send + 'static,
    ) {
        let number = self.expect::<()>(|turn, done| done.map_or((), |()| then(turn)));
        self.store.queue(number, true, Box::new(move |ledger| Ok(Box::new(work(ledger)?))));
    }

    /// On another thread. `then` gets `None` if too much is waiting there.
    pub fn compute<T: Any + Send>(
        &mut self,
        sum: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Turn, Option<T>) + Send + 'static,
    ) {
        let number = self.expect(then);
        self.store.compute(number, Box::new(|| Box::new(sum())));
    }

    pub fn require_store(&self) -> Answer {
        refuse_unless!(!self.store.is_away(), "{AWAY}");
        Ok(())
    }
}

/// Telling and showing. What is meant for an NPC, or for one who has gone, goes nowhere.
impl Turn<'_> {
    pub fn tell(&mut self, who: EntityId, text: impl Into<String>) {
        match self.sessions.get(&who) {
            Some(&Session { client, .. }) => self.hall.notify(client, text.into()),
            None if who == EntityId::default() => tracing::info!("{}", text.into()),
            None => {}
        }
    }

    pub fn answer(&mut self, who: EntityId, answer: Answer) {
        if let Err(Refusal::Because(reason)) = answer {
            self.tell(who, reason);
        }
    }

    pub fn show(&mut self, who: EntityId, name: &str, panel: Option<Panel>) {
        match self.sessions.get(&who) {
            Some(&Session { client, .. }) => self.hall.show_panel(client, name, panel),
            None => panel.into_iter().flat_map(|it| it.rows).for_each(|row| self.tell(who, row.join("  "))),
        }
    }

    /// Fills the window that lists go in, one at a time.
    pub fn show_page(&mut self, who: EntityId, panel: Panel) {
        self.state::<Pages>().0.insert(who, panel.title.clone());
        self.show(who, "page", Some(panel));
    }

    pub fn close_page(&mut self, who: EntityId) {
        self.state::<Pages>().0.remove(&who);
        self.show(who, "page", None);
    }

    /// Whether that window has this title.
    pub fn is_reading(&mut self, who: EntityId, title: &str) -> bool {
        self.state::<Pages>().0.get(&who).is_some_and(|open| open == title)
    }

    /// For those who are near enough.
    pub fn perform(&mut self, at: DVec3, cue: Option<Cue>, sound: &str) {
        let near = self.sessions.iter().filter(|(who, _)| self.origin(**who).distance(at) < 2.0 * EARSHOT_UNITS);
        for client in Vec::from_iter(near.map(|(_, session)| session.client)) {
            cue.iter().for_each(|cue| self.hall.show_cue(client, cue.clone()));
            self.hall.play_sound(client, Sound::new(sound, 0.8, 1.0), at);
        }
    }
}

#[derive(Default)]
struct Pages(BTreeMap<EntityId, String>);

/// Places. Whoever has gone is infinitely far away.
impl Turn<'_> {
    pub fn origin(&self, who: EntityId) -> DVec3 {
        self.hall.pawn(who).map_or(DVec3::splat(f64::MAX), |pawn| pawn.origin())
    }

    pub fn distance(&self, one: EntityId, other: EntityId) -> f64 {
        self.hall.pawn(one).map_or(f64::INFINITY, |pawn| pawn.origin().distance(self.origin(other)))
    }

    pub fn health(&self, who: EntityId) -> i32 {
        self.hall.entity(who).map_or(0, |entity| entity.common().health)
    }

    /// Of the others within so many units.
    pub fn nearest(
        &self,
        who: EntityId,
        units: f64,
        is_wanted: impl Fn(EntityId, &Person) -> bool,
    ) -> Option<EntityId> {
        let (from, others) = (self.hall.pawn(who)?.origin(), self.people.iter().filter(|(other, _)| **other != who));
        let near = others.map(|(&other, person)| (from.distance(self.origin(other)), other, person));
        let near = near.filter(|&(far, other, person)| far <= units && is_wanted(other, person));
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other, _)| other)
    }
}

pub(crate) fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}
