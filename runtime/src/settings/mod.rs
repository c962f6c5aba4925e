//! What a player has chosen: variables, the commands on each key, and aliases.

mod binds;
mod choices;
mod file;
mod keys;
mod setting;

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

use anyhow::{Context, Result, ensure};
use sconce_shared::Preferences;

use self::binds::DEFAULT_BINDS;
#[cfg(feature = "desktop")]
pub use self::choices::Sticks;
pub use self::{
    choices::{Choices, MAX_BOTS},
    file::SettingsFile,
    keys::{Device, Key, PadButton},
    setting::Setting,
};
use crate::{script::words, variables::Variable};

const MAX_ALIASES: usize = 1000;

pub struct Settings {
    choices: Choices,
    variables: Vec<Variable<Choices>>,
    binds: BTreeMap<Key, String>,
    aliases: BTreeMap<String, String>,
    file: Option<SettingsFile>,
    /// What has changed since the file was last written.
    unstored: Vec<Setting>,
    revision: u64,
    /// The one that was last touched, whose keys hints name.
    device: Device,
}

impl Settings {
    /// The defaults, then what the file says, then the command line's options, which never reach the file.
    pub fn load(file: Option<SettingsFile>, modes: &[&'static str], options: impl FnOnce(&mut Choices)) -> Self {
        let mut settings = Self {
            choices: Choices::default(),
            variables: Choices::variables(modes),
            binds: DEFAULT_BINDS.iter().map(|&(key, commands)| (key, commands.into())).collect(),
            aliases: BTreeMap::new(),
            file: None,
            unstored: Vec::new(),
            revision: 0,
            device: Device::Keyboard,
        };
        file.iter().for_each(|file| file.load(|setting| settings.apply(setting)));
        settings.file = file;
        options(&mut settings.choices);
        settings
    }

    /// For when another module has been loaded.
    pub fn set_modes(&mut self, modes: &[&'static str]) {
        self.variables = Choices::variables(modes);
    }

    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    pub fn variables(&self) -> &[Variable<Choices>] {
        &self.variables
    }

    /// In any letter case.
    pub fn variable(&self, name: &str) -> Result<&Variable<Choices>> {
        self.variables.iter().find(|variable| variable.name.eq_ignore_ascii_case(name)).with_context(|| {
            let names: Vec<_> = self.variables.iter().map(|variable| variable.name).collect();
            format!("there is no variable {name:?}; there are {}", names.join(", "))
        })
    }

    /// A variable's value as the console would print it, or nothing if there is no such variable.
    pub fn value(&self, name: &str) -> String {
        self.variable(name).map(|variable| variable.get(&self.choices)).unwrap_or_default()
    }

    /// A number that changes whenever a setting does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn device(&self) -> Device {
        self.device
    }

    pub fn set_device(&mut self, device: Device) {
        self.device = device;
    }

    /// The keys of a device that run just this, the shortest name first.
    pub fn keys_for(&self, commands: &str, device: Device) -> Vec<Key> {
        let binds = self.binds.iter().filter(|(key, bound)| key.device() == device && *bound == commands);
        let mut keys = Vec::from_iter(binds.map(|(&key, _)| key));
        keys.sort_by_key(|key| key.0.len());
        keys
    }

    /// The changes that would give a device's keys their first binds again.
    pub fn way_to_default_binds(&self, device: Device) -> Vec<Setting> {
        let default = |key| DEFAULT_BINDS.iter().find(|bind| bind.0 == key).map(|bind| bind.1.to_owned());
        let keys = Key::all().filter(|&key| key.device() == device && self.binds.get(&key) != default(key).as_ref());
        keys.map(|key| Setting::Bind(key, default(key))).collect()
    }

    pub fn binds(&self) -> &BTreeMap<Key, String> {
        &self.binds
    }

    pub fn aliases(&self) -> &BTreeMap<String, String> {
        &self.aliases
    }

    pub fn preferences(&self) -> Preferences {
        // Of several keys, the one that the player chose is the one that they think of.
        let keys =
            self.binds.iter().filter(|(key, commands)| key.device() == self.device && self.leads_to(commands, "+use"));
        let key = keys.min_by_key(|&(&key, commands)| DEFAULT_BINDS.contains(&(key, commands)));
        let mut preferences = self.choices.preferences.clone();
        preferences.use_key = key.map(|(key, _)| key.label());
        preferences.menu_key = if self.device == Device::Gamepad { "Start" } else { "Escape" };
        preferences
    }

    /// Makes a change, which [`store`](Self::store) will then keep. A wrong one changes nothing.
    pub fn change(&mut self, mut setting: Setting) -> Result<()> {
        self.apply(&setting)?;
        if let Setting::Variable(name, value) = &mut setting {
            let variable = self.variable(name)?;
            if !variable.is_remembered {
                return Ok(());
            }
            *value = variable.get(&self.choices);
        }
        self.unstored.retain(|earlier| !setting.overrides(earlier));
        self.unstored.push(setting);
        Ok(())
    }

    /// Writes what has changed, if anything has.
    pub fn store(&mut self) {
        let changes = mem::take(&mut self.unstored);
        if let Some(file) = self.file.as_mut().filter(|_| !changes.is_empty()) {
            file.store(&changes);
        }
    }

    /// What has changed since the last [`store`](Self::store) holds only for this run.
    pub fn forget_unstored(&mut self) {
        self.unstored.clear();
    }

    /// Makes a change that holds only for this run.
    pub fn apply(&mut self, setting: &Setting) -> Result<()> {
        self.revision += 1;
        match setting.clone() {
            Setting::Variable(name, value) => {
                let mut choices = self.choices.clone();
                self.variable(&name)?.set(&mut choices, &value)?;
                self.choices = choices;
            }
            Setting::Bind(key, Some(commands)) => drop(self.binds.insert(key, commands)),
            Setting::Bind(key, None) => drop(self.binds.remove(&key)),
            Setting::Alias(name, Some(commands)) => {
                let has_room = self.aliases.len() < MAX_ALIASES || self.aliases.contains_key(&name);
                ensure!(has_room, "there may be {MAX_ALIASES} aliases at most");
                self.aliases.insert(name, commands);
            }
            Setting::Alias(name, None) => drop(self.aliases.remove(&name)),
        }
        Ok(())
    }

    /// Whether a line has a command, itself or through aliases.
    fn leads_to(&self, line: &str, command: &str) -> bool {
        let (mut lines, mut seen) = (vec![line], BTreeSet::new());
        while let Some(line) = lines.pop() {
            for name in words::split(line).unwrap_or_default().iter().map(|words| words[0].to_lowercase()) {
                lines.extend(self.aliases.get(&name).filter(|_| !seen.contains(&name)).map(String::as_str));
                seen.insert(name);
            }
        }
        seen.contains(command)
    }
}

impl Drop for Settings {
    fn drop(&mut self) {
        self.store();
    }
}
