//! When scripts are called.

use glam::DVec3;
use mlua::{IntoLuaMulti, Value};
use serde::{Deserialize, Serialize};

use super::plain::Graph;
use super::{Handle, Machine};
use crate::events::{Event, Happening};
use crate::{EntityId, Usage, World};

/// How near a player must come to touch an entity that has no size.
const POINT_REACH: f64 = 16.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hook {
    LevelStart,
    LevelThink,
    LevelSignal,
    PlayerEnter,
    Spawn,
    Think,
    Touch,
    Use,
    Damage,
    Die,
    Signal,
    Output,
}

impl Hook {
    /// In the order of the variants.
    const NAMES: [&str; 12] = [
        "OnLevelStart",
        "OnLevelThink",
        "OnLevelSignal",
        "OnPlayerEnter",
        "OnEntitySpawn",
        "OnEntityThink",
        "OnEntityTouch",
        "OnEntityUse",
        "OnEntityDamage",
        "OnEntityDie",
        "OnEntitySignal",
        "OnEntityOutput",
    ];

    fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The name of the hook that a word is but for its letter case.
    pub(super) fn meant_by(word: &str) -> Option<&'static str> {
        Self::NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(word))
    }
}

/// An event that only scripts hear of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Call {
    LevelStart,
    PlayerEnter,
    Think,
    Touch,
    Output(String),
    Timer { file: String, function: String, arguments: Graph },
}

impl World {
    pub(crate) fn run_call(&mut self, id: EntityId, call: Call, activator: Option<EntityId>) {
        let by = activator.map(Handle);
        match call {
            Call::LevelStart => self.run_level_hook(Hook::LevelStart, ()),
            Call::PlayerEnter if self.presence(id).is_arriving => self.presence(id).is_unannounced = true,
            Call::PlayerEnter => self.run_level_hook(Hook::PlayerEnter, Handle(id)),
            Call::Touch => self.run_hook(id, Hook::Touch, activator, by),
            Call::Output(name) => self.run_hook(id, Hook::Output, activator, (name, by)),
            Call::Think => {
                self.entities[id].common.script.think = None;
                self.run_hook(id, Hook::Think, None, ());
                self.arm_think(id);
            }
            Call::Timer { ref file, ref function, ref arguments } => match self.scripts.machine(file).cloned() {
                Some(machine) => {
                    let outcome = machine.ring(self, activator, function, arguments);
                    outcome.unwrap_or_else(|error| self.scripts.stop(file, error));
                }
                None => self.scripts.park(&file.clone(), Event { to: id, what: Happening::Script(call), activator }),
            },
        }
    }

    /// Tells an entity's scripts what its class has just been told.
    pub(crate) fn run_hooks(&mut self, id: EntityId, what: &Happening, activator: Option<EntityId>) {
        let by = activator.map(Handle);
        match what {
            Happening::Start => {
                self.need_script(&self.entities[id].common.script.file.clone());
                self.run_hook(id, Hook::Spawn, None, ());
                self.arm(id);
            }
            Happening::Touch => self.run_hook(id, Hook::Touch, activator, by),
            Happening::Use | Happening::LetGo => {
                self.run_hook(id, Hook::Use, activator, (by, self.entities[id].common.is_used_on));
            }
            Happening::Signal(signal) if id == self.root => {
                let arguments = (&*signal.name, &*signal.argument, by);
                self.call(&self.scripts.of_level.clone(), Hook::LevelSignal, activator, arguments);
            }
            Happening::Signal(signal) => {
                self.run_hook(id, Hook::Signal, activator, (&*signal.name, &*signal.argument, by))
            }
            _ => {}
        }
    }

    /// The damage that an entity takes, once its scripts have had their say.
    pub(crate) fn ask_damage_hooks(&mut self, id: EntityId, mut damage: i32, attacker: Option<EntityId>) -> i32 {
        for file in self.listeners(id, Hook::Damage) {
            if self.entities.contains_key(id) {
                let answer = self.call(&file, Hook::Damage, attacker, (Handle(id), damage, attacker.map(Handle)));
                damage = answer.map_or(damage, |answer| answer as i32);
            }
        }
        damage
    }

    pub(crate) fn note_output(&mut self, id: EntityId, output: &str, activator: Option<EntityId>) {
        self.trace(id, || format!("sends on{output}"));
        if !self.listeners(id, Hook::Output).is_empty() && self.admit_signal(id) {
            self.post(id, Happening::Script(Call::Output(output.into())), activator);
        }
    }

    /// Calls a hook in every script that has it.
    pub(crate) fn run_level_hook(&mut self, hook: Hook, arguments: impl IntoLuaMulti + Clone) {
        let files = self.scripts.all.keys().filter(|file| self.has_hook(file, hook));
        for file in files.cloned().collect::<Vec<_>>() {
            self.call(&file, hook, None, arguments.clone());
        }
    }

    /// Calls a hook for an entity, in its own script and then in the level's.
    pub(crate) fn run_hook(&mut self, id: EntityId, hook: Hook, by: Option<EntityId>, rest: impl IntoLuaMulti + Clone) {
        for file in self.listeners(id, hook) {
            if self.entities.contains_key(id) {
                self.call(&file, hook, by, (Handle(id), rest.clone()));
            }
        }
    }

    pub(crate) fn level_script_has(&self, hook: Hook) -> bool {
        self.has_hook(&self.scripts.of_level, hook)
    }

    /// A script that first runs in the middle of a level, having been written or mended, is told of what it missed.
    pub(super) fn start_late(&mut self, file: &str) {
        let is_empty = file == self.scripts.of_level && !self.has_level_script();
        let Some(script) = self.scripts.all.get_mut(file).filter(|it| it.machine.is_some() && !is_empty) else {
            return;
        };
        if std::mem::replace(&mut script.rest.has_started, true) {
            return;
        }
        for id in self.entities().map(|(id, _)| id).collect::<Vec<_>>() {
            if !self.is_lasting(id) && self.listeners(id, Hook::Spawn).iter().any(|listener| listener == file) {
                self.call(file, Hook::Spawn, None, Handle(id));
            }
        }
        self.call(file, Hook::LevelStart, None, ());
        for player in self.players().map(|(id, _)| id).collect::<Vec<_>>() {
            self.call(file, Hook::PlayerEnter, None, Handle(player));
        }
    }

    /// For when hooks may have come or gone.
    pub(super) fn arm_all(&mut self) {
        self.entities().map(|(id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| self.arm(id));
    }

    /// An entity whose own script wants to know of a touch or a use is given the means to have one.
    fn arm(&mut self, id: EntityId) {
        self.arm_think(id);
        let Some(common) = self.entity(id).map(|entity| &entity.common) else { return };
        let [feels, is_usable] = [Hook::Touch, Hook::Use].map(|hook| self.has_hook(&common.script.file, hook));
        if feels && common.volume.is_none() {
            let is_point = self.own_bounds(common).size() == DVec3::ZERO;
            self.feel_around(id, if is_point { POINT_REACH } else { 1.0 }, true);
        }
        let common = &mut self.entities[id].common;
        if is_usable && common.key("use").is_empty() {
            common.usage.get_or_insert(Usage::Press);
        }
    }

    pub(super) fn arm_think(&mut self, id: EntityId) {
        let Some(script) = self.entity(id).map(|entity| &entity.common.script) else { return };
        let ticks = script.think_ticks.unwrap_or((!self.is_lasting(id)).into());
        if script.think.is_none() && ticks > 0 && !self.listeners(id, Hook::Think).is_empty() {
            let event = Event { to: id, what: Happening::Script(Call::Think), activator: None };
            self.entities[id].common.script.think = Some(self.events.post(self.tick, ticks, event));
        }
    }

    fn listeners(&self, id: EntityId, hook: Hook) -> Vec<String> {
        let Some(own) = self.entity(id).map(|entity| &entity.common.script.file) else { return Vec::new() };
        let of_level = Some(&self.scripts.of_level).filter(|&file| file != own && id != self.root);
        [own].into_iter().chain(of_level).filter(|file| self.has_hook(file, hook)).cloned().collect()
    }

    fn has_hook(&self, file: &str, hook: Hook) -> bool {
        self.scripts.machine(file).is_some_and(|machine| machine.function(hook.name()).is_some())
    }

    /// Returns the number that the hook does, if any. An error stops its script.
    fn call(&mut self, file: &str, hook: Hook, by: Option<EntityId>, arguments: impl IntoLuaMulti) -> Option<f64> {
        let machine: Machine = self.scripts.machine(file)?.clone();
        match machine.call(self, by, &machine.function(hook.name())?, arguments) {
            Ok(Value::Integer(number)) => Some(number as f64),
            Ok(answer) => answer.as_number(),
            Err(error) => {
                self.scripts.stop(file, error);
                None
            }
        }
    }
}
