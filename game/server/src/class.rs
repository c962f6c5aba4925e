//! Kinds of entity, found by the names that levels give them.

use std::any::Any;
use std::collections::BTreeMap;

use sconce_formats::Entity as Keys;

use crate::{Common, Entity};

/// A kind of entity. A value of the type is what one such entity keeps beside its [`Common`] fields.
pub trait Class: Any + Send + Sized {
    /// The values of `classname` that make one, in lower case.
    const NAMES: &'static [&'static str];

    /// Makes one from its keys in a level, or `None` to leave it out. `common` holds the keys that all classes read.
    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self>;
}

/// The classes that a server knows.
#[derive(Default)]
pub(crate) struct Classes {
    spawners: BTreeMap<&'static str, fn(&Keys) -> Option<Entity>>,
}

impl Classes {
    pub fn register<C: Class>(&mut self) {
        for name in C::NAMES {
            self.spawners.insert(name, |keys| {
                let mut common = Common::from_keys(keys);
                C::spawn(keys, &mut common).map(|state| Entity::new(common, state))
            });
        }
    }

    /// Lights, and the marks that they are aimed at, are part of a level's look and need no class.
    pub fn knows(&self, class: &str) -> bool {
        let is_look = matches!(class, "worldspawn" | "info_null" | "info_notnull") || class.starts_with("light");
        is_look || self.spawners.contains_key(class)
    }

    /// An entity of an unknown class keeps its name and place, and does nothing.
    pub fn spawn(&self, keys: &Keys) -> Option<Entity> {
        match self.spawners.get(keys.classname()) {
            Some(spawn) => spawn(keys),
            None => Some(Entity::new(Common::from_keys(keys), ())),
        }
    }
}
