//! Takes events from the queue to the entities that they are for.

use super::World;
use crate::events::{Event, Happening};
use crate::{EntityId, Me, Signal};

impl World {
    /// Signals the entities with a name in the next tick, and returns how many they are.
    pub fn signal(&mut self, name: &str, signal: &Signal) -> usize {
        let receivers: Vec<_> = self.named(name).collect();
        receivers.iter().for_each(|&id| self.post(id, Happening::Signal(signal.clone()), signal.activator));
        receivers.len()
    }

    pub(crate) fn post(&mut self, to: EntityId, what: Happening, activator: Option<EntityId>) {
        self.events.post(self.tick, 0, Event { to, what, activator });
    }

    /// Whether an entity may send one more signal. The first refusal in a level is reported.
    pub(crate) fn admit_signal(&mut self, sender: EntityId) -> bool {
        let is_admitted = self.events.admit_signal();
        if !is_admitted && !std::mem::replace(&mut self.has_cut_a_cycle, true) {
            let common = &self.entities[sender].common;
            let (file, class, name) = (&self.file, &common.classname, &common.targetname);
            tracing::warn!("{file:?}: a cycle of signals was cut at the {class:?} named {name:?}");
        }
        is_admitted
    }

    /// Runs all that is due, and all that this causes.
    pub(crate) fn run_events(&mut self) {
        puffin::profile_function!();
        while let Some(event) = self.events.next(self.tick) {
            self.deliver(event);
        }
    }

    fn deliver(&mut self, Event { to: id, what, activator }: Event) {
        let Some(entity) = self.entities.get_mut(id) else { return };
        if matches!(&what, Happening::Signal(signal) if signal.name == "kill") && entity.common.pawn.is_none() {
            self.change_body(id, |body| body.is_present = false);
            self.entities.remove(id);
            return;
        }
        // The class is lent the whole world, so it must not be in it meanwhile. Nothing is removed but above.
        let Some(mut state) = entity.state.take() else { return };
        state.react(&mut Me { world: self, id, activator }, what);
        self.entities[id].state = Some(state);
    }
}
