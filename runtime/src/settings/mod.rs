//! What a player has chosen: variables, the commands on each key, and aliases.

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

pub use self::{
    choices::{Choices, MODE},
    file::SettingsFile,
    keys::Key,
    setting::Setting,
};
use crate::{script::words, variables::Variable};

const MAX_ALIASES: usize = 1000;

const DEFAULT_BINDS: [(Key, &str); 22] = [
    (Key("w"), "+forward"),
    (Key("uparrow"), "+forward"),
    (Key("s"), "+back"),
    (Key("downarrow"), "+back"),
    (Key("a"), "+moveleft"),
    (Key("leftarrow"), "+moveleft"),
    (Key("d"), "+moveright"),
    (Key("rightarrow"), "+moveright"),
    (Key("space"), "+jump"),
    (Key("ctrl"), "+crouch"),
    (Key("c"), "+crouch"),
    (Key("e"), "+use"),
    (Key("mouse1"), "+attack"),
    (Key("v"), "noclip"),
    (Key("t"), "chat"),
    (Key("y"), "chat_team"),
    (Key("tab"), "+scores"),
    (Key("f3"), "toggle view"),
    (Key("f5"), "save quick"),
    (Key("f9"), "load quick"),
    (Key("f11"), "toggle fullscreen"),
    (Key("f12"), "screenshot"),
];

pub struct Settings {
    choices: Choices,
    variables: Vec<Variable<Choices>>,
    binds: BTreeMap<Key, String>,
    aliases: BTreeMap<String, String>,
    file: Option<SettingsFile>,
    /// What has changed since the file was last written.
    unstored: Vec<Setting>,
}

impl Settings {
    /// The defaults, then what the file says, then the command line's options, which never reach the file.
    pub fn load(file: Option<SettingsFile>, options: impl FnOnce(&mut Choices)) -> Self {
        let mut settings = Self {
            choices: Choices::default(),
            variables: Choices::variables(),
            binds: DEFAULT_BINDS.into_iter().map(|(key, commands)| (key, commands.into())).collect(),
            aliases: BTreeMap::new(),
            file: None,
            unstored: Vec::new(),
        };
        file.iter().for_each(|file| file.load(|setting| settings.apply(setting)));
        settings.file = file;
        options(&mut settings.choices);
        settings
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

    pub fn binds(&self) -> &BTreeMap<Key, String> {
        &self.binds
    }

    pub fn aliases(&self) -> &BTreeMap<String, String> {
        &self.aliases
    }

    pub fn preferences(&self) -> Preferences {
        // Of several keys, the one that the player chose is the one that they think of.
        let keys = self.binds.iter().filter(|(_, commands)| self.leads_to(commands, "+use"));
        let key = keys.min_by_key(|&(&key, commands)| DEFAULT_BINDS.contains(&(key, commands)));
        let mut preferences = self.choices.preferences.clone();
        preferences.use_key = key.map(|(key, _)| key.0.to_uppercase());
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

    fn apply(&mut self, setting: &Setting) -> Result<()> {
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
