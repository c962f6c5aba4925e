//! Takes events from the queue to the entities that they are for: to what all have in common, their class, and their
//! scripts.

use sconce_formats::printable;

use super::World;
use crate::events::{Event, Happening};
use crate::service::Call;
use crate::{EntityId, Me, Signal, Usage};

impl World {
    /// Signals the entities with a name in the next tick, and returns how many they are. The first player counts as
    /// having caused it.
    pub fn signal(&mut self, name: &str, signal: &Signal) -> usize {
        let activator = self.players().next().map(|(id, _)| id);
        let receivers: Vec<_> = if name == "!level" { vec![self.root] } else { self.named(name).collect() };
        receivers.iter().for_each(|&id| self.post(id, Happening::Signal(signal.clone()), activator));
        receivers.len()
    }

    pub(crate) fn post(&mut self, to: EntityId, what: Happening, activator: Option<EntityId>) {
        self.events.post(self.tick, 0, Event { to, what, activator });
    }

    pub(crate) fn call_service(&mut self, call: Call) {
        if let Some(mailroom) = &mut self.mailroom {
            mailroom.calls.push(call);
        }
    }

    /// Whether an entity may send one more signal. The first refusal in a level is reported.
    pub(crate) fn admit_signal(&mut self, sender: EntityId) -> bool {
        let is_admitted = self.events.admit_signal();
        if !is_admitted && !std::mem::replace(&mut self.has_cut_a_cycle, true) {
            let (file, sender) = (printable(&self.setting.file), self.entities[sender].common.label());
            tracing::warn!("{file}: a cycle of signals was cut at {sender}");
        }
        is_admitted
    }

    /// Logs what an entity does, if signals are being traced.
    pub(crate) fn trace(&self, id: EntityId, deed: impl FnOnce() -> String) {
        if self.rules.traces_signals {
            tracing::info!("tick {}: {} {}", self.tick.0, self.entities[id].common.label(), printable(&deed()));
        }
    }

    /// Runs all that is due, and all that this causes.
    pub(crate) fn run_events(&mut self) {
        puffin::profile_function!();
        while let Some(event) = self.events.next(self.tick) {
            if self.entities.contains_key(event.to) {
                self.deliver(event);
            }
        }
    }

    /// A script may remove any entity, so nothing is asked of this one after a hook.
    fn deliver(&mut self, Event { to: id, what, activator }: Event) {
        match what {
            Happening::Script(call) => return self.run_call(id, call, activator),
            Happening::Fire(firing) => {
                let id = Some(firing.sender).filter(|&sender| self.entities.contains_key(sender)).unwrap_or(id);
                return Me { world: self, id, activator }.fire(&firing);
            }
            Happening::Reminder(number) => return self.call_service(Call::Reminder(number)),
            Happening::Blast(blast) => return self.set_off(blast, activator),
            Happening::Damage(damage) => return self.damage(id, damage, activator),
            Happening::Use | Happening::LetGo => self.work_by_hand(id, &what, activator),
            Happening::Signal(ref signal) => self.receive(id, signal, &what, activator),
            Happening::Blocked(pinched) => {
                self.react(id, &what, activator);
                self.stall(id, pinched);
            }
            _ => self.react(id, &what, activator),
        }
        self.run_hooks(id, &what, activator);
        if matches!(what, Happening::Signal(signal) if signal.name == "kill") && !self.is_lasting(id) {
            self.remove(id);
        }
    }

    fn receive(&mut self, id: EntityId, signal: &Signal, what: &Happening, activator: Option<EntityId>) {
        self.trace(id, || {
            let sender = signal.sender.and_then(|sender| self.entity(sender));
            let from = sender.map(|sender| format!(" from {}", sender.common.label())).unwrap_or_default();
            let argument = if signal.argument.is_empty() { String::new() } else { format!("({})", signal.argument) };
            format!("gets {}{argument}{from}", signal.name)
        });
        match signal.name.as_str() {
            "kill" => {}
            "hurt" => self.post(id, Happening::Damage(signal.number().unwrap_or_default() as i32), activator),
            _ => self.react(id, what, activator),
        }
    }

    fn work_by_hand(&mut self, id: EntityId, what: &Happening, activator: Option<EntityId>) {
        let (is_press, common) = (matches!(what, Happening::Use), &mut self.entities[id].common);
        let Some(usage) = common.usage else { return };
        let is_on = is_press && !(usage == Usage::Toggle && common.is_used_on);
        common.is_used_on = is_on;
        let mut me = Me { world: self, id, activator };
        if is_press {
            me.emit("use");
        }
        if usage != Usage::Press {
            me.emit(if is_on { "useon" } else { "useoff" });
        }
        self.react(id, what, activator);
    }

    pub(super) fn react(&mut self, id: EntityId, what: &Happening, activator: Option<EntityId>) {
        // The class is lent the whole world, so it must not be in it meanwhile. No class removes anything at once.
        let Some(mut state) = self.entities[id].state.take() else { return };
        state.react(&mut Me { world: self, id, activator }, what);
        self.entities[id].state = Some(state);
    }
}
