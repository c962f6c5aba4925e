//! The commands that read and change the settings.

use anyhow::{Context, Result, ensure};

use super::commands::{Builtin, Call, Then};
use crate::{
    settings::{Key, Setting},
    terminal,
};

pub const COMMANDS: &[Builtin] = &[
    Builtin::new("set NAME [VALUE]", "set or print a variable, as NAME alone does", set).early(),
    Builtin::new("once NAME VALUE", "set a variable, but not for the next run", once).early(),
    Builtin::new("toggle NAME [VALUE...]", "step a variable through these values, or through all", toggle).early(),
    Builtin::new("bind KEY [COMMANDS]", "have a key run commands, or print what it runs", bind).early(),
    Builtin::new("unbind KEY", "have a key do nothing", unbind).early(),
    Builtin::new("binds", "list what every key runs", binds).early(),
    Builtin::new("alias [NAME [COMMANDS]]", "give commands a name, or print one alias or all", alias).early(),
    Builtin::new("unalias NAME", "forget an alias", unalias).early(),
];

pub fn set(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let settings = &call.console.settings;
    match *arguments {
        [] => call.misused("expected a variable"),
        [name] => print([settings.variable(name)?.get(settings.choices())]),
        [name, value] => change(call, Setting::variable(name, value)),
        _ => call.misused("expected one value; put quotes around one with spaces"),
    }
}

fn once(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [name, value] = arguments else { return call.misused("expected a variable and a value") };
    call.console.settings.apply(&Setting::variable(name, value))?;
    call.console.publish(call.game);
    Ok(Then::GoOn)
}

fn toggle(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [name, values @ ..] = arguments else { return call.misused("expected a variable") };
    let settings = &call.console.settings;
    let variable = settings.variable(name)?;
    let cycle = if values.is_empty() { variable.words() } else { values.into() };
    match variable.next_among(settings.choices(), &cycle)? {
        Some(value) if cycle.len() > 1 => set(call, &[name, value]),
        _ => call.misused(&format!("expected two or more values of {} to step through", variable.name)),
    }
}

fn bind(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    match arguments {
        [] => call.misused("expected a key"),
        [key] => {
            let key = Key::named(key)?;
            print([Setting::Bind(key, call.console.settings.binds().get(&key).cloned())])
        }
        [key, commands @ ..] => change(call, Setting::bind(key, commands)?),
    }
}

fn unbind(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [key] = arguments else { return call.misused("expected one key") };
    change(call, Setting::Bind(Key::named(key)?, None))
}

fn binds(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [] = arguments else { return call.misused("expected no arguments") };
    let binds = call.console.settings.binds();
    print(Key::all().filter_map(|key| Some(format!("{key:12}  {}", binds.get(&key)?))))
}

fn alias(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    match arguments {
        [] => print(
            call.console.settings.aliases().iter().map(|(name, line)| Setting::Alias(name.clone(), Some(line.clone()))),
        ),
        [name] => print([Setting::Alias(name.to_lowercase(), Some(aliased(call, name)?))]),
        [name, commands @ ..] => {
            ensure!(!call.is_taken(&name.to_lowercase()), "{name} is already a command or a variable");
            change(call, Setting::alias(name, commands)?)
        }
    }
}

fn unalias(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    let [name] = arguments else { return call.misused("expected one alias") };
    aliased(call, name)?;
    change(call, Setting::Alias(name.to_lowercase(), None))
}

fn aliased(call: &Call, name: &str) -> Result<String> {
    let line = call.console.settings.aliases().get(&name.to_lowercase());
    line.cloned().with_context(|| format!("there is no alias {name:?}"))
}

fn change(call: &mut Call, setting: Setting) -> Result<Then> {
    call.console.settings.change(setting)?;
    call.console.publish(call.game);
    Ok(Then::GoOn)
}

fn print(lines: impl IntoIterator<Item: std::fmt::Display>) -> Result<Then> {
    lines.into_iter().try_for_each(terminal::print).map(|()| Then::GoOn)
}
