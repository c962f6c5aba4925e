//! The commands about the console itself.

use anyhow::{Result, ensure};
use sconce_shared::{CommandHelp, ConsoleEvent};

use super::{
    Game,
    commands::{Builtin, Call, Then},
};
use crate::{
    settings::{Key, Settings},
    terminal, transcript,
};

pub const COMMANDS: &[Builtin] = &[
    Builtin::new("help [NAME]", "describe everything, one thing, all that mentions a word, or `keys`", help),
    Builtin::new("clear", "empty the drop-down console", clear),
];

/// The topic that lists what can be bound.
pub const KEYS: &str = "keys";

/// A command, a variable or an alias.
pub struct Topic {
    pub name: String,
    section: &'static str,
    /// How it is used, or its name and value.
    heading: String,
    effect: String,
}

/// Everything that can begin a command, section by section.
pub fn topics(settings: &Settings, game: &Game) -> Vec<Topic> {
    let commands = Builtin::all().map(|builtin| builtin.help).chain(game.commands()).map(|help: CommandHelp| Topic {
        name: help.name().into(),
        section: "Commands",
        heading: help.usage.into(),
        effect: help.effect.into(),
    });
    let variables = settings.variables().iter().map(|variable| Topic {
        name: variable.name.into(),
        section: if variable.is_remembered {
            "Variables that are remembered"
        } else {
            "Variables that last for one run"
        },
        heading: format!("{} {}", variable.name, variable.get(settings.choices())),
        effect: format!("{} ({})", variable.effect, variable.choices()),
    });
    let aliases = settings.aliases().iter().map(|(name, line)| Topic {
        name: name.clone(),
        section: "Aliases",
        heading: name.clone(),
        effect: line.clone(),
    });
    commands.chain(variables).chain(aliases).collect()
}

fn help(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let topics = topics(&call.console.settings, call.game);
    let text = match arguments {
        [] => {
            let sections = topics.chunk_by(|a, b| a.section == b.section);
            sections.map(|topics| format!("{}:\n{}", topics[0].section, table(topics))).collect::<Vec<_>>().join("\n\n")
        }
        [word] if word.eq_ignore_ascii_case(KEYS) => {
            Key::all().map(|key| key.to_string()).collect::<Vec<_>>().join(" ")
        }
        [word] => table(&about(&word.to_lowercase(), topics)?),
        _ => return call.misused("expected one name"),
    };
    terminal::print(text).map(|()| Then::GoOn)
}

/// The topic of this name, or failing that, all that mention it.
fn about(word: &str, mut topics: Vec<Topic>) -> Result<Vec<Topic>> {
    if topics.iter().any(|topic| topic.name == word) {
        topics.retain(|topic| topic.name == word);
    } else {
        topics.retain(|topic| topic.name.contains(word) || topic.effect.to_lowercase().contains(word));
    }
    ensure!(!topics.is_empty(), "no command or variable mentions {word:?}");
    Ok(topics)
}

fn table(topics: &[Topic]) -> String {
    topics.iter().map(|topic| format!("{:24}  {}", topic.heading, topic.effect)).collect::<Vec<_>>().join("\n")
}

fn clear(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [] = arguments else { return call.misused("expected no arguments") };
    transcript::record(ConsoleEvent::Clear);
    Ok(Then::GoOn)
}
