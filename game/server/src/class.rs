//! Kinds of entity.

use std::any::Any;

use ciborium::Value;
use sconce_formats::Entity as Keys;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::events::Happening;
use crate::manual::Manual;
use crate::{Common, EntityId, Me, Signal, TRIGGER};

/// A kind of entity. A value of the type is what one such entity keeps beside its [`Common`] fields, and is saved with
/// it. So that old saves still load, give a field that is added later `#[serde(default)]`.
pub trait Class: Any + Send + Serialize + DeserializeOwned {
    /// One for each `classname` that makes one.
    fn manuals() -> Vec<Manual>;

    /// Makes one from its keys, or `None` to leave it out. The keys have its manual's defaults, and `common` holds
    /// those that all classes read.
    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self>;

    /// It is in the world, and so is every entity of the level.
    fn start(&mut self, _me: &mut Me) {}

    /// The players have come back to its level from another.
    fn revisit(&mut self, _me: &mut Me) {}

    /// The time that it [asked for](Me::think_after) has come.
    fn think(&mut self, _me: &mut Me) {}

    /// A player has spent a tick in the box that it [watches](Me::watch).
    fn touch(&mut self, _me: &mut Me, _player: EntityId) {}

    /// The same for a monster.
    fn touch_monster(&mut self, _me: &mut Me, _monster: EntityId) {}

    /// A player has pressed the use key at it, and it has a [`Usage`](crate::Usage).
    fn used(&mut self, me: &mut Me, _player: EntityId) {
        self.signal(me, &Signal::new(TRIGGER));
    }

    /// A player has stopped holding the use key at it, and that is its usage.
    fn let_go(&mut self, me: &mut Me, player: EntityId) {
        self.used(me, player);
    }

    /// What using it would do, as in "Press E to use".
    fn verb(&self) -> &'static str {
        "use"
    }

    /// It has been sent a signal, other than those that [all entities take](Manual::common).
    fn signal(&mut self, _me: &mut Me, _signal: &Signal) {}

    /// Its brushes have caught a player or a loose thing against something. Unless it changes course, it is held
    /// there, and this recurs ten times a second.
    fn blocked(&mut self, _me: &mut Me, _victim: EntityId) {}

    /// It has lost health, and has some left.
    fn pain(&mut self, _me: &mut Me, _damage: i32) {}

    /// It has lost the last of its health.
    fn die(&mut self, _me: &mut Me) {}
}

/// A [`Class`], whichever it is.
pub(crate) trait State: Any + Send {
    fn react(&mut self, me: &mut Me, what: &Happening);
    fn verb(&self) -> &'static str;
    fn stored(&self) -> Result<Value, ciborium::value::Error>;
}

impl<C: Class> State for C {
    fn react(&mut self, me: &mut Me, what: &Happening) {
        match (what, me.activator) {
            (Happening::Start, _) => self.start(me),
            (Happening::Revisit, _) => self.revisit(me),
            (Happening::Think, _) => self.think(me),
            (Happening::Signal(signal), _) => self.signal(me, signal),
            (Happening::Touch, Some(player)) => self.touch(me, player),
            (Happening::MonsterTouch, Some(monster)) => self.touch_monster(me, monster),
            (Happening::Use, Some(player)) => self.used(me, player),
            (Happening::LetGo, Some(player)) => self.let_go(me, player),
            (Happening::Blocked(_), Some(victim)) => self.blocked(me, victim),
            (&Happening::Damage(damage), _) if me.common().health > 0 => self.pain(me, damage),
            (Happening::Damage(_), _) => self.die(me),
            _ => {}
        }
    }

    fn verb(&self) -> &'static str {
        Class::verb(self)
    }

    fn stored(&self) -> Result<Value, ciborium::value::Error> {
        Value::serialized(self)
    }
}

/// A class's state in a save. It is read as plain data, and [revived](crate::registry::Classes::revive) once it is
/// known whose it is.
pub(crate) mod saved {
    use serde::{Deserialize, Deserializer, Serializer, ser};

    use super::{Happening, Me, Serialize, State, Value};

    struct Dormant(Value);

    impl State for Dormant {
        fn react(&mut self, _: &mut Me, _: &Happening) {}

        fn verb(&self) -> &'static str {
            ""
        }

        fn stored(&self) -> Result<Value, ciborium::value::Error> {
            Ok(self.0.clone())
        }
    }

    pub fn serialize<S: Serializer>(state: &Option<Box<dyn State>>, serializer: S) -> Result<S::Ok, S::Error> {
        state.as_ref().map(|state| state.stored()).transpose().map_err(ser::Error::custom)?.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Box<dyn State>>, D::Error> {
        Ok(Some(Box::new(Dormant(Value::deserialize(deserializer)?))))
    }
}
