//! Lua, for a level and for its entities.
//!
//! Each file runs in a machine of its own, so that one can fail, be stopped or be reloaded and leave the rest alone.
//! A hook runs between events, never inside a class, and whatever it sends waits in the queue like any other event.

mod api;
mod budget;
mod hooks;
mod machine;
mod plain;
mod values;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use sconce_formats::{Entity as Keys, normalize_name, printable};
use serde::{Deserialize, Serialize};

pub(crate) use hooks::{Call, Hook};
use machine::Machine;
use plain::Graph;
pub(crate) use values::Handle;

use crate::World;
use crate::events::{Event, Happening};
use crate::save::SaveError;

/// The types of all that a script can call, as a definition file for editors that use the Luau language server.
pub const LUA_DEFINITIONS: &str = include_str!("sconce.d.luau");

const MAX_SCRIPTS: usize = 256;
const MAX_SOURCE_BYTES: usize = 1 << 20;
/// The memory of the level's script, and of each of the others.
const MEMORY_BYTES: [usize; 2] = [32 << 20, 8 << 20];
/// How many timers wait for a stopped script to be mended.
const MAX_PARKED: usize = 256;
/// The name of a script with no text, in which `lua` runs while the level's is stopped.
const CONSOLE: &str = "console";

/// What an entity has to do with scripts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Attachment {
    /// The file that its `script` key names, in one spelling. May be empty.
    file: String,
    /// How often `OnEntityThink` is called, if a script has said. Zero is never.
    think_ticks: Option<u32>,
    /// The call that is waiting.
    think: Option<crate::events::Ticket>,
}

impl Attachment {
    pub fn of(keys: &Keys) -> Self {
        let file = keys.get("script").map(str::trim).filter(|name| !name.is_empty()).map(|name| {
            let name = normalize_name(name).unwrap_or_else(|| name.into());
            if name.ends_with(".lua") || name.ends_with(".luau") { name } else { name + ".lua" }
        });
        Self { file: file.unwrap_or_default(), ..Self::default() }
    }
}

/// A script as a save holds it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredScript {
    /// Its `state`, as of when it last stopped running.
    state: Option<Graph>,
    /// Why it was stopped. It stays so until its text changes.
    error: Option<String>,
    /// A hash of that text.
    text: u32,
    /// Its timers that ran out while it was stopped.
    parked: Vec<Event>,
    /// It has been told that the level has begun.
    has_started: bool,
}

#[derive(Default)]
struct Script {
    /// Unless it is stopped.
    machine: Option<Machine>,
    /// What that was made from. The file may have been edited since.
    source: Arc<[u8]>,
    rest: StoredScript,
}

#[derive(Default)]
pub(crate) struct Scripts {
    /// By file.
    all: BTreeMap<String, Script>,
    /// The level's file, which need not exist.
    of_level: String,
    /// Nothing is logged, as the level is only being checked.
    is_quiet: bool,
    /// How many steps they have taken in this tick.
    spent_steps: Arc<AtomicUsize>,
}

/// The text of each running script, by its file.
pub(crate) type Sources = BTreeMap<String, Arc<[u8]>>;

impl Scripts {
    pub fn keep_quiet(&mut self) {
        self.is_quiet = true;
    }

    /// Why each that has been stopped was.
    pub fn errors(&self) -> impl Iterator<Item = String> {
        self.all.values().filter_map(|script| script.rest.error.clone())
    }

    pub fn end_tick(&mut self) {
        self.all.values().filter_map(|script| script.machine.as_ref()).for_each(Machine::refuel);
    }

    pub fn stored(&self) -> Result<BTreeMap<String, StoredScript>, String> {
        let store = |(file, Script { machine, rest, .. }): (&String, &Script)| {
            let state = machine.as_ref().map(Machine::state).transpose()?;
            Ok((file.clone(), StoredScript { state: state.or_else(|| rest.state.clone()), ..rest.clone() }))
        };
        self.all.iter().map(store).collect()
    }

    pub fn sources(&self) -> Sources {
        let running = self.all.iter().filter(|(_, script)| script.machine.is_some());
        running.map(|(file, script)| (file.clone(), script.source.clone())).collect()
    }

    /// Whether all that ran before a save run again after it.
    pub fn check_revival(&self, before: &Sources) -> Result<(), SaveError> {
        let error = before.keys().find_map(|file| self.all.get(file)?.rest.error.clone());
        error.map_or(Ok(()), |error| Err(SaveError::Unwritable(format!("a script would not start again: {error}"))))
    }

    fn park(&mut self, file: &str, timer: Event) {
        if let Some(script) = self.all.get_mut(file).filter(|script| script.rest.parked.len() < MAX_PARKED) {
            script.rest.parked.push(timer);
        }
    }

    fn machine(&self, file: &str) -> Option<&Machine> {
        self.all.get(file)?.machine.as_ref()
    }

    fn stop(&mut self, file: &str, error: String) {
        if !self.is_quiet {
            tracing::error!("{error} (this script is stopped until it is edited)");
        }
        let Script { machine, rest, .. } = self.all.entry(file.into()).or_default();
        if let Some(machine) = machine.take() {
            rest.state = machine.state().ok();
        }
        rest.error = Some(error);
    }
}

impl World {
    /// For a level whose entities have been made, and are about to start.
    pub(crate) fn start_scripts(&mut self) {
        self.restore_scripts(BTreeMap::new(), &Sources::new());
        self.post(self.root, Happening::Script(Call::LevelStart), None);
    }

    /// The top of each file runs again, and then its `state` is as it was. Those that are not in `sources` are read,
    /// and one that has been edited since it was stored is treated as a reload would.
    pub(crate) fn restore_scripts(&mut self, stored: BTreeMap<String, StoredScript>, sources: &Sources) {
        let level = &self.setting.file;
        self.scripts.of_level = format!("{}.lua", level.rsplit_once('.').map_or(level.as_str(), |(stem, _)| stem));
        let mut edited = Vec::new();
        for (file, rest) in stored.into_iter().take(MAX_SCRIPTS) {
            let source = sources.get(&file).cloned().map_or_else(|| self.source_of(&file), Ok);
            let is_edited = !sources.contains_key(&file) && source.as_ref().is_ok_and(|it| hash(it) != rest.text);
            self.scripts.all.insert(file.clone(), Script { rest, ..Script::default() });
            let outcome = source.and_then(|source| self.run_source(&file, source, is_edited));
            outcome.unwrap_or_else(|error| self.scripts.stop(&file, error));
            edited.extend(is_edited.then_some(file));
        }
        self.need_script(&self.scripts.of_level.clone());
        edited.iter().for_each(|file| self.start_late(file));
        if !edited.is_empty() {
            self.arm_all();
        }
    }

    /// A script that has changed keeps its `state`, over any that the top of its file now sets.
    pub(crate) fn reload_scripts(&mut self) -> Result<(), String> {
        let mut errors = Vec::new();
        for file in self.scripts.all.keys().cloned().collect::<Vec<_>>() {
            errors.extend(self.run_file(&file, true).err());
            self.start_late(&file);
        }
        self.arm_all();
        errors.is_empty().then_some(()).ok_or_else(|| errors.join("\n"))
    }

    /// Runs code from the console among the globals of the level's script, and returns what it gives.
    pub(crate) fn run_lua(&mut self, code: &str) -> Result<String, String> {
        if self.scripts.machine(&self.scripts.of_level).is_none() {
            self.need_script(CONSOLE);
        }
        let machine = self.scripts.machine(&self.scripts.of_level).or(self.scripts.machine(CONSOLE)).cloned();
        let outcome = machine.ok_or("no script is running")?.evaluate(self, code);
        self.arm_all();
        outcome
    }

    pub(crate) fn has_level_script(&self) -> bool {
        self.scripts.all.get(&self.scripts.of_level).is_some_and(|script| script.rest.text != hash(b""))
    }

    /// Starts a file, unless it has been tried before.
    fn need_script(&mut self, file: &str) {
        if file.is_empty() || self.scripts.all.contains_key(file) || self.scripts.all.len() > MAX_SCRIPTS {
            return;
        }
        let outcome = match self.scripts.all.len() {
            MAX_SCRIPTS => Err(printable(&format!("{file:.255}: a level may have {MAX_SCRIPTS} scripts, and no more"))),
            _ => self.run_file(file, false),
        };
        outcome.unwrap_or_else(|error| self.scripts.stop(file, error));
        let Script { machine, rest, .. } = self.scripts.all.entry(file.into()).or_default();
        rest.has_started = machine.is_some() && rest.text != hash(b"");
    }

    /// Gives a file a new machine, unless the one that it has, or the error that stopped it, is for the same text.
    /// If that fails, any old one goes on.
    fn run_file(&mut self, file: &str, keeps_defaults: bool) -> Result<(), String> {
        self.run_source(file, self.source_of(file)?, keeps_defaults)
    }

    fn run_source(&mut self, file: &str, source: Arc<[u8]>, keeps_defaults: bool) -> Result<(), String> {
        let memory_bytes = MEMORY_BYTES[usize::from(file != self.scripts.of_level)];
        let script = self.scripts.all.entry(file.into()).or_default();
        let is_tried = script.machine.is_some() || script.rest.error.is_some();
        if std::mem::replace(&mut script.rest.text, hash(&source)) == script.rest.text && is_tried {
            return Ok(());
        }
        let state = script.machine.as_ref().map(Machine::state).transpose()?.or_else(|| script.rest.state.clone());
        let machine = Machine::new(file, memory_bytes, self.scripts.spent_steps.clone())?;
        machine.run_top(self, &source)?;
        state.map(|state| machine.set_state(&state, keeps_defaults)).transpose()?;
        let script = self.scripts.all.entry(file.into()).or_default();
        (script.machine, script.source, script.rest.state, script.rest.error) = (Some(machine), source, None, None);
        script.rest.parked.drain(..).for_each(|timer| _ = self.events.post(self.tick, 1, timer));
        Ok(())
    }

    fn source_of(&self, file: &str) -> Result<Arc<[u8]>, String> {
        let problem = |cause: &dyn std::fmt::Display| printable(&format!("{file:.255}: {cause}"));
        match self.setting.files.read(file) {
            _ if file == CONSOLE => Ok(Arc::default()),
            Ok(bytes) if bytes.len() > MAX_SOURCE_BYTES => Err(problem(&"a script may be 1 MiB long, and no more")),
            Ok(bytes) => Ok(sconce_formats::decode_text(&bytes).as_bytes().into()),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(problem(&error)),
            Err(_) if file == self.scripts.of_level => Ok(Arc::default()),
            Err(_) => Err(problem(&"a `script` key names it, but it is not on the search path")),
        }
    }
}

fn hash(text: &[u8]) -> u32 {
    crc32fast::hash(text)
}
