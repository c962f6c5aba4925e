//! Kinds of entity, found by the names that levels give them.

use std::any::Any;
use std::collections::BTreeMap;

use sconce_formats::Entity as Keys;

use crate::events::Happening;
use crate::{Common, Entity, EntityId, Me, Signal};

/// A kind of entity. A value of the type is what one such entity keeps beside its [`Common`] fields.
pub trait Class: Any + Send + Sized {
    /// The values of `classname` that make one, in lower case.
    const NAMES: &'static [&'static str];

    /// Makes one from its keys in a level, or `None` to leave it out. `common` holds the keys that all classes read.
    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self>;

    /// Every entity of the level has now been made.
    fn start(&mut self, _me: &mut Me) {}

    /// The time that it [asked for](Me::think_after) has come.
    fn think(&mut self, _me: &mut Me) {}

    /// A player has spent a tick in a box that it [watches](Me::watch).
    fn touch(&mut self, _me: &mut Me, _player: EntityId) {}

    /// A player has pressed the use key at its brushes.
    fn used(&mut self, _me: &mut Me, _player: EntityId) {}

    /// It has been sent a signal. `Kill` never gets here: it removes the entity.
    fn signal(&mut self, _me: &mut Me, _signal: &Signal) {}

    /// Its brushes have caught a player against something. While they hold, this recurs ten times a second.
    fn blocked(&mut self, _me: &mut Me, _player: EntityId, _is_new: bool) {}

    /// It has lost health, and has some left.
    fn pain(&mut self, _me: &mut Me, _damage: i32) {}

    /// It has lost the last of its health.
    fn die(&mut self, _me: &mut Me) {}
}

/// A [`Class`], whichever it is.
pub(crate) trait State: Any + Send {
    fn react(&mut self, me: &mut Me, what: Happening);
}

impl<C: Class> State for C {
    fn react(&mut self, me: &mut Me, what: Happening) {
        match (what, me.activator) {
            (Happening::Start, _) => self.start(me),
            (Happening::Think, _) => self.think(me),
            (Happening::FireTargets, _) => me.fire_targets_now(),
            (Happening::Signal(signal), _) => self.signal(me, &signal),
            (Happening::Touch, Some(player)) => self.touch(me, player),
            (Happening::Use, Some(player)) => {
                me.emit("use");
                self.used(me, player);
            }
            (Happening::Blocked { is_new }, Some(player)) => self.blocked(me, player, is_new),
            (Happening::Damage(damage), _) if damage > 0 && me.common().health > 0 => {
                me.common_mut().health -= damage;
                if me.common().health > 0 { self.pain(me, damage) } else { self.die(me) }
            }
            _ => {}
        }
    }
}

/// The class of an entity that only marks a place, or whose own class is unknown.
struct Mark;

impl Class for Mark {
    const NAMES: &'static [&'static str] =
        &["worldspawn", "info_null", "info_notnull", "info_teleport_destination", "misc_teleporter_dest"];

    fn spawn(_: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self)
    }
}

type Spawner = fn(&Keys, Common) -> Option<Entity>;

/// The classes that a server knows.
#[derive(Default)]
pub(crate) struct Classes {
    spawners: BTreeMap<&'static str, Spawner>,
}

impl Classes {
    pub fn register<C: Class>(&mut self) {
        for name in C::NAMES {
            self.spawners
                .insert(name, |keys, mut common| C::spawn(keys, &mut common).map(|state| Entity::new(common, state)));
        }
    }

    /// Lights of every kind are part of a level's look.
    pub fn knows(&self, class: &str) -> bool {
        Mark::NAMES.contains(&class) || class.starts_with("light") || self.spawners.contains_key(class)
    }

    /// An entity of an unknown class keeps its name and place, and does nothing.
    pub fn spawn(&self, index: u32, keys: &Keys) -> Option<Entity> {
        let common = Common::from_keys(index, keys);
        match self.spawners.get(keys.classname()) {
            Some(spawn) => spawn(keys, common),
            None => Some(Entity::new(common, Mark)),
        }
    }
}
