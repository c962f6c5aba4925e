//! The classes that a server knows, by the names that levels give them.

use std::collections::BTreeMap;

use ciborium::Value;
use sconce_formats::Entity as Keys;
use sconce_shared::stand_in;

use crate::class::State;
use crate::classes::Mark;
use crate::manual::Manual;
use crate::{Class, Common, Entity};

#[derive(Default)]
pub(crate) struct Classes(BTreeMap<&'static str, Entry>);

struct Entry {
    manual: Manual,
    spawn: fn(&Keys, Common) -> Option<Entity>,
    revive: fn(&Value) -> Result<Box<dyn State>, ciborium::value::Error>,
}

impl Classes {
    pub fn register<C: Class>(&mut self) {
        for manual in C::manuals() {
            let entry = Entry {
                manual,
                spawn: |keys, mut common| C::spawn(keys, &mut common).map(|state| Entity::new(common, state)),
                revive: |stored| Ok(Box::new(stored.deserialized::<C>()?)),
            };
            self.0.insert(entry.manual.name, entry);
        }
    }

    pub fn manuals(&self) -> impl Iterator<Item = &Manual> {
        self.0.values().map(|entry| &entry.manual)
    }

    pub fn manual(&self, class: &str) -> Option<&Manual> {
        self.entry(class).map(|entry| &entry.manual)
    }

    pub fn knows(&self, class: &str) -> bool {
        self.entry(class).is_some()
    }

    /// Any class that begins with `light` shines, so one that is not known by name is switched as a `light` is.
    fn entry(&self, class: &str) -> Option<&Entry> {
        let kin = [("light", "light"), ("key_", "key_pass")].into_iter().find(|(start, _)| class.starts_with(start));
        self.0.get(class).or_else(|| self.0.get(kin.map_or(stand_in(class), |(_, kin)| kin)))
    }

    /// An entity of an unknown class keeps its name and place, and does nothing.
    pub fn spawn(&self, index: u32, written: &Keys) -> Option<Entity> {
        let Some(entry) = self.entry(written.classname()) else {
            return Some(Entity::new(Common::from_keys(index, written, written), Mark));
        };
        let keys = entry.manual.completed(written);
        (entry.spawn)(&keys, Common::from_keys(index, written, &keys))
    }

    /// Gives an entity from a save its class again. One whose class was unknown when it was saved goes on doing nothing.
    pub fn revive(&self, entity: &mut Entity) -> Result<(), String> {
        let stored = entity.state.as_ref().and_then(|state| state.stored().ok()).unwrap_or(Value::Null);
        entity.state = Some(match self.entry(&entity.common.classname).map(|entry| (entry.revive)(&stored)) {
            Some(Ok(state)) => state,
            _ if stored.is_null() => Box::new(Mark),
            Some(Err(_)) => return Err(format!("the state of {} is not its class's", entity.common.label())),
            None => return Err(format!("this game has no class for {}", entity.common.label())),
        });
        Ok(())
    }
}
