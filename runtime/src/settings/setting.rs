//! One change to the settings, to and from the console command that makes it.

use std::fmt;

use anyhow::{Result, bail, ensure};

use super::Key;
use crate::script::words::{self, quote};

const MAX_NAME_CHARACTERS: usize = 64;
/// Anything longer belongs in a file for `exec`.
const MAX_COMMANDS_BYTES: usize = 2048;

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// A variable's name, in lower case, and a value that it may not take.
    Variable(String, String),
    /// With no commands, the key does nothing.
    Bind(Key, Option<String>),
    /// With no commands, the alias is no more.
    Alias(String, Option<String>),
}

impl Setting {
    /// Reads a command's words.
    pub fn parse(words: &[String]) -> Result<Self> {
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        Ok(match (words[0].to_lowercase().as_str(), &words[1..]) {
            ("bind", [key, commands @ ..]) if !commands.is_empty() => Self::bind(key, commands)?,
            ("unbind", [key]) => Self::Bind(Key::named(key)?, None),
            ("alias", [name, commands @ ..]) if !commands.is_empty() => Self::alias(name, commands)?,
            ("unalias", [name]) => Self::Alias(name.to_lowercase(), None),
            ("set", &[name, value]) | (name, &[value]) => Self::Variable(name.to_lowercase(), value.into()),
            _ => bail!("expected `set NAME VALUE`, `bind KEY COMMANDS`, `unbind KEY` or `alias NAME COMMANDS`"),
        })
    }

    pub fn variable(name: &str, value: &str) -> Self {
        Self::Variable(name.to_lowercase(), value.into())
    }

    pub fn bind(key: &str, commands: &[&str]) -> Result<Self> {
        Ok(Self::Bind(Key::named(key)?, Some(line_of(commands)?).filter(|line| !line.is_empty())))
    }

    pub fn alias(name: &str, commands: &[&str]) -> Result<Self> {
        let is_word = quote(name) == name && !name.contains(char::is_control);
        ensure!(
            is_word && name.chars().count() <= MAX_NAME_CHARACTERS,
            "an alias needs a name of one word, and at most {MAX_NAME_CHARACTERS} characters"
        );
        Ok(Self::Alias(name.to_lowercase(), Some(line_of(commands)?)))
    }

    /// Whether it leaves nothing of another's effect.
    pub fn overrides(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Variable(a, _), Self::Variable(b, _)) | (Self::Alias(a, _), Self::Alias(b, _)) => a == b,
            (Self::Bind(a, _), Self::Bind(b, _)) => a == b,
            _ => false,
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Variable(name, value) => write!(formatter, "set {name} {}", quote(value)),
            Self::Bind(key, Some(commands)) => write!(formatter, "bind {key} {}", quote(commands)),
            Self::Bind(key, None) => write!(formatter, "unbind {key}"),
            Self::Alias(name, Some(commands)) => write!(formatter, "alias {name} {}", quote(commands)),
            Self::Alias(name, None) => write!(formatter, "unalias {name}"),
        }
    }
}

/// One word is a whole line of commands, and several are the words of one command.
fn line_of(commands: &[&str]) -> Result<String> {
    let line = match commands {
        [line] => line.trim().into(),
        words => words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" "),
    };
    ensure!(line.len() <= MAX_COMMANDS_BYTES, "the commands may be {MAX_COMMANDS_BYTES} bytes at most");
    ensure!(!line.contains(['\n', '\r']), "the commands must be on one line");
    words::split(&line).map(|_| line)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn whatever_is_taken_is_read_back_from_its_line(
            command in "bind|alias",
            name in "[a-cÉ/,;'=-]{1,2}",
            body in prop::collection::vec("(lua )?[a-cé \t\n;#/'\"+\\\\]{0,8}", 1..3),
        ) {
            if let Ok(setting) = Setting::parse(&[vec![command, name], body].concat()) {
                let line = setting.to_string();
                let commands = words::split(&line).unwrap();
                prop_assert!(commands.len() == 1 && !line.contains('\n'));
                prop_assert_eq!(Setting::parse(&commands[0]).unwrap(), setting);
            }
        }
    }
}
